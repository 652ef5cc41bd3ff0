//! The commands and their flags.

use std::num::NonZero;
use std::path::PathBuf;
use std::thread::available_parallelism;

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand, value_parser};

use crate::answers::SheetFlags;

const TARGET: &str = "An experiment's id, a .rules script, a scenario file, a link in quotes, or - for standard input";

const OF: &str =
    "An outcome, a measure, measure@outcome, or a.share [default: the headline's figure]";

/// Rolls, solves and replays tabletop wargame rules.
#[derive(Parser)]
#[command(name = "sandtable", version, after_help = "Start with `sandtable list`.")]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
    #[command(flatten)]
    pub(crate) options: Options,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// List the experiments, or the values of one experiment or script
    List {
        #[arg(help = TARGET)]
        target: Option<String>,
    },
    /// Roll a batch, or solve exactly
    Run {
        #[arg(help = TARGET)]
        target: String,
        /// Solve exactly, and fail rather than sample
        #[arg(long)]
        exact: bool,
        /// Write a chart of each measure into this folder
        #[arg(long, value_name = "DIR")]
        svg: Option<PathBuf>,
    },
    /// Give the odds of up to twelve rolls, such as 3d6, 4d6kh3 or "2d6 >= 7"
    Odds {
        /// Put -- before one that starts with a minus sign
        #[arg(required = true, value_name = "ROLL")]
        rolls: Vec<String>,
        /// Write the chart into this folder
        #[arg(long, value_name = "DIR")]
        svg: Option<PathBuf>,
    },
    /// Tell one trial die by die
    Replay {
        #[arg(help = TARGET)]
        target: String,
        /// The batch's trial of this number, counting from 1
        #[arg(long, value_name = "K", conflicts_with = "dice")]
        trial: Option<u32>,
        /// One entry per die, such as 12,77,5. A coin is heads or tails, a chance yes or no
        #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
        dice: Option<String>,
    },
    /// Print the batch's trials as CSV, up to a million
    Trials {
        #[arg(help = TARGET)]
        target: String,
    },
    /// Put up to six scenarios side by side, or the variants in one link
    Compare {
        #[arg(help = TARGET, required = true, value_name = "TARGET")]
        targets: Vec<String>,
        #[arg(long, value_name = "KEY", help = OF)]
        of: Option<String>,
        #[command(flatten)]
        how: How,
    },
    /// Follow a figure over one value or two
    Sweep {
        #[arg(help = TARGET)]
        target: String,
        /// a.ce=30..60, a.ce=30..60:5, a.ce=30,45, a key alone, `variants` or `a.profiles`. At most twice
        #[arg(long, value_name = "AXIS")]
        over: Vec<String>,
        /// A unit for `a.profiles` and `b.profiles`, such as "Elite:ce=55,mr=60". Repeatable
        #[arg(long, value_name = "NAME:VALUES")]
        profile: Vec<String>,
        #[arg(long, value_name = "KEY", help = OF)]
        of: Option<String>,
        #[command(flatten)]
        how: How,
    },
    /// Find the legal value that comes nearest to a goal
    Balance {
        #[arg(help = TARGET)]
        target: String,
        /// The value to change [default: side B's first number]
        #[arg(long, value_name = "KEY")]
        vary: Option<String>,
        /// A chance (a=0.5), a mean (turns=6), or `even` [default: even]
        #[arg(long)]
        goal: Option<String>,
        #[command(flatten)]
        how: How,
    },
    /// Rank the effect of one step in each value
    Sensitivity {
        #[arg(help = TARGET)]
        target: String,
        #[arg(long, value_name = "KEY", help = OF)]
        of: Option<String>,
        #[command(flatten)]
        how: How,
    },
    /// Find what each unit of a script's roster should cost
    Prices {
        #[arg(help = TARGET)]
        target: String,
        /// The input of both units that says how many fight [default: the only one that could]
        #[arg(long, value_name = "INPUT")]
        number: Option<String>,
        /// The rows to price, up to 24 [default: all]
        #[arg(long, value_name = "ID,ID")]
        units: Option<String>,
        /// Print the roster with the fair prices as its points
        #[arg(long, conflicts_with = "json")]
        csv: bool,
        #[command(flatten)]
        how: How,
    },
    /// Find the list within an army's cap that does best against the other side
    Strongest {
        #[arg(help = TARGET)]
        target: String,
        /// The army, by its name in the script [default: the first]
        #[arg(long, value_name = "ARMY")]
        side: Option<String>,
    },
    /// Check playtests against the rules
    Check {
        #[arg(help = TARGET)]
        target: String,
        /// Logs, sheets or workbooks, or - for standard input. FILE@a.ce=44,b.ce=38 gives one its own values
        #[arg(long, value_name = "FILE", num_args = 1.., required_unless_present = "blank")]
        results: Vec<String>,

        /// Print a blank sheet to hand out instead
        #[arg(long, conflicts_with = "results")]
        blank: bool,
        /// Also say how many games it takes to tell this chance from even
        #[arg(long, value_name = "CHANCE", default_value = "60%")]
        notice: String,
        /// Roll the prediction even where it could be solved
        #[arg(long)]
        sample: bool,
    },
    /// Print the rules as a script to edit, with the values as its defaults. A sheet of units starts one
    Script {
        #[arg(help = TARGET)]
        target: String,
    },
    /// Print a script's roster, or one of a battle's lists, as CSV
    Roster {
        #[arg(help = TARGET)]
        target: String,
        /// The roster's name, or a, b or terrain
        list: String,
    },
    /// Print a link that opens the scenario on the page
    Link {
        #[arg(help = TARGET)]
        target: String,
        /// The address of the page. The default is where `./dev serve` puts it
        #[arg(long, value_name = "URL", default_value = "http://localhost:8080/")]
        base: String,
    },
}

