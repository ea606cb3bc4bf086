//! Finds where a node's clock was set while the deploy ran, which makes nonsense of the times across it.

use std::collections::BTreeSet;

use super::{Event, Events, Present, Zero};
use crate::extract::stream::SAME_EVENT;
use crate::scenario::Role;
use crate::text::Text;
use crate::time::Elapsed;
use crate::timeline::{Activity, ClockStep, Milestone, Source};

/// A daemon that states no size logs small corrections too, so the log must show a pause this long before its line.
const LONG_PAUSE: Elapsed = Elapsed::seconds(60);
/// A process that is starting, or waiting to, logs more often than this.
const SILENCE: Elapsed = Elapsed::seconds(3600);
/// A virtual machine may correct its clock every few seconds, for as long as its journal goes on.
const MOST_WORDS: usize = 1000;

pub struct Step<'a> {
    pub component: &'a Text,
    /// The first record on the new clock.
    first: &'a Event<'a>,
    /// Negative if it went back.
    by: Elapsed,
}

pub fn find<'a>(logs: &'a [Events<'a>], components: &'a [Present<'a>]) -> Option<Step<'a>> {
    let mut progress: Vec<(&Text, &Event)> = Vec::new();
    for component in components {
        let events = component.events().map(|(event, _)| event).filter(|event| is_progress(event));
        progress.extend(events.map(|event| (component.name(), event)));
    }
    let said = logs.iter().flat_map(|log| &log.events).filter(|event| event.rule.role == Role::ClockStep);
    let mut said: Vec<&Event> = said.collect();
    said.sort_by_key(|event| (event.log.path, event.hit.line));
    let mut words = said.iter().enumerate().take(MOST_WORDS);
    let step = words.find_map(|(place, word)| announced(word, said[..place].last(), &progress));
    step.or_else(|| components.iter().find_map(seen_in_a_process))
}

fn is_progress(event: &Event) -> bool {
    event.begins() || event.rule.role == Role::Milestone
}

/// A step that a time daemon logged, if the deploy made progress on both sides of it.
fn announced<'a>(
    word: &'a Event<'a>,
    previous_word: Option<&&Event>,
    progress: &[(&'a Text, &'a Event<'a>)],
) -> Option<Step<'a>> {
    let is_before = |event: &Event| event.is_above(word).unwrap_or(event.at < word.at);
    let on_its_node = |event: &Event| event.log.node.as_ref().zip(word.log.node.as_ref()).is_none_or(|(a, b)| a == b);
    let (before, after): (Vec<_>, Vec<_>) =
        progress.iter().filter(|(_, event)| on_its_node(event)).partition(|(_, event)| is_before(event));
    let &(component, _) = after.iter().min_by_key(|(_, event)| event.at)?;
    let last_before = before.iter().map(|(_, event)| event.at).max()?;
    let stated = word.hit.value.as_ref().and_then(|seconds| seconds.parse().ok()).map(Elapsed::from_secs_f64);
    let pause = word.at - previous_word.map_or(last_before, |previous| last_before.max(previous.at));
    let by = stated.unwrap_or(pause);
    let is_large = by < -SAME_EVENT || by > if stated.is_some() { SAME_EVENT } else { LONG_PAUSE };
    is_large.then_some(Step { component, first: word, by })
}

/// A process logs in order, and is never silent for long before it is ready.
fn seen_in_a_process<'a>(component: &'a Present<'a>) -> Option<Step<'a>> {
    for process in component.processes() {
        // A file may hold the same log twice.
        let mut seen = BTreeSet::new();
        let is_new = |event: &&Event| is_progress(event) && seen.insert((event.at, event.hit.rule));
        let events: Vec<&Event> = process.events.iter().copied().filter(is_new).collect();
        let ready =
            events.iter().position(|it| it.hit.value.as_deref().is_some_and(|id| component.ready() == Some(id)));
        for (place, pair) in events.windows(2).enumerate().filter(|(_, pair)| std::ptr::eq(pair[0].log, pair[1].log)) {
            let by = pair[1].at - pair[0].at;
            if (-SAME_EVENT..SILENCE).contains(&by) {
                continue;
            }
            let lines = pair[1].log.source(pair[1].hit.line).line.abs_diff(pair[0].log.source(pair[0].hit.line).line);
            // One line a minute would be few for a process that waits.
            let is_silent = by >= LONG_PAUSE.times(lines as f64) && lines > 0;
            if by < -SAME_EVENT || (is_silent && Some(place) < ready) {
                return Some(Step { component: component.name(), first: pair[1], by });
            }
        }
    }
    None
}

impl Step<'_> {
    /// All that is stamped after it. After a step back, only its own file tells what came before.
    pub(super) fn with_what_it_spoils(
        &self,
        milestones: &[Milestone],
        activities: &[Activity],
        zero: Zero,
    ) -> ClockStep {
        let from = zero.offset(self.first.at);
        let source = self.first.source(None);
        let is_above = |own: &Source| own.path == source.path && own.line < source.line;
        let is_before =
            |it: &Milestone| it.offset < from || (self.by < Elapsed::ZERO && it.source.as_ref().is_some_and(is_above));
        let milestones = milestones.iter().filter(|it| !is_before(it)).map(|it| &it.id);
        let activities = activities.iter().filter(|it| it.end.is_none_or(|end| end >= from)).map(|it| &*it.id);
        let spoils = milestones.chain(activities).cloned().collect();
        ClockStep { back: -self.by, source: Some(source), spoils }
    }
}
