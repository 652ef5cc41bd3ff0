//! No confident wrong answer, and no lost work.

use super::*;

fn script(rules: &str) -> String {
    Link::new(Scenario::script(rules), View::Results).to_string()
}

impl Bench {
    fn back(&mut self) -> &mut Self {
        self.history.pop();
        self.act(Action::Arrived(self.history.last().unwrap().clone()))
    }

    fn places(&self) -> Vec<(String, f32, f32)> {
        let stands = &self.state.work.setup.as_ref().unwrap().map.as_ref().unwrap().stands;
        let ours = stands.iter().filter(|stand| stand.row.starts_with("a."));
        ours.map(|stand| (stand.name.clone(), stand.pose.x, stand.pose.y)).collect()
    }
}

#[test]
fn an_exact_answer_that_the_batch_contradicts_is_withdrawn_and_stays_so() {
    let mut bench = Bench::open("");
    bench.tamper = |reply| {
        if let Reply::Solved(report) = reply {
            report.outcomes["a"].p += 0.02;
            report.outcomes["b"].p -= 0.02;
        }
    };
    assert!(bench.settle().answer().exact().is_none());
    assert!(matches!(bench.state.work.why_not_exact(), Some(Failure::Withdrawn(_))));
    assert!(bench.edit("runs", typed("10")).settle().answer().exact().is_none());
}

#[test]
fn back_after_stop_or_a_new_name_keeps_the_batch() {
    let mut bench = Bench::open("#v1/ordre-mixte/firefight?runs=1e9&engine=2");
    let stopped = bench.work(8).act(Action::Stop).settle().state.work.progress().unwrap();
    bench.edit("a.ce", typed("60")).work(4).back().settle();
    assert_eq!(bench.state.work.progress(), Some(stopped));
    assert_eq!(bench.edit("a.name", typed("Guards")).settle().state.work.progress(), Some(stopped));
    assert_eq!(bench.answer().setup.outcomes[0].label, "Guards win");
}

#[test]
fn a_worker_that_is_ended_for_its_memory_costs_no_trials() {
    let whole = Bench::open("").settle().answer().clone();
    let mut bench = Bench::open("");
    while bench.workers < 2 {
        bench.work(1);
    }
    let helper = bench.jobs.iter().map(|(worker, ..)| *worker).max().unwrap();
    bench.act(Action::Heard(helper, FromWorker::Holds(300)));
    assert_eq!((bench.settle().answer().clone(), bench.workers), (whole, 1));
}

#[test]
fn a_cut_link_is_not_passed_on_until_it_is_trusted() {
    let mut bench = Bench::open("#v1/ordre-mixte/firefight?b.ce=38&a.ce=4");
    bench.settle().act(Action::Show(View::Rules));
    assert!(bench.state.is_doubted && bench.state.link().is_none() && bench.history.len() == 1);
    bench.act(Action::TrustLink(Some("a.ce".into())));
    assert!(bench.history[1].ends_with("firefight?b.ce=38&view=rules&engine=2"));
}

#[test]
fn editing_the_rules_keeps_the_variants_and_pins_the_original() {
    let link = "#v1/ordre-mixte/firefight?a.ce=50&runs=10&variant.1=Plain&variant.2=Close&variant.2.range=50&view=compare&engine=2";
    let chances = |bench: &mut Bench| {
        let Some(Finding::Compare(found)) = &bench.settle().state.open_study.finding else {
            panic!("no comparison")
        };
        Vec::from_iter(
            (0..3).map(|at| format!("{:.9}", found.answer(at).unwrap().1.outcomes["a"].p)),
        )
    };
    let mut bench = Bench::open(link);
    let before = chances(&mut bench);
    bench.act(Action::OpenEditor).settle().act(Action::Show(View::Compare));
    assert_eq!(chances(&mut bench), before);
    let names =
        Vec::from_iter(bench.state.study.variants.iter().map(|Named { name, .. }| name.as_str()));
    assert_eq!(names, ["Plain", "Close", "Original"]);
}

