//! What the YAML layer reads comes back byte for byte, and what the writers make of it can be read again.
#![no_main]

use cmgen_source::{Result, Source};
use cmgen_yaml::{Node, parse_documents, parse_first, write_canonical, write_preserving, write_unchanged};

fn written(write: fn(&Node, &mut String) -> Result<()>, node: &Node) -> Result<String> {
    let mut text = String::new();
    write(node, &mut text).map(|()| text)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let read = Source::decode("input.yaml", bytes).and_then(|source| Ok((parse_documents(&source)?, source)));
    let (documents, source) = match read {
        Ok(read) => read,
        Err(error) => return cmgen_fuzz::assert_printable(&error.to_string()),
    };
    let mut unchanged = String::new();
    write_unchanged(&source, &mut unchanged).unwrap();
    assert_eq!(unchanged, source.text());

    for document in documents.iter().filter(|document| document.is_map()) {
        let Ok(canonical) = written(write_canonical, document) else { continue };
        for text in [canonical, written(write_preserving, document).unwrap()] {
            parse_first(&Source::new("output.yaml", &text)).unwrap_or_else(|error| panic!("{error}\n{text}"));
        }
    }
});
