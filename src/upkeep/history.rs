//! Makes a baseline of a history: it goes through the runs in turn, and does what a careful person would with `update`.

use std::collections::{BTreeMap, HashSet};

use super::backtest::{Oddity, unlike_the_rest};
use super::unfit::shared_name;
use super::{News, RunName, Update};
use crate::baseline::{Accepted, Member, RunId, sort_by_start};
use crate::id::{Glob, Id};
use crate::judge::{self, Finding, Kind, Scope};
use crate::text::Text;
use crate::timeline::Timeline;
use crate::tuning::RUNS_OF_A_CHANGE;

/// Each of the newest runs is gone through. Of the older ones, which only show a slow creep, as many again are enough.
const NEWEST: usize = 100;

/// The first runs pass limits that are wide. They are judged again when the baseline has grown to these sizes.
const SIZES_TO_LOOK_BACK: [usize; 3] = [5, 10, 15];

/// In how many runs in a row each thing has had a finding. A run that did not touch the thing does not count.
type Streaks = BTreeMap<Id, usize>;

impl Update<'_> {
    /// Takes the runs that are later than those that the baseline has.
    pub fn follow(&mut self, mut history: Vec<Timeline>) {
        keep_the_main_branch(&mut history);
        sort_by_start(&mut history, |run| run);
        let known: HashSet<&RunId> =
            self.baseline.runs.iter().map(|run| &run.id).chain(&self.baseline.dropped).collect();
        let newest = self.baseline.runs.iter().filter_map(|run| run.timeline.started_at).max();
        let is_past =
            |run: &Timeline| known.contains(&RunId::of(run)) || (run.started_at.is_some() && run.started_at < newest);
        let later = &history[history.iter().rposition(is_past).map_or(0, |last| last + 1)..];

        // A power of two, so that one more run seldom changes which are picked.
        let older = later.len().saturating_sub(NEWEST);
        let stride = older.div_ceil(NEWEST).next_power_of_two();
        let mut streaks = Streaks::new();
        // Someone has reviewed the runs of a baseline that exists.
        let may_look_back = self.is_new();
        for (place, run) in later.iter().enumerate() {
            if place < older && place % stride != 0 && run.accepts().is_empty() {
                continue;
            }
            let size_before = self.baseline.runs.len();
            self.learn_from(run, &mut streaks);
            let size = self.baseline.runs.len();
            if may_look_back && size > size_before && SIZES_TO_LOOK_BACK.contains(&size) {
                self.drop_slow_runs();
            }
        }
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
            self.settle();
        }
    }

    fn learn_from(&mut self, run: &Timeline, streaks: &mut Streaks) {
        let mut findings = self.findings(run);
        if !findings.iter().all(is_a_change) {
            return;
        }
        let run = &without_what_is_waived(run);
        self.take_what_its_label_accepts(run);
        findings.retain(|it| !it.is_named_by(&run.accepts()));
        count(streaks, run, &findings);
        let has_lasted = |id: &Id| streaks.get(&shared_name(id)).is_some_and(|runs| *runs >= RUNS_OF_A_CHANGE);
        let lasting: Vec<&Finding> = findings.iter().filter(|it| it.ids.iter().any(has_lasted)).collect();
        let globs: Vec<Glob> = lasting.iter().flat_map(|it| &it.ids).map(|id| Glob::new(id)).collect();
        self.take_changes(run, &globs, &format!("it lasted for {RUNS_OF_A_CHANGE} runs"));
        for id in lasting.iter().flat_map(|it| &it.ids) {
            streaks.remove(&shared_name(id));
        }

        let member = Member::new(run);
        let is_listed = self.baseline.runs.last().is_some_and(|last| last.accepted.is_some() && last.id == member.id);
        if findings.is_empty() && !is_listed {
            match self.news.last_mut() {
                Some(News::Added(runs)) => runs.push(RunName::of(&member)),
                _ => self.news.push(News::Added(vec![RunName::of(&member)])),
            }
            let brought = self.new_milestones(run);
            self.baseline.runs.push(Member { brought, ..member });
            self.settle();
        }
    }

    /// Those that policy does not let pass. A deadline says nothing of what is usual.
    fn findings(&self, run: &Timeline) -> Vec<Finding> {
        let unlabelled = Timeline { labels: BTreeMap::new(), ..run.clone() };
        let mut findings = judge::judge(&self.model(), &unlabelled).findings;
        findings.retain(|it| it.scope() != Scope::Policy || it.kind() == Kind::Missing);
        findings
    }

    /// A label excuses nothing in a run that is broken.
    pub fn take_what_its_label_accepts(&mut self, run: &Timeline) {
        let globs = run.accepts();
        if !globs.is_empty() && self.findings(run).iter().all(is_a_change) {
            self.take_changes(run, &globs, "it was accepted with a label");
        }
    }

    fn take_changes(&mut self, run: &Timeline, globs: &[Glob], reason: &str) {
        if globs.is_empty() || self.is_new() {
            return;
        }
        let changes = Accepted { reason: Some(Text::new(reason)), ..self.changes(run, globs) };
        if changes.changes_times() {
            self.news.push(News::Accepted(run.name.clone(), changes.clone()));
            self.record(run, changes);
            self.settle();
        }
    }
}

/// A team may mean a deploy to be slower or to lack something. It never means it to break, or its logs to be lost.
fn is_a_change(finding: &Finding) -> bool {
    finding.can_be_intended() || finding.scope() == Scope::Rule
}

fn count(streaks: &mut Streaks, run: &Timeline, findings: &[Finding]) {
    let blamed: HashSet<Id> = findings.iter().flat_map(|it| &it.ids).map(shared_name).collect();
    let seen: HashSet<Id> = run.ids().map(shared_name).collect();
    streaks.retain(|id, _| blamed.contains(id) || !seen.contains(id));
    for id in blamed {
        *streaks.entry(id).or_default() += 1;
    }
}

/// Else the failure would be usual by the time that its waiver ends.
fn without_what_is_waived(run: &Timeline) -> Timeline {
    let mut run = run.clone();
    run.activities.retain(|it| {
        it.interval().is_some() || it.just_started || it.is_idle || !(it.failed || it.kind().is_in_cluster)
    });
    run.failed_programs.clear();
    run
}

/// A change that is only proposed must not become usual, however often it is pushed.
fn keep_the_main_branch(history: &mut Vec<Timeline>) {
    let mut runs_of: BTreeMap<Text, usize> = BTreeMap::new();
    for branch in history.iter().filter_map(|run| run.labels.get("branch")) {
        *runs_of.entry(branch.clone()).or_default() += 1;
    }
    let main = runs_of.into_iter().max_by_key(|(branch, runs)| (matches!(&**branch, "main" | "master"), *runs));
    history.retain(|run| {
        run.labels.get("branch").is_none_or(|branch| main.as_ref().is_some_and(|(main, _)| main == branch))
    });
}
