//! The part of the page that lists a container's variables and files.

use super::{PLAIN, Page, at};
use crate::explain::containers::{Container, Setting};
use crate::explain::uses::Way;
use crate::lines::{BOLD, DIM, WARNING};

impl Page {
    pub(super) fn container(&mut self, container: &Container) {
        self.heading(&format!("Container {} gets:", container.name));
        for variable in &container.variables {
            match &variable.value {
                Some(value) => self.assignment(4, &format!("${}", variable.name), value),
                None => self.line(4, &format!("${}", variable.name), BOLD),
            }
            self.setting("from", &variable.setting, &variable.name);
            variable.overrides.iter().rev().for_each(|earlier| self.setting("overrides", earlier, &variable.name));
        }
        for file in &container.files {
            self.line(4, &file.path, BOLD);
            self.setting("from", &file.setting, file.path.rsplit('/').next().unwrap_or_default());
            if let Some(other) = &file.hidden_by {
                self.sentence(6, &["but hidden by the mount or source".into(), at(other)], WARNING);
            }
        }
        for source in &container.unknown {
            let what = match source.way {
                Way::EnvFrom if source.name.is_empty() => "variables".into(),
                Way::EnvFrom => format!("variables ${}…", source.name),
                _ => source.name.clone(),
            };
            let object = format!("from {} {}", source.object.kind, source.object.name);
            self.sentence(4, &[what, object, "(not in this build)".into()], PLAIN);
        }
        if container.variables.is_empty() && container.files.is_empty() && container.unknown.is_empty() {
            self.line(4, "no variable, and no file from a ConfigMap or Secret", DIM);
        }
    }

    /// The key is left out where it is just the `name` of the variable or the file.
    fn setting(&mut self, lead: &str, setting: &Setting, name: &str) {
        let source = match (&setting.key, &setting.asks_for) {
            (Some((object, key)), _) if key == name => format!("{} {}", object.kind, object.name),
            (Some((object, key)), _) => format!("key {key} of {} {}", object.kind, object.name),
            (None, Some(request)) => request.clone(),
            (None, None) => "env".into(),
        };
        self.sentence(6, &[format!("{lead} {source}"), at(&setting.at)], PLAIN);
    }
}
