//! Makes one object of all the states that a file has of it. A dump has one state of each, and a recording has them all.
//!
//! A recording also says when it saw each state, and that makes whole-second stamps fine: a stamp stands for the moment
//! at which it was first seen, or for the end of its second if that is earlier.

use std::collections::HashMap;
use std::hash::BuildHasher;

use serde_json::Value;

use super::{Body, Change, Object, Past, Status};
use crate::scenario::Kinds;
use crate::time::{Elapsed, Instant};

/// The apiserver's clock is known only to within this, from the header `Date`.
const CLOCK_DOUBT: Elapsed = Elapsed::seconds(1);

pub struct History<'a> {
    kinds: &'a Kinds,
    /// The latest state of each, or None if it says nothing of a deploy. One that is made again gets a new place.
    objects: Vec<Option<Object>>,
    /// By kind, namespace and name.
    recorded: HashMap<u64, Earlier>,
}

/// What is remembered of a recorded object's earlier states.
#[derive(Default)]
struct Earlier {
    place: usize,
    created: Value,
    /// The fine time of each stamp in its latest state.
    stamps: Vec<(u64, Instant)>,
    generation: Option<u64>,
    /// A hash of its status.
    status: u64,
    /// When its spec last changed while it was ready.
    edited_when_ready: Option<Instant>,
}

fn hash(value: impl std::hash::Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

impl<'a> History<'a> {
    pub fn new(kinds: &'a Kinds) -> Self {
        Self { kinds, objects: Vec::new(), recorded: HashMap::new() }
    }

    pub fn count(&self) -> usize {
        self.objects.len()
    }

    pub fn into_objects(self) -> Vec<Object> {
        self.objects.into_iter().flatten().collect()
    }

    pub fn add(&mut self, mut fields: Value, line: u64) {
        let Some(seen) = fields["seenAt"].as_str().and_then(|at| at.parse::<Instant>().ok()) else {
            return self.objects.extend(Object::of(&fields, line, self.kinds).map(Some));
        };
        let metadata = &fields["metadata"];
        let names = [&fields["apiVersion"], &fields["kind"], &metadata["namespace"], &metadata["name"]];
        let key = hash(names.map(|it| it.as_str().unwrap_or_default()));
        let is_made_again = |it: &Earlier| it.created != metadata["creationTimestamp"];
        if fields["isDeleted"] == true || self.recorded.get(&key).is_some_and(is_made_again) {
            let gone = self.recorded.remove(&key).and_then(|it| self.objects[it.place].as_mut()?.past.as_mut());
            if let Some(past) = gone {
                past.deleted_at = Some(seen);
            }
            if fields["isDeleted"] == true {
                return;
            }
        }
        let earlier = self.recorded.entry(key).or_insert_with(|| {
            self.objects.push(None);
            Earlier {
                place: self.objects.len() - 1,
                created: metadata["creationTimestamp"].clone(),
                ..Earlier::default()
            }
        });
        let latest = &mut self.objects[earlier.place];
        // What becomes of a pod once it is told to stop is no news, and a Job that has ended stays so.
        if let Some(before) = latest.as_mut().filter(|_| metadata["deletionTimestamp"].is_string()) {
            if let Body::Pod(pod) = &mut before.body {
                pod.is_gone |= !pod.has_ended;
            }
            if before.has_ended() || matches!(before.body, Body::Pod(_)) {
                return;
            }
        }

        // In a kind whose status is no subresource, each write to the status counts as a generation too.
        let generation = std::mem::replace(&mut earlier.generation, metadata["generation"].as_u64());
        let status = std::mem::replace(&mut earlier.status, hash(&fields["status"]));
        let is_newer = latest.is_some() && earlier.generation > generation;
        let is_edited = is_newer && (status == earlier.status || !fields["status"]["observedGeneration"].is_null());
        if is_newer && latest.as_ref().is_some_and(|it| it.status.is_ready()) {
            earlier.edited_when_ready = Some(seen);
        }
        let ahead = Elapsed::from_secs_f64(fields["clockAheadSeconds"].as_f64().unwrap_or_default());
        let known = std::mem::take(&mut earlier.stamps);
        Stamps { seen, ahead, known: &known, found: &mut earlier.stamps }.refine(&mut fields, "", 0);

        let mut object = Object::of(&fields, line, self.kinds);
        if let Some(object) = &mut object {
            let mut past = latest.as_mut().and_then(|it| it.past.take()).unwrap_or_default();
            past.edited_at = is_edited.then_some(seen).or(past.edited_at);
            if let Some(before) = latest.take() {
                follow(object, before, &mut past, seen, earlier.edited_when_ready);
            }
            past.add(seen, &object.status);
            (object.past, object.last_seen) = (Some(past), object.last_seen.min(seen));
        }
        *latest = object;
    }
}

/// Adds to a state what only the one before it can tell.
fn follow(object: &mut Object, before: Object, past: &mut Past, seen: Instant, edited_when_ready: Option<Instant>) {
    let (is_ready, was_ready) = (object.status.is_ready(), before.status.is_ready());
    // A change that was undone is still what the deploy tried. To scale down and up again is not.
    if object.differences.is_empty() {
        object.differences = before.differences.into_iter().filter(|it| &*it.what != "replicas").collect();
    }
    let mut is_dated_by_sight = matches!(object.body, Body::Resource(_));
    match (&mut object.body, before.body) {
        (Body::HelmRevision(revision), Body::HelmRevision(earlier)) if is_ready => {
            revision.deployed_at = if was_ready { earlier.deployed_at } else { Some(seen) };
            // The labels tell a rollback only if it took more than a second.
            revision.is_rolling_back = earlier.is_rolling_back;
            if revision.is_rolling_back {
                object.status = Status::Ready(revision.deployed_at);
            }
        }
        (Body::Service(service), Body::Service(earlier)) => {
            // A Service has no generation.
            if service.routing != earlier.routing {
                past.edited_at = Some(seen);
            }
            service.earlier = earlier.earlier.clone().or(past.edited_at.map(|_| earlier.routing.clone()));
            is_dated_by_sight = service.is_load_balancer;
        }
        (Body::Configuration, _) if object.references != before.references => past.edited_at = Some(seen),
        _ => {}
    }
    // Its condition may stay true all through a change, so the times at which it was seen count.
    if is_dated_by_sight && is_ready {
        object.status = Status::Ready(if was_ready { before.status.ready_at() } else { Some(seen) });
        if before.change != Change::Unseen {
            object.change = before.change;
        }
    } else if is_dated_by_sight {
        object.change = edited_when_ready.map_or(object.change, Change::Later);
    }
}

struct Stamps<'a> {
    seen: Instant,
    /// How far the cluster's clock is ahead of the recorder's.
    ahead: Elapsed,
    known: &'a [(u64, Instant)],
    found: &'a mut Vec<(u64, Instant)>,
}

