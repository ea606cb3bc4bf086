//! A pod: how far it got and when, and what it needs.

use serde_json::Value;

use super::workload::is_of_a_cron_job;
use super::{Body, Object};
use crate::object::status::{exit_words, holdup};
use crate::object::value::{Labels, each, labels, number, since, text, time};
use crate::object::{Cause, Edge, Key, Port, Reference};
use crate::text::Text;
use crate::time::{Elapsed, Instant};

/// The defaults of Kubernetes, in seconds.
const PROBE_PERIOD: u64 = 10;
const GRACE_PERIOD: u64 = 30;

pub struct Pod {
    /// The hash of the revision that it was made from.
    pub revision: Option<Text>,
    pub node: Option<Text>,
    pub scheduled: Option<Instant>,
    /// It failed or is being deleted, so its workload does not wait for it.
    pub is_gone: bool,
    pub containers: Vec<Container>,
    /// The container that keeps it from being ready.
    pub holdup: Option<Text>,
    /// How far it has got, if it is not ready.
    pub stage: Cause,
    pub has_ended: bool,
    pub crash: Option<Box<Crash>>,
    pub labels: Labels,
    /// The numbers and the names that its containers declare.
    pub ports: Vec<Port>,
    /// Zero if it has no such probe.
    pub liveness_period: Elapsed,
    pub probe_period: Elapsed,
    pub probe_delay: Elapsed,
    pub grace_period: Elapsed,
    /// What its containers ask for, as in `cpu 100m, memory 1Gi`.
    pub requests: Text,
}

/// The last time that one of its containers ended, and should not have.
#[derive(Clone)]
pub struct Crash {
    pub container: Text,
    pub started: Option<Instant>,
    pub ended: Instant,
    pub words: Text,
}

pub struct Container {
    pub is_init: bool,
    pub image: Text,
    pub digest: Option<Text>,
    /// The earliest start that its status still shows, and the latest.
    pub started: Option<(Instant, Instant)>,
    pub restarts: u32,
    /// How long it ran before its last restart.
    pub last_life: Option<Elapsed>,
}

fn restarts(status: &Value) -> u32 {
    number(&status["restartCount"]).unwrap_or(0).try_into().unwrap_or(u32::MAX)
}

fn seconds(value: &Value, default: u64) -> Elapsed {
    Elapsed::seconds(number(value).unwrap_or(default).min(86_400) as i64)
}

/// None for a CronJob's, which is no part of a deploy.
pub fn read(fields: &Value, object: &mut Object) -> Option<Body> {
    let (metadata, spec, status) = (&fields["metadata"], &fields["spec"], &fields["status"]);
    let (owner, statuses) = (&metadata["ownerReferences"][0], each(&status["containerStatuses"]));
    let mut revision = metadata["labels"]["controller-revision-hash"].as_str();
    match (owner["kind"].as_str(), owner["name"].as_str()) {
        (Some("Node"), _) => {
            let restarts = statuses.iter().filter_map(|it| Some((text(&it["name"])?, restarts(it))));
            return Some(Body::StaticPod(restarts.collect()));
        }
        (Some("Job"), Some(name)) if is_of_a_cron_job(name, object.created) => return None,
        (Some("ReplicaSet"), name) => revision = name,
        _ => {}
    }
    let revision = revision.and_then(|name| name.rsplit('-').next()).map(Text::new);
    let specs = || each(&spec["initContainers"]).iter().chain(each(&spec["containers"]));
    let probes = || specs().flat_map(|it| [&it["readinessProbe"], &it["startupProbe"]]).filter(|it| it.is_object());
    let requests = specs().filter_map(|it| it["resources"]["requests"].as_object()).flatten();
    let requests: Vec<String> =
        requests.map(|(name, amount)| format!("{name} {}", amount.to_string().trim_matches('"'))).collect();
    let holdup = holdup(fields);
    object.references = references(spec, &object.namespace);
    let mut containers = Vec::new();
    for (list, statuses) in [("initContainers", "initContainerStatuses"), ("containers", "containerStatuses")] {
        for spec in each(&spec[list]) {
            let status = each(&status[statuses]).iter().find(|it| it["name"] == spec["name"]);
            containers.push(container(spec, status.unwrap_or(&Value::Null), list == "initContainers"));
        }
    }
    let is_deleted = metadata["deletionTimestamp"].is_string();
    let has_failed = status["phase"] == "Failed";
    let ports = specs().flat_map(|it| each(&it["ports"]));
    let liveness = specs().map(|it| &it["livenessProbe"]).filter(|it| it.is_object());
    Some(Body::Pod(Box::new(Pod {
        revision,
        node: text(&spec["nodeName"]),
        scheduled: since(fields, "PodScheduled"),
        is_gone: has_failed || is_deleted,
        stage: stage(fields, &containers),
        containers,
        holdup: holdup.and_then(|it| text(&it["name"])),
        has_ended: !is_deleted && (status["phase"] == "Succeeded" || (has_failed && owner["kind"] == "Job")),
        crash: last_crash(status).map(Box::new),
        labels: labels(&metadata["labels"]),
        ports: ports
            .flat_map(|it| [number(&it["containerPort"]).map(Port::Number), text(&it["name"]).map(Port::Name)])
            .flatten()
            .collect(),
        liveness_period: liveness.map(|it| seconds(&it["periodSeconds"], PROBE_PERIOD)).max().unwrap_or_default(),
        probe_period: probes().map(|it| seconds(&it["periodSeconds"], PROBE_PERIOD)).max().unwrap_or_default(),
        probe_delay: probes().map(|it| seconds(&it["initialDelaySeconds"], 0)).max().unwrap_or_default(),
        grace_period: seconds(&spec["terminationGracePeriodSeconds"], GRACE_PERIOD),
        requests: if requests.is_empty() { Text::new("none") } else { requests.join(", ").into() },
    })))
}

