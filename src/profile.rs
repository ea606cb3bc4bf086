//! Where one run's time went: its critical path, the causes, and what shortening each thing would save. Pure.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use crate::id::{ActivityId, ActivityKind, Id};
use crate::learn::{Named, named, named_activities};
use crate::scenario::Scenario;
use crate::time::{Elapsed, covered};
use crate::timeline::{Activity, Cause, Stretch, Timeline, Tree};
use crate::tuning::BURST;

/// What starts within this of another was started with it.
const TOGETHER: Elapsed = Elapsed::seconds(2);

pub struct Profile {
    /// Without what policy ignores.
    pub timeline: Timeline,
    pub begin: Elapsed,
    pub whole: Elapsed,
    /// The longest first. They add up to the whole.
    pub path: Vec<Link>,
    /// The largest first. They add up to the whole too.
    pub uses: Vec<(Use, Elapsed)>,
    /// What ran beside the path, the nearest to being on it first.
    pub beside: Vec<Beside>,
}

/// One thing on the critical path.
pub struct Link {
    pub subject: Subject,
    pub start: Elapsed,
    /// The time that it has on the path.
    pub own: Elapsed,
    /// What the deploy would gain if it took no time. That is less where other work would then be last.
    pub saves: Elapsed,
    pub uses: Vec<(Use, Elapsed)>,
    /// When it was on the path. Idle time comes in many pieces.
    pub stretches: Vec<(Elapsed, Elapsed)>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Subject {
    Activity(ActivityId),
    /// The wait between two milestones, in which no activity ran.
    Step {
        after: Option<Id>,
        ends: Vec<Id>,
    },
    Idle,
}

/// What time went to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    Cause(Cause),
    /// An activity's time without its children's.
    Own(ActivityKind),
    Step,
    Idle,
}

pub struct Beside {
    pub id: ActivityId,
    pub start: Elapsed,
    pub took: Elapsed,
    /// How much later it could end before the deploy does.
    pub slack: Elapsed,
}

pub fn without_ignored(mut timeline: Timeline, scenario: &Scenario) -> Timeline {
    let judged = named_activities(&timeline, &Tree::of(&timeline.activities), &scenario.policy);
    timeline.activities = judged.into_iter().map(|it| it.activity.clone()).collect();
    timeline.milestones =
        named(&timeline, scenario).into_iter().map(|Named { milestone, .. }| milestone.clone()).collect();
    timeline
}

pub fn profile(timeline: Timeline) -> Profile {
    let (all, tree) = (&timeline.activities, Tree::of(&timeline.activities));
    let (begin, end) = timeline.extent();
    let leading = tree.leading(all);
    let mut links: HashMap<Subject, (Elapsed, BTreeMap<Use, Elapsed>)> = HashMap::new();
    let mut stretches: HashMap<Subject, Vec<(Elapsed, Elapsed)>> = HashMap::new();
    // When each leading activity joins the path and leaves it.
    let mut on_path: BTreeMap<usize, (Elapsed, Elapsed)> = BTreeMap::new();
    for stretch in tree.critical_path(all, (begin, end)) {
        let parts = match stretch.place {
            None => between_milestones(&timeline, stretch),
            Some(place) => {
                let around = || [place].into_iter().chain(tree.ancestors(place));
                let lead = around().find(|it| leading.binary_search(it).is_ok()).unwrap_or(place);
                on_path.entry(lead).or_insert((stretch.begin, stretch.end)).1 = stretch.end;
                let uses = uses(around().map(|it| &all[it]), stretch);
                uses.into_iter()
                    .map(|(it, time)| (Subject::Activity(all[lead].id.clone()), stretch.begin, it, time))
                    .collect()
            }
        };
        for (subject, start, used_for, time) in parts {
            let end = if stretch.place.is_some() { stretch.end } else { start + time };
            let pieces = stretches.entry(subject.clone()).or_default();
            match pieces.last_mut() {
                Some((_, reached)) if *reached >= start => *reached = end,
                _ => pieces.push((start, end)),
            }
            let sum = links.entry(subject).or_insert((start, BTreeMap::new())).1.entry(used_for).or_default();
            *sum = *sum + time;
        }
    }

    let off_path = leading.iter().filter(|place| !on_path.contains_key(place)).map(|place| &all[*place]);
    let mut beside: Vec<Beside> = off_path.filter_map(|it| beside(it, all, &on_path, end)).collect();
    beside.sort_by_key(|it| (it.slack, Reverse(it.took)));
    let intervals: HashMap<&ActivityId, _> =
        on_path.iter().map(|(place, interval)| (&all[*place].id, *interval)).collect();
    let link = |(subject, (start, uses)): (Subject, (Elapsed, BTreeMap<Use, Elapsed>))| {
        let own = uses.values().copied().sum();
        let interval = if let Subject::Activity(id) = &subject { intervals[id] } else { (start, start + own) };
        let rivals = beside.iter().filter(|it| it.start < interval.1 && it.start + it.took + it.slack >= interval.1);
        Link {
            stretches: stretches[&subject].clone(),
            subject,
            start,
            own,
            saves: rivals.map(|it| it.slack).fold(own, Elapsed::min),
            uses: largest_first(uses),
        }
    };
    let mut path: Vec<Link> = links.into_iter().map(link).collect();
    path.sort_by_key(|link| (Reverse(link.own), link.start));
    let mut uses: BTreeMap<Use, Elapsed> = BTreeMap::new();
    for (used_for, time) in path.iter().flat_map(|link| &link.uses) {
        let sum = uses.entry(*used_for).or_default();
        *sum = *sum + *time;
    }
    Profile { begin, whole: end - begin, path, uses: largest_first(uses), beside, timeline }
}

