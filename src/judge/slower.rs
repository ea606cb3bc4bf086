//! The third question: is anything slower? `blame` groups the late timings by cause, and each group is a finding.

use std::collections::HashSet;

use super::comparison::Comparison;
use super::fault::{Fault, SlowActivity, SlowStep, Together};
use super::finding::Finding;
use super::timing::{StepTiming, Timing};
use super::together::{self, Pool};
use super::{added, processes, span, symptoms};
use crate::blame::{ChangedFact, Delay, Group, Loss, Role, Service, SlowNode, blame, changed_facts, is_the_same_image};
use crate::id::{ActivityId, Glob, Id};
use crate::learn::{ActivityIndex, NamedActivity, Part, Subject};
use crate::time::Elapsed;
use crate::timeline::Cause;
use crate::tuning::{BURST, MOST_OF_THE_LOSS};

/// Adds to the findings about what is broken or gone. A restart takes in what it made slow.
pub fn add_findings(comparison: &Comparison, accepted: &[Glob], findings: &mut Vec<Finding>) {
    let mut timings: Vec<&Timing> = comparison.timings().filter(|it| it.excuse.is_none()).collect();
    let broken_since = findings.iter().filter(|it| it.allowance.is_none()).find_map(|it| Some(it.chain()?.root.start));
    if let Some(since) = broken_since {
        timings.retain(|timing| !waited_for_what_is_broken(comparison, timing, since));
    }
    let new = added::added(comparison, findings);
    let mut slow = of_accepted_releases(comparison, accepted, &timings, new.as_ref());
    let taken: HashSet<Subject> = slow.iter().flat_map(|finding| finding.subjects.clone()).collect();
    timings.retain(|it| !taken.contains(&it.subject));
    slow.extend(by_cause(comparison, &timings, new.as_ref()));
    // A broken deploy lasts as long as its timeouts.
    let slow_span = if broken_since.is_none() { span::slow_span(comparison, &slow) } else { None };
    for finding in slow {
        if !processes::take_slowed(findings, &finding, comparison.run.timeline) {
            findings.push(finding);
        }
    }
    findings.extend(slow_span);
}

/// They are blamed apart from the rest of the cluster, so that to accept one release excuses no other.
fn of_accepted_releases(
    comparison: &Comparison,
    accepted: &[Glob],
    timings: &[&Timing],
    new: Option<&(Finding, Loss)>,
) -> Vec<Finding> {
    let (run, all) = (&comparison.activities, &comparison.run.timeline.activities);
    let is_named =
        |it: &&NamedActivity| accepted.iter().any(|glob| glob.matches(&it.name) || glob.matches(&it.activity.id));
    let named = run.found.iter().flatten().filter(is_named).filter(|it| it.activity.kind().is_in_cluster);
    let owners: HashSet<&ActivityId> =
        named.map(|it| &all[run.tree.owners(all, it.place).last().unwrap_or(it.place)].id).collect();
    if owners.is_empty() {
        return Vec::new();
    }
    let is_accepted = |subject: Subject| owner(comparison, subject).map(|owner| owners.contains(owner));
    let timings: Vec<&Timing> = timings.iter().copied().filter(|it| is_accepted(it.subject) != Some(false)).collect();
    let mut findings = by_cause(comparison, &timings, new);
    findings.retain(|it| matches!(it.fault, Fault::SlowActivity(_)) && is_accepted(it.subjects[0]) == Some(true));
    findings
}

/// The release of something in the cluster, or else its workload, or else itself.
fn owner<'a>(comparison: &Comparison<'a>, subject: Subject) -> Option<&'a ActivityId> {
    let (run, all) = (&comparison.activities, &comparison.run.timeline.activities);
    let found = run.found[subject.activity()?].as_ref().filter(|it| it.activity.kind().is_in_cluster)?;
    Some(&all[run.tree.owners(all, found.place).last().unwrap_or(found.place)].id)
}

