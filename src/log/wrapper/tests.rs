//! Each line goes through all the wrappers, since one may take what is meant for another.

use super::{Envelope, Unwrapper};
use crate::log::stamp::SECOND;

/// Each unwrapped line as `wrappers|node|label|seconds of the stamp|text`.
fn shown(lines: &[&str]) -> Vec<String> {
    let mut shown = Vec::new();
    let mut then = |text: &[u8], envelope: Envelope| {
        let [node, label, text] = [envelope.node, envelope.label, text].map(String::from_utf8_lossy);
        let stamp = envelope.stamp.map(|stamp| (stamp.reading / SECOND % 60).to_string()).unwrap_or_default();
        shown.push(format!("{}|{node}|{label}|{stamp}|{text}", Vec::from_iter(envelope.wrappers.names()).join("+")));
    };
    let mut unwrapper = Unwrapper::default();
    for line in lines.iter() {
        unwrapper.unwrap(line.as_bytes(), Envelope::default(), &mut then);
    }
    unwrapper.flush(&mut then);
    shown
}

#[test]
fn wrappers_nest_and_the_innermost_stamp_wins() {
    let line = "2026-01-02T03:04:09Z \x1b[1m[pod/etcd-a/etcd]\x1b[0m 2026-01-02T03:04:05.1Z up";
    assert_eq!(shown(&[line]), ["colour+timestamps+kubectl prefix||pod/etcd-a/etcd|5|up"]);
}

#[test]
fn for_compose_the_service_is_the_label() {
    assert_eq!(shown(&["etcd-1    | up"]), ["compose||etcd-1||up"]);
}

#[test]
fn cri_joins_the_pieces_of_each_stream() {
    let lines = [
        "2026-01-02T03:04:05Z stderr P a ",
        "2026-01-02T03:04:06Z stdout F other",
        "2026-01-02T03:04:07Z stderr F b",
        "2026-01-02T03:04:08Z stderr P cut",
    ];
    assert_eq!(shown(&lines), ["CRI|||6|other", "CRI|||5|a b", "CRI|||8|cut"]);
}

#[test]
fn for_gh_the_job_is_the_label() {
    let line = "deploy (small)\tSet up job\t\u{feff}2026-01-02T03:04:05.6Z up";
    assert_eq!(shown(&[line]), ["timestamps+gh||deploy (small)|5|up"]);
}

#[test]
fn journal_reads_each_output_mode() {
    for stamp in ["Jan 02 03:04:05", "Jan  2 03:04:05.123456", "2026-01-02T03:04:05+0000"] {
        assert_eq!(shown(&[&format!("{stamp} a k3s[17]: up")]), ["journal|a|k3s|5|up"]);
    }
    for prefix in ["déc. 02 03:04:05 a etcd[7]", "1月 02 03:04:05 a etcd[7]", "Jan 02 03:04:05 a etcd"] {
        let line = format!("{prefix}: 2026-01-02 03:04:05.000001 I | etcdmain: up");
        assert_eq!(&*super::journal::peel(line.as_bytes()).unwrap().label, b"etcd");
    }
    assert!(super::journal::peel(b"2026-01-02 03:04:05 INFO deploy: up").is_none());
    for message in [r#""up""#, "[117,112]"] {
        let line = format!(r#"{{"_HOSTNAME":"a","MESSAGE":{message},"__REALTIME_TIMESTAMP":"1767323045000000"}}"#);
        assert_eq!(shown(&[&line]), ["journal JSON|a||5|up"]);
    }
}

#[test]
fn for_kubectl_the_pod_is_the_label() {
    assert_eq!(shown(&["[pod/etcd-a/etcd] up"]), ["kubectl prefix||pod/etcd-a/etcd||up"]);
}

#[test]
fn timestamp_reads_kubectl_and_consoles() {
    for prefix in
        ["2026-01-02T03:04:05.6Z", "[2026-01-02T03:04:05.6Z]", "2026-01-02 03:04:05.6 |", "2026-01-02T03:04:05Z 01E"]
    {
        assert_eq!(shown(&[&format!("{prefix} up")]), ["timestamps|||5|up"]);
    }
    assert_eq!(shown(&["2026-01-02 03:04:05.6 I | a: b"]), ["||||2026-01-02 03:04:05.6 I | a: b"]);
}

#[test]
fn the_cell_with_a_record_is_taken() {
    let row = r#"1,"a ""b""","I0102 03:04:05.000001 1 a.go:1] ""Up"" on=""c""",d"#;
    assert_eq!(shown(&[row]), [r#"CSV cell||||I0102 03:04:05.000001 1 a.go:1] "Up" on="c""#]);
}

#[test]
fn colour_strips_codes() {
    assert_eq!(shown(&["\x1b[36ma\x1b[0m b"]), ["colour||||a b"]);
}

#[test]
fn docker_unescapes_and_joins() {
    let lines = [
        r#"{"log":"a \u003c","stream":"stderr","time":"2026-01-02T03:04:05.1Z"}"#,
        r#"{"log":"\"b\"\n","stream":"stderr","time":"2026-01-02T03:04:06.1Z"}"#,
    ];
    assert_eq!(shown(&lines), [r#"Docker JSON|||5|a <"b""#]);
}

#[test]
fn a_programs_own_json_is_no_export() {
    let own = r#"{"time":"2026-01-02T03:04:05Z","message":"up","line":"42"}"#;
    assert_eq!(shown(&[own]), [format!("||||{own}")]);
    let shipped = r#"{"time":"2026-01-02T03:04:05Z","message":"a\nb","logStreamName":"s"}"#;
    assert_eq!(shown(&[shipped]), ["export||s|5|a", "export||s|5|b"]);
}

#[test]
fn for_k0s_the_child_is_the_label() {
    let line = r#"time="2026-01-02 03:04:05" level=info msg="a \"b\"" component=etcd stream=stderr"#;
    assert_eq!(shown(&[line]), [r#"k0s||etcd||a "b""#]);
}

#[test]
fn only_a_tagged_record_that_holds_a_log_is_taken() {
    let klog = "I0102 03:04:05.000001 1 a.go:1] Up";
    let tagged = format!(r#"kube.a: [1767323045.5, {{"log":"{klog}"}}]"#);
    assert_eq!(shown(&[&tagged]), [format!("tagged export|||5|{klog}")]);
    let answer = r#"it answered {"message":"not found"}"#;
    assert_eq!(shown(&[answer]), [format!("||||{answer}")]);
}

#[test]
fn a_word_and_a_colon_is_not_always_a_node_of_talos() {
    assert_eq!(shown(&["10.0.0.2: up", "Error: down"]), ["Talos|10.0.0.2|||up", "||||Error: down"]);
}

#[test]
fn only_logs_are_taken_out_of_a_tasks_result() {
    let log = "I0102 03:04:05.000001 1 a.go:1] up";
    let result = format!(r#"ok: [a] => {{"stdout": "hello\n{log}"}}"#);
    assert_eq!(shown(&[&format!("2026-01-02T09:09:09Z {result}")]), [format!("timestamps+task's output||a||{log}")]);
    assert_eq!(shown(&[&format!(r#"    "{log}","#)]), [format!("task's output||||{log}")]);
    assert_eq!(shown(&[r#"ok: [a] => {"stdout": "hello"}"#]), [r#"||||ok: [a] => {"stdout": "hello"}"#]);
}
