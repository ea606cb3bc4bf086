//! The requests that we send to an apiserver. Each is a GET.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use futures_util::{AsyncBufRead, TryStreamExt};
use http_body_util::BodyExt;
use kube::Client;
use kube::client::Body;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::RawValue;

use super::kinds::Kind;
use super::kubeconfig::explain;
use crate::text::Text;
use crate::time::{Elapsed, Instant};

/// An apiserver gives up on a request after a minute, so a longer silence is a dead connection.
pub const LONGEST_SILENCE: Duration = Duration::from_secs(70);
/// How often a request is sent again when the apiserver is too busy for it.
const RETRIES: u32 = 4;

pub enum Error {
    Forbidden,
    /// The credentials were refused.
    Unauthorized,
    NotFound,
    /// The version that a watch or a list would go on from is too old.
    Expired,
    /// An aggregated API is down, or the apiserver is shutting down.
    Unavailable(String),
    Other(String),
}

#[derive(Clone)]
pub struct Api(Arc<Mutex<Connection>>);

struct Connection {
    client: Client,
    clock_ahead: Elapsed,
}

#[derive(Deserialize)]
struct Page {
    metadata: Value,
    items: Option<Vec<Box<RawValue>>>,
}

impl Api {
    pub fn new(client: Client) -> Self {
        Self(Arc::new(Mutex::new(Connection { client, clock_ahead: Elapsed::ZERO })))
    }

    fn connection(&self) -> impl std::ops::DerefMut<Target = Connection> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// With new credentials for the same cluster.
    pub fn renew(&self, client: Client) {
        self.connection().client = client;
    }

    /// How far the cluster's clock is ahead of this machine's.
    pub fn clock_ahead(&self) -> Elapsed {
        self.connection().clock_ahead
    }

    /// The header `Date` has whole seconds, so it tells only of clocks that are further apart than that.
    fn compare_clocks(&self, response: &http::Response<Body>, sent: Instant) {
        let date = response.headers().get("date").and_then(|date| jiff::fmt::rfc2822::parse(date.to_str().ok()?).ok());
        let Some(date) = date.map(|date| Instant::from_micros(date.timestamp().as_microsecond())) else { return };
        let (least, most) = (date - Instant::now(), date + Elapsed::seconds(1) - sent);
        let mut connection = self.connection();
        connection.clock_ahead = connection.clock_ahead.max(least).min(most);
    }

    async fn get(&self, path: &str, accept: &str) -> Result<Body, Error> {
        let mut tries = 0;
        let response = loop {
            let request = http::Request::get(path).header("accept", accept).body(Body::empty());
            let (request, client, sent) = (request.map_err(other)?, self.connection().client.clone(), Instant::now());
            let response = tokio::time::timeout(LONGEST_SILENCE, client.send(request)).await.map_err(silent)?;
            let response = response.map_err(other)?;
            self.compare_clocks(&response, sent);
            if response.status() != 429 || tries == RETRIES {
                break response;
            }
            let asked_for = response.headers().get("retry-after").and_then(|it| it.to_str().ok()?.parse().ok());
            drop(response);
            let pause = asked_for.map_or(Duration::from_millis(200 << tries), Duration::from_secs);
            tokio::time::sleep(pause.min(LONGEST_SILENCE)).await;
            tries += 1;
        };
        match response.status().as_u16() {
            200 => Ok(response.into_body()),
            401 => Err(Error::Unauthorized),
            403 => Err(Error::Forbidden),
            404 => Err(Error::NotFound),
            410 => Err(Error::Expired),
            code => {
                let body = whole(response.into_body()).await?;
                let status: Value = serde_json::from_slice(&body).unwrap_or_default();
                let words = status["message"].as_str().map_or(String::from_utf8_lossy(&body), Into::into);
                let words = format!("the apiserver answered {code}: {}", Text::quote(words.trim()));
                Err(if code == 503 { Error::Unavailable(words) } else { Error::Other(words) })
            }
        }
    }

    async fn parsed<T: DeserializeOwned>(&self, path: &str, accept: &str) -> Result<T, Error> {
        let body = whole(self.get(path, accept).await?).await?;
        serde_json::from_slice(&body).map_err(|_| Error::Other("the answer is not an apiserver's JSON".to_owned()))
    }

    pub async fn json(&self, path: &str) -> Result<Value, Error> {
        self.parsed(path, "application/json").await
    }

    pub async fn stream(&self, path: &str, accept: &str) -> Result<impl AsyncBufRead + Unpin + use<>, Error> {
        Ok(self.get(path, accept).await?.into_data_stream().map_err(std::io::Error::other).into_async_read())
    }

    /// In one namespace, or else in all. Only one page is in memory at a time. Gives the version that the list is of.
    pub async fn list(
        &self,
        kind: &Kind,
        namespace: Option<&str>,
        mut each: impl FnMut(&RawValue),
    ) -> Result<String, Error> {
        let mut next = String::new();
        loop {
            let path = kind.path(namespace, &[("limit", &kind.page_size().to_string()), ("continue", &next)]);
            let page: Page = self.parsed(&path, &kind.accept("List")).await?;
            for item in page.items.into_iter().flatten() {
                each(&item);
            }
            let field = |name: &str| page.metadata[name].as_str().unwrap_or_default().to_owned();
            next = field("continue");
            if next.is_empty() {
                return Ok(field("resourceVersion"));
            }
        }
    }
}

async fn whole(body: Body) -> Result<Vec<u8>, Error> {
    Ok(tokio::time::timeout(LONGEST_SILENCE, body.collect_bytes()).await.map_err(silent)?.map_err(other)?.into())
}

pub fn other(error: impl std::error::Error + 'static) -> Error {
    Error::Other(explain(&error))
}

pub fn silent(_: tokio::time::error::Elapsed) -> Error {
    Error::Other("the apiserver did not answer".to_owned())
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Forbidden => "this user may not read it",
            Self::Unauthorized => "the cluster refused the kubeconfig's credentials",
            Self::NotFound => "the cluster does not have it",
            Self::Expired => "it took so long that its list expired",
            Self::Unavailable(words) | Self::Other(words) => words,
        })
    }
}
