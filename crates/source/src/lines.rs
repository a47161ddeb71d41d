//! Indexes over a source's text, so that finding a position does not take longer as the text grows.

use std::ops::Range;
use std::sync::OnceLock;

/// Characters are counted ahead in blocks of this many bytes.
const BLOCK_BYTES: usize = 512;

/// Each index is made when it is first needed. Every method must be given the same text.
#[derive(Default)]
pub(crate) struct Lines {
    starts: OnceLock<Vec<u32>>,
    characters_before_block: OnceLock<Vec<usize>>,
    in_host: OnceLock<Vec<Range<usize>>>,
}

impl Lines {
    fn starts(&self, text: &str) -> &[u32] {
        self.starts.get_or_init(|| {
            let breaks = memchr::memchr_iter(b'\n', text.as_bytes());
            std::iter::once(0).chain(breaks.map(|at| at as u32 + 1)).collect()
        })
    }

    pub(crate) fn index_at(&self, text: &str, offset: usize) -> usize {
        self.starts(text).partition_point(|&start| start as usize <= offset) - 1
    }

    pub(crate) fn range(&self, text: &str, index: usize) -> Range<usize> {
        let start_of = |line| self.starts(text).get(line).map_or(text.len(), |&start| start as usize);
        let start = start_of(index);
        start..start + text[start..start_of(index + 1)].trim_end_matches(['\n', '\r']).len()
    }

    pub(crate) fn count_characters(&self, text: &str, range: Range<usize>) -> usize {
        if range.len() <= BLOCK_BYTES {
            return text[range].chars().count();
        }
        // Each character has one byte that does not continue another.
        let count = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
        let before_block = self.characters_before_block.get_or_init(|| {
            let after_block = text.as_bytes().chunks(BLOCK_BYTES).scan(0, |sum, block| {
                *sum += count(block);
                Some(*sum)
            });
            std::iter::once(0).chain(after_block).collect()
        });
        let before = |at: usize| before_block[at / BLOCK_BYTES] + count(&text.as_bytes()[at - at % BLOCK_BYTES..at]);
        before(range.end) - before(range.start)
    }

    /// Finds the content of each line in the string that the text was taken from, up to the first that is not there.
    pub(crate) fn in_host(&self, text: &str, host: &str) -> &[Range<usize>] {
        self.in_host.get_or_init(|| {
            // The lines are sought in turn, so that equal lines are told apart.
            let found = text.split('\n').map(str::trim).scan(0, |searched, line| {
                let start = *searched + host[*searched..].find(line)?;
                *searched = start + line.len();
                Some(start..*searched)
            });
            found.collect()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_the_characters_of_a_long_line() {
        let (text, lines) = ("aé€🚀".repeat(512), Lines::default());
        for start in [0, 3, 1000] {
            for end in (start..=text.len()).filter(|&end| text.is_char_boundary(end)) {
                assert_eq!(lines.count_characters(&text, start..end), text[start..end].chars().count());
            }
        }
    }
}
