//! Makes one object of all the states that a file has of it. A dump has one state of each, and a recording has them all.
//!
//! A recording also says when it saw each state, and that makes whole-second stamps fine: a stamp stands for the moment
//! at which it was first seen, or for the end of its second if that is earlier.

use std::collections::HashMap;
use std::hash::BuildHasher;

use serde_json::Value;

use super::kinds::{Body, Change, Object, State, has_ended};
use crate::scenario::ResourceRule;
use crate::time::{Elapsed, Instant};

pub struct History<'a> {
    rules: &'a [ResourceRule],
    /// The latest state of each, or None if it is gone or says nothing of a deploy.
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
    /// When its spec last changed while it was ready.
    edited_at: Option<Instant>,
    /// It is a Job or a pod that has run to its end.
    has_ended: bool,
}

fn hash(value: impl std::hash::Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

impl<'a> History<'a> {
    pub fn new(rules: &'a [ResourceRule]) -> Self {
        Self { rules, objects: Vec::new(), recorded: HashMap::new() }
    }

    pub fn count(&self) -> usize {
        self.objects.len()
    }

    pub fn into_objects(self) -> Vec<Object> {
        self.objects.into_iter().flatten().collect()
    }

    pub fn add(&mut self, mut fields: Value, line: u64) {
        let Some(seen) = fields["seenAt"].as_str().and_then(|at| at.parse::<Instant>().ok()) else {
            return self.objects.extend(Object::of(&fields, line, self.rules).map(Some));
        };
        let metadata = &fields["metadata"];
        let names = [&fields["apiVersion"], &fields["kind"], &metadata["namespace"], &metadata["name"]];
        let earlier = self.recorded.entry(hash(names.map(|it| it.as_str().unwrap_or_default()))).or_insert_with(|| {
            self.objects.push(None);
            Earlier { place: self.objects.len() - 1, ..Earlier::default() }
        });
        let (latest, is_deleted) = (&mut self.objects[earlier.place], fields["isDeleted"] == true);
        if is_deleted || (earlier.has_ended && metadata["deletionTimestamp"].is_string()) {
            // Helm deletes its hooks, and Events expire, but they were a part of the deploy.
            latest.take_if(|it| !earlier.has_ended && !matches!(it.body, Body::Event(_)));
            earlier.created = Value::Null;
            return;
        }
        if earlier.created != metadata["creationTimestamp"] {
            *earlier =
                Earlier { place: earlier.place, created: metadata["creationTimestamp"].clone(), ..Earlier::default() };
            *latest = None;
        }
        earlier.has_ended = has_ended(&fields);
        let generation = std::mem::replace(&mut earlier.generation, metadata["generation"].as_u64());
        if earlier.generation > generation && latest.as_ref().is_some_and(|it| it.state.is_ready()) {
            earlier.edited_at = Some(seen);
        }
        let ahead = Elapsed::from_secs_f64(fields["clockAheadSeconds"].as_f64().unwrap_or_default());
        let known = std::mem::take(&mut earlier.stamps);
        Stamps { seen, ahead, known: &known, found: &mut earlier.stamps }.refine(&mut fields, "", 0);
        let mut object = Object::of(&fields, line, self.rules);
        if let Some(object) = &mut object {
            (object.is_recorded, object.last_seen) = (true, object.last_seen.min(seen));
            if let Some(before) = latest {
                follow(object, before, seen, earlier.edited_at);
            }
        }
        *latest = object;
    }
}

/// Adds to a state what only the one before it can tell.
fn follow(object: &mut Object, before: &Object, seen: Instant, edited_at: Option<Instant>) {
    let (is_ready, was_ready) = (object.state.is_ready(), before.state.is_ready());
    match (&mut object.body, &before.body) {
        (Body::HelmSecret(secret), Body::HelmSecret(earlier)) if is_ready => {
            secret.deployed_at = if was_ready { earlier.deployed_at } else { Some(seen) };
        }
        // Its condition may stay true all through a change, so the times at which it was seen count.
        (Body::Resource(_), _) if is_ready => {
            object.state = State::Ready(if was_ready { before.state.ready_at() } else { Some(seen) });
            if before.change != Change::Unseen {
                object.change = before.change;
            }
        }
        (Body::Resource(_), _) => object.change = edited_at.map_or(object.change, Change::Later),
        _ => {}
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
                let fine = known.unwrap_or(self.seen.min(stamp - self.ahead + rest_of_its_second));
                self.found.push((id, fine));
                *value = serde_json::json!(fine);
            }
            _ => {}
        }
    }
}
