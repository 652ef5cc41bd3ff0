//! The script's own functions. Each is checked afresh at every call, with that call's types.

use super::names::{Frame, did_you_mean, names_set};
use super::signatures::check_count;
use super::{Checker, signatures};
use crate::checked::{Action, Form, Term};
use crate::mistake::{Done, Reach, Span, bail};
use crate::syntax::{Expr, Function, Name, Says, function_hint};
use crate::types::{Kind, Type};

impl<'a> Checker<'a> {
    /// A function may be called above where it is written.
    pub(super) fn declare_functions(&mut self) -> Done<()> {
        for function in
            self.declared(
                |says| if let Says::Function(function) = says { Some(function) } else { None },
            )
        {
            self.doubt_a_changed_parameter(function);
            let Name { text, at } = &function.name;
            if self.functions.insert(text, (function, false)).is_some() {
                let mistake = at.mistake(format!("There is a function called `{text}` already."));
                self.recovering::<()>(|_| Err(mistake.hint("Choose another name.")))?;
                self.spoilt.insert(text);
            }
        }
        Ok(())
    }

    pub(super) fn call(&mut self, name: &'a Name, arguments: &'a [Expr], at: Span) -> Done<Term> {
        let word = name.text.as_str();
        let is_spoilt = self.is_spoilt(word);
        if let Some((function, is_called)) = self.functions.get_mut(word) {
            *is_called = true;
            let function = *function;
            return self.written_out(function, name, arguments, at);
        }
        if word == "retreat" && self.is_a_battle() {
            return self.retreat(name, arguments, at);
        }
        if signatures::NAMES.contains(&word) || word == "D" {
            return self.builtin(name, arguments, at);
        }
        if is_spoilt {
            return self.values(arguments).map(|_| self.stand_in(at));
        }
        if let Some(hint) = function_hint(word) {
            let mistake = name.at.mistake(format!("`{word}` is not part of the rules language."));
            return Err(mistake.hint(hint).reaching(Reach::Itself));
        }
        let known = Vec::from_iter(self.functions.keys().copied().chain(signatures::NAMES));
        let hint = if self.globals.contains_key(word) || self.frame.locals.contains_key(word) {
            format!(
                "It is a variable. For an item, write `{word}[i]`, and to multiply, `{word} * (...)`."
            )
        } else {
            did_you_mean(word, &known)
                .unwrap_or_else(|| format!("Write it with `def {word}(...):`."))
        };
        // The function that was meant is now never run, so what it shares is never set.
        self.spoil_shared_names();
        Err(name
            .at
            .mistake(format!("There is no function called `{word}`."))
            .hint(hint)
            .reaching(Reach::Itself))
    }

    fn spoil_shared_names(&mut self) {
        for (function, _) in self.functions.values() {
            names_set(&function.body, &mut |name, _, is_global| {
                self.spoilt.extend((is_global && !self.globals.contains_key(name)).then_some(name))
            });
        }
    }

    fn written_out(
        &mut self,
        function: &'a Function,
        name: &'a Name,
        arguments: &'a [Expr],
        at: Span,
    ) -> Done<Term> {
        let parameters = &function.parameters;
        if self.calls.contains(&name.text.as_str()) {
            bail!(name.at, "`{}` calls itself, and the rules language has no recursion.", name.text;
                hint: "Repeat with a `while` loop instead.");
        }
        let names = Vec::from_iter(parameters.iter().map(|parameter| parameter.text.as_str()));
        check_count(
            name,
            arguments,
            names.len()..=names.len(),
            &format!("{}({})", name.text, names.join(", ")),
        )?;
        let arguments = self.values(arguments)?;
        self.with_values(function, arguments, at)
    }

    /// A call, with a value for each parameter.
    pub(super) fn with_values(
        &mut self,
        function: &'a Function,
        arguments: Vec<Term>,
        at: Span,
    ) -> Done<Term> {
        let Function { name, parameters, body: block } = function;
        let (first_local, mut body, mut frame) =
            (self.out.variables.len(), vec![], Frame::default());
        for (parameter, argument) in parameters.iter().zip(arguments) {
            if frame.locals.insert(&parameter.text, Some(self.keep(argument, &mut body)?)).is_some()
            {
                bail!(parameter.at, "Two parameters are called `{}`.", parameter.text);
            }
        }
        let own = own_names(function)?;
        frame.locals.extend(own.iter().map(|(name, _)| (*name, None)));
        let caller = std::mem::replace(&mut self.frame, frame);
        let lapses = self.lapses;
        self.calls.push(&name.text);
        body.extend(self.block(block)?);
        self.calls.pop();
        let Frame { returns, returned, locals, .. } = std::mem::replace(&mut self.frame, caller);
        self.flow.join(returned);
        if self.lapses > lapses {
            self.is_unsure = true;
            return Ok(self.stand_in(at));
        }
        for (name, _) in own {
            if locals[name].is_some_and(|local| !self.out.variables[local].is_read)
                && self.unread.insert((function.name.at, name))
            {
                self.question_an_unread_copy(function, name);
            }
        }
        let ty = self.result(&returns)?;
        Ok(self.term(Form::Call { locals: first_local..self.out.variables.len(), body }, ty, at))
    }

    fn result(&mut self, returns: &[(Type, Span)]) -> Done<Type> {
        let Some(&(first, _)) = returns.first() else { return Ok(self.fresh(Kind::Nothing)) };
        let types = &mut self.out.types;
        types.common(&Vec::from_iter(returns.iter().map(|(ty, _)| *ty))).ok_or_else(|| {
            let (odd, at) =
                *returns.iter().find(|(ty, _)| !types.are_alike(first, *ty)).unwrap_or(&returns[0]);
            at.mistake(format!(
                "This returns {}, but an earlier `return` gives {}.",
                types.describe(odd),
                types.describe(first)
            ))
            .hint("A function keeps to one kind of value.")
        })
    }

    pub(super) fn leave_function(&mut self, value: Option<&'a Expr>, at: Span) -> Done<Action> {
        if self.calls.is_empty() {
            // Its function may be what an earlier mistake lost.
            self.is_unsure |= self.lapses > 0;
            bail!(at, "`return` is not inside a function.";
                hint: "To finish the trial, write `end \"Outcome\"`.");
        }
        let value = value.map(|value| self.value(value)).transpose()?;
        self.frame.returns.extend(value.iter().map(|value| (value.ty, value.at)));
        self.frame.returned.join(self.flow.leave());
        Ok(Action::Return(value))
    }
}

/// The names that a function sets, other than its parameters and those that it calls `global`.
fn own_names(function: &Function) -> Done<Vec<(&str, Span)>> {
    let (mut own, mut shared) = (vec![], vec![]);
    names_set(&function.body, &mut |name, at, is_global| {
        if is_global { &mut shared } else { &mut own }.push((name, at))
    });
    let is_parameter =
        |name: &str| function.parameters.iter().any(|parameter| parameter.text == name);
    if let Some((name, at)) = shared.iter().find(|(name, _)| is_parameter(name)) {
        bail!(at, "`{name}` is a parameter, so it cannot be `global` too.";
            hint: "Rename the parameter.");
    }
    own.retain(|(name, _)| !is_parameter(name) && shared.iter().all(|(shared, _)| shared != name));
    Ok(own)
}
