//! The standard conditions, as kstatus and the Gateway API define them.

use serde_json::Value;

use super::words::{Meaning, meaning};
use super::{Reason, Status};
use crate::object::value::{condition, conditions, each, number, time};

/// The first that an object has says whether it is ready.
const READY: [&str; 4] = ["Ready", "Programmed", "Available", "Established"];
/// With one of these it has given up.
const FINAL: [&str; 2] = ["Stalled", "Failed"];
/// Each is an error even beside `Ready`: Crossplane's stays true when a change is refused.
const ERRORS: [(&str, &str); 2] = [("Synced", "False"), ("NotReady", "True")];
/// A route has these for each of its parents, and a Gateway for each of its listeners.
const ACCEPTANCES: [&str; 4] = ["Accepted", "Admitted", "ResolvedRefs", "NamesAccepted"];
const IDLE: [&str; 5] = ["Paused", "Suspended", "Stopped", "Hibernated", "Ignored"];

/// None if it has no condition that says.
pub fn status(fields: &Value) -> Option<Status> {
    let ready = READY.iter().find_map(|name| conditions(fields).iter().find(|it| it["type"] == *name));
    let gave_up = FINAL.iter().find_map(|name| condition(fields, name, "True"));
    let error = ERRORS.iter().find_map(|(name, status)| condition(fields, name, status));
    let acceptances = acceptances(fields);
    let unaccepted = acceptances.iter().copied().find(|it| it["status"] != "True");
    let refusal = unaccepted.filter(|it| it["status"] == "False" && it["reason"] != "Pending");
    let deciding = gave_up.or(error).or(unaccepted).or(ready).or(acceptances.first().copied())?;
    let not_ready = ready.filter(|it| it["status"] != "True");

    let status = if is_idle(fields) {
        Status::Idle
    } else if is_unseen(fields) || is_stale(deciding, fields) {
        Status::unseen()
    } else if let Some(gave_up) = gave_up {
        Status::failed(explained(not_ready.unwrap_or(gave_up), fields))
    } else if let Some(error) = error.or(refusal).or(not_ready.filter(|it| it["status"] == "False" && says_error(it))) {
        Status::Broken(explained(error, fields))
    } else if let Some(waiting) = not_ready.or(unaccepted).or(condition(fields, "Reconciling", "True")) {
        Status::Working(explained(waiting, fields))
    } else {
        Status::Ready(time(&deciding["lastTransitionTime"]))
    };
    Some(status)
}

fn acceptances(fields: &Value) -> Vec<&Value> {
    let parts = fields["status"].as_object().into_iter().flatten().flat_map(|(_, parts)| each(parts));
    let all = conditions(fields).iter().chain(parts.flat_map(|part| each(&part["conditions"])));
    all.filter(|it| ACCEPTANCES.iter().any(|name| it["type"] == *name)).collect()
}

pub fn is_idle(fields: &Value) -> bool {
    let spec = &fields["spec"];
    let switches = [&spec["suspend"], &spec["suspended"], &spec["paused"], &spec["updateStrategy"]["paused"]];
    switches.into_iter().any(|it| it == true)
        || fields["metadata"]["deletionTimestamp"].is_string()
        || IDLE.iter().any(|name| condition(fields, name, "True").is_some())
        || conditions(fields).iter().any(|it| it["reason"] == "ReconcilePaused")
}

/// Its spec has changed, and its controller has not yet acted on that. Flux moves the generation in the status only
/// after a pass that ends well, so that of a condition counts too.
pub fn is_unseen(fields: &Value) -> bool {
    let stated = [&fields["status"]].into_iter().chain(conditions(fields));
    let seen = stated.filter_map(|it| number(&it["observedGeneration"])).max();
    seen.is_some() && seen < number(&fields["metadata"]["generation"])
}

/// A condition of an older generation says nothing about this one, unless its controller has looked since and left it.
fn is_stale(condition: &Value, fields: &Value) -> bool {
    let wanted = number(&fields["metadata"]["generation"]);
    let is_older = |it: &Value| number(&it["observedGeneration"]).is_some_and(|seen| Some(seen) < wanted);
    is_older(condition) && number(&fields["status"]["observedGeneration"]) < wanted
}

/// A summary such as `Available=False` often leaves the cause to another condition, which then comes first.
pub fn explained(summary: &Value, fields: &Value) -> Reason {
    let is_bad = |it: &&Value| {
        let is_named_for_trouble = it["type"].as_str().and_then(meaning) == Some(Meaning::Failed);
        it["status"] == if is_named_for_trouble { "True" } else { "False" } && (is_named_for_trouble || says_error(it))
    };
    let mut reason = Reason::of(summary);
    let is_news = |it: &&Value| it["message"].is_string() && it["message"] != summary["message"];
    if let Some(cause) = conditions(fields).iter().filter(is_bad).find(is_news) {
        reason.words.splice(..0, Reason::of(cause).words);
    }
    reason
}

fn says_error(condition: &Value) -> bool {
    condition["reason"].as_str().and_then(meaning) == Some(Meaning::Failed)
}
