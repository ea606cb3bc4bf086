//! `bootgate collect`

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread;

use anyhow::{Context, Result, anyhow, ensure};

use crate::id::Scope;
use rayon::prelude::*;

use super::{Status, output};
use crate::cluster::logs::{self, Log};
use crate::cluster::{Kubectl, ListFile, objects};
use crate::input::INCOMPLETE;
use crate::scenario::Scenario;
use crate::text::{Text, count};
use crate::time::Elapsed;

/// Pods whose logs are saved because they are not ready.
const MOST_UNREADY: usize = 30;
/// A cluster may have hundreds of custom kinds.
const LISTS_AT_ONCE: usize = 16;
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
    /// List only these namespaces, as globs; may be given again
    #[arg(long, value_name = "NAMESPACE[/NAME]")]
    scope: Vec<String>,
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
        let scope = Scope(self.scope.iter().map(|glob| Text::new(glob)).collect());
        let begin = || Ok((self.control_plane(&kubectl)?, objects::namespaces(&kubectl, &scope)?));
        let (logs, namespaces) = begin().inspect_err(|_: &anyhow::Error| drop(remove_mark()))?;
        let custom = objects::custom_kinds(&kubectl, &scope).unwrap_or_else(|cause| {
            output::warning(&format!("could not ask for the custom kinds, so the run is without them: {cause:#}"));
            Vec::new()
        });
        let namespaced = objects::NAMESPACED.into_iter().chain(custom.iter().map(String::as_str));
        let lists: Vec<_> = objects::CLUSTER_WIDE
            .map(|it| (it, &[None][..]))
            .into_iter()
            .chain(namespaced.map(|it| (it, &namespaces[..])))
            .collect();
        let (pool, unready) = (rayon::ThreadPoolBuilder::new().num_threads(LISTS_AT_ONCE).build()?, Mutex::default());
        // Side by side, so that a pod that hangs cannot use up the others' time.
        let results: Vec<(PathBuf, Result<bool>)> = thread::scope(|threads| {
            let (folder, kubectl) = (&self.folder, &kubectl);
            let savers: Vec<_> = logs
                .iter()
                .map(|log| (log.path(), threads.spawn(move || log.save(kubectl, folder).map(|()| true))))
                .collect();
            let save = |(resource, namespaces): &(&str, &[Option<String>])| {
                (path_of(resource), self.save_objects(kubectl, resource, namespaces, &unready))
            };
            let saved: Vec<_> = pool.install(|| lists.par_iter().with_max_len(1).map(save).collect());
            let interrupted = |_| Err(anyhow!("it was interrupted"));
            savers
                .into_iter()
                .map(|(path, thread)| (path, thread.join().unwrap_or_else(interrupted)))
                .chain(saved)
                .collect()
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
        ensure!(
            saved > 0,
            "nothing could be collected; check that this user may list pods, give --scope if it sees only its own namespaces, or raise --timeout"
        );
        self.save_unready(&kubectl, unready.into_inner().unwrap_or_default())?;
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
    fn save_unready(&self, kubectl: &Kubectl, logs: Vec<Log>) -> Result<()> {
        for log in logs {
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
            let mut add = |pod| logs.extend(Log::of_control_plane(&pod, namespace, &scenario));
            match objects::list(kubectl, "pods", Some(namespace), &mut add) {
                // A team's account sees only its own namespaces.
                Err(error) if !self.scope.is_empty() && error.to_string().contains("Forbidden") => {}
                listed => listed.with_context(cannot)?,
            }
        }
        Ok(logs)
    }

    /// False if there are none to save. What this user may never list is absent from every run alike, so it is no failure.
    fn save_objects(
        &self,
        kubectl: &Kubectl,
        resource: &str,
        namespaces: &[Option<String>],
        unready: &Mutex<Vec<Log>>,
    ) -> Result<bool> {
        let mut file = ListFile::new(self.folder.join(path_of(resource)));
        let mut add = |object| {
            if let Some((log, mut logs)) =
                Log::of_unready(&object).zip(unready.lock().ok()).filter(|(_, logs)| logs.len() < MOST_UNREADY)
            {
                logs.push(log);
            }
            file.add(&object);
        };
        for namespace in namespaces {
            match objects::list(kubectl, resource, namespace.as_deref(), &mut add) {
                Err(error) if error.to_string().contains("doesn't have a resource type") => {}
                Err(error) if error.to_string().contains("Forbidden") => {
                    let place = namespace.as_ref().map(|name| format!(" in {name}")).unwrap_or_default();
                    output::warning(&format!("this user may not list {resource}{place}, so the run is without them"));
                }
                listed => listed?,
            }
        }
        file.finish()
    }

    fn write(&self, path: &Path, text: &str) -> Result<()> {
        let path = self.folder.join(path);
        (fs::create_dir_all(path.parent().unwrap_or(&self.folder)).and_then(|()| fs::write(&path, text)))
            .with_context(|| format!("cannot write {}", path.display()))
    }
}

/// Two groups may each have a kind of the same name, so a custom kind keeps its group.
fn path_of(resource: &str) -> PathBuf {
    let is_built_in = objects::NAMESPACED.contains(&resource) || objects::CLUSTER_WIDE.contains(&resource);
    format!("objects/{}.json", resource.split('.').next().filter(|_| is_built_in).unwrap_or(resource)).into()
}
