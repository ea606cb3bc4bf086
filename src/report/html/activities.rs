//! A run's activities: lanes that show what ran side by side, and below them a row for each, nested.

use std::cmp::Reverse;
use std::collections::HashSet;

use maud::{Markup, html};

use super::axis::{Axis, spread};
use crate::id::ActivityId;
use crate::judge::ActivityRow;
use crate::report::{or_dash, words};
use crate::text::count;
use crate::time::Elapsed;

/// An activity gets a row if it takes this share of the deploy, or is blamed, or is in a release that has one.
const LEAST_SHARE: f64 = 0.005;
/// Many short blocks still show where the time went.
const LEAST_IN_A_LANE: f64 = 0.0002;
/// However short the activities are, this many of the longest get a row.
const MOST_ROWS: usize = 40;
/// Whole seconds let an activity seem to end after the next has begun.
const OVERLAP: Elapsed = Elapsed::seconds(1);

/// The axis, whose zero is the deploy's begin.
#[derive(Clone, Copy)]
struct Scale {
    axis: Axis,
    begin: Elapsed,
    is_compared: bool,
}

impl Scale {
    fn between(self, from: Elapsed, to: Elapsed) -> String {
        self.axis.between(from - self.begin, to - self.begin)
    }

    /// One that never ended runs to the edge.
    fn end(self, row: &ActivityRow) -> Elapsed {
        row.took.map_or(self.begin + self.axis.0, |_| row.end())
    }
}

/// The axis is at least `length` long. `other` names what the run is held against, if anything.
pub fn render(rows: &[ActivityRow], begin: Elapsed, length: Elapsed, other: Option<&str>) -> Markup {
    let begin = rows.iter().map(|row| row.start).fold(begin, Elapsed::min);
    let end = rows.iter().map(ActivityRow::end).fold(begin + length, Elapsed::max);
    let scale = Scale { axis: Axis::to(end - begin), begin, is_compared: other.is_some() };
    let mut by_length: Vec<&ActivityRow> = rows.iter().collect();
    by_length.sort_by_key(|row| Reverse(row.took));
    let longest: HashSet<&ActivityId> = by_length.iter().take(MOST_ROWS).map(|row| &row.id).collect();
    let least = (end - begin).times(LEAST_SHARE);
    let is_shown =
        |row: &ActivityRow| row.blamed || longest.contains(&row.id) || row.took.is_none_or(|took| took >= least);
    let is_in_a_lane = |row: &&ActivityRow| {
        row.is_leading && (is_shown(row) || row.took >= Some((end - begin).times(LEAST_IN_A_LANE)))
    };
    let hidden = groups(rows).filter(|group| !is_shown(&group[0])).map(<[_]>::len).sum();
    html! {
        div.legend {
            span { i.own {} "took" } span { i.own.critical {} "on the critical path" }
            @if let Some(other) = other {
                span { i.lost {} "lost" } span { i.usual {} (other) } span { i.dot {} "earlier runs" }
                span { i.now {} "this run" } span { i.limit {} "limit" }
            }
        }
        div.waterfall.activities.alone[other.is_none()] {
            div.row.head {
                h3 { "Activities" }
                div.track { (scale.axis.labels()) }
                span.time { "took" }
                @if let Some(other) = other { span.time { (other) } span.spread { "nearest to its limit" } }
            }
            @for (number, lane) in lanes(rows.iter().filter(is_in_a_lane), scale).iter().enumerate() {
                div.row.lane {
                    div.label { span { "lane " (number + 1) } }
                    div.track { (scale.axis.grid()) @for row in lane { (block(row, scale)) } }
                }
            }
            (nested(rows, scale, &is_shown))
            @if hidden > 0 { p.hidden { "and " (count(hidden, "shorter activity")) } }
        }
    }
}

/// For a run that says how long each took, and not when.
pub fn durations(rows: &[ActivityRow]) -> Markup {
    let mut rows: Vec<&ActivityRow> = rows.iter().collect();
    rows.sort_by_key(|row| Reverse((row.blamed, row.took)));
    html! {
        h3 { "Activities, the longest first. The run does not say when each began." }
        table {
            tr { th { "activity" } th { "took" } th { "usually" } }
            @for row in rows.iter().take(MOST_ROWS) {
                tr { td { (words::activity(&row.id)) } td { (or_dash(row.took)) } td { (or_dash(row.usual.map(|(_, usual)| usual))) } }
            }
        }
        @if rows.len() > MOST_ROWS { p.hidden { "and " (count(rows.len() - MOST_ROWS, "shorter activity")) } }
    }
}

