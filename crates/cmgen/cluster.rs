//! What the commands that talk to a cluster share: kubectl's flags, the start, and how events are told.

use std::cell::Cell;
use std::io::{self, Write};
use std::path::PathBuf;

use cmgen_cluster::{Cluster, ClusterChoice, DesiredState, Event};
use cmgen_kustomize::Build;
use cmgen_source::{Diagnostic, Result, printable};

use crate::terminal;

#[derive(clap::Args)]
#[command(next_help_heading = "Choosing the cluster")]
pub(crate) struct ClusterFlags {
    /// The kubeconfig file to use [default: the files in KUBECONFIG, or ~/.kube/config]
    #[arg(long, value_name = "FILE")]
    kubeconfig: Option<PathBuf>,

    /// The kubeconfig context to use [default: the current context]
    #[arg(long, value_name = "NAME")]
    context: Option<String>,

    /// The namespace for objects that do not specify one [default: the context's namespace]
    #[arg(short, long, value_name = "NAME")]
    namespace: Option<String>,
}

impl ClusterFlags {
    pub(crate) fn are_given(&self) -> bool {
        self.kubeconfig.is_some() || self.context.is_some() || self.namespace.is_some()
    }

    pub(crate) fn connect(&self, messages: &Messages) -> Result<Cluster> {
        let Self { kubeconfig, context, namespace } = self;
        let choice =
            ClusterChoice { kubeconfig: kubeconfig.clone(), context: context.clone(), namespace: namespace.clone() };
        Cluster::connect(&choice, &|event| messages.tell(event))
    }
}

/// Checks a build against the server's rules, before any request is made.
pub(crate) fn desired_state(build: Build, cluster: &Cluster, messages: &Messages) -> Result<DesiredState> {
    build.warnings.iter().for_each(terminal::warning);
    let state = DesiredState::new(&build.resources, cluster.namespace()).map_err(|errors| {
        errors.iter().for_each(terminal::error);
        Diagnostic::new("the cluster would refuse this build, so nothing was read or written")
    })?;
    if state.is_empty() {
        messages.tell(Event::Notice("the build contains no ConfigMaps or Secrets".into()));
    }
    Ok(state)
}

/// Prints notices, warnings and errors as they come, and remembers whether there was an error.
#[derive(Default)]
pub(crate) struct Messages {
    has_error: Cell<bool>,
}

impl Messages {
    pub(crate) fn tell(&self, event: Event) {
        match event {
            Event::Notice(text) => drop(writeln!(io::stderr(), "{}", printable(&text))),
            Event::Warning(warning) => terminal::warning(&warning),
            Event::Error(error) => {
                self.has_error.set(true);
                terminal::error(&error);
            }
            Event::Synced(..) | Event::NamespaceCreated(_) => {}
        }
    }

    pub(crate) fn has_error(&self) -> bool {
        self.has_error.get()
    }
}
