//! What the CI service and the commits' messages say about a run.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::cli::output;
use crate::git::Repository;
use crate::text::Text;
use crate::timeline::ACCEPT;

/// Each label, and the variables that GitHub, GitLab and Zuul's recipe have it in. The first that is set counts.
const VARIABLES: [(&str, &[&str]); 3] = [
    ("commit", &["GITHUB_SHA", "CI_COMMIT_SHA", "ZUUL_COMMIT"]),
    ("branch", &["GITHUB_HEAD_REF", "GITHUB_REF_NAME", "CI_COMMIT_REF_NAME", "ZUUL_BRANCH"]),
    ("build", &["GITHUB_RUN_NUMBER", "CI_PIPELINE_IID", "ZUUL_UUID"]),
];
/// Where GitLab's merge request, or else its push, begins.
const FIRST_COMMIT: [&str; 2] = ["CI_MERGE_REQUEST_DIFF_BASE_SHA", "CI_COMMIT_BEFORE_SHA"];

fn variable(names: &[&str]) -> Option<String> {
    names.iter().filter_map(|name| env::var(name).ok()).find(|value| !value.is_empty())
}

fn url() -> Option<String> {
    let on_github = ["GITHUB_SERVER_URL", "GITHUB_REPOSITORY", "GITHUB_RUN_ID"].map(|name| variable(&[name]));
    match on_github {
        [Some(server), Some(repository), Some(run)] => Some(format!("{server}/{repository}/actions/runs/{run}")),
        _ => variable(&["CI_JOB_URL"]),
    }
}

pub fn of_the_service() -> Vec<(Text, Text)> {
    let labels = VARIABLES.into_iter().map(|(label, names)| (label, variable(names))).chain([("url", url())]);
    labels.filter_map(|(label, value)| Some((Text::new(label), Text::new(&value?)))).collect()
}

#[derive(clap::Args)]
pub struct Messages {
    /// Take Bootgate-Accept lines from every commit after this one [default: from the last, and those that it merged]
    #[arg(long, value_name = "COMMIT")]
    accept_since: Option<String>,
    /// Take Bootgate-Accept lines from this file too
    #[arg(long, value_name = "FILE")]
    accept_from: Option<PathBuf>,
}

impl Messages {
    /// None if they accept nothing.
    pub fn label(&self, repository: Option<&Repository>) -> Result<Option<(Text, Text)>> {
        let mut messages = repository.map(|repository| self.of_commits(repository)).unwrap_or_default();
        if let Some(path) = &self.accept_from {
            let file = fs::read(path).with_context(|| format!("{}: cannot read it; check the path", path.display()))?;
            messages += &format!("\n{}", String::from_utf8_lossy(&file));
        }
        let globs = Vec::from_iter(accepted(&messages));
        Ok((!globs.is_empty()).then(|| (Text::new(ACCEPT), Text::new(&globs.join(", ")))))
    }

    fn of_commits(&self, repository: &Repository) -> String {
        let given = self.accept_since.as_deref().and_then(|since| {
            let commit = repository.commit_named(since);
            if commit.is_none() {
                output::warning(&format!("--accept-since: this clone has no commit {since}; fetch it first"));
            }
            commit
        });
        let since = given
            .or_else(|| repository.commit_named(&variable(&FIRST_COMMIT)?))
            .or_else(|| repository.commit_named("HEAD^"));
        // A repository with no commit has no message.
        repository.messages(since.as_ref()).unwrap_or_default()
    }
}

/// A squash merge leaves each commit's last lines in the middle of its message, where git sees no trailer.
/// So any line counts.
fn accepted(messages: &str) -> BTreeSet<&str> {
    let fields = messages.lines().filter_map(|line| line.trim_start_matches([' ', '*']).split_once(':'));
    let values = fields.filter(|(key, _)| key.eq_ignore_ascii_case("Bootgate-Accept")).map(|(_, globs)| globs.trim());
    values.filter(|globs| !globs.is_empty()).collect()
}

#[test]
fn any_line_of_a_message_may_accept() {
    let message = "Add a queue\r\n\r\n* bootgate-accept: release:a/b\r\nSee Bootgate-Accept: no\nBootgate-Accept:\nBootgate-Accept:*c*";
    assert_eq!(Vec::from_iter(accepted(message)), ["*c*", "release:a/b"]);
}
