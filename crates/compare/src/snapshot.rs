//! Snapshots: a build's output, the same on every machine and safe to commit.

mod earlier;
mod redact;

use std::path::Path;

use cmgen_kustomize::Build;
use cmgen_resource::secrecy::REDACTED;
use cmgen_resource::{Resource, objects_in};
use cmgen_source::{Diagnostic, Result, Source};
use cmgen_yaml::{Node, Value, parse_documents, write_canonical};

use crate::diff::{self, Comparison};

/// With the object after it, this line is not YAML, so that no tool can apply the placeholders by mistake.
const HEADER: &str = "cmgen snapshot v1";

pub struct Snapshot {
    /// The header, then the manifests.
    text: String,
    objects: Vec<Object>,
}

struct Object {
    /// This is never written. It tells what the stored snapshot must not show in a diff.
    clear: Node,
    redacted: Node,
}

pub enum Verdict {
    Same,
    Differs(Comparison),
    /// The objects mean the same, but are ordered or spelt otherwise from this line on.
    Rearranged {
        line: usize,
    },
}

impl Snapshot {
    pub fn of(build: &Build) -> Result<Self> {
        let objects = redact::objects(build)
            .into_iter()
            .map(|(object, redacted)| Object { clear: object.root.clone(), redacted });
        let objects: Vec<_> = objects.collect();
        Ok(Self { text: write(objects.iter().map(|object| &object.redacted))?, objects })
    }

    /// The content of its file.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn manifests(&self) -> &str {
        &self.text[HEADER.len() + 1..]
    }

    /// Compares an earlier snapshot's file with this one, however a checkout or an editor has saved it.
    pub fn compare_with(&self, file: &Path, content: &[u8]) -> Result<Verdict> {
        if content == self.text.as_bytes() {
            return Ok(Verdict::Same);
        }
        // The writer escapes each carriage return, so those in the file are not part of a value.
        let mut stored = Source::decode(file, content)?.text().replace("\r\n", "\n");
        if !stored.ends_with('\n') {
            stored.push('\n');
        }
        if stored == self.text {
            return Ok(Verdict::Same);
        }
        let documents = read(file, &stored)?;
        if earlier::shows_more(&documents, &self.objects) {
            return Ok(Verdict::Same);
        }
        let (old, new) = (objects(documents)?, objects(read(Path::new("<build>"), &self.text)?)?);
        let comparison = diff::compare_redacted(&old, &new, self.objects.iter().map(|object| &object.clear).collect());
        if !comparison.is_empty() {
            return Ok(Verdict::Differs(comparison));
        }
        if write(old.iter().map(|object| &object.root)).is_ok_and(|tidy| tidy == self.text) {
            return Ok(Verdict::Same);
        }
        let same_lines = stored.lines().zip(self.text.lines()).take_while(|(old, new)| old == new).count();
        Ok(Verdict::Rearranged { line: same_lines + 1 })
    }
}

fn write<'a>(objects: impl Iterator<Item = &'a Node>) -> Result<String> {
    let mut text = format!("{HEADER}\n");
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
        Diagnostic::new("this snapshot has a format that this cmgen does not know").help("upgrade cmgen")
    } else {
        Diagnostic::new(format!("a snapshot starts with the line `{HEADER}`"))
    };
    Err(error.at(&Source::new(file, first_line).whole()))
}
