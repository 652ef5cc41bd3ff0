//! The part of the reducer that is about a visitor's own rules.

use std::rc::Rc;
use std::sync::Arc;

use sandtable_model::{Job, Link, Scenario, Setup, Study, View};

use super::pool::Purpose;
use super::{Edit, Effect, State};

impl State {
    pub(crate) fn script(&self) -> Option<&Arc<str>> {
        self.draft.as_ref()?.scenario.rules.as_ref()
    }

    /// The experiment's question, or the script's title.
    pub(crate) fn title(&self) -> Option<String> {
        if self.script().is_none() {
            return self.experiment().map(|(_, about)| about.question.clone());
        }
        let title =
            self.work.setup.as_ref().and_then(|setup| setup.written.as_ref()?.title.clone());
        Some(title.unwrap_or_else(|| "Your own rules".to_owned()))
    }

    /// A built-in experiment is first turned into a script, by a worker.
    pub(super) fn open_editor(&mut self) {
        match self.draft.as_ref().map(|draft| draft.scenario.clone()) {
            Some(built_in) if built_in.rules.is_none() => {
                self.work.pool.start(Purpose::Transcribe, Job::Transcribe(built_in))
            }
            _ => self.show_editor(true),
        }
    }

    /// It is not part of a link, so it takes no history entry of its own.
    pub(super) fn show_editor(&mut self, is_shown: bool) {
        self.is_editing = is_shown;
        self.editor_jumps += u32::from(is_shown);
        self.effects.extend(self.link().map(|link| Effect::Replace(link.to_string())));
    }

    pub(super) fn edit_script(&mut self, scenario: Scenario, study: Study) {
        self.arrive(&Link::new(scenario, View::Results).with(study).to_string());
        self.record(None);
        self.show_editor(true);
    }

    pub(super) fn write(&mut self, text: &str) {
        let Some(draft) = self.draft.as_mut().filter(|draft| draft.scenario.rules.is_some()) else {
            return;
        };
        let was = Rc::make_mut(draft).scenario.rules.replace(text.into()).unwrap_or_default();
        self.is_rewritten = true;
        self.effects.push(Effect::KeepDraft { text: text.to_owned(), was: was.to_string() });
        self.record(Some(Scenario::SCRIPT.to_owned()));
    }

    /// A value from the form gives way when its input is removed or is given a new default.
    pub(super) fn follow_script(&mut self, old: &Setup) {
        let (Some(new), Some(draft)) =
            (self.work.setup.as_ref().filter(|new| new.rules != old.rules), &mut self.draft)
        else {
            return;
        };
        let default =
            |setup: &Setup, key: &str| setup.field(key).map(|field| field.default.clone());
        let outdated = Vec::from_iter(
            draft
                .scenario
                .values
                .keys()
                .filter(|key| default(old, key) != default(new, key))
                .cloned(),
        );
        outdated.iter().for_each(|key| Rc::make_mut(draft).edit(key, None, &Edit::Reset));
        self.effects.extend(
            self.link()
                .filter(|_| !outdated.is_empty())
                .map(|link| Effect::Replace(link.to_string())),
        );
    }
}
