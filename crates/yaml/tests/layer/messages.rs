use cmgen_source::Result;
use cmgen_yaml::{Reading, from_node, write_canonical};

use crate::typed_fields::Settings;
use crate::{parse, try_parse};

fn messages<T>(texts: &[&str], attempt: impl Fn(&str) -> Result<T>) -> String {
    let message = |text: &&str| attempt(text).err().unwrap_or_else(|| panic!("{text:?} was accepted")).to_string();
    texts.iter().map(message).collect::<Vec<_>>().join("\n\n")
}

#[test]
fn syntax() {
    let texts = [
        "a:\n\tb: 1\n",
        "a: {{ .Values.a }}-x\n",
        "a: 1\n{{- if .Values.b }}\nb: 2\n",
        "a: 1\n<<<<<<< HEAD\nb: 2\n=======\nb: 3\n>>>>>>> main\n",
        "a: b: c\n",
        "a:\n    b: 1\n  c: 2\n",
        "a: 'open\n",
        "a: [b\nc: d\n",
        "a: *.example.com\n",
        "a: @b\n",
        "a: \"C:\\dir\"\n",
        "a: 1\n--- b: 2\n",
        "a:\n  <<: 1\n",
    ];
    insta::assert_snapshot!(messages(&texts, try_parse));
}

#[test]
fn values() {
    let texts = ["a: 1\nb: 2\na: 3\n", "a: {{ b }}\n", "a: .inf\n", "a: !!int b\n"];
    insta::assert_snapshot!(messages(&texts, |text| write_canonical(&parse(text), &mut String::new())));
}

#[test]
fn fields() {
    let texts = [
        "namePrefx: a\n",
        "generators:\n- colour: a\n",
        "generators:\n  namePrefix: a\n",
        "literals:\n- PLAN=a: b\n",
        "namePrefix: n\n",
        "labels:\n  version: 1\n",
        "labels:\n- a: b\n",
        "enabled: 'true'\n",
        "count: 1.5\n",
        "order: legasy\n",
    ];
    insta::assert_snapshot!(messages(&texts, |text| from_node::<Settings>(&parse(text), Reading::Kustomization)));
}
