//! Texts made of the pieces that each format gives a meaning. Nothing may panic, and a merge that succeeds is right.

use cmgen_formats::Format::{self, *};
use cmgen_formats::{same_data, settings};

use crate::{Options, merge, source};

const SHARED: [&str; 14] = ["a", "b", "é", "1", " ", "  ", "\t", "\n", "\n", "\r\n", "#", "\"", "\\", "${x}"];

fn pieces(format: Format) -> &'static [&'static str] {
    match format {
        Json => &["{", "}", "[", "]", ",", "\"a\":", "\"b\":", "{\"a\":1}", "null", "//", "/*", "*/"],
        Yaml => {
            &["a: ", "b:\n", "- ", "---\n", "...\n", "&x ", "*x", "!t ", "{", "}", "[", "]", "|\n", "<<: ", "{{", "}}"]
        }
        Toml => {
            &["a=1\n", "b=", "a.b=", "[a]\n", "[a.b]\n", "[[b]]\n", "[b.a]\n", "{a=1}\n", "[1,\n2]\n", "{}\n", "'''"]
        }
        Properties => &["=", ":", "a=", "!", "\\\n", "\\u00", "41", "#---\n", "\r", "\u{c}"],
        Ini => &["=", ":", "a=", "b = ", ";", "[a]\n", "[", "]", "\"\"\"", "'"],
        Dotenv => &["=", "a=", "\nb=", "export ", "'"],
        Xml => &["<a>", "</a>", "<b c='", "'/>", "<", ">", "&", ";", "<!--", "-->", "<![CDATA[", "]]>", "<?xml ", "?>"],
    }
}

#[test]
fn mangled_texts_are_read_or_refused() {
    let cases: usize = std::env::var("CMGEN_TEXTS").map_or(4000, |count| count.parse().unwrap());
    for format in [Json, Yaml, Toml, Properties, Ini, Dotenv, Xml] {
        let mut dice = fastrand::Rng::with_seed(7);
        let mut valid: Vec<String> = Vec::new();
        for _ in 0..cases {
            let piece = |dice: &mut fastrand::Rng| {
                let pieces = if dice.u8(..3) == 0 { &SHARED[..] } else { pieces(format) };
                pieces[dice.usize(..pieces.len())]
            };
            let text: String = (0..dice.usize(1..9)).map(|_| piece(&mut dice)).collect();
            format.read_with_placeholders(&source(&text)).err().iter().for_each(|error| drop(error.to_string()));
            let Some([root]) = format.read(&source(&text)).ok().and_then(|it| <[_; 1]>::try_from(it).ok()) else {
                continue;
            };
            valid.push(text.clone());
            let base = &valid[dice.usize(..valid.len())];
            let Ok(merged) = merge(format, base, &text, Options::default()) else { continue };
            let result = format.read(&source(&merged)).unwrap_or_else(|error| panic!("{base:?} + {text:?}: {error}"));
            let (wanted, found) = (settings(&root), result.iter().flat_map(settings).collect::<Vec<_>>());
            let is_there = |path: &str, value| found.iter().any(|it| it.path == path && same_data(&it.value, value));
            let last = wanted.last().filter(|it| it.value.is_scalar() && !it.value.is_null() && !it.path.is_empty());
            assert!(
                last.is_none_or(|it| is_there(&it.path, &it.value)),
                "{format:?}: {base:?} + {text:?} = {merged:?}"
            );
        }
        assert!(valid.len() > 20 || format == Xml, "{format:?}");
    }
}
