//! A baseline that stays true: what `update` takes, refuses, accepts and forgets.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use fastrand::Rng;

use crate::deploy::{Chart, Deploy};
use crate::harness::{Lab, history};

fn listed(lab: &Lab) -> usize {
    lab.read("b.yaml").matches("\n- run: ").count()
}

fn assert_each_tripled_step_is_caught(lab: &Lab, deploy: &Deploy, random: &mut Rng, day: i32) {
    let long: Vec<&Chart> = deploy.charts.iter().filter(|chart| chart.wait >= 10.0).collect();
    let mut tripled = long.iter().map(|chart| deploy.slowed(&chart.name, |wait| wait * 3.0));
    let runs = lab.runs("tripled", long.len(), || tripled.next().unwrap().log(random));
    let expected: Vec<String> = long.iter().map(|chart| format!("fail: slower service:{}/s0", chart.name)).collect();
    assert_eq!(lab.verdicts(&format!("check {runs} --baseline b.yaml")), expected, "on day {day}");
}

#[test]
fn a_year_in_the_life() {
    let (lab, mut deploy, mut random) = Lab::with_deploy(1);
    let (mut healthy, mut failed, mut accepted_on) = (0, 0, 0);
    for day in 2..=365 {
        let change = match day {
            60 => Some(deploy.slowed("ingress", |wait| wait * 3.0)),
            120 => Some(deploy.adding("new", 45.0, "queue")),
            180 => Some(deploy.without("secretgen")),
            _ => None,
        };
        deploy.version = if day < 240 { "1.31.4" } else { "1.32.1" };
        if let Some(changed) = change {
            (deploy, accepted_on) = (changed, day);
            lab.write("today", deploy.log(&mut random)).run("update today --baseline b.yaml").exits(1);
            lab.ok("update today --baseline b.yaml --accept");
        } else {
            healthy += 1;
            failed += i32::from(
                lab.write("today", deploy.log(&mut random)).run("update today --baseline b.yaml").status != 0,
            );
        }
        if (5..=10).contains(&day) || day - accepted_on <= 1 && day > 10 || day % 20 == 0 {
            assert_each_tripled_step_is_caught(&lab, &deploy, &mut random, day);
        }
    }
    println!("{failed} of {healthy} healthy runs failed");
    assert!(failed * 50 <= healthy, "{failed} of {healthy} healthy runs failed");
    assert_eq!(listed(&lab), 20);
}

#[test]
fn a_drift_of_one_percent_a_day_is_reported_before_it_doubles() {
    let (lab, deploy, mut random) = Lab::with_deploy(1);
    let on = |day| deploy.slowed("ingress", |wait| wait * 1.01_f64.powi(day));
    let mut is_reported = |day| {
        lab.write("today", on(day).log(&mut random)).run("update today --baseline b.yaml").stderr.contains("drifted")
    };
    let day = (1..70).find(|&day| is_reported(day)).unwrap();
    println!("reported on day {day}");
    lab.ok("check today --baseline b.yaml").says("service:ingress/s0 and 3 more has drifted");
    lab.write("strict.yaml", "policy: {drift: fail}");
    assert_eq!(lab.check("today --scenario strict.yaml"), "fail: slower service:ingress/s0");
    lab.ok("update today --baseline b.yaml --scenario strict.yaml --accept");
    lab.write("run", on(day).log(&mut random)).ok("check run --baseline b.yaml").lacks("drifted");
}

#[test]
fn a_policy_that_joins_two_steps_is_no_drift() {
    let (lab, deploy, mut random) = Lab::with_deploy(10);
    lab.write("s.yaml", "policy: {drift: fail, ignore: ['*secretgen*']}");
    lab.write("run", deploy.log(&mut random)).ok("update run --baseline b.yaml --scenario s.yaml");
    assert_eq!(lab.check_log(deploy.log(&mut random)), "pass");
}

#[test]
fn a_run_that_does_not_pass_is_refused_and_the_file_is_untouched() {
    let lab = Lab::new().with_history();
    let before = lab.read("b.yaml");
    lab.run("update samples/healthy samples/slow --baseline b.yaml").exits(1).says("crd:cilium.io/v2");
    lab.run("update samples/healthy/etcd.log --baseline b.yaml").exits(3).says("log is absent");
    lab.run("update samples/healthy/etcd.log --baseline b.yaml --accept").exits(3);
    lab.ok("update samples/healthy --baseline b.yaml --dry-run").says("added healthy");
    lab.write("again.json", lab.ok("extract samples/history/run-001 --format json").stdout);
    lab.ok("update again.json --baseline b.yaml").says("is there already");
    assert_eq!(lab.read("b.yaml"), before);
}

