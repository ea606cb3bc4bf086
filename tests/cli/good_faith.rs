//! Nothing that a team does in good faith loses a run, blinds a step or leaks a secret.

use crate::deploy::Deploy;
use crate::harness::{APISERVER, Boot, Lab};

fn keystone(deploy: &Deploy, times: f64) -> Deploy {
    deploy.slowed("keystone", |wait| wait * times)
}

const SLOW_KEYSTONE: &str = "fail: slower service:keystone/s0";

#[test]
fn a_slowdown_that_was_accepted_and_reverted_leaves_a_tight_limit() {
    let (lab, deploy, mut random) = Lab::with_deploy(20);
    lab.ok(&format!(
        "update {} --baseline b.yaml --accept",
        lab.runs("slow", 3, || keystone(&deploy, 8.0).log(&mut random))
    ));
    lab.ok(&format!("update {} --baseline b.yaml", lab.runs("fast", 3, || deploy.log(&mut random))));
    assert_eq!(lab.check_log(keystone(&deploy, 2.2).log(&mut random)), SLOW_KEYSTONE);
}

#[test]
fn one_slow_run_does_not_set_a_new_steps_limit() {
    let (lab, deploy, mut random) = Lab::with_deploy(20);
    for wait in [20.0, 21.0, 900.0, 19.0, 20.0, 22.0] {
        lab.write("run", deploy.ending_with("last", wait).log(&mut random)).ok("update run --baseline b.yaml");
    }
    assert_eq!(lab.check_log(deploy.ending_with("last", 90.0).log(&mut random)), "fail: slower service:last/s0");
}

#[test]
fn a_deploy_that_hung_is_accepted_only_by_name_and_a_last_chart_that_is_gone_at_once() {
    let (lab, deploy, mut random) = Lab::with_deploy(10);
    lab.write("hung", deploy.with(|charts| charts.truncate(12)).log(&mut random));
    lab.run("check hung --baseline b.yaml").exits(1).lacks("--accept");
    lab.run("update hung --baseline b.yaml --accept").exits(1).says("--only");
    lab.write("less", deploy.without("horizon").log(&mut random)).run("check less --baseline b.yaml").says("--accept");
    lab.ok("update less --baseline b.yaml --accept");
    lab.ok("update hung --baseline b.yaml --accept --only service:keycloak/s0");
    assert_eq!(lab.check("hung"), "pass");
}

#[test]
fn accepting_one_fatal_exit_allows_no_other() {
    let lab = Lab::new().with_history();
    let dying_of = |name, error| lab.save(name, &Boot::healthy().ending(APISERVER, 1.0, 'F', error));
    dying_of("one", "lost 10.0.0.1:2379").run("check one --baseline b.yaml").exits(1).lacks("--accept");
    lab.run("update one --baseline b.yaml --accept").exits(1);
    lab.ok("update one --baseline b.yaml --accept --only apiserver.started");
    assert!(!lab.read("b.yaml").contains("lost"));
    assert_eq!(dying_of("same", "lost 10.0.0.77:2379").check("same"), "pass");
    assert_eq!(dying_of("other", "out of file handles").check("other"), "fail: restarted apiserver.started");
}

#[test]
fn a_merge_takes_the_scenario_that_was_set_later() {
    let lab = Lab::new().with_history();
    ["a", "b", "c"].iter().for_each(|name| _ = lab.write(&format!("s/{name}.yaml"), "policy: {floor: 1s}"));
    let merge = |ours: &str, theirs: &str| {
        lab.write("theirs.yaml", lab.read("b.yaml"))
            .ok(&format!("update --baseline theirs.yaml --scenario s/{theirs}.yaml"));
        if !ours.is_empty() {
            lab.ok(&format!("update --baseline b.yaml --scenario s/{ours}.yaml"));
        }
        lab.run("update --merge theirs.yaml --baseline b.yaml")
    };
    merge("", "a").exits(0).says("+# Scenario: s/a.yaml");
    merge("", "b").exits(0).says("+# Scenario: s/b.yaml");
    merge("c", "b").exits(0).says("no change");
    lab.write("s/d.yaml", "policy: {floor: 2s}").write("s/e.yaml", "policy: {floor: 3s}");
    merge("d", "e").exits(2).says("choose with --scenario");
}

