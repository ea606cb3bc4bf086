//! Deployments, StatefulSets, DaemonSets and Jobs. The rules for when one is done are those of `kubectl rollout status`.

use serde_json::Value;

use super::conventions::is_unseen;
use super::{Reason, Status};
use crate::object::value::{condition, number, partition, rolled_out, strategy, wanted_replicas};

pub fn status(fields: &Value) -> Status {
    let spec = &fields["spec"];
    let is_paused = spec["suspend"] == true || spec["paused"] == true;
    if is_paused || fields["metadata"]["deletionTimestamp"].is_string() {
        return Status::Idle;
    }
    if is_unseen(fields) {
        return Status::unseen();
    }
    if wanted_replicas(fields) == Some(0) {
        return Status::Idle;
    }
    if let Some(failed) = condition(fields, "Failed", "True").or(condition(fields, "FailureTarget", "True")) {
        return Status::failed(Reason::of(failed));
    }
    if is_done(fields) {
        return Status::Ready(rolled_out(fields));
    }
    let errors = [("ReplicaFailure", "True"), ("InvalidSpec", "True"), ("Progressing", "False")];
    let mut errors = errors.into_iter().filter_map(|(name, status)| condition(fields, name, status)).map(Reason::of);
    match errors.next() {
        Some(mut reason) => {
            reason.words.extend(errors.flat_map(|other| other.words));
            Status::Broken(reason)
        }
        None => Status::Working(Reason::default()),
    }
}

fn is_done(fields: &Value) -> bool {
    if fields["kind"] == "Job" || fields["spec"]["backoffLimit"].is_number() {
        return rolled_out(fields).is_some();
    }
    // A count of zero is left out, as is every count in a status that was cut down.
    let count = |keys: [&str; 2]| keys.into_iter().find_map(|key| number(&fields["status"][key]));
    let wanted = wanted_replicas(fields).unwrap_or(1);
    let serving = match number(&fields["spec"]["minReadySeconds"]) {
        Some(1..) => count(["availableReplicas", "numberAvailable"]),
        _ => count(["readyReplicas", "numberReady"]),
    };
    let has_counts = count(["observedGeneration", "updatedReplicas"]).is_some() && fields["kind"] != "ReplicaSet";
    let updated = count(["updatedReplicas", "updatedNumberScheduled"]).unwrap_or(0);
    let is_on_delete = strategy(fields)["type"] == "OnDelete";
    let is_updated = !has_counts || is_on_delete || updated >= wanted.saturating_sub(partition(fields));
    let is_progressing = condition(fields, "Progressing", "True").is_some() && rolled_out(fields).is_none();
    let has_old_pods = is_progressing && number(&fields["status"]["replicas"]) > Some(updated) && has_counts;
    serving.unwrap_or(0) >= wanted && is_updated && !has_old_pods
}
