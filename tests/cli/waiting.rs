//! What `record` shows while it waits, and what it keeps to itself.

use std::fs::File;
use std::io::Read;
use std::process::Stdio;
use std::sync::{Arc, Mutex};

use rustix::fs::{Mode, OFlags};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{Winsize, tcsetwinsize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::harness::{Lab, wait_until};
use crate::made::{DAY, Made};
use crate::record::{end, now, old_cluster, start};

#[test]
fn the_table_fits_a_terminal_and_leaves_nothing_behind() {
    for columns in [60, 200] {
        let lab = Lab::new();
        let server = old_cluster(&lab);
        let ours = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        grantpt(&ours).and_then(|()| unlockpt(&ours)).unwrap();
        let theirs =
            rustix::fs::open(ptsname(&ours, []).unwrap(), OFlags::RDWR | OFlags::NOCTTY, Mode::empty()).unwrap();
        tcsetwinsize(&theirs, Winsize { ws_row: 24, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();

        let mut record = lab.command("record run --settle 0 -- sh deploy.sh");
        lab.write("deploy.sh", "echo deploying; touch began; cat");
        record.env("TERM", "xterm").stdin(Stdio::piped()).stdout(theirs.try_clone().unwrap()).stderr(theirs);
        let mut child = record.spawn().unwrap();
        let terminal = Arc::new(Mutex::new(vt100::Parser::new(24.try_into().unwrap(), columns.try_into().unwrap(), 0)));
        let (fed, mut ours, mut bytes) = (terminal.clone(), File::from(ours), [0; 4096]);
        std::thread::spawn(move || {
            while let Ok(length @ 1..) = ours.read(&mut bytes) {
                fed.lock().unwrap().process(&bytes[..length]);
            }
        });
        let screen = || Vec::from_iter(terminal.lock().unwrap().screen().rows(0, columns));
        wait_until(|| lab.path("began").exists());

        let made_at = now() + 1.0;
        let healthy = Made::default().with(|made| made.release("web", 1, made_at, 1.0));
        let mut stuck = healthy.clone().with(|made| made.stuck(made_at));
        let message = format!("no image is called {}, we fear", "nginx-".repeat(12));
        stuck.last("Pod")["status"]["containerStatuses"][0] =
            json!({"name": "main", "state": {"waiting": {"reason": "ErrImagePull", "message": message}}});
        server.put(stuck.0);
        let table = || Vec::from_iter(screen().into_iter().skip_while(|row| !row.contains("waiting for")));
        wait_until(|| screen().concat().contains("cannot get its image") && table().concat().contains("ErrImagePull"));
        let mut rows = Vec::new();
        wait_until(|| {
            rows = table();
            rows.len() > 2 && rows[2].contains("ErrImagePull") && rows[2].ends_with(['…', 'r'])
        });
        assert!(rows[1].ends_with("workload web/web"), "{rows:#?}");
        assert_eq!(rows[2].ends_with("we fear"), columns == 200, "{rows:#?}");
        assert!(rows[3].is_empty(), "a row of the table has wrapped: {rows:#?}");

        server.put(healthy.0);
        wait_until(|| screen().concat().contains("no longer reports"));
        drop(child.stdin.take());
        assert!(child.wait().unwrap().success());
        wait_until(|| table().is_empty());
        assert_eq!(screen()[0], "deploying");
        assert_eq!(screen().concat().matches("cannot get its image").count(), 1);
    }
}

const PLACES: [&str; 5] = ["variable", "argument", "config-map", "secret", "annotation"];

/// It looks like no password, so that only leaving it out can hide it.
fn planted(place: &str, revision: u32) -> String {
    format!("quiet-{place}-number-{revision}")
}

fn with_secrets(revision: u32, start: f64) -> Vec<Value> {
    let [variable, argument, config, secret, annotation] = PLACES.map(|place| planted(place, revision));
    let container = json!({
        "name": "main", "image": "example.com/app:1", "args": [argument],
        "env": [{"name": "QUEUE", "value": variable}], "envFrom": [{"configMapRef": {"name": "settings"}}],
    });
    let template = json!({"metadata": {"annotations": {"note": annotation}}, "spec": {"containers": [container]}});
    let mut made = Made::default();
    made.release("web", revision, start, 0.0);
    for kind in ["Deployment", "ReplicaSet"] {
        made.last(kind)["spec"]["template"] = template.clone();
    }
    made.last("Pod")["spec"] = template["spec"].clone();
    made.last("Pod")["metadata"]["annotations"] = template["metadata"]["annotations"].clone();
    made.last("Secret")["data"] = json!({"release": secret});
    made.add("v1", "ConfigMap", "web/settings", -DAY, json!({"data": {"mode": config}}));
    made.0
}

#[test]
fn what_changed_is_named_and_no_value_nor_its_hash_is_kept() {
    let lab = Lab::new();
    let server = old_cluster(&lab);
    server.put(with_secrets(2, now() - DAY));
    let child = start(&lab, "out/run --settle 0", "cat");
    server.put(with_secrets(3, now() + 1.0));
    let recorded = end(child).exits(0);
    let collected = lab.ok("collect out/collected");
    let reports = ["html", "markdown", "junit", "json", "github"].map(|it| format!("--report {it}=out/{it}")).join(" ");
    let checked = lab.ok(&format!("check out/run --all --save out/timeline.json {reports}"));
    let checked = checked.says("variable QUEUE").says("arguments").says("annotation note").says("key mode");
    let from_one_state = lab.ok("check out/collected --all").says("variable QUEUE");

    let all = format!("{recorded}{collected}{checked}{from_one_state}{}", lab.all_of("out"));
    for secret in PLACES.iter().flat_map(|place| [planted(place, 2), planted(place, 3)]) {
        let hash: String = Sha256::digest(&secret)[..4].iter().map(|byte| format!("{byte:02x}")).collect();
        assert!(!all.contains(&secret) && !all.contains(&hash), "{secret}");
    }
    // Nor is there a hash of any other sort: nothing that is saved of an object is a long run of digits or hex.
    let like_a_hash = regex::Regex::new(r#"[":][0-9a-f]{12,}"#).unwrap();
    assert_eq!(like_a_hash.find(&lab.read("out/run/changes.json")).map(|it| it.as_str()), None);
}
