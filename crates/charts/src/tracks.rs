//! The numbers that are followed turn by turn, each as a line within its middle half.

use sandtable_report::{Course, Figure, Report, Z};
use sandtable_scenario::{Measure, Setup};
use sandtable_words::{grouped, number};

use crate::lines::{Line, Lines};
use crate::{Headings, Ink, Key, Picture, Readout};

impl Picture {
    /// `None` if there are no tracks.
    pub fn of_tracks(setup: &Setup, report: &Report) -> Option<Self> {
        let turns = report.tracks.values().next()?.turns_worth_showing();
        let sides = Vec::from_iter(setup.tracks.iter().map(|it| setup.colour_of(it.side)));
        let ink = |nth: usize| match sides[nth] {
            side @ Some(_) if !sides[..nth].contains(&side) => Ink::of_side(side),
            _ => Ink::Nth(nth),
        };
        let each = setup.tracks.iter().zip(report.tracks.values()).enumerate();
        let tracks = Vec::from_iter(
            each.map(|(nth, (about, course))| (about.clone(), course.clone(), ink(nth))),
        );
        let line = |(_, course, ink): &(Measure, Course, Ink)| Line {
            ink: *ink,
            is_joined: true,
            points: course.means.iter().take(turns).map(|mean| Some((*mean, 0.0))).collect(),
            band: course.p25.iter().copied().zip(course.p75.iter().copied()).take(turns).collect(),
        };
        let headings = Headings {
            title: "Turn".to_owned(),
            first: (1..=turns as i64).map(grouped).collect(),
            second: setup.tracks.iter().map(|it| it.label.clone()).collect(),
        };
        let (lines, runs) = (tracks.iter().map(line).collect(), report.runs);
        let read = move |spot: usize| {
            let (turn, (about, course, _)) = (spot % turns, &tracks[spot / turns]);
            let mean = |course: &Course| {
                Figure::about(
                    course.means[turn],
                    runs.map_or(0.0, |runs| Z * course.sds[turn] / f64::from(runs).sqrt()),
                )
            };
            let part = |(about, course, ink): &(Measure, Course, Ink)| {
                let [low, high] = [course.p25[turn], course.p75[turn]].map(number);
                let usually = if low == high { low } else { format!("{low} to {high}") };
                Key::new(format!("{} {}, usually {usually}", about.label, mean(course)), *ink)
            };
            let label = format!("{}, after turn {}", about.label, turn + 1);
            Readout {
                label,
                figure: Some(mean(course)),
                rolled: None,
                parts: tracks.iter().map(part).collect(),
            }
        };
        let y_title = match &setup.tracks[..] {
            [only] => only.mean_label(),
            _ => "Average".to_owned(),
        };
        let numbers = Some((1..=turns).map(|turn| turn as f64).collect());
        let lines = Lines {
            headings,
            numbers,
            y_title,
            is_chance: false,
            lines,
            level: None,
            marked: None,
            read: Box::new(read),
        };
        Some(Self::new("Turn by turn", &report.method_in_words(&setup.trial), lines))
    }
}
