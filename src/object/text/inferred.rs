//! What printed Events say of the objects that they are about: when each was made, and which are stuck.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Value, json};

use super::age::ago;
use crate::object::without_hash;

/// A pod is named by its workload and a hash or two, or a number.
static POD_NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"^(?:(?<revision>.+-[b-df-hj-np-tv-xz24-9]{6,10})-\w{5}|(?<workload>.+)-(?:[b-df-hj-np-tv-xz24-9]{5}|\d+))$",
    )
    .expect("the pattern is valid")
});

/// Dates the described objects, and adds those that only their Events show to be stuck. Each has its line.
pub fn with_events(mut objects: Vec<(u64, Value)>, events: &[(u64, Value)]) -> Vec<(u64, Value)> {
    let mut by_subject: BTreeMap<_, Vec<&(u64, Value)>> = BTreeMap::new();
    for it @ (_, event) in events {
        let about = &event["involvedObject"];
        let [kind, namespace, name] = subject(&about["kind"], about);
        if let Some(pod) = event["message"].as_str().and_then(|it| it.strip_prefix("Deleted pod: ")) {
            by_subject.entry(["pod".to_owned(), namespace.clone(), pod.to_owned()]).or_default().push(it);
        }
        let key = match &*kind {
            "replicaset" => ["deployment".to_owned(), namespace, without_hash(&name).to_owned()],
            _ => [kind, namespace, name],
        };
        by_subject.entry(key).or_default().push(it);
    }
    for (_, object) in &mut objects {
        let events = by_subject.remove(&subject(&object["kind"], &object["metadata"])).unwrap_or_default();
        object["metadata"]["creationTimestamp"] = first_of(&events);
    }
    for (subject, events) in &by_subject {
        objects.extend(if subject[0] == "pod" { stuck_pod(events) } else { refused_workload(subject, events) });
    }
    objects
}

/// The kind in lower case, the namespace and the name.
fn subject(kind: &Value, names: &Value) -> [String; 3] {
    [kind, &names["namespace"], &names["name"]].map(|it| it.as_str().unwrap_or_default().to_lowercase())
}

fn first_of(events: &[&(u64, Value)]) -> Value {
    events.iter().filter_map(|(_, it)| it["firstTimestamp"].as_str()).min().map_or(ago(""), Value::from)
}

/// A table has no pods. One is taken to be stuck if the last word about it is a warning. A healthy pod may fail a probe last.
fn stuck_pod(events: &[&(u64, Value)]) -> Option<(u64, Value)> {
    let has = |reason: &str| events.iter().any(|(_, it)| it["reason"] == reason);
    let telling = events.iter().filter(|(_, it)| {
        !matches!(it["reason"].as_str(), Some("Unhealthy" | "Pulling"))
            && (it["reason"] != "BackOff" || it["type"] == "Warning")
    });
    let (line, last) = telling.max_by_key(|(_, it)| (it["lastTimestamp"].as_str(), it["type"] == "Normal"))?;
    (last["type"] == "Warning" && !has("SuccessfulDelete")).then_some(())?;
    let about = &last["involvedObject"];
    let owner = POD_NAME.captures(about["name"].as_str()?).and_then(|name| match name.name("revision") {
        Some(revision) => Some(json!({"kind": "ReplicaSet", "name": revision.as_str()})),
        None => Some(json!({"kind": "Workload", "name": name.name("workload")?.as_str()})),
    });
    let created = first_of(events);
    let scheduled = json!({"type": "PodScheduled", "status": "True", "lastTransitionTime": created});
    let conditions = Vec::from_iter((last["reason"] != "FailedScheduling").then_some(scheduled));
    let metadata = json!({"namespace": about["namespace"], "name": about["name"], "creationTimestamp": created, "ownerReferences": Vec::from_iter(owner)});
    let mut pod = json!({"kind": "Pod", "metadata": metadata, "spec": {"containers": [{"name": "main"}]}, "status": {"conditions": conditions}});
    if has("Started") {
        pod["status"]["containerStatuses"] = json!([{"name": "main", "state": {"running": {"startedAt": created}}}]);
    }
    Some((*line, pod))
}

/// One whose last try to make a pod was refused.
fn refused_workload([kind, namespace, name]: &[String; 3], events: &[&(u64, Value)]) -> Option<(u64, Value)> {
    let kind =
        ["Deployment", "StatefulSet", "DaemonSet", "Job"].into_iter().find(|it| it.eq_ignore_ascii_case(kind))?;
    let tries = events.iter().filter(|(_, it)| it["reason"] == "FailedCreate" || it["reason"] == "SuccessfulCreate");
    let (line, last) = tries.max_by_key(|(_, it)| (it["lastTimestamp"].as_str(), it["type"] == "Normal"))?;
    let refusal =
        json!({"type": "ReplicaFailure", "status": "True", "reason": last["reason"], "message": last["message"]});
    let metadata = json!({"namespace": namespace, "name": name, "creationTimestamp": first_of(events)});
    let workload =
        json!({"kind": kind, "metadata": metadata, "spec": {"replicas": 1}, "status": {"conditions": [refusal]}});
    (last["type"] == "Warning").then_some((*line, workload))
}
