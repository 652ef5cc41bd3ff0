//! An answer as text to paste into a forum, a chat or a blog. A visitor's words stay words in each.

use sandtable_scenario::Setup;

use crate::{Figure, Headline, Report, Stakes};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Markup {
    BbCode,
    Markdown,
    Plain,
}

pub struct Post {
    title: String,
    items: Vec<String>,
    values: String,
    notes: Vec<String>,
}

impl Post {
    pub fn new(credit: &str, setup: &Setup, report: &Report) -> Self {
        let shown = Some(report.shown_outcomes(setup))
            .filter(|shown| shown.len() > 1)
            .into_iter()
            .flatten();
        let outcomes = shown
            .map(|outcome| format!("{}: {}", outcome.label, Figure::chance(report, &outcome.key)));
        let measures =
            setup.measures.iter().filter(|measure| measure.charted && measure.has_mean());
        let method = format!("{}. {credit}", report.method_in_words(&setup.trial));
        Self {
            title: Headline::new(setup, report)
                .map(|headline| headline.to_string())
                .unwrap_or_default(),
            items: outcomes
                .chain(
                    measures
                        .map(|m| format!("{}: {}", m.mean_label(), Figure::of_measure(m, report))),
                )
                .collect(),
            values: setup.values_in_words(),
            notes: setup
                .warnings()
                .iter()
                .map(|warning| format!("The script has a warning. {warning}"))
                .chain(report.aim.map(|aim| Stakes::assumptions(setup, aim.play)))
                .chain([method])
                .collect(),
        }
    }

    /// Leads with a study's `sentences` and `rows` instead, if it has any.
    pub fn of_study(self, sentences: &[String], rows: &[String]) -> Self {
        let Some((title, more)) = sentences.split_first() else { return self };
        let alone = format!("At the values below: {}", self.title);
        Self {
            title: title.clone(),
            items: rows.into(),
            notes: [more, &[alone, self.values], &self.notes].concat(),
            values: String::new(),
        }
    }

    /// `link` is an address, or else the bare scenario for pasting into Sandtable.
    pub fn write(&self, markup: Markup, link: &str) -> String {
        let text = |text: &String| escape(markup, text);
        let (title, notes) = (
            text(&self.title),
            Vec::from_iter(
                [&self.values]
                    .into_iter()
                    .chain(&self.notes)
                    .filter(|note| !note.is_empty())
                    .map(text),
            )
            .join("\n\n"),
        );
        let items = |bullet: &str| {
            self.items.iter().map(|item| format!("{bullet}{}\n", text(item))).collect::<String>()
        };
        let address =
            link.replace('[', "%5B").replace(']', "%5D").replace('(', "%28").replace(')', "%29");
        let last = match (markup, link.starts_with('#')) {
            (Markup::Markdown, true) => {
                format!("To try it, paste this into Sandtable’s shelf: `{link}`")
            }
            (_, true) => format!("To try it, paste this into Sandtable’s shelf: {link}"),
            (Markup::BbCode, _) => format!("[url={address}]Try it in Sandtable[/url]"),
            (Markup::Markdown, _) => format!("[Try it in Sandtable]({address})"),
            (Markup::Plain, _) => format!("Try it in Sandtable: {link}"),
        };
        match markup {
            Markup::BbCode => {
                let list = if self.items.is_empty() {
                    String::new()
                } else {
                    format!("[list]\n{}[/list]", items("[*]"))
                };
                format!("[b]{title}[/b]\n{list}\n{notes}\n\n{last}")
            }
            Markup::Markdown => format!("**{title}**\n\n{}\n{notes}\n\n{last}", items("- ")),
            Markup::Plain => format!("{title}\n\n{}\n{notes}\n\n{last}", items("- ")),
        }
    }
}

fn escape(markup: Markup, text: &str) -> String {
    let mut escaped = String::new();
    let mut is_leading = true;
    for c in text.chars().map(|c| if c.is_control() { ' ' } else { c }) {
        match (markup, c) {
            // BBCode has no escape, but a space of no width breaks a tag, or HTML that a forum lets in.
            (Markup::BbCode, '[' | '<') => escaped.extend([c, '\u{200b}']),
            (Markup::Markdown, _)
                if "\\`*_[]<>#|~^&@!".contains(c) || (is_leading && "-+=.)".contains(c)) =>
            {
                escaped.extend(['\\', c])
            }
            _ => escaped.push(c),
        }
        is_leading &= c.is_ascii_digit() || c == ' ';
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_in_a_name_is_broken() {
        assert_eq!(escape(Markup::BbCode, "[/url]").replace('\u{200b}', "·"), "[·/url]");
        assert_eq!(
            escape(Markup::Markdown, "1. [a](b) <i> *c*\n# d"),
            r"1\. \[a\](b) \<i\> \*c\* \# d"
        );
    }
}