#[test]
fn a_merge_keeps_each_sides_drop() {
    for (dropping, other) in [("b.yaml", "theirs.yaml"), ("theirs.yaml", "b.yaml")] {
        let (lab, deploy, mut random) = (Lab::new(), Deploy::openstack(), fastrand::Rng::with_seed(1));
        let runs = lab.runs("past", 10, || deploy.log(&mut random));
        lab.write("bad", keystone(&deploy, 1.9).log(&mut random)).ok(&format!("update {runs} bad --baseline b.yaml"));
        lab.write("theirs.yaml", lab.read("b.yaml")).ok(&format!("update --drop bad --baseline {dropping}"));
        lab.write("new", deploy.log(&mut random)).ok(&format!("update new --baseline {other}"));
        lab.ok("update --merge theirs.yaml --baseline b.yaml");
        assert!(lab.read("b.yaml").contains(r#""name":"new""#) && !lab.read("b.yaml").contains(r#""name":"bad""#));
    }
}

#[test]
fn a_merge_keeps_what_each_side_accepted_even_from_one_run() {
    let (lab, deploy, mut random) = Lab::with_deploy(10);
    let horizon = |deploy: &Deploy| deploy.slowed("horizon", |wait| wait * 4.0);
    let (first, both) = (lab.read("b.yaml"), horizon(&keystone(&deploy, 6.0)));
    lab.write("ours", keystone(&deploy, 6.0).log(&mut random)).write("theirs", horizon(&deploy).log(&mut random));
    lab.write("both", both.log(&mut random));
    for [ours, theirs] in [["ours", "theirs"], ["both --only service:keystone/s0", "both --only service:horizon/s0"]] {
        lab.write("b.yaml", &first).ok(&format!("update {ours} --accept --baseline b.yaml"));
        lab.write("theirs.yaml", &first).ok(&format!("update {theirs} --accept --baseline theirs.yaml"));
        lab.ok("update --merge theirs.yaml --baseline b.yaml");
        assert_eq!(lab.check_log(both.log(&mut random)), "pass", "{ours}");
        assert_eq!(lab.check_log(keystone(&both, 2.2).log(&mut random)), SLOW_KEYSTONE);
        lab.ok("update --merge theirs.yaml --baseline b.yaml").says("no change");
    }
}

#[test]
fn an_accept_is_short_on_the_terminal_and_has_no_long_line_in_the_file() {
    let lab = Lab::new();
    lab.write("b.yaml", lab.read("baselines/cluster.yaml"));
    let shown = lab
        .ok("update samples/cluster/slow-image.tar.xz --baseline b.yaml --accept")
        .says("image 127.0.0.1:5000/certs")
        .stdout;
    assert!(shown.len() < 2000, "{shown}");
    assert!(lab.read("b.yaml").lines().all(|line| line.len() < 600));
}

#[test]
fn a_report_replaces_only_a_report() {
    let lab = Lab::new().with_history();
    lab.save("run", &Boot::healthy()).write("run/notes", "mine").write("other.yaml", lab.read("b.yaml"));
    lab.write("base", "policy: {floor: 2s}").write("s.yaml", "extends: base");
    for path in ["run/etcd.log", "run/notes", "base", "other.yaml"] {
        let before = lab.read(path);
        lab.run(&format!("check run --baseline b.yaml --scenario s.yaml --report html={path}"))
            .exits(2)
            .says("a path of its own");
        assert_eq!(lab.read(path), before);
    }
    for format in ["html", "json", "junit", "markdown", "github"] {
        let report = format!("--report {format}=run/report");
        lab.ok(&format!("check run --baseline b.yaml {report}"));
        lab.ok(&format!("check run --baseline b.yaml {report}"));
        lab.run(&format!("check run --baseline absent.yaml {report}")).exits(2);
        assert_eq!(lab.read("run/report"), "", "an error leaves no green {format}");
    }
}

#[test]
fn an_update_removes_what_a_killed_one_left() {
    let lab = Lab::new().with_history();
    lab.write(".bootgateAb3xYz", "# A bootgate base").write(".bootgateignore", "mine");
    lab.ok("update samples/healthy --baseline b.yaml");
    assert!(!lab.path(".bootgateAb3xYz").exists() && lab.path(".bootgateignore").exists());
}

#[test]
fn a_key_that_means_nothing_gets_a_warning() {
    let lab = Lab::new();
    lab.write("s.yaml", "milestones:\n- id: a\n  literal: b\n  timed: true\n");
    lab.ok("extract samples/healthy --scenario s.yaml").says("warning: s.yaml:4: `timed` means nothing");
    for scenario in ["kubernetes", "kubeadm", "k3s", "openstack", "highly-available"] {
        lab.ok(&format!("extract samples/healthy --scenario scenarios/{scenario}.yaml")).lacks("warning");
    }
}

#[test]
fn neither_a_quote_nor_an_id_holds_a_secret() {
    let lab = Lab::new();
    lab.write("s.yaml", r"milestones: [{id: 'fetched:{url}', regex: 'fetched (?<url>\S+)'}]");
    let boot = Boot::healthy().ending(APISERVER, 1.0, 'I', "fetched https://store.example/x?sig=hunter2");
    lab.save("run", &boot.ending(APISERVER, 1.0, 'F', "connect root:hunter2@tcp(db:3306)/k3s"));
    lab.ok("extract run --scenario s.yaml")
        .says("fetched:https://store.example/x?sig=…")
        .says("@tcp(db:3306)")
        .lacks("hunter2");
}

#[test]
fn deep_brackets_are_refused_wherever_a_quote_stands() {
    let lab = Lab::new();
    for opening in ["policy: [a-'b, ", "a: \"]]]\"\npolicy: ", "policy:\n  # it's\n  - "] {
        lab.write("s.yaml", format!("{opening}{}", "[".repeat(1_000_000)));
        lab.run("extract samples/healthy --scenario s.yaml").exits(2).says("brackets nest deeper");
    }
}
