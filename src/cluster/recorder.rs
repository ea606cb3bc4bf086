//! Keeps a watch on every kind while a deploy runs, on a thread of its own. The cluster, its kubeconfig, a namespace and
//! a CRD may each come into being meanwhile.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Result, anyhow};
use futures_util::future::{Either, join_all, select};
use tokio::sync::{Semaphore, oneshot};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::api::Api;
use super::changes::{Changes, Standing};
use super::kinds::{self, Kind, LISTS_AT_ONCE};
use super::kubeconfig::Identity;
use super::logs::{self, Log};
use super::watch::Watch;
use super::{Request, block_on};
use crate::text::some_of;
use crate::time::{Elapsed, Instant};

/// How often the kubeconfig is read, and how often the cluster is asked for new kinds and namespaces.
const LOOK: Duration = Duration::from_millis(100);
const DISCOVER: Elapsed = Elapsed::seconds(1);
/// An auth plugin that failed is run again after this, and a CRD that changed is served by then.
const SETTLE: Elapsed = Elapsed::seconds(5);
/// Without the right to watch CRDs, only asking again tells of a new kind in a known group.
const DISCOVER_ALL: Elapsed = Elapsed::seconds(30);
const LONGEST_STEP: Duration = Duration::from_secs(30);
/// Each watch holds a connection, and macOS allows 256 open files. Any further kinds are listed again and again.
const MOST_CONNECTIONS: usize = 200;

/// What a recording lacks.
#[derive(Default)]
pub struct Gaps {
    /// Each of these keeps the run from passing.
    pub faults: Vec<String>,
    /// The other kinds that this user may not watch.
    pub forbidden: Vec<String>,
}

pub struct Recorder {
    shared: Shared,
    /// Says how long the logs may take.
    stop: oneshot::Sender<Duration>,
    thread: JoinHandle<()>,
}

#[derive(Clone)]
pub struct Shared(Arc<(Mutex<Changes>, Mutex<Contact>)>);

#[derive(Default)]
struct Contact {
    /// The first try to reach the cluster is over.
    was_tried: bool,
    /// Why the cluster cannot be reached now.
    error: Option<String>,
    /// What can no longer be mended.
    faults: Vec<String>,
}

