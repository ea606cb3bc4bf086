//! A finding in words: one line that names it, and the details below.

use super::{activities, activity, arrow, if_any, missing_data, problems};
use crate::id::{ActivityId, Id};
use crate::judge::{
    Allowance, Confirmation, Due, Fate, Fault, Finding, Judgement, MissedDeadline, ProcessFault, SlowSpan, SlowStep,
    Suspect,
};
use crate::learn::Subject;
use crate::text::{count, some_of};
use crate::time::Elapsed;
use crate::timeline::Chain;

/// A finding is read at a glance, so it lists this many kinds of symptom.
const MOST_SUSPECTS: usize = 3;

pub fn message(finding: &Finding) -> String {
    let (milestones, first) = (&finding.ids, &finding.ids[0]);
    let after = finding.after.as_ref();
    let step = |ends: &[_]| after.map_or_else(|| some_of(ends, 1), |after| arrow(after, ends));
    let failure = finding.failures.first().map(problems::failure);
    match &finding.fault {
        Fault::Process(fault) => process(fault, finding),
        Fault::Failed(_) => failure.unwrap_or_default(),
        Fault::Missing { .. } | Fault::LogStops { .. } if failure.is_some() => failure.unwrap_or_default(),
        Fault::Missing { replaced_by } if !replaced_by.is_empty() => {
            format!("{} is gone, and {} is new", some_of(milestones, 2), some_of(replaced_by, 2))
        }
        Fault::Missing { .. } => {
            some_of(milestones, 3) + &if_any(after, |after| format!(", which usually comes after {after}"))
        }
        Fault::LogStops { .. } => {
            let after = if_any(after, |after| format!(" after {after}"));
            format!("the log stops{after}: {} never came", count(milestones.len(), "milestone"))
        }
        Fault::UnmetDemand { .. } => format!("{first}, which the scenario demands"),
        Fault::Slower(_) => step(milestones),
        Fault::Added(slow) => format!("{} is new, and costs {}", some_of(milestones, 1), slow.figures.lost),
        Fault::SlowSpan(span) => format!("the whole span, {}", step(std::slice::from_ref(&span.last))),
        Fault::SlowActivity(_) => activities::lead(finding.path()),
        Fault::AddedActivity(new) => format!("{} is new, and costs {}", activity(first), new.figures.lost),
        Fault::MissingActivities { outermost, replaced_by } => {
            let gone: Vec<String> = milestones.iter().take(*outermost).map(activity).collect();
            let new: Vec<String> = replaced_by.iter().map(activity).collect();
            some_of(&gone, 3) + &if_any(new.first(), |_| format!(" is gone, and {} is new", some_of(&new, 2)))
        }
        Fault::Deadline(missed) => match missed.of {
            Due::Milestone => format!("{} missed its deadline", step(milestones)),
            Due::Activity => format!("{} missed its deadline", activity(first)),
            Due::Span => "the whole span is over its deadline".to_owned(),
            Due::Deploy => "the deploy is over its deadline".to_owned(),
        },
        Fault::Drift(figures) if finding.subjects == [Subject::Span] => {
            format!("the whole deploy has drifted: it usually takes {} now, and took {}", figures.own, figures.usual)
        }
        Fault::Drift(figures) => {
            format!("{} has drifted: it is usually {} now, and was {}", step(milestones), figures.own, figures.usual)
        }
        Fault::MissingData(cause) => missing_data::cause(cause, first),
    }
}

