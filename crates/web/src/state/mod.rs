//! Every change of the page's state, in one reducer that needs no browser.

mod action;
mod answer;
mod deployment;
mod draft;
mod lists;
mod navigation;
mod notes;
mod open_study;
mod parts;
mod playtests;
mod purpose;
mod run;
mod script;
#[cfg(test)]
mod tests;
mod values;
mod work;

use std::collections::BTreeMap;
use std::rc::Rc;

use sandtable_charts::Reading;
use sandtable_runtime::{FromWorker, Job, Reply, WorkerId};
use sandtable_scenario::{
    About, Catalog, Embed, Example, Link, Pick, Ruleset, Scenario, Study, View,
};
use sandtable_studies::Metric;

pub(crate) use action::{Action, Effect};
pub(crate) use answer::Answer;
pub(crate) use draft::{Draft, Edit};
pub(crate) use lists::ListEdit;
pub(crate) use notes::{File, Notes, SourceEdit, Standing};
pub(crate) use open_study::{Finding, OpenStudy, Planner, Shared, question};
pub(crate) use parts::{Part, Parts, Stage};
pub(crate) use playtests::{FileEffect, PlaytestFile, Playtests};
use purpose::{Pool, Purpose};
pub(crate) use run::Progress;
pub(crate) use work::Work;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct ChartMode {
    pub(crate) reading: Reading,
    pub(crate) is_table: bool,
    /// The place of the one outcome whose trials it shows.
    pub(crate) outcome: Option<usize>,
}

#[derive(Default)]
pub(crate) struct State {
    /// An experiment has only its id and its question until its ruleset's worker has started.
    pub(crate) rulesets: Rc<[Ruleset]>,
    pub(crate) gallery: Rc<[Example]>,
    /// `None` until the address has been read.
    pub(crate) draft: Option<Rc<Draft>>,
    pub(crate) view: View,
    /// The step at which a replay stands.
    pub(crate) step: usize,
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
    /// Whether the link may have been cut short, and the visitor has not yet said that it is whole.
    pub(crate) is_doubted: bool,
    /// The visitor's own script, while an example has the editor.
    pub(crate) set_aside: Option<Link>,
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
    pub(crate) parts: Parts,
    pub(crate) work: Work,
    pub(crate) open_study: OpenStudy,
    pub(crate) playtests: Playtests,
    /// Whether the script was typed in since the values were last set whole.
    is_rewritten: bool,
    /// The key being typed in, whose edits share a history entry.
    gesture: Option<String>,
    effects: Vec<Effect>,
}

impl State {
    pub(crate) fn new(Catalog { rulesets, gallery }: Catalog, cores: usize) -> Self {
        let experiments = rulesets.iter().flat_map(|it| &it.experiments).map(|it| it.id.clone());
        Self {
            work: Work::new(Pool::new(cores), experiments.collect()),
            rulesets: rulesets.into(),
            gallery: gallery.into(),
            is_browsing: true,
            ..Self::default()
        }
    }