impl Stamps<'_> {
    /// `item` tells one condition or container from the others, since many stamps fall in the same second.
    fn refine(&mut self, value: &mut Value, key: &str, item: u64) {
        match value {
            Value::Array(items) => {
                for it in items {
                    let item = hash(["type", "name", "status", "subresource"].map(|key| it[key].as_str()));
                    self.refine(it, key, item);
                }
            }
            Value::Object(entries) => {
                // A Deployment's progress keeps its status from the start of a rollout to its end.
                let with_reason = hash((item, entries.get("reason").and_then(Value::as_str)));
                for (key, it) in entries.iter_mut().filter(|(key, _)| *key != "seenAt") {
                    self.refine(it, key, if key == "lastUpdateTime" { with_reason } else { item });
                }
            }
            Value::String(text) if text.ends_with('Z') => {
                let Some(stamp) = text.parse::<Instant>().ok().filter(|it| *it > Instant::default()) else { return };
                let id = hash((item, key, stamp));
                let rest_of_its_second = Elapsed::millis(if stamp.is_whole_second() { 999 } else { 0 });
                let known = self.known.iter().find(|(other, _)| *other == id).map(|(_, fine)| *fine);
                // The apiserver tells of a new object at once, and what the command made must not seem older than it.
                let doubt = if key == "creationTimestamp" { CLOCK_DOUBT } else { Elapsed::ZERO };
                let fine = known.unwrap_or(self.seen.min(stamp - self.ahead + rest_of_its_second + doubt));
                self.found.push((id, fine));
                *value = serde_json::json!(fine);
            }
            _ => {}
        }
    }
}