#[derive(Args, Default)]
pub(crate) struct How {
    /// Roll even what could be solved
    #[arg(long)]
    pub(crate) sample: bool,
    /// Write the chart into this folder
    #[arg(long, value_name = "DIR")]
    pub(crate) svg: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct Options {
    /// Apply this preset's values over the target's
    #[arg(long, global = true, value_name = "ID")]
    pub(crate) preset: Option<String>,
    /// How many trials to roll [default: 100000, or fewer for whole games and battles]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true)]
    pub(crate) runs: Option<String>,
    /// The same seed rolls the same dice [default: 1]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true)]
    pub(crate) seed: Option<String>,
    /// Changes the speed, never the result [default: one per core]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub(crate) threads: Option<u16>,
    /// Print JSON instead of a table
    #[arg(long, global = true)]
    pub(crate) json: bool,
    #[command(flatten)]
    pub(crate) changes: Changes,
}

// Not `global`, because clap would then drop those before the command if any came after it.
#[derive(Args)]
pub(crate) struct Changes {
    /// Change a value; `sandtable list EXPERIMENT` gives the keys. Repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    pub(crate) set: Vec<String>,
    /// Load a list from a sheet: units=FILE for a script, and a=FILE, b=FILE or terrain=FILE for a battle. Repeatable
    #[arg(long, value_name = "LIST=FILE")]
    pub(crate) roster: Vec<String>,
    #[command(flatten)]
    pub(crate) sheet: SheetFlags,
}

impl Cli {
    /// Exits with 2 at a bad flag.
    pub(crate) fn read() -> Self {
        let matches = Self::command().mut_subcommands(Changes::augment_args).get_matches();
        let read = || {
            let mut cli = Self::from_arg_matches(&matches)?;
            if let Some((_, after)) = matches.subcommand() {
                let Changes { set, roster, sheet } = Changes::from_arg_matches(after)?;
                cli.options.changes.set.extend(set);
                cli.options.changes.roster.extend(roster);
                cli.options.changes.sheet.extend(sheet);
            }
            Ok(cli)
        };
        read().unwrap_or_else(|error: clap::Error| error.exit())
    }
}

impl Options {
    pub(crate) fn changes_values(&self) -> bool {
        self.preset.is_some() || !self.changes.set.is_empty() || !self.changes.roster.is_empty()
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads.map_or_else(|| available_parallelism().map_or(1, NonZero::get), usize::from)
    }
}
