//! The scripts in `ci/` that a pipeline calls.

use std::path::Path;
use std::process::Command;

use crate::harness::{Lab, Ran, repository};

/// Runs a shell's line with bootgate and the scripts on the PATH.
fn shell(lab: &Lab, line: &str) -> Ran {
    let programs = Path::new(env!("CARGO_BIN_EXE_bootgate")).parent().unwrap();
    let path = format!("{}:{}:{}", programs.display(), repository("ci").display(), std::env::var("PATH").unwrap());
    let mut command = Command::new("sh");
    command.args(["-ec", line]).current_dir(lab.path("")).env("PATH", path).env("GIT_CONFIG_GLOBAL", "/dev/null");
    command.output().unwrap().into()
}

#[test]
fn the_gate_leaves_the_reports_and_a_timeline_that_can_be_accepted() {
    let lab = Lab::new().with_history();
    shell(&lab, "gate.sh samples/healthy b.yaml out").exits(0);
    let accept = "bootgate update out/timeline.json --baseline b.yaml --accept";
    shell(&lab, "gate.sh samples/slow b.yaml out").exits(1).says(accept);
    for report in ["report.html", "report.json", "report.md", "junit.xml", "annotations.txt"] {
        assert!(lab.read(&format!("out/{report}")).contains("crd:cilium.io/v2"), "{report}");
    }
    shell(&lab, &format!("{accept}; gate.sh samples/slow b.yaml out")).exits(0);
    shell(&lab, "gate.sh nowhere b.yaml out").exits(2).says("nowhere: cannot read it");
    assert!(lab.read("out/junit.xml").contains("<error") && !lab.path("out/timeline.json").exists());
}

#[test]
fn the_gate_reads_with_the_baselines_scenario() {
    let lab = Lab::new();
    lab.write("s.yaml", "milestones: [{id: db.ready, literal: database is up}]");
    lab.with_script("run", &[(13.0, "database is up")]).ok("update run --baseline b.yaml --scenario s.yaml");
    shell(&lab, "gate.sh run b.yaml out").exits(0);
    assert!(lab.read("out/timeline.json").contains(r#""id":"db.ready""#));
}

#[test]
fn a_pipeline_can_start_gently() {
    let lab = Lab::new().with_history();
    for (setting, statuses) in [("X", [1, 3, 2]), ("ALLOW_INCONCLUSIVE", [1, 0, 2]), ("REPORT_ONLY", [0, 0, 0])] {
        let status = |arguments| shell(&lab, &format!("BOOTGATE_{setting}=true gate.sh {arguments} out")).status;
        let cases = ["samples/slow b.yaml", "samples/healthy/etcd.log b.yaml", "samples/healthy none.yaml"];
        assert_eq!(cases.map(status), statuses, "{setting}");
    }
    assert!(lab.path("out/timeline.json").exists());
}

#[test]
fn proposed_runs_add_up_until_they_are_merged() {
    let lab = Lab::new();
    let commit = "git -c user.name=a -c user.email=a@example.invalid commit --allow-empty -m first";
    shell(
        &lab,
        &format!("git init --bare -b main origin; git clone origin a; cd a; {commit}; git push origin HEAD:main"),
    )
    .exits(0);
    let propose = |run: &str| {
        let line = format!("rm -rf a; git clone origin a; cd a; propose.sh ../samples/{run} baselines/ci.yaml");
        shell(&lab, &line).exits(0);
        shell(&lab, "git -C origin show bootgate-baseline:baselines/ci.yaml").stdout.matches("\n- run: ").count()
    };
    assert_eq!(["history/run-001", "history/run-004", "slow"].map(propose), [1, 2, 2]);
    shell(&lab, "git -C origin branch --force main bootgate-baseline").exits(0);
    assert_eq!(["history/run-001", "history/run-005", "history/run-006"].map(propose), [2, 3, 4]);
}
