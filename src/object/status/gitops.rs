//! Flux's releases, Argo CD's Applications and Argo's Rollouts.

use serde_json::Value;

use super::conventions::{self, is_unseen};
use super::{Reason, Status, workload};
use crate::object::value::{condition, conditions, each, number, reason, rolled_out, time};

/// Of Flux's reasons for `Ready=False`, only these are no error.
const WAITING: [&str; 2] = ["DependencyNotReady", "Progressing"];

pub fn of_flux(fields: &Value) -> Status {
    let not_ready = condition(fields, "Ready", "False").filter(|_| !is_unseen(fields));
    let is_an_error = not_ready.is_some_and(|it| !WAITING.iter().any(|reason| it["reason"] == *reason));
    match conventions::status(fields) {
        Some(Status::Working(reason)) if is_an_error => Status::Broken(reason),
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
    let is_retrying = number(&sync["retryCount"]) > Some(0) || sync["finishedAt"].is_string();
    let of_sync = Reason::saying(&reason(sync));
    let of_health = |word: &str| Reason::saying(format!("its health is {word} {}", reason(health)).trim());
    match (sync["phase"].as_str(), error, health["status"].as_str()) {
        (Some("Failed" | "Error"), ..) => Status::failed(Reason { since: time(&sync["finishedAt"]), ..of_sync }),
        (Some("Running"), ..) if is_retrying => Status::Broken(of_sync),
        (_, Some(error), _) => Status::Broken(Reason::of(error)),
        (.., Some(word @ "Degraded")) => {
            Status::Broken(Reason { since: time(&health["lastTransitionTime"]), ..of_health(word) })
        }
        (Some("Running" | "Terminating"), ..) => Status::Working(of_sync),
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
    let is_paused = !each(&status["pauseConditions"]).is_empty() || status["phase"] == "Paused";
    let said = Reason::saying(&reason(status));
    let error = condition(fields, "InvalidSpec", "True").or(condition(fields, "Progressing", "False"));
    match (workload::status(fields), status["phase"].as_str()) {
        (Status::Idle, _) => Status::Idle,
        _ if is_unseen(fields) => Status::unseen(),
        (_, Some("Degraded")) => Status::failed(Reason { since: time(&status["abortedAt"]), ..said }),
        // Versions before 1.0 have no phase.
        (_, None) if let Some(error) = error => Status::failed(Reason::of(error)),
        _ if is_paused && pause_ends_by_itself(fields) => Status::Working(said),
        _ if is_paused => Status::Idle,
        (_, Some("Healthy")) => Status::Ready(rolled_out(fields)),
        // All its pods may be ready while an analysis runs.
        (Status::Ready(_), Some("Progressing")) => Status::Working(said),
        (by_counts, _) => by_counts,
    }
}

/// Any other pause waits for a person to promote it.
fn pause_ends_by_itself(fields: &Value) -> bool {
    let (strategy, status) = (&fields["spec"]["strategy"], &fields["status"]);
    let steps = each(&strategy["canary"]["steps"]);
    let pause = match number(&status["currentStepIndex"]) {
        Some(index) => steps.get(index as usize),
        None => steps.iter().find(|step| step["pause"].is_object()),
    };
    match status["pauseConditions"][0]["reason"].as_str() {
        Some("CanaryPauseStep") => pause.is_some_and(|step| !step["pause"]["duration"].is_null()),
        Some("BlueGreenPause") => strategy["blueGreen"]["autoPromotionEnabled"] != false,
        _ => false,
    }
}
