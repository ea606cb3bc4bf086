//! `collect`, with a script in place of kubectl. `ci/live.py` tests it with the real one.

use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::harness::{Lab, Ran};

/// `logs` is the body of a shell `case` over the arguments of `kubectl logs`.
fn collect(lab: &Lab, pods: &[(&str, &str, u32)], logs: &str, flags: &str) -> Ran {
    let pod = |(name, container, restarts): &(&str, &str, u32)| {
        json!({
            "metadata": {"name": name}, "spec": {"containers": [{"name": container}]},
            "status": {"containerStatuses": [{"name": container, "restartCount": restarts}]},
        })
    };
    lab.write("pods.json", json!({"items": pods.iter().map(pod).collect::<Vec<_>>()}).to_string());
    lab.write("bin/kubectl", format!("echo \"$*\" >> calls\ncase \"$*\" in\nget*) cat pods.json;;\n{logs}\nesac\n"));
    lab.write("bin/kubectl", format!("#!/bin/sh\n{}", lab.read("bin/kubectl")));
    std::fs::set_permissions(lab.path("bin/kubectl"), std::fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:/usr/bin:/bin", lab.path("bin").display());
    lab.command(&format!("collect {flags}")).env("PATH", path).output().unwrap().into()
}

const PODS: [(&str, &str, u32); 3] =
    [("etcd-a", "etcd", 0), ("kube-apiserver-a", "kube-apiserver", 1), ("coredns-1", "coredns", 0)];

#[test]
fn saves_every_log_and_the_one_before_a_restart() {
    let lab = Lab::new().with_history();
    let logs = "*etcd*) cat tests/logs/crash/etcd.log;;\n*--previous*) cat tests/logs/crash/*previous.log;;\n*) cat tests/logs/crash/*server.log;;";
    collect(&lab, &PODS, logs, "run --context ci --kubeconfig config").exits(0);
    lab.run("check run --baseline b.yaml").exits(1).says("kube-apiserver restarted once on a");
    let calls = lab.read("calls");
    assert!(calls.lines().all(|call| call.ends_with("--kubeconfig config --context ci")), "{calls}");
    assert_eq!(calls.lines().filter(|call| call.starts_with("logs ") && call.contains("--tail=-1")).count(), 3);
    assert_eq!(calls.lines().count(), 4);
    collect(&lab, &PODS, logs, "run").exits(2).says("not an empty folder");
}

#[test]
fn keeps_what_it_got_and_the_run_cannot_pass() {
    for (previous, cause) in [("echo 'Error: gone' >&2; exit 1", "Error: gone"), ("exec sleep 600", "timed out")] {
        let lab = Lab::new().with_history();
        let logs = format!(
            "*etcd*) cat samples/healthy/etcd.log;;\n*--previous*) {previous};;\n*) cat samples/healthy/kube*;;"
        );
        collect(&lab, &PODS, &logs, "run --timeout 4s").exits(3).says("kept 2 of 3 logs").says(cause);
        lab.run("check run --baseline b.yaml").exits(3).says(cause);
    }
}

#[test]
fn a_managed_cluster_is_named() {
    let lab = Lab::new();
    collect(&lab, &[PODS[2], ("../etcd", "etcd", 0)], "", "run").exits(2).says("A managed cluster");
    assert!(!lab.path("run").exists());
    Ran::from(lab.command("collect run").env("PATH", "").output().unwrap()).exits(2).says("kubectl is not on the PATH");
}
