//! A text's lines, whatever their endings.

use std::collections::VecDeque;
use std::io::{BufRead, Cursor};

use crate::text::refuse_zeros;
use sandtable_words::{Problem, bail};

const LONGEST_LINE: usize = 1 << 20;
/// Looking ahead stops here, so that long lines cannot fill the memory.
const MOST_BYTES_AHEAD: usize = 4 << 20;

/// A line, with its number from 1.
pub(crate) type Line = (u32, String);

pub struct Lines {
    text: Box<dyn BufRead>,
    follows_return: bool,
    count: u32,
    ahead: VecDeque<Line>,
    bytes_ahead: usize,
}

impl Lines {
    /// `text` gives UTF-8.
    pub(crate) fn new(text: Box<dyn BufRead>) -> Self {
        Self { text, follows_return: false, count: 0, ahead: VecDeque::new(), bytes_ahead: 0 }
    }

    pub fn of_text(text: &str) -> Self {
        Self::new(Box::new(Cursor::new(text.to_owned())))
    }

    pub fn take(&mut self) -> Result<Option<Line>, Problem> {
        let Some(line) = self.ahead.pop_front() else { return self.read() };
        self.bytes_ahead -= line.1.len();
        Ok(Some(line))
    }

    /// The next lines, or as many as are left.
    pub fn peek(&mut self, count: usize) -> Result<&[Line], Problem> {
        while self.ahead.len() < count
            && self.bytes_ahead < MOST_BYTES_AHEAD
            && let Some(line) = self.read()?
        {
            self.bytes_ahead += line.1.len();
            self.ahead.push_back(line);
        }
        let ahead = self.ahead.make_contiguous();
        Ok(&ahead[..count.min(ahead.len())])
    }

    fn read(&mut self) -> Result<Option<Line>, Problem> {
        if std::mem::take(&mut self.follows_return) && self.text.fill_buf()?.starts_with(b"\n") {
            self.text.consume(1);
        }
        let mut line = vec![];
        loop {
            let buffer = self.text.fill_buf()?;
            if buffer.is_empty() && line.is_empty() {
                return Ok(None);
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            line.extend_from_slice(&buffer[..end.unwrap_or(buffer.len())]);
            self.follows_return = end.is_some_and(|end| buffer[end] == b'\r');
            let (used, is_whole) =
                (end.map_or(buffer.len(), |end| end + 1), end.is_some() || buffer.is_empty());
            self.text.consume(used);
            if line.len() > LONGEST_LINE {
                bail!("Line {} is over 1 MB long.", self.count + 1);
            }
            if is_whole {
                break;
            }
        }
        let line = String::from_utf8_lossy(&line);
        refuse_zeros(&line)?;
        self.count += 1;
        // Files that were joined keep their byte-order marks.
        Ok(Some((self.count, line.trim_start_matches('\u{feff}').to_owned())))
    }
}
