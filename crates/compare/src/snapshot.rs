//! Snapshots: a build's output, the same on every machine and safe to commit.

mod earlier;
mod ignored;
mod partial;
mod redact;
mod references;

use std::path::Path;

use cmgen_kustomize::Build;
use cmgen_resource::secrecy::REDACTED;
use cmgen_resource::{Resource, objects_in};
use cmgen_source::{Diagnostic, Result, Source};
use cmgen_yaml::{Node, Value, parse_documents, write_canonical};

pub(crate) use self::ignored::IgnoredFields;
use self::ignored::{without_hashes, without_placeholders};
use self::partial::Gaps;
use crate::diff::{self, Comparison};

/// With the object after it, this line is not YAML, so that no tool can apply the placeholders by mistake.
const HEADER: &str = "cmgen snapshot v1";

pub struct Snapshot {
    /// The header, then the manifests.
    text: String,
    objects: Vec<Object>,
    gaps: Gaps,
    ignored: IgnoredFields,
}

#[derive(Clone)]
struct Object {
    /// This is never written. It tells what the stored snapshot must not show in a diff.
    clear: Node,
    redacted: Node,
    /// Whether a full build may give it other content.
    is_uncertain: bool,
}

pub enum Verdict {
    Same,
    /// The objects are the same, but the file shows in clear some of what is hidden now.
    ShowsMore,
    Differs(Comparison),
    /// The objects mean the same, but are ordered or spelt otherwise from this line on.
    Rearranged {
        line: usize,
    },
}

impl Snapshot {
    pub fn of(build: &Build) -> Result<Self> {
        let object = |(object, redacted): (&Resource, _)| Object {
            clear: object.root.clone(),
            redacted,
            is_uncertain: partial::is_uncertain(object),
        };
        Self::new(redact::objects(build).into_iter().map(object).collect(), Gaps::of(build))
    }

    fn new(objects: Vec<Object>, gaps: Gaps) -> Result<Self> {
        let text = write(&gaps, objects.iter().map(|object| &object.redacted))?;
        Ok(Self { text, objects, gaps, ignored: IgnoredFields::default() })
    }

    /// Puts placeholders in the place of the ignored fields, and leaves those fields out of later comparisons.
    pub(crate) fn ignoring(mut self, ignored: IgnoredFields) -> Result<Self> {
        if ignored.is_empty() {
            return Ok(self);
        }
        let mut roots = Vec::from_iter(self.objects.iter().map(|object| object.redacted.clone()));
        ignored.mask(&mut roots);
        self.objects.iter_mut().zip(roots).for_each(|(object, root)| object.redacted = root);
        Ok(Self { ignored, ..Self::new(self.objects, self.gaps)? })
    }

    /// Whether anything of the build is hidden.
    pub fn is_redacted(&self) -> bool {
        self.objects.iter().any(|object| !object.redacted.is_same(&object.clear))
    }

    /// Takes what a partial build lacks from a stored snapshot that has it, so that the two differ only in what was
    /// built. Also gives the number of objects that could not be compared.
    pub fn completed_from(self, file: &Path, content: &[u8]) -> Result<(Self, usize)> {
        if self.gaps.are_within(&Gaps::default()) {
            return Ok((self, 0));
        }
        let stored = decode(file, content)?;
        let stored_gaps = Gaps::noted_in(&stored);
        if self.gaps.are_within(&stored_gaps) {
            return Ok((self, 0));
        }
        let (objects, kept) = partial::complete(self.objects, objects_in(read(file, &stored)?)?, &self.gaps)?;
        Ok((Self::new(objects, stored_gaps)?, kept))
    }

    pub fn object_count(&self) -> usize {
        self.objects.len()
    }

    /// The content of its file.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn manifests(&self) -> &str {
        &self.text[HEADER.len() + 1 + self.gaps.note().len()..]
    }

    /// Compares an earlier snapshot's file with this one, however a checkout or an editor has saved it.
    pub fn compare_with(&self, file: &Path, content: &[u8]) -> Result<Verdict> {
        if content == self.text.as_bytes() {
            return Ok(Verdict::Same);
        }
        let mut stored = decode(file, content)?;
        if stored == self.text {
            return Ok(Verdict::Same);
        }
        let mut old = read(file, &stored)?;
        self.ignored.mask(&mut old);
        if earlier::shows_more(&old, &self.objects) {
            return Ok(Verdict::ShowsMore);
        }
        let mut new = read(Path::new("<build>"), &self.text)?;
        if !self.ignored.is_empty() {
            // A difference in order is then not reported at the line of an ignored field.
            stored = write(&self.gaps, old.iter())?;
            [old, new] = [old, new].map(|roots| roots.iter().map(without_placeholders).collect());
            if write(&self.gaps, without_hashes(&old).iter())? == write(&self.gaps, without_hashes(&new).iter())? {
                return Ok(Verdict::Same);
            }
        }
        let (old, new) = (objects(old)?, objects(new)?);
        let comparison = diff::compare_redacted(&old, &new, self.objects.iter().map(|object| &object.clear).collect());
        if !comparison.is_empty() {
            return Ok(Verdict::Differs(comparison));
        }
        if write(&self.gaps, old.iter().map(|object| &object.root)).is_ok_and(|tidy| tidy == self.text) {
            return Ok(Verdict::Same);
        }
        let same_lines = stored.lines().zip(self.text.lines()).take_while(|(old, new)| old == new).count();
        Ok(Verdict::Rearranged { line: same_lines + 1 })
    }
}

fn decode(file: &Path, content: &[u8]) -> Result<String> {
    // The writer escapes each carriage return, so those in the file are not part of a value.
    let mut stored = Source::decode(file, content)?.text().replace("\r\n", "\n");
    if !stored.ends_with('\n') {
        stored.push('\n');
    }
    Ok(stored)
}

fn write<'a>(gaps: &Gaps, objects: impl Iterator<Item = &'a Node>) -> Result<String> {
    let mut text = format!("{HEADER}\n{}", gaps.note());
    for (index, object) in objects.enumerate() {
        if index > 0 {
            text.push_str("---\n");
        }
        write_canonical(object, &mut text)?;
    }
    Ok(text)
}

/// What one side has redacted is then hidden on the other side too.
fn objects(mut documents: Vec<Node>) -> Result<Vec<Resource>> {
    fn mark_placeholders(node: &mut Node) {
        match node.value_mut() {
            Value::Scalar(scalar) => scalar.secret = scalar.text == REDACTED,
            Value::List(items) => items.iter_mut().for_each(mark_placeholders),
            Value::Map(entries) => entries.iter_mut().for_each(|entry| mark_placeholders(&mut entry.value)),
        }
    }
    documents.iter_mut().for_each(mark_placeholders);
    objects_in(documents)
}

fn read(file: &Path, text: &str) -> Result<Vec<Node>> {
    let first_line = text.lines().next().unwrap_or("");
    if first_line.trim_end() == HEADER {
        // The header's line stays, empty, so that an error names the right line.
        return parse_documents(&Source::new(file, &text[first_line.len()..]));
    }
    let error = if first_line.starts_with(HEADER.trim_end_matches(char::is_numeric)) {
        Diagnostic::new("this version of cmgen does not support the format of this snapshot").help("upgrade cmgen")
    } else {
        Diagnostic::new(format!("a snapshot must start with the line `{HEADER}`"))
    };
    Err(error.at(&Source::new(file, first_line).whole()))
}
