//! Makes one group of all the losses that have one cause, and says which of them is that cause. Pure.
//!
//! `check` finds its losses with limits, and `trend` with change points. Both bring them here.

mod facts;
mod node;

use std::cmp::Reverse;

pub use facts::{ChangedFact, changed_facts, is_the_same_image};
pub use node::{SlowNode, slow_node};

use crate::id::{ActivityId, ActivityKind};
use crate::learn::Part;
use crate::time::{Elapsed, covered};
use crate::timeline::Cause;
use crate::tuning::MOST_OF_THE_LOSS;

/// Stamps with whole seconds can hide this much of an overlap.
const ROUNDING: Elapsed = Elapsed::seconds(1);

/// The time that one step or one part of an activity lost.
#[derive(Clone)]
pub struct Loss {
    pub role: Role,
    /// None for a step.
    pub kind: Option<ActivityKind>,
    /// Its release, or else its workload, or else itself.
    pub owner: Option<ActivityId>,
    pub begin: Elapsed,
    pub end: Elapsed,
    pub lost: Elapsed,
    /// What it may lose. One that lost no more than this starts no group, but may be found inside a step that did.
    pub margin: Elapsed,
    pub service: Option<Service>,
}

/// Something that many depend on, so that all the losses which point to it have one cause.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Service {
    /// A registry, the network or a node's disk, for an image that is the same as ever.
    Images,
    /// The provisioner of claims.
    Volumes,
    /// Whatever slows the same part of many activities of one kind, such as a webhook or a mesh.
    Alike(ActivityKind, Part),
}

/// How near to a cause something is. The lesser is the nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// It was not there before.
    New,
    /// It waits for nothing.
    Download,
    Work,
    /// It does nothing but wait for something else.
    Wait,
    /// A step of the deploy says only that time passed between two milestones.
    Gap,
}

/// Places in the list of losses.
pub struct Group {
    /// The first is to blame.
    pub members: Vec<usize>,
    pub delay: Delay,
}

/// When a cause and all that it held up began and ended, and what that cost.
#[derive(Clone, Copy, Debug)]
pub struct Delay {
    pub begin: Elapsed,
    pub end: Elapsed,
    pub lost: Elapsed,
}

impl Role {
    pub fn of_step(is_of_the_control_plane: bool) -> Self {
        if is_of_the_control_plane { Self::Work } else { Self::Gap }
    }

    pub fn of_part(kind: ActivityKind, part: Part) -> Self {
        match part {
            _ if kind.is_a_download => Self::Download,
            _ if kind == ActivityKind::Downtime => Self::Wait,
            Part::Cause(Cause::Scheduling) => Self::Wait,
            _ => Self::Work,
        }
    }
}

impl Loss {
    pub fn is_late(&self) -> bool {
        self.lost > self.margin
    }

    pub fn delay(&self) -> Delay {
        Delay { begin: self.begin, end: self.end, lost: self.lost }
    }

    /// Whether it may have been waiting for `other`, going by their roles and their times.
    fn may_wait_for(&self, other: &Self) -> bool {
        let overlaps = other.begin < self.end && self.begin < other.end;
        // Of two that end together, the inner one is what the outer one waited for.
        let is_inner = other.kind > self.kind;
        let ends_first = other.end < self.end || (other.end == self.end && is_inner);
        let is_nearer_to_a_cause = other.role < self.role;
        if !overlaps {
            return false;
        }
        match self.role {
            Role::New | Role::Download => false,
            Role::Work => other.role == Role::New || (matches!(other.role, Role::Download | Role::Work) && ends_first),
            // Where nodes take no pods until the network is up, those that wait end as soon as what they wait for.
            Role::Wait | Role::Gap => is_nearer_to_a_cause || (other.role == self.role && ends_first),
        }
    }
}

impl Delay {
    /// Whether `loss` would be within its margin without this delay.
    pub fn explains(self, loss: &Loss) -> bool {
        let shared = covered((loss.begin, loss.end), [(self.begin, self.end)]);
        shared > Elapsed::ZERO && loss.lost - self.lost.min(shared + ROUNDING) <= loss.margin
    }

    fn with(self, other: Self, lost: Elapsed) -> Self {
        Self { begin: self.begin.min(other.begin), end: self.end.max(other.end), lost }
    }
}

