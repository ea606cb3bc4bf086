//! When a workload's latest rollout began and ended, and which pods it made.

use super::families::{Family, LocatedPod};
use super::objects::Located;
use crate::object::{Change, Object, Pod};
use crate::time::{Elapsed, Instant};
use crate::tuning::SLOWEST_START;

/// A controller makes the next pod of a rollout within this, once the one before is ready and the old one has stopped.
const NEXT_POD: Elapsed = Elapsed::seconds(60);
/// A container that ran for this long before it was restarted had been ready.
const LONG_LIFE: Elapsed = Elapsed::seconds(5 * 60);
/// The kubelet's back-off reaches its longest, five minutes, with this many restarts.
const FEW_RESTARTS: u32 = 6;

pub struct Rollout<'a> {
    pub start: Instant,
    pub end: End,
    pub is_upgrade: bool,
    /// Those of its revision, the oldest first. A pod that came after it ended is among them only if it is failing.
    pub pods: Vec<LocatedPod<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    At(Instant),
    /// It has ended, but a restart or a new pod has written over when.
    Undated,
    NotYet,
}

fn is_waiting((located, pod): &LocatedPod) -> bool {
    !pod.is_gone && !located.object.status.is_ready()
}

impl<'a> Family<'a> {
    /// `now` is the run's latest stamp. None if it has neither its own object nor a pod.
    pub fn rollout(&self, now: Instant) -> Option<Rollout<'a>> {
        let mut pods = self.current_pods();
        let upgrade = self.upgraded_at(&pods, now);
        let created = self.object.map(|(it, _)| it).or(pods.first().map(|(it, _)| *it))?.object.created;
        let (start, all) = (upgrade.unwrap_or(created), pods.len());
        let rolled_out = self.object.and_then(|(_, workload)| workload.rolled_out);
        let is_one_serving = pods.iter().any(|(it, _)| it.object.status.is_ready());
        let own = match rolled_out {
            _ if !is_one_serving => all,
            Some(end) => pods.partition_point(|(it, _)| it.object.created <= end),
            None => made_in_turn(&pods, start),
        };
        let live = pods.iter().filter(|(_, pod)| !pod.is_gone).count();
        let later = pods.split_off(own);
        pods.extend(later.into_iter().filter(|it| is_waiting(it) && it.0.object.status.is_broken()));
        Some(Rollout { start, end: self.end(&pods, live, start), is_upgrade: upgrade.is_some(), pods })
    }

    fn latest_revision(&self) -> Option<&(u64, &'a Object)> {
        let stated = self.object.and_then(|(_, workload)| workload.revision);
        self.revisions.iter().max_by_key(|(number, _)| *number).filter(|(number, _)| Some(*number) >= stated)
    }

    /// Those of its latest revision.
    pub fn current_pods(&self) -> Vec<LocatedPod<'a>> {
        let stated = self.object.and_then(|(_, workload)| workload.hash.as_deref());
        let of_revision = self.latest_revision().and_then(|(_, revision)| revision.name.rsplit('-').next());
        let hash = stated.or(of_revision).or_else(|| self.pods.last()?.1.revision.as_deref());
        self.pods.iter().copied().filter(|(_, pod)| pod.revision.is_none() || pod.revision.as_deref() == hash).collect()
    }

    /// None if its latest rollout is its first.
    fn upgraded_at(&self, pods: &[LocatedPod], now: Instant) -> Option<Instant> {
        let (Located { object, .. }, workload) = self.object.filter(|(_, workload)| !workload.is_job)?;
        if object.change == Change::Unseen {
            return workload.was_edited.then(|| object.last_write.unwrap_or(now));
        }
        let first_pod = pods.first().map(|(it, _)| it.object.created);
        let by_pod = match (self.latest_revision(), workload.revision) {
            (Some((..=1, _)), _) | (None, Some(..=1)) => return None,
            // A rollback takes up an old revision again, which then is older than the one before it.
            (Some((_, latest)), _) if self.revisions.iter().all(|(_, it)| it.created <= latest.created) => {
                return Some(self.with_the_stop(latest.created, workload.strategy.as_deref() == Some("Recreate")));
            }
            (None, None) => first_pod.filter(|made| workload.was_edited && *made > object.created + NEXT_POD)?,
            _ => first_pod.or(object.last_write).or(workload.rolled_out).unwrap_or(now),
        };
        Some(self.with_the_stop(by_pod, workload.stops_first))
    }

    /// Where old pods go before anything new is made, the rollout began when the first of them was told to stop.
    fn with_the_stop(&self, made: Instant, stops_first: bool) -> Instant {
        let grace = self.pods.iter().map(|(_, pod)| pod.grace_period).max().unwrap_or_default();
        let stops = self.events.iter().filter(|(_, event)| stops_first && &*event.reason == "SuccessfulDelete");
        let stops = stops.map(|(it, _)| it.object.last_seen);
        stops.filter(|stop| (made - grace - NEXT_POD..=made).contains(stop)).max().unwrap_or(made)
    }

    /// `live` counts the pods of its revision, the later ones too.
    fn end(&self, pods: &[LocatedPod], live: usize, start: Instant) -> End {
        let mut rolled_out = None;
        if let Some((Located { object, .. }, workload)) = self.object {
            // The rest of its pods may never have been made.
            let lacks_pods = live == 0
                || (workload.replicas > Some(live as u64) && !workload.keeps_old_pods && workload.rolled_out.is_none());
            let is_held_up = workload.is_job
                || workload.ends_after_its_pods
                || lacks_pods
                || object.status.is_broken()
                || object.change == Change::Unseen;
            if is_held_up && !object.status.is_ready() {
                return End::NotYet;
            }
            if let Some(end) = workload.rolled_out.filter(|_| workload.is_job) {
                return End::At(end);
            }
            rolled_out = workload.rolled_out;
        }
        if pods.iter().any(is_waiting) || (live == 0 && self.object.is_none()) {
            return End::NotYet;
        }
        let ends: Option<Vec<Instant>> = pods.iter().filter(|(_, pod)| !pod.is_gone).map(first_ready).collect();
        let by_pods = ends.and_then(|ends| ends.into_iter().max());
        match by_pods.into_iter().chain(rolled_out).min() {
            // A recording may see the objects of one second in any order.
            Some(end) if end + Elapsed::seconds(1) > start => End::At(end.max(start)),
            _ => End::Undated,
        }
    }
}

