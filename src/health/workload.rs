//! Why a workload is not ready: which of its pods says most, what that says, and whether time may mend it.

use super::concern::{Concern, StuckPod, command};
use super::context::Context;
use super::evidence;
use super::prospect::{self, Prospect};
use crate::graph::{End, Family, Located, LocatedEvent, LocatedPod, Node, Rollout};
use crate::id::ActivityId;
use crate::object::{Body, Cause, Edge, Event, Status};
use crate::text::Text;
use crate::time::{Elapsed, Instant};
use crate::timeline::{Quote, QuoteKind, Standing};
use crate::tuning::LONG_WAIT;

/// The kubelet probes a container as it starts and again on its timer, and a healthy one may fail both.
const EARLY_PROBES: u64 = 2;

pub fn is_of_the_deploy(context: &Context, node: &Node) -> bool {
    let (Some(family), Some(Located { object, .. })) = (node.family(), node.located()) else { return false };
    // A hook runs only when its time comes, so an old one was not applied again.
    let is_left_over = object.deleted_at().is_some() || family.object.is_some_and(|(_, it)| it.is_hook);
    let was_broken_before = family.every_pod().any(|(it, pod)| {
        let before = it.object.past.as_ref().and_then(|past| past.status_at(context.window.since));
        before.is_some_and(|status| !pod.is_gone && !status.is_ready())
    });
    let broke_at = node.rollout().and_then(|rollout| rollout.broke_at(family)).filter(|_| !was_broken_before);
    let is_under_way = node.rollout().is_some_and(|it| it.end == End::NotYet && context.window.has(it.start, None));
    is_under_way
        || context.is_changed(node)
        || (context.is_applied(node) && !is_left_over)
        || broke_at.is_some_and(|at| context.window.has(at, None))
}

/// None if it is ready, or is not meant to be.
pub fn concern(context: &Context, node: &Node) -> Option<Concern> {
    let (family, rollout, own) = (node.family()?, node.rollout()?, node.located()?.object);
    // A change of replicas alone makes no rollout, and the old pods may all be ready.
    let lacks_what_was_added = family.object.is_some() && context.is_edited(own) && own.status.reason().is_some();
    if matches!(own.status, Status::Idle) || (rollout.end != End::NotYet && !lacks_what_was_added) {
        return None;
    }
    let pods = if rollout.end == End::NotYet { rollout.pods.clone() } else { family.current_pods() };
    let waiting = || pods.iter().filter(|(it, _)| !it.object.status.is_ready());
    // A pod that failed and was replaced is past, unless no other is left to ask.
    let pod = waiting().min_by_key(|(it, pod)| (pod.is_gone, !it.object.status.is_broken())).copied();
    let in_the_way = old_pod_in_the_way(node, family, rollout).filter(|_| pod.is_none());

    // Each crash dates its trouble anew. A recording has the first one, and needs no such guess.
    let broke_at = rollout.broke_at(family).filter(|_| context.deploy.recording.is_none());
    let since = [own.edited_at(), broke_at].into_iter().flatten().fold(rollout.start, Instant::max);
    let mut concern = explain(context, node, family, pod.or(in_the_way), since);
    let is_broken = concern.trouble.standing == Standing::Broken;
    // While the newest pod reports nothing, one that failed before it may say what will become of it.
    let failed = waiting().rfind(|(it, pod)| pod.is_gone && it.object.status.is_broken());
    if let Some((failed, _)) = failed.filter(|_| !is_broken && pod.is_some_and(|(_, it)| !it.is_gone)) {
        concern.trouble.evidence.splice(..0, evidence::of_status(failed));
    }
    if let Some((old, _)) = in_the_way {
        let words =
            format!("it replaces no pod while its old pod {} is not ready, so delete that one", old.object.name);
        concern.trouble.evidence.insert(0, Quote::once(QuoteKind::Status, words.into(), old.source()));
        (concern.trouble.what, concern.pod) = (Text::new("is stuck behind an old pod"), None);
        concern.prospect = if old.object.status.is_broken() { Prospect::Error(since) } else { Prospect::Slow };
    }
    if !is_broken {
        let mut live = waiting().filter(|(_, pod)| !pod.is_gone).peekable();
        // An upgrade is what the deploy is about, so the run has to show that it ended well.
        let is_starting = !rollout.is_upgrade
            && context.deploy.recording.is_none()
            && failed.is_none()
            && live.peek().is_some()
            && live.all(|it| has_just_started(context, it));
        concern.trouble.standing = if is_starting { Standing::Starting } else { context.standing_after_waiting(since) };
    }
    Some(concern)
}

/// A StatefulSet replaces its pods in turn, and only while all of them are ready.
fn old_pod_in_the_way<'a>(node: &Node, family: &Family<'a>, rollout: &Rollout) -> Option<LocatedPod<'a>> {
    let is_old = |it: &Located| rollout.pods.iter().all(|(new, _)| new.object.name != it.object.name);
    let mut stuck = family.pods.iter().filter(|(it, pod)| is_old(it) && !pod.is_gone && !it.object.status.is_ready());
    stuck.next().filter(|_| node.key.is("statefulset")).copied()
}

