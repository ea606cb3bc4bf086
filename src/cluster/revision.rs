//! Which commit each of Flux's and Argo CD's objects is at, for `record --revision`.

use std::collections::{BTreeMap, HashSet};

use serde_json::Value;

use super::changes::key;
use crate::object::{each, flux_only_waits};

/// Git's shortest way to write a commit.
const SHORT_COMMIT: usize = 7;
/// What Argo CD calls the repository's default branch.
const DEFAULT_BRANCH: &str = "HEAD";

#[derive(Default)]
pub struct Followers {
    /// The objects that follow a repository, by their kinds and names.
    all: BTreeMap<String, Follower>,
    /// The ApplicationSets that turn their Applications' automatic sync off, and sync them in steps themselves.
    rolling_sets: HashSet<String>,
    /// Flux's sources that are suspended or pinned to a commit, as `Source::repository` names them.
    frozen_sources: HashSet<String>,
}

#[derive(Default)]
struct Follower {
    /// An Application may have several.
    sources: Vec<Source>,
    /// The commits that it was at, the oldest first.
    path: Vec<Vec<String>>,
    /// It has applied the last of those, or failed to.
    has_acted: bool,
    /// It applies a new commit without being told to.
    is_automatic: bool,
    /// The name of the ApplicationSet that made it.
    set: Option<String>,
}

/// Each is empty if the object does not say.
struct Source {
    repository: String,
    branch: String,
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// Flux writes `main@sha1:COMMIT`, and `1.0.0+COMMIT` for a chart.
fn commits<'a>(fields: impl IntoIterator<Item = &'a Value>) -> Vec<String> {
    let words = fields.into_iter().flat_map(|it| text(it).split(|c: char| !c.is_ascii_hexdigit()));
    words.filter(|word| word.len() >= SHORT_COMMIT).map(str::to_ascii_lowercase).collect()
}

fn has(commits: &[String], wanted: &str) -> bool {
    commits.iter().any(|it| it.starts_with(wanted) || wanted.starts_with(it))
}

fn of_flux(object: &Value) -> Follower {
    let (spec, status) = (&object["spec"], &object["status"]);
    let ready = each(&status["conditions"]).iter().find(|it| it["type"] == "Ready");
    let is_under_way = |it: &Value| it["status"] == "Unknown" || flux_only_waits(it);
    let (tried, applied) = (&status["lastAttemptedRevision"], &status["lastAppliedRevision"]);
    // An OCI artifact has a digest for its revision, and names the commit that it was made of.
    let mut revisions = vec![if tried.is_string() { tried } else { applied }, &status["lastAppliedOriginRevision"]];
    revisions.retain(|it| it.is_string());
    let namespace = spec["sourceRef"]["namespace"].as_str().unwrap_or(text(&object["metadata"]["namespace"]));
    let repository = spec["sourceRef"]["name"]
        .as_str()
        .map(|name| format!("{}/{namespace}/{name}", text(&spec["sourceRef"]["kind"])));
    let branch = revisions
        .first()
        .and_then(|it| text(it).split_once('@'))
        .map(|(branch, _)| branch.trim_start_matches("refs/heads/"));
    Follower {
        sources: vec![Source {
            repository: repository.unwrap_or_default(),
            branch: branch.unwrap_or_default().to_owned(),
        }],
        path: vec![commits(revisions)],
        has_acted: ready.is_some_and(|it| !is_under_way(it)),
        is_automatic: spec["suspend"] != true,
        set: None,
    }
}

fn of_argo_cd(object: &Value) -> Follower {
    let (spec, status) = (&object["spec"], &object["status"]);
    let revisions = |sync: &Value| commits(each(&sync["revisions"]).iter().chain([&sync["revision"]]));
    let (seen, tried) = (revisions(&status["sync"]), revisions(&status["operationState"]["syncResult"]));
    let (automated, owners) = (&spec["syncPolicy"]["automated"], each(&object["metadata"]["ownerReferences"]));
    // It starts no sync that could only prune, unless it may prune.
    let mut differing = each(&status["resources"]).iter().filter(|it| it["status"] == "OutOfSync").peekable();
    let has_only_leftovers =
        differing.peek().is_some() && differing.all(|it| it["requiresPruning"] == true) && automated["prune"] != true;
    let has_an_error = each(&status["conditions"]).iter().any(|it| text(&it["type"]).ends_with("Error"));
    let source = |it: &Value| Source {
        repository: text(&it["repoURL"]).trim_end_matches('/').trim_end_matches(".git").to_lowercase(),
        branch: it["targetRevision"]
            .as_str()
            .filter(|it| !it.is_empty())
            .unwrap_or(DEFAULT_BRANCH)
            .trim_start_matches("refs/heads/")
            .to_owned(),
    };
    Follower {
        sources: each(&spec["sources"])
            .iter()
            .chain([&spec["source"]])
            .filter(|it| it.is_object())
            .map(source)
            .collect(),
        has_acted: status["sync"]["status"] == "Synced" || seen == tried || has_only_leftovers || has_an_error,
        path: vec![seen],
        is_automatic: automated.is_object() && automated["enabled"] != false,
        set: owners.iter().find(|it| it["kind"] == "ApplicationSet").map(|it| text(&it["name"]).to_owned()),
    }
}

impl Follower {
    /// The commit, and all that it went on to.
    fn from(&self, commit: &str) -> &[Vec<String>] {
        &self.path[self.path.iter().position(|it| has(it, commit)).unwrap_or(self.path.len())..]
    }

