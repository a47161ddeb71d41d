//! Runs another program, with limits on its time and output.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use cmgen_source::{Diagnostic, MAX_FILE_BYTES, Result};

use crate::cleanup::{self, Leftover};
use crate::{duration, process_tree};

/// How long to wait for the end of stderr, which an agent that the program started may hold open.
const STDERR_GRACE: Duration = Duration::from_millis(500);
const STDERR_BYTES_KEPT: u64 = 1 << 20;
const STDERR_LINES_SHOWN: usize = 40;

pub(crate) struct Program<'a> {
    pub(crate) command: Command,
    /// What messages call it. Arguments stay out, since they can hold credentials.
    pub(crate) name: String,
    pub(crate) input: Vec<u8>,
    /// Values in the input that a message must not show, should the program repeat them.
    pub(crate) secrets: &'a [String],
    /// Set for a program that may quote secrets that cmgen does not know. Its error output is then shown only at this
    /// exit status.
    pub(crate) only_safe_status: Option<i32>,
    pub(crate) timeout: Duration,
    pub(crate) help_for_timeout: &'static str,
    pub(crate) help_if_missing: &'static str,
}

/// What a program that succeeded wrote.
pub struct Output {
    /// May hold decrypted secrets, so no message ever shows it.
    pub stdout: Vec<u8>,
    /// The last lines of stderr, fit for a message.
    pub said: String,
}

enum StopReason {
    Exit(ExitStatus),
    Timeout,
    TooMuchOutput,
    Io(io::Error),
}

impl Program<'_> {
    pub(crate) fn new(command: Command, name: String, timeout: Duration, help_if_missing: &'static str) -> Self {
        let help_for_timeout = duration::HOW_TO_WAIT_LONGER;
        Self {
            command,
            name,
            input: Vec::new(),
            secrets: &[],
            only_safe_status: None,
            timeout,
            help_for_timeout,
            help_if_missing,
        }
    }

    pub(crate) fn run(mut self) -> Result<Output> {
        process_tree::isolate(self.command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()));
        let started = cleanup::register(|| self.command.spawn(), |child| Leftover::Program(child.id()));
        let (mut child, registration) = started.map_err(|error| self.cannot_start(&error))?;
        let (mut stdin, input) = (child.stdin.take().expect("piped"), std::mem::take(&mut self.input));
        // A program need not read its input, so a failed write is no error.
        thread::spawn(move || stdin.write_all(&input));
        let stdout = read_in_background(child.stdout.take().expect("piped"), MAX_FILE_BYTES + 1);
        let stderr = read_in_background(child.stderr.take().expect("piped"), STDERR_BYTES_KEPT);

        let outcome = finish(&mut child, &stdout, Instant::now() + self.timeout);
        if matches!(outcome, Err(StopReason::Timeout | StopReason::TooMuchOutput)) {
            process_tree::stop(&[child.id()]);
            _ = child.kill().and_then(|()| child.wait());
        }
        drop(registration);
        let said = self.last_lines(&stderr);
        let status = if let Err(StopReason::Exit(status)) = &outcome { status.code() } else { None };
        let is_safe = self.only_safe_status.is_none_or(|safe| status == Some(safe));
        match outcome {
            Ok(stdout) => Ok(Output { stdout, said }),
            Err(failure) if said.is_empty() => Err(self.describe(failure)),
            Err(failure) if !is_safe => Err(self
                .describe(failure)
                .note("its error output may quote a secret, so it is hidden; run the program yourself to see it")),
            Err(failure) => Err(self.describe(failure).note(format!("its error output was: {said}"))),
        }
    }

    fn cannot_start(&self, error: &io::Error) -> Diagnostic {
        let program = self.command.get_program();
        let cause = match error.kind() {
            io::ErrorKind::NotFound if std::path::Path::new(program).is_absolute() => {
                "it, or the interpreter on its first line, was not found".to_owned()
            }
            io::ErrorKind::NotFound => format!("`{}` was not found", program.display()),
            _ => error.to_string(),
        };
        Diagnostic::new(format!("cannot run {}: {cause}", self.name)).help(self.help_if_missing)
    }

    fn describe(&self, failure: StopReason) -> Diagnostic {
        let name = &self.name;
        match failure {
            StopReason::Exit(status) => Diagnostic::new(format!("{name} failed ({status})")),
            StopReason::Timeout => {
                Diagnostic::new(format!("{name} did not finish in {:?}, and was stopped", self.timeout))
                    .help(self.help_for_timeout)
            }
            StopReason::TooMuchOutput => {
                Diagnostic::new(format!("{name} wrote more than the limit of {} MiB", MAX_FILE_BYTES >> 20))
            }
            StopReason::Io(error) => Diagnostic::new(format!("cannot wait for {name}: {error}")),
        }
    }

    fn last_lines(&self, stderr: &Receiver<Vec<u8>>) -> String {
        let deadline = Instant::now() + STDERR_GRACE;
        let chunks = std::iter::from_fn(|| stderr.recv_timeout(time_until(deadline)).ok());
        let text = String::from_utf8_lossy(&chunks.flatten().collect::<Vec<_>>()).into_owned();
        let lines: Vec<_> = text.trim().lines().collect();
        let shown = lines[lines.len().saturating_sub(STDERR_LINES_SHOWN)..].join("\n");
        self.secrets.iter().fold(shown, |shown, secret| shown.replace(secret, "<redacted>"))
    }
}

