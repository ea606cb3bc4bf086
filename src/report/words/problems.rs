//! How a deploy failed, in sentences.

use std::path::Path;

use super::{activity, if_any};
use crate::extract::{EmptyRun, Unextracted};
use crate::id::{ActivityId, ActivityKind};
use crate::input::is_stdin;
use crate::text::{Text, count, some_of};
use crate::time::Elapsed;
use crate::timeline::{
    Activity, Bystander, Cause, ClockStep, Failed, Failure, Problem, ProcessFailure, Quote, QuoteKind, Shortfall,
    Symptom, Timeline,
};

/// The rest of the failures that follow one are only counted.
const MOST_FOLLOWERS: usize = 3;

/// On one line.
pub fn problem(problem: &Problem) -> String {
    let lines = problem_lines(problem);
    lines.iter().map(|line| line.trim_start()).collect::<Vec<_>>().join("; ")
}

/// A sentence, and then its evidence.
pub fn problem_lines(problem: &Problem) -> Vec<String> {
    let sentence = match problem {
        Problem::Failed(_) | Problem::Restarted(_) => {
            let sentence = problem.failures().first().map(failure);
            return sentence.into_iter().chain(evidence(problem.failures())).collect();
        }
        Problem::ClockStepped { component, step } => clock_step(component, step),
        Problem::CutShort { component, milestone, user } => {
            format!("{component}'s log is cut short: it ends before {milestone}, yet {user} went on to use it")
        }
        Problem::Symptom(it) => symptom(it),
        Problem::LateStart { component, delay, since } => {
            format!("{delay} passed before {component}'s first line, counted from {since}")
        }
        Problem::OtherZone { early, gap, started, path } => {
            format!("{early} came {gap} before {started}: if {path} is in local time, state the zone in its stamps")
        }
    };
    vec![sentence]
}

fn symptom(symptom: &Symptom) -> String {
    let who = symptom.component.as_deref().unwrap_or("the run");
    let worst = if_any(symptom.worst, |worst| format!(", the worst {worst}"));
    let source = if_any(symptom.source.as_ref(), |source| format!(" ({source})"));
    format!("{who} logged {}{worst}{source}", count(symptom.count as usize, &symptom.name))
}

pub fn failure(failure: &Failure) -> String {
    match &failure.what {
        Failed::Process(it) => process(it),
        Failed::NoStart { name } => format!("{name} exited before it had started"),
        Failed::Installer { name, during } => {
            format!("{name} failed{}", if_any(during.as_ref(), |it| format!(" in {}", activity(it))))
        }
        Failed::Activity { path, failed, cause, others } => {
            let Some((blamed, around)) = path.split_last() else { return String::new() };
            let what = how_stuck(blamed, *failed, *cause);
            let around: String = around
                .iter()
                .rev()
                .filter(|it| !super::only_runs_helm(it))
                .take(2)
                .map(|it| format!(", in {}", activity(it)))
                .collect();
            let others = if_any(others.first(), |_| format!("; also unfinished: {}", some_of(others, 2)));
            format!("{} {what}{around}{others}", activity(blamed))
        }
    }
}

pub fn how_stuck(id: &ActivityId, failed: bool, cause: Option<Cause>) -> &'static str {
    match cause {
        _ if failed => "failed",
        Some(Cause::Pull) if id.kind().is_a_download => "was never pulled",
        Some(Cause::Pull) => "never got its image",
        Some(Cause::Scheduling) => "was never scheduled",
        Some(Cause::Volume) => "never started a container",
        Some(Cause::Init) => "never got past its init containers",
        Some(Cause::Restart) => "keeps failing",
        None if id.kind() == ActivityKind::Resource => "never got ready",
        Some(Cause::Start | Cause::Stop) | None => "never ended",
    }
}

fn process(it: &ProcessFailure) -> String {
    let name = format!("{}{}", it.component, if_any(it.node.as_ref(), |node| format!(" on {node}")));
    let life = if_any(it.life, |life| format!(" {life} after it started"));
    let lives = if_any(it.life, |life| format!(", and one start lives {life}"));
    let mut said = match (it.restarts, it.restarted_within) {
        (0, _) if it.has_exited => vec![format!("exited{life}")],
        (0, _) => Vec::new(),
        (restarts, None) => {
            vec![format!("was restarted {}, and the run has no log of its first start", count(restarts, "time"))]
        }
        (1, Some(within)) if it.has_exited => vec![format!("was restarted after {within}, and exited again{life}")],
        (1, Some(within)) => vec![format!("was restarted after {within}")],
        (restarts, Some(within)) => {
            vec![format!("is in a crash loop: it started {} times in {within}{lives}", restarts + 1)]
        }
    };
    if let Some((_, otherwise, waited)) = &it.stuck {
        let symptoms: Vec<String> = it.symptoms.iter().map(|(name, times)| count(*times, name)).collect();
        let symptoms = if_any(symptoms.first(), |_| format!(", with {}", some_of(&symptoms, 3)));
        let waited = if it.has_exited { String::new() } else { format!(": its log goes on for {waited}") };
        said.push(format!("{otherwise}{waited}{symptoms}"));
    }
    format!("{name} {}", said.join("; it "))
}

