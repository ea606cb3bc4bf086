//! Deploys on a cluster that is older than they are.

use fastrand::Rng;
use serde_json::json;

use crate::cluster::whole;
use crate::deploy::normal;
use crate::harness::Lab;
use crate::made::{DAY, Made, crash, learned, verdict};

fn times(made: &Made, flags: &str) -> Vec<String> {
    let lab = Lab::new();
    let timeline = lab.timeline(&format!("{} {flags}", made.save(&lab, "run")));
    let workloads = timeline["activities"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["id"].as_str().unwrap().starts_with("workload:"));
    let took = |it: &serde_json::Value| it["end_s"].as_f64().unwrap() - it["start_s"].as_f64().unwrap();
    workloads.map(|it| format!("{} {}", it["id"].as_str().unwrap(), took(it))).collect()
}

#[test]
fn the_window_comes_from_the_flags_the_console_or_the_last_burst() {
    let made = Made::upgrade(0.0, 20.0).with(|it| it.release("api", 2, -300.0, 10.0));
    assert_eq!(times(&made, ""), ["workload:api/api 10", "workload:web/web 20"]);
    assert_eq!(times(&made, &format!("--since {}", whole(-1.0))), ["workload:web/web 20"]);
    let lab = Lab::new();
    made.save(&lab, "run");
    lab.ok("check run").says("in the cluster's last burst of changes; it left 1 workload alone");
    lab.write("run/console.log", format!("{} ##[group]Run ./deploy.sh\n", whole(-1.0)));
    lab.ok("check run").says("since its console's first line; it left 2 workloads alone");
}

#[test]
fn a_rollout_ends_once() {
    let usual = ["workload:web/web 20"];
    let restarted = Made::upgrade(0.0, 20.0)
        .with(|it| it.last("Pod")["status"]["conditions"][1]["lastTransitionTime"] = whole(500.0).into());
    let scaled = Made::upgrade(0.0, 20.0).with(|it| _ = it.pod("web/web-h2-y", ("ReplicaSet", "web-h2"), 200.0, 230.0));
    assert_eq!([times(&restarted, ""), times(&scaled, "")], [usual, usual]);
}

#[test]
fn a_rollback_takes_up_an_old_revision_and_is_timed_from_its_new_pod() {
    let made = Made::upgrade(0.0, 20.0).with(|it| {
        let mut newer = it.last("ReplicaSet").clone();
        newer["metadata"]["name"] = "web-h1".into();
        newer["metadata"]["creationTimestamp"] = whole(-DAY).into();
        newer["metadata"]["annotations"]["deployment.kubernetes.io/revision"] = "1".into();
        it.last("ReplicaSet")["metadata"]["creationTimestamp"] = whole(-9.0 * DAY).into();
        it.0.push(newer);
    });
    assert_eq!(times(&made, ""), ["workload:web/web 20"]);
}

#[test]
fn the_wait_for_old_pods_is_the_cause_stop() {
    let deploy = |at: f64, grace: f64| {
        Made::upgrade(at + grace, 10.0).with(|it| {
            it.last("Deployment")["spec"]["strategy"] = json!({"type": "Recreate"});
            it.last("Pod")["spec"]["terminationGracePeriodSeconds"] = (grace as u32).into();
            it.last("Secret")["metadata"]["creationTimestamp"] = whole(at).into();
            it.event("ReplicaSet", "web/web-h1", at, "SuccessfulDelete", "Deleted pod");
        })
    };
    let lab = learned(|at| deploy(at, 2.0));
    let ran = lab.run(&format!("check {} --baseline b.yaml", deploy(0.0, 180.0).save(&lab, "run"))).exits(1);
    ran.says("waited 3m 00s for its old pods to stop, usually 2.00 s").says("grace period 2 s → 180 s");
}

#[test]
fn helm_revisions_in_the_window_count() {
    let failed = |at| Made::upgrade(0.0, 20.0).with(|it| _ = it.helm("till", 4, at, "failed"));
    assert_eq!(failed(0.0).with(|it| it.rollback("till", 5, 60.0)).verdict(), "fail: failed release:till/till");
    assert_eq!(failed(0.0).with(|it| _ = it.helm("till", 5, 60.0, "deployed")).verdict(), "pass");
    assert_eq!(failed(-DAY).with(|it| it.rollback("till", 5, 60.0)).verdict(), "pass");
}

#[test]
fn what_was_broken_before_is_a_note_unless_it_breaks_now() {
    let lab = Lab::new();
    let broken_at = |at| {
        Made::upgrade(0.0, 20.0).with(|it| {
            it.release("api", 2, -9.0 * DAY, 10.0);
            crash(it.last("Pod"), at);
        })
    };
    lab.ok(&format!("check {}", broken_at(-DAY).save(&lab, "run")))
        .says("workload api/api was broken before this deploy");
    assert_eq!(broken_at(15.0).verdict(), "fail: failed workload:api/api");
}

#[test]
fn another_teams_rollout_neither_fails_the_run_nor_enters_its_baseline() {
    let lab = Lab::new();
    let shared = Made::upgrade(0.0, 20.0).with(|it| {
        it.release("billing", 2, 5.0, 10.0);
        it.stuck(30.0);
    });
    shared.save(&lab, "run");
    lab.run("check run").exits(1);
    lab.ok("check run --scope web --scope d*").says("workload billing/billing is broken, but is outside the scope");
    lab.ok("update run --scope web --baseline b.yaml");
    assert!(!lab.read("b.yaml").contains("billing"));
}

