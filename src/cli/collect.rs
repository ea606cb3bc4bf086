//! `bootgate collect`

use std::fs::{self, File};
use std::io::{ErrorKind, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;

use super::{Status, output};
use crate::input::INCOMPLETE;
use crate::text::{Text, count};
use crate::time::Elapsed;

const CONTAINERS: [&str; 4] = ["etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler"];
const POLL: Duration = Duration::from_millis(20);

/// Save the control plane's logs from a live cluster as a run. It only reads
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  bootgate collect logs/ --context kind-ci

Exit status: 0 every log was saved, 3 some were not, 2 none was.")]
pub struct Collect {
    /// A new or empty folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Passed to kubectl
    #[arg(long, value_name = "FILE")]
    kubeconfig: Option<PathBuf>,
    /// Passed to kubectl
    #[arg(long, value_name = "NAME")]
    context: Option<String>,
    /// Where the control plane's pods are; may be given again
    #[arg(long, value_name = "NAME", default_value = "kube-system")]
    namespace: Vec<String>,
    /// The time limit for the whole command
    #[arg(long, value_name = "TIME", default_value = "2m")]
    timeout: Elapsed,
}

/// One container's log, now or before its last restart.
struct Log<'a> {
    namespace: &'a str,
    pod: String,
    container: &'static str,
    previous: bool,
}

impl Log<'_> {
    fn path(&self) -> PathBuf {
        let file = format!("{}{}.log", self.container, if self.previous { ".previous" } else { "" });
        [self.namespace, &self.pod, &file].iter().collect()
    }
}

/// Names from the cluster become folders and arguments, so they must be what Kubernetes allows.
fn is_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '.')
}

impl Collect {
    pub(super) fn run(self) -> Result<Status> {
        let folder = self.folder.display();
        let is_free = !self.folder.exists() || fs::read_dir(&self.folder).is_ok_and(|mut files| files.next().is_none());
        ensure!(is_free, "{folder}: it is not an empty folder, and a run holds one deploy; give a new folder");
        let deadline = Instant::now() + Duration::from_secs_f64(self.timeout.as_secs_f64());
        let mut logs = Vec::new();
        for namespace in &self.namespace {
            logs.extend(
                self.list(namespace, deadline).with_context(|| format!("cannot list the pods of {namespace}"))?,
            );
        }
        ensure!(
            !logs.is_empty(),
            "{} has no etcd or kube-apiserver pod. A managed cluster (EKS, GKE, AKS) hides them, so export its control \
             plane's logs from the provider; k3s and microk8s log to the journal; elsewhere, give --namespace",
            self.namespace.join(", ")
        );
        // Side by side, so that a pod that hangs cannot use up the others' time.
        let results: Vec<Result<()>> = thread::scope(|scope| {
            let saving: Vec<_> = logs.iter().map(|log| scope.spawn(|| self.save(log, deadline))).collect();
            saving
                .into_iter()
                .map(|thread| thread.join().unwrap_or_else(|_| Err(anyhow!("it was interrupted"))))
                .collect()
        });
        let mut saved = 0;
        for (log, result) in logs.iter().zip(results) {
            match result {
                Ok(()) => {
                    output::text(&format!("saved {}\n", Text::new(&self.folder.join(log.path()).to_string_lossy())))?;
                    saved += 1;
                }
                Err(cause) => {
                    output::warning(&format!("could not get {}: {cause:#}", log.path().display()));
                    // A later `check` must not pass on what is left.
                    let mark = self.folder.join(log.path()).with_extension("incomplete");
                    fs::write(&mark, format!("{INCOMPLETE}{cause:#}\n"))
                        .with_context(|| format!("cannot write {}", mark.display()))?;
                }
            }
        }
        ensure!(
            saved > 0,
            "no log could be collected; check that the apiserver can reach the kubelets, or raise --timeout"
        );
        if saved < logs.len() {
            output::warning(&format!(
                "kept {saved} of {}; `check` will call this run inconclusive at best",
                count(logs.len(), "log")
            ));
            return Ok(Status::Inconclusive);
        }
        Ok(Status::Pass)
    }

    fn list<'a>(&self, namespace: &'a str, deadline: Instant) -> Result<Vec<Log<'a>>> {
        ensure!(is_name(namespace), "that is not the name of a namespace");
        let mut answer = tempfile::tempfile()?;
        self.kubectl(&["get", "pods", "--namespace", namespace, "--output", "json"], &answer, deadline)?;
        answer.rewind()?;
        let pods: Value =
            serde_json::from_reader(std::io::BufReader::new(answer)).context("kubectl did not print JSON")?;
        let each = |list: &Value| list.as_array().cloned().unwrap_or_default();
        let mut logs = Vec::new();
        for pod in each(&pods["items"]) {
            let Some(name) = pod["metadata"]["name"].as_str().filter(|name| is_name(name)) else { continue };
            let has = |container: &&str| each(&pod["spec"]["containers"]).iter().any(|it| it["name"] == **container);
            for container in CONTAINERS.into_iter().filter(has) {
                let has_restarted =
                    |status: &Value| status["name"] == container && status["restartCount"].as_u64() > Some(0);
                let log = |previous| Log { namespace, pod: name.to_owned(), container, previous };
                logs.push(log(false));
                logs.extend(each(&pod["status"]["containerStatuses"]).iter().any(has_restarted).then(|| log(true)));
            }
        }
        Ok(logs)
    }

    fn save(&self, log: &Log, deadline: Instant) -> Result<()> {
        let path = self.folder.join(log.path());
        let file = (fs::create_dir_all(path.parent().unwrap_or(Path::new("."))).and_then(|()| File::create(&path)))
            .with_context(|| format!("cannot write {}", path.display()))?;
        // The runtime's stamps give klog's its year and zone.
        let mut arguments = vec![
            "logs",
            &log.pod,
            "--namespace",
            log.namespace,
            "--container",
            log.container,
            "--tail=-1",
            "--timestamps",
        ];
        arguments.extend(log.previous.then_some("--previous"));
        self.kubectl(&arguments, &file, deadline)
    }

    /// Its output goes to files and not to pipes, which an auth plugin that hangs could hold open.
    fn kubectl(&self, arguments: &[&str], output: &File, deadline: Instant) -> Result<()> {
        let mut errors = tempfile::tempfile()?;
        let mut command = Command::new("kubectl");
        command.args(arguments).stdin(Stdio::null()).stdout(output.try_clone()?).stderr(errors.try_clone()?);
        self.kubeconfig.iter().for_each(|path| _ = command.arg("--kubeconfig").arg(path));
        self.context.iter().for_each(|name| _ = command.arg("--context").arg(name));
        let mut child = command.spawn().map_err(|cause| match cause.kind() {
            ErrorKind::NotFound => anyhow!("kubectl is not on the PATH; install it"),
            _ => anyhow!("cannot run kubectl: {cause}"),
        })?;
        let status = loop {
            match child.try_wait()? {
                Some(status) => break status,
                None if Instant::now() < deadline => thread::sleep(POLL),
                None => {
                    child.kill().and_then(|()| child.wait())?;
                    bail!("kubectl timed out at the time limit of {}; raise --timeout", self.timeout);
                }
            }
        };
        let mut said = Vec::new();
        errors.rewind().and_then(|()| errors.read_to_end(&mut said))?;
        let said = String::from_utf8_lossy(&said);
        ensure!(status.success(), "kubectl said: {}", Text::quote(said.trim().lines().last().unwrap_or("nothing")));
        Ok(())
    }
}
