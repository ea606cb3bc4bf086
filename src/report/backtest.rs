//! What a backtest found, for people.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::summary::overview_lines;
use super::table::row;
use super::terminal::{BOLD, join, titled};
use super::words;
use crate::judge::{Scope, Verdict};
use crate::text::{Text, count, some_of};
use crate::upkeep::Backtest;

pub fn render(backtest: &Backtest) -> String {
    let runs = &backtest.judgements;
    let with = |verdict| runs.iter().filter(|run| run.verdict == verdict).count();
    let (failed, others) = (with(Verdict::Fail), count(backtest.others, "other"));
    let share = |count: usize| format!("{:.1}%", 100.0 * count as f64 / runs.len().max(1) as f64);
    let mut heading = format!(
        "{BOLD}{failed} of {} runs would have failed{BOLD:#} ({}), each against {others}",
        runs.len(),
        share(failed)
    );
    if with(Verdict::Inconclusive) > 0 {
        heading += &format!("; {} would have been inconclusive", with(Verdict::Inconclusive));
    }
    let confirmed = backtest
        .failed_confirmed
        .map(|failed| format!("{failed} would have failed with --confirm and the next run ({})", share(failed)));
    let mut causes: BTreeMap<_, (String, Vec<&Text>)> = BTreeMap::new();
    for (run, finding) in runs.iter().flat_map(|run| run.findings.iter().map(move |finding| (run, finding))) {
        let step = if finding.scope() == Scope::Span { None } else { finding.ids.first() };
        causes
            .entry((finding.kind().to_string(), step))
            .or_insert_with(|| (words::message(finding), Vec::new()))
            .1
            .push(&run.name);
    }
    let mut causes: Vec<_> = causes.into_iter().collect();
    causes.sort_by_key(|(_, (_, names))| Reverse(names.len()));
    let mut rows = vec![row!["runs", "finding", "where"]];
    rows.extend(
        causes
            .iter()
            .map(|((kind, _), (step, names))| row![names.len(), kind, format!("{step}, in {}", some_of(names, 3))]),
    );
    let causes = titled("rll", &rows);
    join(vec![[heading].into_iter().chain(confirmed).collect(), causes, overview_lines(&backtest.overview)])
}
