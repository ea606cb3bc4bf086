//! The first sighting of each milestone, in the logs or else in the objects.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

use super::{Event, Located, Present, Zero};
use crate::health::Window;
use crate::id::{Id, Scope};
use crate::limits::MILESTONES;
use crate::object::Body;
use crate::scenario::{DEPLOY_STARTED, Role, Scenario};
use crate::text::Text;
use crate::time::Instant;
use crate::timeline::{Milestone, Source};

pub struct Sighting {
    id: Id,
    pub at: Instant,
    whole_seconds: bool,
    source: Source,
}

/// In time order, and the ids of those that are older than the window. Each event comes with its node.
pub fn find(
    components: &[Present],
    events: &[(&Event, Option<&Text>)],
    objects: &[Located],
    window: &Window,
    scope: &Scope,
) -> Result<(Vec<Sighting>, Vec<Id>)> {
    let starts = components.iter().filter_map(|component| component.started());
    let logged = events.iter().filter(|(event, _)| event.rule.role == Role::Milestone);
    let logged = logged.filter_map(|&(event, node)| Some((Id::of(event.hit.value.clone()?), event, node)));
    let sighting = |(id, event, node): (_, &Event, _)| Sighting {
        id,
        at: event.at,
        whole_seconds: event.whole_seconds,
        source: event.source(node),
    };
    let mut sightings: Vec<Sighting> = starts.chain(logged).map(sighting).collect();
    let from_objects = in_objects(objects, &sightings);
    let (inside, outside): (Vec<_>, Vec<_>) = from_objects.into_iter().partition(|it| window.has(it.at, Some(it.at)));
    sightings.extend(inside);
    sightings.retain(|it| scope.has_milestone(&it.id));
    let older = outside.into_iter().filter(|it| it.at < window.since && scope.has_milestone(&it.id)).map(|it| it.id);
    // A CRD has no namespace, so on a cluster that others share it may be anyone's. It is listed, and not timed.
    let is_shared = !scope.is_everything() && window.source.is_some();
    let crds: BTreeSet<Id> =
        sightings.extract_if(.., |it| is_shared && it.id.starts_with("crd:")).map(|it| it.id).collect();
    let older = older.chain(crds);
    sightings.sort_by_key(|it| it.at);
    let mut known = BTreeSet::new();
    sightings.retain(|it| known.insert(it.id.clone()));
    ensure!(
        sightings.len() <= MILESTONES,
        "more milestones than the limit of {MILESTONES}; narrow the scenario's rules, or end the run with --until"
    );
    Ok((sightings, older.filter(|id| !known.contains(id)).collect()))
}

pub fn with_totals(mut ids: Vec<Id>, scenario: &Scenario) -> Vec<Id> {
    let totals = scenario.totals.iter().filter(|(_, glob)| ids.iter().any(|id| glob.matches(id)));
    let totals: Vec<Id> = totals.map(|(id, _)| id.clone()).collect();
    ids.extend(totals);
    ids
}

/// CRDs and Services, where no log speaks for them: a log is finer, and keeps what was deleted since.
fn in_objects(objects: &[Located], logged: &[Sighting]) -> Vec<Sighting> {
    let has = |start: &str| logged.iter().any(|it| it.id.starts_with(start));
    // An apiserver logs every CRD at each start, and a Service only once. Those that it does not log are older than it.
    let (has_crds, has_services) = (has("crd:"), has("service:") || has("apiserver."));
    let mut sightings = Vec::new();
    for located in objects {
        let object = located.object;
        let ids = match &object.body {
            Body::Crd(crd) if !has_crds => crd.versions.iter().map(|version| format!("crd:{version}")).collect(),
            Body::Service(service) if service.has_cluster_ip && !has_services => {
                vec![format!("service:{}/{}", object.namespace, object.name)]
            }
            _ => Vec::new(),
        };
        for id in ids {
            sightings.push(Sighting {
                id: id.into(),
                at: object.created,
                whole_seconds: true,
                source: located.source(),
            });
        }
    }
    sightings
}

/// With the start that the user gave, and the totals.
pub fn with_offsets(
    mut sightings: Vec<Sighting>,
    started_at: Option<(Instant, &str)>,
    zero: Zero,
    scenario: &Scenario,
) -> Vec<Milestone> {
    if let Some((at, path)) = started_at {
        let source = Source { path: Text::new(path), line: 0, node: None };
        sightings.retain(|it| &*it.id != DEPLOY_STARTED);
        sightings.insert(0, Sighting { id: Id::new(DEPLOY_STARTED), at, whole_seconds: at.is_whole_second(), source });
    }
    let milestone = |Sighting { id, at, whole_seconds, source }| Milestone {
        id,
        offset: zero.offset(at),
        whole_seconds,
        source: Some(source),
    };
    let mut milestones: Vec<Milestone> = sightings.into_iter().map(milestone).collect();
    let totals = scenario.totals.iter().filter_map(|(id, glob)| {
        let last = milestones.iter().rfind(|milestone| glob.matches(&milestone.id))?;
        Some(Milestone { id: id.clone(), ..last.clone() })
    });
    milestones.extend(totals.collect::<Vec<_>>());
    milestones.sort_by_key(|milestone| milestone.offset);
    milestones
}
