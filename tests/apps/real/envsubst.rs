//! Random substitutions beside `flux envsubst`. `CMGEN_SEED` is the first seed, and `CMGEN_TEXTS` their number.

use std::fs::File;

use fastrand::Rng;
use serde_json::json;

use crate::apps::{flux_app, objects};
use crate::support::{Project, number_from_environment};

const VARIABLES: [(&str, &str); 5] = [
    ("path", "srv/www.example.com/a.b"),
    ("Word_2", "hello World"),
    ("empty", ""),
    ("text", "éa ${path} $$"),
    ("n", "2"),
];

const TEXTS: [&str; 16] = ["a", "w", ".", "/", "*", "?", " ", "$", "$$", "\\", "\\/", ":", "-", "1", "[a-s]", "*."];

const OPERATORS: [&str; 21] =
    ["", "", "^", "^^", ",", ",,", "=", ":=", ":-", ":+", ":?", "-", ":", "#", "##", "%", "%%", "/", "//", "/#", "/%"];

fn expression(dice: &mut Rng, depth: usize) -> String {
    let name = dice.choice(VARIABLES.map(|(name, _)| name).into_iter().chain(["unset"]).collect::<Vec<_>>()).unwrap();
    let operator = dice.choice(OPERATORS).unwrap();
    let arguments = match operator {
        "" if dice.bool() => return format!("${{#{name}}}"),
        "" | "^" | "^^" | "," | ",," => String::new(),
        // Only `text` has a character of two bytes, and half of one would not be UTF-8.
        ":" if name == "text" => "2".into(),
        ":" if dice.bool() => format!("{}:{}", dice.u8(..30), dice.u8(..9)),
        ":" => dice.choice(["3", "${n}", "x", "99"]).unwrap().into(),
        _ if operator.starts_with('/') => format!("{}/{}", pieces(dice, depth + 1), pieces(dice, depth + 1)),
        _ => pieces(dice, depth + 1),
    };
    format!("${{{name}{operator}{arguments}}}")
}

fn pieces(dice: &mut Rng, depth: usize) -> String {
    let (count, percent_of_expressions) = [(4, 60), (2, 10), (1, 0)][depth];
    let piece = |_| match dice.u8(..100) < percent_of_expressions {
        true => expression(dice, depth),
        false => dice.choice(TEXTS).unwrap().to_owned(),
    };
    (0..count).map(piece).collect()
}

#[test]
#[ignore = "needs flux"]
fn random_texts_are_substituted_as_by_flux() {
    let (first, count) = (number_from_environment("CMGEN_SEED", 0), number_from_environment("CMGEN_TEXTS", 100));
    let variables: serde_json::Value = VARIABLES.into_iter().collect();
    let app = flux_app("web", "app", &format!("postBuild: {}", json!({"substitute": variables})));
    let project = Project::with(&[("cluster/web.yaml", &app)]);
    let (mut substituted, mut mismatches) = (0, Vec::new());
    for seed in first..first + count {
        // A text of several lines is printed as a `|` block, in which YAML changes nothing.
        let text = format!("<{}>\n", pieces(&mut Rng::with_seed(seed), 0));
        let map = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "web"}, "data": {"key": text}});
        project.write("app/map.yaml", map.to_string()).write("text", &text);
        let input = File::open(project.path("text")).unwrap();
        let theirs = project.run(project.command("flux").arg("envsubst").envs(VARIABLES).stdin(input));
        let theirs = (theirs.code == Some(0)).then_some(theirs.stdout);
        let ours = objects(&project.cmgen(&["build", "--app=web"]).stdout).pop();
        let ours = ours.map(|map| map["data"]["key"].as_str().unwrap().to_owned());
        substituted += u64::from(theirs.is_some());
        if ours != theirs {
            mismatches.push(format!("seed {seed}: {text:?} gives {ours:?}, and in flux {theirs:?}"));
        }
    }
    println!("{count} texts, of which flux substituted {substituted}");
    assert!(mismatches.is_empty(), "{}", mismatches.join("\n"));
    assert!(substituted * 2 > count, "two refusals agree too easily: most texts must be valid");
}
