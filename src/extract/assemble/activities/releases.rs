//! Releases, from Helm's Secrets, from Flux's and Argo CD's objects, or else from the marks on their workloads.

use std::collections::{BTreeMap, HashMap};

use super::workloads::Workload;
use super::{Origin, Sighting, evidence};
use crate::extract::assemble::objects::{Located, Objects};
use crate::extract::assemble::window::{Change, Window};
use crate::id::{ActivityId, ActivityKind};
use crate::object::{Body, HelmSecret, Object, Owner, ReleaseTool, State};
use crate::text::Text;
use crate::time::Instant;
use crate::timeline::{Activity, Quote, QuoteKind};

#[derive(Default)]
pub struct Releases<'a> {
    /// Each release's revisions, by their numbers.
    secrets: BTreeMap<ActivityId, BTreeMap<u64, Located<'a>>>,
    of_controllers: Vec<Sighting>,
    /// The other ids that a HelmRelease goes by.
    aliases: HashMap<ActivityId, ActivityId>,
    applications: HashMap<&'a Text, ActivityId>,
}

fn id(namespace_and_name: &str) -> ActivityId {
    format!("release:{namespace_and_name}").into()
}

impl<'a> Releases<'a> {
    pub fn of(objects: &Objects<'a>) -> Self {
        let mut releases = Self::default();
        for located in &objects.all {
            let Object { namespace, name, body, .. } = located.object;
            let own_id = || ActivityId::of(ActivityKind::Release, namespace, name);
            match body {
                Body::HelmSecret(secret) => {
                    _ = releases.secrets.entry(own_id()).or_default().insert(secret.revision, *located)
                }
                Body::Release(release) => {
                    let (seen_in, kind, fact) = match release.tool {
                        ReleaseTool::HelmRelease => ("flux", "helmrelease", "chart version"),
                        ReleaseTool::Kustomization => ("flux", "kustomization", "revision"),
                        ReleaseTool::ArgoCd => ("argo-cd", "application", "revision"),
                    };
                    let events = objects.events_about(kind, namespace, name);
                    let mut sighting = Sighting::of_object(own_id(), seen_in, located, events, objects.last_seen);
                    sighting.rest.facts.extend(release.version.clone().map(|version| (Text::new(fact), version)));
                    match release.tool {
                        ReleaseTool::HelmRelease => {
                            releases.aliases.extend(release.aliases.iter().map(|it| (id(it), own_id())))
                        }
                        ReleaseTool::ArgoCd => {
                            releases.applications.insert(name, own_id());
                            sighting.end = sighting.end.or(sighting.broke_at.filter(|_| sighting.rest.failed));
                            let earlier = |(start, end)| Sighting::at(own_id(), seen_in, located, start, Some(end));
                            releases.of_controllers.extend(release.earlier_sync.map(earlier));
                        }
                        ReleaseTool::Kustomization => {}
                    }
                    releases.of_controllers.push(sighting);
                }
                _ => {}
            }
        }
        releases
    }

    /// What Helm's Secrets and the logs call a release may be another name for a HelmRelease.
    pub fn usual_id(&self, id: &ActivityId) -> ActivityId {
        self.aliases.get(id).unwrap_or(id).clone()
    }

    /// Helm marks no hook as its own, so a hook is known by its chart's label, or else by the start of its name.
    pub fn owner(&self, of: &ActivityId, owners: &[Owner], is_hook: bool) -> Option<ActivityId> {
        let namespace = of.namespace().unwrap_or_default();
        let of_helm = |name: &str| {
            let id = ActivityId::of(ActivityKind::Release, namespace, name);
            (is_hook && self.secrets.contains_key(&id)).then(|| self.usual_id(&id))
        };
        let marked = owners.iter().find_map(|owner| match owner {
            Owner::Helm(name) => Some(self.usual_id(&id(name))),
            Owner::Kustomization(name) => Some(id(name)),
            Owner::Instance(name) => self.applications.get(name).cloned().or_else(|| of_helm(name)),
            Owner::Controller(..) => None,
        });
        let name = of.rsplit('/').next().unwrap_or_default();
        marked.or_else(|| name.rmatch_indices('-').find_map(|(end, _)| of_helm(&name[..end])))
    }