#[test]
fn the_same_runs_give_the_same_bytes() {
    let lab = Lab::new();
    history().split(' ').for_each(|run| _ = lab.ok(&format!("update {} --baseline b.yaml", lab.path(run).display())));
    lab.ok(&format!("update {} --baseline at-once.yaml", history()));
    assert_eq!(lab.read("b.yaml"), lab.read("at-once.yaml"));
    assert_eq!(
        lab.read("b.yaml"),
        lab.read("baselines/sample.yaml"),
        "make baselines/sample.yaml again from samples/history"
    );
}

#[test]
fn a_milestone_from_a_plain_update_is_required_after_five_runs_and_an_accepted_one_at_once() {
    let (lab, deploy, mut random) = Lab::with_deploy(10);
    let more = deploy.ending_with("last", 20.0);
    let first = lab.read("b.yaml");
    for _ in 0..5 {
        assert_eq!(lab.check_log(deploy.log(&mut random)), "pass");
        lab.write("run", more.log(&mut random)).ok("update run --baseline b.yaml");
    }
    assert_eq!(lab.check_log(deploy.log(&mut random)), "fail: missing service:last/s0");
    lab.write("b.yaml", first).write("run", more.log(&mut random)).ok("update run --baseline b.yaml --accept");
    assert_eq!(lab.check_log(deploy.log(&mut random)), "fail: missing service:last/s0");
}

#[test]
fn accepting_one_step_leaves_the_limits_of_the_others() {
    let (lab, deploy, mut random) = Lab::with_deploy(20);
    let slower = deploy.slowed("ingress", |wait| wait * 3.0);
    lab.write("probe", slower.log(&mut random));
    let limits = || {
        let steps = lab.run("check probe --baseline b.yaml --format json").runs().remove(0)["steps"].clone();
        Vec::from_iter(
            steps
                .as_array()
                .unwrap()
                .iter()
                .map(|it| (it["milestones"][0].to_string(), it["limit_s"].as_f64().unwrap())),
        )
    };
    let before = limits();
    let floor = lab.read("b.yaml").lines().find(|line| line.contains("the floor")).unwrap().to_owned();
    lab.write("run", slower.log(&mut random)).ok("update run --baseline b.yaml --accept --reason bigger-image");
    assert_eq!((lab.check("probe"), listed(&lab)), ("pass".into(), 21));
    assert!(lab.read("b.yaml").lines().nth(1).unwrap().ends_with("(bigger-image)"));
    assert!(lab.read("b.yaml").contains(&floor));
    for ((id, before), (_, after)) in before.iter().zip(limits()).filter(|((id, _), _)| !id.contains("ingress")) {
        assert!((after - before).abs() < 0.04 * before, "{id}: {before} became {after}");
    }
}

#[test]
fn the_follower_of_a_removed_chart_inherits_no_slack() {
    let (lab, deploy, mut random) = Lab::with_deploy(20);
    let less = deploy.without("monitoring");
    lab.write("run", less.log(&mut random))
        .ok("update run --baseline b.yaml --accept")
        .says("removed: service:monitoring/s0");
    assert_eq!(lab.check_log(less.log(&mut random)), "pass");
    assert_eq!(
        lab.check_log(less.slowed("prometheus", |wait| wait * 2.2).log(&mut random)),
        "fail: slower service:prometheus/s0"
    );
}

#[test]
fn the_follower_of_a_new_chart_keeps_its_spread() {
    let (lab, deploy, mut random) = Lab::with_deploy(20);
    let more = deploy.adding("new", 45.0, "keystone");
    lab.write("run", more.log(&mut random)).ok("update run --baseline b.yaml --accept");
    assert_eq!(lab.check_log(more.log(&mut random)), "pass");
    let doubled = more.slowed("keystone", |wait| wait * 2.2);
    assert_eq!(lab.check_log(doubled.log(&mut random)), "fail: slower service:keystone/s0");
}

