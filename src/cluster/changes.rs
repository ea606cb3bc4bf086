//! What the watches of one cluster have seen: the file of changes, and what is known of each watch.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::Value;

use super::kinds::{Kind, Namespace};
use super::logs::Log;
use super::revision::Followers;
use crate::object::status;
use crate::scenario::Kinds;
use crate::time::{Elapsed, Instant};

const FILE: &str = "changes.json";

/// Where one watch stands, or the question which kinds a group has.
#[derive(Clone, PartialEq)]
pub enum Standing {
    Starting,
    Watching,
    /// It has no connection, and was last listed then.
    Listed(Instant),
    Forbidden,
    Unauthorized,
    /// The cluster has never been able to serve it, as when its conversion webhook is down.
    Unserved,
    Interrupted(String),
}

#[derive(Clone)]
pub struct Shared(Arc<Mutex<Changes>>);

pub struct Changes {
    /// After an error nothing more is written, since the file has a hole.
    file: io::Result<File>,
    /// How many have been saved, and how many of those may tell of an error.
    pub count: u64,
    pub alarms: u64,
    pub watches: BTreeMap<(Kind, Namespace), Standing>,
    /// The custom groups, and the kinds that they were found to have.
    pub groups: BTreeMap<String, Standing>,
    pub custom_kinds: BTreeSet<Kind>,
    /// Some of those, or of the narrow ones, have no watch yet.
    pub has_kinds_to_watch: bool,
    /// The kinds that this user may not read in all namespaces at once.
    pub narrow: BTreeSet<Kind>,
    /// When a CRD of each group last changed.
    pub redefined: HashMap<String, Instant>,
    /// Those in which anything was seen.
    pub namespaces: HashSet<String>,
    /// The pods that are not ready, by namespace and name.
    pub unready: HashMap<String, Log>,
    pub followers: Followers,
    /// A workload was made or edited while it was watched.
    pub has_a_rollout: bool,
}

impl Shared {
    pub fn new(folder: &Path) -> Self {
        Self(Arc::new(Mutex::new(Changes::new(folder))))
    }

    pub fn changes(&self) -> MutexGuard<'_, Changes> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Changes {
    /// Empties the file.
    pub fn new(folder: &Path) -> Self {
        let (count, alarms, watches, groups, custom_kinds, has_kinds_to_watch, narrow) = Default::default();
        let (redefined, namespaces, unready, followers, has_a_rollout) = Default::default();
        let file = File::create(folder.join(FILE));
        Self {
            file,
            count,
            alarms,
            watches,
            groups,
            custom_kinds,
            has_kinds_to_watch,
            narrow,
            redefined,
            namespaces,
            unready,
            followers,
            has_a_rollout,
        }
    }

    pub fn write_error(&self) -> Option<String> {
        self.file.as_ref().err().map(|cause| format!("{FILE} could not be written: {cause}"))
    }

    pub fn narrow(&mut self, kind: &Kind) {
        self.watches.remove(&(kind.clone(), None));
        self.narrow.insert(kind.clone());
        self.has_kinds_to_watch = true;
    }

    pub fn see_namespace(&mut self, name: &str) {
        if !self.namespaces.contains(name) {
            self.namespaces.insert(name.to_owned());
        }
    }

    pub fn raise_alarm(&mut self) {
        (self.count, self.alarms) = (self.count + 1, self.alarms + 1);
    }

    /// For an object that changed after its kind was first listed.
    pub fn note_news(&mut self, kind: &Kind, object: &Value) {
        let is_edited = object["metadata"]["generation"] != object["status"]["observedGeneration"];
        self.has_a_rollout |= is_edited && kind.is_essential() && *kind != Kind::pods();
        if object["kind"] == "CustomResourceDefinition" {
            self.redefined.extend(object["spec"]["group"].as_str().map(|group| (group.to_owned(), Instant::now())));
        }
        // Nearly every pod fails its readiness probe before it is ready.
        let is_a_warning =
            object["type"] == "Warning" && !object["message"].as_str().is_some_and(|it| it.starts_with("Readiness"));
        let may_route_nowhere = object["kind"] == "Service" || object["kind"] == "Ingress";
        if is_a_warning || may_route_nowhere || status(object, &Kinds::default()).is_broken() {
            self.raise_alarm();
        }
    }

    /// `object::History` reads what this writes.
    pub fn add(&mut self, mut object: Value, clock_ahead: Elapsed) {
        if object["kind"] == "Pod" {
            match Log::of_unready(&object) {
                Some(log) => _ = self.unready.insert(key(&object), log),
                None => _ = self.unready.remove(&key(&object)),
            }
        }
        self.followers.see(&object);
        object["seenAt"] = serde_json::json!(Instant::now());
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
