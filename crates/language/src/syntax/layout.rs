//! Lines and their indentation, and the brackets that join lines together.

use super::lexer::{Lexer, Token, is_blank, is_invisible};
use crate::limits::{MAX_MISTAKES, MAX_NESTING};
use crate::mistake::{Done, Mistake, Reach, Span, bail};

pub(super) type Tokens = Vec<(Token, Span)>;

/// A whole script, with a token wherever a block begins or ends.
pub(super) fn tokens(source: &str, mistakes: &mut Vec<Mistake>) -> Tokens {
    let tab = tab_width(source);
    let mut tokens = Tokens::new();
    // A forum may have indented every line, so the first sets the margin.
    let (mut margins, mut mended) = (vec![], None);
    for (token, at) in unindented(source, Span { start: 0, end: source.len() }, mistakes) {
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
                let mut width = width(before(source, at), tab);
                mended = mended.filter(|(written, _)| width >= *written);
                if let Some((_, meant)) = mended.filter(|(written, _)| width == *written) {
                    width = meant;
                } else if margins.last().is_some_and(|last| width < *last)
                    && !margins.contains(&width)
                {
                    let mistake = at.mistake("This line does not line up with any block above it.");
                    mistakes.push(
                        mistake.hint("Lines of one block start with the same number of spaces."),
                    );
                    let meant = nearest_margin(&margins, width, &source[at.start..at.end]);
                    (mended, width) = (Some((width, meant)), meant);
                }
                indent(&mut margins, width, at, &mut tokens);
                // The first margin is the script's own, and no block's.
                if margins.len() > MAX_NESTING + 1 {
                    mistakes.push(too_deep(at, "blocks").reaching(Reach::Script));
                    return vec![(Token::End, at)];
                }
            }
            _ => {}
        }
        tokens.push((token, at));
    }
    tokens
}

/// What stands before a token on its line.
fn before(source: &str, at: Span) -> &str {
    source[..at.start].rsplit('\n').next().unwrap_or_default()
}

/// Between two that are as near, an `else` closes the block and any other word stays in it.
fn nearest_margin(margins: &[usize], width: usize, word: &str) -> usize {
    let closes = ["elif", "else"].contains(&word);
    let distance = |margin: &usize| (margin.abs_diff(width), (*margin > width) == closes);
    margins.iter().copied().min_by_key(distance).unwrap_or(width)
}

fn indent(margins: &mut Vec<usize>, width: usize, at: Span, tokens: &mut Tokens) {
    if margins.last().is_none_or(|margin| width > *margin) {
        tokens.extend((!margins.is_empty()).then_some((Token::Indent, at)));
        margins.push(width);
    }

    while margins.pop_if(|margin| *margin > width).is_some() {
        tokens.push((Token::Dedent, at));
    }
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

/// Tokens whose brackets match, with no line breaks inside them. Brackets that do not match are `Broken`.
pub(super) fn unindented(source: &str, within: Span, mistakes: &mut Vec<Mistake>) -> Tokens {
    let (lexed, unread) = Lexer::new(source, within).all();
    let (mut tokens, mut rest, mut unread) = (Tokens::new(), &lexed[..], unread.into_iter());
    while !rest.is_empty() {
        if mistakes.len() > MAX_MISTAKES {
            tokens.push((Token::End, rest[0].1));
            break;
        }
        let matched = joined_line(rest).map_err(|_| indented_line(source, rest));
        let (Ok(length) | Err(length)) = matched;
        let line = rest.split_off(..length).unwrap_or_default();
        let broken = line.iter().filter(|(token, _)| *token == Token::Broken).count();
        let first = Vec::from_iter(unread.by_ref().take(broken)).into_iter().next();
        mistakes.extend(first.or_else(|| joined_line(line).err()));
        for (nth, (token, at)) in (1..).zip(line) {
            match token {
                Token::Newline if nth < length => {}
                Token::Sign("(" | "[" | "{" | ")" | "]" | "}") if matched.is_err() => {
                    tokens.push((Token::Broken, *at))
                }
                _ => tokens.push((token.clone(), *at)),
            }
        }
    }
    tokens
}

/// How many tokens a line has, with the lines that hang from it. For where brackets are no guide.
fn indented_line(source: &str, tokens: &[(Token, Span)]) -> usize {
    let margin = |at: Span| width(before(source, at), 4);
    let ends = |at: &usize| {
        let next = tokens[*at..].iter().find(|(token, _)| *token != Token::Newline);
        let hangs = next.is_some_and(|(token, at)| {
            margin(*at) > margin(tokens[0].1) || matches!(token, Token::Sign(")" | "]" | "}"))
        });
        tokens[at - 1].0 == Token::Sign(":") || !hangs
    };
    let is_a_break =
        |at: &usize| tokens[*at].0 == Token::Newline && tokens[at - 1].0 != Token::Newline;
    (1..tokens.len()).filter(is_a_break).find(ends).map_or(tokens.len(), |at| at + 1)
}

/// How many tokens a line has, with the lines that its brackets join to it.
fn joined_line(tokens: &[(Token, Span)]) -> Done<usize> {
    let mut open = Vec::<(&str, Span)>::new();
    for (length, &(ref token, at)) in (1..).zip(tokens) {
        match *token {
            Token::Newline | Token::End if open.is_empty() => return Ok(length),
            // A block cannot open within round brackets, so they must have been left open.
            Token::Newline if tokens[length - 2].0 == Token::Sign(":") => {
                if let Some(opened @ (")", _)) = open.last() {
                    return Err(unclosed(*opened));
                }
            }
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

            _ => {}
        }
        if open.len() > MAX_NESTING {
            return Err(too_deep(at, "brackets"));
        }
    }
    open.pop().map_or(Ok(tokens.len()), |opened| Err(unclosed(opened)))
}

fn unclosed((wanted, at): (&str, Span)) -> Mistake {
    at.mistake("This bracket is never closed.").hint(format!("Add its `{wanted}`."))
}

fn too_deep(at: Span, what: &str) -> Mistake {
    at.mistake(format!("There are more than {MAX_NESTING} {what} inside each other here."))
        .hint("Split this into smaller steps.")
}
