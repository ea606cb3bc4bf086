//! The words in and around a report's tables.

use std::collections::BTreeMap;

use super::arrow;
use crate::judge::{Excuse, Headline, Remark, StepRow, WholeDeploy};
use crate::learn::Basis;
use crate::text::{Text, count, shorten, some_of};
use crate::time::Instant;
use crate::timeline::WindowSource;

/// `logs (build 4711, commit 3f9c2e1, 2026-01-02 03:04 UTC)`. A link is too long for a title.
pub fn run_title(name: &Text, labels: &BTreeMap<Text, Text>, started_at: Option<Instant>) -> String {
    let label = |(key, value): (&Text, &Text)| match &**key {
        "commit" if value.len() >= 40 => format!("commit {}", value.chars().take(7).collect::<String>()),
        _ => format!("{key} {}", shorten(value, 40)),
    };
    let mut facts: Vec<String> = labels.iter().filter(|(key, _)| &***key != "url").map(label).collect();
    facts.extend(started_at.map(|at| at.strftime("%Y-%m-%d %H:%M UTC")));
    if facts.is_empty() { name.to_string() } else { format!("{name} ({})", facts.join(", ")) }
}

/// How the deploy was told from the rest of the cluster's life.
pub fn window(source: WindowSource) -> &'static str {
    match source {
        WindowSource::Flags => "in the window that was given",
        WindowSource::Recording => "while it was recorded",
        WindowSource::Console => "since its console's first line",
        WindowSource::LastBurst => "in the cluster's last burst of changes",
    }
}

/// `other` is what the run is held against: `usually` or `and before`.
pub fn whole_deploy(whole: &WholeDeploy, other: &str) -> String {
    let Some(source) = whole.window else { return length(whole, other) };
    let rest = if whole.left_alone > 0 {
        format!("; it left {} alone", count(whole.left_alone, "workload"))
    } else {
        String::new()
    };
    format!("{}, counting what changed {}{rest}", length(whole, other), window(source))
}

fn length(whole: &WholeDeploy, other: &str) -> String {
    let own = format!("{}{}", if whole.has_every_start || whole.is_partial { "" } else { "at least " }, whole.own);
    // Objects do not say how long it was waited for, so its last time would mislead.
    if whole.is_partial && whole.window.is_some() {
        return "the deploy did not finish".to_owned();
    }
    let Some(usual) = whole.usual else {
        return if whole.is_partial { format!("the run stops short, at {own}") } else { format!("the run took {own}") };
    };
    match &whole.new_at_end[..] {
        [] if whole.is_partial => format!("the run stops short, at {own}; the whole deploy takes {usual}"),
        [] => format!("the deploy took {own}, {other} {usual}"),
        new => format!("the deploy took {own}, {other} {usual}; new at its end: {}", some_of(new, 1)),
    }
}

pub fn step_title(step: &StepRow) -> String {
    arrow(&step.after, &step.milestones)
}

pub fn span_title(span: &StepRow, whole: &WholeDeploy) -> String {
    let what = if whole.new_at_end.is_empty() { "the whole span" } else { "the span without what is new at its end" };
    format!("{what}, {}", step_title(span))
}

pub fn excuse(excuse: Excuse) -> &'static str {
    match excuse {
        Excuse::Reordered => "passed: charts changed places",
        Excuse::SlowMachine => "as slow as the whole span",
        Excuse::SlowSteps => "the findings account for it",
        Excuse::Waited => "waited for what is blamed",
        Excuse::Unconfirmed => "passed: not slow in the second run",
        Excuse::Policy => "passed: policy allows it",
    }
}

/// Whether a step's change is real. Empty if there is nothing to say.
pub fn step_remark(step: &StepRow) -> &'static str {
    match step.excuse {
        Some(it) => excuse(it),
        None if step.blamed => "slower",
        None if step.within_random_wait => "within the random wait",
        None if step.is_faster => "faster",
        None => "",
    }
}

pub fn basis(basis: Basis) -> &'static str {
    match basis {
        Basis::Noise => "noise",
        Basis::Floor => "floor",
        Basis::LeastSlowdown => "least slowdown",
        Basis::Stall => "stall",
        Basis::RandomWait => "random wait",
        Basis::Tolerance => "tolerance",
        Basis::OtherStart => "other start",
    }
}

pub fn remark(remark: Option<Remark>) -> String {
    match remark {
        None => String::new(),
        Some(Remark::Finding(kind)) => kind.to_string(),
        Some(Remark::Absent) => "absent".into(),
        Some(Remark::New) => "new".into(),
        Some(Remark::WithinRandomWait) => "within the random wait".into(),
        Some(Remark::Inherited(lag)) => format!("{lag} late, because of the above"),
        Some(Remark::Lag(lag)) => lag.signed(),
    }
}

pub fn headline(headline: &Headline) -> String {
    let label = &headline.label;
    match headline.counts {
        None | Some([_, 0, 0]) => label.to_string(),
        Some([_, 0, new]) => format!("{label} ({new})"),
        Some([found, expected, _]) if found < expected => format!("{label} ({found} of {expected})"),
        Some([found, _, 0]) => format!("{label} ({found})"),
        Some([found, _, new]) => format!("{label} ({found}, without {new} new)"),
    }
}
