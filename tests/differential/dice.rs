//! Seeded choices. They take `&self`, so that they nest inside `json!`.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use serde_json::Value;

pub(super) struct Dice(RefCell<fastrand::Rng>);

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        Self(RefCell::new(fastrand::Rng::with_seed(seed)))
    }

    pub(super) fn number(&self, range: RangeInclusive<u32>) -> u32 {
        self.0.borrow_mut().u32(range)
    }

    pub(super) fn chance(&self, percent: u32) -> bool {
        self.number(1..=100) <= percent
    }

    pub(super) fn choose<T>(&self, items: impl IntoIterator<Item = T>) -> Option<T> {
        self.shuffled(items).pop()
    }

    pub(super) fn pick<T: Copy>(&self, items: &[T]) -> T {
        *self.choose(items).unwrap()
    }

    /// One of the words in a text.
    pub(super) fn word(&self, words: &'static str) -> &'static str {
        self.choose(words.split_whitespace()).unwrap()
    }

    pub(super) fn shuffled<T>(&self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        self.0.borrow_mut().shuffle(&mut items);
        items
    }

    /// A value, or the null that [`super::text`] leaves out.
    pub(super) fn maybe<T: Into<Value>>(&self, percent: u32, make: impl FnOnce() -> T) -> Value {
        if self.chance(percent) { make().into() } else { Value::Null }
    }

    pub(super) fn list<T: Into<Value>>(&self, length: RangeInclusive<u32>, mut make: impl FnMut() -> T) -> Value {
        (0..self.number(length)).map(|_| make()).collect()
    }

    /// At least one of the words in a text, each at most once.
    pub(super) fn some(&self, words: &'static str) -> Vec<&'static str> {
        let mut words = self.shuffled(words.split_whitespace());
        words.truncate(self.number(1..=3) as usize);
        words
    }

    /// A list with an item for each of some keys. Now and then a key comes twice.
    pub(super) fn keyed(&self, keys: &'static str, make: impl FnMut(&'static str) -> Value) -> Value {
        let mut keys = self.some(keys);
        if self.chance(3) {
            keys.push(keys[0]);
        }
        keys.into_iter().map(make).collect()
    }

    pub(super) fn map<T: Into<Value>>(&self, keys: &'static str, mut make: impl FnMut() -> T) -> Value {
        self.some(keys).into_iter().map(|key| (key, make())).collect()
    }
}