/// Every late loss is in one group. The group that lost most comes first.
pub fn blame(losses: &[Loss]) -> Vec<Group> {
    let mut open: Vec<usize> = (0..losses.len()).filter(|place| losses[*place].is_late()).collect();
    open.sort_by_key(|place| Reverse(losses[*place].lost));
    let mut groups: Vec<Group> = Vec::new();
    while let Some(&worst) = open.first() {
        let mut blamed = waited_for(losses, worst, &open);
        // A command or a task may only have waited for the cluster, as a step does.
        if losses[blamed].kind.is_none_or(|kind| !kind.is_in_cluster) {
            blamed = inside_step(losses, blamed, &open).unwrap_or(blamed);
        }
        let group = gather(losses, blamed, worst, &mut open);
        let service = losses[blamed].service;
        match groups.iter_mut().find(|other| service.is_some() && losses[other.members[0]].service == service) {
            Some(other) => {
                other.delay = other.delay.with(group.delay, other.delay.lost + group.delay.lost);
                other.members.extend(group.members);
            }
            None => groups.push(group),
        }
    }
    groups
}

/// Goes back from `worst` for as long as one of the `candidates` that it may have waited for holds most of its loss.
/// They are in the order of their losses, the largest first.
fn waited_for(losses: &[Loss], worst: usize, candidates: &[usize]) -> usize {
    let (mut blamed, least) = (worst, losses[worst].lost.times(MOST_OF_THE_LOSS));
    loop {
        let waiting = &losses[blamed];
        let is_its_cause = |other: &Loss| match (waiting.kind, other.kind) {
            // Two steps that run side by side share nothing but time, so all of the loss must fit.
            (None, None) => other.delay().explains(waiting),
            _ => other.lost >= least,
        };
        let causes =
            candidates.iter().filter(|other| waiting.may_wait_for(&losses[**other]) && is_its_cause(&losses[**other]));
        // Whatever does work is as good a cause as any other, so of those the first, which lost most, is taken.
        let distance_from_a_cause = |other: &&usize| losses[**other].role.max(Role::Work);
        match causes.min_by_key(distance_from_a_cause) {
            Some(&cause) => blamed = cause,
            None => return blamed,
        }
    }
}

/// With few runs the steps have the tighter limits. So a late step is blamed on a part in the cluster that holds most
/// of its loss, even if that part is within its own limit. What parts lost to the same service counts together.
fn inside_step(losses: &[Loss], step: usize, open: &[usize]) -> Option<usize> {
    let step = &losses[step];
    let lost_inside = |part: &Loss| part.lost.min(covered((step.begin, step.end), [(part.begin, part.end)]));
    let lost_to = |service| losses.iter().filter(|it| it.service == Some(service)).map(lost_inside).sum();
    let (to_images, to_volumes): (Elapsed, Elapsed) = (lost_to(Service::Images), lost_to(Service::Volumes));
    let holds_most = |place: &usize| {
        let part = &losses[*place];
        let lost = match part.service {
            _ if lost_inside(part) == Elapsed::ZERO => return false,
            Some(Service::Images) => to_images,
            Some(Service::Volumes) => to_volumes,
            Some(Service::Alike(..)) | None => lost_inside(part),
        };
        let is_free = !part.is_late() || (part.service.is_some() && open.contains(place));
        part.kind.is_some_and(|kind| kind.is_in_cluster) && is_free && lost >= step.lost.times(MOST_OF_THE_LOSS)
    };
    let mut parts: Vec<usize> = (0..losses.len()).filter(holds_most).collect();
    parts.sort_by_key(|place| Reverse(losses[*place].lost));
    Some(waited_for(losses, *parts.first()?, &parts))
}

/// Takes out of `open` all that is in the blamed one's release, and all that its loss explains.
fn gather(losses: &[Loss], blamed: usize, worst: usize, open: &mut Vec<usize>) -> Group {
    let mut group =
        Group { members: vec![blamed], delay: losses[blamed].delay().with(losses[worst].delay(), losses[worst].lost) };
    let mut in_time_order: Vec<usize> = open.iter().copied().filter(|place| *place != blamed).collect();
    // The steps come last, since what one release lost in several places may add up in one of them.
    in_time_order.sort_by_key(|place| (losses[*place].kind.is_none(), losses[*place].begin, losses[*place].end));
    let mut is_taken = vec![false; losses.len()];
    for place in in_time_order {
        let loss = &losses[place];
        let is_of_its_release = loss.owner.is_some() && loss.owner == losses[blamed].owner;
        if is_of_its_release && loss.begin >= group.delay.end {
            group.delay = group.delay.with(loss.delay(), group.delay.lost + loss.lost);
        }
        if place == worst || (loss.role != Role::New && (is_of_its_release || group.delay.explains(loss))) {
            group.members.push(place);
            is_taken[place] = true;
        }
    }
    open.retain(|place| *place != blamed && !is_taken[*place]);
    group
}
