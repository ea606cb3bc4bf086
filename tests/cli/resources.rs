//! Resources, and the wait that blame follows to its end.

use serde_json::{Value, json};

use crate::cluster::whole;
use crate::harness::Lab;
use crate::made::{Made, condition, learned, verdict};

const CLAIM: &str = "PersistentVolumeClaim";

fn with_resource(kind: &str, rest: Value) -> Made {
    Made::upgrade(0.0, 20.0).with(|it| {
        it.add("example.com/v1", kind, "web/main", 0.0, rest);
        it.saved_at(600.0);
    })
}

/// The last release's pod has not started a container.
fn pending(made: &mut Made, volume: Value) {
    made.stuck(1.0);
    let pod = made.last("Pod");
    pod["spec"]["volumes"] = json!([volume]);
    pod["status"] = json!({"phase": "Pending"});
    made.saved_at(600.0);
}

#[test]
fn any_kind_is_judged_by_its_conditions() {
    let broken = "fail: failed resource:database/web/main";
    let (ready, not_ready) = (condition("Ready", true, 9.0, ""), condition("Ready", false, 9.0, "NoDisk"));
    for (conditions, expected) in [
        (json!([ready]), "pass"),
        (json!([]), "pass"),
        (json!([ready, condition("Active", false, 9.0, "ScalerNotActive")]), "pass"),
        (json!([not_ready, condition("Paused", true, 9.0, "")]), "pass"),
        (json!([ready, condition("Synced", false, 9.0, "ReconcilePaused")]), "pass"),
        (json!([ready, condition("Synced", false, 9.0, "ReconcileError")]), broken),
        (json!([not_ready]), broken),
        (json!([condition("Stalled", true, 9.0, "")]), broken),
    ] {
        assert_eq!(
            with_resource("Database", json!({"status": {"conditions": conditions}})).verdict(),
            expected,
            "{conditions}"
        );
    }
}

#[test]
fn a_scenario_says_what_ready_means() {
    let lab = Lab::new();
    lab.write("s.yaml", "resources:\n  - {kind: Backup, ready: [Completed], failed: [PartiallyFailed]}\n");
    for (phase, status, as_a_guess) in [("Completed", 0, 0), ("PartiallyFailed", 1, 3), ("InProgress", 1, 3)] {
        with_resource("Backup", json!({"status": {"phase": phase}})).save(&lab, "run");
        lab.run("check run --scenario s.yaml").exits(status);
        lab.run("check run").exits(as_a_guess);
    }
    with_resource("Backup", json!({"status": {"phase": "Failed"}})).save(&lab, "run");
    lab.run("check run").exits(3).says("resources: [{kind: Backup, failed: [Failed]}]");
}

#[test]
fn a_claim_is_broken_only_if_a_pod_needs_it() {
    let unneeded = Made::upgrade(0.0, 20.0).with(|it| {
        it.add("v1", CLAIM, "web/data", 0.0, json!({"status": {"phase": "Pending"}}));
        it.saved_at(600.0);
    });
    assert_eq!(unneeded.verdict(), "pass");
    let needed = unneeded.with(|it| pending(it, json!({"persistentVolumeClaim": {"claimName": "data"}})));
    assert_eq!(needed.verdict(), "fail: failed resource:persistentvolumeclaim/web/data");
}

#[test]
fn a_pod_waits_for_the_certificate_that_writes_its_secret() {
    let mut not_ready = condition("Ready", false, 2.0, "Failed");
    not_ready["message"] = "429 too many certificates".into();
    let certificate = json!({"spec": {"secretName": "tls"}, "status": {"conditions": [not_ready]}});
    let lab = Lab::new();
    with_resource("Certificate", certificate)
        .with(|it| pending(it, json!({"secret": {"secretName": "tls"}})))
        .save(&lab, "run");
    let ran = lab.run("check run").exits(1).says("failed  certificate web/main is failing, in workload web/web");
    ran.says("429 too many certificates");
}

#[test]
fn a_rollout_waits_for_a_node_that_died_before_it() {
    let made = Made::upgrade(0.0, 20.0).with(|it| {
        pending(it, json!({}));
        it.last("Pod")["spec"]["nodeName"] = "worker".into();
        it.add(
            "v1",
            "Node",
            "worker",
            -1e7,
            json!({"status": {"conditions": [condition("Ready", false, -1e5, "NodeStatusUnknown")]}}),
        );
    });
    assert_eq!(made.verdict(), "fail: failed resource:node/worker");
}

