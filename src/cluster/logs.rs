//! Saves the logs of the control plane's containers, and the ends of those of containers that are not ready.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::kubectl::Kubectl;
use crate::object::holdup;
use crate::scenario::Scenario;
use crate::secret;
use crate::text::Text;

/// One container's log, now or before its last restart.
pub struct Log {
    namespace: String,
    pod: String,
    container: Text,
    previous: bool,
    is_a_workload: bool,
}

/// Names from the cluster become folders and arguments, so they must be what Kubernetes allows.
pub fn is_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '.')
}

fn each(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

impl Log {
    /// In kube-system, a pod that a controller made is a workload, whatever it runs. Elsewhere it may be a hosted control plane.
    pub fn of_control_plane(pod: &Value, namespace: &str, scenario: &Scenario) -> Vec<Self> {
        let Some(name) = pod["metadata"]["name"].as_str().filter(|name| is_name(name)) else { return Vec::new() };
        let is_a_workload = each(&pod["metadata"]["ownerReferences"]).iter().any(|owner| owner["kind"] != "Node");
        if is_a_workload && namespace == "kube-system" {
            return Vec::new();
        }
        let mut logs = Vec::new();
        for container in scenario.components.iter().filter(|it| it.static_pod).map(|it| &it.name) {
            let is_it = |it: &&Value| it["name"] == **container;
            let log = |previous| Self {
                namespace: namespace.into(),
                pod: name.into(),
                container: container.clone(),
                previous,
                is_a_workload: false,
            };
            if each(&pod["spec"]["containers"]).iter().any(|it| is_it(&it)) {
                logs.push(log(false));
                let status = each(&pod["status"]["containerStatuses"]).iter().find(is_it);
                logs.extend(status.filter(|status| status["restartCount"].as_u64() > Some(0)).map(|_| log(true)));
            }
        }
        logs
    }

    /// Of its first container that has run and is not ready. While it waits to run again, that is the log of its last run.
    pub fn of_unready(pod: &Value) -> Option<Self> {
        let name_of = |value: &Value| value.as_str().filter(|name| is_name(name)).map(str::to_owned);
        let status = holdup(pod).filter(|it| it["ready"] == false)?;
        let is_waiting = status["state"]["waiting"].is_object();
        if pod["metadata"]["ownerReferences"][0]["kind"] == "Node" || (is_waiting && status["restartCount"] == 0) {
            return None;
        }
        Some(Self {
            namespace: name_of(&pod["metadata"]["namespace"])?,
            pod: name_of(&pod["metadata"]["name"])?,
            container: name_of(&status["name"])?.into(),
            previous: false,
            is_a_workload: true,
        })
    }

    pub fn path(&self) -> PathBuf {
        let file = format!("{}{}.log", self.container, if self.previous { ".previous" } else { "" });
        [if self.is_a_workload { "pod-logs" } else { "" }, &self.namespace, &self.pod, &file].iter().collect()
    }

    pub fn save(&self, kubectl: &Kubectl, folder: &Path) -> Result<()> {
        let path = folder.join(self.path());
        let unwritable = || format!("cannot write {}", path.display());
        let file = (fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| File::create(&path)))
            .with_context(unwritable)?;
        // The runtime's stamps give klog's its year and zone.
        let mut arguments = vec!["logs", &self.pod, "--namespace", &self.namespace, "--container", &self.container];
        arguments.extend([if self.is_a_workload { "--tail=200" } else { "--tail=-1" }, "--timestamps"]);
        arguments.extend(self.previous.then_some("--previous"));
        // It has no name, so the lines as they came are gone from the disk when it is closed.
        let mut raw = tempfile::tempfile()?;
        let fetched = kubectl.run(&arguments, &raw);
        raw.rewind()?;
        copy_redacted(raw, file).with_context(unwritable)?;
        fetched?;
        // When the file is gone from the node, the kubelet sends its error as the log, and kubectl exits with 0.
        let mut head = Vec::new();
        File::open(&path)?.take(512).read_to_end(&mut head)?;
        let head = String::from_utf8_lossy(&head);
        let is_error = ["unable to retrieve container logs", "failed to try resolving symlinks"]
            .iter()
            .any(|it| head.starts_with(it));
        ensure!(!is_error, "the kubelet said: {}", Text::quote(&head));
        Ok(())
    }
}

fn copy_redacted(from: File, to: File) -> io::Result<()> {
    let mut to = BufWriter::new(to);
    for line in BufReader::new(from).split(b'\n') {
        writeln!(to, "{}", secret::redact_line(&String::from_utf8_lossy(&line?)))?;
    }
    to.flush()
}
