//! Makes a baseline of a history: it goes through the runs in turn, and does what a careful person would with `update`.

use std::collections::{BTreeMap, HashSet};

use super::backtest::{Oddity, unlike_the_rest};
use super::mainline::{Heading, mainline};
use super::unfit::shared_name;
use super::{News, RunName, Update, accept};
use crate::baseline::{Accepted, Member, RunId};
use crate::id::{Glob, Id};
use crate::judge::{self, Comparison, Finding, Kind, Scope};
use crate::learn::{Model, is_on_a_running_cluster, outlives_its_deploy};
use crate::text::Text;
use crate::timeline::{Activity, Timeline};
use crate::tuning::{ENOUGH_RUNS, RUNS_OF_A_CHANGE};

/// Each of the newest runs is gone through. Of the older ones, which only show a slow creep, as many again are enough.
const NEWEST: usize = 100;

/// Each of these newest runs has a model of its own. A drift that a shared model shows late can still last among them.
const JUDGED_ONE_BY_ONE: usize = ENOUGH_RUNS + RUNS_OF_A_CHANGE;

/// The first runs pass limits that are wide. They are judged again when the baseline has grown to these sizes.
const SIZES_TO_LOOK_BACK: [usize; 3] = [5, 10, 15];

const BY_LABEL: &str = "it was accepted with a label";

/// In how many runs in a row each thing has had a finding. A run that did not touch the thing does not count.
type Streaks = BTreeMap<Id, usize>;

/// What one run adds to the baseline.
#[derive(Default)]
struct Lesson {
    /// The changes that are usual from this run on.
    accepted: Accepted,
    /// It has no other finding, so all its times count.
    is_healthy: bool,
    /// It took something out of a running cluster, which the next run cannot take out again.
    has_removed: bool,
    brought: Vec<Id>,
}

