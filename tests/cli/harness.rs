//! A scratch folder to run the command in, and recorded boots to reshape.

use std::collections::BTreeMap;
use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;

use jiff::{SignedDuration, Timestamp};
use regex::Regex;
use serde_json::Value;

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Has links to what the repository holds for users and tests.
pub struct Lab(tempfile::TempDir);

impl Lab {
    pub fn new() -> Self {
        let lab = Self(tempfile::tempdir().unwrap());
        for folder in ["samples", "baselines", "scenarios", "tests", "docs", "README.md"] {
            std::os::unix::fs::symlink(repository(folder), lab.path(folder)).unwrap();
        }
        lab
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
        self
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// The text of every file in a folder.
    pub fn all_of(&self, folder: &str) -> String {
        let files = walkdir::WalkDir::new(self.path(folder)).into_iter().flatten();
        files.filter_map(|file| fs::read_to_string(file.path()).ok()).collect()
    }

    pub fn save(&self, folder: &str, boot: &Boot) -> &Self {
        boot.0.iter().fold(self, |lab, (file, text)| lab.write(&format!("{folder}/{file}"), text))
    }

    /// The arguments are parted by spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_bootgate"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).stdin(Stdio::null());
        // Never the cluster of whoever runs the tests.
        command.env("KUBECONFIG", self.path("kubeconfig"));
        command.env_remove("CLICOLOR_FORCE").env_remove("GITHUB_STEP_SUMMARY");
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.command(arguments).output().unwrap().into()
    }

    #[track_caller]
    pub fn ok(&self, arguments: &str) -> Ran {
        self.run(arguments).exits(0)
    }

    #[track_caller]
    pub fn timeline(&self, arguments: &str) -> Value {
        self.ok(&format!("extract {arguments} --format json")).runs().remove(0)
    }

    #[track_caller]
    pub fn offsets(&self, arguments: &str) -> BTreeMap<String, f64> {
        let milestones = self.timeline(arguments)["milestones"].as_array().unwrap().clone();
        milestones.iter().map(|it| (it["id"].as_str().unwrap().to_owned(), it["offset_s"].as_f64().unwrap())).collect()
    }

    /// Each activity as `ID SECONDS`, with `in PARENT` if it has one.
    #[track_caller]
    pub fn activities(&self, arguments: &str) -> Vec<String> {
        let activity = |it: &Value| {
            let took = it["end_s"]
                .as_f64()
                .map_or("never".into(), |end| format!("{:.1}", end - it["start_s"].as_f64().unwrap()));
            let parent = it["parent"].as_str().map(|parent| format!(" in {parent}")).unwrap_or_default();
            format!("{} {took}{parent}", it["id"].as_str().unwrap())
        };
        self.timeline(arguments)["activities"].as_array().unwrap().iter().map(activity).collect()
    }

    /// Each run's verdict and findings, as in `fail: slower crd:a/v1`.
    pub fn verdicts(&self, arguments: &str) -> Vec<String> {
        self.run(&format!("{arguments} --format json")).runs().iter().map(verdict).collect()
    }

    /// The verdict on one run against `b.yaml`.
    pub fn check(&self, arguments: &str) -> String {
        self.verdicts(&format!("check {arguments} --baseline b.yaml")).remove(0)
    }

    /// Makes `b.yaml` from the ten sample boots.
    pub fn with_history(self) -> Self {
        self.ok(&format!("update {} --baseline b.yaml", history()));
        self
    }

    #[track_caller]
    pub fn assert_same_milestones(&self, arguments: &str, clean: &str) {
        let (found, expected) = (self.offsets(arguments), self.offsets(clean));
        assert_eq!(Vec::from_iter(found.keys()), Vec::from_iter(expected.keys()), "{arguments}");
        for (id, offset) in expected {
            assert!((found[&id] - offset).abs() <= 0.003, "{arguments}: {id} is at {}, not {offset}", found[&id]);
        }
    }
}

#[track_caller]
pub fn wait_until(mut has_happened: impl FnMut() -> bool) {
    for _ in 0..6000 {
        if has_happened() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("it did not happen within a minute");
}

pub fn history() -> String {
    [1, 4, 5, 6, 7, 8, 9, 10, 12, 13].map(|number| format!("samples/history/run-{number:03}")).join(" ")
}

pub fn cluster_history() -> String {
    (1..=10).map(|number| format!("samples/cluster/history/boot-{number:02}.tar.xz")).collect::<Vec<_>>().join(" ")
}

pub fn upgrades_history() -> String {
    Vec::from_iter((1..=10).map(|number| format!("samples/upgrades/history/upgrade-{number:02}.tar.xz"))).join(" ")
}

fn verdict(run: &Value) -> String {
    let findings = run["findings"].as_array().unwrap_or_else(|| panic!("{run}")).iter();
    let findings: Vec<String> = findings.map(|it| format!("{} {}", it["kind"], it["milestones"][0])).collect();
    format!("{}: {}", run["verdict"], findings.join(", ")).replace('"', "").trim_end_matches(": ").to_owned()
}

pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap(), stdout, stderr }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{self}");
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.stdout.contains(words) || self.stderr.contains(words), "no `{words}` in {self}");
        self
    }

    #[track_caller]
    pub fn lacks(self, words: &str) -> Self {
        assert!(!self.stdout.contains(words) && !self.stderr.contains(words), "`{words}` in {self}");
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("no JSON in {self}"))
    }

    #[track_caller]
    pub fn runs(&self) -> Vec<Value> {
        let json = self.json();
        assert_eq!(json["schema"], 1);
        json["runs"].as_array().unwrap().clone()
    }
}

