//! A matrix of one roll against another, with each square shared among the outcomes.

use sandtable_report::{Figure, Report};
use sandtable_scenario::{Ending, Matrix, Outcome, Setup};

use crate::chart::{Chart, Spot};
use crate::pen::{Anchor, Drawn, Pen, fitted};
use crate::{Area, Ink, Key, Readout};

const LEFT: f64 = 24.0;
const TOP: f64 = 24.0;
const BOTTOM: f64 = 42.0;
const LARGEST_SQUARE: (f64, f64) = (56.0, 34.0);

pub(crate) struct Grid {
    key: String,
    matrix: Matrix,
    outcomes: Vec<Outcome>,
    squares: Vec<Square>,
}

struct Square {
    figure: Figure,
    rolled: Option<Figure>,
    /// Each outcome's share of the trials that fall on it.
    shares: Vec<(f64, Figure)>,
}

impl Grid {
    pub(crate) fn new(
        setup: &Setup,
        key: &str,
        matrix: &Matrix,
        (report, rolled): (&Report, Option<&Report>),
    ) -> Option<Self> {
        let spread = report.measures.get(key).filter(|spread| spread.bin_width == 1)?;
        let outcomes: Vec<_> = report.shown_outcomes(setup).into_iter().cloned().collect();
        let square = |number: u32| {
            let at = |distribution: &[(i64, f64)]| {
                distribution
                    .iter()
                    .find(|(square, _)| *square == i64::from(number))
                    .map_or(0.0, |(_, p)| *p)
            };
            let p = at(&spread.distribution);
            let trials = report.runs.map(|runs| (f64::from(runs) * p).round() as u32);
            let share = |outcome: &Outcome| {
                let share = at(&spread.by_outcome[&outcome.key]) / p;
                let is_certain = report.unresolved == Some(0.0) && share == 1.0;
                (share, Figure::share(trials, share, is_certain.then_some(true)))
            };
            let in_batch = |batch: &Report| {
                Some(Figure::share(batch.runs, at(&batch.measures.get(key)?.distribution), None))
            };
            Square {
                figure: Figure::share(report.runs, p, None),
                rolled: rolled.and_then(in_batch),
                shares: outcomes.iter().filter(|_| p > 0.0).map(share).collect(),
            }
        };
        let squares = (1..=matrix.rows * matrix.columns).map(square).collect();
        Some(Self { key: key.to_owned(), matrix: matrix.clone(), outcomes, squares })
    }

    fn square_size(&self, width: f64) -> (f64, f64) {
        let across = ((width - LEFT) / f64::from(self.matrix.columns)).floor();
        (across.min(LARGEST_SQUARE.0), across.min(LARGEST_SQUARE.1))
    }
}

impl Chart for Grid {
    fn legend(&self) -> Vec<Key> {
        self.outcomes
            .iter()
            .map(|outcome| Key::new(&outcome.label, Ink::of_tone(outcome.tone)))
            .collect()
    }

    fn spots(&self) -> usize {
        self.squares.len()
    }

    fn down(&self) -> isize {
        self.matrix.columns as isize
    }

    fn read(&self, spot: usize) -> Readout {
        let Square { figure, rolled, shares } = &self.squares[spot];
        let seen = self.outcomes.iter().zip(shares).filter(|(_, (share, _))| *share > 0.0);
        let part = |(outcome, (_, share)): (&Outcome, &(f64, Figure))| {
            Key::new(format!("{} {share} of these", outcome.label), Ink::of_tone(outcome.tone))
        };
        Readout {
            label: self.matrix.describe(spot as i64 + 1),
            figure: Some(figure.clone()),
            rolled: rolled.clone(),
            parts: seen.map(part).collect(),
        }
    }

    fn ending(&self, spot: usize, part: Option<usize>) -> Option<Ending> {
        let outcome =
            part.and_then(|part| self.outcomes.get(part)).map(|outcome| outcome.key.clone());
        let square = spot as i64 + 1;
        Some(Ending::Measure { key: self.key.clone(), low: square, high: square, outcome })
    }

    fn height(&self, width: f64) -> f64 {
        TOP + self.square_size(width).1 * f64::from(self.matrix.rows) + BOTTOM
    }

    fn plot(&self, pen: &Pen) -> Drawn<Vec<Spot>> {
        let Matrix { row_lead, rows, column_lead, columns } = &self.matrix;
        let (width, height) = pen.size();
        let (across, down) = self.square_size(width);
        let area = |row: u32, column: u32| {
            Area::new(LEFT + f64::from(column) * across, TOP + f64::from(row) * down, across, down)
        };
        pen.label(&fitted(row_lead, width), (0.0, 10.0), Anchor::Start)?;
        let middle = LEFT + across * f64::from(*columns) / 2.0;
        pen.label(&fitted(column_lead, width - LEFT), (middle, height - 9.0), Anchor::Middle)?;
        for row in 0..*rows {
            pen.label(&(row + 1).to_string(), (LEFT - 6.0, area(row, 0).middle().1), Anchor::End)?;
        }
        for column in 0..*columns {
            let under = area(*rows, column);
            pen.label(
                &(column + 1).to_string(),
                (under.middle().0, under.top + 12.0),
                Anchor::Middle,
            )?;
        }

        let mut spots = vec![];
        for (square, nth) in self.squares.iter().zip(0..) {
            let area = area(nth / columns, nth % columns);
            let inside = area.inset(1.0, 1.0);
            if square.shares.is_empty() {
                pen.fill(inside, pen.theme.line())?;
            }
            let (mut left, mut parts) = (inside.left, vec![]);
            for (outcome, (share, _)) in self.outcomes.iter().zip(&square.shares) {
                let part = Area { left, width: inside.width * share, ..inside };
                if *share > 0.0 {
                    pen.fill(part, pen.theme.ink(Ink::of_tone(outcome.tone)))?;
                }
                left = part.right();
                parts.push(part);
            }
            spots.push(Spot { area, parts, ring: Some(area) });
        }
        Ok(spots)
    }
}
