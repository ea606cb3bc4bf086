//! Proposes a baseline with the history's newer runs, on a branch that is always one commit above this one.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::store::Store;
use crate::baseline::{self, Baseline};
use crate::cli::history_folder;
use crate::cli::reading::Reading;
use crate::git::{Branch, File, Hash, Repository};
use crate::judge::Overview;
use crate::learn::Model;
use crate::report::summary;
use crate::scenario::Scenario;
use crate::upkeep::{self, Update};

pub const PROPOSALS: &str = "bootgate-baseline";

pub struct Proposal<'a> {
    pub repository: &'a Repository,
    pub store: &'a Store<'a>,
    /// The baseline's. There may be none yet.
    pub path: &'a Path,
    pub reading: &'a Reading,
    pub scenario: &'a Scenario,
}

impl Proposal<'_> {
    /// Gives what the branch changes, in Markdown. None if the baseline has all that the history can teach.
    pub fn publish(&self, push_options: &[String]) -> Result<Option<String>> {
        let (git, mut changes) = (self.repository, None);
        let (head, own) = (git.head()?, git.path_of(self.path)?);
        Branch { repository: git, name: PROPOSALS }.publish(push_options, |tip| {
            let mut files = tip.map_or(Ok(Vec::new()), |tip| self.still_proposed(tip, &head))?;
            files.retain(|file| file.path != own);
            files.push(File { path: own.clone(), content: git.store(&self.next_baseline()?)? });
            files.retain(|file| git.content_of(&head, &file.path).as_ref() != Some(&file.content));
            files.sort_by(|a, b| a.path.cmp(&b.path));
            let described: String = files.iter().map(|file| self.describe(file, &head)).collect::<Result<_>>()?;
            let message = format!("Update the deploy's baselines\n{described}");
            changes = (!files.is_empty()).then_some(described);
            changes.is_some().then(|| git.commit(Some(&head), &files, &message)).transpose()
        })?;
        Ok(changes)
    }

    /// What other jobs have proposed stays, unless this branch has changed that file since.
    fn still_proposed(&self, tip: &Hash, head: &Hash) -> Result<Vec<File>> {
        let git = self.repository;
        let base = git.commit_named(&format!("{}^", tip.as_str()));
        let is_untouched =
            |path: &String| git.content_of(head, path) == base.as_ref().and_then(|base| git.content_of(base, path));
        let paths = git.changed_by(tip)?.into_iter().filter(is_untouched);
        Ok(paths.filter_map(|path| Some(File { content: git.content_of(tip, &path)?, path })).collect())
    }

    /// What `update --history` would write. It fetches each time, since another job may have kept a run.
    fn next_baseline(&self) -> Result<String> {
        let fetched = self.store.copy()?;
        let is_there = fs::metadata(self.path).is_ok_and(|file| file.len() > 0);
        let old = if is_there { Baseline::load(self.path)? } else { Baseline::default() };
        let mut update = Update::of(old, self.scenario);
        history_folder::learn(&mut update, fetched.path(), &[], self.reading, self.scenario)?;
        let (mut new, _) = update.finish().ok().context("the history has no healthy run yet")?;
        if let Some(scenario) = &self.reading.scenario {
            new.set_scenario(baseline::Store::lock(self.path, false)?.relative(scenario)?);
        }
        let overview = Overview::of(&Model::new(&new, self.scenario));
        new.to_yaml(&summary::render(&new, &overview, &upkeep::standing_out(&new, self.scenario)))
    }

    fn describe(&self, file: &File, head: &Hash) -> Result<String> {
        let git = self.repository;
        let old = git.content_of(head, &file.path).map(|old| git.read(&old)).transpose()?;
        let diff = summary::diff(&file.path, &old.unwrap_or_default(), &git.read(&file.content)?);
        let diff = anstream::adapter::strip_str(&diff).to_string();
        // The first two lines only name the file.
        let lines: String = diff.lines().skip(2).map(|line| format!("    {line}\n")).collect();
        Ok(format!("\n{}\n\n{lines}", file.path))
    }
}
