//! A failed bootstrap gets a sentence, from `extract` as well as `check`.

use serde_json::json;

use crate::cluster::{self, list};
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
    assert_said(&boot, 1, &format!("last fatal line: {fatal} (kube-apiserver.log:"));
    assert_said(&Boot::healthy().ending(APISERVER, 1.0, 'F', "out of luck"), 1, "kube-apiserver exited");
}

#[test]
fn an_apiserver_that_never_reached_storage() {
    let boot = Boot::healthy().until("Serving securely");
    let failed = boot.clone().ending(APISERVER, 20.0, 'E', r#""command failed" err="context deadline exceeded""#);
    assert_said(&failed, 1, "after it started; it never served");
    assert_said(&failed, 1, "last fatal line: context deadline exceeded (kube-apiserver.log:");
    let mut bare = boot.ending(APISERVER, 20.0, 'W', "still trying");
    bare.0.get_mut(APISERVER).unwrap().push_str("Error: no storage\n");
    assert_said(&bare, 1, "last fatal line: no storage");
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
    assert_said(&boot, 1, "etcd has no leader: its log goes on for 7.56 s, with 5 elections");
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
        "etcd logged 1 lost leader",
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

/// A journal of `(seconds, unit, text)`. A text that begins with a level and a space becomes a klog line.
fn journal(host: &str, lines: &[(f64, &str, &str)]) -> String {
    let start = Boot::healthy().time_of("external host");
    let line = |(after, unit, text): &(f64, &str, &str)| {
        let time = start + seconds(*after);
        let text = match text.split_once(' ') {
            Some((level @ ("I" | "E"), message)) => klog(level.parse().unwrap(), time, message),
            _ => format!("{text}\n"),
        };
        format!("{} {host} {unit}[7]: {text}", time.strftime("%b %d %H:%M:%S"))
    };
    lines.iter().map(line).collect()
}

const KUBELET: &str = r#"I "Kubelet version" kubeletVersion="v1.31.4""#;
const REGISTERED: &str = r#"I "Successfully registered node" node="a""#;
const HEALTHY_NODE: [(f64, &str, &str); 5] = [
    (-9.0, "kubelet", r#"E "command failed" err="open /var/lib/kubelet/config.yaml: no such file or directory""#),
    (-9.0, "systemd", "kubelet.service: Main process exited, code=exited, status=1/FAILURE"),
    (-1.0, "kubelet", KUBELET),
    (3.0, "kubelet", REGISTERED),
    (9.0, "kubelet", r#"I "Fast updating node status as it just became ready""#),
];

/// The healthy boot with a healthy node is the baseline. `run` has that file too, or in its place.
fn with_file(name: &str, text: &str) -> Lab {
    let lab = Lab::new();
    for run in ["healthy", "run"] {
        lab.save(run, &Boot::healthy()).write(&format!("{run}/a.journal"), journal("a", &HEALTHY_NODE));
    }
    lab.ok("update healthy --baseline b.yaml").lacks("warning");
    lab.write(&format!("run/{name}"), text);
    lab
}

/// It is one finding, and `extract`, `check` and a check of the saved timeline all have these words.
#[track_caller]
fn assert_fails(lab: &Lab, verdict: &str, words: &[&str]) {
    lab.write("saved.json", lab.ok("extract run --format json").stdout);
    assert_eq!([lab.check("run"), lab.check("saved.json")], [verdict; 2]);
    for command in ["extract run", "check run --baseline b.yaml", "check saved.json --baseline b.yaml"] {
        words.iter().fold(lab.run(command).lacks("--accept"), |ran, words| ran.says(words));
    }
}

#[test]
fn a_workers_kubelet_loops_on_an_error_that_is_not_fatal() {
    let start = |at| {
        let exit = "kubelet.service: Main process exited, code=exited, status=1/FAILURE";
        [
            (at, "kubelet", KUBELET),
            (at + 0.5, "kubelet", r#"E "No watch" err="too many files""#),
            (at + 0.5, "systemd", exit),
        ]
    };
    let lab = with_file("b.journal", &journal("b", &[20.0, 30.0, 40.0].map(start).concat()));
    let said = ["kubelet on b is in a crash loop: it started 3 times", "No watch: too many files (b.journal:8)"];
    assert_fails(&lab, "fail: restarted kubelet.started", &said);
}

#[test]
fn a_node_that_never_gets_ready_or_never_registers() {
    let waiting = r#"E "Container runtime network not ready" networkReady="no CNI""#;
    let stuck = [&HEALTHY_NODE[..4], &[(125.0, "kubelet", waiting), (130.0, "kubelet", waiting)]].concat();
    let lab = with_file("a.journal", &journal("a", &stuck));
    assert_fails(&lab, "fail: missing node.ready", &["has a node that is not ready", "error, 2 times:", "no CNI"]);
    // After its first two minutes a kubelet does not log that it got ready.
    lab.write("run/a.journal", journal("a", &[&stuck[..], &[(300.0, "kubelet", "I at work")]].concat()));
    assert_eq!(lab.check("run"), "pass");

    let refused = r#"E "Unable to register" err="dial tcp 10.0.0.1:6443: connect: connection refused""#;
    let mut lines = vec![(0.0, "kubelet", KUBELET), (70.0, "kubelet", r#"E "No sandbox" err="pause:3.9: denied""#)];
    lines.extend((71..80).map(|at| (f64::from(at), "kubelet", refused)));
    let lab = with_file("b.journal", &journal("b", &lines));
    assert_fails(&lab, "fail: missing node.registered", &["kubelet on b never registered its node"]);
    let shown = lab.ok("extract run").stdout;
    assert!(shown.find("pause:3.9: denied").unwrap() < shown.find("9 times: Unable to register").unwrap());
}

#[test]
fn a_signal_is_a_kill_only_while_the_rest_goes_on() {
    let stopped = Boot::healthy().ending(ETCD, 20.0, 'I', "received signal; shutting down");
    assert_said(&stopped.clone().ending(APISERVER, 60.0, 'W', "no etcd"), 1, "last fatal line: received signal");
    let teardown = stopped.ending(APISERVER, 8.0, 'I', "Shutting down kubernetes service endpoint reconciler");
    let lab = Lab::new().with_history();
    lab.save("run", &teardown.ending(APISERVER, 60.0, 'W', "no etcd")).ok("extract run").lacks("problem");
    assert_eq!(lab.check("run"), "pass");
}

#[test]
fn the_kernel_kills_the_apiserver() {
    let killed = [(30.0, "kernel", "Out of memory: Killed process 7 (kube-apiserver) total-vm:1kB")];
    let lab = with_file("kernel.log", &journal("a", &killed).replace("[7]", ""));
    assert_fails(&lab, "fail: restarted apiserver.started", &["Out of memory: Killed process"]);
}

#[test]
fn each_format_knows_its_fatal_levels() {
    let at = "2026-12-25T20:29:00.000Z";
    for line in [
        format!("{at}\tfatal\tetcdmain/etcd.go:1\tit broke\t{{\"error\": \"no space\"}}"),
        format!(r#"{{"ts": "{at}", "level": "panic", "msg": "it broke", "error": "no space"}}"#),
        "2026-12-25 20:29:00.000000 C | wal: it broke: no space".to_owned(),
    ] {
        let mut boot = Boot::healthy();
        *boot.0.get_mut(ETCD).unwrap() += &format!("{line}\n");
        assert_said(&boot, 1, "last fatal line: it broke: no space");
    }
    let mut boot = Boot::healthy();
    *boot.0.get_mut(APISERVER).unwrap() += r#"{"ts":1798230540000.5,"msg":"Error creating leases: no etcd\n","v":0}"#;
    assert_said(&boot, 1, "last fatal line: Error creating leases: no etcd");
}

#[test]
fn a_vague_fatal_line_comes_with_the_warning_before_it() {
    let warning = "failed to connect to {\n  \"Addr\": \"a\"\n}. Err: x509: certificate has expired";
    let boot = Boot::healthy().until("Serving securely").ending(APISERVER, 9.0, 'W', warning);
    let boot = boot.ending(APISERVER, 1.0, 'F', "context deadline exceeded");
    assert_said(&boot, 1, r#"error: failed to connect to { "Addr": "a" }. Err: x509: certificate has expired"#);

    let lab = Lab::new();
    let log = std::fs::File::open(lab.save("run", &boot).path("run/kube-apiserver.log")).unwrap();
    let piped = lab.command("extract -").stdin(log).output().unwrap();
    assert!(String::from_utf8(piped.stdout).unwrap().contains("certificate has expired"));
}

#[test]
fn a_flag_is_refused_before_the_first_stamped_line() {
    for (file, prefix) in [
        ("kube-scheduler.log", ""),
        ("pods/kube-system_kube-scheduler-a_0c/kube-scheduler/3.log", "2026-12-25T20:29:00Z stderr F "),
    ] {
        let lab = with_file(file, &format!("{prefix}Error: unknown flag: --port\n"));
        let said = ["kube-scheduler exited before it had started", "unknown flag: --port"];
        assert_fails(&lab, "fail: missing kube-scheduler", &said);
    }
    assert_eq!(with_file("script.log", "Error: unknown flag: --port\n").check("run"), "pass");
}

#[test]
fn an_installer_fails_unless_it_recovers() {
    for (name, failure, cause, recovery) in [
        (
            "kubeadm",
            "\t[ERROR Swap]: swap is on\nerror execution phase preflight: some checks",
            "swap is on",
            "Your Kubernetes control-plane has initialized successfully!",
        ),
        ("Helm", "Error: UPGRADE FAILED: no such chart", "no such chart", "STATUS: deployed"),
        (
            "Ansible",
            r#"fatal: [a]: FAILED! => {"msg": "rc", "stderr": "no \"disk\""}"#,
            r#"line: no \"disk\" ("#,
            "...ignoring",
        ),
        (
            "Ansible",
            r#"fatal: [a]: UNREACHABLE! => {"msg": "no ssh"}"#,
            "no ssh",
            "a  : ok=1 unreachable=0    failed=0",
        ),
        (
            "Talos",
            "[ 9.1] [talos] service[etcd](Failed): no peers",
            "no peers",
            "[talos] service[etcd](Running): Health check successful",
        ),
    ] {
        let lab = with_file("console.txt", &format!("{failure}\n"));
        assert_fails(&lab, &format!("fail: failed {name}"), &[&format!("{name} failed"), cause]);
        lab.run("check run/console.txt").exits(1).says(&format!("{name} failed")).says(cause);
        // A script may tolerate it.
        lab.ok(&format!("update run --baseline b.yaml --accept --only {name}"));
        assert_eq!(lab.check("run"), "pass");
        assert!(!lab.read("b.yaml").contains(cause));
        lab.write("run/console.txt", format!("{failure}\n{recovery}\n")).ok("extract run").lacks("problem");
    }
}

#[test]
fn a_run_with_no_milestone_still_says_why() {
    let lab = Lab::new();
    let line = |level: &str, message: &str| format!("time=\"2026-01-02T03:04:05Z\" level={level} msg=\"{message}\"\n");
    lab.write("k3s", line("info", "Starting k3s v1.30.4+k3s1 (0a)") + &line("fatal", "no cgroup"));
    lab.run("extract k3s").exits(2).says("since k3s exited").says("no cgroup (k3s:2)");
    lab.write("other", [1, 2, 3].map(|port| line("error", &format!("port {port} is taken"))).concat());
    lab.run("extract other").exits(2).says("error, 3 times: port 3 is taken (other:3)");
}

#[test]
fn a_long_stall_shows_and_a_short_one_does_not() {
    let lab = Lab::new();
    let with_fsync = |took| Boot::healthy().ending(ETCD, 1.0, 'W', &format!("slow fdatasync\",\"took\":\"{took}"));
    lab.save("run", &with_fsync("20s")).ok("extract run").says("symptom  etcd logged 1 slow fsync, the worst 20.0 s");
    lab.save("run", &with_fsync("1.2s")).ok("extract run").lacks("symptom");
}

#[test]
fn a_pod_is_explained_by_its_status_its_events_and_its_log() {
    let (lab, times) = (Lab::new(), [0.0, 1.0, 2.0, 3.0]);
    let unready = |name, status| {
        let mut pod = cluster::pod("shop", name, "db:1", times);
        pod["status"]["conditions"].as_array_mut().unwrap().pop();
        pod["status"]["containerStatuses"][0] = status;
        pod
    };
    let crashing = json!({
        "name": "main", "restartCount": 4, "state": {"waiting": {"reason": "CrashLoopBackOff"}},
        "lastState": {"terminated": {"exitCode": 137, "reason": "OOMKilled", "message": "hunter2"}},
    });
    let waiting = json!({"name": "main", "state": {"running": {"startedAt": cluster::whole(2.0)}}});
    let mut event = cluster::event("shop", "db-0", "Unhealthy", "Liveness probe failed: 500", 200.0);
    event["type"] = "Warning".into();
    lab.write("run/objects.json", list(&[unready("api", waiting), unready("db", crashing), event]));
    lab.write("run/pod-logs/shop/db-0/main.txt", "ERROR cache is full, password=hunter2\nshutting down\n");
    let ran = lab.ok("extract run").lacks("hunter2");
    let problem: Vec<&str> = ran.stdout.split("\n\n").nth(1).unwrap().lines().collect();
    insta::assert_snapshot!("pod", problem.join("\n"));
}

#[test]
fn a_node_that_was_ready_and_is_no_longer() {
    let waiting = r#"E "Skipping pod synchronization" err="PLEG is not healthy""#;
    let lines = |until: u32| (40..until).step_by(10).map(|at| (f64::from(at), "kubelet", waiting)).collect::<Vec<_>>();
    let lab = with_file("a.journal", &journal("a", &[&HEALTHY_NODE[..], &lines(200)].concat()));
    assert_fails(&lab, "fail: missing node.ready", &["PLEG is not healthy"]);
    lab.write("run/a.journal", journal("a", &[&HEALTHY_NODE[..], &lines(70)].concat()));
    assert_eq!(lab.check("run"), "pass");
}

#[test]
fn what_dies_in_a_teardown_has_not_failed() {
    let (lab, boot) = (Lab::new(), Boot::full().ending(ETCD, 60.0, 'I', "received signal; shutting down"));
    let lost = klog('E', boot.time_of("received signal") + seconds(10.0), r#""Leaderelection lost""#);
    lab.save("run", &boot).write("run/kube-scheduler.log", boot.0["kube-scheduler.log"].clone() + &lost);
    lab.ok("extract run").lacks("problem");
    lab.write("run/etcd.log", &Boot::full().0[ETCD]).ok("extract run").says("kube-scheduler exited");
}

#[test]
fn an_installers_cause_may_be_on_other_lines() {
    let (lab, at) = (Lab::new(), "2026-01-02T03:04:05Z");
    for (console, cause) in [
        (
            "an old API spec\nTo see the stack trace of this error execute with --v=5\n".to_owned(),
            "last line: an old API spec",
        ),
        ("fatal: [a]: FAILED! => changed=false\n  msg: no lock\n".to_owned(), "changed=false msg: no lock"),
        (
            format!(
                "{at} + helm install a ./a -n a\n{at} Error: INSTALLATION FAILED: no hook\n{at} STATUS: deployed\n"
            ),
            "Helm failed in release a/a",
        ),
    ] {
        lab.write("console", console).run("extract console").says(cause);
    }
}

#[test]
fn a_run_that_is_only_a_failure_never_passes_and_teaches_nothing() {
    let lab = with_file("console.txt", "2026-01-02T03:04:05Z Error: UPGRADE FAILED: context deadline exceeded\n");
    let alone = "run/console.txt";
    lab.write("saved.json", lab.ok(&format!("extract {alone} --format json")).stdout);
    lab.run("check saved.json --report html=a.html --report junit=a.xml --report markdown=a.md")
        .exits(1)
        .says("Helm failed");

    lab.write("lax.yaml", "extends: kubernetes\npolicy: {notes: [failed]}\n");
    lab.run(&format!("check {alone} --scenario lax.yaml")).exits(3).says("no step of a deploy");

    lab.run(&format!("update {alone} --baseline new.yaml")).exits(2).says("every run was left out");
    lab.run(&format!("update {alone} --baseline b.yaml --accept --only Helm")).exits(1).says("nothing was written");
}

#[test]
fn a_log_with_no_milestone_gives_what_it_does_show() {
    let lab = Lab::new();
    let slow = r#"{"level":"warn","ts":"2026-01-02T03:04:05.600Z","msg":"slow fdatasync","took":"9s"}"#;
    lab.write("slow.log", slow)
        .run("extract slow.log")
        .exits(2)
        .says("no milestone found, since etcd logged 1 slow fsync");
    let fatal =
        r#"{"level":"fatal","ts":"2026-01-02T03:04:05.600Z","caller":"etcdmain/etcd.go:204","msg":"discovery failed"}"#;
    lab.write("etcd.log", fatal).run("check etcd.log").exits(1).says("etcd exited before it had started");
}
