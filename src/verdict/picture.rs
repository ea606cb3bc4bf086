//! What the reports draw: a run's milestones and steps beside the usual ones, and what a baseline can see.

use serde::Serialize;

use super::model::Model;
use super::pace::Pace;
use super::span::Span;
use super::timing::{Measured, State, Timing};
use super::{Finding, Scope};
use crate::id::MilestoneId;
use crate::time::Elapsed;

const HEADLINES: [(&str, &str); 4] = [
    ("etcd.leader_elected", "etcd leader elected"),
    ("apiserver.serving", "apiserver serving"),
    ("crds.registered", "CRDs registered"),
    ("services.allocated", "services allocated"),
];

#[derive(Clone, Debug)]
pub struct MilestoneRow {
    pub label: String,
    pub offset: Option<Elapsed>,
    pub usual: Option<Elapsed>,
    pub remark: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct StepRow {
    pub after: MilestoneId,
    pub milestones: Vec<MilestoneId>,
    #[serde(rename = "own_s")]
    pub own: Elapsed,
    #[serde(rename = "usual_s")]
    pub usual: Elapsed,
    /// None when the step is not judged.
    #[serde(rename = "limit_s")]
    pub limit: Option<Elapsed>,
    pub blamed: bool,
    pub within_random_wait: bool,
    #[serde(skip)]
    pub begin: Elapsed,
    #[serde(skip)]
    pub usual_end: Elapsed,
    /// Its own time in the baseline's runs.
    #[serde(skip)]
    pub earlier: Vec<Elapsed>,
    #[serde(skip)]
    pub control_plane: bool,
}

impl StepRow {
    pub fn title(&self) -> String {
        super::arrow(&self.after, &self.milestones)
    }

    pub fn change(&self) -> Elapsed {
        self.own - self.usual
    }

    pub fn end(&self) -> Elapsed {
        self.begin + self.own
    }

