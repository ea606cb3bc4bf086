//! How a deploy failed, in sentences.

use std::path::Path;

use super::{activity, if_any};
use crate::extract::{EmptyRun, Unextracted};
use crate::id::ActivityKind;
use crate::input::is_stdin;
use crate::object::Difference;
use crate::text::{Text, count, shorten, some_of};
use crate::time::Elapsed;
use crate::timeline::{
    Bystander, Chain, ClockStep, Failed, Failure, Problem, ProcessFailure, Quote, QuoteKind, Shortfall, Standing,
    Symptom, Timeline,
};

const MOST_DIFFERENCES: usize = 6;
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
        Failed::Chain(chain) => {
            let root = &chain.root;
            let around = root.within.iter().rev().filter(|it| !super::only_runs_helm(it));
            let around: String = around.take(2).map(|it| format!(", in {}", activity(it))).collect();
            let what = match root.standing {
                Standing::Working | Standing::Open if !root.is_failing => "had not ended when the run was saved",
                _ => &root.what,
            };
            format!("{} {what}{around}", activity(&root.id))
        }
    }
}

/// As in `image a:1 → a:2, variable QUEUE_HOST`.
pub fn differences(all: &[Difference]) -> String {
    let said = |it: &Difference| match it.was.as_ref().zip(it.now.as_ref()) {
        Some((was, now)) => format!("{} {} → {}", it.what, shorten(was, 120), shorten(now, 120)),
        None => it.what.to_string(),
    };
    some_of(&Vec::from_iter(all.iter().map(said)), MOST_DIFFERENCES)
}

/// What to do about it.
pub fn next_step(Chain { root, .. }: &Chain) -> Vec<String> {
    let advice = match (root.standing, &root.guess) {
        (Standing::Guessed, Some(row)) => Some(format!(
            "that is a guess from its words; if it is right, put this in a scenario, and if not, list the word under `ready`: resources: [{row}]"
        )),
        (Standing::Guessed, None) => {
            Some(format!("if that is as it should be, put `{}` under `ignore` in a scenario", root.id))
        }
        (Standing::Broken, _) => None,
        _ if root.id.kind().is_in_cluster => {
            Some("wait until it is ready, as `bootgate record` does, and then save the run".to_owned())
        }
        _ => Some("if it was not killed, save the console after it has ended".to_owned()),
    };
    advice.into_iter().chain(root.look.iter().map(|command| format!("look: {command}"))).collect()
}

/// What the deploy changed in its root, and what followed from that. `installers` are those that gave up on it.
fn after_the_cause(Chain { root, others }: &Chain, installers: &[Failure]) -> Vec<String> {
    let mut lines =
        Vec::from_iter(root.changed.first().map(|_| format!("what changed: {}", differences(&root.changed))));
    let mut effects: Vec<String> = root.effects.iter().map(ToString::to_string).collect();
    // That the command failed with its installer is no news.
    effects.extend(installers.first().map(failure));
    lines.extend(effects.first().map(|_| format!("so {}", effects.join(", and "))));
    let others: Vec<String> = others.iter().map(|id| activity(id)).collect();
    lines.extend(others.first().map(|_| format!("also not well, perhaps because of it: {}", some_of(&others, 2))));
    lines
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
    // An installer that gave up on something whose own words are known adds nothing but that it did.
    if let Some(chain) = first.chain() {
        let is_explained = !lines.is_empty() && chain.root.id.kind() >= ActivityKind::Workload;
        lines.extend(after_the_cause(chain, if is_explained { followers } else { &[] }));
        if is_explained {
            return lines;
        }
    }
    // The command exits with an error because its installer did.
    let only_exits =
        |it: &&Failure| matches!(&it.evidence[..], [said] if said.text.starts_with("it exited with status"));
    let followers: Vec<&Failure> = followers.iter().filter(|it| lines.is_empty() || !only_exits(it)).collect();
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
