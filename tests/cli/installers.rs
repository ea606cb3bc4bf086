//! The consoles of Terraform, eksctl, kind, helmfile, Helm, Ansible and a shell, and what kubectl prints as text.
//!
//! The files in `tests/logs/consoles` are the output of the real tools, but for `describe.txt`.

use crate::cluster::stamp;
use crate::harness::Lab;
use crate::made::{DAY, Made, verdict};

fn stamped(lines: &[(f64, &str)]) -> String {
    lines.iter().map(|(at, text)| format!("{:.7} {text}\n", stamp(*at))).collect()
}

fn activities(log: impl AsRef<[u8]>) -> Vec<String> {
    Lab::new().write("log", log).activities("log")
}

#[test]
fn the_real_tools() {
    let (lab, mut shown) = (Lab::new(), String::new());
    let mut files: Vec<_> =
        std::fs::read_dir(lab.path("tests/logs/consoles")).unwrap().map(|it| it.unwrap().file_name()).collect();
    files.sort();
    for file in files {
        let run = format!("tests/logs/consoles/{}", file.to_string_lossy());
        let (extracted, checked) = (lab.run(&format!("extract {run}")), lab.run(&format!("check {run}")));
        shown += &format!("{}{}=> `check` exits with {}\n\n", extracted.stdout, extracted.stderr, checked.status);
    }
    insta::assert_snapshot!(shown);
}

#[test]
fn a_console_with_no_stamps_gets_no_time_line() {
    let lab = Lab::new();
    lab.ok("check tests/logs/consoles/tofu.log")
        .says("the run took at least 4.00 s")
        .says("does not say when")
        .lacks("━");
    lab.ok("profile tests/logs/consoles/tofu.log --report html=page.html").says("at least");
    assert!(!lab.read("page.html").contains("style=\"left:"));
    lab.ok("check tests/logs/consoles/tofu.json").says("━");
}

#[test]
fn a_resource_that_terraform_leaves_alone_is_not_missing() {
    let apply = |changed: &str, seconds: u32| {
        let refreshed = ["a", "b"].map(|name| format!("aws_instance.{name}: Refreshing state... [id=1]\n")).concat();
        let (begin, end) = ("Modifying... [id=1]", format!("Modifications complete after {seconds}s [id=1]"));
        format!(
            "{refreshed}aws_instance.{changed}: {begin}\naws_instance.{changed}: {end}\nApply complete! Resources: 0 added\n"
        )
    };
    let lab = Lab::new();
    (20..25).for_each(|seconds| _ = lab.write("past", apply("a", seconds)).ok("update past --baseline b.yaml"));
    assert_eq!(lab.write("run", apply("b", 90)).check("run"), "pass");
    assert_eq!(lab.write("run", apply("a", 90)).check("run"), "fail: slower infra:aws_instance.a");
}

#[test]
fn a_replacement_is_one_activity_and_a_retry_takes_a_failure_back() {
    let replaced = "a.b: Destroying... [id=1]\na.b: Destruction complete after 5s\na.b: Creating...\na.b: Creation complete after 1m4s [id=2]\n";
    assert_eq!(activities(replaced), ["infra:a.b 69.0"]);
    let lab = Lab::new();
    lab.write("run", lab.read("tests/logs/consoles/tofu-failed.log") + &lab.read("tests/logs/consoles/tofu.log"));
    assert_eq!(verdict(&lab, "run"), "pass");
}

#[test]
fn eksctl_names_the_stack_that_failed_and_why() {
    let lines = [
        "10:00:00 [ℹ]  building cluster stack \"eksctl-a-cluster\"",
        "10:09:00 [ℹ]  building managed nodegroup stack \"eksctl-a-nodegroup-x\"",
        "10:09:00 [ℹ]  building managed nodegroup stack \"eksctl-a-nodegroup-y\"",
    ];
    let log = |rest: &[&str]| lines.iter().chain(rest).map(|line| format!("2026-01-02 {line}\n")).collect::<String>();
    let stacks =
        ["infra:eksctl-a-cluster 540.0", "infra:eksctl-a-nodegroup-x 180.0", "infra:eksctl-a-nodegroup-y 180.0"];
    assert_eq!(activities(log(&["10:12:00 [ℹ]  waiting for the control plane to become ready"])), stacks);
    let failed = log(&[
        "10:12:00 [✖]  unexpected status \"ROLLBACK_IN_PROGRESS\" while waiting for CloudFormation stack \"eksctl-a-nodegroup-x\"",
        "10:12:01 [✖]  AWS::EKS::Nodegroup/ManagedNodeGroup: CREATE_FAILED – \"no capacity\"",
    ]);
    Lab::new().write("log", failed).run("check log").exits(1).says("infra eksctl-a-nodegroup-x").says("no capacity");
}

