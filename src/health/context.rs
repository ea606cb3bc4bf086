//! What every part of an assessment asks: whether the deploy answers for a thing, and what else the graph has.

use std::collections::{HashMap, HashSet};

use super::deploy::{Deploy, Window};
use crate::graph::{Graph, Located, Node, Thing};
use crate::id::{ActivityId, Glob, Scope};
use crate::object::{Body, Change, Edge, Object, Status};
use crate::text::Text;
use crate::time::Instant;
use crate::timeline::Standing;
use crate::tuning::LONG_WAIT;

pub struct Context<'a> {
    pub graph: &'a Graph<'a>,
    pub deploy: &'a Deploy<'a>,
    pub window: &'a Window,
    pub now: Instant,
    /// The releases that got a new revision, and the objects that the console names.
    applied: HashSet<&'a ActivityId>,
    /// For each thing, those that are linked to it, and how.
    users: HashMap<ActivityId, Vec<(Edge, bool, &'a Node<'a>)>>,
    /// By the namespace and the name of their Service. Those that are gone too.
    endpoints: HashMap<(Text, Text), Vec<Located<'a>>>,
    /// The groups and kinds of which some resource has a status, and those whose CRD promises one.
    pub speaking_kinds: HashSet<(&'a Text, &'a Text)>,
    pub promising_kinds: HashSet<(&'a Text, &'a Text)>,
    /// A node that is new is not ready yet.
    pub is_adding_a_node: bool,
}

impl<'a> Context<'a> {
    pub fn new(graph: &'a Graph<'a>, deploy: &'a Deploy<'a>, now: Instant) -> Self {
        let (applied, users, endpoints, speaking_kinds, promising_kinds) = Default::default();
        let window = deploy.window;
        let mut context = Self {
            graph,
            deploy,
            window,
            now,
            applied,
            users,
            endpoints,
            speaking_kinds,
            promising_kinds,
            is_adding_a_node: false,
        };
        for node in &graph.nodes {
            for link in &node.links {
                if let Some(used) = graph.target(link) {
                    context.users.entry(used.id.clone()).or_default().push((link.edge, link.is_optional, node));
                }
            }
        }
        for &located @ Located { object, .. } in graph.objects.all.iter().chain(&graph.objects.gone) {
            match &object.body {
                Body::Endpoints => {
                    context.endpoints.entry((object.namespace.clone(), object.name.clone())).or_default().push(located)
                }
                Body::Crd(crd) if crd.shows_a_status => {
                    context.promising_kinds.insert((&crd.defines.group, &crd.defines.kind));
                }
                Body::Resource(_) if object.key.is("node") => {
                    context.is_adding_a_node |= !object.status.is_ready() && window.has(object.created, None);
                }
                Body::Resource(_) if object.status.is_ready() || object.status.reason().is_some() => {
                    context.speaking_kinds.insert((&object.key.group, &object.key.kind));
                }
                _ => {}
            }
        }
        context.applied = context.find_applied();
        context
    }

