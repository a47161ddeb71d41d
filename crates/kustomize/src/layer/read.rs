//! Reads the documents and objects that a kustomization's entries hold or name.

use cmgen_generator::File;
use cmgen_resource::{Resource, objects_in};
use cmgen_source::{Result, Source};
use cmgen_yaml::{Node, Spanned, Text, parse_documents};

use super::Layer;

impl Layer<'_> {
    /// Parses a file of objects or patches. `is_secret` keeps it out of messages.
    pub(crate) fn documents_of(&self, file: File, is_secret: bool) -> Result<Vec<Node>> {
        let parse = || {
            let source = Source::decode(&file.path, &file.bytes)?;
            if is_secret {
                source.mark_secret();
            }
            parse_documents(&source)
        };
        // A URL is no key, since its credentials are struck out.
        if is_secret || !file.path.is_absolute() || !self.fields().is_component() {
            return parse();
        }
        self.run.builder.documents.get_or_make(&file.path, parse).map(|documents| documents.to_vec())
    }

    /// The objects in some documents, with the scope that the build's schema gives them.
    pub(crate) fn objects(&self, documents: Vec<Node>) -> Result<Vec<Resource>> {
        let mut objects = objects_in(documents)?;
        objects.iter_mut().for_each(|object| self.run.schemas.classify(object, &self.run.ledger));
        Ok(objects)
    }

    /// The objects in an entry that may be either YAML or a path. A path gives `None`.
    pub(crate) fn inline_objects(&self, entry: &Spanned<Text>) -> Result<Option<Vec<Resource>>> {
        let objects = parse_documents(&Source::embedded(entry.span(), entry.as_str()))
            .and_then(|documents| self.objects(documents));
        match objects {
            Err(error) if entry.trim().contains('\n') || entry.starts_with('{') => Err(error),
            objects => Ok(objects.ok()),
        }
    }

    /// Reads a file that an entry names as one YAML document.
    pub(crate) fn read_document(&self, entry: &Spanned<Text>) -> Result<Node> {
        let source = self.loader.read_text(entry).map_err(|error| error.at(entry.span()))?;
        let root = cmgen_yaml::parse_first(&source).map_err(|error| error.included_from(entry.span()))?;
        Ok(root.unwrap_or_else(|| Node::null(&source.span(0..0))))
    }
}
