//! `images` changes the name, tag or digest of container images.

use cmgen_resource::{
    Create, FieldSpec, ImageIndex, NameIndex, Pattern, Resource, ResourceSet, Slot, StepKind, compile_regex, overwrite,
    replace_entries, replace_items,
};
use cmgen_source::{Diagnostic, Result};
use cmgen_yaml::{Node, Spanned, Tag, Value};

use super::rows_for;
use crate::config::Image;
use crate::layer::Layer;

const TAG_AND_DIGEST: &str = r"(:[a-zA-Z0-9_.{}-]*)?(@sha256:[a-zA-Z0-9_.{}-]*)?$";

pub(crate) fn apply<'a>(
    layer: &Layer<'_>,
    entries: impl Iterator<Item = &'a Spanned<Image>>,
    rows: &[FieldSpec],
    set: &mut ResourceSet,
) -> Result<()> {
    let mut users = std::mem::take(&mut set.image_index).for_rows(rows);
    update_index(&mut users, rows, set)?;
    for entry in entries {
        let pattern = match Pattern::dotted(&entry.name) {
            Some(dotted) => dotted,
            None if users.all.is_empty() => continue,
            None => Pattern::Regex(Box::new(
                compile_regex("^", &entry.name, TAG_AND_DIGEST).map_err(|error| error.at(entry.span()))?,
            )),
        };
        set.begin_entry(StepKind::Image, &entry.node);
        let added =
            [&entry.new_name, &entry.new_tag, &entry.tag_suffix, &entry.digest].map(|part| part.as_str()).concat();
        let by_name = users.by_name.candidates(&pattern).map(<[Slot]>::to_vec);
        for slot in by_name.unwrap_or_else(|| users.all.iter().copied().collect()) {
            let Some(resource) = set.get(slot) else { continue };
            let (mut is_match, mut within_limit) = (false, Ok(()));
            let root = visit_images(resource, rows, &mut |image| {
                within_limit = matches(&pattern, image).then(|| layer.run.ledger.borrow_mut().spread_name(&added))?;
                let updated = within_limit.is_ok().then(|| updated(entry, image))?;
                file_under_names(&mut users.by_name, &updated, slot);
                is_match = true;
                Some(updated)
            })?;
            within_limit.map_err(|error| error.at(entry.span()))?;
            if is_match {
                set_root(set, slot, root)?;
            }
        }
    }
    set.image_index = users;
    Ok(())
}

/// Files the images of the objects that have changed since the index was last used.
fn update_index(users: &mut ImageIndex, rows: &[FieldSpec], set: &mut ResourceSet) -> Result<()> {
    set.begin(StepKind::Metadata, &Default::default());
    for slot in set.changed_since(&mut users.changes_seen) {
        users.all.remove(&slot);
        let Some(resource) = set.get(slot) else { continue };
        // Even a visit that changes no image turns a null list of containers into an empty one.
        let visited = visit_images(resource, rows, &mut |image| {
            file_under_names(&mut users.by_name, image, slot);
            users.all.insert(slot);
            None
        });
        let root = visited.map_err(|error| error.context(resource.id()))?;
        if !root.is_same(&resource.root) {
            set_root(set, slot, root)?;
        }
    }
    Ok(())
}

fn set_root(set: &mut ResourceSet, slot: Slot, root: Node) -> Result<()> {
    set.edit(slot, |resource| {
        resource.root = root;
        Ok(())
    })
}

fn file_under_names(users: &mut NameIndex, image: &str, slot: Slot) {
    names_of(image).into_iter().for_each(|name| users.insert(name, slot));
}

/// The image as it is, without its digest, and without its tag too. An entry may name any of them.
fn names_of(image: &str) -> [&str; 3] {
    fn without<'a>(image: &'a str, marker: &str) -> &'a str {
        let before_word = image.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || "_.{}-".contains(c));
        before_word.strip_suffix(marker).unwrap_or(image)
    }
    let undigested = without(image, "@sha256:");
    [image, undigested, without(undigested, ":")]
}

