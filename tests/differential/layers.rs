//! The shape of a tree: bases, diamonds and components, each a folder beside the others.

use std::cell::Cell;

use serde_json::{Value, json};

use super::dice::Dice;
use super::objects::Object;
use super::scalars::NAMESPACES;
use super::text::yaml;
use super::{builtins, fields, generators};
use crate::support::Project;

/// Writes the tree of a seed, and returns the folder to build.
pub(super) fn write_tree(project: &Project, seed: u64) -> String {
    let dice = Dice::new(seed);
    let mut tree = Tree { project, dice: &dice, folders: 0, bases: Vec::new(), unused_vars: vec!["ALPHA", "BETA"] };
    tree.kustomization(dice.pick(&[0, 1, 1, 1, 2, 2])).folder
}

/// A kustomization that is being written, with the objects that it has gathered so far.
#[derive(Clone)]
pub(super) struct Layer<'a> {
    pub(super) dice: &'a Dice,
    pub(super) known: Vec<Object>,
    project: &'a Project,
    folder: String,
    files: Cell<u32>,
    /// A var may be declared only once, so such a layer cannot be the foot of a diamond.
    has_vars: bool,
}

impl Layer<'_> {
    /// Writes a file in this layer's folder, and returns its name.
    pub(super) fn file(&self, content: impl AsRef<[u8]>) -> String {
        let name = format!("file{}.yaml", self.files.replace(self.files.get() + 1));
        self.project.write(format!("{}/{name}", self.folder), content);
        name
    }

    pub(super) fn any_object(&self) -> Option<Object> {
        self.dice.choose(&self.known).cloned()
    }

    pub(super) fn unique_object(&self) -> Option<Object> {
        self.dice.choose(self.known.iter().filter(|object| object.is_unique_in(&self.known))).cloned()
    }

    fn clashes_with(&self, other: &Self) -> bool {
        self.known.iter().any(|one| other.known.iter().any(|other| one.clashes_with(other)))
    }

    /// A file of new objects, as documents or as a list.
    fn resource_file(&mut self) -> Value {
        let dice = self.dice;
        let mut bodies = Vec::new();
        for _ in 0..dice.number(1..=4) {
            let object = Object::random(dice, &self.known);
            if !self.known.iter().any(|other| other.clashes_with(&object)) {
                bodies.push(object.body.clone());
                self.known.push(object);
            }
        }
        if dice.chance(8) {
            let first = bodies.drain(..bodies.len().div_ceil(2)).collect::<Value>();
            bodies.insert(0, json!({"apiVersion": "v1", "kind": "List", "items": first}));
        }
        self.file(bodies.iter().map(|body| yaml(dice, body)).collect::<Vec<_>>().join("---\n")).into()
    }

    fn generate(&mut self, fields: &mut Value) {
        let dice = self.dice;
        fields["configurations"] = dice.maybe(12, || vec![self.file(yaml(dice, &builtins::tables(dice)))]);
        fields["generatorOptions"] = dice.maybe(12, || generators::options(dice));
        fields["configMapGenerator"] = dice.maybe(55, || dice.list(1..=2, || self.generator("ConfigMap")));
        fields["secretGenerator"] = dice.maybe(25, || json!([self.generator("Secret")]));
        fields["generators"] = dice.maybe(6, || json!([self.builtin_generator()]));
    }

    fn finish(&self, fields: &Value) {
        self.project.write(format!("{}/kustomization.yaml", self.folder), yaml(self.dice, fields));
    }
}

struct Tree<'a> {
    project: &'a Project,
    dice: &'a Dice,
    folders: u32,
    bases: Vec<Layer<'a>>,
    unused_vars: Vec<&'static str>,
}

impl<'a> Tree<'a> {
    fn layer(&mut self, known: Vec<Object>) -> Layer<'a> {
        self.folders += 1;
        let folder = format!("layer{}", self.folders);
        Layer { dice: self.dice, known, project: self.project, folder, files: Cell::new(0), has_vars: false }
    }

    fn kustomization(&mut self, depth: u32) -> Layer<'a> {
        let dice = self.dice;
        let mut layer = self.layer(Vec::new());
        let mut resources = Vec::new();
        for _ in 0..if depth == 0 { 0 } else { dice.pick(&[1, 1, 2]) } {
            let mut base = match dice.choose(self.bases.iter().filter(|base| !base.has_vars)) {
                Some(earlier) if dice.chance(60) => earlier.clone(),
                _ => self.kustomization(depth - 1),
            };
            if layer.clashes_with(&base) {
                base = self.set_apart(base);
            }
            if !layer.clashes_with(&base) {
                resources.push(format!("../{}", base.folder).into());
                layer.known.extend(base.known);
                layer.has_vars |= base.has_vars;
            }
        }
        for _ in 0..dice.number(0..=1) + u32::from(depth == 0) {
            resources.push(layer.resource_file());
        }
        let mut fields = json!({"resources": dice.shuffled(resources)});
        layer.generate(&mut fields);
        fields["components"] = dice.maybe(20, || dice.list(1..=2, || self.component(&mut layer)));
        layer.transform(&mut fields);
        if let Some(name) = self.unused_vars.pop_if(|_| dice.chance(10)) {
            fields["vars"] = json!([layer.var(name)]);
            layer.has_vars = true;
        }
        fields::set_output_fields(dice, &mut fields);
        layer.finish(&fields);
        self.bases.push(layer.clone());
        layer
    }

    /// A layer over `base` that only renames or moves its objects.
    fn set_apart(&mut self, base: Layer<'a>) -> Layer<'a> {
        let mut layer = self.layer(base.known);
        layer.has_vars = base.has_vars;
        let mut fields = json!({"resources": [format!("../{}", base.folder)]});
        match self.dice.number(1..=3) {
            1 if layer.may_share_a_namespace() => fields["namespace"] = layer.set_namespace(self.dice.word(NAMESPACES)),
            2 => fields["nameSuffix"] = layer.add_affixes("", &format!("-s{}", self.folders)),
            _ => fields["namePrefix"] = layer.add_affixes(&format!("p{}-", self.folders), ""),
        }
        layer.finish(&fields);
        layer
    }

    fn component(&mut self, parent: &mut Layer<'a>) -> String {
        let mut layer = self.layer(parent.known.clone());
        let mut fields = json!({"apiVersion": "kustomize.config.k8s.io/v1alpha1", "kind": "Component"});
        fields["resources"] = self.dice.maybe(40, || vec![layer.resource_file()]);
        layer.generate(&mut fields);
        layer.transform(&mut fields);
        layer.finish(&fields);
        parent.known = layer.known;
        format!("../{}", layer.folder)
    }
}
