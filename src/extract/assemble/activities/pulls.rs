//! Image pulls as Events tell of them, and how long each pod waited for its images.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use regex::Regex;

use super::{Sighting, is_image};
use crate::graph::{Located, Objects};
use crate::id::ActivityId;
use crate::object::{Body, Object, Pod};
use crate::text::Text;
use crate::time::{Elapsed, Instant};

pub const EVENTS: &str = "events";

pub struct Pulls<'a> {
    pub sightings: Vec<Sighting>,
    /// By a pod's namespace and name.
    waits: HashMap<(&'a Text, &'a Text), Vec<(Instant, Instant)>>,
    first_starts: HashMap<(&'a Text, &'a Text), Vec<Instant>>,
    /// The pulls in the runtimes' logs.
    logged: Vec<(Instant, Instant)>,
    logged_ends: HashMap<ActivityId, Vec<Instant>>,
}

/// One pod's Events about one image.
#[derive(Default)]
struct Request<'a> {
    pulling: Option<Located<'a>>,
    pulled: Option<(Located<'a>, Option<Elapsed>, Option<Text>)>,
    has_failed: bool,
}

/// An image's id and its tag.
pub fn parse_reference(reference: &str) -> (ActivityId, Option<&str>) {
    let name = reference.split('@').next().unwrap_or_default();
    let (repository, tag) = match name.rsplit_once(':') {
        // A colon before a slash is a registry's port.
        Some((repository, tag)) if !tag.contains('/') => (repository, Some(tag)),
        _ => (name, None),
    };
    (format!("image:{repository}").into(), tag)
}

impl<'a> Pulls<'a> {
    pub fn of(objects: &Objects<'a>, in_logs: &[Sighting]) -> Self {
        static MESSAGE: LazyLock<Regex> = LazyLock::new(|| {
            let pattern = r#"(?<what>Pulling|Successfully pulled|Failed to pull) image "(?<image>[^"]+)"(?: in (?<took>[0-9][^ ]*s))?(?:.*Image size: (?<size>[0-9]+))?"#;
            Regex::new(pattern).expect("the pattern is valid")
        });
        let (sightings, waits, first_starts, logged, logged_ends) = Default::default();
        let mut pulls = Self { sightings, waits, first_starts, logged, logged_ends };
        for (pull, end) in in_logs.iter().filter(|it| is_image(it)).filter_map(|it| Some((it, it.end?))) {
            pulls.logged.push((pull.start, end));
            pulls.logged_ends.entry(pull.rest.id.clone()).or_default().push(end);
        }
        let mut pods = HashMap::new();
        for Located { object, .. } in &objects.all {
            if let Body::Pod(pod) = &object.body {
                pods.insert((&object.namespace, &object.name), (object.created, &pod.node));
            }
        }
        // A StatefulSet's pod has the name of the one that it replaced.
        let is_of_the_pod =
            |it: &Object| pods.get(&(&it.namespace, &it.name)).is_none_or(|(created, _)| it.created >= *created);
        let mut events: Vec<_> = objects
            .all
            .iter()
            .filter(|it| matches!(it.object.body, Body::Event(_)) && is_of_the_pod(it.object))
            .collect();
        events.sort_by_key(|it| it.object.created);
        let mut requests: BTreeMap<_, Request> = BTreeMap::new();
        for &located in events {
            let Object { namespace, name, created, body: Body::Event(event), .. } = located.object else { continue };
            if &*event.reason == "Started" {
                pulls.first_starts.entry((namespace, name)).or_default().push(*created);
            }
            let Some(found) = MESSAGE.captures(&event.message) else { continue };
            let part = |name| found.name(name).map(|it| it.as_str());
            let request = requests.entry((namespace, name, part("image").unwrap_or_default())).or_default();
            match &found["what"] {
                "Pulling" => _ = request.pulling.get_or_insert(located),
                "Failed to pull" => request.has_failed |= request.pulled.is_none(),
                _ => {
                    let took = part("took").and_then(|took| took.parse().ok());
                    request.pulled.get_or_insert((located, took, part("size").map(Text::new)));
                }
            }
        }
        for ((namespace, name, image), request) in requests {
            let Some(mut sighting) = request.sighting(image) else { continue };
            if let Some((source, (_, node))) = sighting.rest.source.as_mut().zip(pods.get(&(namespace, name))) {
                source.node.clone_from(node);
            }
            let asked = request.pulling.map_or(sighting.start, |it| it.object.created.min(sighting.start));
            pulls.waits.entry((namespace, name)).or_default().push((asked, sighting.end.unwrap_or(Instant::MAX)));
            pulls.sightings.push(sighting);
        }
        // A pod that is stuck in the queue asked early, and says nothing of an image that another pod got.
        let ended: std::collections::HashSet<_> =
            pulls.sightings.iter().filter(|it| it.end.is_some()).map(|it| it.rest.id.clone()).collect();
        pulls.sightings.retain(|it| it.end.is_some() || !ended.contains(&it.rest.id));
        pulls
    }