pub fn details(finding: &Finding) -> Vec<String> {
    let mut lines = match &finding.fault {
        Fault::Process(fault) => process_details(finding, fault),
        Fault::Failed(_) => finding.chain().map_or_else(|| failure_details(finding), |chain| broken(finding, chain)),
        Fault::Missing { .. } | Fault::LogStops { .. } if !finding.failures.is_empty() => failure_details(finding),
        Fault::Missing { .. } | Fault::Drift(_) | Fault::UnmetDemand { nearest: None, .. } => Vec::new(),
        Fault::LogStops { usual_wait, silence } => log_stops(finding, *usual_wait, *silence),
        Fault::UnmetDemand { key, nearest: Some(nearest) } => {
            vec![format!("no rule makes that id, which is under `{key}`; did you mean `{nearest}`?")]
        }
        Fault::Slower(step) => slow_step(String::new(), step),
        Fault::Added(step) => slow_step(format!("{} took ", arrow(&step.after, &step.milestones)), step),
        Fault::SlowSpan(span) => slow_span(span),
        Fault::Deadline(missed) => deadline(finding, missed),
        Fault::SlowActivity(slow) => activities::slow(finding, slow),
        Fault::AddedActivity(_) => activities::added(finding),
        Fault::MissingActivities { outermost, .. } => {
            let rest = &finding.ids[*outermost..];
            Vec::from_iter(rest.first().map(|_| format!("gone with it: {}", some_of(rest, 3))))
        }

        Fault::MissingData(cause) => missing_data::details(cause, &finding.ids),
    };
    lines.extend(finding.symptoms().iter().take(MOST_SUSPECTS).map(suspect));
    if let Some((names, all)) = &finding.in_runs {
        lines.push(format!("in {} of {all} runs: {}", names.len(), some_of(names, 3)));
    }
    if let Some(Allowance::Expired(waiver)) = &finding.allowance {
        lines.push(format!("its waiver holds only for a run that is known to have started by {}", waiver.until));
    }
    match &finding.confirmation {
        Some(Confirmation::Confirmed(run)) => lines.push(format!("confirmed: {run} was slow here too")),
        Some(Confirmation::Unmeasured(run)) => lines.push(format!("{run} broke or has no time for this, so it stands")),
        Some(Confirmation::Refuted(_)) | None => {}
    }
    lines
}

/// A line for each thing that the deploy changed, unless a finding has said that.
pub fn changes(judgement: &Judgement) -> Vec<String> {
    let is_said = |id: &ActivityId| judgement.findings.iter().flat_map(Finding::path).any(|link| link.id == *id);
    let unsaid = judgement.changes.iter().filter(|it| !is_said(&it.id));
    unsaid.map(|it| format!("{}: {}", activity(&it.id), problems::differences(&it.differences))).collect()
}

/// Its release if it has one, with `*` for what is generated, and `?` for a comma, which would part two globs.
pub fn glob_to_accept(finding: &Finding) -> String {
    let owner = finding.path().iter().find(|link| link.id.kind().is_in_cluster);
    let id = owner.map_or(&finding.ids[0], |link| &link.id);
    let others = if let Fault::SlowActivity(slow) = &finding.fault { &slow.other_owners[..] } else { &[] };
    let glob = |id: &Id| id.pattern().unwrap_or(id.clone()).replace(',', "?");
    Vec::from_iter([id].into_iter().chain(others).map(glob)).join(", ")
}

/// Its details, and then where to look.
pub fn lines(finding: &Finding) -> Vec<String> {
    let mut lines = details(finding);
    let has_quotes = finding.failures.first().is_some_and(|failure| !failure.evidence.is_empty());
    if !has_quotes {
        lines.extend(finding.source.iter().map(ToString::to_string));
    }
    lines
}

fn deadline(finding: &Finding, &MissedDeadline { of, took, usual, deadline }: &MissedDeadline) -> Vec<String> {
    if of == Due::Milestone {
        let usually = if_any(usual, |usual| format!(", usually at {usual}"));
        return vec![format!("it came at {took}{usually}, and the deadline is {deadline}")];
    }
    let usually = if_any(usual, |usual| format!(", usually {usual}"));
    let mut lines = vec![format!("it took {took}{usually}, and the deadline is {deadline}")];
    if of != Due::Activity {
        lines.push(format!("look first at {}, or run `bootgate profile`", finding.ids[0]));
    }
    lines
}

fn process(fault: &ProcessFault, finding: &Finding) -> String {
    let (name, offset) = (&fault.component, fault.offset);
    let node = if_any(finding.source.as_ref().and_then(|source| source.node.as_ref()), |node| format!(" on {node}"));
    let after = if_any(finding.after.as_ref(), |after| format!(", after {after}"));
    match fault.fate {
        Fate::Restarted { times, usual_most } => {
            let usually =
                if usual_most == 0 { "never".into() } else { format!("at most {}", count(usual_most, "time")) };
            format!("{name} restarted {}{node} (usually {usually}), at {offset}{after}", count(times, "time"))
        }
        Fate::Exited => format!("{name} exited{node} at {offset}{after}"),
        Fate::NeverReady { nodes, of } => {
            format!("{} never came on {nodes} of {of} nodes: {name} started{node} at {offset}", finding.ids[0])
        }
    }
}

