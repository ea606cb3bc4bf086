//! One pass through the gate: fetch the history, deploy, judge, ask a second run, report, and keep.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use tempfile::TempDir;

use super::flags::Gate;
use super::folder::Folder;
use super::name::Name;
use super::proposal::{PROPOSALS, Proposal};
use super::recorder::Recorder;
use super::store::{self, Store};
use crate::baseline::Baseline;
use crate::cli::check::{self, Usual};
use crate::cli::reading::Read;
use crate::cli::{Status, output, saver};
use crate::git::Repository;
use crate::judge::Judgement;
use crate::report::{Against, Report};
use crate::scenario::Scenario;
use crate::text::Text;
use crate::time::Instant;
use crate::timeline::Timeline;

pub fn store<'a>(gate: &Gate, repository: &'a Result<Option<Repository>>) -> Result<Store<'a>> {
    let repository = repository.as_ref().map_err(|cause| anyhow!("cannot reach the history: {cause:#}"))?;
    Store::new(repository.as_ref(), &gate.name.history(), gate.formerly.as_ref().map(Name::history).as_deref())
}

pub struct Job<'a> {
    gate: &'a Gate,
    folder: Folder,
    /// None if the flags ask for no history, or if it cannot be reached.
    store: Option<Store<'a>>,
    /// A copy of the history, if the verdict needs one and it could be fetched.
    fetched: Option<TempDir>,
    recorder: Recorder<'a>,
}

impl<'a> Job<'a> {
    /// A history that is out of reach stops no deploy.
    pub fn new(gate: &'a Gate, folder: Folder, repository: &'a Result<Option<Repository>>) -> Self {
        let reads = gate.name.baseline().is_none() || gate.confirms_with_previous();
        let store = (reads || gate.keep || gate.propose).then(|| or_warn(store(gate, repository))).flatten();
        let fetched = store.as_ref().filter(|_| reads).and_then(|store| or_warn(store.copy()));
        Self { gate, folder, store, fetched, recorder: Recorder::new(&gate.recording, &gate.judging.reading) }
    }

    /// Sets `deploy` to the command's exit status, as soon as it has one.
    pub fn run(&self, deploy: &mut Option<u8>) -> Result<Status> {
        let (gate, judging) = (self.gate, &self.gate.judging);
        // A first baseline comes of the runs of a gate that only reports.
        let path = gate.name.baseline().filter(|path| path.exists() || !gate.report_only);
        let baseline = path.map(Baseline::load).transpose()?;
        let mut scenario = judging.reading.scenario(baseline.as_ref().zip(path))?;
        let inputs = Vec::from_iter(gate.run.iter().chain(&gate.confirm).cloned().chain(path.map(Path::to_owned)));
        let reports = judging.reports.open(inputs.iter().chain(&scenario.files))?;
        let saver = judging.save.as_deref().map(|path| saver::Saver::new(path, 1)).transpose()?;

        let mut runs = judging.reading.timelines(gate.run.as_slice(), &scenario)?;
        let usual = self.usual(baseline, &scenario, &runs)?;
        if gate.run.is_none() {
            *deploy = Some(self.recorder.record(&self.folder.recording, &gate.command, &scenario, &usual.baseline)?);
            runs = self.recorded(&scenario)?;
        }
        let run = runs.iter().flatten().next();
        run.map(|run| saver::save(run, &self.folder.timeline)).transpose()?;

        let policy = scenario.policy.clone();
        judging.apply(&mut scenario.policy);
        let mut judged = usual.judge(&scenario, &runs, None);
        if judged.iter().flatten().any(Judgement::can_be_confirmed)
            && let Some(second) = run.and_then(|run| self.second_run(run, &scenario, &usual.baseline))
        {
            judged = usual.judge(&scenario, &runs, Some(&second));
        }
        let status = reports.write_verdicts(&self.report(&usual.baseline, path, judged))?;
        scenario.policy = policy;

        if let Some(run) = run {
            if (gate.keep || gate.propose) && !deploy.is_some_and(was_cancelled) {
                or_warn(self.keep(run, &scenario));
            }
            saver.map(|saver| saver.save(run)).transpose()?;
        }
        Ok(status)
    }