#[test]
fn kind_has_phases_and_names_the_one_that_failed() {
    let log = stamped(&[
        (0.0, " • Ensuring node image (kindest/node:v1.34.0) 🖼  ..."),
        (13.0, " ✓ Ensuring node image (kindest/node:v1.34.0) 🖼"),
        (13.0, " • Starting control-plane 🕹️  ..."),
        (250.0, " ✗ Starting control-plane 🕹️"),
        (251.0, "ERROR: failed to create cluster: failed to init node with kubeadm"),
    ]);
    assert_eq!(activities(&log), ["phase:kind/Ensuring node image 13.0", "phase:kind/Starting control-plane never"]);
    Lab::new().write("log", log).run("check log").exits(1).says("kind failed in phase kind/Starting control-plane");
}

#[test]
fn helm_3_with_debug_names_what_it_waits_for() {
    let line = |second: u32, text: &str| {
        format!("ready.go:297: 2026-01-02 03:04:{second:02}.5 +0200 CEST m=+0.1 [debug] {text}\n")
    };
    let waits = line(1, "getting history for release web")
        + &line(2, "Deployment is not ready: shop/api. 0 out of 1 expected pods are ready");
    assert_eq!(
        activities(waits.clone() + &line(9, "wait for resources succeeded within 7s")),
        ["release:shop/web 8.0"]
    );
    let failed = waits + "Error: UPGRADE FAILED: context deadline exceeded\n";
    Lab::new().write("log", failed).run("extract log").says("Deployment is not ready: shop/api");
}

#[test]
fn a_traced_helm_status_is_no_install() {
    let report = ["NAME: web", "LAST DEPLOYED: Wed Aug 12 17:00:00 2026", "NAMESPACE: shop", "STATUS: deployed"];
    let lines: Vec<_> = ["+ helm status web"].iter().chain(&report).map(|line| (1.0, *line)).collect();
    assert_eq!(activities(stamped(&lines)), ["command:helm status web 0.0"]);
}

/// A script that waits for `web`, which usually takes 20 s. Gives the verdict on one more deploy, whose wait lasts that long.
fn waiting_script(last: impl Fn(f64) -> Made, waits: f64) -> String {
    let lab = Lab::new();
    let deploy = |start: f64, made: Made, waits: f64| {
        made.save(&lab, "run");
        let lines = [
            (start - 1.0, "+ kubectl apply -f web.yaml"),
            (start + 2.0, "+ kubectl rollout status deploy/web"),
            (start + waits, "+ kubectl get pods"),
        ];
        lab.write("run/console.log", stamped(&lines));
    };
    for start in (0..20).map(|day| f64::from(day) * DAY) {
        deploy(start, Made::upgrade(start, 20.0), 21.0);
        lab.ok("update run --baseline b.yaml");
    }
    deploy(20.0 * DAY, last(20.0 * DAY), waits);
    lab.check("run")
}

#[test]
fn a_command_that_only_waited_for_a_rollout_is_not_blamed() {
    let usual = |start| Made::upgrade(start, 20.0);
    assert_eq!(waiting_script(usual, 200.0), "fail: slower command:kubectl rollout status deploy/web");
    let broken = |start| usual(start).with(|made| made.stuck(start + 200.0));
    assert_eq!(waiting_script(broken, 200.0), "fail: failed workload:web/web");
    // The workload is within its own limit, and holds most of what the command lost.
    assert_eq!(waiting_script(|start| Made::upgrade(start, 26.0), 32.0), "fail: slower workload:web/web");
}