    fn was_at_the_same_commit_as(&self, other: &Self) -> bool {
        self.path.iter().flatten().any(|commit| other.path.iter().any(|it| has(it, commit)))
    }

    /// Where they do not name the same source, only a commit that both were at tells that they have one.
    fn follows_the_same_branch_as(&self, other: &Self) -> bool {
        let is_main = |it: &Source| [DEFAULT_BRANCH, "main", "master"].contains(&it.branch.as_str());
        let pairs = || self.sources.iter().flat_map(|own| other.sources.iter().map(move |other| (own, other)));
        let is_the_same = |(a, b): (&Source, &Source)| {
            !a.repository.is_empty() && a.repository == b.repository && a.branch == b.branch
        };
        let may_be_the_same = |(a, b): (&Source, &Source)| {
            a.branch == b.branch || a.branch.is_empty() || b.branch.is_empty() || (is_main(a) && is_main(b))
        };
        pairs().any(is_the_same) || (pairs().any(may_be_the_same) && self.was_at_the_same_commit_as(other))
    }
}

impl Followers {
    pub fn see(&mut self, object: &Value) {
        let (kind, version) = (text(&object["kind"]), text(&object["apiVersion"]));
        let mut now = match kind {
            "Kustomization" | "HelmRelease" if version.contains("fluxcd.io") => of_flux(object),
            "Application" if version.starts_with("argoproj.io") => of_argo_cd(object),
            "GitRepository" => {
                let name = format!("{kind}/{}", key(object));
                let is_frozen = object["spec"]["suspend"] == true || object["spec"]["ref"]["commit"].is_string();
                _ = if is_frozen { self.frozen_sources.insert(name) } else { self.frozen_sources.remove(&name) };
                return;
            }
            "ApplicationSet" if object["spec"]["strategy"]["type"] == "RollingSync" => {
                self.rolling_sets.insert(text(&object["metadata"]["name"]).to_owned());
                return;
            }
            _ => return,
        };
        let name = format!("{kind} {}", key(object));
        let mut path = self.all.remove(&name).map(|known| known.path).unwrap_or_default();
        path.append(&mut now.path);
        path.dedup();
        if object["isDeleted"] != true {
            self.all.insert(name, Follower { path, ..now });
        }
    }

    /// What has yet to take up the commit, in words. One that goes straight to a later commit has taken it up too.
    pub fn lagging(&self, commit: &str) -> Option<String> {
        let commit = commit.to_ascii_lowercase();
        let leaders: Vec<&Follower> = self.all.values().filter(|it| !it.from(&commit).is_empty()).collect();
        let is_old = |leader: &Follower, it: &String| {
            leader.path.iter().take_while(|at| !has(at, &commit)).any(|at| has(at, it))
        };
        let later = leaders
            .iter()
            .flat_map(|leader| leader.from(&commit).iter().skip(1).flatten().filter(|it| !is_old(leader, it)));
        let later: Vec<String> = later.cloned().collect();
        let has_it = |it: &Follower| {
            !it.from(&commit).is_empty() || it.path.last().into_iter().flatten().any(|at| has(&later, at))
        };
        let lags = |it: &Follower| match has_it(it) {
            true => !it.has_acted,
            false if it.sources.iter().any(|source| self.frozen_sources.contains(&source.repository)) => false,
            false => leaders.iter().any(|leader| it.follows_the_same_branch_as(leader)),
        };
        let will_act =
            |it: &Follower| it.is_automatic || it.set.as_ref().is_some_and(|set| self.rolling_sets.contains(set));
        match self.all.iter().find(|(_, it)| will_act(it) && lags(it)) {
            Some((name, _)) => Some(name.clone()),
            None if leaders.iter().any(|it| it.has_acted) => None,
            None => Some("Flux or Argo CD".to_owned()),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn all_that_follow_the_branch_must_take_up_the_commit() {
        let mut followers = Followers::default();
        let mut see = |name: &str, commit: &str, ready: &str| {
            let status = json!({"lastAttemptedRevision": format!("main@sha1:{commit}"), "conditions": [{"type": "Ready", "status": ready}]});
            followers.see(
                &json!({"apiVersion": "kustomize.toolkit.fluxcd.io/v1", "kind": "Kustomization", "metadata": {"namespace": "flux", "name": name}, "status": status}),
            );
            followers.lagging("BBBBBBB")
        };
        see("other-repository", "cccccccc", "True");
        see("apps", "aaaaaaaa", "True");
        assert_eq!(see("base", "aaaaaaaa", "True").unwrap(), "Flux or Argo CD");
        see("base", "bbbbbbbb", "Unknown");
        assert_eq!(see("base", "bbbbbbbb", "True").unwrap(), "Kustomization flux/apps");
        assert!(see("apps", "bbbbbbbb", "Unknown").is_some());
        assert_eq!(see("apps", "bbbbbbbb", "False"), None, "it failed, which `check` reports");
    }

    #[test]
    fn an_application_that_has_only_seen_the_commit_has_not_taken_it_up() {
        let mut followers = Followers::default();
        for (sync, tried, lags) in
            [("OutOfSync", "aaaaaaaa", true), ("OutOfSync", "bbbbbbbb", false), ("Synced", "aaaaaaaa", false)]
        {
            let status = json!({"sync": {"revision": "bbbbbbbb", "status": sync}, "operationState": {"syncResult": {"revision": tried}}});
            followers.see(&json!({"apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "spec": {"syncPolicy": {"automated": {}}}, "status": status}));
            assert_eq!(followers.lagging("bbbbbbb").is_some(), lags, "{sync} {tried}");
        }
    }
}
