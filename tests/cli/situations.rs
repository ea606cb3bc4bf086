//! Everyday situations, each with its right answer.

use fastrand::Rng;

use crate::deploy::{Deploy, normal};
use crate::harness::{APISERVER, Boot, Lab, seconds};

fn passes(lab: &Lab, runs: &str) -> usize {
    lab.verdicts(&format!("check {runs} --baseline b.yaml")).iter().filter(|verdict| *verdict == "pass").count()
}

#[test]
fn one_odd_run_is_named_and_makes_no_other_look_short() {
    let (lab, deploy, mut random) = (Lab::new(), Deploy::openstack(), Rng::with_seed(1));
    let runs = lab.runs("past", 10, || deploy.log(&mut random));
    lab.write("past-4", deploy.ending_with("debug", 40.0).log(&mut random));
    lab.ok(&format!("update {runs} --baseline b.yaml")).says("past-4 stands out (no other run has service:debug/s0)");
    assert_eq!(lab.check_log(deploy.log(&mut random)), "pass");
}

#[test]
fn two_charts_swap_whichever_of_them_a_wait_belongs_to() {
    let (lab, deploy, mut random) = Lab::with_deploy(20);
    let first = deploy.place("queue");
    let waits = [0, 1, 2].map(|next| deploy.charts[first + next].wait);
    for order in [[1, 0, 2], [0, 2, 1], [0, 1, 2]] {
        let swapped = deploy.with(|charts| {
            charts.swap(first, first + 1);
            (0..3).for_each(|next| charts[first + next].wait = waits[order[next]]);
        });
        lab.write("run", swapped.log(&mut random)).ok("check run --baseline b.yaml").says("in another order");
    }
}

#[test]
fn a_slow_step_on_one_of_four_branches_is_no_change_of_order() {
    let (lab, mut random) = (Lab::new(), Rng::with_seed(1));
    let deploy = Deploy::of((0..20).map(|number| (format!("c{number}"), f64::from(10 + number * 17 % 50), 1)));
    lab.baseline_of(20, || deploy.log_in_branches(4, &mut random));
    for chart in &deploy.charts {
        let slow = deploy.slowed(&chart.name, |wait| wait * 5.0).log_in_branches(4, &mut random);
        assert_eq!(lab.check_log(slow), format!("fail: slower service:{}/s0", chart.name));
    }
}

#[test]
fn what_waits_only_for_the_start_is_timed_from_there() {
    let (lab, deploy, mut random) = (Lab::new(), Deploy::fan_out(60), Rng::with_seed(1));
    lab.baseline_of(10, || deploy.log_in_branches(60, &mut random));
    assert!(passes(&lab, &lab.runs("healthy", 50, || deploy.log_in_branches(60, &mut random))) >= 49);
    lab.write("run", deploy.slowed("c30", |wait| wait * 2.0).log_in_branches(60, &mut random));
    lab.run("check run --baseline b.yaml")
        .exits(1)
        .says("service:default/kubernetes → service:c30/s0")
        .lacks("inherit");
}

#[test]
fn a_namespace_with_another_name_in_each_run_is_one_milestone() {
    for names in [["pr-1201", "pr-1202", "pr-1207", "pr-1210"], ["otter", "red-panda", "heron", "newt"]] {
        let (lab, deploy, mut random) = (Lab::new(), Deploy::openstack(), Rng::with_seed(1));
        let mut past = names.iter();
        lab.baseline_of(3, || deploy.ending_with(past.next().unwrap(), 30.0).log(&mut random));
        let mut check = |deploy: &Deploy| lab.check_log(deploy.log(&mut random));
        assert_eq!(check(&deploy.ending_with(names[3], 30.0)), "pass");
        assert_eq!(check(&deploy.ending_with(names[3], 900.0)), format!("fail: slower service:{}/s0", names[3]));
        assert!(check(&deploy).starts_with("fail: missing service:"));
    }
}

