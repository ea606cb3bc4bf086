//! Gives an object's fields a type. The kinds that need more than a status have a file each.
//! Their times are whole seconds, but for some of an Event's.

mod argo_cd;
mod event;
mod flux;
mod helm;
mod network;
mod playbook;
mod pod;
mod resource;
mod workload;

use std::hash::BuildHasher;

use serde::Deserialize;
use serde_json::Value;

pub use event::Event;
pub use helm::HelmRevision;
pub use network::{Service, ServicePort};
pub use pod::{Container, Crash, Pod};
pub use resource::{Crd, Resource};
pub use workload::{Revision, Workload, revision_number, without_hash};

use super::status::status;
use super::value::{conditions, group_and_kind, is_custom, last_write, number, since, text, time};
use super::{Difference, Key, Past, Reference, Status};
use crate::scenario::Kinds;
use crate::text::Text;
use crate::time::Instant;

pub struct Object {
    pub line: u64,
    /// The same for every snapshot of one object.
    pub identity: u64,
    pub resource_version: Option<u64>,
    pub key: Key,
    /// These are those of its key, unless its body says that it stands for something else.
    pub namespace: Text,
    pub name: Text,
    pub created: Instant,
    /// When anything but its status was last written, if it says.
    pub last_write: Option<Instant>,
    /// Its latest stamp of any kind.
    pub last_seen: Instant,
    /// When `collect` listed it.
    pub listed_at: Option<Instant>,
    /// None unless a recording saw it. Its times are then finer than seconds.
    pub past: Option<Box<Past>>,
    pub change: Change,
    /// What `record` or `collect` found its latest change to be.
    pub differences: Vec<Difference>,
    pub status: Status,
    /// The nearest first.
    pub owners: Vec<Owner>,
    pub references: Vec<Reference>,
    pub body: Body,
}

/// When an object's latest change began.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    /// At its creation.
    First,
    Later(Instant),
    /// It does not say.
    Undated,
    /// A moment ago, since its controller has not yet seen it.
    Unseen,
}

pub enum Body {
    Pod(Box<Pod>),
    /// Each container's name, and how often it was restarted.
    StaticPod(Vec<(Text, u32)>),
    Workload(Box<Workload>),
    /// A ReplicaSet or a ControllerRevision.
    Revision(Revision),
    Event(Box<Event>),
    HelmRevision(HelmRevision),
    Release(Box<Release>),
    Resource(Resource),
    /// A PersistentVolume, and when it was bound. Its namespace and name are those of its claim.
    Volume(Instant),
    /// A PodDisruptionBudget that allows no eviction.
    SpentBudget,
    Service(Box<Service>),
    /// An EndpointSlice. Its name is that of its Service.
    Endpoints,
    /// Nothing waits for it, but it may be broken or have changed: a webhook, an APIService, an autoscaler, a ConfigMap.
    Configuration,
    Crd(Box<Crd>),
    /// Zuul's record of a playbook: each task's name, start and end.
    Playbook(Vec<(Text, Instant, Option<Instant>)>),
}

/// What an object says it belongs to.
#[derive(Clone)]
pub enum Owner {
    /// The object that made it, by its kind in lower case and its name.
    Controller(Text, Text),
    /// `NAMESPACE/NAME`.
    Helm(Text),
    Kustomization(Text),
    /// A name alone. Many tools set the same label, so it counts only if there is such an Application, or for a hook.
    Instance(Text),
}

