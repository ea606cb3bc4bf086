//! Gathers each workload's own object, its revisions, its pods and its Events.

use std::collections::{BTreeMap, HashMap};

use super::objects::{Located, LocatedEvent, Objects};
use super::{Node, Thing};
use crate::id::{ActivityId, ActivityKind};
use crate::object::{Body, Key, Labels, Object, Pod, Workload, without_hash};
use crate::text::Text;

pub type LocatedPod<'a> = (Located<'a>, &'a Pod);

/// What the run has of one workload.
#[derive(Default)]
pub struct Family<'a> {
    pub object: Option<(Located<'a>, &'a Workload)>,
    /// The oldest first.
    pub pods: Vec<LocatedPod<'a>>,
    /// Those that a recording saw being deleted.
    pub gone_pods: Vec<LocatedPod<'a>>,
    /// Each with its number.
    pub revisions: Vec<(u64, &'a Object)>,
    /// In time order.
    pub events: Vec<LocatedEvent<'a>>,
    /// A recording saw the workload itself go.
    pub is_deleted: bool,
}

/// By namespace, name and kind.
type Families<'a> = BTreeMap<(&'a str, &'a str, &'a str), Family<'a>>;

pub fn workloads<'a>(objects: &'a Objects<'a>) -> Vec<Node<'a>> {
    let (mut families, mut makers) = (Families::new(), HashMap::new());
    // The gone ones come first, so that one which was made again takes their place.
    let every = || objects.gone.iter().map(|it| (*it, true)).chain(objects.all.iter().map(|it| (*it, false)));
    for (located @ Located { object, .. }, is_gone) in every() {
        let Object { namespace, name, key, .. } = object;
        match (&object.body, object.controller()) {
            (Body::Workload(workload), _) => {
                let family = families.entry((namespace, name, &key.kind)).or_default();
                (family.object, family.is_deleted) = (Some((located, &**workload)), is_gone);
            }
            (Body::Revision(revision), Some((kind, maker))) => {
                makers.insert((&**namespace, &**name), (&**maker, &**kind));
                let family = families.entry((namespace, maker, kind)).or_default();
                family.revisions.extend((!is_gone).then_some((revision.number, object)));
            }
            (Body::Event(event), _) if &*event.about == "job" => {
                _ = families.entry((namespace, name, "job")).or_default()
            }
            _ => {}
        }
    }
    for (located @ Located { object, .. }, is_gone) in every() {
        let Body::Pod(pod) = &object.body else { continue };
        let (name, kind) = workload_of(object, &families, &makers);
        let family = families.entry((&object.namespace, name, kind)).or_default();
        // A Job that was made again has nothing to do with the pods of the one before.
        if family
            .object
            .is_some_and(|(job, it)| it.is_job && object.deleted_at().is_some_and(|at| at < job.object.created))
        {
            continue;
        }
        if is_gone { family.gone_pods.push((located, pod)) } else { family.pods.push((located, pod)) }
    }

    let mut nodes: Vec<Node> = Vec::new();
    for ((namespace, name, kind), mut family) in families {
        family.pods.sort_by_key(|(it, _)| (it.object.created, &it.object.name));
        family.is_deleted |= family.object.is_none() && family.pods.is_empty() && !family.gone_pods.is_empty();
        family.events = objects.events_of_workload(kind, namespace, name);
        let rollout = if family.is_deleted { None } else { family.rollout(objects.last_seen) };
        let id = ActivityId::of(ActivityKind::Workload, namespace, name);
        nodes.push(Node::new(
            id,
            Key::new(kind, &Text::new(namespace), Text::new(name)),
            Thing::Workload(family, rollout),
        ));
    }
    for namesakes in nodes.chunk_by_mut(|a, b| a.id == b.id).filter(|it| it.len() > 1) {
        tell_apart(namesakes);
    }
    nodes
}

/// The name and the kind of what made a pod, or else its own.
fn workload_of<'a>(
    pod: &'a Object,
    families: &Families<'a>,
    makers: &HashMap<(&str, &str), (&'a str, &'a str)>,
) -> (&'a str, &'a str) {
    let Some((kind, name)) = pod.controller() else { return (&pod.name, "pod") };
    let known = |name, kinds: &[&'a str]| {
        kinds.iter().find(|kind| families.contains_key(&(&*pod.namespace, name, **kind))).map(|kind| (name, *kind))
    };
    match &**kind {
        "replicaset" => known(name, &["replicaset"])
            .or_else(|| makers.get(&(&*pod.namespace, &**name)).copied())
            .or_else(|| known(without_hash(name), &["rollout"]))
            .unwrap_or((without_hash(name), "deployment")),
        // A table of Events does not say of what kind a pod's maker is.
        "workload" => known(name, &["statefulset", "daemonset", "job"]).unwrap_or((name, kind)),
        _ => (name, kind),
    }
}

/// The one that is most of a server keeps the plain id, and the others get their kind: `workload:shop/web.job`.
fn tell_apart(namesakes: &mut [Node]) {
    namesakes.sort_by_key(|it| (it.rollout().is_none(), it.key.is("job") || it.key.is("pod")));
    for node in &mut namesakes[1..] {
        node.id = format!("{}.{}", node.id, node.key.kind).into();
    }
}

impl<'a> Family<'a> {
    /// Those of its template, and those of each pod, which may have more.
    pub fn labels(&self) -> impl Iterator<Item = &'a Labels> {
        let of_template = self.object.map(|(_, workload)| &workload.labels).filter(|labels| !labels.is_empty());
        let counts = |(_, pod): &&LocatedPod| self.is_deleted || !pod.is_gone;
        let pods = self.pods.iter().chain(self.gone_pods.iter().filter(|_| self.is_deleted));
        of_template.into_iter().chain(pods.filter(counts).map(|(_, pod)| &pod.labels))
    }

    /// Those that are gone too.
    pub fn every_pod(&self) -> impl Iterator<Item = &LocatedPod<'a>> {
        self.gone_pods.iter().chain(&self.pods)
    }
}
