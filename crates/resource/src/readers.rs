//! Which workloads read which ConfigMaps and Secrets, and which variables and files each container gets from that.

mod container;
mod environment;
mod expansion;
mod files;
mod helm_release;
mod holder;
mod pod;
#[cfg(test)]
mod tests;

use cmgen_yaml::Node;
use foldhash::HashMap;

pub use self::container::{Cause, Container, Unread};
pub use self::environment::{Definition, EnvSource, Environment, Origin};
pub use self::expansion::{Piece, pieces, variables_in};
pub use self::files::{File, Mounted};
pub use self::helm_release::DEFAULT_VALUES_KEY;
pub use self::holder::{Holder, Key};
pub(crate) use self::pod::is_optional;
pub use self::pod::pod_specs;
use crate::{Kind, Resource};

/// Every reference from a Pod's spec or a HelmRelease to a ConfigMap or Secret, in a list of objects.
pub struct Readers<'a> {
    readings: Vec<Reading<'a>>,
    by_target: HashMap<Address<'a>, Vec<usize>>,
    holders: HashMap<Address<'a>, Holder<'a>>,
    containers: Vec<Container<'a>>,
}

/// Kind, effective namespace and name.
type Address<'a> = (&'a str, &'a str, &'a str);

/// One place at which a Pod's spec or a HelmRelease names a ConfigMap or Secret.
pub struct Reading<'a> {
    pub workload: &'a Resource,
    pub kind: Kind,
    pub name: &'a Node,
    /// The object of that kind and name in the workload's namespace, if the list has one.
    pub target: Option<&'a Resource>,
    /// Whether the Pod starts without the object, or without a key that it names.
    pub optional: bool,
    pub how: How<'a>,
}

pub enum How<'a> {
    /// One key as an environment variable.
    Env {
        container: &'a str,
        variable: &'a str,
        key: &'a Node,
    },
    /// Every key as an environment variable.
    EnvFrom {
        container: &'a str,
        prefix: &'a str,
    },
    /// Keys as files: those of `items`, or all if there are none.
    Volume {
        volume: &'a str,
        projected: bool,
        items: Vec<Item<'a>>,
        mounts: Vec<Mount<'a>>,
    },
    /// The credentials of a volume's driver.
    Driver {
        volume: &'a str,
    },
    ImagePull,
    /// An entry of a HelmRelease's `valuesFrom`, with its `valuesKey` if it has one.
    HelmValues {
        entry: &'a Node,
        key: Option<&'a Node>,
    },
}

/// A key, and its path in a volume.
pub struct Item<'a> {
    pub key: &'a Node,
    pub path: &'a str,
}

#[derive(Clone, Copy)]
pub struct Mount<'a> {
    pub container: &'a str,
    pub path: &'a str,
    /// The one file or folder of the volume that is mounted. It is never refreshed in a running Pod.
    pub sub_path: Option<&'a Node>,
    /// Whether `sub_path` is a `subPathExpr`, which only the running Pod can expand.
    pub is_expression: bool,
}

impl<'a> Readers<'a> {
    pub fn index(objects: impl IntoIterator<Item = &'a Resource>) -> Self {
        let (mut readings, mut containers) = (Vec::new(), Vec::new());
        let mut holders = HashMap::default();
        for object in objects {
            if object.holds_keys() {
                holders.insert(address(object), Holder::new(object));
            }
            readings.extend(helm_release::readings(object));
            for spec in pod_specs(object) {
                pod::read(object, spec, &mut readings);
                containers.extend(pod::containers(spec).map(|node| Container { workload: object, spec, node }));
            }
        }
        let mut by_target: HashMap<_, Vec<usize>> = HashMap::default();
        for (index, reading) in readings.iter_mut().enumerate() {
            let address = (reading.kind.as_str(), reading.workload.id().effective_namespace(), reading.name.text());
            reading.target = holders.get(&address).map(|holder| holder.object);
            by_target.entry(address).or_default().push(index);
        }
        Self { readings, by_target, holders, containers }
    }

    /// In the order of the objects.
    pub fn containers(&self) -> &[Container<'a>] {
        &self.containers
    }

    /// The ConfigMap or Secret that a workload reaches by this name.
    pub fn holder<'s>(&'s self, workload: &'s Resource, kind: Kind, name: &'s str) -> Option<&'s Holder<'s>> {
        let holders: &HashMap<Address<'s>, Holder<'s>> = &self.holders;
        holders.get(&(kind.as_str(), workload.id().effective_namespace(), name))
    }

    /// In the order of the objects.
    pub fn all(&self) -> &[Reading<'a>] {
        &self.readings
    }

    /// The readings of a ConfigMap or Secret under its current name, in the order of the objects.
    pub fn of<'s>(&'s self, object: &'a Resource) -> impl Iterator<Item = &'s Reading<'a>> + use<'s, 'a> {
        self.by_target.get(&address(object)).into_iter().flatten().map(|&index| &self.readings[index])
    }
}

fn address(object: &Resource) -> Address<'_> {
    (object.kind(), object.id().effective_namespace(), object.name())
}

impl<'a> Reading<'a> {
    /// The keys that it asks for by name. Without one of them the Pod does not start, unless it is optional.
    pub fn named_keys(&self) -> Vec<&'a Node> {
        match &self.how {
            How::Env { key, .. } => vec![key],
            How::Volume { items, .. } => items.iter().map(|item| item.key).collect(),
            How::EnvFrom { .. } | How::Driver { .. } | How::ImagePull | How::HelmValues { .. } => Vec::new(),
        }
    }
}

impl Mount<'_> {
    /// Where the container sees the file that has this path in the volume, if it does.
    pub fn location_of(&self, file: &str) -> Option<String> {
        let mount = self.path.trim_end_matches('/');
        let Some(sub_path) = self.sub_path.filter(|_| !self.is_expression) else {
            return Some(if self.is_expression { mount.to_owned() } else { format!("{mount}/{file}") });
        };
        let rest = file.strip_prefix(sub_path.text().trim_start_matches("./").trim_end_matches('/'))?;
        (rest.is_empty() || rest.starts_with('/')).then(|| format!("{mount}{rest}"))
    }
}
