//! The overlay's lines for a key take the place of all inherited lines for it. That gives the right result whether
//! the program takes the first of a repeated key, the last, or all of them.

use cmgen_source::{Diagnostic, Result};
use cmgen_yaml::{Node, Text};
use foldhash::{HashMap, HashSet};

use super::section::{Assignment, Section};
use crate::splices::Splices;

/// The values of each key, by its section and its name.
pub(crate) type Values = HashMap<(Option<Text>, Text), Vec<Text>>;

type ByKey<'a> = HashMap<(Option<&'a str>, &'a str), Vec<&'a Assignment>>;

pub(crate) fn values(sections: &[Section]) -> Values {
    owned(by_key(sections))
}

/// The merged text, and the values that it must have. `kept` is the tree of `base` without the removed settings.
pub(crate) fn merge(text: &str, base: &[Section], kept: &Node, over: &[Section]) -> Result<(String, Values)> {
    let mut splices = Splices::new(text);
    let (sections, mut inherited) = remove_dropped(&mut splices, base, kept)?;
    let overriding = by_key(over);
    let mut added: HashMap<Option<&str>, Vec<&Assignment>> = HashMap::default();
    for (section, new) in assignments(over) {
        let key = (section, new.key.text());
        match inherited.get(&key) {
            Some(olds) if overriding[&key][0].start == new.start => replace_all(&mut splices, olds, &overriding[&key])?,
            Some(_) => {}
            None => added.entry(section).or_default().push(new),
        }
    }
    let (mut seen, mut new_sections) = (HashSet::default(), String::new());
    for own in over.iter().filter(|section| seen.insert(section.name())) {
        let news = added.remove(&own.name()).unwrap_or_default();
        match sections.get(&own.name()) {
            Some(section) => add_to_section(&mut splices, section, &news),
            None => new_sections += &format!("\n[{}]\n{}", own.name().unwrap_or_default(), copied_lines(&news, "")),
        }
    }
    splices.insert(splices.text().len(), &new_sections);
    inherited.extend(overriding);
    Ok((splices.finish(), owned(inherited)))
}

fn assignments(sections: &[Section]) -> impl Iterator<Item = (Option<&str>, &Assignment)> {
    sections.iter().flat_map(|section| section.assignments.iter().map(|line| (section.name(), line)))
}

fn by_key(sections: &[Section]) -> ByKey<'_> {
    let mut by_key = ByKey::default();
    for (section, line) in assignments(sections) {
        by_key.entry((section, line.key.text())).or_default().push(line);
    }
    by_key
}

fn owned(by_key: ByKey<'_>) -> Values {
    let texts = |lines: Vec<&Assignment>| lines.iter().map(|line| line.value.text().into()).collect();
    by_key.into_iter().map(|((section, key), lines)| ((section.map(Text::from), key.into()), texts(lines))).collect()
}

/// Removes what `kept` lacks. Returns the last section of each name that stays, and the assignments that stay.
fn remove_dropped<'a>(
    splices: &mut Splices,
    base: &'a [Section],
    kept: &Node,
) -> Result<(HashMap<Option<&'a str>, &'a Section>, ByKey<'a>)> {
    let entries = kept.entries().iter().flat_map(|entry| std::iter::once(entry).chain(entry.value.entries()));
    let kept_keys: HashSet<usize> = entries.map(|entry| entry.key.span().range().start).collect();
    let kept_sections: HashSet<&str> =
        kept.entries().iter().filter(|entry| entry.value.is_map()).map(|entry| entry.name()).collect();
    let (mut sections, mut inherited) = (HashMap::default(), ByKey::default());
    for section in base {
        if let Some(name) = section.name.as_ref().filter(|name| !kept_sections.contains(name.text())) {
            let header = name.span().range();
            splices.remove_paragraph(header.start..section.assignments.last().map_or(header.end, |last| last.end));
            continue;
        }
        sections.insert(section.name(), section);
        for line in &section.assignments {
            if kept_keys.contains(&line.key.span().range().start) {
                inherited.entry((section.name(), line.key.text())).or_default().push(line);
            } else {
                refuse_doubtful(line)?;
                splices.remove_lines(line.start..line.end);
            }
        }
    }
    Ok((sections, inherited))
}

fn replace_all(splices: &mut Splices, olds: &[&Assignment], news: &[&Assignment]) -> Result<()> {
    olds.iter().try_for_each(|old| refuse_doubtful(old))?;
    olds.iter().zip(news).for_each(|(old, new)| replace_value(splices, old, new));
    olds.iter().skip(news.len()).for_each(|old| splices.remove_lines(old.start..old.end));
    add_after(splices, olds[olds.len() - 1], news.get(olds.len()..).unwrap_or_default());
    Ok(())
}

/// The key keeps its spelling and the line its comment. So does the sign, wherever the new value can follow it.
fn replace_value(splices: &mut Splices, old: &Assignment, new: &Assignment) {
    let is_plain = |line: &Assignment| line.has_sign && line.value.span().text().starts_with(|c| !"#;\r\n".contains(c));
    let keeps_sign = is_plain(old) && is_plain(new);
    let start =
        |line: &Assignment| if keeps_sign { line.value.span().range().start } else { line.key.span().range().end };
    let brings_comment = new.copied_end > new.value.span().range().end;
    let end = if brings_comment { old.copied_end } else { old.value.span().range().end };
    let gap = if splices.text()[end..].starts_with(['#', ';']) { " " } else { "" };
    splices.replace(start(old)..end, &[written(new, start(new)), gap].concat());
}

fn add_to_section(splices: &mut Splices, section: &Section, news: &[&Assignment]) {
    match (section.assignments.last(), &section.name) {
        (Some(last), _) => add_after(splices, last, news),
        (None, Some(name)) => splices.insert(splices.next_line(name.span().range().end), &copied_lines(news, "")),
        (None, None) => splices.insert(0, &copied_lines(news, "")),
    }
}

fn add_after(splices: &mut Splices, last: &Assignment, news: &[&Assignment]) {
    if news.is_empty() {
        return;
    }
    // A backslash at the end of a properties file would join the next line to the last.
    let at = splices.next_line(last.end);
    let is_open = splices.text()[last.value.span().range().end..at].trim_end().ends_with('\\');
    let lines = copied_lines(news, splices.indentation(last.start).unwrap_or_default());
    splices.insert(at, &[if is_open { "\n" } else { "" }, &lines].concat());
}

fn copied_lines(lines: &[&Assignment], indentation: &str) -> String {
    lines.iter().flat_map(|line| [indentation, written(line, line.start), "\n"]).collect()
}

fn written(line: &Assignment, start: usize) -> &str {
    line.key.span().source().map_or("", |source| &source.text()[start..line.copied_end])
}

fn refuse_doubtful(line: &Assignment) -> Result<()> {
    let Some((at, source)) = line.doubtful_line.zip(line.key.span().source()) else { return Ok(()) };
    Err(Diagnostic::new("programs disagree on whether this line is a setting or continues the value above it")
        .at(&source.span(at..at))
        .help("indent it like the key above it, or start that key's value on a line of its own"))
}
