//! A fault in a script, and the place in its text that it points to.

use sandtable_model::{Excerpt, Problem};

/// Bytes of the source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl Span {
    pub(crate) fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end.max(self.start) }
    }

    /// `message` states the fault.
    pub(crate) fn mistake(self, message: impl Into<String>) -> Mistake {
        Mistake { at: self, message: message.into(), hint: None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Mistake {
    pub(crate) at: Span,
    message: String,
    hint: Option<String>,
}

impl Mistake {
    /// `hint` gives the remedy.
    pub(crate) fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}

pub(crate) type Done<T> = Result<T, Mistake>;

pub(crate) struct Source {
    /// Every line ends in a plain line feed, however it was saved.
    pub(crate) text: String,
    line_starts: Vec<usize>,
}

impl Source {
    pub(crate) fn new(text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let later = text.match_indices('\n').map(|(at, _)| at + 1);
        Self { line_starts: [0].into_iter().chain(later).collect(), text }
    }

    pub(crate) fn at(&self, span: Span) -> &str {
        self.text.get(span.start..span.end).unwrap_or_default()
    }

    /// Lines count from 1.
    pub(crate) fn line_of(&self, span: Span) -> u32 {
        self.line_starts.partition_point(|start| *start <= span.start) as u32
    }

    pub(crate) fn line(&self, line: u32) -> &str {
        let start = self.line_starts[line.saturating_sub(1) as usize];
        self.text[start..].split('\n').next().unwrap_or_default()
    }

    pub(crate) fn problem(&self, Mistake { at, message, hint }: Mistake) -> Problem {
        let line = self.line_of(at);
        let before = Span { start: self.line_starts[line as usize - 1], end: at.start };
        let excerpt = Excerpt {
            line,
            column: self.at(before).chars().count() as u32 + 1,
            width: self.at(at).chars().take_while(|c| *c != '\n').count().max(1) as u32,
            text: self.line(line).to_owned(),
        };
        Problem { hint, ..Problem::new(message).within(excerpt) }
    }
}
