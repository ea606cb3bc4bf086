//! Follows one kind of object for as long as it is let: it lists, watches, and lists again when it has lost its place.
//! A kind that gets no connection of its own is listed again at each sweep.

use std::collections::{HashMap, HashSet};
use std::hash::BuildHasher;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use futures_util::AsyncBufReadExt;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};
use tokio::time::{sleep, timeout};

use super::api::{self, Api, Error, LONGEST_SILENCE};
use super::changes::{Shared, Standing, key};
use super::kinds::{Kind, Namespace};
use super::logs::Log;
use crate::id::Scope;
use crate::object::Settings;
use crate::time::Instant;

/// Short, since what changes meanwhile is seen late.
const RETRY: Duration = Duration::from_millis(250);
/// For what is forbidden or absent, as a role or a CRD may yet be made, and for a kind that changes and has no connection.
const ASK_AGAIN: Duration = Duration::from_secs(5);
/// A custom kind with no objects leaves this many connections to others, and one whose objects have not changed that many.
const LEFT_BY_THE_EMPTY: usize = 100;
const LEFT_BY_THE_QUIET: usize = 30;
/// More logs of crashes than this explain nothing more.
const MOST_CRASHES: usize = 300;

/// What all the watches of one cluster share.
#[derive(Clone)]
pub struct Means {
    pub api: Api,
    pub shared: Shared,
    pub scope: Scope,
    pub folder: PathBuf,
    pub lists: Arc<Semaphore>,
    pub logs: Arc<Semaphore>,
    pub connections: Arc<Semaphore>,
    pub sweeps: watch::Receiver<Instant>,
}

pub struct Watch {
    means: Means,
    kind: Kind,
    namespace: Namespace,
    connection: Option<OwnedSemaphorePermit>,
    was_listed: bool,
    /// Something of its kind has changed since then, or the kind itself is new.
    is_lively: bool,
    /// A hash of what was last saved of each object.
    known: HashMap<String, u64>,
    /// Those of each object as it was first seen.
    settings: HashMap<String, Settings>,
    crashes: HashSet<String>,
}

#[derive(Deserialize)]
struct Line<'a> {
    r#type: &'a str,
    #[serde(borrow)]
    object: &'a RawValue,
}

impl Watch {
    pub fn new(means: Means, kind: Kind, namespace: Namespace, is_new: bool) -> Self {
        let (connection, was_listed, known, settings, crashes) = Default::default();
        Self {
            is_lively: is_new || !kind.is_custom(),
            means,
            kind,
            namespace,
            connection,
            was_listed,
            known,
            settings,
            crashes,
        }
    }

    pub async fn run(mut self) {
        loop {
            self.means.sweeps.mark_unchanged();
            let (standing, pause) = match self.follow().await {
                Ok(listed) => (Standing::Listed(listed), self.is_lively.then_some(ASK_AGAIN)),
                Err(Error::Expired) => {
                    sleep(RETRY).await;
                    continue;
                }
                Err(Error::Forbidden) if self.is_wider_than_the_scope() => {
                    self.means.shared.changes().narrow(&self.kind);
                    return;
                }
                Err(Error::NotFound) if !self.kind.is_essential() => {
                    (Standing::Watching, self.is_lively.then_some(ASK_AGAIN))
                }
                // An apiserver that is starting refuses everyone until it has read the roles.
                Err(Error::Forbidden) if self.kind.is_essential() => (Standing::Forbidden, Some(RETRY * 4)),
                Err(Error::Forbidden) => (Standing::Forbidden, self.is_lively.then_some(ASK_AGAIN)),
                Err(Error::Unauthorized) => (Standing::Unauthorized, Some(RETRY * 4)),
                Err(_) if !self.was_listed && !self.is_lively => (Standing::Unserved, Some(ASK_AGAIN)),
                Err(cause) => (Standing::Interrupted(cause.to_string()), Some(RETRY)),
            };
            self.stand(standing);
            let swept = timeout(pause.unwrap_or(Duration::MAX), self.means.sweeps.changed()).await;
            if matches!(swept, Ok(Err(_))) {
                return;
            }
        }
    }

    /// Goes on until an error, unless it has no connection. It then gives the time at which it was listed.
    /// It always lists first, since a cluster that was restored has not reached an old version, and would stay silent.
    async fn follow(&mut self) -> Result<Instant, Error> {
        let began = Instant::now();
        let mut version = self.list().await?;
        let left_to_others = match self.known.is_empty() {
            _ if self.is_lively => 0,
            true => LEFT_BY_THE_EMPTY,
            false => LEFT_BY_THE_QUIET,
        };
        if self.connection.is_none() && self.means.connections.available_permits() > left_to_others {
            self.connection = self.means.connections.clone().try_acquire_owned().ok();
        }
        while self.connection.is_some() {
            self.watch(&mut version).await?;
        }
        Ok(began)
    }

