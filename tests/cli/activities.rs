//! The verdict on activities: on a real cluster's boots, and on simulated deploys.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::cluster::{Cluster, WORKLOADS_IN_A_RELEASE};
use crate::harness::{Lab, cluster_history, upgrades_history};

fn sample(name: &str) -> String {
    format!("samples/cluster/{name}.tar.xz")
}

fn with_cluster() -> Lab {
    let lab = Lab::new();
    lab.write("b.yaml", lab.read("baselines/cluster.yaml"));
    lab
}

fn findings(lab: &Lab, arguments: &str) -> Value {
    lab.run(&format!("check {arguments} --baseline b.yaml --format json")).runs()[0]["findings"].clone()
}

#[test]
fn the_cluster_baselines_are_made_of_their_samples() {
    for (name, runs) in [("cluster", cluster_history()), ("upgrades", upgrades_history())] {
        let (lab, baseline) = (Lab::new(), format!("baselines/{name}.yaml"));
        lab.ok(&format!("update {runs} --baseline b.yaml"));
        assert!(lab.read("b.yaml") == lab.read(&baseline), "make {baseline} again");
    }
}

#[test]
fn what_a_real_cluster_prints() {
    let lab = with_cluster();
    insta::assert_snapshot!("extract", lab.ok(&format!("extract {}", sample("healthy"))));
    for name in ["healthy", "slow-registry", "slow-start", "no-store", "pull-never-ends"] {
        insta::assert_snapshot!(name, lab.run(&format!("check {} --baseline b.yaml", sample(name))));
    }
    insta::assert_snapshot!("diff", lab.ok(&format!("diff {} {}", sample("healthy"), sample("slow-image"))));
    insta::assert_snapshot!(
        "markdown",
        lab.run(&format!("check {} --baseline b.yaml --report markdown=-", sample("slow-image"))).stdout
    );
}

#[test]
fn a_finding_has_its_path_its_cause_and_what_changed() {
    let all = findings(&with_cluster(), &sample("slow-image"));
    let [finding] = &all.as_array().unwrap()[..] else { panic!("{all}") };
    let keys = ["kind", "scope", "cause", "within"].map(|key| finding[key].clone());
    let within = ["command:helm install certs", "release:certs/certs", "workload:certs/certs"];
    assert_eq!(json!(keys), json!(["slower", "activity", "pull", within]));
    assert_eq!(finding["milestones"][0], "image:127.0.0.1:5000/certs");
    assert_eq!(finding["changed"][1], json!({"fact": "size", "was": "18382385", "now": "268458984"}));
}

#[test]
fn a_baseline_of_format_1_takes_activities_as_news() {
    let lab = with_cluster();
    let mut old: Value = serde_yaml::from_str(&lab.read("b.yaml")).unwrap();
    for run in old["runs"].as_array_mut().unwrap() {
        run.as_object_mut().unwrap().retain(|key, _| !["activities", "seen_in", "started_at"].contains(&key.as_str()));
    }
    lab.write("b.yaml", json!({"format": 1, "runs": old["runs"], "original_times": {}}).to_string());
    lab.ok(&format!("check {} --baseline b.yaml", sample("healthy")))
        .says("new, and not judged until the baseline has them");
    lab.ok(&format!("update {} --baseline b.yaml", sample("healthy")));
    assert_eq!(lab.check(&sample("slow-image")), "fail: slower image:127.0.0.1:5000/certs");
}