#[test]
fn an_example_or_a_paste_leaves_a_way_back_to_the_script() {
    let mine = "# My own rules, which took a long evening to get right.\nmeasure hits = hits\nhits = count(12, d6 >= 4)";
    let mut bench = Bench::open(&script(mine));
    bench
        .settle()
        .act(Action::TryExample("measure m = 1".into()))
        .act(Action::TryExample("measure m = 2".into()));
    assert_eq!(bench.state.set_aside.as_ref().unwrap().scenario.rules.as_deref(), Some(mine));
    assert_eq!(bench.others, []);
    let edited = format!("{mine} ");
    bench.back().back().act(Action::Write(edited.clone())).act(Action::Write("x".into()));
    assert_eq!(bench.others.last(), Some(&Effect::KeepDraft { text: "x".into(), was: None }));
    assert_eq!(bench.back().state.script().map(|rules| &**rules), Some(&*edited));
}

#[test]
fn a_saved_script_has_the_forms_values() {
    let mut bench = Bench::open(&script("input n = 2 in 1..9\nmeasure n"));
    bench.settle().edit("n", typed("7")).settle().act(Action::SaveScript).settle();
    assert!(
        matches!(&bench.others[..], [Effect::Save { extension: "rules", text, .. }] if text.starts_with("input n = 7 in"))
    );
}

#[test]
fn a_scripts_sweep_watches_its_headline() {
    let rules = "input n = 5 in 2..6\nif d100 == 101:\n    end \"Both break\"\nif d6 >= n:\n    end \"Hit\"\nend \"Miss\"";
    let points =
        Bench::open(&script(rules)).settle().act(Action::Show(View::Sweep)).settle().points();
    assert_eq!(Vec::from_iter(points.iter().map(|p| (p * 6.0).round())), [1.0, 2.0, 3.0, 4.0, 5.0]);
}

#[test]
fn a_dragged_unit_lands_where_it_is_dropped_and_moves_no_other() {
    let mut bench = Bench::open("#v1/initiative/battle?runs=1&engine=2");
    let army = "name,type,copies\nGuard,battalion,1\nLine,battalion,4\nLight,battalion,1\nHorse,cavalry,2\n";
    let before = bench
        .settle()
        .act(Action::EditList("a.army".into(), ListEdit::Replace(army.into(), vec![])))
        .settle()
        .places();
    let check = |bench: &mut Bench, moved: &[&str]| {
        for ((name, x, y), (_, old_x, old_y)) in bench.settle().places().into_iter().zip(&before) {
            let up = if moved.contains(&name.as_str()) { 8.0 } else { 0.0 };
            assert!(
                (x - old_x).abs() < 0.02 && (y - old_y - up).abs() < 0.02,
                "{name} is at {x}, {y} after moving {moved:?}"
            );
        }
    };
    check(bench.act(Action::MoveRow("a.army.light".into(), [0.0, 8.0])), &["Light"]);
    check(bench.act(Action::MoveRow("a.army.guard".into(), [0.0, 8.0])), &["Light", "Guard"]);
    bench.act(Action::SplitRow("a.army.line".into())).settle();
    check(
        bench.act(Action::MoveRow("a.army.line-2".into(), [0.0, 8.0])),
        &["Light", "Guard", "Line 2"],
    );
}

#[test]
fn a_replays_step_is_in_the_link_and_an_embed_opens_the_whole_page() {
    let mut bench = Bench::open("#v1/initiative/battle?runs=1&trial=1&engine=2");
    let link = bench.settle().act(Action::ShowStep(7)).history[0].clone();
    assert_eq!(Bench::open(&link).state.step, 7);
    let mut bench = Bench::open("#v1/ordre-mixte/firefight?runs=10&embed=&engine=2");
    bench.settle().act(Action::Show(View::Trial(Pick::Trial(3))));
    assert_eq!(
        bench.others,
        [Effect::OpenWhole("#v1/ordre-mixte/firefight?runs=10&trial=3&engine=2".into())]
    );
}
