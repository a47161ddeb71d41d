//! The preset `imageTags`. Custom resources and Helm values have no common schema, so the names of keys decide.

use cmgen_kustomize::split_image;
use cmgen_yaml::Node;

const TAG: &str = "<tag>";

/// What the key above a value says that the value is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// A whole reference such as `shop:1.4`, a map of its parts, or a list of either.
    Image,
    /// A tag or a digest on its own.
    Tag,
    Other,
}

/// The role of each entry of a map, which has the role `own` itself.
pub(super) fn roles_in(map: &Node, own: Role) -> impl Iterator<Item = Role> {
    let is_image = own == Role::Image || ["image", "repository"].iter().any(|key| map.get(key).is_some_and(is_text));
    map.entries().iter().map(move |entry| match entry.name() {
        "tag" | "newTag" | "digest" | "sha" if is_image => Role::Tag,
        // An environment variable or one of Argo CD's Helm parameters has its key under `name`, and an operation
        // of a JSON patch under `path`.
        "value" => role_of(map.get("name").or(map.get("path")).map_or("", Node::text)),
        "name" | "reference" if own == Role::Image => Role::Image,
        key => role_of(key),
    })
}

fn is_text(node: &Node) -> bool {
    node.is_scalar() && !node.is_null()
}

/// `imageTag`, `IMAGE_TAG` and `image.tag` are the same name.
fn role_of(key: &str) -> Role {
    let letters: String = key.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect();
    let ends_with = |ends: &[&str]| ends.iter().any(|end| letters.ends_with(end));
    if ends_with(&["imagetag", "imagedigest"]) {
        Role::Tag
    } else if ends_with(&["image", "images", "imagename"]) || letters.starts_with("relatedimage") {
        Role::Image
    } else {
        Role::Other
    }
}

/// The value with a placeholder for its tag and digest, or `None` if it has neither. The image's name is kept, and so
/// is the fact that it has a tag, because an entry of `images` that no longer matches shows only in these.
pub(super) fn without_tag(value: &Node, role: Role) -> Option<String> {
    let is_version = |text: &str| text.chars().all(|c| c.is_ascii_alphanumeric() || "_.-+:@".contains(c));
    let text = value.text_or_empty();
    let (name, separator) = match role {
        Role::Image => (split_image(text).0, ":"),
        Role::Tag => ("", ""),
        Role::Other => return None,
    };
    let version = &text[name.len()..];
    (!version.is_empty() && is_version(version)).then(|| [name, separator, TAG].concat())
}
