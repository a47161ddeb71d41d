//! `mergeValues` into one large file of each format. The overlay changes every tenth setting.

use std::path::Path;
use std::{fs, io};

use crate::workloads::{OVERLAY, Workload};

/// At ten times this many settings, each file has about 1 MiB.
const SIZE: usize = 2500;

pub(crate) static MERGES: [Workload; 6] = [
    Workload {
        name: "merge-json",
        size: SIZE,
        shape: |tree, size| write(tree, size, "json", "\"key@\":{\"a\":\"VALUE\"}"),
    },
    Workload { name: "merge-yaml", size: SIZE, shape: |tree, size| write(tree, size, "yaml", "key@:\n  a: VALUE\n") },
    Workload { name: "merge-toml", size: SIZE, shape: |tree, size| write(tree, size, "toml", "[key@]\na = 'VALUE'\n") },
    Workload {
        name: "merge-properties",
        size: SIZE,
        shape: |tree, size| write(tree, size, "properties", "key@.a=VALUE\n"),
    },
    Workload { name: "merge-ini", size: SIZE, shape: |tree, size| write(tree, size, "ini", "[key@]\na = VALUE\n") },
    Workload { name: "merge-dotenv", size: SIZE, shape: |tree, size| write(tree, size, "env", "KEY@_A=VALUE\n") },
];

/// In `setting`, `@` is replaced by its number.
fn write(tree: &Path, size: usize, ending: &str, setting: &str) -> io::Result<()> {
    let generator = format!("configMapGenerator:\n- name: app\n  files: [app.{ending}]\n");
    let overlay = format!("resources: [../base]\n{generator}  behavior: merge\n  mergeValues: [app.{ending}]\n");
    for (folder, kustomization, step, value) in
        [("base", generator, 1, "a-value-from-the-base"), (OVERLAY, overlay, 10, "new")]
    {
        let settings =
            (0..size).step_by(step).map(|index| setting.replace('@', &index.to_string()).replace("VALUE", value));
        let settings: Vec<String> = settings.collect();
        let text = if ending == "json" { format!("{{{}}}", settings.join(",")) } else { settings.concat() };
        fs::create_dir(tree.join(folder))?;
        fs::write(tree.join(folder).join("kustomization.yaml"), kustomization)?;
        fs::write(tree.join(folder).join(format!("app.{ending}")), text)?;
    }
    Ok(())
}
