//! The fields of an object that are kept. All others are skipped as they are parsed, so a Secret's data, an
//! environment or a command line never gets past this file.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use crate::scenario::is_telling;

/// A list is kept as each of its items would be.
#[derive(Clone, Copy)]
struct Keep {
    /// The keys whose scalar values are kept.
    scalars: &'static [&'static str],
    /// The keys to go into.
    nested: &'static [(&'static str, Keep)],
    others: Others,
}

/// What becomes of the keys that are not listed.
#[derive(Clone, Copy, PartialEq)]
enum Others {
    Dropped,
    /// And so is the whole, if nothing is left of it.
    DroppedIfEmpty,
    /// They are labels, which are no place for a secret.
    Kept,
    /// They are in a status, this deep. Each operator has its own, so what tells where it stands is known by its name.
    Telling(u8),
}

/// Operators say where a resource stands no deeper than this.
const DEEPEST_STATUS: u8 = 3;

const fn keep(scalars: &'static [&'static str], nested: &'static [(&'static str, Keep)]) -> Keep {
    Keep { scalars, nested, others: Others::Dropped }
}

const fn only(scalars: &'static [&'static str]) -> Keep {
    keep(scalars, &[])
}

impl Keep {
    const fn and(self, others: Others) -> Self {
        Self { others, ..self }
    }
}

const OBJECT: Keep = keep(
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
        "listedAt",
    ],
    &[
        ("metadata", METADATA),
        ("spec", SPEC),
        ("status", STATUS),
        ("involvedObject", REFERENCE),
        ("regarding", REFERENCE),
        ("series", only(&["count", "lastObservedTime"])),
        ("changed", only(&["what", "was", "now"])),
        ("endpoints", keep(&[], &[("conditions", only(&["ready", "serving"]))])),
        ("webhooks", keep(&["failurePolicy"], &[("clientConfig", CLIENT)])),
        ("plays", keep(&[], &[("tasks", ZUUL_TASK)])),
    ],
);

const REFERENCE: Keep = only(&["kind", "namespace", "name"]);

const METADATA: Keep = keep(
    &["namespace", "name", "creationTimestamp", "deletionTimestamp", "generation", "resourceVersion"],
    &[
        ("managedFields", only(&["subresource", "time"])),
        ("ownerReferences", REFERENCE),
        ("labels", LABELS),
        ("annotations", ANNOTATIONS),
    ],
);

const LABELS: Keep = only(&[]).and(Others::Kept);
const BACKEND: Keep = keep(&[], &[("service", keep(&["name"], &[("port", only(&["name", "number"]))]))]);
const SERVICE: Keep = only(&["group", "kind", "namespace", "name", "port", "weight"]);
const CLIENT: Keep = keep(&[], &[("service", SERVICE)]);
const ROUTING_RULE: Keep =
    keep(&[], &[("http", keep(&[], &[("paths", keep(&[], &[("backend", BACKEND)]))])), ("backendRefs", SERVICE)]);
const REPOSITORY: Keep = only(&["repoURL", "targetRevision"]);
const ANNOTATIONS: Keep = only(&[
    "meta.helm.sh/release-name",
    "meta.helm.sh/release-namespace",
    "argocd.argoproj.io/tracking-id",
    "helm.sh/hook",
    "deployment.kubernetes.io/revision",
    "rollout.argoproj.io/revision",
]);

const SPEC: Keep = keep(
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
        "suspended",
        "minReadySeconds",
    ],
    &[
        ("strategy", STRATEGY),
        ("updateStrategy", STRATEGY),
        ("volumes", VOLUME),
        ("claimRef", REFERENCE),
        ("target", only(&["name"])),
        ("containers", CONTAINER),
        ("initContainers", CONTAINER),
        ("readinessGates", only(&["conditionType"])),
        ("template", keep(&[], &[("metadata", keep(&[], &[("labels", LABELS)]))])),
        ("selector", LABELS),
        ("ports", only(&["name", "port", "targetPort"])),
        ("rules", ROUTING_RULE),
        ("defaultBackend", BACKEND),
        ("service", SERVICE),
        ("conversion", keep(&[], &[("webhook", keep(&[], &[("clientConfig", CLIENT)]))])),
        ("scaleTargetRef", REFERENCE),
        ("names", only(&["kind"])),
        ("versions", keep(&["name", "served"], &[("additionalPrinterColumns", only(&["jsonPath"]))])),
        ("dependsOn", REFERENCE),
        ("sourceRef", REFERENCE),
        ("ref", only(&["commit"])),
        ("source", REPOSITORY),
        ("sources", REPOSITORY),
        ("destination", only(&["namespace"])),
        ("syncPolicy", keep(&[], &[("automated", only(&["enabled", "prune"]))])),
    ],
);

