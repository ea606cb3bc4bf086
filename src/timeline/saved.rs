//! Opens a timeline that `extract --format json` saved.

use std::collections::BTreeSet;

use anyhow::{Result, anyhow, bail, ensure};
use serde::Deserialize;

use super::Timeline;
use crate::limits::{ACTIVITIES, MILESTONES};

/// The version of everything that `--format json` prints.
pub const SCHEMA: u32 = 1;
/// The version of a saved timeline. Format 1 does not state it, and has no activities. Format 4 added the assessment.
pub const FORMAT: u32 = 4;

const REMEDY: &str = "save it again with `bootgate extract RUN --format json`";

pub fn open(json: &[u8]) -> Result<Timeline> {
    #[derive(Deserialize)]
    struct Saved<Run> {
        schema: u32,
        #[serde(default)]
        format: u32,
        #[serde(default = "Vec::new")]
        runs: Vec<Run>,
    }
    let broken = |cause| anyhow!("it is not a whole saved timeline: {cause}; {REMEDY}");
    let Saved::<serde::de::IgnoredAny> { schema, format, runs } = serde_json::from_slice(json).map_err(broken)?;
    ensure!(
        schema <= SCHEMA,
        "it has schema {schema}, and this bootgate reads up to schema {SCHEMA}; upgrade bootgate"
    );
    ensure!(
        format <= FORMAT,
        "it has format {format}, and this bootgate reads up to format {FORMAT}; upgrade bootgate"
    );
    ensure!(
        runs.len() == 1,
        "it holds {} timelines, and one argument is one run; {REMEDY}, one run to a file",
        runs.len()
    );
    let Some(mut timeline) = serde_json::from_slice::<Saved<Timeline>>(json).map_err(broken)?.runs.pop() else {
        bail!("it holds no timeline; {REMEDY}");
    };
    ensure!(!timeline.is_empty(), "it holds no milestone or activity; {REMEDY}");
    ensure!(timeline.activities.len() <= ACTIVITIES, "it has more activities than the limit of {ACTIVITIES}; {REMEDY}");
    ensure!(timeline.milestones.len() <= MILESTONES, "it has more milestones than the limit of {MILESTONES}; {REMEDY}");
    timeline.milestones.sort_by_key(|milestone| milestone.offset);
    let mut known = BTreeSet::new();
    timeline.milestones.retain(|milestone| known.insert(milestone.id.clone()));
    timeline.assessment.troubles.sort_by(|a, b| a.id.cmp(&b.id));
    timeline.activities.sort_by_key(|activity| activity.start);
    timeline.activities.retain(|activity| known.insert(activity.id.to_id()));
    for activity in &mut timeline.activities {
        activity.end = activity.end.map(|end| end.max(activity.start));
        timeline.seen_in.insert(activity.seen_in.clone());
    }
    Ok(timeline)
}
