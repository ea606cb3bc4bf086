//! Asks the addresses of `record --probe` several times a second, on a thread of its own. No body is read.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use futures_util::future::join_all;
use http::Uri;
use hyper_util::client::proxy::matcher::Matcher;
use kube::client::Body;
use kube::{Client, Config};
use tokio::time::{sleep, timeout};

use super::block_on;
use super::kubeconfig::{explain, is_loopback};
use crate::object::{Probe, Spell};
use crate::text::Text;
use crate::time::{Elapsed, Instant};

const PAUSE: Duration = Duration::from_millis(200);
const LONGEST_ANSWER: Duration = Duration::from_secs(3);
/// A spell of errors is over after good answers for this long. With one bad pod among several, they come mixed.
const RECOVERY: Elapsed = Elapsed::seconds(2);
/// Any further errors count as the last spell's.
const MOST_SPELLS: usize = 1000;

/// The asking ends when this is dropped.
#[derive(Default)]
pub struct Prober(Arc<Mutex<Vec<Probe>>>);

#[derive(Clone)]
pub struct Address {
    config: Box<Config>,
    path: String,
    /// Without its credentials and its query.
    shown: Text,
}

impl Address {
    /// No error quotes the URL, which may hold a password.
    pub fn parse(url: &str) -> Result<Self> {
        let wrong = || {
            anyhow!(
                "--probe takes an address that begins with http:// or https://, as in https://shop.example.com/health"
            )
        };
        let uri: Uri = url.trim().parse().map_err(|_| wrong())?;
        let scheme = uri.scheme_str().filter(|it| matches!(*it, "http" | "https")).ok_or_else(wrong)?;
        let authority = uri.authority().ok_or_else(wrong)?.as_str();
        let (login, host) = authority.rsplit_once('@').map_or((None, authority), |(login, host)| (Some(login), host));
        let mut config = Config::new(format!("{scheme}://{host}").parse().map_err(|_| wrong())?);
        if let Some(login) = login {
            let (user, password) = login.split_once(':').unwrap_or((login, ""));
            let decoded = |text| percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned();
            (config.auth_info.username, config.auth_info.password) =
                (Some(decoded(user)), Some(decoded(password).into()));
        }
        if Matcher::from_env().intercept(&config.cluster_url).is_some() && !uri.host().is_some_and(is_loopback) {
            let names = [format!("{scheme}_proxy"), format!("{}_PROXY", scheme.to_uppercase())];
            config.proxy_url = names.iter().find_map(|name| std::env::var(name).ok()?.parse().ok());
        }
        config.default_retry = false;
        let path = uri.path_and_query().map_or("/", |it| it.as_str()).to_owned();
        Ok(Self { config: config.into(), path, shown: Text::new(&format!("{scheme}://{host}{}", uri.path())) })
    }

    async fn ask(&self, client: &Result<Client, String>) -> Result<(), String> {
        // Each on a connection of its own, or all would go to one pod.
        let request = http::Request::get(&self.path).header("connection", "close").body(Body::empty());
        let answer = client.as_ref()?.send(request.map_err(|cause| explain(&cause))?);
        let answer = timeout(LONGEST_ANSWER, answer).await.map_err(|_| "it did not answer in time".to_owned())?;
        match answer.map_err(|cause| format!("it did not answer: {}", explain(&cause)))?.status() {
            status if status.as_u16() >= 400 => Err(format!("it answered {status}")),
            _ => Ok(()),
        }
    }
}

impl Prober {
    pub fn start(addresses: Vec<Address>) -> Result<Self> {
        let probes = addresses.iter().map(|it| Probe { url: it.shown.clone(), ..Probe::default() });
        let prober = Self(Arc::new(Mutex::new(probes.collect())));
        let probes = Arc::downgrade(&prober.0);
        let keep_asking = move |(place, address): (usize, Address)| {
            let probes = probes.clone();
            async move {
                let client = Client::try_from(*address.config.clone()).map_err(|cause| explain(&cause));
                loop {
                    let (asked, answer) = (Instant::now(), address.ask(&client).await);
                    match probes.upgrade() {
                        Some(probes) => {
                            count(&mut probes.lock().unwrap_or_else(PoisonError::into_inner)[place], asked, answer)
                        }
                        None => return,
                    }
                    sleep(PAUSE).await;
                }
            }
        };
        if !addresses.is_empty() {
            let work = move || drop(block_on(join_all(addresses.into_iter().enumerate().map(keep_asking))));
            std::thread::Builder::new().spawn(work).context("cannot start to probe")?;
        }
        Ok(prober)
    }

    pub fn probes(&self) -> Vec<Probe> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Whether each address has been asked once.
    pub fn has_begun(&self) -> bool {
        self.probes().iter().all(|it| it.requests > 0)
    }
}

fn count(probe: &mut Probe, asked: Instant, answer: Result<(), String>) {
    probe.requests += 1;
    let is_full = probe.spells.len() >= MOST_SPELLS;
    match (answer, probe.spells.last_mut()) {
        (Ok(()), Some(spell)) => spell.is_over = asked >= spell.last + RECOVERY,
        (Ok(()), None) => {}
        (Err(error), Some(spell)) if !spell.is_over || is_full => {
            *spell = Spell {
                last: asked,
                errors: spell.errors + 1,
                error: Text::quote(&error),
                is_over: false,
                first: spell.first,
            };
        }
        (Err(error), _) => {
            probe.spells.push(Spell {
                first: asked,
                last: asked,
                errors: 1,
                error: Text::quote(&error),
                is_over: false,
            });
        }
    }
}
