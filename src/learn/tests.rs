//! What is learned from made-up deploys whose graph is known.

use fastrand::Rng;

use super::{Model, Presence};
use crate::baseline::Baseline;
use crate::id::Id;
use crate::scenario::Scenario;
use crate::time::Elapsed;
use crate::timeline::{Milestone, Timeline};
use crate::yaml::Document;

/// Each milestone's name, the names that it waits for, and its own seconds.
type Deploy<'a> = [(&'a str, &'a str, f64)];

fn scenario(policy: &str) -> Scenario {
    let text =
        format!("extends: nothing\nmilestones: [{{id: '{{name}}', regex: '(?<name>.+)'}}]\npolicy: {{{policy}}}");
    Scenario::from_document(&Document { path: "s.yaml".into(), text }).unwrap()
}

fn run(deploy: &Deploy, random: &mut Rng) -> Timeline {
    let mut milestones: Vec<Milestone> = Vec::new();
    for (name, waits, seconds) in deploy {
        let begin =
            milestones.iter().filter(|it| waits.split(' ').any(|wait| *wait == *it.id)).map(|it| it.offset).max();
        let offset = begin.unwrap_or_default() + Elapsed::from_secs_f64(seconds * (0.87 + 0.26 * random.f64()));
        milestones.push(Milestone { id: Id::new(name), offset, whole_seconds: false, source: None });
    }
    Timeline { milestones, ..Timeline::default() }
}

fn baseline(runs: usize, mut make: impl FnMut(usize, &mut Rng) -> Timeline) -> Baseline {
    let mut random = Rng::with_seed(1);
    Baseline::of(&(0..runs).map(|number| make(number, &mut random)).collect::<Vec<_>>())
}

fn after(model: &Model, name: &str) -> String {
    model.past.id(model.graph.steps[model.past.index[name]].as_ref().unwrap().after).to_string()
}

fn required(model: &Model) -> Vec<String> {
    let required = model.past.milestones.iter().filter(|known| known.presence == Presence::Required);
    required.map(|known| known.id.to_string()).collect()
}

const BRANCHES: &Deploy = &[
    ("start", "", 0.0),
    ("a1", "start", 40.0),
    ("b1", "start", 50.0),
    ("a2", "a1", 25.0),
    ("b2", "b1", 15.0),
    ("join", "a2 b2", 10.0),
];

#[test]
fn each_branch_follows_its_own_milestones() {
    let (baseline, scenario) = (baseline(20, |_, random| run(BRANCHES, random)), scenario(""));
    let model = Model::new(&baseline, &scenario);
    assert_eq!(["a1", "b1", "a2", "b2"].map(|name| after(&model, name)), ["start", "start", "a1", "b1"]);
    let join = model.graph.steps[model.past.index["join"]].as_ref().unwrap();
    assert_eq!(join.start.expected.usual().as_secs_f64().round(), 10.0, "from the later of the two");
}

#[test]
fn other_starts_are_kept_until_the_runs_rule_them_out() {
    let chain = [("start", "", 0.0), ("a", "start", 30.0), ("b", "a", 30.0), ("c", "b", 30.0)];
    let other_starts = |runs| {
        let (baseline, scenario) = (baseline(runs, |_, random| run(&chain, random)), scenario(""));
        let model = Model::new(&baseline, &scenario);
        assert_eq!(after(&model, "c"), "b");
        model.graph.steps[model.past.index["c"]].as_ref().unwrap().other_starts.len()
    };
    assert_eq!([other_starts(1), other_starts(20)], [2, 0]);
}

#[test]
fn a_stated_wait_is_the_only_start() {
    let (baseline, scenario) = (baseline(1, |_, random| run(BRANCHES, random)), scenario("waits: {a2: [a1]}"));
    let model = Model::new(&baseline, &scenario);
    assert_eq!(after(&model, "a2"), "a1");
    assert!(model.graph.steps[model.past.index["a2"]].as_ref().unwrap().other_starts.is_empty());
}

#[test]
fn a_chart_that_moved_is_timed_from_its_new_place() {
    let before = [("start", "", 0.0), ("a", "start", 30.0), ("b", "a", 60.0), ("c", "b", 30.0)];
    let since = [("start", "", 0.0), ("b", "start", 60.0), ("a", "b", 30.0), ("c", "a", 30.0)];
    let more = [("d", "c", 30.0), ("e", "d", 30.0), ("f", "e", 30.0), ("g", "f", 30.0)];
    let baseline =
        baseline(20, |number, random| run(&[if number < 14 { before } else { since }, more].concat(), random));
    let scenario = scenario("");
    let model = Model::new(&baseline, &scenario);
    assert_eq!(["b", "a", "c"].map(|name| after(&model, name)), ["start", "b", "a"]);
}

#[test]
fn a_name_that_differs_at_one_place_is_one_milestone() {
    let words = ["otter", "red-panda", "heron", "newt", "lynx"];
    let baseline = baseline(5, |number, random| {
        run(&[("start", "", 0.0), ("a", "start", 9.0), (&format!("review-{}/web", words[number]), "a", 9.0)], random)
    });
    assert_eq!(required(&Model::new(&baseline, &scenario(""))), ["start", "a", "review-*/web"]);
}

#[test]
fn a_test_that_every_run_happens_to_have_is_not_the_deploy() {
    let tests = ["t1", "t2", "t3", "t4", "t5", "t6"];
    let baseline = baseline(20, |_, random| {
        let mut deploy = vec![("start", "", 0.0), ("app", "start", 60.0), ("always", "app", 1.0 + 99.0 * random.f64())];
        for test in tests {
            if random.bool() {
                deploy.push((test, "app", 1.0 + 99.0 * random.f64()));
            }
        }
        run(&deploy, random)
    });
    assert_eq!(required(&Model::new(&baseline, &scenario(""))), ["start", "app"]);
    assert_eq!(required(&Model::new(&baseline, &scenario("required: [always]"))), ["start", "app", "always"]);
}
