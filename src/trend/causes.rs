//! Makes one change of each cause. `blame` groups those that came together, as it does for `check`.

use std::cmp::Reverse;

use super::change::{Change, Kind, Subject};
use super::run::{PastRun, Timed};
use super::search::Search;
use crate::blame::{Loss, Role, Service, blame, changed_facts, is_the_same_image};
use crate::id::{ActivityId, ActivityKind};
use crate::learn::Part;
use crate::stats::median;
use crate::time::{Elapsed, covered};
use crate::tuning::{FEWEST_STEPS, MOST_OF_THE_LOSS, SAME_MOMENT};

/// A step or an activity with this share of the deploy is a large one.
const LARGE: f64 = 0.02;
/// Far deeper than any real nesting.
const DEEPEST: usize = 8;

/// `timed` are the shifts and creeps of single series.
pub fn by_cause(search: &Search, mut timed: Vec<Change>, came_or_went: Vec<Change>) -> Vec<Change> {
    let mut changes = Vec::from_iter(creep_of_all(search, &mut timed));
    changes.extend(of_presence(search, came_or_went, &mut timed));
    let mut single = Vec::new();
    for change in timed.iter_mut() {
        add_facts(search, change);
    }
    timed.sort_by_key(|change| Reverse(change.lost().abs()));
    while let Some(worst) = timed.first().cloned() {
        let is_with_it = |it: &mut Change| is_at_one_time(&worst, it) && is_slower(it) == is_slower(&worst);
        let mut together = vec![timed.remove(0)];
        together.extend(timed.extract_if(.., is_with_it));
        single.extend(blamed(search, &together, slow_run(&worst)));
    }
    changes.extend(of_the_machine(search, &mut single));
    changes.extend(single);
    // Many small changes, each under the floor, show only in the whole.
    for mut change in search.changes_in(&Subject::Span, &search.whole) {
        if !is_explained(search, &change, &changes) {
            add_facts(search, &mut change);
            changes.push(change);
        }
    }
    changes
}

fn is_slower(change: &Change) -> bool {
    change.lost() > Elapsed::ZERO
}

fn is_at_one_time(a: &Change, b: &Change) -> bool {
    match (a.kind == Kind::Creep, b.kind == Kind::Creep) {
        (false, false) => a.runs.start.abs_diff(b.runs.start) <= SAME_MOMENT,
        (true, true) => {
            2 * a.runs.end.min(b.runs.end).saturating_sub(a.runs.start.max(b.runs.start))
                > a.runs.len().min(b.runs.len())
        }
        _ => false,
    }
}

/// A run in which it took the longer of its two times.
fn slow_run(change: &Change) -> usize {
    match (change.kind == Kind::Creep, is_slower(change) || change.kind == Kind::Came) {
        (_, true) => change.runs.end - 1,
        (true, false) => change.runs.start,
        (false, false) => change.runs.start.saturating_sub(1),
    }
}

/// Whether the two ran side by side in that run. Whole seconds let neighbours seem to overlap a little.
fn overlap(a: &Change, b: &Change, run: usize) -> bool {
    let (a, b) = (a.series.interval(run), b.series.interval(run));
    covered(a, [b]) >= (a.1 - a.0).min(b.1 - b.0).times(MOST_OF_THE_LOSS).max(Elapsed::millis(1))
}

fn activity(change: &Change) -> Option<(&ActivityId, Part)> {
    if let Subject::Activity { id, part, .. } = &change.subject { Some((id, *part)) } else { None }
}

/// It and those around it, the innermost first.
fn inside_out<'a>(run: &'a PastRun, id: &ActivityId) -> impl Iterator<Item = &'a Timed> + use<'a> {
    std::iter::successors(run.activity(id), |it| run.activity(it.parent.as_ref()?)).take(DEEPEST)
}

/// As it was in that run. A speed-up is blamed like the slowdown that it undid.
fn loss(search: &Search, change: &Change, run: usize) -> Loss {
    let ((begin, end), lost) = (change.series.interval(run), change.lost().abs().max(Elapsed::millis(2)));
    let (role, kind, owner) = match activity(change) {
        Some((id, part)) => {
            let owners = inside_out(&search.runs[run], id)
                .map(|it| &it.id)
                .take_while(|it| *it == id || it.kind().is_in_cluster);
            (Role::of_part(id.kind(), part), Some(id.kind()), Some(owners.last().unwrap_or(id).clone()))
        }
        None => (Role::of_step(change.ids().iter().all(|id| search.scenario.policy.is_control_plane(id))), None, None),
    };
    // A change has no limit, and is explained by whatever holds most of it.
    let margin = lost.times(1.0 - MOST_OF_THE_LOSS);
    let is_a_claim = activity(change).is_some_and(|(id, _)| id.is_a_claim());
    let service = change.blames_the_network().then_some(Service::Images).or(is_a_claim.then_some(Service::Volumes));
    Loss { role, kind, owner, begin, end, lost, margin, service }
}

