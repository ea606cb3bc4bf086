//! Finds the cluster as kubectl does, and makes a client for it.

use std::env;
use std::net::IpAddr;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use kube::client::AuthError;
use kube::config::{ExecInteractiveMode, KubeConfigOptions, Kubeconfig};
use kube::{Client, Config};

use super::self_signed;
use crate::text::Text;

/// As kubectl's flags of the same names.
#[derive(Clone, Default)]
pub struct Target {
    pub kubeconfig: Option<PathBuf>,
    pub context: Option<String>,
}

/// Two clusters may have the same address, one after the other, but not the same certificate authority.
#[derive(Clone, PartialEq)]
pub struct Identity {
    pub server: String,
    authority: Option<Vec<Vec<u8>>>,
}

impl Target {
    /// None if neither the flag nor the environment names any.
    fn named_files(&self) -> Option<Vec<PathBuf>> {
        let listed = env::var_os("KUBECONFIG").filter(|paths| !paths.is_empty());
        self.kubeconfig.clone().map(|path| vec![path]).or(listed.map(|paths| env::split_paths(&paths).collect()))
    }

    fn files(&self) -> Vec<PathBuf> {
        self.named_files().unwrap_or_else(|| Vec::from_iter(env::home_dir().map(|home| home.join(".kube/config"))))
    }

    /// What the files hold now, to tell when one of them changes.
    pub fn contents(&self) -> Vec<Option<Vec<u8>>> {
        self.files().iter().map(|path| std::fs::read(path).ok()).collect()
    }

    async fn config(&self) -> Result<Config> {
        let files = self.files();
        // kubectl skips a file that is absent.
        let present: Vec<&PathBuf> = files.iter().filter(|path| path.exists()).collect();
        if present.is_empty() {
            let paths: Vec<String> = files.iter().map(|path| path.display().to_string()).collect();
            let own = Config::incluster().ok().filter(|_| self.named_files().is_none());
            return own.with_context(|| format!("there is no kubeconfig at {}; give --kubeconfig", paths.join(" or ")));
        }
        let mut merged = Kubeconfig::default();
        for path in present {
            // The parser's own words would quote the file, which holds keys.
            let invalid =
                |_| anyhow!("{}: it cannot be read as a kubeconfig; try `kubectl config view`", path.display());
            merged = Kubeconfig::read_from(path).and_then(|next| merged.merge(next)).map_err(invalid)?;
        }
        let context = self.context.clone().or(merged.current_context.clone()).unwrap_or_default();
        ensure!(!context.is_empty(), "the kubeconfig has no current context; give --context");
        let entry = merged.contexts.iter().find(|it| it.name == context).and_then(|it| it.context.as_ref());
        let cluster = &entry.with_context(|| format!("the kubeconfig has no context named {context}"))?.cluster;
        let own_proxy =
            merged.clusters.iter().find(|it| it.name == *cluster).and_then(|it| it.cluster.as_ref()?.proxy_url.clone());
        let options = KubeConfigOptions { context: Some(context), ..Default::default() };
        let mut config = Config::from_custom_kubeconfig(merged, &options).await?;
        // kubectl always takes a cluster's own proxy, and never the environment's for this machine.
        match own_proxy.filter(|url| !url.is_empty()) {
            Some(url) => config.proxy_url = url.parse().ok(),
            None if config.cluster_url.host().is_some_and(is_loopback) => config.proxy_url = None,
            None => {}
        }
        Ok(config)
    }

    pub async fn client(&self) -> Result<(Client, Identity)> {
        let mut config = self.config().await?;
        // The crate's retries add up to minutes, and would hide what is wrong.
        config.default_retry = false;
        // Standard input is the deploy's.
        if let Some(plugin) = &mut config.auth_info.exec {
            plugin.interactive_mode = Some(ExecInteractiveMode::Never);
        }
        let identity = Identity { server: config.cluster_url.to_string(), authority: config.root_cert.clone() };
        // It runs the auth plugin, which blocks.
        let client = tokio::task::spawn_blocking(|| match self_signed::client_if_needed(&config)? {
            Some(client) => anyhow::Ok(client),
            None => Ok(Client::try_from(config)?),
        })
        .await?;
        Ok((client.map_err(|error| anyhow!(explain(error.as_ref())))?, identity))
    }
}

pub fn is_loopback(host: &str) -> bool {
    host == "localhost" || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}

/// The root of an error. The crate's own words for a plugin's failure hold its output, which may be a token.
pub fn explain(error: &(dyn std::error::Error + 'static)) -> String {
    let mut root = error;
    loop {
        match root.downcast_ref::<AuthError>() {
            Some(AuthError::AuthExecRun { cmd, out }) => {
                let said =
                    Text::quote(&Vec::from_iter(String::from_utf8_lossy(&out.stderr).split_whitespace()).join(" "));
                return format!("the auth plugin {cmd} failed ({}): {said}", out.status);
            }
            Some(AuthError::AuthExecStart(cause)) => {
                return format!("the kubeconfig's auth plugin cannot be run: {cause}; install it");
            }
            Some(AuthError::AuthExecParse(_)) => return "the auth plugin did not print an ExecCredential".to_owned(),
            _ => {}
        }
        match root.source() {
            Some(cause) => root = cause,
            None => return with_a_remedy(root.to_string()),
        }
    }
}

/// kubectl takes these certificates, and rustls names only its own reason.
fn with_a_remedy(error: String) -> String {
    if error.contains("CaUsedAsEndEntity") {
        "the server has signed its own certificate, which works only without a proxy; add the server to NO_PROXY, \
         or give it a certificate that an authority has signed"
            .to_owned()
    } else if error.contains("UnsupportedCertVersion") {
        "a certificate is of X.509 version 1, which cannot be used; sign it again with an extension, as in \
         `openssl x509 -req -extfile <(echo extendedKeyUsage=clientAuth)`, or log in with a token"
            .to_owned()
    } else {
        error
    }
}
