//! Seeded random input, with serde_yaml as the independent reader.

use cmgen_source::{Source, Span};
use cmgen_yaml::*;
use fastrand::Rng;

use crate::{as_kubectl_reads, parse, random, try_parse, written};

fn independently_read(text: &str) -> serde_yaml::Value {
    serde_yaml::from_str(text).unwrap_or_else(|error| panic!("{error}\nin {text:?}"))
}

#[test]
fn any_string_survives_as_key_and_value_in_any_style() {
    let (mut rng, span) = (Rng::with_seed(1), Span::default());
    let styles = [Style::Plain, Style::SingleQuoted, Style::DoubleQuoted, Style::Literal, Style::Folded];
    for _ in 0..3000 {
        let start = random::pick(&mut rng, &["", "", "", "", "\t", "\x7f", "\u{85}", "\0", "\u{ffff}"]);
        let (key, text) = (random::string(&mut rng), start.to_owned() + &random::string(&mut rng));
        let value = Node::scalar(Scalar { written: styles[rng.usize(..5)], ..Scalar::new(&*text, Tag::Str) }, &span);
        let entries = vec![Entry::new(&*key, value.clone()), Entry::new("list", Node::list(vec![value], &span))];
        for write in [write_canonical, write_preserving] {
            let output = written(write, &Node::map(entries.clone(), &span));
            let read = independently_read(&output);
            assert_eq!([read[&key].as_str(), read["list"][0].as_str()], [Some(&*text); 2], "{output:?}");
        }
    }
}

#[test]
fn an_escape_that_only_kustomize_reads_is_not_written() {
    assert_eq!(written(write_preserving, &parse("a: \"it\\'s\"\n")), "a: \"it's\"\n");
}

#[test]
fn both_styles_read_as_the_same_values() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..2000 {
        let text = format!("a:{}\nb:{}\n", random::value(&mut rng, "", true), random::value(&mut rng, "", true));
        let node = parse(&text);
        for node in [node.through_json().unwrap(), node] {
            let (canonical, preserved) = (written(write_canonical, &node), written(write_preserving, &node));
            assert_eq!(as_kubectl_reads(&preserved), canonical, "{text:?} became {preserved:?}");
            assert!(same_for_serde_yaml(&preserved, &canonical), "{preserved:?}");
            assert_eq!(preserved.matches("# above").count(), text.matches("# above").count(), "{text:?}");
            assert_eq!(preserved.matches("# line").count(), text.matches("# line").count(), "{text:?}");
        }
    }
}

/// serde_yaml refuses integers past 64 bits, which kubectl reads as floats.
pub(crate) fn same_for_serde_yaml(preserved: &str, canonical: &str) -> bool {
    let has_huge_number = |line: &str| line.rsplit(' ').next().unwrap().parse::<f64>().is_ok_and(|n| n.abs() > 9e18);
    canonical.lines().any(has_huge_number)
        || same_strings(&independently_read(preserved), &independently_read(canonical))
}

/// serde_yaml has other rules for numbers than kubectl, so those are left to the other comparison.
fn same_strings(preserved: &serde_yaml::Value, canonical: &serde_yaml::Value) -> bool {
    use serde_yaml::Value::{Mapping, Number, Sequence};
    match (preserved, canonical) {
        (_, Number(_)) => true,
        (Sequence(a), Sequence(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same_strings(a, b)),
        (Mapping(a), Mapping(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| same_strings(a, b)))
        }
        (a, b) => a == b,
    }
}

#[test]
fn any_text_is_refused_or_comes_back_unchanged() {
    let mut rng = Rng::with_seed(3);
    let grammar =
        ["a: ", "b:\n", "- ", "\n", "\n  ", "? ", "&x ", "*x", "!t ", "<<: ", "|\n", ">+\n", "\r\n", "\n---\n", "..."];
    for _ in 0..30_000 {
        let mut part =
            || if rng.bool() { random::pick(&mut rng, &grammar) } else { random::pick(&mut rng, random::PARTS) };
        let text: String = (0..8).map(|_| part()).collect();
        let Ok(documents) = try_parse(&text) else { continue };
        let mut rebuilt = String::new();
        write_unchanged(&Source::new("random.yaml", &*text), &mut rebuilt).unwrap_or_else(|_| panic!("{text:?}"));
        assert_eq!(rebuilt, text);
        for document in documents.iter().filter(|document| !document.is_scalar()) {
            let mut canonical = String::new();
            if write_canonical(document, &mut canonical).is_ok() && !canonical.contains('<') {
                assert_eq!(as_kubectl_reads(&written(write_preserving, document)), canonical, "{text:?}");
            }
        }
    }
}
