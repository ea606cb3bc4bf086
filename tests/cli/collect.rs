//! `collect`, against a stand-in for the apiserver.

use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use crate::apiserver::Apiserver;
use crate::cluster::{event, helm_secret, pod};
use crate::harness::Lab;

/// A pod is a static one unless its name ends in `-0`.
fn cluster(lab: &Lab, pods: &[(&str, &str, u32)]) -> Apiserver {
    let pod = |(name, container, restarts): &(&str, &str, u32)| {
        let owner = json!({"kind": if name.ends_with("-0") { "StatefulSet" } else { "Node" }, "name": "a"});
        json!({
            "kind": "Pod",
            "metadata": {"namespace": "kube-system", "name": name, "creationTimestamp": crate::cluster::whole(0.0), "ownerReferences": [owner]},
            "spec": {"containers": [{"name": container, "env": [{"name": "A", "value": "hunter2"}]}]},
            "status": {"containerStatuses": [{"name": container, "restartCount": restarts}]},
        })
    };
    let server = Apiserver::start(lab);
    server.put(pods.iter().map(pod));
    server.answer("container=etcd", 200, &lab.read("samples/healthy/etcd.log"));
    server.answer("container=kube-apiserver", 200, &lab.read("samples/healthy/kube-apiserver.log"));
    server
}

const PODS: [(&str, &str, u32); 3] =
    [("etcd-a", "etcd", 0), ("kube-apiserver-a", "kube-apiserver", 1), ("coredns-1", "coredns", 0)];

#[test]
fn saves_every_log_and_the_one_before_a_restart() {
    let lab = Lab::new().with_history();
    let server = cluster(&lab, &PODS);
    for (request, log) in
        [("=etcd", "etcd"), ("=kube-apiserver", "kube-apiserver"), ("previous", "kube-apiserver.previous")]
    {
        server.answer(request, 200, &lab.read(&format!("tests/logs/crash/{log}.log")));
    }
    lab.ok("collect run --context ci --kubeconfig kubeconfig");
    lab.run("check run --baseline b.yaml").exits(1).says("kube-apiserver restarted once on a");
    assert_eq!(server.requests().iter().filter(|it| it.contains("/log?") && !it.contains("tailLines")).count(), 3);
    assert!(server.requests().iter().all(|it| it.starts_with("GET ")), "it only reads");
    assert_eq!(lab.read("run/objects/pods.json").matches("\"Pod\"").count(), 3, "it reads every page");
    lab.run("collect run").exits(2).says("not an empty folder");
}