    /// When the pod waited for an image, its own or one ahead of it in the queue. None if the run cannot tell.
    pub fn waits(&self, object: &Object, pod: &Pod, until: Instant) -> Option<Vec<(Instant, Instant)>> {
        let key = (&object.namespace, &object.name);
        if self.waits.contains_key(&key) || self.first_starts.contains_key(&key) {
            // The Event that ends a pull may be lost, but no pull outlasts the last container's start.
            let last_start = pod.containers.iter().filter_map(|it| it.started).map(|(_, last)| last).max();
            let ended = |(asked, end): &(Instant, Instant)| match last_start {
                Some(start) if *end == Instant::MAX => (*asked, start.max(*asked)),
                _ => (*asked, *end),
            };
            return Some(self.waits.get(&key).into_iter().flatten().map(ended).collect());
        }
        if self.logged.is_empty() {
            return None;
        }
        let ends = pod.containers.iter().filter_map(|it| self.logged_ends.get(&parse_reference(&it.image).0));
        let last = ends.flatten().filter(|end| (object.created..until + Elapsed::seconds(1)).contains(end)).max();
        Some(self.logged.iter().copied().filter(|(_, end)| *end > object.created && Some(end) <= last).collect())
    }

    /// When each of the pod's containers first started, in time order. A restart overwrites that in the pod itself.
    pub fn first_starts<'b>(&'b self, object: &'b Object) -> &'b [Instant] {
        self.first_starts.get(&(&object.namespace, &object.name)).map_or(&[], Vec::as_slice)
    }
}

impl Request<'_> {
    fn sighting(&self, image: &str) -> Option<Sighting> {
        let (id, tag) = parse_reference(image);
        let (pulled, took, size) =
            self.pulled.clone().map_or((None, None, None), |(it, took, size)| (Some(it), took, size));
        let end = pulled.map(|it| it.object.created);
        let located = pulled.or(self.pulling)?;
        let mut sighting = Sighting::at(id, EVENTS, &located, located.object.created, end);
        sighting.is_passing = true;
        // The stated time leaves out the queue, and also the tries that failed.
        match (end.zip(took), self.pulling) {
            (Some((end, took)), pulling) if !self.has_failed || pulling.is_none() => {
                (sighting.start, sighting.rest.whole_seconds) = (end - took, false);
            }
            (_, pulling) => sighting.start = pulling?.object.created,
        }
        let facts = [("tag", tag.map(Text::new)), ("size", size)];
        sighting.rest.facts = facts.into_iter().filter_map(|(name, value)| Some((Text::new(name), value?))).collect();
        Some(sighting)
    }
}

#[test]
fn a_reference_may_have_a_port_a_tag_and_a_digest() {
    for (reference, id, tag) in [
        ("nginx", "image:nginx", None),
        ("host:5000/a/b", "image:host:5000/a/b", None),
        ("host:5000/a:1.2@sha256:00", "image:host:5000/a", Some("1.2")),
    ] {
        assert_eq!(parse_reference(reference), (ActivityId::new(id), tag));
    }
}