    fn find_applied(&self) -> HashSet<&'a ActivityId> {
        let named: HashSet<(&str, &str)> = self.deploy.applied.iter().filter_map(|it| kind_and_name(it)).collect();
        let (mut applied, mut namesakes) = (HashSet::new(), HashMap::<_, Vec<&Node>>::new());
        for node in &self.graph.nodes {
            if matches!(node.thing, Thing::HelmRelease(_)) && self.is_changed(node) {
                applied.insert(&node.id);
            } else if named.contains(&(&*node.key.kind, &*node.key.name)) && self.is_in_scope(node) {
                namesakes.entry((&node.key.kind, &node.key.name)).or_default().push(node);
            }
        }
        // kubectl names no namespace. Among several, the deploy's are those in which it has something else.
        let sure = namesakes.values().filter(|nodes| nodes.len() == 1).flatten().copied();
        let changed = self.graph.nodes.iter().filter(|node| !namesakes.is_empty() && self.is_changed(node));
        let namespaces: HashSet<&Text> = sure.chain(changed).map(|node| &node.key.namespace).collect();
        applied
            .extend(namesakes.values().flatten().filter(|it| namespaces.contains(&it.key.namespace)).map(|it| &it.id));
        applied
    }

    /// What has no namespace is in the scope if it calls something that is.
    pub fn is_in_scope(&self, node: &Node) -> bool {
        let called =
            node.located().into_iter().flat_map(|it| &it.object.references).filter(|it| it.edge == Edge::Calls);
        let called: Vec<ActivityId> =
            called.map(|it| ActivityId::of_resource(&it.to.kind, &it.to.namespace, &it.to.name)).collect();
        self.deploy.scope.has(&node.id, self.graph.owners(node).chain(&called))
    }

    /// Whether the deploy made it or changed its spec.
    pub fn is_changed(&self, node: &Node) -> bool {
        let Some(Located { object, .. }) = node.located() else { return false };
        match &node.thing {
            Thing::HelmRelease(revisions) => {
                revisions.values().any(|it| self.window.has_moment(Some(it.object.created)))
            }
            Thing::Workload(_, rollout) => {
                let start = rollout.as_ref().map_or(object.created, |it| it.start);
                let is_scaled_by_another = self.users(node, Edge::Calls).next().is_some();
                self.began_in_the_window(object, start) || (self.is_edited(object) && !is_scaled_by_another)
            }
            Thing::Object(_) => {
                let start = if let Change::Later(start) = object.change { start } else { object.created };
                let start = if object.change == Change::Unseen && object.past.is_none() {
                    object.last_write.unwrap_or(self.now)
                } else {
                    start
                };
                let is_a_release = matches!(object.body, Body::Release(_));
                self.began_in_the_window(object, start) || (self.is_edited(object) && !is_a_release)
            }
        }
    }

    fn began_in_the_window(&self, object: &Object, start: Instant) -> bool {
        let is_unwell = object.status.reason().is_some();
        self.window
            .has(start, if is_unwell { None } else { Some(object.status.ready_at().unwrap_or(start).max(start)) })
    }

    /// A recording saw it. A dump has only the time of the last write, which may have been to a label.
    pub fn is_edited(&self, object: &Object) -> bool {
        let was_seen_before = object.past.as_ref().is_some_and(|past| past.status_at(self.window.since).is_some());
        self.window.has_moment(if was_seen_before {
            object.edited_at()
        } else {
            object.edited_at().or(object.last_write)
        })
    }

    /// The deploy answers for what it applied, whether or not that changed.
    pub fn is_applied(&self, node: &Node) -> bool {
        [&node.id].into_iter().chain(self.graph.owners(node)).any(|id| self.applied.contains(id))
    }

    pub fn is_own(&self, node: &Node) -> bool {
        (self.is_changed(node) || self.is_applied(node)) && self.is_in_scope(node)
    }

    /// Those that are linked to it in that way, each with whether it could do without.
    pub fn users(&self, node: &Node, edge: Edge) -> impl Iterator<Item = (&'a Node<'a>, bool)> + use<'a, '_> {
        let all = self.users.get(&node.id).into_iter().flatten();
        all.filter(move |(how, ..)| *how == edge).map(|(_, is_optional, user)| (*user, *is_optional))
    }

    pub fn endpoints(&self, service: &Node) -> &[Located<'a>] {
        let found = self.endpoints.get(&(service.key.namespace.clone(), service.key.name.clone()));
        found.map_or(&[], Vec::as_slice)
    }

    /// Of something that is not ready and reports no error.
    pub fn standing_after_waiting(&self, since: Instant) -> Standing {
        let now = if since.is_undated() { Instant::UNDATED } else { self.now };
        if self.deploy.was_waited_for() || now - since >= LONG_WAIT { Standing::Broken } else { Standing::Working }
    }

    /// When something of the deploy last came to be or got ready, or its command ended.
    pub fn last_progress(&self, is_troubled: impl Fn(&ActivityId) -> bool) -> Instant {
        let mut moments = vec![self.deploy.recording.and_then(|(_, it)| it.command_ended_at)];
        for node in self.graph.nodes.iter().filter(|node| self.is_own(node) || node.id.is_a_node()) {
            let Some(Located { object, .. }) = node.located() else { continue };
            moments.extend([Some(object.created), object.edited_at()]);
            // What keeps crashing gets ready again and again.
            let pods = node.rollout().into_iter().flat_map(|rollout| &rollout.pods);
            let steady = pods.filter(|(_, pod)| pod.crash.is_none() || !is_troubled(&node.id));
            moments.extend(steady.map(|(it, _)| it.object.status.ready_at()));
            if let (Thing::Object(_), Status::Ready(since)) = (&node.thing, &object.status) {
                moments.push(*since);
            }
        }
        moments.into_iter().flatten().max().unwrap_or_default()
    }

    /// A recording checks its namespaces itself, since it can tell an empty one from one that does not exist.
    pub fn unmatched_scope(&self) -> Vec<Text> {
        let objects = &self.graph.objects.all;
        let matches_something = |glob: &Text| match glob.contains('/') {
            true => self.graph.nodes.iter().any(|node| Scope(vec![glob.clone()]).has(&node.id, None)),
            false if self.deploy.recording.is_some_and(|(_, it)| it.scope.0.contains(glob)) => true,
            false => {
                let glob = Glob::new(glob);
                objects.iter().any(|it| glob.matches(&it.object.namespace))
            }
        };
        self.deploy.scope.0.iter().filter(|glob| !objects.is_empty() && !matches_something(glob)).cloned().collect()
    }
}

/// Of `deployment.apps/web`.
fn kind_and_name(applied: &str) -> Option<(&str, &str)> {
    let (kind, name) = applied.split_once('/')?;
    Some((kind.split('.').next()?, name))
}
