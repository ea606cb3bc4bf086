//! Activities in words.

use super::{arrow, if_any, problems};
use crate::blame::{ChangedFact, is_the_same_image};
use crate::health::put_first;
use crate::id::{ActivityId, ActivityKind, Id};
use crate::judge::{Finding, Link, SlowActivity};
use crate::learn::Part;
use crate::object::Difference;
use crate::text::{count, shorten, some_of};
use crate::timeline::Cause;

/// `release auth/keycloak` for `release:auth/keycloak`.
pub fn activity(id: &Id) -> String {
    // A resource is called by its own kind.
    id.strip_prefix("resource:").map_or_else(|| id.replacen(':', " ", 1), |rest| rest.replacen('/', " ", 1))
}

pub fn cause(cause: Cause) -> &'static str {
    match cause {
        Cause::Stop => "stop",
        Cause::Scheduling => "scheduling",
        Cause::Volume => "volume",
        Cause::Pull => "pull",
        Cause::Init => "init",
        Cause::Restart => "restart",
        Cause::Start => "start",
    }
}

pub fn part(part: Part) -> &'static str {
    match part {
        Part::Own => "own",
        Part::Whole => "whole",
        Part::Cause(it) => cause(it),
    }
}

/// `workload auth/keycloak: start`.
pub fn part_title(id: &Id, part: Part) -> String {
    match part {
        Part::Cause(it) => format!("{}: {}", activity(id), cause(it)),
        Part::Own | Part::Whole => activity(id),
    }
}

/// A finding leads with the release, or else with the workload, the phase or the task. The rest lies around that.
fn split(path: &[Link]) -> (&[Link], &[Link]) {
    // A release that only applied its objects has ended long before them, and its own time says nothing.
    let innermost = path.last().and_then(|link| link.took);
    let has_waited = |link: &Link| {
        link.failed || link.took.is_none_or(|took| innermost.is_some_and(|inner| took >= inner.times(0.5)))
    };
    let is_an_owner = |link: &Link| link.id.kind().is_in_cluster && !link.id.kind().is_a_download;
    let owner = path.iter().position(|link| is_an_owner(link) && has_waited(link));
    let is_a_pull = path.last().is_some_and(|link| link.id.kind().is_a_download);
    path.split_at(owner.unwrap_or(path.len().saturating_sub(1 + usize::from(is_a_pull))))
}

fn times(link: &Link) -> String {
    if link.failed {
        return format!("failed{}", if_any(link.took, |took| format!(" after {took}")));
    }
    let usually = if_any(link.usual, |usual| format!(", usually {usual}"));
    let never = if link.id.kind() == ActivityKind::Resource { "never got ready" } else { "never ended" };
    link.took.map_or_else(|| never.to_owned(), |took| format!("took {took}")) + &usually
}

/// The activity that a finding leads with, and how long it took.
pub fn lead(path: &[Link]) -> String {
    if_any(split(path).1.first(), |link| format!("{} {}", activity(&link.id), times(link)))
}

/// The way down from the lead. `last` is said of the one that is blamed.
fn way_down(path: &[Link], last: String) -> Vec<String> {
    let below = split(path).1.get(1..).unwrap_or_default();
    let line = |(depth, link): (usize, &Link)| {
        let said = if depth + 1 == below.len() { last.clone() } else { times(link) };
        format!("{}└ {} {said}", "  ".repeat(depth), activity(&link.id))
    };
    below.iter().enumerate().map(line).collect()
}

fn around(path: &[Link]) -> Option<String> {
    let outer = split(path).0.iter().rev().filter(|link| !super::only_runs_helm(&link.id));
    let names: Vec<String> = outer.map(|link| activity(&link.id)).collect();
    (!names.is_empty()).then(|| format!("in {}", names.join(", in ")))
}

fn others(finding: &Finding, words: &str) -> Option<String> {
    let is_shown = |id: &&Id| finding.path().iter().any(|link| *link.id == **id);
    let ids: Vec<_> = finding.ids.iter().skip(1).filter(|id| !is_shown(id)).collect();
    (!ids.is_empty()).then(|| format!("{words}: {}", some_of(&ids, 2)))
}

