//! The part of the reducer that is about a visitor's own rules.

use std::rc::Rc;
use std::sync::Arc;

use sandtable_runtime::Job;
use sandtable_scenario::{Field, Link, MAX_VARIANTS, Named, Scenario, Setup, Study, View};
use sandtable_studies::Compare;

use super::purpose::Purpose;
use super::{Effect, Part, State};

/// An edit that takes away more than this many bytes, and most of the script, begins another script.
const WORTH_KEEPING: usize = 60;

fn replaces(was: &str, text: &str) -> bool {
    let start = was.bytes().zip(text.bytes()).take_while(|(old, new)| old == new).count();
    let end = was.bytes().rev().zip(text.bytes().rev()).take_while(|(old, new)| old == new).count();
    was.len().saturating_sub(start + end) > WORTH_KEEPING.max(was.len() / 2)
}

/// A built-in experiment's study, for its `script`, whose defaults are the values in `setup`.
fn carried_over(study: &Study, setup: &Setup, script: &Scenario) -> Study {
    let variant = |Named { name, values }: &Named| {
        let change = |field: &Field| {
            let value = values.get(&field.key).unwrap_or(&field.default);
            (!field.reads_as(value, &field.value)).then(|| (field.key.clone(), value.clone()))
        };
        Named {
            name: name.clone(),
            values: script.with(setup.tunable().filter_map(change).collect()).pinned(),
        }
    };
    let mut variants = Vec::from_iter(study.variants.iter().map(variant));
    if Compare::pinned_as(setup, study).is_none() && variants.len() < MAX_VARIANTS {
        variants.push(Named { name: "Original".to_owned(), values: script.pinned() });
    }
    Study { variants, ..study.clone() }
}

impl State {
    pub(crate) fn script(&self) -> Option<&Arc<str>> {
        self.draft.as_ref()?.scenario.rules.as_ref()
    }

    /// Whether the page is asking for the sheet that starts a script.
    pub(crate) fn is_starting_from_a_sheet(&self) -> bool {
        self.view == View::Roster && self.script().is_none()
    }

    /// The experiment's question, or the script's title.
    pub(crate) fn title(&self) -> Option<String> {
        if self.is_on_the_dice_page() {
            return Some("Dice".to_owned());
        }
        if self.script().is_none() {
            return self.experiment().map(|(_, about)| about.question.clone());
        }
        let title =
            self.work.setup.as_ref().and_then(|setup| setup.written.as_ref()?.title.clone());
        Some(title.unwrap_or_else(|| "Your own rules".to_owned()))
    }

    /// A built-in experiment is first turned into a script, by a worker.
    pub(super) fn open_editor(&mut self) {
        if self.script().is_some() {
            return self.show_editor(true);
        }
        if let Some(script) = self.work.sound_setup().and_then(|setup| setup.as_script()) {
            self.work.transcribe(script);
            self.fetch(Part::Panels, true);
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

    pub(super) fn edit_transcript(&mut self, script: Scenario) {
        let study = self.work.setup.as_ref().map(|setup| carried_over(&self.study, setup, &script));
        self.edit_script(script, study.unwrap_or_default());
    }

    pub(super) fn try_example(&mut self, text: &str) {
        let is_an_example =
            |rules: &Arc<str>| self.gallery.iter().any(|example| *example.rules == **rules);
        let own = self
            .link()
            .filter(|link| link.scenario.rules.as_ref().is_some_and(|rules| !is_an_example(rules)));
        let own = self.set_aside.take().or(own);
        self.edit_script(Scenario::script(text), Study::default());
        self.set_aside = own;
    }

    /// A worker writes the form's values into it, if there are any and it can.
    pub(super) fn save_script(&mut self) {
        let setup = self.work.sound_setup().filter(|setup| !setup.scenario().values.is_empty());
        match setup.and_then(|setup| setup.as_script()) {
            Some(scenario) => self.work.pool.start(Purpose::SaveScript, Job::Transcribe(scenario)),
            None => self.save_as_script(None),
        }
    }

    /// `written` has the form's values. Without it, only a scenario's file can hold them.
    pub(super) fn save_as_script(&mut self, written: Option<Scenario>) {
        let (Some(link), title) = (self.link(), self.title().unwrap_or_default()) else { return };
        let (extension, text) = match written.unwrap_or(link.scenario.clone()) {
            Scenario { rules: Some(rules), values, .. } if values.is_empty() => {
                ("rules", rules.to_string())
            }
            _ => (
                "json",
                sandtable_scenario::Saved { name: title.clone(), date: None, link }.to_json(),
            ),
        };
        self.effects.push(Effect::Save { title, extension, text });
    }

    /// It has a history entry of its own.
    pub(super) fn mend(&mut self, text: &str) {
        self.gesture = None;
        self.write(text);
        self.gesture = None;
    }

    pub(super) fn write(&mut self, text: &str) {
        let Some(draft) = self.draft.as_mut().filter(|draft| draft.scenario.rules.is_some()) else {
            return;
        };
        let was = Rc::make_mut(draft).scenario.rules.replace(text.into()).unwrap_or_default();
        self.is_rewritten = true;
        let was = Some(was.to_string()).filter(|was| !replaces(was, text));
        self.gesture.take_if(|_| was.is_none());
        self.effects
            .extend(self.embed.is_none().then(|| Effect::KeepDraft { text: text.to_owned(), was }));
        self.record(Some(Scenario::SCRIPT.to_owned()));
    }

    pub(super) fn follow_script(&mut self, old: &Setup) {
        let (Some(new), Some(draft)) =
            (self.work.setup.as_ref().filter(|new| new.rules != old.rules), &mut self.draft)
        else {
            return;
        };
        if Rc::make_mut(draft).follow(old, new) {
            self.effects.extend(self.link().map(|link| Effect::Replace(link.to_string())));
        }
    }
}
