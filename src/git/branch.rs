//! A branch of the remote that any number of jobs push to at once.

use std::hash::{BuildHasher, RandomState};
use std::thread::sleep;
use std::time::Duration;

use anyhow::Result;

use super::{Hash, REMOTE, Repository, text};

/// A push that fails this often while nobody else pushes has another fault, such as a token that may not write.
const TRIES: usize = 3;
const LONGEST_PAUSE_MS: u64 = 500;

pub struct Branch<'a> {
    pub repository: &'a Repository,
    pub name: &'static str,
}

impl Branch<'_> {
    /// Gives its last commit, or None if the remote has no such branch yet.
    pub fn fetch(&self) -> Result<Option<Hash>> {
        let (repository, remote) = (self.repository, self.reference());
        let listed = text(&mut repository.git(["ls-remote", REMOTE, &remote]))?;
        let tip = listed.lines().filter_map(|line| line.split_once('\t')).find(|(_, name)| *name == remote);
        let Some(tip) = tip.map(|(hash, _)| Hash(hash.to_owned())) else { return Ok(None) };
        let fetched = format!("refs/bootgate/{}", self.name);
        if repository.resolve(&fetched).as_ref() != Some(&tip) {
            // It writes no reference, since another job in this clone may hold the lock.
            let quietly = ["--quiet", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head", "--refmap="];
            text(repository.git(["fetch", "--no-auto-gc"]).args(quietly).args([REMOTE, &remote]))?;
            // This only spares the next fetch what it has already.
            let _ = text(&mut repository.git(["update-ref", &fetched, &tip.0]));
        }
        Ok(Some(tip))
    }

    /// Pushes the commit that `make` makes, given the branch's last one. It gives None if there is nothing to push.
    /// If another job has pushed meanwhile, it begins again. One job wins each round, so all get their turn.
    pub fn publish(
        &self,
        push_options: &[String],
        mut make: impl FnMut(Option<&Hash>) -> Result<Option<Hash>>,
    ) -> Result<()> {
        let (mut last_tip, mut failures) = (None, 0);
        loop {
            let tip = self.fetch()?;
            failures = if tip == last_tip { failures + 1 } else { 1 };
            let pushed = make(tip.as_ref())
                .and_then(|commit| commit.map_or(Ok(()), |commit| self.push(&commit, tip.as_ref(), push_options)));
            if pushed.is_ok() || failures == TRIES {
                return pushed;
            }
            last_tip = tip;
            // At random, so that the same jobs do not meet again.
            sleep(Duration::from_millis(RandomState::new().hash_one(()) % LONGEST_PAUSE_MS));
        }
    }

    /// It fails unless the branch is still at `tip`.
    fn push(&self, commit: &Hash, tip: Option<&Hash>, options: &[String]) -> Result<()> {
        let remote = self.reference();
        let mut push = self.repository.git(["push", "--quiet", "--no-follow-tags", "--recurse-submodules=no"]);
        push.arg(format!("--force-with-lease={remote}:{}", tip.map_or("", Hash::as_str)));
        push.args(options.iter().map(|option| format!("--push-option={option}")));
        text(push.args([REMOTE, &format!("{}:{remote}", commit.0)])).map(drop)
    }

    fn reference(&self) -> String {
        format!("refs/heads/{}", self.name)
    }
}