/// Passes on the first `limit` bytes as they come, and drains the rest so that the program never blocks.
fn read_in_background(pipe: impl Read + Send + 'static, limit: u64) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut pipe = pipe.take(limit);
        let mut buffer = vec![0; 64 << 10];
        loop {
            match pipe.read(&mut buffer) {
                Ok(length @ 1..) if sender.send(buffer[..length].to_vec()).is_ok() => {}
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Ok(0) if pipe.limit() == 0 => break,
                _ => return,
            }
        }
        drop(sender);
        let _ = io::copy(&mut pipe.into_inner(), &mut io::sink());
    });
    receiver
}

fn finish(child: &mut Child, stdout: &Receiver<Vec<u8>>, deadline: Instant) -> Result<Vec<u8>, StopReason> {
    let mut bytes = Vec::new();
    loop {
        match stdout.recv_timeout(time_until(deadline)) {
            Ok(chunk) => bytes.extend(chunk),
            Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) => return Err(StopReason::Timeout),
        }
    }
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(StopReason::TooMuchOutput);
    }
    // A program nearly always ends as its stdout closes, so this seldom goes round twice.
    let mut pause = Duration::from_micros(100);
    loop {
        match child.try_wait().map_err(StopReason::Io)? {
            Some(status) if status.success() => return Ok(bytes),
            Some(status) => return Err(StopReason::Exit(status)),
            None if Instant::now() >= deadline => return Err(StopReason::Timeout),
            None => thread::sleep(pause),
        }
        pause = (pause * 2).min(Duration::from_millis(50));
    }
}

fn time_until(deadline: Instant) -> Duration {
    deadline.saturating_duration_since(Instant::now())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn shell(script: &str) -> Program<'static> {
        let mut command = Command::new("sh");
        command.args(["-c", script]);
        Program::new(command, "`sh`".into(), Duration::from_secs(60), "install it")
    }

    fn failure(program: Program) -> String {
        program.run().err().expect("a failure").to_string()
    }

    #[test]
    fn passes_more_than_a_pipe_holds_in_every_direction() {
        let input = vec![b'x'; 3 << 20];
        let program = Program { input: input.clone(), ..shell("head -c 2000000 /dev/zero >&2; cat") };
        assert!(program.run().unwrap().stdout == input);
    }

    #[test]
    fn a_failure_shows_stderr_but_neither_stdout_nor_secrets() {
        let secrets = ["hunter2".to_owned()];
        let shown = failure(Program { secrets: &secrets, ..shell("echo decrypted; echo bad hunter2 >&2; exit 3") });
        assert!(shown.contains("`sh` failed (exit status: 3)") && shown.contains("bad <redacted>"), "{shown}");
        assert!(!shown.contains("decrypted"), "{shown}");
    }

    #[test]
    fn stops_a_program_that_hangs_even_with_its_output_closed() {
        for script in ["exec sleep 60", "exec sleep 60 >&-"] {
            let shown = failure(Program { timeout: Duration::from_millis(100), ..shell(script) });
            assert!(shown.contains("did not finish in 100ms"), "{shown}");
        }
    }

    #[test]
    fn stops_a_program_that_never_stops_writing() {
        assert!(failure(shell("exec cat /dev/zero")).contains("more than the limit of 64 MiB"));
    }
}