    /// Returns whether the page must be drawn again. `now` is in milliseconds.
    pub(crate) fn apply(&mut self, action: Action, now: f64) -> bool {
        if self.before.is_none() && action.changes_a_value() {
            self.before = self.work.sound_answer().cloned();
        }
        match action {
            Action::Arrived(fragment) => self.arrive(&fragment),
            Action::Open(link) => self.open(&link),
            Action::TrustLink(without) => self.trust_link(without),
            Action::ListTrials => {
                let setup = self.work.sound_setup().cloned();
                setup.iter().for_each(|setup| {
                    self.work.pool.start(Purpose::ListTrials, Job::ListTrials(setup.scenario()))
                });
            }
            Action::Edit(key, edit) => self.edit(key, &edit),
            Action::EndGesture => self.gesture = None,
            Action::Place(values) => self.place(values),
            Action::MoveRow(row, by) => self.move_row(&row, by),
            Action::SplitRow(row) => self.split_row(&row),
            Action::EditList(key, edit) => self.edit_list(&key, edit),
            Action::Reset(keys) => self.reset(&keys),
            Action::ResetAll => self.replace_values(None),
            Action::UsePreset(preset) => self.replace_values(Some(&preset)),
            Action::OpenEditor => self.open_editor(),
            Action::CloseEditor => self.show_editor(false),
            Action::ReopenEditor => self.is_editing = true,
            Action::EditScript(link) => self.edit_script(link.scenario, link.study),
            Action::Write(text) => self.write(&text),
            Action::Mend(text) => self.mend(&text),
            Action::TryExample(text) => self.try_example(&text),
            Action::SaveScript => self.save_script(),
            Action::Load(values) => self.load(values),
            Action::Study { edit, is_typed } => {
                edit(&mut self.study);
                self.record(is_typed.then(|| "study".to_owned()));
            }
            Action::StopStudy => self.open_study.stop(&mut self.work.pool),
            Action::ResumeStudy => self.open_study.is_stopped = false,
            Action::AddSources(files) => {
                let Some(draft) = &self.draft else { return false };
                for (name, file) in files {
                    self.playtests.add(&draft.scenario.experiment, name, file, now);
                }
            }
            Action::EditSource(id, edit) => self.playtests.edit(id, edit),
            Action::SourcesFetched(all) => self.playtests.take_fetched(all),
            Action::SourceRead(reply) => self.playtests.hear(reply),
            Action::Show(view) => self.show(view),
            Action::Play(moves) => self.play(moves),
            Action::ShowStep(step) => self.show_step(step),
            Action::ShowEnding(ending) => {
                let rolled = self.work.example(&ending).map(Pick::Trial);
                self.show(View::Trial(rolled.unwrap_or(Pick::Ending(ending))));
            }
            Action::SetChartMode(key, mode) => drop(self.chart_modes.insert(key, mode)),
            Action::Stop => self.work.stop(),
            Action::Resume => self.work.resume(now),
            Action::Notify(notice) => self.notice = notice,
            Action::Fetch(part) => self.fetch(part, true),
            Action::Fetched(part, stage) => self.parts.set(part, stage),
            Action::UsePlanner(planner) => self.open_study.planner = Some(planner),
            Action::Heard(worker, news) => {
                if !self.hear(worker, news, now) {
                    return false;
                }
            }
            Action::WorkerFailed(why) => self.work.break_down(why),
            Action::Tick => {
                if !(self.work.tick(now) | self.open_study.tick()) {
                    return false;
                }
            }
        }
        let has_tracks = self.work.setup.as_ref().is_some_and(|it| !it.tracks.is_empty());
        let tab = if self.is_on_the_dice_page() && self.view != View::Roster {
            Some(Part::DicePage)
        } else {
            Part::of(&self.view)
        };
        for part in
            [tab, self.is_editing.then_some(Part::Panels), has_tracks.then_some(Part::Tracks)]
                .into_iter()
                .flatten()
        {
            self.fetch(part, false);
        }
        self.work.pursue(self.draft.as_ref().map(|draft| &draft.scenario), &self.view, now);
        if self.work.has_its_workers() && self.open_study.planner.is_some() {
            if let (Some(setup), View::Playtests) = (self.work.sound_setup(), &self.view) {
                self.playtests.pursue(setup);
            }
            let study = self.study_in_use();
            // Prices makes army lists of its own, so it can do without sound ones.
            let described = self.work.setup.as_ref().filter(|_| {
                self.view == View::Prices && self.work.is_described() && self.work.failure.is_none()
            });
            let setup = self.work.sound_setup().filter(|_| study.is_some()).or(described).cloned();
            let study = study.as_ref().unwrap_or(&self.study);
            self.open_study.pursue(
                setup.as_ref(),
                (study, &self.view),
                &self.playtests,
                &mut self.work.pool,
            );
        }
        true
    }

