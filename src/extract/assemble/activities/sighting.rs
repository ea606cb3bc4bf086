//! An activity as one log or one kind of object shows it.

use crate::extract::assemble::Zero;
use crate::extract::assemble::window::Change;
use crate::graph::{Located, LocatedEvent, Node};
use crate::health::reasons;
use crate::id::ActivityId;
use crate::object;
use crate::scenario::Again;
use crate::text::Text;
use crate::time::Instant;
use crate::timeline::{Activity, Unfinished};

#[derive(Clone)]
pub struct Sighting {
    pub start: Instant,
    pub end: Option<Instant>,
    /// All but its start and its end.
    pub rest: Activity,
    /// False if it is there and well, and nothing says how long it took.
    pub is_timed: bool,
    /// It comes and goes, as a Job does, so it is no loss when it is gone.
    pub is_passing: bool,
    pub again: Again,
    pub origin: Origin,
    /// Activities that come in turn in one log share a lane, and none of them lies inside another.
    pub lane: Option<usize>,
    /// Those of the same activity that are trusted less.
    pub others: Vec<Sighting>,
}

/// Of two sightings with stamps that are as fine, the greater is believed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// No record of its own is in the run.
    Inferred,
    Object,
    Log,
    /// Only a pod says when it was ready, so this is believed even over finer stamps.
    Pods,
}

impl Sighting {
    pub fn new(rest: Activity, origin: Origin, start: Instant, end: Option<Instant>) -> Self {
        let (lane, others) = Default::default();
        Self { start, end, rest, is_timed: true, is_passing: false, again: Again::Ignored, origin, lane, others }
    }

    /// With times that were found elsewhere than in the object.
    pub fn at(id: ActivityId, seen_in: &str, located: &Located, start: Instant, end: Option<Instant>) -> Self {
        let (seen_in, source) = (Text::new(seen_in), Some(located.source()));
        Self::new(
            Activity { id, whole_seconds: located.object.past.is_none(), seen_in, source, ..Activity::default() },
            Origin::Object,
            start,
            end,
        )
    }

    /// The latest change of an object that says itself where it stands. `now` is the run's latest stamp.
    pub fn of_object(node: &Node, seen_in: &str, located: &Located, events: &[LocatedEvent], now: Instant) -> Self {
        let object = located.object;
        let (start, is_upgrade) = match object.change {
            object::Change::First | object::Change::Undated => (object.created, false),
            object::Change::Later(start) => (start, true),
            object::Change::Unseen => (now, true),
        };
        let mut sighting = Self::at(node.id.clone(), seen_in, located, start, object.status.ready_at());
        (sighting.rest.is_upgrade, sighting.rest.parent) = (is_upgrade, node.owner.clone());
        match (object.status.reason(), sighting.end) {
            (Some(reason), _) => {
                sighting.rest.failed = reason.is_final;
                sighting.rest.unfinished =
                    Some(Unfinished { is_failing: object.status.is_broken(), ..Unfinished::default() }.into());
            }
            (None, Some(end)) if object.change != object::Change::Undated => {
                sighting.rest.reasons = reasons(events.iter(), start..=end);
            }
            (None, _) => sighting.leave_untimed(),
        }
        sighting
    }

    pub fn leave_untimed(&mut self) {
        (self.end, self.is_timed) = (Some(self.start), false);
    }

    pub fn change(&self) -> Change {
        Change { start: self.start, end: self.end, is_upgrade: self.rest.is_upgrade }
    }

    /// `undated` is the zero for what has no stamps.
    pub(in crate::extract::assemble) fn into_activity(self, zero: Zero, undated: Zero) -> Activity {
        let other_times =
            self.others.into_iter().filter_map(|other| other.into_activity(zero, undated).times()).collect();
        let has_no_stamps = self.start.is_undated();
        let zero = if has_no_stamps { undated } else { zero };
        let (start, end) = (zero.offset(self.start), self.end.map(|end| zero.offset(end)));
        Activity { other_times, has_no_stamps, start, end, ..self.rest }
    }
}
