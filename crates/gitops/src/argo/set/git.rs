//! The git generator: a row for each folder that matches, or for each map in the files that match.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use cmgen_yaml::Node;
use serde_json::{Value, json};

use super::parameters::{Parameters, Row, flattened};
use crate::argo::source::require_here;
use crate::argo::template::{Renderer, Syntax, normalized};
use crate::gap::Gap;
use crate::glob::{Glob, Slash, literal_folders};
use crate::json::{self, given, is_true, items};
use crate::repository::{Repository, confined, read_text};
use crate::urls::Urls;

pub(super) fn rows(
    written: &Node,
    outer: Option<&Row>,
    renderer: &Renderer,
    repository: &Repository,
    urls: &Urls,
) -> Result<Vec<Row>, Gap> {
    // These are rendered for each row, when its own parameters are known too.
    let mut settings = written.clone();
    let values = settings.remove("values");
    settings.remove("template");
    if let Some(outer) = outer {
        settings = renderer.tree(&settings, &outer.parameters.clone().into())?;
    }
    require_here(&settings, "revision", urls)?;
    let generator = Git { settings: &settings, renderer, repository };
    let mut rows =
        if given(&settings, &["directories"]).is_some() { generator.folders()? } else { generator.files()? };
    for (row, values) in rows.iter_mut().filter_map(|row| Some((row, values.as_ref()?))) {
        let known = outer.map_or_else(|| row.clone(), |outer| row.clone().overridden_by(outer));
        let rendered = json::from_node(&renderer.tree(values, &known.parameters.into())?)?;
        row.parameters.extend(generator.in_syntax(Parameters::from_iter([("values".into(), rendered)])));
    }
    Ok(rows)
}

struct Git<'a> {
    settings: &'a Node,
    renderer: &'a Renderer,
    repository: &'a Repository,
}

impl Git<'_> {
    /// The paths that an entry under `field` includes and none excludes. `paths_of` gives the candidates for a file.
    fn matching(
        &self,
        field: &str,
        slash: Slash,
        paths_of: impl Fn(&str) -> Vec<&str>,
    ) -> Result<BTreeSet<String>, Gap> {
        let (mut included, mut excluded) = (BTreeSet::new(), BTreeSet::new());
        for entry in items(self.settings, &[field]) {
            let pattern = entry.text_in(&["path"]);
            let pattern = if slash == Slash::Matched { pattern.trim_start_matches("./") } else { pattern };
            let Some(glob) = Glob::new(pattern, slash) else { continue };
            let found = if is_true(entry, &["exclude"]) { &mut excluded } else { &mut included };
            for file in self.repository.files_below(&confined(&self.repository.root, literal_folders(pattern))) {
                self.renderer.pay_for(&Value::Null, entry)?;
                let file = self.repository.relative(file);
                found.extend(paths_of(&file).into_iter().filter(|path| glob.matches(path)).map(str::to_owned));
            }
        }
        Ok(&included - &excluded)
    }

    fn folders(&self) -> Result<Vec<Row>, Gap> {
        let folders = self.matching("directories", Slash::Separates, |file| {
            let above = file.match_indices('/').map(|(end, _)| &file[..end]);
            above.take_while(|folder| !name_of(folder).starts_with('.')).collect()
        })?;
        let row = |folder: &String| Row { parameters: self.path_parameters(folder, None), files: Vec::new() };
        Ok(folders.iter().map(row).collect())
    }

    fn files(&self) -> Result<Vec<Row>, Gap> {
        let mut rows = Vec::new();
        for file in self.matching("files", Slash::Matched, |file| vec![file])? {
            let (folder, name) = file.rsplit_once('/').unwrap_or((".", &file));
            let path = self.repository.root.join(&file);
            for parameters in self.maps_in(&path)? {
                let mut parameters = self.in_syntax(parameters);
                parameters.extend(self.path_parameters(folder, Some(name)));
                rows.push(Row { parameters, files: vec![PathBuf::clone(&path)] });
            }
        }
        Ok(rows)
    }

    fn maps_in(&self, file: &Path) -> Result<Vec<Parameters>, Gap> {
        let source = read_text(&*self.repository.file_system, file)?;
        let content = cmgen_yaml::parse_first(&source)?.map_or(Ok(Value::Null), |root| json::from_node(&root))?;
        self.renderer.pay_for(&content, self.settings)?;
        let maps = match content {
            Value::Null => Some(vec![Parameters::new()]),
            Value::Object(map) => Some(vec![map]),
            list => serde_json::from_value(list).ok(),
        };
        maps.ok_or_else(|| Gap::fault("a file of parameters must contain a map, or a list of maps", &source.span(0..0)))
    }

    fn path_parameters(&self, folder: &str, file_name: Option<&str>) -> Parameters {
        let mut fields = json!({"basename": name_of(folder), "basenameNormalized": normalized(name_of(folder))});
        if let Some(name) = file_name {
            (fields["filename"], fields["filenameNormalized"]) = (name.into(), normalized(name).into());
        }
        let prefix = given(self.settings, &["pathParamPrefix"]).map(Node::text);
        if let Syntax::Go(_) = self.renderer.syntax {
            (fields["path"], fields["segments"]) = (folder.into(), folder.split('/').collect());
            let (name, value) = prefix.map_or(("path", fields.clone()), |prefix| (prefix, json!({"path": fields})));
            return Parameters::from_iter([(name.to_owned(), value)]);
        }
        let name = prefix.map_or("path".to_owned(), |prefix| format!("{prefix}.path"));
        let mut parameters = flattened(&Parameters::from_iter([(name.clone(), fields)]));
        parameters.extend(folder.split('/').enumerate().map(|(at, segment)| (format!("{name}[{at}]"), segment.into())));
        parameters.insert(name, folder.into());
        parameters
    }

    fn in_syntax(&self, nested: Parameters) -> Parameters {
        if let Syntax::Plain = self.renderer.syntax { flattened(&nested) } else { nested }
    }
}

fn name_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
