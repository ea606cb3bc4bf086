//! Recordings of a real cluster, each of a deploy that is easy to judge wrongly.

use crate::harness::Lab;

/// Gives the reports, without their times.
fn reports(stories: &[&str], status: i32) -> String {
    let lab = Lab::new();
    let report = |story: &&str| {
        let printed = lab.run(&format!("check tests/logs/recorded/{story}.tar.xz")).exits(status).stdout;
        let paragraphs =
            printed.split("\n\n").filter(|it| !it.contains("the longest") && !it.contains("counting what"));
        Vec::from_iter(paragraphs.map(str::trim_end)).join("\n") + "\n\n"
    };
    stories.iter().map(report).collect()
}

#[test]
fn healthy_deploys_that_look_like_faults() {
    insta::assert_snapshot!(reports(
        &[
            "new-service",
            "no-pods-on-purpose",
            "recreate-has-a-gap",
            "maintenance-window",
            "blue-and-green",
            "optional-secret"
        ],
        0
    ));
}

#[test]
fn deploys_that_are_ready_and_do_not_serve() {
    let stories = [
        "selector-matches-nothing",
        "target-port-changed",
        "outage-in-rollout",
        "ingress-to-nowhere",
        "webhook-left-dead",
        "autoscaler-no-target",
        "probe-sees-errors",
        "crash-after-ready",
    ];
    insta::assert_snapshot!(reports(&stories, 1));
}

#[test]
fn causes_that_are_easily_lost() {
    let stories = [
        "log-of-a-deleted-hook",
        "log-of-a-rolled-back-pod",
        "quick-rollback",
        "error-above-a-usage-text",
        "job-deletes-itself",
        "stateful-set-behind-its-old-pod",
        "no-such-class-soon",
        "secret-not-unsealed",
        "values-break-the-schema",
        "names-the-change",
    ];
    insta::assert_snapshot!(reports(&stories, 1));
}

#[test]
fn markdown_points_to_nothing_that_only_the_runner_had() {
    let run = "tests/logs/recorded/crash-after-ready.tar.xz";
    let page = Lab::new().run(&format!("check {run} --report markdown=-")).exits(1).stdout;
    assert!(
        page.contains("- look: `kubectl -n crash-after-ready logs ") && page.contains("the queue named jobs"),
        "{page}"
    );
    assert!(!page.contains("changes.json") && !page.contains("pod-logs") && !page.contains("tests/logs"), "{page}");
}

#[test]
fn downtime_is_in_every_export_and_in_the_picture() {
    let (lab, run) = (Lab::new(), "tests/logs/recorded/recreate-has-a-gap.tar.xz");
    assert!(lab.activities(run).contains(&"downtime:recreate-has-a-gap/shop 6.7".to_owned()));
    for format in ["csv", "openmetrics", "otlp"] {
        lab.ok(&format!("extract {run} --format {format}")).says("downtime");
    }
    lab.ok(&format!("check {run} --report html=-")).says("downtime recreate-has-a-gap/shop: 6.71 s");
}

#[test]
fn another_teams_crd_is_no_part_of_a_scoped_deploy() {
    let timeline = Lab::new().timeline("tests/logs/recorded/optional-secret.tar.xz");
    assert!(timeline["untimed"].to_string().contains("crd:") && !timeline["milestones"].to_string().contains("crd"));
}
