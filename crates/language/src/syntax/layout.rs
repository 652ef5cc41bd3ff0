//! Lines and their indentation, and the brackets that join lines together.

use super::lexer::{Lexer, Token, is_blank, is_invisible};
use crate::limits::MAX_NESTING;
use crate::mistake::{Done, Mistake, Span, bail};

pub(super) type Tokens = Vec<(Token, Span)>;

/// A whole script, with a token wherever a block begins or ends.
pub(super) fn tokens(source: &str) -> Done<Tokens> {
    let tab = tab_width(source);
    let mut tokens = Tokens::new();
    // A forum may have indented every line, so the first sets the margin.
    let mut margins = vec![];
    for (token, at) in unindented(source, Span { start: 0, end: source.len() })? {
        let starts_a_line = tokens.last().is_none_or(|(last, _)| *last == Token::Newline);
        match token {
            Token::Newline if starts_a_line => continue,
            Token::End => {
                let after = tokens.last().map_or(0, |(_, last)| last.end);
                let at = Span { start: after, end: after };
                tokens.extend((!starts_a_line).then_some((Token::Newline, at)));
                tokens.extend(margins.iter().skip(1).map(|_| (Token::Dedent, at)));
                tokens.push((Token::End, at));
                break;
            }
            _ if starts_a_line => {
                let line = source[..at.start].rsplit('\n').next().unwrap_or_default();
                indent(&mut margins, width(line, tab), at, &mut tokens)?;
            }
            _ => {}
        }
        tokens.push((token, at));
    }
    Ok(tokens)
}

fn indent(margins: &mut Vec<usize>, width: usize, at: Span, tokens: &mut Tokens) -> Done<()> {
    if margins.last().is_none_or(|margin| width > *margin) {
        tokens.extend((!margins.is_empty()).then_some((Token::Indent, at)));
        margins.push(width);
    }
    if !margins.contains(&width) {
        bail!(at, "This line does not line up with any block above it.";
            hint: "Lines of one block start with the same number of spaces.");
    }
    while margins.pop_if(|margin| *margin > width).is_some() {
        tokens.push((Token::Dedent, at));
    }
    // The first margin is the script's own, and no block's.
    if margins.len() > MAX_NESTING + 1 { Err(too_deep(at, "blocks")) } else { Ok(()) }
}

/// Where tabs and spaces are mixed, a tab stands for the narrowest indentation made of spaces.
fn tab_width(source: &str) -> usize {
    let is_code =
        |line: &&str| !line.trim_start().is_empty() && !line.trim_start().starts_with('#');
    let lines = Vec::from_iter(source.lines().filter(is_code));
    let opens_a_block =
        |line: &str| line.split('#').next().is_some_and(|code| code.trim_end().ends_with(':'));
    let firsts = lines.windows(2).filter(|pair| opens_a_block(pair[0]) && width(pair[0], 1) == 0);
    let spaced = firsts.filter(|pair| !pair[1].starts_with('\t')).map(|pair| width(pair[1], 4));
    spaced.filter(|width| *width > 0).min().unwrap_or(4)
}

fn width(line: &str, tab: usize) -> usize {
    let margin = line.chars().take_while(|c| is_blank(*c)).filter(|c| !is_invisible(*c));
    margin.fold(0, |width, c| if c == '\t' { (width / tab + 1) * tab } else { width + 1 })
}

/// Tokens whose brackets match, with no line breaks inside them.
pub(super) fn unindented(source: &str, within: Span) -> Done<Tokens> {
    let mut lexer = Lexer::new(source, within);
    let (mut tokens, mut open) = (Tokens::new(), Vec::<(&str, Span)>::new());
    loop {
        let (token, at) = lexer.next()?;
        match token {
            Token::Newline if !open.is_empty() => continue,
            Token::Sign("(") => open.push((")", at)),
            Token::Sign("[") => open.push(("]", at)),
            Token::Sign("{") => open.push(("}", at)),
            Token::Sign(closing @ (")" | "]" | "}")) => match open.pop() {
                Some((wanted, _)) if wanted == closing => {}
                Some(opened) => return Err(unclosed(opened)),
                None => {
                    bail!(at, "This `{closing}` closes nothing.";
                        hint: "Remove it, or add the bracket that opens it.");
                }
            },
            Token::End => {
                tokens.push((token, at));
                return open.pop().map_or(Ok(tokens), |opened| Err(unclosed(opened)));
            }
            _ => {}
        }
        if open.len() > MAX_NESTING {
            return Err(too_deep(at, "brackets"));
        }
        tokens.push((token, at));
    }
}

fn unclosed((wanted, at): (&str, Span)) -> Mistake {
    at.mistake("This bracket is never closed.").hint(format!("Add its `{wanted}`."))
}

fn too_deep(at: Span, what: &str) -> Mistake {
    at.mistake(format!("There are more than {MAX_NESTING} {what} inside each other here."))
        .hint("Split this into smaller steps.")
}
