//! Works out what a baseline must record for an intended change to pass from now on.

use std::collections::BTreeSet;

use super::history::CLEAR_GAP;
use super::model::Model;
use super::timing::{State, Timing};
use super::{Finding, Judgement, Kind, NoteKind, Scope};
use crate::baseline::Accepted;
use crate::id::{Glob, MilestoneId};

/// With no `only`, every finding that can be accepted, and every new milestone and much faster step.
/// `usual` is the model with all of the baseline's milestones.
pub fn changes(timing: &Timing, usual: &Model, judgement: &Judgement, only: &[Glob]) -> Accepted {
    let (history, subject) = (timing.model.history, timing.subject);
    let is_named = |id: &MilestoneId| only.iter().any(|glob| glob.matches(id));
    let is_taken = |it: &&Finding| match only {
        [] => it.can_be_accepted(),
        _ => it.scope != Scope::Policy && it.milestones.iter().any(is_named),
    };
    let (taken, left): (Vec<&Finding>, Vec<&Finding>) = judgement.findings.iter().partition(is_taken);
    let noted = |kinds: &'static [NoteKind]| {
        judgement.notes.iter().filter(move |note| kinds.contains(&note.kind)).flat_map(|note| &note.milestones)
    };
    let is_wanted = |id: &&MilestoneId| only.is_empty() || is_named(id);

    let mut accepted = Accepted::default();
    let mut added: BTreeSet<MilestoneId> = noted(&[NoteKind::New]).filter(is_wanted).cloned().collect();
    // One that has always come and gone stays that way, unless it is named.
    let is_on_trial = |id: &MilestoneId| history.baseline.runs.iter().any(|run| run.brought.contains(id));
    added.extend(
        noted(&[NoteKind::Occasional]).filter(|id| is_named(id) || (only.is_empty() && is_on_trial(id))).cloned(),
    );
    let mut names: BTreeSet<&MilestoneId> = noted(&[NoteKind::Faster, NoteKind::Drift]).filter(is_wanted).collect();
    let mut retimed: BTreeSet<usize> = BTreeSet::new();
    let all = || 0..history.entries.len();
    for finding in &taken {
        retimed.extend(&finding.steps);
        match (finding.kind, finding.scope) {
            (Kind::Restarted, _) => accepted.restarts.extend(finding.component.clone()),
            (Kind::Added, _) => added.extend(finding.milestones.iter().cloned()),
            (_, Scope::Span) => retimed.extend(all().filter(|&index| history.entries[index].random_wait.is_none())),
            (Kind::Missing | Kind::Inconclusive, _) => names.extend(&finding.milestones),
            (Kind::Slower, _) => {}
        }
    }
    for index in all().filter(|&index| names.contains(&subject.name(history, index))) {
        match subject.found[index] {
            Some(_) => drop(retimed.insert(index)),
            None => accepted.removed.push(history.entries[index].id.clone()),
        }
    }
    // A step whose start changed inherits neither the slack of a removed milestone nor the cost of a new one.
    for measured in timing.steps.iter().flatten() {
        let index = measured.step.index;
        let slack = CLEAR_GAP.max(measured.step.noise().times(0.5));
        let was = usual.steps[index].as_ref().filter(|was| (was.usual - measured.step.usual).abs() >= slack);
        let lost_its_start =
            was.is_some_and(|was| accepted.removed.contains(&history.entries[usual.usual_start(was)].id));
        let inside = (measured.begin + CLEAR_GAP)..=(measured.end - CLEAR_GAP);
        let has_new_start = subject.new.iter().any(|new| inside.contains(&new.offset) && added.contains(&new.id));
        if lost_its_start || has_new_start {
            retimed.insert(index);
        }
    }
    // Another order alone needs no accepting. With other changes, it becomes the usual one.
    if only.is_empty() && !(retimed.is_empty() && added.is_empty() && accepted == Accepted::default()) {
        let moved = timing.steps.iter().flatten().filter(|it| matches!(it.state, State::Reordered(_)));
        retimed.extend(moved.map(|it| it.step.index));
    }
    // A burst moves as one, even if only part of it was over the limit.
    for burst in &timing.model.bursts {
        let moved: Vec<_> =
            burst.iter().filter(|index| retimed.contains(index)).filter_map(|&index| subject.at[index]).collect();
        let is_with = |index: &&usize| {
            moved.iter().any(|at| subject.at[**index].is_some_and(|own| (own - *at).abs() < CLEAR_GAP))
        };
        retimed.extend(burst.iter().filter(is_with));
    }
    retimed
        .retain(|&index| subject.found[index].is_some() && left.iter().all(|finding| !finding.steps.contains(&index)));
    accepted.retimed = retimed.into_iter().map(|index| subject.name(history, index)).collect();
    accepted.added = added.into_iter().collect();
    accepted
}
