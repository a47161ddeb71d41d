//! The shortcut for plain block YAML gives the tree that the full parser gives.
#![no_main]

use libfuzzer_sys::Corpus;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| -> Corpus {
    // A file is cut at its `---` lines before either reader sees it.
    let Some(document) = std::str::from_utf8(bytes).ok().filter(|text| !text.contains("\n---")) else {
        return Corpus::Reject;
    };
    cmgen_yaml::assert_readers_agree(document);
    Corpus::Keep
});
