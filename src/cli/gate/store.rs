//! Where a history is kept: in a folder on a branch of the remote, or else in a folder here.
//!
//! Each file's name begins with a number, one above the highest that is there. So the names are in the order in which
//! the runs were kept, whichever files have been deleted.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use tempfile::TempDir;

use crate::cli::{output, saver};
use crate::git::{Branch, File, Hash, REMOTE, Repository};
use crate::text::Text;
use crate::timeline::Timeline;

/// The branch's name, and that of the folder which stands in for it.
const HISTORIES: &str = "bootgate-history";

pub struct Store<'a> {
    /// None if there is no remote to keep it on.
    branch: Option<Branch<'a>>,
    /// From the branch's root, or from the current folder.
    folder: String,
    /// Its runs stand in for those of `folder` until that has any.
    former: Option<String>,
}

impl<'a> Store<'a> {
    pub fn new(repository: Option<&'a Repository>, name: &Path, former: Option<&Path>) -> Result<Self> {
        let branch = match repository {
            Some(repository) if repository.has_remote()? => Some(Branch { repository, name: HISTORIES }),
            _ => None,
        };
        let folder_of = |name: &Path| match &branch {
            Some(branch) => branch.repository.path_of(name),
            // A baseline's path may lead anywhere.
            None => Ok(name
                .iter()
                .filter(|part| !matches!(part.to_str(), Some("/" | "." | "..")))
                .fold(HISTORIES.to_owned(), |folder, part| format!("{folder}/{}", part.to_string_lossy()))),
        };
        let (folder, former) = (folder_of(name)?, former.map(folder_of).transpose()?);
        if branch.is_none() {
            let lack = if repository.is_some() { format!("remote `{REMOTE}`") } else { "git repository".to_owned() };
            output::aside(&format!(
                "There is no {lack} here, so the history is in the folder {}.\n",
                Text::new(&folder)
            ));
        }
        Ok(Self { branch, folder, former })
    }

    /// The one whose remote has the history.
    pub fn repository(&self) -> Option<&Repository> {
        self.branch.as_ref().map(|branch| branch.repository)
    }

    /// Fetches it into a temporary folder.
    pub fn copy(&self) -> Result<TempDir> {
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        self.fetch(folder.path()).map(|()| folder)
    }

    /// Copies its files into a folder, which stays empty if there are none yet.
    pub fn fetch(&self, into: &Path) -> Result<()> {
        fs::create_dir_all(into).with_context(|| format!("{}: cannot make the folder", into.display()))?;
        let fetched = match &self.branch {
            Some(branch) => self.fetch_from(branch, into),
            None => self.fetch_here(into),
        };
        let source = fetched.with_context(|| format!("cannot fetch the history {}", self.folder))?;
        if let Some(former) = source.filter(|source| *source != self.folder) {
            let [own, former] = [&self.folder, former].map(Text::new);
            output::aside(&format!("The history {own} has no run yet, so it begins with those of {former}.\n"));
        }
        Ok(())
    }

    /// Gives the folder that the runs came from, if there are any.
    fn fetch_from(&self, branch: &Branch, into: &Path) -> Result<Option<&str>> {
        let Some(tip) = branch.fetch()? else { return Ok(None) };
        let (folder, files) = self.runs(|folder| branch.repository.files(&tip, folder))?;
        if files.is_empty() {
            return Ok(None);
        }
        branch.repository.unpack(&tip, folder, into).map(|()| Some(folder))
    }

    fn fetch_here(&self, into: &Path) -> Result<Option<&str>> {
        let (folder, names) = self.runs(|folder| names_in(Path::new(folder)))?;
        copy(Path::new(folder), &names, into)?;
        Ok((!names.is_empty()).then_some(folder))
    }