    fn is_wider_than_the_scope(&self) -> bool {
        self.namespace.is_none() && self.kind.is_namespaced && !self.means.scope.is_everything()
    }

    fn stand(&self, standing: Standing) {
        self.means.shared.changes().watches.insert((self.kind.clone(), self.namespace.clone()), standing);
    }

    async fn list(&mut self) -> Result<String, Error> {
        let (Means { api, lists, .. }, kind, namespace) =
            (self.means.clone(), self.kind.clone(), self.namespace.clone());
        let _turn = lists.acquire().await;
        let mut gone: HashSet<String> = self.known.keys().cloned().collect();
        let see = |whole: &RawValue| {
            let object = kind.to_save(whole);
            gone.remove(&key(&object));
            self.save(object, whole);
        };
        let version = api.list(&kind, namespace.as_deref(), see).await?;
        for key in gone.iter() {
            self.delete(key);
        }
        self.was_listed = true;
        Ok(version)
    }

    /// Until the server ends it. `version` is kept at the last that was seen.
    async fn watch(&mut self, version: &mut String) -> Result<(), Error> {
        let query = [
            ("watch", "true"),
            ("allowWatchBookmarks", "true"),
            ("timeoutSeconds", "60"),
            ("resourceVersion", version),
        ];
        let path = self.kind.path(self.namespace.as_deref(), &query);
        let mut lines = self.means.api.stream(&path, &self.kind.accept("")).await?;
        self.stand(Standing::Watching);
        let mut text = Vec::new();
        while timeout(LONGEST_SILENCE, lines.read_until(b'\n', &mut text))
            .await
            .map_err(api::silent)?
            .map_err(api::other)?
            > 0
        {
            let line = serde_json::from_slice::<Line>(&text)
                .ok()
                .filter(|line| line.r#type != "ERROR")
                .ok_or(Error::Expired)?;
            let object = self.kind.to_save(line.object);
            object["metadata"]["resourceVersion"].as_str().unwrap_or_default().clone_into(version);
            match line.r#type {
                "BOOKMARK" => {}
                "DELETED" => self.delete(&key(&object)),
                _ => self.save(object, line.object),
            }
            text.clear();
        }
        sleep(RETRY / 10).await;
        Ok(())
    }

    /// Unless nothing that we keep of it has changed. `whole` is the object as the apiserver gave it.
    fn save(&mut self, mut object: Value, whole: &RawValue) {
        let namespace = object["metadata"]["namespace"].as_str().unwrap_or_default();
        if self.is_wider_than_the_scope() && !self.means.scope.has_namespace(namespace) {
            return;
        }
        self.means.shared.changes().see_namespace(namespace);
        let key = key(&object);
        if let Some(now) = self.kind.settings(&object, whole) {
            let differences = self.settings.get(&key).map(|first| now.differences_from(first)).unwrap_or_default();
            self.settings.entry(key.clone()).or_insert(now);
            if !differences.is_empty() {
                object["changed"] = json!(differences);
            }
        }
        if !self.kind.is_worth_saving(&object) {
            return;
        }
        let version = object["metadata"].as_object_mut().and_then(|it| it.remove("resourceVersion"));
        let hash = foldhash::quality::FixedState::default().hash_one(&object);
        if self.known.insert(key, hash) == Some(hash) {
            return;
        }
        if let Some(version) = version {
            object["metadata"]["resourceVersion"] = version;
        }
        if self.was_listed {
            self.is_lively = true;
            self.save_the_log_of_a_crash(&object);
            self.means.shared.changes().note_news(&self.kind, &object);
        }
        self.means.shared.changes().add(object, self.means.api.clock_ahead());
    }

    /// At once, since a rollback or the deletion of a hook takes it away.
    fn save_the_log_of_a_crash(&mut self, pod: &Value) {
        let Some((log, crash)) = Log::of_a_crash(pod) else { return };
        if self.crashes.len() < MOST_CRASHES && self.crashes.insert(crash) {
            let Means { api, folder, logs, shared, .. } = self.means.clone();
            tokio::spawn(async move {
                let _turn = logs.acquire().await;
                // It only explains a failure, so the run is whole without it.
                if log.save(&api, &folder, None).await.is_ok() {
                    shared.changes().raise_alarm();
                }
            });
        }
    }

    fn delete(&mut self, key: &str) {
        if self.known.remove(key).is_some() {
            let (namespace, name) = key.split_once('/').unwrap_or_default();
            let stub = json!({"metadata": {"namespace": namespace, "name": name}, "isDeleted": true});
            self.means.shared.changes().add(self.kind.named(stub), self.means.api.clock_ahead());
        }
    }
}
