//! Keeps a baseline true: judges runs before they join it, accepts intended changes, and lets old runs go. Pure.

mod backtest;
mod originals;

use std::collections::HashSet;

use anyhow::{Result, bail, ensure};

pub use backtest::{Backtest, StandingOut, backtest, standing_out};

use crate::baseline::{Accepted, Baseline, Member, RunId};
use crate::id::Glob;
use crate::scenario::Scenario;
use crate::text::{Text, did_you_mean, some_of};
use crate::timeline::Timeline;
use crate::verdict::{History, Judge, Judgement, NoteKind, Verdict};

/// Accepting a step can uncover a finding that it hid, such as one on the span.
const ACCEPT_ROUNDS: usize = 3;

/// An update in progress.
pub struct Update<'a> {
    scenario: &'a Scenario,
    before: Baseline,
    baseline: Baseline,
    /// What was done, a line for each thing.
    news: Vec<String>,
}

/// The runs that were not let in, by their place among the arguments.
pub type Refused = Vec<(usize, Judgement)>;

impl<'a> Update<'a> {
    pub fn of(baseline: Baseline, scenario: &'a Scenario) -> Self {
        Self { scenario, before: baseline.clone(), baseline, news: Vec::new() }
    }

    pub fn is_new(&self) -> bool {
        self.baseline.plain_runs().next().is_none()
    }

    fn judge<T>(&self, then: impl FnOnce(&Judge) -> T) -> T {
        then(&Judge::new(&History::new(&self.baseline, self.scenario)))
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
        self.news.push(format!("dropped {} ({})", run.timeline.name, run.id));
        Ok(())
    }

    /// Takes the runs that another copy of the baseline gained since the two parted.
    pub fn merge(&mut self, other: Baseline) {
        let parted = other.runs.iter().rposition(|run| self.place_of(&run.id).is_some()).map_or(0, |shared| shared + 1);
        // Their runs know nothing of a change that was accepted here since, so they go before it.
        let is_ours = |run: &Member| run.accepted.is_some() && other.runs.iter().all(|theirs| theirs.id != run.id);
        let mut our_change = self.baseline.runs.iter().position(is_ours);
        let mut follows_their_change = false;
        for run in other.runs.into_iter().skip(parted) {
            let label = format!("{} ({})", run.timeline.name, run.id);
            follows_their_change |= run.accepted.is_some();
            match our_change.as_mut().filter(|_| run.accepted.is_none()) {
                None => self.baseline.runs.push(run),
                Some(_) if follows_their_change => {
                    self.news.push(format!("left out {label}, which has only one side's accepted change"));
                    continue;
                }
                Some(place) => {
                    self.baseline.runs.insert(*place, run);
                    *place += 1;
                }
            }
            self.news.push(format!("merged {label}"));
        }
    }

    /// A new baseline takes every run. One that has runs takes them only if all pass.
    pub fn add(&mut self, runs: &[Timeline]) -> Result<(), Refused> {
        let is_new = |run: &&Timeline| self.place_of(&RunId::of(run)).is_none();
        let judgements: Vec<Option<Judgement>> = match self.is_new() {
            true => vec![None; runs.len()],
            false => self
                .judge(|judge| runs.iter().map(|run| Some(run).filter(is_new).map(|run| judge.judge(run))).collect()),
        };
        let judged = judgements.iter().enumerate().filter_map(|(index, judgement)| Some((index, judgement.as_ref()?)));
        let refused: Refused =
            judged.filter(|(_, it)| it.verdict != Verdict::Pass).map(|(index, it)| (index, it.clone())).collect();
        if !refused.is_empty() {
            return Err(refused);
        }
        let mut known: HashSet<RunId> = self.baseline.runs.iter().map(|run| run.id.clone()).collect();
        let mut added = Vec::new();
        for (run, judgement) in runs.iter().zip(judgements) {
            let new = judgement.into_iter().flat_map(|it| it.notes).filter(|note| note.kind == NoteKind::New);
            let member = Member { brought: new.flat_map(|note| note.milestones).collect(), ..Member::new(run) };
            if known.insert(member.id.clone()) {
                added.push(format!("{} ({})", run.name, member.id));
                self.baseline.runs.push(member);
            } else {
                self.news.push(format!("{} is there already, as {}", run.name, member.id));
            }
        }
        self.news.extend((!added.is_empty()).then(|| format!("added {}", some_of(&added, 3))));
        Ok(())
    }

