//! The command line: one file for each command. Only this module prints or exits.

mod backtest;
mod check;
mod collect;
mod diff;
mod extract;
mod gate;
mod history_folder;
mod live;
mod output;
mod profile;
mod reading;
mod record;
mod reports;
mod saver;
mod trend;
mod update;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::judge::Verdict;
use crate::scenario::Scenario;

/// Tells when a Kubernetes deploy broke, lost a step or got slower, and names the thing to fix.
#[derive(Parser)]
#[command(
    name = "bootgate",
    version,
    after_help = "\
Example:
  bootgate gate staging --keep -- ./deploy.sh            deploy: is anything broken, gone or slower?
  bootgate diff before/ after/                           compare two runs
  bootgate update run/ --baseline baseline.yaml          add a run to a baseline

A run is what is kept of one deploy: a file, a folder, an archive, a saved timeline, or - for standard input.

Exit status: 0 pass, 1 fail, 2 the command could not do its job, 3 inconclusive."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Gate(Box<gate::Gate>),
    Record(record::Record),
    Extract(extract::Extract),
    Check(check::Check),
    Diff(diff::Diff),
    Update(update::Update),
    Trend(trend::Trend),
    Profile(profile::Profile),
    Backtest(backtest::Backtest),
    Collect(collect::Collect),
    /// Print the JSON Schema of a scenario, for an editor to complete from
    #[command(after_help = "Example:\n  bootgate schema > scenario.schema.json")]
    Schema,
    /// Print a shell's completions
    #[command(
        after_help = "Example:\n  bootgate completions bash > ~/.local/share/bash-completion/completions/bootgate"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// The exit status. Over several runs the greatest wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Pass,
    Inconclusive,
    Fail,
    Error,
    /// That of the command that `record` ran.
    OfCommand(u8),
}

impl Status {
    fn code(self) -> u8 {
        match self {
            Self::Pass => 0,
            Self::Fail => 1,
            Self::Error => 2,
            Self::Inconclusive => 3,
            Self::OfCommand(status) => status,
        }
    }
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Pass => Self::Pass,
            Verdict::Inconclusive => Self::Inconclusive,
            Verdict::Fail => Self::Fail,
        }
    }
}

/// The `bootgate` command. It is no part of what the library promises.
pub fn main() -> ExitCode {
    let status = run(Arguments::parse().command).unwrap_or_else(|error| {
        output::error(&format!("{error:#}"));
        Status::Error
    });
    ExitCode::from(status.code())
}

fn run(command: Command) -> Result<Status> {
    match command {
        Command::Gate(command) => command.run(),
        Command::Record(command) => command.run(),
        Command::Extract(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Diff(command) => command.run(),
        Command::Update(command) => command.run(),
        Command::Trend(command) => command.run(),
        Command::Profile(command) => command.run(),
        Command::Backtest(command) => command.run(),
        Command::Collect(command) => command.run(),
        Command::Schema => output::data(&format!("{:#}\n", Scenario::json_schema())).map(|()| Status::Pass),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "bootgate", &mut script);
            output::data(&String::from_utf8(script)?).map(|()| Status::Pass)
        }
    }
}
