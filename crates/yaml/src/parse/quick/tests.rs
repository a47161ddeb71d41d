use std::path::Path;

use super::compare::assert_readers_agree;

const SAMPLES: &[&str] = &[
    "---\n# top\na: 1 # note\n\"b\": 'it''s'\nc:\n- x\n-\n- - y\n  - k: v\n    l:\nd:\n  e: ~\n",
    "a: one\n  two\n\n  three\nb: \"x \\\n  \\ y\\n\n\n  z\"\nc:\n  'p\n   q'\n",
    "a: |\n  one\n\n    two\n  # three\n\nb:\n- |-\n  x\n# end\nc: |\n é",
    "a: {b: [1, 'x', {}], \"c\": d:e}\nf: [ -g , h i ]\n",
    "- a: b#c\n  d: http://e\n- -f\n",
];

#[test]
fn agrees_with_the_full_parser_on_samples_and_their_mutations() {
    const PIECES: &[&str] = &[
        " ", "  ", "\n", "\n  ", "\n\n", ":", ": ", "-", "- ", "#", " #", "'", "\"", "\\", "|", "[", "]", "{", "}",
        ",", "?", "a", "é", "...", "---",
    ];
    assert!(SAMPLES.iter().all(|sample| assert_readers_agree(sample)));
    let mut random = fastrand::Rng::with_seed(1);
    let mut read = 0;
    for _ in 0..40_000 {
        let mut text = SAMPLES[random.usize(..SAMPLES.len())].to_owned();
        for _ in 0..random.usize(1..4) {
            let start = text.floor_char_boundary(random.usize(..=text.len()));
            let end = text.floor_char_boundary(start + random.usize(..3));
            text.replace_range(start..end, if random.u8(..4) == 0 { "" } else { PIECES[random.usize(..PIECES.len())] });
        }
        read += usize::from(assert_readers_agree(&text));
    }
    assert!(read > 4_000, "only {read} mutations were compared");
}

#[test]
#[ignore = "needs ../shared"]
fn agrees_with_the_full_parser_on_the_corpus() {
    let corpus = walkdir::WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/conformance"));
    let (mut read, mut all) = (0, 0);
    for text in corpus.into_iter().filter_map(|entry| std::fs::read_to_string(entry.unwrap().path()).ok()) {
        for document in text.split_inclusive("\n---\n").map(|piece| piece.strip_suffix("---\n").unwrap_or(piece)) {
            read += usize::from(assert_readers_agree(document)) * document.len();
            all += document.len();
        }
    }
    println!("the shortcut read {read} of {all} bytes");
    assert!(read > all / 2);
}
