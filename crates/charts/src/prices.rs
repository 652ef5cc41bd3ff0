//! Each unit's price today against its fair one.

use sandtable_report::Figure;
use sandtable_studies::{Price, Priced};
use sandtable_words::number;

use crate::chart::{Chart, Key, Readout, Spot};
use crate::pen::{Anchor, Area, Drawn, FONT_PX, Pen, fitted, width_of};
use crate::{Ink, Picture};

const ROW: f64 = 42.0;

struct Row {
    name: String,
    now: Option<f64>,
    /// The low end, the price itself, and the high end.
    fair: [f64; 3],
    range: String,
}

struct Prices(Vec<Row>);

impl Picture {
    /// Its spots are the units that have a price, the dearest first.
    pub fn of_prices(priced: &Priced) -> Option<Self> {
        let row = |it: &Price| {
            Some(Row {
                name: it.name.clone(),
                now: it.now,
                fair: [it.low?, it.fair?, it.high?],
                range: it.range()?,
            })
        };
        let mut rows = Vec::from_iter(priced.prices.iter().filter_map(row));
        rows.sort_by(|a, b| b.fair[1].total_cmp(&a.fair[1]));
        (!rows.is_empty()).then(|| Self::new("Fair prices", priced.method.label(), Prices(rows)))
    }
}

impl Chart for Prices {
    fn legend(&self) -> Vec<Key> {
        let now = self
            .0
            .iter()
            .any(|row| row.now.is_some())
            .then(|| Key { label: "Points now".to_owned(), ink: None });
        [Key::new("Fair price, with its range", Ink::Accent)].into_iter().chain(now).collect()
    }

    fn spots(&self) -> usize {
        self.0.len()
    }

    fn down(&self) -> isize {
        1
    }

    fn read(&self, spot: usize) -> Readout {
        let Row { name, now, fair, range } = &self.0[spot];
        let figure = Figure { text: Price::in_words(fair[1]), margin: Some(format!("({range})")) };
        let label = now.map_or(name.clone(), |now| format!("{name}, now {}", number(now)));
        Readout { label, figure: Some(figure), rolled: None, parts: vec![] }
    }

    fn height(&self, _width: f64) -> f64 {
        ROW * self.0.len() as f64
    }

    fn plot(&self, pen: &Pen) -> Drawn<Vec<Spot>> {
        let (theme, (width, _)) = (pen.theme, pen.size());
        let most =
            self.0.iter().map(|row| row.fair[2].max(row.now.unwrap_or(0.0))).fold(0.0, f64::max);
        let x = |price: f64| 4.0 + price.max(0.0) * (width - 12.0) / most;
        let mut spots = vec![];
        for (Row { name, now, fair: [low, fair, high], .. }, nth) in self.0.iter().zip(0..) {
            let (top, strong) = (f64::from(nth) * ROW, (FONT_PX + 1.0, theme.text()));
            let figure = now.map(|now| format!("{} → ", number(now))).unwrap_or_default()
                + &Price::in_words(*fair);
            pen.write(
                &fitted(name, width - width_of(&figure) - 24.0),
                (4.0, top + 11.0),
                Anchor::Start,
                strong,
            )?;
            pen.write(&figure, (width - 4.0, top + 11.0), Anchor::End, strong)?;
            pen.fill(Area::new(4.0, top + 27.0, width - 8.0, 1.0), theme.line())?;
            pen.fill(Area::new(4.0, top + 21.0, x(*fair) - 4.0, 13.0), theme.ink(Ink::Accent))?;
            pen.fill(
                Area::new(x(*low), top + 35.0, (x(*high) - x(*low)).max(1.0), 3.0),
                theme.tint(Ink::Accent, 0.6),
            )?;
            now.map(|now| pen.dot((x(now), top + 27.0), 4, theme.text())).transpose()?;
            spots.push(Area::new(0.0, top, width, ROW).into());
        }
        Ok(spots)
    }
}
