//! Keeps a watch on every kind while a deploy runs, on a thread of its own. The cluster and its kubeconfig may come into
//! being meanwhile.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use futures_util::future::{Either, join_all, select};
use tokio::sync::{Semaphore, oneshot, watch};
use tokio::time::{sleep, timeout};

use super::api::Api;
use super::changes::{Changes, Shared, Standing};
use super::discovery::Discovery;
use super::kinds::{Kind, LISTS_AT_ONCE};
use super::kubeconfig::Identity;
use super::logs::{self, LOGS_AT_ONCE, Log};
use super::watch::Means;
use super::{Request, block_on};
use crate::text::some_of;
use crate::time::{Elapsed, Instant};

/// How often the kubeconfig is read.
const LOOK: Duration = Duration::from_millis(100);
/// An auth plugin that failed is run again after this.
const LOG_IN_AGAIN: Elapsed = Elapsed::seconds(5);
const LONGEST_STEP: Duration = Duration::from_secs(30);
/// Each watch holds a connection, and macOS allows 256 open files.
const MOST_CONNECTIONS: usize = 190;

/// What a recording lacks.
#[derive(Default)]
pub struct Gaps {
    /// Each of these keeps the run from passing.
    pub faults: Vec<String>,
    /// The other kinds that this user may not watch.
    pub forbidden: Vec<String>,
    /// The groups and the kinds that the cluster never served, so that the deploy cannot have touched them.
    pub unserved: Vec<String>,
}

pub struct Recorder {
    shared: Shared,
    contact: Arc<Mutex<Contact>>,
    sweeps: watch::Sender<Instant>,
    /// Says how long the logs may take.
    stop: oneshot::Sender<Duration>,
    thread: JoinHandle<()>,
}

#[derive(Default)]
struct Contact {
    /// When the last try to reach the cluster that is over began.
    tried_at: Option<Instant>,
    /// Why the cluster cannot be reached now.
    error: Option<String>,
    /// What can no longer be mended.
    faults: Vec<String>,
}

