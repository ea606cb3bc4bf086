//! A run's activities. Logs and objects each give sightings. Those of the deploy are picked, and those of one activity
//! are made one.

mod causes;
mod evidence;
mod merge;
mod nesting;
mod pairs;
mod pulls;
mod releases;
mod resources;
mod rollout;
mod sighting;
mod workloads;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use anyhow::{Result, ensure};

pub use evidence::StuckPod;
pub use pairs::in_logs;
use sighting::Origin;
pub use sighting::Sighting;

use super::objects::{Located, Objects};
use super::window::{Change, Window};
use crate::id::{ActivityId, ActivityKind, Id, Scope};
use crate::limits::ACTIVITIES;
use crate::object::{Body, Owner};
use crate::scenario::Again;
use crate::text::Text;
use crate::time::Instant;
use crate::timeline::Bystander;

/// All that the logs and the objects show, of this deploy or of any other.
pub struct Sightings<'a> {
    objects: &'a Objects<'a>,
    scope: &'a Scope,
    releases: releases::Releases<'a>,
    workloads: Vec<workloads::Workload<'a>>,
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
    pub bystanders: Vec<Bystander>,
}

impl<'a> Sightings<'a> {
    pub fn of(mut in_logs: Vec<Sighting>, objects: &'a Objects<'a>, scope: &'a Scope) -> Self {
        let (pulls, releases) = (pulls::Pulls::of(objects, &in_logs), releases::Releases::of(objects));
        let (mut workloads, mut resources) = (workloads::find(objects, &pulls), resources::find(objects));
        resources::follow_references(&mut resources, &mut workloads, objects);

        let has_ended: HashMap<_, _> =
            resources.iter().map(|it| (it.sighting.rest.id.clone(), it.sighting.end.is_some())).collect();
        let maker = |of: &ActivityId, owners: &[Owner]| {
            let Owner::Controller(kind, name) = owners.first()? else { return None };
            let ids = [of.namespace().unwrap_or_default(), ""]
                .map(|namespace| ActivityId::of_resource(kind, namespace, name));
            ids.into_iter().find(|id| has_ended.contains_key(id))
        };
        for it in &mut workloads {
            let id = &it.sighting.rest.id;
            it.sighting.rest.parent = maker(id, it.owners).or_else(|| releases.owner(id, it.owners, it.is_hook));
            it.sighting.rest.is_hook = it.is_hook;
        }
        for it in &mut resources {
            let maker = maker(&it.sighting.rest.id, it.owners);
            let own = &mut it.sighting.rest;
            // What made it is ready, so it was a try that another has replaced.
            own.is_idle |= it.sighting.end.is_none() && maker.as_ref().is_some_and(|maker| has_ended[maker]);
            own.parent = own.parent.take().or(maker).or_else(|| releases.owner(&own.id, it.owners, false));
        }
        for it in in_logs.iter_mut().filter(|it| &*it.rest.seen_in != "kustomize-controller") {
            it.rest.id = releases.usual_id(&it.rest.id);
        }
        in_logs.extend(pulls.sightings.into_iter().chain(objects.all.iter().flat_map(tasks)));
        let resources = resources.into_iter().map(|it| it.sighting).collect();
        Self { objects, scope, releases, workloads, resources, others: in_logs }
    }

    /// Those that a deploy may have made: not what a controller does by itself.
    pub fn changes(&self) -> Vec<Change> {
        let workloads = self.workloads.iter().map(|it| &it.sighting);
        let own = workloads.chain(self.resources.iter().filter(|it| !it.is_passing));
        let own = own.filter(|it| self.scope.has(&it.rest.id, it.rest.parent.as_ref())).map(Sighting::change);
        own.filter(|it| !it.start.is_undated())
            .chain(self.releases.changes().filter(|(id, _)| self.scope.has(id, None)).map(|(_, change)| change))
            .collect()
    }

