//! The name by which a CI system knows a finding from one run to the next.

use foldhash::HashMap;
use sha2::{Digest, Sha256};

use crate::Finding;

/// Counts equal findings, so that each gets a fingerprint of its own.
#[derive(Default)]
pub(super) struct Fingerprints(HashMap<String, usize>);

impl Fingerprints {
    /// It has no line number, so that it outlives edits above the finding, and no source text, which may be secret.
    pub(super) fn next(&mut self, finding: &Finding, file: &str) -> String {
        let digest = Sha256::digest([finding.rule.id, file, finding.diagnostic.message()].join("\n"));
        let digest: String = digest.iter().take(8).map(|byte| format!("{byte:02x}")).collect();
        let occurrence = self.0.entry(digest.clone()).and_modify(|count| *count += 1).or_insert(1);
        format!("{digest}:{occurrence}")
    }
}