pub fn slow(finding: &Finding, slow: &SlowActivity) -> Vec<String> {
    let (figures, blamed) = (slow.figures, slow.path.last());
    let (own, is_a) = (figures.own, |wanted: fn(&ActivityId) -> bool| blamed.is_some_and(|it| wanted(&it.id)));
    let is_all_of_it = slow.cause.is_none() && blamed.and_then(|it| it.took) == Some(own);
    let what = match slow.cause {
        None if is_all_of_it => format!("took {own}"),
        None => format!("itself took {own}"),
        Some(Cause::Stop) => format!("waited {own} for its old pods to stop"),
        Some(Cause::Volume) if is_a(ActivityId::is_a_claim) => format!("waited {own} for its volume"),
        Some(Cause::Scheduling) => format!("waited {own} to be scheduled"),
        Some(Cause::Volume) => format!("waited {own} for its volumes and its sandbox"),
        Some(Cause::Pull) if is_a(|id| id.kind().is_a_download) => format!("was pulled in {own}"),
        Some(Cause::Pull) => format!("waited {own} for its images"),
        Some(Cause::Init) => format!("ran its init containers for {own}"),
        Some(Cause::Restart) => format!("was restarting for {own}"),
        Some(Cause::Start) => format!("started up in {own}"),
    };
    let said = format!("{what}, usually {}", figures.usual);
    let mut lines;
    if slow.is_by_tolerance {
        let mostly = if_any(slow.cause, |it| format!(", mostly in {}", cause(it)));
        lines = way_down(&slow.path, if_any(blamed, times) + &mostly);
        lines.push(format!("its tolerance allows {}", figures.limit));
    } else if slow.together.is_some() || slow.late_step.is_some() {
        lines = way_down(&slow.path, said.clone());
        if lines.is_empty() {
            lines.push(format!("it {said}"));
        }
        lines.extend(slow.together.map(|it| format!("it is one of {} that together took {}", it.count, it.figures)));
        let step = slow.late_step.iter();
        lines.extend(step.map(|step| format!("so {} took {}", arrow(&step.after, &step.milestones), step.figures)));
    } else {
        let said = format!("{said} (limit {})", figures.limit);
        lines = way_down(&slow.path, said.clone());
        if lines.is_empty() {
            lines.push(if is_all_of_it { format!("its limit is {}", figures.limit) } else { format!("it {said}") });
        }
    }
    lines.extend(slow.reasons.iter().map(problems::quote));
    if let Some(node) = &slow.slow_node {
        lines.push(format!(
            "{} is to blame: it pulled images in {} that the other nodes pulled in {}",
            activity(&node.id),
            node.took,
            node.others
        ));
    }
    if slow.restarts > 0 {
        lines.push(format!("its containers restarted {}", count(slow.restarts as usize, "time")));
    }
    let mut differences = of_facts(&slow.changed);
    if !slow.differences.is_empty() {
        let is_said = |it: &Difference| {
            slow.changed.iter().any(|fact| fact.name == it.what || (&*fact.name == "tag" && &*it.what == "image"))
        };
        differences.extend(slow.differences.iter().filter(|it| !is_said(it)).cloned());
        put_first(&mut differences, slow.cause, "");
    }
    if !differences.is_empty() {
        lines.push(format!("what changed: {}", problems::differences(&differences)));
    }
    if slow.slow_node.is_none() && blamed.is_some_and(|it| is_the_same_image(it.id.kind(), &slow.changed)) {
        lines.push("the image is the same as ever, so the registry or the network was slow".to_owned());
    }
    lines.extend(others(finding, "slow with it"));
    lines.extend(around(&slow.path));
    lines
}

pub fn changed(facts: &[ChangedFact]) -> String {
    problems::differences(&of_facts(facts))
}

/// A digest is news only where the tag stayed the same.
fn of_facts(facts: &[ChangedFact]) -> Vec<Difference> {
    let has_new_tag = facts.iter().any(|fact| &*fact.name == "tag");
    let mut facts: Vec<_> =
        facts.iter().filter(|fact| !(has_new_tag && matches!(&*fact.name, "digest" | "id"))).collect();
    facts.sort_by_key(|fact| &*fact.name != "tag");
    let said = |fact: &&ChangedFact| {
        let [was, now] = [&fact.was, &fact.now].map(|value| match (&*fact.name, value.parse::<u64>()) {
            ("size", Ok(bytes)) => indicatif::DecimalBytes(bytes).to_string(),
            ("digest" | "id", _) => shorten(value.trim_start_matches("sha256:"), 12),
            _ => value.to_string(),
        });
        Difference { what: fact.name.clone(), was: Some(was.into()), now: Some(now.into()) }
    };
    facts.iter().map(said).collect()
}

pub fn added(finding: &Finding) -> Vec<String> {
    let path = finding.path();
    let names: Vec<String> = path.iter().rev().skip(1).map(|link| activity(&link.id)).collect();
    let inside = if names.is_empty() { String::new() } else { format!(", in {}", names.join(", in ")) };
    let took = path.last().map(|link| format!("it {}{inside}", times(link)));
    took.into_iter().chain(others(finding, "new too")).collect()
}
