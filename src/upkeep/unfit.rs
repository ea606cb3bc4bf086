//! The runs that a new baseline leaves out. It has nothing to judge them against, and each would teach it a wrong lesson.

use std::collections::{BTreeSet, HashMap};

use crate::id::Id;
use crate::scenario::Scenario;
use crate::time::Elapsed;
use crate::timeline::{Failed, Failure, Problem, Timeline};

pub enum Unfit {
    NotReadInFull,
    /// It has a problem that some other run does not have.
    Problem(Problem),
    /// It ends before this, which most of the runs go on to, and its logs do not say why.
    StopsShort(Id),
}

/// For each run, why it is left out. A failure that every run has is how this deploy always goes, and counts against none.
pub fn unfit(runs: &[Timeline], scenario: &Scenario) -> Vec<Option<Unfit>> {
    let failed_in = |run: &Timeline| run.problems.iter().flat_map(Problem::failures).flat_map(what_failed).collect();
    let whole_runs = runs.iter().filter(|run| run.is_read_in_full());
    let in_all: BTreeSet<Id> =
        whole_runs.map(failed_in).reduce(|all: BTreeSet<_>, own| &all & &own).unwrap_or_default();
    let is_its_own = |problem: &&Problem| {
        matches!(problem, Problem::ClockStepped { .. })
            || problem.failures().iter().flat_map(what_failed).any(|id| !in_all.contains(&id))
    };
    let cause = |(run, lacking): (&Timeline, Option<Id>)| {
        if !run.is_read_in_full() {
            return Some(Unfit::NotReadInFull);
        }
        // A run that is only a failure has no time to teach, even if all the others fail too.
        let problem = run.problems.iter().find(|problem| is_its_own(problem) || !run.shows_a_deploy());
        problem.cloned().map(Unfit::Problem).or(lacking.map(Unfit::StopsShort))
    };
    runs.iter().zip(lacking_ends(runs, scenario)).map(cause).collect()
}

fn what_failed(failure: &Failure) -> Vec<Id> {
    match &failure.what {
        Failed::Process(process) => vec![Id::new(&process.component)],
        Failed::Installer { name, during } => during.iter().map(|id| shared_name(id)).chain([Id::new(name)]).collect(),
        Failed::NoStart { name } => vec![Id::new(name)],
        Failed::Chain(chain) => [&chain.root.id].into_iter().chain(&chain.others).map(|id| shared_name(id)).collect(),
    }
}

/// The same in every run, if a part of it is generated.
pub fn shared_name(id: &Id) -> Id {
    id.pattern().unwrap_or_else(|| id.clone())
}

/// When each of a run's milestones came, and each of its activities began. An image may be in a cache.
fn starts(run: &Timeline, scenario: &Scenario) -> HashMap<Id, Elapsed> {
    let activities = run.activities.iter().filter(|it| !it.kind().is_a_download).map(|it| (&*it.id, it.start));
    let all =
        run.milestones.iter().filter(|it| !scenario.is_total(&it.id)).map(|it| (&it.id, it.offset)).chain(activities);
    all.map(|(id, start)| (shared_name(id), start)).collect()
}

/// For each run, the first thing that it never got to, if it is only the first part of a later run.
/// Where the newest runs all end earlier, the deploy has changed.
fn lacking_ends(runs: &[Timeline], scenario: &Scenario) -> Vec<Option<Id>> {
    let starts: Vec<_> = runs.iter().map(|run| starts(run, scenario)).collect();
    let mut runs_with: HashMap<&Id, usize> = HashMap::new();
    for id in starts.iter().flat_map(HashMap::keys) {
        *runs_with.entry(id).or_default() += 1;
    }
    let is_usual = |id: &Id| 3 * runs_with[id] > 2 * runs.len();
    let Some(newest) = (0..runs.len()).max_by_key(|run| runs[*run].started_at) else { return Vec::new() };
    let lacking_end = |(run, own): (&Timeline, &HashMap<Id, Elapsed>)| {
        let has_the_same_logs =
            run.components.keys().eq(runs[newest].components.keys()) && run.seen_in == runs[newest].seen_in;
        let reached = own.keys().map(|id| starts[newest].get(id).copied().unwrap_or(Elapsed::MAX)).max()?;
        let later = starts[newest].iter().filter(|(id, start)| **start > reached && is_usual(id));
        later.min_by_key(|(id, start)| (**start, *id)).filter(|_| has_the_same_logs).map(|(id, _)| id.clone())
    };
    runs.iter().zip(&starts).map(lacking_end).collect()
}