/// What `blame` is told of.
enum Suspect<'a> {
    Alone(&'a Timing),
    Together(&'a Pool<'a>),
    New(&'a Finding),
}

/// One finding for each cause of what is late among those `timings`.
fn by_cause(comparison: &Comparison, timings: &[&Timing], new: Option<&(Finding, Loss)>) -> Vec<Finding> {
    let pools = together::slow_pools(comparison, timings);
    if pools.is_empty() && new.is_none() && !timings.iter().any(|it| it.is_late()) {
        return Vec::new();
    }
    let mut shared = Vec::from_iter(together::slow_registry(comparison, timings));
    shared.extend(pools.iter().map(|pool| pool.service));
    let (mut suspects, mut losses) = (Vec::new(), Vec::new());
    for &timing in timings.iter().filter(|it| it.lost() > Elapsed::ZERO) {
        let loss = loss(comparison, timing);
        let service = loss.service.or(together::service(comparison, timing).filter(|it| shared.contains(it)));
        suspects.push(Suspect::Alone(timing));
        losses.push(Loss { service, ..loss });
    }
    for pool in &pools {
        let (Delay { begin, end, lost }, service) = (pool.delay, Some(pool.service));
        suspects.push(Suspect::Together(pool));
        let of_the_worst = loss(comparison, pool.members[0]);
        losses.push(Loss { owner: None, begin, end, lost, margin: Elapsed::ZERO, service, ..of_the_worst });
    }
    if let Some((finding, loss)) = new {
        suspects.push(Suspect::New(finding));
        losses.push(loss.clone());
    }

    let finding = |Group { members, delay }: Group| {
        let (mut group, mut together) = (Vec::<&Timing>::new(), None);
        for place in &members {
            match suspects[*place] {
                Suspect::Alone(timing) => group.push(timing),
                Suspect::Together(pool) => {
                    group.extend(&pool.members);
                    if losses[members[0]].service == Some(pool.service) {
                        together = Some(pool.together);
                    }
                }
                Suspect::New(_) => {}
            }
        }
        let finding = match (&suspects[members[0]], group.first().map(|blamed| blamed.subject)) {
            (Suspect::New(finding), _) => (*finding).clone(),
            (_, Some(Subject::Part(index, part))) => of_activity(comparison, index, part, &group, together)?,
            _ => of_step(comparison, &group)?,
        };
        Some(Finding { subjects: group.iter().map(|it| it.subject).collect(), delay: Some(delay), ..finding })
    };
    blame(&losses).into_iter().filter_map(finding).collect()
}

/// A command such as `kubectl rollout status` runs until its timeout when the rollout is broken, and is not to blame for that.
fn waited_for_what_is_broken(comparison: &Comparison, timing: &Timing, broken_since: Elapsed) -> bool {
    let found = timing.subject.activity().and_then(|index| comparison.activities.found[index].as_ref());
    found.is_some_and(|it| !it.activity.kind().is_in_cluster)
        && timing.end - broken_since >= timing.lost().times(MOST_OF_THE_LOSS)
}

pub fn loss(comparison: &Comparison, timing: &Timing) -> Loss {
    let (begin, end, lost, margin) = (timing.begin, timing.end, timing.lost(), timing.margin());
    let is_of_the_control_plane =
        timing.subject.step().is_some_and(|index| comparison.past.milestones[index].control_plane);
    let role = Role::of_step(is_of_the_control_plane);
    let mut loss = Loss { role, kind: None, owner: None, begin, end, lost, margin, service: None };
    let run = &comparison.activities;
    if let Subject::Part(index, part) = timing.subject
        && let Some(found) = &run.found[index]
    {
        let (all, kind) = (&run.timeline.activities, found.activity.kind());
        (loss.role, loss.kind) = (Role::of_part(kind, part), Some(kind));
        loss.owner = Some(all[run.tree.owners(all, found.place).last().unwrap_or(found.place)].id.clone());
        let is_the_same = kind.is_a_download && is_the_same_image(kind, &what_changed(comparison, found.place));
        if is_the_same || blamed_node(comparison, timing).is_some() {
            loss.service = Some(Service::Images);
        } else if found.activity.id.is_a_claim() {
            loss.service = Some(Service::Volumes);
        }
    }
    loss
}

/// The run's slow node, if that timing is of pulls that it made, and it lost much of the time.
fn blamed_node(comparison: &Comparison, timing: &Timing) -> Option<SlowNode> {
    let (run, Subject::Part(index, part)) = (&comparison.activities, timing.subject) else { return None };
    let (node, found) = (run.slow_node.as_ref()?, run.found[index].as_ref()?);
    let has_pulled = part == Part::Cause(Cause::Pull) || found.activity.by_node.contains_key(&node.name);
    (has_pulled && node.took - node.others >= timing.lost().times(MOST_OF_THE_LOSS)).then(|| node.clone())
}

fn steps_of<'a>(comparison: &'a Comparison, group: &[&Timing]) -> Vec<&'a StepTiming> {
    let mut steps: Vec<&StepTiming> =
        group.iter().filter_map(|it| comparison.steps[it.subject.step()?].as_ref()).collect();
    steps.sort_by_key(|step| (step.subject != group[0].subject, step.end));
    steps
}

/// The first of the `steps` is to blame.
fn slow_step(comparison: &Comparison, steps: &[&StepTiming]) -> Option<SlowStep> {
    let (run, blamed) = (&comparison.run, steps.first()?);
    Some(SlowStep {
        after: run.name(blamed.after),
        milestones: steps.iter().map(|step| run.name(step.index)).collect(),
        figures: blamed.figures(),
        later: made_late(comparison, blamed, steps.iter().map(|step| step.end).max()?),
        symptoms: symptoms::unusual(comparison, |offsets| offsets.get(blamed.after).zip(offsets.get(blamed.index))),
    })
}