fn largest_first(uses: BTreeMap<Use, Elapsed>) -> Vec<(Use, Elapsed)> {
    let mut uses: Vec<_> = uses.into_iter().filter(|(_, time)| *time > Elapsed::ZERO).collect();
    uses.sort_by_key(|(_, time)| Reverse(*time));
    uses
}

/// What a stretch went to. `around` are the activities that it lies in, the innermost first.
fn uses<'a>(mut around: impl Iterator<Item = &'a Activity>, stretch: Stretch) -> Vec<(Use, Elapsed)> {
    let (Some(activity), mut left) = (around.next(), stretch.end - stretch.begin) else { return Vec::new() };
    if activity.kind().is_a_download {
        return vec![(Use::Cause(Cause::Pull), left)];
    }
    // A workload's causes come one after another.
    let (mut uses, mut from) = (Vec::new(), activity.start);
    for (cause, time) in &activity.causes {
        let inside = covered((stretch.begin, stretch.end), [(from, from + *time)]).min(left);
        uses.push((Use::Cause(*cause), inside));
        (from, left) = (from + *time, left - inside);
    }
    uses.push((Use::Own(activity.kind()), left));
    uses
}

/// A stretch with no activity is cut into steps at its milestones. After the last, nothing ran.
fn between_milestones(timeline: &Timeline, stretch: Stretch) -> Vec<(Subject, Elapsed, Use, Elapsed)> {
    let all = &timeline.milestones;
    let (first, end) = [stretch.begin, stretch.end].map(|at| all.partition_point(|it| it.offset <= at)).into();
    let (mut parts, mut from) = (Vec::new(), stretch.begin);
    let mut after = all[..first].last().map(|it| it.id.clone());
    for burst in all[first..end].chunk_by(|a, b| b.offset - a.offset < BURST) {
        let (ends, last) = (burst.iter().map(|it| it.id.clone()).collect(), &burst[burst.len() - 1]);
        // Between two activities, a milestone in a short gap is chance.
        if timeline.activities.is_empty() || last.offset - from >= TOGETHER {
            parts.push((Subject::Step { after, ends }, from, Use::Step, last.offset - from));
            from = last.offset;
        }
        after = Some(last.id.clone());
    }
    if from < stretch.end {
        parts.push((Subject::Idle, from, Use::Idle, stretch.end - from));
    }
    parts
}

/// What was started together with one on the path is taken to be waited for with it, and anything else at the deploy's end.
fn beside(
    it: &Activity,
    all: &[Activity],
    on_path: &BTreeMap<usize, (Elapsed, Elapsed)>,
    end: Elapsed,
) -> Option<Beside> {
    let (start, own_end) = it.interval()?;
    let is_its_peer = |(place, (from, to)): &(&usize, &(Elapsed, Elapsed))| {
        all[**place].kind() == it.kind() && (start - *from).abs() <= TOGETHER && *to >= own_end
    };
    let due = on_path.iter().find(is_its_peer).map_or(end, |(_, (_, to))| *to);
    (own_end - start >= BURST).then(|| Beside { id: it.id.clone(), start, took: own_end - start, slack: due - own_end })
}
