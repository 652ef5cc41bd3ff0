//! Which rows are priced, and how so many of one are made to fight so many of another.

use sandtable_scenario::{Field, Force, Kind, List, Roster, Scenario, Setup, Study};
use sandtable_words::{Problem, bail, listed};

use super::ladder::Ladder;
use crate::{Metric, rivals};

/// The pairs grow as its square.
pub const MAX_PRICED: usize = 24;

pub struct Prices {
    pub(super) setup: Setup,
    pub(super) list: List,
    forces: [Force; 2],
    /// The input that says how many fight, for a side that is a unit.
    number: Option<String>,
    pub(super) base: Scenario,
    pub(super) share: Metric,
    /// Each with its place in the roster, its id and its name.
    pub(super) rows: Vec<(usize, String, String)>,
    /// At the form's size, and at another.
    pub(super) ladders: [Ladder; 2],
}

impl Prices {
    pub fn new(setup: &Setup, study: &Study) -> Result<Self, Problem> {
        let Some((list, forces)) = setup.rivals() else {
            bail!("Prices needs a script whose two sides come from one roster.";
                hint: "Write `unit red from units` and `unit blue from units` under a `roster`.");
        };
        rivals::check(setup, &forces)?;
        let number = number(setup, study.number.as_deref()).map_err(|it| it.at("study.number"))?;
        let mut base = setup.scenario();
        let (mut product, mut least, mut most) = (1.0, 1, Roster::MAX_COPIES);
        for force in forces {
            let count = |field: &Field| field.value.number().unwrap_or_default();
            if let Some(field) = number
                .as_ref()
                .and_then(|it| setup.field(&force.key_of(it)))
                .filter(|_| !force.is_an_army)
            {
                let (min, max) = field.kind.bounds().unwrap_or_default();
                (least, most) = (least.max(min as u32), most.min(max as u32));
                product *= count(field).max(1.0);
                continue;
            }
            product *= force.copies(&setup.fields).map(count).sum::<f64>().max(1.0);
            rivals::disband(setup, force, &mut base);
            let limit = setup.field(&force.key_of(Force::LIMIT));
            base.values
                .extend(limit.and_then(|it| Some((it.key.clone(), it.kind.bounds()?.1.into()))));
        }
        if least >= most {
            bail!("Both units need room for more than one number of {}.", number.unwrap_or_default();
                hint: "Widen its range, as in `in 1..200`.");
        }
        let size = (product.sqrt().round() as u32).clamp(least, most);
        let other = if 2 * size <= most { 2 * size } else { (size / 2).max(least) };
        let ladders = [size, other].map(|size| Ladder::new(size, (least, most)));
        let rows = rows(rivals::rows(setup, list, forces[0]), study.units.as_deref())
            .map_err(|it| it.at("study.units"))?;
        let (share, forces) = (rivals::share(setup)?, forces.map(Force::clone));
        Ok(Self {
            setup: setup.clone(),
            list: list.clone(),
            forces,
            number,
            base,
            share,
            rows,
            ladders,
        })
    }

    /// The inputs that could say how many fight: the whole numbers that each side which is a unit has.
    pub fn candidates(setup: &Setup) -> Vec<&Field> {
        let units =
            setup.rivals().into_iter().flat_map(|(_, forces)| forces).filter(|it| !it.is_an_army);
        let units = Vec::from_iter(units);
        let is_whole =
            |field: &Field| matches!(field.kind, Kind::Whole { .. }) && field.place.is_none();
        let is_of_all = |field: &&Field| {
            units.iter().all(|unit| setup.field(&unit.key_of(field.stem())).is_some_and(is_whole))
        };
        let of_the_first = |field: &&Field| units.first().is_some_and(|unit| unit.owns(&field.key));
        setup.fields.iter().filter(of_the_first).filter(is_of_all).collect()
    }

    /// Sets so many of one row against so many of another.
    pub(super) fn field(&self, scenario: &mut Scenario, rows: [usize; 2], numbers: [u32; 2]) {
        for ((force, row), number) in self.forces.iter().zip(rows).zip(numbers) {
            let id = &self.rows[row].1;
            let name = self.number.as_ref().filter(|_| !force.is_an_army);
            scenario.values.extend(name.map(|_| (force.key.clone(), id.as_str().into())));
            scenario.set(&force.key_of(name.unwrap_or(id)), number.into());
        }
    }
}

fn number(setup: &Setup, given: Option<&str>) -> Result<Option<String>, Problem> {
    let names = Vec::from_iter(Prices::candidates(setup).into_iter().map(Field::stem));
    let has_a_unit =
        setup.rivals().is_some_and(|(_, forces)| forces.iter().any(|it| !it.is_an_army));
    match (given.map(str::trim), &names[..]) {
        (None, _) if !has_a_unit => Ok(None),
        (Some(name), _) if names.contains(&name) => Ok(Some(name.to_owned())),
        (Some(name), _) => Err(Problem::unknown("number of both units", name, &names)),
        (None, [only]) => Ok(Some((*only).to_owned())),
        (None, []) => {
            bail!("Prices needs an input in both units that says how many fight.";
                hint: "Put `input models = 10 in 1..200` under each, and use it in the rules.");
        }
        (None, _) => {
            let names = Vec::from_iter(names.iter().map(|name| format!("`{name}`")));
            bail!("Which input says how many fight?"; hint: "Both units have {}. Choose one as the number.", listed(&names));
        }
    }
}

fn rows(
    all: Vec<(String, String)>,
    wanted: Option<&str>,
) -> Result<Vec<(usize, String, String)>, Problem> {
    let wanted =
        wanted.map(|ids| Vec::from_iter(ids.split(',').map(str::trim).filter(|it| !it.is_empty())));
    let known = Vec::from_iter(all.iter().map(|(id, _)| id.as_str()));
    if let Some(id) = wanted.iter().flatten().find(|id| !known.contains(id)) {
        return Err(Problem::unknown("row", id, &known));
    }
    let rows = all.into_iter().enumerate().map(|(at, (id, name))| (at, id, name));
    let rows = Vec::from_iter(
        rows.filter(|(_, id, _)| wanted.as_ref().is_none_or(|it| it.contains(&&**id))),
    );
    match rows.len() {
        ..2 => bail!("Prices needs at least two units to set against each other."),
        2..=MAX_PRICED => Ok(rows),
        count => {
            bail!("Prices takes up to {MAX_PRICED} units at a time, and here are {count}."; hint: "Choose which.")
        }
    }
}
