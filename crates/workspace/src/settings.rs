//! `.cmgen.yaml`: what hooks, CI and people share. It can neither allow a function nor name a program.

mod globs;

use std::io;
use std::path::{Component, Path, PathBuf};

use cmgen_kustomize::{Disk, EntryKind, FileSystem, LoadRestrictor, clean_path};
use cmgen_source::{Diagnostic, Result, Source, display_path};
use cmgen_yaml::{Reading, Spanned, Text};
pub use globs::Globs;
use serde::Deserialize;

use crate::git;

pub const FILE_NAME: &str = ".cmgen.yaml";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Fields {
    overlays: Vec<Spanned<Text>>,
    exclude: Vec<Spanned<Text>>,
    snapshot_dir: Option<Spanned<Text>>,
    allow: Vec<Spanned<Text>>,
    load_restrictor: Option<Spanned<Text>>,
    enable_helm: Option<bool>,
    overrides: Vec<Spanned<OverrideFields>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct OverrideFields {
    paths: Vec<Spanned<Text>>,
    allow: Vec<Spanned<Text>>,
    load_restrictor: Option<Spanned<Text>>,
    enable_helm: Option<bool>,
}

pub struct Settings {
    /// The repository's root, to which the settings' paths are relative.
    pub root: PathBuf,
    /// Folders that are overlays even if another kustomization includes them.
    pub overlays: Globs,
    pub exclude: Globs,
    pub snapshot_dir: Option<PathBuf>,
    /// A later one wins.
    scopes: Vec<Scope>,
}

struct Scope {
    /// `None` for every path.
    paths: Option<Globs>,
    allow: Vec<Spanned<Text>>,
    load_restrictor: Option<LoadRestrictor>,
    enable_helm: Option<bool>,
}

impl Settings {
    /// The root of the repository that holds `path`; outside git, the nearest folder with settings.
    pub fn root_above(path: &Path) -> Option<&Path> {
        git::enclosing_root(path).or_else(|| path.ancestors().find(|folder| folder.join(FILE_NAME).exists()))
    }

    /// The settings in `root`, or the defaults if it has none.
    pub fn load(root: &Path) -> Result<Self> {
        let path = root.join(FILE_NAME);
        let bytes = Disk.resolve(&path, root).and_then(|(path, kind)| match kind {
            EntryKind::File => Disk.read(&path),
            _ => Err(io::Error::other("it is not a regular file")),
        });
        let document = match bytes {
            Ok(bytes) => cmgen_yaml::parse_first(&Source::decode(&path, &bytes)?)?,
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(Diagnostic::new(format!("cannot read `{}`: {error}", display_path(&path)))),
        };
        let fields = document.map(|document| cmgen_yaml::from_node(&document, Reading::Strict)).transpose()?;
        Self::from_fields(root, fields.unwrap_or_default())
    }

    fn from_fields(root: &Path, fields: Fields) -> Result<Self> {
        let globs = |patterns: &[Spanned<Text>]| {
            Globs::new(root, patterns.iter().map(|pattern| (pattern.as_str(), pattern.span().clone())))
        };
        let mut scopes = vec![Scope {
            paths: None,
            allow: fields.allow,
            load_restrictor: fields.load_restrictor.as_ref().map(restrictor).transpose()?,
            enable_helm: fields.enable_helm,
        }];
        for entry in fields.overrides {
            if entry.paths.is_empty() {
                return Err(Diagnostic::new("an entry of `overrides` needs `paths`")
                    .at(entry.span())
                    .help("list the folders that it is for, or move its settings to the top level"));
            }
            scopes.push(Scope {
                paths: Some(globs(&entry.paths)?),
                load_restrictor: entry.load_restrictor.as_ref().map(restrictor).transpose()?,
                enable_helm: entry.enable_helm,
                allow: entry.value.allow,
            });
        }
        Ok(Self {
            root: root.to_owned(),
            overlays: globs(&fields.overlays)?,
            exclude: globs(&fields.exclude)?,
            snapshot_dir: fields.snapshot_dir.as_ref().map(|folder| folder_within(root, folder)).transpose()?,
            scopes,
        })
    }

    /// Whether a rule is allowed for a file.
    pub fn allows(&self, rule: &str, file: &Path) -> bool {
        let mut scopes = self.scopes.iter().filter(|scope| scope.allow.iter().any(|allowed| allowed.value == rule));
        scopes.any(|scope| scope.paths.as_ref().is_none_or(|paths| paths.covers(file)))
    }

    /// Every rule that is allowed anywhere, so that a misspelt one can be refused.
    pub fn allowed_rules(&self) -> impl Iterator<Item = &Spanned<Text>> {
        self.scopes.iter().flat_map(|scope| &scope.allow)
    }

    pub fn load_restrictor(&self, overlay: &Path) -> Option<LoadRestrictor> {
        self.scopes_of(overlay).find_map(|scope| scope.load_restrictor)
    }

    pub fn enable_helm(&self, overlay: &Path) -> Option<bool> {
        self.scopes_of(overlay).find_map(|scope| scope.enable_helm)
    }

    /// The strongest first.
    fn scopes_of(&self, overlay: &Path) -> impl Iterator<Item = &Scope> {
        self.scopes.iter().rev().filter(|scope| scope.paths.as_ref().is_none_or(|paths| paths.covers_overlay(overlay)))
    }
}

fn restrictor(word: &Spanned<Text>) -> Result<LoadRestrictor> {
    match word.as_str() {
        "LoadRestrictionsRootOnly" => Ok(LoadRestrictor::RootOnly),
        "LoadRestrictionsNone" => Ok(LoadRestrictor::None),
        other => Err(Diagnostic::new(format!("`loadRestrictor` cannot be `{other}`"))
            .at(word.span())
            .help("write `LoadRestrictionsRootOnly` or `LoadRestrictionsNone`")),
    }
}

/// `test --update` writes there, so a repository's own file may not point it elsewhere.
fn folder_within(root: &Path, entry: &Spanned<Text>) -> Result<PathBuf> {
    let relative = clean_path(Path::new(entry.as_str()));
    if relative.components().all(|part| matches!(part, Component::Normal(_))) {
        return Ok(root.join(relative));
    }
    Err(Diagnostic::new("`snapshotDir` must be a folder within the repository")
        .at(entry.span())
        .help("write it relative to this file, or pass `--snapshot-dir`"))
}
