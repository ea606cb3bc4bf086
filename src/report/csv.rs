//! Timelines for a spreadsheet: a row for each milestone, and then for each activity.

use anyhow::Result;

use super::words;
use crate::time::Elapsed;
use crate::timeline::{Source, Timeline};

/// A spreadsheet would run a cell that begins like a formula.
fn cell(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@', ':']) { format!("'{text}") } else { text.to_owned() }
}

pub fn render(timelines: &[&Timeline]) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record([
        "run",
        "milestone",
        "offset_s",
        "path",
        "line",
        "node",
        "kind",
        "duration_s",
        "parent",
        "started_at",
    ])?;
    let seconds = |time: Elapsed| format!("{:.3}", time.as_secs_f64());
    for timeline in timelines {
        let started_at = timeline.started_at.map(|at| at.strftime("%Y-%m-%dT%H:%M:%S%.3fZ")).unwrap_or_default();
        let mut row =
            |id: &str, offset, source: Option<&Source>, kind: &str, duration: Option<Elapsed>, parent: Option<&str>| {
                writer.write_record([
                    cell(&timeline.name),
                    cell(id),
                    seconds(offset),
                    cell(source.map_or("", |source| &source.path)),
                    source.map(|source| source.line.to_string()).unwrap_or_default(),
                    cell(source.and_then(|source| source.node.as_deref()).unwrap_or_default()),
                    kind.to_owned(),
                    duration.map(seconds).unwrap_or_default(),
                    cell(parent.unwrap_or_default()),
                    started_at.clone(),
                ])
            };
        let mut previous = None;
        for it in &timeline.milestones {
            row(&it.id, it.offset, it.source.as_ref(), "milestone", previous.map(|at| it.offset - at), None)?;
            previous = Some(it.offset);
        }
        for it in &timeline.activities {
            row(
                &it.id,
                it.start,
                it.source.as_ref(),
                "activity",
                it.interval().and(it.duration()),
                it.parent.as_ref().map(|id| id.as_str()),
            )?;
        }
        if let Some(shortfall) = timeline.shortfall() {
            row(words::outcome(shortfall), timeline.extent().1, None, "outcome", None, None)?;
        }
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}
