//! `record`: what it does to the command, when it stops waiting, and how a recording is read.

use std::io::Write;
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::apiserver::Apiserver;
use crate::cluster::stamp;
use crate::harness::{Lab, Ran, wait_until};
use crate::made::{DAY, Made, condition, verdict};

/// Returns once the script has begun.
pub fn start(lab: &Lab, flags: &str, script: &str) -> Child {
    lab.write("deploy.sh", format!("touch began\n{script}\n"));
    let mut record = lab.command(&format!("record {flags} -- sh deploy.sh"));
    record
        .env("DEPLOY_TOKEN", "hunter2-of-the-job")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let child = record.spawn().unwrap();
    wait_until(|| std::fs::remove_file(lab.path("began")).is_ok());
    child
}

pub fn end(child: Child) -> Ran {
    child.wait_with_output().unwrap().into()
}

/// The present, in the seconds of `Made`.
pub fn now() -> f64 {
    jiff::Timestamp::now().duration_since(stamp(0.0)).as_secs_f64()
}

pub fn old_cluster(lab: &Lab) -> Apiserver {
    let server = Apiserver::start(lab);
    server.put(Made::default().with(|made| made.release("db", 1, now() - DAY, 30.0)).0);
    server
}

/// A new Deployment, which is ready or has no pod yet.
fn web(is_ready: bool, made_at: f64) -> Vec<Value> {
    let mut made = Made::default();
    made.release("web", 1, made_at, now() - made_at);
    made.0.retain(|it| it["kind"] != "Secret" && (is_ready || it["kind"] != "Pod"));
    if !is_ready {
        made.last("Deployment")["status"] = json!({"observedGeneration": 1});
    }
    made.0
}

#[test]
fn the_command_keeps_its_input_its_output_and_its_status() {
    let lab = Lab::new();
    old_cluster(&lab);
    let mut child = start(&lab, "run", "cat; echo $DEPLOY_TOKEN; sleep 0.2; printf 'no space left' >&2; exit 7");
    child.stdin.take().unwrap().write_all(b"::add-mask::hunter2-later\nhunter2-later\n").unwrap();
    let ran = end(child).exits(7).says("bootgate: the deploy failed").says("it exited with status 7");
    assert_eq!(ran.stdout, "::add-mask::hunter2-later\nhunter2-later\nhunter2-of-the-job\n");
    assert!(ran.stderr.starts_with("no space left"));
    assert!(!lab.all_of("run").contains("hunter2") && !lab.all_of("run").contains("deploy.sh"));
    lab.run("check run").exits(1).says("last line: no space left");
    lab.run("record run -- true").exits(2).says("not an empty folder");
    lab.run("record other -- no-such-command").exits(127).says("cannot run no-such-command");
}

#[test]
fn the_command_runs_whatever_the_recording_lacks() {
    let lab = Lab::new();
    lab.ok("record none -- echo done").says("done");
    lab.run("check none").exits(3).says("no cluster was watched: there is no kubeconfig");
    lab.write("file", "").ok("record file/run -- echo done").says("done").says("is not recorded");

    let server = old_cluster(&lab);
    server.answer("/secrets", 403, "");
    lab.ok("record limited -- true");
    lab.ok("check limited").says("no right to watch them: secrets");
    server.answer("/deployments", 403, "");
    lab.ok("record refused -- true");
    lab.run("check refused").exits(3).says("may not watch deployments");
}

#[test]
fn a_full_disk_spoils_only_the_recording() {
    let lab = Lab::new();
    old_cluster(&lab);
    let script = format!("ulimit -f 16; exec {} record run -- seq 20000", env!("CARGO_BIN_EXE_bootgate"));
    let mut shell = std::process::Command::new("sh");
    let ran = Ran::from(
        shell.args(["-c", &script]).current_dir(lab.path("")).env("KUBECONFIG", "kubeconfig").output().unwrap(),
    );
    assert_eq!(ran.exits(0).stdout.lines().count(), 20_000);
    lab.run("check run").exits(3).says("console.log could not be written");
}

#[test]
fn a_signal_reaches_the_command_and_the_run_says_so() {
    let lab = Lab::new();
    old_cluster(&lab);
    let child = start(&lab, "run", "trap 'echo cleaned up; exit 0' TERM; touch armed; while :; do sleep 0.05; done");
    wait_until(|| lab.path("armed").exists());
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    end(child).exits(0).says("cleaned up");
    lab.run("check run").exits(1).says("it was cancelled by SIGTERM");

    let mut child = start(&lab, "killed", "cat");
    child.kill().and_then(|()| child.wait()).unwrap();
    lab.run("check killed").exits(3).says("was killed before its end");
}

#[test]
fn what_the_command_leaves_running_neither_holds_it_up_nor_dies() {
    let lab = Lab::new();
    let mut child = start(&lab, "run", "(until [ -e go ]; do sleep 0.05; done; echo late; touch lived) &");
    assert!(child.wait().unwrap().success());
    lab.write("go", "");
    wait_until(|| lab.path("lived").exists());
}

#[test]
fn it_waits_for_what_the_command_changed() {
    let lab = Lab::new();
    let server = old_cluster(&lab);
    let (child, made_at) = (start(&lab, "run", "cat"), now() + 1.0);
    server.put(web(false, made_at));
    let child = std::thread::spawn(|| end(child));
    std::thread::sleep(std::time::Duration::from_secs(3));
    assert!(!child.is_finished());
    server.put(web(true, made_at));
    child.join().unwrap().exits(0).says("bootgate: waiting for workload web/web");
    assert_eq!(verdict(&lab, "run"), "pass");
    let run = lab.timeline("run");
    assert_eq!((&run["window"], &run["activities"][1]["whole_seconds"]), (&json!("recording"), &Value::Null));
    assert_eq!(lab.activities("run").len(), 2, "the old release is not timed");
}

