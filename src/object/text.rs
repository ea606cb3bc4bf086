//! Turns what `kubectl get events` and `kubectl describe pod` print into objects.
//!
//! That text has ages and no dates, so its times count back from `Instant::UNDATED`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Value, json};

use super::{Item, Place, Splitter};
use crate::time::{Elapsed, Instant};

/// A row of `get events`, with or without a namespace, or of `kubectl events`. Any further columns stay in the message.
static TABLE_ROW: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?:(?<namespace>[a-z][\w-]*) +)?AGE +(?<type>Normal|Warning) +(?<reason>\w+) +(?<kind>\w+)/(?<name>\S+) +(?<message>.*)",
    )
});
static DESCRIBED_ROW: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^ +(?<type>Normal|Warning) +(?<reason>\w+) +AGE +\S+(?:, \S+)? +(?<message>.*)"));
/// A pod is named by its workload and a hash or two, or a number.
static POD_NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?:(?<revision>.+-[b-df-hj-np-tv-xz24-9]{6,10})-\w{5}|(?<workload>.+)-(?:[b-df-hj-np-tv-xz24-9]{5}|\d+))$",
    )
});

fn pattern(text: &str) -> Regex {
    let age = r"(?<age>\d\w*|<\w+>)(?: \(x(?<count>\d+) over (?<first>\S+)\))?";
    Regex::new(&text.replace("AGE", age)).expect("the pattern is valid")
}

pub fn opens(head: &str) -> bool {
    let mut lines = head.lines();
    let first: Vec<&str> = lines.next().unwrap_or_default().split_whitespace().take(4).collect();
    match first[..] {
        ["LAST", "SEEN", "TYPE", ..] | ["NAMESPACE", "LAST", "SEEN", "TYPE", ..] => true,
        ["Name:", _] => lines.next().is_some_and(|line| line.starts_with("Namespace:")),
        _ => false,
    }
}

#[derive(Default)]
pub struct Printed {
    bytes: usize,
    /// Each with its line. A described object is among the pods until it turns out to be none.
    pods: Vec<(u64, Value)>,
    events: Vec<(u64, Value)>,
    /// The heading that the line is under, and the state of a container that it belongs to.
    section: String,
    state: Option<(&'static str, String)>,
}

fn ago(age: &str) -> Value {
    let seconds = |unit: char| match unit {
        'y' => 365 * 86_400,
        'd' => 86_400,
        'h' => 3600,
        'm' => 60,
        _ => 1,
    };
    let parts = age.split_inclusive(char::is_alphabetic).filter_map(|part| {
        Some(i64::from(part.trim_end_matches(char::is_alphabetic).parse::<u16>().ok()?) * seconds(part.chars().last()?))
    });
    json!(Instant::UNDATED - Elapsed::seconds(parts.take(3).sum::<i64>().min(seconds('y'))))
}

impl Splitter for Printed {
    fn feed(&mut self, piece: &[u8], place: Place, _: &mut Vec<Item>) -> bool {
        let line = String::from_utf8_lossy(piece);
        let line = line.trim_end();
        if let Some(row) = TABLE_ROW.captures(line).or_else(|| DESCRIBED_ROW.captures(line)) {
            let part = |name| row.name(name).map(|it| it.as_str());
            let about = match (part("kind"), self.pods.last()) {
                (Some(kind), _) => json!({"kind": kind, "namespace": part("namespace"), "name": part("name")}),
                (None, Some((_, pod))) => {
                    json!({"kind": "Pod", "namespace": pod["metadata"]["namespace"], "name": pod["metadata"]["name"]})
                }
                (None, None) => return false,
            };
            let (last, first) = (ago(&row["age"]), ago(part("first").unwrap_or(&row["age"])));
            let event = json!({
                "kind": "Event", "involvedObject": about, "type": part("type"), "reason": part("reason"), "message": part("message"),
                "count": part("count"), "firstTimestamp": first, "lastTimestamp": last,
            });
            self.events.push((place.line, event));
        } else if place.starts_line {
            self.describe(line, place.line);
        }
        self.bytes += piece.len();
        false
    }