fn failure_details(finding: &Finding) -> Vec<String> {
    let mut lines = problems::evidence(&finding.failures);
    let rest: Vec<_> =
        finding.ids[1..].iter().filter(|id| finding.program().is_none_or(|name| **name != ***id)).collect();
    if !rest.is_empty() {
        lines.push(format!("absent or unfinished after that: {}", some_of(&rest, 2)));
    }
    lines
}

fn broken(finding: &Finding, chain: &Chain) -> Vec<String> {
    let mut lines = problems::evidence(&finding.failures);
    let is_named = |id: &&Id| chain.root.within.iter().chain(&chain.others).any(|it| **it == **id);
    let absent: Vec<&Id> = finding.ids[1..].iter().filter(|id| !is_named(id)).collect();
    if !absent.is_empty() {
        lines.push(format!("absent after that: {}", some_of(&absent, 2)));
    }
    lines.extend(problems::next_step(chain));
    lines
}

fn process_details(finding: &Finding, fault: &ProcessFault) -> Vec<String> {
    let mut lines = failure_details(finding);
    if let Some(failure) = finding.failures.first()
        && failure.process().is_some_and(|it| it.restarts > 1 || it.stuck.is_some())
    {
        lines.insert(0, problems::failure(failure));
    }
    lines.extend(fault.slowed.iter().map(|it| format!("so {} took {}", arrow(&it.after, &it.milestones), it.figures)));
    lines
}

fn log_stops(finding: &Finding, usual_wait: Elapsed, silence: Option<Elapsed>) -> Vec<String> {
    let next = format!("next was {}, usually {usual_wait} later", finding.ids[0]);
    match silence {
        None => vec![next],
        Some(silence) if silence < usual_wait => vec![
            format!("{next}; the log ends {silence} later, so that was not due yet"),
            "either the deploy stopped there, or the logs were collected too early".to_owned(),
        ],
        Some(silence) => vec![format!("{next}; the log goes on for {silence}, so that was overdue")],
    }
}

fn slow_step(opening: String, step: &SlowStep) -> Vec<String> {
    let lost = step.figures.lost;
    let later = match step.later {
        0 => String::new(),
        1 => format!("; 1 later milestone inherits {}", lost.signed()),
        later => format!("; {later} later milestones inherit {}", lost.signed()),
    };
    let mut lines = vec![format!("{opening}{}{later}", step.figures)];
    // Zones differ by half an hour or more, in whole quarters of an hour.
    let quarters = lost.over(Elapsed::seconds(900));
    if quarters > 1.8 && (quarters - quarters.round()).abs() < 0.02 {
        lines.push(
            "that is as long as a difference of time zones: if a log's clock is not on UTC, give --timezone".into(),
        );
    }
    lines
}

fn slow_span(span: &SlowSpan) -> Vec<String> {
    let why = match span.pace {
        Some(pace) => format!("its steps ran {:.0}% slower, as on a slow machine", (pace - 1.0) * 100.0),
        None => "steps that are within their limits add up".to_owned(),
    };
    let worst = if_any(span.worst.as_ref(), |(after, end, lost)| {
        format!("; the worst is {}{end}, {}", if_any(after.as_ref(), |after| format!("{after} → ")), lost.signed())
    });
    vec![span.figures.to_string(), why + &worst]
}

fn suspect(Suspect { symptom, usual_count }: &Suspect) -> String {
    let who = symptom.component.as_deref().unwrap_or("the run");
    let worst = if_any(symptom.worst, |worst| format!(", the worst {worst}"));
    let source = if_any(symptom.source.as_ref(), |source| format!(" ({source})"));
    let logged = count(symptom.count as usize, &symptom.name);
    format!("meanwhile {who} logged {logged} (usually {usual_count}){worst}{source}")
}
