//! What is broken fails with no baseline, and its healthy twin passes.

use serde_json::{Value, json};

use crate::cluster::whole;
use crate::harness::Lab;
use crate::made::{DAY, Made, condition, learned, verdict};

fn install() -> Made {
    Made::default().with(|it| it.release("web", 1, 0.0, 20.0))
}

fn with_object(api: &str, kind: &str, rest: Value) -> String {
    install().with(|it| _ = it.add(api, kind, "shop/till", 0.0, rest)).verdict()
}

#[test]
fn a_release_that_helm_marks_failed() {
    assert_eq!(install().verdict(), "pass");
    assert_eq!(install().with(|it| _ = it.helm("till", 1, 5.0, "failed")).verdict(), "fail: failed release:till/till");
}

#[test]
fn a_rollout_past_its_deadline_while_the_old_pod_serves() {
    let stuck = install().with(|it| {
        let status = &mut it.last("Deployment")["status"];
        status["conditions"][0] = condition("Progressing", false, 600.0, "ProgressDeadlineExceeded");
        status["updatedReplicas"] = Value::Null;
    });
    assert_eq!(stuck.verdict(), "fail: failed workload:web/web");
}

#[test]
fn a_job_is_broken_only_when_it_has_run_out_of_tries() {
    let job = |status: Value| {
        let made = install().with(|it| {
            it.add("batch/v1", "Job", "web/seed", 0.0, json!({"status": status}));
            let first_try = &mut it.pod("web/seed-a", ("Job", "seed"), 0.0, 5.0)["status"];
            first_try["phase"] = "Failed".into();
            first_try["containerStatuses"][0] = json!({"name": "main", "state": {"terminated": {"exitCode": 1}}});
        });
        made.verdict()
    };
    assert_eq!(job(json!({"completionTime": whole(30.0)})), "pass");
    assert_eq!(job(json!({})), "inconclusive: inconclusive workload:web/seed");
    let failed = condition("Failed", true, 30.0, "BackoffLimitExceeded");
    assert_eq!(job(json!({"conditions": [failed]})), "fail: failed workload:web/seed");
}

#[test]
fn an_evicted_pod_is_broken_only_if_none_has_replaced_it() {
    let evicted = install().with(|it| it.last("Pod")["status"] = json!({"phase": "Failed", "reason": "Evicted"}));
    let replaced = evicted.clone().with(|it| _ = it.pod("web/web-h1-y", ("ReplicaSet", "web-h1"), 8.0, 20.0));
    assert_eq!(replaced.verdict(), "pass");
    let alone = evicted.with(|it| {
        it.last("Deployment")["status"]["readyReplicas"] = Value::Null;
        it.saved_at(300.0);
    });
    assert_eq!(alone.verdict(), "fail: failed workload:web/web");
}

#[test]
fn what_is_suspended_or_wants_no_pod_passes() {
    assert_eq!(with_object("batch/v1", "Job", json!({"spec": {"suspend": true}})), "pass");
    assert_eq!(with_object("apps/v1", "StatefulSet", json!({"spec": {"replicas": 0}})), "pass");
    let status = json!({"conditions": [condition("Ready", false, 5.0, "BuildFailed")]});
    for (suspend, expected) in [(true, "pass"), (false, "fail: failed release:shop/till")] {
        let rest = json!({"spec": {"suspend": suspend}, "status": status});
        assert_eq!(with_object("kustomize.toolkit.fluxcd.io/v1", "Kustomization", rest), expected);
    }
}

#[test]
fn argo_cd_fails_on_its_sync_and_on_its_health() {
    let application = |phase: &str, health: &str| {
        let sync = json!({"phase": phase, "startedAt": whole(0.0), "finishedAt": whole(9.0)});
        with_object(
            "argoproj.io/v1alpha1",
            "Application",
            json!({"status": {"operationState": sync, "health": {"status": health}}}),
        )
    };
    assert_eq!(application("Succeeded", "Healthy"), "pass");
    for (phase, health) in [("Failed", "Healthy"), ("Running", "Missing"), ("Succeeded", "Degraded")] {
        assert_eq!(application(phase, health), "fail: failed release:shop/till", "{phase} {health}");
    }
}

#[test]
fn a_ci_step_that_failed_or_was_cancelled() {
    let lab = Lab::new();
    for (error, expected) in [
        ("all is well", "pass"),
        ("##[error]Process completed with exit code 1.", "fail: failed stage:Run ./deploy.sh"),
        ("##[error]The operation was canceled.", "fail: failed stage:Run ./deploy.sh"),
    ] {
        let lines = [(0.0, "##[group]Run ./deploy.sh"), (30.0, error), (31.0, "Cleaning up orphan processes")];
        lab.write("job.log", lines.map(|(at, text)| format!("{} {text}\n", whole(at))).concat());
        assert_eq!(verdict(&lab, "job.log"), expected, "{error}");
    }
}

#[test]
fn a_waiver_holds_until_its_last_day() {
    let lab = Lab::new();
    install().with(|it| it.stuck(30.0)).save(&lab, "run");
    for (until, status) in [("2026-08-12", 0), ("2026-08-11", 1)] {
        lab.write(
            "s.yaml",
            format!("policy:\n  waivers: [{{id: workload:web/*, reason: a known bug, until: {until}}}]\n"),
        );
        lab.run("check run --scenario s.yaml").exits(status).says(until);
    }
}

#[test]
fn a_deadline_needs_no_baseline() {
    let lab = Lab::new();
    install().save(&lab, "run");
    assert_eq!(verdict(&lab, "run --deadline workload:*=25s --deadline deploy=1m"), "pass");
    assert_eq!(verdict(&lab, "run --deadline workload:*=15s"), "fail: slower workload:web/web");
    assert_eq!(verdict(&lab, "run --deadline deploy=15s"), "fail: slower release:web/web");
}

#[test]
fn fail_on_broken_only_shows_what_is_slow() {
    let lab = learned(|at| Made::upgrade(at, 20.0));
    Made::upgrade(0.0, 90.0).save(&lab, "slow");
    Made::upgrade(0.0, 20.0).with(|it| it.stuck(30.0)).save(&lab, "broken");
    lab.run("check slow --baseline b.yaml").exits(1);
    lab.run("check slow --baseline b.yaml --fail-on broken").exits(0).says("release web/web took 1m 30s");
    lab.run("check broken --baseline b.yaml --fail-on broken").exits(1);
    lab.run("check slow --baseline b.yaml --confirm broken").exits(1);
}

#[test]
fn trend_and_check_blame_the_same() {
    let lab = learned(|at| Made::upgrade(at, 20.0));
    let runs = (1..=10).rev().map(|day| format!("past-{day}"));
    let slow = (0..6).map(|day| Made::upgrade(f64::from(day) * DAY, 90.0).save(&lab, &format!("slow-{day}")));
    let trend = lab.ok(&format!("trend {} --format json", Vec::from_iter(runs.chain(slow)).join(" "))).json();
    let finding = &lab.run("check slow-0 --baseline b.yaml --format json").runs()[0]["findings"][0];
    let blamed = |it: &Value| format!("{} {} {}", it["milestones"][0], it["within"], it["cause"]);
    assert_eq!(blamed(finding), r#""workload:web/web" ["release:web/web"] "start""#);
    assert_eq!(Vec::from_iter(trend["changes"].as_array().unwrap().iter().map(blamed)), [blamed(finding)]);
}
