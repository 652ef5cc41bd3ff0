//! Every change of the page's state, in one reducer that needs no browser.

mod action;
mod answer;
mod draft;
mod lab;
mod lists;
mod playtests;
mod pool;
mod script;
#[cfg(test)]
mod tests;
mod values;
mod work;

use std::collections::BTreeMap;
use std::rc::Rc;

use sandtable_charts::Reading;
use sandtable_model::{About, Embed, Example, FromWorker, Job, Link, Pick, Reply, Ruleset};
use sandtable_model::{Scenario, Study, View};

pub(crate) use action::{Action, Effect};
pub(crate) use answer::Answer;
pub(crate) use draft::{Draft, Edit};
pub(crate) use lab::{Finding, Lab, Shared};
pub(crate) use lists::ListEdit;
pub(crate) use playtests::{File, Playtests, Sent, SourceEdit};
use pool::{Pool, Purpose};
pub(crate) use work::{Progress, Work};

pub(crate) const TICK_MS: u32 = 100;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct ChartMode {
    pub(crate) reading: Reading,
    pub(crate) is_table: bool,
}

pub(crate) struct State {
    pub(crate) rulesets: Rc<[Ruleset]>,
    pub(crate) gallery: Rc<[Example]>,
    /// `None` until a worker says what a bare address opens.
    pub(crate) draft: Option<Rc<Draft>>,
    pub(crate) view: View,
    pub(crate) study: Study,
    pub(crate) embed: Option<Embed>,
    /// Counts the times that the visitor asked for a view, so that the page can scroll to it.
    pub(crate) jumps: u32,
    /// Whether the latest jump was a link's, and not the visitor's own.
    pub(crate) has_landed: bool,
    /// Whether the address was bare, so that no game has been chosen yet.
    pub(crate) is_browsing: bool,
    /// The scenario in the link that the visitor followed.
    pub(crate) given: Option<Scenario>,
    /// The answer before the visitor began to change the values.
    pub(crate) before: Option<Answer>,
    pub(crate) is_editing: bool,
    /// The same as `jumps`, for the editor.
    pub(crate) editor_jumps: u32,
    /// Something to know about the link that was opened.
    pub(crate) notice: Option<String>,
    /// By measure.
    pub(crate) chart_modes: BTreeMap<String, ChartMode>,
    /// How each experiment was left, so that the picker leads back to it.
    pub(crate) left: BTreeMap<String, Link>,
    pub(crate) work: Work,
    pub(crate) lab: Lab,
    pub(crate) playtests: Playtests,
    /// Whether the script was typed in since the values were last set whole.
    is_rewritten: bool,
    /// The key being typed in, whose edits share a history entry.
    gesture: Option<String>,
    effects: Vec<Effect>,
}

impl State {
    pub(crate) fn new(cores: usize) -> Self {
        Self {
            rulesets: Rc::new([]),
            gallery: Rc::new([]),
            draft: None,
            view: View::Results,
            study: Study::default(),
            embed: None,
            jumps: 0,
            has_landed: false,
            is_browsing: true,
            given: None,
            before: None,
            is_editing: false,
            editor_jumps: 0,
            notice: None,
            chart_modes: BTreeMap::new(),
            left: BTreeMap::new(),
            work: Work::new(Pool::new(cores)),
            lab: Lab::default(),
            playtests: Playtests::default(),
            is_rewritten: false,
            gesture: None,
            effects: vec![],
        }
    }

    /// Returns whether the page must be drawn again. `now` is in milliseconds.
    pub(crate) fn apply(&mut self, action: Action, now: f64) -> bool {
        if self.before.is_none() && action.changes_a_value() {
            self.before = self.work.sound_answer().cloned();
        }
        match action {
            Action::Arrived(fragment) => self.arrive(&fragment),
            Action::Open(link) => {
                self.arrive(&link.to_string());
                self.record(None);
            }
            Action::ListTrials => {
                let setup = self.work.sound_setup().cloned();
                setup.iter().for_each(|setup| {
                    self.work.pool.start(Purpose::ListTrials, Job::ListTrials(setup.scenario()))
                });
            }
            Action::Edit(key, edit) => self.edit(key, &edit),
            Action::EndGesture => self.gesture = None,
            Action::Place(values) => self.place(values),
            Action::EditList(key, edit) => self.edit_list(&key, edit),
            Action::Reset(keys) => self.reset(&keys),
            Action::ResetAll => self.replace_values(None),
            Action::UsePreset(preset) => self.replace_values(Some(&preset)),
            Action::OpenEditor => self.open_editor(),
            Action::CloseEditor => self.show_editor(false),
            Action::ReopenEditor => self.is_editing = true,
            Action::EditScript(link) => self.edit_script(link.scenario, link.study),
            Action::Write(text) => self.write(&text),
            Action::Load(values) => self.load(values),
            Action::Study { edit, is_typed } => {
                edit(&mut self.study);
                self.record(is_typed.then(|| "study".to_owned()));
            }
            Action::StopStudy => self.lab.stop(&mut self.work.pool),
            Action::ResumeStudy => self.lab.is_stopped = false,
            Action::TypeResults(text) => self.playtests.typed = text,
            Action::AddSource(name, file) => {
                self.draft.iter().for_each(|draft| {
                    self.playtests.add(&draft.scenario.experiment, &name, file.clone())
                });
            }
            Action::EditSource(id, edit) => self.playtests.edit(id, edit, &mut self.work.pool),
            // An embed has only the view that its author chose.
            Action::Show(_) | Action::ShowEnding(_) if self.embed.is_some() => return false,
            Action::Show(view) => self.show(view),
            Action::ShowEnding(ending) => {
                let rolled = self.work.example(&ending).map(Pick::Trial);
                self.show(View::Trial(rolled.unwrap_or(Pick::Ending(ending))));
            }
            Action::SetChartMode(key, mode) => drop(self.chart_modes.insert(key, mode)),
            Action::Stop => self.work.stop(),
            Action::Resume => self.work.resume(now),
            Action::DismissNotice => self.notice = None,
            Action::Heard(worker, news) => {
                if let (FromWorker::Ready(rulesets, gallery), true) =
                    (&news, self.rulesets.is_empty())
                {
                    (self.rulesets, self.gallery) = (rulesets[..].into(), gallery[..].into());
                    self.draft = self.draft.take().or_else(|| self.first_experiment());
                }
                if !self.hear(worker, news, now) {
                    return false;
                }
            }
            Action::WorkerFailed(why) => self.work.break_down(why),
            Action::Tick => {
                if !(self.work.tick(now) | self.lab.tick()) {
                    return false;
                }
            }
        }
        self.work.pursue(self.draft.as_ref().map(|draft| &draft.scenario), &self.view, now);
        if self.work.breakdown.is_none() {
            let (setup, pool) = (self.work.sound_setup().cloned(), &mut self.work.pool);
            if let (Some(setup), View::Playtests) = (&setup, &self.view) {
                self.playtests.pursue(setup, pool);
            }
            self.lab.pursue(setup.as_ref(), (&self.study, &self.view), &self.playtests, pool);
        }
        true
    }

