//! How a component's processes on one node ended: whether the last one died, or got stuck.

use super::processes::{DYING, Node, Process};
use super::{Event, Present, Zero, quotes};
use crate::extract::stream::STILL_WAITING;
use crate::scenario::{Goal, Role};
use crate::time::{Elapsed, Instant};
use crate::timeline::{Quote, Stuck};

/// In a teardown all stop together. One that the rest outlive by this much was killed.
const OUTLIVED: Elapsed = Elapsed::seconds(20);
/// A process that starts late, or again, gets this long to do what another has done.
const TO_CATCH_UP: Elapsed = Elapsed::seconds(60);

/// What the run as a whole was doing at its end.
#[derive(Clone, Copy)]
pub struct Ending {
    /// The last line of any process that nothing told to stop.
    pub at_work_until: Instant,
    /// The first stop that the rest did not outlive. What dies after that is being shut down.
    pub teardown: Option<Instant>,
}

impl Ending {
    pub fn of(components: &[Present]) -> Self {
        let at_work_until = components.iter().filter_map(Present::at_work_until).max().unwrap_or(Instant::MIN);
        let stops = components.iter().flat_map(Present::last_stops);
        Self { at_work_until, teardown: stops.filter(|stop| at_work_until - *stop < OUTLIVED).min() }
    }
}

impl<'a> Node<'a> {
    pub fn last(&self) -> &Process<'a> {
        &self.processes[self.processes.len() - 1]
    }

    /// The process that it ended with, and the line that this one died on.
    pub fn exit(&self, ending: Ending) -> Option<(&Process<'a>, &'a Event<'a>)> {
        let last = self.last();
        if let Some(line) = last.fatal().or(last.stop()) {
            return ending.teardown.is_none_or(|teardown| line.at < teardown).then_some((last, line));
        }
        // The log of a crash loop may end just after a start.
        let [.., earlier, previous, _] = &self.processes[..] else { return None };
        let has_just_begun = last.all(Role::Milestone).next().is_none() && last.last - last.begin() <= DYING;
        if has_just_begun && earlier.fatal().is_some() { Some((previous, previous.fatal()?)) } else { None }
    }

    /// `nodes` are all of the component's.
    pub(super) fn stuck(&self, goals: &[Goal], nodes: &[Node], ending: Ending, zero: Zero) -> Option<Stuck> {
        let process = self.last();
        let has_reached = |node: &Node, goal: &Goal| node.processes.iter().any(|it| it.reached(&goal.id));
        let waited = process.last - process.progress().at;
        let next = goals.iter().rposition(|goal| process.reached(&goal.id)).map_or(0, |done| done + 1);
        let is_lacking = |(place, goal): &(usize, &Goal)| {
            let within =
                if nodes.iter().any(|it| has_reached(it, goal)) { goal.within.max(TO_CATCH_UP) } else { goal.within };
            let is_overdue = *place == next && waited >= within;
            if !goal.has_waiting {
                return is_overdue && (process.start().is_some() || process.all(Role::Milestone).next().is_some());
            }
            let still_waits = |event: &Event| {
                let is_recent = process.last.max(ending.at_work_until) - event.at <= STILL_WAITING;
                is_recent && ((is_overdue && goal.is_a_milestone) || event.hit.worst >= Some(goal.within))
            };
            process.stop().is_none() && process.all(Role::Waiting(goal.id.clone())).any(still_waits)
        };
        let (_, goal) = goals.iter().enumerate().find(is_lacking)?;
        // Through a crash loop, it has been stuck since the first try.
        let since = if has_reached(self, goal) { process } else { &self.processes[0] }.progress();
        let source = Some(process.progress().source(self.name.as_ref()));
        Some(Stuck { milestone: goal.id.clone(), offset: zero.offset(since.at), waited, source })
    }

    /// What one of its processes logged after its last progress. `has_died` is false for one that is stuck.
    pub fn evidence(&self, process: &Process, has_died: bool) -> Vec<Quote> {
        let progress = process.progress();
        let log = progress.log;
        let starts = self.processes.iter().filter_map(Process::start).filter(|it| std::ptr::eq(it.log, log));
        let next = starts.map(|start| start.hit.line).find(|line| *line > progress.hit.line + 1);
        let is_inside = |line: u64| line > progress.hit.line && next.is_none_or(|next| line < next);
        let fatal = process.fatal().or(process.stop());
        let mut errors = quotes::of_log(log.path, log.stream, is_inside);
        errors.retain(|it| fatal.is_none_or(|fatal| !std::ptr::eq(fatal.log, log) || it.line() < fatal.hit.line));
        if !has_died {
            return quotes::most_repeated(errors);
        }
        let mut evidence = quotes::before_death(errors, fatal.and_then(|fatal| fatal.hit.value.as_deref()));
        if fatal.is_none_or(|fatal| fatal.rule.role == Role::Exit) {
            quotes::add_last_line(&mut evidence, log.path, log.stream, is_inside);
        }
        evidence
    }
}
