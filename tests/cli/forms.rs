//! One recorded boot, saved in every container, wrapper and text form, gives the same milestones.

use std::io::{Cursor, Write};

use jiff::Timestamp;
use serde_json::json;

use crate::harness::{APISERVER, Boot, ETCD, Lab, seconds};

const CLEAN: &str = "tests/logs/k8s-1.29-etcd-3.5";

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    zstd::encode_all(bytes, 1).unwrap()
}

fn xz(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = lzma_rust2::XzWriter::new(Vec::new(), lzma_rust2::XzOptions::with_preset(1)).unwrap();
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

type Files = Vec<(String, Vec<u8>)>;

pub fn files(boot: &Boot) -> Files {
    boot.0.iter().map(|(name, text)| (name.clone(), text.clone().into_bytes())).collect()
}

pub fn tar(files: &Files) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        archive.append_data(&mut header, name, &bytes[..]).unwrap();
    }
    archive.into_inner().unwrap()
}

pub fn zip(files: &Files) -> Vec<u8> {
    // With the sizes after the data, as GitHub writes its artifacts.
    let mut archive = zip::ZipWriter::new_stream(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner().into_inner()
}

#[test]
fn containers() {
    let (lab, files) = (Lab::new(), files(&Boot::full()));
    let each =
        |pack: fn(&[u8]) -> Vec<u8>| files.iter().map(|(name, bytes)| (name.clone(), pack(bytes))).collect::<Files>();
    let members = |bytes: &[u8]| bytes.chunks(1000).flat_map(gzip).collect();
    let inner = vec![
        ("a.zip".into(), zip(&each(xz))),
        ("secret.yaml".into(), b"kind: Secret\n".to_vec()),
        ("core".into(), vec![0; 9000]),
    ];
    for (name, bytes) in [
        ("tar", tar(&files)),
        ("tar-gzip", gzip(&tar(&files))),
        ("tar-gzip-padded", [gzip(&tar(&files)), vec![0; 4000]].concat()),
        ("tar-zstd", zstd(&tar(&files))),
        ("tar-xz", xz(&tar(&files))),
        ("zip", zip(&files)),
        ("members", tar(&each(members))),
        ("nested", zip(&vec![("logs.tgz".into(), gzip(&tar(&inner)))])),
    ] {
        lab.write(name, bytes).assert_same_milestones(name, CLEAN);
    }
    assert_eq!(lab.timeline("nested")["milestones"][0]["source"]["path"], "logs.tgz/a.zip/etcd.log");
    assert!(lab.timeline("tar-gzip-padded")["unread"].is_null());
}

fn pieces(line: &str) -> impl Iterator<Item = (&str, bool)> {
    let (first, last) = line.split_at(line.floor_char_boundary(line.len() * 3 / 5));
    [(first, false), (last, true)].into_iter()
}

fn cri(time: Timestamp, line: &str) -> String {
    format!("{time} stderr F {line}\n")
}

#[test]
fn wrappers() {
    type Wrap = fn(&str, Timestamp, &str) -> String;
    fn docker(time: Timestamp, text: String) -> String {
        format!("{{\"log\":{},\"stream\":\"stderr\",\"time\":\"{time}\"}}\n", json!(text)).replace('<', r"\u003c")
    }
    fn journal(unit: &str, time: Timestamp, message: serde_json::Value) -> String {
        let time = time.as_microsecond().to_string();
        format!(
            "{}\n",
            json!({"__REALTIME_TIMESTAMP": time, "_HOSTNAME": "a", "SYSLOG_IDENTIFIER": unit, "MESSAGE": message})
        )
    }
    let forms: [(&str, Wrap); 22] = [
        ("cri", |_, time, line| cri(time, line)),
        ("cri-host-zone", |_, time, line| {
            format!("{} stdout F {line}\n", time.display_with_offset(jiff::tz::offset(8)))
        }),
        ("cri-split", |_, time, line| {
            pieces(line).map(|(it, last)| format!("{time} stderr {} {it}\n", if last { 'F' } else { 'P' })).collect()
        }),
        ("docker", |_, time, line| docker(time, format!("{line}\n"))),
        ("docker-split", |_, time, line| {
            pieces(line).map(|(it, last)| docker(time, format!("{it}{}", if last { "\n" } else { "" }))).collect()
        }),
        ("timestamps", |_, time, line| format!("{time:.9} {line}\n")),
        ("prefix", |file, time, line| format!("[pod/{file}-a/main] {time:.9} {line}\n")),
        ("journal", |file, time, line| format!("{} a {file}[7]: {line}\n", time.strftime("%b %d %H:%M:%S"))),
        ("journal-localised", |file, time, line| {
            format!("déc. {} a {file}[7]: {line}\n", time.strftime("%d %H:%M:%S"))
        }),
        ("journal-no-pid", |file, time, line| format!("{} a {file}: {line}\n", time.strftime("%b %d %H:%M:%S"))),
        ("docker-flat", |_, time, line| docker(time, format!("{line}\n")).replace('\n', "")),
        ("journal-flat", |file, time, line| journal(file, time, json!(line)).replace('\n', " ")),
        ("journal-iso", |file, time, line| format!("{} a {file}[7]: {line}\n", time.strftime("%FT%H:%M:%S+0000"))),
        ("journal-json", |file, time, line| journal(file, time, json!(line))),
        ("journal-bytes", |file, time, line| journal(file, time, json!(line.as_bytes()))),
        ("one-process", |_, time, line| format!("{} a k3s[7]: {line}\n", time.strftime("%b %d %H:%M:%S%.6f"))),
        ("compose", |file, _, line| format!("\x1b[36m{file}-1  |\x1b[0m {line}\n")),
        ("console", |_, time, line| format!("[{:.3}] {line}\n", time + seconds(4.0))),
        ("console-later", |_, time, line| format!("{:.7} {line}\n", time + seconds(600.0))),
        ("talos", |_, time, line| format!("192.0.2.10: {}", cri(time, line))),
        ("k0s", |file, time, line| {
            format!(
                "time=\"{}\" level=info msg={} component={file} stream=stderr\n",
                time.strftime("%F %T"),
                json!(line)
            )
        }),
        ("nested", |file, time, line| format!("{time} {file}-1 | {}", cri(time, line))),
    ];
    let (lab, boot) = (Lab::new(), Boot::full());
    for (name, wrap) in forms {
        let wrapped = boot.map(wrap);
        lab.save(name, &wrapped).assert_same_milestones(name, CLEAN);
        let one_file = format!("{name}.txt");
        lab.write(&one_file, wrapped.0.into_values().collect::<String>()).assert_same_milestones(&one_file, CLEAN);
        assert_eq!(lab.timeline(&one_file)["problems"], json!([]), "{name}");
    }
}

#[test]
fn text_as_it_gets_saved() {
    type Save = fn(&str) -> Vec<u8>;
    let forms: [(&str, Save); 8] = [
        ("crlf", |text| text.replace('\n', "\r\n").into()),
        ("bom", |text| format!("\u{feff}{text}").into()),
        ("utf-16le", |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("utf-16be", |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("flat", |text| text.split_whitespace().collect::<Vec<_>>().join(" ").into()),
        ("joined", |text| text.replace('\n', "").into()),
        ("prompt", |text| format!("[09:15:00] $ kubectl logs x\n{text}[09:15:01] $ ").into()),
        ("not-utf-8", |text| {
            text.lines().flat_map(|line| [line.as_bytes(), b"\ncaf\xe9 \xff\x00\n"].concat()).collect()
        }),
    ];
    let lab = Lab::new();
    for clean in [CLEAN, "tests/logs/k8s-1.34-json"] {
        for (name, save) in forms {
            Boot::recorded(clean)
                .0
                .values()
                .enumerate()
                .for_each(|(number, text)| _ = lab.write(&format!("{name}/{number} é.zip"), save(text)));
            lab.assert_same_milestones(name, clean);
        }
    }
    let both = Boot::recorded(CLEAN).0.into_values().collect::<String>().replace('\n', " ");
    lab.write("both", both).assert_same_milestones("both", CLEAN);
}

#[test]
fn sections() {
    let (lab, boot) = (Lab::new(), Boot::full());
    let other = "I1225 16:00:00.000000 1 secure_serving.go:1] Serving securely on [::]:4443\n";
    let logs = || {
        boot.0.iter().map(|(file, text)| (file.trim_end_matches(".log"), &**text)).chain([("metrics-server", other)])
    };
    let dump = logs().map(|(name, text)| {
        let pod = format!("container {name} of pod kube-system/{name}-cp");
        format!("{{\n  \"kind\": \"PodList\"\n}}\n==== START logs for {pod} ====\n{text}==== END logs for {pod} ====\n")
    });
    lab.write("dump", dump.collect::<String>()).assert_same_milestones("dump", CLEAN);
    assert_eq!(lab.timeline("dump")["milestones"][0]["source"], json!({"path": "dump", "line": 5, "node": "cp"}));
    let minikube = logs().rev().map(|(name, text)| format!("* ==> {name} [0bb5] <==\n{text}\n"));
    lab.write("minikube", minikube.collect::<String>()).assert_same_milestones("minikube", CLEAN);
}

#[test]
fn rotated_files_are_one_stream_and_copies_count_once() {
    let (lab, boot) = (Lab::new(), Boot::recorded("tests/logs/slow-disk").map(|_, time, line| cri(time, line)));
    for (file, text) in &boot.0 {
        let name = file.trim_end_matches(".log");
        let lines: Vec<&str> = text.split_inclusive('\n').collect();
        let [a, b, c] = [0, 1, 2].map(|third| lines[lines.len() * third / 3..lines.len() * (third + 1) / 3].concat());
        let pod = format!("run/pods/kube-system_{name}-cp_0c00/{name}/0.log");
        lab.write(&format!("{pod}.20261225-000001.gz"), gzip(a.as_bytes()))
            .write(&format!("{pod}.20261225-000002"), &b);
        lab.write(&format!("{pod}.20261225-000002.tmp"), &gzip(b.as_bytes())[..400]).write(&pod, &c);
        lab.write(&format!("run/containers/{name}-cp_kube-system_{name}-21d2.log"), &c);
    }
    lab.assert_same_milestones("run", "tests/logs/slow-disk");
    assert_eq!(lab.timeline("run")["problems"], json!([]));
    assert!(lab.timeline("run")["unread"].is_null());

    lab.save("twice/a", &boot).save("twice/b", &Boot::recorded("tests/logs/slow-disk"));
    let count = |run| {
        lab.timeline(run)["symptoms"].as_array().unwrap().iter().map(|it| it["count"].as_u64().unwrap()).sum::<u64>()
    };
    assert_eq!(count("twice"), count("tests/logs/slow-disk"));
    assert_eq!(lab.timeline("twice")["components"]["etcd"]["nodes"], 1);
}

#[test]
fn line_formats_and_wordings() {
    let (lab, boot) = (Lab::new(), Boot::full());
    let console =
        boot.map(|file, _, line| match serde_json::from_str::<serde_json::Value>(line).ok().filter(|_| file == ETCD) {
            Some(it) => {
                ["ts", "level", "caller", "msg"].map(|key| format!("{}\t", it[key].as_str().unwrap())).concat()
                    + &format!("{it}\n")
            }
            None => format!("{line}\n"),
        });
    lab.save("console", &console).assert_same_milestones("console", CLEAN);
    let newest = boot.replacing(
        "successfully acquired lease kube-system/kube-scheduler",
        r#""Successfully acquired lease" lock="kube-system/kube-scheduler""#,
    );
    lab.save("1.35", &newest).assert_same_milestones("1.35", CLEAN);

    let old = lab.offsets("tests/logs/k8s-1.22-etcd-3.4-capnslog");
    assert_eq!((old.len(), old["etcd.serving"], old["apiserver.serving"]), (7, 0.219, 4.257));
    let json = lab.offsets("tests/logs/k8s-1.34-json");
    assert_eq!((json.len(), json["service:default/kubernetes"]), (29, 6.123));
}

#[test]
fn built_in_and_metrics_apis_are_no_crds() {
    let groups = ["apps", "networking.k8s.io", "metrics.k8s.io", "custom.metrics.k8s.io", "snapshot.storage.k8s.io"];
    let add = |boot: Boot, group| {
        boot.ending(APISERVER, 1.0, 'I', &format!("Adding GroupVersion {group} v1 to ResourceManager"))
    };
    let lab = Lab::new();
    let offsets =
        lab.save("run", &groups.into_iter().fold(Boot::healthy().until("gateway.networking"), add)).offsets("run");
    assert_eq!(Vec::from_iter(offsets.keys().filter(|id| id.starts_with("crd:"))), ["crd:snapshot.storage.k8s.io/v1"]);
}

#[test]
fn etcd_3_4_with_zap_never_says_that_it_is_ready() {
    let lab = Lab::new();
    let log = lab.read("samples/healthy/etcd.log");
    let lines = log.split_inclusive('\n').filter(|line| !line.contains("ready to serve client requests"));
    assert_eq!(lab.write("run", lines.collect::<String>()).offsets("run")["etcd.serving"], 0.532);
}
