//! A stand-in for an apiserver, in the test's own process. `ci/live.py` tests with the real one.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::harness::Lab;

#[derive(Clone, Default)]
pub struct Apiserver(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    /// Each with its type. An object's version is its place here.
    changes: Vec<(&'static str, Value)>,
    /// A part of a request's line, and the status and the body to answer it with. The status 0 never answers.
    answers: Vec<(String, u16, String)>,
    requests: Vec<String>,
}

impl Apiserver {
    /// Writes the lab's `kubeconfig`.
    pub fn start(lab: &Lab) -> Self {
        let (server, listener) = (Self::default(), TcpListener::bind("127.0.0.1:0").unwrap());
        let config = json!({
            "current-context": "ci",
            "clusters": [{"name": "ci", "cluster": {"server": format!("http://{}", listener.local_addr().unwrap())}}],
            "users": [{"name": "ci", "user": {"token": "token"}}],
            "contexts": [{"name": "ci", "context": {"cluster": "ci", "user": "ci"}}],
        });
        lab.write("kubeconfig", config.to_string());
        let serving = server.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let server = serving.clone();
                thread::spawn(move || server.serve(stream));
            }
        });
        server
    }

    pub fn put(&self, objects: impl IntoIterator<Item = Value>) -> &Self {
        objects.into_iter().for_each(|object| self.change("MODIFIED", object));
        self
    }

    pub fn change(&self, how: &'static str, mut object: Value) {
        let changes = &mut self.0.lock().unwrap().changes;
        object["metadata"]["resourceVersion"] = (changes.len() + 1).to_string().into();
        changes.push((how, object));
    }

    /// A later answer comes before an earlier one.
    pub fn answer(&self, request: &str, status: u16, body: &str) -> &Self {
        self.0.lock().unwrap().answers.insert(0, (request.to_owned(), status, body.to_owned()));
        self
    }

    /// Each request's line, and its header `Accept`.
    pub fn requests(&self) -> Vec<String> {
        self.0.lock().unwrap().requests.clone()
    }

    fn serve(&self, mut stream: TcpStream) -> Option<()> {
        let head: Vec<String> =
            BufReader::new(&stream).lines().map_while(Result::ok).take_while(|it| !it.is_empty()).collect();
        let (line, accept) = (head.first()?, head.iter().find(|it| it.starts_with("accept"))?);
        let (path, query) = line.split(' ').nth(1).map(|url| url.split_once('?').unwrap_or((url, "")))?;
        let number =
            |key: &str| query.split('&').find_map(|it| it.strip_prefix(key)?.strip_prefix('=')?.parse::<usize>().ok());
        let is_asked_for = |it: &Value| {
            let plural = format!("/{}s", it["kind"].as_str().unwrap().to_lowercase());
            let namespace = format!("/namespaces/{}/", it["metadata"]["namespace"].as_str().unwrap_or_default());
            path.ends_with(&plural) && (path.contains(&namespace) || !path.contains("/namespaces/"))
        };
        let mut state = self.0.lock().unwrap();
        state.requests.push(format!("{line} {accept}"));
        let (status, body) =
            state.answers.iter().find(|it| line.contains(&it.0)).map(|it| (it.1, it.2.clone())).unwrap_or_else(|| {
                let mut items: Vec<&Value> = Vec::new();
                for (how, object) in state.changes.iter().filter(|(_, it)| is_asked_for(it)) {
                    items.retain(|it| it["metadata"]["name"] != object["metadata"]["name"]);
                    items.extend((*how != "DELETED").then_some(object));
                }
                // Two to a page, so that every test needs paging.
                let from = number("continue").unwrap_or(0);
                let next = if from + 2 < items.len() { (from + 2).to_string() } else { String::new() };
                let metadata = json!({"resourceVersion": state.changes.len().to_string(), "continue": next});
                (
                    200,
                    json!({"metadata": metadata, "items": Vec::from_iter(items.iter().skip(from).take(2))}).to_string(),
                )
            });
        drop(state);
        if status == 0 {
            thread::sleep(Duration::from_secs(600));
        }
        write!(stream, "HTTP/1.1 {status} -\r\nconnection: close\r\n\r\n").ok()?;
        let Some(mut sent) = number("resourceVersion").filter(|_| status == 200) else {
            return write!(stream, "{body}").ok();
        };
        stream.set_read_timeout(Some(Duration::from_millis(20))).ok()?;
        // Until the client hangs up.
        while !matches!(stream.peek(&mut [0]), Ok(0)) {
            let new = self.0.lock().unwrap().changes[sent..].to_vec();
            sent += new.len();
            for (how, object) in new.iter().filter(|(_, it)| is_asked_for(it)) {
                writeln!(stream, "{}", json!({"type": how, "object": object})).ok()?;
            }
        }
        None
    }
}
