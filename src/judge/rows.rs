//! The rows of a report's tables: a run's steps and milestones beside the usual ones.

use std::collections::{HashMap, HashSet};

use super::comparison::Comparison;
use super::finding::{Finding, Kind, Scope};
use super::timing::{Excuse, StepTiming, Timing};
use crate::id::Id;
use crate::learn::{Expected, Limit, MilestoneIndex};
use crate::scenario;
use crate::text::Text;
use crate::time::Elapsed;

#[derive(Clone, Debug)]
pub struct StepRow {
    pub after: Id,
    pub milestones: Vec<Id>,
    pub begin: Elapsed,
    pub own: Elapsed,
    pub usual: Elapsed,
    pub usual_end: Elapsed,
    /// Its own time in the baseline's runs.
    pub earlier: Vec<Elapsed>,
    pub limit: Limit,
    pub control_plane: bool,
    /// A finding names it, if only one that became a note.
    pub blamed: bool,
    /// Why it fails nothing, though it is over its limit.
    pub excuse: Option<Excuse>,
    pub is_faster: bool,
    pub within_random_wait: bool,
}

#[derive(Clone, Debug)]
pub struct MilestoneRow {
    pub id: Id,
    pub offset: Option<Elapsed>,
    pub usual: Option<Elapsed>,
    pub remark: Option<Remark>,
}

#[derive(Clone, Copy, Debug)]
pub enum Remark {
    Finding(Kind),
    Absent,
    New,
    WithinRandomWait,
    /// It lags by this much, after a slow step.
    Inherited(Elapsed),
    Lag(Elapsed),
}

/// A row that every verdict shows. For a total it is the last of the milestones that the baseline expects.
#[derive(Clone, Debug)]
pub struct Headline {
    pub label: Text,
    pub column: Text,
    pub row: MilestoneRow,
    /// For a total: how many milestones the run has of those expected, how many are expected, and how many are new.
    pub counts: Option<[usize; 3]>,
}

impl StepRow {
    pub fn change(&self) -> Elapsed {
        self.own - self.usual
    }

    pub fn end(&self) -> Elapsed {
        self.begin + self.own
    }

    /// The smallest slowdown that the step would catch.
    pub fn catches(&self) -> Elapsed {
        self.limit.time - self.usual
    }
}

pub struct Rows<'a> {
    comparison: &'a Comparison<'a>,
    findings: &'a [Finding],
    by_step: HashMap<MilestoneIndex, &'a Finding>,
    by_milestone: HashMap<&'a Id, Kind>,
}

impl<'a> Rows<'a> {
    pub fn new(comparison: &'a Comparison<'a>, findings: &'a [Finding]) -> Self {
        let (mut by_step, mut by_milestone) = (HashMap::new(), HashMap::new());
        for finding in findings.iter().rev().filter(|finding| !matches!(finding.scope(), Scope::Span | Scope::Drift)) {
            by_step.extend(finding.subjects.iter().filter_map(|it| Some((it.step()?, finding))));
            by_milestone.extend(finding.ids.iter().map(|id| (id, finding.kind())));
        }
        Self { comparison, findings, by_step, by_milestone }
    }

    fn step_row(&self, step: &StepTiming, expected: &Expected, finding: Option<&Finding>) -> StepRow {
        let comparison = self.comparison;
        let waited = finding.filter(|it| it.scope() == Scope::Activity).map(|_| Excuse::Waited);
        StepRow {
            after: comparison.run.name(step.after),
            milestones: vec![comparison.run.name(step.index)],
            begin: step.begin,
            own: step.own,
            usual: step.usual,
            usual_end: comparison.usual_offset(step.index),
            earlier: expected.times.current.clone(),
            limit: step.limit,
            control_plane: comparison.past.milestones[step.index].control_plane,
            blamed: finding.is_some() && waited.is_none(),
            excuse: if step.is_over() { step.excuse.or(finding.and_then(Finding::excuse)).or(waited) } else { None },
            is_faster: false,
            within_random_wait: self.is_within_random_wait(step),
        }
    }

    fn is_within_random_wait(&self, step: &StepTiming) -> bool {
        let wait = self.comparison.past.milestones[step.index].random_wait;
        wait.is_some_and(|wait| step.lost().abs() <= wait) && !step.is_over()
    }

    pub fn steps(&self) -> Vec<StepRow> {
        let comparison = self.comparison;
        let faster: HashSet<MilestoneIndex> = comparison.much_faster().filter_map(|it| it.subject.step()).collect();
        let mut rows = Vec::new();
        for burst in &comparison.graph.bursts {
            // Part of a burst can be late, and is then a step of its own.
            let members = burst.iter().filter_map(|index| comparison.steps[*index].as_ref());
            let (late, rest): (Vec<&StepTiming>, Vec<_>) =
                members.partition(|step| self.by_step.contains_key(&step.index));
            for mut part in [late, rest] {
                part.sort_by_key(|step| step.end);
                let Some(first) = part.first().filter(|first| first.after != first.index) else { continue };
                let Some(step) = &comparison.graph.steps[first.index] else { continue };
                rows.push(StepRow {
                    milestones: part.iter().map(|step| comparison.run.name(step.index)).collect(),
                    is_faster: faster.contains(&burst[0]),
                    ..self.step_row(first, &step.start.expected, self.by_step.get(&first.index).copied())
                });
            }
        }
        rows.sort_by_key(StepRow::end);
        // A wide burst is learned as two, and one cause gets one row.
        rows.dedup_by(|later, row| {
            let is_close = later.after == row.after && later.own - row.own < comparison.past.floor;
            let is_same = row.blamed && later.blamed && is_close;
            if is_same {
                row.milestones.append(&mut later.milestones);
            }
            is_same
        });
        rows
    }

