//! Everyday changes on a running cluster, against a history: rollbacks, removals, outages, other branches, wrong clocks.

use serde_json::{Value, json};

use crate::history::{Pipeline, SLOW};
use crate::made::{DAY, Made, learned, verdict};

/// Checks and saves the real recordings of one story in turn. Gives their exit statuses, and what the last two printed.
fn replay(story: &str, runs: usize) -> (Vec<i32>, String) {
    let lab = Pipeline::new().lab;
    let check = |run| lab.run(&format!("check tests/logs/{story}/run-{run}.tar.xz --history history --save history"));
    let answers: Vec<_> = (1..=runs).map(check).collect();
    (answers.iter().map(|it| it.status).collect(), answers[runs - 2..].iter().map(|it| &*it.stdout).collect())
}

#[test]
fn a_real_rollback_runs_no_hook() {
    let (statuses, said) = replay("rollback-runs-no-hook", 5);
    assert_eq!(statuses, [0; 5]);
    insta::assert_snapshot!(said);
}

#[test]
fn a_real_removal_fails_once_and_an_earlier_service_is_not_missing() {
    let (statuses, said) = replay("removed-only-once", 6);
    assert_eq!(statuses, [0, 0, 0, 0, 1, 0]);
    insta::assert_snapshot!(said);
}

#[test]
fn an_upgrade_that_loses_its_hook_fails_though_rollbacks_lack_it() {
    let hook = |made: &mut Made, start: f64| {
        let metadata = json!({"annotations": {"helm.sh/hook": "pre-upgrade"}});
        let job = json!({"metadata": metadata, "status": {"completionTime": crate::cluster::whole(start + 8.0)}});
        made.add("batch/v1", "Job", "web/web-migrate", start, job);
    };
    let upgrade = |start| Made::upgrade(start, 20.0).with(|made| hook(made, start));
    let rollback = |start| {
        Made::upgrade(start, 5.0).with(|made| {
            made.0.retain(|it| it["metadata"]["name"] != "sh.helm.release.v1.web.v2");
            made.rollback("web", 2, start);
        })
    };
    let pipeline = Pipeline::new();
    for _ in 0..4 {
        assert_eq!([pipeline.deploy(upgrade, ""), pipeline.deploy(rollback, "")], ["pass"; 2]);
    }
    assert_eq!(pipeline.web(20.0, ""), "fail: missing workload:web/web-migrate");
}

/// Upgrades those releases in turn, on a cluster that also has an old `db`.
fn upgrade(start: f64, releases: &[(&str, f64)]) -> Made {
    let (mut made, mut now) = (Made::default(), start);
    made.release("db", 1, -100.0 * DAY, 30.0);
    for (name, took) in releases {
        made.release(name, 2, now, *took);
        now += took + 1.0;
    }
    made
}

/// With ten such upgrades.
fn warm(releases: &[(&str, f64)]) -> Pipeline {
    let pipeline = Pipeline::new();
    (0..10).for_each(|_| assert_eq!(pipeline.deploy(|start| upgrade(start, releases), ""), "pass"));
    pipeline
}

const THREE: [(&str, f64); 3] = [("web", 20.0), ("api", 20.0), ("mail", 20.0)];

#[test]
fn what_is_removed_fails_once_and_is_timed_as_before_if_it_comes_back() {
    let pipeline = warm(&THREE);
    let deploy = |releases: &[(&str, f64)]| pipeline.deploy(|start| upgrade(start, releases), "");
    assert_eq!([(); 3].map(|()| deploy(&THREE[..1])), ["fail: missing release:api/api", "pass", "pass"]);
    assert_eq!(deploy(&THREE), "pass");

    let pipeline = warm(&THREE);
    let deploy = |releases: &[(&str, f64)]| pipeline.deploy(|start| upgrade(start, releases), "");
    assert_eq!(deploy(&THREE[..2]), "fail: missing release:mail/mail");
    assert_eq!(deploy(&[THREE[0], THREE[1], ("mail", 90.0)]), "fail: slower workload:mail/mail");
}

#[test]
fn a_removal_fails_once_though_the_slowdown_beside_it_takes_three_runs() {
    let pipeline = warm(&THREE);
    let verdicts = [(); 4].map(|()| pipeline.deploy(|start| upgrade(start, &[("web", 90.0), THREE[1]]), ""));
    assert_eq!(verdicts, ["fail: missing release:mail/mail: slower workload:web/web", SLOW, SLOW, "pass"]);
}