/// One change for each group that `blame` makes of changes that came `together`.
fn blamed(search: &Search, together: &[Change], run: usize) -> Vec<Change> {
    let losses: Vec<Loss> = together.iter().map(|change| loss(search, change, run)).collect();
    let mut changes = Vec::new();
    for group in blame(&losses) {
        let mut change = together[group.members[0]].clone();
        let mut others: Vec<Change> = group.members[1..].iter().map(|place| together[*place].clone()).collect();
        // Beside an activity, a step adds nothing.
        others.retain(|other| activity(&change).is_none() || activity(other).is_some());
        if change.blames_the_network() {
            for pull in others.iter().filter(|other| other.blames_the_network()) {
                (change.before, change.after) = (change.before + pull.before, change.after + pull.after);
            }
        }
        add_ids(&mut change, &others);
        changes.push(change);
    }
    changes
}

fn add_ids(change: &mut Change, others: &[Change]) {
    let mut known: std::collections::HashSet<_> = change.ids().into_iter().collect();
    change.with.extend(others.iter().flat_map(Change::ids).filter(|id| known.insert(id.clone())));
}

/// Where several things creep through the same runs, the deploy does. A noisy one shows that as shifts, which are
/// taken into it if its rate accounts for them.
fn creep_of_all(search: &Search, timed: &mut Vec<Change>) -> Option<Change> {
    let worst = timed.iter().filter(|it| it.kind == Kind::Creep).max_by_key(|it| it.lost().abs())?.clone();
    let is_like_it = |it: &&Change| is_at_one_time(&worst, it) && is_slower(it) == is_slower(&worst);
    let growth = |it: &Change| ((it.after + search.floor).over(it.before + search.floor)).ln() / it.runs.len() as f64;
    let rate = median(timed.iter().filter(is_like_it).map(growth))?;
    let runs = timed.iter().filter(is_like_it).map(|it| it.runs.clone()).max_by_key(ExactSizeIterator::len)?;
    let is_part_of_it = |it: &Change| {
        let stays = |left: &Change| is_at_one_time(it, left) && is_slower(left) == is_slower(it);
        let since_start = |run: usize| rate * (run.clamp(runs.start, runs.end) - runs.start) as f64;
        is_like_it(&it) || (runs.contains(&it.runs.start) && !search.changes_without(it, since_start).iter().any(stays))
    };
    let is_part: Vec<bool> = timed.iter().map(is_part_of_it).collect();
    let [before, after] = [search.whole.beside(runs.start)[1], search.whole.beside(runs.end)[0]];
    let is_elsewhere = |(it, is_part): (&Change, &bool)| {
        *is_part && !overlap(&worst, it, slow_run(&worst)) && it.subject != worst.subject
    };
    let has_others = timed.iter().zip(&is_part).any(is_elsewhere);
    let shifts = timed.iter().zip(&is_part).filter(|(it, is_part)| !**is_part && runs.contains(&it.runs.start));
    let unexplained = after - before - shifts.map(|(it, _)| it.lost()).sum();
    if !has_others && unexplained.abs() < worst.lost().abs().times(1.25) {
        return None;
    }
    let mut is_part = is_part.into_iter();
    let mut parts: Vec<Change> = timed.extract_if(.., |_| is_part.next() == Some(true)).collect();
    parts.sort_by_key(|it| (activity(it).is_none(), Reverse(it.lost().abs())));
    let (with, changed, series) = (Vec::new(), Vec::new(), search.whole.clone());
    // The whole may be too noisy to show the slope that its parts do.
    let (before, after) =
        if (unexplained > Elapsed::ZERO) == is_slower(&worst) && unexplained.abs() >= worst.lost().abs() {
            (before, before + unexplained)
        } else {
            (before, before.times((rate * runs.len() as f64).exp()))
        };
    let mut change = Change { kind: Kind::Creep, subject: Subject::Span, runs, before, after, with, changed, series };
    add_ids(&mut change, &parts);
    Some(change)
}

