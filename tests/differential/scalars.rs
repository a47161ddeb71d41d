//! Names and values. The pools are small, so that things meet by chance.

use super::dice::Dice;
use super::text::quoted;

pub(super) const NAMES: &str = "app web db app.v2";
pub(super) const NAMESPACES: &str = "default one two";
pub(super) const LABEL_KEYS: &str = "app tier example.com/team";
pub(super) const ANNOTATION_KEYS: &str = "note owner example.com/rev";
pub(super) const DATA_KEYS: &str = "A B key_2 key_10 host.name";

pub(super) const JSON_DOCUMENTS: [&str; 3] = [
    "{\"db\": {\"port\": 5432, \"host\": \"old\"}, \"tags\": [\"a\", \"<b>\"]}\n",
    "{\n  \"tags\": [1.50, true],\n  \"db\": {\"host\": \"old\", \"port\": \"80\"},\n  \"none\": null\n}\n",
    "{\"db\":{\"host\":\"é\",\"port\":1e3},\"tags\":[\"on\"]}\n",
];
pub(super) const YAML_DOCUMENTS: [&str; 3] = [
    "db:\n  host: old\n  port: 5432\ntags:\n- a\n- b\n",
    "# head\ntags: [a, 'b']\n\ndb:\n    # above\n    port: \"80\" # beside\n    host: 'old'\n",
    "db: {host: old, port: 010}\ntags:\n  - yes\ntext: |\n  one\n  two\n",
];

/// Texts that read as something else, or that are easy to write wrongly, without quotes.
const AMBIGUOUS: &str =
    "5 993 -1 010 089 0x1F 1_000 1e3 1.0 1.10 .5 true False yes on n null ~ 2001-01-01 1:20 9007199254740993 a:b x#y é";
const UNPLAIN: [&str; 12] =
    ["", " lead", "trail ", "a: b", "a #b", "*star", "{x}", "- x", "it's", "<a>&\"b\"", "one\ntwo", "tab\there 🙂"];
const LONG: &str = "a text that is long enough to pass the eightieth column, where it is folded at one of its spaces";

fn tame(dice: &Dice) -> &'static str {
    dice.word("red green blue a/b/c x.y.z app web one $(ALPHA) x-$(BETA) $$(ALPHA)")
}

/// The content of a string.
pub(super) fn text(dice: &Dice) -> &'static str {
    match dice.number(1..=20) {
        1..=6 => dice.word(AMBIGUOUS),
        7..=9 => dice.pick(&UNPLAIN),
        10 => LONG,
        _ => tame(dice),
    }
}

/// A string, in one of its spellings.
pub(super) fn string(dice: &Dice) -> String {
    match dice.number(1..=20) {
        1..=5 => quoted(text(dice)),
        6..=7 => format!("'{}'", dice.word(AMBIGUOUS)),
        8 => dice.pick(&["block\n", "two\nlines\n", "5\n", LONG]).into(),
        _ => tame(dice).into(),
    }
}

/// A scalar of any type, in one of its spellings.
pub(super) fn scalar(dice: &Dice) -> String {
    match dice.number(1..=30) {
        1..=6 => dice.word(AMBIGUOUS).into(),
        7 => String::new(),
        _ => string(dice),
    }
}

pub(super) fn label(dice: &Dice) -> &'static str {
    dice.word("red green 'blue' \"1\" \"true\" 'on'")
}

pub(super) fn image(dice: &Dice) -> String {
    [image_name(dice), dice.pick(&["", ":1", ":1.2-rc", "@sha256:abc", ":1@sha256:abc"])].concat()
}

pub(super) fn image_name(dice: &Dice) -> &'static str {
    dice.word("app nginx example.com/app localhost:5000/app")
}