/// Each of the outermost rows, with those inside it.
fn groups(rows: &[ActivityRow]) -> impl Iterator<Item = &[ActivityRow]> {
    let depth = rows.first().map_or(0, |row| row.depth);
    rows.chunk_by(move |_, next| next.depth > depth)
}

/// The critical path has the first lane, and each of the others takes the first in which it overlaps nothing.
fn lanes<'a>(rows: impl Iterator<Item = &'a ActivityRow>, scale: Scale) -> Vec<Vec<&'a ActivityRow>> {
    let mut rows: Vec<&ActivityRow> = rows.collect();
    rows.sort_by_key(|row| (!row.is_critical, row.start));
    let mut lanes: Vec<Vec<&ActivityRow>> = Vec::new();
    for row in rows {
        let overlaps = |other: &&ActivityRow| {
            let shared = scale.end(row).min(scale.end(other)) - row.start.max(other.start);
            shared > OVERLAP.min((scale.end(row) - row.start).times(0.5))
        };
        match lanes.iter_mut().find(|lane| !lane.iter().any(overlaps)) {
            Some(lane) => lane.push(row),
            None => lanes.push(vec![row]),
        }
    }
    lanes
}

fn block(row: &ActivityRow, scale: Scale) -> Markup {
    /// The share of the axis, in percent, that a letter takes.
    const LETTER: f64 = 1.3;
    let name = row.id.rsplit(['/', ':']).next().unwrap_or_default().trim();
    // A name that would be cut is left to the tooltip and to the rows below.
    let fits = scale.axis.percent(scale.end(row) - row.start) > LETTER * (name.chars().count() + 1) as f64;
    html! {
        span.block.critical[row.is_critical].slow[row.blamed] style=(scale.between(row.start, scale.end(row)))
            title={ (words::activity(&row.id)) ": " (or_dash(row.took)) } { @if fits { (name) } }
    }
}

/// What is inside a release is folded away unless it is blamed.
fn nested(rows: &[ActivityRow], scale: Scale, is_shown: &dyn Fn(&ActivityRow) -> bool) -> Markup {
    html! {
        @for group in groups(rows).filter(|group| is_shown(&group[0])) {
            @let (row, inside) = (&group[0], &group[1..]);
            @if inside.is_empty() {
                (activity_row(row, scale))
            } @else {
                details open[row.blamed || !row.is_leading] {
                    summary { (activity_row(row, scale)) }
                    (nested(inside, scale, if row.is_leading { &|_| true } else { is_shown }))
                }
            }
        }
    }
}

fn activity_row(row: &ActivityRow, scale: Scale) -> Markup {
    let (kind, name) = row.id.split_once(':').unwrap_or(("", &row.id));
    let (end, usual) = (scale.end(row), row.usual.map(|(_, usual)| usual));
    html! {
        div.row.blamed[row.blamed] {
            div.label style={ "padding-left:" (14 * (row.depth + 1)) "px" } {
                b { (name) }
                span {
                    (kind)
                    @if row.is_critical { " · critical" }
                    @if row.usual.is_none() && scale.is_compared { " · new" }
                    @if row.took.is_none() { " · never ended" }
                }
            }
            div.track {
                (scale.axis.grid())
                @if let Some((start, usual)) = row.usual { i.usual style=(scale.between(start, start + usual)) {} }
                i.own.critical[row.is_critical] style=(scale.between(row.start, end)) {}
                @if row.blamed { i.lost style=(scale.between(row.start + usual.unwrap_or_default(), end)) {} }
            }
            span.time { b { (or_dash(row.took)) } }
            @if scale.is_compared { span.time { (or_dash(usual)) } }
            @if let Some(part) = row.worst_part() {
                @let title = format!("{}: {}, limit {}", words::part(part.part), part.own, part.limit.time);
                (spread(part.own, &part.earlier, part.limit.time, &title))
            }
        }
    }
}
