//! `profile`, on real boots and on simulated ones.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::cluster::{Cluster, stamp};
use crate::deploy::Deploy;
use crate::harness::{Lab, cluster_history};
use crate::made::Made;

fn profile(lab: &Lab, runs: &str) -> Value {
    lab.ok(&format!("profile {runs} --format json")).json()["profile"].clone()
}

fn seconds(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn the_critical_path_and_the_causes_each_add_up_to_the_whole() {
    for run in ["cluster/healthy.tar.xz", "cluster/at-once.tar.xz", "cluster/pull-never-ends.tar.xz", "healthy"] {
        let profile = profile(&Lab::new(), &format!("samples/{run}"));
        let path: f64 = profile["critical_path"].as_array().unwrap().iter().map(|it| seconds(&it["own_s"])).sum();
        let causes: f64 = profile["causes_s"].as_object().unwrap().values().map(seconds).sum();
        let whole = seconds(&profile["deploy"]["own_s"]);
        assert!((path - whole).abs() < 0.01 && (causes - whole).abs() < 0.01, "{run}: {path} {causes} {whole}");
    }
}

#[test]
fn releases_at_once() {
    insta::assert_snapshot!(Lab::new().ok("profile samples/cluster/at-once.tar.xz"));
}

#[test]
fn shortening_one_of_two_parallel_releases_saves_only_its_lead() {
    let lab = Lab::new();
    let cluster = Cluster { noise: 0.0, at_once: true, ..Cluster::small(2) };
    let cluster = cluster.with(|it| (it.starts[0], it.starts[6], it.pulls) = (100.0, 80.0, vec![0.1; 2]));
    let profile = profile(&lab, &cluster.write(&lab, "run", &mut Rng::with_seed(1)));
    let longest = &profile["critical_path"][0];
    assert_eq!(longest["milestones"][0], "release:r0/r0");
    assert!(seconds(&longest["own_s"]) > 100.0 && (seconds(&longest["saves_s"]) - 20.0).abs() < 5.0, "{longest}");
    assert_eq!(profile["beside"][0]["id"], "release:r1/r1");
}

#[test]
fn a_step_is_named_by_both_ends() {
    let lab = Lab::new();
    lab.write("run", Deploy::openstack().log(&mut Rng::with_seed(1)));
    lab.ok("profile run").says("service:keystone/s0 → service:horizon/s0");
}

#[test]
fn of_several_runs_it_takes_the_usual_one() {
    let runs =
        format!("{} samples/cluster/slow-image.tar.xz samples/cluster/pull-never-ends.tar.xz", cluster_history());
    let profile = profile(&Lab::new(), &runs);
    assert_eq!(profile["of_runs"], 11);
    assert!((seconds(&profile["deploy"]["own_s"]) - 55.0).abs() < 2.0);
}

#[test]
fn what_has_not_ended_is_named() {
    let object = |kind: &str, second: u8| {
        let metadata =
            json!({"name": "web", "namespace": "a", "creationTimestamp": format!("2026-01-02T03:04:0{second}Z")});
        json!({"apiVersion": "v1", "kind": kind, "metadata": metadata, "spec": {"replicas": 1, "clusterIP": "10.0.0.1"}})
    };
    let mut deployment = object("Deployment", 5);
    deployment["apiVersion"] = json!("apps/v1");
    let lab = Lab::new();
    lab.write("run", json!({"kind": "List", "items": [object("Service", 0), deployment]}).to_string());
    lab.ok("profile run").says("not ended yet, and so left out: workload:a/web");
}

#[test]
fn a_workload_that_helm_did_not_wait_for_is_on_the_path_itself() {
    let lab = Lab::new();
    let made = Made::upgrade(0.0, 60.0).with(|it| {
        it.last("Secret")["metadata"]["labels"]["modifiedAt"] = (stamp(0.0).as_second() + 1).to_string().into()
    });
    made.save(&lab, "run");
    lab.ok("profile run").says("workload web/web").lacks("nothing ran");
    lab.ok("check run").says("1m 00s  workload web/web");
}