#[test]
fn only_accepts_one_finding_and_no_other() {
    let (lab, deploy, mut random) = Lab::with_deploy(10);
    let changed = deploy.slowed("ingress", |wait| wait * 3.0).slowed("keystone", |wait| wait * 3.0).without("topology");
    lab.write("changed", changed.log(&mut random));
    let accept = |id| lab.run(&format!("update changed --baseline b.yaml --accept --only {id}"));
    accept("service:ingres/s0").exits(2).says("did you mean `service:ingress/s0`");
    accept("service:ingress/s0").exits(0).says("not accepted: missing");
    assert_eq!(
        lab.check_log(changed.log(&mut random)),
        "fail: missing service:topology/s0, slower service:keystone/s0"
    );
    accept("service:topology/s0").exits(0);
    assert_eq!(lab.check_log(changed.log(&mut random)), "fail: slower service:keystone/s0");
    assert_eq!(listed(&lab), 11);
}

#[test]
fn a_slower_machine_and_a_restart_can_be_accepted() {
    let (lab, deploy, mut random) = Lab::with_deploy(10);
    let slow = deploy.with(|charts| charts.iter_mut().for_each(|chart| chart.wait *= 1.6));
    lab.write("slow", slow.log(&mut random)).ok("update slow --baseline b.yaml --accept");
    assert_eq!(lab.check_log(slow.log(&mut random)), "pass");
    let lab = Lab::new().with_history();
    lab.ok("update tests/logs/crash --baseline b.yaml --accept").says("restarts of kube-apiserver");
    assert_eq!([lab.check("tests/logs/crash"), lab.check("samples/healthy")], ["pass", "pass"]);
}

#[test]
fn a_run_that_stands_out_is_named_and_can_be_dropped() {
    let (lab, the_drop) = (Lab::new(), regex::Regex::new("(?m)^dropped: .*\n").unwrap());
    for word in ["slow", "samples/slow"] {
        lab.write("b.yaml", "")
            .ok(&format!("update {} samples/slow --baseline b.yaml", history()))
            .says("warning: slow stands out");
        assert!(lab.check("samples/slow").starts_with("fail: slower"), "a lone slow run sets no limit");
        lab.ok(&format!("update --drop {word} --baseline b.yaml")).says("dropped slow");
        assert_eq!(the_drop.replace(&lab.read("b.yaml"), ""), lab.read("baselines/sample.yaml"));
    }
    lab.run("update --drop run-014 --baseline b.yaml").exits(2).says("it has no run `run-014`");
}

#[test]
fn a_routine_update_has_a_short_diff() {
    let (lab, deploy, mut random) = Lab::with_deploy(20);
    let shown = lab.write("today", deploy.log(&mut random)).ok("update today --baseline b.yaml").stdout;
    assert!(shown.starts_with("b.yaml: added today (") && shown.contains("the oldest left: past-0"), "{shown}");
    assert!(shown.lines().count() < 50, "{shown}");
}

#[test]
fn eight_updates_at_once_lose_nothing() {
    let (lab, deploy, mut random) = Lab::with_deploy(10);
    let runs = lab.runs("new", 8, || deploy.log(&mut random));
    let start = |run| lab.command(&format!("update {run} --baseline b.yaml")).stdout(Stdio::null()).spawn().unwrap();
    for mut update in runs.split(' ').map(start).collect::<Vec<_>>() {
        assert!(update.wait().unwrap().success());
    }
    assert_eq!(listed(&lab), 18);
}

#[test]
fn a_kill_leaves_the_old_file_or_the_new_one_with_its_mode() {
    let lab = Lab::new().with_history();
    fs::set_permissions(lab.path("b.yaml"), fs::Permissions::from_mode(0o640)).unwrap();
    std::os::unix::fs::symlink("b.yaml", lab.path("link.yaml")).unwrap();
    let old = lab.read("b.yaml");
    let began = std::time::Instant::now();
    lab.ok("update samples/healthy --baseline link.yaml");
    let (new, whole) = (lab.read("b.yaml"), began.elapsed());
    assert_ne!(old, new);
    for share in 0..40 {
        let mut update = lab
            .write("b.yaml", &old)
            .command("update samples/healthy --baseline b.yaml")
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        std::thread::sleep(whole * share / 30);
        update.kill().and_then(|()| update.wait()).unwrap();
        assert!([&old, &new].contains(&&lab.read("b.yaml")));
        assert_eq!(fs::metadata(lab.path("b.yaml")).unwrap().permissions().mode() & 0o777, 0o640);
    }
}

