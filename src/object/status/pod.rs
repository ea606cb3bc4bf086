//! Whether a pod is ready, and if not, which of its containers is why.

use serde_json::Value;

use super::{Reason, Status};
use crate::object::value::{condition, conditions, each, number, reason, since, time};
use crate::text::Text;

pub fn status(fields: &Value) -> Status {
    let statuses = each(&fields["status"]["containerStatuses"]);
    let is_of_a_job = fields["metadata"]["ownerReferences"][0]["kind"] == "Job";
    if fields["status"]["phase"] == "Succeeded" {
        Status::Ready(statuses.iter().filter_map(|it| time(&it["state"]["terminated"]["finishedAt"])).max())
    } else if !is_of_a_job && condition(fields, "Ready", "True").is_some() {
        Status::Ready(since(fields, "Ready"))
    } else {
        not_ready(fields)
    }
}

/// The status of the container that keeps a pod from being ready.
pub fn holdup(fields: &Value) -> Option<&Value> {
    let (init, main) = (each(&fields["status"]["initContainerStatuses"]), each(&fields["status"]["containerStatuses"]));
    let is_unwell = |it: &&Value| it["ready"] != true && it["state"]["terminated"]["exitCode"] != 0;
    // An init container that is unwell after those have run is a sidecar, which the kubelet stopped because they ended.
    let ended_badly = main.iter().filter(is_unwell).find(|it| it["state"]["terminated"].is_object());
    let unwell = || init.iter().chain(main).filter(is_unwell);
    // A server that exits with 0 is started again, and is as much in a loop as one that crashes.
    let is_started_again = |it: &&Value| it["ready"] != true && it["restartCount"].as_u64() > Some(0);
    ended_badly
        .or_else(|| unwell().find(|it| has_an_error(it)))
        .or(unwell().next())
        .or(main.iter().find(is_started_again))
}

fn has_an_error(container: &Value) -> bool {
    let why = container["state"]["waiting"]["reason"].as_str();
    last_exit(container).is_some() || why.is_some_and(|why| !matches!(why, "ContainerCreating" | "PodInitializing"))
}

fn last_exit(container: &Value) -> Option<&Value> {
    [&container["state"]["terminated"], &container["lastState"]["terminated"]].into_iter().find(|it| it.is_object())
}

/// How the container last ended, if it ever has.
pub fn exit_words(container: &Value) -> Option<String> {
    let (name, exit) = (container["name"].as_str()?, last_exit(container)?);
    let restarts = number(&container["restartCount"]).unwrap_or(0);
    Some(match exit["message"].as_str() {
        Some(why) => format!("container {name} could not be started: {why}"),
        None => format!("container {name} exited with {} ({}), restarts: {restarts}", exit["exitCode"], reason(exit)),
    })
}

fn not_ready(fields: &Value) -> Status {
    let (status, holdup) = (&fields["status"], holdup(fields));
    let since = condition(fields, "Ready", "False").and_then(|it| time(&it["lastTransitionTime"]));
    let saying = |words: &[String]| Reason {
        words: words.iter().map(|it| Text::quote(it)).collect(),
        since,
        is_final: status["phase"] == "Failed",
        guess: None,
    };
    // Such as an eviction, of which its containers say only that they were killed.
    if status["phase"] == "Failed" && (holdup.is_none() || status["reason"].is_string()) {
        return Status::Broken(saying(&[reason(status)]));
    }
    let Some(container) = holdup else {
        let unplaced = condition(fields, "PodScheduled", "False").map(reason);
        let words = unplaced.or_else(|| closed_gate(fields)).or_else(|| outlived(status));
        return Status::Working(saying(&Vec::from_iter(words)));
    };

    let (name, waiting) = (container["name"].as_str().unwrap_or_default(), &container["state"]["waiting"]);
    let mut words = Vec::from_iter(exit_words(container));
    let is_init = each(&status["initContainerStatuses"]).contains(container);
    let spec = each(&fields["spec"]["containers"]).iter().find(|it| it["name"] == name).unwrap_or(&Value::Null);
    match words.last_mut() {
        // Its message only says how long the back-off is, or repeats why it could not be started.
        Some(exit) if waiting["reason"] == "CrashLoopBackOff" => *exit += ", and is in CrashLoopBackOff",
        Some(_) if waiting["reason"] == "RunContainerError" => {}
        _ if waiting.is_object() => words.push(format!("container {name} is waiting: {}", reason(waiting))),
        None if is_init => words.push(format!("init container {name} is still running")),
        None if spec["startupProbe"].is_object() && container["started"] == false => {
            words.push(format!("container {name} runs, and has not passed its startup probe"));
        }
        None if spec["readinessProbe"].is_object() => {
            words.push(format!("container {name} runs, and has not passed its readiness probe"));
        }
        _ => {}
    }
    if has_an_error(container) { Status::Broken(saying(&words)) } else { Status::Working(saying(&words)) }
}

/// A readiness gate is a condition that another program sets, such as a load balancer's controller.
fn closed_gate(fields: &Value) -> Option<String> {
    each(&fields["spec"]["readinessGates"]).iter().find_map(|gate| {
        let name = gate["conditionType"].as_str()?;
        match conditions(fields).iter().find(|it| it["type"] == name) {
            Some(set) if set["status"] == "True" => None,
            Some(set) => Some(format!("its readiness gate {name} is closed: {}", reason(set))),
            None => Some(format!("nothing has set its readiness gate {name}")),
        }
    })
}

/// A Job's pod ends only when all of its containers have.
fn outlived(status: &Value) -> Option<String> {
    let named = |state: &str| {
        each(&status["containerStatuses"]).iter().find(|it| it["state"][state].is_object())?["name"].as_str()
    };
    Some(format!(
        "container {} has finished, but the sidecar {} keeps the pod running",
        named("terminated")?,
        named("running")?
    ))
}
