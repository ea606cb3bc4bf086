//! A failed bootstrap gets a sentence, from `extract` as well as `check`.

use crate::harness::{APISERVER, Boot, ETCD, Lab, klog, seconds};

#[track_caller]
fn assert_said(boot: &Boot, status: i32, sentence: &str) {
    let lab = Lab::new();
    lab.save("run", boot).ok("extract run").says(sentence);
    lab.run("check run --baseline baselines/sample.yaml").exits(status).says(sentence);
}

#[test]
fn serving_is_not_success() {
    let fatal = r#"PostStartHook "rbac/bootstrap-roles" failed: timed out"#;
    let boot = Boot::healthy().until("created PriorityClass").ending(APISERVER, 30.0, 'F', fatal);
    assert_said(&boot, 1, "later in the post-start hook rbac/bootstrap-roles");
    assert_said(&Boot::healthy().ending(APISERVER, 1.0, 'F', "out of luck"), 1, "kube-apiserver served, then died");
}

#[test]
fn an_apiserver_that_never_reached_storage() {
    let boot = Boot::healthy().until("Serving securely");
    let failed = boot.clone().ending(APISERVER, 20.0, 'E', r#""command failed" err="context deadline exceeded""#);
    assert_said(&failed, 1, "kube-apiserver never served: context deadline exceeded (kube-apiserver.log:");
    let mut bare = boot.ending(APISERVER, 20.0, 'W', "still trying");
    bare.0.get_mut(APISERVER).unwrap().push_str("Error: no storage\n");
    assert_said(&bare, 1, "kube-apiserver never served: no storage");
}

#[test]
fn a_crash_loop_counts_the_starts() {
    let once = Boot::healthy().until("Serving securely").ending(APISERVER, 1.0, 'F', "no storage");
    let mut boot = once.clone();
    for again in 1..4 {
        let text = once.retimed(|_, time| time + seconds(f64::from(again) * 10.0)).0[APISERVER].clone();
        boot.0.insert(format!("{again}.log"), text);
    }
    assert_said(&boot, 1, "kube-apiserver is in a crash loop: it started 4 times in 30.0 s");
}

#[test]
fn etcd_with_no_leader() {
    let again = |boot: Boot, _| boot.ending(ETCD, 1.5, 'I', "a is starting a new election at term 1");
    let boot = (0..5).fold(Boot::healthy().until("is starting a new election"), again);
    assert_said(&boot, 1, "etcd has no leader: it tried 5 elections");
}

#[test]
fn etcd_elected_but_not_serving() {
    let boot = Boot::healthy().until("ready to serve").ending(
        ETCD,
        7.0,
        'W',
        "failed to publish local member to cluster through raft",
    );
    assert_said(&boot, 1, "etcd elected a leader but is not serving");
}

#[test]
fn a_lost_leader_is_a_symptom_and_fails_nothing() {
    assert_said(
        &Boot::healthy().ending(ETCD, 2.0, 'I', "raft.node: a lost leader a at term 2"),
        0,
        "etcd logged a lost leader once",
    );
}

#[test]
fn a_delay_before_the_apiservers_first_line() {
    let mut boot = Boot::healthy();
    let start = boot.time_of("external host") - seconds(45.0);
    boot.0.insert("kubelet.log".into(), klog('I', start, r#""Kubelet version" kubeletVersion="v1.31.4""#));
    assert_said(&boot, 0, "45.0 s passed before kube-apiserver's first line, counted from kubelet.started");
}

#[test]
fn a_temporary_etcd_is_neither_a_start_nor_a_leader() {
    let lab = Lab::new();
    let temporary =
        Boot::healthy().replacing("/var/lib/etcd", "/var/lib/etcd-tmp").retimed(|_, time| time - seconds(60.0));
    lab.save("run", &Boot::healthy()).write("run/etcd.log", temporary.0[ETCD].clone() + &Boot::healthy().0[ETCD]);
    lab.assert_same_milestones("run", "samples/healthy");
    lab.ok("extract run").lacks("problem");
}

#[test]
fn a_crash_of_gos_runtime_is_a_fatal_line() {
    for (file, line) in [(APISERVER, "panic: runtime error: index out of range"), (ETCD, "fatal error: out of memory")]
    {
        let mut boot = Boot::healthy();
        *boot.0.get_mut(file).unwrap() += &format!("{line}\n\ngoroutine 1 [running]:\n{}", "main.f()\n".repeat(200));
        assert_said(&boot, 1, line);
    }
    let survived = Boot::healthy().ending(APISERVER, 1.0, 'E', "Observed a panic: in a handler");
    Lab::new().save("run", &survived).ok("check run --baseline baselines/sample.yaml");
}

#[test]
fn an_etcd_that_the_apiserver_used_had_a_leader() {
    let mut boot = Boot::healthy();
    boot.0.extend(boot.until("is starting a new election").only(ETCD).0);
    assert_said(&boot, 1, "etcd's log is cut short");
}

#[test]
fn another_commands_error_in_a_console_is_not_the_control_planes() {
    let (lab, boot) = (Lab::new().with_history(), Boot::healthy());
    let end = boot.time_of("apps/web") + seconds(2.0);
    let console: String = boot.map(|_, time, line| format!("{time} {line}\n")).0.into_values().collect();
    for line in ["Error: release: not found", "panic: test timed out"] {
        assert_eq!(lab.check_log(format!("{console}{end} {line}\n")), "pass");
    }
    lab.save("pasted", &boot).write("pasted/kube-apiserver.log", boot.0[APISERVER].clone() + "Error: no release\n");
    assert_eq!(lab.check("pasted"), "pass");
}