    /// The smallest slowdown that the step would catch.
    pub fn catches(&self) -> Option<Elapsed> {
        Some(self.limit? - self.usual)
    }
}

/// The baseline's steps as they usually are, and then its span.
pub fn usual_steps(model: &Model) -> (Vec<StepRow>, Option<StepRow>) {
    let entries = &model.history.entries;
    let row = |after: usize, milestones: &[usize], usual, limit, earlier| StepRow {
        after: entries[after].id.clone(),
        milestones: milestones.iter().map(|&index| entries[index].id.clone()).collect(),
        own: usual,
        usual,
        limit,
        blamed: false,
        within_random_wait: false,
        begin: entries[after].usual,
        usual_end: entries[milestones[0]].usual,
        earlier,
        control_plane: entries[milestones[0]].control_plane,
    };
    let steps = model.bursts.iter().filter_map(|burst| {
        let step = model.steps[burst[0]].as_ref()?;
        let after = Some(model.usual_start(step)).filter(|after| *after != burst[0])?;
        let limit =
            (model.has_stable_order || !entries[burst[0]].is_deploy()).then(|| model.limit(step, Pace::USUAL, &[]));
        Some(row(after, burst, step.usual, limit, step.current().collect()))
    });
    (
        steps.collect(),
        Span::new(model, &[]).map(|span| row(span.from, &[span.to], span.usual, Some(span.limit), span.current)),
    )
}

pub fn steps(timing: &Timing, findings: &[Finding], usual: &[Elapsed]) -> Vec<StepRow> {
    let (history, subject) = (timing.model.history, timing.subject);
    let is_blamed = |it: &Measured| {
        findings.iter().any(|finding| finding.scope == Scope::Step && finding.steps.contains(&it.step.index))
    };
    let row = |members: Vec<&Measured>| {
        let first = *members.iter().min_by_key(|it| it.end).filter(|it| it.after != it.step.index)?;
        let entry = &history.entries[first.step.index];
        let mut members = members.clone();
        members.sort_by_key(|it| it.end);
        Some(StepRow {
            after: subject.name(history, first.after),
            milestones: members.iter().map(|it| subject.name(history, it.step.index)).collect(),
            own: first.own(),
            usual: first.step.usual,
            limit: (timing.model.has_stable_order || !entry.is_deploy()).then_some(first.limit),
            blamed: is_blamed(first),
            within_random_wait: is_luck(timing, first),
            begin: first.begin,
            usual_end: usual[first.step.index],
            earlier: first.step.current().collect(),
            control_plane: entry.control_plane,
        })
    };
    // Part of a burst can be late, and is then a step of its own.
    let halves = timing.model.bursts.iter().flat_map(|burst| {
        let (late, rest) = burst.iter().filter_map(|&index| timing.steps[index].as_ref()).partition(|it| is_blamed(it));
        [late, rest]
    });
    let mut rows: Vec<StepRow> = halves.filter_map(row).collect();
    rows.sort_by_key(StepRow::end);
    // A burst about as wide as a clear gap is judged in two halves, and one cause gets one row.
    rows.dedup_by(|later, row| {
        let is_same = row.blamed && later.blamed && later.after == row.after && later.own - row.own < history.floor;
        row.milestones.extend(later.milestones.iter().filter(|_| is_same).cloned());
        is_same
    });
    rows
}

fn is_luck(timing: &Timing, measured: &Measured) -> bool {
    let dice = timing.model.history.entries[measured.step.index].random_wait;
    matches!(measured.state, State::Unlucky(_))
        || (dice.is_some_and(|dice| measured.lost().abs() <= dice) && measured.own() <= measured.limit)
}

pub fn span(timing: &Timing, span: &Span, findings: &[Finding], usual: &[Elapsed]) -> Option<StepRow> {
    let (history, subject) = (timing.model.history, timing.subject);
    let (begin, end) = span.interval(&subject.at)?;
    let finding = findings.iter().find(|finding| finding.scope == Scope::Span);
    Some(StepRow {
        after: subject.name(history, span.from),
        milestones: vec![subject.name(history, span.to)],
        own: end - begin,
        usual: span.usual,
        limit: Some(finding.and_then(|finding| finding.figures).map_or(span.limit, |figures| figures.limit)),
        blamed: finding.is_some(),
        within_random_wait: false,
        begin,
        usual_end: usual[span.to],
        earlier: span.current.clone(),
        control_plane: false,
    })
}

fn row(timing: &Timing, findings: &[Finding], usual: &[Elapsed], index: usize) -> MilestoneRow {
    let (history, subject) = (timing.model.history, timing.subject);
    let name = subject.name(history, index);
    let offset = subject.at[index].or(subject.milestone(index).map(|milestone| milestone.offset));
    let lag = offset.map(|offset| offset - usual[index]).unwrap_or_default();
    let named = findings.iter().find(|finding| finding.scope != Scope::Span && finding.milestones.contains(&name));
    let follows = |finding: &Finding| {
        finding.interval.is_some_and(|(_, end)| Some(end) <= offset) && lag >= finding.lost().times(0.5)
    };
    let remark = match (named, &timing.steps[index]) {
        (Some(finding), _) => finding.kind.to_string(),
        (None, _) if offset.is_none() => "absent".to_owned(),
        (None, Some(measured)) if is_luck(timing, measured) => "within the random wait".to_owned(),
        _ if findings.iter().any(|finding| finding.scope == Scope::Step && follows(finding)) => {
            format!("{} inherited", lag.signed())
        }
        _ if lag.abs() >= history.floor_of(index) => lag.signed(),
        _ => String::new(),
    };
    MilestoneRow { label: name.to_string(), offset, usual: Some(usual[index]), remark }
}

pub fn milestones(timing: &Timing, findings: &[Finding], usual: &[Elapsed]) -> Vec<MilestoneRow> {
    let new = timing.subject.new.iter().filter(|it| !it.is_known);
    let new = new.map(|it| MilestoneRow {
        label: it.id.to_string(),
        offset: Some(it.offset),
        usual: None,
        remark: "new".into(),
    });
    let mut rows: Vec<MilestoneRow> =
        (0..usual.len()).map(|index| row(timing, findings, usual, index)).chain(new).collect();
    rows.sort_by_key(|row| row.offset.or(row.usual));
    rows
}

/// The four rows that every verdict shows. A total is the last of the milestones that the baseline expects.
pub fn headlines(timing: &Timing, findings: &[Finding], usual: &[Elapsed]) -> Vec<MilestoneRow> {
    let (history, subject) = (timing.model.history, timing.subject);
    let headline = |(id, label): (&str, &str)| {
        let total = history.scenario.totals.iter().find(|(total, _)| &**total == id).map(|(_, glob)| glob);
        let stands_for = |name: &str| total.map_or(name == id, |glob| glob.matches(name));
        let expected: Vec<usize> = (0..usual.len())
            .filter(|&it| history.entries[it].is_timed() && stands_for(&history.entries[it].id))
            .collect();
        let new: Vec<_> = subject.new.iter().filter(|it| stands_for(&it.id)).collect();
        let Some(&last) = expected.last() else {
            let label =
                if total.is_some() && !new.is_empty() { format!("{label} ({})", new.len()) } else { label.to_owned() };
            let remark = if new.is_empty() { "not logged" } else { "new" }.to_owned();
            return MilestoneRow { label, offset: new.last().map(|it| it.offset), usual: None, remark };
        };
        let (found, absent): (Vec<usize>, Vec<usize>) =
            expected.iter().partition(|&&index| subject.found[index].is_some());
        let latest = found.iter().copied().max_by_key(|&index| subject.at[index]);
        let mut headline = row(timing, findings, usual, latest.unwrap_or(last));
        if let Some(&lacking) = absent.first() {
            headline.remark = row(timing, findings, usual, lacking).remark;
        }
        let label = match (total, absent.len()) {
            (None, _) => label.to_owned(),
            (_, 0) if new.is_empty() => format!("{label} ({})", found.len()),
            (_, 0) => format!("{label} ({}, without {} new)", found.len(), new.len()),
            _ => format!("{label} ({} of {})", found.len(), expected.len()),
        };
        MilestoneRow { label, usual: Some(usual[last]), ..headline }
    };
    HEADLINES.map(headline).into()
}
