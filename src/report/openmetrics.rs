//! Runs as OpenMetrics, each sample at its run's start, for `promtool tsdb create-blocks-from openmetrics`.

use std::collections::{BTreeMap, HashMap};

use super::words;
use crate::time::Elapsed;
use crate::timeline::{Shortfall, Timeline};

/// These differ in each run, and would make each sample a series of its own. Only `bootgate_run_info` has them.
const OF_ONE_RUN: [&str; 4] = ["build", "commit", "run", "url"];

const GAUGES: [(&str, &str); 4] = [
    ("bootgate_deploy_seconds", "From the first milestone or activity to the last, if the deploy is whole."),
    ("bootgate_milestone_offset_seconds", "From the first milestone to this one."),
    ("bootgate_activity_seconds", "How long an activity took, if it ended well."),
    ("bootgate_activity_cause_seconds", "What a workload's time went to."),
];

/// For each series, its samples by their times in milliseconds. A series's samples must come together and in order.
type Family = BTreeMap<String, BTreeMap<Option<i64>, f64>>;

pub fn render(timelines: &[&Timeline]) -> String {
    let millis = |timeline: &Timeline| timeline.started_at.map(|at| at.as_micros().div_euclid(1000));
    let mut runs_at: HashMap<Option<i64>, usize> = HashMap::new();
    for timeline in timelines.iter() {
        *runs_at.entry(millis(timeline)).or_default() += 1;
    }
    let (mut info, mut gauges) = (Family::new(), [const { Family::new() }; 4]);
    for timeline in timelines {
        let at = millis(timeline);
        let mut labels: BTreeMap<String, &str> =
            timeline.labels.iter().map(|(key, it)| (label_name(key), &**it)).collect();
        labels.insert("run".to_owned(), &timeline.name);
        let outcome = Vec::from_iter(timeline.shortfall().map(|it| ("outcome", words::outcome(it))));
        info.entry(series(&labels, &outcome)).or_default().insert(at, 1.0);
        // Runs with one time, or with none, are told apart by their names.
        labels.retain(|key, _| !OF_ONE_RUN.contains(&key.as_str()) || (key == "run" && runs_at[&at] > 1));
        let mut add = |gauge: usize, own: &[(&str, &str)], time: Elapsed| {
            gauges[gauge].entry(series(&labels, own)).or_default().insert(at, time.as_secs_f64());
        };
        match timeline.shortfall() {
            None => add(0, &[], timeline.extent().1 - timeline.extent().0),
            // What ended before the failure has its right time.
            Some(Shortfall::Failed) if timeline.is_read_in_full() => {}
            Some(_) => continue,
        }
        for it in &timeline.milestones {
            add(1, &[("milestone", &it.id)], it.offset);
        }
        for activity in &timeline.activities {
            let Some((start, end)) = activity.interval() else { continue };
            let own = [("activity", activity.id.as_str()), ("kind", activity.id.split(':').next().unwrap_or_default())];
            add(2, &own, end - start);
            for (cause, time) in &activity.causes {
                add(3, &[own[0], ("cause", words::cause(*cause))], *time);
            }
        }
    }
    // Prometheus's older parsers know no type `info`.
    let mut text = samples("bootgate_run_info", "A run's name and labels.", &info);
    for ((name, help), family) in GAUGES.iter().zip(&gauges) {
        text += &samples(name, help, family);
    }
    text + "# EOF\n"
}

fn samples(name: &str, help: &str, family: &Family) -> String {
    let unit = if name.ends_with("_seconds") { format!("# UNIT {name} seconds\n") } else { String::new() };
    let mut text = format!("# TYPE {name} gauge\n{unit}# HELP {name} {help}\n");
    for (labels, samples) in family {
        for (millis, value) in samples {
            let at = millis.map(|millis| format!(" {:.3}", millis as f64 / 1e3)).unwrap_or_default();
            text += &format!("{name}{labels} {value}{at}\n");
        }
    }
    text
}

/// Letters, digits and `_`. It begins with a letter, since `__` is reserved.
fn label_name(key: &str) -> String {
    let name = key.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    if name.starts_with(|c: char| c.is_ascii_alphabetic()) { name } else { format!("label_{name}") }
}

/// `{a="b"}`. A sample's `own` labels win over its run's.
fn series(of_run: &BTreeMap<String, &str>, own: &[(&str, &str)]) -> String {
    let all: BTreeMap<&str, &str> =
        of_run.iter().map(|(key, value)| (key.as_str(), *value)).chain(own.iter().copied()).collect();
    let pair = |(key, value): (&str, &str)| format!("{key}=\"{}\"", value.replace('\\', r"\\").replace('"', "\\\""));
    let pairs: Vec<String> = all.into_iter().map(pair).collect();
    if pairs.is_empty() { String::new() } else { format!("{{{}}}", pairs.join(",")) }
}