    fn usual(&self, baseline: Option<Baseline>, scenario: &Scenario, runs: &[Read<Timeline>]) -> Result<Usual> {
        let lost_history = match (&self.gate.name, &self.fetched) {
            (Name::History(_), Some(fetched)) => {
                return Usual::of_history(fetched.path(), &self.gate.judging.reading, scenario, runs);
            }
            // That makes the run inconclusive, where an empty history would let it pass.
            (Name::History(_), None) => vec![Text::new("it could not be fetched")],
            (Name::Baseline(_), _) => Vec::new(),
        };
        Ok(Usual { baseline: baseline.unwrap_or_default(), lost_history })
    }

    /// Every recording is in a folder of the same name, so it is called after its history and its build.
    fn recorded(&self, scenario: &Scenario) -> Result<Vec<Read<Timeline>>> {
        let mut runs = self.gate.judging.reading.timelines(std::slice::from_ref(&self.folder.recording), scenario)?;
        let history = self.gate.name.history();
        for run in runs.iter_mut().flatten() {
            let time = || run.started_at.unwrap_or_else(Instant::now).strftime("%Y%m%d-%H%M%S");
            let build = run.labels.get("build").map_or_else(time, Text::to_string);
            run.name = format!("{}-{build}", history.file_name().unwrap_or_default().display()).into();
        }
        Ok(runs)
    }

    /// One that cannot be had clears nothing.
    fn second_run(&self, run: &Timeline, scenario: &Scenario, baseline: &Baseline) -> Option<Timeline> {
        let gate = self.gate;
        let saved = match gate.confirms_with_previous() {
            true => self.fetched.as_ref().and_then(|fetched| store::previous(fetched.path(), run)),
            false => gate.confirm.clone(),
        };
        let second = match saved {
            Some(saved) => gate.judging.reading.second_run(&saved, gate.run.as_slice(), scenario),
            None => {
                let script = gate.retry.as_deref().filter(|script| !script.trim().is_empty())?;
                output::aside("Nothing is broken, but it was slow, so it is deployed once more.\n");
                self.recorder.retry(&self.folder.retry, script, scenario, baseline)
            }
        };
        or_warn(second.context("there is no second run, so the first is judged alone"))
    }

    fn report(&self, baseline: &Baseline, path: Option<&Path>, judged: Vec<Read<Judgement>>) -> Report {
        let reading = &self.gate.judging.reading;
        // The timeline has the run's name and labels, which the recording lacks.
        let argument: &PathBuf = self.gate.run.as_ref().unwrap_or(&self.folder.timeline);
        let mut report = check::report(baseline, path, reading, std::iter::repeat(argument).zip(judged));
        if let Name::History(name) = &self.gate.name {
            let (name, runs) = (Text::new(&name.to_string_lossy()), baseline.plain_runs().count());
            report.against = Against::Kept { name, runs, flags: reading.as_flags() };
        }
        report
    }

    fn keep(&self, run: &Timeline, scenario: &Scenario) -> Result<()> {
        const NOT_KEPT: &str = "the run could not be added to the history";
        let store = self.store.as_ref().context(NOT_KEPT)?;
        store.keep(run).context(NOT_KEPT)?;
        let name = Text::new(&self.gate.name.history().to_string_lossy());
        output::aside(&format!("The run was added to the history {name}.\n"));
        match self.gate.name.baseline() {
            Some(path) if self.gate.propose => self.propose(store, path, scenario).context("no baseline was proposed"),
            _ => Ok(()),
        }
    }

    fn propose(&self, store: &Store, path: &Path, scenario: &Scenario) -> Result<()> {
        let remedy = "that needs a git remote; here, use `bootgate update --history`";
        let repository = store.repository().context(remedy)?;
        let proposal = Proposal { repository, store, path, reading: &self.gate.judging.reading, scenario };
        let Some(changes) = proposal.publish(&self.gate.push_option)? else {
            output::aside("The baseline has all that the history can teach, so nothing is proposed.\n");
            return Ok(());
        };
        output::aside(&format!("The branch {PROPOSALS} proposes this:\n{changes}"));
        let path = &self.folder.proposal;
        fs::write(path, changes).with_context(|| format!("cannot write {}", path.display()))
    }
}

fn or_warn<T>(result: Result<T>) -> Option<T> {
    result.inspect_err(|cause| output::warning(&format!("{cause:#}"))).ok()
}

/// By the status that a shell gives such a command.
fn was_cancelled(status: u8) -> bool {
    [SIGHUP, SIGINT, SIGQUIT, SIGTERM].contains(&(i32::from(status) - 128))
}