impl Shared {
    pub fn changes(&self) -> MutexGuard<'_, Changes> {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn contact(&self) -> MutexGuard<'_, Contact> {
        self.0.1.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Recorder {
    pub fn start(request: Request, folder: &Path) -> std::io::Result<Self> {
        let shared = Shared(Arc::new((Mutex::new(Changes::new(folder)), Mutex::default())));
        let (stop, stopped) = oneshot::channel();
        let (folder, started) = (folder.to_owned(), Instant::now());
        let keeper = Keeper { request, folder, started, shared: shared.clone(), cluster: None, last_login: None };
        let thread = thread::Builder::new().spawn(move || drop(block_on(keeper.run(stopped))))?;
        Ok(Self { shared, stop, thread })
    }

    /// Whether each kind has been listed once, or cannot be.
    pub fn has_begun(&self) -> bool {
        let was_tried = self.shared.contact().was_tried;
        was_tried && self.shared.changes().watches.values().all(|it| *it != Standing::Starting)
    }

    /// Whether a cluster that was watched has stopped answering.
    pub fn has_lost_contact(&self) -> bool {
        let changes = self.shared.changes();
        let is_lost =
            |it: &Standing| matches!(it, Standing::Starting | Standing::Interrupted(_) | Standing::Unauthorized);
        changes.count > 0 && changes.watches.iter().any(|((kind, _), it)| kind.is_essential() && is_lost(it))
    }

    /// How many changes have been saved.
    pub fn changes(&self) -> u64 {
        self.shared.changes().count
    }

    /// What has yet to take up that commit.
    pub fn lagging(&self, commit: &str) -> Option<String> {
        self.shared.changes().followers.lagging(commit)
    }

    /// Saves the logs, within that time, and stops.
    pub fn finish(self, time_limit: Duration) -> Gaps {
        let has_stopped = self.stop.send(time_limit).is_ok() && self.thread.join().is_ok();
        let (contact, changes) = (self.shared.contact(), self.shared.changes());
        let (mut faults, mut forbidden, mut essential) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        for ((kind, _), standing) in &changes.watches {
            match standing {
                Standing::Watching => false,
                Standing::Forbidden if kind.is_essential() => essential.insert(kind.title()),
                Standing::Forbidden => forbidden.insert(kind.title()),
                Standing::Starting => faults.insert("the cluster's objects were still being listed".to_owned()),
                Standing::Unauthorized => faults.insert("the cluster refused the kubeconfig's credentials".to_owned()),
                Standing::Interrupted(cause) => {
                    faults.insert(format!("the cluster was out of reach at the end: {cause}"))
                }
            };
        }
        if !essential.is_empty() {
            let kinds = some_of(&Vec::from_iter(essential), 5);
            faults.insert(format!("this user may not watch {kinds}; give it the role in the manual, and --scope"));
        }
        if changes.watches.is_empty() {
            faults.insert(format!(
                "no cluster was watched: {}",
                contact.error.as_deref().unwrap_or("none answered in time")
            ));
        }
        let mut faults: Vec<String> = changes.write_error().into_iter().chain(faults).take(1).collect();
        faults.extend(contact.faults.iter().cloned());
        faults.extend((!has_stopped).then(|| "the watch on the cluster broke off".to_owned()));
        Gaps { faults, forbidden: Vec::from_iter(forbidden) }
    }
}

struct Keeper {
    request: Request,
    folder: PathBuf,
    started: Instant,
    shared: Shared,
    cluster: Option<Cluster>,
    /// When a client was last made, and of what files.
    last_login: Option<(Instant, Vec<Option<Vec<u8>>>)>,
}

/// Dropping it ends its watches.
struct Cluster {
    identity: Identity,
    api: Api,
    /// The custom ones.
    kinds: BTreeSet<Kind>,
    groups: HashSet<String>,
    /// When it was last asked for what is new, and for everything.
    discovered: (Instant, Instant),
    watches: JoinSet<()>,
    lists: Arc<Semaphore>,
    connections: Arc<Semaphore>,
}

impl Keeper {
    async fn run(mut self, stopped: oneshot::Receiver<Duration>) {
        let keep = async {
            loop {
                let stepped = timeout(LONGEST_STEP, self.step()).await;
                let stepped = stepped.unwrap_or_else(|_| Err(anyhow!("the cluster or its auth plugin did not answer")));
                {
                    let mut contact = self.shared.contact();
                    contact.was_tried = true;
                    contact.error = stepped.err().map(|cause| format!("{cause:#}")).or(contact.error.take());
                }
                sleep(LOOK).await;
            }
        };
        let time_limit = match select(stopped, Box::pin(keep)).await {
            Either::Left((time_limit, _)) => time_limit.unwrap_or_default(),
            Either::Right(((), _)) => return,
        };
        let saved = timeout(time_limit, self.save_logs()).await;
        if let Err(cause) = saved.unwrap_or_else(|_| Err(anyhow!("saving the logs timed out"))) {
            self.shared.contact().faults.push(format!("{cause:#}"));
        }
    }

    async fn step(&mut self) -> Result<()> {
        let (now, files) = (Instant::now(), self.request.target.contents());
        let is_refused = self.shared.changes().watches.values().any(|it| *it == Standing::Unauthorized);
        let may_retry = is_refused || self.cluster.as_ref().is_none_or(|it| it.watches.is_empty());
        if self.last_login.as_ref().is_none_or(|(at, read)| *read != files || (may_retry && now > *at + SETTLE)) {
            self.last_login = Some((now, files));
            self.log_in().await?;
        }
        match &mut self.cluster {
            Some(cluster) if now >= cluster.discovered.0 + DISCOVER || cluster.watches.is_empty() => {
                cluster.discover(&self.request, &self.shared).await
            }
            _ => Ok(()),
        }
    }

    async fn log_in(&mut self) -> Result<()> {
        let (client, identity) = self.request.target.client().await?;
        if let Some(cluster) = &self.cluster {
            if cluster.identity == identity {
                cluster.api.renew(client);
                return Ok(());
            }
            // A run is of one cluster. The one before is mostly just what the kubeconfig had when the deploy began.
            let before = std::mem::replace(&mut *self.shared.changes(), Changes::new(&self.folder));
            if before.has_a_rollout {
                let fault = format!(
                    "the deploy went on from {} to another cluster; record each on its own",
                    cluster.identity.server
                );
                self.shared.contact().faults.push(fault);
            }
        }
        self.cluster = Some(Cluster {
            identity,
            api: Api::new(client),
            kinds: BTreeSet::new(),
            groups: HashSet::new(),
            discovered: Default::default(),
            watches: JoinSet::new(),
            lists: Semaphore::new(LISTS_AT_ONCE).into(),
            connections: Semaphore::new(MOST_CONNECTIONS).into(),
        });
        Ok(())
    }

    async fn save_logs(&self) -> Result<()> {
        let is_watching = self.shared.changes().watches.get(&(Kind::pods(), None)).map(|it| *it == Standing::Watching);
        let Some(Cluster { api, .. }) =
            self.cluster.as_ref().filter(|it| !it.watches.is_empty() && is_watching != Some(false))
        else {
            return Ok(());
        };
        // The end of an old cluster's log is all that is of this deploy.
        let since = Some(self.started + api.clock_ahead());
        let of_control_plane = logs::of_control_plane(api, &self.request).await?;
        let saved = join_all(of_control_plane.iter().map(|log| log.save(api, &self.folder, since))).await;
        let unready: Vec<Log> = self.shared.changes().unready.drain().map(|(_, log)| log).collect();
        logs::save_unready(&unready, api, &self.folder).await;
        for (log, result) in of_control_plane.iter().zip(saved) {
            result.map_err(|cause| anyhow!("could not get {}: {cause:#}", log.path().display()))?;
        }
        Ok(())
    }
}

impl Cluster {
    /// Starts a watch for each kind and namespace that has none.
    async fn discover(&mut self, request: &Request, shared: &Shared) -> Result<()> {
        let now = Instant::now();
        let asks_for_all = now >= self.discovered.1 + DISCOVER_ALL;
        self.discovered.0 = now;
        let is_wanted = |group: &str| {
            let has_changed = shared.changes().groups.get(group).is_some_and(|at| now < *at + SETTLE);
            self.groups.insert(group.to_owned()) || has_changed || asks_for_all
        };
        let custom = kinds::custom(&self.api, is_wanted).await;
        let custom = custom.map_err(|cause| anyhow!("cannot reach {}: {cause}", self.identity.server))?;
        self.kinds.extend(custom);
        if asks_for_all {
            self.discovered.1 = now;
        }
        let namespaces = kinds::namespaces(&self.api, &request.scope).await.map_err(|cause| anyhow!(cause))?;
        // The built-in kinds come first, to be sure of their connections.
        for kind in Kind::built_in().iter().chain(&self.kinds) {
            for namespace in kind.places(&namespaces) {
                let (mut changes, place) = (shared.changes(), (kind.clone(), namespace.clone()));
                if changes.watches.contains_key(&place) {
                    continue;
                }
                changes.watches.insert(place, Standing::Starting);
                let watch = Watch {
                    api: self.api.clone(),
                    kind: kind.clone(),
                    namespace: namespace.clone(),
                    shared: shared.clone(),
                    lists: self.lists.clone(),
                    connections: self.connections.clone(),
                    known: Default::default(),
                };
                self.watches.spawn(watch.run());
            }
        }
        Ok(())
    }
}