    pub fn settle(mut self, window: &Window) -> Result<Settled> {
        let is_changed = |it: &Sighting| it.is_timed && window.has(it.start, it.end);
        let changed: Vec<_> = self.workloads.iter().filter(|it| is_changed(&it.sighting)).collect();
        let mut all = self.releases.sightings(&changed, window);
        all.extend(self.workloads.into_iter().map(|it| it.sighting).chain(self.resources));

        let mut settled = Settled::default();
        settled.seen_in.extend(all.iter().chain(&self.others).map(|it| it.rest.seen_in.clone()));
        settled.seen_in.extend(self.objects.has_events().then(|| Text::new(pulls::EVENTS)));
        // An image is placed among all the workloads, since that says whose it is.
        self.others.retain(|it| {
            it.start.is_undated()
                || window.range().contains(&it.start)
                || (it.origin == Origin::Object && is_changed(it))
        });
        all.append(&mut self.others);
        workloads::claim_images(self.objects, &mut all);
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
        settled.bystanders.retain(|it| !by_id.contains_key(&it.id));

        let mut activities: Vec<Sighting> = by_id.into_values().flat_map(merge::merge).collect();
        ensure!(
            activities.len() <= ACTIVITIES,
            "more activities than the limit of {ACTIVITIES}; pass one deploy's logs, or pick it with --since and --until"
        );
        activities.sort_by_key(|it| (it.start, it.rest.kind(), it.rest.source.as_ref().map(|source| source.line)));
        wake_the_awaited(&mut activities);
        nesting::find_parents(&mut activities);
        Ok(Settled { activities, ..settled })
    }
}

impl Settled {
    /// Gives those of this deploy that are timed, and lists the rest.
    fn pick(&mut self, all: Vec<Sighting>, window: &Window, scope: &Scope) -> Vec<Sighting> {
        let parents: HashMap<ActivityId, ActivityId> =
            all.iter().filter_map(|it| Some((it.rest.id.clone(), it.rest.parent.clone()?))).collect();
        let mut picked = Vec::new();
        for mut it in all.into_iter().filter(|it| it.start <= window.until) {
            let owners =
                std::iter::successors(it.rest.parent.as_ref(), |id| parents.get(*id)).take(ActivityKind::all().count());
            let is_ours = scope.has(&it.rest.id, owners);
            if let Some(broke_at) =
                it.broke_at.filter(|at| it.end.is_none() && !window.has(it.start, None) && window.has(*at, None))
            {
                it.start = broke_at;
            }
            let is_changed = window.has(it.start, it.end);
            if is_ours && is_changed && it.is_timed {
                picked.push(it);
                continue;
            }
            if is_ours && !it.is_passing && !it.rest.is_idle {
                self.untimed.insert(it.rest.id.to_id());
                self.untimed.extend(
                    it.rest.parent.iter().filter(|id| id.kind() == ActivityKind::Release).map(ActivityId::to_id),
                );
            }
            let said = it
                .rest
                .unfinished
                .filter(|said| !it.rest.is_idle && (said.is_failing || !(is_changed || said.evidence.is_empty())));
            if let Some(said) = said {
                self.bystanders.push(Bystander {
                    id: it.rest.id,
                    is_in_scope: is_ours,
                    quote: said.evidence.into_iter().next(),
                });
            }
        }
        picked
    }
}

/// A release that has not ended may be waiting for its load balancer or its claim. Those that stay idle lie in nothing.
fn wake_the_awaited(activities: &mut [Sighting]) {
    let is_waiting = |it: &&Sighting| it.rest.kind() == ActivityKind::Release && it.rest.unfinished.is_some();
    let waiting: HashSet<ActivityId> = activities.iter().filter(is_waiting).map(|it| it.rest.id.clone()).collect();
    for it in activities.iter_mut().map(|it| &mut it.rest).filter(|it| it.is_idle) {
        it.parent = it.parent.take().filter(|parent| waiting.contains(parent));
        it.is_idle = it.parent.is_none();
        it.failed &= !it.is_idle;
    }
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
