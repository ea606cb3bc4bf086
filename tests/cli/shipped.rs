//! Logs as clouds and shippers export them, in any order, and as people save them again.

use jiff::Timestamp;
use serde_json::{Value, json};

use crate::harness::{APISERVER, Boot, ETCD, Lab, seconds};

const CLEAN: &str = "samples/healthy";

/// One line of a boot.
struct Line {
    container: String,
    time: Timestamp,
    text: String,
}

impl Line {
    fn pod(&self) -> String {
        format!("{}-cp1", self.container)
    }
}

/// Oldest first.
fn lines_of(boot: &Boot) -> Vec<Line> {
    let mut lines = Vec::new();
    boot.map(|file, time, text| {
        lines.push(Line { container: file.trim_end_matches(".log").into(), time, text: text.into() });
        String::new()
    });
    lines.sort_by_key(|line| line.time);
    lines
}

type Record = fn(&Line) -> Value;

const RECORDS: [(&str, Record); 12] = [
    (
        "cloudwatch",
        |it| json!({"logStreamName": it.pod(), "timestamp": it.time.as_second() * 1000, "message": it.text}),
    ),
    ("insights", |it| {
        let message = serde_json::from_str(&it.text).unwrap_or(json!(it.text));
        json!({"@timestamp": it.time.strftime("%F %T%.3f").to_string(), "@message": message, "@logStream": it.pod()})
    }),
    ("cloud-logging", |it| {
        let labels = json!({"namespace_name": "kube-system", "pod_name": it.pod(), "container_name": it.container});
        json!({"textPayload": it.text, "timestamp": it.time.to_string(), "resource": {"labels": labels}})
    }),
    ("gke", |it| {
        let mut record =
            json!({"timestamp": format!("{:.6}", it.time), "resource": {"labels": {"component_name": it.container}}});
        record["jsonPayload"] = serde_json::from_str(&it.text).unwrap_or_else(|_| {
            record["sourceLocation"] = json!({"file": "a.go", "line": "1"});
            json!({"message": it.text.split_once("] ").map_or(&*it.text, |(_, message)| message)})
        });
        record
    }),
    (
        "azure",
        |it| json!({"time": it.time.to_string(), "properties": {"log": format!("{}\n", it.text), "pod": it.pod()}}),
    ),
    ("azure-table", |it| json!({"TimeGenerated": it.time.to_string(), "Message": it.text, "PodName": it.pod()})),
    (
        "loki",
        |it| json!({"labels": {"namespace": "kube-system", "pod": it.pod()}, "line": it.text, "timestamp": it.time.to_string()}),
    ),
    ("fluent-bit", |it| {
        let kubernetes = json!({"pod_name": it.pod(), "namespace_name": "kube-system", "host": "cp1"});
        json!({"date": it.time.as_millisecond() as f64 / 1e3, "log": it.text, "kubernetes": kubernetes})
    }),
    ("elastic", |it| {
        let kubernetes = json!({"pod": {"name": it.pod()}, "namespace": "kube-system"});
        json!({"_index": "logs", "_source": {"@timestamp": it.time.to_string(), "message": it.text, "kubernetes": kubernetes}})
    }),
    ("splunk", |it| json!({"result": {"_raw": it.text, "_time": it.time.to_string(), "source": it.pod()}})),
    ("talos", |it| {
        let mut record = serde_json::from_str(&it.text).unwrap_or(json!({"msg": it.text}));
        let fields = record.as_object_mut().unwrap();
        let level = fields.remove("level").unwrap_or(json!("info"));
        fields.remove("ts");
        fields.extend([("talos-level".into(), level), ("talos-service".into(), json!(it.container))]);
        fields.insert("talos-time".into(), json!(format!("{:.6}", it.time)));
        record
    }),
    (
        "journal",
        |it| json!({"MESSAGE": it.text, "SYSLOG_IDENTIFIER": it.container, "__REALTIME_TIMESTAMP": it.time.as_microsecond().to_string()}),
    ),
];

/// As written, newest first, and shuffled.
fn in_three_orders<T: Clone>(items: Vec<T>) -> [Vec<T>; 3] {
    let mut shuffled = items.clone();
    fastrand::Rng::with_seed(1).shuffle(&mut shuffled);
    [items.clone(), items.into_iter().rev().collect(), shuffled]
}

#[track_caller]
fn assert_is_the_healthy_boot(lab: &Lab, run: &str) {
    lab.assert_same_milestones(run, CLEAN);
    assert_eq!(lab.timeline(run)["problems"], json!([]), "{run}");
}

