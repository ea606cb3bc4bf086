//! Pairs the marks in a log into activities.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{Origin, Sighting};
use crate::extract::assemble::Log;
use crate::extract::assemble::clocks::{Reading, RunClock};
use crate::extract::assemble::pods::Pod;
use crate::extract::marks::Mark;
use crate::id::{ActivityId, ActivityKind};
use crate::scenario::{ActivityRule, Edge, Scenario};
use crate::text::Text;
use crate::time::{Elapsed, Instant};
use crate::timeline::{Activity, Cause};

/// A timer's stamp is cut to the second, so the sum of the times that it states is finer while it stays this near.
const TIMER_DRIFT: Elapsed = Elapsed::millis(1500);

/// A mark on the run's clock.
struct Timed<'a> {
    mark: &'a Mark,
    log: &'a Log<'a>,
    at: Option<Instant>,
    /// The time of its log's last record.
    log_end: Option<Instant>,
    whole_seconds: bool,
}

impl Timed<'_> {
    fn id(&self) -> Option<ActivityId> {
        let id = self.mark.id.as_ref()?;
        Some(match id.strip_prefix("infra:") {
            Some(address) => format!("infra:{}", self.log.stream.in_unit(address)).into(),
            None => id.clone(),
        })
    }
}

/// The marks of one activity.
#[derive(Default)]
struct Pair<'a> {
    begin: Option<&'a Timed<'a>>,
    /// Its own end, or the begin of the next.
    end: Option<&'a Timed<'a>>,
    /// Its start and end by a timer, which is believed over the stamps of the other two.
    by_timer: Option<(Instant, Option<Instant>)>,
    /// What ends it if nothing else does.
    or_end: Option<&'a Timed<'a>>,
}

pub fn in_logs(logs: &[Log], clock: &RunClock, readings: &[Reading], scenario: &Scenario) -> Vec<Sighting> {
    let mut logs: Vec<(&Log, Reading)> = logs.iter().zip(readings.iter().copied()).collect();
    // An activity may begin in one rotated file and end in the next.
    logs.sort_by_cached_key(|(log, reading)| log.stream.edges.map(|(_, last)| clock.instant(log, *reading, last).0));
    let mut lanes: BTreeMap<_, Vec<Timed>> = BTreeMap::new();
    for (log, reading) in logs {
        let is_a_console = log.stream.wrappers.are_only_a_consoles() && Pod::of(log).is_none();
        for mark in &log.stream.marks.all {
            let rule = &scenario.activities[mark.rule.0];
            if rule.only_in_console && !is_a_console {
                continue;
            }
            let time = mark.place.when.map(|when| clock.instant(log, reading, when));
            let log_end = log.stream.edges.map(|(_, last)| clock.instant(log, reading, last).0);
            let timed =
                Timed { mark, log, log_end, at: time.map(|(at, _)| at), whole_seconds: time.is_some_and(|(_, it)| it) };
            // Several runs of Ansible write to one log file.
            let pid = if rule.in_turn { mark.place.pid } else { None };
            lanes.entry((mark.rule, log.live_stream(), pid)).or_default().push(timed);
        }
    }
    let mut sightings = Vec::new();
    for (lane, ((index, ..), marks)) in lanes.iter_mut().enumerate() {
        let rule = &scenario.activities[index.0];
        if rule.lasted.is_some() && !rule.in_turn && marks.iter().all(|it| it.at.is_none()) {
            lay_out(marks);
        }
        sightings.extend(pairs(marks, rule).iter().filter_map(|pair| pair.sighting(rule, lane)));
        sightings.extend(marks.iter().filter(|it| it.mark.edge == Edge::Present).filter_map(|it| left_alone(it, rule)));
    }
    leave_out_earlier_releases(&mut sightings);
    end_commands_with_their_releases(&mut sightings);
    // A summary repeats what has better times already.
    let dated: HashSet<ActivityId> =
        sightings.iter().filter(|it| it.is_timed && !it.start.is_undated()).map(|it| it.rest.id.clone()).collect();
    sightings.retain(|it| !it.is_timed || !it.start.is_undated() || !dated.contains(&it.rest.id));
    sightings
}

