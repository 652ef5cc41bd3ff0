//! The two kinds of reason for which a file is refused.

use sandtable_words::Problem;

pub(crate) fn refusal(message: impl Into<String>, hint: &str) -> Problem {
    Problem::new(message).hint(hint)
}

pub(crate) fn over_the_limit(limit: &str) -> Problem {
    Problem::new(format!("It is over the limit of {limit}."))
}
