//! In a batch, one die and the arithmetic done on it with constants become one look in a table.

use sandtable_engine::Die;
use sandtable_language::checked::{Form, Term};
use sandtable_language::word::Word;
use sandtable_machine::{Op, Register};

use crate::Compiler;

const MOST_FACES: u32 = 100;

impl Compiler<'_> {
    /// Where one of two operands is the die just rolled and the other a constant: takes that op
    /// back, and gives the die and where its table of `result`s starts.
    pub(crate) fn tabulate(
        &mut self,
        terms: &[Term; 2],
        operands: [Register; 2],
        mut result: impl FnMut(Word, Word) -> Option<Word>,
    ) -> Option<(Die, u32)> {
        let side = operands.iter().position(|operand| self.code.known(*operand).is_none())?;
        let other = self.code.known(operands[1 - side])?;
        // These forms leave their value in a register of its own, which nothing else reads.
        let is_fresh = matches!(
            terms[side].form,
            Form::Random(..) | Form::Arithmetic(..) | Form::Least(_) | Form::Greatest(_)
        );
        let is_last = self.code.is_reached && self.code.is_straight();
        let program = &mut self.code.program;
        let (die, faces) = match *program.ops.last().filter(|_| is_fresh && is_last)? {
            Op::Roll(to, die) if to == operands[side] && die.sides() <= MOST_FACES => {
                (die, Vec::from_iter(1..=Word::from(die.sides())))
            }
            Op::RollOn(to, die, first) if to == operands[side] => {
                (die, program.faces[first as usize..].to_vec())
            }
            _ => return None,
        };
        let each = faces
            .into_iter()
            .map(|face| if side == 0 { result(face, other) } else { result(other, face) });
        let results: Vec<Word> = each.collect::<Option<_>>()?;
        if let Some(Op::RollOn(.., first)) = program.ops.pop() {
            program.faces.truncate(first as usize);
        }
        program.lines.pop();
        program.faces.extend(results);
        Some((die, program.faces.len() as u32 - die.sides()))
    }
}
