//! The battle's sequence: a card for every unit and general, and one action for each card.

use sandtable_battlefield::{Battlefield, Next, Play, Sequence};
use sandtable_engine::{Dice, Fault};
use sandtable_report::Event;
use sandtable_scenario::Side;

use super::combat::Battle;
use super::generals::lead;

impl Sequence for Battle {
    fn phase(&self, play: &mut Play<Self>, dice: &mut impl Dice) -> Result<Next, Fault> {
        let Play { field, memory: cards, .. } = play;
        let deck =
            cards.deck.get_or_insert_with(|| Side::BOTH.map(|side| field.line_up(side) as u16));
        let Some(colour) = dice.draw(deck) else {
            cards.deck = None;
            return Ok(Next::Turn);
        };
        let side = Side::BOTH[colour];
        deck[side] -= 1;
        field.new_step();
        if cards.owed[side] > 0 {
            cards.owed[side] -= 1;
            field.tell(dice, |field| {
                card(field, side, "forced", "is used up by an earlier retreat or rout")
            });
            return Ok(Next::Phase);
        }
        match field.next_in_line(side) {
            None => {
                field.tell(dice, |field| card(field, side, "spare", "has no unit left to use it"))
            }
            Some(id) if field[id].is_general() => lead(field, id, dice),
            Some(id) => play.act(self, id, dice)?,
        }
        Ok(Next::Phase)
    }
}

fn card(field: &Battlefield, side: Side, kind: &str, what: &str) -> Event {
    Event::new(kind, format!("A card for {} {what}.", field.name_of(side))).by(side)
}