#[test]
fn a_slow_claim_is_blamed_and_the_pod_that_waited_is_not() {
    let deploy = |at: f64, wait: f64| {
        Made::upgrade(at, wait + 10.0).with(|it| {
            let pod = it.last("Pod");
            pod["spec"]["volumes"] = json!([{"persistentVolumeClaim": {"claimName": "data"}}]);
            pod["status"]["conditions"][0] = condition("PodScheduled", true, at + wait, "");
            pod["status"]["containerStatuses"][0]["state"]["running"]["startedAt"] = whole(at + wait + 1.0).into();
            it.add("v1", CLAIM, "web/data", at, json!({"status": {"phase": "Bound"}}));
            it.event(CLAIM, "web/data", at + 1.0, "ProvisioningFailed", "the quota is used up");
            it.event(CLAIM, "web/data", at + wait, "ProvisioningSucceeded", "");
        })
    };
    let lab = learned(|at| deploy(at, 3.0));
    deploy(0.0, 60.0).save(&lab, "run");
    assert_eq!(verdict(&lab, "run --baseline b.yaml"), "fail: slower resource:persistentvolumeclaim/web/data");
    lab.run("check run --baseline b.yaml").says("waited 1m 00s for its volume").says("the quota is used up");
}

#[test]
fn a_hook_that_helm_deleted_belongs_to_its_own_release() {
    let made = Made::upgrade(0.0, 60.0).with(|it| {
        it.helm("till", 2, 1.0, "deployed")["metadata"]["namespace"] = "web".into();
        for (at, end, reason) in [(-900_000.0, 5.0, "Completed"), (2.0, 30.0, "BackoffLimitExceeded")] {
            it.event("Job", "web/till-migrate", at, "SuccessfulCreate", "");
            it.event("Job", "web/till-migrate", at + end, reason, "");
        }
    });
    let lab = Lab::new();
    lab.run(&format!("check {}", made.save(&lab, "run")))
        .exits(1)
        .says("release web/till")
        .says("workload web/till-migrate failed, in release web/till");
}

#[test]
fn one_slow_node_is_told_from_a_slow_image() {
    let deploy = |at: f64, pulls: [f64; 3]| {
        Made::upgrade(at, pulls[0] + 5.0).with(|it| {
            it.0.pop();
            for (node, took) in pulls.into_iter().enumerate() {
                let name = format!("web/web-h2-{node}");
                let pod = it.pod(&name, ("ReplicaSet", "web-h2"), at, at + took + 5.0);
                pod["spec"]["nodeName"] = format!("n{node}").into();
                pod["status"]["containerStatuses"][0]["state"]["running"]["startedAt"] = whole(at + took).into();
                it.event(
                    "Pod",
                    &name,
                    at + took,
                    "Pulled",
                    &format!("Successfully pulled image \"example.com/app:1\" in {took}s"),
                );
            }
        })
    };
    let lab = learned(|at| deploy(at, [2.0; 3]));
    for (pulls, blamed) in [([40.0, 2.0, 2.0], "resource:node/n0"), ([40.0; 3], "image:example.com/app")] {
        deploy(0.0, pulls).save(&lab, "run");
        assert_eq!(verdict(&lab, "run --baseline b.yaml"), format!("fail: slower {blamed}"));
    }
}

#[test]
fn a_resource_with_no_word_of_readiness_may_still_say_what_is_wrong() {
    let with = |status: serde_json::Value, owner: &str| {
        Made::upgrade(0.0, 5.0).with(|made| {
            let ready = condition("Ready", owner.is_empty(), 1.0, "Issuing");
            made.add("example.com/v1", "Certificate", "web/tls", 1.0, json!({"status": {"conditions": [ready]}}));
            let metadata = json!({"ownerReferences": [{"kind": "Certificate", "name": owner}]});
            made.add("example.com/v1", "Order", "web/order", 1.0, json!({"metadata": metadata, "status": status}));
            made.saved_at(300.0);
        })
    };
    let pending = json!({"state": "pending", "reason": "wrong status code '404'"});
    let guessed = "inconclusive: inconclusive resource:order/web/order";
    assert_eq!(with(pending.clone(), "").verdict(), guessed);
    assert_eq!(with(pending, "tls").verdict(), "fail: failed resource:order/web/order");
    for (holds, verdict) in [(false, "pass"), (true, guessed)] {
        assert_eq!(with(json!({"conditions": [condition("ResolutionFailed", holds, 2.0, "")]}), "").verdict(), verdict);
    }
}

#[test]
fn pods_that_are_evicted_again_and_again_have_not_only_just_started() {
    let mut made = Made::default();
    made.release("web", 1, 0.0, 5.0);
    made.stuck(1.0);
    made.last("Pod")["status"] = json!({"phase": "Failed", "reason": "Evicted", "message": "over its 2Gi of storage"});
    let newest = made.pod("web/web-h1-y", ("ReplicaSet", "web-h1"), 290.0, 300.0);
    newest["spec"]["containers"][0]["readinessProbe"] = json!({});
    newest["status"]["conditions"][1] = condition("Ready", false, 290.0, "ContainersNotReady");
    made.event("Pod", "web/web-h1-y", 291.0, "Started", "");
    let lab = Lab::new();
    lab.run(&format!("check {}", made.save(&lab, "run"))).exits(1).says("Evicted: over its 2Gi of storage");
}
