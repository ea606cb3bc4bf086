//! Which commit each of Flux's and Argo CD's objects is at, for `record --revision`.

use std::collections::BTreeMap;

use serde_json::Value;

use super::changes::key;
use crate::object::each;

/// Git's shortest way to write a commit.
const SHORT_COMMIT: usize = 7;

/// The objects that follow a repository, by their kinds and names.
#[derive(Default)]
pub struct Followers(BTreeMap<String, Follower>);

struct Follower {
    /// The commits that it was at when it was first seen. An Application may have several sources.
    first: Vec<String>,
    /// Those that it has seen.
    seen: Vec<String>,
    /// It has applied them, or failed to.
    has_acted: bool,
    /// It applies a new commit without being told to.
    is_automatic: bool,
}

/// Flux writes `main@sha1:COMMIT`, and `1.0.0+COMMIT` for a chart.
fn commits<'a>(fields: impl IntoIterator<Item = &'a Value>) -> Vec<String> {
    let words =
        fields.into_iter().filter_map(Value::as_str).flat_map(|text| text.split(|c: char| !c.is_ascii_hexdigit()));
    words.filter(|word| word.len() >= SHORT_COMMIT).map(str::to_ascii_lowercase).collect()
}

fn of_argo_cd(sync: &Value) -> Vec<String> {
    commits(each(&sync["revisions"]).iter().chain([&sync["revision"]]))
}

fn has(commits: &[String], wanted: &str) -> bool {
    commits.iter().any(|it| it.starts_with(wanted) || wanted.starts_with(it))
}

impl Followers {
    pub fn see(&mut self, object: &Value) {
        let (kind, spec, status) = (object["kind"].as_str().unwrap_or_default(), &object["spec"], &object["status"]);
        let (seen, has_acted, is_automatic) = match kind {
            "Kustomization" | "HelmRelease" => {
                let ready = each(&status["conditions"]).iter().find(|it| it["type"] == "Ready");
                let has_acted = ready.is_some_and(|it| {
                    it["status"] != "Unknown" && it["reason"] != "Progressing" && it["reason"] != "DependencyNotReady"
                });
                (
                    commits([&status["lastAttemptedRevision"], &status["lastAppliedRevision"]]),
                    has_acted,
                    spec["suspend"] != true,
                )
            }
            "Application" => {
                let (seen, tried) = (of_argo_cd(&status["sync"]), of_argo_cd(&status["operationState"]["syncResult"]));
                let has_acted = status["sync"]["status"] == "Synced" || seen == tried;
                (seen, has_acted, spec["syncPolicy"]["automated"].is_object())
            }
            _ => return,
        };
        let name = format!("{kind} {}", key(object));
        let first = self.0.remove(&name).map_or(seen.clone(), |known| known.first);
        if object["isDeleted"] != true {
            self.0.insert(name, Follower { first, seen, has_acted, is_automatic });
        }
    }

    /// What has yet to take up the commit, in words. Those that were at the same commit as one that has follow the same branch.
    pub fn lagging(&self, commit: &str) -> Option<String> {
        let commit = commit.to_ascii_lowercase();
        let leaders: Vec<&Follower> = self.0.values().filter(|it| has(&it.seen, &commit)).collect();
        let left: Vec<&String> =
            leaders.iter().flat_map(|it| it.first.iter().filter(|old| !it.seen.contains(old))).collect();
        let lags = |it: &Follower| match has(&it.seen, &commit) {
            true => !it.has_acted,
            false => it.seen.iter().any(|old| left.contains(&old)),
        };
        match self.0.iter().find(|(_, it)| it.is_automatic && lags(it)) {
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
                &json!({"kind": "Kustomization", "metadata": {"namespace": "flux", "name": name}, "status": status}),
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
            followers.see(&json!({"kind": "Application", "status": status}));
            assert_eq!(followers.lagging("bbbbbbb").is_some(), lags, "{sync} {tried}");
        }
    }
}
