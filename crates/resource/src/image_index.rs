//! Which objects use which image. It stays with the set, so that each of many components need not look at all objects.

use std::collections::BTreeSet;

use crate::{FieldSpec, NameIndex, Slot};

/// The transformer of images fills it, since that knows where images stand.
#[derive(Clone, Default)]
pub struct ImageIndex {
    /// The objects by the name of each image that they have had.
    pub by_name: NameIndex,
    /// The objects that have any image.
    pub all: BTreeSet<Slot>,
    /// How many changes the set had had when the index was last brought up to date.
    pub changes_seen: Option<usize>,
    rows: Vec<FieldSpec>,
}

impl ImageIndex {
    /// Returns this index if it was made with these rows of fields, and else an empty one.
    pub fn for_rows(self, rows: &[FieldSpec]) -> Self {
        let is_same =
            self.rows.iter().map(|row| (&row.gvk, &row.path)).eq(rows.iter().map(|row| (&row.gvk, &row.path)));
        if is_same { self } else { Self { rows: rows.to_vec(), ..Self::default() } }
    }
}
