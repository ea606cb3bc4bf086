//! What went wrong with a workload during the deploy, although its last state is fine or it is gone.

use super::concern::Concern;
use super::context::Context;
use super::prospect::Prospect;
use super::workload::{explain, is_of_a_killing_probe};
use crate::graph::{Family, LocatedPod, Node};
use crate::object::Crash;
use crate::text::{Text, count};
use crate::time::{Elapsed, Instant};
use crate::timeline::{Remark, Standing};

/// A container that crashed has recovered once it has lived this much longer than it did then.
const LONGER_LIFE: Elapsed = Elapsed::seconds(10);
/// A crash this long after its start is no longer one of the deploy.
const SOON: Elapsed = Elapsed::seconds(5 * 60);

/// For a workload that is ready, idle or deleted.
pub fn concern(context: &Context, node: &Node) -> Option<Concern> {
    let family = node.family()?;
    let settled = |pod, what: &str, since| {
        let mut concern = explain(context, node, family, pod, since);
        concern.trouble.what = format!("{}, {what}", concern.trouble.what).into();
        (concern.trouble.standing, concern.prospect) = (Standing::Broken, Prospect::Settled);
        concern
    };
    if family.is_deleted {
        // Helm deletes a release or a hook that it has given up on.
        let pod = never_well(context, family, |_| true).filter(|_| context.deploy.has_failed())?;
        return Some(settled(Some(pod), "and was deleted", pod.0.object.created));
    }
    if let Some((since, pod)) = undone(context, family) {
        return Some(settled(pod, "and was rolled back", since));
    }
    let rollout = node.rollout()?;
    let (pod, crash) = crashes(context, node).find(|(pod, crash)| !has_recovered(context, *pod, crash))?;
    let mut concern =
        explain(context, node, family, Some(pod), rollout.start.max(context.window.since.min(crash.ended)));
    concern.trouble.standing = Standing::Broken;
    if has_outlived(context, pod, crash) {
        concern.trouble.what = Text::new("crashed after it was ready");
        concern.prospect = Prospect::Settled;
    }
    Some(concern)
}

pub fn remark(context: &Context, node: &Node) -> Option<Remark> {
    let ((_, pod), crash) = crashes(context, node).find(|((it, _), _)| it.object.past.is_some())?;
    let restarts = pod.containers.iter().fold(0, |sum: usize, it| sum.saturating_add(it.restarts as usize));
    let what = format!("was restarted {}, and then stayed up: {}", count(restarts, "time"), crash.words);
    Some(Remark { id: node.id.clone(), what: what.into() })
}

/// The pods that are ready now, and crashed during the deploy.
fn crashes<'a>(context: &Context, node: &Node<'a>) -> impl Iterator<Item = (LocatedPod<'a>, &'a Crash)> {
    let is_a_job = node.key.is("job");
    let pods = node.family().filter(|_| !is_a_job).map(Family::current_pods).unwrap_or_default();
    pods.into_iter().filter_map(move |it @ (located, pod)| {
        let crash =
            pod.crash.as_deref().filter(|_| located.object.status.is_ready() && !pod.is_gone && !pod.has_ended)?;
        let is_soon = crash.ended - crash.started? < SOON;
        (is_soon && context.window.has_moment(Some(crash.ended))).then_some((it, crash))
    })
}

fn has_outlived(context: &Context, (located, _): LocatedPod, crash: &Crash) -> bool {
    let life = crash.ended - crash.started.unwrap_or(crash.ended);
    located.object.status.ready_at().is_none_or(|ready| context.now - ready >= life + LONGER_LIFE)
}

