//! Compares cmgen with kustomize on random regular expressions, as the `name` of a patch's target.

use crate::support::Project;

const NAMES: &[&str] =
    &["a", "aa", "A", "ab", "a-b", "a.b", "a_1", "1", "b1", "é", "aé", "a b", "-", "]", "a{02}", "&"];

#[rustfmt::skip]
const PARTS: &[&str] = &[
    "a", "a", "b", "A", "1", "é", "-", "_", " ", ".", ".*", "*", "+", "?", "|", "^", "$", "&&", "]", "{", "}", "{2}", "{0,1}",
    "{1,}", "{02}", "{,2}", "{2,1}", "{600}", r"\w", r"\W", r"\d", r"\s", r"\S", r"\b", r"\B", r"\A", r"\z", r"\pL",
    r"\p{^Lu}", r"\P{Latin}", r"\x61", r"\x{e9}", r"\141", r"\1", r"\-", r"\.", r"\_", r"\<", r"\e", r"\Qa.\E", "(?i)",
    "(?-i)", "(?sU)", "(?x)", "(?)",
];

#[rustfmt::skip]
const CLASS_PARTS: &[&str] = &[
    "a", "b", "1", "é", "-", "-", ".", "^", "[", "]", "&&", "~~", "--", "a-z", "A-Z", r"\w", r"\W", r"\d", r"\pL", r"\-", r"\b",
    "[:alpha:]", "[:^digit:]", "[:",
];

fn pattern(random: &mut fastrand::Rng, depth: u32) -> String {
    let pick = |random: &mut fastrand::Rng, parts: &[&'static str]| parts[random.usize(..parts.len())];
    let parts = (0..random.usize(1..4)).map(|_| match random.u8(..6) {
        0 if depth < 2 => {
            format!("{}{})", pick(random, &["(", "(?:", "(?i:", "(?P<n>", "(?<n>"]), pattern(random, depth + 1))
        }
        1 | 2 => {
            let items: String = (0..random.usize(1..4)).map(|_| pick(random, CLASS_PARTS)).collect();
            format!("[{items}]{}", pick(random, &["", "+", "*"]))
        }
        _ => pick(random, PARTS).to_owned(),
    });
    parts.collect()
}

#[test]
#[ignore = "needs kustomize"]
fn random_patterns_select_as_in_kustomize() {
    let objects =
        NAMES.iter().map(|name| format!("{{apiVersion: v1, kind: Thing, metadata: {{name: '{name}'}}}}\n---\n"));
    let project = Project::with(&[("objects.yaml", &objects.collect::<String>())]);
    let mut random = fastrand::Rng::with_seed(super::setting("CMGEN_SEED", 0));
    let mut matched = 0;
    for _ in 0..super::setting("CMGEN_TREES", 100) {
        let pattern = pattern(&mut random, 0);
        let patch = format!("{{target: {{name: '{pattern}'}}, patch: '- {{op: add, path: /hit, value: 1}}'}}");
        project.write("kustomization.yaml", format!("resources: [objects.yaml]\npatches: [{patch}]"));
        let (theirs, ours) = (project.kustomize(&["build"]), project.cmgen(&["build"]));
        assert_eq!(ours.mismatch_with(&theirs), None, "with the pattern `{pattern}`");
        matched += u32::from(ours.stdout.contains("hit: 1"));
    }
    assert!(matched > 0, "no pattern matched any name");
}
