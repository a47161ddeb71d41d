//! An explanation for a terminal: the answer first, then how it came about, the latest step first.

mod containers;

use anstyle::Style;
use cmgen_source::words::counted;
use cmgen_source::{Colour, Span};

use super::history::Event;
use super::uses::{Reason, Use, Way};
use super::{Explanation, Key, Object};
use crate::lines::{BOLD, DIM, Line, Mark, WARNING, line_diff};
use crate::shown::{Shown, WIDTH, paint};

/// How much of each long value is shown, unless its key was asked for.
const PREVIEW_LINES: usize = 8;
const PREVIEW_CHARS: usize = 3 * WIDTH;
const PLAIN: Style = Style::new();

impl Explanation {
    pub fn text(&self, colour: Colour) -> String {
        let mut page = Page { text: String::new(), colour, is_of_one_key: self.is_of_one_key, is_cut: false };
        self.objects.iter().for_each(|object| page.object(object));
        if self.objects.is_empty() {
            page.line(0, "The build has no ConfigMap or Secret.", PLAIN);
        }
        if page.is_cut {
            page.blank();
            page.line(0, "Add NAME and KEY to see a full value.", DIM);
        }
        self.secrets.strike(&page.text)
    }
}

struct Page {
    text: String,
    colour: Colour,
    is_of_one_key: bool,
    is_cut: bool,
}

fn width(text: &str) -> usize {
    text.chars().count()
}

impl Page {
    fn line(&mut self, indent: usize, text: &str, style: Style) {
        self.text.extend([&" ".repeat(indent), &paint(text, style, self.colour), "\n"]);
    }

    fn blank(&mut self) {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
    }

    /// Parts of one sentence. One that does not fit starts a line of its own, so that a path is never broken.
    fn sentence(&mut self, indent: usize, parts: &[String], style: Style) {
        let mut lines: Vec<String> = Vec::new();
        for part in parts.iter().filter(|part| !part.is_empty()) {
            match lines.last_mut() {
                Some(line) if indent + 2 + width(line) + width(part) < WIDTH => line.extend([" ", part]),
                _ => lines.push(part.clone()),
            }
        }
        for (index, line) in lines.iter().enumerate() {
            self.line(if index == 0 { indent } else { indent + 2 }, line, style);
        }
    }

    fn object(&mut self, object: &Object) {
        self.blank();
        self.line(0, &object.name.to_string(), BOLD);
        for key in &object.keys {
            self.key(key);
            let readers = if self.is_of_one_key { key.readers_with(&object.readers) } else { key.readers.clone() };
            readers.iter().for_each(|reader| self.reader(4, "read by", reader, key.value.is_none()));
            key.unread_by.iter().for_each(|(reader, reason)| self.unread(reader, reason));
            if self.is_of_one_key && readers.is_empty() && key.unread_by.is_empty() && key.value.is_some() {
                self.line(4, "read by no Pod of this build", DIM);
            }
        }
        object.containers.iter().for_each(|container| self.container(container));
        object.fields.iter().for_each(|field| self.history(&field.path, field.value.as_ref(), &field.history));
        if !self.is_of_one_key {
            self.readers(object);
        }
        for reader in &object.missed_by {
            let miss = format!("which asks for {}", reader.target.qualified());
            self.blank();
            self.sentence(2, &[format!("Not read by {},", reader.workload), miss, at(&reader.at)], WARNING);
        }
        if !self.is_of_one_key {
            self.names(object);
        }
    }

    fn readers(&mut self, object: &Object) {
        if !object.readers.is_empty() {
            let has_exceptions = object.keys.iter().any(|key| !key.unread_by.is_empty());
            self.heading(if has_exceptions {
                "Apart from that, every key is read by:"
            } else {
                "Every key is read by:"
            });
            object.readers.iter().for_each(|reader| self.reader(4, "", reader, false));
        } else if object.holds_keys && object.keys.iter().all(|key| key.readers.is_empty()) {
            self.blank();
            self.line(2, "No Pod of this build reads it.", DIM);
        }
        if !object.reads.is_empty() {
            self.heading("It reads:");
        }
        for read in &object.reads {
            let absence = if read.is_in_build { "" } else { "(not in this build)" };
            self.sentence(4, &[format!("{} {}", read.target.kind, read.target.name), absence.into(), way(read)], PLAIN);
        }
    }

    fn heading(&mut self, text: &str) {
        self.blank();
        self.line(2, text, PLAIN);
    }

    fn reader(&mut self, indent: usize, lead: &str, reader: &Use, is_missing: bool) {
        let lead = if is_missing { "asked for by" } else { lead };
        let who = format!("{lead} {}", reader.workload).trim_start().to_owned();
        let container = reader.container.as_ref().map(|name| format!("in container {name}")).unwrap_or_default();
        let place = if self.is_of_one_key || is_missing { at(&reader.at) } else { String::new() };
        let style = if is_missing && !reader.optional { WARNING } else { PLAIN };
        self.sentence(indent, &[who, container, way(reader), place], style);
    }

    fn unread(&mut self, reader: &Use, reason: &Reason) {
        let container = reader.container.as_ref().map(|name| format!("in container {name}:")).unwrap_or_default();
        let why = match reason {
            Reason::Binary => ["a binary value cannot be a variable".into(), String::new()],
            Reason::Overridden(by) if matches!(reader.way, Way::Env | Way::EnvFrom) => {
                [format!("${} is overridden", reader.name), at(by)]
            }
            Reason::Overridden(by) => [format!("{} is overridden", reader.name), at(by)],
        };
        self.sentence(4, &[[format!("not read by {}", reader.workload), container], why].concat(), WARNING);
    }

