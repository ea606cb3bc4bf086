//! `bootgate collect`

use std::fs;
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Context, Result, anyhow, ensure};

use super::{Status, output};
use crate::cluster::logs::{self, Log};
use crate::cluster::{Kubectl, objects};
use crate::input::INCOMPLETE;
use crate::scenario::Scenario;
use crate::text::{Text, count};
use crate::time::Elapsed;

/// Pods whose logs are saved because they are not ready.
const MOST_UNREADY: usize = 30;
/// The file that is written first and removed last.
const UNFINISHED: &str = "collect.incomplete";

/// Save a live cluster's objects, its events and its control plane's logs as a run. It only reads
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  bootgate collect logs/ --context kind-ci

Exit status: 0 all that it may read was saved, 3 some was not, 2 nothing was.")]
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

impl Collect {
    pub(super) fn run(self) -> Result<Status> {
        let folder = self.folder.display();
        let is_free = !self.folder.exists() || fs::read_dir(&self.folder).is_ok_and(|mut files| files.next().is_none());
        ensure!(is_free, "{folder}: it is not an empty folder, and a run holds one deploy; give a new folder");
        let kubectl = Kubectl::new(self.kubeconfig.as_deref(), self.context.as_deref(), self.timeout);
        // If this command is stopped, a later `check` must not take what it has saved so far for the whole run.
        self.write(Path::new(UNFINISHED), &format!("{INCOMPLETE}`bootgate collect` was stopped before its end\n"))?;
        let remove_mark = || fs::remove_file(self.folder.join(UNFINISHED));
        let logs = self.control_plane(&kubectl).inspect_err(|_| drop(remove_mark()))?;
        // Side by side, so that a pod that hangs cannot use up the others' time.
        let results: Vec<(PathBuf, Result<bool>)> = thread::scope(|scope| {
            let (this, kubectl) = (&self, &kubectl);
            let mut threads = Vec::new();
            for log in &logs {
                threads.push((log.path(), scope.spawn(move || log.save(kubectl, &this.folder).map(|()| true))));
            }
            for resource in objects::RESOURCES {
                threads.push((path_of(resource), scope.spawn(move || this.save_objects(kubectl, resource))));
            }
            let interrupted = |_| Err(anyhow!("it was interrupted"));
            threads.into_iter().map(|(path, thread)| (path, thread.join().unwrap_or_else(interrupted))).collect()
        });
        let (mut saved, mut failed) = (0, 0);
        for (path, result) in results {
            match result {
                Ok(false) => {}
                Ok(true) => {
                    output::text(&format!("saved {}\n", Text::new(&self.folder.join(path).to_string_lossy())))?;
                    saved += 1;
                }
                Err(cause) => {
                    output::warning(&format!("could not get {}: {cause:#}", path.display()));
                    // A later `check` must not pass on what is left.
                    self.write(&path.with_extension("incomplete"), &format!("{INCOMPLETE}{cause:#}\n"))?;
                    failed += 1;
                }
            }
        }
        ensure!(saved > 0, "nothing could be collected; check that this user may list pods, or raise --timeout");
        self.save_unready(&kubectl)?;
        remove_mark().with_context(|| format!("cannot remove {UNFINISHED} from {folder}"))?;
        if logs.is_empty() {
            output::aside("There is no control-plane pod, as on a managed cluster, so the run has objects only.\n");
        }
        if failed > 0 {
            let all = count(saved + failed, "file");
            output::warning(&format!("kept {saved} of {all}; `check` will call this run inconclusive at best"));
            return Ok(Status::Inconclusive);
        }
        Ok(Status::Pass)
    }

    /// They only explain a failure, so the run is whole without them.
    fn save_unready(&self, kubectl: &Kubectl) -> Result<()> {
        let saved = fs::read(self.folder.join(path_of("pods"))).unwrap_or_default();
        let pods: serde_json::Value = serde_json::from_slice(&saved).unwrap_or_default();
        let pods = pods["items"].as_array().into_iter().flatten();
        for log in pods.filter_map(Log::of_unready).take(MOST_UNREADY) {
            let path = self.folder.join(log.path());
            match log.save(kubectl, &self.folder) {
                Ok(()) => output::text(&format!("saved {}\n", Text::new(&path.to_string_lossy())))?,
                Err(_) => drop(fs::remove_file(path)),
            }
        }
        Ok(())
    }

    /// This is the first call, so a cluster that cannot be reached ends the command here.
    fn control_plane(&self, kubectl: &Kubectl) -> Result<Vec<Log>> {
        let (scenario, mut logs) = (Scenario::load(None)?, Vec::new());
        for namespace in &self.namespace {
            let cannot = || format!("cannot list the pods of {namespace}");
            ensure!(logs::is_name(namespace), "{}: that is not the name of a namespace", cannot());
            for pod in objects::list(kubectl, "pods", Some(namespace)).with_context(cannot)? {
                logs.extend(Log::of_control_plane(&pod, namespace, &scenario));
            }
        }
        Ok(logs)
    }

    /// False if there are none to save. What this user may never list is absent from every run alike, so it is no failure.
    fn save_objects(&self, kubectl: &Kubectl, resource: &str) -> Result<bool> {
        match objects::list(kubectl, resource, None) {
            Ok(objects) if objects.is_empty() => Ok(false),
            Ok(objects) => self.write(&path_of(resource), &objects::to_json(&objects)).map(|()| true),
            Err(error) if error.to_string().contains("doesn't have a resource type") => Ok(false),
            Err(error) if error.to_string().contains("Forbidden") => {
                output::warning(&format!("this user may not list {resource}, so the run is without them"));
                Ok(false)
            }
            Err(error) => Err(error),
        }
    }

    fn write(&self, path: &Path, text: &str) -> Result<()> {
        let path = self.folder.join(path);
        (fs::create_dir_all(path.parent().unwrap_or(&self.folder)).and_then(|()| fs::write(&path, text)))
            .with_context(|| format!("cannot write {}", path.display()))
    }
}

fn path_of(resource: &str) -> PathBuf {
    format!("objects/{}.json", resource.split('.').next().unwrap_or(resource)).into()
}
