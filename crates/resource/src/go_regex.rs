//! Translates a regular expression from Go's syntax into that of the `regex` crate.
//!
//! The two look alike, but each accepts patterns that the other refuses, and Go's classes such as `\w` are ASCII.
//! So nothing is passed through: each part is read as Go reads it, and written in a form that has one meaning.
//! Patterns are only asked whether they match, so captures and greed are dropped.

mod class;

use self::class::{character, class, shorthand_class};

/// Why a pattern is not valid.
type Fault = &'static str;

/// Go repeats nothing more often than this, with nested counts multiplied.
const MAX_REPEATS: u32 = 1000;

pub(crate) fn translate(pattern: &str) -> Result<String, Fault> {
    let mut translator = Translator { rest: pattern, ..Translator::default() };
    while !translator.rest.is_empty() {
        translator.next_part()?;
    }
    if translator.outer_groups.is_empty() { Ok(translator.translated) } else { Err("a `(` is never closed") }
}

#[derive(Default)]
struct Translator<'a> {
    rest: &'a str,
    translated: String,
    group: Group,
    outer_groups: Vec<Group>,
    /// How often the last operand repeats its innermost part. It is `None` where there is nothing to repeat.
    operand_repeats: Option<u32>,
    follows_repetition: bool,
}

#[derive(Clone, Copy, Default)]
struct Group {
    ignores_case: bool,
    is_multi_line: bool,
    dot_matches_newline: bool,
    /// The highest count of repeats among the group's finished operands.
    repeats: u32,
}

impl Translator<'_> {
    fn next_part(&mut self) -> Result<(), Fault> {
        if let Some((least, most)) = repetition(&mut self.rest) {
            return self.repeat(least, most);
        }
        self.follows_repetition = false;
        if eat(&mut self.rest, "(") {
            self.open_group()?;
        } else if eat(&mut self.rest, ")") {
            self.push("", None);
            let outer = self.outer_groups.pop().ok_or("a `)` has no matching `(`")?;
            let inner = std::mem::replace(&mut self.group, outer);
            self.push(")", Some(inner.repeats.max(1)));
        } else if eat(&mut self.rest, "|") {
            self.push("|", None);
        } else if eat(&mut self.rest, r"\Q") {
            let quoted;
            (quoted, self.rest) = self.rest.split_once(r"\E").unwrap_or((self.rest, ""));
            quoted.chars().for_each(|c| self.push_atom(&literal(c)));
        } else {
            let atom = self.atom()?;
            self.push_atom(&atom);
        }
        Ok(())
    }

    fn atom(&mut self) -> Result<String, Fault> {
        let Group { is_multi_line, dot_matches_newline, .. } = self.group;
        let fixed = [
            ("^", if is_multi_line { "(?m:^)" } else { "^" }),
            ("$", if is_multi_line { "(?m:$)" } else { "$" }),
            (".", if dot_matches_newline { "(?s:.)" } else { "." }),
            (r"\A", r"\A"),
            (r"\z", r"\z"),
            (r"\b", r"(?-u:\b)"),
            (r"\B", r"(?-u:\B)"),
        ];
        let rest = &mut self.rest;
        match fixed.into_iter().find(|(written, _)| eat(rest, written)) {
            Some((_, translated)) => Ok(translated.to_owned()),
            None if eat(rest, "[") => class(rest),
            None => shorthand_class(rest)?.map_or_else(|| character(rest).map(literal), Ok),
        }
    }

    fn push_atom(&mut self, atom: &str) {
        self.push(&if self.group.ignores_case { format!("(?i:{atom})") } else { atom.to_owned() }, Some(1));
    }

    fn push(&mut self, text: &str, operand_repeats: Option<u32>) {
        let finished = std::mem::replace(&mut self.operand_repeats, operand_repeats);
        self.group.repeats = self.group.repeats.max(finished.unwrap_or(0));
        self.translated.push_str(text);
    }

    fn repeat(&mut self, least: u32, most: Option<u32>) -> Result<(), Fault> {
        if std::mem::replace(&mut self.follows_repetition, true) {
            return Err("one repetition follows another");
        }
        let repeats = self.operand_repeats.as_mut().ok_or("a repetition has nothing before it")?;
        *repeats = if most == Some(0) { 1 } else { repeats.saturating_mul(most.unwrap_or(least).max(1)) };
        if *repeats > MAX_REPEATS || most.is_some_and(|most| most < least) {
            return Err("the counts of a repetition must be in ascending order, and at most 1000");
        }
        self.translated += &format!("{{{least},{}}}", most.map(|most| most.to_string()).unwrap_or_default());
        Ok(())
    }

    /// Reads what follows a `(`: a group of any kind, or flags for the rest of the current group.
    fn open_group(&mut self) -> Result<(), Fault> {
        let mut inner = self.group;
        if eat(&mut self.rest, "?P<") || eat(&mut self.rest, "?<") {
            let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            let named = self.rest.split_once('>').filter(|(name, _)| is_name(name));
            (_, self.rest) = named.ok_or("a group's name may have only letters, digits and `_`")?;
        } else if eat(&mut self.rest, "?") {
            let (flags, rest) = self.rest.split_at(self.rest.find([':', ')']).ok_or("a `(` is never closed")?);
            self.rest = &rest[1..];
            inner.set_flags(flags)?;
            if rest.starts_with(')') {
                self.group = inner;
                return Ok(());
            }
        }
        self.push("(?:", None);
        self.outer_groups.push(std::mem::replace(&mut self.group, Group { repeats: 0, ..inner }));
        Ok(())
    }
}