    fn finish(&mut self, items: &mut Vec<Item>) {
        let Self { mut pods, mut events, .. } = std::mem::take(self);
        pods.retain(|(_, pod)| pod["status"]["phase"].is_string() && pod["spec"]["containers"].is_array());
        // A table of one namespace names it only in what the scheduler says.
        let assigned = |(_, it): &(u64, Value)| {
            Some(it["message"].as_str()?.strip_prefix("Successfully assigned ")?.split_once('/')?.0.to_owned())
        };
        let namespace = events.iter().find_map(assigned).unwrap_or("default".to_owned());
        let mut of_pods: BTreeMap<String, Vec<&(u64, Value)>> = BTreeMap::new();
        for (_, event) in events.iter_mut().filter(|(_, it)| it["involvedObject"]["namespace"].is_null()) {
            event["involvedObject"]["namespace"] = namespace.clone().into();
        }
        for event in &events {
            let (about, message) = (&event.1["involvedObject"], event.1["message"].as_str().unwrap_or_default());
            let is_a_pod = about["kind"].as_str().is_some_and(|kind| kind.eq_ignore_ascii_case("pod"));
            if let Some(name) = message.strip_prefix("Deleted pod: ").or(about["name"].as_str().filter(|_| is_a_pod)) {
                of_pods
                    .entry(format!("{}/{name}", about["namespace"].as_str().unwrap_or_default()))
                    .or_default()
                    .push(event);
            }
        }
        for (_, pod) in &mut pods {
            let [namespace, name] = ["namespace", "name"].map(|key| pod["metadata"][key].as_str().unwrap_or_default());
            pod["metadata"]["creationTimestamp"] =
                first_of(&of_pods.remove(&format!("{namespace}/{name}")).unwrap_or_default());
        }
        pods.extend(of_pods.values().filter_map(|events| stuck_pod(events)));
        let item =
            |(line, object): &(u64, Value)| Item { text: object.to_string().into(), line: *line, ..Item::default() };
        items.extend(pods.iter().chain(&events).map(item));
    }

    fn held_bytes(&self) -> usize {
        self.bytes
    }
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

impl Printed {
    /// Takes one line of `describe`, which is a key and a value at some depth.
    fn describe(&mut self, line: &str, number: u64) {
        let depth = line.len() - line.trim_start().len();
        let (key, value) = line
            .split_once(':')
            .or(line.trim().split_once(' '))
            .map_or((line.trim(), ""), |(key, value)| (key.trim(), value.trim()));
        if depth == 0 {
            key.clone_into(&mut self.section);
            if key == "Name" {
                self.pods.push((number, json!({"kind": "Pod", "metadata": {"name": value}})));
            }
        }
        let Some((_, pod)) = self.pods.last_mut() else { return };
        let lists = match self.section.as_str() {
            "Containers" => Some(("containers", "containerStatuses")),
            "Init Containers" => Some(("initContainers", "initContainerStatuses")),
            _ => None,
        };
        let add = |list: &mut Value, item: Value| match list.as_array_mut() {
            Some(items) => items.push(item),
            None => *list = json!([item]),
        };
        match (depth, key, lists) {
            (0, "Namespace", _) => pod["metadata"]["namespace"] = value.into(),
            (0, "Status", _) if value.starts_with("Terminating") => pod["metadata"]["deletionTimestamp"] = ago(""),
            (0, "Status", _) => pod["status"]["phase"] = value.into(),
            (0, "Reason" | "Message", _) => pod["status"][key.to_lowercase()] = value.into(),
            (0, "Controlled By", _) if let Some((kind, name)) = value.split_once('/') => {
                pod["metadata"]["ownerReferences"] = json!([{"kind": kind, "name": name}]);
            }
            (0, "Node", _) if value != "<none>" => {
                add(
                    &mut pod["status"]["conditions"],
                    json!({"type": "PodScheduled", "status": "True", "lastTransitionTime": ago("")}),
                );
            }
            (2, "Ready", None) if self.section == "Conditions" => {
                add(&mut pod["status"]["conditions"], json!({"type": key, "status": value}))
            }
            (2, _, Some((specs, statuses))) => {
                add(&mut pod["spec"][specs], json!({"name": key}));
                add(&mut pod["status"][statuses], json!({"name": key}));
            }
            (4 | 6, _, Some((_, statuses))) => {
                let Some(status) = pod["status"][statuses].as_array_mut().and_then(|all| all.last_mut()) else {
                    return;
                };
                if depth == 4 {
                    let which =
                        [("State", "state"), ("Last State", "lastState")].into_iter().find(|(title, _)| *title == key);
                    self.state = which.map(|(_, field)| (field, value.to_lowercase()));
                }
                match (depth, key, &self.state) {
                    (4, "Ready", _) => status["ready"] = value.into(),
                    (4, "Restart Count", _) => status["restartCount"] = value.into(),
                    (4, _, Some((field, state))) if state == "waiting" => status[field][state] = json!({}),
                    (4, _, Some((field, state))) => status[field][state] = json!({"startedAt": ago("")}),
                    (6, "Reason", Some((field, state))) => status[field][state]["reason"] = value.into(),
                    (6, "Exit Code", Some((field, state))) => status[field][state]["exitCode"] = value.into(),
                    _ => {}
                }
            }
            _ => {}
        }
    }
}
