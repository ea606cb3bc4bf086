//! Reads the files of a commit and makes new commits, with no checkout.

use std::io;
use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result};

use super::{Hash, NO_GIT, Repository, succeeded, text, text_from};

/// How the mode of a file begins, and not that of a folder or a link.
const REGULAR: &str = "100";

#[derive(Clone)]
pub struct File {
    /// From the repository's root.
    pub path: String,
    pub content: Hash,
}

/// The entries that `-z` gives.
fn entries(listed: &str) -> impl Iterator<Item = &str> {
    listed.split_terminator('\0')
}

impl Repository {
    /// Those in the folder, and none below it. A folder that is not there has none.
    pub fn files(&self, commit: &Hash, folder: &str) -> Result<Vec<File>> {
        let listed = text(&mut self.git(["ls-tree", "-z", &commit.0, "--", &format!("{folder}/")]))?;
        let file = |entry: &str| {
            let (facts, path) = entry.split_once('\t').filter(|(facts, _)| facts.starts_with(REGULAR))?;
            Some(File { path: path.to_owned(), content: Hash(facts.rsplit(' ').next()?.to_owned()) })
        };
        Ok(entries(&listed).filter_map(file).collect())
    }

    /// None if the commit has no such file.
    pub fn content_of(&self, commit: &Hash, path: &str) -> Option<Hash> {
        self.resolve(&format!("{}:{path}", commit.0))
    }

    pub fn read(&self, content: &Hash) -> Result<String> {
        succeeded(self.git(["cat-file", "blob", &content.0]).output().context(NO_GIT)?)
    }

    /// The paths that the commit has added or changed.
    pub fn changed_by(&self, commit: &Hash) -> Result<Vec<String>> {
        let names = ["diff-tree", "-r", "-z", "--no-commit-id", "--name-only", "--diff-filter=d", &commit.0];
        Ok(entries(&text(&mut self.git(names))?).map(str::to_owned).collect())
    }

    /// Copies the files that `files` lists.
    pub fn unpack(&self, commit: &Hash, folder: &str, into: &Path) -> Result<()> {
        let mut archive = self.git(["archive", "--format=tar", &format!("{}:{folder}", commit.0)]);
        let mut git = archive.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().context(NO_GIT)?;
        let unpacked = git.stdout.take().map_or(Ok(()), |stream| unpack(tar::Archive::new(stream), into));
        let ended = git.wait_with_output();
        unpacked.with_context(|| format!("cannot copy it to {}", into.display()))?;
        succeeded(ended?).map(drop)
    }

    pub fn store(&self, content: &str) -> Result<Hash> {
        text_from(&mut self.git(["hash-object", "-w", "--stdin"]), content).map(Hash)
    }

    /// A commit that adds the files to its parent's, or replaces them.
    pub fn commit(&self, parent: Option<&Hash>, files: &[File], message: &str) -> Result<Hash> {
        let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
        let with_index = |arguments: &[&str]| {
            let mut git = self.git(arguments);
            git.env("GIT_INDEX_FILE", scratch.path().join("index"));
            git
        };
        text(&mut with_index(&["read-tree", parent.map_or("--empty", Hash::as_str)]))?;
        let listed: String = files.iter().map(|file| format!("100644 {}\t{}\0", file.content.0, file.path)).collect();
        text_from(&mut with_index(&["update-index", "-z", "--index-info"]), &listed)?;
        let mut commit = self.git(["commit-tree", &text(&mut with_index(&["write-tree"]))?]);
        commit.args(parent.iter().flat_map(|parent| ["-p", &parent.0]));
        // A CI job has no name or address of its own.
        for role in ["AUTHOR", "COMMITTER"] {
            commit.env(format!("GIT_{role}_NAME"), "bootgate");
            commit.env(format!("GIT_{role}_EMAIL"), "bootgate@example.invalid");
        }
        text_from(&mut commit, message).map(Hash)
    }
}

fn unpack(mut archive: tar::Archive<impl io::Read>, into: &Path) -> io::Result<()> {
    for entry in archive.entries()? {
        let mut entry = entry?;
        if entry.header().entry_type().is_file() && !entry.path_bytes().contains(&b'/') {
            entry.unpack_in(into)?;
        }
    }
    // Else git may die of a closed pipe while it writes the padding.
    io::copy(&mut archive.into_inner(), &mut io::sink()).map(drop)
}
