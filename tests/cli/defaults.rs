//! With no setting at all, nothing passes wrongly, no run is lost and no secret is written.

use pulldown_cmark::{Event, Options, Parser};
use serde_json::{Value, json};

use crate::cluster::{Cluster, helm_secret, list, stamp};
use crate::harness::{Boot, Lab, history};

/// A run of one release, that many hours after the first.
fn save_release(lab: &Lab, hour: u32, took: f64) -> String {
    let start = f64::from(hour) * 3600.0;
    lab.write(&format!("run-{hour}"), list(&[helm_secret("db", start, start + took)]));
    format!("run-{hour}")
}

fn kept(lab: &Lab, file: &str) -> Vec<String> {
    let baseline: Value = serde_yaml::from_str(&lab.read(file)).unwrap();
    baseline["runs"].as_array().unwrap().iter().map(|run| run["run"]["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn the_runs_that_started_last_are_kept() {
    let lab = Lab::new();
    let runs: Vec<String> = (0..45).map(|hour| save_release(&lab, hour, 400.0 - f64::from(hour))).collect();
    let newest_first = runs.iter().rev().cloned().collect::<Vec<_>>().join(" ");
    for _ in 0..2 {
        lab.ok(&format!("update {newest_first} --baseline b.yaml"));
        assert_eq!(kept(&lab, "b.yaml"), runs[25..]);
    }
    lab.ok(&format!("update {} --baseline old.yaml", runs[10..30].join(" ")));
    lab.write("merged.yaml", lab.read("b.yaml")).ok("update --merge old.yaml --baseline merged.yaml");
    lab.ok("update --merge b.yaml --baseline old.yaml");
    assert_eq!([kept(&lab, "merged.yaml"), kept(&lab, "old.yaml")], [&runs[25..]; 2]);
}

#[test]
fn a_new_baseline_leaves_out_what_failed_unless_all_did() {
    let lab = Lab::new();
    lab.save("short", &Boot::recorded("samples/history/run-001").until("cilium.io"));
    lab.ok(&format!("update tests/logs/crash short {} --baseline b.yaml", history()))
        .says("crash is left out of the baseline: kube-apiserver was restarted")
        .says("short is left out of the baseline: it ends before");
    assert_eq!(kept(&lab, "b.yaml").len(), 10);
    assert!(lab.check("tests/logs/crash").starts_with("fail: restarted"));
    lab.ok("update tests/logs/crash --baseline always.yaml").lacks("left out");
    lab.run("update tests/logs/crash samples/cluster/pull-never-ends.tar.xz --baseline none.yaml").exits(2);
    assert!(!lab.path("none.yaml").exists());
}

#[test]
fn a_time_that_has_doubled_fails_until_it_is_mended_or_accepted() {
    let lab = Lab::new();
    let took = |hour: u32| 100.0 * 1.015_f64.powi(hour as i32);
    let is_refused = |hour: &u32| {
        lab.run(&format!("update {} --baseline b.yaml", save_release(&lab, *hour, took(*hour)))).status != 0
    };
    let red = (0..90).find(is_refused).unwrap();
    assert!((2.0..2.6).contains(&(took(red) / 100.0)), "{red}");
    lab.run(&format!("check run-{red} --baseline b.yaml")).exits(1).says("release:db/db has drifted");
    assert_eq!(lab.check(&save_release(&lab, 100, 100.0)), "pass");
    lab.write("s.yaml", "policy: {drift: note}").ok(&format!("check run-{red} --baseline b.yaml --scenario s.yaml"));
    lab.ok(&format!("update run-{red} --baseline b.yaml --accept"));
    assert_eq!(lab.check(&format!("run-{red}")), "pass");
}

#[test]
fn a_baseline_holds_runs_with_thousands_of_long_tasks() {
    let lab = Lab::new();
    let name = "with a long name, & more ".repeat(18);
    for run in 0..4 {
        let task = |number: u32| json!({"id": format!("task:{number} {name}"), "start_s": number + run, "end_s": number + run + 1, "seen_in": "ansible"});
        let tasks: Vec<Value> = (0..10_000).map(task).collect();
        lab.write(
            &format!("{run}.json"),
            format!(r#"{{"schema":1,"runs":[{}]}}"#, json!({"name": "a", "activities": tasks})),
        );
    }
    lab.ok("update 0.json 1.json 2.json 3.json --baseline b.yaml");
    assert!(lab.read("b.yaml").len() > 16 << 20);
    assert_eq!(lab.check("3.json"), "pass");
}

#[test]
fn a_run_that_was_not_read_in_full_is_whole_in_no_command() {
    let mut random = fastrand::Rng::with_seed(1);
    let lab = Cluster::small(2).lab(6, &mut random);
    let objects: Value = serde_json::from_str(&lab.read("past-0/objects.json")).unwrap();
    let yaml = serde_yaml::to_string(&objects).unwrap();
    let cut_short = &yaml[..yaml[..yaml.len() / 2].rfind("\n- ").unwrap() + 1];
    let partial: [&[u8]; 5] =
        [cut_short.as_bytes(), b"BZh91AY&SY", b"7z\xbc\xaf\x27\x1c", b"Salted__1234", b"\x8c\x0d\x04\x09\x03"];
    for file in partial {
        Cluster::small(2).write(&lab, "run", &mut random);
        lab.write("run/more", file);
        lab.run("check run --baseline b.yaml").exits(3).says("could not be read in full");
        lab.run("update run --baseline b.yaml --accept").exits(3);
        lab.ok("update run past-1 --baseline new.yaml --dry-run").says("run is left out of the baseline");
        lab.ok("trend run past-0 past-1").says("2 runs").says("run: it was not read in full");
        for command in ["profile run", "diff run past-0", "backtest run past-0 past-1"] {
            lab.run(command).exits(2).says("run: it was not read in full");
        }
        lab.ok("extract run --format openmetrics")
            .says(r#"outcome="not_read_in_full""#)
            .lacks("\nbootgate_deploy_seconds");
    }
}

#[test]
fn an_old_timeline_does_not_stand_in_for_logs_that_gave_nothing() {
    let lab = Lab::new().with_history();
    lab.write("run/timeline.json", lab.ok("extract samples/healthy --format json").stdout);
    assert_eq!(lab.check("run"), "pass");
    lab.write("run/etcd.log", "").run("check run --baseline b.yaml").exits(2).says("no milestone found");
}

#[test]
fn a_failed_deploy_is_marked_in_every_export() {
    let lab = Lab::new();
    let export = |format: &str| lab.ok(&format!("extract samples/cluster/pull-never-ends.tar.xz --format {format}"));
    export("openmetrics").says(r#"outcome="failed""#).lacks("\nbootgate_deploy_seconds");
    assert_eq!(export("otlp").json()["resourceSpans"][0]["scopeSpans"][0]["spans"][0]["status"]["code"], 2);
    export("perfetto").says("which failed");
    export("csv").says(",outcome,");
    lab.ok("profile samples/cluster/pull-never-ends.tar.xz").says("the run failed").lacks("the deploy took");
}

fn console(lines: &[&str]) -> String {
    lines.iter().enumerate().map(|(place, line)| format!("{:.6} {line}\n", stamp(10.0 * place as f64))).collect()
}

#[test]
fn a_baseline_holds_no_secret_and_an_old_one_loses_its_own() {
    let lab = Lab::new();
    let lines = ["##[group]Run echo hunter2 | docker login", "TASK [log in with --password hunter2] ***", "PLAY RECAP"];
    lab.write("run", console(&[&lines[..], &["Post job cleanup."]].concat()));
    lab.ok("update run --baseline b.yaml --label url=https://a:hunter2@example.com --label api_token=hunter2")
        .lacks("hunter2");
    assert!(!lab.read("b.yaml").contains("hunter2"));
    lab.write("b.yaml", lab.read("b.yaml").replace("--password …", "--password hunter2"));
    assert_eq!(lab.check("run"), "pass");
    lab.ok("update run --baseline b.yaml");
    assert!(!lab.read("b.yaml").contains("hunter2"));
}

#[test]
fn markdown_has_mentions_and_issues_only_as_code() {
    let lab = Lab::new();
    let task = "TASK [ask @a-team (#12), GH-3, o/r#4, `@b|c` or https://example.com/o/r/issues/5] ***";
    lab.write("before", console(&[task, "PLAY RECAP"])).write("after", console(&[task, "", "", "", "PLAY RECAP"]));
    let markdown = lab.ok("diff before after --report markdown=-").stdout;
    let (mut code, mut prose) = (String::new(), String::new());
    for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Code(text) => code += &text,
            Event::Text(text) => prose += &text,
            _ => {}
        }
    }
    for word in ["@a-team", "#12", "GH-3", "r#4", "`@b|c`", "issues/5"] {
        assert!(code.matches(word).count() == 2 && !prose.contains(word), "{word} in {markdown}");
    }
}

#[test]
fn a_slip_is_an_error() {
    let lab = Lab::new().with_history();
    lab.write("s.yaml", "# to do\n");
    lab.run("check samples/healthy --baseline b.yaml --scenario s.yaml").exits(2).says("s.yaml: it is empty");
    lab.run("update samples/slow --baseline typo.yaml --accept").exits(2).says("there is no such baseline");
    assert!(!lab.path("typo.yaml").exists());
    lab.write("runs/a", lab.ok("extract samples/healthy --format json --label variant=a").stdout);
    lab.run("trend runs --label varaint=a").exits(2).says("did you mean `variant`?");
    lab.run("trend runs --label variant=").exits(2).says("they have a");
}

#[test]
fn a_newer_kubelet_states_init_containers_and_may_skip_a_pod() {
    let line = |pod: &str| {
        format!(
            "{:.6} I0812 17:30:53.000000 9 tracker.go:148] \"Observed pod startup duration\" pod=\"shop/{pod}-0\" \
             podStartSLOduration=3 podStartE2EDuration=\"53s\" totalInitContainerRuntime=\"40s\"\n",
            stamp(53.0)
        )
    };
    let lab = Lab::new();
    lab.write("both", line("a") + &line("b")).write("one", line("a")).ok("update both --baseline b.yaml");
    assert_eq!(lab.timeline("one")["activities"][0]["causes_s"], json!({"pull": 10.0, "init": 40.0, "start": 3.0}));
    assert_eq!(lab.check("one"), "inconclusive: inconclusive workload:shop/b");
}

#[test]
fn the_newer_wordings_of_etcd_containerd_and_cri_o() {
    let lab = Lab::new();
    let probe = r#"Health check error","path":"/readyz"#;
    let etcd = (0..20).fold(Boot::healthy().only("etcd.log"), |boot, _| boot.ending("etcd.log", 5.0, 'E', probe));
    lab.save("etcd", &etcd).ok("extract etcd").says("etcd is not healthy");

    let logrus = |at, fields: &str| format!("time=\"{:.6}\" level=info msg={fields}\n", stamp(at));
    let booted =
        logrus(0.0, r#""starting containerd" version=2.1.0"#) + &logrus(0.1, r#""containerd successfully booted""#);
    lab.write("containerd", booted + "containerd: load required plugin io.containerd.grpc.v1.cri: no snapshotter\n");
    lab.ok("extract containerd").says("containerd exited").says("no snapshotter");

    let id = "ab".repeat(32);
    lab.write(
        "crio",
        logrus(0.0, r#""Pulling image: a.io/b:1" id=1"#) + &logrus(4.0, &format!(r#""Pulled image: {id}" id=1"#)),
    );
    assert_eq!(lab.timeline("crio")["activities"][0]["facts"], json!({"tag": "1", "id": id}));
}