#[test]
fn what_tests_make_afterwards_is_not_the_deploy() {
    let (lab, deploy, mut random) = (Lab::new(), Deploy::openstack(), Rng::with_seed(1));
    let mut log = |pace: f64| {
        let mut tested = deploy.with(|charts| charts.iter_mut().for_each(|chart| chart.wait *= pace));
        for test in random.clone().choose_multiple(["dns", "udp", "port", "proxy", "mesh", "edge"], random.usize(2..6))
        {
            tested = tested.ending_with(&format!("{test}-test"), -60.0 * (1.0 - random.f64()).ln());
        }
        tested.log(&mut random)
    };
    lab.baseline_of(20, || log(1.0));
    assert!(passes(&lab, &lab.runs("healthy", 40, || log(1.0))) >= 39);
    assert_eq!(passes(&lab, &lab.runs("slow", 10, || log(1.35))), 0);
    lab.ok("check healthy-0 --baseline b.yaml").lacks("new at its end");
}

#[test]
fn a_new_chart_is_blamed_whether_it_waits_before_its_service_or_after() {
    let (lab, deploy, mut random) = Lab::with_deploy(20);
    let waits_after = deploy.adding("new", 2.0, "keystone").slowed("keystone", |wait| wait + 60.0);
    for changed in [deploy.adding("new", 60.0, "keystone"), waits_after] {
        assert_eq!(lab.check_log(changed.log(&mut random)), "fail: added service:new/s0");
    }
}

#[test]
fn stated_waits_and_tolerances_are_judged_in_a_deploy_with_no_order() {
    let (lab, mut random) = (Lab::new(), Rng::with_seed(1));
    let apps = ["a", "b", "c", "d", "e", "f", "g", "h"];
    let deploy =
        Deploy::of(apps.iter().flat_map(|app| [(format!("{app}-begun"), 0.0, 1), (format!("{app}-up"), 40.0, 1)]));
    let mut log = |deploy: &Deploy| {
        deploy.log_with(&mut random, |random, chart, now| match chart.name.ends_with("begun") {
            true => 1.0 + 200.0 * random.f64(),
            false => now + chart.wait * (0.05 * normal(random)).exp(),
        })
    };
    let waits = apps.map(|app| format!("'service:{app}-up/s0': ['service:{app}-begun/s0']")).join(", ");
    lab.write("s.yaml", format!("policy: {{waits: {{{waits}}}, tolerances: {{'service:h-up/s0': 8s}}}}"));
    lab.ok(&format!("update {} --baseline b.yaml --scenario s.yaml", lab.runs("past", 20, || log(&deploy))));
    assert!(passes(&lab, &lab.runs("healthy", 20, || log(&deploy))) >= 19);
    for (app, more) in [("a-up", 60.0), ("e-up", 60.0), ("h-up", 13.0)] {
        assert_eq!(
            lab.check_log(log(&deploy.slowed(app, |wait| wait + more))),
            format!("fail: slower service:{app}/s0")
        );
    }
}

#[test]
fn a_demand_that_nothing_meets_fails_and_names_the_nearest_valid_id() {
    let (lab, deploy, mut random) = Lab::with_deploy(10);
    lab.write("run", deploy.ending_with("late", 600.0).log(&mut random)).ok("check run --baseline b.yaml");
    for (policy, words) in [
        ("deadlines: {apiserver.servng: 1m}", "did you mean `apiserver.serving`?"),
        ("deadlines: {spna: 1h}", "did you mean `span`?"),
        ("required: [services:apps/never]", "did you mean `service:apps/never`?"),
        ("deadlines: {service:apps/cache: 1h}", "missing  service:apps/cache, which the scenario demands\n\n"),
        ("required: ['crd:longhorn.*']", "missing  crd:longhorn.*, which the scenario demands\n\n"),
        ("deadlines: {span: 18m}", "look first at service:late/s0"),
    ] {
        lab.write("s.yaml", format!("policy: {{{policy}}}"));
        lab.run("check run --baseline b.yaml --scenario s.yaml").exits(1).says(words);
    }
}

