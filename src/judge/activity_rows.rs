//! A run's activities beside the usual ones, for a report's tables and pictures, and the notes about them.

use std::collections::{HashMap, HashSet};

use super::comparison::Comparison;
use super::finding::{Finding, Scope};
use super::timing::Excuse;
use crate::id::ActivityId;
use crate::learn::{ActivityIndex, Limit, Part, Subject};
use crate::time::Elapsed;

/// A list of these has each activity before its children.
#[derive(Clone, Debug)]
pub struct ActivityRow {
    pub id: ActivityId,
    pub depth: usize,
    pub start: Elapsed,
    pub took: Option<Elapsed>,
    /// Its usual start and duration, unless it is new.
    pub usual: Option<(Elapsed, Elapsed)>,
    pub parts: Vec<PartRow>,
    /// A finding blames it or something inside it.
    pub blamed: bool,
    pub is_critical: bool,
    /// A short account of the run names it.
    pub is_leading: bool,
}

#[derive(Clone, Debug)]
pub struct PartRow {
    pub part: Part,
    pub own: Elapsed,
    pub usual: Elapsed,
    pub limit: Limit,
    /// Its time in the baseline's runs.
    pub earlier: Vec<Elapsed>,
    /// Why it fails nothing, though it is over its limit.
    pub excuse: Option<Excuse>,
}

impl ActivityRow {
    pub fn end(&self) -> Elapsed {
        self.start + self.took.unwrap_or_default()
    }

    /// Zero for one that is new or never ended.
    pub fn change(&self) -> Elapsed {
        self.took.zip(self.usual).map(|(took, (_, usual))| took - usual).unwrap_or_default()
    }

    /// The part that came nearest to its limit, or went furthest over it.
    pub fn worst_part(&self) -> Option<&PartRow> {
        let share = |it: &PartRow| (it.own - it.usual).over(it.limit.time - it.usual);
        self.parts.iter().max_by(|a, b| share(a).total_cmp(&share(b)))
    }
}

pub fn rows(comparison: &Comparison, findings: &[Finding]) -> Vec<ActivityRow> {
    let (run, known, all) =
        (&comparison.activities, &comparison.model.activities.known, &comparison.run.timeline.activities);
    let by_subject: HashMap<Subject, &Finding> =
        findings.iter().flat_map(|finding| finding.subjects.iter().map(move |subject| (*subject, finding))).collect();
    let mut parts: HashMap<ActivityIndex, Vec<PartRow>> = HashMap::new();
    for timing in &comparison.parts {
        let Subject::Part(index, part) = timing.subject else { continue };
        let finding = by_subject.get(&timing.subject);
        let is_blamed =
            finding.is_some_and(|it| it.scope() == Scope::Activity && it.subjects[0].activity() == Some(index));
        let excuse = timing.excuse.or(finding.and_then(|it| it.excuse())).or((!is_blamed).then_some(Excuse::Waited));
        parts.entry(index).or_default().push(PartRow {
            part,
            own: timing.own,
            usual: timing.usual,
            limit: timing.limit,
            earlier: known[index].parts[&part].times.current.clone(),
            excuse: excuse.filter(|_| timing.is_over()),
        });
    }
    let blamed: HashSet<&ActivityId> = findings.iter().flat_map(Finding::path).map(|link| &link.id).collect();
    let (is_critical, leading) = (run.tree.are_critical(all), run.tree.leading(all));
    let is_shown = |place: &usize| run.by_place[*place].is_some();
    let row = |place: usize| {
        let (activity, index) = (&all[place], run.index_at(place));
        // Where each run changes other things, nothing has a usual start.
        let usual_start = match index {
            Some(index) if !comparison.model.activities.varies => known[index].usual_start + comparison.shift,
            _ => activity.start,
        };
        ActivityRow {
            id: activity.id.clone(),
            depth: run.tree.ancestors(place).filter(is_shown).count(),
            start: activity.start,
            took: activity.duration(),
            usual: run.usual(place).map(|usual| (usual_start, usual)),
            parts: index.and_then(|index| parts.remove(&index)).unwrap_or_default(),
            blamed: blamed.contains(&activity.id),
            is_critical: is_critical[place],
            is_leading: leading.binary_search(&place).is_ok(),
        }
    };
    run.tree.walk(&run.tree.roots).into_iter().filter(is_shown).map(row).collect()
}