/// A pod may restart until what it needs is up. Its probe then says that it has recovered, and with no probe only time does.
/// One that had passed its probe was waiting for nothing, so its crash counts unless the rest was still on its way.
fn has_recovered(context: &Context, it @ (located, pod): LocatedPod, crash: &Crash) -> bool {
    let has_a_probe = pod.probe_period > Elapsed::ZERO;
    let Some(past) = &located.object.past else {
        // One state does not show whether it was ready before, and a dump's latest stamp may be this very start.
        let was_killed =
            context.graph.objects.events_of_pod(located.object).iter().any(|(_, it)| is_of_a_killing_probe(it));
        let is_in_a_loop = pod.containers.iter().any(|it| it.restarts > 1) && (was_killed || !has_a_probe);
        return !(is_in_a_loop && located.object.listed_at.is_some()) || has_outlived(context, it, crash);
    };
    match past.first_ready().filter(|ready| *ready < crash.ended) {
        _ if !has_a_probe => has_outlived(context, it, crash),
        None => true,
        Some(_) => has_outlived(context, it, crash) && crash.ended < last_other_start(context, it),
    }
}

/// When the last other pod of the deploy first got ready.
fn last_other_start(context: &Context, (own, _): LocatedPod) -> Instant {
    let others = new_pods(context).filter(|(it, _)| it.object.controller() != own.object.controller());
    others
        .map(|(it, _)| it.object.past.as_ref().and_then(|past| past.first_ready()).unwrap_or(context.now))
        .max()
        .unwrap_or(Instant::MIN)
}

fn new_pods<'a>(context: &Context<'a>) -> impl Iterator<Item = LocatedPod<'a>> {
    let families = context.graph.nodes.iter().filter(|node| node.family().is_some() && context.is_own(node));
    let pods = families.filter_map(Node::family).flat_map(|family| &family.pods).copied();
    pods.filter(|(it, pod)| !pod.is_gone && context.window.has_moment(Some(it.object.created)))
}

/// A pod that the deploy made, and that never got ready or crashed.
fn never_well<'a>(
    context: &Context,
    family: &Family<'a>,
    is_wanted: impl Fn(&LocatedPod) -> bool,
) -> Option<LocatedPod<'a>> {
    let new = family.every_pod().filter(|it| context.window.has_moment(Some(it.0.object.created)) && is_wanted(it));
    let unwell = new.filter(|(it, pod)| !it.object.status.is_ready() || pod.crash.is_some());
    unwell.min_by_key(|(it, _)| !it.object.status.is_broken()).copied()
}

/// A recording saw a rollout that did not get well, and then the revision from before the deploy was taken up again.
fn undone<'a>(context: &Context, family: &Family<'a>) -> Option<(Instant, Option<LocatedPod<'a>>)> {
    let (_, latest) = family.revisions.iter().max_by_key(|(number, _)| *number)?;
    if context.deploy.recording.is_none() || context.window.has_moment(Some(latest.created)) {
        return None;
    }
    let is_of_another = |(_, pod): &LocatedPod| pod.revision.as_deref() != latest.name.rsplit('-').next();
    if let Some(pod) = never_well(context, family, is_of_another) {
        return Some((pod.0.object.created, Some(pod)));
    }
    let (_, tried) = family.revisions.iter().find(|(_, it)| context.window.has_moment(Some(it.created)))?;
    let was_refused = family
        .events
        .iter()
        .any(|(it, event)| &*event.reason == "FailedCreate" && it.object.last_seen >= tried.created);
    (was_refused && !family.every_pod().any(is_of_another)).then_some((tried.created, None))
}

/// When the deploy's newest pod got ready, and until when a liveness probe that is failing may yet kill one.
pub fn settling(context: &Context) -> (Option<Instant>, Option<Instant>) {
    let (mut newest_ready, mut unsteady_until) = (None, None);
    for (located, pod) in new_pods(context).filter(|(_, pod)| !pod.has_ended) {
        newest_ready = newest_ready.max(located.object.status.ready_at());
        for (it, event) in context.graph.objects.events_of_pod(located.object) {
            // The kubelet gives a container that it kills its grace period.
            let next_news = match &*event.reason {
                "Unhealthy" if event.message.starts_with("Liveness probe") => pod.liveness_period.times(2.0),
                "Killing" if pod.crash.is_none() => pod.grace_period + LONGER_LIFE,
                _ => continue,
            };
            unsteady_until = unsteady_until.max(Some(it.object.last_seen + next_news));
        }
    }
    (newest_ready, unsteady_until)
}
