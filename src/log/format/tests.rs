//! Each line goes through all the formats, since one may take what is meant for another.

use super::parse;
use crate::log::stamp::SECOND;
use crate::scenario::Fields;

fn shown(line: &str, field: &str) -> String {
    let record = parse(line.as_bytes());
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let stamp = record.stamp.map(|stamp| format!("{:?} {}", stamp.clock, stamp.reading % (60 * SECOND)));
    let (field, fatal) =
        (text(&record.field(field).unwrap_or_default()), if record.is_fatal() { "|fatal" } else { "" });
    format!("{}|{}|{}|{field}{fatal}", record.format, stamp.unwrap_or_default(), text(&record.message))
}

#[test]
fn ansible_reads_the_log_file_and_the_timer() {
    let line = "2026-01-02 03:04:05,500 p=17 u=ci n=ansible INFO| TASK [a | b] ***";
    assert_eq!(shown(line, "x"), "Ansible log|NoZone 5500000|TASK [a | b] ***|");
    for (date, clock) in [("Friday 02 January", "Zoned(3600)"), ("vendredi 02 janvier", "NoDate")] {
        let line = format!("{date} 2026  03:04:05 +0100 (0:00:01.234)       0:01:02.345 ***");
        assert_eq!(shown(&line, "x"), format!("profile_tasks|{clock} 5000000|{line}|"));
    }
}

#[test]
fn capnslog_reads_etcd_and_raft_lines() {
    assert_eq!(shown("2026-01-02 03:04:05.5 C | embed: a: b", "caller"), "capnslog|NoZone 5500000|a: b|embed|fatal");
    assert_eq!(shown("raft2026/01/02 03:04:05 INFO: raft.node: a", "x"), "capnslog|NoZone 5000000|raft.node: a|");
}

#[test]
fn console_reads_lines_with_and_without_a_logger() {
    assert_eq!(
        shown("2026-01-02T03:04:05.6Z\tinfo\ta.go:1\tup\t{\"a\": \"b\"}", "a"),
        "zap console|Zoned(0) 5600000|up|b"
    );
    assert_eq!(shown("2026-01-02T03:04:05.6Z\tinfo\traft\ta.go:1\tup", "a"), "zap console|Zoned(0) 5600000|up|");
}

#[test]
fn in_json_a_time_inside_a_field_is_not_the_lines() {
    let line = r#"{"cert":{"time":"2030-01-02T03:04:59Z"},"a":"}","time":"2026-01-02T03:04:05Z","msg":"up"}"#;
    assert_eq!(shown(line, "x"), "JSON|Zoned(0) 5000000|up|");
}

#[test]
fn json_reads_zap_and_kubernetes() {
    let zap = r#"{"level":"fatal","ts":"2026-01-02T03:04:05.6+0800","msg":"a \"b\"","took":"1s"}"#;
    assert_eq!(shown(zap, "took"), r#"JSON|Zoned(28800) 5600000|a "b"|1s|fatal"#);
    assert_eq!(shown(r#"{"ts": 1798216586278.5, "msg": "up\n", "v": 0}"#, "v"), "JSON|Epoch 26278500|up|0");
}

#[test]
fn klog_reads_plain_and_structured_messages() {
    assert_eq!(
        shown("F0102 03:04:05.678901 1 a.go:9] it broke", "caller"),
        "klog|NoYear 5678901|it broke|a.go:9|fatal"
    );
    assert_eq!(shown(r#"I0102 03:04:05.000001   17 a.go:9] "Up" on="a b""#, "on"), "klog|NoYear 5000001|Up|a b");
}

#[test]
fn logrus_reads_message_and_fields() {
    let line = r#"time="2026-01-02T03:04:05+08:00" level=fatal msg="it broke" version=v1.7"#;
    assert_eq!(shown(line, "version"), "logrus|Zoned(28800) 5000000|it broke|v1.7|fatal");
}

#[test]
fn plain_reads_the_stamps_that_scripts_print() {
    for (line, clock) in [
        ("2026-01-02 03:04:05 db up", "NoZone"),
        ("[2026-01-02T03:04:05+00:00] db up", "Zoned(0)"),
        ("INFO 2026/01/02 03:04:05,000 - db up", "NoZone"),
        ("Fri Jan  2 03:04:05 UTC 2026: db up", "Zoned(0)"),
        ("Fri Jan  2 03:04:05 PM CET 2026 db up", "NoZone"),
        ("Fri 02 Jan 2026 03:04:05 AM UTC db up", "Zoned(0)"),
        ("level=info ts=2026-01-02T03:04:05Z db up", "Zoned(0)"),
        ("Jan  2 03:04:05 db up", "NoYear"),
        ("[03:04:05] db up", "NoDate"),
        ("1767323045 db up", "Epoch"),
    ] {
        assert_eq!(shown(line, "x"), format!("text|{clock} 5000000|db up|"));
    }
    let sentence = "certificate expires 2027-01-02 03:04:05 db up";
    assert_eq!(shown(sentence, "x"), format!("text||{sentence}|"));
    assert_eq!(shown("Error: no key", "x"), "text||Error: no key|");
}
