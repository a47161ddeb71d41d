//! Decides what program a configuration names and whether it may run, and runs it.

use cmgen_external::{ExecFunction, ExecPlugin, Output, split_arguments};
use cmgen_resource::{Resource, ResourceSet};
use cmgen_source::{Diagnostic, Requirement, Result, Source};
use cmgen_yaml::{Node, Reading, Spanned, Text, from_node, parse_documents, parse_first};
use serde::Deserialize;

use super::exchange;
use super::provenance::SecretValues;
use crate::config::{given, read_builtin};
use crate::inputs::FUNCTION_ANNOTATIONS;
use crate::layer::Layer;

const CONTAINER_ANNOTATION: &str = "config.kubernetes.io/container";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Function {
    exec: Exec,
    container: Option<Node>,
    /// Has no effect: each function runs alone, so there is nothing to defer a failure past.
    defer_failure: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Exec {
    path: String,
    args: Vec<String>,
    envs: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PluginArguments {
    args_one_liner: Spanned<Text>,
    args_from_file: Option<Spanned<Text>>,
}

pub(super) struct Runner<'a> {
    layer: &'a Layer<'a>,
    config: &'a Resource,
    /// An exec plugin has no function.
    function: Option<Exec>,
}

impl<'a> Runner<'a> {
    /// Fails unless the flags allow plugins.
    pub(super) fn new(layer: &'a Layer<'a>, config: &'a Resource) -> Result<Self> {
        let function = function_of(config)?;
        let is_container = match &function {
            Some(function) => function.container.as_ref().is_some_and(|spec| !spec.text_in(&["image"]).is_empty()),
            None => config.annotation(CONTAINER_ANNOTATION).is_some_and(|image| !image.text().is_empty()),
        };
        let is_enabled = layer.run.builder.options.plugins.enabled;
        let refuse = |what: &str, help: &str| {
            let error = Diagnostic::new(format!("{} is {what}", config.id())).help(help);
            Err(if is_enabled { error } else { error.requiring(Requirement::Plugins) })
        };
        match &function {
            _ if is_container => refuse(
                "a container function, which cmgen does not support",
                "install its program, and specify it in `exec.path`",
            ),
            // Without `--enable-exec` a plain build takes the function's input for its output, which checks nothing.
            Some(_) if is_enabled && layer.is_partial() && !layer.run.builder.options.plugins.exec => {
                Err(Diagnostic::new(format!("the function {} was not run", config.id()))
                    .help("if you trust it, pass `--enable-exec`")
                    .requiring(Requirement::Plugins))
            }
            _ if is_enabled => Ok(Self { layer, config, function: function.map(|function| function.exec) }),
            Some(_) => refuse(
                "a function, and functions are not enabled",
                "if you trust it, pass `--enable-alpha-plugins --enable-exec`",
            ),
            None => refuse(
                "a plugin, and plugins are not enabled",
                "if you trust it, pass `--enable-alpha-plugins`; a built-in has `apiVersion: builtin`",
            ),
        }
    }

    /// The objects that the program gives for these, no two with the same id.
    pub(super) fn run(
        &self,
        objects: &[&Resource],
        secrets: &SecretValues,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Resource>> {
        let at = self.config.span();
        let (name, output) = match &self.function {
            Some(exec) => {
                (format!("the function `{}`", exec.path), self.run_function(exec, objects, secrets, warnings)?)
            }
            None => (format!("the plugin `{}`", self.config.kind()), self.run_plugin(objects, secrets)?),
        };
        let objects = self.read(&name, &output.stdout).map_err(|error| match output.said.as_str() {
            "" => error.included_from(at),
            said => error.note(format!("its error output was: {said}")).included_from(at),
        })?;
        if !output.said.is_empty() && self.function.is_some() {
            warnings.push(Diagnostic::new(format!("{name} reported: {}", output.said)).at(at));
        }
        Ok(objects)
    }

    fn read(&self, name: &str, stdout: &[u8]) -> Result<Vec<Resource>> {
        self.layer.run.ledger.borrow_mut().read(stdout.len())?;
        let source = Source::decode(format!("<output of {name}>"), stdout)?;
        source.mark_secret();
        let mut distinct = ResourceSet::default();
        for mut object in self.layer.objects(parse_documents(&source)?)? {
            exchange::remove_marks(&mut object);
            distinct.push(object).map_err(|error| error.help(format!("{name} must print each object once")))?;
        }
        Ok(distinct.into_parts().0)
    }

    fn run_function(
        &self,
        exec: &Exec,
        objects: &[&Resource],
        secrets: &SecretValues,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Output> {
        let input = exchange::resource_list(self.config, objects)?.into_bytes();
        let flags = &self.layer.run.builder.options.plugins;
        if !flags.exec || exec.path.is_empty() {
            // kustomize then takes the input for the output, and succeeds.
            let warning =
                Diagnostic::new(format!("the function {} was not run", self.config.id())).at(self.config.span());
            warnings.push(match exec.path.is_empty() {
                true => warning.help("specify its program in `exec.path`"),
                false => warning.help("if you trust it, pass `--enable-exec`").requiring(Requirement::Plugins),
            });
            return Ok(Output { stdout: input, said: String::new() });
        }
        let variables = exec.envs.iter().chain(&flags.variables).map(String::as_str).collect();
        let function =
            ExecFunction { path: &exec.path, home: self.layer.loader.root(), arguments: &exec.args, variables };
        function.run(&self.folder()?, input, &secrets.spellings())
    }

    fn run_plugin(&self, objects: &[&Resource], secrets: &SecretValues) -> Result<Output> {
        let plugin = ExecPlugin::find(&self.config.id().gvk.api_version(), self.config.kind())?;
        let fields: PluginArguments = read_builtin(self.config)?;
        let mut arguments = split_arguments(&fields.args_one_liner).ok_or_else(|| {
            Diagnostic::new("a quote in `argsOneLiner` is not closed").at(fields.args_one_liner.span())
        })?;
        if let Some(entry) = given(&fields.args_from_file) {
            let source = self.layer.loader.read_text(entry).map_err(|error| error.at(entry.span()))?;
            let lines = source.text().lines().map(|line| line.trim_start_matches(' '));
            arguments.extend(lines.filter(|line| !line.is_empty()).map(str::to_owned));
        }
        let (config, input) = (exchange::config_text(self.config)?, exchange::stream(objects)?);
        plugin.run(&config, &arguments, &self.folder()?, input.into_bytes(), &secrets.spellings())
    }

    /// In a build of a git revision, the program must see that revision's files.
    fn folder(&self) -> Result<std::path::PathBuf> {
        let loader = &self.layer.loader;
        if loader.is_on_disk() { Ok(loader.root().to_owned()) } else { loader.copy_to_disk(loader.root()) }
    }
}

fn function_of(config: &Resource) -> Result<Option<Function>> {
    let mut annotations = FUNCTION_ANNOTATIONS.into_iter().filter_map(|name| config.annotation(name));
    let spec = match annotations.find(|spec| !spec.text_or_empty().is_empty()) {
        Some(spec) => parse_first(&Source::embedded(spec.span(), spec.text()))?,
        None => config.root.get_in(&["metadata", "configFn"]).filter(|spec| !spec.is_null()).cloned(),
    };
    spec.map(|spec| from_node(&spec, Reading::Strict)).transpose()
}