#[test]
fn a_run_has_a_name_labels_and_a_date() {
    let lab = with_cluster();
    let labels = "--label commit=3f9c2e1 --label branch= --label url=https://ci.example.com/7";
    lab.write("timeline.json", lab.ok(&format!("extract {} {labels} --format json", sample("healthy"))).stdout);
    let run = lab.timeline("timeline.json --label build=7");
    assert_eq!(run["labels"], json!({"build": "7", "commit": "3f9c2e1", "url": "https://ci.example.com/7"}));
    assert_eq!(run["activities"], lab.timeline(&sample("healthy"))["activities"]);
    let title = "healthy.tar.xz (commit 3f9c2e1, 2026-12-26 11:2";
    for format in ["html", "markdown", "junit", "github"] {
        assert!(
            lab.ok(&format!("check timeline.json --baseline b.yaml --report {format}=-"))
                .stdout
                .replace("%2C", ",")
                .replace("%3A", ":")
                .contains(title),
            "{format}"
        );
    }
    lab.ok("check timeline.json --baseline b.yaml --report html=- --label url=javascript:a").lacks("javascript");
    lab.ok("update timeline.json --baseline b.yaml");
    assert!(lab.read("b.yaml").contains(r#"labels: {"commit":"3f9c2e1""#));
    lab.run("extract timeline.json --label commit").exits(2).says("commit=3f9c2e1");
}

#[test]
fn policy_works_on_activities() {
    let lab = with_cluster();
    for (policy, run, verdict) in [
        ("ignore: ['release:certs/*', 'service:*', 'crd:*']", "slow-image", "pass"),
        ("tolerances: {'release:certs/*': 20s}", "slow-image", "pass"),
        ("tolerances: {'release:certs/*': 2s}", "slow-image", "fail: slower image:127.0.0.1:5000/certs"),
        ("notes: [slower]", "slow-image", "pass"),
        ("optional: ['*:store/*']", "no-store", "pass"),
        ("deadlines: {'release:network/*': 3s}", "healthy", "fail: slower release:network/network"),
        ("deadlines: {'release:*': 1m}, required: ['workload:api/*']", "healthy", "pass"),
        ("required: ['release:mail/mail']", "healthy", "fail: missing release:mail/mail"),
    ] {
        lab.write("s.yaml", format!("policy: {{{policy}}}"));
        assert_eq!(lab.check(&format!("{} --scenario s.yaml", sample(run))), verdict, "{policy}");
    }
}

#[test]
fn a_second_run_confirms_only_the_same_part() {
    let lab = with_cluster();
    lab.write("again.json", lab.ok(&format!("extract {} --format json", sample("slow-image"))).stdout);
    let confirm = |other: &str| lab.check(&format!("{} --confirm {other}", sample("slow-image")));
    assert_eq!(confirm("again.json"), "fail: slower image:127.0.0.1:5000/certs");
    assert_eq!([confirm(&sample("healthy")), confirm(&sample("slow-start"))], ["pass", "pass"]);
    assert!(confirm("samples/healthy").starts_with("fail"), "a run with no activities refutes nothing");
}

#[test]
fn an_accepted_change_passes_and_blinds_nothing_else() {
    for accepted in ["slow-image", "no-store"] {
        let lab = with_cluster();
        lab.ok(&format!("update {} --baseline b.yaml --accept", sample(accepted)));
        assert_eq!(lab.check(&sample(accepted)), "pass");
        assert!(lab.check(&sample("slow-registry")).contains("slower image:127.0.0.1:5000/queue"), "{accepted}");
    }
    with_cluster().run(&format!("update {} --baseline b.yaml --accept", sample("pull-never-ends"))).exits(1);
}

#[test]
fn a_run_without_its_objects_or_its_console_is_inconclusive() {
    let (cluster, mut random) = (Cluster::small(3), Rng::with_seed(1));
    let lab = cluster.lab(5, &mut random);
    cluster.write(&lab, "run", &mut random);
    lab.run("check run/ansible.log --baseline b.yaml").exits(3).says("the run has no Pods among its objects");
    lab.run("check run/objects.json --baseline b.yaml").exits(3).says("the run has no stamped output of ansible");
    let objects = lab.read("run/objects.json");
    lab.write("run/objects.json", &objects[..objects.len() - 2000]);
    lab.run("check run --baseline b.yaml").exits(3).says("1 file could not be read in full").lacks("hunter2");
}

#[test]
fn a_new_release_is_added_only_if_it_lengthens_the_deploy() {
    let mut random = Rng::with_seed(2);
    let with_another = |cluster: &Cluster, start: f64| {
        cluster.with(|it| {
            it.starts.extend([start; WORKLOADS_IN_A_RELEASE]);
            it.pulls.push(0.5);
        })
    };
    let in_turn = Cluster::small(3);
    let lab = in_turn.lab(10, &mut random);
    let run = with_another(&in_turn, 30.0).write(&lab, "run", &mut random);
    lab.run("check run --baseline b.yaml").exits(1).says("added  release r3/r3 is new, and costs 3").lacks("slower");
    lab.ok("update run --baseline b.yaml --accept");
    assert_eq!(lab.check(&with_another(&in_turn, 30.0).write(&lab, &run, &mut random)), "pass");
    assert_eq!(lab.check(&in_turn.write(&lab, &run, &mut random)), "fail: missing release:r3/r3");

    let at_once = in_turn.with(|it| it.at_once = true);
    let lab = at_once.lab(10, &mut random);
    assert_eq!(lab.check(&with_another(&at_once, 5.0).write(&lab, &run, &mut random)), "pass");
    assert_eq!(lab.check(&with_another(&at_once, 90.0).write(&lab, &run, &mut random)), "fail: added release:r3/r3");
}

#[test]
fn a_slow_registry_and_a_slow_machine_are_each_one_finding() {
    let (cluster, mut random) = (Cluster::small(8), Rng::with_seed(3));
    let lab = cluster.lab(10, &mut random);
    let times = |all: &mut Vec<f64>, factor: f64| all.iter_mut().for_each(|time| *time *= factor);
    let run = cluster.with(|it| times(&mut it.pulls, 3.0)).write(&lab, "run", &mut random);
    lab.run("check run --baseline b.yaml")
        .exits(1)
        .says("the registry or the network was slow")
        .says("slow with it: image:");
    assert_eq!(findings(&lab, &run).as_array().unwrap().len(), 1);
    let slow =
        cluster.with(|it| [&mut it.pulls, &mut it.starts, &mut it.tasks].into_iter().for_each(|all| times(all, 1.8)));
    slow.write(&lab, &run, &mut random);
    lab.run("check run --baseline b.yaml").exits(1).says("as on a slow machine");
    assert_eq!(findings(&lab, &run).as_array().unwrap().len(), 1);
    lab.ok("update run --baseline b.yaml --accept");
    assert_eq!(lab.check(&slow.write(&lab, &run, &mut random)), "pass");
}

#[test]
fn an_activity_that_creeps_is_a_drift() {
    let (mut cluster, mut random) = (Cluster::small(2), Rng::with_seed(4));
    let lab = cluster.lab(10, &mut random);
    for number in 0..45 {
        cluster.tasks[1] *= 1.015;
        lab.ok(&format!("update {} --baseline b.yaml", cluster.write(&lab, &format!("run-{number}"), &mut random)));
    }
    lab.ok("check run-44 --baseline b.yaml").says("task:step 1 has drifted").lacks("task:step 0 has");
}

#[test]
fn groups_and_backtests_judge_activities() {
    let (lab, cluster, mut random) = (Lab::new(), Cluster::small(3), Rng::with_seed(5));
    let before = cluster.runs(&lab, "before", 8, &mut random);
    let after = cluster.with(|it| it.starts[7] = 33.0).runs(&lab, "after", 5, &mut random);
    assert_eq!(lab.verdicts(&format!("diff --before {before} --after {after}")), ["fail: slower workload:r1/w7"]);
    cluster.with(|it| it.starts[7] = 60.0).write(&lab, "slow", &mut random);
    lab.ok(&format!("backtest {before} slow")).says("1 of 9 runs would have failed").says("workload r1/w7: start");
}

/// Each time of 30 s or more is doubled in turn.
fn assert_bars_at_real_size(at_once: bool) {
    const HEALTHY: usize = 100;
    let (cluster, mut random) = (Cluster::of_real_size(at_once), Rng::with_seed(6));
    let mut faults = Vec::new();
    let long = |all: &[f64]| (0..all.len()).filter(|place| all[*place] >= 30.0).collect::<Vec<_>>();
    for it in long(&cluster.pulls) {
        faults.push((cluster.with(|slow| slow.pulls[it] *= 2.0), format!("image:example.com/i{it}")));
    }
    for it in long(&cluster.starts) {
        faults.push((
            cluster.with(|slow| slow.starts[it] *= 2.0),
            format!("workload:r{}/w{it}", it / WORKLOADS_IN_A_RELEASE),
        ));
    }
    for it in long(&cluster.tasks) {
        faults.push((cluster.with(|slow| slow.tasks[it] *= 2.0), format!("task:step {it}")));
    }
    let (mut alarms, mut right) = (0, 0);
    for size in [10, 20] {
        let lab = cluster.lab(size, &mut random);
        let healthy = cluster.runs(&lab, "healthy", HEALTHY, &mut random);
        for verdict in lab.verdicts(&format!("check {healthy} --baseline b.yaml")).iter().filter(|it| *it != "pass") {
            println!("with {size} runs, a healthy one gave `{verdict}`");
            alarms += 1;
        }
        let slow: Vec<String> = faults
            .iter()
            .enumerate()
            .map(|(number, (slow, _))| slow.write(&lab, &format!("slow-{number}"), &mut random))
            .collect();
        let verdicts = lab.verdicts(&format!("check {} --baseline b.yaml", slow.join(" ")));
        right +=
            verdicts.iter().zip(&faults).filter(|(verdict, (_, id))| **verdict == format!("fail: slower {id}")).count();
        for (verdict, (_, id)) in verdicts.iter().zip(&faults).filter(|(verdict, (_, id))| !verdict.ends_with(id)) {
            println!("with {size} runs, a doubled {id} gave `{verdict}`");
        }
        assert!(lab.run("check slow-0 --baseline b.yaml").stdout.lines().count() <= 24, "it fits a screen");
        assert!(lab.ok("extract slow-0").stdout.lines().count() <= 100);
    }
    let measured = format!(
        "{alarms} of {} healthy runs failed, and {right} of {} faults got the one right finding",
        2 * HEALTHY,
        2 * faults.len()
    );
    println!("{measured}");
    assert!(alarms <= 3 && faults.len() >= 20 && right * 100 >= 2 * faults.len() * 95, "{measured}");
}

#[test]
fn a_deploy_of_real_size_in_turn() {
    assert_bars_at_real_size(false);
}

#[test]
fn a_deploy_of_real_size_at_once() {
    assert_bars_at_real_size(true);
}