impl Update<'_> {
    /// Takes the runs that are later than those that the baseline has. `read` gives the run at a place of the `history`,
    /// and is asked for one at a time. `next` is the run that will be judged.
    pub fn follow(
        &mut self,
        history: &[Heading],
        next: Option<&Heading>,
        mut read: impl FnMut(usize) -> Option<Timeline>,
    ) {
        self.today = next.and_then(|run| run.started_at).unwrap_or(self.today);
        let mut places = mainline(history, next, self.today);
        if !self.baseline.runs.is_empty() {
            let known: HashSet<&RunId> =
                self.baseline.runs.iter().map(|run| &run.id).chain(&self.baseline.dropped).collect();
            let newest = self.baseline.runs.iter().filter_map(|run| run.timeline.started_at).max();
            let is_past = |place: &usize| {
                history[*place].started_at.is_some_and(|start| Some(start) < newest)
                    || read(*place).is_some_and(|run| known.contains(&RunId::of(&run)))
            };
            let past = places.iter().rposition(is_past).map_or(0, |last| last + 1);
            places.drain(..past);
        }
        // A power of two, so that one more run seldom changes which are picked.
        let older = places.len().saturating_sub(NEWEST);
        let stride = older.div_ceil(NEWEST).next_power_of_two();
        let is_picked =
            |(at, place): &(usize, usize)| *at >= older || at % stride == 0 || history[*place].accepts_a_change();
        let picked: Vec<usize> = places.into_iter().enumerate().filter(is_picked).map(|(_, place)| place).collect();
        self.learn_in_turn(&picked, read);
    }

    /// A model takes far longer to make than a run to judge, and one more healthy run hardly moves a full one.
    /// So a model serves for several of the older runs, for as long as they pass.
    fn learn_in_turn(&mut self, mut places: &[usize], mut read: impl FnMut(usize) -> Option<Timeline>) {
        // Someone has reviewed the runs of a baseline that exists.
        let may_look_back = self.is_new();
        let (mut streaks, mut judged_again) = (Streaks::new(), None);
        while !places.is_empty() || judged_again.is_some() {
            self.baseline.keep_newest(self.scenario.policy.keep);
            let mut model = Model::new(&self.baseline, self.scenario);
            self.originals = self.originals.carried_to(&model);
            model.hold_against(&self.originals.times);
            let since_a_change = self.baseline.runs.iter().rev().take_while(|run| run.accepted.is_none()).count();
            let older = places.len().saturating_sub(JUDGED_ONE_BY_ONE);
            let most = if since_a_change >= ENOUGH_RUNS { older.clamp(1, ENOUGH_RUNS) } else { 1 };

            let mut lessons = Vec::new();
            while lessons.len() < most {
                let Some(run) = judged_again.take().or_else(|| next_readable(&mut places, &mut read)) else { break };
                let comparison = Comparison::new(&model, &run);
                let findings = findings(&comparison);
                if !lessons.is_empty() && (!findings.is_empty() || !run.accepts().is_empty()) {
                    judged_again = Some(run);
                    break;
                }
                let lesson = lesson(&comparison, findings, &mut streaks);
                let is_a_change = lesson.has_removed || lesson.accepted.changes_times();
                if lesson.is_healthy || is_a_change {
                    lessons.push((without_what_is_waived(run), lesson));
                }
                if is_a_change {
                    break;
                }
            }
            drop(model);
            self.baseline.originals = self.originals.times.clone();
            for (run, lesson) in lessons {
                let size_before = self.baseline.runs.len();
                self.take(run, lesson);
                let size = self.baseline.runs.len();
                if may_look_back && size > size_before && SIZES_TO_LOOK_BACK.contains(&size) {
                    self.drop_slow_runs();
                }
            }
        }
        self.settle();
    }

    /// Drops the runs that would have failed for being slow, had they come after the others.
    fn drop_slow_runs(&mut self) {
        let mut slow_at: BTreeMap<Vec<Id>, Vec<RunName>> = BTreeMap::new();
        for odd in unlike_the_rest(&self.baseline, self.scenario, self.scenario.policy.false_alarms) {
            if let Oddity::Fails(finding) = odd.oddity
                && finding.kind() == Kind::Slower
            {
                slow_at.entry(finding.ids.iter().map(shared_name).collect()).or_default().push(odd.run);
            }
        }
        // If more runs were slow at one thing, that was its usual time before it got faster.
        for run in slow_at.into_values().filter(|runs| runs.len() < RUNS_OF_A_CHANGE).flatten() {
            self.baseline.runs.retain(|member| member.id != run.id);
            self.news.push(News::Dropped(run));
        }
    }

    fn take(&mut self, run: Timeline, lesson: Lesson) {
        let member = self.dated(Member::of(run));
        if lesson.accepted.changes_times() {
            self.news.push(News::Accepted(member.timeline.name.clone(), lesson.accepted.clone()));
            self.list_as_accepted(member, lesson.accepted);
        } else if lesson.is_healthy {
            match self.news.last_mut() {
                Some(News::Added(runs)) => runs.push(RunName::of(&member)),
                _ => self.news.push(News::Added(vec![RunName::of(&member)])),
            }
            self.baseline.runs.push(Member { brought: lesson.brought, ..member });
        } else {
            let reason = Some(Text::new("it shows what was removed from the cluster"));
            self.list_as_accepted(member, Accepted { reason, ..Accepted::default() });
        }
    }

    /// A label excuses nothing in a run that is broken.
    pub fn take_what_its_label_accepts(&mut self, run: &Timeline) {
        let globs = run.accepts();
        if globs.is_empty() || self.is_new() {
            return;
        }
        let model = self.model();
        let comparison = Comparison::new(&model, run);
        let changes = Accepted { reason: Some(Text::new(BY_LABEL)), ..accept::changes(&comparison, &globs) };
        if changes.changes_times() && findings(&comparison).iter().all(is_a_change) {
            self.news.push(News::Accepted(run.name.clone(), changes.clone()));
            self.record(run, changes);
            self.settle();
        }
    }
}

