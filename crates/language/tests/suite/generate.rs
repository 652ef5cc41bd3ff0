//! Seeded random programs, as trees of the tests' own and as text.

use std::fmt::{self, Display, Formatter};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

pub(crate) const TURN_LIMIT: i64 = 3;
pub(crate) const OUTCOMES: [&str; 3] = ["p", "q", "r"];

/// In the function, `Unit::Own` is its first parameter and variable 3 its second.
#[derive(Clone, Copy)]
pub(crate) enum Unit {
    Named(usize),
    Own,
    /// One of the list of copies.
    Copy(usize),
    /// Whichever the variable `who` holds.
    Chosen,
}

pub(crate) enum Expr {
    Number(i64),
    Variable(usize),
    Field(Unit),
    Turn,
    Die(i64),
    Chance(i64),
    /// The highest or the lowest of `roll(2, 3)`.
    Pool(bool),
    Pick,
    Draw,
    BagSize,
    Binary(&'static str, Box<[Expr; 2]>),
    Not(Box<Expr>),
    Choose(Box<[Expr; 3]>),
    /// `count`, `total`, or `sum` or `any` of a generator, twice over.
    Twice(&'static str, Box<Expr>),
    Call(Unit, Box<Expr>),
}

pub(crate) enum Statement {
    Set(usize, Expr),
    Add(usize, Expr),
    Hit(Unit, Expr),
    Choose(Unit),
    Append(Expr),
    If(Expr, Vec<Statement>, Vec<Statement>),
    /// Twice.
    For(Vec<Statement>),
    Break,
    Continue,
    Return(Expr),
    End(usize),
    Say(usize),
}

pub(crate) struct Program {
    pub(crate) function: Vec<Statement>,
    pub(crate) opening: Vec<Statement>,
    pub(crate) turn: Option<Vec<Statement>>,
    pub(crate) measured: (usize, Unit),
}

struct Maker {
    rng: Xoshiro256PlusPlus,
    in_function: bool,
    in_loop: bool,
    has_turns: bool,
    /// Keeps the paths few enough to list.
    dice_left: u32,
}

impl Maker {
    fn below(&mut self, bound: usize) -> usize {
        self.rng.next_u32() as usize % bound
    }

    fn variable(&mut self) -> usize {
        self.below(3 + usize::from(self.in_function))
    }

    fn unit(&mut self) -> Unit {
        match self.below(6) {
            0 | 1 if self.in_function => Unit::Own,
            2 => Unit::Copy(self.below(2)),
            3 => Unit::Chosen,
            _ => Unit::Named(self.below(2)),
        }
    }

    fn luck(&mut self) -> Expr {
        self.dice_left -= 1;
        match self.below(8) {
            0 => Expr::Chance(25),
            1 => Expr::Pool(self.below(2) == 0),
            2 => Expr::Pick,
            3 => Expr::Draw,
            _ => Expr::Die(2 + self.below(2) as i64),
        }
    }

    fn expr(&mut self, depth: u32) -> Expr {
        const SIGNS: [&str; 14] =
            ["+", "+", "-", "*", "//", "%", "<", ">=", "==", "!=", "and", "or", "min", "max"];
        let inner = |maker: &mut Self| maker.expr(depth - 1);
        match self.below(if depth == 0 { 9 } else { 20 }) {
            0..=2 if self.dice_left > 0 => self.luck(),
            3 => Expr::Field(self.unit()),
            4 if self.has_turns => Expr::Turn,
            5 => Expr::BagSize,
            6 | 7 => Expr::Variable(self.variable()),
            0..=8 => Expr::Number([1, 2, 3, -2, 1, 2, 0][self.below(7)]),
            9 => Expr::Not(inner(self).into()),
            10 => Expr::Choose([(); 3].map(|()| inner(self)).into()),
            11 | 12 => {
                Expr::Twice(["count", "total", "sum", "any"][self.below(4)], inner(self).into())
            }
            13 | 14 if !self.in_function => Expr::Call(self.unit(), inner(self).into()),
            _ => Expr::Binary(SIGNS[self.below(SIGNS.len())], [(); 2].map(|()| inner(self)).into()),
        }
    }

    fn block(&mut self, depth: u32) -> Vec<Statement> {
        if depth > 0 && self.dice_left > 1 && self.below(3) == 0 {
            return self.exchange(depth);
        }
        (0..=self.below(3)).map(|_| self.statement(depth)).collect()
    }

    /// Two rolls that are used and then forgotten, which the solver may work out as one.
    fn exchange(&mut self, depth: u32) -> Vec<Statement> {
        let mut block = vec![Statement::Set(0, self.luck()), Statement::Set(1, self.luck())];
        let dice_left = std::mem::take(&mut self.dice_left);
        let wins = Expr::Binary("<", [0, 1].map(Expr::Variable).into());
        let hit = Statement::Hit(self.unit(), self.expr(1));
        block.push(Statement::If(wins, vec![hit], vec![Statement::Add(2, self.expr(1))]));
        block.extend(self.block(depth - 1));
        block.extend([0, 1].map(|variable| Statement::Set(variable, Expr::Number(1))));
        self.dice_left = dice_left;
        block
    }

    fn statement(&mut self, depth: u32) -> Statement {
        let is_inner = depth < 2;
        match self.below(16) {
            0 | 1 => Statement::Set(self.variable(), self.expr(2)),
            2 | 3 => Statement::Hit(self.unit(), self.expr(2)),
            4 => Statement::Choose(self.unit()),
            5 => Statement::Append(self.expr(1)),
            6..=8 if depth > 0 => {
                let (condition, then) = (self.expr(2), self.block(depth - 1));
                Statement::If(
                    condition,
                    then,
                    if self.below(2) == 0 { self.block(depth - 1) } else { vec![] },
                )
            }
            9 if depth > 0 => {
                let was_in_loop = std::mem::replace(&mut self.in_loop, true);
                let body = self.block(depth - 1);
                self.in_loop = was_in_loop;
                Statement::For(body)
            }
            10 if self.in_loop && is_inner => {
                if self.below(2) == 0 {
                    Statement::Break
                } else {
                    Statement::Continue
                }
            }
            11 if self.in_function => Statement::Return(self.expr(2)),
            12 if is_inner => Statement::End(self.below(3)),
            13 => Statement::Say(self.variable()),
            _ => Statement::Add(self.variable(), self.expr(2)),
        }
    }
}

pub(crate) fn program(seed: u64) -> Program {
    let has_turns = seed.is_multiple_of(2);
    let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut maker = Maker { rng, in_function: true, in_loop: false, has_turns, dice_left: 2 };
    // Every other function only works out a value, so that its calls are collapsed.
    let mut function = if maker.below(2) == 0 { maker.block(2) } else { vec![] };
    function.push(Statement::Return(maker.expr(2)));
    (maker.in_function, maker.dice_left) = (false, if has_turns { 1 } else { 5 });
    // One roll at the start gives the rest something to differ on.
    let first = Statement::Add(maker.variable(), Expr::Die(3));
    let opening =
        [first].into_iter().chain([(); 2].into_iter().flat_map(|()| maker.block(2))).collect();
    (maker.in_loop, maker.dice_left) = (true, 2);
    let turn = has_turns.then(|| maker.block(2));
    Program { function, opening, turn, measured: (maker.variable(), maker.unit()) }
}

const NAMES: [&str; 4] = ["x", "y", "z", "n"];

impl Display for Unit {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Named(at) => f.write_str(["a", "b"][*at]),
            Self::Own => f.write_str("u"),
            Self::Copy(at) => write!(f, "band[{at}]"),
            Self::Chosen => f.write_str("who"),
        }
    }
}

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            // A plain 0 as a divisor would be refused before the run.
            Self::Number(0) => f.write_str("(1 - 1)"),
            Self::Number(number) => write!(f, "({number})"),
            Self::Variable(at) => f.write_str(NAMES[*at]),
            Self::Field(unit) => write!(f, "{unit}.h"),
            Self::Turn => f.write_str("turn"),
            Self::Die(sides) => write!(f, "d{sides}"),
            Self::Chance(percent) => write!(f, "chance({percent})"),
            Self::Pool(is_highest) => write!(f, "roll(2, 3)[{}]", if *is_highest { 0 } else { -1 }),
            Self::Pick => f.write_str("pick([0, 2, 2])"),
            Self::Draw => f.write_str("draw(bag)"),
            Self::BagSize => f.write_str("bag.count(1)"),
            Self::Binary(name @ ("min" | "max"), pair) => {
                write!(f, "{name}({}, {})", pair[0], pair[1])
            }
            Self::Binary(sign, pair) => write!(f, "({} {sign} {})", pair[0], pair[1]),
            Self::Not(denied) => write!(f, "(not {denied})"),
            Self::Choose(parts) => write!(f, "({} if {} else {})", parts[1], parts[0], parts[2]),
            Self::Twice(name @ ("sum" | "any"), each) => {
                write!(f, "{name}({each} for _ in range(2))")
            }
            Self::Twice(name, each) => write!(f, "{name}(2, {each})"),
            Self::Call(unit, number) => write!(f, "act({unit}, {number})"),
        }
    }
}

