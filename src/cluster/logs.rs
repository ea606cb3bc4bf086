//! Saves the logs of the control plane's containers, and the ends of those of containers that are not ready.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use futures_util::{AsyncBufReadExt, StreamExt, stream};
use serde_json::Value;

use super::Request;
use super::api::{Api, Error};
use super::kinds::{Kind, is_name};
use crate::object::{each, holdup};
use crate::scenario::Scenario;
use crate::secret::Redactor;
use crate::text::Text;
use crate::time::Instant;

/// Pods whose logs are saved because they are not ready.
pub const MOST_UNREADY: usize = 30;
/// Each takes a connection.
pub const LOGS_AT_ONCE: u32 = 4;
/// When the file is gone from the node, the kubelet sends one of these as the log.
const KUBELET_ERRORS: [&str; 2] = ["unable to retrieve container logs", "failed to try resolving symlinks"];

/// One container's log, now or before its last restart.
pub struct Log {
    namespace: String,
    pod: String,
    container: Text,
    /// It is asked for as the one before the last restart.
    previous: bool,
    /// It is of a run that has ended.
    has_ended: bool,
    is_a_workload: bool,
}

/// A team's account sees only its own namespaces, and then there are none.
pub async fn of_control_plane(api: &Api, request: &Request) -> Result<Vec<Log>> {
    let (scenario, mut logs) = (Scenario::load(None)?, Vec::new());
    for namespace in &request.control_plane {
        ensure!(is_name(namespace), "cannot list the pods of {namespace}: that is not the name of a namespace");
        let add = |pod: &_| logs.extend(Log::of_control_plane(&Kind::pods().to_save(pod), namespace, &scenario));
        match api.list(&Kind::pods(), Some(namespace), add).await {
            Err(Error::Forbidden) if !request.scope.is_everything() => {}
            Err(Error::Forbidden) => {
                bail!("this user may not list the pods of {namespace}; give --scope if it sees only its own namespaces")
            }
            Err(cause) => bail!("cannot list the pods of {namespace}: {cause}"),
            Ok(_) => {}
        }
    }
    Ok(logs)
}

impl Log {
    /// In kube-system, a pod that a controller made is a workload, whatever it runs. Elsewhere it may be a hosted control plane.
    fn of_control_plane(pod: &Value, namespace: &str, scenario: &Scenario) -> Vec<Self> {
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
                has_ended: previous,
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
        let status = holdup(pod).filter(|it| it["ready"] == false)?;
        let is_waiting = status["state"]["waiting"].is_object();
        Self::of_a_workload(pod, status).filter(|_| !(is_waiting && status["restartCount"] == 0))
    }

    /// Of its container that died last, with what tells that state of the container from others.
    pub fn of_a_crash(pod: &Value) -> Option<(Self, String)> {
        let all = each(&pod["status"]["initContainerStatuses"]).iter().chain(each(&pod["status"]["containerStatuses"]));
        let death = |it: &'_ Value| {
            let now = &it["state"]["terminated"];
            let exit = if now.is_object() && now["exitCode"] != 0 { now } else { &it["lastState"]["terminated"] };
            exit["finishedAt"].as_str().map(str::to_owned)
        };
        let (died, status) = all.filter_map(|it| Some((death(it)?, it))).max_by(|a, b| a.0.cmp(&b.0))?;
        let log = Self::of_a_workload(pod, status).filter(|_| pod["metadata"]["deletionTimestamp"].is_null())?;
        let log = Self { previous: status["state"]["running"].is_object(), has_ended: true, ..log };
        let state = format!("{} {died} {}", log.path().display(), log.previous);
        Some((log, state))
    }

    fn of_a_workload(pod: &Value, status: &Value) -> Option<Self> {
        let name_of = |value: &Value| value.as_str().filter(|name| is_name(name)).map(str::to_owned);
        let log = Self {
            namespace: name_of(&pod["metadata"]["namespace"])?,
            pod: name_of(&pod["metadata"]["name"])?,
            container: name_of(&status["name"])?.into(),
            previous: false,
            has_ended: false,
            is_a_workload: true,
        };
        (pod["metadata"]["ownerReferences"][0]["kind"] != "Node").then_some(log)
    }

    pub fn path(&self) -> PathBuf {
        let file = format!("{}{}.log", self.container, if self.has_ended { ".previous" } else { "" });
        [if self.is_a_workload { "pod-logs" } else { "" }, &self.namespace, &self.pod, &file].iter().collect()
    }

    /// `since` is on the cluster's clock.
    pub async fn save(&self, api: &Api, folder: &Path, since: Option<Instant>) -> Result<()> {
        let Self { namespace, pod, container, previous, .. } = self;
        // The runtime's stamps give klog's its year and zone.
        let mut url = format!("/api/v1/namespaces/{namespace}/pods/{pod}/log?container={container}&timestamps=true");
        url += if *previous { "&previous=true" } else { "" };
        url += if self.is_a_workload { "&tailLines=200" } else { "" };
        url.extend(since.map(|since| since.strftime("&sinceTime=%Y-%m-%dT%H:%M:%SZ")));
        let mut log = api.stream(&url, "*/*").await.map_err(|cause| anyhow!("{cause}"))?;

        let (path, mut redactor, mut line) = (folder.join(self.path()), Redactor::default(), Vec::new());
        let mut next_line = async || {
            line.clear();
            if log.read_until(b'\n', &mut line).await? == 0 {
                return Ok(None);
            }
            let text = String::from_utf8_lossy(line.strip_suffix(b"\n").unwrap_or(&line));
            ensure!(!KUBELET_ERRORS.iter().any(|it| text.starts_with(it)), "the kubelet said: {}", Text::quote(&text));
            let stamp = text
                .split_inclusive(' ')
                .next()
                .filter(|it| it.trim_end().parse::<Instant>().is_ok())
                .unwrap_or_default();
            Ok(Some(format!("{stamp}{}", redactor.line(&text[stamp.len()..]))))
        };
        // An earlier crash's log is not to be lost to a container that has only just started again.
        let mut next = next_line().await?;
        if next.is_none() && path.exists() {
            return Ok(());
        }
        let unwritable = || format!("cannot write {}", path.display());
        let file = fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| File::create(&path));
        let mut file = BufWriter::new(file.with_context(unwritable)?);
        while let Some(text) = next {
            writeln!(file, "{text}").with_context(unwritable)?;
            next = next_line().await?;
        }
        file.flush().with_context(unwritable)
    }
}

/// They only explain a failure, so the run is whole without them. Gives those that were saved.
pub async fn save_unready(logs: &[Log], api: &Api, folder: &Path) -> Vec<PathBuf> {
    let save = async |log: &Log| log.save(api, folder, None).await.ok().map(|()| log.path());
    let saved = stream::iter(logs.iter().take(MOST_UNREADY)).map(save).buffered(LOGS_AT_ONCE as usize);
    saved.collect::<Vec<_>>().await.into_iter().flatten().collect()
}
