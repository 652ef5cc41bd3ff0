//! The part of the reducer that reads and writes the address.

use std::rc::Rc;

use sandtable_scenario::{Link, Moves, Pick, Study, View};

use super::{Draft, Effect, State};

impl State {
    /// `None` while there is no scenario, or while it is in doubt, since a new link would hide that.
    pub(crate) fn link(&self) -> Option<Link> {
        let scenario = self.draft.as_ref().filter(|_| !self.is_doubted)?.scenario.clone();
        let mut link = Link::new(scenario, self.view.clone()).with(self.study.clone());
        link.step = self.step;
        Some(link)
    }

    pub(super) fn arrive(&mut self, fragment: &str) {
        let (last, is_first) = (self.link(), self.draft.is_none());
        (self.draft, self.view, self.study) =
            (self.first_experiment(), View::Results, Study::default());
        (self.notice, self.gesture, self.embed, self.is_editing) = (None, None, None, false);
        (self.is_browsing, self.before, self.set_aside) = (fragment.is_empty(), None, None);
        (self.is_doubted, self.step) = (false, 0);
        match (!fragment.is_empty()).then(|| Link::read(fragment)) {
            None => {}
            Some(Ok(link)) => self.follow(link, is_first),
            Some(Err(problem)) => {
                self.notice = Some(format!("{problem} The opening example is shown instead."))
            }
        }
        let now =
            self.draft.as_ref().map(|draft| (&draft.scenario.experiment, &draft.scenario.rules));
        if last
            .as_ref()
            .is_none_or(|last| now != Some((&last.scenario.experiment, &last.scenario.rules)))
        {
            self.open_study.forget();
            self.work.forget();
        }
        if let Some(mut last) = last {
            (last.view, last.step) = (View::Results, 0);
            self.left.insert(last.scenario.experiment.clone(), last);
        }
    }

    fn follow(&mut self, link: Link, is_first: bool) {
        self.is_doubted = link.may_be_cut();
        self.notice =
            link.warning().filter(|_| !self.is_doubted && link.embed.is_none()).map(str::to_owned);
        // A link to a trial or to the rules opens on them. Back and Forward scroll by themselves.
        // Other dice make a trial another one, so that notice must stay in view.
        let is_changed =
            self.is_doubted || (self.notice.is_some() && matches!(link.view, View::Trial(_)));
        self.has_landed = is_first && !is_changed && link.view != View::Results;
        self.jumps += u32::from(self.has_landed);
        if is_first {
            self.given = Some(link.scenario.clone());
        }
        (self.view, self.step, self.study, self.embed) =
            (link.view, link.step, link.study, link.embed);
        self.draft = Some(Draft::new(link.scenario).into());
    }

    pub(super) fn open(&mut self, link: &Link) {
        self.arrive(&link.to_string());
        self.is_doubted = link.may_be_cut();
        self.record(None);
    }

    pub(super) fn trust_link(&mut self, without: Option<String>) {
        if let (Some(draft), Some(key)) = (&mut self.draft, without) {
            Rc::make_mut(draft).scenario.unset(&key);
        }
        self.is_doubted = false;
        self.record(None);
    }

    pub(super) fn show(&mut self, view: View) {
        // An embed has only the view that its author chose.
        if let (Some(link), Some(_)) = (self.link(), &self.embed) {
            return self.effects.push(Effect::OpenWhole(
                Link::new(link.scenario, view).with(link.study).to_string(),
            ));
        }
        (self.view, self.has_landed) = (view, false);
        self.jumps += 1;
        self.record(None);
    }

    /// A whole game is one entry in the history.
    pub(super) fn play(&mut self, moves: Moves) {
        self.view = View::Trial(Pick::Played(moves));
        self.record(Some("play".to_owned()));
    }

    pub(super) fn show_step(&mut self, step: usize) {
        self.step = step;
        self.effects.extend(self.link().map(|link| Effect::Replace(link.to_string())));
    }

    /// Writes the address. `gesture` is the key whose next edits belong to the same entry.
    pub(super) fn record(&mut self, gesture: Option<String>) {
        // Whatever has changed, it is another replay now.
        self.step = 0;
        let Some(link) = self.link().filter(|_| self.embed.is_none()) else { return };
        let goes_on = gesture.is_some() && gesture == self.gesture;
        let effect = if goes_on { Effect::Replace } else { Effect::Push };
        self.effects.push(effect(link.to_string()));
        self.gesture = gesture;
    }
}
