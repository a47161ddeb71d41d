//! Hands a node from the deserializer to [`Spanned`](super::Spanned), for which serde has no channel.
//!
//! The only value of the deserializer's own type that a visitor can look into is an error, through
//! [`source`](std::error::Error::source). So the visitor is given a sequence of two elements: reading the first
//! fails with an error that carries the node, and the second is the value.

use cmgen_source::Diagnostic;
use serde::de::{self, DeserializeSeed, IgnoredAny, SeqAccess, Visitor};

use super::NodeDeserializer;
use super::error::Error;
use crate::Node;

/// A type asks for its node by deserializing a newtype of this name.
pub(super) const WANTS_NODE: &str = "$cmgen_yaml::Node";

/// Gives a visitor the deserializer's node, and then its value.
pub(super) fn give<'de, V: Visitor<'de>>(deserializer: NodeDeserializer<'_>, visitor: V) -> Result<V::Value, Error> {
    visitor.visit_seq(NodeThenValue { deserializer, has_given_node: false }).map_err(|error| match error {
        Handover::Failed(error) => error,
        Handover::Node(untaken) => Error(Diagnostic::new(untaken.to_string())),
    })
}

/// Takes the node from the sequence that [`give`] made. The next element is the value.
pub(super) fn take<'de>(sequence: &mut impl SeqAccess<'de>) -> Option<Node> {
    let error = sequence.next_element::<IgnoredAny>().err()?;
    Some(std::error::Error::source(&error)?.downcast_ref::<CarriedNode>()?.0.clone())
}

#[derive(Debug, thiserror::Error)]
#[error("a node was asked for, but not taken")]
struct CarriedNode(Node);

#[derive(Debug, thiserror::Error)]
enum Handover {
    #[error("{0}")]
    Node(#[source] CarriedNode),
    #[error(transparent)]
    Failed(Error),
}

impl de::Error for Handover {
    fn custom<T: std::fmt::Display>(message: T) -> Self {
        Self::Failed(Error::custom(message))
    }
}

struct NodeThenValue<'a> {
    deserializer: NodeDeserializer<'a>,
    has_given_node: bool,
}

impl<'de> SeqAccess<'de> for NodeThenValue<'_> {
    type Error = Handover;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Handover> {
        if !std::mem::replace(&mut self.has_given_node, true) {
            return Err(Handover::Node(CarriedNode(self.deserializer.node.clone())));
        }
        seed.deserialize(self.deserializer).map(Some).map_err(Handover::Failed)
    }
}