/// `helm status` prints what an install does. A release that began before its job's first step is not that job's.
fn leave_out_earlier_releases(sightings: &mut Vec<Sighting>) {
    let path = |it: &Sighting| it.rest.source.as_ref().map(|source| source.path.clone());
    let mut first_steps: HashMap<Option<Text>, Instant> = HashMap::new();
    for step in sightings.iter().filter(|it| it.rest.kind() <= ActivityKind::Command && !it.start.is_undated()) {
        first_steps.entry(path(step)).and_modify(|first| *first = step.start.min(*first)).or_insert(step.start);
    }
    sightings.retain(|it| {
        let is_earlier = first_steps.get(&path(it)).is_some_and(|first| it.start + TIMER_DRIFT < *first);
        !(it.rest.kind() == ActivityKind::Release && !it.start.is_undated() && is_earlier)
    });
}

/// The last of several that run in the background is followed by no trace until all have ended, but its own release says more.
fn end_commands_with_their_releases(sightings: &mut [Sighting]) {
    let line = |it: &Sighting| it.rest.source.as_ref().map(|source| (source.path.clone(), source.line));
    let releases = sightings.iter().filter(|it| it.rest.kind() == ActivityKind::Release);
    let ends: HashMap<_, Instant> = releases.filter_map(|it| Some((line(it)?, it.end?))).collect();
    for command in sightings.iter_mut().filter(|it| it.rest.kind() == ActivityKind::Command) {
        if let Some(end) = line(command).and_then(|line| ends.get(&line)) {
            command.end = command.end.min(Some(*end));
        }
    }
}

/// Gives the marks of a console with no stamps the earliest times that their order and their durations allow.
fn lay_out(marks: &mut [Timed]) {
    let (mut now, mut begun) = (Instant::UNDATED, HashMap::new());
    for timed in marks {
        match (timed.mark.edge, timed.mark.lasted) {
            (Edge::Begin, _) => timed.at = Some(*begun.entry(&timed.mark.key).or_insert(now)),
            (Edge::Present, _) => timed.at = Some(now),
            (Edge::End, Some(lasted)) => {
                let end = begun.remove(&timed.mark.key).unwrap_or(now) + lasted;
                (timed.at, timed.whole_seconds, now) = (Some(end), lasted.as_micros() % 1_000_000 == 0, now.max(end));
            }
            _ => {}
        }
    }
}

fn left_alone(timed: &Timed, rule: &ActivityRule) -> Option<Sighting> {
    let rest = Activity { id: timed.id()?, seen_in: rule.source.clone(), ..Activity::default() };
    let mut sighting = Sighting::new(rest, Origin::Log, Instant::UNDATED, None);
    sighting.leave_untimed();
    Some(sighting)
}

fn pairs<'a>(marks: &'a [Timed<'a>], rule: &ActivityRule) -> Vec<Pair<'a>> {
    let mut pairs: Vec<Pair> = Vec::new();
    let mut open: HashMap<&Text, usize> = HashMap::new();
    let mut timer = None;
    for (place, timed) in marks.iter().enumerate() {
        let key = timed.mark.key.as_ref();
        // A retry that refreshes a resource and then leaves it alone has found the work done.
        if matches!(timed.mark.edge, Edge::Present | Edge::Begin) && timed.mark.id.is_some() {
            for pair in open.values() {
                let pair = &mut pairs[*pair];
                let is_the_same = pair.begin.is_some_and(|begin| begin.mark.id == timed.mark.id);
                if is_the_same && pair.or_end.is_none_or(|end| end.mark.edge == Edge::Present) {
                    pair.or_end = Some(timed).filter(|it| it.mark.edge == Edge::Present);
                }
            }
        }
        match timed.mark.edge {
            Edge::Begin => {
                if rule.in_turn {
                    end_last(&mut pairs, timed);
                } else if key.is_some_and(|key| *open.entry(key).or_insert(pairs.len()) != pairs.len()) {
                    continue;
                }
                pairs.push(Pair { begin: Some(timed), ..Pair::default() });
            }
            Edge::End => match key {
                Some(key) if !rule.in_turn => match open.remove(key) {
                    Some(place) => pairs[place].end = Some(timed),
                    None => pairs.push(Pair { end: Some(timed), ..Pair::default() }),
                },
                _ if rule.in_turn => end_last(&mut pairs, timed),
                _ if rule.pair_by.is_none() => open.drain().for_each(|(_, place)| pairs[place].end = Some(timed)),
                _ => {}
            },
            Edge::OrEnd => {
                if let Some(last) = pairs.last_mut() {
                    last.or_end = Some(timed);
                }
            }
            // profile_roles repeats the line of profile_tasks, just below it and again in its own summary.
            Edge::Timer if repeats_a_timer(timed.mark, &marks[..place]) => {}
            Edge::Timer => timer = apply_timer(&mut pairs, timed, timer),
            Edge::Remember | Edge::Cancel | Edge::CancelNext | Edge::Present => {}
        }
    }
    // The last task of a playbook that hung has only the timer's line beside it.
    if let Some((last, at)) = pairs.last_mut().filter(|last| last.by_timer.is_none() && last.end.is_none()).zip(timer) {
        last.by_timer = Some((last.begin.and_then(|begin| begin.at).unwrap_or(at), None));
    }
    pairs
}

/// Below a banner the two may differ, since one of them also counts the time before the first task.
fn repeats_a_timer(timer: &Mark, earlier: &[Timed]) -> bool {
    let follows = |below: &Mark, above: &Mark| above.last_line + 1 == below.place.line;
    match earlier {
        [.., banner, above] if above.mark.edge == Edge::Timer => {
            let is_as_long = |(own, other): (Elapsed, Elapsed)| (own - other).abs() < TIMER_DRIFT.times(0.05);
            let is_below_a_banner =
                banner.mark.edge == Edge::Begin && follows(above.mark, banner.mark) && follows(timer, above.mark);
            is_below_a_banner || timer.lasted.zip(above.mark.lasted).is_some_and(is_as_long)
        }
        _ => false,
    }
}

fn end_last<'a>(pairs: &mut [Pair<'a>], end: &'a Timed<'a>) {
    if let Some(last) = pairs.last_mut() {
        last.end.get_or_insert(end);
    }
}

