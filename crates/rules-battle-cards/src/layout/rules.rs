//! Dealing the sites.

use sandtable_engine::{Dice, Fault, Measures, Rules, Step};
use sandtable_report::Event;

use crate::sites::Kind;

const SOME_MASSIVE: Step = Step::End(0);
const NO_MASSIVE: Step = Step::End(1);

pub(super) struct Layout {
    /// By kind.
    pub(super) deck: [u16; 4],
    pub(super) battles: u32,
}

impl Rules for Layout {
    /// How many of each kind are on the table.
    type State = [u16; 4];

    fn start(&self) -> [u16; 4] {
        [0; 4]
    }

    #[inline]
    fn step(&self, dealt: &mut [u16; 4], dice: &mut impl Dice) -> Result<Step, Fault> {
        let left: [u16; 4] = std::array::from_fn(|kind| self.deck[kind] - dealt[kind]);
        let kind = dice.draw(&left).ok_or_else(|| Fault::new("the site deck ran out"))?;
        dealt[kind] += 1;
        dice.tell(|| Event::new("site", format!("A {}.", Kind::ALL[kind].one())));
        Ok(match dealt.iter().sum::<u16>() {
            count if u32::from(count) < self.battles => Step::Continue,
            _ if dealt[Kind::Massive as usize] > 0 => SOME_MASSIVE,
            _ => NO_MASSIVE,
        })
    }

    fn measure(&self, dealt: &[u16; 4], _turn: u32, into: &mut impl Measures) -> Result<(), Fault> {
        dealt.iter().for_each(|count| into.record(*count));
        Ok(())
    }
}
