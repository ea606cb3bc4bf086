//! Runs the user's kubectl, which has their auth plugins, within a time limit.

use std::fs::File;
use std::io::{ErrorKind, Read, Seek};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail, ensure};
use wait_timeout::ChildExt;

use crate::text::Text;
use crate::time::Elapsed;

pub struct Kubectl<'a> {
    kubeconfig: Option<&'a Path>,
    context: Option<&'a str>,
    timeout: Elapsed,
    deadline: Instant,
}

impl<'a> Kubectl<'a> {
    /// `timeout` is for all its calls together.
    pub fn new(kubeconfig: Option<&'a Path>, context: Option<&'a str>, timeout: Elapsed) -> Self {
        Self { kubeconfig, context, timeout, deadline: Instant::now() + Duration::from_secs_f64(timeout.as_secs_f64()) }
    }

    /// Its output goes to files and not to pipes, which an auth plugin that hangs could hold open.
    pub fn run(&self, arguments: &[&str], output: &File) -> Result<()> {
        let mut errors = tempfile::tempfile()?;
        let mut command = Command::new("kubectl");
        command.args(arguments).stdin(Stdio::null()).stdout(output.try_clone()?).stderr(errors.try_clone()?);
        if let Some(path) = self.kubeconfig {
            command.arg("--kubeconfig").arg(path);
        }
        if let Some(name) = self.context {
            command.args(["--context", name]);
        }
        let mut child = command.spawn().map_err(|cause| match cause.kind() {
            ErrorKind::NotFound => anyhow!("kubectl is not on the PATH; install it"),
            _ => anyhow!("cannot run kubectl: {cause}"),
        })?;
        let Some(status) = child.wait_timeout(self.deadline.saturating_duration_since(Instant::now()))? else {
            child.kill().and_then(|()| child.wait())?;
            bail!("kubectl timed out at the time limit of {}; raise --timeout", self.timeout);
        };
        let mut said = Vec::new();
        errors.rewind().and_then(|()| errors.read_to_end(&mut said))?;
        let said = String::from_utf8_lossy(&said);
        ensure!(status.success(), "kubectl said: {}", Text::quote(said.trim().lines().last().unwrap_or("nothing")));
        Ok(())
    }
}
