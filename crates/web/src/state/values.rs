//! Changes to the scenario's values: one at a time, or all at once from a preset or a study.

use std::rc::Rc;

use sandtable_scenario::{Pick, Preset, Setup, Value, Values, View};

use super::{Draft, Edit, State};

impl State {
    /// The preset whose values, and dice if it has any, are the ones on the page.
    pub(crate) fn preset(&self) -> Option<&Preset> {
        let setup = self.work.setup.as_ref().filter(|setup| setup.problems.is_empty())?;
        let values = setup.scenario().values;
        let dice = match &self.view {
            View::Trial(Pick::Dice(dice)) => Some(dice),
            _ => None,
        };
        let same = || {
            self.experiment()
                .into_iter()
                .flat_map(|(_, about)| &about.presets)
                .filter(|p| p.values == values)
        };
        let sweep =
            self.study.over.clone().zip(self.study.by.clone()).filter(|_| self.view == View::Sweep);
        let balance = self
            .study
            .vary
            .clone()
            .zip(self.study.goal.clone())
            .filter(|_| self.view == View::Balance);
        let shows = |dice: Option<&String>, sweep: &Option<_>, balance: &Option<_>| {
            same().find(|p| p.dice.as_ref() == dice && p.sweep == *sweep && p.balance == *balance)
        };
        shows(dice, &sweep, &balance).or_else(|| shows(None, &None, &None))
    }

    /// The values of the link that was followed, as the form holds them, if they are of these rules.
    pub(crate) fn given_values(&self) -> Option<Values> {
        let (given, setup) = (self.given.as_ref()?, self.work.setup.as_ref()?);
        let read = |(key, value): (&String, &Value)| {
            (
                key.clone(),
                setup.field(key).and_then(|field| field.read(value).ok()).unwrap_or(value.clone()),
            )
        };
        let is_of_these = (&given.experiment, &given.rules) == (&setup.experiment, &setup.rules);
        (is_of_these && !given.values.is_empty()).then(|| given.values.iter().map(read).collect())
    }

    pub(super) fn edit(&mut self, key: String, edit: &Edit) {
        // A preset's dice fit only its own values.
        if self.preset().is_some_and(|preset| preset.dice.is_some()) {
            self.view = View::Trial(Pick::Trial(1));
        }
        let Some(draft) = &mut self.draft else { return };
        let field = self.work.setup.as_ref().and_then(|setup| setup.field(&key));
        Rc::make_mut(draft).edit(&key, field, edit);
        match edit {
            // Browsers limit how fast the address may change, so a drag is written when it ends.
            Edit::Slide(_) => self.gesture = None,
            Edit::Type(_) | Edit::Step(_) => self.record(Some(key)),
            Edit::Choose(_) | Edit::Reset => self.record(None),
        }
    }

    pub(super) fn reset(&mut self, keys: &[String]) {
        let Some(draft) = &mut self.draft else { return };
        keys.iter().for_each(|key| Rc::make_mut(draft).edit(key, None, &Edit::Reset));
        self.record(None);
    }

    pub(super) fn replace_values(&mut self, preset: Option<&Preset>) {
        self.set_values(preset.map(|preset| preset.values.clone()).unwrap_or_default());
        if let Some(view) = preset.and_then(|preset| preset.view(&mut self.study)) {
            return self.show(view);
        }
        if matches!(self.view, View::Trial(Pick::Dice(_))) {
            self.view = View::Results;
        }
        self.record(None);
    }

    /// Defaults are left out, as they are when typed.
    pub(super) fn load(&mut self, mut values: Values) {
        let has_same_rules =
            |setup: &&Rc<Setup>| setup.scenario().with(values.clone()).rules == setup.rules;
        if let Some(setup) = self.work.setup.as_ref().filter(has_same_rules) {
            values.retain(|key, value| {
                setup.field(key).is_none_or(|field| !field.reads_as(value, &field.default))
            });
        }
        self.set_values(values);
        self.record(None);
    }

    fn set_values(&mut self, values: Values) {
        let Some(draft) = &mut self.draft else { return };
        *draft = Draft::new(draft.scenario.with(values)).into();
        (self.is_rewritten, self.before) = (false, None);
    }
}
