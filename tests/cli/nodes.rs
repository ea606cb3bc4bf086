//! Several nodes are one run, and a restart is not another node.

use serde_json::json;

use crate::harness::{APISERVER, Boot, ETCD, Lab, klog, seconds};

const THREE: &str = "tests/logs/k8s-1.33-three-etcd";

/// Another apiserver of the same cluster: it neither allocates the Services nor finds the cluster empty.
fn replica(later: f64) -> Boot {
    let boot = Boot::recorded(THREE).only(APISERVER).without("allocated clusterIPs").without("created PriorityClass");
    boot.retimed(|_, time| time + seconds(later))
}

#[test]
fn three_members_and_three_apiservers_are_one_run() {
    let lab = Lab::new();
    lab.ok(&format!("update {THREE} --baseline b.yaml"));
    lab.save("run/one", &Boot::recorded(THREE)).save("run/two", &replica(1.0)).save("run/three", &replica(2.0));
    lab.assert_same_milestones("run", THREE);
    assert_eq!(lab.check("run"), "pass");
    let timeline = lab.timeline("run");
    assert_eq!(["etcd", "kube-apiserver"].map(|name| &timeline["components"][name]["nodes"]), [3, 3]);
    let node = |id: &str| {
        &timeline["milestones"].as_array().unwrap().iter().find(|it| it["id"] == id).unwrap()["source"]["node"]
    };
    assert_eq!(node("apiserver.serving"), "one");
    assert!(["a", "b", "c"].contains(&node("etcd.leader_elected").as_str().unwrap()));

    lab.write("one-file", Boot::recorded(THREE).0.into_values().collect::<String>());
    assert_eq!(lab.check("one-file"), "pass");
}

#[test]
fn a_node_that_joins_after_a_quiet_log_ends_is_no_restart() {
    let lab = Lab::new();
    lab.ok(&format!("update {THREE} --baseline b.yaml"));
    lab.save("address", &Boot::recorded(THREE))
        .save("address/late", &replica(600.0).replacing("192.0.2.10", "192.0.2.11"));
    assert_eq!(lab.check("address"), "pass");
    lab.save("pods/kube-system/kube-apiserver-a", &Boot::recorded(THREE))
        .save("pods/kube-system/kube-apiserver-b", &replica(600.0));
    assert_eq!(lab.check("pods"), "pass");
    lab.save("same", &Boot::recorded(THREE)).write("same/1.log", &replica(600.0).0[APISERVER]);
    assert_eq!(lab.check("same"), "fail: restarted apiserver.started");
}

#[test]
fn in_one_process_only_the_apiservers_port_is_serving() {
    let (lab, boot) = (Lab::new(), Boot::full());
    let mut lines = Vec::new();
    boot.map(|_, time, line| {
        lines.push((time, format!("{line}\n")));
        String::new()
    });
    let at = |offset| boot.time_of("single port") + seconds(offset);
    lines.extend(
        [
            (at(9.0), "Version: v1.20.7"),
            (at(9.1), "Started kubelet"),
            (at(10.0), r#""Successfully registered node" node="a""#),
            (at(11.0), r#""Fast updating node status as it just became ready""#),
        ]
        .map(|(time, message)| (time, klog('I', time, message))),
    );
    lines.push((
        at(-1.0),
        format!("time=\"{}\" level=info msg=\"containerd successfully booted in 0.06s\"\n", at(-1.0)),
    ));
    lines.sort_by_key(|(time, _)| *time);
    let offsets = lab.write("k3s", lines.into_iter().map(|(_, line)| line).collect::<String>()).offsets("k3s");
    let found = ["containerd.ready", "apiserver.serving", "node.registered", "node.ready"].map(|id| offsets[id]);
    assert_eq!(found, [0.0, 8.319, 11.0, 12.0]);
    assert_eq!(lab.timeline("k3s")["problems"], json!([]));
}

#[test]
fn what_an_absent_node_would_have_logged_is_not_missing() {
    let lab = Lab::new();
    lab.save("all/one", &Boot::recorded(THREE)).save("all/two", &replica(1.0)).ok("update all --baseline b.yaml");
    lab.ok("check all/one --baseline b.yaml").says("kube-apiserver has logs of 1 node, and had 2");
    lab.save("rest", &Boot::recorded(THREE)).save("rest", &replica(0.0));
    lab.run("check rest --baseline b.yaml").exits(3).says("kube-apiserver's log is there for 1 of its usual 2 nodes");
}

const UID: &str = "0e884add1a7b4357a6f38468e275156d";

#[test]
fn a_workloads_own_etcd_or_apiserver_is_not_the_clusters() {
    let (lab, boot) = (Lab::new().with_history(), Boot::healthy());
    let later = boot.retimed(|_, time| time + seconds(90.0)).ending(APISERVER, 1.0, 'F', "the adapter broke");
    let pod = |pod: &str, text: &str| lab.write(&format!("run/pods/{pod}_{UID}/main/0.log"), text);
    pod("kube-system_kube-apiserver-a", &boot.0[APISERVER]);
    pod("milvus_etcd-0", &later.0[ETCD]);
    pod("kube-system_adapter-7d9f", &later.0[APISERVER]);
    lab.run("check run --baseline b.yaml").exits(3).says("etcd's log is absent");
    assert_eq!(pod("kube-system_etcd-a", &boot.0[ETCD]).check("run"), "pass");
    // A hosted control plane is some other cluster's workload.
    assert_eq!(lab.save(&format!("hosted/tenant_control-0_{UID}/main"), &boot).check("hosted"), "pass");
}

#[test]
fn the_kubelets_name_for_a_log_counts_its_restarts() {
    let (lab, boot) = (Lab::new().with_history(), Boot::healthy());
    let folder = format!("run/kube-system_kube-apiserver-a_{UID}/kube-apiserver");
    lab.save("run", &boot.only(ETCD)).write(&format!("{folder}/2.log"), &boot.0[APISERVER]);
    lab.write(&format!("{folder}/1.log"), "Error: unknown flag: --foo\n");
    lab.run("check run --baseline b.yaml").exits(1).says("restarted 2 times").says("no log of its first start");
}