const CONTAINER: Keep = keep(
    &["name", "image"],
    &[
        ("readinessProbe", PROBE),
        ("startupProbe", PROBE),
        ("livenessProbe", PROBE),
        ("ports", only(&["name", "containerPort"])),
        ("volumeMounts", only(&["name", "subPath"])),
        ("envFrom", keep(&[], &[("secretRef", SOURCE), ("configMapRef", SOURCE)])),
        ("env", VARIABLE),
        ("resources", keep(&[], &[("requests", only(&["cpu", "memory"]))])),
    ],
);
const PROBE: Keep = only(&["periodSeconds", "initialDelaySeconds"]);
const SOURCE: Keep = only(&["name", "secretName", "claimName", "optional"]);
/// Of a variable, only which Secret or ConfigMap it comes from.
const VARIABLE: Keep = keep(
    &[],
    &[("valueFrom", keep(&[], &[("secretKeyRef", SOURCE), ("configMapKeyRef", SOURCE)]).and(Others::DroppedIfEmpty))],
)
.and(Others::DroppedIfEmpty);
const STRATEGY: Keep = keep(
    &["type", "partition", "paused"],
    &[
        ("rollingUpdate", only(&["partition", "maxSurge"])),
        ("canary", keep(&[], &[("steps", keep(&[], &[("pause", only(&["duration"]))]))])),
        ("blueGreen", only(&["autoPromotionEnabled"])),
    ],
);
const VOLUME: Keep = keep(&["name"], &[("persistentVolumeClaim", SOURCE), ("secret", SOURCE), ("configMap", SOURCE)]);
const CONDITION: Keep = only(&[
    "type",
    "status",
    "reason",
    "message",
    "observedGeneration",
    "lastTransitionTime",
    "lastUpdateTime",
    "lastHeartbeatTime",
]);
const PART_OF_A_STATUS: Keep = keep(&[], &[("conditions", CONDITION)]);

const STATUS: Keep = keep(
    &[
        "phase",
        "completionTime",
        "state",
        "reason",
        "message",
        "observedGeneration",
        "replicas",
        "updatedReplicas",
        "updatedReadyReplicas",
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
        "lastAppliedOriginRevision",
        "installFailures",
        "availableReplicas",
        "numberAvailable",
        "currentStepIndex",
    ],
    &[
        ("conditions", CONDITION),
        ("pauseConditions", only(&["reason"])),
        ("resources", only(&["status", "requiresPruning"])),
        ("health", only(&["status", "message", "lastTransitionTime"])),
        ("loadBalancer", keep(&[], &[("ingress", only(&[]))])),
        ("containerStatuses", CONTAINER_STATUS),
        ("initContainerStatuses", CONTAINER_STATUS),
        ("history", HISTORY),
        ("sync", SYNC),
        ("operationState", keep(&["phase", "message", "startedAt", "finishedAt"], &[("syncResult", SYNC)])),
    ],
)
.and(Others::Telling(0));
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
    keep(&["name", "imageID", "ready", "started", "restartCount"], &[("state", STATE), ("lastState", STATE)]);
const STATE: Keep = keep(&[], &[("running", TIMES), ("terminated", TIMES), ("waiting", only(&["reason", "message"]))]);
/// The `message` is kept only if the runtime wrote it, and not the container.
const TIMES: Keep = only(&["startedAt", "finishedAt", "reason", "exitCode", "message"]);
const NEVER_RAN: [&str; 2] = ["StartError", "ContainerCannotRun"];
const ZUUL_TASK: Keep =
    keep(&[], &[("role", only(&["name"])), ("task", keep(&["name"], &[("duration", only(&["start", "end"]))]))]);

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
        if self.others != Others::Dropped {
            kept.retain(|item| !is_empty(item));
        }
        Ok(kept.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut kept = Map::new();
        while let Some(found) = entries.next_key_seed(Key(self))? {
            let Some((key, keep)) = found else {
                entries.next_value::<IgnoredAny>()?;
                continue;
            };
            let value = as_kubernetes_types_it(&key, entries.next_value_seed(keep)?);
            let is_kept = match keep.others {
                Others::Telling(1..) => !is_empty(&value) && (holds_fields(&value) || is_telling(&key)),
                Others::DroppedIfEmpty => !is_empty(&value),
                _ => true,
            };
            if is_kept {
                kept.insert(key, value);
            }
        }
        if kept.contains_key("exitCode") && !NEVER_RAN.iter().any(|it| kept.get("reason").is_some_and(|why| why == it))
        {
            kept.remove("message");
        }
        Ok(kept.into())
    }
}

fn is_empty(value: &Value) -> bool {
    value.as_object().is_some_and(Map::is_empty) || value.as_array().is_some_and(Vec::is_empty)
}

fn holds_fields(value: &Value) -> bool {
    value.get(0).unwrap_or(value).is_object()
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

/// Looks a key up, and copies it only if it is kept.
struct Key(Keep);

impl<'de> DeserializeSeed<'de> for Key {
    type Value = Option<(String, Keep)>;
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for Key {
    type Value = Option<(String, Keep)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a key")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<Self::Value, E> {
        let Keep { scalars, nested, others } = self.0;
        let listed = scalars.contains(&key).then_some(only(&[]));
        let listed = listed.or_else(|| nested.iter().find(|(known, _)| *known == key).map(|(_, keep)| *keep));
        let keep = listed.or(match others {
            Others::Kept => Some(only(&[])),
            Others::Telling(depth @ ..DEEPEST_STATUS) => Some(PART_OF_A_STATUS.and(Others::Telling(depth + 1))),
            _ => None,
        });
        Ok(keep.map(|keep| (key.to_owned(), keep)))
    }
}

#[test]
fn a_secret_keeps_only_its_labels() {
    let json = r#"{"kind": "Secret", "data": {"release": "hunter2"}, "metadata": {"name": "a", "labels": {"version": "1"},
        "annotations": {"kubectl.kubernetes.io/last-applied-configuration": "hunter2"}}}"#;
    let kept = r#"{"kind":"Secret","metadata":{"annotations":{},"labels":{"version":"1"},"name":"a"}}"#;
    assert_eq!([of_json(json), of_yaml(json)], [kept; 2].map(|kept| serde_json::from_str(kept).ok()));
}
