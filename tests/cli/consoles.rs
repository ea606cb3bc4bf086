//! Activities from logs and from the consoles of CI jobs.

use crate::cluster::stamp;
use crate::harness::{Lab, klog};

fn activities(log: impl AsRef<[u8]>) -> Vec<String> {
    Lab::new().write("log", log).activities("log")
}

fn stamped(lines: &[(f64, &str)]) -> String {
    lines.iter().map(|(at, text)| format!("{:.7} {text}\n", stamp(*at))).collect()
}

fn logrus(lines: &[(f64, &str, &str)]) -> String {
    lines
        .iter()
        .map(|(at, message, rest)| format!("time=\"{:.6}\" level=info msg={message:?} {rest}\n", stamp(*at)))
        .collect()
}

#[test]
fn containerd_pairs_pulls_by_their_reference() {
    let log = logrus(&[
        (0.0, r#"PullImage "a.io/big:1@sha256:00""#, ""),
        (1.0, r#"PullImage "host:5000/small:2""#, ""),
        (2.0, r#"PullImage "host:5000/small:2" failed"#, ""),
        (3.0, r#"PullImage "host:5000/small:2""#, ""),
        (4.0, r#"PullImage "host:5000/small:2" returns image reference "sha256:11""#, ""),
        (9.0, r#"PullImage "a.io/big:1@sha256:00" returns image reference "sha256:22""#, ""),
        (20.0, r#"PullImage "a.io/big:2""#, ""),
        (21.0, r#"PullImage "stuck""#, ""),
    ]);
    assert_eq!(activities(&log), ["image:a.io/big 9.0", "image:host:5000/small 3.0", "image:stuck never"]);
    let (older, newer) = log.split_at(log.find("failed").and_then(|at| log[..at].rfind('\n')).unwrap() + 1);
    let lab = Lab::new();
    assert_eq!(lab.write("run/cri.log.1", older).write("run/cri.log", newer).activities("run"), activities(&log));
}

#[test]
fn cri_o_pairs_pulls_by_their_request() {
    let log = logrus(&[
        (0.0, "Pulling image: a.io/one:1", "id=aa name=/runtime.v1.ImageService/PullImage"),
        (1.0, "Pulling image: a.io/two@sha256:00", "id=bb"),
        (3.0, "Pulled image: mirror.io/two@sha256:00", "id=bb"),
        (7.0, "Pulled image: a.io/one@sha256:11", "id=aa"),
    ]);
    assert_eq!(activities(log), ["image:a.io/one 7.0", "image:a.io/two 2.0"]);
}

#[test]
fn the_kubelet_times_workloads_by_their_pods() {
    let line = |at: f64, pod: &str, rest: &str| {
        klog('I', stamp(at), &format!(r#""Observed pod startup duration" pod="{pod}" {rest}"#))
    };
    let older = r#"podStartSLOduration=-9.2e+09 podCreationTimestamp="2026-08-12 17:30:20 +0000 UTC" watchObservedRunningTime="2026-08-12 19:30:26.5 +0200 CEST m=+1.6""#;
    let log = [
        line(5.0, "a/web-6f5594f46d-8jjdk", r#"podStartE2EDuration="5s""#),
        line(7.0, "a/web-6f5594f46d-d5zfr", r#"podStartE2EDuration="6.5s""#),
        line(8.0, "kube-system/etcd-cp-1", r#"podStartE2EDuration="1s""#),
        line(26.5, "a/db-0", older),
        line(900.0, "a/web-6f5594f46d-zzzzz", r#"podStartE2EDuration="1s""#),
    ];
    assert_eq!(activities(log.concat()), ["workload:a/web 7.0", "workload:a/db 6.5"]);
}

#[test]
fn a_github_job_has_steps_with_phases_and_releases_in_them() {
    let console = stamped(&[
        (0.0, "##[group]Run kubeadm init --token=hunter2"),
        (0.1, "##[endgroup]"),
        (1.0, "[preflight] Running pre-flight checks"),
        (2.0, "[preflight] Pulling images"),
        (11.0, "[certs] Using certificateDir folder"),
        (13.0, "Your Kubernetes control-plane has initialized successfully!"),
        (14.0, "##[group]Run ./deploy.sh"),
        (14.4, "+ helm upgrade --install db ./db -n data --wait"),
        (30.0, "NAME: db"),
        (30.0, "LAST DEPLOYED: Wed Aug 12 17:30:15 2026"),
        (30.0, "NAMESPACE: data"),
        // From a client two hours east.
        (41.0, "NAME: web"),
        (41.0, "LAST DEPLOYED: Wed Aug 12 19:30:31 2026"),
        (41.0, "NAMESPACE: apps"),
        (42.0, "Post job cleanup."),
    ]);
    let expected = [
        "stage:Run kubeadm init --token=… 14.0",
        "phase:kubeadm/preflight 10.0 in stage:Run kubeadm init --token=…",
        "phase:kubeadm/certs 2.0 in stage:Run kubeadm init --token=…",
        "stage:Run ./deploy.sh 28.0",
        "command:helm upgrade --install db ./db -n data 15.6 in stage:Run ./deploy.sh",
        "release:data/db 15.6 in command:helm upgrade --install db ./db -n data",
        "release:apps/web 10.0 in stage:Run ./deploy.sh",
    ];
    assert_eq!(activities(console), expected);
}

#[test]
fn gitlabs_sections_nest_and_share_lines() {
    let mark = |edge: &str, at: i64, name: &str| format!("section_{edge}:{}:{name}\r\x1b[0K", 1_786_555_800 + at);
    let lines = [
        mark("start", 0, "get_sources"),
        mark("end", 5, "get_sources") + &mark("start", 5, "step_script"),
        mark("start", 7, "deploy[collapsed=true]"),
        mark("end", 60, "deploy"),
        mark("end", 65, "step_script"),
    ];
    let expected = ["stage:get_sources 5.0", "stage:step_script 60.0", "stage:deploy 53.0 in stage:step_script"];
    assert_eq!(activities(lines.join("\n")), expected);
}

#[test]
fn profile_tasks_is_read_with_its_stamp_after_the_banner_or_before() {
    for date in ["Wednesday 12 August", "Среда 12 августа"] {
        let timer = |at: f64, last: f64| {
            format!("{date} 2026  17:30:{:02.0} +0300 (0:00:{last:06.3})       0:00:{at:06.3} ****\n", at.floor())
        };
        let (one, two, recap) =
            ("TASK [a : one] ***\n", "RUNNING HANDLER [two] ***\n", "PLAY RECAP ***\nhost : ok=3\n");
        let (ok, timers) = ("ok: [host]\n", [timer(0.1, 0.1), timer(2.8, 2.7), timer(11.2, 8.4), timer(12.2, 1.0)]);
        let after = [one, &timers[0], ok, two, &timers[1], ok, one, &timers[2], ok, recap, &timers[3]];
        let before =
            [&timers[0], one, ok, &timers[1], two, ok, &timers[2], &timer(11.2, 0.0), one, ok, recap, &timers[3]];
        for log in [after.concat(), before.concat()] {
            assert_eq!(activities(&log), ["task:a : one 2.7", "task:two 8.4", "task:a : one#2 1.0"], "{log}");
        }
        assert_eq!(activities(after[..6].concat()), ["task:a : one 2.7", "task:two never"]);
    }
    Lab::new()
        .write("log", "TASK [a] ***\nok: [host]\n")
        .run("extract log")
        .exits(2)
        .says("use Ansible's profile_tasks");
}

#[test]
fn zuul_has_playbooks_and_a_task_may_run_another() {
    let lines = [
        (0.0, "RUN START: [untrusted : example.com/a/deploy.yaml@main]"),
        (1.0, "TASK [Run molecule]"),
        (2.0, "primary | TASK [inner] ***"),
        (8.0, "primary | PLAY RECAP ***"),
        (9.0, "PLAY RECAP"),
        (10.0, "RUN END RESULT_NORMAL: [untrusted : example.com/a/deploy.yaml@main]"),
    ];
    let log = lines.map(|(at, text)| format!("{} | {text}\n", stamp(at).strftime("%F %T%.6f"))).concat();
    let stage = "stage:example.com/a/deploy.yaml";
    assert_eq!(
        activities(log),
        [
            format!("{stage} 10.0"),
            format!("task:Run molecule 8.0 in {stage}"),
            "task:inner 6.0 in task:Run molecule".into()
        ]
    );
}

#[test]
fn fluxs_controllers_give_each_first_pass() {
    let line = |at: f64, kind: &str, message: &str| {
        let object = r#"{"name":"db","namespace":"KIND"}"#.replace("KIND", &kind.to_lowercase());
        format!("{{\"level\":\"info\",\"ts\":\"{:.3}\",\"msg\":\"{message}\",\"{kind}\":{object}}}\n", stamp(at))
    };
    let log = [
        line(0.0, "HelmRelease", "running 'install' action with timeout of 5m0s"),
        line(12.5, "HelmRelease", "release in-sync with desired state"),
        line(20.0, "Kustomization", "Reconciliation finished in 1.5s, next run in 10m0s"),
        line(600.0, "HelmRelease", "release in-sync with desired state"),
        line(620.0, "Kustomization", "Reconciliation finished in 90ms, next run in 10m0s"),
    ];
    assert_eq!(activities(log.concat()), ["release:helmrelease/db 12.5", "release:kustomization/db 1.5"]);
}

#[test]
fn a_scenario_declares_its_own() {
    let lab = Lab::new();
    let scenario = r"
extends: nothing
activities:
  - {id: 'migration:{name}', begin: [{regex: 'migrating (?<name>\w+)'}], end: [{regex: 'migrated (?<name>\w+)'}]}
  - {id: 'seed:{name}', lasted: '{took}', end: [{regex: 'seeded (?<name>\w+) in (?<took>\S+)'}]}
";
    lab.write("s.yaml", scenario)
        .write("log", stamped(&[(0.0, "migrating a"), (4.0, "migrated a"), (99.0, "seeded b in 1m30s")]));
    assert_eq!(lab.activities("log --scenario s.yaml"), ["migration:a 4.0", "seed:b 90.0"]);
    lab.write("s.yaml", "activities:\n- {id: 'a:b', begin: [{literal: x}]}");
    lab.run("extract log --scenario s.yaml").exits(2).says("s.yaml:2: an activity needs `begin` and `end`");
}
