use cmgen_resource::{KeySource, Kind, ResourceSet};
use cmgen_source::{Result, Source};
use cmgen_yaml::{Reading, Spanned};

use crate::{File, GeneratorArgs, PathKind, Request, Sources, absorb, generate};

/// Every path is a file, whose one line names the key after the path.
struct OneLineFiles;

impl Sources for OneLineFiles {
    fn read(&self, path: &str) -> Result<File> {
        let line = if path.ends_with(".yaml") { "a: 1".to_owned() } else { format!("{path}=1") };
        Ok(File { path: path.into(), bytes: line.into() })
    }

    fn kind_of(&self, _: &str) -> Option<PathKind> {
        Some(PathKind::File)
    }

    fn list(&self, _: &str) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    fn allow_decryption(&self, _: &str) -> Result<()> {
        Ok(())
    }

    fn keeps_encrypted(&self) -> bool {
        true
    }

    fn decrypt(&self, file: &File) -> Result<Vec<u8>> {
        Ok(file.bytes.clone())
    }
}

#[test]
fn each_key_records_its_origin_through_merges() {
    let mut set = ResourceSet::new(true);
    for entry in [
        "{name: c, envs: [env, old], dotenvs: [dot], files: [file, c.yaml], templates: [template.j2]}",
        "{name: c, behavior: merge, literals: [old=2], files: [c.yaml], mergeValues: [{key: c.yaml, format: yaml}]}",
    ] {
        let entry = cmgen_yaml::parse_first(&Source::new("kustomization.yaml", entry)).unwrap().unwrap();
        let args: &Spanned<GeneratorArgs> = &cmgen_yaml::from_node(&entry, Reading::Strict).unwrap();
        let request =
            Request { kind: Kind::Secret, args, global: None, sources: &OneLineFiles, allows_extensions: true };
        let object = generate(&request, &mut set, &mut Vec::new()).unwrap();
        absorb(&mut set, object, &args.behavior(), args.span(), args.span(), &mut Vec::new()).unwrap();
    }
    let (_, object) = set.iter().next().unwrap();
    let origins: Vec<_> =
        object.generated_keys().map(|(key, it)| (key.name(), it.source, it.entry.text(), it.is_merged())).collect();
    assert_eq!(
        origins,
        [
            ("env", KeySource::EnvFile, "env", false),
            ("old", KeySource::Literal, "old=2", false),
            ("dot", KeySource::Dotenv, "dot", false),
            ("file", KeySource::File, "file", false),
            ("c.yaml", KeySource::File, "c.yaml", true),
            ("template", KeySource::Template, "template.j2", false),
        ]
    );
}