#[test]
fn a_version_newer_than_the_rules_is_no_excuse_for_a_rule_that_still_matches() {
    let (lab, mut random) = (Lab::new(), Rng::with_seed(1));
    let deploy = Deploy { version: "1.99.0", ..Deploy::openstack() };
    lab.baseline_of(10, || deploy.log(&mut random));
    assert_eq!(lab.check_log(deploy.without("secretgen").log(&mut random)), "fail: missing service:secretgen/s0");
}

#[test]
fn a_clock_that_steps_back_hides_no_slow_step() {
    let (lab, boot) = (Lab::new().with_history(), Boot::healthy().only(APISERVER));
    let from = boot.time_of("apps/mysql");
    let stepped = boot.retimed(|_, time| if time >= from { time - seconds(5.0) } else { time });
    lab.save("run", &Boot::healthy()).save("run", &stepped);
    lab.run("check run --baseline b.yaml")
        .exits(3)
        .says("kube-apiserver's clock stepped back")
        .says("not judged: service:apps/mysql");
    lab.ok("extract run").says("problem  kube-apiserver's clock stepped back");
}

#[test]
fn a_scheduler_or_controller_manager_that_dies_fails_the_run() {
    let lab = Lab::new();
    lab.save("healthy", &Boot::full()).ok("update healthy --baseline b.yaml");
    for component in ["kube-scheduler", "kube-controller-manager"] {
        lab.save("run", &Boot::full().ending(&format!("{component}.log"), 60.0, 'F', "leaderelection lost"));
        assert_eq!(lab.check("run"), format!("fail: restarted {component}"));
    }
}

#[test]
fn one_apiserver_of_three_that_never_serves_fails_the_run() {
    let (lab, boot) = (Lab::new(), Boot::healthy());
    let joining = |later| boot.only(APISERVER).retimed(|_, time| time + seconds(later)).without("allocated clusterIPs");
    for (run, third) in [("healthy", joining(0.4)), ("run", joining(0.4).until("Serving securely"))] {
        lab.save(&format!("{run}/a"), &boot).save(&format!("{run}/b"), &joining(0.2)).save(&format!("{run}/c"), &third);
    }
    lab.ok("update healthy --baseline b.yaml");
    assert_eq!(lab.check("run"), "fail: missing apiserver.serving");
    lab.run("check run --baseline b.yaml").says("never came on 1 of 3 nodes: kube-apiserver started on c");
}

#[test]
fn a_new_version_of_a_crd_is_named_with_the_old_one() {
    let lab = Lab::new().with_history();
    lab.save("run", &Boot::healthy().replacing("pxc.percona.com v1 ", "pxc.percona.com v2 "));
    lab.run("check run --baseline b.yaml")
        .exits(1)
        .says("crd:pxc.percona.com/v1 is gone, and crd:pxc.percona.com/v2 is new");
    lab.ok("update run --baseline b.yaml --accept --only crd:pxc.percona.com/v1");
    lab.ok("check run --baseline b.yaml").lacks("new:");
}

#[test]
fn every_report_gives_the_whole_deploy_with_what_is_new_at_its_end() {
    let (lab, deploy, mut random) = Lab::with_deploy(10);
    lab.write("run", Deploy { noise: 0.0, ..deploy.ending_with("last", 300.0) }.log(&mut random));
    for format in ["html", "markdown", "junit", "github"] {
        let ran = lab.ok(&format!("check run --baseline b.yaml --report {format}=-"));
        assert!(ran.stdout.contains("the deploy took 16m 4") && ran.stdout.contains("service:last/s0"), "{ran}");
    }
    let whole = &lab.ok("check run --baseline b.yaml --format json").runs()[0]["deploy"];
    assert!(
        (280.0..320.0).contains(&(whole["own_s"].as_f64().unwrap() - whole["usual_s"].as_f64().unwrap())),
        "{whole}"
    );
    lab.ok("diff past-0 run").says("the deploy took 16m 4").says("the span without what is new at its end");
}
