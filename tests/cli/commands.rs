//! Each command's stdout, stderr and exit status.

use insta::assert_snapshot;

use crate::harness::{APISERVER, Boot, Lab, Ran, history};

const SAMPLE: &str = "--baseline baselines/sample.yaml";

#[test]
fn extract() {
    let lab = Lab::new();
    assert_snapshot!("extract", lab.run("extract samples/healthy"));
    assert_snapshot!("extract_explain", lab.run("extract tests/logs/k8s-1.33-three-etcd --explain"));
    lab.save("short", &Boot::healthy().until("gateway.networking"));
    assert_snapshot!("extract_json", format!("{:#}", lab.timeline("short")));
    assert_snapshot!("extract_csv", lab.run("extract short --format csv"));
}

#[test]
fn check() {
    let lab = Lab::new();
    lab.save("slow-election", &Boot::healthy().delayed("is starting a new election", 3.0));
    for (name, run) in [
        ("healthy", "samples/healthy"),
        ("slow_election", "slow-election"),
        ("slow_step", "samples/slow"),
        ("missing_crd", "tests/logs/missing-crd"),
        ("added_chart", "tests/logs/added-chart"),
        ("crash", "tests/logs/crash"),
        ("slow_disk", "tests/logs/slow-disk"),
        ("all", "samples/slow --all"),
        ("several", "samples/healthy nowhere samples/slow samples/healthy/etcd.log"),
    ] {
        assert_snapshot!(format!("check_{name}"), lab.run(&format!("check {run} {SAMPLE}")));
    }
    let mut json = lab.run(&format!("check samples/slow {SAMPLE} --format json")).runs().remove(0);
    json["steps"].as_array_mut().unwrap().truncate(1);
    assert_snapshot!("check_json", format!("{json:#}"));
}

#[test]
fn diff() {
    let lab = Lab::new();
    assert_snapshot!("diff", lab.run("diff samples/healthy samples/slow"));
    assert_snapshot!("diff_structure", lab.run("diff tests/logs/missing-crd tests/logs/added-chart"));
    lab.run("diff samples/healthy samples/slow --exit-code").exits(1);
    lab.run("diff samples/healthy samples/healthy/etcd.log --exit-code").exits(3);
    lab.run("diff samples/healthy nowhere").exits(2);
    lab.run("diff samples/healthy").exits(2);
}

#[test]
fn update() {
    let lab = Lab::new();
    assert_snapshot!("update_creates", lab.run("update samples/history/run-001 --baseline b.yaml"));
    assert_snapshot!("baseline", lab.read("b.yaml"));
    let lab = Lab::new().with_history();
    assert_snapshot!("update_adds", lab.run("update samples/healthy --baseline b.yaml"));
    assert_snapshot!("update_refuses", lab.run("update samples/slow --baseline b.yaml"));
    assert_snapshot!("update_accepts", lab.run("update samples/slow --baseline b.yaml --accept --reason larger-image"));
}

#[test]
fn backtest() {
    assert_snapshot!(Lab::new().run(&format!("backtest {} samples/slow", history())));
    Lab::new().run("backtest samples/slow samples/slow").exits(2).says("two or more different runs");
}

#[test]
fn every_help_has_an_example() {
    for command in ["", "extract", "check", "diff", "update", "backtest", "collect", "schema", "completions"] {
        Lab::new().ok(&format!("{command} --help")).says("Example:\n  bootgate ");
    }
    Lab::new().ok("completions zsh").says("--baseline");
}

#[test]
fn bad_input_gets_the_path_the_cause_and_the_remedy() {
    let lab = Lab::new();
    let baseline = lab.read("baselines/sample.yaml");
    lab.write("notes.txt", "no log here\n").write("broken.yaml", "format: 1\nruns: [\n");
    lab.write("later.yaml", baseline.replace("format: 4", "format: 5\nnovelty: true"));
    lab.write("cut.yaml", &baseline[..baseline.rfind("- run:").unwrap()]);
    lab.write("two.json", lab.ok("extract samples/healthy samples/slow --format json").stdout);
    lab.write("later.json", r#"{"schema": 2, "runs": [3]}"#);
    let commands = [
        "extract nowhere",
        "extract notes.txt",
        "extract two.json",
        "extract later.json",
        "extract samples/history",
        "check samples/healthy --baseline none.yaml",
        "check samples/healthy --baseline broken.yaml",
        "check samples/healthy --baseline later.yaml",
        "check samples/healthy --baseline cut.yaml",
        "update samples/healthy --baseline later.yaml",
        "update samples/healthy nowhere --baseline new/b.yaml",
    ];
    let errors = commands.map(|command| {
        let ran = lab.run(command).exits(2);
        assert_eq!(ran.stdout, "");
        format!("$ bootgate {command}\n{}", ran.stderr)
    });
    assert_snapshot!(errors.join("\n"));
    assert!(!lab.path("new").exists() && lab.read("later.yaml").contains("novelty"));
}

#[test]
fn an_error_outranks_a_fail_which_outranks_inconclusive() {
    let status = |runs| Lab::new().run(&format!("check {runs} {SAMPLE}")).status;
    assert_eq!(status("samples/healthy samples/healthy/etcd.log"), 3);
    assert_eq!(status("samples/healthy/etcd.log samples/slow"), 1);
    let runs = Lab::new().run(&format!("check samples/slow nowhere {SAMPLE} --format json")).exits(2).runs();
    assert_eq!((&runs[0]["verdict"], &runs[1]["name"]), (&"fail".into(), &"nowhere".into()));
    assert!(runs[1]["error"].is_string());
}

#[test]
fn a_saved_timeline_gets_the_verdict_of_its_logs() {
    let lab = Lab::new();
    for run in ["samples/healthy", "samples/slow", "tests/logs/crash", "tests/logs/slow-disk", "samples/slow/etcd.log"]
    {
        lab.write("saved.json", lab.ok(&format!("extract {run} --format json")).stdout);
        let [mut logs, saved] =
            [run, "saved.json"].map(|run| lab.run(&format!("check {run} {SAMPLE} --format json")).runs());
        if let Some(command) = logs[0].get_mut("confirm_with") {
            *command = command.as_str().unwrap().replace(run, "saved.json").into();
        }
        assert_eq!(logs, saved);
    }
}

#[test]
fn standard_input_is_a_run() {
    let lab = Lab::new();
    let log = std::fs::File::open(lab.path("samples/healthy").join(APISERVER)).unwrap();
    Ran::from(lab.command("extract -").stdin(log).output().unwrap()).exits(0).says("service:apps/web").says("stdin:1");
}

#[test]
fn the_output_does_not_depend_on_the_threads() {
    let lab = Lab::new();
    let command = format!("check {} tests/logs/crash nowhere tests/logs {SAMPLE} --format json", history());
    let [one, many] =
        ["1", "8"].map(|threads| lab.command(&command).env("RAYON_NUM_THREADS", threads).output().unwrap());
    assert_eq!(one, many);
}

#[test]
fn colour_is_for_terminals_and_no_color_wins() {
    let lab = Lab::new();
    let has_colour = |variables: &[(&str, &str)]| {
        let mut command = lab.command(&format!("check samples/slow {SAMPLE}"));
        command.env_remove("NO_COLOR").envs(variables.iter().copied()).output().unwrap().stdout.contains(&0x1b)
    };
    assert!(!has_colour(&[]));
    assert!(has_colour(&[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}
