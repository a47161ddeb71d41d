//! Sound sources of Secrets, each with a few random slips. `CMGEN_SEED` and `CMGEN_TREES` choose a longer run.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::commands::assert_nothing_shows;

const KUSTOMIZATION: &str = r#"resources:
- secret.yaml
secretGenerator:
- name: generated
  literals:
  - TOKEN=SECRET
  - "URL=postgres://u:SECRET@db/app?ssl=on"
  envs:
  - plain.env
  dotenvs:
  - dot.env
  sops:
  - sops.env
patches:
- path: merge.yaml
- target:
    kind: Secret
    name: app
  patch: |-
    - op: add
      path: /stringData/more
      value: SECRET
"#;

const OBJECT: &str = r#"apiVersion: v1
kind: Secret
metadata:
  name: app
type: Opaque
stringData:
  password: SECRET
  url: "postgres://u:SECRET@db/app"
  a.yaml: |
    user: admin
    password: SECRET
data:
  token: ENCODED
"#;

const FILES: [(&str, &str); 6] = [
    ("kustomization.yaml", KUSTOMIZATION),
    ("secret.yaml", OBJECT),
    ("merge.yaml", "apiVersion: v1\nkind: Secret\nmetadata:\n  name: app\nstringData:\n  extra: SECRET\n"),
    ("plain.env", "PASSWORD=SECRET\nDB_URL=postgres://u:SECRET@db/app?sslmode=require\nKEY=ENCODED\n"),
    ("dot.env", "export A=\"SECRET\"\nB=SECRET\n"),
    ("sops.env", "sops_mac=ENC[AES256_GCM,data:AA==,iv:AA==,tag:AA==,type:str]\nC=db://u:SECRET@db?ssl=on\n"),
];

/// What a slip turns a piece of a line into.
const SLIPS: &[(&str, &[&str])] = &[
    ("=", &[": ", ":", " ", " = ", ""]),
    (": ", &["=", ":", " ", ": *", ": &", ": !", ": {", ": [", ": - "]),
    ("SECRET", &["\"SECRET", "'SECRET", "\nSECRET", " #SECRET", ", SECRET", "{{SECRET", "\\SECRET"]),
    ("ENCODED", &["\nENCODED", "\"ENCODED"]),
    ("- ", &[""]),
    ("\"", &[""]),
    ("Data", &["data", "Dta"]),
    ("literals", &["files", "envs", "literal"]),
    ("secretGenerator", &["secretGenrator", "secrets"]),
];

fn mangle(lines: &mut Vec<String>, rng: &mut Rng) {
    let at = rng.usize(..lines.len());
    let (line, next) = (lines[at].clone(), (at + 1) % lines.len());
    match rng.u8(..12) {
        0 => lines[at].insert_str(0, &" ".repeat(rng.usize(1..5))),
        1 => lines[at] = line.trim_start().into(),
        2 => lines.insert(at, line),
        3 => lines[at].clear(),
        4 => lines[at] = format!("{line} {}", std::mem::take(&mut lines[next]).trim_start()),
        5 => lines.swap(at, next),
        6 => lines.insert(at, "---".into()),
        _ => {
            let fitting: Vec<_> = SLIPS.iter().filter(|(old, _)| line.contains(old)).collect();
            if let Some((old, new)) = rng.choice(fitting) {
                lines[at] = line.replacen(old, new[rng.usize(..new.len())], 1);
            }
        }
    }
}

#[test]
fn no_command_shows_a_secret_of_a_mangled_source() {
    let setting = |name, default| std::env::var(name).map_or(default, |text| text.parse::<u64>().unwrap());
    let seeds = setting("CMGEN_SEED", 0)..setting("CMGEN_SEED", 0) + setting("CMGEN_TREES", 30);
    let mut files = BTreeMap::new();
    for seed in seeds {
        let mut rng = Rng::with_seed(seed);
        let chosen = rng.usize(..FILES.len());
        for (index, (name, text)) in FILES.into_iter().enumerate() {
            let mut lines: Vec<_> = text.lines().map(String::from).collect();
            for _ in 0..if index == chosen { rng.usize(1..4) } else { 0 } {
                mangle(&mut lines, &mut rng);
            }
            files.insert(format!("seed-{seed}/{name}"), lines.join("\n"));
        }
    }
    assert_nothing_shows(&files, false);
}
