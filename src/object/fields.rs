//! The fields of an object that are kept. All others are skipped as they are parsed, so a Secret's data, an
//! environment or a command line never gets past this file.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

/// The keys whose scalar values are kept, and the keys to go into. A list is kept as each of its items would be.
#[derive(Clone, Copy)]
struct Keep(&'static [&'static str], &'static [(&'static str, Keep)]);

const fn only(keys: &'static [&'static str]) -> Keep {
    Keep(keys, &[])
}

const OBJECT: Keep = Keep(
    &[
        "apiVersion",
        "kind",
        "type",
        "reason",
        "message",
        "note",
        "count",
        "revision",
        "eventTime",
        "firstTimestamp",
        "lastTimestamp",
        "deprecatedCount",
        "deprecatedFirstTimestamp",
        "deprecatedLastTimestamp",
        // A recording adds these.
        "seenAt",
        "clockAheadSeconds",
        "isDeleted",
    ],
    &[
        ("metadata", METADATA),
        ("spec", SPEC),
        ("status", STATUS),
        ("involvedObject", REFERENCE),
        ("regarding", REFERENCE),
        ("series", only(&["count", "lastObservedTime"])),
        ("plays", Keep(&[], &[("tasks", ZUUL_TASK)])),
    ],
);

const REFERENCE: Keep = only(&["kind", "namespace", "name"]);

const METADATA: Keep = Keep(
    &["namespace", "name", "creationTimestamp", "deletionTimestamp", "generation", "resourceVersion"],
    &[
        ("managedFields", only(&["subresource", "time"])),
        ("ownerReferences", REFERENCE),
        ("labels", LABELS),
        ("annotations", ANNOTATIONS),
    ],
);

const LABELS: Keep = only(&[
    "name",
    "status",
    "version",
    "modifiedAt",
    "helm.sh/chart",
    "controller-revision-hash",
    "app.kubernetes.io/instance",
    "helm.toolkit.fluxcd.io/name",
    "helm.toolkit.fluxcd.io/namespace",
    "kustomize.toolkit.fluxcd.io/name",
    "kustomize.toolkit.fluxcd.io/namespace",
]);

const ANNOTATIONS: Keep = only(&[
    "meta.helm.sh/release-name",
    "meta.helm.sh/release-namespace",
    "argocd.argoproj.io/tracking-id",
    "helm.sh/hook",
    "deployment.kubernetes.io/revision",
    "rollout.argoproj.io/revision",
]);

const SPEC: Keep = Keep(
    &[
        "replicas",
        "suspend",
        "clusterIP",
        "group",
        "serviceName",
        "backoffLimit",
        "progressDeadlineSeconds",
        "paused",
        "type",
        "nodeName",
        "terminationGracePeriodSeconds",
        "secretName",
        "unschedulable",
    ],
    &[
        ("strategy", STRATEGY),
        ("updateStrategy", STRATEGY),
        ("volumes", VOLUME),
        ("claimRef", REFERENCE),
        ("target", only(&["name"])),
        ("containers", CONTAINER),
        ("initContainers", CONTAINER),
        ("versions", only(&["name", "served"])),
        ("destination", only(&["namespace"])),
        ("syncPolicy", Keep(&[], &[("automated", only(&[]))])),
    ],
);

const CONTAINER: Keep = Keep(
    &["name", "image"],
    &[
        ("readinessProbe", PROBE),
        ("startupProbe", PROBE),
        ("resources", Keep(&[], &[("requests", only(&["cpu", "memory"]))])),
    ],
);
const PROBE: Keep = only(&["periodSeconds", "initialDelaySeconds"]);
const STRATEGY: Keep = Keep(&["type"], &[("rollingUpdate", only(&["partition"]))]);
const VOLUME: Keep = Keep(&[], &[("persistentVolumeClaim", only(&["claimName"])), ("secret", only(&["secretName"]))]);

const STATUS: Keep = Keep(
    &[
        "phase",
        "completionTime",
        "state",
        "reason",
        "message",
        "observedGeneration",
        "replicas",
        "updatedReplicas",
        "updatedNumberScheduled",
        "updateRevision",
        "currentPodHash",
        "abortedAt",
        "reconciledAt",
        "lastPhaseTransitionTime",
        "disruptionsAllowed",
        "readyReplicas",
        "numberReady",
        "desiredNumberScheduled",
        "storageNamespace",
        "lastAttemptedReleaseActionDuration",
        "lastAttemptedRevision",
        "lastAppliedRevision",
    ],
    &[
        (
            "conditions",
            only(&["type", "status", "reason", "message", "lastTransitionTime", "lastUpdateTime", "lastHeartbeatTime"]),
        ),
        ("health", only(&["status", "message", "lastTransitionTime"])),
        ("loadBalancer", Keep(&[], &[("ingress", only(&[]))])),
        ("containerStatuses", CONTAINER_STATUS),
        ("initContainerStatuses", CONTAINER_STATUS),
        ("history", HISTORY),
        ("sync", SYNC),
        (
            "operationState",
            Keep(&["phase", "message", "startedAt", "finishedAt", "retryCount"], &[("syncResult", SYNC)]),
        ),
    ],
);