fn write_block(f: &mut Formatter, block: &[Statement], depth: usize) -> fmt::Result {
    let margin = "    ".repeat(depth);
    for statement in block {
        f.write_str(&margin)?;
        match statement {
            Statement::Set(at, value) => writeln!(f, "{} = {value}", NAMES[*at])?,
            Statement::Add(at, value) => writeln!(f, "{} += {value}", NAMES[*at])?,
            Statement::Hit(unit, value) => writeln!(f, "{unit}.h += {value}")?,
            Statement::Choose(unit) => writeln!(f, "who = {unit}")?,
            Statement::Append(value) => writeln!(f, "bag.append({value})")?,
            Statement::If(condition, then, otherwise) => {
                writeln!(f, "if {condition}:")?;
                write_block(f, then, depth + 1)?;
                if !otherwise.is_empty() {
                    writeln!(f, "{margin}else:")?;
                    write_block(f, otherwise, depth + 1)?;
                }
            }
            Statement::For(body) => {
                writeln!(f, "for i in range(2):")?;
                write_block(f, body, depth + 1)?;
            }
            Statement::Break => writeln!(f, "break")?,
            Statement::Continue => writeln!(f, "continue")?,
            Statement::Return(value) => writeln!(f, "return {value}")?,
            Statement::End(outcome) => writeln!(f, "end \"{}\"", OUTCOMES[*outcome])?,
            Statement::Say(at) => writeln!(f, "say \"{{{}}} {{bag}} {{who}}\"", NAMES[*at])?,
        }
    }
    Ok(())
}

impl Display for Program {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "unit a:\n    h = 0\nunit b like a:\n    h = 1\nband = copies(b, 2)\nwho = a")?;
        writeln!(
            f,
            "input x = 1\ny = 2\nz = 0\nbag = [1, 1, 2]\ndef act(u, n):\n    global x, y, z, who"
        )?;
        write_block(f, &self.function, 1)?;
        write_block(f, &self.opening, 0)?;
        if let Some(turn) = &self.turn {
            writeln!(f, "input turn_limit = {TURN_LIMIT} in 1..9\neach turn:")?;
            write_block(f, turn, 1)?;
        }
        writeln!(f, "measure m = {} * 7 + {}.h", NAMES[self.measured.0], self.measured.1)
    }
}
