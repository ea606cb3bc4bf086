//! Reads what `kubectl describe` prints of pods and claims. Of a workload only the kind is read, for its Events.

use serde_json::{Value, json};

use super::age::ago;

/// The text does not name an object's kind, but its headings give it away. The last of these to come counts.
const HEADINGS: [(&str, &str); 7] = [
    ("Containers", "Pod"),
    ("Used By", "PersistentVolumeClaim"),
    ("Replicas", "ReplicaSet"),
    ("StrategyType", "Deployment"),
    ("Update Strategy", "StatefulSet"),
    ("Desired Number of Nodes Scheduled", "DaemonSet"),
    ("Pods Statuses", "Job"),
];

#[derive(Default)]
pub struct Described {
    /// Each with its line.
    pub objects: Vec<(u64, Value)>,
    /// The heading that the line is under, and the state of a container that it belongs to.
    section: String,
    state: Option<(&'static str, String)>,
}

fn add(list: &mut Value, item: Value) {
    match list.as_array_mut() {
        Some(items) => items.push(item),
        None => *list = json!([item]),
    }
}

impl Described {
    /// Takes one line, which is a key and a value at some depth.
    pub fn take(&mut self, line: &str, number: u64) {
        let depth = line.len() - line.trim_start().len();
        let (key, value) = line
            .split_once(':')
            .or(line.trim().split_once(' '))
            .map_or((line.trim(), ""), |(key, value)| (key.trim(), value.trim()));
        if depth == 0 && !line.is_empty() {
            key.clone_into(&mut self.section);
            if key == "Name" {
                self.objects.push((number, json!({"metadata": {"name": value}})));
            }
        }
        let Some((_, object)) = self.objects.last_mut() else { return };
        if let Some((_, kind)) = HEADINGS.iter().find(|(heading, _)| depth == 0 && *heading == key) {
            object["kind"] = (*kind).into();
        }
        let lists = match self.section.as_str() {
            "Containers" => Some(("containers", "containerStatuses")),
            "Init Containers" => Some(("initContainers", "initContainerStatuses")),
            _ => None,
        };
        match (depth, key, lists) {
            (0, "Namespace", _) => object["metadata"]["namespace"] = value.into(),
            (0, "Status", _) if value.starts_with("Terminating") => object["metadata"]["deletionTimestamp"] = ago(""),
            (0, "Status", _) => object["status"]["phase"] = value.into(),
            (0, "Reason" | "Message", _) => object["status"][key.to_lowercase()] = value.into(),
            (0, "Controlled By", _) if let Some((kind, name)) = value.split_once('/') => {
                object["metadata"]["ownerReferences"] = json!([{"kind": kind, "name": name}]);
            }
            (0, "Node", _) if value != "<none>" => {
                let scheduled = json!({"type": "PodScheduled", "status": "True", "lastTransitionTime": ago("")});
                add(&mut object["status"]["conditions"], scheduled);
            }
            (2, "Ready", None) if self.section == "Conditions" => {
                add(&mut object["status"]["conditions"], json!({"type": key, "status": value}))
            }
            (4, "ClaimName", None) if self.section == "Volumes" => {
                add(&mut object["spec"]["volumes"], json!({"persistentVolumeClaim": {"claimName": value}}))
            }
            (2, _, Some((specs, statuses))) => {
                add(&mut object["spec"][specs], json!({"name": key}));
                add(&mut object["status"][statuses], json!({"name": key}));
            }
            (4 | 6, _, Some((_, statuses))) => {
                let Some(status) = object["status"][statuses].as_array_mut().and_then(|all| all.last_mut()) else {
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
                    (6, "Reason" | "Message", Some((field, state))) => {
                        status[field][state][key.to_lowercase()] = value.into()
                    }
                    (6, "Exit Code", Some((field, state))) => status[field][state]["exitCode"] = value.into(),
                    _ => {}
                }
            }
            _ => {}
        }
    }

    pub fn finish(mut self) -> Vec<(u64, Value)> {
        let is_read = |it: &Value| it["kind"] == "Pod" || it["kind"] == "PersistentVolumeClaim";
        self.objects.retain(|(_, it)| is_read(it) && it["status"]["phase"].is_string());
        self.objects
    }
}