/// One change for all that came in a run, and one for all that went, with the shifts that this made.
fn of_presence(search: &Search, mut all: Vec<Change>, timed: &mut Vec<Change>) -> Vec<Change> {
    all.sort_by_cached_key(|it| {
        let level = activity(it).map(|(id, _)| id.kind());
        (
            it.runs.start,
            it.kind == Kind::Went,
            level.is_none(),
            level != Some(ActivityKind::Release),
            Reverse(it.lost().abs()),
        )
    });
    let mut changes = Vec::new();
    for group in all.chunk_by(|a, b| (a.kind, a.runs.start) == (b.kind, b.runs.start)) {
        let (mut change, run) = (group[0].clone(), slow_run(&group[0]));
        add_ids(&mut change, &group[1..]);
        let is_around = |shift: &mut Change| {
            let (begin, end) = shift.series.interval(run);
            let mut members = group.iter().map(|it| it.series.interval(run));
            is_at_one_time(&change, shift) && members.any(|(from, to)| from <= end && begin <= to)
        };
        let shifts: Vec<Change> = timed.extract_if(.., is_around).collect();
        if activity(&change).is_some() {
            // What lies side by side costs only once.
            let intervals = group.iter().filter(|it| activity(it).is_some()).map(|it| it.series.interval(run));
            let all = covered((-Elapsed::seconds(1 << 40), Elapsed::seconds(1 << 40)), intervals);
            let is_alone = all <= change.lost().abs().times(2.0);
            let cost = if is_alone { change.lost().abs() } else { all };
            *(if change.kind == Kind::Came { &mut change.after } else { &mut change.before }) = cost;
        } else if let Some(shift) = shifts.into_iter().max_by_key(|it| it.lost().abs()) {
            (change.before, change.after, change.series) = (shift.before, shift.after, shift.series);
        } else {
            [change.before, change.after] = search.whole.beside(change.runs.start);
            change.series = search.whole.clone();
        }
        add_facts(search, &mut change);
        changes.push(change);
    }
    changes
}

/// When most large things shift in one run, it is the machine or the platform that changed.
fn of_the_machine(search: &Search, single: &mut Vec<Change>) -> Vec<Change> {
    let enough = FEWEST_STEPS.max(search.count_of_large(LARGE) / 2 + 1);
    let is_with =
        |a: &Change, b: &Change| a.kind == Kind::Shift && is_at_one_time(a, b) && is_slower(a) == is_slower(b);
    let mut changes = Vec::new();
    while let Some(first) = single.iter().find(|a| single.iter().filter(|b| is_with(a, b)).count() >= enough).cloned() {
        let parts: Vec<Change> = single.extract_if(.., |other| is_with(&first, other)).collect();
        let [before, mut after] = search.whole.beside(first.runs.start);
        if after == before {
            after = before + parts.iter().map(Change::lost).sum();
        }
        let (subject, series) = (Subject::Span, search.whole.clone());
        let mut change = Change { subject, before, after, with: Vec::new(), changed: Vec::new(), series, ..first };
        add_ids(&mut change, &parts);
        add_facts(search, &mut change);
        changes.push(change);
    }
    changes
}

impl Change {
    /// It is a pull of the same image as ever.
    pub fn blames_the_network(&self) -> bool {
        activity(self).is_some_and(|(id, _)| is_the_same_image(id.kind(), &self.changed))
    }
}

/// Whether the others make up most of a change of the whole. Its noise may put it many runs from them.
fn is_explained(search: &Search, whole: &Change, others: &[Change]) -> bool {
    let beside: Vec<_> = search
        .whole
        .lines()
        .filter(|[first, last]| first.0 < whole.runs.end && last.0 + 1 >= whole.runs.start)
        .collect();
    let (Some([first, _]), Some([_, last])) = (beside.first(), beside.last()) else { return true };
    let near = others.iter().filter(|it| it.runs.start <= last.0 + 1 && it.runs.end > first.0);
    let explained: Elapsed = near.filter(|it| is_slower(it) == is_slower(whole)).map(Change::lost).sum();
    explained.abs() >= whole.lost().abs().times(MOST_OF_THE_LOSS)
        || others.iter().any(|it| is_at_one_time(it, whole) && is_slower(it) == is_slower(whole))
}

/// Also finds what it lies within.
fn add_facts(search: &Search, change: &mut Change) {
    let runs = search.runs;
    let slow = &runs[slow_run(change)];
    if let Subject::Activity { id, within, .. } = &mut change.subject {
        *within = inside_out(slow, id).skip(1).map(|it| it.id.clone()).collect();
        within.reverse();
    }
    let (start, end) = (change.runs.start, change.runs.end);
    // A shift may be placed a run or two off.
    for margin in [1, SAME_MOMENT] {
        let (before, after) = (&runs[start.saturating_sub(margin)], &runs[runs.len().min(end + margin - 1) - 1]);
        change.changed = changed_facts([(None, &before.versions, &after.versions)]);
        let (Some((id, _)), Kind::Shift | Kind::Creep) = (activity(change), change.kind) else {
            return;
        };
        let owners = inside_out(after, id).filter(|it| it.id == *id || it.id.kind().is_in_cluster);
        let facts = changed_facts(
            owners.filter_map(|now| Some((Some(now.id.kind()), &*before.activity(&now.id)?.facts, &*now.facts))),
        );
        if !facts.is_empty() {
            change.changed.splice(..0, facts);
            return;
        }
    }
}
