//! Releases, from Helm's Secrets, from Flux's and Argo CD's objects, or else from the marks on their workloads.

use std::collections::{BTreeMap, HashMap};

use super::workloads::Workload;
use super::{Origin, Sighting};
use crate::extract::assemble::Located;
use crate::id::ActivityId;
use crate::object::{Body, HelmSecret, Object, Owner, ReleaseTool};
use crate::text::Text;
use crate::timeline::Activity;

#[derive(Default)]
pub struct Releases<'a> {
    /// Each release's revisions.
    secrets: BTreeMap<String, BTreeMap<u32, (Located<'a>, &'a HelmSecret)>>,
    of_controllers: Vec<Sighting>,
    /// The other ids that a release of Flux goes by.
    aliases: HashMap<ActivityId, ActivityId>,
    applications: HashMap<&'a Text, ActivityId>,
}

impl<'a> Releases<'a> {
    pub fn of(objects: &[Located<'a>]) -> Self {
        let mut releases = Self::default();
        for &located in objects {
            let Object { namespace, name, body, .. } = located.object;
            let id = || format!("release:{namespace}/{name}");
            match body {
                Body::HelmSecret(secret) => {
                    releases.secrets.entry(id()).or_default().insert(secret.revision, (located, secret));
                }
                Body::Release(release) => {
                    let (seen_in, fact) = match release.tool {
                        ReleaseTool::Flux => ("flux", "chart version"),
                        ReleaseTool::ArgoCd => ("argo-cd", "revision"),
                    };
                    let mut sighting = Sighting::of_object(id(), seen_in, &located, release.end);
                    sighting.rest.failed = release.failed;
                    sighting.rest.facts.extend(release.version.clone().map(|version| (Text::new(fact), version)));
                    releases
                        .aliases
                        .extend(release.aliases.iter().map(|it| (format!("release:{it}").into(), id().into())));
                    if release.tool == ReleaseTool::ArgoCd {
                        releases.applications.insert(name, id().into());
                    }
                    releases.of_controllers.push(sighting);
                }
                _ => {}
            }
        }
        releases
    }

    pub fn usual_id(&self, id: &ActivityId) -> ActivityId {
        self.aliases.get(id).unwrap_or(id).clone()
    }

    pub fn owner(&self, owners: &[Owner]) -> Option<ActivityId> {
        owners.iter().find_map(|owner| match owner {
            Owner::Helm(name) | Owner::Flux(name) => Some(self.usual_id(&format!("release:{name}").into())),
            Owner::ArgoCd(name) => self.applications.get(name).cloned(),
        })
    }

    pub fn sightings(&self, workloads: &[Workload]) -> Vec<Sighting> {
        let inferred = inferred(workloads);
        let mut sightings = self.of_controllers.clone();
        for (id, revisions) in &self.secrets {
            let (Some((first, _)), Some((last, secret))) = (revisions.values().next(), revisions.values().last())
            else {
                continue;
            };
            // An upgrade may copy the label from the revision before, which then ends before it begins.
            let modified = secret.modified.filter(|end| revisions.len() == 1 || *end >= last.object.created);
            let of_workloads = inferred.get(&self.usual_id(&ActivityId::new(id))).and_then(|it| it.end);
            let end = modified.or(of_workloads.max(Some(last.object.created)));
            let has_ended = !secret.status.starts_with("pending") && &*secret.status != "failed";
            let end = if has_ended { end } else { None };
            sightings.push(Sighting::of_object(id.clone(), "helm-secrets", first, end));
        }
        sightings.extend(inferred.into_values());
        sightings
    }
}

/// Each release that a workload names, from its first workload's start to its last one's end.
fn inferred(workloads: &[Workload]) -> BTreeMap<ActivityId, Sighting> {
    let mut releases: BTreeMap<ActivityId, Sighting> = BTreeMap::new();
    for Workload { sighting, chart } in workloads {
        let Some((workload, id)) = sighting.as_ref().and_then(|it| Some((it, it.rest.parent.as_ref()?))) else {
            continue;
        };
        let release = releases.entry(id.clone()).or_insert_with(|| {
            let (seen_in, source) = (Text::new("workloads"), workload.rest.source.clone());
            let rest = Activity {
                id: id.clone(),
                just_started: true,
                whole_seconds: true,
                seen_in,
                source,
                ..Default::default()
            };
            Sighting { rest, origin: Origin::Inferred, ..workload.clone() }
        });
        release.rest.just_started &= workload.end.is_some() || workload.rest.just_started;
        release.start = release.start.min(workload.start);
        release.end = release.end.zip(workload.end).map(|(one, other)| one.max(other));
        if let Some(chart) = chart {
            release.rest.facts.entry(Text::new("chart")).or_insert(chart.clone());
        }
    }
    releases.values_mut().for_each(|release| release.rest.just_started &= release.end.is_none());
    releases
}
