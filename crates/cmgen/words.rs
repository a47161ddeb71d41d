//! Reads a command line by the rules of kustomize's flag parser, and rewrites it for clap.
//!
//! There a flag may come before its command, a value may start with a dash, and a switch takes `=false`.

use std::ffi::OsString;

use clap::{Arg, Command};

/// The words after the program's name.
pub(crate) struct Words {
    /// The command and its subcommands, as they were typed.
    pub commands: Vec<String>,
    /// Flags, then operands.
    pub rest: Vec<OsString>,
}

impl Words {
    pub(crate) fn read(root: &Command, words: impl Iterator<Item = OsString>) -> Self {
        let mut words = words.peekable();
        let (mut commands, mut rest, mut command) = (Vec::new(), Vec::new(), root);
        while let Some(word) = words.next_if(|word| command.has_subcommands() && word != "--") {
            if let Some(subcommand) = command.find_subcommand(&word) {
                commands.push(subcommand.get_name().to_owned());
                command = subcommand;
                continue;
            }
            let word_text = word.to_string_lossy().into_owned();
            if !word_text.starts_with('-') {
                commands.push(word_text);
                return Self { commands, rest: words.collect() };
            }
            rest.push(word);
            if takes_value_below(command, &word_text) {
                rest.extend(words.next());
            }
        }
        rest.extend(words);
        Self { commands, rest: settle_flags(command, rest) }
    }
}

/// Joins each flag to its value, and leaves of each switch only its last setting.
fn settle_flags(command: &Command, words: Vec<OsString>) -> Vec<OsString> {
    let mut settled = Vec::new();
    let mut switches: Vec<(&Arg, OsString)> = Vec::new();
    let mut words = words.into_iter().peekable();
    while let Some(mut word) = words.next_if(|word| word != "--") {
        let text = word.to_string_lossy().into_owned();
        let (name, value) = text.split_once('=').map_or((text.as_str(), None), |(name, value)| (name, Some(value)));
        match (find_flag(command, name), value.map_or(Some(true), parse_switch)) {
            // It asks kustomize for Go's stack with each error. cmgen's errors say where they arose.
            (None, Some(_)) if name == "--stack-trace" => {}
            (Some(flag), Some(is_on)) if !flag.get_action().takes_values() => {
                switches.retain(|(other, _)| *other != flag);
                switches.extend(is_on.then(|| (flag, name.into())));
            }
            (flag, _) => {
                if let Some(value) = words.next_if(|_| value.is_none() && flag.is_some_and(needs_value)) {
                    word.extend(["=".into(), value] as [OsString; 2]);
                }
                settled.push(word);
            }
        }
    }
    switches.into_iter().map(|(_, name)| name).chain(settled).chain(words).collect()
}

fn find_flag<'a>(command: &'a Command, word: &str) -> Option<&'a Arg> {
    command.get_arguments().find(|flag| match word.strip_prefix("--") {
        Some(long) => flag.get_long() == Some(long),
        None => flag.get_short().is_some_and(|short| word == format!("-{short}")),
    })
}

fn needs_value(flag: &Arg) -> bool {
    flag.get_action().takes_values() && flag.get_num_args().is_none_or(|count| count.min_values() > 0)
}

/// Whether the next word is this flag's value, for some command that may yet be named.
fn takes_value_below(command: &Command, word: &str) -> bool {
    find_flag(command, word).is_some_and(needs_value)
        || command.get_subcommands().any(|subcommand| takes_value_below(subcommand, word))
}

/// The spellings of Go's `strconv.ParseBool`.
fn parse_switch(value: &str) -> Option<bool> {
    match value {
        "1" | "t" | "T" | "true" | "TRUE" | "True" => Some(true),
        "0" | "f" | "F" | "false" | "FALSE" | "False" => Some(false),
        _ => None,
    }
}
