//! A run's objects: the latest snapshot of each, and the Events about it.

use std::collections::HashMap;

use crate::object::{Body, Event, Object, without_hash};
use crate::text::Text;
use crate::time::Instant;
use crate::timeline::Source;

/// An object, and the file that it is in.
#[derive(Clone, Copy)]
pub struct Located<'a> {
    pub path: &'a Text,
    pub object: &'a Object,
}

pub type LocatedEvent<'a> = (Located<'a>, &'a Event);

#[derive(Default)]
pub struct Objects<'a> {
    pub all: Vec<Located<'a>>,
    /// In time order, by the kind and the name of what they are about.
    events: HashMap<(&'a str, &'a str, &'a str), Vec<LocatedEvent<'a>>>,
    /// The latest stamp in any of them, which is about when they were saved.
    pub last_seen: Instant,
}

/// The kinds whose Events are taken as their workload's.
const WORKLOADS: [&str; 6] = ["deployment", "replicaset", "statefulset", "daemonset", "job", "rollout"];
pub const WORKLOAD: &str = "workload";

impl Located<'_> {
    pub fn source(&self) -> Source {
        Source { path: self.path.clone(), line: self.object.line, node: None }
    }
}

impl<'a> Objects<'a> {
    pub fn of(snapshots: &[Located<'a>]) -> Self {
        let (mut objects, mut places) = (Self::default(), HashMap::new());
        for &snapshot in snapshots {
            let place = *places.entry((snapshot.object.identity, snapshot.object.created)).or_insert(objects.all.len());
            let age = |it: &Located| (it.object.resource_version, it.object.last_seen);
            match objects.all.get_mut(place) {
                Some(known) if age(&snapshot) > age(known) => *known = snapshot,
                Some(_) => {}
                None => objects.all.push(snapshot),
            }
            objects.last_seen = objects.last_seen.max(snapshot.object.last_seen);
        }
        // One that was made again under the same name replaces the one before.
        let mut newest: HashMap<u64, Instant> = HashMap::new();
        for Located { object, .. } in &objects.all {
            newest.entry(object.identity).and_modify(|it| *it = object.created.max(*it)).or_insert(object.created);
        }
        objects.all.retain(|Located { object, .. }| {
            matches!(object.body, Body::Event(_) | Body::Playbook(_)) || newest[&object.identity] == object.created
        });
        for &located in &objects.all {
            let Object { namespace, name, body: Body::Event(event), .. } = located.object else { continue };
            let name = if &*event.about == "replicaset" { without_hash(name) } else { name };
            let kind = if WORKLOADS.contains(&&*event.about) { WORKLOAD } else { &event.about };
            objects.events.entry((kind, namespace, name)).or_default().push((located, event));
        }
        for events in objects.events.values_mut() {
            events.sort_by_key(|(it, _)| it.object.created);
        }
        objects
    }

    pub fn has_events(&self) -> bool {
        !self.events.is_empty()
    }

    pub fn events_about(&self, kind: &'a str, namespace: &'a str, name: &'a str) -> &[LocatedEvent<'a>] {
        // The Events about what has no namespace are kept in `default`.
        let in_default = || self.events.get(&(kind, "default", name)).filter(|_| namespace.is_empty());
        self.events.get(&(kind, namespace, name)).or_else(in_default).map_or(&[], Vec::as_slice)
    }

    /// Without those of an earlier pod that had the same name, as a StatefulSet's do.
    pub fn events_of_pod(&self, pod: &'a Object) -> &[LocatedEvent<'a>] {
        let events = self.events_about("pod", &pod.namespace, &pod.name);
        &events[events.partition_point(|(it, _)| it.object.created < pod.created)..]
    }
}
