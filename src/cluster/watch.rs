//! Follows one kind of object for as long as it is let: it lists, watches, and lists again when it has lost its place.

use std::collections::{HashMap, HashSet};
use std::hash::BuildHasher;
use std::sync::Arc;
use std::time::Duration;

use futures_util::AsyncBufReadExt;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use super::api::{self, Api, Error, LONGEST_SILENCE};
use super::changes::{Standing, key};
use super::kinds::{Kind, Namespace};
use super::recorder::Shared;
use crate::object::Trimmed;

/// Short, since what changes meanwhile is seen late.
const RETRY: Duration = Duration::from_millis(250);
/// For what is forbidden or absent, as a role or a CRD may yet be made, and for a kind that gets no connection of its own.
const ASK_AGAIN: Duration = Duration::from_secs(5);

pub struct Watch {
    pub api: Api,
    pub kind: Kind,
    pub namespace: Namespace,
    pub shared: Shared,
    pub lists: Arc<Semaphore>,
    pub connections: Arc<Semaphore>,
    /// A hash of what was last saved of each object.
    pub known: HashMap<String, u64>,
}

#[derive(Deserialize)]
struct Line {
    r#type: String,
    object: Trimmed,
}

impl Watch {
    pub async fn run(mut self) {
        let connection = self.connections.clone().try_acquire_owned();
        let mut version = None;
        loop {
            let result = match &mut version {
                None => self.list().await.map(|listed| version = Some(listed)),
                Some(version) if connection.is_ok() => self.watch(version).await,
                Some(_) => {
                    sleep(ASK_AGAIN).await;
                    Err(Error::Expired)
                }
            };
            let (standing, pause) = match result {
                Ok(()) => continue,
                Err(Error::Expired) => {
                    version = None;
                    sleep(RETRY).await;
                    continue;
                }
                Err(Error::NotFound) if !self.kind.is_essential() => (Standing::Watching, ASK_AGAIN),
                // An apiserver that is starting refuses everyone until it has read the roles.
                Err(Error::Forbidden) if self.kind.is_essential() => (Standing::Forbidden, RETRY * 4),
                Err(Error::Forbidden) => (Standing::Forbidden, ASK_AGAIN),
                Err(Error::Unauthorized) => (Standing::Unauthorized, RETRY * 4),
                Err(cause) => (Standing::Interrupted(cause.to_string()), RETRY),
            };
            self.stand(standing);
            // A cluster that was restored has not reached the old version, and would stay silent.
            version = None;
            sleep(pause).await;
        }
    }

    fn stand(&self, standing: Standing) {
        self.shared.changes().watches.insert((self.kind.clone(), self.namespace.clone()), standing);
    }

    async fn list(&mut self) -> Result<String, Error> {
        let (api, kind, namespace, lists) =
            (self.api.clone(), self.kind.clone(), self.namespace.clone(), self.lists.clone());
        let _turn = lists.acquire().await;
        let mut gone: HashSet<String> = self.known.keys().cloned().collect();
        let see = |object| {
            gone.remove(&key(&object));
            self.save(object);
        };
        let version = api.list(&kind, namespace.as_deref(), see).await?;
        for key in gone.iter() {
            self.delete(key);
        }
        if self.connections.available_permits() == 0 {
            self.stand(Standing::Watching);
        }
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
        let mut lines =
            self.api.stream(&self.kind.path(self.namespace.as_deref(), &query), &self.kind.accept("")).await?;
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
            text.clear();
            let object = self.kind.to_save(line.object);
            object["metadata"]["resourceVersion"].as_str().unwrap_or_default().clone_into(version);
            match line.r#type.as_str() {
                "BOOKMARK" => {}
                "DELETED" => self.delete(&key(&object)),
                _ => {
                    let is_edited = object["metadata"]["generation"] != object["status"]["observedGeneration"];
                    self.shared.changes().has_a_rollout |=
                        is_edited && self.kind.is_essential() && self.kind != Kind::pods();
                    self.save(object);
                }
            }
        }
        sleep(RETRY / 10).await;
        Ok(())
    }

    /// Unless nothing that we keep of it has changed.
    fn save(&mut self, object: Value) {
        let mut content = object.clone();
        if let Some(metadata) = content["metadata"].as_object_mut() {
            metadata.remove("resourceVersion");
        }
        let hash = foldhash::quality::FixedState::default().hash_one(&content);
        if self.known.insert(key(&object), hash) != Some(hash) {
            self.shared.changes().add(object, self.api.clock_ahead());
        }
    }

    fn delete(&mut self, key: &str) {
        self.known.remove(key);
        let (namespace, name) = key.split_once('/').unwrap_or_default();
        let stub = json!({"metadata": {"namespace": namespace, "name": name}, "isDeleted": true});
        self.shared.changes().add(self.kind.to_save(Trimmed(stub)), self.api.clock_ahead());
    }
}