    pub fn keep(&self, run: &Timeline) -> Result<()> {
        let Some(branch) = &self.branch else {
            return self
                .keep_here(run)
                .map_err(|cause| anyhow!("{cause:#}; check that {} can be written", self.folder));
        };
        let content = branch.repository.store(&saver::text_of(run)?)?;
        let kept = branch.publish(&[], |tip| self.commit(branch.repository, tip, run, &content));
        kept.map_err(|cause| anyhow!("{cause:#}; check that this job may push to {HISTORIES}"))
    }

    /// None if the history has that very file.
    fn commit(&self, git: &Repository, tip: Option<&Hash>, run: &Timeline, content: &Hash) -> Result<Option<Hash>> {
        let (folder, kept) = self.runs(|folder| tip.map_or(Ok(Vec::new()), |tip| git.files(tip, folder)))?;
        if folder == self.folder && kept.iter().any(|file| file.content == *content) {
            return Ok(None);
        }
        let names: Vec<String> = kept.iter().map(|file| file.path[folder.len() + 1..].to_owned()).collect();
        let file =
            |name: &str, content: &Hash| File { path: format!("{}/{name}", self.folder), content: content.clone() };
        let mut files: Vec<File> = names.iter().zip(&kept).map(|(name, kept)| file(name, &kept.content)).collect();
        files.push(file(&name_for(run, &names), content));
        git.commit(tip, &files, &format!("Keep a run of {}\n", self.folder)).map(Some)
    }

    fn keep_here(&self, run: &Timeline) -> Result<()> {
        let own = Path::new(&self.folder);
        fs::create_dir_all(own)?;
        let lock = fs::File::open(own)?;
        lock.lock()?;
        let (folder, names) = self.runs(|folder| names_in(Path::new(folder)))?;
        if folder != self.folder {
            copy(Path::new(folder), &names, own)?;
        }
        saver::save(run, &own.join(name_for(run, &names)))
    }

    /// The folder that has the history's runs, and what `list` finds in it.
    fn runs<T>(&self, list: impl Fn(&str) -> Result<Vec<T>>) -> Result<(&str, Vec<T>)> {
        let own = list(&self.folder)?;
        match &self.former {
            Some(former) if own.is_empty() => Ok((former, list(former)?)),
            _ => Ok((&self.folder, own)),
        }
    }
}

/// The file of the run that was kept last in a fetched history, other than `run` itself.
pub fn previous(fetched: &Path, run: &Timeline) -> Option<PathBuf> {
    let own = saver::name_of(run);
    let names = names_in(fetched).ok()?.into_iter().filter(|name| name.ends_with(".json") && !name.ends_with(&own));
    Some(fetched.join(names.max_by_key(|name| (number_of(name), name.clone()))?))
}

/// A run that is kept again, as when it is accepted, takes its own place. So it counts once.
fn name_for(run: &Timeline, names: &[String]) -> String {
    let own = saver::name_of(run);
    let next = names.iter().filter_map(|name| number_of(name)).max().unwrap_or(0).saturating_add(1);
    let earlier = names.iter().find(|name| run.started_at.is_some() && name.ends_with(&own));
    earlier.cloned().unwrap_or_else(|| format!("{next:06}-{own}"))
}

fn number_of(name: &str) -> Option<u64> {
    name.split_once('-')?.0.parse().ok()
}

/// Of the files that are not hidden. A folder that is not there has none.
fn names_in(folder: &Path) -> Result<Vec<String>> {
    if !folder.try_exists()? {
        return Ok(Vec::new());
    }
    let entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    let names = entries.iter().filter(|it| it.path().is_file()).map(|it| it.file_name().to_string_lossy().into_owned());
    Ok(names.filter(|name| !name.starts_with('.')).collect())
}

fn copy(from: &Path, names: &[String], into: &Path) -> io::Result<()> {
    // Not `fs::copy`, which would empty each file if the two folders are one.
    names.iter().try_for_each(|name| fs::write(into.join(name), fs::read(from.join(name))?))
}
