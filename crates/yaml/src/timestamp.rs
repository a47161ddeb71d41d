//! The dates and times that go-yaml recognises, and the form in which Go prints them.

use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Timestamp {
    year: u16,
    month: u16,
    day: u16,
    hour: u16,
    minute: u16,
    second: u16,
    nanoseconds: u32,
    offset_minutes: i16,
}

impl Timestamp {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        if text.as_bytes().get(4) != Some(&b'-') {
            return None;
        }
        let mut rest = UnreadText(text);
        let year = rest.number(4, 4, 9999)?;
        let month = rest.after('-')?.number(1, 2, 12).filter(|&month| month > 0)?;
        let day = rest.after('-')?.number(1, 2, days_in(year, month)).filter(|&day| day > 0)?;
        let date = Self { year, month, day, ..Self::default() };
        if rest.0.is_empty() {
            return Some(date);
        }
        let has_zone = !rest.0.starts_with(' ');
        rest.0 = if has_zone { rest.0.strip_prefix(['T', 't'])? } else { rest.0.trim_start_matches(' ') };
        let timestamp = Self {
            hour: rest.number(1, 2, 23)?,
            minute: rest.after(':')?.number(1, 2, 59)?,
            second: rest.after(':')?.number(1, 2, 59)?,
            nanoseconds: rest.fraction()?,
            offset_minutes: if has_zone { rest.zone()? } else { 0 },
            ..date
        };
        rest.0.is_empty().then_some(timestamp)
    }
}

fn days_in(year: u16, month: u16) -> u16 {
    let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    match month {
        2 => 28 + u16::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

/// The text that is still to be read.
struct UnreadText<'a>(&'a str);

impl<'a> UnreadText<'a> {
    fn after(&mut self, separator: char) -> Option<&mut Self> {
        self.0 = self.0.strip_prefix(separator)?;
        Some(self)
    }

    fn digits(&mut self, at_most: usize) -> &'a str {
        let digits;
        (digits, self.0) = self.0.split_at(self.0.bytes().take(at_most).take_while(u8::is_ascii_digit).count());
        digits
    }

    fn number(&mut self, min_digits: usize, max_digits: usize, max: u16) -> Option<u16> {
        let digits = self.digits(max_digits);
        digits.parse().ok().filter(|&number| digits.len() >= min_digits && number <= max)
    }

    fn fraction(&mut self) -> Option<u32> {
        let Some(rest) = self.0.strip_prefix(['.', ',']) else { return Some(0) };
        self.0 = rest;
        let digits = self.digits(9);
        self.digits(usize::MAX);
        Some(digits.parse::<u32>().ok()? * 10u32.pow(9 - digits.len() as u32))
    }

    fn zone(&mut self) -> Option<i16> {
        if self.after('Z').is_some() {
            return Some(0);
        }
        let sign = if self.0.starts_with('-') { -1 } else { 1 };
        self.0 = self.0.strip_prefix(['+', '-'])?;
        let minutes = self.number(2, 2, 24)? * 60 + self.after(':')?.number(2, 2, 60)?;
        Some(sign * minutes as i16)
    }
}

/// Writes RFC 3339, without trailing zeros in the fraction.
impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { year, month, day, hour, minute, second, nanoseconds, offset_minutes } = *self;
        write!(f, "{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")?;
        if nanoseconds > 0 {
            write!(f, ".{}", format!("{nanoseconds:09}").trim_end_matches('0'))?;
        }
        let (sign, minutes) = (if offset_minutes < 0 { '-' } else { '+' }, offset_minutes.abs());
        if minutes == 0 { f.write_str("Z") } else { write!(f, "{sign}{:02}:{:02}", minutes / 60, minutes % 60) }
    }
}