fn locked(contact: &Mutex<Contact>) -> MutexGuard<'_, Contact> {
    contact.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Recorder {
    pub fn start(request: Request, folder: &Path) -> std::io::Result<Self> {
        let (shared, contact) = (Shared::new(folder), Arc::<Mutex<Contact>>::default());
        let ((stop, stopped), (sweeps, swept)) = (oneshot::channel(), watch::channel(Instant::default()));
        let keeper = Keeper {
            request,
            folder: folder.to_owned(),
            started: Instant::now(),
            shared: shared.clone(),
            contact: contact.clone(),
            sweeps: swept,
            cluster: None,
            last_login: None,
        };
        let thread = thread::Builder::new().spawn(move || drop(block_on(keeper.run(stopped))))?;
        Ok(Self { shared, contact, sweeps, stop, thread })
    }

    /// Whether each built-in kind but the CRDs, which may be large, has been listed once or cannot be.
    pub fn has_begun(&self) -> bool {
        let is_waited_for = |kind: &Kind| !kind.is_custom() && *kind != Kind::crds();
        let was_tried = locked(&self.contact).tried_at.is_some();
        let changes = self.shared.changes();
        let is_watched = |kind: &Kind| changes.watches.keys().any(|(it, _)| it == kind);
        was_tried
            && changes.narrow.iter().filter(|it| is_waited_for(it)).all(is_watched)
            && changes.watches.iter().all(|((kind, _), it)| !is_waited_for(kind) || *it != Standing::Starting)
    }

    /// Has each kind that is not watched listed once more.
    pub fn sweep(&self) {
        self.sweeps.send_replace(Instant::now());
    }

    /// Whether every kind is watched, or was listed since the last sweep, or cannot be.
    pub fn has_seen_all(&self) -> bool {
        let swept_at = *self.sweeps.borrow();
        let was_tried = locked(&self.contact).tried_at >= Some(swept_at);
        let changes = self.shared.changes();
        let is_behind =
            |it: &Standing| *it == Standing::Starting || matches!(it, Standing::Listed(at) if *at < swept_at);
        was_tried
            && !changes.watches.values().chain(changes.groups.values()).any(is_behind)
            && !changes.has_kinds_to_watch
    }

    /// Whether some kind has no watch, so that only a sweep shows its changes.
    pub fn needs_sweeps(&self) -> bool {
        self.shared.changes().watches.values().any(|it| matches!(it, Standing::Listed(_)))
    }

    /// Whether a cluster that was watched has stopped answering.
    pub fn has_lost_contact(&self) -> bool {
        let changes = self.shared.changes();
        let is_lost =
            |it: &Standing| matches!(it, Standing::Starting | Standing::Interrupted(_) | Standing::Unauthorized);
        changes.count > 0 && changes.watches.iter().any(|((kind, _), it)| kind.is_essential() && is_lost(it))
    }

    /// How many changes have been saved, and how many of those may tell of an error.
    pub fn changes(&self) -> (u64, u64) {
        let changes = self.shared.changes();
        (changes.count, changes.alarms)
    }

    pub fn can_write(&self) -> bool {
        self.shared.changes().write_error().is_none()
    }

    /// What has yet to take up that commit.
    pub fn lagging(&self, commit: &str) -> Option<String> {
        self.shared.changes().followers.lagging(commit)
    }

    /// Saves the logs, within that time, and stops.
    pub fn finish(self, time_limit: Duration) -> Gaps {
        let has_stopped = self.stop.send(time_limit).is_ok() && self.thread.join().is_ok();
        let (contact, changes, swept_at) = (locked(&self.contact), self.shared.changes(), *self.sweeps.borrow());
        let [mut faults, mut forbidden, mut essential] = [(); 3].map(|()| BTreeSet::new());
        let unanswered = changes.groups.iter().filter(|(_, it)| **it != Standing::Watching);
        let mut unserved: BTreeSet<String> = unanswered.map(|(group, _)| group.clone()).collect();
        for ((kind, _), standing) in &changes.watches {
            let title = kind.title();
            match standing {
                Standing::Watching => false,
                Standing::Listed(at) if *at >= swept_at => false,
                Standing::Forbidden if kind.is_essential() => essential.insert(title),
                Standing::Forbidden => forbidden.insert(title),
                Standing::Unserved => unserved.insert(title),
                Standing::Starting | Standing::Listed(_) => {
                    faults.insert(format!("the cluster's {title} were still being listed"))
                }
                Standing::Unauthorized => faults.insert("the cluster refused the kubeconfig's credentials".to_owned()),
                Standing::Interrupted(cause) if kind.is_custom() => {
                    faults.insert(format!("the cluster stopped serving {title}: {cause}"))
                }
                Standing::Interrupted(cause) => {
                    faults.insert(format!("the cluster was out of reach at the end: {cause}"))
                }
            };
        }
        let mut faults = Vec::from_iter(faults);
        faults.sort_by_key(|it| !it.contains("out of reach"));
        if !essential.is_empty() {
            let kinds = some_of(&Vec::from_iter(essential), 5);
            faults.push(format!("this user may not watch {kinds}; give it the role in the manual, and --scope"));
        }
        if changes.watches.is_empty() {
            faults.push(format!(
                "no cluster was watched: {}",
                contact.error.as_deref().unwrap_or("none answered in time")
            ));
        }
        let mut faults: Vec<String> = changes.write_error().into_iter().chain(faults).take(1).collect();
        faults.extend(contact.faults.iter().cloned());
        faults.extend((!has_stopped).then(|| "the watch on the cluster broke off".to_owned()));
        // The built-in kinds, which have no group in their names, matter most.
        let mut forbidden = Vec::from_iter(forbidden);
        forbidden.sort_by_key(|title| title.contains('.'));
        Gaps { faults, forbidden, unserved: Vec::from_iter(unserved) }
    }
}

struct Keeper {
    request: Request,
    folder: PathBuf,
    started: Instant,
    shared: Shared,
    contact: Arc<Mutex<Contact>>,
    sweeps: watch::Receiver<Instant>,
    cluster: Option<(Identity, Discovery)>,
    /// When a client was last made, and of what files.
    last_login: Option<(Instant, Vec<Option<Vec<u8>>>)>,
}

