//! Finds the kinds and the namespaces of one cluster as they come into being, and starts a watch for each.

use std::collections::BTreeSet;
use std::collections::btree_map::Entry;
use std::time::Duration;

use anyhow::{Result, anyhow};
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::api::Error;
use super::changes::Standing;
use super::kinds::{self, Group, Kind, Namespace};
use super::watch::{Means, Watch};
use crate::time::{Elapsed, Instant};

/// How often the cluster is asked for new groups and namespaces: while a CRD is new or the scope has a glob, and otherwise.
const OFTEN: Elapsed = Elapsed::seconds(1);
const SELDOM: Elapsed = Elapsed::seconds(5);
/// A CRD that changed is served by then.
const SERVED_WITHIN: Elapsed = Elapsed::seconds(5);
/// An aggregated API that is down may never answer.
const LONGEST_ANSWER: Duration = Duration::from_secs(5);
/// With more namespaces than this, a built-in kind is watched in all at once, if that is allowed.
const MOST_NAMESPACES: usize = 5;

/// Dropping it ends its watches.
pub struct Discovery {
    pub means: Means,
    pub namespaces: Vec<Namespace>,
    tasks: JoinSet<()>,
    pub asked_at: Option<Instant>,
    /// The kinds that are watched in all namespaces at once.
    wide: BTreeSet<Kind>,
}

impl Discovery {
    pub fn new(means: Means) -> Self {
        Self { means, namespaces: Vec::new(), tasks: JoinSet::new(), asked_at: None, wide: BTreeSet::new() }
    }

    pub async fn step(&mut self, server: &str) -> Result<()> {
        let (now, swept_at) = (Instant::now(), *self.means.sweeps.borrow());
        let is_changing = self.means.shared.changes().redefined.values().any(|at| now < *at + SERVED_WITHIN);
        let has_a_glob = self.means.scope.namespaces().any(|it| it.contains(['*', '?']));
        let pause = if is_changing || has_a_glob { OFTEN } else { SELDOM };
        if self.asked_at.is_none_or(|at| now >= at + pause || at < swept_at) {
            let groups =
                kinds::groups(&self.means.api).await.map_err(|cause| anyhow!("cannot reach {server}: {cause}"))?;
            let namespaces =
                kinds::namespaces(&self.means.api, &self.means.scope).await.map_err(|cause| anyhow!(cause))?;
            self.means.shared.changes().has_kinds_to_watch |= namespaces != self.namespaces;
            self.namespaces = namespaces;
            self.start_watches();
            let is_a_sweep = self.asked_at.is_some_and(|at| at < swept_at);
            for group in groups {
                self.ask_for_its_kinds(group, is_a_sweep);
            }
            self.asked_at = Some(now);
        }
        self.start_watches();
        while self.tasks.try_join_next().is_some() {}
        Ok(())
    }

    fn ask_for_its_kinds(&mut self, group: Group, is_a_sweep: bool) {
        let Means { api, shared, lists, .. } = self.means.clone();
        let mut changes = self.means.shared.changes();
        // Without the right to watch CRDs, only asking again tells of a new kind in a known group.
        let is_blind = changes.watches.get(&(Kind::crds(), None)) == Some(&Standing::Forbidden);
        let has_changed = changes.redefined.get(&group.name).is_some_and(|at| Instant::now() < *at + SERVED_WITHIN);
        match changes.groups.get(&group.name) {
            None => _ = changes.groups.insert(group.name.clone(), Standing::Starting),
            Some(Standing::Watching) if has_changed || (is_blind && is_a_sweep) => {
                changes.groups.insert(group.name.clone(), Standing::Starting);
            }
            Some(Standing::Unserved) if has_changed || is_a_sweep => {}
            Some(_) => return,
        }
        self.tasks.spawn(async move {
            let _turn = lists.acquire().await;
            let kinds = match timeout(LONGEST_ANSWER, group.kinds(&api)).await {
                Ok(Ok(kinds)) => Some(kinds),
                // Its last CRD has been deleted.
                Ok(Err(Error::NotFound)) => Some(Vec::new()),
                _ => None,
            };
            let mut changes = shared.changes();
            changes.groups.insert(group.name, if kinds.is_some() { Standing::Watching } else { Standing::Unserved });
            changes.has_kinds_to_watch = true;
            changes.custom_kinds.extend(kinds.into_iter().flatten());
        });
    }

    /// For each kind and namespace that has none.
    fn start_watches(&mut self) {
        let mut changes = self.means.shared.changes();
        if !std::mem::take(&mut changes.has_kinds_to_watch) {
            return;
        }
        // The built-in kinds come first, to be sure of their connections.
        for kind in Kind::built_in().into_iter().chain(changes.custom_kinds.clone()) {
            let is_unwatched =
                changes.watches.range((kind.clone(), None)..).next().is_none_or(|((it, _), _)| *it != kind);
            let most_namespaces = if kind.is_custom() { 1 } else { MOST_NAMESPACES };
            if changes.narrow.contains(&kind) {
                self.wide.remove(&kind);
            } else if is_unwatched && kind.is_namespaced && self.namespaces.len() > most_namespaces {
                self.wide.insert(kind.clone());
            }
            let is_new = changes.redefined.contains_key(kind.group());
            for namespace in if self.wide.contains(&kind) { &[None] } else { kind.places(&self.namespaces) } {
                if let Entry::Vacant(entry) = changes.watches.entry((kind.clone(), namespace.clone())) {
                    entry.insert(Standing::Starting);
                    self.tasks.spawn(Watch::new(self.means.clone(), kind.clone(), namespace.clone(), is_new).run());
                }
            }
        }
    }
}
