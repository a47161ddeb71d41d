//! Random settings are written in each format, merged, and read by a library that shares no code with cmgen.
//!
//! Every value is a word that occurs once, so a line shows by its words whether the merge had to touch it.

use cmgen_formats::Format::{self, *};
use fastrand::Rng;
use serde_json::{Map, Value, json};

use crate::{Options, merge};

const CASES: u64 = 400;

struct Dice {
    rng: Rng,
    words: usize,
}

impl Dice {
    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.rng.usize(..choices.len())]
    }

    fn word(&mut self) -> Value {
        self.words += 1;
        json!(format!("w{}w", self.words))
    }

    fn map(&mut self, mut value: impl FnMut(&mut Self) -> Value) -> Map<String, Value> {
        (0..self.rng.usize(1..5)).map(|_| (self.pick(&["a", "b", "c", "d", "e"]).to_owned(), value(self))).collect()
    }

    fn tree(&mut self, depth: usize) -> Value {
        match self.rng.u8(..if depth == 0 { 4 } else { 8 }) {
            0..3 => self.word(),
            3 => json!([self.word(), self.word()]),
            4 => {
                let names = &["p", "q", "r"][self.rng.usize(..2)..self.rng.usize(2..4)];
                let item = |name| {
                    let mut item = self.map(|dice| dice.tree(depth - 1));
                    item.insert("name".into(), json!(name));
                    item
                };
                names.iter().map(item).collect()
            }
            _ => self.map(|dice| dice.tree(depth - 1)).into(),
        }
    }

    fn document(&mut self, format: Format) -> Value {
        match format {
            Properties | Dotenv => self.map(Self::word).into(),
            Ini => self.map(|dice| dice.map(Self::word).into()).into(),
            _ => self.map(|dice| dice.tree(2)).into(),
        }
    }

    fn write(&mut self, format: Format, document: &Value) -> String {
        let text = match format {
            Json if self.rng.bool() => document.to_string() + "\n",
            Json => serde_json::to_string_pretty(document).unwrap() + "\n",
            Yaml => serde_yaml::to_string(document).unwrap().replace("w\n", self.pick(&["w\n", "w  # note\n"])),
            Toml => self.toml_table(document, ""),
            Ini => entries(document).map(|(name, keys)| format!("[{name}]\n{}\n", self.lines(format, keys))).collect(),
            _ => self.lines(format, document),
        };
        let text = if self.rng.bool() { text.trim_end() } else { &text };
        text.replace('\n', self.pick(&["\n", "\r\n"]))
    }

    fn lines(&mut self, format: Format, keys: &Value) -> String {
        let layouts: &[&str] = match format {
            Properties => &["K=V", "  K : V", "K V", "# note\nK = V", "K=\\\n    V", "! note \\\nK:V"],
            Dotenv => &["K=V", "export K=V", "K=\"V\" # note", "\nK='V'"],
            _ => &["K=V", "K = V", "K: V", "; note\nK = V"],
        };
        let line = |(key, value): (&String, &Value)| {
            self.pick(layouts).replace('K', key).replace('V', value.as_str().unwrap()) + "\n"
        };
        entries(keys).map(line).collect()
    }

    fn toml_table(&mut self, table: &Value, path: &str) -> String {
        let (mut lines, mut sections) = (String::new(), String::new());
        for (key, value) in entries(table) {
            let path = format!("{path}{key}");
            match (value, self.rng.u8(..4)) {
                (Value::Object(_), 0 | 1) => {
                    let body = self.toml_table(value, &format!("{path}."));
                    let is_implied = body.starts_with("\n[") && self.rng.bool();
                    sections += &if is_implied { body } else { format!("\n[{path}]\n{body}") };
                }
                (Value::Object(inner), 2) => {
                    inner.iter().for_each(|(k, v)| lines += &format!("{key}.{k} = {}\n", inline(v)))
                }
                (Value::Array(items), 0 | 1) if items[0].is_object() => {
                    for item in items {
                        sections += &format!("\n[[{path}]]\n{}", self.toml_table(item, &format!("{path}.")));
                    }
                }
                (Value::Array(items), 2) => {
                    let items: Vec<String> = items.iter().map(inline).collect();
                    lines += &format!("{key} = [\n  {}{}\n]\n", items.join(", # note\n  "), self.pick(&["", ","]));
                }
                _ => lines += &format!("{key} = {}{}\n", inline(value), self.pick(&["", " # note"])),
            }
        }
        lines + &sections
    }
}

fn entries(map: &Value) -> impl Iterator<Item = (&String, &Value)> {
    map.as_object().into_iter().flatten()
}

