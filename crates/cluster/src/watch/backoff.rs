//! How long the watch waits: after a failure, and when another writer keeps changing an object.

use std::time::Duration;

use tokio::time::Instant;

const FIRST_DELAY: Duration = Duration::from_millis(250);
const LONGEST_REST: Duration = Duration::from_secs(60);

/// This many writes in a row are made at once. A person trying things out stays below this.
const FREE_WRITES: u32 = 6;

/// An object that is left alone for this long starts again with no wait.
const QUIET_PERIOD: Duration = Duration::from_secs(10);

fn doubled(times: u32, limit: Duration) -> Duration {
    FIRST_DELAY.saturating_mul(2_u32.saturating_pow(times)).min(limit)
}

pub(super) struct RetryDelay {
    failures: u32,
    limit: Duration,
}

impl RetryDelay {
    pub(super) fn up_to(limit: Duration) -> Self {
        Self { failures: 0, limit }
    }

    pub(super) fn next_delay(&mut self) -> Duration {
        let delay = doubled(self.failures, self.limit);
        self.failures = self.failures.saturating_add(1);
        delay
    }
}

/// Counts the writes to one object that were each undone soon after.
#[derive(Default)]
pub(super) struct WriteBackoff {
    writes: u32,
    resting_until: Option<Instant>,
}

impl WriteBackoff {
    /// Says how long to leave the object alone after a write that began at `now`.
    pub(super) fn rest_after_write(&mut self, now: Instant) -> Duration {
        if self.resting_until.is_some_and(|end| now > end + QUIET_PERIOD) {
            self.writes = 0;
        }
        self.writes = self.writes.saturating_add(1);
        let rest =
            self.writes.checked_sub(FREE_WRITES + 1).map_or(Duration::ZERO, |times| doubled(times, LONGEST_REST));
        self.resting_until = Some(now + rest);
        rest
    }

    pub(super) fn has_just_begun(&self) -> bool {
        self.writes == FREE_WRITES + 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rests_grow_while_writes_are_undone_and_end_after_a_quiet_period() {
        let (mut backoff, mut now) = (WriteBackoff::default(), Instant::now());
        let mut rests = Vec::new();
        for _ in 0..100 {
            rests.push(backoff.rest_after_write(now).as_millis());
            now += Duration::from_millis(rests[rests.len() - 1] as u64 + 5);
        }
        assert_eq!(rests[..10], [0, 0, 0, 0, 0, 0, 250, 500, 1000, 2000]);
        assert_eq!(rests[99], 60_000);
        assert_eq!(backoff.rest_after_write(now + QUIET_PERIOD), Duration::ZERO);
    }
}