#[test]
fn an_install_that_lacks_a_release_fails_three_times() {
    let install = |start: f64, names: &[&str]| {
        Made::default().with(|made| names.iter().for_each(|name| made.release(name, 1, start, 20.0)))
    };
    let pipeline = Pipeline::new();
    (0..10).for_each(|_| assert_eq!(pipeline.deploy(|start| install(start, &["db", "web"]), ""), "pass"));
    let missing = "fail: missing release:db/db";
    assert_eq!(
        [(); 4].map(|()| pipeline.deploy(|start| install(start, &["web"]), "")),
        [missing, missing, missing, "pass"]
    );
}

#[test]
fn an_upgrade_need_not_boot_the_cluster_again() {
    let pipeline = Pipeline::new();
    pipeline.lab.ok("check samples/cluster/healthy.tar.xz --save history");
    pipeline.day.set(140.0);
    assert_eq!([20.0, 20.0, 20.0, 200.0].map(|took| pipeline.web(took, "--scope web")), ["pass", "pass", "pass", SLOW]);
}

#[test]
fn small_losses_with_one_cause_are_one_finding() {
    let names = ["a", "b", "c", "d", "e", "f"];
    let pipeline = warm(&names.map(|name| (name, 4.0)));
    // Another set of releases, so that the span is not judged.
    let deploy = |took: f64, flags: &str| {
        pipeline.deploy(
            |start| {
                upgrade(start, &names.map(|name| (name, took))[..5]).with(|made| made.release("f", 2, -9.0 * DAY, 4.0))
            },
            flags,
        )
    };
    assert_eq!([deploy(5.0, ""), deploy(8.0, "")], ["pass", "fail: slower workload:a/a"]);
    let lab = &pipeline.lab;
    let report = lab.run("check run --history history").says("it is one of 5 that together took 35.0 s").stdout;
    let globs = report.lines().find_map(|line| line.trim().strip_prefix("Bootgate-Accept: ")).unwrap();
    assert_eq!(deploy(8.0, &format!("--label accept={}", globs.replace(' ', ""))), "pass");
    assert_eq!(deploy(8.0, ""), "pass");
}

#[test]
fn claims_that_each_lose_little_fail_if_they_wait_in_turn() {
    let deploy = |start: f64, took: f64, apart: f64| {
        let mut made = Made::upgrade(start, 60.0);
        for number in 0..4 {
            let (name, created) = (format!("web/data-{number}"), start + apart * f64::from(number));
            let claim = json!({"spec": {"volumeName": name}, "status": {"phase": "Bound"}});
            made.add("v1", "PersistentVolumeClaim", &name, created, claim);
            made.event("PersistentVolumeClaim", &name, created + took, "ProvisioningSucceeded", "");
        }
        made
    };
    let lab = learned(|start| deploy(start, 1.0, 10.0));
    let check = |apart| lab.check(&deploy(0.0, 5.0, apart).save(&lab, "run"));
    assert_eq!([check(0.0), check(10.0)], ["pass", "fail: slower resource:persistentvolumeclaim/web/data-0"]);
    deploy(DAY, 1.0, 10.0).save(&lab, "quick");
    deploy(DAY, 5.0, 10.0).save(&lab, "slow");
    lab.ok("check run --baseline b.yaml --confirm quick");
    lab.run("check run --baseline b.yaml --confirm slow").exits(1);
}

#[test]
fn an_outage_leaves_no_wide_limit() {
    for outage in [&[200.0, 200.0, 200.0, 20.0, 100.0][..], &[200.0, 150.0, 220.0, 180.0, 90.0, 200.0, 20.0, 160.0]] {
        let pipeline = Pipeline::warm();
        outage.iter().chain(&[20.0; 5]).for_each(|took| drop(pipeline.web(*took, "")));
        assert_eq!(pipeline.web(60.0, ""), SLOW);
    }
    let pipeline = Pipeline::warm();
    [200.0, 200.0, 200.0, 5.0, 20.0, 100.0, 20.0, 20.0, 20.0, 20.0]
        .iter()
        .for_each(|took| drop(pipeline.web(*took, "")));
    assert_eq!(pipeline.web(100.0, ""), SLOW, "though one run was very quick");
}

#[test]
fn a_few_slow_runs_in_a_new_baseline_leave_no_wide_limit() {
    let is_slow = |start: f64| [2.0, 5.0, 7.0].contains(&(-start / DAY));
    let lab = learned(|start| Made::upgrade(start, if is_slow(start) { 60.0 } else { 20.0 }));
    assert_eq!(lab.check(&Made::upgrade(0.0, 60.0).save(&lab, "run")), SLOW);
}

