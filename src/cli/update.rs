//! `bootgate update`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::reading::Reading;
use super::{Status, check, history_folder, output};
use crate::baseline::{Baseline, RunId, Store};
use crate::id::Glob;
use crate::judge::Overview;
use crate::learn::Model;
use crate::limits::BASELINE_BYTES;
use crate::report::{summary, terminal, words};
use crate::scenario::Scenario;
use crate::text::Text;
use crate::timeline::Timeline;
use crate::upkeep::{self, Refused};
use crate::yaml::Document;

/// Make a baseline from healthy runs, or add runs to one
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  bootgate update runs/*/ --baseline baseline.yaml
  bootgate update run-42.json --baseline baseline.yaml --accept --reason 'Cilium 1.19 pulls a larger image'

A run that does not pass against the baseline is refused, with the exit status of `check`, and nothing is written.")]
pub struct Update {
    /// A log file, a folder, an archive, a saved timeline, or - for standard input
    #[arg(value_name = "RUN", required_unless_present_any = ["drop", "merge", "scenario", "history"])]
    runs: Vec<PathBuf>,
    /// The baseline to make or add to
    #[arg(long, value_name = "FILE")]
    baseline: PathBuf,
    /// Take the runs of this history that are newer than the baseline's, as `check --history` would
    #[arg(long, value_name = "DIR", conflicts_with = "runs")]
    history: Option<PathBuf>,
    /// Take the run's changes as intended: a slower step, a new milestone or a removed one
    #[arg(long, requires = "runs")]
    accept: bool,
    /// Accept only the finding that has this milestone
    #[arg(long, value_name = "ID", requires = "accept")]
    only: Vec<String>,
    /// Why the change is intended; kept beside it
    #[arg(long, value_name = "TEXT", requires = "accept")]
    reason: Option<String>,
    /// Take a run out, by its name, its id or its logs
    #[arg(long, value_name = "RUN")]
    drop: Vec<String>,
    /// Take in what another copy of the baseline has gained or dropped, as after a merge conflict
    #[arg(long, value_name = "FILE")]
    merge: Option<PathBuf>,
    /// Show what would change, and write nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    reading: Reading,
}

/// The file's text and its baseline, both empty if there is no file yet.
fn load(path: &Path) -> Result<(String, Baseline)> {
    if !path.exists() {
        return Ok(Default::default());
    }
    let document = Document::read(path, BASELINE_BYTES)?;
    // As `mktemp` leaves it.
    let baseline = if document.text.is_empty() { Baseline::default() } else { Baseline::from_document(&document)? };
    Ok((document.text, baseline))
}

impl Update {
    pub(super) fn run(self) -> Result<Status> {
        let (first_seen, baseline) = load(&self.baseline)?;
        ensure!(
            !self.accept || !baseline.runs.is_empty(),
            "{}: there is no such baseline, so there is no change to accept; check the path, or make it without --accept",
            self.baseline.display()
        );
        let theirs = self.merge.as_deref().map(Baseline::load).transpose()?;
        let remembered = match &theirs {
            Some(theirs) if self.reading.scenario.is_none() => {
                upkeep::merged_scenario(&baseline, theirs).with_context(|| self.baseline.display().to_string())?
            }
            _ => baseline.scenario.clone(),
        };
        let with_scenario = Baseline { scenario: remembered.clone(), ..Baseline::default() };
        let scenario = self.reading.scenario(Some((&with_scenario, &self.baseline)))?;
        let Ok(runs) = self.reading.timelines(&self.runs, &scenario)?.into_iter().collect::<Result<Vec<_>, _>>() else {
            output::aside("Nothing was written.\n");
            return Ok(Status::Error);
        };
        // Reading runs is slow and needs no lock, so another update may have come in between.
        let store = Store::lock(&self.baseline, !self.dry_run && (!runs.is_empty() || self.history.is_some()))?;
        let is_unchanged = std::fs::read(&self.baseline).is_ok_and(|now| now == first_seen.as_bytes());
        let (old_text, old) = if is_unchanged { (first_seen, baseline) } else { load(&self.baseline)? };

        let mut update = upkeep::Update::of(old.clone(), &scenario);
        let path = Text::new(&self.baseline.to_string_lossy());
        let is_merge = theirs.is_some();
        if let Some(theirs) = theirs {
            update.merge(theirs);
        }
        if let Some(folder) = &self.history {
            history_folder::learn(&mut update, folder, &[], &self.reading, &scenario)?;
        }
        if let Err(refused) = self.apply(&mut update, &runs, &scenario).with_context(|| path.clone())? {
            return self.refuse(&old, refused);
        }
        let (mut new, news) = update.finish().with_context(|| path.clone())?;
        if let Some(scenario) = &self.reading.scenario {
            new.set_scenario(store.relative(scenario)?);
        } else if is_merge && let Some(scenario) = remembered {
            new.set_scenario(scenario);
        }
        let overview = Overview::of(&Model::new(&new, &scenario));
        let standing_out = upkeep::standing_out(&new, &scenario);
        let new_text = new.to_yaml(&summary::render(&new, &overview, &standing_out))?;
        let is_same = new_text.lines().eq(old_text.lines());
        if !self.dry_run && !is_same {
            store.write(&new_text)?;
        }
        drop(store);

        let mut text: String = news.iter().map(|news| format!("{path}: {}\n", words::news(news))).collect();
        text += &if is_same {
            format!("{path}: no change\n")
        } else {
            summary::diff(&path, &old_text.replace("\r\n", "\n"), &new_text)
        };
        output::text(&text)?;
        for warning in summary::warnings(&overview, &standing_out).iter() {
            output::warning(warning);
        }
        if self.dry_run {
            output::aside("This was a dry run, and nothing was written.\n");
        }
        Ok(Status::Pass)
    }

    fn apply(
        &self,
        update: &mut upkeep::Update,
        runs: &[Timeline],
        scenario: &Scenario,
    ) -> Result<Result<(), Refused>> {
        for word in &self.drop {
            let extract = || {
                self.reading.extractor(scenario).ok()?.extract(Path::new(word), &Text::default(), false).timeline.ok()
            };
            update.drop_run(word, Path::new(word).exists().then(extract).flatten().as_ref().map(RunId::of))?;
        }
        if update.is_new() {
            let left_out = upkeep::unfit(runs, scenario);
            for (run, cause) in runs.iter().zip(&left_out) {
                if let Some(cause) = cause {
                    output::warning(&words::left_out(run, cause));
                }
            }
            let fit: Vec<Timeline> =
                runs.iter().zip(left_out).filter(|(_, cause)| cause.is_none()).map(|(run, _)| run.clone()).collect();
            ensure!(
                runs.is_empty() || !fit.is_empty(),
                "every run was left out, so nothing was written; give it a healthy one"
            );
            for problem in fit.iter().flat_map(summary::problems) {
                output::warning(&problem);
            }
            return Ok(update.add(&fit));
        }
        if !self.accept {
            for run in runs.iter() {
                update.take_what_its_label_accepts(run);
            }
            return Ok(update.add(runs));
        }
        // The first run shows the change, and any others must agree with it.
        let only: Vec<Glob> = self.only.iter().map(|id| Glob::new(id)).collect();
        let Some((first, rest)) = runs.split_first() else { return Ok(Ok(())) };
        let accepted = update.accept(first, &only, self.reason.as_deref().map(Text::new))?;
        let shifted = |refused: Refused| refused.into_iter().map(|(index, judgement)| (index + 1, judgement)).collect();
        Ok(accepted.and_then(|()| update.add(rest).map_err(shifted)))
    }

    fn refuse(&self, baseline: &Baseline, refused: Refused) -> Result<Status> {
        let status = refused.iter().map(|(_, judgement)| judgement.verdict.into()).max().unwrap_or(Status::Fail);
        let runs = refused.into_iter().map(|(index, judgement)| (&self.runs[index], Ok(judgement)));
        output::text(&terminal::render(&check::report(baseline, Some(&self.baseline), &self.reading, runs), false))?;
        output::aside(match self.accept {
            false => "\nRefused: only runs that pass are added, and nothing was written.\n",
            true => {
                "\nRefused, and nothing was written. What the scenario demands is changed there, \
                 and a deploy that stops short or dies, or a log that is gone, is accepted only by name, with --only.\n"
            }
        });
        Ok(status)
    }
}