fn container(spec: &Value, status: &Value, is_init: bool) -> Container {
    let start = |state: &Value| time(&state["running"]["startedAt"]).or(time(&state["terminated"]["startedAt"]));
    let (last, earlier) = (start(&status["state"]), start(&status["lastState"]));
    let died = time(&status["lastState"]["terminated"]["finishedAt"]);
    Container {
        is_init,
        image: text(&spec["image"]).unwrap_or_default(),
        digest: status["imageID"].as_str().and_then(|id| id.split_once('@')).map(|(_, it)| Text::new(it)),
        started: earlier.or(last).zip(last.or(earlier)),
        restarts: restarts(status),
        last_life: earlier.zip(died).map(|(started, died)| died - started),
    }
}

fn stage(fields: &Value, containers: &[Container]) -> Cause {
    let holdup = holdup(fields).unwrap_or(&Value::Null);
    let waits_for = holdup["state"]["waiting"]["reason"].as_str().unwrap_or_default();
    let has_started = |is_init| containers.iter().any(|it| it.is_init == is_init && it.started.is_some());
    if since(fields, "PodScheduled").is_none() {
        Cause::Scheduling
    } else if let Some(cause) = Cause::of_complaint(waits_for, "") {
        cause
    } else if fields["status"]["phase"] == "Failed" || exit_words(holdup).is_some() {
        Cause::Restart
    } else if has_started(false) || waits_for.ends_with("Error") {
        Cause::Start
    } else if has_started(true) {
        Cause::Init
    } else {
        Cause::Volume
    }
}

fn last_crash(status: &Value) -> Option<Crash> {
    let crash = |container: &Value| {
        let now = &container["state"]["terminated"];
        let exit = if now.is_object() && now["exitCode"] != 0 { now } else { &container["lastState"]["terminated"] };
        Some(Crash {
            container: text(&container["name"])?,
            started: time(&exit["startedAt"]),
            ended: time(&exit["finishedAt"])?,
            words: Text::quote(&exit_words(container)?),
        })
    };
    let all = each(&status["initContainerStatuses"]).iter().chain(each(&status["containerStatuses"]));
    // The kubelet stops a Job's sidecar when the rest has ended.
    all.filter(|_| status["phase"] != "Succeeded").filter_map(crash).max_by_key(|it| it.ended)
}

/// Its node, and the claims, Secrets and ConfigMaps that it uses.
fn references(spec: &Value, namespace: &Text) -> Vec<Reference> {
    let node =
        text(&spec["nodeName"]).map(|name| Reference::new(Edge::RunsOn, Key::new("node", &Text::default(), name)));
    let mut references = Vec::from_iter(node);
    let mut add = |edge, kind: &str, source: &Value| {
        if let Some(name) = ["name", "secretName", "claimName"].into_iter().find_map(|key| text(&source[key])) {
            let reference = Reference::new(edge, Key::new(kind, namespace, name));
            references.push(Reference { is_optional: source["optional"] == true, ..reference });
        }
    };
    let containers = || each(&spec["initContainers"]).iter().chain(each(&spec["containers"]));
    for volume in each(&spec["volumes"]) {
        add(Edge::Mounts, "persistentvolumeclaim", &volume["persistentVolumeClaim"]);
        add(Edge::Mounts, "secret", &volume["secret"]);
        // The kubelet keeps a mounted ConfigMap up to date, unless single files of it are mounted.
        let mut mounts = containers().flat_map(|it| each(&it["volumeMounts"]));
        let is_fixed = mounts.any(|it| it["name"] == volume["name"] && it["subPath"].is_string());
        add(if is_fixed { Edge::Reads } else { Edge::Mounts }, "configmap", &volume["configMap"]);
    }
    for container in containers() {
        for source in each(&container["envFrom"]) {
            add(Edge::Reads, "secret", &source["secretRef"]);
            add(Edge::Reads, "configmap", &source["configMapRef"]);
        }
        for variable in each(&container["env"]) {
            add(Edge::Reads, "secret", &variable["valueFrom"]["secretKeyRef"]);
            add(Edge::Reads, "configmap", &variable["valueFrom"]["configMapKeyRef"]);
        }
    }
    references.dedup();
    references
}
