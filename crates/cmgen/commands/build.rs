//! `cmgen build`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::ValueEnum;
use cmgen_kustomize::{Build, Builder, OutputStyle, Reorder};
use cmgen_source::{Diagnostic, Result};
use cmgen_workspace::atomic::Sources;
use cmgen_workspace::{BuildFlags, Progress, Wanted, Workspace, atomic};

use super::build_all::{self, manifests};
use crate::flags::LoadFlags;
use crate::targets::{self, Given};
use crate::{progress, terminal};

/// Print an overlay's manifests, as `kustomize build` does
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cmgen build overlays/production | kubectl apply -f -\n  cmgen build --all -o rendered\n  cmgen build --app production/flux-system/web"
)]
pub(crate) struct Args {
    /// The directory that contains the kustomization, or its git URL
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,

    /// Print what Flux or Argo CD applies for this app (a Flux Kustomization or Argo CD Application). ID is the app's
    /// id, or the last part of it
    #[arg(long, value_name = "ID", conflicts_with_all = ["folder", "all"])]
    app: Option<String>,

    /// Write the output to this file. If it is a directory, write one file for each object
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,

    /// Build every overlay in DIR and its subdirectories, and write each to `PATH/<its path>/manifests.yaml`
    #[arg(long, requires = "output")]
    all: bool,

    /// With `--all`, build the Flux and Argo CD apps, and write each to `PATH/<its id>/manifests.yaml`
    #[arg(long, requires = "all")]
    apps: bool,

    /// With `--all`, skip the overlays that match this `.gitignore` pattern; can be repeated
    #[arg(long, value_name = "GLOB", requires = "all")]
    exclude: Vec<String>,

    /// Hide the values of Secrets, and the hashes computed from them, so that the output is safe to commit
    #[arg(long, conflicts_with = "style")]
    redact: bool,

    /// Fail if `cmgen check` would report an error
    #[arg(long)]
    strict: bool,

    /// The style of the YAML output
    #[arg(long, value_enum, default_value = "kustomize")]
    style: Style,

    /// The order of the objects, if the kustomization has no `sortOptions` [default: legacy]
    #[arg(long, value_enum, value_name = "ORDER")]
    reorder: Option<Order>,

    /// Add the label `app.kubernetes.io/managed-by` to each object
    #[arg(long)]
    enable_managedby_label: bool,

    #[command(flatten)]
    load: LoadFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Style {
    /// Exactly what kustomize prints
    Kustomize,
    /// Keep the comments, key order and quotes of the source files
    Preserve,
}

#[derive(Clone, Copy, ValueEnum)]
enum Order {
    /// By kind, so that objects come after those that they depend on
    Legacy,
    /// In the order in which the kustomizations list them
    None,
}

impl Args {
    fn build_flags(&self) -> BuildFlags {
        let reorder = self.reorder.map(|order| match order {
            Order::Legacy => Reorder::Legacy,
            Order::None => Reorder::None,
        });
        let label_by_variable = std::env::var_os("KUSTOMIZE_ENABLE_MANAGEDBY_LABEL").is_some_and(|value| value == "on");
        let mut flags = self.load.build_flags();
        flags.options.reorder = reorder;
        flags.options.managed_by_label = self.enable_managedby_label || label_by_variable;
        flags.options.trace = self.strict;
        if self.redact {
            return flags.without_decryption();
        }
        flags.options.output = Some(self.style());
        flags
    }

    fn style(&self) -> OutputStyle {
        match self.style {
            Style::Kustomize => OutputStyle::Kustomize,
            Style::Preserve => OutputStyle::Preserve,
        }
    }
}

pub(crate) fn run(args: &Args) -> Result<ExitCode> {
    let (flags, style) = (args.build_flags(), args.style());
    if let Some(output) = args.output.as_deref().filter(|_| args.all) {
        let wanted = if args.apps { Wanted::BuildableApps } else { Wanted::Overlays };
        let request = build_all::Request {
            wanted,
            root: &args.folder,
            output,
            exclude: &args.exclude,
            style,
            redact: args.redact,
            strict: args.strict,
        };
        return build_all::run(&request, &flags);
    }
    let app = args.app.as_deref().map(|id| Given::App(id).open(&flags)).transpose()?;
    let build = match &app {
        Some((workspace, target)) => targets::build_one(workspace, target)?,
        // As in kustomize, the build of one folder reads no settings.
        None => {
            progress::show(&Progress::default(), || Builder::new(flags.without_settings()).build_once(&args.folder))?
        }
    };
    if args.strict {
        let (workspace, target) = app.map_or_else(|| Workspace::around(&args.folder, &flags), Ok)?;
        cmgen_check::refuse_errors(&workspace, &target, &build)?;
    }
    build.warnings.iter().for_each(terminal::warning);
    match args.output.as_deref() {
        Some(folder) if folder.is_dir() && args.redact => {
            return Err(Diagnostic::new("`--redact` cannot write one file for each object")
                .help("pass the path of a file to `--output`, or add `--all`"));
        }
        Some(folder) if folder.is_dir() => write_files(&build, style, folder)?,
        Some(file) => {
            Sources::of(&build).refuse(file)?;
            atomic::write(file, manifests(&build, style, args.redact)?.as_bytes())?;
        }
        None => terminal::print(&manifests(&build, style, args.redact)?)?,
    }
    // The process is about to end, and freeing a large tree node by node takes time.
    std::mem::forget(build);
    Ok(ExitCode::SUCCESS)
}

fn write_files(build: &Build, style: OutputStyle, folder: &Path) -> Result<()> {
    let files: Vec<_> = build.files(style)?.into_iter().map(|(name, text)| (folder.join(name), text)).collect();
    let sources = Sources::of(build);
    files.iter().try_for_each(|(file, _)| sources.refuse(file))?;
    let staged = files.iter().map(|(file, text)| atomic::stage(file, text.as_bytes())).collect::<Result<Vec<_>>>()?;
    staged.into_iter().try_for_each(atomic::Staged::commit)
}
