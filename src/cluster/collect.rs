//! Saves a cluster as it is now.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use futures_util::future::{join, join_all};
use futures_util::{StreamExt, stream};
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tokio::time::{Instant, timeout, timeout_at};

use super::api::{Api, Error, silent};
use super::kinds::{self, Group, Kind, LISTS_AT_ONCE, Namespace};
use super::list_file::ListFile;
use super::logs::{self, Log, MOST_UNREADY};
use super::{Request, block_on};
use crate::object::{Settings, revision_number};
use crate::time::Elapsed;

/// An aggregated API that is down may never answer.
const LONGEST_DISCOVERY: Duration = Duration::from_secs(20);

/// Paths are from the run's folder.
#[derive(Default)]
pub struct Collected {
    pub saved: Vec<PathBuf>,
    pub failed: Vec<(PathBuf, anyhow::Error)>,
    /// What this user may never list is absent from every run alike, so it is no failure.
    pub forbidden: Vec<String>,
    /// The groups whose aggregated API is down, so that no deploy can have touched them.
    pub unserved: Vec<String>,
    pub has_control_plane: bool,
}

struct Collection<'a> {
    api: Api,
    folder: &'a Path,
    unready: RefCell<Vec<Log>>,
    forbidden: RefCell<Vec<String>>,
}

/// An error means that nothing was saved.
pub fn collect(request: &Request, folder: &Path, time_limit: Elapsed) -> Result<Collected> {
    block_on(async {
        let limit = Limit(Instant::now() + Duration::from_secs_f64(time_limit.as_secs_f64()), time_limit);
        let api = Api::new(limit.hold(request.target.client()).await?.0);
        let logs = limit.hold(logs::of_control_plane(&api, request)).await?;
        let namespaces =
            limit.hold(async { kinds::namespaces(&api, &request.scope).await.map_err(|cause| anyhow!(cause)) }).await?;
        let mut collected = Collected { has_control_plane: !logs.is_empty(), ..Collected::default() };
        let kinds = limit.hold(what_to_list(&api, &mut collected)).await?;
        let all = &Collection { api, folder, unready: RefCell::default(), forbidden: RefCell::default() };

        // Side by side, so that a pod that hangs cannot use up the others' time.
        let save_log =
            async |log: &Log| (log.path(), limit.hold(log.save(&all.api, folder, None)).await.map(|()| true));
        let save_kind = async |kind: &Kind| (path_of(kind), limit.hold(all.save(kind, &namespaces)).await);
        let lists = stream::iter(&kinds).map(save_kind).buffer_unordered(LISTS_AT_ONCE).collect::<Vec<_>>();
        let (of_logs, of_kinds) = join(join_all(logs.iter().map(save_log)), lists).await;

        for (path, result) in of_logs.into_iter().chain(of_kinds) {
            match result {
                Ok(has_any) => collected.saved.extend(has_any.then_some(path)),
                Err(cause) => collected.failed.push((path, cause)),
            }
        }
        let unready = all.unready.take();
        collected
            .saved
            .extend(timeout_at(limit.0, logs::save_unready(&unready, &all.api, folder)).await.unwrap_or_default());
        collected.saved.sort();
        collected.forbidden = all.forbidden.take();
        collected.forbidden.sort();
        Ok(collected)
    })?
}

/// When the time is up, and how long it was.
#[derive(Clone, Copy)]
struct Limit(Instant, Elapsed);

impl Limit {
    async fn hold<T>(self, work: impl Future<Output = Result<T>>) -> Result<T> {
        timeout_at(self.0, work)
            .await
            .map_err(|_| anyhow!("it timed out at the time limit of {}; raise --timeout", self.1))?
    }
}

/// A group that cannot say which kinds it has costs only those.
async fn what_to_list(api: &Api, collected: &mut Collected) -> Result<Vec<Kind>> {
    let groups = kinds::groups(api).await.map_err(|cause| anyhow!("cannot ask for the custom kinds: {cause}"))?;
    let ask = async |group: &Group| (group.name.clone(), timeout(LONGEST_DISCOVERY, group.kinds(api)).await);
    let mut kinds = Kind::built_in();
    for (group, answer) in stream::iter(&groups).map(ask).buffered(LISTS_AT_ONCE).collect::<Vec<_>>().await {
        match answer.map_err(silent).flatten() {
            Ok(served) => kinds.extend(served),
            Err(Error::Unavailable(_) | Error::NotFound) => collected.unserved.push(group),
            Err(cause) => collected.failed.push((format!("objects/{group}.json").into(), anyhow!("{cause}"))),
        }
    }
    Ok(kinds)
}

/// Adds to each workload's latest revision how it differs from the one before.
fn compare(revisions: &mut [(Value, Settings)]) {
    let workload =
        |it: &Value| (it["metadata"]["namespace"].to_string(), it["metadata"]["ownerReferences"][0].to_string());
    revisions.sort_by_cached_key(|(it, _)| (workload(it), revision_number(it)));
    for of_one in revisions.chunk_by_mut(|(a, _), (b, _)| workload(a) == workload(b)) {
        if let [.., (_, old), (latest, new)] = of_one
            && revision_number(latest).is_some()
        {
            latest["changed"] = json!(new.differences_from(old));
        }
    }
}

fn path_of(kind: &Kind) -> PathBuf {
    format!("objects/{}.json", kind.title()).into()
}

impl Collection<'_> {
    /// False if there are none to save.
    async fn save(&self, kind: &Kind, namespaces: &[Namespace]) -> Result<bool> {
        let mut file = ListFile::new(self.folder.join(path_of(kind)));
        let (mut revisions, now) = (Vec::new(), json!(crate::time::Instant::now() + self.api.clock_ahead()));
        for namespace in kind.places(namespaces) {
            let add = |whole: &RawValue| {
                let mut object = kind.to_save(whole);
                object["listedAt"] = now.clone();
                let mut unready = self.unready.borrow_mut();
                let has_room = unready.len() < MOST_UNREADY;
                unready.extend(Log::of_unready(&object).filter(|_| has_room));
                if kind.is_a_revision() {
                    revisions.push((object, kind.all_settings(whole)));
                } else if kind.is_worth_saving(&object) {
                    file.add(&object);
                }
            };
            match self.api.list(kind, namespace.as_deref(), add).await {
                Ok(_) | Err(Error::NotFound) => {}
                Err(Error::Forbidden) => {
                    let place = namespace.as_ref().map(|name| format!(" in {name}")).unwrap_or_default();
                    self.forbidden.borrow_mut().push(kind.title() + &place);
                }
                Err(cause) => bail!("{cause}"),
            }
        }
        compare(&mut revisions);
        revisions.iter().for_each(|(revision, _)| file.add(revision));
        file.finish()
    }
}