    pub fn changes(&self) -> impl Iterator<Item = (ActivityId, Change)> {
        let revisions = self.secrets.iter().flat_map(|(id, revisions)| {
            revisions.iter().map(|(number, it)| {
                (id.clone(), Change { start: it.object.created, end: Some(it.object.created), is_upgrade: *number > 1 })
            })
        });
        let latest = self.secrets.iter().filter_map(|(id, revisions)| {
            let object = revisions.values().next_back()?.object;
            Some((id.clone(), Change { start: object.created, end: object.state.ready_at(), is_upgrade: false }))
        });
        revisions.chain(latest).chain(self.of_controllers.iter().map(|it| (it.rest.id.clone(), it.change())))
    }

    /// `workloads` are those that the deploy changed.
    pub fn sightings(&self, workloads: &[&Workload], window: &Window) -> Vec<Sighting> {
        let mut ends: HashMap<&ActivityId, Instant> = HashMap::new();
        for (release, end) in workloads.iter().filter_map(|it| it.sighting.rest.parent.as_ref().zip(it.sighting.end)) {
            ends.entry(release).and_modify(|last| *last = end.max(*last)).or_insert(end);
        }
        let mut sightings = self.of_controllers.clone();
        for (id, revisions) in &self.secrets {
            let id = self.usual_id(id);
            sightings.extend(of_revisions(&id, revisions, ends.get(&id).copied(), window));
        }
        sightings.extend(inferred(workloads));
        sightings
    }
}

/// The latest revision, with the tries before it that failed in the same window.
fn of_revisions(
    id: &ActivityId,
    revisions: &BTreeMap<u64, Located>,
    workloads_end: Option<Instant>,
    window: &Window,
) -> Option<Sighting> {
    let mut newest_first = revisions.iter().rev().filter(|(_, it)| it.object.created <= window.until);
    let latest @ (number, last) = newest_first.next()?;
    let is_a_try = |(_, it): &(&u64, &Located)| {
        it.object.state.is_an_error() && window.has(it.object.created, Some(it.object.created))
    };
    let tries: Vec<_> = newest_first.take_while(is_a_try).collect();
    let (first_number, first) = tries.last().copied().unwrap_or(latest);
    let mut sighting = Sighting::of_object(id.clone(), "helm-secrets", last, &[], last.object.created);
    (sighting.start, sighting.rest.is_upgrade) = (first.object.created, *first_number > 1);
    match (&last.object.state, tries.first()) {
        (State::Ready(None), _) => {
            (sighting.end, sighting.is_timed) = (workloads_end.max(Some(last.object.created)), true)
        }
        // Of the revisions after the first, only a rollback says when it ended.
        (State::Ready(Some(_)), Some((_, failed))) => {
            let mut unfinished = evidence::of_status(failed);
            let words = format!("it was rolled back, as revision {number}");
            unfinished.evidence.push(Quote::once(QuoteKind::Status, words.into(), last.source()));
            (sighting.rest.failed, sighting.rest.unfinished) = (true, Some(unfinished.into()));
        }
        (State::Ready(Some(_)), None) => sighting.rest.is_rollback = *number > 1,
        _ => {}
    }
    if let Body::HelmSecret(HelmSecret { deployed_at: Some(end), .. }) = last.object.body {
        sighting.end = Some(end);
    }
    Some(sighting)
}

/// Each release that a workload names, from its first workload's start to its last one's end.
fn inferred(workloads: &[&Workload]) -> Vec<Sighting> {
    let mut releases: BTreeMap<&ActivityId, Sighting> = BTreeMap::new();
    for Workload { sighting: workload, chart, .. } in workloads {
        let Some(id) = workload.rest.parent.as_ref().filter(|id| id.kind() == ActivityKind::Release) else { continue };
        let release = releases.entry(id).or_insert_with(|| {
            let (seen_in, source) = (Text::new("workloads"), workload.rest.source.clone());
            let rest = Activity {
                id: id.clone(),
                just_started: true,
                whole_seconds: workload.rest.whole_seconds,
                seen_in,
                source,
                ..Default::default()
            };
            Sighting::new(rest, Origin::Inferred, workload.start, workload.end)
        });
        release.rest.just_started &= workload.end.is_some() || workload.rest.just_started;
        release.rest.is_upgrade |= workload.rest.is_upgrade;
        release.start = release.start.min(workload.start);
        release.end = release.end.zip(workload.end).map(|(one, other)| one.max(other));
        if let Some(chart) = chart {
            release.rest.facts.entry(Text::new("chart")).or_insert(chart.clone());
        }
    }
    for release in releases.values_mut() {
        release.rest.just_started &= release.end.is_none();
    }
    releases.into_values().collect()
}