    /// Returns whether there is something new to show or to start.
    fn hear(&mut self, worker: usize, news: FromWorker, now: f64) -> bool {
        let pool = &mut self.work.pool;
        pool.heard_from(worker);
        let FromWorker::Done { id, ms, result } = news else { return news != FromWorker::Working };
        match (pool.redeem(id), result) {
            (None, _) => false,
            (Some(Purpose::Probe(first)), Ok(Reply::Probed(points))) => {
                self.lab.hear(first, points, ms, pool)
            }
            (Some(Purpose::ListTrials), Ok(Reply::Listed(csv))) => {
                self.effects.push(Effect::SaveTrials(csv));
                true
            }
            (Some(Purpose::Read(id)), result) => {
                self.playtests.hear(id, result);
                true
            }
            (Some(Purpose::Transcribe), Ok(Reply::Transcribed(script))) => {
                self.edit_script(script, Study::default());
                true
            }
            (Some(purpose), result) => {
                let old = self.work.setup.clone();
                let is_news = self.work.hear(purpose, result, ms, now);
                old.filter(|_| self.is_rewritten).iter().for_each(|old| self.follow_script(old));
                is_news
            }
        }
    }

    pub(crate) fn take_effects(&mut self) -> Vec<Effect> {
        let mut effects = self.work.take_effects();
        effects.append(&mut self.effects);
        effects
    }

    pub(crate) fn is_waiting(&self) -> bool {
        self.work.is_waiting()
    }

    pub(crate) fn is_listing_trials(&self) -> bool {
        self.work.pool.has(|purpose| purpose == Purpose::ListTrials)
    }

    pub(crate) fn link(&self) -> Option<Link> {
        Some(
            Link::new(self.draft.as_ref()?.scenario.clone(), self.view.clone())
                .with(self.study.clone()),
        )
    }

    pub(crate) fn experiment(&self) -> Option<(&Ruleset, &About)> {
        let id = &self.draft.as_ref()?.scenario.experiment;
        self.rulesets.iter().find_map(|r| Some((r, r.experiments.iter().find(|e| e.id == *id)?)))
    }

    fn first_experiment(&self) -> Option<Rc<Draft>> {
        let about = self.rulesets.first()?.experiments.first()?;
        Some(Draft::new(Scenario::new(&about.id)).into())
    }

    fn arrive(&mut self, fragment: &str) {
        let last = self.link();
        (self.draft, self.view, self.study) =
            (self.first_experiment(), View::Results, Study::default());
        (self.notice, self.gesture, self.embed, self.is_editing) = (None, None, None, false);
        (self.is_browsing, self.before) = (fragment.is_empty(), None);
        if !fragment.is_empty() {
            match Link::read(fragment) {
                Ok(link) => {
                    self.notice = link.warning().map(str::to_owned);
                    // A link to a trial or to the rules opens on them. Back and Forward scroll by themselves.
                    let is_first = self.rulesets.is_empty() && self.notice.is_none();
                    self.has_landed = is_first && link.view != View::Results;
                    self.jumps += u32::from(self.has_landed);
                    if self.rulesets.is_empty() {
                        self.given = Some(link.scenario.clone());
                    }
                    (self.view, self.study, self.embed) = (link.view, link.study, link.embed);
                    self.draft = Some(Draft::new(link.scenario).into());
                }
                Err(problem) => {
                    self.notice = Some(format!("{problem} The opening example is shown instead."))
                }
            }
        }
        if let Some(mut last) = last {
            let experiment = last.scenario.experiment.clone();
            if self.draft.as_ref().is_none_or(|draft| draft.scenario.experiment != experiment)
                || self.script() != last.scenario.rules.as_ref()
            {
                self.lab.forget();
                self.work.forget();
            }
            last.view = View::Results;
            self.left.insert(experiment, last);
        }
    }

    fn show(&mut self, view: View) {
        (self.view, self.has_landed) = (view, false);
        self.jumps += 1;
        self.record(None);
    }

    /// Writes the address. `gesture` is the key whose next edits belong to the same entry.
    fn record(&mut self, gesture: Option<String>) {
        let Some(link) = self.link().filter(|_| self.embed.is_none()) else { return };
        let goes_on = gesture.is_some() && gesture == self.gesture;
        let effect = if goes_on { Effect::Replace } else { Effect::Push };
        self.effects.push(effect(link.to_string()));
        self.gesture = gesture;
    }
}
