//! Keeps a baseline true: judges runs before they join it, accepts intended changes, and lets old runs go. Pure.

mod accept;
mod backtest;
mod history;
mod mainline;
mod merge;
mod originals;
mod unfit;

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

pub use backtest::{Backtest, Oddity, StandingOut, backtest, standing_out};
pub use mainline::Heading;
pub use merge::merged_scenario;
use originals::Originals;
pub use unfit::{Unfit, unfit};

use crate::baseline::{Accepted, Baseline, Member, RunId, is_far_ahead};
use crate::id::Glob;
use crate::judge::{self, Comparison, Finding, Judgement, Verdict};
use crate::learn::Model;
use crate::scenario::Scenario;
use crate::text::{Text, did_you_mean, some_of};
use crate::time::Instant;
use crate::timeline::Timeline;

/// Accepting a step can uncover a finding that it hid, such as one on the span.
const ACCEPT_ROUNDS: usize = 3;

/// Far more than are dropped while a branch is open.
const DROPS_REMEMBERED: usize = 100;

/// An update in progress.
pub struct Update<'a> {
    scenario: &'a Scenario,
    baseline: Baseline,
    /// As they were when the baseline was last settled.
    originals: Originals,
    /// No run can have started long after this.
    today: Instant,
    news: Vec<News>,
}

/// One thing that an update did.
pub enum News {
    Added(Vec<RunName>),
    AlreadyThere(RunName),
    Dropped(RunName),
    Merged(RunName),
    NothingToAccept(Text),
    Accepted(Text, Accepted),
    NotAccepted(Box<Finding>),
    TooOld(Vec<Text>),
    OldestLeft(Vec<Text>),
}

pub struct RunName {
    pub name: Text,
    pub id: RunId,
}

impl RunName {
    fn of(run: &Member) -> Self {
        Self { name: run.timeline.name.clone(), id: run.id.clone() }
    }
}

/// The runs that were not let in, by their place among the arguments.
pub type Refused = Vec<(usize, Judgement)>;

impl<'a> Update<'a> {
    pub fn of(baseline: Baseline, scenario: &'a Scenario) -> Self {
        let originals = Originals::of(&Model::new(&baseline, scenario));
        let mut update = Self { scenario, baseline, originals, today: Instant::now(), news: Vec::new() };
        let runs = std::mem::take(&mut update.baseline.runs);
        update.baseline.runs = runs.into_iter().map(|run| update.dated(run)).collect();
        update
    }

    /// A run from the future would stay the newest for good, so it loses its date and goes by when it was added.
    fn dated(&self, mut run: Member) -> Member {
        if run.timeline.started_at.is_some_and(|start| is_far_ahead(start, self.today)) {
            Arc::make_mut(&mut run.timeline).started_at = None;
        }
        run
    }

    /// How many speak for every step.
    pub fn runs(&self) -> usize {
        self.baseline.plain_runs().count()
    }

    pub fn is_new(&self) -> bool {
        self.baseline.plain_runs().next().is_none()
    }

