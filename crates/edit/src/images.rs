//! `images` and `replicas`: lists with one entry for each name.
//!
//! kustomize sorts them by name, and drops all but the first entry of a name. Entries apply in turn,
//! so their order is changed here only where it can change the build.

use std::collections::{BTreeMap, HashSet};

use cmgen_kustomize::split_image;
use cmgen_source::{Diagnostic, Result, Span};
use cmgen_yaml::{Node, Scalar, Tag};

use crate::Draft;
use crate::fields::{Fields, string_fields};

const IMAGES: [&str; 2] = ["images", "imageTags"];

/// Stands for the part that the entry has already.
const KEEP: &str = "*";

impl Draft {
    /// Takes `NAME[=NEW_NAME][:TAG][@DIGEST]`. A part that is left out is removed.
    pub fn set_images(&mut self, arguments: &[String]) -> Result<()> {
        let images = arguments.iter().map(|argument| parse_image(argument)).collect::<Result<BTreeMap<_, _>>>()?;
        self.drop_repeated_names(&IMAGES);
        for (name, parts) in images {
            let entry = self.entry_named(&IMAGES, name);
            for (field, text) in parts.into_iter().filter(|&(_, text)| text != KEEP) {
                entry.set_text(field, text);
            }
        }
        let entries: Vec<&Node> = IMAGES.iter().flat_map(|field| self.root().field_items(field)).collect();
        if order_matters(&entries) {
            self.fold_field("imageTags", "images");
            self.list_mut("images").sort_by(|a, b| name_of(a).cmp(name_of(b)));
        }
        Ok(())
    }

    /// Takes `NAME=COUNT`.
    pub fn set_replicas(&mut self, arguments: &[String]) -> Result<()> {
        self.drop_repeated_names(&["replicas"]);
        for argument in arguments {
            let parsed = argument.split_once('=').and_then(|(name, count)| Some((name, count.parse::<i64>().ok()?)));
            let Some((name, count)) = parsed else {
                return Err(
                    Diagnostic::new(format!("`{argument}` is not a name and a count")).help("write it as `web=3`")
                );
            };
            let count = Node::scalar(Scalar::new(count.to_string(), Tag::Int), &Span::default());
            let is_new = !self.root().field_items("replicas").iter().any(|entry| name_of(entry) == name);
            *self.entry_named(&["replicas"], name).field_mut("count") = count;
            // With a prefix or a suffix from a base, one object answers to two names.
            let must_follow = |other: &str| other > name && (other.contains(name) || name.contains(other));
            let entries = self.list_mut("replicas");
            if let Some(index) = entries.iter().position(|entry| is_new && must_follow(name_of(entry))) {
                entries[index..].rotate_right(1);
            }
        }
        Ok(())
    }

    fn drop_repeated_names(&mut self, fields: &[&'static str]) {
        let mut seen = HashSet::new();
        let mut warnings = Vec::new();
        for field in fields {
            self.remove_items(field, |_, entry| {
                let name = name_of(entry);
                let is_repeat = !seen.insert(name.to_owned());
                let warning = || Diagnostic::new(format!("removed a second entry for `{name}`, as kustomize does"));
                warnings.extend(is_repeat.then(|| warning().at(entry.span())));
                is_repeat
            });
        }
        self.warnings.append(&mut warnings);
    }

    /// Adds the entry at the end if there is none.
    fn entry_named(&mut self, fields: &[&'static str], name: &str) -> &mut Node {
        let position = |field| self.root().field_items(field).iter().position(|entry| name_of(entry) == name);
        let found = fields.iter().find_map(|&field| Some((field, position(field)?)));
        let (field, index) = found.unwrap_or_else(|| {
            let field = self.last_in_use(fields);
            let entries = self.list_mut(field);
            entries.push(string_fields([("name", name)]));
            (field, entries.len() - 1)
        });
        &mut self.list_mut(field)[index]
    }
}

fn name_of(entry: &Node) -> &str {
    entry.field_text("name")
}

/// The name of the entry, and its other fields.
fn parse_image(argument: &str) -> Result<(&str, [(&'static str, &str); 4])> {
    let (old_name, image) = argument.split_once('=').unwrap_or(("", argument));
    let (name, tag, digest) = split_image(image);
    if name == argument {
        return Err(Diagnostic::new(format!("`{argument}` does not specify a change to the image"))
            .help("write `NAME:TAG`, `NAME@DIGEST` or `NAME=NEW_NAME`; NEW_NAME may also have a tag or a digest"));
    }
    let (name, new_name) = if old_name.is_empty() { (name, "") } else { (old_name, name) };
    Ok((name, [("newName", new_name), ("newTag", tag), ("digest", digest), ("tagSuffix", "")]))
}

/// Whether sorting would swap two entries that interact.
fn order_matters(entries: &[&Node]) -> bool {
    let images: Vec<_> = entries.iter().map(|entry| ImageNames::of(entry)).collect();
    images.iter().enumerate().any(|(index, earlier)| {
        images[index + 1..]
            .iter()
            .any(|later| earlier.name > later.name && (earlier.covers(later) || later.covers(earlier)))
    })
}

/// The images that an entry matches and makes, without their tags.
struct ImageNames<'a> {
    name: &'a str,
    matches: &'a str,
    makes: &'a str,
    /// Whether the name is a regular expression with more in it than dots.
    is_open: bool,
}

impl<'a> ImageNames<'a> {
    fn of(entry: &'a Node) -> Self {
        let name = name_of(entry);
        let is_open = name.contains(['*', '+', '?', '(', '[', '|', '{', '\\']);
        Self { name, matches: split_image(name).0, makes: split_image(entry.field_text("newName")).0, is_open }
    }

    /// Whether this entry may match an image that the other matches or makes.
    fn covers(&self, other: &Self) -> bool {
        let is_alike = |(a, b)| a == b || a == b'.' || b == b'.';
        let may_match =
            |image: &str| self.matches.len() == image.len() && self.matches.bytes().zip(image.bytes()).all(is_alike);
        self.is_open || may_match(other.matches) || may_match(other.makes)
    }
}
