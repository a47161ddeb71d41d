//! One thing that can be built, and the flags that decide how.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cmgen_gitops::{App, Controller, Estate};
use cmgen_kustomize::{LoadRestrictor, Options};
use cmgen_source::display_path;
use cmgen_source::words::counted;

use crate::settings::Settings;

/// An overlay or an app, with all that is needed to build it.
#[derive(Clone)]
pub struct Target {
    /// For an app, the first folder that it deploys.
    pub folder: PathBuf,
    pub app: Option<AppHandle>,
    /// The flags, over the settings for this folder.
    pub options: Options,
    /// Whether a PATH is this very folder.
    pub is_named: bool,
    /// Whether it is in or below a PATH.
    pub is_below_path: bool,
    /// `None` if it is known to be deployed: it was asked for itself, has a snapshot, or is named by the settings.
    pub discovery: Option<Discovery>,
}

/// One app of an estate.
#[derive(Clone)]
pub struct AppHandle {
    pub(crate) estate: Arc<Estate>,
    pub(crate) index: usize,
}

/// Tells targets apart, also across versions of the files. Reports list them in this order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TargetId {
    Overlay(PathBuf),
    App(String),
}

/// How a search came upon an overlay that was neither named nor declared.
#[derive(Clone, Default)]
pub struct Discovery {
    /// The deepest folder above it that was asked for. The names of this folder and its parents say nothing.
    pub below: PathBuf,
    /// Whether it was chosen because a change affects it.
    pub by_change: bool,
    /// Whether all apps are known, and none of them deploys it.
    pub is_unused: bool,
}

impl Target {
    pub fn id(&self) -> TargetId {
        self.app().map_or_else(|| TargetId::of_overlay(&self.folder), |app| TargetId::App(app.id.clone()))
    }

    pub fn app(&self) -> Option<&App> {
        self.app.as_ref().map(|handle| &handle.estate.apps[handle.index])
    }

    /// The app, if it is a Flux Kustomization.
    pub fn flux_app(&self) -> Option<&App> {
        self.app().filter(|app| app.controller == Controller::Flux)
    }

    /// All the apps that deploy to the same cluster as this one, which is among them.
    pub fn apps_of_cluster(&self) -> impl Iterator<Item = &App> {
        let all = self.app.iter().flat_map(|handle| &handle.estate.apps);
        all.filter(|app| Some(app.cluster.as_str()) == self.cluster())
    }

    /// `2 overlays and 1 app`.
    pub fn counted(targets: &[Self]) -> String {
        let apps = targets.iter().filter(|target| target.app.is_some()).count();
        match (targets.len() - apps, apps) {
            (overlays, 0) => counted(overlays, "overlay"),
            (0, apps) => counted(apps, "app"),
            (overlays, apps) => format!("{} and {}", counted(overlays, "overlay"), counted(apps, "app")),
        }
    }

    /// The app that deploys this app.
    pub fn parent(&self) -> Option<&App> {
        Some(&self.app.as_ref()?.estate.apps[self.app()?.parent?])
    }

    /// The name of the cluster that gets an app's objects.
    pub fn cluster(&self) -> Option<&str> {
        self.app().map(|app| app.cluster.as_str())
    }

    /// What a person would type to name it.
    pub fn name(&self) -> String {
        self.id().name()
    }
}

impl TargetId {
    pub fn of_overlay(folder: &Path) -> Self {
        Self::Overlay(folder.to_owned())
    }

    /// What a person would type to name the target.
    pub fn name(&self) -> String {
        match self {
            Self::Overlay(folder) => display_path(folder).into_owned(),
            Self::App(id) => id.clone(),
        }
    }
}

/// What the command line says of how to build.
#[derive(Clone, Default)]
pub struct BuildFlags {
    pub options: Options,
    /// `None` leaves the load restrictor to the settings.
    pub load_restrictor: Option<LoadRestrictor>,
    /// `None` leaves it to the settings whether charts are rendered.
    pub enable_helm: Option<bool>,
    /// `None` leaves it to the settings whether anything is fetched.
    pub offline: Option<bool>,
}

impl BuildFlags {
    /// Has each build record what its steps did, as rules and explanations need.
    pub fn traced(mut self) -> Self {
        self.options.trace = true;
        self
    }

    /// Has each build leave out what cannot be had here, and build the rest.
    pub fn partial(mut self) -> Self {
        self.options.partial = true;
        self.without_decryption()
    }

    /// Leaves encrypted files as they are, so that the command needs no key.
    pub fn without_decryption(mut self) -> Self {
        self.options.keeps_encrypted = true;
        self
    }

    /// The options of a plain `build`, which reads no settings.
    pub fn without_settings(&self) -> Options {
        self.with_defaults(None, None, None)
    }

    pub(crate) fn options_for(&self, overlay: &Path, settings: &Settings) -> Options {
        self.with_defaults(settings.load_restrictor(overlay), settings.enable_helm(overlay), settings.offline(overlay))
    }

    fn with_defaults(
        &self,
        load_restrictor: Option<LoadRestrictor>,
        enable_helm: Option<bool>,
        offline: Option<bool>,
    ) -> Options {
        let mut options = self.options.clone();
        options.load_restrictor = self.load_restrictor.or(load_restrictor).unwrap_or_default();
        options.helm.enabled = self.enable_helm.or(enable_helm).unwrap_or(false);
        options.offline = self.offline.or(offline).unwrap_or(false);
        options
    }
}
