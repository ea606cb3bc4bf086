//! `bootgate collect`

use std::path::Path;

use anyhow::{Result, ensure};

use super::live::{Cluster, Live};
use super::{Status, output};
use crate::cluster::{self, Collected};
use crate::text::{Text, count, some_of};
use crate::time::Elapsed;

/// Save a live cluster's objects, its events and its control plane's logs as a run. It only reads
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  bootgate collect logs/ --context kind-ci

Exit status: 0 all that it may read was saved, 3 some was not, 2 nothing was.")]
pub struct Collect {
    #[command(flatten)]
    live: Live,
    #[command(flatten)]
    cluster: Cluster,
    /// The time limit for the whole command
    #[arg(long, value_name = "TIME", default_value = "2m")]
    timeout: Elapsed,
}

impl Collect {
    pub(super) fn run(self) -> Result<Status> {
        let (live, mark) = (&self.live, Path::new("collect"));
        live.ensure_empty()?;
        live.mark_incomplete(mark, "`bootgate collect` was stopped before its end")?;
        let Collected { saved, failed, forbidden, has_control_plane } =
            cluster::collect(&live.request(&self.cluster), &live.folder, self.timeout)
                .inspect_err(|_| drop(live.remove_mark(mark)))?;
        for path in &saved {
            output::text(&format!("saved {}\n", Text::new(&live.folder.join(path).to_string_lossy())))?;
        }
        if !forbidden.is_empty() {
            output::warning(&format!("this user may not list {}, so the run is without them", some_of(&forbidden, 20)));
        }
        for (path, cause) in &failed {
            output::warning(&format!("could not get {}: {cause:#}", path.display()));
            live.mark_incomplete(path, &format!("{cause:#}"))?;
        }
        ensure!(
            !saved.is_empty(),
            "nothing could be collected; check that this user may list pods, give --scope if it sees only its own namespaces, or raise --timeout"
        );
        live.remove_mark(mark)?;
        if !has_control_plane {
            output::aside("There is no control-plane pod, as on a managed cluster, so the run has objects only.\n");
        }
        if failed.is_empty() {
            return Ok(Status::Pass);
        }
        let all = count(saved.len() + failed.len(), "file");
        output::warning(&format!("kept {} of {all}; `check` will call this run inconclusive at best", saved.len()));
        Ok(Status::Inconclusive)
    }
}
