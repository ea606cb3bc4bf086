//! Gives an object's fields a type, and says where it stands. `resource` has the rules for any kind, and the few kinds
//! that need more have a file each. Their times are whole seconds, but for some of an Event's.

mod argo_cd;
mod event;
mod flux;
mod helm;
mod network;
mod playbook;
mod pod;
mod resource;
mod state;
mod storage;
mod value;
mod workload;

use std::hash::BuildHasher;

use serde_json::Value;

pub use event::Event;
pub use helm::HelmSecret;
pub use pod::{Container, Pod, holdup};
pub use resource::{Needed, Resource};
pub use state::{Change, State};
pub use value::each;
use value::{condition, number, since, text, time};
pub use workload::{Revision, Workload, without_hash};

use crate::scenario::ResourceRule;
use crate::text::Text;
use crate::time::Instant;

pub struct Object {
    pub line: u64,
    /// The same for every snapshot of one object.
    pub identity: u64,
    pub resource_version: Option<u64>,
    pub namespace: Text,
    pub name: Text,
    pub created: Instant,
    /// Its latest stamp of any kind.
    pub last_seen: Instant,
    /// A recording saw it, so its times are finer than seconds.
    pub is_recorded: bool,
    pub change: Change,
    pub state: State,
    /// The nearest first.
    pub owners: Vec<Owner>,
    pub body: Body,
}

pub enum Body {
    Pod(Box<Pod>),
    /// Each container's name, and how often it was restarted.
    StaticPod(Vec<(Text, u32)>),
    Workload(Box<Workload>),
    /// A ReplicaSet or a ControllerRevision.
    Revision(Revision),
    Event(Box<Event>),
    HelmSecret(HelmSecret),
    Release(Box<Release>),
    Resource(Box<Resource>),
    /// A bound PersistentVolume. Its namespace and name are those of its claim.
    Volume,
    /// A PodDisruptionBudget that allows no eviction.
    SpentBudget,
    /// One that has a cluster IP. A load balancer is a resource too.
    Service(Option<Box<Resource>>),
    /// With each `GROUP/VERSION` that it serves.
    Crd(Vec<Text>),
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
    pub fn of(fields: &Value, line: u64, rules: &[ResourceRule]) -> Option<Self> {
        let (metadata, spec) = (&fields["metadata"], &fields["spec"]);
        let kind = fields["kind"].as_str().or_else(|| kind_by_shape(fields))?;
        let [namespace, name] = ["namespace", "name"].map(|key| text(&metadata[key]).unwrap_or_default());
        let created = time(&metadata["creationTimestamp"]);
        let mut object = Self {
            line,
            identity: foldhash::quality::FixedState::default().hash_one((
                kind,
                &namespace,
                &name,
                // An Event is named by its time, which two of them may share.
                fields["reason"].as_str(),
                line_if_unnamed(&name, line),
            )),
            resource_version: number(&metadata["resourceVersion"]),
            namespace,
            name,
            created: created.unwrap_or_default(),
            last_seen: last_stamp(fields).unwrap_or_default(),
            is_recorded: false,
            change: Change::First,
            state: State::Ready(None),
            owners: owners(metadata),
            body: Body::Volume,
        };
        let group = fields["apiVersion"].as_str().and_then(|version| version.split_once('/')).map(|(group, _)| group);
        let it = &mut object;
        object.body = match (group, kind) {
            (_, "Playbook") if fields["plays"].is_array() => playbook::read(fields, it)?,
            (None | Some("events.k8s.io"), "Event") => event::read(fields, it)?,
            _ if created.is_none() || it.name.is_empty() => return None,
            _ if let Some(rule) = rules.iter().find(|rule| rule.kind.eq_ignore_ascii_case(kind)) => {
                resource::by_rule(fields, kind, rule, it)
            }
            (None, "Pod") => pod::read(fields, it)?,
            (None | Some("apps" | "batch" | "extensions"), "Deployment" | "StatefulSet" | "DaemonSet" | "Job")
            | (Some("argoproj.io"), "Rollout") => workload::read(fields, kind, it)?,
            (None | Some("apps"), "ReplicaSet" | "ControllerRevision") => workload::revision(fields)?,
            (None, "Node") => resource::node(fields, it),
            (None, "PersistentVolumeClaim") => storage::claim(fields, it),
            (None, "PersistentVolume") => storage::volume(fields, it)?,
            (None, "Service") => network::service(fields, it)?,
            (None | Some("networking.k8s.io"), "Ingress") => Body::Resource(network::entrance(fields, kind, it)),
            (_, "PodDisruptionBudget") if fields["status"]["disruptionsAllowed"] == 0 => Body::SpentBudget,
            (_, "CustomResourceDefinition") => {
                it.created = since(fields, "Established").unwrap_or(it.created);
                let served = each(&spec["versions"]).iter().filter(|version| version["served"] != false);
                let group = spec["group"].as_str()?;
                Body::Crd(served.filter_map(|it| Some(format!("{group}/{}", it["name"].as_str()?).into())).collect())
            }
            (None, "Secret") if fields["type"] == "helm.sh/release.v1" => helm::read(&metadata["labels"], it)?,
            (Some("helm.toolkit.fluxcd.io"), "HelmRelease") => flux::helm_release(fields, it)?,
            (Some("kustomize.toolkit.fluxcd.io"), "Kustomization") => flux::kustomization(fields, it),
            (Some("argoproj.io"), "Application") => argo_cd::read(fields, it)?,
            (Some(group), _) if is_custom(group) => resource::read(fields, kind, it)?,
            _ => return None,
        };
        object.last_seen = object.last_seen.max(object.created);
        Some(object)
    }

    pub fn resource(&self) -> Option<&Resource> {
        match &self.body {
            Body::Resource(resource) | Body::Service(Some(resource)) => Some(resource),
            _ => None,
        }
    }
}

/// Whether it is a Job or a pod that has run to its end. A pod that was told to stop has not.
pub fn has_ended(fields: &Value) -> bool {
    let (metadata, phase) = (&fields["metadata"], &fields["status"]["phase"]);
    match fields["kind"].as_str() {
        _ if metadata["deletionTimestamp"].is_string() => false,
        Some("Job") => ["Complete", "Failed"].iter().any(|name| condition(fields, name, "True").is_some()),
        Some("Pod") => phase == "Succeeded" || (phase == "Failed" && metadata["ownerReferences"][0]["kind"] == "Job"),
        _ => false,
    }
}

/// Those with no name cannot be snapshots of one another.
fn line_if_unnamed(name: &str, line: u64) -> u64 {
    if name.is_empty() { line } else { 0 }
}

/// Kubernetes keeps these groups for itself, and their other kinds are configuration.
pub fn is_custom(group: &str) -> bool {
    group.contains('.') && (!group.ends_with(".k8s.io") || group.starts_with("gateway."))
}

fn last_stamp(fields: &Value) -> Option<Instant> {
    let stamps_of = |condition: &Value| {
        ["lastTransitionTime", "lastUpdateTime", "lastHeartbeatTime"].map(|key| time(&condition[key]))
    };
    let of_conditions = each(&fields["status"]["conditions"]).iter().flat_map(stamps_of);
    of_conditions.chain([time(&fields["status"]["reconciledAt"])]).flatten().max()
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