    fn fetch(&mut self, part: Part, is_asked_for: bool) {
        if self.parts.is_due(part, is_asked_for) {
            self.parts.set(part, Stage::Loading);
            self.effects.push(Effect::Fetch(part));
        }
    }

    /// The study, set to watch the headline's figure if it names none. `None` until that is known.
    pub(crate) fn study_in_use(&self) -> Option<Study> {
        let mut study = self.study.clone();
        let is_open = |setup: &&Rc<_>| {
            study.of.is_none()
                && self.view != View::Prices
                && Metric::needs_an_answer(setup)
                && self.work.failure.is_none()
        };
        if let Some(setup) = self.work.sound_setup().filter(is_open) {
            study.of = Metric::of_the_headline(setup, &self.work.sound_answer()?.best);
        }
        Some(study)
    }

    /// Returns whether there is something new to show or to start.
    fn hear(&mut self, worker: WorkerId, news: FromWorker, now: f64) -> bool {
        let pool = &mut self.work.pool;
        pool.heard_from(worker, news != FromWorker::Loading);
        let (id, ms, result) = match news {
            FromWorker::Done { id, ms, result } => (id, ms, result),
            FromWorker::Holds(megabytes) if pool.holds(worker, megabytes) => {
                pool.cancel(Purpose::is_study);
                self.work.recall();
                return true;
            }
            FromWorker::Working(doing @ Some(_)) => {
                self.work.doing = doing;
                return true;
            }
            FromWorker::Ready(abouts) => {
                let listed =
                    Rc::make_mut(&mut self.rulesets).iter_mut().flat_map(|it| &mut it.experiments);
                for about in listed {
                    if let Some(whole) = abouts.iter().find(|it| it.id == about.id) {
                        *about = whole.clone();
                    }
                }
                return true;
            }
            _ => return false,
        };
        match (pool.redeem(id), result) {
            (None, _) => false,
            (Some(Purpose::Study(first)), Ok(Reply::Studied(points))) => {
                self.open_study.hear(first, points, ms, pool)
            }
            (Some(Purpose::ListTrials), Ok(Reply::Listed(csv))) => {
                let title = "trials".to_owned();
                self.effects.push(Effect::Save { title, extension: "csv", text: csv });
                true
            }
            (Some(Purpose::SaveScript), result) => {
                self.save_as_script(match result {
                    Ok(Reply::Transcribed(script)) => Some(script),
                    _ => None,
                });
                true
            }
            (Some(Purpose::Transcribe), Ok(Reply::Transcribed(script))) => {
                self.edit_transcript(script);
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
        let commands = self.work.pool.take_commands().into_iter().map(Effect::Pool);
        commands
            .chain(self.playtests.effects.drain(..).map(Effect::Playtests))
            .chain(self.effects.drain(..))
            .collect()
    }

    pub(crate) fn is_waiting(&self) -> bool {
        self.work.pool.is_waiting()
    }

    /// Whether anything that the page shows is still on its way.
    pub(crate) fn is_busy(&self) -> bool {
        self.work.is_busy() || self.playtests.is_busy() || self.parts.are_loading()
    }

    pub(crate) fn is_on_the_dice_page(&self) -> bool {
        self.draft.as_ref().is_some_and(|draft| draft.scenario.experiment == Scenario::DICE)
    }

    pub(crate) fn is_listing_trials(&self) -> bool {
        self.work.pool.has(|purpose| purpose == Purpose::ListTrials)
    }

    pub(crate) fn experiment(&self) -> Option<(&Ruleset, &About)> {
        let id = &self.draft.as_ref()?.scenario.experiment;
        self.rulesets.iter().find_map(|r| Some((r, r.experiments.iter().find(|e| e.id == *id)?)))
    }

    fn first_experiment(&self) -> Option<Rc<Draft>> {
        let about = self.rulesets.first()?.experiments.first()?;
        Some(Draft::new(Scenario::new(&about.id)).into())
    }
}