    fn model(&self) -> Model<'_> {
        Model::new(&self.baseline, self.scenario)
    }

    fn changes(&self, run: &Timeline, only: &[Glob]) -> Accepted {
        accept::changes(&Comparison::new(&self.model(), run), only)
    }

    fn place_of(&self, id: &RunId) -> Option<usize> {
        self.baseline.runs.iter().position(|member| member.id == *id)
    }

    /// Takes out the run that `word` names by its name or id, or else the one with the id of the logs at that path.
    pub fn drop_run(&mut self, word: &str, at_path: Option<RunId>) -> Result<()> {
        let runs = &self.baseline.runs;
        let is_named = |run: &Member| {
            *run.timeline.name == *word.trim_end_matches('/')
                || (word.len() >= 4 && run.id.to_string().starts_with(word))
        };
        let named: Vec<usize> = (0..runs.len()).filter(|&index| is_named(&runs[index])).collect();
        let index = match (at_path.and_then(|id| self.place_of(&id)), &named[..]) {
            (Some(index), _) | (None, &[index]) => index,
            (None, []) => {
                let hint = did_you_mean(word, runs.iter().map(|run| &*run.timeline.name));
                bail!("it has no run `{word}`; give a name or an id from its `runs`{hint}")
            }
            (None, _) => {
                let ids: Vec<_> = named.iter().map(|&index| &runs[index].id).collect();
                bail!("several of its runs are called `{word}`; give the id of one: {}", some_of(&ids, 20))
            }
        };
        let run = self.baseline.runs.remove(index);
        self.news.push(News::Dropped(RunName::of(&run)));
        self.baseline.dropped.push(run.id);
        Ok(())
    }

    /// A new baseline takes every run. One that has runs takes them only if all pass.
    pub fn add(&mut self, runs: &[Timeline]) -> Result<(), Refused> {
        let mut members: Vec<(usize, Member)> =
            runs.iter().map(|run| self.dated(Member::new(run))).enumerate().collect();
        let keep = self.scenario.policy.keep;
        let too_old = members.extract_if(.., |(_, run)| self.baseline.is_too_old(&run.timeline, keep));
        let too_old: Vec<Text> = too_old.map(|(_, run)| run.timeline.name.clone()).collect();
        let mut refused = Refused::new();
        if !self.is_new() {
            let model = self.model();
            for &mut (index, ref mut member) in members.iter_mut().filter(|(_, it)| self.place_of(&it.id).is_none()) {
                let comparison = Comparison::new(&model, &runs[index]);
                member.brought = comparison.run.new_milestones().map(|new| new.id.clone()).collect();
                let judgement = judge::conclude(&comparison, None);
                if judgement.verdict != Verdict::Pass {
                    refused.push((index, judgement));
                }
            }
        }
        if !refused.is_empty() {
            return Err(refused);
        }
        let mut known: HashSet<RunId> = self.baseline.runs.iter().map(|run| run.id.clone()).collect();
        let mut added = Vec::new();
        for (_, member) in members {
            if known.insert(member.id.clone()) {
                added.push(RunName::of(&member));
                self.baseline.insert(member);
            } else {
                self.news.push(News::AlreadyThere(RunName::of(&member)));
            }
        }
        self.news.extend((!too_old.is_empty()).then_some(News::TooOld(too_old)));
        self.news.extend((!added.is_empty()).then_some(News::Added(added)));
        Ok(())
    }

    /// Takes the intended changes of one run. It is refused if it would not pass even so, unless `only` chose among them.
    pub fn accept(&mut self, run: &Timeline, only: &[Glob], reason: Option<Text>) -> Result<Result<(), Refused>> {
        if !run.is_read_in_full() || !run.shows_a_deploy() {
            return Ok(Err(vec![(0, judge::judge(&self.model(), run))]));
        }
        let mut changes = self.changes(run, only);
        for glob in only {
            ensure!(
                self.changes(run, std::slice::from_ref(glob)) != Accepted::default(),
                "{} has no change at `{}` to accept; give a milestone or an activity that `bootgate check` names{}",
                run.name,
                glob.as_str(),
                did_you_mean(glob.as_str(), run.ids().map(|id| &**id))
            );
        }
        if changes == Accepted::default() {
            self.news.push(News::NothingToAccept(run.name.clone()));
            return Ok(self.add(std::slice::from_ref(run)));
        }
        for _ in 0..ACCEPT_ROUNDS {
            self.record(run, Accepted { reason: reason.clone(), ..changes });
            changes = self.changes(run, only);
            if !only.is_empty() || changes == Accepted::default() {
                break;
            }
        }
        let judgement = judge::judge(&self.model(), run);
        if judgement.verdict != Verdict::Pass && only.is_empty() {
            return Ok(Err(vec![(0, judgement)]));
        }
        let accepted = self.baseline.runs.last().and_then(|run| run.accepted.as_ref());
        self.news.extend(accepted.map(|accepted| News::Accepted(run.name.clone(), accepted.clone())));
        self.news.extend(judgement.findings.into_iter().map(|finding| News::NotAccepted(finding.into())));
        Ok(Ok(()))
    }

    fn record(&mut self, run: &Timeline, accepted: Accepted) {
        self.list_as_accepted(self.dated(Member::new(run)), accepted);
        self.baseline.originals = self.originals.carried_to(&self.model()).times;
    }

    /// A run is listed once, so what is accepted from it again joins what was before.
    fn list_as_accepted(&mut self, member: Member, mut accepted: Accepted) {
        let is_last_plain =
            |index: usize| self.baseline.runs[index].accepted.is_none() && self.baseline.plain_runs().count() == 1;
        if let Some(index) = self.place_of(&member.id).filter(|&index| !is_last_plain(index)) {
            accepted.join(self.baseline.runs.remove(index).accepted.unwrap_or_default());
        }
        self.baseline.runs.push(Member { accepted: Some(accepted), ..member });
    }

    /// Lets the oldest runs go, and notes the times that a drift is held against. Gives the names of those that left.
    fn settle(&mut self) -> Vec<Text> {
        let left = self.baseline.keep_newest(self.scenario.policy.keep);
        self.originals = self.originals.carried_to(&self.model());
        self.baseline.originals = self.originals.times.clone();
        left.into_iter().map(|run| run.timeline.name.clone()).collect()
    }

    /// For a baseline that is not saved, and may have no runs.
    pub fn into_baseline(self) -> Baseline {
        self.baseline
    }

    /// The new baseline, and what was done.
    pub fn finish(mut self) -> Result<(Baseline, Vec<News>)> {
        ensure!(
            !self.is_new(),
            "that would leave it with no runs; add a healthy run in the same command, or delete the file"
        );
        let left = self.settle();
        let Baseline { runs, dropped, .. } = &mut self.baseline;
        dropped.retain(|id| runs.iter().all(|run| run.id != *id));
        dropped.drain(..dropped.len().saturating_sub(DROPS_REMEMBERED));
        self.news.extend((!left.is_empty()).then_some(News::OldestLeft(left)));
        Ok((self.baseline, self.news))
    }
}
