//! What a study or a post says must be what its figures say.

use sandtable_engine::Game;
use sandtable_report::{Figure, Headline, Markup, Post, Report};
use sandtable_scenario::{Link, Scenario, Side, Span, View};
use sandtable_studies::{Balance, Compare, Sweep};

use crate::{fault, firefight, open, solve, study_run};

fn script(rules: &str) -> Game {
    sandtable_catalog::open(&Scenario::script(rules)).unwrap()
}

#[test]
fn now_has_the_dice_of_the_answer_above_it() {
    let (game, study) = firefight("a.ce=50&runs=100&variant.1=Line");
    let compare = Compare::of_pinned(game.setup(), &study).unwrap();
    let found = compare.finding(&study_run(&compare, true));
    let batch = game.roll(Span { first: 1, count: 100 }).finish().unwrap();
    let above = Report::sampled(game.setup(), &batch).unwrap();
    assert_eq!(found.answer(1).unwrap().1.outcomes, above.outcomes);
}

#[test]
fn a_sweeps_sentence_covers_its_undecided_points() {
    let (game, study) = firefight("study.over=turn_limit=1,3,30");
    let sweep = Sweep::new(game.setup(), &study).unwrap();
    let swept = sweep.finding(&study_run(&sweep, false));
    let said = swept.sentences().join(" ");
    assert!(
        said.contains(&swept.estimate(0).unwrap().figure().text)
            && said.contains("neither side usually wins"),
        "{said}"
    );
}

#[test]
fn a_post_of_a_sweep_has_its_matrix_and_its_warnings_and_not_a_tables_unchanged_cells() {
    let table = format!("{:?}", vec![vec![3; 10]; 11]);
    let game = script(&format!(
        "input x = 1 in 1..5\ninput y = 1 in 1..5\ninput spare = 1\ninput table = {table} in 0..9\nmeasure m = x * y + table[x][y]"
    ));
    let study = firefight("study.over=x&study.by=y").1;
    let sweep = Sweep::new(game.setup(), &study).unwrap();
    let swept = sweep.finding(&study_run(&sweep, false));
    let post = Post::new("", game.setup(), &solve(&game.setup().scenario()));
    let text = post.of_study(&swept.sentences(), &swept.rows()).write(Markup::Plain, "#");
    assert!(
        text.contains("8 | 13 | 18 | 23 | 28")
            && text.contains("has a warning")
            && text.len() < 1000,
        "{text}"
    );
}

#[test]
fn two_weapons_are_not_coloured_as_enemies() {
    let units = "unit sword:\n    input dice = 2\nunit axe like sword:\n    dice = 3\n";
    let colour = |rest: &str| script(&format!("{units}{rest}")).setup().colour_of(Some(Side::B));
    assert_eq!(colour("measure m = sword.dice + axe.dice"), None);
    assert_eq!(
        colour("if d6 > sword.dice:\n    end \"axe\" \"Axe wins\"\nend \"sword\" \"Sword wins\""),
        Some(Side::B)
    );
}

#[test]
fn a_headline_reads_as_a_person_would_write_it() {
    let headline = |rules: &str| {
        let game = script(rules);
        Headline::new(game.setup(), &solve(&game.setup().scenario())).unwrap().to_string()
    };
    assert!(headline("x = 3d6\nmeasure x \"3d6\"").starts_with("“3d6” averages 10.5"));
    let (game, study) = open("initiative/battle?runs=16&study.vary=a.army.ligne.copies");
    let balance = Balance::new(game.setup(), &study).unwrap();
    let said = balance.finding(&study_run(&balance, false)).sentences().join(" ");
    assert!(said.contains("the number of copies of Ligne (French army)"), "{said}");
}

#[test]
fn a_balance_is_drawn_where_its_figure_changes() {
    let game = script("input need = 3 in 1..99\nif d6 >= need:\n    end \"Hit\"\nend \"Miss\"");
    let balance =
        Balance::new(game.setup(), &firefight("study.vary=need&study.goal=Hit=0.5").1).unwrap();
    assert_eq!(balance.finding(&study_run(&balance, false)).worth_drawing(), 0..7);
}

#[test]
fn a_study_of_a_script_that_is_too_large_makes_one_large_solve() {
    let game = script(&String::from_utf8(fault("too-large.rules")).unwrap());
    let mut setup = game.setup().scenario();
    setup.set("runs", 100.into());
    let link = Link::new(setup, View::Results).to_string();
    let (game, _) = open(&link["#v1/".len()..]);
    let sweep = Sweep::new(game.setup(), &firefight("study.over=bonus").1).unwrap();
    let (mut study_run, mut large) = (sandtable_studies::StudyRun::new(&sweep), 0);
    while let Some((first, batch)) = study_run.take() {
        large += usize::from(batch.effort.is_large());
        let reply = sandtable_runtime::start(
            &sandtable_catalog::Everything,
            sandtable_runtime::Job::Study(batch),
        )
        .unwrap()
        .finish();
        let Ok(sandtable_runtime::Reply::Studied(points)) = reply else { panic!("{reply:?}") };
        study_run.give(first, points, 40.0);
    }
    let swept = sweep.finding(&study_run);
    assert_eq!((large, swept.points.iter().flatten().count()), (1, 16));
    assert!(matches!(swept.estimate(15).unwrap().figure(), Figure { margin: Some(_), .. }));
}
