//! What `collect` and `record` share: the flags that name a cluster, and the folder that they fill.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::cluster::{Request, Target};
use crate::id::Scope;
use crate::input::INCOMPLETE;
use crate::text::Text;

#[derive(clap::Args)]
pub struct Cluster {
    /// The kubeconfig to use [default: the one that kubectl uses]
    #[arg(long, value_name = "FILE")]
    kubeconfig: Option<PathBuf>,
    /// The kubeconfig's context to use [default: its current one]
    #[arg(long, value_name = "NAME")]
    context: Option<String>,
    /// Where the control plane's pods are; may be given again
    #[arg(long, value_name = "NAME", default_value = "kube-system")]
    namespace: Vec<String>,
}

/// The folder to fill, and with what. `gate` makes one of its own flags.
#[derive(clap::Args)]
pub struct Live {
    /// A new or empty folder
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// Read only these namespaces, as globs; may be given again
    #[arg(long, value_name = "NAMESPACE[/NAME]")]
    pub scope: Vec<String>,
}

impl Live {
    pub fn request(&self, cluster: &Cluster) -> Request {
        Request {
            target: Target { kubeconfig: cluster.kubeconfig.clone(), context: cluster.context.clone() },
            scope: Scope(self.scope.iter().map(|glob| Text::new(glob)).collect()),
            control_plane: cluster.namespace.clone(),
        }
    }

    pub fn ensure_empty(&self) -> Result<()> {
        let is_free = !self.folder.exists() || fs::read_dir(&self.folder).is_ok_and(|mut files| files.next().is_none());
        ensure!(
            is_free,
            "{}: it is not an empty folder, and a run holds one deploy; give a new folder",
            self.folder.display()
        );
        Ok(())
    }

    /// Leaves a file that keeps `check` from taking the rest for the whole run.
    pub fn mark_incomplete(&self, name: &Path, cause: &str) -> Result<()> {
        let path = self.folder.join(name).with_extension("incomplete");
        let text = format!("{INCOMPLETE}{}\n", Text::new(cause));
        let written = fs::create_dir_all(path.parent().unwrap_or(&self.folder)).and_then(|()| fs::write(&path, text));
        written.with_context(|| format!("cannot write {}", path.display()))
    }

    pub fn remove_mark(&self, name: &Path) -> Result<()> {
        let path = self.folder.join(name).with_extension("incomplete");
        fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))
    }
}