const SYNC: Keep = only(&["status", "revision", "revisions"]);

const HISTORY: Keep = only(&[
    "namespace",
    "name",
    "chartVersion",
    "lastDeployed",
    "firstReconciled",
    "digest",
    "status",
    "version",
    "lastReconciledStatus",
    "lastReconciledDuration",
    "totalReconciliations",
    "deployStartedAt",
    "deployedAt",
    "revision",
]);

const CONTAINER_STATUS: Keep =
    Keep(&["name", "imageID", "ready", "restartCount"], &[("state", STATE), ("lastState", STATE)]);
const STATE: Keep = Keep(&[], &[("running", TIMES), ("terminated", TIMES), ("waiting", only(&["reason", "message"]))]);
/// Not the `message` of one that terminated, which the container wrote.
const TIMES: Keep = only(&["startedAt", "finishedAt", "reason", "exitCode"]);

const ZUUL_TASK: Keep =
    Keep(&[], &[("role", only(&["name"])), ("task", Keep(&["name"], &[("duration", only(&["start", "end"]))]))]);

/// An object with only the fields that are kept.
pub struct Trimmed(pub Value);

impl<'de> serde::Deserialize<'de> for Trimmed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        OBJECT.deserialize(deserializer).map(Self)
    }
}

pub fn of_json(text: &str) -> Option<Value> {
    OBJECT.deserialize(&mut serde_json::Deserializer::from_str(text)).ok()
}

pub fn of_yaml(text: &str) -> Option<Value> {
    crate::yaml::parse_with(text, OBJECT)
}

impl<'de> DeserializeSeed<'de> for Keep {
    type Value = Value;
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

/// Any type is taken anywhere, since a custom resource may use the same key for something else.
impl<'de> Visitor<'de> for Keep {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    crate::json::visit_scalars!();

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let mut kept = Vec::new();
        while let Some(item) = items.next_element_seed(self)? {
            kept.push(item);
        }
        Ok(kept.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut kept = Map::new();
        while let Some(found) = entries.next_key_seed(Key(self))? {
            match found {
                Some((key, keep)) => {
                    _ = kept.insert(key.to_owned(), as_kubernetes_types_it(key, entries.next_value_seed(keep)?))
                }
                None => _ = entries.next_value::<IgnoredAny>()?,
            }
        }
        Ok(kept.into())
    }
}

/// An export may write numbers and booleans as text, and YAML that has lost its quotes turns `"True"` into a boolean.
fn as_kubernetes_types_it(key: &str, value: Value) -> Value {
    match (key, &value) {
        ("status", Value::Bool(holds)) => if *holds { "True" } else { "False" }.into(),
        ("exitCode" | "restartCount" | "disruptionsAllowed" | "generation", Value::String(text)) => {
            text.parse::<i64>().map_or(value, Value::from)
        }
        ("ready" | "suspend" | "paused" | "served" | "unschedulable", Value::String(text)) => {
            text.eq_ignore_ascii_case("true").into()
        }
        _ => value,
    }
}

/// Looks a key up without copying it.
struct Key(Keep);

impl<'de> DeserializeSeed<'de> for Key {
    type Value = Option<(&'static str, Keep)>;
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for Key {
    type Value = Option<(&'static str, Keep)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a key")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<Self::Value, E> {
        let Keep(scalars, nested) = self.0;
        let scalar = scalars.iter().find(|known| **known == key).map(|known| (*known, only(&[])));
        Ok(scalar.or_else(|| nested.iter().copied().find(|(known, _)| *known == key)))
    }
}

#[test]
fn a_secret_keeps_only_its_labels() {
    let json = r#"{"kind": "Secret", "data": {"release": "hunter2"}, "metadata": {"name": "a", "labels": {"version": "1"},
        "annotations": {"kubectl.kubernetes.io/last-applied-configuration": "hunter2"}}}"#;
    let kept = r#"{"kind":"Secret","metadata":{"annotations":{},"labels":{"version":"1"},"name":"a"}}"#;
    assert_eq!([of_json(json), of_yaml(json)], [kept; 2].map(|kept| serde_json::from_str(kept).ok()));
}
