//! Scenarios: YAML in, compiled rules and a policy out.

mod activity;
mod compile;
mod file;
mod kinds;
mod policy;
mod rule;
mod value;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;

pub use activity::{ActivityRule, ActivityRuleIndex, Edge};
pub use file::{Again, Drift as DriftPolicy};
pub use kinds::{KindRow, Kinds, is_telling};
pub use policy::{Downgrade, Policy, Tolerance, Waiver};
pub use rule::{ComponentIndex, Fields, Role, Rule, Taken, Template};
pub use value::Version;

use crate::id::{Glob, Id};
use crate::limits::SCENARIO_BYTES;
use crate::text::Text;
use crate::time::Elapsed;
use crate::yaml::Document;

/// The milestone that `--started-at` adds. No rule makes it.
pub const DEPLOY_STARTED: &str = "deploy.started";
/// What a deadline, or a baseline's original time, calls the span.
pub const SPAN: &str = "span";

#[derive(Debug, Default)]
pub struct Scenario {
    pub components: Vec<Component>,
    pub rules: Vec<Rule>,
    /// These are held only against errors, and so are not searched for.
    pub routine_errors: Vec<Rule>,
    pub families: Vec<Family>,
    pub activities: Vec<ActivityRule>,
    /// Whether Kubernetes objects give activities and milestones. They do unless it extends nothing.
    pub reads_objects: bool,
    pub kinds: Kinds,
    pub totals: Vec<(Id, Glob)>,
    pub headlines: Vec<Headline>,
    pub policy: Policy,
    /// Its own, and those that it extends.
    pub files: Vec<PathBuf>,
    /// What is likely a mistake, but was accepted by a release.
    pub warnings: Vec<String>,
}

/// A row that every verdict shows.
#[derive(Debug)]
pub struct Headline {
    pub id: Id,
    pub label: Text,
    /// The heading of its column in a table of many runs.
    pub column: Text,
}

#[derive(Debug, Default)]
pub struct Component {
    pub name: Text,
    pub started: Option<Id>,
    pub ready: Option<Id>,
    pub newest: Option<Version>,
    pub must_stay_up: bool,
    pub may_restart: bool,
    pub static_pod: bool,
    pub reaches: Vec<Goal>,
    pub needs: Vec<Text>,
    pub starts_after: Option<Id>,
}

/// A milestone that a component's process gets to. The keys are described at `GoalFile`.
#[derive(Debug)]
pub struct Goal {
    pub id: Id,
    pub otherwise: Text,
    pub within: Elapsed,
    pub has_waiting: bool,
    pub is_a_milestone: bool,
}

/// The milestones that the rules with one id make, such as `crd:{group}/{version}`.
#[derive(Debug)]
pub struct Family {
    pub name: Text,
    pub glob: Glob,
    pub component: Option<ComponentIndex>,
    pub repeats: bool,
    pub built_in: bool,
    versions: Vec<value::VersionRange>,
    revisions: BTreeSet<String>,
}

impl Family {
    pub fn is_logged_by(&self, version: Version) -> bool {
        self.versions.iter().any(|range| range.contains(version))
    }
}

impl Scenario {
    /// The scenario at `path`, or else the built-in one.
    pub fn load(path: Option<&Path>) -> Result<Self> {
        match path {
            Some(path) => Self::from_document(&Document::read(path, SCENARIO_BYTES)?),
            None => compile::built_in(),
        }
    }

    pub fn from_document(document: &Document) -> Result<Self> {
        compile::scenario(document, 0)
    }

    pub fn json_schema() -> serde_json::Value {
        schemars::schema_for!(file::ScenarioFile).to_value()
    }

    pub fn component(&self, index: ComponentIndex) -> &Component {
        &self.components[index.0]
    }

    pub fn family(&self, id: &str) -> Option<&Family> {
        self.families.iter().filter(|family| family.glob.matches(id)).max_by_key(|family| family.glob.spelled())
    }

    /// The same for a name that policy may have merged others into.
    pub fn family_of_name(&self, name: &Id) -> Option<&Family> {
        self.family(name).or_else(|| self.family(self.policy.merged_from(name)?))
    }

    pub fn family_that_could_make(&self, glob: &Glob) -> Option<&Family> {
        let overlaps = |family: &&Family| {
            let is_open = !family.glob.is_exact() && !glob.is_exact();
            glob.matches(&family.name) || (is_open && glob.prefix().starts_with(family.glob.prefix()))
        };
        let total = self.totals.iter().find(|(total, _)| glob.matches(total));
        (self.family_of_name(&Id::new(glob.as_str())).or_else(|| self.families.iter().find(overlaps)))
            .or_else(|| self.families.iter().find(|family| total.is_some_and(|(_, it)| it.matches(&family.name))))
    }

    pub fn activity_that_could_match(&self, glob: &Glob) -> Option<&ActivityRule> {
        let overlaps =
            |rule: &&ActivityRule| !rule.glob.prefix().is_empty() && glob.prefix().starts_with(rule.glob.prefix());
        self.activities.iter().find(overlaps)
    }

    pub fn is_total(&self, id: &Id) -> bool {
        self.totals.iter().any(|(total, _)| total == id)
    }

    /// What a timeline records, so that a changed rule can be told from a changed deploy.
    pub fn revisions(&self) -> BTreeMap<Text, Text> {
        let revision = |family: &Family| Text::from(Vec::from_iter(family.revisions.iter().cloned()).join("+"));
        self.families.iter().map(|family| (family.name.clone(), revision(family))).collect()
    }
}
