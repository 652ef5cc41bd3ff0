//! Seats two bots at a table, for the engine.

use sandtable_engine::{Dice, Fault, Measures, Rules, Step};

use super::bots::{Bot, Whim, Worth};
use super::cards::Pile;
use super::rules::{Dealer, News, Umpire};
use super::sight::Sight;
use super::table::{Options, Phase, Table};
use super::{reports, story};
use crate::sites::Sites;

const DRAW: Step = Step::End(2);

pub(super) struct Game {
    pub(super) names: [String; 2],
    pub(super) bots: [Bot; 2],
    pub(super) options: Options,
    pub(super) deck: Pile,
    pub(super) worth: Worth,
    pub(super) sites: Sites,
}

pub(super) struct Seated {
    pub(super) table: Table,
    pub(super) whims: [Whim; 2],
}

/// The engine's dice as a dealer.
struct Watched<'a, D> {
    dice: &'a mut D,
    game: &'a Game,
}

impl<D: Dice> Dealer for Watched<'_, D> {
    #[inline]
    fn draw(&mut self, counts: &[u16]) -> Option<usize> {
        self.dice.draw(counts)
    }

    #[inline]
    fn tell(&mut self, table: &Table, news: News) {
        self.dice.tell(|| story::event(&self.game.names, table, news));
    }
}

impl Game {
    /// A deal, or one move.
    pub(super) fn act(
        &self,
        Seated { table, whims }: &mut Seated,
        dealer: &mut impl Dealer,
    ) -> Result<(), Fault> {
        let (options, side) = (&self.options, table.to_move);
        match table.phase {
            Phase::LayOut => Umpire { options, table, dealer }.lay_out(&self.sites),
            Phase::Deal => Umpire { options, table, dealer }.deal(),
            _ => {
                let chosen = self.bots[side].choose(
                    Sight::new(table, options),
                    &self.worth,
                    &mut whims[side],
                );
                let chosen = chosen.filter(|chosen| options.allows(table, *chosen));
                Umpire { options, table, dealer }
                    .make(chosen.ok_or_else(|| Fault::new("a bot made no legal move"))?)
            }
        }
    }
}

impl Rules for Game {
    type State = Seated;

    const HAS_BOTS: bool = true;

    fn start(&self) -> Seated {
        Seated { table: Table::new(self.deck), whims: [0, 1].map(Whim::new) }
    }

    fn seed_bots(&self, seated: &mut Seated, seed: u64) {
        seated.whims = [seed, !seed].map(Whim::new);
    }

    fn step(&self, seated: &mut Seated, dice: &mut impl Dice) -> Result<Step, Fault> {
        self.act(seated, &mut Watched { dice, game: self })?;
        Ok(match seated.table.phase {
            Phase::Over { winner, .. } => winner.map_or(DRAW, Step::win),
            _ => Step::Continue,
        })
    }

    fn measure(&self, seated: &Seated, _turn: u32, into: &mut impl Measures) -> Result<(), Fault> {
        reports::record(&seated.table, into);
        Ok(())
    }
}
