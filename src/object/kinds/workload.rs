//! Deployments, StatefulSets, DaemonSets, Jobs and Argo's Rollouts, and their revisions. The rules for when one is done
//! are those of `kubectl rollout status`.

use serde_json::Value;

use super::state::Trouble;
use super::value::{condition, is_unseen, last_write, number, reason, text, time};
use super::{Body, Change, Object, State};
use crate::text::Text;
use crate::time::Instant;

const REVISION_ANNOTATIONS: [&str; 2] = ["deployment.kubernetes.io/revision", "rollout.argoproj.io/revision"];
const MINUTES_IN_A_DAY: i64 = 24 * 60;

pub struct Workload {
    pub chart: Option<Text>,
    pub replicas: Option<u64>,
    pub is_job: bool,
    pub is_hook: bool,
    pub strategy: Option<Text>,
    /// An old pod must be gone before the one that replaces it is made.
    pub stops_first: bool,
    /// It is meant to leave some or all of its old pods as they are.
    pub keeps_old_pods: bool,
    /// The number of its latest revision, and its hash, as far as it says.
    pub revision: Option<u64>,
    pub hash: Option<Text>,
    /// Its spec has been changed since it was made.
    pub was_edited: bool,
    pub last_write: Option<Instant>,
    /// When its status says that its rollout ended. Its pods may have failed since.
    pub rolled_out: Option<Instant>,
}

pub struct Revision {
    pub workload: Text,
    pub number: u64,
}

/// A controller names each revision by its own name and a hash.
pub fn without_hash(revision: &str) -> &str {
    revision.rsplit_once('-').map_or(revision, |(workload, _)| workload)
}

/// A CronJob names each Job by the minute since 1970 at which it was due.
pub fn is_of_a_cron_job(job: &str, seen: Instant) -> bool {
    let minute = job.rsplit_once('-').and_then(|(_, end)| end.parse::<u32>().ok());
    let seen = (seen - Instant::default()).as_micros() / 60_000_000;
    minute.is_some_and(|minute| (seen - i64::from(minute)).abs() < 31 * MINUTES_IN_A_DAY)
}

fn revision_number(fields: &Value) -> Option<u64> {
    let annotated = REVISION_ANNOTATIONS.iter().find_map(|key| number(&fields["metadata"]["annotations"][key]));
    annotated.or(number(&fields["revision"]))
}

pub fn revision(fields: &Value) -> Option<Body> {
    let workload = text(&fields["metadata"]["ownerReferences"][0]["name"])?;
    Some(Body::Revision(Revision { workload, number: revision_number(fields)? }))
}

/// None for a CronJob's.
pub fn read(fields: &Value, kind: &str, object: &mut Object) -> Option<Body> {
    let (metadata, spec, status) = (&fields["metadata"], &fields["spec"], &fields["status"]);
    if metadata["ownerReferences"][0]["kind"] == "CronJob" {
        return None;
    }
    let strategy = if spec["strategy"].is_object() { &spec["strategy"] } else { &spec["updateStrategy"] };
    let partition = number(&strategy["rollingUpdate"]["partition"]).unwrap_or(0);
    let progress = condition(fields, "Progressing", "True").filter(|it| it["reason"] == "NewReplicaSetAvailable");
    let hash = status["updateRevision"].as_str().or(status["currentPodHash"].as_str());
    let workload = Workload {
        chart: text(&metadata["labels"]["helm.sh/chart"]),
        replicas: number(&spec["replicas"]).or(number(&status["desiredNumberScheduled"])),
        is_job: kind == "Job",
        is_hook: metadata["annotations"]["helm.sh/hook"].is_string(),
        strategy: text(&strategy["type"]),
        stops_first: matches!(kind, "StatefulSet" | "DaemonSet") || strategy["type"] == "Recreate",
        keeps_old_pods: strategy["type"] == "OnDelete" || partition > 0,
        revision: revision_number(fields),
        hash: hash.and_then(|name| name.rsplit('-').next()).map(Text::new),
        was_edited: number(&metadata["generation"]) > Some(1),
        last_write: last_write(fields, false),
        rolled_out: time(&status["completionTime"]).or(progress.and_then(|it| time(&it["lastUpdateTime"]))),
    };
    let is_paused = spec["suspend"] == true || spec["paused"] == true || status["phase"] == "Paused";
    if workload.replicas == Some(0) && !is_unseen(fields) || is_paused || metadata["deletionTimestamp"].is_string() {
        object.state = State::Idle;
    } else if is_unseen(fields) {
        (object.change, object.state) = (Change::Unseen, State::unseen());
    } else {
        object.state = state(fields, &workload, partition);
    }
    Some(Body::Workload(workload.into()))
}

fn state(fields: &Value, workload: &Workload, partition: u64) -> State {
    let status = &fields["status"];
    if let Some(failed) = condition(fields, "Failed", "True").or(condition(fields, "FailureTarget", "True")) {
        return State::Failed(Trouble::of(failed));
    }
    if status["phase"] == "Degraded" {
        let since = time(&status["abortedAt"]);
        return State::Failed(Trouble { since, ..Trouble::saying(&reason(status)) });
    }
    let count = |keys: [&str; 2]| keys.into_iter().find_map(|key| number(&status[key]));
    let wanted = workload.replicas.unwrap_or(1);
    let ready = count(["readyReplicas", "numberReady"]).unwrap_or(0);
    // A count of zero is left out, as is every count in a status that was cut down.
    let has_counts = count(["observedGeneration", "updatedReplicas"]).is_some();
    let updated = count(["updatedReplicas", "updatedNumberScheduled"]).unwrap_or(0);
    let is_on_delete = workload.keeps_old_pods && partition == 0;
    let is_updated = !has_counts || is_on_delete || updated >= wanted.saturating_sub(partition);
    let is_progressing = condition(fields, "Progressing", "True").is_some() && workload.rolled_out.is_none();
    let has_old_pods = is_progressing && number(&status["replicas"]) > Some(updated) && has_counts;
    let is_done =
        if workload.is_job { workload.rolled_out.is_some() } else { ready >= wanted && is_updated && !has_old_pods };
    let errors = [condition(fields, "ReplicaFailure", "True"), condition(fields, "Progressing", "False")];
    let mut errors = errors.into_iter().flatten().map(Trouble::of);
    match errors.next() {
        _ if is_done => State::Ready(workload.rolled_out),
        Some(mut trouble) => {
            trouble.words.extend(errors.flat_map(|other| other.words));
            State::Failing(trouble)
        }
        None => State::Working(Trouble::default()),
    }
}
