//! A history's changes, and a profile, in words.

use super::activities::{self, activity};
use super::{arrow, if_any};
use crate::id::ActivityKind;
use crate::learn::Part;
use crate::profile::{self, Use};
use crate::text::{count, some_of};
use crate::time::Elapsed;
use crate::timeline::Cause;
use crate::trend::{Change, Kind, PastRun, Subject, Trend};

/// What the difference between then and now is made of is told in this many parts, and the rest.
const MOST_PARTS: usize = 4;

pub fn history(trend: &Trend) -> String {
    let date = |run: Option<&PastRun>| Some(run?.started_at?.strftime("%Y-%m-%d"));
    let dates = if_any(date(trend.runs.first()).zip(date(trend.runs.last())), |(a, b)| {
        if a == b { format!(", on {a}") } else { format!(", from {a} to {b}") }
    });
    let failed = match trend.failed {
        0 => String::new(),
        1 => "; 1 more failed, and is left out".to_owned(),
        failed => format!("; {failed} more failed, and are left out"),
    };
    format!("{}{dates}{failed}", count(trend.runs.len(), "run"))
}

pub fn then_and_now(trend: &Trend) -> String {
    let (then, now) = (trend.then, trend.now);
    if trend.changes.is_empty() {
        return format!("the deploy took {then} at first and takes {now} now, and no change stands out from the noise");
    }
    format!("the deploy took {then} at first and takes {now} now: {}", (now - then).signed())
}

/// The net loss of each thing that changed, the largest first. With the last, they add up to the difference.
pub fn made_of(trend: &Trend) -> Vec<(Elapsed, String)> {
    let mut parts: Vec<(Elapsed, String)> = Vec::new();
    for change in &trend.changes {
        let name = if change.subject == Subject::Span { "the whole deploy".to_owned() } else { subject(change) };
        match parts.iter_mut().find(|(_, known)| *known == name) {
            Some((sum, _)) => *sum = *sum + change.lost(),
            None => parts.push((change.lost(), name)),
        }
    }
    parts.sort_by_key(|(lost, _)| std::cmp::Reverse(lost.abs()));
    parts.truncate(MOST_PARTS);
    let rest = trend.now - trend.then - parts.iter().map(|(lost, _)| *lost).sum();
    if !parts.is_empty() && rest.abs() >= trend.now.times(0.005) {
        parts.push((rest, "the rest: smaller changes, noise, and what ran side by side".to_owned()));
    }
    parts
}

pub fn kind(kind: Kind) -> &'static str {
    match kind {
        Kind::Shift => "shift",
        Kind::Creep => "creep",
        Kind::Came => "new",
        Kind::Went => "gone",
    }
}

/// An activity goes by its release, if it has one.
pub fn subject(change: &Change) -> String {
    match &change.subject {
        Subject::Step { after: Some(after), ends } => arrow(after, ends),
        Subject::Step { after: None, .. } => some_of(&change.ids(), 1),
        Subject::Activity { id, within, .. } => {
            activity(within.iter().find(|it| it.kind().is_in_cluster).unwrap_or(id))
        }
        Subject::Span => "the whole deploy".to_owned(),
    }
}

pub fn details(change: &Change, runs: &[PastRun]) -> Vec<String> {
    let (before, after) = (change.before, change.after);
    let mut lines = vec![match (&change.subject, change.kind) {
        (Subject::Activity { .. }, Kind::Came) => format!("it takes {after}"),
        (Subject::Activity { .. }, Kind::Went) => format!("it took {before}"),
        (_, Kind::Came | Kind::Went) if before == after => "that made no difference that stands out".to_owned(),
        (_, Kind::Came | Kind::Went) => format!("the wait around it went from {before} to {after}"),
        (Subject::Activity { id, part, .. }, _) => {
            let what = match part {
                _ if change.blames_the_network() && !change.with.is_empty() => "its pull and the others".to_owned(),
                _ if id.kind().is_a_download => "its pull".to_owned(),
                Part::Cause(cause) => format!("its time in {}", activities::cause(*cause)),
                Part::Own | Part::Whole => "its own time".to_owned(),
            };
            let inner = if activity(id) == subject(change) { String::new() } else { format!("{}: ", activity(id)) };
            format!("{inner}{what} went from {before} to {after}")
        }
        _ => format!("it went from {before} to {after}"),
    }];
    lines.push(when(change, runs));
    if !change.changed.is_empty() {
        lines.push(format!("what changed: {}", activities::changed(&change.changed)));
    }
    if change.blames_the_network() {
        lines.push("the image is the same, so the registry or the network changed".to_owned());
    }
    if !change.with.is_empty() && !matches!(change.subject, Subject::Step { after: None, .. }) {
        let words = if change.subject == Subject::Span { "most of all" } else { "with it" };
        lines.push(format!("{words}: {}", some_of(&change.with, 2)));
    }
    lines
}

