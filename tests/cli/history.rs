//! `check --history`, and accepting a change with a label.

use std::cell::Cell;

use crate::harness::Lab;
use crate::made::{DAY, Made, verdict};

pub const SLOW: &str = "fail: slower workload:web/web";

/// Deploys once a day.
pub struct Pipeline {
    pub lab: Lab,
    pub day: Cell<f64>,
}

impl Pipeline {
    pub fn new() -> Self {
        let lab = Lab::new();
        std::fs::create_dir(lab.path("history")).unwrap();
        Self { lab, day: Cell::new(0.0) }
    }

    /// With ten healthy runs, in which `web` takes 20 s.
    pub fn warm() -> Self {
        let pipeline = Self::new();
        (0..10).for_each(|_| assert_eq!(pipeline.web(20.0, ""), "pass"));
        pipeline
    }

    pub fn deploy(&self, made: impl Fn(f64) -> Made, flags: &str) -> String {
        self.day.set(self.day.get() + 1.0);
        let run = made(self.day.get() * DAY).save(&self.lab, "run");
        verdict(&self.lab, &format!("{run} --history history --save history {flags}"))
    }

    pub fn web(&self, took: f64, flags: &str) -> String {
        self.deploy(|start| Made::upgrade(start, took), flags)
    }

    fn broken(&self, flags: &str) -> String {
        self.deploy(|start| Made::upgrade(start, 20.0).with(|made| made.stuck(start + 200.0)), flags)
    }
}

#[test]
fn one_slow_run_teaches_nothing_and_a_change_that_lasts_becomes_usual() {
    let pipeline = Pipeline::warm();
    assert_eq!([90.0, 20.0, 90.0, 90.0, 20.0].map(|took| pipeline.web(took, "")), [SLOW, "pass", SLOW, SLOW, "pass"]);
    assert_eq!([90.0, 90.0, 90.0, 90.0, 250.0].map(|took| pipeline.web(took, "")), [SLOW, SLOW, SLOW, "pass", SLOW]);
}

#[test]
fn a_slow_run_that_passed_while_the_limits_were_wide_teaches_nothing_either() {
    let pipeline = Pipeline::new();
    for took in [20.0, 38.0, 20.0, 21.0, 19.0, 20.0, 20.0, 21.0, 19.0, 20.0] {
        assert_eq!(pipeline.web(took, ""), "pass");
    }
    assert_eq!(pipeline.web(36.0, ""), SLOW);
}

#[test]
fn a_change_lasts_though_deploys_of_other_releases_come_between() {
    let pipeline = Pipeline::warm();
    let other = |start: f64| {
        Made::default().with(|made| {
            made.release("web", 2, start - DAY, 90.0);
            made.release("db", 2, start, 30.0);
        })
    };
    let rounds = [(); 4].map(|()| [pipeline.web(90.0, ""), pipeline.deploy(other, "")].join(", "));
    assert_eq!(rounds, [SLOW, SLOW, SLOW, "pass"].map(|it| format!("{it}, pass")));
}

#[test]
fn neither_a_pull_request_nor_a_lenient_flag_teaches_anything() {
    let pipeline = Pipeline::warm();
    assert_eq!(pipeline.web(20.0, "--label branch=main"), "pass");
    assert_eq!([(); 5].map(|()| pipeline.web(90.0, "--label branch=feature")), [SLOW; 5]);
    assert_eq!([pipeline.web(90.0, "--fail-on broken"), pipeline.web(90.0, "")], ["pass", SLOW]);
}

#[test]
fn a_label_accepts_a_change_at_once_and_nothing_else() {
    let pipeline = Pipeline::warm();
    assert_eq!(pipeline.web(90.0, "--label accept=release:db/*"), SLOW);
    assert_eq!(pipeline.web(90.0, "--label accept=release:web/* --label accept=other"), "pass");
    pipeline
        .lab
        .ok("check run --history history --label accept=release:web/*")
        .says("slower, which was accepted: release web/web");
    assert_eq!([90.0, 250.0].map(|took| pipeline.web(took, "")), ["pass", SLOW]);
}

#[test]
fn a_broken_run_never_becomes_usual() {
    let pipeline = Pipeline::warm();
    assert_eq!([(); 5].map(|()| pipeline.broken("--label accept=*")), ["fail: failed workload:web/web"; 5]);
    pipeline.lab.write("waiver.yaml", "policy: {waivers: [{id: 'release:web/*', reason: known, until: 2026-09-30}]}");
    assert_eq!([(); 25].map(|()| pipeline.broken("--scenario waiver.yaml")), ["pass"; 25]);
    pipeline.day.set(100.0);
    assert_eq!(pipeline.broken("--scenario waiver.yaml"), "fail: failed workload:web/web");
}

#[test]
fn a_slow_creep_goes_red_and_then_becomes_usual() {
    let pipeline = Pipeline::warm();
    let red: Vec<i32> = (1..=75).filter(|day| pipeline.web(20.0 * 1.015_f64.powi(*day), "") != "pass").collect();
    assert!(red.len() == 3 && red[0] > 40 && red[2] == red[0] + 2, "{red:?}");
}

#[test]
fn a_baseline_can_be_made_of_the_same_history() {
    let pipeline = Pipeline::warm();
    pipeline.lab.ok("update --history history --baseline b.yaml");
    pipeline.web(90.0, "--label accept=release:web/*");
    assert_eq!(pipeline.lab.check("run"), SLOW);
    pipeline.lab.ok("update --history history --baseline b.yaml").says("it was accepted with a label");
    assert_eq!(pipeline.lab.check("run"), "pass");
    pipeline.lab.ok("update --history history --baseline b.yaml").says("no change");
}

#[test]
fn a_history_that_is_not_there_is_a_slip_and_a_damaged_file_is_left_out() {
    let lab = Lab::new();
    lab.run("check samples/healthy --history nowhere").exits(2).says("make an empty folder");
    lab.write("history/README.md", "The runs of staging").ok("check samples/healthy --history history");
    lab.write("history/cut.json", "");
    lab.run("check samples/healthy --history history --save history")
        .exits(3)
        .says("most of the history could not be read");
    lab.run("check samples/healthy --save README.md").exits(2).says("is there already");
    lab.ok("check samples/healthy --history history --save history")
        .says("left out of the history")
        .says("no healthy run");
    let files = std::fs::read_dir(lab.path("history")).unwrap().count();
    assert_eq!(files, 3, "a run is saved once, and not held against itself");
}

#[test]
fn the_command_that_a_report_suggests_accepts_the_change() {
    let pipeline = Pipeline::warm();
    assert_eq!(pipeline.web(90.0, ""), SLOW);
    let lab = &pipeline.lab;
    lab.run("check run --history history --label accept=release:web/wbe")
        .exits(1)
        .says("did you mean `release:web/web`");
    let report = lab.run("check run --history history").stdout;
    lab.ok(report.lines().last().unwrap().trim().strip_prefix("bootgate ").unwrap());
    assert_eq!(pipeline.web(90.0, ""), "pass");
}