#[test]
fn a_shells_trace_gives_commands_with_no_secret_and_nothing_that_varies() {
    let script = |hash: &str, migrates: f64, polls: usize| {
        let (image, token) = (format!("+ docker push app:{hash}"), format!("+ vault login s.{hash}"));
        let mut lines = vec![
            (0.0, "+ export TOKEN=hunter2"),
            (0.0, &token),
            (1.0, &image),
            (9.0, "+ echo hunter"),
            (10.0, "+ /tmp/tmp.x1/migrate.sh up -p hunter2"),
            (11.0, "  + resource \"a\" \"b\" {"),
        ];
        lines.push((10.0 + migrates, "+ kubectl apply -f k8s/web.yaml --token=hunter2"));
        lines.extend(vec![(12.0 + migrates, "+ sleep 0"); polls]);
        lines.push((12.0 + migrates, "done"));
        stamped(&lines)
    };
    let commands = ["vault login 1.0", "docker push 8.0", "migrate.sh up 20.0", "kubectl apply -f k8s/web.yaml 2.0"];
    assert_eq!(activities(script("1f3a9c", 20.0, 0)), commands.map(|it| format!("command:{it}")));
    let lab = Lab::new();
    (0..5).for_each(|run| {
        _ = lab.write("past", script(&format!("a{run}"), 20.0 + f64::from(run), 3)).ok("update past --baseline b.yaml")
    });
    assert_eq!(lab.write("run", script("b7", 21.0, 0)).check("run"), "pass");
    assert_eq!(lab.write("run", script("b7", 70.0, 9)).check("run"), "fail: slower command:migrate.sh up");
    lab.write("container.log", script("b7", 21.0, 0).replace("Z ", "Z stderr F "))
        .run("extract container.log")
        .exits(2);
}

#[test]
fn gh_prints_the_job_and_the_step_before_each_line() {
    let log = stamped(&[(0.0, "##[group]Run ./deploy.sh"), (60.0, "Post job cleanup.")]);
    assert_eq!(
        activities(String::from_iter(log.lines().map(|line| format!("deploy\tUNKNOWN STEP\t{line}\n")))),
        activities(log)
    );
}

#[test]
fn a_table_of_events_gives_pulls_and_the_pod_that_is_stuck() {
    let table = "$ kubectl get events
LAST SEEN   TYPE      REASON             OBJECT                     MESSAGE
9m          Warning   FailedScheduling   pod/web-7c59f7b56c-b5v4j   0/1 nodes are available
8m          Normal    Scheduled          pod/web-7c59f7b56c-b5v4j   Successfully assigned shop/web-7c59f7b56c-b5v4j to a
7m10s       Normal    Pulled             pod/web-7c59f7b56c-b5v4j   Successfully pulled image \"web:1\" in 48.042s (49s including waiting)
7m          Warning   Unhealthy          pod/web-7c59f7b56c-b5v4j   Readiness probe failed
";
    assert_eq!(activities(table), ["image:web 48.0"]);
    let stuck = format!("{table}20s (x9 over 6m)   Warning   FailedMount   pod/db-0   secret \"keys\" not found\n");
    Lab::new()
        .write("events.txt", stuck)
        .run("check events.txt")
        .exits(1)
        .says("workload shop/db")
        .says("\"keys\" not found");
}

#[test]
fn what_was_pasted_reads_as_the_clean_file_does() {
    let (lab, made) = (Lab::new(), Made::upgrade(0.0, 5.0));
    let clean = lab.activities(&made.save(&lab, "clean"));
    let list = serde_json::json!({"apiVersion": "v1", "items": made.0, "kind": "List"});
    let (yaml, json) = (serde_yaml::to_string(&list).unwrap(), serde_json::to_string_pretty(&list).unwrap());
    let numbers_as_text = regex::Regex::new(r": (\d+|true|false)\b").unwrap();
    for text in [
        format!("me@laptop:~$ k get all -A -oyaml\n\n{yaml}me@laptop:~$ \n"),
        format!("# The objects\n\nAs they were:\n\n```yaml\n{yaml}```\n\nThat is all.\n"),
        format!("Objects:\n```json\n{json}\n```\n"),
        yaml.replace("  ", "\u{a0} ").replace("'True'", "True"),
        json.replace("  ", "\u{a0} "),
        numbers_as_text.replace_all(&json, ": \"$1\"").into(),
    ] {
        assert_eq!(lab.write("pasted", &text).activities("pasted"), clean, "{text}");
        lab.ok("check pasted");
    }
    for log in ["etcd.log", "kube-apiserver.log"] {
        lab.write(&format!("logs/{log}"), lab.read(&format!("samples/healthy/{log}")).replace(' ', "\u{a0}"));
    }
    lab.assert_same_milestones("logs", "samples/healthy");
}
