//! What `bootgate record` saves of the deploy itself. The manual has its fields, so they are only ever added to.

use serde::{Deserialize, Serialize};

use crate::id::Scope;
use crate::text::Text;
use crate::time::Instant;

const API_VERSION: &str = "bootgate/v1";

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Recording {
    api_version: Text,
    pub started_at: Instant,
    /// None while it goes on.
    pub ended_at: Option<Instant>,
    /// None while it runs.
    pub command_ended_at: Option<Instant>,
    pub exit_status: Option<u8>,
    /// How the command, or the wait for a commit, failed.
    pub failure: Option<Text>,
    /// It waited for what the command changed, as long as it was allowed to.
    pub has_waited: bool,
    pub scope: Scope,
    /// The kinds that it had no right to watch.
    pub forbidden: Vec<Text>,
    /// The API groups and the kinds that the cluster could not serve all along.
    pub unserved: Vec<Text>,
    pub probes: Vec<Probe>,
}

/// What one address of `--probe` answered.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Probe {
    /// Without credentials and query.
    pub url: Text,
    pub requests: u64,
    pub spells: Vec<Spell>,
}

/// Errors that came one upon another.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Spell {
    pub first: Instant,
    pub last: Instant,
    pub errors: u64,
    /// The last of them.
    pub error: Text,
    /// Good answers have followed.
    pub is_over: bool,
}

impl Recording {
    pub fn new(started_at: Instant, scope: Scope) -> Self {
        Self { api_version: Text::new(API_VERSION), started_at, scope, ..Self::default() }
    }

    /// Whether a file that begins so is one.
    pub fn opens(head: &[u8]) -> bool {
        let words =
            head.split(|byte| byte.is_ascii_whitespace() || b"{}\":,".contains(byte)).filter(|it| !it.is_empty());
        words.take(2).eq([&b"apiVersion"[..], API_VERSION.as_bytes()])
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).unwrap_or_default() + "\n"
    }
}
