//! Deployments, StatefulSets, DaemonSets, Jobs and Argo's Rollouts, and their revisions.

use serde_json::Value;

use super::{Body, Change, Object};
use crate::object::Status;
use crate::object::status::is_unseen;
use crate::object::value::{Labels, labels, number, partition, rolled_out, strategy, text, wanted_replicas};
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
    /// Its pods' being ready does not end its rollout: they must stay so for a time, or a canary must be promoted.
    pub ends_after_its_pods: bool,
    /// Its strategy lets all of its pods be away at once.
    pub has_a_gap: bool,
    /// Those of its pods.
    pub labels: Labels,
    /// When its status says that its rollout ended. Its pods may have failed since.
    pub rolled_out: Option<Instant>,
}

/// Its object's controller is its workload.
pub struct Revision {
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

pub fn revision_number(fields: &Value) -> Option<u64> {
    let annotated = REVISION_ANNOTATIONS.iter().find_map(|key| number(&fields["metadata"]["annotations"][key]));
    annotated.or(number(&fields["revision"]))
}

pub fn revision(fields: &Value) -> Option<Body> {
    Some(Body::Revision(Revision { number: revision_number(fields)? }))
}

/// None for a CronJob's.
pub fn read(fields: &Value, object: &mut Object) -> Option<Body> {
    let (metadata, status, strategy) = (&fields["metadata"], &fields["status"], strategy(fields));
    if metadata["ownerReferences"][0]["kind"] == "CronJob" {
        return None;
    }
    if is_unseen(fields) && !matches!(object.status, Status::Idle) {
        object.change = Change::Unseen;
    }
    let hash = status["updateRevision"].as_str().or(status["currentPodHash"].as_str());
    let stops_first = object.key.is("statefulset") || object.key.is("daemonset") || strategy["type"] == "Recreate";
    let surge = &strategy["rollingUpdate"]["maxSurge"];
    let replaces_its_only_pod = wanted_replicas(fields) == Some(1) && (surge == 0 || surge == "0%");
    Some(Body::Workload(Box::new(Workload {
        chart: text(&metadata["labels"]["helm.sh/chart"]),
        replicas: wanted_replicas(fields),
        is_job: object.key.is("job"),
        is_hook: metadata["annotations"]["helm.sh/hook"].is_string(),
        strategy: text(&strategy["type"]),
        stops_first,
        keeps_old_pods: strategy["type"] == "OnDelete" || partition(fields) > 0,
        revision: revision_number(fields),
        hash: hash.and_then(|name| name.rsplit('-').next()).map(Text::new),
        was_edited: number(&metadata["generation"]) > Some(1),
        ends_after_its_pods: object.key.is("rollout") || number(&fields["spec"]["minReadySeconds"]) > Some(0),
        has_a_gap: stops_first || replaces_its_only_pod,
        labels: labels(&fields["spec"]["template"]["metadata"]["labels"]),
        rolled_out: rolled_out(fields),
    })))
}