fn next_readable(places: &mut &[usize], read: &mut impl FnMut(usize) -> Option<Timeline>) -> Option<Timeline> {
    std::iter::from_fn(|| places.split_off_first()).find_map(|place| read(*place))
}

/// Those that policy does not let pass. A deadline says nothing of what is usual.
fn findings(comparison: &Comparison) -> Vec<Finding> {
    let mut findings = judge::failing_but_for_a_label(comparison);
    findings.retain(|it| it.scope() != Scope::Policy || it.kind() == Kind::Missing);
    findings
}

fn lesson(comparison: &Comparison, mut findings: Vec<Finding>, streaks: &mut Streaks) -> Lesson {
    let (model, run) = (comparison.model, comparison.run.timeline);
    let by_label = run.accepts();
    let is_a_removal = |it: &mut Finding| {
        it.kind() == Kind::Missing
            && it.can_be_intended()
            && is_on_a_running_cluster(run)
            && outlives_its_deploy(&it.ids[0], model.past.baseline)
            && !it.ids.iter().any(|id| model.past.policy().demands(id))
    };
    let has_removed = findings.extract_if(.., is_a_removal).count() > 0;
    if !findings.iter().all(is_a_change) {
        return Lesson { has_removed, ..Lesson::default() };
    }
    findings.retain(|it| !it.is_named_by(&by_label));
    let lasting = lasting(streaks, run, &findings);

    let mut accepted = Accepted::default();
    for (globs, reason) in [(by_label, BY_LABEL.into()), (lasting, format!("it lasted for {RUNS_OF_A_CHANGE} runs"))] {
        if !globs.is_empty() && model.has_a_baseline() {
            let mut changes = Accepted { reason: Some(reason.into()), ..accept::changes(comparison, &globs) };
            if changes.changes_times() {
                changes.join(accepted);
                accepted = changes;
            }
        }
    }
    let brought = comparison.run.new_milestones().filter(|_| model.has_a_baseline()).map(|new| new.id.clone());
    Lesson { accepted, is_healthy: findings.is_empty(), has_removed, brought: brought.collect() }
}

/// A team may mean a deploy to be slower or to lack something. It never means it to break, or its logs to be lost.
fn is_a_change(finding: &Finding) -> bool {
    finding.can_be_intended() || finding.scope() == Scope::Rule
}

/// Counts the run's findings, and names those that have now lasted long enough to be usual.
fn lasting(streaks: &mut Streaks, run: &Timeline, findings: &[Finding]) -> Vec<Glob> {
    let blamed: HashSet<Id> = findings.iter().flat_map(|it| &it.ids).map(shared_name).collect();
    if !streaks.is_empty() {
        let seen: HashSet<Id> = run.ids().map(shared_name).collect();
        streaks.retain(|id, _| blamed.contains(id) || !seen.contains(id));
    }
    for id in blamed {
        *streaks.entry(id).or_default() += 1;
    }
    let has_lasted = |id: &Id| streaks.get(&shared_name(id)).is_some_and(|runs| *runs >= RUNS_OF_A_CHANGE);
    let ids: Vec<&Id> = findings.iter().filter(|it| it.ids.iter().any(has_lasted)).flat_map(|it| &it.ids).collect();
    for id in &ids {
        streaks.remove(&shared_name(id));
    }
    ids.into_iter().map(|id| Glob::new(id)).collect()
}

/// Else the failure would be usual by the time that its waiver ends. What failed in the cluster is still there.
fn without_what_is_waived(mut run: Timeline) -> Timeline {
    let is_broken = |it: &mut Activity| {
        it.interval().is_none() && !it.just_started && !it.is_idle && (it.failed || it.kind().is_in_cluster)
    };
    let broken: Vec<_> = run.activities.extract_if(.., is_broken).collect();
    run.untimed.extend(broken.into_iter().filter(|it| it.is_upgrade).map(|it| it.id.to_id()));
    run.failed_programs.clear();
    run
}
