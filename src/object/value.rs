//! Reads the fields that every kind has. A field that is absent or of another type reads as nothing.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::text::Text;
use crate::time::Instant;

pub fn text(value: &Value) -> Option<Text> {
    value.as_str().map(Text::new)
}

/// Labels, annotations and some controllers write their numbers as text.
pub fn number(value: &Value) -> Option<u64> {
    value
        .as_u64()
        .or_else(|| value.as_str()?.parse().ok())
        .or_else(|| Some(value.as_f64().filter(|it| *it >= 0.0)? as u64))
}

pub fn time(value: &Value) -> Option<Instant> {
    // Go writes a time that is not set as the year 1.
    value.as_str()?.parse().ok().filter(|time| *time > Instant::default())
}

pub fn each(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn conditions(fields: &Value) -> &[Value] {
    each(&fields["status"]["conditions"])
}

/// The condition of that type, if it has that status.
pub fn condition<'a>(fields: &'a Value, name: &str, status: &str) -> Option<&'a Value> {
    conditions(fields).iter().find(|it| it["type"] == name && it["status"] == status)
}

/// Since when the condition of that type has held.
pub fn since(fields: &Value, name: &str) -> Option<Instant> {
    time(&condition(fields, name, "True")?["lastTransitionTime"])
}

/// `Reason: message`.
pub fn reason(of: &Value) -> String {
    [of["reason"].as_str(), of["message"].as_str()]
        .into_iter()
        .flatten()
        .filter(|it| !it.is_empty())
        .collect::<Vec<_>>()
        .join(": ")
}

/// The last write to its status, or else to the rest. kubectl shows these only with `--show-managed-fields`.
pub fn last_write(fields: &Value, to_status: bool) -> Option<Instant> {
    let writes = each(&fields["metadata"]["managedFields"]).iter();
    writes
        .filter(|it| it["subresource"].as_str().unwrap_or_default() == if to_status { "status" } else { "" })
        .filter_map(|it| time(&it["time"]))
        .max()
}

/// They are compared far more often than shown, so they are made `Text` only then.
pub type Labels = BTreeMap<Box<str>, Box<str>>;

pub fn labels(map: &Value) -> Labels {
    let entries = map.as_object().into_iter().flatten();
    entries.filter_map(|(key, value)| Some((key.as_str().into(), value.as_str()?.into()))).collect()
}

/// The core group is empty.
pub fn group_and_kind(fields: &Value) -> (&str, &str) {
    let group = fields["apiVersion"].as_str().and_then(|version| version.split_once('/')).map(|(group, _)| group);
    (group.unwrap_or_default(), fields["kind"].as_str().or_else(|| kind_by_shape(fields)).unwrap_or_default())
}

/// The groups that the apiserver itself or its metrics server has, without `.k8s.io`. Operators use that ending too.
const BUILT_IN_GROUPS: &str = "admissionregistration apiextensions apiregistration authentication authorization \
    certificates coordination discovery events flowcontrol.apiserver internal.apiserver meta metrics custom.metrics \
    external.metrics networking node rbac.authorization resource scheduling storage storagemigration";

/// The kinds of any other group are configuration, unless we read them by name.
pub fn is_custom(group: &str) -> bool {
    let is_built_in = |name: &str| BUILT_IN_GROUPS.split(' ').any(|known| known == name);
    group.contains('.') && !group.strip_suffix(".k8s.io").is_some_and(is_built_in)
}

pub fn wanted_replicas(workload: &Value) -> Option<u64> {
    number(&workload["spec"]["replicas"]).or(number(&workload["status"]["desiredNumberScheduled"]))
}

pub fn strategy(workload: &Value) -> &Value {
    let spec = &workload["spec"];
    if spec["strategy"].is_object() { &spec["strategy"] } else { &spec["updateStrategy"] }
}

/// How many of a StatefulSet's pods are meant to stay as they are.
pub fn partition(workload: &Value) -> u64 {
    let strategy = strategy(workload);
    number(&strategy["rollingUpdate"]["partition"]).or(number(&strategy["partition"])).unwrap_or(0)
}

/// When a workload says that its rollout ended. Its pods may have failed since.
pub fn rolled_out(workload: &Value) -> Option<Instant> {
    let progress = condition(workload, "Progressing", "True").filter(|it| it["reason"] == "NewReplicaSetAvailable");
    time(&workload["status"]["completionTime"]).or(progress.and_then(|it| time(&it["lastUpdateTime"])))
}

/// A support bundle may hold bare arrays, whose items have no `kind`.
fn kind_by_shape(fields: &Value) -> Option<&'static str> {
    let marks = [
        ("/plays", "Playbook"),
        ("/involvedObject", "Event"),
        ("/regarding", "Event"),
        ("/spec/containers", "Pod"),
        ("/spec/clusterIP", "Service"),
        ("/spec/progressDeadlineSeconds", "Deployment"),
        ("/spec/serviceName", "StatefulSet"),
        ("/status/desiredNumberScheduled", "DaemonSet"),
        ("/spec/backoffLimit", "Job"),
        ("/spec/group", "CustomResourceDefinition"),
    ];
    marks.into_iter().find(|(path, _)| fields.pointer(path).is_some()).map(|(_, kind)| kind)
}