/// What the workload and that pod of it say. Its standing is `Broken` only if one of them reports an error.
pub fn explain<'a>(
    context: &Context<'a>,
    node: &Node,
    family: &Family<'a>,
    pod: Option<LocatedPod<'a>>,
    since: Instant,
) -> Concern {
    let own = family.object.map(|(it, _)| it);
    // A Job says itself when it has run out of tries, and any other workload replaces a pod that is gone.
    let pod_decides =
        family.object.is_none_or(|(_, workload)| !workload.is_job && pod.is_some_and(|(_, it)| !it.is_gone));
    let is_broken = |it: &Located| it.object.status.is_broken();
    let has_an_error = own.as_ref().is_some_and(is_broken) || pod.is_some_and(|(it, _)| pod_decides && is_broken(&it));
    let speaker = own.or(pod.map(|(it, _)| it));
    let has_given_up = speaker.is_some_and(|it| it.object.status.has_given_up());

    let of_pod = pod.map(|(pod, _)| context.graph.objects.events_of_pod(pod.object)).unwrap_or_default();
    let events = || {
        let of_pod = of_pod.iter().filter(|(_, event)| pod.is_some_and(|pod| !is_past(event, pod)));
        of_pod.chain(family.events.iter().filter(|(it, _)| it.object.last_seen >= since))
    };
    let mut quotes: Vec<Quote> = pod.iter().map(|(it, _)| it).chain(&own).flat_map(evidence::of_status).collect();
    let mut cause =
        pod.map(|(_, pod)| if pod.crash.is_some() && pod.stage != Cause::Pull { Cause::Restart } else { pod.stage });
    if let Some((located, pod)) = pod.filter(|(it, _)| it.object.status.is_ready()) {
        quotes.extend(pod.crash.iter().map(|it| Quote::once(QuoteKind::Status, it.words.clone(), located.source())));
    }
    let was_killed_by_a_probe = cause == Some(Cause::Restart) && of_pod.iter().any(|(_, it)| is_of_a_killing_probe(it));
    let is_its_failure = |(_, it): &&LocatedEvent| &*it.reason == "Unhealthy" && !it.message.starts_with("Readiness");
    let killing_probe = of_pod.iter().rfind(is_its_failure).filter(|_| was_killed_by_a_probe);
    quotes.splice(..0, killing_probe.map(evidence::quote));
    evidence::add_events(&mut quotes, has_an_error || pod.is_some_and(|(it, _)| is_broken(&it)), events());
    // That a container waits, or has not passed a probe, says less than the Event that says why.
    let only_waits = |said: &str| said.split_once(" is waiting: ").is_some_and(|(_, why)| !why.contains(' '));
    quotes.sort_by_key(|it| only_waits(&it.text) || it.text.contains(" runs, and has not passed "));
    quotes.extend(pod.and_then(|it| about_the_nodes(context, node, it)));
    let is_refused = pod.is_none() && quotes.iter().any(|it| it.text.starts_with("FailedCreate"));
    cause = cause.or(is_refused.then_some(Cause::Scheduling));

    let crash = pod.and_then(|(_, pod)| pod.crash.as_deref()).filter(|_| cause == Some(Cause::Restart));
    let life = crash.and_then(|it| Some(it.ended - it.started?));
    let never_ran = quotes.iter().any(|it| it.text.contains("could not be started"));
    let was_killed = killing_probe.is_some() || crash.is_some_and(|it| it.words.contains("OOMKilled"));
    let what = match cause {
        _ if has_given_up => "failed".to_owned(),
        _ if is_refused => "cannot make its pods".to_owned(),
        Some(Cause::Restart) if never_ran => "cannot start its container".to_owned(),
        Some(Cause::Restart) if killing_probe.is_some() => "is killed by its probe".to_owned(),
        Some(Cause::Restart) if let Some(life) = life.filter(|life| *life >= Elapsed::seconds(2)) => {
            format!("crashes {:.0} s after it starts", life.as_secs_f64())
        }
        Some(Cause::Start) if pod.is_some_and(|(it, _)| is_broken(&it)) => "cannot start its container".to_owned(),
        _ => how_stuck(cause).to_owned(),
    };
    let prospect = if has_given_up {
        Prospect::Settled
    } else {
        prospect::of_workload(context, family, pod, &quotes, events(), since)
    };
    let mut concern = Concern::new(node, &what, since, prospect);
    concern.trouble.standing = if has_an_error { Standing::Broken } else { Standing::Working };
    (concern.trouble.cause, concern.trouble.evidence) = (cause, quotes);
    if let Some((Located { object, .. }, pod)) = pod {
        let container = crash.map(|it| it.container.clone()).or(pod.holdup.clone());
        let has_last_words = crash.is_some() && !was_killed && !never_ran;
        let look = match &container {
            _ if object.deleted_at().is_some() || (pod.is_gone && !pod.has_ended) => None,
            Some(container) if has_last_words => {
                let words = ["logs", &object.name, "-c", container, "--previous"];
                command("kubectl", &object.namespace, &words[..if pod.is_gone { 4 } else { 5 }])
            }
            _ => command("kubectl", &object.namespace, &["describe", "pod", &object.name]),
        };
        let is_there = !family.is_deleted && own.is_some_and(|it| it.object.deleted_at().is_none());
        concern.trouble.look = look.or(concern.trouble.look.filter(|_| is_there));
        concern.trouble.waits_for = needs(context, node, pod.stage, pod.node.as_ref());
        concern.pod = Some(StuckPod {
            namespace: object.namespace.clone(),
            name: object.name.clone(),
            container,
            has_last_words,
        });
    }
    concern
}