impl Keeper {
    async fn run(mut self, stopped: oneshot::Receiver<Duration>) {
        let keep = async {
            loop {
                let began = Instant::now();
                let stepped = timeout(LONGEST_STEP, self.step()).await;
                let stepped = stepped.unwrap_or_else(|_| Err(anyhow!("the cluster or its auth plugin did not answer")));
                {
                    let mut contact = locked(&self.contact);
                    contact.tried_at = Some(began);
                    contact.error = stepped.err().map(|cause| format!("{cause:#}")).or(contact.error.take());
                }
                sleep(LOOK).await;
            }
        };
        let time_limit = match select(stopped, Box::pin(keep)).await {
            Either::Left((time_limit, _)) => time_limit.unwrap_or_default(),
            Either::Right(((), _)) => return,
        };
        let saved = timeout(time_limit, self.finish()).await;
        if let Err(cause) = saved.unwrap_or_else(|_| Err(anyhow!("saving the logs timed out"))) {
            locked(&self.contact).faults.push(format!("{cause:#}"));
        }
    }

    async fn step(&mut self) -> Result<()> {
        let (now, files) = (Instant::now(), self.request.target.contents());
        let is_refused = self.shared.changes().watches.values().any(|it| *it == Standing::Unauthorized);
        let may_retry = is_refused || self.cluster.as_ref().is_none_or(|(_, it)| it.asked_at.is_none());
        if self.last_login.as_ref().is_none_or(|(at, read)| *read != files || (may_retry && now > *at + LOG_IN_AGAIN)) {
            self.last_login = Some((now, files));
            self.log_in().await?;
        }
        match &mut self.cluster {
            Some((identity, discovery)) => discovery.step(&identity.server).await,
            None => Ok(()),
        }
    }

    async fn log_in(&mut self) -> Result<()> {
        let (client, identity) = self.request.target.client().await?;
        if let Some((earlier, discovery)) = &self.cluster {
            if *earlier == identity {
                discovery.means.api.renew(client);
                return Ok(());
            }
            // A run is of one cluster. The one before is mostly just what the kubeconfig had when the deploy began.
            let before = std::mem::replace(&mut *self.shared.changes(), Changes::new(&self.folder));
            if before.has_a_rollout {
                let fault =
                    format!("the deploy went on from {} to another cluster; record each on its own", earlier.server);
                locked(&self.contact).faults.push(fault);
            }
        }
        let means = Means {
            api: Api::new(client),
            shared: self.shared.clone(),
            scope: self.request.scope.clone(),
            folder: self.folder.clone(),
            lists: Semaphore::new(LISTS_AT_ONCE).into(),
            logs: Semaphore::new(LOGS_AT_ONCE as usize).into(),
            connections: Semaphore::new(MOST_CONNECTIONS).into(),
            sweeps: self.sweeps.clone(),
        };
        self.cluster = Some((identity, Discovery::new(means)));
        Ok(())
    }

    async fn finish(&self) -> Result<()> {
        let is_watching = self.shared.changes().watches.get(&(Kind::pods(), None)).map(|it| *it == Standing::Watching);
        let Some((_, discovery)) =
            self.cluster.as_ref().filter(|(_, it)| it.asked_at.is_some() && is_watching != Some(false))
        else {
            return Ok(());
        };
        let api = &discovery.means.api;
        // The end of an old cluster's log is all that is of this deploy.
        let since = Some(self.started + api.clock_ahead());
        let of_control_plane = logs::of_control_plane(api, &self.request).await?;
        let saved = join_all(of_control_plane.iter().map(|log| log.save(api, &self.folder, since))).await;
        let _logs_of_crashes = discovery.means.logs.acquire_many(LOGS_AT_ONCE).await;
        let unready: Vec<Log> = self.shared.changes().unready.drain().map(|(_, log)| log).collect();
        logs::save_unready(&unready, api, &self.folder).await;
        for (log, result) in of_control_plane.iter().zip(saved) {
            result.map_err(|cause| anyhow!("could not get {}: {cause:#}", log.path().display()))?;
        }
        // A list in a namespace that does not exist is only empty.
        for name in discovery.namespaces.iter().flatten() {
            let is_empty = !self.shared.changes().namespaces.contains(name);
            if is_empty && api.json(&format!("/api/v1/namespaces/{name}")).await.is_err() {
                bail!("the cluster shows no namespace named {name}; check --scope and --context");
            }
        }
        Ok(())
    }
}
