//! What `gate` takes.

use std::ffi::OsString;
use std::path::PathBuf;

use super::labels::Messages;
use super::name::Name;
use crate::cli::check::Judging;
use crate::cli::record;

/// Run a deploy, judge it against the earlier ones, and write the reports. It is the one command that a pipeline needs
#[derive(clap::Args)]
#[command(
    args_override_self = true,
    after_help = "\
Example:
  bootgate gate staging -- ./deploy.sh
  bootgate gate staging --keep -- ./deploy.sh        on the main branch
  bootgate gate baseline.yaml --run logs/
  bootgate gate staging --fetch runs/                for `bootgate trend runs/`

A history is a folder on the branch bootgate-history of the remote `origin`. With no such remote, it is in ./bootgate-history.

Exit status: 0 pass, 1 fail, 2 the command could not do its job, 3 inconclusive. In place of 0, that of a deploy that failed."
)]
#[command(override_usage = "\
bootgate gate [OPTIONS] <NAME> -- <COMMAND>...
       bootgate gate [OPTIONS] <NAME> --run <RUN>
       bootgate gate <NAME> --fetch <DIR>")]
pub struct Gate {
    /// The history of this kind of deploy, or a baseline that ends in .yaml or .yml
    pub(super) name: Name,
    /// Judge a run that is already saved, in place of a command
    #[arg(long, value_name = "RUN", conflicts_with = "command")]
    pub(super) run: Option<PathBuf>,
    /// Only copy the history into this folder
    #[arg(long, value_name = "DIR", conflicts_with_all = ["command", "run", "keep", "propose"])]
    pub(super) fetch: Option<PathBuf>,
    /// Add the run to the history, whatever the verdict. For the main branch only
    #[arg(long)]
    pub(super) keep: bool,
    /// Keep the run, and push the baseline with the history's newer runs to the branch bootgate-baseline
    #[arg(long)]
    pub(super) propose: bool,
    /// For the server to which the proposal is pushed, as in merge_request.create; may be given again
    #[arg(long, value_name = "OPTION", requires = "propose")]
    pub(super) push_option: Vec<String>,
    /// The history's earlier name. Its runs are used, and are copied when the first run is kept
    #[arg(long, value_name = "NAME")]
    pub(super) formerly: Option<Name>,
    /// A run that is only slow fails only if this one is slow in the same place. `previous` is the last in the history
    #[arg(long, value_name = "previous|RUN")]
    pub(super) confirm: Option<PathBuf>,
    /// If there is no such run, make one with this line of shell. It is recorded, unless it leaves logs at $BOOTGATE_RUN
    #[arg(long, value_name = "SCRIPT")]
    pub(super) retry: Option<String>,
    /// Let no verdict fail the job
    #[arg(long)]
    pub(super) report_only: bool,
    /// Exit with 0 in place of 3
    #[arg(long)]
    pub(super) allow_inconclusive: bool,
    /// Where to leave the reports, the timeline and the recording
    #[arg(long, value_name = "DIR", default_value = "bootgate-report")]
    pub(super) out: PathBuf,
    #[command(flatten)]
    pub(super) messages: Messages,
    #[command(flatten, next_help_heading = "Recording")]
    pub(super) recording: record::Options,
    #[command(flatten, next_help_heading = "Checking")]
    pub(super) judging: Judging,
    /// The command that deploys, and its arguments
    #[arg(value_name = "COMMAND", last = true, required_unless_present_any = ["run", "fetch"], help_heading = None)]
    pub(super) command: Vec<OsString>,
}

impl Gate {
    pub(super) fn confirms_with_previous(&self) -> bool {
        self.confirm.as_ref().is_some_and(|run| run.as_os_str() == "previous")
    }
}
