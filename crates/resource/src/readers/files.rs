//! The files that a container gets from ConfigMaps and Secrets.

use std::path::Path;

use cmgen_yaml::Node;
use foldhash::HashMap;

use super::pod::{items, mount, volume_sources};
use super::{Cause, Container, Holder, Key, Mount, Readers, Unread};
use crate::Kind;

/// A ConfigMap or Secret at one mount of a container.
pub struct Mounted<'a> {
    pub mount: Mount<'a>,
    pub kind: Kind,
    /// The name in the volume's reference.
    pub name: &'a Node,
    /// `None` if the build does not have the object.
    pub files: Option<Vec<File<'a>>>,
}

pub struct File<'a> {
    pub path: String,
    pub key: Key<'a>,
    /// Why the container does not see it.
    pub hidden: Option<Cause<'a>>,
}

impl<'a> Readers<'a> {
    /// In the order of the mounts, and of the sources of a projected volume.
    pub fn mounted(&'a self, container: &Container<'a>) -> Vec<Mounted<'a>> {
        let (volumes, paths) = (volumes(container), mount_paths(container));
        let mut all = Vec::new();
        for node in container.list("volumeMounts") {
            let Some(volume) = volumes.get(node.text_in(&["name"])) else { continue };
            let (mount, first) = (mount(container.node, node), all.len());
            for source in volume_sources(volume) {
                let holder = self.holder(container.workload, source.kind, source.name.text());
                let files = holder.map(|holder| files(holder, source.reference, &mount, &paths));
                all.push(Mounted { mount, kind: source.kind, name: source.name, files });
            }
            hide_earlier_sources(&mut all[first..]);
        }
        all
    }

    pub fn hidden_files(&'a self, container: &Container<'a>) -> Vec<Unread<'a>> {
        let paths = mount_paths(container);
        let is_nested = |path: &&Path| path.ancestors().skip(1).any(|above| paths.contains_key(above));
        let projects = || volumes(container).values().any(|volume| volume.get("projected").is_some());
        if paths.is_empty() || !(paths.keys().any(is_nested) || projects()) {
            return Vec::new();
        }
        let hidden = self.mounted(container).into_iter().flat_map(|Mounted { name, files, .. }| {
            let files = files.into_iter().flatten();
            files.filter_map(move |it| Some(Unread { cause: it.hidden?, key: it.key, name: it.path, reference: name }))
        });
        hidden.collect()
    }
}

fn volumes<'a>(container: &Container<'a>) -> HashMap<&'a str, &'a Node> {
    let volumes = container.spec.get("volumes").map_or(&[][..], Node::items);
    volumes.iter().map(|volume| (volume.text_in(&["name"]), volume)).collect()
}

fn mount_paths<'a>(container: &Container<'a>) -> HashMap<&'a Path, &'a Node> {
    let paths = container.list("volumeMounts").iter().filter_map(|mount| mount.get("mountPath"));
    paths.map(|path| (Path::new(path.text()), path)).collect()
}

fn files<'a>(
    holder: &Holder<'a>,
    reference: &'a Node,
    mount: &Mount<'a>,
    mounts: &HashMap<&Path, &'a Node>,
) -> Vec<File<'a>> {
    let in_volume: Vec<(&str, Key<'a>)> = match &items(reference)[..] {
        [] => holder.keys().map(|key| (key.entry.name(), key)).collect(),
        items => items.iter().filter_map(|item| Some((item.path, holder.key(item.key.text())?))).collect(),
    };
    let seen = in_volume.into_iter().filter_map(|(file, key)| {
        let path = mount.location_of(file)?;
        let inside = Path::new(&path).ancestors().take_while(|above| *above != Path::new(mount.path));
        let hidden = inside.filter_map(|above| mounts.get(above)).map(|&by| Cause::Covered(by)).next();
        Some(File { path, key, hidden })
    });
    seen.collect()
}

/// Of two sources of a projected volume with one path, the later one is written.
fn hide_earlier_sources(sources: &mut [Mounted<'_>]) {
    if sources.len() < 2 {
        return;
    }
    let mut written = HashMap::default();
    for source in sources.iter_mut().rev().filter(|source| !source.mount.is_expression) {
        for file in source.files.iter_mut().flatten() {
            let own = Cause::Overridden { by: source.name, value: Some(&file.key.entry.value) };
            match written.get(&file.path) {
                Some(&later) => file.hidden = file.hidden.or(Some(later)),
                None => drop(written.insert(file.path.clone(), own)),
            }
        }
    }
}
