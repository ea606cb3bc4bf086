//! Runs the user's own `git`, which has their credentials and settings. It never touches their files, index or branches.

mod branch;
mod tree;

use std::env;
use std::ffi::OsStr;
use std::io::{Seek, Write};
use std::path::{Component, Path, PathBuf};
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, bail, ensure};

pub use branch::Branch;
pub use tree::File;

/// The only remote that is read or written.
pub const REMOTE: &str = "origin";

/// The name of a commit, a tree or a file's content.
#[derive(Clone, PartialEq)]
pub struct Hash(String);

impl Hash {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

pub struct Repository {
    root: PathBuf,
    /// The current folder, from the root.
    prefix: PathBuf,
}

impl Repository {
    /// The one that the current folder is in. One that git refuses to open is an error, and not the lack of one.
    pub fn here() -> Result<Option<Self>> {
        let ask = |what| text(Command::new("git").args(["rev-parse", what]));
        match ask("--show-toplevel") {
            Ok(root) => Ok(Some(Self { root: root.into(), prefix: ask("--show-prefix")?.into() })),
            Err(cause) if env::current_dir()?.ancestors().any(|folder| folder.join(".git").exists()) => Err(cause),
            Err(_) => Ok(None),
        }
    }

    pub fn has_remote(&self) -> Result<bool> {
        Ok(text(&mut self.git(["remote"]))?.lines().any(|name| name == REMOTE))
    }

    /// What the repository calls a path that is given from the current folder.
    pub fn path_of(&self, path: &Path) -> Result<String> {
        let outside = || format!("{}: it is outside the repository; give a path in it", path.display());
        let whole = self.root.join(&self.prefix).join(path);
        let mut parts = Vec::new();
        for part in whole.strip_prefix(&self.root).with_context(outside)?.components() {
            match part {
                Component::ParentDir => drop(parts.pop().with_context(outside)?),
                part => parts.push(part.as_os_str().to_string_lossy()),
            }
        }
        Ok(parts.join("/"))
    }

    pub fn head(&self) -> Result<Hash> {
        self.resolve("HEAD").context("the repository has no commit yet; make one first")
    }

    /// None if this clone has no such thing.
    pub fn resolve(&self, revision: &str) -> Option<Hash> {
        text(&mut self.git(["rev-parse", "--quiet", "--verify", "--end-of-options", revision])).ok().map(Hash)
    }

    pub fn commit_named(&self, revision: &str) -> Option<Hash> {
        self.resolve(&format!("{revision}^{{commit}}"))
    }

    /// Those of the last commit, and of all that lead to it after `since`.
    pub fn messages(&self, since: Option<&Hash>) -> Result<String> {
        let log = |range: &str| text(&mut self.git(["log", "--no-show-signature", "--format=%B", range, "--"]));
        let earlier = since.map(|since| log(&format!("{}..HEAD", since.0))).transpose()?;
        Ok(format!("{}\n{}", log("--max-count=1")?, earlier.unwrap_or_default()))
    }

    fn git(&self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
        let mut git = Command::new("git");
        git.current_dir(&self.root).arg("--literal-pathspecs").args(arguments).stdin(Stdio::null());
        git
    }
}

const NO_GIT: &str = "cannot run git; install it, and put it on the PATH";

/// What it printed, without the last line's end.
fn text(git: &mut Command) -> Result<String> {
    let printed = succeeded(git.output().context(NO_GIT)?)?;
    Ok(printed.strip_suffix('\n').unwrap_or(&printed).to_owned())
}

/// The same, for a command that reads `input`. That goes through a file, since two pipes can block each other.
fn text_from(git: &mut Command, input: &str) -> Result<String> {
    let mut file = tempfile::tempfile().context("cannot make a temporary file")?;
    file.write_all(input.as_bytes()).and_then(|()| file.rewind()).context("cannot write a temporary file")?;
    text(git.stdin(file))
}

fn succeeded(output: Output) -> Result<String> {
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
    }
    let said = String::from_utf8_lossy(&output.stderr).split_whitespace().collect::<Vec<_>>().join(" ");
    ensure!(said.is_empty(), "git says: {said}");
    bail!("git ended with {}", output.status)
}