impl Group {
    /// Applies flags such as `i` or `ms-i`.
    fn set_flags(&mut self, flags: &str) -> Result<(), Fault> {
        let (on, off) = flags.split_once('-').filter(|(_, off)| !off.is_empty()).unwrap_or((flags, ""));
        for (flag, is_on) in on.chars().map(|flag| (flag, true)).chain(off.chars().map(|flag| (flag, false))) {
            match flag {
                'i' => self.ignores_case = is_on,
                'm' => self.is_multi_line = is_on,
                's' => self.dot_matches_newline = is_on,
                'U' => {}
                _ => {
                    return Err(
                        "only the flags `i`, `m`, `s` and `U` may follow `(?`, and look-around is not supported",
                    );
                }
            }
        }
        Ok(())
    }
}

/// Takes a repetition, and returns its least and its greatest count. A brace that starts no count is text.
fn repetition(rest: &mut &str) -> Option<(u32, Option<u32>)> {
    let count = |digits: &str| {
        let is_number =
            digits == "0" || (digits.starts_with(|c| c != '0') && digits.bytes().all(|it| it.is_ascii_digit()));
        is_number.then(|| digits.parse().unwrap_or(u32::MAX))
    };
    let (counts, after) = match rest.split_at_checked(1)? {
        ("*", after) => ((0, None), after),
        ("+", after) => ((1, None), after),
        ("?", after) => ((0, Some(1)), after),
        ("{", after) => {
            let (inside, after) = after.split_at(after.find(|c: char| !c.is_ascii_digit() && c != ',')?);
            let (least, most) = inside.split_once(',').unwrap_or((inside, inside));
            ((count(least)?, if most.is_empty() { None } else { Some(count(most)?) }), after.strip_prefix('}')?)
        }
        _ => return None,
    };
    *rest = after.strip_prefix('?').unwrap_or(after);
    Some(counts)
}

/// Takes `prefix` from the start of the text, if it is there.
fn eat(rest: &mut &str, prefix: &str) -> bool {
    rest.strip_prefix(prefix).map(|after| *rest = after).is_some()
}

fn literal(c: char) -> String {
    format!(r"\x{{{:x}}}", u32::from(c))
}
