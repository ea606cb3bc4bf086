//! Scenarios: YAML in, compiled rules and a policy out.

mod compile;
mod file;
mod policy;
mod rule;
mod value;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::Result;

pub use policy::{Downgrade, Policy, Tolerance};
pub use rule::{ComponentIndex, Fields, Role, Rule, Taken};
pub use value::Version;

use crate::id::{Glob, MilestoneId};
use crate::text::Text;
use crate::yaml::Document;

/// The milestone that `--started-at` adds. No rule makes it.
pub const DEPLOY_STARTED: &str = "deploy.started";

#[derive(Debug, Default)]
pub struct Scenario {
    pub components: Vec<Component>,
    pub rules: Vec<Rule>,
    pub families: Vec<Family>,
    pub totals: Vec<(MilestoneId, Glob)>,
    pub policy: Policy,
}

#[derive(Debug, Default)]
pub struct Component {
    pub name: Text,
    pub started: Option<MilestoneId>,
    pub newest: Option<Version>,
    pub must_stay_up: bool,
    pub static_pod: bool,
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
            Some(path) => Self::from_document(&Document::read(path)?),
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

    pub fn is_total(&self, id: &MilestoneId) -> bool {
        self.totals.iter().any(|(total, _)| total == id)
    }

    /// What a timeline records, so that a changed rule can be told from a changed deploy.
    pub fn revisions(&self) -> BTreeMap<Text, Text> {
        let revision = |family: &Family| Text::from(Vec::from_iter(family.revisions.iter().cloned()).join("+"));
        self.families.iter().map(|family| (family.name.clone(), revision(family))).collect()
    }
}
