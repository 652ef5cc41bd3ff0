//! A fault in a script, and the place in its text that it points to.

use sandtable_words::{Excerpt, Fix, Problem};

use crate::limits::MAX_MISTAKES;

/// Bytes of the source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end.max(self.start) }
    }

    /// `message` states the fault.
    pub fn mistake(self, message: impl Into<String>) -> Mistake {
        let (hint, mends, reach) = (None, vec![], Reach::Line);
        Mistake { at: self, message: message.into(), hint, mends, reach }
    }

    /// The empty span at its start.
    pub fn before(self) -> Self {
        Self { end: self.start, ..self }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mistake {
    pub at: Span,
    message: String,
    hint: Option<String>,
    mends: Vec<Mend>,
    pub(crate) reach: Reach,
}

/// How a mistake bears on the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reach {
    /// An earlier mistake may be its cause.
    Line,
    /// No other mistake can be its cause, as with a misspelt name.
    Itself,
    /// Nothing after it can be checked.
    Script,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Mend {
    reading: String,
    written: String,
    /// In the order of the source, and not overlapping.
    edits: Vec<(Span, String)>,
}

impl Mistake {
    pub(crate) fn reaching(self, reach: Reach) -> Self {
        Self { reach, ..self }
    }

    /// `hint` gives the remedy.
    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Offers to put `written` in its place. `reading` begins the hint "…, write `written`."
    pub fn fix(self, reading: &str, written: impl Into<String>) -> Self {
        let written = written.into();
        let edits = vec![(self.at, written.clone())];
        self.fix_by(reading, written, edits)
    }

    /// The same, for a fix that changes other places.
    pub fn fix_by(mut self, reading: &str, written: String, edits: Vec<(Span, String)>) -> Self {
        self.mends.push(Mend { reading: reading.to_owned(), written, edits });
        self
    }
}

/// Returns early with a [`Mistake`] at a span. The message and the hint are as for `format!`.
macro_rules! bail {
    ($at:expr, $($message:expr),+ $(; hint: $($hint:expr),+)?) => {
        return Err($at.mistake(format!($($message),+))$(.hint(format!($($hint),+)))?)
    };
}
pub(crate) use bail;

pub(crate) type Done<T> = Result<T, Mistake>;

#[derive(Default)]
pub struct Source {
    /// Every line ends in a plain line feed, however it was saved.
    pub text: String,
    line_starts: Vec<usize>,
}

impl Source {
    pub fn new(text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let later = text.match_indices('\n').map(|(at, _)| at + 1);
        Self { line_starts: [0].into_iter().chain(later).collect(), text }
    }

    pub fn at(&self, span: Span) -> &str {
        self.text.get(span.start..span.end).unwrap_or_default()
    }

    /// Lines count from 1.
    pub fn line_of(&self, span: Span) -> u32 {
        self.line_starts.partition_point(|start| *start <= span.start) as u32
    }

    pub fn line(&self, line: u32) -> &str {
        let start = self.line_starts[line.saturating_sub(1) as usize];
        let end =
            self.line_starts.get(line.max(1) as usize).map_or(self.text.len(), |next| next - 1);
        &self.text[start..end]
    }

    /// What stands before a span on its line.
    pub fn margin(&self, span: Span) -> &str {
        self.text[..span.start].rsplit('\n').next().unwrap_or_default()
    }

    /// `edits` are in the order of the source.
    pub fn edited(&self, edits: &[(Span, String)]) -> String {
        let mut text = self.text.clone();
        edits.iter().rev().for_each(|(at, new)| text.replace_range(at.start..at.end, new));
        text
    }

    /// The first, carrying the others. `None` if there are none.
    pub(crate) fn problems(&self, mistakes: Vec<Mistake>) -> Option<Problem> {
        let mut all = mistakes.into_iter().take(MAX_MISTAKES).map(|mistake| self.problem(mistake));
        let mut first = all.next()?;
        first.excerpt.as_mut()?.later = all.collect();
        Some(first)
    }

    pub fn problem(&self, Mistake { at, message, hint, mends, .. }: Mistake) -> Problem {
        let offers =
            mends.iter().map(|mend| format!("{}, write `{}`.", mend.reading, mend.written));
        let hint =
            Some(Vec::from_iter(offers.chain(hint)).join(" ")).filter(|hint| !hint.is_empty());
        let fix =
            |Mend { reading, written, edits }| Fix { reading, written, rules: self.edited(&edits) };
        let line = self.line_of(at);
        let before = Span { start: self.line_starts[line as usize - 1], end: at.start };
        let excerpt = Excerpt {
            line,
            column: self.at(before).chars().count() as u32 + 1,
            width: self.at(at).chars().take_while(|c| *c != '\n').count().max(1) as u32,
            text: self.line(line).to_owned(),
            fixes: mends.into_iter().map(fix).collect(),
            later: vec![],
        };
        Problem { hint, ..Problem::new(message).within(excerpt) }
    }
}