fn matches(pattern: &Pattern, image: &str) -> bool {
    match pattern {
        Pattern::Regex(regex) => regex.is_match(image),
        _ => names_of(image).into_iter().any(|name| pattern.matches(name)),
    }
}

/// An image's name, tag and digest. A part that it lacks is empty.
pub fn split_image(image: &str) -> (&str, &str, &str) {
    // A colon before the first slash is the registry's port.
    let path_start = image.find('/').unwrap_or(0);
    let split = |text: &'_ str, marker: char| {
        text.get(path_start..).and_then(|path| path.find(marker)).map(|at| path_start + at)
    };
    let (tagged, digest) = split(image, '@').map_or((image, ""), |at| (&image[..at], &image[at + 1..]));
    let (name, tag) = split(tagged, ':').map_or((tagged, ""), |at| (&tagged[..at], &tagged[at + 1..]));
    (name, tag, digest)
}

fn updated(entry: &Image, image: &str) -> String {
    let (name, tag, digest) = split_image(image);
    let suffixed = format!("{tag}{}", entry.tag_suffix);
    let (tag, digest) = match (entry.new_tag.as_str(), entry.digest.as_str()) {
        ("", "") if entry.tag_suffix.is_empty() => (tag, digest),
        ("", "") => (suffixed.as_str(), ""),
        given => given,
    };
    let name = if entry.new_name.is_empty() { name } else { &entry.new_name };
    let marker = |marker, part: &str| if part.is_empty() { "" } else { marker };
    [name, marker(":", tag), tag, marker("@", digest), digest].concat()
}

type Visitor<'a> = dyn FnMut(&str) -> Option<String> + 'a;

/// Visits the images of every list of containers, then those at the table's paths; most, so, twice.
fn visit_images(resource: &Resource, rows: &[FieldSpec], visit: &mut Visitor<'_>) -> Result<Node> {
    if resource.kind() == "CustomResourceDefinition" {
        return Ok(resource.root.clone());
    }
    let mut root = visit_containers(&resource.root, visit)?.unwrap_or_else(|| resource.root.clone());
    for row in rows_for(rows, &resource.id().gvk) {
        row.update(&mut root, Create::Nothing, |image| visit_image(image, visit))?;
    }
    Ok(root)
}

fn visit_containers(node: &Node, visit: &mut Visitor<'_>) -> Result<Option<Node>> {
    match node.value() {
        Value::Scalar(_) => Ok(None),
        Value::List(_) => replace_items(node, |item| visit_containers(item, visit)),
        Value::Map(_) => replace_entries(node, |entry| {
            let inner = visit_containers(&entry.value, visit)?;
            if !matches!(entry.name(), "containers" | "initContainers") {
                return Ok(inner);
            }
            let own =
                replace_items(inner.as_ref().unwrap_or(&entry.value), |container| visit_container(container, visit))?;
            Ok(own.or(inner))
        }),
    }
}

fn visit_container(container: &Node, visit: &mut Visitor<'_>) -> Result<Option<Node>> {
    if !container.is_map() && !container.is_null() {
        return Err(
            Diagnostic::new(format!("a container must be a map, not {}", container.describe())).at(container.span())
        );
    }
    replace_entries(
        container,
        |field| if field.name() == "image" { visit_image(&field.value, visit) } else { Ok(None) },
    )
}

fn visit_image(image: &Node, visit: &mut Visitor<'_>) -> Result<Option<Node>> {
    if !image.is_scalar() {
        return Err(Diagnostic::new(format!("an image must be a string, not {}", image.describe())).at(image.span()));
    }
    visit(image.text()).filter(|new| new != image.text()).map(|new| overwrite(image, new, Tag::Untagged)).transpose()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_tag_replaces_tag_and_digest_but_not_a_port() {
        let entry = Image { new_tag: "2".into(), ..Image::default() };
        assert_eq!(updated(&entry, "host:5000/app:1@sha256:ab"), "host:5000/app:2");
        assert_eq!(
            names_of("host:5000/app:1@sha256:ab"),
            ["host:5000/app:1@sha256:ab", "host:5000/app:1", "host:5000/app"]
        );
    }
}
