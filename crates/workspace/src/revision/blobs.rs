//! Reads files from git through one long-running `git cat-file`.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Mutex, PoisonError};

use cmgen_external::Git;

fn complaint(stderr: &[u8]) -> io::Error {
    let stderr = String::from_utf8_lossy(stderr);
    io::Error::other(format!("git reported: {}", stderr.lines().last().unwrap_or("nothing")))
}

/// The process starts at the first read, and again after one that failed.
pub(super) struct Blobs {
    git: Git,
    arguments: &'static [&'static str],
    process: Mutex<Option<Process>>,
}

impl Blobs {
    pub(super) fn as_stored(git: Git) -> Self {
        Self { git, arguments: &["cat-file", "--batch"], process: Mutex::default() }
    }

    /// With the line endings and filters that `.gitattributes` asks for.
    pub(super) fn as_checked_out(git: Git) -> Self {
        Self { git, arguments: &["cat-file", "--batch", "--filters"], process: Mutex::default() }
    }

    /// `path`, relative to the root, chooses the filters.
    pub(super) fn read(&self, id: &str, path: Option<&Path>, max_bytes: u64) -> io::Result<Vec<u8>> {
        let mut slot = self.process.lock().unwrap_or_else(PoisonError::into_inner);
        let mut process = slot.take().map_or_else(|| Process::start(self.git.command(self.arguments)), Ok)?;
        let bytes = process.read(id, path, max_bytes)?;
        *slot = Some(process);
        Ok(bytes)
    }
}

struct Process {
    child: Child,
    requests: ChildStdin,
    answers: BufReader<ChildStdout>,
    /// A file, since a pipe that no one empties would stop a talkative filter.
    stderr: File,
    /// A name that is no object's, and that no file can hold.
    marker: String,
}

impl Process {
    fn start(mut command: Command) -> io::Result<Self> {
        let stderr = tempfile::tempfile()?;
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(stderr.try_clone()?).spawn()?;
        let (requests, answers) = child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let marker = format!("..end.{:x}", RandomState::new().hash_one(child.id()));
        Ok(Self { child, requests, answers: BufReader::new(answers), stderr, marker })
    }

    /// git announces a file's size from before its filters, so the end is found by the answer to a second request.
    fn read(&mut self, id: &str, path: Option<&Path>, max_bytes: u64) -> io::Result<Vec<u8>> {
        let path = path.map_or(String::new(), |path| {
            let names: Vec<_> = path.iter().map(|name| name.to_string_lossy().replace('\n', "?")).collect();
            format!(" {}", names.join("/"))
        });
        self.requests.write_all(format!("{id}{path}\n{}\n", self.marker).as_bytes())?;

        let mut header = String::new();
        self.answers.read_line(&mut header)?;
        if header.ends_with(" missing\n") {
            return Err(io::Error::other("git does not have its content; fetch that commit in full"));
        }
        let end = format!("\n{} missing\n", self.marker);
        let mut answer = (&mut self.answers).take(max_bytes + end.len() as u64);
        let mut bytes = Vec::new();
        while !bytes.ends_with(end.as_bytes()) {
            match answer.read_until(b'\n', &mut bytes)? {
                0 if answer.limit() == 0 => return Err(io::ErrorKind::FileTooLarge.into()),
                0 => return Err(self.last_words()?),
                _ => {}
            }
        }
        bytes.truncate(bytes.len() - end.len());
        Ok(bytes)
    }

    fn last_words(&mut self) -> io::Result<io::Error> {
        let mut stderr = Vec::new();
        self.stderr.rewind()?;
        self.stderr.read_to_end(&mut stderr)?;
        Ok(complaint(&stderr))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // It only reads, and may be in the middle of an answer that is too long to wait for.
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
