//! Files from every released format open whole. Never regenerate `tests/released`: add a folder for a new format.

use crate::harness::Lab;

const FORMAT_1: &str = "tests/released/format-1";
const FORMAT_2: &str = "tests/released/format-2";
const FORMAT_3: &str = "tests/released/format-3";
const FORMAT_4: &str = "tests/released/format-4";

fn assert_timelines_open_whole(lab: &Lab, folder: &str) {
    for file in ["timeline.json", "failed-timeline.json"] {
        let saved: serde_json::Value = serde_json::from_str(&lab.read(&format!("{folder}/{file}"))).unwrap();
        let opened = lab.timeline(&format!("{folder}/{file}"));
        for (key, value) in saved["runs"][0].as_object().unwrap().iter().filter(|(key, _)| *key != "problems") {
            assert_eq!(opened[key], *value, "{file}: {key}");
        }
    }
}

#[test]
fn a_timeline_of_format_1() {
    let lab = Lab::new();
    let saved: serde_json::Value = serde_json::from_str(&lab.read(&format!("{FORMAT_1}/timeline.json"))).unwrap();
    let opened = lab.timeline(&format!("{FORMAT_1}/timeline.json"));
    for key in ["milestones", "components", "symptoms", "rules"] {
        assert_eq!(opened[key], saved["runs"][0][key]);
    }
}

#[test]
fn a_scenario_of_format_1() {
    let lab = Lab::new();
    let offsets = lab.offsets(&format!("samples/healthy --scenario {FORMAT_1}/scenario.yaml"));
    assert!(offsets.contains_key("admitted:endpoints") && offsets.contains_key("admissions.done"));
}

#[test]
fn a_baseline_of_format_1() {
    let lab = Lab::new();
    let baseline = lab.read(&format!("{FORMAT_1}/baseline.yaml"));
    lab.write("b.yaml", &baseline).write("scenario.yaml", lab.read(&format!("{FORMAT_1}/scenario.yaml")));
    // It remembers its scenario, the revisions of its rules, and that the slow sample was accepted.
    assert_eq!([lab.check("samples/healthy"), lab.check("samples/slow")], ["pass", "pass"]);
    assert_eq!(lab.check(&format!("{FORMAT_1}/timeline.json")), "fail: restarted apiserver.started");
    lab.ok("update samples/history/run-013 --baseline b.yaml");
    let rewritten = lab.read("b.yaml");
    let [old, new] = [&baseline, &rewritten].map(|text| serde_yaml::from_str::<serde_json::Value>(text).unwrap());
    let (old_runs, new_runs) = (old["runs"].as_array().unwrap(), new["runs"].as_array().unwrap());
    assert_eq!((&old_runs[..], &old["scenario"]), (&new_runs[..old_runs.len()], &new["scenario"]));
}

#[test]
fn a_timeline_of_format_2() {
    let lab = Lab::new();
    assert_timelines_open_whole(&lab, FORMAT_2);
}

#[test]
fn a_baseline_of_format_2() {
    let lab = Lab::new();
    let baseline = lab.read(&format!("{FORMAT_2}/baseline.yaml"));
    lab.write("b.yaml", &baseline);
    assert_eq!(lab.check(&format!("{FORMAT_2}/timeline.json")), "pass");
    assert!(lab.check(&format!("{FORMAT_2}/failed-timeline.json")).starts_with("fail: failed"));
    lab.ok("update samples/cluster/history/boot-05.tar.xz --baseline b.yaml");
    let [old, new] =
        [baseline, lab.read("b.yaml")].map(|text| serde_yaml::from_str::<serde_json::Value>(&text).unwrap());
    let (old_runs, new_runs) = (old["runs"].as_array().unwrap(), new["runs"].as_array().unwrap());
    assert!(old_runs.iter().all(|run| new_runs.contains(run)) && new_runs.len() == old_runs.len() + 1);
}

#[test]
fn a_recording_a_timeline_and_a_baseline_of_format_3() {
    let lab = Lab::new();
    let saved: serde_json::Value = serde_json::from_str(&lab.read(&format!("{FORMAT_3}/timeline.json"))).unwrap();
    let opened = lab.timeline(&format!("{FORMAT_3}/timeline.json"));
    assert!(saved["runs"][0].as_object().unwrap().iter().all(|(key, value)| opened[key] == *value));
    lab.write("b.yaml", lab.read(&format!("{FORMAT_3}/baseline.yaml")));
    assert_eq!(lab.check(&format!("{FORMAT_3}/timeline.json")), "pass");
    assert_eq!(lab.check(&format!("{FORMAT_3}/slow-stop.tar.xz")), "fail: slower workload:store/store");
    lab.run(&format!("check {FORMAT_3}/failed-timeline.json"))
        .exits(1)
        .says("web/web never got ready")
        .says("connection refused");
}

#[test]
fn timelines_and_a_baseline_of_format_4() {
    let lab = Lab::new();
    assert_timelines_open_whole(&lab, FORMAT_4);
    lab.write("b.yaml", lab.read(&format!("{FORMAT_4}/baseline.yaml")));
    assert_eq!(lab.check(&format!("{FORMAT_4}/timeline.json")), "pass");
    lab.run(&format!("check {FORMAT_4}/failed-timeline.json"))
        .exits(1)
        .says("had no ready pod")
        .says("what changed: selector");
}
