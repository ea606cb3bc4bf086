//! HTML pages with no script and nothing to fetch. maud escapes every value.

mod activities;
mod axis;
pub mod profile;
mod steps;
pub mod trend;

use std::collections::BTreeMap;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Report, Run, or_dash, words};
use crate::judge::Judgement;
use crate::text::{Text, count};

/// A page of hundreds of runs lists every finding, and draws this many of the runs.
const MOST_WATERFALLS: usize = 20;

pub fn render(report: &Report) -> String {
    let mut runs: Vec<(usize, &Run)> = report.runs.iter().enumerate().collect();
    runs.sort_by_key(|(_, run)| run.word() == "pass");
    let title = match &report.runs[..] {
        [run] => format!("{}, {}", report.tally(), run.title()),
        _ => report.tally(),
    };
    let body = html! {
        @if runs.len() > 1 { (overview(report)) }
        @for (shown, (number, run)) in runs.iter().enumerate() {
            section id={ "run-" (number) } {
                @let link = run.outcome.as_ref().map(|judgement| link(&judgement.labels)).unwrap_or_default();
                h1 { (badge(run)) " " (run.title()) " " small { (report.against()) (link) } }
                @match &run.outcome {
                    Ok(judgement) => (verdict(report, run, judgement, shown < MOST_WATERFALLS)),
                    Err(unreadable) => div.finding { (unreadable.error) },
                }
            }
        }
    };
    page(&title, body)
}

fn page(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { "bootgate: " (title) }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body { (body) }
        }
    };
    page.into_string() + "\n"
}

fn badge(run: &Run) -> Markup {
    html! { span.badge.(run.word()) { (run.word().to_uppercase()) } }
}

/// Only a link to a page, since any other kind could run a script.
fn url(labels: &BTreeMap<Text, Text>) -> Option<&Text> {
    labels.get("url").filter(|url| url.starts_with("https://") || url.starts_with("http://"))
}

fn link(labels: &BTreeMap<Text, Text>) -> Markup {
    html! { @if let Some(url) = url(labels) { " · " a href=(url) { "the build" } } }
}

fn overview(report: &Report) -> Markup {
    html! {
        h1 { (count(report.runs.len(), "run")) " " small { (report.tally()) } }
        table {
            @for (number, run) in report.runs.iter().enumerate() {
                tr { td { (badge(run)) } td { a href={ "#run-" (number) } { (run.name()) } } td { (run.cause()) } }
            }
        }
    }
}

fn verdict(report: &Report, run: &Run, judgement: &Judgement, is_drawn: bool) -> Markup {
    let other = report.columns()[1];
    let is_compared = judgement.whole.usual.is_some() || judgement.activities.iter().any(|row| row.usual.is_some());
    html! {
        p.whole { (report.whole_deploy(judgement)) }
        @for finding in &judgement.findings {
            div.finding.(finding.kind()) {
                h2 { span.kind { (finding.kind()) } " " (words::message(finding)) }
                @for line in words::lines(finding) { p { (line) } }
            }
        }
        div.headlines {
            @for headline in &judgement.headlines {
                @let row = &headline.row;
                div {
                    span { (words::headline(headline)) }
                    b { (or_dash(row.offset)) }
                    span { (other) " " (or_dash(row.usual)) @if row.remark.is_some() { " · " (words::remark(row.remark)) } }
                }
            }
        }
        @if is_drawn && !judgement.whole.has_every_start {
            (activities::durations(&judgement.activities))
        } @else if is_drawn && !judgement.activities.is_empty() {
            (activities::render(&judgement.activities, judgement.whole.begin, judgement.whole.usual.unwrap_or_default(), is_compared.then_some(other)))
        }
        @if is_drawn && !judgement.steps.is_empty() { (steps::waterfalls(judgement, other)) }
        @let changes = words::changes(judgement);
        @if !changes.is_empty() {
            h3 { "What the deploy changed" }
            ul { @for change in &changes { li { (change) } } }
        }
        @if !judgement.notes.is_empty() {
            h3 { "Notes" }
            ul { @for note in &judgement.notes { li { (words::note(note)) } } }
        }
        @for (when, command) in report.advice(run) { p { (when) " " code { (command) } } }
    }
}
