//! What the watches of one cluster have seen: the file of changes, and what is known of each watch.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use serde_json::Value;

use super::kinds::{Kind, Namespace};
use super::logs::Log;
use super::revision::Followers;
use crate::time::{Elapsed, Instant};

const FILE: &str = "changes.json";

/// Where one watch stands.
#[derive(Clone, PartialEq)]
pub enum Standing {
    Starting,
    Watching,
    Forbidden,
    Unauthorized,
    Interrupted(String),
}

pub struct Changes {
    /// After an error nothing more is written, since the file has a hole.
    file: io::Result<File>,
    /// How many have been saved.
    pub count: u64,
    pub watches: BTreeMap<(Kind, Namespace), Standing>,
    /// The pods that are not ready, by namespace and name.
    pub unready: HashMap<String, Log>,
    /// When a CRD of each group last changed.
    pub groups: HashMap<String, Instant>,
    pub followers: Followers,
    /// A workload was made or edited while it was watched.
    pub has_a_rollout: bool,
}

impl Changes {
    /// Empties the file.
    pub fn new(folder: &Path) -> Self {
        let (watches, unready, groups, followers) = Default::default();
        Self {
            file: File::create(folder.join(FILE)),
            count: 0,
            watches,
            unready,
            groups,
            followers,
            has_a_rollout: false,
        }
    }

    pub fn write_error(&self) -> Option<String> {
        self.file.as_ref().err().map(|cause| format!("{FILE} could not be written: {cause}"))
    }

    /// `object::History` reads what this writes.
    pub fn add(&mut self, mut object: Value, clock_ahead: Elapsed) {
        let now = Instant::now();
        match object["kind"].as_str() {
            Some("Pod") => match Log::of_unready(&object) {
                Some(log) => _ = self.unready.insert(key(&object), log),
                None => _ = self.unready.remove(&key(&object)),
            },
            Some("CustomResourceDefinition") => {
                self.groups.extend(object["spec"]["group"].as_str().map(|group| (group.to_owned(), now)));
            }
            _ => self.followers.see(&object),
        }
        object["seenAt"] = serde_json::json!(now);
        if clock_ahead != Elapsed::ZERO {
            object["clockAheadSeconds"] = clock_ahead.as_secs_f64().into();
        }
        // One write for each line, since the file is read while it grows.
        if let Ok(file) = &mut self.file
            && let Err(error) = file.write_all(format!("{object}\n").as_bytes())
        {
            self.file = Err(error);
        }
        self.count += 1;
    }
}

/// `NAMESPACE/NAME`.
pub fn key(object: &Value) -> String {
    ["namespace", "name"].map(|part| object["metadata"][part].as_str().unwrap_or_default()).join("/")
}
