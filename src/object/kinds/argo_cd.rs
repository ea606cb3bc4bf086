//! Argo CD's Applications, by their latest sync. Their conditions have no status: one holds while it is there.

use serde_json::Value;

use super::state::Trouble;
use super::value::{each, number, reason, text, time};
use super::{Body, Change, Object, Release, ReleaseTool, State};

/// None if it has never synced and reports no error.
pub fn read(fields: &Value, object: &mut Object) -> Option<Body> {
    let status = &fields["status"];
    let (history, sync, health) = (each(&status["history"]), &status["operationState"], &status["health"]);
    let newest = history.last().unwrap_or(&Value::Null);
    let is_an_error = |it: &&Value| it["type"].as_str().is_some_and(|it| it.ends_with("Error"));
    let error = each(&status["conditions"]).iter().find(is_an_error);
    let start = time(&sync["startedAt"]).or(time(&newest["deployStartedAt"])).or(error.and(Some(object.created)))?;
    // A sync that failed waits for its retry in the phase `Running`.
    let is_retrying = number(&sync["retryCount"]) > Some(0) || sync["finishedAt"].is_string();
    let of_sync = Trouble::saying(&reason(sync));
    object.state = match (sync["phase"].as_str(), error) {
        (Some("Failed" | "Error"), _) => State::Failed(Trouble { since: time(&sync["finishedAt"]), ..of_sync }),
        (Some("Running"), _) if is_retrying => State::Failing(of_sync),
        (_, Some(error)) => State::Failing(Trouble::of(error)),
        _ if health["status"] == "Degraded" => {
            let words = format!("its health is Degraded {}", reason(health));
            State::Failing(Trouble { since: time(&health["lastTransitionTime"]), ..Trouble::saying(words.trim()) })
        }
        (Some("Running" | "Terminating"), _) => State::Working(of_sync),
        _ => State::Ready(time(&sync["finishedAt"]).or(time(&newest["deployedAt"]))),
    };
    object.created = start;
    if history.iter().any(|it| time(&it["deployedAt"]).is_some_and(|end| end < start)) {
        object.change = Change::Later(start);
    }
    if let Some(namespace) = text(&fields["spec"]["destination"]["namespace"]) {
        object.namespace = namespace;
    }
    let last_good = time(&newest["deployStartedAt"]).zip(time(&newest["deployedAt"]));
    let earlier_sync = last_good.filter(|_| matches!(object.state, State::Failed(_)));
    let version = text(&newest["revision"]);
    Some(Body::Release(Release { tool: ReleaseTool::ArgoCd, version, aliases: Vec::new(), earlier_sync }.into()))
}