/// None if a later restart has written over it.
fn first_ready((located, pod): &LocatedPod) -> Option<Instant> {
    let has_lived = pod.containers.iter().any(|it| !it.is_init && it.last_life > Some(LONG_LIFE));
    let started = pod.containers.iter().filter_map(|it| it.started).map(|(first, _)| first).max();
    let was_restarted = pod.containers.iter().any(|it| it.restarts > 0);
    let from = if was_restarted { located.object.created } else { started.unwrap_or(located.object.created) };
    located.object.status.ready_at().filter(|ready| !has_lived && *ready <= from + SLOWEST_START)
}

/// How many of the pods were made one upon another from `start`. The rest were added or replaced later.
fn made_in_turn(pods: &[LocatedPod], start: Instant) -> usize {
    let mut due = start + SLOWEST_START;
    for (place, it @ (located, pod)) in pods.iter().enumerate() {
        if located.object.created > due {
            return place;
        }
        let next = first_ready(it).unwrap_or(located.object.created) + pod.grace_period + NEXT_POD;
        due = if place == 0 { next } else { due.max(next) };
        if is_waiting(it) {
            break;
        }
    }
    pods.len()
}

impl Rollout<'_> {
    /// When it broke, if that was after it had ended.
    pub fn broke_at(&self, family: &Family) -> Option<Instant> {
        // Each restart dates a pod's trouble anew, so only a young crash loop says when it began.
        let is_young = |pod: &Pod| pod.containers.iter().all(|it| it.restarts <= FEW_RESTARTS);
        let pods = self.pods.iter().filter(|(_, pod)| !pod.is_gone && is_young(pod)).map(|(it, _)| it);
        let failing = family.object.iter().map(|(it, _)| it).chain(pods).filter(|it| it.object.status.is_broken());
        let since = failing.filter_map(|it| it.object.status.reason()?.since).min()?;
        let has_ended = family.object.is_some_and(|(_, workload)| workload.rolled_out.is_some());
        (has_ended || since > self.start + SLOWEST_START).then_some(since)
    }
}
