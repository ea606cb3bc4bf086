//! What `record` says while a deploy is under way.

use unicode_width::UnicodeWidthChar;

use super::table::{self, row};
use super::terminal::{DIM, RED};
use super::words::activity;
use crate::id::{ActivityId, ActivityKind};
use crate::text::count;
use crate::time::{Elapsed, Instant};
use crate::timeline::{Pending, Timeline, Trouble};

/// On one line, with the cause in its own words.
pub fn alarm(it: &Trouble) -> String {
    let cause = it.evidence.first().map(|quote| format!(": {}", quote.text)).unwrap_or_default();
    format!("{} {}{cause}", activity(&it.id), it.what)
}

pub fn all_clear(id: &ActivityId) -> String {
    format!("{} no longer reports that error", activity(id))
}

/// Those with an error first. A release is worth naming only if nothing else is pending.
fn pending(run: &Timeline) -> Vec<(&Pending, &Trouble)> {
    let mut all: Vec<_> =
        run.outlook.pending.iter().filter_map(|it| Some((it, run.assessment.trouble(&it.id)?))).collect();
    all.sort_by_key(|(it, trouble)| (it.id.kind() == ActivityKind::Release, !trouble.is_failing));
    all
}

/// For a log.
pub fn waiting_for(run: &Timeline) -> Option<String> {
    let all = pending(run);
    let ((_, first), rest) = all.split_first()?;
    let others = rest.iter().filter(|(it, _)| it.id.kind() != ActivityKind::Release).count();
    let others = if others > 0 { format!(", and {others} more") } else { String::new() };
    Some(waiting_for_one(first) + &others)
}

pub fn waiting_for_one(it: &Trouble) -> String {
    let said = it.evidence.first().map(|quote| format!(" ({})", quote.text)).unwrap_or_default();
    format!("{}{said}", activity(&it.id))
}

/// For a terminal of that size. Empty if nothing is pending.
pub fn table(
    run: &Timeline,
    now: Instant,
    usual: &dyn Fn(&str) -> Option<Elapsed>,
    (columns, rows): (usize, usize),
) -> Vec<String> {
    let all = pending(run);
    // Each takes two lines at most, and what has scrolled away cannot be drawn again.
    let shown = &all[..all.len().min(rows.saturating_sub(4) / 2)];
    if shown.is_empty() {
        return Vec::new();
    }
    let has_history = shown.iter().any(|(it, _)| usual(&it.id).is_some());
    let mut cells = vec![row!["for", if has_history { "usually" } else { "" }, "waiting for"]];
    for (it, _) in shown {
        let waited = format!("{:.0} s", (now - it.since).as_secs_f64().max(0.0));
        cells.push(row![waited, usual(&it.id).map(|time| time.to_string()).unwrap_or_default(), activity(&it.id)]);
    }
    let mut aligned = table::lines("rrl", &cells).into_iter().map(|line| fitted(&line, columns));
    let mut lines = Vec::from_iter(aligned.next().map(|heading| format!("{DIM}{heading}{DIM:#}")));
    for (line, (_, trouble)) in aligned.zip(shown) {
        let style = if trouble.is_failing { RED } else { DIM };
        lines.push(line);
        lines.extend(
            trouble
                .evidence
                .first()
                .map(|it| format!("{style}{}{style:#}", fitted(&format!("      {}", it.text), columns))),
        );
    }
    lines.extend(
        (all.len() > shown.len())
            .then(|| fitted(&format!("  and {}", count(all.len() - shown.len(), "other")), columns)),
    );
    lines
}

/// A line that reached the last column would wrap on some terminals.
fn fitted(line: &str, columns: usize) -> String {
    let mut width = 0;
    let fits = |letter: &char| {
        width += letter.width().unwrap_or(0);
        width + 2 <= columns
    };
    let start: String = line.chars().take_while(fits).collect();
    if start.len() < line.len() { start + "…" } else { start }
}