#[test]
fn a_merge_conflict_says_how_to_keep_both_sides() {
    let lab = Lab::new().with_history();
    lab.write("theirs.yaml", lab.read("b.yaml")).ok("update samples/slow --baseline theirs.yaml --accept");
    lab.ok("update samples/healthy --baseline b.yaml");
    lab.write(
        "both.yaml",
        format!("<<<<<<< HEAD\n{}=======\n{}>>>>>>> theirs\n", lab.read("b.yaml"), lab.read("theirs.yaml")),
    );
    lab.run("check samples/healthy --baseline both.yaml")
        .exits(2)
        .says("merge-conflict markers")
        .says("--merge theirs.yaml");
    lab.ok("update --merge theirs.yaml --baseline b.yaml");
    assert_eq!((listed(&lab), lab.check("samples/slow")), (12, "pass".into()));
}

#[test]
fn a_merge_does_not_undo_an_accepted_change() {
    let (lab, deploy, mut random) = Lab::with_deploy(10);
    let ours = deploy.slowed("ingress", |wait| wait * 3.0);
    let theirs = deploy.slowed("keystone", |wait| wait * 3.0);
    lab.write("theirs.yaml", lab.read("b.yaml"));
    lab.ok(&format!("update {} --baseline theirs.yaml", lab.runs("plain", 4, || deploy.log(&mut random))));
    lab.ok(&format!("update {} --baseline theirs.yaml --accept", lab.runs("theirs", 2, || theirs.log(&mut random))));
    lab.write("ours", ours.log(&mut random)).ok("update ours --baseline b.yaml --accept");
    lab.ok("update --merge theirs.yaml --baseline b.yaml").says("merged plain-3").says("merged theirs-1");
    let both = ours.slowed("keystone", |wait| wait * 3.0);
    assert_eq!(lab.check_log(both.log(&mut random)), "pass");
    let slower = both.slowed("ingress", |wait| wait * 2.2);
    assert_eq!(lab.check_log(slower.log(&mut random)), "fail: slower service:ingress/s0");
}

#[test]
fn a_chart_that_moved_for_good_is_still_judged() {
    for (from, to) in [(4, 5), (1, 7), (15, 2), (18, 0)] {
        let (lab, deploy, mut random) = Lab::with_deploy(20);
        let moved = deploy.with(|charts| {
            let chart = charts.remove(from);
            charts.insert(to, chart);
        });
        for day in [10, 20] {
            lab.ok(&format!("update {} --baseline b.yaml", lab.runs("moved", 10, || moved.log(&mut random))));
            assert_each_tripled_step_is_caught(&lab, &moved, &mut random, day);
        }
        lab.ok("check moved-9 --baseline b.yaml").lacks("drifted");
    }
}

#[test]
fn one_much_faster_run_does_not_blind_its_step() {
    let (lab, deploy, mut random) = Lab::with_deploy(12);
    lab.write("cached", deploy.slowed("keystone", |wait| wait / 10.0).log(&mut random));
    lab.ok("update cached --baseline b.yaml");
    let doubled = deploy.slowed("keystone", |wait| wait * 2.0);
    assert_eq!(lab.check_log(doubled.log(&mut random)), "fail: slower service:keystone/s0");
}

#[test]
fn a_short_step_that_drifts_under_the_floor_is_a_note() {
    let (lab, deploy, mut random) = Lab::with_deploy(20);
    let longer = deploy.slowed("topology", |wait| wait * 2.0);
    lab.ok(&format!("update {} --baseline b.yaml", lab.runs("longer", 20, || longer.log(&mut random))));
    lab.ok("check longer-19 --baseline b.yaml").says("service:topology/s0 has drifted");
}

#[test]
fn a_tolerance_for_one_milestone_covers_its_burst() {
    let (lab, deploy, mut random) = Lab::with_deploy(10);
    lab.write("run", deploy.slowed("ingress", |wait| wait * 3.0).log(&mut random));
    lab.write("s.yaml", "policy: {tolerances: {'service:ingress/s0': 400%}}");
    assert_eq!([lab.check("run"), lab.check("run --scenario s.yaml")], ["fail: slower service:ingress/s0", "pass"]);
}
