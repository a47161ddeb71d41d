//! Standard output for results, standard error for all else.

use std::io::{self, IsTerminal, Write};

use cmgen_source::{Colour, Diagnostic, Level, Result};

/// Colour is for a terminal, unless `NO_COLOR` says otherwise.
pub(crate) fn colour_for(stream: &impl IsTerminal) -> Colour {
    let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    if stream.is_terminal() && !is_refused { Colour::On } else { Colour::Off }
}

/// Prints a result. A reader that has gone away is no error, so the command keeps its status.
pub(crate) fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Diagnostic::new(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

pub(crate) fn error(diagnostic: &Diagnostic) {
    diagnostic.clone().into_errors().iter().for_each(|error| report(error, Level::Error));
}

pub(crate) fn warning(diagnostic: &Diagnostic) {
    report(diagnostic, Level::Warning);
}

/// A line about the run, which is no result.
pub(crate) fn notice(text: &str) {
    writeln!(io::stderr(), "{}", cmgen_source::printable(text)).ok();
}

fn report(diagnostic: &Diagnostic, level: Level) {
    // With standard error gone, there is nowhere left to complain.
    writeln!(io::stderr(), "{}", diagnostic.render(level, None, colour_for(&io::stderr()))).ok();
}
