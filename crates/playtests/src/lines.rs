//! A file's lines, whatever its encoding and line endings.

use std::collections::VecDeque;
use std::io::Read;

use sandtable_model::text::{ByteOrder, byte_order, from_bytes};
use sandtable_model::{MAX_RESULTS_BYTES, Problem};

const CHUNK: u64 = 256 * 1024;
const LONGEST_LINE: usize = 1 << 20;

/// A line, with its number from 1.
pub(crate) type Line = (u32, String);

pub(crate) struct Lines {
    file: Box<dyn Read>,
    size: u64,
    is_spent: bool,
    utf16: Option<ByteOrder>,
    /// The first half of a character of UTF-16 that a chunk ended in.
    half: Option<u16>,
    /// The line so far.
    partial: Vec<u8>,
    follows_return: bool,
    count: u32,
    ready: VecDeque<Line>,
}

impl Lines {
    pub(crate) fn new(file: Box<dyn Read>) -> Result<Self, Problem> {
        let (partial, ready) = Default::default();
        let mut lines = Self {
            file,
            size: 0,
            is_spent: false,
            utf16: None,
            half: None,
            partial,
            follows_return: false,
            count: 0,
            ready,
        };
        let head = lines.chunk()?;
        lines.utf16 = byte_order(&head);
        refuse_all_but_text(&head, lines.utf16.is_some())?;
        lines.take_in(head)?;
        Ok(lines)
    }

    pub(crate) fn next(&mut self) -> Result<Option<Line>, Problem> {
        self.fill(1)?;
        Ok(self.ready.pop_front())
    }

    /// The next lines, or as many as are left.
    pub(crate) fn peek(&mut self, count: usize) -> Result<&[Line], Problem> {
        self.fill(count)?;
        let ready = self.ready.make_contiguous();
        Ok(&ready[..count.min(ready.len())])
    }

    fn fill(&mut self, count: usize) -> Result<(), Problem> {
        while self.ready.len() < count && !self.is_spent {
            let chunk = self.chunk()?;
            self.take_in(chunk)?;
        }
        Ok(())
    }

    fn chunk(&mut self) -> Result<Vec<u8>, Problem> {
        let mut chunk = Vec::with_capacity(CHUNK as usize);
        let read = self.file.by_ref().take(CHUNK).read_to_end(&mut chunk);
        let read =
            read.map_err(|error| Problem::new(format!("It cannot be read: {error}.")))? as u64;
        self.size += read;
        self.is_spent = read < CHUNK;
        if self.size > MAX_RESULTS_BYTES {
            let limit = MAX_RESULTS_BYTES >> 20;
            return Err(Problem::new(format!("It is over the limit of {limit} MB."))
                .hint("Split it into smaller files."));
        }
        Ok(chunk)
    }

    fn take_in(&mut self, mut chunk: Vec<u8>) -> Result<(), Problem> {
        if let Some(order) = self.utf16 {
            let units = chunk.chunks_exact(2).map(|pair| order([pair[0], pair[1]]));
            let mut units: Vec<_> = self.half.take().into_iter().chain(units).collect();
            self.half = units.pop_if(|last| (0xd800..0xdc00).contains(last));
            chunk = String::from_utf16_lossy(&units).into_bytes();
        }
        for byte in chunk {
            match byte {
                // PowerShell appends UTF-16 to a file of any encoding. Without its zeros it reads.
                0 => continue,
                b'\n' if self.follows_return => {}
                b'\n' | b'\r' => self.end_line(),
                _ if self.partial.len() < LONGEST_LINE => self.partial.push(byte),
                _ => {
                    let line = self.count + 1;
                    return Err(Problem::new(format!(
                        "Line {line} is over 1 MB long, so these are not results."
                    )));
                }
            }
            self.follows_return = byte == b'\r';
        }
        if self.is_spent && !self.partial.is_empty() {
            self.end_line();
        }
        Ok(())
    }

    fn end_line(&mut self) {
        let marks: [&[u8]; 2] = [b"\xef\xbb\xbf", b"\xff\xfe"];
        let bytes =
            marks.iter().find_map(|mark| self.partial.strip_prefix(*mark)).unwrap_or(&self.partial);
        let text = from_bytes(bytes);
        self.count += 1;
        self.ready.push_back((self.count, text));
        self.partial.clear();
    }
}

fn refuse_all_but_text(head: &[u8], is_utf16: bool) -> Result<(), Problem> {
    if head.starts_with(b"PK\x03\x04") || head.starts_with(b"\xd0\xcf\x11\xe0") {
        let problem = Problem::new("It is a workbook, or some other packed file.");
        return Err(problem.hint("Copy its cells and paste them, or save it as CSV."));
    }
    let is_binary = !is_utf16 && head.iter().take(512).any(|byte| (1..=6).contains(byte));
    if is_binary || head.starts_with(b"%PDF") || head.starts_with(b"{\\rtf") {
        return Err(Problem::new("It is not plain text.")
            .hint("Copy its text and paste that, or save it as text."));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: Vec<u8>) -> Vec<String> {
        let mut lines = Lines::new(Box::new(std::io::Cursor::new(bytes))).unwrap();
        std::iter::from_fn(|| lines.next().unwrap()).map(|(_, line)| line).collect()
    }

    #[test]
    fn nothing_is_lost_where_chunks_meet() {
        for short_by in 0..4 {
            let long = "x".repeat(CHUNK as usize / 2 - 1 - short_by) + "🎲";
            let utf16 = format!("{long}\r\né").encode_utf16().flat_map(u16::to_le_bytes).collect();
            assert_eq!(read(utf16), [&long, "é"]);
            let long = "x".repeat(CHUNK as usize - 2 - short_by) + "é";
            assert_eq!(read(format!("{long}\r\nb").into_bytes()), [&long, "b"]);
        }
    }

    #[test]
    fn each_line_may_have_its_own_encoding() {
        assert_eq!(
            read(b"\xe9 \x96\x9f\r\xc3\xa9\n\xff\xfeb\0\r\0\n\0c\0".to_vec()),
            ["é –Ÿ", "é", "b", "c"]
        );
    }

    #[test]
    fn the_limit_on_size_is_met_exactly() {
        let read = |size: u64| {
            let mut lines = Lines::new(Box::new(b"abcd\n".chain(std::io::repeat(0)).take(size)))?;
            lines.peek(2).map(<[Line]>::len)
        };
        assert_eq!(read(MAX_RESULTS_BYTES), Ok(1));
        assert!(read(MAX_RESULTS_BYTES + 1).unwrap_err().message.contains("200 MB"));
    }
}
