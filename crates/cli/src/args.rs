//! The commands and their flags.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, value_parser};

const TARGET: &str = "An experiment's id, a scenario file, or a link in quotes";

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
    /// List the experiments, or one experiment's values and presets
    List { experiment: Option<String> },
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
    /// Print a link that opens the scenario on the page
    Link {
        #[arg(help = TARGET)]
        target: String,
        /// The address of the page. The default is where `./dev serve` puts it
        #[arg(long, value_name = "URL", default_value = "http://localhost:8080/")]
        base: String,
    },
}

#[derive(Args)]
pub(crate) struct Options {
    /// Change a value; `sandtable list EXPERIMENT` gives the keys. Repeatable
    #[arg(long, global = true, value_name = "KEY=VALUE")]
    pub(crate) set: Vec<String>,
    /// Start from this preset's values
    #[arg(long, global = true, value_name = "ID")]
    pub(crate) preset: Option<String>,
    /// How many trials to roll [default: 100000]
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
}
