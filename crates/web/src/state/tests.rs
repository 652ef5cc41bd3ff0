//! The reducer, with stand-in workers that do the real jobs when told to.

use std::collections::VecDeque;

use sandtable_import::reading::Answer as Said;
use sandtable_report::Failure;
use sandtable_runtime::{Command, FileJob, Job, ToWorker};
use sandtable_scenario::{Ending, Named, Value};

use super::*;

mod faults;
mod presets;
mod rosters;
mod studies;

struct Bench {
    state: State,
    workers: usize,
    /// The one whose rules the workers hold.
    ruleset: String,
    jobs: VecDeque<(WorkerId, u32, Job)>,
    history: Vec<String>,
    /// The effects that only a browser can carry out.
    others: Vec<Effect>,
    /// Changes each reply, to put a fault in on purpose.
    tamper: fn(&mut Reply),
    /// Any other job is never done.
    is_wanted: fn(&Job) -> bool,
}

impl Bench {
    fn open(fragment: &str) -> Self {
        let history = vec![fragment.to_owned()];
        let mut bench = Self {
            state: State::new(sandtable_catalog::list(), 4),
            ruleset: String::new(),
            workers: 0,
            jobs: VecDeque::new(),
            history,
            others: vec![],
            tamper: |_| {},
            is_wanted: |_| true,
        };
        bench.act(Action::Arrived(fragment.to_owned()));
        bench
    }

    /// Cancelled jobs stay queued, as if each had been finished just too soon.
    fn act(&mut self, action: Action) -> &mut Self {
        self.state.apply(action, 0.0);
        for effect in self.state.take_effects() {
            match effect {
                Effect::Pool(Command::Spawn(worker, ruleset)) => {
                    (self.workers, self.ruleset) = (self.workers + 1, ruleset);
                    let abouts = sandtable_catalog::library(&self.ruleset).unwrap().abouts();
                    self.act(Action::Heard(worker, FromWorker::Ready(abouts)));
                }
                Effect::Fetch(part) => {
                    _ = self
                        .act(Action::UsePlanner(question))
                        .act(Action::Fetched(part, Stage::Ready))
                }
                Effect::Pool(Command::Send(worker, ToWorker::Start { id, job })) => {
                    self.jobs.extend((self.is_wanted)(&job).then_some((worker, id, *job)))
                }
                Effect::Pool(Command::Send(_, ToWorker::Cancel { .. })) => {}
                Effect::Pool(Command::Terminate(gone)) => {
                    self.workers -= 1;
                    self.jobs.retain(|(worker, ..)| *worker != gone);
                }
                Effect::Playtests(FileEffect::FetchAll) => {
                    _ = self.act(Action::SourcesFetched(vec![]))
                }
                Effect::Playtests(FileEffect::Read(job, file)) => self.read(&job, &file),
                Effect::Push(link) => self.history.push(link),
                Effect::Replace(link) => *self.history.last_mut().unwrap() = link,
                other => self.others.push(other),
            }
        }
        self
    }

    fn read(&mut self, job: &FileJob, file: &File) {
        let bytes = std::io::Cursor::new(*file.0.downcast_ref::<&str>().unwrap());
        self.act(Action::SourceRead(sandtable_runtime::read_file(
            job,
            Box::new(bytes),
            sandtable_catalog::log,
        )));
    }

    fn edit(&mut self, key: &str, edit: Edit) -> &mut Self {
        self.act(Action::Edit(key.to_owned(), edit))
    }

    fn work(&mut self, jobs: usize) -> &mut Self {
        for _ in 0..jobs {
            let Some((worker, id, job)) = self.jobs.pop_front() else { break };
            let mut result =
                sandtable_runtime::start(sandtable_catalog::library(&self.ruleset).unwrap(), job)
                    .and_then(|task| task.finish());
            result.iter_mut().for_each(self.tamper);
            self.act(Action::Heard(worker, FromWorker::Done { id, ms: 25.0, result }));
        }
        self
    }

    fn settle(&mut self) -> &mut Self {
        self.work(usize::MAX)
    }

    fn answer(&self) -> &Answer {
        self.state.work.answer.as_ref().unwrap()
    }