#[test]
fn to_accept_one_release_moves_no_limit_of_another() {
    let noisy = |start: f64| [("web", 20.0), ("api", 30.0 + 8.0 * (start / DAY % 3.0))];
    let pipeline = Pipeline::new();
    (0..12).for_each(|_| assert_eq!(pipeline.deploy(|start| upgrade(start, &noisy(start)), ""), "pass"));
    upgrade(50.0 * DAY, &noisy(0.0)).save(&pipeline.lab, "probe");
    let limits = || -> Vec<Value> {
        let run = &pipeline.lab.run("check probe --history history --format json").runs()[0];
        let api = run["activities"].as_array().unwrap().iter().find(|it| it["id"] == "workload:api/api").unwrap();
        api["parts"].as_array().unwrap().iter().map(|part| part["limit_s"].clone()).collect()
    };
    let before = limits();
    let slow_web = |start| upgrade(start, &[("web", 900.0), ("api", 30.0)]);
    assert_eq!(pipeline.deploy(slow_web, "--label accept=release:web/*"), "pass");
    assert_eq!(limits(), before);
}

#[test]
fn to_accept_one_release_excuses_no_other_that_was_slow_beside_it() {
    let deploy = |start: f64, web: f64, api: f64| Made::upgrade(start, web).with(|it| it.release("api", 2, start, api));
    let pipeline = Pipeline::new();
    (0..10).for_each(|_| assert_eq!(pipeline.deploy(|start| deploy(start, 20.0, 20.0), ""), "pass"));
    let api = "fail: slower workload:api/api";
    assert_eq!(pipeline.deploy(|start| deploy(start, 90.0, 95.0), "--label accept=release:web/*"), api);
    assert_eq!(pipeline.deploy(|start| deploy(start, 90.0, 95.0), ""), api);
    assert_eq!(pipeline.deploy(|start| deploy(start, 90.0, 20.0), ""), "pass");
}

#[test]
fn a_history_that_is_mostly_unreadable_passes_nothing_until_it_has_grown_again() {
    let pipeline = Pipeline::new();
    (0..3).for_each(|number| {
        _ = pipeline.lab.write(&format!("history/{number}.json"), r#"{"schema":1,"format":99,"runs":[{}]}"#)
    });
    let lost = "inconclusive: inconclusive span";
    assert_eq!([(); 4].map(|()| pipeline.web(20.0, "")), [lost, lost, lost, "pass"]);
}

#[test]
fn a_history_of_tags_is_learned_from() {
    let pipeline = Pipeline::new();
    for tag in [1, 2, 2, 2, 3, 4, 5, 6, 7, 8, 9, 10] {
        assert_eq!(pipeline.web(20.0, &format!("--label branch=v{tag}")), "pass");
    }
    assert_eq!(pipeline.web(36.0, "--label branch=v11"), SLOW);
}

#[test]
fn a_history_follows_its_branch_to_a_new_name() {
    for (old, new, red) in [("master", "main", 3), ("main", "trunk", 9), ("develop", "main", 3)] {
        let pipeline = Pipeline::new();
        (0..12).for_each(|_| assert_eq!(pipeline.web(20.0, &format!("--label branch={old}")), "pass"));
        let verdicts = [(); 11].map(|()| pipeline.web(90.0, &format!("--label branch={new}")));
        assert_eq!(verdicts.iter().position(|it| it == "pass"), Some(red), "{old} to {new}");
        assert_eq!(pipeline.web(250.0, &format!("--label branch={new}")), SLOW);
    }
}

const CENTURY: f64 = 36_500.0;

#[test]
fn a_wrong_clock_does_not_stop_a_history_from_learning() {
    let lasting = [SLOW, SLOW, SLOW, "pass"];
    let pipeline = Pipeline::warm();
    pipeline.day.set(CENTURY);
    (0..22).for_each(|_| assert_eq!(pipeline.web(20.0, ""), "pass"));
    pipeline.day.set(11.0);
    assert_eq!([(); 4].map(|()| pipeline.web(90.0, "")), lasting, "after it was ahead");
    pipeline.day.set(-60.0);
    assert_eq!([(); 4].map(|()| pipeline.web(300.0, "")), lasting, "while it is behind");
}

#[test]
fn a_run_from_the_future_does_not_stop_a_baseline_from_following_its_history() {
    let pipeline = Pipeline::warm();
    pipeline.day.set(CENTURY);
    pipeline.web(20.0, "");
    pipeline.lab.ok("update --history history --baseline b.yaml");
    pipeline.day.set(11.0);
    pipeline.web(90.0, "--label accept=release:web/*");
    pipeline.lab.ok("update --history history --baseline b.yaml");
    assert_eq!(verdict(&pipeline.lab, "run --baseline b.yaml"), "pass");
}
