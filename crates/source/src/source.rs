//! One immutable buffer of text, and where it came from.

use std::any::Any;
use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use encoding_rs::{Encoding, UTF_8};

use crate::lines::Lines;
use crate::{Diagnostic, Result, Span};

/// The largest file that cmgen reads. It also keeps every offset within a `u32`.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// The text of a file, a download, a program's output, or a string inside another source.
pub struct Source {
    path: PathBuf,
    text: String,
    bom: Option<&'static Encoding>,
    host: Option<Span>,
    secret: AtomicBool,
    lines: Lines,
    attachment: OnceLock<Box<dyn Any + Send + Sync>>,
}

impl Source {
    /// Text that is already decoded. `path` may also be a URL or a label such as `<helm>`.
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self::plain(path.into(), text.into()))
    }

    /// Decodes a file: UTF-8, unless a byte order mark says otherwise. The mark is not in the text.
    pub fn decode(path: impl Into<PathBuf>, bytes: &[u8]) -> Result<Arc<Self>> {
        let (text, encoding, malformed) = UTF_8.decode(bytes);
        let source = Arc::new(Self {
            bom: Encoding::for_bom(bytes).map(|(encoding, _)| encoding),
            ..Self::plain(path.into(), text.into_owned())
        });
        if !malformed {
            return Ok(source);
        }
        source.mark_secret(); // Garbled text cannot be told from a secret.
        let offset = source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        Err(Diagnostic::new(format!("this file is not valid {}", encoding.name()))
            .at(&source.span(offset..offset))
            .help("save it as UTF-8"))
    }

    /// Text that stands as a string at `host`, such as an inline patch.
    pub fn embedded(host: &Span, text: impl Into<String>) -> Arc<Self> {
        let path = host.path().unwrap_or(Path::new("<inline>")).to_owned();
        Arc::new(Self { host: Some(host.clone()), ..Self::plain(path, text.into()) })
    }

    fn plain(path: PathBuf, text: String) -> Self {
        let (secret, lines, attachment) = Default::default();
        Self { path, text, bom: None, host: None, secret, lines, attachment }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The encoding that the file's byte order mark named, if it had one.
    pub fn bom(&self) -> Option<&'static str> {
        self.bom.map(Encoding::name)
    }

    /// Encodes `text` as this file was encoded, so that an edit keeps its byte order mark.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let marked = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
        match self.bom() {
            None => text.into(),
            Some("UTF-16LE") => marked().flat_map(u16::to_le_bytes).collect(),
            Some("UTF-16BE") => marked().flat_map(u16::to_be_bytes).collect(),
            Some(_) => format!("\u{feff}{text}").into(),
        }
    }

    /// The string that this text was taken from, if it is not a file of its own.
    pub fn host(&self) -> Option<&Span> {
        self.host.as_ref()
    }

    /// Records that this text feeds a Secret, so that no message quotes it.
    pub fn mark_secret(&self) {
        self.secret.store(true, Ordering::Relaxed);
    }

    pub fn is_secret(&self) -> bool {
        self.secret.load(Ordering::Relaxed)
    }

    /// Keeps what a higher crate works out from this text, so that it is worked out once for all threads.
    ///
    /// A source has room for one attachment, so this returns `None` if it has one of another type.
    pub fn attachment<T: Any + Send + Sync>(&self, make: impl FnOnce() -> T) -> Option<&T> {
        self.attachment.get_or_init(|| Box::new(make())).downcast_ref()
    }

    pub fn span(self: &Arc<Self>, range: Range<usize>) -> Span {
        Span::new(Arc::clone(self), range)
    }

    pub fn whole(self: &Arc<Self>) -> Span {
        self.span(0..self.text.len())
    }

    /// Returns the line, counted from 0, that holds a byte offset.
    pub fn line_index(&self, offset: usize) -> usize {
        self.lines.index_at(&self.text, offset)
    }

    /// Returns the bytes of a line, counted from 0, without its line break.
    pub fn line_range(&self, index: usize) -> Range<usize> {
        self.lines.range(&self.text, index)
    }

    pub(crate) fn count_characters(&self, range: Range<usize>) -> usize {
        self.lines.count_characters(&self.text, range)
    }

    /// Returns where the content of a line stands in the source of this text's host.
    pub(crate) fn line_in_host(&self, index: usize) -> Option<Range<usize>> {
        let host = self.host()?;
        let found = self.lines.in_host(&self.text, host.text()).get(index)?;
        Some(host.range().start + found.start..host.range().start + found.end)
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Source({})", self.path.display())
    }
}

/// A path as a person would type it: relative to the working folder when that is near.
pub fn display_path(path: &Path) -> Cow<'_, str> {
    static WORKING_FOLDER: OnceLock<Option<PathBuf>> = OnceLock::new();
    let base = WORKING_FOLDER.get_or_init(|| std::env::current_dir().ok());
    let is_near = |relative: &PathBuf| {
        relative.components().filter(|part| *part != Component::ParentDir).count() + 1 < path.components().count()
    };
    match base.as_ref().filter(|_| path.is_absolute()).and_then(|base| pathdiff::diff_paths(path, base)) {
        Some(relative) if relative.as_os_str().is_empty() => ".".into(),
        Some(relative) if is_near(&relative) => relative.to_string_lossy().into_owned().into(),
        _ => path.to_string_lossy(),
    }
}
