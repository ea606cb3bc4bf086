//! A history as a page: the whole deploy with its changes marked, and a small plot for each of them.

use maud::{Markup, html};

use super::axis::Axis;
use super::{page, url};
use crate::report::words::{self, trend as say};
use crate::time::Elapsed;
use crate::trend::{Change, Kind, PastRun, Series, Trend};

/// Every change is listed, and this many get a plot.
const MOST_PLOTS: usize = 24;
/// Room for the labels of the axes, and for the changes' numbers above.
const LEFT: f64 = 44.0;
const BOTTOM: f64 = 20.0;
const TOP: f64 = 22.0;

pub fn render(trend: &Trend) -> String {
    let numbered: Vec<(usize, &Change)> = (1..).zip(&trend.changes).collect();
    let body = html! {
        h1 { "The deploy over time " small { (say::history(trend)) } }
        p.whole { (say::then_and_now(trend)) }
        div.headlines {
            @for (lost, name) in say::made_of(trend) { div { b { (lost.signed()) } span { (name) } } }
        }
        (plot(&trend.whole, &numbered, &trend.runs, (1150.0, 300.0)))
        div.changes {
            @for (number, change) in &numbered {
                div.change.faster[change.lost() <= Elapsed::ZERO] id={ "change-" (number) } {
                    h2 { span.kind { (number) " · " (say::kind(change.kind)) " " (change.lost().signed()) } " " (say::subject(change)) }
                    @for line in say::details(change, &trend.runs) { p { (line) } }
                    @if *number <= MOST_PLOTS { (plot(&change.series, &[(*number, change)], &trend.runs, (540.0, 150.0))) }
                }
            }
        }
    };
    page(&say::history(trend), body)
}

/// The runs are evenly spaced, and the times go up from zero. A spike is drawn at the top edge.
fn plot(series: &Series, changes: &[(usize, &Change)], runs: &[PastRun], (width, height): (f64, f64)) -> Markup {
    let mut times: Vec<Elapsed> = series.points.iter().map(|point| point.own).collect();
    times.sort_unstable();
    let levels = series.lines().flatten().map(|(_, time)| time);
    let high = levels.chain(times.get(times.len() * 95 / 100).copied()).max().unwrap_or_default();
    let axis = Axis::to(high.times(1.15));
    let x = |run: f64| format!("{:.1}", LEFT + (run + 0.5) / runs.len() as f64 * (width - LEFT - 10.0));
    let y = |time: Elapsed| format!("{:.1}", height - BOTTOM - axis.percent(time) / 100.0 * (height - BOTTOM - TOP));
    let radius = if runs.len() as f64 > width / 4.0 { 1.8 } else { 3.0 };
    let dates = (width / 180.0) as usize;
    let ticks = axis.ticks().step_by(if height < 200.0 { 2 } else { 1 });
    html! {
        svg.plot viewBox={ "0 0 " (width) " " (height) } role="group" {
            @for (time, label) in ticks {
                line.rule x1=(LEFT) x2=(width) y1=(y(time)) y2=(y(time)) {}
                text x=(LEFT - 6.0) y=(y(time)) dy="4" text-anchor="end" { (label) }
            }
            @for run in (0..runs.len()).step_by(runs.len().div_ceil(dates)).filter(|run| (runs.len() - run) * dates * 2 > runs.len()) {
                text x=(x(run as f64 - 0.5)) y=(height - 4.0) {
                    (runs[run].started_at.map_or_else(|| format!("run {}", run + 1), |at| at.strftime("%Y-%m-%d")))
                }
            }
            // The worst is drawn last, on top of others at its place.
            @for (number, change) in changes.iter().rev() {
                @let (from, to) = (x(change.runs.start as f64 - 0.5), x(change.runs.end as f64 - 0.5));
                a.mark.faster[change.lost() <= Elapsed::ZERO] href={ "#change-" (number) } {
                    title { (say::subject(change)) ", " (change.lost().signed()) }
                    @if change.kind == Kind::Creep {
                        line x1=(from) x2=(to) y1="10" y2="10" {}
                    } @else {
                        line x1=(from) x2=(from) y1="10" y2=(height - BOTTOM) {}
                    }
                    circle cx=(from) cy="10" r="9" {}
                    text x=(from) y="14" text-anchor="middle" { (number) }
                }
            }
            @for point in &series.points {
                @let run = &runs[point.run];
                a href=[url(&run.labels)] {
                    circle.point.spike[point.own > axis.0] cx=(x(point.run as f64)) cy=(y(point.own)) r=(radius) {
                        title { (words::run_title(&run.name, &run.labels, run.started_at)) ": " (point.own) }
                    }
                }
            }
            @for [(first, from), (last, to)] in series.lines() {
                line.fit x1=(x(first as f64 - 0.5)) x2=(x(last as f64 + 0.5)) y1=(y(from)) y2=(y(to)) {}
            }
        }
    }
}
