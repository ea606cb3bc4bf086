//! What a deploy changed in an object. The values that may be secret are compared in memory, and only their names leave this file.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::value::each;
use crate::text::Text;

/// The fields of a pod's spec that we name, by the words that we name them with. Any other is named by its key.
const OF_A_POD: [(&str, &str); 3] =
    [("nodeSelector", "node selector"), ("securityContext", "security context"), ("imagePullSecrets", "pull secrets")];
const OF_A_CONTAINER: [(&str, &str); 8] = [
    ("command", "command"),
    ("args", "arguments"),
    ("envFrom", "sources of variables"),
    ("readinessProbe", "readiness probe"),
    ("livenessProbe", "liveness probe"),
    ("startupProbe", "startup probe"),
    ("volumeMounts", "volume mounts"),
    ("securityContext", "security context"),
];

/// One setting that differs. It has values only if they cannot be secret.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    pub what: Text,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub was: Option<Text>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub now: Option<Text>,
}

/// The settings of one object, by the container that they are of, if any, and their names.
#[derive(Clone, Default)]
pub struct Settings(BTreeMap<(Option<String>, String), Setting>);

#[derive(Clone, PartialEq)]
enum Setting {
    Shown(String),
    /// A hash with a key that only this process has.
    Hidden(u64),
}

fn hidden(value: &Value) -> Setting {
    static KEY: LazyLock<RandomState> = LazyLock::new(RandomState::new);
    Setting::Hidden(KEY.hash_one(value))
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn entries(map: &Value) -> impl Iterator<Item = (&String, &Value)> {
    map.as_object().into_iter().flatten()
}

fn pairs(map: &Value) -> String {
    Vec::from_iter(entries(map).map(|(key, value)| format!("{key}={}", plain(value)))).join(",")
}

impl Settings {
    /// `object` is whole, as the apiserver gave it.
    pub fn of(kind: &str, object: &Value) -> Self {
        let (mut settings, spec) = (Self::default(), &object["spec"]);
        match kind {
            "ConfigMap" => {
                for (key, value) in entries(&object["data"]).chain(entries(&object["binaryData"])) {
                    settings.set(None, &format!("key {key}"), hidden(value));
                }
            }
            "Service" => {
                let port = |it: &Value| format!("{}:{}", it["port"], plain(&it["targetPort"]));
                settings.show(None, "selector", pairs(&spec["selector"]));
                settings.show(None, "ports", Vec::from_iter(each(&spec["ports"]).iter().map(port)).join(","));
            }
            "ControllerRevision" => settings.add_template(&object["data"]["spec"]["template"]),
            "ReplicaSet" | "Job" => settings.add_template(&spec["template"]),
            _ => {
                settings.add_template(&spec["template"]);
                settings.show(None, "replicas", spec["replicas"].as_u64().map(|it| it.to_string()).unwrap_or_default());
            }
        }
        settings
    }

    fn set(&mut self, container: Option<&str>, name: &str, setting: Setting) {
        self.0.insert((container.map(str::to_owned), name.to_owned()), setting);
    }

    fn show(&mut self, container: Option<&str>, name: &str, value: String) {
        if !value.is_empty() {
            self.set(container, name, Setting::Shown(value));
        }
    }

    fn add_template(&mut self, template: &Value) {
        for (key, value) in entries(&template["metadata"]["labels"]) {
            // Controllers add these themselves.
            if !key.ends_with("-hash") && !key.ends_with("controller-uid") {
                self.show(None, &format!("label {key}"), plain(value));
            }
        }
        for (key, value) in entries(&template["metadata"]["annotations"]) {
            self.set(None, &format!("annotation {key}"), hidden(value));
        }
        for (key, value) in entries(&template["spec"]) {
            match key.as_str() {
                "containers" | "initContainers" => each(value).iter().for_each(|it| self.add_container(it)),
                "volumes" => {
                    for volume in each(value) {
                        self.set(None, &format!("volume {}", plain(&volume["name"])), hidden(volume));
                    }
                }
                "serviceAccountName" => self.show(None, "service account", plain(value)),
                // The old name of the same field.
                "serviceAccount" => {}
                "nodeSelector" => self.show(None, named(key, &OF_A_POD), pairs(value)),
                "terminationGracePeriodSeconds" => self.show(None, "grace period", format!("{value} s")),
                _ => self.set(None, named(key, &OF_A_POD), hidden(value)),
            }
        }
    }

    fn add_container(&mut self, container: &Value) {
        let name = container["name"].as_str();
        for (key, value) in entries(container) {
            match key.as_str() {
                "name" => {}
                "image" => self.show(name, key, plain(value)),
                "env" => {
                    for variable in each(value) {
                        self.set(name, &format!("variable {}", plain(&variable["name"])), hidden(variable));
                    }
                }
                "ports" => {
                    let ports = each(value).iter().map(|it| it["containerPort"].to_string());
                    self.show(name, key, Vec::from_iter(ports).join(","));
                }
                "resources" => {
                    for (list, word) in [("requests", "request"), ("limits", "limit")] {
                        for (resource, amount) in entries(&value[list]) {
                            self.show(name, &format!("{resource} {word}"), plain(amount));
                        }
                    }
                }
                _ => self.set(name, named(key, &OF_A_CONTAINER), hidden(value)),
            }
        }
    }

    fn image_of(&self, container: &str) -> Option<&Setting> {
        self.0.get(&(Some(container.to_owned()), "image".to_owned()))
    }

    /// The images come first.
    pub fn differences_from(&self, old: &Self) -> Vec<Difference> {
        let containers = self.0.keys().filter(|(_, name)| name == "image").count();
        let shown = |setting: Option<&Setting>| match setting {
            Some(Setting::Shown(value)) => Some(Text::new(value)),
            Some(Setting::Hidden(_)) => None,
            None => Some(Text::new("none")),
        };
        let mut differences = Vec::new();
        for key @ (container, name) in self.0.keys().chain(old.0.keys().filter(|key| !self.0.contains_key(key))) {
            let (was, now) = (old.0.get(key), self.0.get(key));
            let what = match container {
                _ if was == now => continue,
                Some(it) if old.image_of(it).is_none() || self.image_of(it).is_none() => {
                    if name != "image" {
                        continue;
                    }
                    format!("container {it}")
                }
                Some(container) if containers > 1 => format!("{name} of {container}"),
                _ => name.clone(),
            };
            let (was, now) = shown(was).zip(shown(now)).unzip();
            differences.push(Difference { what: what.into(), was, now });
        }
        differences.sort_by_key(|it| (!it.what.starts_with("image"), it.what.starts_with("label ")));
        differences
    }
}

fn named<'a>(key: &'a str, names: &[(&str, &'a str)]) -> &'a str {
    names.iter().find(|(known, _)| *known == key).map_or(key, |(_, name)| name)
}