#[test]
fn each_record_is_read_as_lines_as_an_array_and_inside_a_document() {
    let (lab, lines) = (Lab::new(), lines_of(&Boot::healthy()));
    for (name, record) in RECORDS {
        for (order, records) in in_three_orders(lines.iter().map(record).collect()).into_iter().enumerate() {
            let layouts = [
                records.iter().map(|record| format!("{record}\n")).collect(),
                format!("{:#}", json!(records)),
                json!({"hits": {"hits": records}}).to_string(),
            ];
            for (layout, text) in layouts.iter().enumerate() {
                let run = format!("{name}-{order}-{layout}");
                assert_is_the_healthy_boot(lab.write(&run, text), &run);
            }
        }
    }
}

#[test]
fn a_record_may_be_an_array_and_take_its_origin_from_around_it() {
    let (lab, lines) = (Lab::new(), lines_of(&Boot::healthy()));
    let stream = |container: &str| {
        let own = lines.iter().rev().filter(|it| it.container == container);
        let values: Vec<Value> = own.map(|it| json!([it.time.as_nanosecond().to_string(), it.text])).collect();
        json!({"stream": {"container": container}, "values": values})
    };
    lab.write("loki", json!({"data": {"result": [stream("etcd"), stream("kube-apiserver")]}}).to_string());
    let row = |it: &Line| json!([{"field": "@timestamp", "value": it.time.strftime("%F %T%.3f").to_string()}, {"field": "@message", "value": it.text}]);
    lab.write("insights", format!("{:#}", json!({"results": lines.iter().rev().map(row).collect::<Vec<_>>()})));
    let rows: Vec<Value> = lines.iter().rev().map(|it| json!([it.pod(), 7, it.text, it.time.to_string()])).collect();
    let columns = ["PodName", "Count", "Message", "TimeGenerated"].map(|name| json!({"name": name}));
    lab.write("azure", json!({"tables": [{"columns": columns, "rows": rows}]}).to_string());
    let batch = |it: &Line| {
        let resource = json!({"attributes": [{"key": "k8s.pod.name", "value": {"stringValue": it.pod()}}]});
        let record = json!({"timeUnixNano": it.time.as_nanosecond().to_string(), "body": {"stringValue": it.text}});
        format!("{}\n", json!({"resourceLogs": [{"resource": resource, "scopeLogs": [{"logRecords": [record]}]}]}))
    };
    lab.write("otlp", lines.iter().map(batch).collect::<String>());
    lab.ok("extract otlp --explain").says("otlp [etcd-cp1]: etcd 3.5");
    ["loki", "insights", "azure", "otlp"].iter().for_each(|run| assert_is_the_healthy_boot(&lab, run));
    lab.ok("extract loki --explain").says("loki [etcd]: etcd 3.5");
}

#[test]
fn gcloud_prints_yaml() {
    let document = |it: &Line| format!("---\ninsertId: a\n{}", serde_yaml::to_string(&RECORDS[3].1(it)).unwrap());
    let text: String = lines_of(&Boot::healthy()).iter().rev().map(document).collect();
    assert_is_the_healthy_boot(Lab::new().write("run", text), "run");
}

