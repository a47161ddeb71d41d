//! The order of work in one kustomization.

mod generate;
mod include;
mod side_by_side;
mod transformers;

use cmgen_resource::ResourceSet;
use cmgen_source::Result;
use cmgen_yaml::{Node, Spanned, Text};

use crate::Part;

use crate::gathered::{Gathered, without_secrets};
use crate::layer::{Layer, mark_incomplete};
use crate::transform::vars;

impl Layer<'_> {
    /// A base starts from nothing; a component is given what its parent has gathered.
    pub(crate) fn apply(&self, gathered: &mut Gathered) -> Result<()> {
        self.apply_in_order(gathered).map_err(|error| without_secrets(error, &gathered.resources))
    }

    fn apply_in_order(&self, gathered: &mut Gathered) -> Result<()> {
        let fields = self.fields();
        let schema = fields.openapi.get("path").map(|path| self.read_document(path)).transpose()?;
        self.run.schemas.offer(schema, fields.openapi.get("version"), &self.run.ledger.borrow())?;
        self.include_all_resources(gathered)?;
        gathered.tables.configure(fields, |entry| self.read_table(entry, &mut gathered.resources))?;
        self.run_generators(gathered)?;
        for entry in &fields.components {
            self.include_component(entry, gathered)?;
        }
        self.run_transformers(gathered)?;
        self.run_validators(gathered)?;
        fields.vars.iter().try_for_each(|var| vars::declare(var, &mut gathered.vars, &mut gathered.resources))
    }

    /// Reads a file under `configurations` or `crds`. One that cannot be had counts as empty.
    fn read_table(&self, entry: &Spanned<Text>, set: &mut ResourceSet) -> Result<Node> {
        match self.if_available(Part::Transformer, self.read_document(entry))? {
            Some(root) => Ok(root),
            None => mark_incomplete(&set.slots(), set).map(|()| Node::null(entry.span())),
        }
    }
}
