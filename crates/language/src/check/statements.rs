//! Statements, and where each kind may stand.

use super::Checker;
use super::endings::label;
use crate::checked::{Action, Term};
use crate::mistake::{Done, Span, bail};
use crate::syntax::{Block, Comparison, Expr, Phrase, Piece, Relation, Says, Shape, Statement};
use crate::types::Kind;

impl<'a> Checker<'a> {
    pub(super) fn top_level(&mut self, into: &mut Vec<Action>) -> Done<()> {
        let mut has_turns = false;
        for statement in self.script {
            let at = statement.at;
            self.spoiling(statement, &mut |checker| {
        match &statement.says {
            Says::Title(_) if checker.out.title.is_some() => {
                bail!(at, "The script has a title already."; hint: "Use `about` for a note.");
            }
            Says::Title(title) => checker.out.title = Some(label(&title.text, title.at)?),
            Says::About(about) => checker.out.about.push(about.text.clone()),
            Says::Section(title, _) => _ = label(&title.text, title.at)?,
            Says::Army(army) if checker.is_a_battle() => checker.battle_army(army, into)?,
                    Says::Army(army) => checker.army(army, into)?,
                    Says::Battle(..) => {}
                    Says::Input(_) | Says::Roster(_) | Says::Function(_) | Says::Measure(_) | Says::Track(_) | Says::Headline(_) | Says::Aim(..) => {}
            Says::Unit(unit) => checker.unit(unit, into)?,
            Says::EachTurn(_) if has_turns => {
                bail!(at, "A script has only one `each turn`.";
                    hint: "Put the phases of a turn one after another in it, or use `while`.");
            }
            Says::EachTurn(body) => {
                has_turns = true;
                checker.turns(body, at, into)?;
            }
            _ => checker.statement(statement, into)?,
        }
        Ok(())
    })?;
        }
        Ok(())
    }

    pub(super) fn block(&mut self, block: &'a [Statement]) -> Done<Vec<Action>> {
        let mut actions = vec![];
        for statement in block {
            self.spoiling(statement, &mut |checker| checker.statement(statement, &mut actions))?;
        }
        Ok(actions)
    }

    fn statement(&mut self, statement: &'a Statement, into: &mut Vec<Action>) -> Done<()> {
        self.doubt_reaching(statement.at);
        self.part(statement.at, |checker| checker.says(&statement.says, statement.at, into))
    }

    fn says(&mut self, says: &'a Says, at: Span, into: &mut Vec<Action>) -> Done<()> {
        let action = match says {
            Says::Assign(targets, value) => return self.assignment(targets, value, into),
            Says::Update(target, operator, value) => {
                return self.update(target, *operator, value, into);
            }
            Says::For(target, items, body) => return self.for_loop(target, items, body, into),
            Says::Broken(words, body) => {
                self.spoil_words(words);
                return self.stray_block(body);
            }
            Says::Pass | Says::Global(_) => return Ok(()),
            Says::Expression(expr) => Action::Do(self.for_its_effect(expr)?),
            Says::If(branches, otherwise) => {
                self.question_rolling_again(branches, at);
                self.doubt_a_hidden_branch(branches);
                self.branches(branches, otherwise)?
            }
            Says::While(condition, body) => self.while_loop(condition, body, at)?,
            Says::Break => self.leave_loop(true, at)?,
            Says::Continue => self.leave_loop(false, at)?,
            Says::Return(value) => self.leave_function(value.as_ref(), at)?,
            Says::End { key, label } => self.end(key, label.as_ref())?,
            Says::Say(phrase) => Action::Say(self.phrase(phrase, "`say`")?),
            _ => {
                match says {
                    Says::Input(line) => _ = self.spoilt.insert(&line.name.text),
                    Says::Function(function) => _ = self.spoilt.insert(&function.name.text),
                    Says::EachTurn(_) => _ = self.spoilt.insert("turn"),
                    Says::Roster(roster) => _ = self.spoilt.insert(&roster.name.text),
                    _ => {}
                }
                let word = if matches!(says, Says::EachTurn(_)) {
                    "each turn"
                } else {
                    self.source.at(at)
                };
                bail!(at, "`{word}` cannot be inside a block.";
                    hint: "Move it to the top level, with no indentation.");
            }
        };
        into.push(action);
        Ok(())
    }

    fn for_its_effect(&mut self, expr: &'a Expr) -> Done<Term> {
        let term = self.anything(expr)?;
        let hint = match &expr.shape {
            Shape::Call(name, _) if self.functions.contains_key(name.text.as_str()) => {
                return Ok(term);
            }
            _ if term.effects.acts => return Ok(term),
            Shape::Compare(_, rest) if rest[0].0 == Relation::Is(Comparison::Equal) => {
                "`==` compares. To set a variable, write one `=`."
            }
            Shape::Text(_) => {
                "Write `say` before it for the replay, `end` for an outcome, or # for a comment."
            }
            _ => "Keep it with `name = ...`, and chart it with `measure name = ...`.",
        };
        Err(expr.at.mistake("This value is worked out and then thrown away.").hint(hint))
    }

    fn branches(&mut self, branches: &'a [(Expr, Block)], otherwise: &'a Block) -> Done<Action> {
        let (mut checked, mut after) = (vec![], super::Flow::UNREACHED);

        for (condition, body) in branches {
            let condition = self.heading_test(condition)?;
            let passed_over = self.flow.clone();
            checked.push((condition, self.block(body)?));
            after.join(std::mem::replace(&mut self.flow, passed_over));
        }
        let otherwise = self.block(otherwise)?;
        self.flow.join(after);
        Ok(Action::If(checked, otherwise))
    }

    /// `user` is what needs it.
    pub(super) fn phrase(&mut self, phrase: &'a Phrase, user: &str) -> Done<Vec<Piece<Term>>> {
        let mut pieces = vec![];
        for piece in &phrase.pieces {
            pieces.push(match piece {
                Piece::Words(words) => Piece::Words(words.clone()),
                Piece::Value(value) => {
                    let value = self.only_looking(value, user)?;
                    if matches!(self.kind(&value), Kind::Table(..)) {
                        return Err(self
                            .wrong_kind(&value, "a text cannot show one")
                            .hint("Show one of its cells."));
                    }
                    Piece::Value(self.as_a_side(value)?)
                }
            });
        }
        Ok(pieces)
    }

    /// A value that leaves the trial as it was.
    pub(super) fn only_looking(&mut self, expr: &'a Expr, user: &str) -> Done<Term> {
        let term = self.value(expr)?;
        let does = match term.effects {
            effects if effects.rolls => "roll dice",
            effects if effects.acts => "change anything",
            _ => return Ok(term),
        };
        Err(expr
            .at
            .mistake(format!("{user} cannot {does}."))
            .hint("Put the value in a variable on a line of its own, and use the variable here."))
    }
}