/// A timer's line comes when a task begins, and has the length of the one before. It stands just below the new task's
/// banner, or above it where the banner is printed late. Gives the time of the line.
fn apply_timer(pairs: &mut [Pair], timer: &Timed, previous: Option<Instant>) -> Option<Instant> {
    let (stamp, lasted) = timer.at.zip(timer.mark.lasted)?;
    let summed = previous.map(|previous| previous + lasted).filter(|sum| (*sum - stamp).abs() < TIMER_DRIFT);
    let end = if timer.whole_seconds { summed.unwrap_or(stamp) } else { stamp };
    let is_below = |pair: &Pair| pair.begin.is_some_and(|begin| begin.mark.last_line + 1 == timer.mark.place.line);
    let skipped = usize::from(pairs.last().is_some_and(is_below));
    // With `summary_only` there is one line, which has the length of the whole playbook.
    let is_of_one_task =
        previous.is_some() || pairs.len() <= skipped + 1 || pairs.last().is_some_and(|it| it.end.is_none());
    if let Some(pair) = pairs.iter_mut().rev().nth(skipped).filter(|_| is_of_one_task) {
        pair.by_timer.get_or_insert((end - lasted, Some(end)));
    }
    Some(end)
}

impl Pair<'_> {
    fn sighting(&self, rule: &ActivityRule, lane: usize) -> Option<Sighting> {
        let closing = self.end.or(self.or_end);
        let own_end = closing.filter(|end| end.mark.edge != Edge::Begin);
        let with_the_log = self.begin.filter(|_| rule.ends_with_log).and_then(|begin| begin.log_end);
        let first = self.begin.or(own_end)?;
        let stated_start = || Some(own_end?.at? - own_end?.mark.lasted?);
        let (start, end) = match self.by_timer {
            Some(times) => times,
            None => (
                self.begin.and_then(|begin| begin.at).or_else(stated_start)?,
                closing.and_then(|end| end.at).or(with_the_log),
            ),
        };
        let marks = || self.begin.into_iter().chain(own_end).map(|timed| timed.mark);
        let is_rounded =
            first.whole_seconds || first.mark.whole_seconds || self.end.is_some_and(|end| end.whole_seconds);
        let mut rest = Activity {
            id: own_end.into_iter().chain(self.begin).find_map(Timed::id)?,
            whole_seconds: is_rounded && self.by_timer.is_none(),
            facts: marks().flat_map(|mark| mark.facts.clone()).collect(),
            seen_in: rule.source.clone(),
            source: Some(first.log.source(first.mark.place.line)),
            ..Activity::default()
        };
        if let Some((own, all)) = own_end.and_then(|end| end.mark.without_pulls).zip(end.map(|end| end - start)) {
            let own = own.min(all);
            let init = own_end.and_then(|end| end.mark.init).map(|init| init.min(all - own));
            rest.causes = [(Cause::Pull, all - own - init.unwrap_or_default()), (Cause::Start, own)].into();
            rest.causes.extend(init.map(|init| (Cause::Init, init)));
        }
        Some(Sighting {
            again: rule.again,
            lane: rule.in_turn.then_some(lane),
            ..Sighting::new(rest, Origin::Log, start, end)
        })
    }
}