#[test]
fn a_shipper_may_keep_dockers_keys() {
    let line = |it: &Line| {
        let (log, pod) = (json!(it.text), it.pod());
        format!(r#"{{"log":{log},"stream":"stderr","time":"{}","kubernetes":{{"pod_name":"{pod}"}}}}"#, it.time) + "\n"
    };
    let text: String = lines_of(&Boot::healthy()).iter().map(line).collect();
    assert_is_the_healthy_boot(Lab::new().write("run", text), "run");
}

#[test]
fn a_task_may_print_a_log() {
    let (lab, boot) = (Lab::new(), Boot::healthy());
    let result =
        |log: &String| json!({"changed": true, "stdout": log, "stdout_lines": log.lines().collect::<Vec<_>>()});
    let console = |form: fn(Value) -> String| -> String {
        let text: String = boot.0.values().map(|log| format!("changed: [cp1] => {}\n", form(result(log)))).collect();
        text.lines().map(|line| format!("2026-12-25 23:41:00.000001 | {line}\n")).collect()
    };
    lab.write("one-line", console(|result| result.to_string()))
        .write("indented", console(|result| format!("{result:#}")));
    let tasks: Vec<Value> = boot.0.values().map(|log| json!({"hosts": {"cp1": result(log)}, "task": {}})).collect();
    lab.write("zuul", format!("{:#}", json!([{"phase": "post", "plays": [{"tasks": tasks}]}])));
    ["one-line", "indented", "zuul"].iter().for_each(|run| assert_is_the_healthy_boot(&lab, run));
}

fn table(delimiter: u8, stamp: &str) -> String {
    let mut table = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
    table.write_record(["@timestamp", "@message", "@logStream"]).unwrap();
    for line in lines_of(&Boot::healthy()).iter().rev() {
        table.write_record([line.time.strftime(stamp).to_string(), line.text.clone(), line.pod()]).unwrap();
    }
    String::from_utf8(table.into_inner().unwrap()).unwrap()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_table_is_read_as_spreadsheets_save_it() {
    let (lab, exported) = (Lab::new(), table(b',', "%F %T%.3f"));
    lab.write("exported", &exported)
        .write("excel", format!("\u{feff}{}", table(b',', "%M:%S%.1f").replace('\n', "\r\n")))
        .write("german", format!("sep=;\n{}", table(b';', "%d.%m.%Y %H:%M")))
        .write("rounded", table(b',', "1.79823E+12"))
        .write("unicode-text", utf16(&table(b'\t', "%-m/%-d/%Y %H:%M").replace('\n', "\r\n")))
        .write("other-names", exported.replacen("@timestamp,@message,@logStream", "Logs\n\nwhen,what,where", 1))
        .write("mac", exported.replace('\n', "\r"));
    let sources = |run| {
        lab.timeline(run)["milestones"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["source"]["line"].clone())
            .collect::<Vec<_>>()
    };
    for run in ["exported", "excel", "german", "rounded", "unicode-text", "other-names", "mac"] {
        assert_is_the_healthy_boot(&lab, run);
    }
    assert_eq!([sources("excel"), sources("mac")], [sources("exported"), sources("exported")]);
    let line = sources("exported").pop().unwrap().as_u64().unwrap();
    assert!(exported.lines().nth(line as usize - 1).unwrap().contains("allocated clusterIPs"));
}

#[test]
fn a_broken_export_never_passes() {
    let lab = Lab::new().with_history();
    let records: Vec<Value> = lines_of(&Boot::healthy()).iter().map(RECORDS[0].1).collect();
    let document = format!("{:#}", json!({"events": records}));
    lab.write("whole", &document).write("cut", &document[..document.len() - 20]);
    lab.write("table", table(b',', "%F %T%.3f") + "2026-12-25 20:00:00,a comma, not quoted,x\n");
    assert_eq!(lab.check("whole"), "pass");
    lab.run("check cut --baseline b.yaml").exits(3).says("its JSON is broken or cut short on line");
    lab.run("check table --baseline b.yaml").exits(3).says("has 4 columns, and the first has 3");
}

#[test]
fn a_first_page_is_missing_data_and_no_lost_step() {
    let (lab, lines) = (Lab::new().with_history(), lines_of(&Boot::healthy()));
    let records: Vec<Value> = lines.iter().map(RECORDS[0].1).collect();
    let (first, last) = records.split_at(records.len() - 10);
    let cloudwatch = [json!({"events": first, "nextToken": "a"}), json!({"events": last})];
    let elastic = [first, last].map(|page| json!({"hits": {"total": {"value": records.len()}, "hits": page}}));
    let causes = ["it is not the last page of its query", "its query matched more than it holds"];
    for ([first, last], cause) in [cloudwatch, elastic].into_iter().zip(causes) {
        lab.write("first", first.to_string()).write("both", format!("{first}\n{last}\n"));
        lab.run("check first --baseline b.yaml").exits(3).says(cause);
        assert_eq!(lab.check("both"), "pass");
    }
}

#[test]
fn the_order_of_a_logs_lines_does_not_matter() {
    let (lab, lines) = (Lab::new(), lines_of(&Boot::healthy()));
    let forms: [fn(&Line) -> String; 7] = [
        |it| format!("{:.0}\tkube.{}\t{}\n", it.time, it.container, json!({"log": it.text})),
        |it| format!("kube.{}: [{}.0, {}]\n", it.container, it.time.as_second(), json!({"log": it.text})),
        |it| format!("{}\n", it.text),
        |it| format!("{} cp1 {}[7]: {}\n", it.time.strftime("%b %d %T"), it.container, it.text),
        |it| format!("{:.3}\t{}\n", it.time, it.text),
        |it| format!("{:.6} {} {}\n", it.time, it.pod(), it.text),
        |it| format!("{:.0} {{pod=\"{}\"}}   {}\n", it.time, it.pod(), it.text),
    ];
    for (number, form) in forms.into_iter().enumerate() {
        for (order, lines) in in_three_orders(lines.iter().map(form).collect()).into_iter().enumerate() {
            let run = format!("run-{number}-{order}");
            assert_is_the_healthy_boot(lab.write(&run, lines.concat()), &run);
            let source = &lab.timeline(&run)["milestones"][4]["source"];
            assert!(lines[source["line"].as_u64().unwrap() as usize - 1].contains("Serving securely"), "{run}");
        }
    }
}

#[test]
fn a_failure_is_told_the_same_newest_first() {
    let (lab, crash) = (Lab::new(), Boot::recorded("tests/logs/crash"));
    let reversed = |(name, log): (&String, &String)| (name.clone(), log.split_inclusive('\n').rev().collect());
    lab.save("written", &crash).save("reversed", &Boot(crash.0.iter().map(reversed).collect()));
    let numbers = regex::Regex::new(r"log:\d+").unwrap();
    let problems = |run| numbers.replace_all(&lab.timeline(run)["problems"].to_string(), "").into_owned();
    assert!(problems("written").contains("restarted"));
    assert_eq!(problems("reversed"), problems("written"));
}

#[test]
fn a_lone_cr_ends_a_line() {
    let (lab, boot) = (Lab::new(), Boot::healthy());
    lab.save("mac", &boot.map(|_, _, line| format!("{line}\r")));
    lab.save("progress", &boot.map(|_, time, line| format!("{time} 10%\r100%\r{line}\n")));
    ["mac", "progress"].iter().for_each(|run| assert_is_the_healthy_boot(&lab, run));
    assert_eq!(lab.timeline("mac")["milestones"], lab.timeline(CLEAN)["milestones"]);
}

#[test]
fn a_date_inside_a_message_is_not_its_stamp() {
    let lab = Lab::new();
    lab.write("s.yaml", "milestones: [{id: begun, literal: deploy begins}, {id: restored, literal: is restored}]");
    lab.write(
        "run",
        "2026-01-02T03:04:05Z deploy begins\n2026-01-02T03:04:15Z backup 2025-06-01 00:00:00 is restored\n",
    );
    assert_eq!(lab.offsets("run --scenario s.yaml")["restored"], 10.0);
}

#[test]
fn two_members_of_a_zip_may_have_one_name() {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, log) in ["twin-a.log", "twin-b.log"].into_iter().zip(Boot::healthy().0.values()) {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, log.as_bytes()).unwrap();
    }
    let bytes = zip.finish().unwrap().into_inner();
    let lab = Lab::new();
    lab.write("run.zip", regex::bytes::Regex::new("twin-b").unwrap().replace_all(&bytes, b"twin-a"));
    assert_is_the_healthy_boot(&lab, "run.zip");
    lab.ok("extract run.zip --explain").says("twin-a.log: etcd").says("twin-a.log#2: kube-apiserver");
}