    fn names(&mut self, object: &Object) {
        self.heading("Its name:");
        for naming in &object.names {
            let step = if naming.step == "hash" { "hash of its content" } else { naming.step };
            self.sentence(4, &[format!("{} ({step})", naming.name.qualified()), at(&naming.at)], PLAIN);
        }
        if object.holds_keys && !object.is_hashed {
            self.line(4, "It has no hash suffix, so Pods do not restart when a value changes.", DIM);
        }
    }

    fn key(&mut self, key: &Key) {
        if key.settings.is_empty() {
            self.history(&key.name, key.value.as_ref(), &key.history);
        }
        for setting in &key.settings {
            self.history(&setting.path, setting.value.as_ref(), &setting.history);
            let document = setting.document.map(|number| format!("document {number} of ")).unwrap_or_default();
            self.line(4, &format!("in {document}{}", key.name), PLAIN);
        }
    }

    fn history(&mut self, name: &str, value: Option<&Shown>, events: &[Event]) {
        self.blank();
        match value {
            None => self.line(2, &format!("{name} is not set"), BOLD),
            Some(value) => self.assignment(2, name, value),
        }
        for (index, event) in events.iter().enumerate().rev() {
            self.event(event, events.get(index + 1), index.checked_sub(1).map(|index| &events[index]));
        }
    }

    fn assignment(&mut self, indent: usize, name: &str, value: &Shown) {
        match value.inline().filter(|text| indent + width(name) + 3 + width(text) <= WIDTH) {
            Some(text) => self.line(indent, &format!("{name} = {text}"), BOLD),
            None => {
                self.line(indent, &format!("{name} ="), BOLD);
                self.value(value);
            }
        }
    }

    /// A text of several lines is shown by what each step changed in it.
    fn event(&mut self, event: &Event, next: Option<&Event>, previous: Option<&Event>) {
        let short = |value: &Shown| value.inline().filter(|text| width(text) <= WIDTH - 30);
        let lead = match &event.value {
            None if event.step == "remove" => "removed".into(),
            None => format!("removed by {}", event.step),
            Some(_) if next.is_none() => format!("set by {}", event.step),
            Some(value) => match short(value) {
                Some(text) => format!("was {text}, set by {}", event.step),
                None => format!("was set by {}", event.step),
            },
        };
        let is_overridden = next.is_some() && event.value.is_some();
        let from = match (event.from.source(), event.step) {
            (None, _) => String::new(),
            (_, "template") => format!("with the values at {}", event.from),
            _ => format!("from {}", event.from),
        };
        self.sentence(4, &[lead, at(&event.at), from], PLAIN);

        match previous.and_then(|previous| texts(previous, event)) {
            Some((old, new)) if old == new => self.line(6, "the same text as before", DIM),
            Some((old, new)) => self.block(line_diff(old, new)),
            None => {}
        }
        let is_in_next_diff = next.is_some_and(|next| texts(event, next).is_some());
        if let Some(value) = event.value.as_ref().filter(|it| is_overridden && !is_in_next_diff && short(it).is_none())
        {
            self.value(value);
        }
    }

    fn value(&mut self, value: &Shown) {
        self.block(value.lines().iter().map(|line| Line::nested(Mark::Quoted, line)).collect());
    }

    fn block(&mut self, mut lines: Vec<Line>) {
        if !self.is_of_one_key && lines.len() > PREVIEW_LINES + 1 {
            let omitted = lines.split_off(PREVIEW_LINES).len();
            lines.push(Line::nested(Mark::Note, format!("… {}", counted(omitted, "more line"))));
            self.is_cut = true;
        }
        for mut line in lines {
            if let Some((end, _)) = line.text.char_indices().nth(PREVIEW_CHARS).filter(|_| !self.is_of_one_key) {
                line.text.replace_range(end.., "…");
                self.is_cut = true;
            }
            self.text.extend([&line.for_terminal(self.colour), "\n"]);
        }
    }
}

/// The values of two events, if both are texts of several lines.
fn texts<'a>(old: &'a Event, new: &'a Event) -> Option<(&'a str, &'a str)> {
    let text = |event: &'a Event| event.value.as_ref().filter(|value| value.inline().is_none())?.as_text();
    text(old).zip(text(new))
}

fn at(span: &Span) -> String {
    span.source().map(|_| format!("at {span}")).unwrap_or_default()
}

fn way(reader: &Use) -> String {
    let name = &reader.name;
    let way = match (reader.way, reader.is_of_every_key) {
        (Way::Driver, _) => "as a volume's credentials".into(),
        (Way::HelmValues, _) if name.is_empty() => "as Helm values".into(),
        (Way::HelmValues, _) => format!("as the Helm value {name}"),
        (Way::ImagePull, _) => "to pull images".into(),
        _ if reader.container.is_none() => "in a volume that nothing mounts".into(),
        (Way::EnvFrom, true) if name.is_empty() => "as variables (envFrom)".into(),
        (Way::EnvFrom, true) => format!("as variables ${name}… (envFrom)"),
        (Way::EnvFrom, false) => format!("as ${name} (envFrom)"),
        (Way::Env, _) => format!("as ${name}"),
        (Way::Volume, true) => format!("as files in {name}"),
        (Way::Volume, false) => format!("as {name}"),
        (Way::SubPath, _) => format!("as {name} (subPath)"),
    };
    if reader.optional { way + ", optional" } else { way }
}