#[test]
fn what_is_still_pending_at_the_end_fails() {
    let lab = Lab::new();
    let server = old_cluster(&lab);
    let child = start(&lab, "run --wait 1s", "cat");
    server.put(web(false, now() + 1.0));
    end(child).exits(0).says("workload web/web never got ready");
    assert!(verdict(&lab, "run").starts_with("fail: failed workload:web/web"));
}

#[test]
fn a_kubeconfig_may_appear_while_it_runs() {
    let lab = Lab::new();
    let child = start(&lab, "run", "cat");
    let server = Apiserver::start(&lab);
    wait_until(|| server.requests().concat().contains("watch=true"));
    server.put(web(true, now()));
    end(child).exits(0);
    lab.ok("check run");
    lab.ok("extract run").says("workload:web/web");
}

#[test]
fn a_commit_that_nothing_takes_up_fails() {
    let lab = Lab::new();
    old_cluster(&lab);
    lab.ok("record run --revision 3f9c2e1 --wait 1s -- true");
    lab.run("check run").exits(1).says("Flux or Argo CD had not taken up the commit 3f9c2e1");
    lab.run("record other --revision main -- true").exits(2).says("give the commit's hash");
}

/// Each state with the time at which it was seen. The recording begins at zero.
fn recorded(states: Vec<(f64, Value)>) -> Lab {
    let line = |(at, mut state): (f64, Value)| {
        state["seenAt"] = stamp(at).to_string().into();
        format!("{state}\n")
    };
    let old = Made::default().with(|made| made.release("db", 1, -DAY, 30.0)).0.into_iter().map(|it| (-0.1, it));
    let lab = Lab::new();
    lab.write("run/changes.json", old.chain(states).map(line).collect::<String>());
    let recording = json!({"apiVersion": "bootgate/v1", "startedAt": stamp(0.0).to_string(), "hasWaited": true});
    lab.write("run/recording.json", recording.to_string());
    lab
}

fn deleted(object: &Value) -> Value {
    let metadata = json!({"namespace": object["metadata"]["namespace"], "name": object["metadata"]["name"]});
    json!({"apiVersion": object["apiVersion"], "kind": object["kind"], "metadata": metadata, "isDeleted": true})
}

#[test]
fn a_pod_may_be_seen_before_its_workload() {
    let made = Made::default().with(|made| made.release("web", 1, 1.0, 0.0));
    let states = made.0.into_iter().rev().zip([1.1, 1.2, 1.3, 1.4]).map(|(object, at)| (at, object));
    let lab = recorded(states.collect());
    lab.ok("extract run --explain").says("workload:web/web").says("recording.json: recording");
}

#[test]
fn a_stamp_stands_for_when_it_was_first_seen_whatever_the_clusters_clock_says() {
    for ahead in [0.0, 90.0, -90.0] {
        let mut made = Made::default();
        let pending = made.helm("web", 2, 1.0 + ahead, "pending-upgrade").clone();
        let deployed = made.helm("web", 2, 1.0 + ahead, "deployed").clone();
        let mut states = vec![(1.3, pending), (7.9, deployed.clone()), (50.0, deployed)];
        states.iter_mut().for_each(|(_, it)| it["clockAheadSeconds"] = ahead.into());
        assert_eq!(recorded(states).activities("run"), ["release:web/web 6.6"]);
    }
}

#[test]
fn a_hook_that_ended_outlives_its_deletion_and_a_pod_that_did_not_is_gone() {
    let mut made = Made::default();
    let hook = json!({"metadata": {"annotations": {"helm.sh/hook": "pre-upgrade"}}});
    let begun = made.add("batch/v1", "Job", "web/migrate", 1.0, hook).clone();
    let mut done = begun.clone();
    done["status"] =
        json!({"completionTime": crate::cluster::whole(4.0), "conditions": [condition("Complete", true, 4.0, "")]});
    let mut probe = made.pod("web/probe", ("Other", "probe"), 2.0, 3.0).clone();
    crate::made::crash(&mut probe, 3.0);
    let lab = recorded(vec![
        (1.2, begun),
        (3.1, probe.clone()),
        (4.5, done.clone()),
        (4.6, deleted(&done)),
        (5.0, deleted(&probe)),
    ]);
    assert_eq!(
        (lab.activities("run"), verdict(&lab, "run")),
        (vec!["workload:web/migrate 3.3".to_owned()], "pass".into())
    );
}

#[test]
fn a_resource_whose_condition_stays_true_is_timed_by_its_generation() {
    let state = |generation: u32, observed: u32| {
        let status = json!({"observedGeneration": observed, "conditions": [condition("Ready", true, -DAY, "")]});
        let rest = json!({"metadata": {"generation": generation}, "status": status});
        Made::default().add("example.com/v1", "Database", "db/main", -DAY, rest).clone()
    };
    let lab = recorded(vec![(-0.1, state(1, 1)), (2.0, state(2, 1)), (9.5, state(2, 2))]);
    assert_eq!(lab.activities("run"), ["resource:database/db/main 7.5"]);
    assert_eq!(
        verdict(&recorded(vec![(-0.1, state(1, 1)), (2.0, state(2, 1))]), "run"),
        "fail: failed resource:database/db/main"
    );
}
