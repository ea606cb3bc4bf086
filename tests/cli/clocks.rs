//! Years, zones and windows of time.

use jiff::Timestamp;

use crate::harness::{APISERVER, Boot, ETCD, Lab, Ran, klog, seconds};

const CLEAN: &str = "samples/healthy";

fn beginning_at(time: &str) -> Boot {
    let shift = time.parse::<Timestamp>().unwrap().duration_since(Boot::healthy().time_of("single port"));
    Boot::healthy().retimed(|_, time| time + shift)
}

#[test]
fn midnight_new_year_and_leap_days_change_nothing() {
    let lab = Lab::new();
    for day in ["2026-06-30", "2026-12-31", "2027-02-28", "2028-02-28", "2028-02-29"] {
        let boot = beginning_at(&format!("{day}T23:59:55Z"));
        lab.save(day, &boot).assert_same_milestones(day, CLEAN);
        // With no year in the run at all.
        lab.assert_same_milestones(&format!("{day}/{APISERVER}"), &format!("{CLEAN}/{APISERVER}"));
    }
}

#[test]
fn klog_borrows_the_zone_that_etcd_states_and_not_the_readers() {
    let lab = Lab::new();
    assert_eq!(lab.offsets("tests/logs/k8s-1.31-kolkata")["apiserver.started"], 0.652);
    let read_in = |zone| lab.command("extract tests/logs/k8s-1.31-kolkata --explain").env("TZ", zone).output().unwrap();
    assert_eq!(read_in("UTC"), read_in("America/Los_Angeles"));
    Ran::from(read_in("UTC")).says("2026-12-25 16:36:41.965");
}

#[test]
fn a_wrapper_or_the_flag_settles_a_zone_that_differs_from_etcds() {
    let lab = Lab::new().with_history();
    let local = Boot::healthy().retimed(|file, time| if file == ETCD { time } else { time + seconds(19_800.0) });
    lab.save("local", &local);
    for zone in ["Asia/Kolkata", "+05:30"] {
        lab.assert_same_milestones(&format!("local --timezone {zone}"), CLEAN);
    }
    lab.run("check local --baseline b.yaml").exits(1).says("give --timezone");
    lab.run("extract local --timezone Mars").exits(2).says("Asia/Kolkata");
    let behind = |file: &str| seconds(if file == ETCD { 0.0 } else { 19_800.0 });
    lab.save("wrapped", &local.map(|file, time, line| format!("{} stderr F {line}\n", time - behind(file))));
    lab.assert_same_milestones("wrapped", CLEAN);
}

#[test]
fn a_service_is_in_its_hosts_zone_and_a_container_is_not() {
    let (lab, boot) = (Lab::new(), Boot::healthy());
    lab.save(
        "run",
        &boot.map(|_, time, line| format!("{} stderr F {line}\n", time.display_with_offset(jiff::tz::offset(2)))),
    );
    let local = boot.time_of("single port") + seconds(7200.0 - 3.0);
    let line = klog('I', local, r#""Kubelet version" kubeletVersion="v1.31.4""#);
    lab.write("run/kubelet.log", format!("{} a kubelet[9]: {line}", local.strftime("%b %d %T")));
    assert_eq!(lab.offsets("run")["etcd.started"], 3.0);
}

#[test]
fn whole_seconds_widen_a_limit_unless_a_wrapper_is_finer() {
    let lab = Lab::new();
    let old = "tests/logs/k8s-1.22-etcd-3.4-capnslog";
    let limit = |run: &str| {
        let steps = lab.ok(&format!("diff {run} {run} --format json")).runs().remove(0)["steps"].clone();
        steps.as_array().unwrap().iter().find(|it| it["milestones"][0] == "etcd.leader_elected").unwrap()["limit_s"]
            .as_f64()
            .unwrap()
    };
    let wrap = |line: &str| match line.strip_prefix("raft2026/12/25 ") {
        Some(rest) => format!("2026-12-25T{}.027Z stderr F {line}\n", &rest[..8]),
        None => format!("{line}\n"),
    };
    lab.write("wrapped", lab.read(&format!("{old}/{ETCD}")).lines().map(wrap).collect::<String>());
    assert_eq!(lab.offsets("wrapped")["etcd.leader_elected"], 0.216);
    let wider = limit(old) - limit("wrapped");
    assert!((1.0..1.5).contains(&wider), "{wider}");
}

#[test]
fn started_at_shows_a_delay_before_the_first_line() {
    let lab = Lab::new();
    lab.save("run", &beginning_at("2026-05-01T10:00:02Z"));
    lab.ok("update run --started-at 2026-05-01T10:00:00Z --baseline b.yaml");
    assert_eq!(lab.offsets("run --started-at 1777629600")["etcd.started"], 2.0);
    lab.write("late.json", lab.ok("extract run --started-at 2026-05-01T11:59:20+02:00 --format json").stdout);
    assert_eq!(lab.check("late.json"), "fail: slower etcd.started");
    lab.ok("extract late.json").says("passed before kube-apiserver's first line, counted from deploy.started");
    lab.run("check run --baseline b.yaml").exits(3).says("give it with --started-at");
    lab.run("extract run --started-at 2026-05-02").exits(2).says("later than every milestone");
    lab.run("extract late.json --started-at 2026-05-01").exits(2).says("a saved timeline has no time of day");
}

#[test]
fn several_deploys_are_refused_and_a_window_picks_one() {
    let lab = Lab::new();
    let [first, second] = ["2026-05-01T10:00:00Z", "2026-05-01T11:00:00Z"].map(beginning_at);
    let journal =
        |boot: &Boot| boot.map(|file, time, line| format!("{} a {file}[7]: {line}\n", time.strftime("%b %d %T"))).0;
    lab.write("journal", journal(&first).into_values().chain(journal(&second).into_values()).collect::<String>());
    lab.run("extract journal").exits(2).says("several deploys").says("pass each deploy's logs as a run of its own");
    lab.assert_same_milestones("journal --since 2026-05-01T10:30", CLEAN);
    lab.assert_same_milestones("journal --until 2026-05-01T10:30:00Z", CLEAN);
    lab.run("extract journal --since 2026-05-02").exits(2).says("widen --since and --until");

    lab.save("etcds/a", &first.only(ETCD)).save("etcds/b", &second.only(ETCD));
    lab.run("extract etcds").exits(2).says("a/etcd.log").says("b/etcd.log");
    lab.save("apart", &first.only(ETCD)).save("apart", &beginning_at("2026-05-03T10:00:00Z").only(APISERVER));
    lab.run("extract apart").exits(2).says("etcd.log and kube-apiserver.log each begin a new cluster");
}

#[test]
fn a_deploy_may_run_while_the_clocks_change() {
    let (lab, berlin) = (Lab::new(), jiff::tz::TimeZone::get("Europe/Berlin").unwrap());
    for start in ["2026-03-29T00:59:55Z", "2026-10-25T00:59:55Z", "2026-10-25T00:10:00Z", "2026-10-25T01:10:00Z"] {
        let ahead = |file: &str, time| if file == ETCD { 0 } else { berlin.to_offset(time).seconds() };
        lab.save("run", &beginning_at(start).retimed(|file, time| time + seconds(ahead(file, time).into())));
        lab.assert_same_milestones("run --timezone Europe/Berlin", CLEAN);
    }
}