fn inline(value: &Value) -> String {
    match value {
        Value::Object(map) => {
            format!("{{{}}}", map.iter().map(|(k, v)| format!("{k}={}", inline(v))).collect::<Vec<_>>().join(","))
        }
        Value::Array(items) => format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(",")),
        _ => value.to_string(),
    }
}

fn read_independently(format: Format, text: &str) -> Value {
    match format {
        Json => serde_json::from_str(text).unwrap(),
        Yaml => serde_yaml::from_str(text).unwrap(),
        Toml => basic_toml::from_str(text).unwrap_or_else(|error| panic!("{error}\n{text}")),
        Properties => json!(java_properties::read(text.as_bytes()).unwrap()),
        Dotenv => dotenvy::from_read_iter(text.as_bytes()).map(Result::unwrap).collect(),
        _ => {
            let file = ini::Ini::load_from_str(text).unwrap();
            file.iter().filter_map(|(name, keys)| Some((name?, keys.iter().collect::<Value>()))).collect()
        }
    }
}

fn merge_data(base: &mut Value, over: &Value, by_name: bool) {
    match (base, over) {
        (Value::Object(base), Value::Object(over)) => {
            over.iter().for_each(|(key, value)| merge_data(base.entry(key).or_insert(Value::Null), value, by_name));
        }
        (Value::Array(base), Value::Array(over)) if by_name && base[0].is_object() && over[0].is_object() => {
            for item in over {
                match base.iter_mut().find(|old| old["name"] == item["name"]) {
                    Some(old) => merge_data(old, item, by_name),
                    None => base.push(item.clone()),
                }
            }
        }
        (base, over) => *base = over.clone(),
    }
}

/// Removes one setting at some depth, and gives its path.
fn remove_one(map: &mut Value, rng: &mut Rng) -> Option<String> {
    let map = map.as_object_mut()?;
    let key = rng.choice(map.keys())?.clone();
    match rng.bool().then(|| remove_one(&mut map[&key], rng)).flatten() {
        Some(rest) => Some(format!("{key}.{rest}")),
        None => map.remove(&key).map(|_| key),
    }
}

/// A line with one value, and no brackets that could gain another, must stay if that value does.
fn assert_untouched_lines_stay(base: &str, merged: &str, expected: &str) -> usize {
    let bare = |line: &str| line.trim_end_matches(['\r', ',']).to_owned();
    let mut remaining = merged.split('\n').map(bare);
    let stays = |line: &&str| match line.split('w').collect::<Vec<_>>()[..] {
        [_, number, _] => expected.contains(&format!("w{number}w")) && !line.contains('{'),
        _ => false,
    };
    let untouched: Vec<String> = base.split('\n').filter(stays).map(bare).collect();
    assert!(untouched.iter().all(|line| remaining.any(|found| found == *line)), "{base}\n=>\n{merged}");
    assert!(!base.contains("\r\n") || !merged.replace("\r\n", "").contains('\n'), "{merged:?}");
    untouched.len()
}

fn try_random_merges(format: Format) {
    let mut untouched = 0;
    for seed in 0..CASES {
        let mut dice = Dice { rng: Rng::with_seed(seed), words: 0 };
        let (mut expected, over) = (dice.document(format), dice.document(format));
        let (base_text, over_text) = (dice.write(format, &expected), dice.write(format, &over));
        let removed = dice.rng.bool().then(|| remove_one(&mut expected, &mut dice.rng)).flatten();
        let by_name = dice.rng.bool();
        merge_data(&mut expected, &over, by_name);

        let list_keys: &[&str] = if by_name { &["name"] } else { &[] };
        let remove = Vec::from_iter(removed.as_deref());
        let case = format!("seed {seed}, without {removed:?}:\n{base_text}\n+\n{over_text}");
        let merged = merge(format, &base_text, &over_text, Options { document: None, list_keys, remove: &remove })
            .unwrap_or_else(|error| panic!("{case}\n{error}"));
        assert_eq!(read_independently(format, &merged), expected, "{case}\n=>\n{merged}");
        untouched += assert_untouched_lines_stay(&base_text, &merged, &expected.to_string());
    }
    assert!(untouched > CASES as usize / 2);
}

#[test]
fn json() {
    try_random_merges(Json);
}

#[test]
fn yaml() {
    try_random_merges(Yaml);
}

#[test]
fn toml() {
    try_random_merges(Toml);
}

#[test]
fn properties() {
    try_random_merges(Properties);
}

#[test]
fn ini() {
    try_random_merges(Ini);
}

#[test]
fn dotenv() {
    try_random_merges(Dotenv);
}