    /// Takes the intended changes of one run. It is refused if it would not pass even so, unless `only` chose among them.
    pub fn accept(&mut self, run: &Timeline, only: &[Glob], reason: Option<Text>) -> Result<Result<(), Refused>> {
        let mut changes = self.judge(|judge| judge.changes(run, only));
        for glob in only {
            let judgement = self.judge(|judge| judge.judge(run));
            let ids = judgement
                .findings
                .iter()
                .flat_map(|it| &it.milestones)
                .chain(judgement.notes.iter().flat_map(|it| &it.milestones));
            ensure!(
                self.judge(|judge| judge.changes(run, std::slice::from_ref(glob))) != Accepted::default(),
                "{} has no change at `{}` to accept; give a milestone that `bootgate check` names{}",
                run.name,
                glob.as_str(),
                did_you_mean(glob.as_str(), ids.map(|id| &**id))
            );
        }
        if changes == Accepted::default() {
            self.news.push(format!("{} has no change to accept", run.name));
            return Ok(self.add(std::slice::from_ref(run)));
        }
        for _ in 0..ACCEPT_ROUNDS {
            self.record(run, Accepted { reason: reason.clone(), ..changes });
            changes = self.judge(|judge| judge.changes(run, only));
            if !only.is_empty() || changes == Accepted::default() {
                break;
            }
        }
        let judgement = self.judge(|judge| judge.judge(run));
        if judgement.verdict != Verdict::Pass && only.is_empty() {
            return Ok(Err(vec![(0, judgement)]));
        }
        let accepted = self.baseline.runs.last().and_then(|run| run.accepted.as_ref());
        self.news.extend(accepted.map(|accepted| format!("accepted from {}: {accepted}", run.name)));
        self.news.extend(judgement.findings.iter().map(|it| format!("not accepted: {} {}", it.kind, it.message)));
        Ok(Ok(()))
    }

    /// A run is listed once, so what is accepted from it again joins what was before.
    fn record(&mut self, run: &Timeline, mut accepted: Accepted) {
        let member = Member::new(run);
        let is_last_plain =
            |index: usize| self.baseline.runs[index].accepted.is_none() && self.baseline.plain_runs().count() == 1;
        if let Some(index) = self.place_of(&member.id).filter(|&index| !is_last_plain(index)) {
            accepted.join(self.baseline.runs.remove(index).accepted.unwrap_or_default());
        }
        self.baseline.runs.push(Member { accepted: Some(accepted), ..member });
        self.baseline.originals = originals::carry_over(&self.before, &self.baseline, self.scenario);
    }

    /// The new baseline, and what was done.
    pub fn finish(mut self) -> Result<(Baseline, Vec<String>)> {
        let surplus = self.baseline.plain_runs().count().saturating_sub(self.scenario.policy.keep);
        let mut plain = self.baseline.runs.iter().enumerate().filter(|(_, run)| run.accepted.is_none());
        let Some((oldest, _)) = plain.nth(surplus) else {
            bail!("that would leave it with no runs; add a healthy run in the same command, or delete the file");
        };
        // An accepted run goes with the last of the runs from before it.
        let left: Vec<Text> = self.baseline.runs.drain(..oldest).map(|run| run.timeline.name).collect();
        self.news.extend((!left.is_empty()).then(|| format!("the oldest left: {}", some_of(&left, 3))));
        self.baseline.originals = originals::carry_over(&self.before, &self.baseline, self.scenario);
        Ok((self.baseline, self.news))
    }
}
