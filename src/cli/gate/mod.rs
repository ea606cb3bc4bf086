//! `bootgate gate`: `record` and `check` in one, with the history kept in git.

mod flags;
mod folder;
mod job;
mod labels;
mod name;
mod proposal;
mod recorder;
mod store;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::{Status, output};
use crate::git::Repository;
use crate::text::Text;
pub use flags::Gate;
use folder::Folder;
use job::Job;

impl Gate {
    pub(super) fn run(mut self) -> Result<Status> {
        ensure!(
            !self.propose || self.name.baseline().is_some(),
            "--propose needs a baseline, so give its path as NAME; to add the run to a history, use --keep"
        );
        let repository = Repository::here();
        if let Some(folder) = &self.fetch {
            return job::store(&self, &repository)?.fetch(folder).map(|()| Status::Pass);
        }
        let mut deploy = None;
        let judged = self
            .prepare(repository.as_ref().ok().and_then(Option::as_ref))
            .and_then(|folder| Job::new(&self, folder, &repository).run(&mut deploy));
        let verdict = judged.unwrap_or_else(|cause| {
            output::error(&format!("{cause:#}"));
            Status::Error
        });
        Ok(self.status(verdict, deploy))
    }

    /// Gives the flags of `check` what a pipeline would else have to.
    fn prepare(&mut self, repository: Option<&Repository>) -> Result<Folder> {
        self.judging.reports.clear();
        let inputs: Vec<&Path> = self.run.iter().chain(&self.confirm).map(PathBuf::as_path).collect();
        let folder = Folder::prepare(&self.out, &inputs)?;
        for (format, path) in &folder.reports {
            self.judging.reports.add(*format, path);
        }
        // A saved run may be of any commit.
        let head = repository.filter(|_| self.run.is_none()).and_then(|it| it.head().ok());
        let head = head.map(|head| (Text::new("commit"), Text::new(head.as_str())));
        // Of two labels with one key, the later one counts.
        let labels = head.into_iter().chain(labels::of_the_service()).chain(self.messages.label(repository)?);
        self.judging.reading.labels.splice(..0, labels);
        Ok(folder)
    }

    /// `deploy` is the command's exit status, if it was run. No flag hides that it failed, or that it never ran.
    fn status(&self, verdict: Status, deploy: Option<u8>) -> Status {
        let excuse = match verdict {
            Status::Pass => None,
            _ if self.run.is_none() && deploy.is_none() => {
                output::aside("The command was not run.\n");
                return verdict;
            }
            _ if self.report_only => {
                Some(format!("The gate only reports, so exit status {} fails nothing.\n", verdict.code()))
            }
            Status::Inconclusive if self.allow_inconclusive => {
                Some("Part of the run was not judged, which this pipeline allows.\n".to_owned())
            }
            _ => return verdict,
        };
        match deploy {
            Some(status @ 1..) => Status::OfCommand(status),
            _ => {
                output::aside(&excuse.unwrap_or_default());
                Status::Pass
            }
        }
    }
}
