//! Timelines for a spreadsheet: a row for each milestone.

use anyhow::Result;

use crate::timeline::Timeline;

/// A spreadsheet would run a cell that begins like a formula.
fn cell(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@', ':']) { format!("'{text}") } else { text.to_owned() }
}

pub fn render<'a>(timelines: impl Iterator<Item = &'a Timeline>) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(["run", "milestone", "offset_s", "path", "line", "node"])?;
    for (timeline, milestone) in timelines.flat_map(|timeline| timeline.milestones.iter().map(move |it| (timeline, it)))
    {
        let source = milestone.source.as_ref();
        writer.write_record([
            cell(&timeline.name),
            cell(&milestone.id),
            format!("{:.3}", milestone.offset.as_secs_f64()),
            cell(source.map_or("", |source| &source.path)),
            source.map(|source| source.line.to_string()).unwrap_or_default(),
            cell(source.and_then(|source| source.node.as_deref()).unwrap_or_default()),
        ])?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}
