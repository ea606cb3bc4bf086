//! The YAML of a baseline. An update only adds and removes runs, so its diff is easy to follow.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::to_string as json;

use super::{Accepted, Baseline, Member, Original, RunId};
use crate::id::{Id, Scope};
use crate::limits::{ACTIVITIES, BASELINE_BYTES, MILESTONES};
use crate::text::Text;
use crate::time::{Elapsed, Instant};
use crate::timeline::{Activity, Component, FailedProgram, Milestone, Symptom, Timeline, WindowSource};
use crate::yaml::Document;

/// Each earlier format is the same with fewer fields.
const FORMAT: u32 = 4;
const COLUMNS: usize = 160;
/// The last line from format 2 on, so that a file that was cut short does not open.
const END: &str = "end: true\n";
const REMEDY: &str = "restore the file from version control, or delete it and make it again with `bootgate update`";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BaselineFile {
    format: u32,
    scenario: Option<PathBuf>,
    #[serde(default)]
    former_scenarios: Vec<PathBuf>,
    #[serde(default)]
    dropped: Vec<RunId>,
    runs: Vec<RunFile>,
    /// Required, since it ends a file of format 1.
    original_times: BTreeMap<Id, Original>,
    #[serde(default)]
    end: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RunFile {
    run: Label,
    started_at: Option<Instant>,
    #[serde(default)]
    labels: BTreeMap<Text, Text>,
    accepted: Option<Accepted>,
    #[serde(default)]
    brought: Vec<Id>,
    #[serde(default)]
    predates: Vec<Id>,
    milestones: BTreeMap<Id, Elapsed>,
    #[serde(default)]
    whole_seconds: BTreeSet<Id>,
    #[serde(default)]
    activities: Vec<Activity>,
    #[serde(default)]
    seen_in: BTreeSet<Text>,
    window: Option<WindowSource>,
    #[serde(default)]
    scope: Scope,
    #[serde(default)]
    untimed: BTreeSet<Id>,
    components: BTreeMap<Text, Component>,
    #[serde(default)]
    symptoms: Vec<Symptom>,
    #[serde(default)]
    failed_programs: Vec<FailedProgram>,
    rules: BTreeMap<Text, Text>,
}

#[derive(Serialize, Deserialize)]
struct Label {
    name: Text,
    id: RunId,
}

impl Baseline {
    pub fn load(path: &Path) -> Result<Self> {
        ensure!(
            path.exists(),
            "{0}: there is no such baseline; make it from healthy runs with `bootgate update RUN... --baseline {0}`",
            path.display()
        );
        Self::from_document(&Document::read(path, BASELINE_BYTES)?)
    }

    pub fn from_document(document: &Document) -> Result<Self> {
        let path = document.path.display();
        if let Some(line) =
            document.text.lines().position(|line| line.starts_with("<<<<<<<") || line.starts_with(">>>>>>>"))
        {
            bail!(
                "{path}:{}: it has merge-conflict markers. To keep both sides' runs, save the other side with \
                 `git show :3:./{path} > theirs.yaml`, take yours with `git checkout --ours {path}`, \
                 and run `bootgate update --merge theirs.yaml --baseline {path}`",
                line + 1
            );
        }
        let has = |key| document.text.lines().any(|line| line.starts_with(key));
        let is_scenario = ["milestones:", "policy:", "extends:"].into_iter().any(has);
        let remedy = if is_scenario { "it is a scenario, which is given with --scenario" } else { REMEDY };
        let file: BaselineFile = document.parse(FORMAT, remedy)?;
        ensure!(file.format < 2 || file.end, "{path}: it is cut short; {REMEDY}");
        ensure!(file.runs.iter().any(|run| run.accepted.is_none()), "{path}: it has no runs; {REMEDY}");
        ensure!(
            file.runs.iter().all(|run| (usize::from(run.untimed.is_empty())..=MILESTONES * 2 + ACTIVITIES)
                .contains(&(run.milestones.len() + run.activities.len()))),
            "{path}: a run has no milestones or activities, or more than the limits of {MILESTONES} and {ACTIVITIES}; {REMEDY}"
        );
        let runs = file.runs.into_iter().map(Member::from).collect();
        let BaselineFile { scenario, former_scenarios, dropped, original_times: originals, .. } = file;
        Ok(Self { scenario, runs, originals, dropped, former_scenarios })
    }

    /// `summary` opens the file as a comment, and is never read back.
    pub fn to_yaml(&self, summary: &str) -> Result<String> {
        let mut yaml: String = summary.lines().map(|line| format!("# {line}").trim_end().to_owned() + "\n").collect();
        yaml += &format!("format: {FORMAT}\n");
        let mut out = Lines(&mut yaml);
        out.value("scenario", &self.scenario)?;
        out.value("former_scenarios", &self.former_scenarios)?;
        out.value("dropped", &self.dropped)?;
        out.0.push_str("runs:\n");
        for Member { id, timeline, brought, accepted, predates } in &self.runs {
            let whole_seconds = timeline.milestones.iter().filter(|it| it.whole_seconds).map(|it| &it.id);
            out.value("- run", &Label { name: timeline.name.clone(), id: id.clone() })?;
            out.value("  started_at", &timeline.started_at)?;
            out.value("  labels", &Some(&timeline.labels).filter(|labels| !labels.is_empty()))?;
            out.value("  accepted", accepted)?;
            out.list("  brought", brought)?;
            out.list("  predates", predates)?;
            out.map("  milestones", timeline.milestones.iter().map(|it| (&it.id, it.offset)))?;
            out.list("  whole_seconds", whole_seconds)?;
            out.list("  activities", &timeline.activities)?;
            out.list("  seen_in", &timeline.seen_in)?;
            out.value("  window", &timeline.window)?;
            out.value("  scope", &timeline.scope)?;
            out.list("  untimed", &timeline.untimed)?;
            out.map("  components", &timeline.components)?;
            out.list("  symptoms", &timeline.symptoms)?;
            out.list("  failed_programs", &timeline.failed_programs)?;
            out.map("  rules", &timeline.rules)?;
        }
        // One to a line, since an accept changes single ones.
        out.0.push_str(if self.originals.is_empty() { "original_times: {}\n" } else { "original_times:\n" });
        for (id, original) in &self.originals {
            out.value(&format!("  {}", json(id)?), original)?;
        }
        Ok(yaml + END)
    }
}

/// Writes values as JSON, which is YAML too, in lines that a reviewer can read.
struct Lines<'a>(&'a mut String);

