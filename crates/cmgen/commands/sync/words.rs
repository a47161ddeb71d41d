//! What `sync` prints. Each text is empty or ends in a line break.

use cmgen_cluster::{Change, Id, Outcome, PruneOptions, Reason, Verdict, Was};

#[derive(Default)]
pub(super) struct Tally {
    created: usize,
    updated: usize,
    unchanged: usize,
    skipped: usize,
    failed: usize,
}

impl Tally {
    pub(super) fn count(&mut self, outcome: &Outcome) {
        *match outcome {
            Outcome::Created => &mut self.created,
            Outcome::Updated(_) => &mut self.updated,
            Outcome::Unchanged => &mut self.unchanged,
            Outcome::Skipped => &mut self.skipped,
            Outcome::Failed => &mut self.failed,
        } += 1;
    }

    pub(super) fn has_success(&self) -> bool {
        self.created + self.updated + self.unchanged + self.skipped > 0
    }

    /// Empty if there were only errors, which speak for themselves.
    pub(super) fn summary(&self, dry_run: bool) -> String {
        if !self.has_success() {
            return String::new();
        }
        let (created, updated, remark) =
            if dry_run { ("to create", "to update", " (dry run)") } else { ("created", "updated", "") };
        let counts = counted(&[
            (self.created, created),
            (self.updated, updated),
            (self.unchanged, "unchanged"),
            (self.skipped, "skipped"),
            (self.failed, "failed"),
        ]);
        format!("{counts}{remark}\n")
    }
}

fn counted(counts: &[(usize, &str)]) -> String {
    let present = counts.iter().filter(|(count, _)| *count > 0);
    present.map(|(count, word)| format!("{count} {word}")).collect::<Vec<_>>().join(", ")
}

pub(super) fn synced(id: &Id, outcome: &Outcome, dry_run: bool) -> String {
    let (created, updated) = if dry_run { ("would create", "would update") } else { ("created", "updated") };
    match outcome {
        Outcome::Created => format!("{created} {id}\n"),
        Outcome::Updated(changes) => format!("{updated} {id}\n{}", changes.iter().map(change).collect::<String>()),
        Outcome::Unchanged | Outcome::Skipped | Outcome::Failed => String::new(),
    }
}

fn change(change: &Change) -> String {
    let old = |was: &Was| match was {
        Was::Text(text) => format!(" (was {})", serde_json::Value::from(text.as_str())),
        Was::Base64(base64) => format!(" (was base64 {base64})"),
        Was::Secret => String::new(),
    };
    match change {
        Change::Added { key } => format!("  + {key}\n"),
        Change::Changed { key, was } => format!("  ~ {key}{}\n", old(was)),
        Change::Removed { key, was } => format!("  - {key}{}\n", old(was)),
        Change::Label(name) => format!("  ~ label {name}\n"),
        Change::Annotation(name) => format!("  ~ annotation {name}\n"),
        Change::MadeImmutable => "  ~ made immutable\n".into(),
    }
}

pub(super) fn pruned(verdicts: &[(Id, Verdict)], options: PruneOptions) -> String {
    if verdicts.is_empty() {
        return "no superseded generations\n".into();
    }
    let (mut text, mut unused, mut deleted, mut kept, mut failed) = (String::new(), 0, 0, 0, 0);
    for (id, verdict) in verdicts {
        let (count, line) = match verdict {
            Verdict::Unused => (&mut unused, format!("would delete {id}\n")),
            Verdict::Deleted => (&mut deleted, format!("deleted {id}\n")),
            Verdict::Spared(reason) => (&mut kept, format!("kept {id}: {}\n", why_kept(reason, options))),
            Verdict::Failed => (&mut failed, String::new()),
        };
        *count += 1;
        text += &line;
    }
    let counts = counted(&[(unused, "to delete"), (deleted, "deleted"), (kept, "kept"), (failed, "failed")]);
    let hint = if unused > 0 && !options.delete { "; pass --yes to delete" } else { "" };
    format!("{text}{} superseded: {counts}{hint}\n", verdicts.len())
}

fn why_kept(reason: &Reason, options: PruneOptions) -> String {
    match reason {
        Reason::AmongNewest => format!("among the newest {}", options.keep),
        Reason::TooRecent => format!("superseded less than {} ago", humantime::format_duration(options.min_age)),
        Reason::NewerThanBuild => "newer than the build's generation".into(),
        Reason::OwnedBy(owner) => format!("owned by {owner}"),
        Reason::NamedBy(referrer) => format!("named by {referrer}"),
        Reason::Changed => "changed just now".into(),
    }
}
