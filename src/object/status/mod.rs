//! Where one object stands at one time. Nothing outside this module decides that.
//!
//! A row of the scenario or of `scenarios/kinds.yaml` comes first. Then come the kinds that have a file here, and for
//! any other the `conventions`. Where those are silent, `guess` goes by the ordinary `words` in the status.

mod conventions;
mod gitops;
mod guess;
mod pod;
mod row;
mod words;
mod workload;

use serde_json::Value;

pub use conventions::is_unseen;
pub use gitops::flux_only_waits;
pub use pod::{exit_words, holdup};

use super::value::{each, group_and_kind, is_custom, last_write, reason, time};
use crate::scenario::Kinds;
use crate::text::Text;
use crate::time::Instant;

#[derive(Clone)]
pub enum Status {
    /// And since when, if it says.
    Ready(Option<Instant>),
    /// It is not ready, and is not meant to be: it is suspended, paused or on its way out.
    Idle,
    Working(Reason),
    /// It reports an error.
    Broken(Reason),
    /// It has no status, or none that we can read.
    Unknown,
}

/// What an object that is not ready says of why.
#[derive(Clone, Default)]
pub struct Reason {
    /// The most telling first.
    pub words: Vec<Text>,
    pub since: Option<Instant>,
    /// It has given up, so waiting is of no use.
    pub is_final: bool,
    /// If we only guessed: the row of a scenario that would settle it.
    pub guess: Option<Text>,
}

pub fn status(fields: &Value, kinds: &Kinds) -> Status {
    let (group, kind) = group_and_kind(fields);
    if let Some(status) = kinds.row(group, kind).and_then(|row| row::status(fields, row)) {
        return status;
    }
    match (group, kind) {
        ("", "Pod") => pod::status(fields),
        ("" | "apps" | "batch" | "extensions", "Deployment" | "StatefulSet" | "DaemonSet" | "ReplicaSet" | "Job") => {
            workload::status(fields)
        }
        ("", "Secret" | "ConfigMap") => of_helm(&fields["metadata"]["labels"]),
        ("", "PersistentVolumeClaim") => of_a_claim(fields),
        ("", "Service") if fields["spec"]["type"] != "LoadBalancer" => Status::Ready(None),
        ("", "Service") | ("" | "networking.k8s.io", "Ingress") => of_a_load_balancer(fields),
        ("discovery.k8s.io", "EndpointSlice") => of_endpoints(fields),
        ("autoscaling", "HorizontalPodAutoscaler") => of_an_autoscaler(fields),
        ("argoproj.io", "Rollout") => gitops::of_a_rollout(fields),
        ("argoproj.io", "Application") => gitops::of_an_application(fields),
        ("helm.toolkit.fluxcd.io", "HelmRelease") | ("kustomize.toolkit.fluxcd.io", "Kustomization") => {
            gitops::of_flux(fields)
        }
        ("", "Node") => conventions::status(fields).unwrap_or(Status::Working(Reason::default())),
        (_, "APIService" | "CustomResourceDefinition") => conventions::status(fields).unwrap_or(Status::Unknown),
        _ if is_custom(group) => guess::beside(conventions::status(fields), fields),
        _ => Status::Ready(None),
    }
}

/// A revision of a release has its status among its labels.
fn of_helm(labels: &Value) -> Status {
    let revision = labels["version"].as_str().unwrap_or_default();
    match labels["status"].as_str().unwrap_or_default() {
        "failed" => Status::failed(Reason::saying(&format!("Helm marked revision {revision} as failed"))),
        "uninstalled" | "uninstalling" => Status::Idle,
        status if status.starts_with("pending") => Status::Working(Reason::saying(&format!(
            "revision {revision} is {status}, and Helm refuses any other upgrade until it ends or is rolled back"
        ))),
        _ => Status::Ready(None),
    }
}

fn of_a_claim(fields: &Value) -> Status {
    match fields["status"]["phase"].as_str() {
        _ if fields["metadata"]["deletionTimestamp"].is_string() => Status::Idle,
        Some("Bound") => Status::Ready(last_write(fields, true)),
        Some("Lost") => Status::failed(Reason::saying("its volume is lost")),
        _ => Status::Working(Reason::saying("no volume is bound to it")),
    }
}

fn of_a_load_balancer(fields: &Value) -> Status {
    match each(&fields["status"]["loadBalancer"]["ingress"]) {
        [] => Status::Working(Reason::saying("its load balancer has no address")),
        _ => Status::Ready(last_write(fields, true)),
    }
}

/// A pod that is being stopped still gets requests while it serves, if no other is ready. A condition that is not set holds.
fn of_endpoints(fields: &Value) -> Status {
    let serves = |it: &Value| it["conditions"]["ready"] != false || it["conditions"]["serving"] == true;
    if each(&fields["endpoints"]).iter().any(serves) { Status::Ready(None) } else { Status::Idle }
}

/// One that has no metrics yet is no fault of a deploy.
fn of_an_autoscaler(fields: &Value) -> Status {
    match each(&fields["status"]["conditions"]).iter().find(|it| it["reason"] == "FailedGetScale") {
        Some(lost) => Status::Broken(Reason::of(lost)),
        None => Status::Ready(None),
    }
}

impl Status {
    pub fn reason(&self) -> Option<&Reason> {
        match self {
            Self::Working(reason) | Self::Broken(reason) => Some(reason),
            Self::Ready(_) | Self::Idle | Self::Unknown => None,
        }
    }

    pub fn is_ready(&self) -> bool {
        matches!(self, Self::Ready(_))
    }

    pub fn ready_at(&self) -> Option<Instant> {
        if let Self::Ready(since) = self { *since } else { None }
    }

    pub fn is_broken(&self) -> bool {
        matches!(self, Self::Broken(_))
    }

    pub fn has_given_up(&self) -> bool {
        self.reason().is_some_and(|reason| reason.is_final)
    }

    fn failed(reason: Reason) -> Self {
        Self::Broken(Reason { is_final: true, ..reason })
    }

    fn unseen() -> Self {
        Self::Working(Reason::saying("its controller has not yet seen its latest change"))
    }
}

impl Reason {
    fn saying(words: &str) -> Self {
        Self { words: Vec::from_iter((!words.is_empty()).then(|| Text::quote(words))), ..Self::default() }
    }

    fn of(condition: &Value) -> Self {
        let words = match (reason(condition), condition["type"].as_str(), condition["status"].as_str()) {
            (said, Some(name), Some(status)) if said.is_empty() => format!("{name} is {status}"),
            (said, ..) => said,
        };
        Self { since: time(&condition["lastTransitionTime"]), ..Self::saying(&words) }
    }
}
