//! Activities and milestones from a cluster's objects.

use serde_json::{Value, json};

use crate::cluster::{event, helm_secret, list, pod, stamp, stateful_set, whole};
use crate::harness::Lab;

fn activities(objects: &[Value]) -> Vec<String> {
    Lab::new().write("objects.json", list(objects)).activities("objects.json")
}

fn with(mut object: Value, changes: &[(&str, Value)]) -> Value {
    for (path, value) in changes {
        *path.split('.').fold(&mut object, |inner, key| match key.parse::<usize>() {
            Ok(place) => &mut inner[place],
            Err(_) => &mut inner[key],
        }) = value.clone();
    }
    object
}

fn database() -> Vec<Value> {
    let pulled = r#"Successfully pulled image "pg:16" in 10.277s (14.1s including waiting). Image size: 7 bytes."#;
    vec![
        helm_secret("db", 0.0, 40.0),
        stateful_set("db", "pg", 1.0),
        pod("db", "pg", "pg:16", [1.0, 3.0, 20.0, 38.0]),
        event("db", "pg-0", "Pulling", r#"Pulling image "pg:16""#, 5.0),
        event("db", "pg-0", "Pulled", pulled, 19.0),
    ]
}

const DATABASE: [&str; 3] =
    ["release:db/db 40.0", "workload:db/pg 37.0 in release:db/db", "image:pg 10.3 in workload:db/pg"];

fn causes(objects: &[Value]) -> Value {
    let run = Lab::new().write("objects.json", list(objects)).timeline("objects.json");
    run["activities"].as_array().unwrap().iter().find_map(|it| it.get("causes_s").cloned()).unwrap()
}

#[test]
fn every_layout_gives_the_same_activities_and_no_secret() {
    let (lab, objects) = (Lab::new(), database());
    let yaml = |value: &Value| serde_yaml::to_string(value).unwrap();
    let kindless = |object: &Value| {
        let mut item = object.clone();
        item.as_object_mut().unwrap().retain(|key, _| key != "kind" && key != "apiVersion");
        item
    };
    lab.write("list/all.json", list(&objects))
        .write("twice/a.json", list(&objects))
        .write("twice/b.json", list(&objects));
    lab.write(
        "yaml/all.yaml",
        yaml(&json!({"apiVersion": "v1", "kind": "List", "items": objects})).replace('\n', "\r\n"),
    );
    lab.write("documents/all.yaml", objects.iter().map(|it| format!("---\n{}", yaml(it))).collect::<String>());
    lab.write("lines/all.json", objects.iter().map(|it| format!("{it}\n")).collect::<String>());
    let typed = |it: &Value| {
        format!("{{\n  \"kind\": \"{}List\",\n  \"items\": [{:#}]\n}}\n", it["kind"].as_str().unwrap(), kindless(it))
    };
    lab.write(
        "dump/all.txt",
        format!("$ kubectl cluster-info dump\n{}", objects.iter().map(typed).collect::<String>()),
    );
    for (number, object) in objects.iter().enumerate() {
        lab.write(&format!("zuul/primary/objects/namespaced/db/{number}.yaml"), yaml(object));
    }
    for layout in ["list", "twice", "yaml", "documents", "lines", "dump", "zuul"] {
        assert_eq!(lab.activities(layout), DATABASE, "{layout}");
        lab.ok(&format!("extract {layout} --format json --explain")).lacks("hunter2");
    }
    lab.write("list/broken.json", r#"{"kind": "Secret", "data": {"a": hunter2}}"#);
    lab.ok("extract list").says("broken.json was not read in full").lacks("hunter2");
}

#[test]
fn both_kinds_of_event_are_one() {
    let mut objects = database();
    let newer = |old: &Value| {
        json!({
            "apiVersion": "events.k8s.io/v1", "kind": "Event", "metadata": old["metadata"], "reason": old["reason"],
            "note": old["message"], "regarding": old["involvedObject"], "deprecatedFirstTimestamp": old["firstTimestamp"],
        })
    };
    objects.extend([newer(&objects[3]), newer(&objects[4])]);
    assert_eq!(activities(&objects), DATABASE);
    objects.drain(3..5);
    assert_eq!(activities(&objects), DATABASE);
}

#[test]
fn a_workloads_time_is_cut_up_by_cause() {
    let mut objects = database();
    assert_eq!(causes(&objects), json!({"scheduling": 2.0, "volume": 3.0, "pull": 14.0, "start": 18.0}));
    assert_eq!(causes(&objects[..3]), json!({"scheduling": 2.0, "pull": 17.0, "start": 18.0}), "with no Events");

    let ran = |from, to| json!({"terminated": {"startedAt": whole(from), "finishedAt": whole(to)}});
    let init = [
        ("spec.initContainers", json!([{"name": "wait", "image": "pg:16"}])),
        ("status.initContainerStatuses", json!([{"name": "wait", "state": ran(19.0, 24.0)}])),
        ("status.containerStatuses.0.lastState", ran(25.0, 26.0)),
        ("status.containerStatuses.0.state.running.startedAt", json!(whole(36.0))),
        ("status.containerStatuses.0.restartCount", json!(1)),
    ];
    objects[2] = with(objects[2].clone(), &init);
    let expected = json!({"scheduling": 2.0, "volume": 2.0, "pull": 14.0, "init": 6.0, "restart": 11.0, "start": 2.0});
    assert_eq!(causes(&objects), expected);
}

#[test]
fn pods_that_come_in_turn_add_up() {
    let second = with(pod("db", "pg", "pg:16", [10.0, 10.0, 11.0, 20.0]), &[("metadata.name", json!("pg-1"))]);
    let objects = [stateful_set("db", "pg", 0.0), pod("db", "pg", "pg:16", [0.0, 0.0, 1.0, 10.0]), second];
    assert_eq!(causes(&objects), json!({"scheduling": 0.0, "pull": 2.0, "start": 18.0}));
}

#[test]
fn a_pod_names_its_workload_without_hashes() {
    let owned = |kind: &str, name: &str| {
        with(pod("a", name, "x", [0.0, 0.0, 1.0, 5.0]), &[("metadata.ownerReferences.0.kind", json!(kind))])
    };
    let lone = with(owned("", "lone"), &[("metadata.ownerReferences", json!([]))]);
    let objects = [owned("ReplicaSet", "web-6f5594f46d"), owned("Node", "cp-1"), owned("Job", "backup-29775930"), lone];
    assert_eq!(activities(&objects), ["workload:a/web 5.0", "workload:a/lone-0 5.0"]);
}

#[test]
fn a_job_that_was_deleted_is_timed_by_its_events() {
    let of_job = |reason, at| with(event("db", "migrate", reason, "", at), &[("involvedObject.kind", json!("Job"))]);
    let objects = [helm_secret("db", 0.0, 40.0), of_job("SuccessfulCreate", 2.0), of_job("Completed", 32.0)];
    assert_eq!(activities(&objects), ["release:db/db 40.0", "workload:db/migrate 30.0 in release:db/db"]);
}

#[test]
fn what_never_ended_has_no_end() {
    let mut objects = database();
    objects[0] = with(objects[0].clone(), &[("metadata.labels.status", json!("pending-install"))]);
    objects[2] = with(objects[2].clone(), &[("status.conditions.1.status", json!("False"))]);
    objects.pop();
    let never = ["release:db/db never", "workload:db/pg never in release:db/db", "image:pg never in workload:db/pg"];
    assert_eq!(activities(&objects), never);
}

#[test]
fn a_pod_that_had_only_just_started_is_a_note_until_its_probe_keeps_failing() {
    let lab = Lab::new();
    let probed = [("spec.containers.0.readinessProbe", json!({"periodSeconds": 10}))];
    let dns = with(pod("system", "dns", "dns", [0.0, 0.0, 31.0, 41.0]), &probed);
    lab.write("past.json", list(&[database(), vec![dns.clone()]].concat())).ok("update past.json --baseline b.yaml");
    for (failures, verdict) in [(1, "pass"), (3, "fail: failed workload:system/dns")] {
        let waiting = vec![
            with(dns.clone(), &[("status.conditions.1.status", json!("False"))]),
            event("system", "dns-0", "Started", "", 31.0),
            with(event("system", "dns-0", "Unhealthy", "", 31.0), &[("count", json!(failures))]),
        ];
        assert_eq!(lab.write("run.json", list(&[database(), waiting].concat())).check("run.json"), verdict);
    }
}

#[test]
fn an_upgrade_that_copies_the_old_label_ends_with_its_workloads() {
    let mut objects = database();
    let old_end = json!(stamp(10.0).as_second().to_string());
    objects[0] = with(objects[0].clone(), &[("metadata.labels.status", json!("superseded"))]);
    objects.push(with(
        helm_secret("db", 15.0, 0.0),
        &[("metadata.labels.version", json!("2")), ("metadata.labels.modifiedAt", old_end)],
    ));
    assert!(activities(&objects).contains(&"release:db/db 23.0".to_owned()));
    assert_eq!(activities(&database()[1..])[0], "release:db/db 37.0", "with no Secret");
}

#[test]
fn flux_and_argo_cd_give_releases() {
    let object = |api: &str, kind: &str, name: &str, status: Value| {
        json!({
            "apiVersion": api, "kind": kind, "spec": {"destination": {"namespace": "db"}}, "status": status,
            "metadata": {"namespace": "gitops", "name": name, "creationTimestamp": whole(-60.0)},
        })
    };
    let since = |name: &str, at| json!({"type": name, "status": "True", "lastTransitionTime": whole(at)});
    let status = json!({
        "history": [{"namespace": "db", "name": "db", "lastDeployed": whole(0.0), "chartVersion": "1.2"}],
        "conditions": [since("Released", 40.0), since("Ready", 900.0)],
    });
    let mut objects = database();
    objects[0] = object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "database", status);
    objects.push(with(helm_secret("db", 0.0, 40.0), &[("metadata.namespace", json!("gitops"))]));
    assert_eq!(activities(&objects), DATABASE);

    let status = json!({"history": [{"deployStartedAt": whole(0.0), "deployedAt": whole(40.0)}]});
    let tracked = [("metadata.annotations", json!({"argocd.argoproj.io/tracking-id": "db:apps/StatefulSet:db/pg"}))];
    let mut objects = database();
    objects[0] = object("argoproj.io/v1alpha1", "Application", "db", status);
    objects[1] = with(objects[1].clone(), &tracked);
    assert_eq!(activities(&objects), DATABASE);

    let applied = object(
        "kustomize.toolkit.fluxcd.io/v1",
        "Kustomization",
        "apps",
        json!({"conditions": [since("Ready", -45.0)]}),
    );
    assert_eq!(activities(&[applied]), ["release:gitops/apps 15.0"]);
}

#[test]
fn objects_give_the_milestones_of_a_managed_cluster() {
    let metadata = |name: &str, at| json!({"namespace": "a", "name": name, "creationTimestamp": whole(at)});
    let service =
        |name, ip: &str, at| json!({"kind": "Service", "metadata": metadata(name, at), "spec": {"clusterIP": ip}});
    let versions = json!([{"name": "v1", "served": true}, {"name": "v0", "served": false}]);
    let crd = json!({"kind": "CustomResourceDefinition", "metadata": metadata("x.a.io", 9.0), "spec": {"group": "a.io", "versions": versions}});
    let objects =
        [crd, service("web", "10.0.0.1", 0.0), service("db", "10.0.0.2", 30.0), service("peers", "None", 5.0)];
    let lab = Lab::new();
    lab.write("all.json", list(&objects))
        .write("no-db.json", list(&objects[..2]))
        .write("no-crds.json", list(&objects[1..]));
    let ids = Vec::from_iter(lab.offsets("all.json").into_keys());
    assert_eq!(ids, ["crd:a.io/v1", "crds.registered", "service:a/db", "service:a/web", "services.allocated"]);
    lab.ok("update all.json --baseline b.yaml");
    lab.ok("check all.json --baseline b.yaml").says("services allocated (2)").lacks("etcd");
    assert_eq!(lab.check("no-db.json"), "fail: missing service:a/db");
    lab.run("check no-crds.json --baseline b.yaml").exits(3).says("the run has no CRDs among its objects");

    lab.save("with-logs", &crate::harness::Boot::healthy()).write("with-logs/objects.json", list(&objects));
    lab.assert_same_milestones("with-logs", "samples/healthy");
}

#[test]
fn zuuls_json_and_its_text_are_the_same_tasks() {
    let task = |from: f64, to: f64| {
        let duration = json!({"start": stamp(from).to_string(), "end": stamp(to).to_string()});
        json!({"role": {"name": "db"}, "task": {"name": "wait", "duration": duration}, "hosts": {"a": {"stdout": "hunter2"}}})
    };
    let lab = Lab::new();
    lab.write(
        "run/job-output.json",
        format!("{:#}", json!([{"phase": "run", "plays": [{"tasks": [task(0.0, 0.5), task(0.5, 9.0)]}]}])),
    );
    let expected = ["task:db : wait 0.5", "task:db : wait#2 8.5"];
    assert_eq!(lab.activities("run"), expected);
    let lines = [(0.0, "TASK [db : wait]"), (0.5, "LOOP [db : wait]"), (9.0, "PLAY RECAP")];
    lab.write(
        "run/job-output.txt",
        lines.map(|(at, text)| format!("{} | {text}\n", stamp(at).strftime("%F %T%.6f"))).concat(),
    );
    assert_eq!(lab.activities("run"), expected);
}
