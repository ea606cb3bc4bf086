//! A run's activities. Logs and objects each give sightings. Those of the deploy are picked, and those of one activity
//! are made one.

mod causes;
mod merge;
mod nesting;
mod pairs;
mod pulls;
mod releases;
mod resources;
mod sighting;
mod workloads;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use anyhow::{Result, ensure};

pub use pairs::in_logs;
use sighting::Origin;
pub use sighting::Sighting;

use super::window::Change;
use crate::graph::{Graph, Located, Node};
use crate::health::{Assessed, Concern, Window};
use crate::id::{ActivityId, ActivityKind, Id, Scope};
use crate::limits::ACTIVITIES;
use crate::object::Body;
use crate::scenario::Again;
use crate::text::Text;
use crate::time::Instant;
use crate::timeline::{Activity, Standing};
use crate::tuning::LONG_WAIT;

/// All that the logs and the objects show, of this deploy or of any other.
pub struct Sightings<'a> {
    graph: &'a Graph<'a>,
    scope: &'a Scope,
    workloads: Vec<(&'a Node<'a>, Sighting)>,
    /// With the releases of Flux and Argo CD.
    resources: Vec<Sighting>,
    /// From logs, and the pulls and the tasks that objects tell of.
    others: Vec<Sighting>,
}

/// What a timeline has of them.
#[derive(Default)]
pub struct Settled {
    /// One for each activity, in the order of their starts.
    pub activities: Vec<Sighting>,
    pub seen_in: BTreeSet<Text>,
    pub untimed: BTreeSet<Id>,
}

impl<'a> Sightings<'a> {
    pub fn of(mut in_logs: Vec<Sighting>, graph: &'a Graph<'a>, scope: &'a Scope) -> Self {
        let pulls = pulls::Pulls::of(graph.objects, &in_logs);
        let workloads = workloads::find(graph, &pulls);
        let resources = [releases::of_controllers(graph), resources::find(graph, &workloads)].concat();
        for it in in_logs.iter_mut().filter(|it| &*it.rest.seen_in != "kustomize-controller") {
            it.rest.id = graph.usual_id(&it.rest.id);
        }
        in_logs.extend(pulls.sightings.into_iter().chain(graph.objects.all.iter().flat_map(tasks)));
        Self { graph, scope, workloads, resources, others: in_logs }
    }

    /// Those that a deploy may have made: not what a controller does by itself.
    pub fn changes(&self) -> Vec<Change> {
        let workloads = self.workloads.iter().map(|(_, it)| it);
        let own = workloads.chain(self.resources.iter().filter(|it| !it.is_passing));
        let own = own.filter(|it| self.scope.has(&it.rest.id, it.rest.parent.as_ref())).map(Sighting::change);
        let of_helm = releases::changes(self.graph).into_iter().filter(|(id, _)| self.scope.has(id, None));
        own.filter(|it| !it.start.is_undated()).chain(of_helm.map(|(_, change)| change)).collect()
    }

    pub fn settle(mut self, window: &Window, assessed: &Assessed) -> Result<Settled> {
        let concerns: HashMap<&ActivityId, &Concern> =
            assessed.concerns.iter().map(|it| (&it.trouble.id, it)).collect();
        let bystanders: HashSet<&ActivityId> = assessed.bystanders.iter().map(|it| &it.id).collect();
        let unfinished = self.workloads.iter_mut().map(|(_, it)| it).chain(&mut self.resources);
        for it in unfinished.filter(|it| it.end.is_none() || it.rest.failed) {
            it.take_standing(concerns.get(&it.rest.id).copied(), bystanders.contains(&it.rest.id));
        }
        let is_changed = |it: &Sighting| it.is_timed && window.has(it.start, it.end);
        let changed: Vec<_> = self.workloads.iter().filter(|(_, it)| is_changed(it)).collect();
        let mut all = releases::of_helm(self.graph, &changed, window);
        all.extend(self.workloads.into_iter().map(|(_, it)| it).chain(self.resources));
        let mut settled = Settled::default();
        settled.seen_in.extend(all.iter().chain(&self.others).map(|it| it.rest.seen_in.clone()));
        settled.seen_in.extend(self.graph.objects.has_events().then(|| Text::new(pulls::EVENTS)));

        // An image is placed among all the workloads, since that says whose it is.
        self.others.retain(|it| {
            it.start.is_undated()
                || window.range().contains(&it.start)
                || (it.origin == Origin::Object && is_changed(it))
        });
        all.append(&mut self.others);
        workloads::claim_images(self.graph, &mut all);

        let mut by_id: BTreeMap<ActivityId, Vec<Sighting>> = BTreeMap::new();
        let mut picked = settled.pick(all, window, self.scope);
        picked.sort_by_key(|it| it.start);
        for mut sighting in picked {
            sighting.end = sighting.end.filter(|end| *end <= window.until).map(|end| end.max(sighting.start));
            by_id.entry(sighting.rest.id.clone()).or_default().push(sighting);
        }
        // What a console shows to be there already was changed, and not made.
        for it in by_id.values_mut().flatten().filter(|it| !it.rest.kind().is_in_cluster) {
            it.rest.is_upgrade = settled.untimed.contains(&*it.rest.id);
        }
        settled.untimed.retain(|id| !by_id.contains_key(id));
        let mut activities: Vec<Sighting> = by_id.into_values().flat_map(merge::merge).collect();
        ensure!(
            activities.len() <= ACTIVITIES,
            "more activities than the limit of {ACTIVITIES}; pass one deploy's logs, or pick it with --since and --until"
        );
        activities.sort_by_key(|it| (it.start, it.rest.kind(), it.rest.source.as_ref().map(|source| source.line)));
        nesting::find_parents(&mut activities);
        activities.extend(downtimes(self.graph, assessed));
        Ok(Settled { activities, ..settled })
    }
}