#[test]
fn what_a_deploy_leaves_alone_must_still_be_there() {
    let lab = learned(|at| Made::upgrade(at, 20.0));
    Made::upgrade(0.0, 20.0)
        .with(|it| {
            it.0.retain(|it| it["metadata"]["namespace"] != "db");
            it.release("old", 1, -50.0 * DAY, 5.0);
        })
        .save(&lab, "run");
    assert_eq!(verdict(&lab, "run --baseline b.yaml"), "fail: missing release:db/db");
    lab.ok("update run --baseline b.yaml --accept");
    assert_eq!(verdict(&lab, "run --baseline b.yaml"), "pass");
}

#[test]
fn an_upgrade_is_not_compared_with_installs() {
    let lab = learned(|at| {
        Made::default().with(|it| ["db", "web"].into_iter().for_each(|name| it.release(name, 1, at, 5.0)))
    });
    Made::upgrade(0.0, 90.0).save(&lab, "run");
    lab.ok("check run --baseline b.yaml").says("the earlier runs are all installs");
    lab.ok("update run --baseline b.yaml");
    assert_eq!(
        verdict(&lab, &format!("{} --baseline b.yaml", Made::upgrade(DAY, 300.0).save(&lab, "next"))),
        "fail: slower workload:web/web"
    );
}

#[test]
fn a_second_run_that_left_it_alone_clears_nothing() {
    let lab = learned(|at| Made::upgrade(at, 20.0));
    Made::upgrade(0.0, 90.0).save(&lab, "slow");
    Made::upgrade(0.0, 90.0).with(|it| it.release("api", 2, DAY, 5.0)).save(&lab, "other");
    Made::upgrade(DAY, 20.0).save(&lab, "again");
    lab.run("check slow --baseline b.yaml --confirm other").exits(1);
    lab.ok("check slow --baseline b.yaml --confirm again");
}

#[test]
fn every_command_reads_upgrades() {
    let lab = learned(|at| Made::upgrade(at, 20.0));
    let runs = Vec::from_iter((1..=10).map(|day| format!("past-{day}"))).join(" ");
    Made::upgrade(0.0, 90.0).save(&lab, "slow");
    lab.ok("profile slow").says("1m 30s").lacks("db/db");
    lab.ok("diff past-1 slow").says("release web/web took 1m 30s");
    assert_eq!(lab.ok(&format!("backtest {runs} --format json")).json()["failed"], 0);
    lab.run("check slow --baseline b.yaml --report html=r.html").exits(1);
    assert!(lab.read("r.html").contains("last burst of changes"));
}

/// Four deploys a day, of one to three of 30 releases. The last five releases change twice: at the start and at the end.
#[test]
fn a_month_of_thirty_releases() {
    let (lab, mut random) = (Lab::new(), Rng::with_seed(20));
    let usual: Vec<f64> = (0..30).map(|release| if release < 25 { 8.0 + 80.0 * random.f64() } else { 45.0 }).collect();
    // Each release's revision, and the start and the length of its rollout.
    let mut state = vec![(2, -9.0 * DAY, 10.0); 30];
    let write = |state: &[(u32, f64, f64)], name: &str| {
        let mut made = Made::default();
        for (release, (revision, start, took)) in state.iter().enumerate() {
            made.release(
                &format!("app{}", char::from(b'a' + release as u8 % 26)).repeat(1 + release / 26),
                *revision,
                *start,
                *took,
            );
        }
        made.save(&lab, name)
    };
    let (mut false_alarms, mut tripled, mut right) = (0, 0, 0);
    for deploy in 0..120_usize {
        let mut changed: Vec<usize> = (0..random.usize(1..=3)).map(|_| random.usize(..25)).collect();
        if !(5..115).contains(&deploy) {
            changed[0] = 25 + deploy % 5;
        }
        let is_known = state[changed[0]].0 > 2;
        for &release in &changed {
            state[release] =
                (state[release].0 + 1, deploy as f64 * DAY / 4.0, usual[release] * (0.1 * normal(&mut random)).exp());
        }
        if is_known && usual[changed[0]] >= 30.0 {
            let mut slow = state.clone();
            slow[changed[0]].2 *= 3.0;
            let name = format!("app{}", char::from(b'a' + changed[0] as u8 % 26)).repeat(1 + changed[0] / 26);
            tripled += 1;
            let found = verdict(&lab, &format!("{} --baseline b.yaml", write(&slow, "slow")));
            if found == format!("fail: slower workload:{name}/{name}") {
                right += 1;
            } else {
                println!(
                    "revision {} of {name} took {:.0} s and gave `{found}`",
                    slow[changed[0]].0, slow[changed[0]].2
                );
            }
        }
        false_alarms += usize::from(lab.run(&format!("update {} --baseline b.yaml", write(&state, "run"))).status != 0);
    }
    println!(
        "{false_alarms} of 120 healthy deploys failed; {right} of {tripled} tripled rollouts gave the right finding alone"
    );
    assert!(false_alarms <= 1 && right == tripled && tripled > 50);
}

#[test]
fn to_add_to_a_young_cluster_is_to_go_on_with_its_install() {
    for (age, revision, timed) in [(7_200.0, 1, 4), (7_200.0, 2, 2), (DAY, 1, 2)] {
        let (lab, mut made) = (Lab::new(), Made::default());
        made.release("db", 1, -age, 30.0);
        made.release("web", revision, 0.0, 5.0);
        made.last("Deployment")["metadata"]["creationTimestamp"] =
            crate::cluster::whole(if revision == 1 { 0.0 } else { -age }).into();
        assert_eq!(lab.activities(&made.save(&lab, "run")).len(), timed, "{age} {revision}");
    }
}
