//! A profile as a page: the causes, the critical path, and the waterfall.

use maud::{Markup, html};

use super::axis::Axis;
use super::{activities, link, page};
use crate::judge::ActivityRow;
use crate::profile::{Link, Profile};
use crate::report::profile::share;
use crate::report::words::{self, trend as say};
use crate::timeline::{Timeline, Tree};

const MOST_CAUSES: usize = 5;
/// With activities, the waterfall below shows the rest.
const MOST_LINKS: usize = 10;

pub fn render(profile: &Profile, among: usize) -> String {
    let run = &profile.timeline;
    let title = words::run_title(&run.name, &run.labels, run.started_at);
    let mut links: Vec<&Link> = profile.path.iter().collect();
    if run.activities.is_empty() {
        links.sort_by_key(|link| link.start);
    } else {
        links.truncate(MOST_LINKS);
    }
    let body = html! {
        h1 { (title) " " small { "where its time went" (link(&run.labels)) } }
        p.whole { (say::profiled(profile, among)) }
        @for problem in run.problems.iter().filter(|it| !it.is_a_symptom()) {
            div.finding { @for line in words::problem_lines(problem) { p { (line) } } }
        }
        @if !run.activities.is_empty() {
            div.headlines {
                @for (used_for, time) in profile.uses.iter().take(MOST_CAUSES) {
                    div { span { (say::used_for(*used_for)) } b { (time) } span { (share(*time, profile)) " of the deploy" } }
                }
            }
        }
        @if run.has_every_start() {
            (path(profile, &links))
            @if !run.activities.is_empty() { (activities::render(&rows(run), profile.begin, profile.whole, None)) }
        } @else {
            (activities::durations(&rows(run)))
        }
    };
    page(&format!("profile of {title}"), body)
}

fn path(profile: &Profile, links: &[&Link]) -> Markup {
    let axis = Axis::to(profile.whole);
    html! {
        div.waterfall.path {
            div.row.head {
                h3 { "Critical path" } div.track { (axis.labels()) }
                span.time { "time" } span.time { "share" } span.time { "shortening saves" }
            }
            @for link in links {
                div.row {
                    div.label { b { (say::link(&link.subject)) } span { (say::mostly(link)) } }
                    div.track {
                        (axis.grid())
                        @for (from, to) in &link.stretches {
                            i.own style=(axis.between(*from - profile.begin, *to - profile.begin)) {}
                        }
                    }
                    span.time { b { (link.own) } } span.time { (share(link.own, profile)) } span.time { "up to " (link.saves) }
                }
            }
        }
    }
}

fn rows(run: &Timeline) -> Vec<ActivityRow> {
    let (all, tree) = (&run.activities, Tree::of(&run.activities));
    let (is_critical, leading) = (tree.are_critical(all), tree.leading(all));
    let row = |place: usize| ActivityRow {
        id: all[place].id.clone(),
        depth: tree.ancestors(place).count(),
        start: all[place].start,
        took: all[place].duration(),
        usual: None,
        parts: Vec::new(),
        blamed: false,
        is_critical: is_critical[place],
        is_leading: leading.binary_search(&place).is_ok(),
    };
    tree.walk(&tree.roots).into_iter().map(row).collect()
}