impl Settled {
    /// Gives those of this deploy that are timed, and lists the rest.
    fn pick(&mut self, all: Vec<Sighting>, window: &Window, scope: &Scope) -> Vec<Sighting> {
        let parents: HashMap<ActivityId, ActivityId> =
            all.iter().filter_map(|it| Some((it.rest.id.clone(), it.rest.parent.clone()?))).collect();
        let mut picked = Vec::new();
        for it in all.into_iter().filter(|it| it.start <= window.until) {
            let owners =
                std::iter::successors(it.rest.parent.as_ref(), |id| parents.get(*id)).take(ActivityKind::all().count());
            if !scope.has(&it.rest.id, owners) {
                continue;
            }
            if it.is_timed && window.has(it.start, it.end) {
                picked.push(it);
            } else if !it.is_passing && !it.rest.is_idle {
                self.untimed.insert(it.rest.id.to_id());
                self.untimed.extend(
                    it.rest.parent.iter().filter(|id| id.kind() == ActivityKind::Release).map(ActivityId::to_id),
                );
            }
        }
        picked
    }
}

impl Sighting {
    /// For one of an object that has not ended well. `health` has said whether anything waits for it, and what.
    fn take_standing(&mut self, concern: Option<&Concern>, is_a_bystander: bool) {
        match concern {
            Some(Concern { trouble, since, .. }) => {
                self.rest.just_started = trouble.standing == Standing::Starting;
                self.rest.parent = trouble.within.last().cloned();
                // What is older than the deploy and broke in it is unfinished from then on.
                if self.end.is_none() && *since > self.start + LONG_WAIT {
                    self.start = *since;
                }
            }
            // A Job of which only Events are left is no node of the graph.
            None if &*self.rest.seen_in == pulls::EVENTS => {}
            None if self.rest.kind() == ActivityKind::Resource && !is_a_bystander => {
                (self.rest.is_idle, self.rest.failed, self.rest.parent) = (true, false, None);
            }
            None => self.leave_untimed(),
        }
    }
}

/// Each is timed as if its gaps had come in one piece.
fn downtimes(graph: &Graph, assessed: &Assessed) -> Vec<Sighting> {
    let mut sightings = Vec::new();
    for it in assessed.downtimes.iter().filter(|it| it.is_over) {
        let service = &graph.nodes[it.place].key;
        let id = ActivityId::of(ActivityKind::Downtime, &service.namespace, &service.name);
        let (seen_in, source) = (Text::new("pods"), Some(it.source.clone()));
        let rest = Activity { id, is_upgrade: true, seen_in, source, ..Activity::default() };
        sightings.push(Sighting::new(rest, Origin::Object, it.start, Some(it.start + it.length)));
    }
    sightings
}

fn tasks(located: &Located) -> Vec<Sighting> {
    let Body::Playbook(tasks) = &located.object.body else { return Vec::new() };
    let task = |(name, start, end): &(Text, Instant, Option<Instant>)| {
        let mut sighting = Sighting::at(format!("task:{name}").into(), "ansible", located, *start, *end);
        sighting.rest.whole_seconds = false;
        Sighting { again: Again::Numbered, ..sighting }
    };
    tasks.iter().map(task).collect()
}

fn is_image(sighting: &Sighting) -> bool {
    sighting.rest.kind() == ActivityKind::Image
}
