//! A note in words.

use super::{activity, arrow, bystander, details, if_any, message, problem};
use crate::judge::{Allowance, Confirmation, Finding, Note};
use crate::text::{count, some_of};
use crate::tuning::ENOUGH_RUNS;

pub fn note(note: &Note) -> String {
    match note {
        Note::Passed(finding) => passed(finding),
        Note::Problem(found) => problem(found),
        Note::Drift(finding) => message(finding),
        Note::WholeDrift { then, now, most } => {
            let most = if_any(most.first(), |_| format!(", most of all at {}", some_of(most, 2)));
            format!("the whole deploy has drifted from {then} to {now}{most}; `bootgate trend` shows when")
        }
        Note::New(ids) => format!("new: {}", some_of(ids, 2)),
        Note::NewActivities(ids) => format!("new, and not judged until the baseline has them: {}", some_of(ids, 2)),
        Note::WorkloadRestarted(ids) => format!("containers restarted, at no cost that fails: {}", some_of(ids, 2)),
        Note::JustStarted(ids) => {
            format!("not ready yet, but it had only just started when it was saved: {}", some_of(ids, 2))
        }
        Note::Bystander(it) => bystander(it),
        Note::Remark(it) => format!("{} {}", activity(&it.id), it.what),
        Note::Unjudged(ids) => {
            format!("not judged, for lack of a status: {}", some_of(&Vec::from_iter(ids.iter().map(activity)), 3))
        }
        Note::Unserved(kinds) => format!("not checked, as the cluster could not serve them: {}", some_of(kinds, 3)),
        Note::Forbidden(kinds) => {
            let downtime =
                if kinds.iter().any(|it| &**it == "endpointslices") { ", so no downtime was looked for" } else { "" };
            format!("not checked, as the recording had no right to watch them: {}{downtime}", some_of(kinds, 4))
        }
        Note::OtherKind => {
            "this is an upgrade and the earlier runs are all installs, so it is checked only for what is broken"
                .to_owned()
        }
        Note::OtherSource(ids) => {
            format!(
                "not judged by time yet, since the earlier runs only installed it, or timed it from other logs: {}",
                some_of(ids, 2)
            )
        }
        Note::Occasional(ids) => format!("not judged, since only some runs have it: {}", some_of(ids, 2)),
        Note::Absent(ids) => format!("absent, but not required: {}", some_of(ids, 2)),
        Note::Renamed(ids) => format!("a generated name, taken as the same milestone: {}", some_of(ids, 2)),
        Note::Reordered { moved, overtaker } => {
            let more = if moved.len() > 1 { format!(", and {} more moved", moved.len() - 1) } else { String::new() };
            format!("in another order: {} came after {overtaker}{more}", moved[0])
        }
        Note::Faster { after, milestones, own, usual } => {
            format!("faster: {} took {own}, usually {usual}", arrow(after, milestones))
        }
        Note::Version { component, now, was } => format!("{component} is version {now}, and was {was}"),
        Note::Nodes { component, now, was } => {
            format!("{component} has logs of {}, and had {was}", count(*now, "node"))
        }
        Note::Setting { component, name, now, was } => format!("{component}'s {name} is {now}, and was {was}"),
        Note::UnmatchedGlob { key, glob, near } => {
            let hint = if_any(near.as_ref(), |near| format!("; did you mean `{near}`?"));
            format!("`{glob}` under `{key}` matches no milestone or activity{hint}")
        }
        Note::UnmatchedRule(rule) => format!("the rule for {rule} matches nothing"),
        Note::NewRules(rules) => format!("the baseline was made before the rule for {}", some_of(rules, 3)),
        Note::NoRule(ids) => format!("the scenario has no rule for {}", some_of(ids, 2)),
        Note::SmallBaseline { runs } => {
            format!(
                "with only {} to learn from, the limits are wide; they are tight from {ENOUGH_RUNS} runs on",
                count(*runs, "run")
            )
        }
    }
}

fn passed(finding: &Finding) -> String {
    let why = match (&finding.allowance, &finding.confirmation) {
        (Some(Allowance::Waived(waiver)), _) => format!("which is waived until {} ({})", waiver.until, waiver.reason),
        (Some(Allowance::Accepted), _) => "which was accepted".to_owned(),
        (None, Some(Confirmation::Refuted(run))) => format!("but not in {run}"),
        _ => "which policy allows".to_owned(),
    };
    let figures = if_any(finding.figures().and(details(finding).first()), |line| format!(": {line}"));
    format!("{}, {why}: {}{figures}", finding.kind(), message(finding))
}