    fn chance_of_a(&self) -> String {
        format!("{:.4}", self.answer().best.outcomes["a"].p)
    }
}

fn typed(text: &str) -> Edit {
    Edit::Type(text.to_owned())
}

#[test]
fn a_bare_address_is_answered_and_left_alone() {
    let mut bench = Bench::open("");
    assert!(bench.state.work.is_busy());
    assert_eq!(bench.settle().chance_of_a(), "0.6123");
    assert_eq!(bench.answer().batch().unwrap().runs, Some(100_000));
    assert!(!bench.state.work.is_busy() && !bench.state.is_waiting());
    assert_eq!(bench.history, [""]);
}

#[test]
fn a_late_answer_to_an_old_question_is_never_shown() {
    let mut bench = Bench::open("");
    bench.settle().edit("a.ce", typed("44")).work(1).edit("b.ce", typed("38")).work(1);
    assert!(bench.state.apply(Action::Tick, 100.0) && bench.state.work.is_dimmed);
    assert_eq!(bench.chance_of_a(), "0.6123");
    assert_eq!(bench.settle().chance_of_a(), "0.6917");
    assert_eq!(bench.state.preset().unwrap().id, "ten-fights");
}

#[test]
fn a_bad_entry_stays_as_typed_beside_the_others() {
    let mut bench = Bench::open("");
    bench.settle().edit("b.ce", typed(" 38% ")).edit("a.ce", typed("abc")).settle();
    let (setup, draft) =
        (bench.state.work.setup.clone().unwrap(), bench.state.draft.clone().unwrap());
    assert_eq!(["a.ce", "b.ce"].map(|key| draft.text(setup.field(key).unwrap())), ["abc", " 38% "]);
    assert_eq!(setup.problems.len(), 1);
    assert!(bench.state.work.is_dimmed && !bench.state.work.is_busy());
    assert!(bench.history.last().unwrap().contains("b.ce=38&a.ce=abc"));
}

#[test]
fn a_drag_or_a_spell_of_typing_is_one_history_entry() {
    let mut bench = Bench::open("");
    bench.settle().edit("a.ce", typed("6")).edit("a.ce", typed("60")).act(Action::EndGesture);
    bench.edit("a.ce", Edit::Slide(61.0)).edit("a.ce", Edit::Slide(62.0));
    bench.edit("a.ce", Edit::Choose(Value::Number(62.0))).edit("a.ce", Edit::Reset);
    let queries: Vec<_> =
        bench.history[1..].iter().map(|link| link.split_once('?').unwrap().1).collect();
    assert_eq!(queries, ["a.ce=60&engine=2", "a.ce=62&engine=2", "engine=2"]);
}

#[test]
fn stopping_or_losing_a_worker_costs_no_correctness() {
    let whole = Bench::open("").settle().answer().clone();
    for interruption in [Action::Stop, Action::WorkerFailed("gone".into())] {
        let mut bench = Bench::open("");
        bench.work(8).act(interruption).settle();
        let progress = bench.state.work.progress().unwrap();
        assert!(progress.is_stopped && progress.rolled > 0 && !bench.state.work.is_busy());
        assert_eq!(bench.answer().batch().unwrap().runs, Some(progress.rolled));
        assert_eq!(*bench.act(Action::Resume).settle().answer(), whole);
        assert_eq!(bench.workers, 4);
    }
}

#[test]
fn a_silent_worker_is_given_up_on() {
    let mut bench = Bench::open("");
    let ticks = (1..1000).find(|_| bench.act(Action::Tick).state.work.breakdown.is_some());
    assert_eq!(ticks, Some(80));
    assert!(!bench.state.work.is_busy() && bench.workers == 0);
}

#[test]
fn an_ending_comes_from_the_batch_or_else_from_the_solver() {
    let mut bench = Bench::open("");
    bench.settle().act(Action::ShowEnding(Ending::Outcome("b".into()))).settle();
    assert!(matches!(bench.state.view, View::Trial(Pick::Trial(_))));
    bench
        .act(Action::ShowEnding(Ending::Measure {
            key: "turns".into(),
            low: 70,
            high: 70,
            outcome: Some("b".into()),
        }))
        .settle();
    assert!(matches!(bench.state.view, View::Trial(Pick::Ending(_))));
    let story = bench.state.work.story.clone().unwrap().unwrap();
    assert_eq!((story.measures["turns"], story.outcome.as_deref()), (70, Some("b")));
}

