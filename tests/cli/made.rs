//! Made-up objects of a cluster that lives on from one deploy to the next. Times are seconds.

use serde_json::{Value, json};

use crate::cluster::{list, stamp, whole};
use crate::harness::Lab;

pub const DAY: f64 = 86_400.0;

#[derive(Clone, Default)]
pub struct Made(pub Vec<Value>);

pub fn condition(name: &str, holds: bool, at: f64, reason: &str) -> Value {
    let status = if holds { "True" } else { "False" };
    json!({"type": name, "status": status, "lastTransitionTime": whole(at), "lastUpdateTime": whole(at), "reason": reason})
}

/// Leaves the pod waiting for its next restart.
pub fn crash(pod: &mut Value, at: f64) {
    let ended = json!({"exitCode": 1, "reason": "Error", "startedAt": whole(at - 1.0), "finishedAt": whole(at)});
    pod["status"]["conditions"][1] = condition("Ready", false, at, "ContainersNotReady");
    pod["status"]["containerStatuses"][0] = json!({
        "name": "main", "ready": false, "restartCount": 3,
        "state": {"waiting": {"reason": "CrashLoopBackOff"}}, "lastState": {"terminated": ended},
    });
}

impl Made {
    /// `name` is `NAMESPACE/NAME`, or a name alone. `rest` has its spec and its status.
    pub fn add(&mut self, api: &str, kind: &str, name: &str, created: f64, mut rest: Value) -> &mut Value {
        let (namespace, name) = name.split_once('/').unwrap_or(("", name));
        (rest["apiVersion"], rest["kind"]) = (api.into(), kind.into());
        for (key, value) in [("namespace", namespace), ("name", name), ("creationTimestamp", &whole(created))] {
            rest["metadata"][key] = value.into();
        }
        self.0.push(rest);
        self.0.last_mut().unwrap()
    }

    pub fn last(&mut self, kind: &str) -> &mut Value {
        self.0.iter_mut().rfind(|it| it["kind"] == kind).unwrap()
    }

    pub fn event(&mut self, kind: &str, name: &str, at: f64, reason: &str, message: &str) {
        let (namespace, about) = name.split_once('/').unwrap();
        let level = if reason.contains("Failed") || reason.contains("Exceeded") { "Warning" } else { "Normal" };
        let about = json!({"kind": kind, "namespace": namespace, "name": about});
        let rest = json!({"involvedObject": about, "type": level, "reason": reason, "message": message, "firstTimestamp": whole(at)});
        self.add("v1", "Event", &format!("{name}.{}", self.0.len()), at, rest);
    }

    /// Dates the dump.
    pub fn saved_at(&mut self, at: f64) {
        self.event("Pod", "other/other", at, "Started", "");
    }

    pub fn helm(&mut self, name: &str, revision: u32, at: f64, status: &str) -> &mut Value {
        let labels = json!({"name": name, "version": revision.to_string(), "status": status});
        let rest = json!({"type": "helm.sh/release.v1", "metadata": {"labels": labels}});
        self.add("v1", "Secret", &format!("{name}/sh.helm.release.v1.{name}.v{revision}"), at, rest)
    }

    /// A rollback is the one later revision that says when it ended.
    pub fn rollback(&mut self, name: &str, revision: u32, at: f64) {
        self.helm(name, revision, at, "deployed")["metadata"]["labels"]["modifiedAt"] =
            stamp(at + 5.0).as_second().to_string().into();
    }

    pub fn pod(&mut self, name: &str, (kind, owner): (&str, &str), created: f64, ready: f64) -> &mut Value {
        let status = json!({"name": "main", "ready": true, "restartCount": 0, "state": {"running": {"startedAt": whole(created + 1.0)}}});
        let conditions = [condition("PodScheduled", true, created, ""), condition("Ready", true, ready, "")];
        let rest = json!({
            "metadata": {"ownerReferences": [{"kind": kind, "name": owner}]},
            "spec": {"containers": [{"name": "main", "image": "example.com/app:1"}]},
            "status": {"phase": "Running", "conditions": conditions, "containerStatuses": [status]},
        });
        self.add("v1", "Pod", name, created, rest)
    }

    pub fn marks(name: &str) -> Value {
        json!({"meta.helm.sh/release-name": name, "meta.helm.sh/release-namespace": name})
    }

    /// A release with one Deployment, both called `NAME/NAME`. Any revision but the first is of one that is a year old.
    pub fn release(&mut self, name: &str, revision: u32, start: f64, took: f64) {
        let (id, replica_set) = (format!("{name}/{name}"), format!("{name}-h{revision}"));
        let mut annotations = Self::marks(name);
        annotations["deployment.kubernetes.io/revision"] = revision.to_string().into();
        self.helm(name, revision, start, "deployed");
        let progress = condition("Progressing", true, start + took, "NewReplicaSetAvailable");
        let status = json!({"observedGeneration": revision, "replicas": 1, "updatedReplicas": 1, "readyReplicas": 1, "conditions": [progress]});
        let rest = json!({"metadata": {"annotations": annotations, "generation": revision}, "spec": {"replicas": 1}, "status": status});
        self.add("apps/v1", "Deployment", &id, if revision == 1 { start } else { -365.0 * DAY }, rest);
        let metadata = json!({"annotations": annotations, "ownerReferences": [{"kind": "Deployment", "name": name}]});
        self.add("apps/v1", "ReplicaSet", &format!("{name}/{replica_set}"), start, json!({"metadata": metadata}));
        self.pod(&format!("{name}/{replica_set}-x"), ("ReplicaSet", &replica_set), start, start + took);
    }

    /// The last release's rollout never ends, since its pod crashes.
    pub fn stuck(&mut self, at: f64) {
        crash(self.last("Pod"), at);
        self.last("Deployment")["status"]["conditions"][0] = condition("Progressing", true, at, "ReplicaSetUpdated");
    }

    /// A cluster with one old release, in which `web` is upgraded at that time.
    pub fn upgrade(start: f64, took: f64) -> Self {
        let mut made = Self::default();
        made.release("db", 1, -100.0 * DAY, 30.0);
        made.release("web", 2, start, took);
        made
    }

    pub fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    pub fn save(&self, lab: &Lab, folder: &str) -> String {
        lab.write(&format!("{folder}/objects.json"), list(&self.0));
        folder.to_owned()
    }

    /// The verdict with no baseline.
    pub fn verdict(&self) -> String {
        let lab = Lab::new();
        verdict(&lab, &self.save(&lab, "run"))
    }
}

/// The verdict, and each finding's kind and first id.
pub fn verdict(lab: &Lab, arguments: &str) -> String {
    let run = &lab.run(&format!("check {arguments} --format json")).runs()[0];
    let findings = run["findings"].as_array().unwrap_or_else(|| panic!("{run}"));
    let findings = findings.iter().map(|it| format!(": {} {}", it["kind"], it["milestones"][0]));
    format!("{}{}", run["verdict"], findings.collect::<String>()).replace('"', "")
}

/// With `b.yaml` made of ten deploys, one a day before the time zero.
pub fn learned(deploy: impl Fn(f64) -> Made) -> Lab {
    let lab = Lab::new();
    let runs: Vec<String> =
        (1..=10).map(|day| deploy(f64::from(day) * -DAY).save(&lab, &format!("past-{day}"))).collect();
    lab.ok(&format!("update {} --baseline b.yaml", runs.join(" ")));
    lab
}