fn when(change: &Change, runs: &[PastRun]) -> String {
    let name = |run: &PastRun| format!("{}{}", run.name, if_any(run.started_at, |at| at.strftime(" (%Y-%m-%d)")));
    let (first, last) = (&runs[change.runs.start], &runs[change.runs.end - 1]);
    let said = match change.kind {
        Kind::Creep => format!("little by little, from {} to {}", name(first), name(last)),
        _ => format!("first in {}", name(first)),
    };
    let short = |commit: &str| if commit.len() >= 40 { commit.chars().take(7).collect() } else { commit.to_owned() };
    match change.commits(runs) {
        Some([from, to]) if from == to => format!("{said}, with no new commit"),
        Some([from, to]) => format!("{said}, after commits {}..{}", short(from), short(to)),
        None => said,
    }
}

pub fn link(subject: &profile::Subject) -> String {
    match subject {
        profile::Subject::Activity(id) => activity(id),
        profile::Subject::Step { after: Some(after), ends } => arrow(after, ends),
        profile::Subject::Step { after: None, ends } => format!("the start → {}", some_of(ends, 1)),
        profile::Subject::Idle => used_for(Use::Idle).to_owned(),
    }
}

pub fn used_for(used_for: Use) -> &'static str {
    match used_for {
        Use::Cause(Cause::Scheduling) => "scheduling",
        Use::Cause(Cause::Volume) => "volumes and sandboxes",
        Use::Cause(Cause::Pull) | Use::Own(ActivityKind::Image) => "image pulls",
        Use::Cause(Cause::Stop) => "old pods stopping",
        Use::Own(ActivityKind::Resource) => "resources",
        Use::Cause(Cause::Init) => "init containers",
        Use::Cause(Cause::Restart) => "restarts",
        Use::Cause(Cause::Start) => "start-up",
        Use::Own(ActivityKind::Workload) => "workloads, with no pod to tell more",
        Use::Own(ActivityKind::Release) => "releases, outside their workloads",
        Use::Own(ActivityKind::Phase) => "phases",
        Use::Own(ActivityKind::Command) => "commands",
        Use::Own(ActivityKind::Infra) => "infrastructure",
        Use::Own(ActivityKind::Task) => "tasks",
        Use::Own(ActivityKind::Stage) => "stages",
        Use::Own(ActivityKind::Downtime) => "downtime",
        Use::Step => "waits between milestones",
        Use::Idle => "time in which nothing ran",
    }
}

/// What most of a link's time went to, if that says more than its name does.
pub fn mostly(link: &profile::Link) -> String {
    match link.uses.first() {
        Some((first @ Use::Cause(_), time)) => format!("{} {time}", used_for(*first)),
        _ => String::new(),
    }
}

/// `among` is how many runs it is the usual one of.
pub fn profiled(profile: &profile::Profile, among: usize) -> String {
    let usual = if among > 1 { format!(", the usual time of {among} runs") } else { String::new() };
    match profile.timeline.shortfall() {
        None if !profile.timeline.has_every_start() => format!("the deploy took at least {}{usual}", profile.whole),
        None => format!("the deploy took {}{usual}", profile.whole),
        Some(it) => format!("the run {}, so its {} are not a whole deploy's time", super::shortfall(it), profile.whole),
    }
}
