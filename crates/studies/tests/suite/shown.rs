//! How much of a trial or a file the page is given: just within each limit, and just past it.

use sandtable_report::{Event, Story};
use sandtable_runtime::{FileJob, FileReply, Job, Reply};
use sandtable_scenario::{Pick, Scenario};

fn reply(job: &Job) -> Reply {
    sandtable_runtime::start(&sandtable_catalog::Everything, job.clone()).unwrap().finish().unwrap()
}

fn story(rules: String) -> Box<Story> {
    match reply(&Job::Replay(Scenario::script(&rules), Pick::Trial(1))) {
        Reply::Replayed(story) => story,
        other => panic!("{other:?}"),
    }
}

#[test]
fn two_hundred_events_and_two_hundred_dice_are_told_whole() {
    for (count, is_cut) in [(200, false), (201, true)] {
        let events =
            story(format!("for i in range({count}):\n    say \"On\"\nend \"Done\"")).events;
        assert_eq!(events.iter().any(|event| event.kind == Event::GAP), is_cut);
        let events = story(format!("x = {count}d6\nmeasure m = x")).events;
        assert_eq!((events[0].rolls.len(), events[0].text.contains("left out")), (200, is_cut));
    }
}

#[test]
fn two_hundred_skipped_rows_are_listed() {
    for (rows, unlisted) in [(200, 0), (201, 1)] {
        let job = FileJob::Results(crate::open("sepoys/nerve").0.setup().clone().into(), vec![]);
        let file = std::io::Cursor::new(format!(
            "outcome,notes\nholds\n{}",
            ",to be played\n".repeat(rows)
        ));
        let Ok(FileReply::Results(results)) =
            sandtable_runtime::read_file(&job, Box::new(file), sandtable_catalog::log)
        else {
            panic!()
        };
        assert_eq!((results.skipped.len(), results.unlisted), (200, unlisted));
    }
}
