//! Runs a kustomization's generators, in kustomize's order.

use cmgen_generator::{Kind, Request};
use cmgen_source::Result;

use crate::gathered::Gathered;
use crate::layer::Layer;
use crate::origin::Origin;
use crate::{Part, builtin, helm, plugin};

impl Layer<'_> {
    pub(super) fn run_generators(&self, gathered: &mut Gathered) -> Result<()> {
        let fields = self.fields();
        for (kind, entries, name) in [
            (Kind::ConfigMap, &fields.config_map_generator, "ConfigMapGenerator"),
            (Kind::Secret, &fields.secret_generator, "SecretGenerator"),
        ] {
            let origin = self.builtin_origin(name);
            if let Some(options) = &fields.generator_options {
                self.run.ledger.borrow_mut().spread_tree(&options.node, entries.len())?;
            }
            for args in entries {
                let global = fields.generator_options.as_deref();
                let request = Request { kind, args, global, sources: &self.loader, allows_extensions: true };
                self.generate(&request, origin.as_ref(), gathered)?;
            }
        }
        helm::generate(self, gathered)?;
        for config in self.plugin_configs(&fields.generators, Part::Generator)? {
            let origin = Origin::of_plugin(&config)?;
            let generate = if builtin::is_builtin(&config) { builtin::generate } else { plugin::generate };
            let outcome = generate(self, &config, origin.as_ref(), gathered).map_err(|error| error.at(config.span()));
            self.if_available(Part::Generator, outcome)?;
        }
        Ok(())
    }
}