#[test]
fn an_encrypted_bundle_is_named() {
    let lab = Lab::new();
    lab.write("support.zip.age", "age-encryption.org/v1\n-> X25519 abc\n");
    lab.run("extract support.zip.age").exits(2).says("it is encrypted").says("--no-encryption");
}

fn journal(lines: &[Line], pid: impl Fn(&Line) -> u32) -> Vec<String> {
    lines.iter().map(|it| format!("{:.6} cp1 {}[{}]: {}\n", it.time, it.container, pid(it), it.text)).collect()
}

#[test]
fn what_a_step_of_the_clock_spoils_is_inconclusive() {
    let (lab, boot) = (Lab::new().with_history(), Boot::healthy());
    let words = [
        (-36_000.0, "chronyd[5]: System clock was stepped by -36000.000000 seconds"),
        (30.0, "chronyd[5]: System clock was stepped by 30.000000 seconds"),
        (345_600.0, "systemd-timesyncd[5]: Initial clock synchronization to Tue 2026-12-29."),
    ];
    for (by, word) in words {
        let from = boot.time_of("Serving securely");
        let (lines, place) = (lines_of(&boot), lines_of(&boot).partition_point(|it| it.time < from));
        let stepped = lines_of(&boot.retimed(|_, time| time + seconds(by)));
        let word = format!("{:.6} cp1 {word}\n", from + seconds(by));
        let parts = [journal(&lines[..place], |_| 7), vec![word], journal(&stepped[place..], |_| 7)];
        lab.write("run", parts.concat().concat());
        lab.run("check run --baseline b.yaml").exits(3).says("clock stepped").says(&format!("run:{}", place + 1));
    }
    // With no daemon's word, only a silence of a process that is starting gives it away.
    lab.save("silent", &boot.delayed("Serving securely", 5.0 * 86_400.0));
    lab.run("check silent --baseline b.yaml").exits(3).says("clock stepped ahead");
}

