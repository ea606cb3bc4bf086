//! Reads a live cluster. Nothing here changes one, and no async code is seen outside this module.
//!
//! `kubeconfig` finds the cluster and `api` sends it requests. `collect` lists each of the `kinds` once, and `recorder`
//! has `discovery` keep a `watch` on each. Both then save the same `logs`.

mod api;
mod changes;
mod collect;
mod discovery;
mod kinds;
mod kubeconfig;
mod list_file;
mod logs;
mod probe;
mod recorder;
mod revision;
mod self_signed;
mod watch;

pub use collect::{Collected, collect};
pub use kubeconfig::Target;
pub use probe::{Address, Prober};
pub use recorder::Recorder;

use crate::id::Scope;

/// What to read of which cluster.
#[derive(Clone)]
pub struct Request {
    pub target: Target,
    pub scope: Scope,
    /// The namespaces of the control plane's pods.
    pub control_plane: Vec<String>,
}

/// Runs `work` to its end on this thread. An auth plugin that hangs is left behind.
fn block_on<T>(work: impl Future<Output = T>) -> std::io::Result<T> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let result = runtime.block_on(work);
    runtime.shutdown_background();
    Ok(result)
}
