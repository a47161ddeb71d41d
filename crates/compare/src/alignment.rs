//! Lines up two sequences, such as the lines of two texts or the items of two lists.

use std::time::{Duration, Instant};

use similar::DiffOp;
use similar::algorithms::{Capture, Compact, Replace, myers};

/// After this long, it settles for an alignment that is right but not the shortest.
const PATIENCE: Duration = Duration::from_secs(1);

/// Items are given as numbers, so that the algorithm, which is large, is compiled only once.
pub(crate) fn align(old: &[u64], new: &[u64]) -> Vec<DiffOp> {
    let mut steps = Compact::new(Replace::new(Capture::new()), old, new);
    let deadline = Some(Instant::now() + PATIENCE);
    let Ok(()) = myers::diff_deadline(&mut steps, old, 0..old.len(), new, 0..new.len(), deadline);
    steps.into_inner().into_inner().into_ops()
}
