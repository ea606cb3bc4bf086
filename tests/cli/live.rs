//! Deploys to a real cluster, which must be named in `BOOTGATE_TEST_CONTEXT`. Each test has a namespace of its own.
//! They need `kubectl` and `helm`, and run with `cargo test -- --ignored live::`.

use std::process::Command;

use crate::harness::{Lab, Ran};

struct Namespace {
    lab: Lab,
    name: String,
}

impl Namespace {
    fn new(test: &str) -> Self {
        let context = std::env::var("BOOTGATE_TEST_CONTEXT").expect("name a context in BOOTGATE_TEST_CONTEXT");
        let view = ["config", "view", "--minify", "--flatten", "--context", &context];
        let kubeconfig = Ran::from(Command::new("kubectl").args(view).output().unwrap()).exits(0).stdout;
        let it = Self { lab: Lab::new(), name: format!("bootgate-{test}-{}", std::process::id()) };
        it.lab.write("kubeconfig", kubeconfig);
        it.shell(&format!(
            "kubectl create namespace {0}; kubectl config set-context --current --namespace {0}",
            it.name
        ));
        it
    }

    fn try_shell(&self, script: &str) -> Ran {
        let mut shell = Command::new("sh");
        shell.args(["-ec", script]).current_dir(self.lab.path("")).env("KUBECONFIG", self.lab.path("kubeconfig"));
        shell.output().unwrap().into()
    }

    #[track_caller]
    fn shell(&self, script: &str) {
        self.try_shell(script).exits(0);
    }

    /// Gives what `record` printed, and the verdict.
    fn deploy(&self, flags: &str, script: &str) -> (Ran, Ran) {
        _ = std::fs::remove_dir_all(self.lab.path("run"));
        self.lab.write("deploy.sh", script);
        let recorded = self.lab.run(&format!("record run --scope {} {flags} -- sh -e deploy.sh", self.name));
        (recorded, self.lab.run("check run"))
    }

    /// A chart with a Deployment and its Service. `more` are further fields of the container.
    fn chart(&self, version: u32, script: &str, more: &str) -> &Self {
        self.lab.write("chart/Chart.yaml", "{apiVersion: v2, name: shop, version: 1.0.0}").write(
            "chart/templates/all.yaml",
            format!(
                r#"
apiVersion: apps/v1
kind: Deployment
metadata: {{name: shop}}
spec:
  selector: {{matchLabels: {{app: shop}}}}
  template:
    metadata: {{labels: {{app: shop}}}}
    spec:
      terminationGracePeriodSeconds: 1
      containers: [{{name: shop, image: "nginx:1.{version}", command: [sh, -c, "{script}"], {more}}}]
---
apiVersion: v1
kind: Service
metadata: {{name: shop}}
spec: {{selector: {{app: shop}}, ports: [{{port: 80}}]}}
"#
            ),
        );
        self
    }
}

impl Drop for Namespace {
    fn drop(&mut self) {
        self.try_shell(&format!("kubectl delete namespace {} --wait=false", self.name));
    }
}

const SERVE: &str = "exec nginx -g 'daemon off;'";
const PROBE: &str = "readinessProbe: {tcpSocket: {port: 80}, periodSeconds: 1}";
const UPGRADE: &str = "helm upgrade --install shop chart --wait --timeout 5m";

#[test]
#[ignore = "it needs a cluster"]
fn everyday_commands_pass() {
    let it = Namespace::new("everyday");
    for (script, change) in [
        ("kubectl create deployment web --image=nginx:1.26; kubectl expose deployment web --port=80", "PASS"),
        ("kubectl scale deployment web --replicas=2", "replicas 1 → 2"),
        ("kubectl set image deployment/web nginx=nginx:1.27", "image nginx:1.26 → nginx:1.27"),
        ("kubectl rollout restart deployment/web", "restartedAt"),
        ("kubectl delete deployment,service web", "deleted"),
    ] {
        it.deploy("--settle 2s", script).1.exits(0).says(change);
    }
}

#[test]
#[ignore = "it needs a cluster"]
fn a_crash_is_told_while_helm_waits_and_fail_fast_ends_the_wait() {
    let it = Namespace::new("crash");
    it.chart(26, SERVE, PROBE).shell(UPGRADE);
    it.chart(27, "echo 'fatal: no queue is configured'; exit 1", PROBE);
    let (recorded, verdict) = it.deploy("--fail-fast", UPGRADE);
    recorded.says("shop crashes: fatal: no queue is configured").says("the command is interrupted");
    verdict.exits(1).says("what changed: command, image nginx:1.26 → nginx:1.27").lacks("cancelled");
    it.chart(27, SERVE, PROBE).deploy("--settle 0", UPGRADE).1.exits(0);
}

#[test]
#[ignore = "it needs a cluster"]
fn a_crash_after_ready_fails_though_helm_is_content() {
    let it = Namespace::new("settle");
    let script = "nginx; sleep 8; echo 'error: the cache is full'; exit 1";
    let (recorded, verdict) = it.chart(26, script, PROBE).deploy("--wait 30s", UPGRADE);
    recorded.exits(0);
    verdict.exits(1).says("shop crashes").says("the cache is full");
}

#[test]
#[ignore = "it needs a cluster"]
fn a_service_that_loses_its_pods_fails() {
    let it = Namespace::new("selector");
    it.chart(26, SERVE, PROBE).shell(UPGRADE);
    let (_, verdict) = it.deploy("", "kubectl set selector service shop app=shopp");
    verdict.exits(1).says("shop has no pods").says("what changed: selector app=shop → app=shopp");
}

#[test]
#[ignore = "it needs a cluster"]
fn a_secret_that_arrives_late_passes() {
    let it = Namespace::new("late");
    it.chart(26, SERVE, "envFrom: [{secretRef: {name: late}}]");
    let script = "helm install shop chart; (sleep 15; kubectl create secret generic late) >/dev/null 2>&1 &";
    let (recorded, verdict) = it.deploy("--settle 0", script);
    recorded.says(r#"secret "late" not found"#);
    verdict.exits(0);
}