/// How many milestones after `end` are late by half of the loss or more, in the run as a whole and since the step began.
fn made_late(comparison: &Comparison, blamed: &StepTiming, end: Elapsed) -> usize {
    let lag = |step: &StepTiming| step.end - comparison.usual_offset(step.index);
    let lag_before = blamed.begin - comparison.usual_offset(blamed.after);
    let is_made_late = |step: &&StepTiming| {
        let is_later = comparison.usual_offset(step.index) >= comparison.usual_offset(blamed.index) + BURST;
        is_later && step.end > end && lag(step).min(lag(step) - lag_before) >= blamed.lost().times(MOST_OF_THE_LOSS)
    };
    comparison.step_timings().filter(is_made_late).count()
}

fn of_step(comparison: &Comparison, group: &[&Timing]) -> Option<Finding> {
    let (run, steps) = (&comparison.run, steps_of(comparison, group));
    let (slow, blamed) = (slow_step(comparison, &steps)?, steps[0]);
    let after = Some(slow.after.clone());
    // A new chart may make its milestone first and wait later, so anywhere inside the step will do.
    let new: Vec<_> =
        run.new_milestones().filter(|new| blamed.begin < new.offset && new.offset <= blamed.end).collect();
    let (source, ids, fault) = match new.first() {
        Some(first) => (first.source.clone(), new.iter().map(|new| new.id.clone()).collect(), Fault::Added(slow)),
        None => (run.source(blamed.index), slow.milestones.clone(), Fault::Slower(slow)),
    };
    Some(Finding { source, ..Finding::new(fault, after, ids) })
}

fn of_activity(
    comparison: &Comparison,
    index: ActivityIndex,
    part: Part,
    group: &[&Timing],
    together: Option<Together>,
) -> Option<Finding> {
    let (run, blamed) = (&comparison.activities, group[0]);
    let is_by_tolerance = part == Part::Whole;
    let index = if is_by_tolerance { innermost(comparison, index, blamed.lost()) } else { index };
    let (known, found) = (&comparison.model.activities.known[index], run.found[index].as_ref()?);
    let lost =
        |(cause, time): &(&Cause, &Elapsed)| **time - known.newest.causes.get(cause).copied().unwrap_or_default();
    let cause = match part {
        Part::Cause(cause) => Some(cause),
        _ if found.activity.kind().is_a_download => Some(Cause::Pull),
        _ if found.activity.id.is_a_claim() => Some(Cause::Volume),
        _ => found.activity.causes.iter().max_by_key(lost).map(|(cause, _)| *cause),
    };
    let reasons = found.activity.reasons.iter().filter(|it| it.cause.is_none() || it.cause == cause);
    let slow_node = group.iter().find_map(|it| blamed_node(comparison, it)).filter(|_| cause == Some(Cause::Pull));
    let mut owners = HashSet::from([owner(comparison, blamed.subject)]);
    let other_owners = group.iter().map(|it| owner(comparison, it.subject)).filter(|it| owners.insert(*it));
    let path = run.path(found.place);
    let changes = comparison.run.timeline.assessment.changes.iter();
    let changes = changes.filter(|it| path.iter().any(|link| link.id == it.id));
    let slow = SlowActivity {
        differences: changes.flat_map(|it| it.differences.clone()).collect(),
        together,
        other_owners: other_owners.flatten().map(ActivityId::to_id).collect(),
        reasons: reasons.map(|it| it.quote.clone()).collect(),
        slow_node,
        path,
        cause,
        figures: blamed.figures(),
        is_by_tolerance,
        late_step: if blamed.is_late() { None } else { slow_step(comparison, &steps_of(comparison, group)) },
        changed: what_changed(comparison, found.place),
        restarts: found.activity.restarts,
    };
    let mut named = HashSet::new();
    let activities = [index].into_iter().chain(group.iter().filter_map(|it| it.subject.activity()));
    let names = activities.filter(|index| named.insert(*index)).map(|index| run.name(index));
    let ids: Vec<Id> = slow.slow_node.iter().map(|node| node.id.to_id()).chain(names).collect();
    Some(Finding { source: found.activity.source.clone(), ..Finding::new(Fault::SlowActivity(slow.into()), None, ids) })
}

/// Goes down while one child holds most of the loss.
fn innermost(comparison: &Comparison, mut index: ActivityIndex, lost: Elapsed) -> ActivityIndex {
    let run = &comparison.activities;
    let loss =
        |index: ActivityIndex| Some(run.parts(index)?.whole() - comparison.model.activities.known[index].whole.usual);
    while let Some(found) = &run.found[index] {
        let children = run.tree.children(found.place).iter().filter_map(|place| run.index_at(*place));
        match children.max_by_key(|child| loss(*child)) {
            Some(child) if loss(child) > Some(lost.times(MOST_OF_THE_LOSS).max(Elapsed::ZERO)) => index = child,
            _ => break,
        }
    }
    index
}

/// Of the activity at that place, its workload and its release, against the newest run that has them.
fn what_changed(comparison: &Comparison, place: usize) -> Vec<ChangedFact> {
    let (run, all) = (&comparison.activities, &comparison.run.timeline.activities);
    changed_facts([place].into_iter().chain(run.tree.owners(all, place)).filter_map(|place| {
        let was = comparison.model.activities.known[run.index_at(place)?].newest;
        Some((Some(was.kind()), &was.facts, &all[place].facts))
    }))
}