    pub fn span(&self) -> Option<StepRow> {
        let (comparison, span) = (self.comparison, self.comparison.span.as_ref()?);
        let finding = self.findings.iter().find(|finding| finding.scope() == Scope::Span);
        let Timing { begin, own, usual, limit, .. } = span.timing;
        let usual_begin = span.ends[0].step().map_or(begin, |index| comparison.usual_offset(index));
        let excuse = finding.map_or(Some(Excuse::SlowSteps), Finding::excuse);
        Some(StepRow {
            after: comparison.name(span.ends[0]),
            milestones: vec![comparison.name(span.ends[1])],
            begin,
            own,
            usual,
            usual_end: usual_begin + usual,
            earlier: span.earlier.clone(),
            limit,
            control_plane: false,
            blamed: finding.is_some(),
            excuse: excuse.filter(|_| span.timing.is_over()),
            is_faster: false,
            within_random_wait: false,
        })
    }

    fn milestone_row(&self, index: MilestoneIndex) -> MilestoneRow {
        let (comparison, run) = (self.comparison, &self.comparison.run);
        let (id, usual) = (run.name(index), comparison.usual_offset(index));
        let offset = run.offsets.get(index).or(run.found[index].as_ref().map(|named| named.milestone.offset));
        let lag = offset.map(|offset| offset - usual).unwrap_or_default();
        // A milestone inside a slow activity may have waited for it.
        let from = |it: &Finding| it.delay.map(|delay| if it.scope() == Scope::Step { delay.end } else { delay.begin });
        let mut losses = self.findings.iter().filter_map(|it| Some((from(it)?, it.lost())));
        let remark = if let Some(kind) = self.by_milestone.get(&id) {
            // What failed is an activity, and the milestone is absent because of that.
            Some(Remark::Finding(if *kind == Kind::Failed { Kind::Missing } else { *kind }))
        } else if offset.is_none() {
            Some(Remark::Absent)
        } else if comparison.steps[index].as_ref().is_some_and(|step| self.is_within_random_wait(step)) {
            Some(Remark::WithinRandomWait)
        } else if losses.any(|(from, lost)| Some(from) <= offset && lag >= lost.times(0.5)) {
            Some(Remark::Inherited(lag))
        } else {
            (lag.abs() >= comparison.past.floor_of(index)).then_some(Remark::Lag(lag))
        };
        MilestoneRow { id, offset, usual: Some(usual), remark }
    }

    pub fn milestones(&self) -> Vec<MilestoneRow> {
        let mut rows: Vec<_> = self.comparison.steps.keys().map(|index| self.milestone_row(index)).collect();
        for new in self.comparison.run.new_milestones() {
            rows.push(MilestoneRow {
                id: new.id.clone(),
                offset: Some(new.offset),
                usual: None,
                remark: self.comparison.model.has_a_baseline().then_some(Remark::New),
            });
        }
        rows.sort_by_key(|row| row.offset.or(row.usual));
        rows
    }

    pub fn headlines(&self) -> Vec<Headline> {
        let past = self.comparison.past;
        let mut headlines: Vec<Headline> = past.scenario.headlines.iter().map(|it| self.headline(it)).collect();
        // Neither the run nor the baseline has such a log.
        headlines.retain(|it| it.row.offset.or(it.row.usual).is_some());
        headlines
    }

    fn headline(&self, headline: &scenario::Headline) -> Headline {
        let (past, run) = (self.comparison.past, &self.comparison.run);
        let total = past.scenario.totals.iter().find(|(total, _)| *total == headline.id).map(|(_, glob)| glob);
        let stands_for = |id: &Id| total.map_or(*id == headline.id, |glob| glob.matches(id));
        let known = past
            .milestones
            .iter_enumerated()
            .filter(|(index, it)| run.found[*index].is_some() || it.is_due_in(run.timeline));
        let expected: Vec<_> =
            known.filter(|(_, it)| it.is_timed() && stands_for(&it.id)).map(|(index, _)| index).collect();
        let (found, absent): (Vec<MilestoneIndex>, Vec<_>) = expected.iter().partition(|it| run.found[**it].is_some());
        let new: Vec<_> = run.extra.iter().filter(|extra| stands_for(&extra.id)).collect();
        let row = match expected.last() {
            Some(&last) => {
                let latest = found.iter().copied().max_by_key(|index| run.offsets.get(*index)).unwrap_or(last);
                let remark = self.milestone_row(absent.first().copied().unwrap_or(latest)).remark;
                MilestoneRow { usual: Some(self.comparison.usual_offset(last)), remark, ..self.milestone_row(latest) }
            }
            None => MilestoneRow {
                id: headline.id.clone(),
                offset: new.last().map(|it| it.offset),
                usual: None,
                remark: self.comparison.model.has_a_baseline().then_some(Remark::New),
            },
        };
        let counts = total.is_some().then_some([found.len(), expected.len(), new.len()]);
        Headline { label: headline.label.clone(), column: headline.column.clone(), row, counts }
    }
}
