//! Every study of every experiment, as its tab first asks it.

use sandtable_charts::Picture;
use sandtable_studies::{Basis, Goal};

use super::*;

fn method_and_chart(finding: &Finding) -> (Basis, Picture) {
    match finding {
        Finding::Compare(found) => (found.method, Picture::of_comparison(found)),
        Finding::Sweep(found) => (found.method, Picture::of_sweep(found.0.clone())),
        Finding::Balance(found) => (found.method, Picture::of_balance(found.0.clone())),
        Finding::Sensitivity(found) => {
            assert!(found.effects.iter().any(|effect| effect.is_real));
            (found.method, Picture::of_effects(found))
        }
        Finding::Check(_) | Finding::Prices(_) | Finding::Strongest(_) => {
            panic!("that was not asked")
        }
    }
}

fn has_every_study(id: &str) {
    let game = sandtable_catalog::open(&Scenario::new(id)).unwrap();
    let (method, runs) = match (game.is_only_rolled(), &game.setup().map) {
        (false, _) => (Basis::Exact, "1000"),
        (true, None) => (Basis::Sampled, "1000&playouts=10"),
        (true, Some(_)) => (Basis::Sampled, "50"),
    };
    // A goal for a mean has no target until one is typed.
    let goal = Goal::default_text(game.setup());
    let goal = if goal.ends_with('=') { format!("&study.goal={goal}3") } else { String::new() };
    let link = format!("#v1/{id}?runs={runs}&variant.1=First&variant.2=Second{goal}");
    let mut bench = Bench::open("");
    for view in ["compare", "sweep", "balance", "sensitivity"] {
        bench.act(Action::Arrived(format!("{link}&view={view}&engine=2"))).settle();
        let open_study = &bench.state.open_study;
        assert_eq!((&open_study.problem, open_study.is_stale), (&None, false), "{id} {view}");
        let (found, chart) = method_and_chart(open_study.finding.as_ref().unwrap());
        assert_eq!(found, method, "{id} {view}");
        assert!(chart.to_file("", false).unwrap().contains("<text"), "{id} {view}");
    }
}

#[test]
fn every_experiment_has_every_study() {
    std::thread::scope(|scope| {
        for about in sandtable_catalog::list().rulesets.into_iter().flat_map(|it| it.experiments) {
            scope.spawn(move || has_every_study(&about.id));
        }
    });
}
