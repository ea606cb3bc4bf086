//! Flux's releases, Argo CD's Applications and Argo's Rollouts.

use serde_json::Value;

use super::conventions::{self, is_unseen};
use super::{Reason, Status, workload};
use crate::object::value::{condition, conditions, each, number, reason, rolled_out, time};

/// Whether Flux's `Ready=False` only says that it waits for something. Anything else is an error.
pub fn flux_only_waits(ready: &Value) -> bool {
    let says = |words: &str| ready["message"].as_str().is_some_and(|it| it.contains(words));
    match ready["reason"].as_str() {
        Some("DependencyNotReady" | "Progressing" | "HealthCheckCanceled") => true,
        Some("SourceNotReady") => says("has not been reconciled") || says("does not have an artifact"),
        Some("ArtifactFailed") => says("artifact not found"),
        _ => false,
    }
}

pub fn of_flux(fields: &Value) -> Status {
    let generation = number(&fields["metadata"]["generation"]);
    let is_current = |it: &&Value| number(&it["observedGeneration"]).is_none_or(|seen| Some(seen) >= generation);
    let not_ready = condition(fields, "Ready", "False").filter(|it| is_current(it) && !is_unseen(fields));
    match conventions::status(fields) {
        Some(Status::Working(reason)) if not_ready.is_some_and(|it| !flux_only_waits(it)) => Status::Broken(reason),
        Some(Status::Broken(reason)) if !reason.is_final && not_ready.is_some_and(flux_only_waits) => {
            Status::Working(Reason { since: None, ..reason })
        }
        // Each pass goes through such a state, so its date is that of no change.
        Some(Status::Working(reason)) => Status::Working(Reason { since: None, ..reason }),
        None if fields["spec"]["suspend"] == true => Status::Idle,
        other => other.unwrap_or(Status::Working(Reason::default())),
    }
}

/// Its conditions have no status: one holds while it is there.
pub fn of_an_application(fields: &Value) -> Status {
    let (sync, health) = (&fields["status"]["operationState"], &fields["status"]["health"]);
    let error = conditions(fields).iter().find(|it| it["type"].as_str().is_some_and(|it| it.ends_with("Error")));
    // A sync that failed waits for its retry in the phase `Running`.
    let is_retrying = sync["finishedAt"].is_string();
    // The end of a sync is written by itself, and the health is that of before until the next refresh.
    let (finished, refreshed) = (time(&sync["finishedAt"]), time(&fields["status"]["reconciledAt"]));
    let is_stale = refreshed.is_some() && refreshed < finished;
    let of_sync = Reason::saying(&reason(sync));
    let of_health = |word: &str| Reason::saying(format!("its health is {word} {}", reason(health)).trim());
    match (sync["phase"].as_str(), error, health["status"].as_str()) {
        (Some("Failed" | "Error"), ..) => Status::failed(Reason { since: time(&sync["finishedAt"]), ..of_sync }),
        (Some("Running"), ..) if is_retrying => Status::Broken(of_sync),
        (_, Some(error), _) => Status::Broken(Reason::of(error)),
        (Some("Running" | "Terminating"), ..) => Status::Working(of_sync),
        _ if is_stale => Status::Working(Reason::saying("it has been synced, and its health is not known yet")),
        (.., Some(word @ "Degraded")) => {
            Status::Broken(Reason { since: time(&health["lastTransitionTime"]), ..of_health(word) })
        }
        // A sync ends when the manifests are applied.
        (.., Some(word @ ("Progressing" | "Missing"))) => Status::Working(of_health(word)),
        _ => {
            let last_deployed = each(&fields["status"]["history"]).last().and_then(|it| time(&it["deployedAt"]));
            Status::Ready(time(&sync["finishedAt"]).or(last_deployed))
        }
    }
}

pub fn of_a_rollout(fields: &Value) -> Status {
    let status = &fields["status"];
    let is_paused = !each(&status["pauseConditions"]).is_empty();
    let has_given_up = status["abortedAt"].is_string() || condition(fields, "InvalidSpec", "True").is_some();
    let said = Reason::saying(&reason(status));
    let error = condition(fields, "InvalidSpec", "True").or(condition(fields, "Progressing", "False"));
    match (workload::status(fields), status["phase"].as_str()) {
        (Status::Idle, _) => Status::Idle,
        _ if is_unseen(fields) => Status::unseen(),
        (_, Some("Degraded")) => {
            Status::Broken(Reason { since: time(&status["abortedAt"]), is_final: has_given_up, ..said })
        }
        // Versions before 1.0 have no phase.
        (_, None) if let Some(error) = error => Status::failed(Reason::of(error)),
        _ if is_paused && !waits_for_a_promotion(fields) => Status::Working(said),
        _ if is_paused => Status::Idle,
        (_, Some("Healthy")) => Status::Ready(rolled_out(fields)),
        // All its pods may be ready while an analysis runs, or just after a promotion.
        (Status::Ready(_), Some("Progressing" | "Paused")) => Status::Working(said),
        (by_counts, _) => by_counts,
    }
}

/// Any other pause ends by itself, or comes of an analysis that was inconclusive.
fn waits_for_a_promotion(fields: &Value) -> bool {
    let (strategy, status) = (&fields["spec"]["strategy"], &fields["status"]);
    let steps = each(&strategy["canary"]["steps"]);
    let pause = match number(&status["currentStepIndex"]) {
        Some(index) => steps.get(index as usize),
        None => steps.iter().find(|step| step["pause"].is_object()),
    };
    match status["pauseConditions"][0]["reason"].as_str() {
        Some("CanaryPauseStep") => pause.is_none_or(|step| step["pause"]["duration"].is_null()),
        Some("BlueGreenPause") => strategy["blueGreen"]["autoPromotionEnabled"] == false,
        why => !why.is_some_and(|why| why.starts_with("Inconclusive")),
    }
}