/// Its object's namespace and name are those that the release is installed as.
pub struct Release {
    pub tool: ReleaseTool,
    pub version: Option<Text>,
    /// The `NAMESPACE/NAME` that its controller's log and Helm's Secrets know it by.
    pub aliases: Vec<Text>,
    /// When the last good sync began and ended, if a later one has failed.
    pub earlier_sync: Option<(Instant, Instant)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ReleaseTool {
    HelmRelease,
    Kustomization,
    ArgoCd,
}

impl Object {
    /// None for a kind that says nothing of a deploy, and for a manifest that no cluster has stamped.
    pub fn of(fields: &Value, line: u64, kinds: &Kinds) -> Option<Self> {
        let (metadata, (group, kind)) = (&fields["metadata"], group_and_kind(fields));
        let [namespace, name] = ["namespace", "name"].map(|key| text(&metadata[key]).unwrap_or_default());
        let created = time(&metadata["creationTimestamp"]);
        let key = Key { group: Text::new(group), ..Key::new(kind, &namespace, name.clone()) };
        // An Event is named by its time, which two of them may share. A bare array does not say what its items' group is.
        let own_group = if is_custom(group) { group } else { "" };
        let identity = (own_group, kind, &namespace, &name, fields["reason"].as_str(), line_if_unnamed(&name, line));
        let mut object = Self {
            line,
            identity: foldhash::quality::FixedState::default().hash_one(identity),
            resource_version: number(&metadata["resourceVersion"]),
            references: network::calls(fields, &namespace),
            key,
            namespace,
            name,
            created: created.unwrap_or_default(),
            last_write: last_write(fields, false),
            last_seen: last_stamp(fields).unwrap_or_default(),
            listed_at: time(&fields["listedAt"]),
            past: None,
            change: Change::First,
            differences: Vec::deserialize(&fields["changed"]).unwrap_or_default(),
            status: status(fields, kinds),
            owners: owners(metadata),
            body: Body::Configuration,
        };
        let it = &mut object;
        let is_helms = fields["type"] == "helm.sh/release.v1" || metadata["labels"]["owner"] == "helm";
        object.body = match (group, kind) {
            (_, "Playbook") if fields["plays"].is_array() => playbook::read(fields, it)?,
            ("" | "events.k8s.io", "Event") => event::read(fields, it)?,
            _ if created.is_none() || it.name.is_empty() => return None,
            _ if kinds.is_described_by_the_user(group, kind) => resource::read(fields, it),
            ("", "Pod") => pod::read(fields, it)?,
            ("" | "apps", "ReplicaSet" | "ControllerRevision") if metadata["ownerReferences"][0].is_object() => {
                workload::revision(fields)?
            }
            (
                "" | "apps" | "batch" | "extensions",
                "Deployment" | "StatefulSet" | "DaemonSet" | "ReplicaSet" | "Job",
            )
            | ("argoproj.io", "Rollout") => workload::read(fields, it)?,
            ("", "Node" | "PersistentVolumeClaim") | ("" | "networking.k8s.io", "Ingress") => {
                resource::read(fields, it)
            }
            ("", "PersistentVolume") => resource::volume(fields, it)?,
            ("", "Service") => {
                resource::date(fields, it);
                Body::Service(network::service(fields).into())
            }
            ("discovery.k8s.io", "EndpointSlice") => {
                it.name = text(&metadata["labels"]["kubernetes.io/service-name"])?;
                Body::Endpoints
            }
            (_, "PodDisruptionBudget") if fields["status"]["disruptionsAllowed"] == 0 => Body::SpentBudget,
            (_, "CustomResourceDefinition") => {
                it.created = since(fields, "Established").unwrap_or(it.created);
                resource::crd(fields)?
            }
            ("", "Secret" | "ConfigMap") if is_helms => helm::read(&metadata["labels"], it)?,
            ("helm.toolkit.fluxcd.io", "HelmRelease") => flux::helm_release(fields, it)?,
            ("kustomize.toolkit.fluxcd.io", "Kustomization") => flux::kustomization(fields, it),
            ("argoproj.io", "Application") => argo_cd::read(fields, it)?,
            _ if is_custom(group) => resource::read(fields, it),
            _ if it.references.is_empty() && it.differences.is_empty() => return None,
            _ => Body::Configuration,
        };
        object.last_seen = object.last_seen.max(object.created);
        Some(object)
    }

    /// When a recording saw it go.
    pub fn deleted_at(&self) -> Option<Instant> {
        self.past.as_ref()?.deleted_at
    }

    /// When a recording saw its spec change.
    pub fn edited_at(&self) -> Option<Instant> {
        self.past.as_ref()?.edited_at
    }

    /// It is a Job or a pod that has run to its end.
    pub fn has_ended(&self) -> bool {
        match &self.body {
            Body::Workload(workload) => workload.is_job && (self.status.is_ready() || self.status.has_given_up()),
            Body::Pod(pod) => pod.has_ended,
            _ => false,
        }
    }

    /// The kind and the name of the object that made it.
    pub fn controller(&self) -> Option<(&Text, &Text)> {
        if let Owner::Controller(kind, name) = self.owners.first()? { Some((kind, name)) } else { None }
    }
}

/// Those with no name cannot be snapshots of one another.
fn line_if_unnamed(name: &str, line: u64) -> u64 {
    if name.is_empty() { line } else { 0 }
}

fn last_stamp(fields: &Value) -> Option<Instant> {
    let stamps_of = |condition: &Value| {
        ["lastTransitionTime", "lastUpdateTime", "lastHeartbeatTime"].map(|key| time(&condition[key]))
    };
    let of_conditions = conditions(fields).iter().flat_map(stamps_of);
    of_conditions.chain([time(&fields["status"]["reconciledAt"])]).flatten().max()
}

fn owners(metadata: &Value) -> Vec<Owner> {
    let (labels, annotations, controller) =
        (&metadata["labels"], &metadata["annotations"], &metadata["ownerReferences"][0]);
    let pair = |marks: &Value, prefix: &str| {
        let [namespace, name] = ["namespace", "name"].map(|key| marks[format!("{prefix}{key}")].as_str());
        Some(Text::from(format!("{}/{}", namespace?, name?)))
    };
    // An Application outside Argo CD's own namespace is `NAMESPACE_NAME`.
    let tracked = annotations["argocd.argoproj.io/tracking-id"].as_str().and_then(|id| id.split(':').next());
    let instance = tracked.or(labels["app.kubernetes.io/instance"].as_str()).and_then(|it| it.rsplit('_').next());
    let controller = controller["kind"].as_str().zip(text(&controller["name"]));
    let owners = [
        controller.map(|(kind, name)| Owner::Controller(kind.to_lowercase().into(), name)),
        pair(annotations, "meta.helm.sh/release-").map(Owner::Helm),
        pair(labels, "helm.toolkit.fluxcd.io/").map(Owner::Helm),
        pair(labels, "kustomize.toolkit.fluxcd.io/").map(Owner::Kustomization),
        instance.map(|name| Owner::Instance(Text::new(name))),
    ];
    owners.into_iter().flatten().collect()
}