#[test]
fn a_small_correction_of_the_clock_is_no_step() {
    let lines = lines_of(&Boot::healthy());
    let mut journal = journal(&lines, |_| 7);
    journal
        .insert(50, format!("{} cp1 systemd-resolved[5]: Clock change detected. Flushing caches.\n", lines[50].time));
    assert_is_the_healthy_boot(Lab::new().write("run", journal.concat()), "run");
}

/// The boot's etcd once more, later, with the value of one more field.
fn second_etcd(later: f64, field: &str) -> Boot {
    let start = r#""msg":"starting an etcd server""#;
    Boot::healthy().only(ETCD).retimed(|_, time| time + seconds(later)).replacing(start, &format!("{start},{field}"))
}

#[test]
fn an_etcd_for_events_is_no_restart() {
    for later in [0.1, 12.0, 90.0] {
        let mut lines = lines_of(&Boot::healthy());
        let events = lines_of(&second_etcd(later, r#""name":"etcd1-events""#));
        lines.extend(events.into_iter().map(|it| Line { text: format!("{} ", it.text), ..it }));
        lines.sort_by_key(|it| it.time);
        let text = journal(&lines, |it| if it.text.ends_with("} ") { 930 } else { 700 }).concat();
        assert_is_the_healthy_boot(Lab::new().write("run", text), "run");
    }
}

#[test]
fn an_applications_etcd_is_no_restart() {
    let (lab, boot) = (Lab::new(), Boot::healthy());
    let own = second_etcd(90.0, r#""initial-advertise-peer-urls":["http://etcd-0.etcd-headless.milvus.svc:2380"]"#);
    lab.save("files", &boot).write("files/etcd-0.log", &own.0[ETCD]);
    let prefixed = |pod: &str, log: &str| log.lines().map(|line| format!("[pod/{pod}/c] {line}\n")).collect::<String>();
    let unmarked = second_etcd(90.0, r#""a":1"#);
    let logs = [("etcd-cp1", &boot.0[ETCD]), ("kube-apiserver-cp1", &boot.0[APISERVER]), ("etcd-0", &unmarked.0[ETCD])];
    lab.write("prefixed", logs.map(|(pod, log)| prefixed(pod, log)).concat());
    ["files", "prefixed"].iter().for_each(|run| assert_is_the_healthy_boot(&lab, run));
}

#[test]
fn apiservers_in_a_folder_for_each_host_are_no_restart() {
    let (lab, first) = (Lab::new(), Boot::healthy().only(APISERVER).without("external host"));
    let second = first.without("default/kubernetes").retimed(|_, time| time + seconds(120.0));
    lab.save("hosts/cp1", &first).save("hosts/cp2", &second).save("tries/previous", &first).save("tries/now", &second);
    assert_eq!(lab.timeline("hosts")["components"]["kube-apiserver"]["nodes"], 2);
    lab.ok("extract hosts").lacks("restarted");
    lab.ok("extract tries").says("restarted");
}

#[test]
fn rke2s_supervisor_only_announces_its_apiserver() {
    let (lab, boot) = (Lab::new(), Boot::healthy());
    let start = boot.time_of("configuring peer listeners") - seconds(20.0);
    let words =
        ["Starting rke2 v1.34.1+rke2r1 (0a1b)", "Running kube-apiserver --secure-port=6443", "rke2 is up and running"];
    let line = |(word, after)| {
        let time = start + seconds(after);
        format!("{} cp1 rke2[9]: time=\"{time:.0}\" level=info msg=\"{word}\"\n", time.strftime("%b %d %T"))
    };
    lab.write("run/journald/rke2-server", words.into_iter().zip([0.0, 2.0, 60.0]).map(line).collect::<String>());
    lab.write("run/rke2/podlogs/kube-system-etcd-cp1", &boot.0[ETCD]);
    lab.write("run/rke2/podlogs/kube-system-kube-apiserver-cp1", &boot.0[APISERVER]);
    assert_is_the_healthy_boot(&lab, "run");
}

#[test]
fn k3s_starts_the_apiserver_that_it_announces() {
    let lab = Lab::new();
    let flags = "--api-audiences=https://kubernetes.default.svc.cluster.local,k3s --secure-port=7444";
    lab.write("k3s.log", format!("time=\"2026-06-23T08:40:31Z\" level=info msg=\"Running kube-apiserver {flags}\"\n"));
    assert_eq!(lab.timeline("k3s.log")["milestones"][0]["id"], "apiserver.started");
}