impl fmt::Display for Ran {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "exit status {}\n---- stdout\n{}---- stderr\n{}", self.status, self.stdout, self.stderr)
    }
}

/// A boot's files, by name.
#[derive(Clone)]
pub struct Boot(pub BTreeMap<String, String>);

pub const ETCD: &str = "etcd.log";
pub const APISERVER: &str = "kube-apiserver.log";

static STAMP: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"^[IWEF](\d\d)(\d\d) ([\d:.]{15})|"ts":"([^"]+)""#).unwrap());

/// The recorded boots are of 2026, and their klog lines are in UTC.
pub fn time_of(line: &str) -> Option<Timestamp> {
    let found = STAMP.captures(line)?;
    let text = found
        .get(4)
        .map_or_else(|| format!("2026-{}-{}T{}Z", &found[1], &found[2], &found[3]), |ts| ts.as_str().into());
    text.parse().ok()
}

pub fn seconds(seconds: f64) -> SignedDuration {
    SignedDuration::from_secs_f64(seconds)
}

impl Boot {
    pub fn recorded(folder: &str) -> Self {
        let files = fs::read_dir(repository(folder)).unwrap().map(Result::unwrap);
        Self(
            files
                .map(|file| (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap()))
                .collect(),
        )
    }

    pub fn healthy() -> Self {
        Self::recorded("samples/healthy")
    }

    /// With the controller manager and the scheduler.
    pub fn full() -> Self {
        Self::recorded("tests/logs/k8s-1.29-etcd-3.5")
    }

    pub fn time_of(&self, words: &str) -> Timestamp {
        self.0
            .values()
            .flat_map(|text| text.lines())
            .filter(|line| line.contains(words))
            .filter_map(time_of)
            .min()
            .unwrap()
    }

    /// Rewrites each line, given its file's name and the time of the last line that had one.
    pub fn map(&self, mut rewrite: impl FnMut(&str, Timestamp, &str) -> String) -> Self {
        let mut file = |(name, text): (&String, &String)| {
            let mut time = text.lines().find_map(time_of).unwrap();
            let lines = text.lines().map(|line| {
                time = time_of(line).unwrap_or(time);
                rewrite(name, time, line)
            });
            (name.clone(), lines.collect())
        };
        Self(self.0.iter().map(&mut file).collect())
    }

    pub fn retimed(&self, new_time: impl Fn(&str, Timestamp) -> Timestamp) -> Self {
        self.map(|file, time, line| {
            let new = |found: &regex::Captures| match found.get(4) {
                Some(_) => format!(r#""ts":"{:.6}""#, new_time(file, time)),
                None => format!("{}{}", &line[..1], new_time(file, time).strftime("%m%d %H:%M:%S%.6f")),
            };
            format!("{}\n", STAMP.replace(line, new))
        })
    }

    /// Everything from the first line with `words` on comes later.
    pub fn delayed(&self, words: &str, by: f64) -> Self {
        let from = self.time_of(words);
        self.retimed(|_, time| if time >= from { time + seconds(by) } else { time })
    }

    pub fn without(&self, words: &str) -> Self {
        self.map(|_, _, line| if line.contains(words) { String::new() } else { format!("{line}\n") })
    }

    pub fn replacing(&self, words: &str, with: &str) -> Self {
        self.map(|_, _, line| line.replace(words, with) + "\n")
    }

    /// Up to the first line with `words`, which is left out.
    pub fn until(&self, words: &str) -> Self {
        let end = self.time_of(words);
        self.map(|_, time, line| if time < end { format!("{line}\n") } else { String::new() })
    }

    pub fn only(&self, file: &str) -> Self {
        Self([(file.to_owned(), self.0[file].clone())].into())
    }

    /// Adds a record `after` seconds past the file's last.
    pub fn ending(mut self, file: &str, after: f64, level: char, message: &str) -> Self {
        let text = self.0.get_mut(file).unwrap();
        let time = text.lines().filter_map(time_of).max().unwrap() + seconds(after);
        *text += &match file {
            ETCD => format!("{{\"level\":\"info\",\"ts\":\"{time}\",\"msg\":\"{message}\"}}\n"),
            _ => klog(level, time, message),
        };
        self
    }
}

pub fn klog(level: char, time: Timestamp, message: &str) -> String {
    format!("{level}{}       1 main.go:1] {message}\n", time.strftime("%m%d %H:%M:%S%.6f"))
}