/// All that is quoted for the first failure, and then each later one with one quote.
pub fn evidence(failures: &[Failure]) -> Vec<String> {
    let Some((first, followers)) = failures.split_first() else { return Vec::new() };
    let mut lines: Vec<String> = first.evidence.iter().map(quote).collect();
    let has_died = first.process().is_some_and(|it| it.stuck.is_none() && it.restarts > 0);
    if has_died && first.evidence.iter().all(|it| it.kind != QuoteKind::Fatal) {
        lines.insert(0, "it logged no fatal line, so it may have been killed".to_owned());
    }
    for follower in followers.iter().take(MOST_FOLLOWERS) {
        // A release that only a console tells of has no words but its installer's.
        let most = if lines.is_empty() { usize::MAX } else { 1 };
        lines.push(format!("then {}", failure(follower)));
        lines.extend(follower.evidence.iter().take(most).map(|it| format!("  {}", quote(it))));
    }
    let hidden = followers.len().saturating_sub(MOST_FOLLOWERS);
    lines.extend((hidden > 0).then(|| format!("and {}", count(hidden, "more failure"))));
    lines
}

pub fn quote(quote: &Quote) -> String {
    let kind = match quote.kind {
        QuoteKind::Fatal => "last fatal line",
        QuoteKind::Error => "error",
        QuoteKind::LastLine => "last line",
        QuoteKind::Status => "status",
        QuoteKind::Event => "event",
    };
    let times = if quote.count > 1 { format!(", {} times", quote.count) } else { String::new() };
    format!("{kind}{times}: {}{}", quote.text, if_any(quote.source.as_ref(), |source| format!(" ({source})")))
}

pub fn clock_step(component: &str, step: &ClockStep) -> String {
    let source = if_any(step.source.as_ref(), |source| format!(" ({source})"));
    if step.back > Elapsed::ZERO {
        format!("{component}'s clock stepped back by {} or more{source}", step.back)
    } else {
        format!("{component}'s clock stepped ahead by about {}{source}", -step.back)
    }
}

/// As a field or a label has it.
pub fn outcome(shortfall: Shortfall) -> &'static str {
    match shortfall {
        Shortfall::Failed => "failed",
        Shortfall::NotReadInFull => "not_read_in_full",
        Shortfall::ClockStepped => "clock_stepped",
    }
}

/// To follow `the run`.
pub fn shortfall(shortfall: Shortfall) -> &'static str {
    match shortfall {
        Shortfall::Failed => "failed",
        Shortfall::NotReadInFull => "was not read in full",
        Shortfall::ClockStepped => "has a clock that was set meanwhile",
    }
}

pub fn not_read_in_full(run: &Timeline) -> String {
    let files: Vec<String> = run.unread_files().map(|file| format!("{} ({})", file.path, file.cause)).collect();
    format!("it was not read in full: {}", some_of(&files, 3))
}

/// Why the run at that path gave no timeline.
pub fn unextracted(run: &Path, cause: &Unextracted) -> String {
    let path = if is_stdin(run) { Text::new("standard input") } else { Text::new(&run.to_string_lossy()) };
    match cause {
        Unextracted::Unreadable(error) => format!("{path}: {error:#}"),
        Unextracted::Empty(run) => format!("{path}: {}", empty(run)),
    }
}

fn empty(run: &EmptyRun) -> String {
    let remedy = if run.has_window {
        "widen --since and --until"
    } else {
        "pass the cluster's objects, or the logs of etcd or kube-apiserver from their start, as lines or as an export that the manual lists"
    };
    let remedy = format!("{remedy}, and see `bootgate extract --explain`");
    match run.problems.first() {
        Some(first) => format!("no milestone found, since {}", problem(first)),
        None if run.errors.is_empty() || run.has_window => format!("no milestone found ({}); {remedy}", run.files),
        None => {
            let errors: Vec<String> = run.errors.iter().map(quote).collect();
            format!("no milestone found, but the logs have an {}; for a timeline, {remedy}", errors.join("; "))
        }
    }
}

pub fn bystander(it: &Bystander) -> String {
    let why = if it.is_in_scope { "was broken before this deploy" } else { "is broken, but is outside the scope" };
    format!("{} {why}{}", activity(&it.id), if_any(it.quote.as_ref(), |said| format!("; {}", quote(said))))
}

/// What a recording waits for. It names one that holds none of the others, with what that one says.
pub fn pending(all: &[Activity]) -> Option<String> {
    let innermost = all.iter().max_by_key(|it| (it.is_failing(), it.kind()))?;
    let said = innermost.unfinished.as_ref().and_then(|it| it.evidence.first());
    let others = all.iter().filter(|it| it.kind() != ActivityKind::Release && it.id != innermost.id).count();
    let others = if others > 0 { format!(" and {others} more") } else { String::new() };
    Some(format!("{}{others}{}", activity(&innermost.id), if_any(said, |said| format!(" ({})", said.text))))
}
