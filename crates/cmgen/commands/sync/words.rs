//! What `sync` prints. Each text is empty or ends in a line break.

use cmgen_cluster::{KeepReason, Mismatch, ObjectId, OldValue, PruneOptions, PruneOutcome, SyncChange, SyncOutcome};

#[derive(Default)]
pub(super) struct Tally {
    created: usize,
    updated: usize,
    unchanged: usize,
    skipped: usize,
    failed: usize,
}

impl Tally {
    pub(super) fn count(&mut self, outcome: &SyncOutcome) {
        *match outcome {
            SyncOutcome::Created => &mut self.created,
            SyncOutcome::Updated(_) => &mut self.updated,
            SyncOutcome::Unchanged => &mut self.unchanged,
            SyncOutcome::Skipped => &mut self.skipped,
            SyncOutcome::Failed => &mut self.failed,
        } += 1;
    }

    pub(super) fn has_success(&self) -> bool {
        self.created + self.updated + self.unchanged + self.skipped > 0
    }

    /// This is empty if there were only errors, which speak for themselves.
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

pub(super) fn synced(title: &str, outcome: &SyncOutcome, dry_run: bool) -> String {
    let (created, updated) = if dry_run { ("would create", "would update") } else { ("created", "updated") };
    match outcome {
        SyncOutcome::Created => format!("{created} {title}\n"),
        SyncOutcome::Updated(changes) => {
            format!("{updated} {title}\n{}", changes.iter().map(change).collect::<String>())
        }
        SyncOutcome::Unchanged | SyncOutcome::Skipped | SyncOutcome::Failed => String::new(),
    }
}

fn change(change: &SyncChange) -> String {
    let old = |was: &OldValue| match was {
        OldValue::Text(text) => format!(" (was {})", serde_json::Value::from(text.as_str())),
        OldValue::Base64(base64) => format!(" (was base64 {base64})"),
        OldValue::Secret => String::new(),
    };
    match change {
        SyncChange::Added { key } => format!("  + {key}\n"),
        SyncChange::Changed { key, was } => format!("  ~ {key}{}\n", old(was)),
        SyncChange::Removed { key, was } => format!("  - {key}{}\n", old(was)),
        SyncChange::Label(name) => format!("  ~ label {name}\n"),
        SyncChange::Annotation(name) => format!("  ~ annotation {name}\n"),
        SyncChange::MadeImmutable => "  ~ made immutable\n".into(),
    }
}

pub(super) fn pruned(outcomes: &[(ObjectId, PruneOutcome)], options: PruneOptions<'_>) -> String {
    let (mut text, mut unused, mut deleted, mut kept, mut failed, mut others) = (String::new(), 0, 0, 0, 0, 0);
    for (id, outcome) in outcomes {
        let (count, line) = match outcome {
            PruneOutcome::Unused => (&mut unused, format!("would delete {id}\n")),
            PruneOutcome::Deleted => (&mut deleted, format!("deleted {id}\n")),
            PruneOutcome::Spared(reason) => (&mut kept, format!("kept {id}: {}\n", why_kept(reason, options))),
            PruneOutcome::NoGeneration(mismatch) => (
                &mut others,
                format!("kept {id}: it may belong to someone else, because {}\n", why_no_generation(mismatch)),
            ),
            PruneOutcome::Failed => (&mut failed, String::new()),
        };
        *count += 1;
        text += &line;
    }
    if others == outcomes.len() {
        return text + "no superseded generations\n";
    }
    let counts = counted(&[(unused, "to delete"), (deleted, "deleted"), (kept, "kept"), (failed, "failed")]);
    let hint = if unused > 0 && !options.delete { "; pass --yes to delete" } else { "" };
    format!("{text}{} superseded: {counts}{hint}\n", outcomes.len() - others)
}

fn why_no_generation(mismatch: &Mismatch) -> String {
    match mismatch {
        Mismatch::OwnerMark { name, owner } => {
            format!("its {name} specifies another owner, {}", serde_json::Value::from(owner.as_str()))
        }
        Mismatch::Label(name) => format!("it differs from the build in the label {name}"),
        Mismatch::FieldManager(name) => format!("the field manager {name} applies it"),
        Mismatch::NoCommonKey => "it has no key in common with the build".into(),
        Mismatch::Content => "the hash in its name does not match its content".into(),
    }
}

fn why_kept(reason: &KeepReason, options: PruneOptions<'_>) -> String {
    match reason {
        KeepReason::AmongNewest => format!("among the newest {}", options.keep),
        KeepReason::TooRecent => format!("superseded less than {} ago", humantime::format_duration(options.min_age)),
        KeepReason::NewerThanBuild => "newer than the build's generation".into(),
        KeepReason::OwnedBy(owner) => format!("owned by {owner}"),
        KeepReason::NamedBy(referrer) => format!("referenced by {referrer}"),
        KeepReason::Changed => "changed just now".into(),
    }
}
