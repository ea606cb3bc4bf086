//! The waterfall of a run's steps.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::axis::{Axis, spread};
use crate::judge::{Judgement, StepRow};
use crate::report::words;
use crate::text::{count, some_of};
use crate::timeline::Symptom;

/// A control plane that takes less than this share of the run gets an axis of its own.
const ZOOM_BELOW: f64 = 0.25;

pub fn waterfalls(judgement: &Judgement, other: &str) -> Markup {
    let last_end =
        |steps: &[&StepRow]| steps.iter().map(|step| step.end().max(step.usual_end)).max().unwrap_or_default();
    let all: Vec<&StepRow> = judgement.steps.iter().collect();
    let (control, deploy): (Vec<&StepRow>, Vec<&StepRow>) = all.iter().partition(|step| step.control_plane);
    let is_zoomed = !control.is_empty() && last_end(&control).over(last_end(&all)) < ZOOM_BELOW;
    html! {
        div.legend {
            span { i.own {} "own time" } span { i.lost {} "lost in the blamed step" } span { i.inherited {} "inherited delay" }
            span { i.usual {} (other) } span { i.dot {} "earlier runs" } span { i.now {} "this run" } span { i.limit {} "limit" }
            span { "floor " (judgement.least_loss) }
        }
        @if is_zoomed {
            (waterfall("Control plane", judgement, &control, None, Axis::to(last_end(&control)), other))
            (waterfall("Deploy", judgement, &deploy, judgement.span.as_ref(), Axis::to(last_end(&all)), other))
        } @else {
            (waterfall("Steps", judgement, &all, judgement.span.as_ref(), Axis::to(last_end(&all)), other))
        }
    }
}

fn waterfall(
    title: &str,
    judgement: &Judgement,
    steps: &[&StepRow],
    span: Option<&StepRow>,
    axis: Axis,
    other: &str,
) -> Markup {
    let grid = axis.grid();
    let mut symptoms: BTreeMap<&str, Vec<&Symptom>> = BTreeMap::new();
    let shown = steps.iter().map(|step| step.begin).min().unwrap_or_default()..=axis.0;
    for symptom in judgement.symptoms.iter().filter(|symptom| shown.contains(&symptom.offset)) {
        symptoms.entry(&symptom.name).or_default().push(symptom);
    }
    let is_any_blamed =
        |step: &StepRow| judgement.steps.iter().any(|it| it.blamed && it.end() <= step.begin + judgement.least_loss);
    html! {
        div.waterfall {
            div.row.head {
                h3 { (title) }
                div.track { (axis.labels()) }
                span.time { "own" } span.time { (other) } span.spread { "against the limit" }
            }
            @for (name, symptoms) in symptoms {
                div.row.symptoms {
                    div.label { span { "symptom: " (name) } }
                    div.track {
                        (grid)
                        @for it in &symptoms {
                            span.symptom style=(axis.at(it.offset))
                                title={ (count(it.count as usize, name)) @if let Some(source) = &it.source { " at " (source) } } { "▲" (it.count) }
                        }
                    }
                    @if let Some(worst) = symptoms.iter().filter_map(|it| it.worst).max() {
                        span.time { (worst) } span.time { "at worst" }
                    }
                }
            }
            @for step in steps { (step_row(step, None, is_any_blamed(step), axis, &grid)) }
            @if let Some(span) = span { (step_row(span, Some("the whole span"), false, axis, &grid)) }
        }
    }
}

fn step_row(step: &StepRow, name: Option<&str>, inherits: bool, axis: Axis, grid: &Markup) -> Markup {
    let remark = words::step_remark(step);
    let usual_begin = step.usual_end - step.usual;
    let limit = format!("limit {}, set by the {}", step.limit.time, words::basis(step.limit.basis));
    html! {
        div.row.blamed[step.blamed].span[name.is_some()] {
            div.label title={ (step.after) " → " (some_of(&step.milestones, 20)) } {
                b { @if step.blamed { "▶ " } (name.map_or_else(|| some_of(&step.milestones, 1), str::to_owned)) }
                span { "after " (step.after) @if !remark.is_empty() { " · " (remark) } }
            }
            div.track {
                (grid)
                i.usual style=(axis.between(usual_begin, step.usual_end)) {}
                @if inherits && step.begin > usual_begin { i.inherited style=(axis.between(usual_begin, step.begin)) {} }
                i.own style=(axis.between(step.begin, step.end())) {}
                @if step.blamed { i.lost style=(axis.between(step.begin + step.usual, step.end())) {} }
            }
            span.time { b { (step.own) } } span.time { (step.usual) }
            (spread(step.own, &step.earlier, step.limit.time, &limit))
        }
    }
}