#[test]
fn editing_a_sample_fight_moves_on_to_a_rolled_one() {
    let mut bench = Bench::open("");
    let presets = bench.settle().state.experiment().unwrap().1.presets.clone();
    let sample = presets.into_iter().find(|preset| preset.dice.is_some()).unwrap();
    bench.act(Action::UsePreset(sample)).settle().edit("a.ce", typed("70")).settle();
    assert_eq!(bench.state.view, View::Trial(Pick::Trial(1)));
}

const SWEEP: &str = "#v1/ordre-mixte/firefight?runs=10&study.over=a.cl=1..10&view=sweep&engine=2";

impl Bench {
    fn points(&self) -> Vec<f64> {
        let Some(Finding::Sweep(swept)) = &self.state.open_study.finding else { return vec![] };
        (0..swept.points.len()).filter_map(|at| Some(swept.estimate(at)?.value)).collect()
    }

    fn batches(&self) -> usize {
        self.jobs.iter().filter(|(_, _, job)| matches!(job, Job::Study(_))).count()
    }

    fn work_until_probing(&mut self) -> &mut Self {
        while self.batches() == 0 {
            self.work(1);
        }
        self
    }
}

#[test]
fn a_sweep_fills_in_stops_and_goes_on() {
    let whole = Bench::open(SWEEP).settle().points();
    let mut bench = Bench::open(SWEEP);
    bench.work_until_probing().work(5).act(Action::Tick).act(Action::StopStudy).settle();
    let part = bench.points();
    assert!((1..10).contains(&part.len()) && whole.starts_with(&part));
    assert_eq!(bench.state.open_study.progress(), Some((part.len(), 10)));
    assert_eq!(bench.act(Action::ResumeStudy).settle().points(), whole);
}

#[test]
fn a_sweep_never_mixes_in_answers_to_an_old_question() {
    let mut bench = Bench::open(SWEEP);
    bench.work_until_probing().edit("b.ce", typed("60")).settle();
    assert_eq!(
        bench.points(),
        Bench::open(&SWEEP.replace("runs", "b.ce=60&runs")).settle().points()
    );
}

#[test]
fn a_sweep_survives_a_failed_worker_and_a_loaded_point_repeats_no_work() {
    let mut bench = Bench::open(SWEEP);
    bench.work_until_probing().work(3).act(Action::WorkerFailed("gone".into())).act(Action::Resume);
    assert_eq!(bench.settle().points().len(), 10);
    bench.act(Action::Load([("a.cl".to_owned(), 9.into())].into())).work(1);
    assert_eq!((bench.batches(), bench.state.open_study.is_stale), (0, false));
    assert!(bench.history.last().unwrap().contains("a.cl=9&runs=10&study.over"));
}

#[test]
fn a_source_is_read_again_when_its_columns_or_the_names_change() {
    let mut bench = Bench::open("#v1/ordre-mixte/firefight?runs=10&view=playtests&engine=2");
    let trials = |bench: &mut Bench| match &bench.settle().state.open_study.finding {
        Some(Finding::Check(checks)) => checks.all.trials,
        _ => panic!("there is no check"),
    };
    bench
        .settle()
        .act(Action::AddSources(vec![("sheet".into(), File(Rc::new("Sieger\na\nGuards\n")))]));
    let column = Said::Column("Sieger".into(), "outcome".into());
    assert_eq!(trials(bench.act(Action::EditSource(1, SourceEdit::Answer(vec![column])))), 0);
    assert!(bench.state.playtests.in_use("ordre-mixte/firefight").all(PlaytestFile::has_questions));
    assert_eq!(trials(bench.edit("b.name", typed("Guards"))), 2);
    assert_eq!(trials(bench.act(Action::EditSource(1, SourceEdit::Become(Standing::SetAside)))), 0);
    assert_eq!(trials(bench.act(Action::EditSource(1, SourceEdit::Become(Standing::InUse)))), 2);
}
