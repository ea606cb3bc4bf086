//! `collect`, with a script in place of kubectl. `ci/live.py` tests it with the real one.

use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::cluster::{helm_secret, list};
use crate::harness::{Lab, Ran};

/// `gets` and `logs` are parts of a shell `case` over kubectl's arguments.
/// A pod is a static one unless its name ends in `-0`.
fn collect(lab: &Lab, pods: &[(&str, &str, u32)], [gets, logs]: [&str; 2], flags: &str) -> Ran {
    let pod = |(name, container, restarts): &(&str, &str, u32)| {
        let owner = json!({"kind": if name.ends_with("-0") { "StatefulSet" } else { "Node" }, "name": "a"});
        json!({
            "kind": "Pod", "metadata": {"name": name, "creationTimestamp": "2026-12-25T00:00:00Z", "ownerReferences": [owner]},
            "spec": {"containers": [{"name": container, "env": [{"name": "A", "value": "hunter2"}]}]},
            "status": {"containerStatuses": [{"name": container, "restartCount": restarts}]},
        })
    };
    lab.write("pods.json", list(&pods.iter().map(pod).collect::<Vec<_>>())).write("none.json", list(&[]));
    let gets = format!(
        "{gets}\n'get pods'*) cat pods.json;;\n*fluxcd*) echo \"the server doesn't have a resource type\" >&2; exit 1;;"
    );
    lab.write(
        "bin/kubectl",
        format!("#!/bin/sh\necho \"$*\" >> calls\ncase \"$*\" in\n{gets}\nget*) cat none.json;;\n{logs}\nesac\n"),
    );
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
    collect(&lab, &PODS, ["", logs], "run --context ci --kubeconfig config").exits(0);
    lab.run("check run --baseline b.yaml").exits(1).says("kube-apiserver restarted once on a");
    let calls = lab.read("calls");
    assert!(calls.lines().all(|call| call.ends_with("--kubeconfig config --context ci")), "{calls}");
    assert_eq!(calls.lines().filter(|call| call.starts_with("logs ") && call.contains("--tail=-1")).count(), 3);
    assert!(
        calls.lines().all(|call| ["logs ", "get ", "api-resources "].iter().any(|verb| call.starts_with(verb))),
        "it only reads"
    );
    collect(&lab, &[PODS[0], ("kube-apiserver-a", "kube-apiserver", 4)], ["", logs], "loop").exits(0);
    lab.run("check loop --baseline b.yaml").exits(1).says("kube-apiserver restarted 4 times");
    collect(&lab, &PODS, ["", logs], "run").exits(2).says("not an empty folder");
}

#[test]
fn keeps_what_it_got_and_the_run_cannot_pass() {
    for (previous, cause) in [
        ("echo 'Error: gone' >&2; exit 1", "Error: gone"),
        ("printf 'unable to retrieve container logs for containerd://ab'", "the kubelet said: unable to retrieve"),
        ("exec sleep 600", "timed out"),
    ] {
        let lab = Lab::new().with_history();
        let logs = format!(
            "*etcd*) cat samples/healthy/etcd.log;;\n*--previous*) {previous};;\n*) cat samples/healthy/kube*;;"
        );
        collect(&lab, &PODS, ["", &logs], "run --timeout 4s").exits(3).says("kept 3 of 4 files").says(cause);
        lab.run("check run --baseline b.yaml").exits(3).says(cause);
    }
}

#[test]
fn a_managed_cluster_gives_its_objects_without_what_is_secret() {
    let lab = Lab::new();
    lab.write("secrets.json", list(&[helm_secret("db", 0.0, 40.0)]));
    let pods = [("etcd-0", "etcd", 0), ("../etcd", "etcd", 0)];
    collect(&lab, &pods, ["'get secrets'*) cat secrets.json;;", ""], "run").exits(0).says("a managed cluster");
    assert!(!lab.read("calls").contains("logs "), "a workload's etcd is not the control plane's");
    assert!(lab.activities("run").contains(&"release:db/db 40.0".to_owned()));
    assert!(!(lab.read("run/objects/secrets.json") + &lab.read("run/objects/pods.json")).contains("hunter2"));

    let forbidden = "'get secrets'*) echo 'Error from server (Forbidden): secrets is forbidden' >&2; exit 1;;";
    collect(&lab, &pods, [forbidden, ""], "limited").exits(0).says("this user may not list secrets");
    collect(&lab, &pods, ["'get events'*) exit 1;;", ""], "partial").exits(3).says("could not get objects/events.json");
    Ran::from(lab.command("collect none").env("PATH", "").output().unwrap())
        .exits(2)
        .says("kubectl is not on the PATH");
}

#[test]
fn saves_the_end_of_the_log_of_a_pod_that_is_not_ready() {
    let lab = Lab::new();
    let mut pod = crate::cluster::pod("shop", "db", "db:1", [0.0; 4]);
    pod["status"]["conditions"].as_array_mut().unwrap().pop();
    pod["status"]["containerStatuses"][0] =
        json!({"name": "main", "ready": false, "restartCount": 2, "state": {"terminated": {"exitCode": 1}}});
    lab.write("unready.json", list(&[pod]));
    let gets = "'get pods --output json --all'*) cat unready.json;;";
    collect(&lab, &[], [gets, "'logs db-0 '*--tail=200*) echo no disk;;"], "run").exits(0);
    lab.ok("extract run").says("last line: no disk (pod-logs/shop/db-0/main.log:1)");
}

#[test]
fn what_it_saves_is_redacted() {
    let lab = Lab::new();
    lab.write(
        "events.json",
        list(&[crate::cluster::event("db", "db-0", "Failed", "DB_PASSWORD=hunter2 is wrong", 1.0)]),
    );
    let logs = "*etcd*) cat samples/healthy/etcd.log;;\n*) cat samples/healthy/kube*; echo run --oidc=hunter2;;";
    collect(&lab, &PODS[..2], ["'get events'*) cat events.json;;", logs], "run").exits(0);
    for file in walkdir::WalkDir::new(lab.path("run")).into_iter().flatten().filter(|it| it.path().is_file()) {
        assert!(!std::fs::read_to_string(file.path()).unwrap().contains("hunter2"), "{file:?}");
    }
    lab.assert_same_milestones("run", "samples/healthy");
}

#[test]
fn a_run_that_it_was_stopped_in_cannot_pass() {
    let lab = Lab::new().with_history();
    // The copy is what a kill would leave at that moment.
    let gets = "'get events'*) cp run/collect.incomplete stopped; cat none.json;;";
    lab.save("stopped", &crate::harness::Boot::healthy());
    collect(&lab, &PODS[..1], [gets, "*) cat samples/healthy/*;;"], "run").exits(0);
    lab.run("check stopped --baseline b.yaml").exits(3).says("was stopped before its end");
    lab.ok("check run --baseline b.yaml");
}