#[test]
fn keeps_what_it_got_and_the_run_cannot_pass() {
    for (status, body, cause) in [
        (500, r#"{"message": "gone"}"#, "answered 500: gone"),
        (200, "unable to retrieve container logs for containerd://ab", "the kubelet said: unable to retrieve"),
        (0, "", "timed out"),
    ] {
        let lab = Lab::new().with_history();
        cluster(&lab, &PODS).answer("previous", status, body);
        lab.run("collect run --timeout 6s").exits(3).says("kept 3 of 4 files").says(cause);
        lab.run("check run --baseline b.yaml").exits(3).says(cause);
    }
}

#[test]
fn a_managed_cluster_gives_its_objects_without_what_is_secret() {
    let lab = Lab::new();
    let server = cluster(&lab, &[("etcd-0", "etcd", 0), ("../etcd", "etcd", 0)]);
    server.put([helm_secret("db", 0.0, 40.0), event("db", "db-0", "Failed", "DB_PASSWORD=hunter2 is wrong", 1.0)]);
    lab.ok("collect run").says("a managed cluster");
    assert!(!server.requests().concat().contains("/log?"), "a workload's etcd is not the control plane's");
    assert!(lab.activities("run").contains(&"release:db/db 40.0".to_owned()));
    assert!(!lab.all_of("run").contains("hunter2"));
    let of_secrets = server.requests().into_iter().find(|it| it.contains("/secrets")).unwrap();
    assert!(
        of_secrets.contains("type%3Dhelm.sh") && of_secrets.contains("as=PartialObjectMetadataList"),
        "{of_secrets}"
    );

    server.answer("/secrets", 403, "");
    lab.ok("collect limited").says("this user may not list secrets");
    server.answer("/events", 500, "");
    lab.run("collect partial").exits(3).says("could not get objects/events.json");
}

#[test]
fn a_custom_kind_is_saved_though_another_api_is_down() {
    let lab = Lab::new();
    let group = |name: &str| json!({"name": name, "versions": [{"groupVersion": format!("{name}/v1")}]});
    let served =
        json!({"resources": [{"name": "databases", "kind": "Database", "namespaced": true, "verbs": ["watch"]}]});
    cluster(&lab, &[])
        .put([json!({"kind": "Database", "metadata": {"namespace": "shop", "name": "main"}})])
        .answer("/apis HTTP", 200, &json!({"groups": [group("down.example.com"), group("example.com")]}).to_string())
        .answer("/apis/down.example.com/v1 ", 503, "")
        .answer("/apis/example.com/v1 ", 200, &served.to_string());
    lab.ok("collect run").says("objects/databases.example.com.json");
}

#[test]
fn saves_the_end_of_the_log_of_a_pod_that_is_not_ready() {
    let lab = Lab::new();
    let mut pod = pod("shop", "db", "db:1", [0.0; 4]);
    pod["status"]["conditions"].as_array_mut().unwrap().pop();
    pod["status"]["containerStatuses"][0] =
        json!({"name": "main", "ready": false, "restartCount": 2, "state": {"terminated": {"exitCode": 1}}});
    cluster(&lab, &[]).put([pod]).answer("tailLines=200", 200, "no disk\nrun --oidc=hunter2\nno disk");
    lab.ok("collect run");
    lab.ok("extract run").says("last line: no disk (pod-logs/shop/db-0/main.log:3)");
    assert!(!lab.all_of("run").contains("hunter2"));
}

#[test]
fn a_run_that_it_was_stopped_in_cannot_pass() {
    let lab = Lab::new().with_history();
    let server = cluster(&lab, &PODS[..1]);
    server.answer("/events", 0, "");
    let mut collect = lab.command("collect run").spawn().unwrap();
    crate::harness::wait_until(|| server.requests().concat().contains("/events"));
    collect.kill().and_then(|()| collect.wait()).unwrap();
    lab.save("run", &crate::harness::Boot::healthy());
    lab.run("check run --baseline b.yaml").exits(3).says("was stopped before its end");
}

#[test]
fn a_kubeconfig_that_cannot_be_used_says_why() {
    let lab = Lab::new();
    lab.run("collect a").exits(2).says("there is no kubeconfig at");
    cluster(&lab, &PODS[..1]);
    lab.run("collect b --context other").exits(2).says("no context named other");
    // kubectl skips a file that is absent, and takes no proxy to this machine.
    let mut collect = lab.command("collect c");
    assert!(
        collect
            .env("KUBECONFIG", "absent:kubeconfig")
            .env("HTTPS_PROXY", "http://127.0.0.1:1")
            .output()
            .unwrap()
            .status
            .success()
    );

    let mut config: Value = serde_json::from_str(&lab.read("kubeconfig")).unwrap();
    config["users"][0]["user"] =
        json!({"exec": {"apiVersion": "client.authentication.k8s.io/v1", "command": lab.path("login")}});
    lab.write("kubeconfig", config.to_string())
        .write("login", "#!/bin/sh\necho hunter2; echo the session has expired >&2; exit 1");
    std::fs::set_permissions(lab.path("login"), std::fs::Permissions::from_mode(0o755)).unwrap();
    assert!(!lab.run("collect d").exits(2).says("the session has expired").stderr.contains("hunter2"));
    assert!(!lab.write("kubeconfig", "users: [{token: hunter2").run("collect e").exits(2).stderr.contains("hunter2"));
}
