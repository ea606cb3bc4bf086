//! Opens a timeline that `extract --format json` saved.

use std::collections::BTreeSet;

use anyhow::{Result, anyhow, bail, ensure};
use serde::Deserialize;

use super::Timeline;
use crate::limits::MILESTONES;

/// The version of everything that `--format json` prints.
pub const SCHEMA: u32 = 1;

const REMEDY: &str = "save it again with `bootgate extract RUN --format json`";

pub fn open(json: &[u8]) -> Result<Timeline> {
    #[derive(Deserialize)]
    struct Saved<Run> {
        schema: u32,
        #[serde(default = "Vec::new")]
        runs: Vec<Run>,
    }
    let broken = |cause| anyhow!("it is not a whole saved timeline: {cause}; {REMEDY}");
    let Saved::<serde::de::IgnoredAny> { schema, runs } = serde_json::from_slice(json).map_err(broken)?;
    ensure!(
        schema <= SCHEMA,
        "it has schema {schema}, and this bootgate reads up to schema {SCHEMA}; upgrade bootgate"
    );
    ensure!(
        runs.len() == 1,
        "it holds {} timelines, and one argument is one run; {REMEDY}, one run to a file",
        runs.len()
    );
    let Some(mut timeline) = serde_json::from_slice::<Saved<Timeline>>(json).map_err(broken)?.runs.pop() else {
        bail!("it holds no timeline; {REMEDY}");
    };
    ensure!(!timeline.milestones.is_empty(), "it holds no milestone; {REMEDY}");
    ensure!(timeline.milestones.len() <= MILESTONES, "it has more milestones than the limit of {MILESTONES}; {REMEDY}");
    timeline.milestones.sort_by_key(|milestone| milestone.offset);
    let mut known = BTreeSet::new();
    timeline.milestones.retain(|milestone| known.insert(milestone.id.clone()));
    Ok(timeline)
}