/// The Event is about a stage that the pod has left behind, or its status says the same and is newer.
fn is_past(event: &Event, (located, pod): LocatedPod) -> bool {
    let has_words = located.object.status.reason().is_some_and(|it| !it.words.is_empty());
    match Cause::of_complaint(&event.reason, &event.message) {
        _ if &*event.reason == "FailedScheduling" && has_words => true,
        Some(stage) if stage <= Cause::Pull => stage < pod.stage,
        // Of course a container that has died is not ready.
        _ => pod.stage == Cause::Restart && event.message.starts_with("Readiness probe"),
    }
}

/// For a workload whose pod has got that far.
pub fn how_stuck(cause: Option<Cause>) -> &'static str {
    match cause {
        Some(Cause::Pull) => "cannot get its image",
        Some(Cause::Scheduling) => "cannot be scheduled",
        Some(Cause::Volume) => "never started a container",
        Some(Cause::Init) => "never got past its init containers",
        Some(Cause::Restart) => "crashes",
        Some(Cause::Start | Cause::Stop) | None => "never got ready",
    }
}

/// A liveness probe fails three times, as a rule, before the kubelet says that it kills the container.
pub fn is_of_a_killing_probe(event: &Event) -> bool {
    (event.message.starts_with("Liveness probe") && event.count >= 3) || &*event.reason == "Killing"
}

/// A pod that has not started waits for its claims and for what writes its Secrets. Any pod needs its node.
fn needs(context: &Context, node: &Node, stage: Cause, its_node: Option<&Text>) -> Vec<ActivityId> {
    let mut needed = Vec::new();
    for link in node.links.iter().filter(|link| !link.is_optional) {
        let Some(other) = context.graph.target(link) else { continue };
        let is_needed = match link.edge {
            Edge::RunsOn => Some(&other.key.name) == its_node,
            Edge::Mounts => matches!(stage, Cause::Scheduling | Cause::Volume),
            _ => stage == Cause::Start,
        };
        if is_needed && other.located().is_some_and(|it| it.object.status.reason().is_some()) {
            needed.push(other.id.clone());
        }
    }
    needed
}

/// The scheduler says only that nodes have taints, and nothing says that a drain is stuck.
fn about_the_nodes(context: &Context, workload: &Node, (_, pod): LocatedPod) -> Option<Quote> {
    let objects = context.graph.objects;
    let is_cordoned = |node: &Node| {
        let is_so = node.located().is_some_and(|it| matches!(&it.object.body, Body::Resource(it) if it.is_cordoned));
        is_so && Some(&node.key.name) == pod.node.as_ref()
    };
    if context.graph.linked(workload, Edge::RunsOn).any(is_cordoned) {
        let budget = objects.spent_budget?;
        let (namespace, name) = (&budget.object.namespace, &budget.object.name);
        let words = format!("its node is cordoned, and the disruption budget {namespace}/{name} allows no eviction");
        return Some(Quote::once(QuoteKind::Status, words.into(), budget.source()));
    }
    let has_claims = context.graph.linked(workload, Edge::Mounts).any(|it| it.id.is_a_claim());
    let node = objects.dead_node.filter(|_| pod.stage == Cause::Scheduling && !has_claims)?;
    let said = evidence::of_status(&node).into_iter().next()?;
    Some(Quote { text: format!("node {} is not ready: {}", node.object.name, said.text).into(), ..said })
}

/// Its containers run, and had had no time to get ready when the objects were saved.
fn has_just_started<'a>(context: &Context<'a>, (located, pod): &LocatedPod<'a>) -> bool {
    let objects = context.graph.objects;
    let events = objects.events_of_pod(located.object);
    let count = |reason: &str| {
        events.iter().filter(|(_, it)| &*it.reason == reason).fold(0, |sum: u64, (_, it)| sum.saturating_add(it.count))
    };
    let is_fresh = |(_, started): (Instant, Instant)| objects.last_seen < started + pod.probe_delay + LONG_WAIT;
    pod.probe_period > Elapsed::ZERO
        && pod.containers.iter().all(|container| container.restarts == 0 && container.started.is_some())
        && pod.containers.iter().filter_map(|container| container.started).any(is_fresh)
        && count("Started") > 0
        && count("Unhealthy") <= EARLY_PROBES
}
