//! A pod: when it got how far, what it needs, and why it is not ready.

use serde_json::Value;

use super::state::Trouble;
use super::value::{condition, each, number, reason, since, text, time};
use super::workload::{is_of_a_cron_job, without_hash};
use super::{Body, Object, State};
use crate::text::Text;
use crate::time::{Elapsed, Instant};

/// The defaults of Kubernetes, in seconds.
const PROBE_PERIOD: u64 = 10;
const GRACE_PERIOD: u64 = 30;

pub struct Pod {
    /// The name of what made it, or else its own. None for a CronJob's, which is no part of a deploy.
    pub workload: Option<Text>,
    /// The hash of the revision that it was made from.
    pub revision: Option<Text>,
    pub node: Option<Text>,
    pub scheduled: Option<Instant>,
    /// It failed or is being deleted, so its workload does not wait for it.
    pub is_gone: bool,
    pub containers: Vec<Container>,
    /// The container that keeps it from being ready.
    pub holdup: Option<Text>,
    pub claims: Vec<Text>,
    pub secrets: Vec<Text>,
    pub probe_period: Elapsed,
    pub probe_delay: Elapsed,
    pub grace_period: Elapsed,
    /// What its containers ask for, as in `cpu 100m, memory 1Gi`.
    pub requests: Text,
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

pub fn read(fields: &Value, object: &mut Object) -> Option<Body> {
    let (metadata, spec, status) = (&fields["metadata"], &fields["spec"], &fields["status"]);
    let (owner, statuses) = (&metadata["ownerReferences"][0], each(&status["containerStatuses"]));
    let name = owner["name"].as_str().unwrap_or(&object.name);
    let mut revision = metadata["labels"]["controller-revision-hash"].as_str();
    let workload = match owner["kind"].as_str() {
        Some("Node") => {
            return Some(Body::StaticPod(
                statuses.iter().filter_map(|it| Some((text(&it["name"])?, restarts(it)))).collect(),
            ));
        }
        Some("Job") if is_of_a_cron_job(name, object.created) => None,
        Some("ReplicaSet") => {
            revision = Some(name);
            Some(Text::new(without_hash(name)))
        }
        _ => Some(Text::new(name)),
    };
    let revision = revision.and_then(|name| name.rsplit('-').next()).map(Text::new);
    let specs = || each(&spec["initContainers"]).iter().chain(each(&spec["containers"]));
    let probes = || specs().flat_map(|it| [&it["readinessProbe"], &it["startupProbe"]]).filter(|it| it.is_object());
    let requests = specs().filter_map(|it| it["resources"]["requests"].as_object()).flatten();
    let requests: Vec<String> =
        requests.map(|(name, amount)| format!("{name} {}", amount.to_string().trim_matches('"'))).collect();
    let volumes = |kind: &str, key: &str| each(&spec["volumes"]).iter().filter_map(|it| text(&it[kind][key])).collect();
    let holdup = holdup(fields);
    object.state = match status["phase"].as_str() {
        Some("Succeeded") => {
            State::Ready(statuses.iter().filter_map(|it| time(&it["state"]["terminated"]["finishedAt"])).max())
        }
        _ if owner["kind"] != "Job" && condition(fields, "Ready", "True").is_some() => {
            State::Ready(since(fields, "Ready"))
        }
        _ => not_ready(fields, holdup),
    };
    let mut containers = Vec::new();
    for (list, statuses) in [("initContainers", "initContainerStatuses"), ("containers", "containerStatuses")] {
        for spec in each(&spec[list]) {
            let status = each(&status[statuses]).iter().find(|it| it["name"] == spec["name"]);
            containers.push(container(spec, status.unwrap_or(&Value::Null), list == "initContainers"));
        }
    }
    Some(Body::Pod(Box::new(Pod {
        workload,
        revision,
        node: text(&spec["nodeName"]),
        scheduled: since(fields, "PodScheduled"),
        is_gone: status["phase"] == "Failed" || metadata["deletionTimestamp"].is_string(),
        containers,
        holdup: holdup.and_then(|it| text(&it["name"])),
        claims: volumes("persistentVolumeClaim", "claimName"),
        secrets: volumes("secret", "secretName"),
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

/// The status of the container that keeps a pod from being ready.
pub fn holdup(fields: &Value) -> Option<&Value> {
    let (init, main) = (each(&fields["status"]["initContainerStatuses"]), each(&fields["status"]["containerStatuses"]));
    let is_unwell = |it: &&Value| it["ready"] != true && it["state"]["terminated"]["exitCode"] != 0;
    // An init container that is unwell after those have run is a sidecar, which the kubelet stopped because they ended.
    let ended_badly = main.iter().filter(is_unwell).find(|it| it["state"]["terminated"].is_object());
    ended_badly.or_else(|| init.iter().chain(main).find(is_unwell))
}

fn not_ready(fields: &Value, holdup: Option<&Value>) -> State {
    let status = &fields["status"];
    let since = condition(fields, "Ready", "False").and_then(|it| time(&it["lastTransitionTime"]));
    let trouble = |words: &[String]| Trouble { words: words.iter().map(|it| Text::quote(it)).collect(), since };
    // Such as an eviction, of which its containers say only that they were killed.
    if status["phase"] == "Failed" && (holdup.is_none() || status["reason"].is_string()) {
        return State::Failing(trouble(&[reason(status)]));
    }
    let Some(container) = holdup else {
        let unplaced = condition(fields, "PodScheduled", "False").map(reason);
        return State::Working(trouble(&Vec::from_iter(unplaced.or_else(|| outlived(status)))));
    };
    let (name, waiting) = (container["name"].as_str().unwrap_or_default(), &container["state"]["waiting"]);
    let ended = [&container["state"], &container["lastState"]].map(|state| &state["terminated"]);
    let ended = ended.into_iter().find(|it| it.is_object());
    let mut words = Vec::from_iter(ended.map(|it| {
        format!("container {name} exited with {} ({}), restarts: {}", it["exitCode"], reason(it), restarts(container))
    }));
    let why = waiting["reason"].as_str().unwrap_or_default();
    let is_init = each(&status["initContainerStatuses"]).contains(container);
    match words.last_mut() {
        // Its message only says how long the back-off is.
        Some(exit) if why == "CrashLoopBackOff" => *exit += &format!(", and is in {why}"),
        _ if waiting.is_object() => words.push(format!("container {name} is waiting: {}", reason(waiting))),
        None if is_init => words.push(format!("init container {name} is still running")),
        _ => {}
    }
    let is_an_error = ended.is_some() || !matches!(why, "" | "ContainerCreating" | "PodInitializing");
    if is_an_error { State::Failing(trouble(&words)) } else { State::Working(trouble(&words)) }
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
