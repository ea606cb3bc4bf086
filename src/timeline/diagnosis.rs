//! Says in plain sentences how a bootstrap failed. It needs no baseline.

use super::{Component, Symptom, Timeline};
use crate::scenario::DEPLOY_STARTED;
use crate::text::count;
use crate::time::Elapsed;

const ETCD: &str = "etcd";
const APISERVER: &str = "kube-apiserver";
/// A kubelet starts its static pods within seconds; the stalls that people reported took 20 to 60 s.
const LONG_BEFORE_APISERVER: Elapsed = Elapsed::seconds(20);
/// Every zone west of UTC is an hour or more behind it, less what the deploy itself takes.
const LIKE_A_ZONE: Elapsed = Elapsed::seconds(45 * 60);

/// Empty for a healthy bootstrap.
pub fn diagnose(timeline: &Timeline) -> Vec<String> {
    let mut sentences = Vec::new();
    let (etcd, apiserver) = (timeline.components.get(ETCD), timeline.components.get(APISERVER));
    sentences.extend(etcd.and_then(|etcd| crash_loop(ETCD, etcd)));
    sentences.extend(etcd.and_then(|etcd| etcd_failure(timeline, etcd)));
    sentences.extend(lost_leader(timeline));
    sentences.extend(apiserver.and_then(|apiserver| crash_loop(APISERVER, apiserver)));
    sentences.extend(apiserver.and_then(|apiserver| apiserver_failure(timeline, apiserver)));
    sentences.extend(late_apiserver(timeline));
    sentences.extend(other_zone(timeline));
    sentences
}

fn crash_loop(name: &str, component: &Component) -> Option<String> {
    let time = component.restarts.last()?.offset - component.first;
    if component.restarts[0].offset == component.first {
        let times = count(component.restarts.len(), "time");
        return Some(format!("{name} was restarted {times}, and the run has no log of its first start"));
    }
    let starts = component.restarts.len() + if component.cut_off { 0 } else { component.nodes };
    let what = match component.restarts.len() {
        1 => format!("{name} was restarted after {time}"),
        _ => format!("{name} is in a crash loop: it started {starts} times in {time}"),
    };
    let fatal = component.restarts.iter().rev().find_map(|restart| restart.fatal.as_ref());
    let fatal = fatal.map(|fatal| format!("; the last fatal line before a restart was: {fatal}"));
    Some(format!("{what}, and times count from its first start{}", fatal.unwrap_or_default()))
}

fn symptoms<'a>(timeline: &'a Timeline, name: &'a str) -> impl Iterator<Item = &'a Symptom> {
    timeline.symptoms.iter().filter(move |symptom| &*symptom.name == name)
}

fn total(timeline: &Timeline, name: &str) -> usize {
    symptoms(timeline, name).map(|symptom| symptom.count as usize).sum()
}

fn etcd_failure(timeline: &Timeline, etcd: &Component) -> Option<String> {
    let exit = etcd.exit.as_ref().map(|fatal| format!("; it exited: {fatal}")).unwrap_or_default();
    let shows_a_start = !etcd.cut_off || !etcd.restarts.is_empty();
    let is_outlived = etcd.exit.is_none() && timeline.offset("service:default/kubernetes") > Some(etcd.last);
    match (timeline.offset("etcd.leader_elected"), timeline.offset("etcd.serving")) {
        (_, None) if shows_a_start && is_outlived => {
            Some(format!("etcd's log is cut short: it ends before etcd served, yet {APISERVER} went on to use it"))
        }
        (None, None) if shows_a_start => {
            let elections = count(total(timeline, "election"), "election");
            Some(format!("etcd has no leader: it tried {elections} in the {} of its log{exit}", etcd.last - etcd.first))
        }
        (Some(elected), None) => {
            let publishing = match total(timeline, "failed publish") {
                0 => String::new(),
                failures => format!(", and the member failed to publish itself {}", count(failures, "time")),
            };
            let after = etcd.last - elected;
            Some(format!("etcd elected a leader but is not serving: its log ends {after} later{publishing}{exit}"))
        }
        _ => etcd.exit.as_ref().map(|fatal| format!("etcd exited: {fatal}")),
    }
}

fn lost_leader(timeline: &Timeline) -> Option<String> {
    let first = symptoms(timeline, "lost leader").next()?;
    let after = first.offset - timeline.offset("etcd.leader_elected")?;
    let source = first.source.as_ref().map(|source| format!(" ({source})")).unwrap_or_default();
    let times = count(total(timeline, "lost leader"), "time");
    Some(format!("etcd logged a lost leader {times}, first {after} after the election{source}"))
}

fn apiserver_failure(timeline: &Timeline, apiserver: &Component) -> Option<String> {
    let Some(serving) = timeline.offset("apiserver.serving") else {
        return match apiserver.last_fatal() {
            Some(fatal) if !apiserver.cut_off => Some(format!("{APISERVER} never served: {fatal}")),
            Some(fatal) => Some(format!("{APISERVER} exited: {fatal}")),
            None if apiserver.cut_off => None,
            None => Some(format!("{APISERVER} never served in the {} of its log", apiserver.last - apiserver.first)),
        };
    };
    let exit = apiserver.exit.as_ref()?;
    let hook = exit.quote.strip_prefix("PostStartHook \"").and_then(|rest| rest.split_once('"'));
    let hook = hook.map(|(name, _)| format!(" in the post-start hook {name}")).unwrap_or_default();
    Some(format!("{APISERVER} served, then died {} later{hook}: {exit}", exit.offset - serving))
}

/// Such a delay shows only against the kubelet's log or the deploy's own start.
fn late_apiserver(timeline: &Timeline) -> Option<String> {
    let started = timeline.offset("apiserver.started")?;
    ["kubelet.started", DEPLOY_STARTED].into_iter().find_map(|before| {
        let delay = Some(started - timeline.offset(before)?).filter(|delay| *delay >= LONG_BEFORE_APISERVER)?;
        Some(format!("{delay} passed before {APISERVER}'s first line, counted from {before}"))
    })
}

/// A script that logs in local time seems to have run hours before the cluster.
fn other_zone(timeline: &Timeline) -> Option<String> {
    let first = timeline.milestones.iter().position(|it| ["etcd.started", "apiserver.started"].contains(&&*it.id))?;
    let [.., before, started] = &timeline.milestones[..=first] else { return None };
    let gap = Some(started.offset - before.offset).filter(|gap| *gap >= LIKE_A_ZONE)?;
    let path = &before.source.as_ref().filter(|_| &*before.id != DEPLOY_STARTED)?.path;
    Some(format!(
        "{} came {gap} before {}: if {path} is in local time, state the zone in its stamps",
        before.id, started.id
    ))
}