impl Lines<'_> {
    fn value(&mut self, key: &str, value: &impl Serialize) -> Result<()> {
        let value = json(value)?;
        if !matches!(value.as_str(), "null" | "[]") {
            *self.0 += &format!("{key}: {value}\n");
        }
        Ok(())
    }

    fn list(&mut self, key: &str, items: impl IntoIterator<Item = impl Serialize>) -> Result<()> {
        let items: Vec<String> = items.into_iter().map(|item| json(&item)).collect::<Result<_, _>>()?;
        if !items.is_empty() {
            self.wrapped(key, ['[', ']'], items);
        }
        Ok(())
    }

    fn map(&mut self, key: &str, entries: impl IntoIterator<Item = (impl Serialize, impl Serialize)>) -> Result<()> {
        let entry = |(key, value)| Ok(format!("{}: {}", json(&key)?, json(&value)?));
        let entries = entries.into_iter().map(entry).collect::<Result<_>>()?;
        self.wrapped(key, ['{', '}'], entries);
        Ok(())
    }

    fn wrapped(&mut self, key: &str, [open, close]: [char; 2], items: Vec<String>) {
        let mut line = format!("{key}: {open}");
        for (place, item) in items.iter().enumerate() {
            if place > 0 && line.len() + item.len() > COLUMNS {
                *self.0 += &format!("{line},\n");
                line = "    ".to_owned();
            } else if place > 0 {
                line += ", ";
            }
            line += item;
        }
        *self.0 += &format!("{line}{close}\n");
    }
}

impl From<RunFile> for Member {
    fn from(file: RunFile) -> Self {
        let milestone =
            |(id, offset)| Milestone { whole_seconds: file.whole_seconds.contains(&id), id, offset, source: None };
        let mut milestones: Vec<Milestone> = file.milestones.into_iter().map(milestone).collect();
        milestones.sort_by_key(|milestone| milestone.offset);
        let timeline = Timeline {
            name: file.run.name,
            started_at: file.started_at,
            labels: file.labels,
            milestones,
            activities: file.activities,
            seen_in: file.seen_in,
            window: file.window,
            scope: file.scope,
            untimed: file.untimed,
            components: file.components,
            symptoms: file.symptoms,
            failed_programs: file.failed_programs,
            rules: file.rules,
            ..Timeline::default()
        };
        Self {
            id: file.run.id,
            timeline: timeline.into(),
            brought: file.brought,
            accepted: file.accepted,
            predates: file.predates,
        }
    }
}
