"""A real etcd and kube-apiserver on loopback, and stand-ins for all that would talk to them."""

import contextlib
import http.client
import http.server
import json
import socket
import ssl
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

HOST = "127.0.0.1"
# Linux takes this for the machine itself too, but no client exempts it from a proxy.
NOT_LOOPBACK = "0.0.0.0"
TOKEN = "live-test"
SECRET = "hunter2"
# The floor is far above a busy machine's noise, and the delay far above the floor.
FLOOR_S = 5
DELAY_S = 15
CHARTS = ["network", "storage", "database"]

Json = dict[str, Any]


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def free_ports(count: int) -> list[int]:
    with contextlib.ExitStack() as stack:
        return [stack.enter_context(socket.create_server((HOST, 0))).getsockname()[1] for _ in range(count)]


@contextlib.contextmanager
def running(log: Path, *command: str) -> Iterator[None]:
    with log.open("wb") as sink, subprocess.Popen(command, stdout=sink, stderr=sink) as process:
        try:
            yield
        finally:
            process.kill()


class Cluster:
    def __init__(self, authority: Path, port: int) -> None:
        self.authority, self.port = authority, port

    def call(self, method: str, path: str, body: Json | None = None) -> str:
        """Tries until the apiserver takes it."""
        kind = "application/merge-patch+json" if method == "PATCH" else "application/json"
        headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": kind}
        context = ssl.create_default_context(cafile=self.authority)
        deadline, answer = time.monotonic() + 120, ""
        while time.monotonic() < deadline:
            with contextlib.closing(http.client.HTTPSConnection(HOST, self.port, context=context, timeout=30)) as to:
                try:
                    to.request(method, path, json.dumps(body) if body else None, headers)
                    response = to.getresponse()
                    answer = response.read().decode()
                    if response.status < 300:
                        return answer
                except OSError as error:
                    answer = str(error)
            time.sleep(0.05)
        raise SystemExit(f"FAILED {method} {path}: {answer}")

    def install(self, chart: str, with_crd: bool) -> None:
        group = f"{chart}.example.com"
        if with_crd:
            version = {
                "name": "v1",
                "served": True,
                "storage": True,
                "schema": {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}},
            }
            names = {"plural": "things", "kind": "Thing"}
            spec = {"group": group, "scope": "Cluster", "names": names, "versions": [version]}
            crd = {"metadata": {"name": f"things.{group}"}, "spec": spec}
            self.call("POST", "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", crd)
            self.call("GET", f"/apis/{group}/v1")
        service = {"metadata": {"name": chart}, "spec": {"ports": [{"port": 80}]}}
        self.call("POST", "/api/v1/namespaces/default/services", service)

    def deploy(self, delayed: str = "", without_crd: str = "") -> None:
        for chart in CHARTS:
            time.sleep(0.5 + (DELAY_S if chart == delayed else 0))
            self.install(chart, with_crd=chart != without_crd)
        time.sleep(0.5)

    def add_pod(self, container: str, node: str, restarts: int = 0) -> None:
        pods, name = "/api/v1/namespaces/kube-system/pods", f"{container}-{node}"
        spec = {"nodeName": node, "containers": [{"name": container, "image": "none"}]}
        owner = {"apiVersion": "v1", "kind": "Node", "name": node, "uid": node}
        self.call("POST", pods, {"metadata": {"name": name, "ownerReferences": [owner]}, "spec": spec})
        status = {"name": container, "image": "none", "imageID": "", "ready": True, "restartCount": restarts}
        self.call("PATCH", f"{pods}/{name}/status", {"status": {"containerStatuses": [status]}})

    def install_release(self, name: str, pull_s: float) -> None:
        """Plays Helm, the controllers and the kubelet for a release with one pod, and waits for its pull."""
        namespace, image, pod = "/api/v1/namespaces/default", f"example.com/{name}:1.0", f"{name}-0"
        secret, labels = f"sh.helm.release.v1.{name}.v1", {"name": name, "version": "1", "status": "pending-install"}
        body = {"metadata": {"name": secret, "labels": labels}, "type": "helm.sh/release.v1"}
        self.call("POST", f"{namespace}/secrets", {**body, "stringData": {"release": SECRET}})
        spec = {"containers": [{"name": "etcd", "image": image, "env": [{"name": "PASSWORD", "value": SECRET}]}]}
        marks = {"meta.helm.sh/release-name": name, "meta.helm.sh/release-namespace": "default"}
        template = {"metadata": {"labels": {"app": name}}, "spec": spec}
        workload = {"selector": {"matchLabels": {"app": name}}, "template": template}
        stateful_set = {"metadata": {"name": name, "annotations": marks}, "spec": workload}
        self.call("POST", "/apis/apps/v1/namespaces/default/statefulsets", stateful_set)
        owner = {"apiVersion": "apps/v1", "kind": "StatefulSet", "name": name, "uid": name}
        self.call("POST", f"{namespace}/pods", {"metadata": {"name": pod, "ownerReferences": [owner]}, "spec": spec})

        def tell(reason: str, message: str) -> None:
            about = {"kind": "Pod", "namespace": "default", "name": pod}
            event = {"metadata": {"name": f"{pod}.{time.time_ns():x}"}, "involvedObject": about, "reason": reason}
            self.call("POST", f"{namespace}/events", {**event, "message": message, "firstTimestamp": now()})

        tell("Pulling", f'Pulling image "{image}"')
        time.sleep(pull_s)
        tell("Pulled", f'Successfully pulled image "{image}" in {pull_s}s ({pull_s}s including waiting)')
        running = {"name": "etcd", "image": image, "imageID": "", "state": {"running": {"startedAt": now()}}}
        status = {
            "conditions": [{"type": "Ready", "status": "True", "lastTransitionTime": now()}],
            "containerStatuses": [{**running, "ready": True, "restartCount": 0}],
        }
        self.call("PATCH", f"{namespace}/pods/{pod}/status", {"status": status})
        counts = {"replicas": 1, "readyReplicas": 1, "updatedReplicas": 1, "observedGeneration": 1}
        self.call("PATCH", f"/apis/apps/v1/namespaces/default/statefulsets/{name}/status", {"status": counts})
        done = {"status": "deployed", "modifiedAt": str(int(time.time()))}
        self.call("PATCH", f"{namespace}/secrets/{secret}", {"metadata": {"labels": done}})

    def let_list_workloads(self, user: str) -> None:
        api, kinds = "/apis/rbac.authorization.k8s.io/v1", ["pods", "events", "services", "statefulsets"]
        rule = {"apiGroups": ["*"], "resources": kinds, "verbs": ["list"]}
        self.call("POST", f"{api}/clusterroles", {"metadata": {"name": user}, "rules": [rule]})
        binding = {"roleRef": {"kind": "ClusterRole", "name": user}, "subjects": [{"kind": "User", "name": user}]}
        self.call("POST", f"{api}/clusterrolebindings", {"metadata": {"name": user}, **binding})

    def add_node(self, name: str, kubelet_port: int) -> None:
        status = {
            "addresses": [{"type": "InternalIP", "address": HOST}],
            "daemonEndpoints": {"kubeletEndpoint": {"Port": kubelet_port}},
        }
        self.call("POST", "/api/v1/nodes", {"metadata": {"name": name}, "status": status})

    def write_kubeconfig(self, path: Path, user: Json | None = None, host: str = HOST) -> None:
        cluster = {"server": f"https://{host}:{self.port}", "certificate-authority": str(self.authority)}
        config = {
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": "live",
            "clusters": [{"name": "live", "cluster": cluster}],
            "users": [{"name": "live", "user": user or {"token": TOKEN}}],
            "contexts": [{"name": "live", "context": {"cluster": "live", "user": "live"}}],
        }
        path.write_text(json.dumps(config))


@contextlib.contextmanager
def etcd(logs: Path) -> Iterator[int]:
    logs.mkdir()
    client, peer = free_ports(2)
    with (
        tempfile.TemporaryDirectory() as data,
        running(
            logs / "etcd.log",
            "etcd",
            "--name=live",
            f"--data-dir={data}",
            "--logger=zap",
            f"--listen-client-urls=http://{HOST}:{client}",
            f"--advertise-client-urls=http://{HOST}:{client}",
            f"--listen-peer-urls=http://{HOST}:{peer}",
            f"--initial-advertise-peer-urls=http://{HOST}:{peer}",
            f"--initial-cluster=live=http://{HOST}:{peer}",
        ),
    ):
        yield client


@contextlib.contextmanager
def apiserver(logs: Path, keys: Path, client: int, port: int, is_self_signed: bool = False) -> Iterator[Cluster]:
    """`client` is etcd's port."""
    own = "self" if is_self_signed else "tls"
    with running(
        logs / "kube-apiserver.log",
        "kube-apiserver",
        f"--etcd-servers=http://{HOST}:{client}",
        f"--bind-address={HOST}",
        f"--secure-port={port}",
        # It advertises a loopback address only if it keeps no endpoints.
        f"--advertise-address={HOST}",
        "--endpoint-reconciler-type=none",
        f"--tls-cert-file={keys}/{own}.crt",
        f"--tls-private-key-file={keys}/{own}.key",
        f"--token-auth-file={keys}/tokens.csv",
        f"--service-account-key-file={keys}/tls.key",
        f"--service-account-signing-key-file={keys}/tls.key",
        "--service-account-issuer=https://kubernetes.default.svc",
        "--service-cluster-ip-range=10.96.0.0/16",
        "--authorization-mode=RBAC",
        # There is neither a controller to make service accounts nor a name for the node.
        "--disable-admission-plugins=ServiceAccount",
        "--kubelet-preferred-address-types=InternalIP",
    ):
        cluster = Cluster(keys / ("self.crt" if is_self_signed else "ca.crt"), port)
        cluster.call("GET", "/readyz")
        cluster.call("GET", "/api/v1/namespaces/default/services/kubernetes")
        yield cluster


@contextlib.contextmanager
def boot(logs: Path, keys: Path) -> Iterator[Cluster]:
    with etcd(logs) as client, apiserver(logs, keys, client, free_ports(1)[0]) as cluster:
        yield cluster


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    """Goes into a new folder that has the apiserver's keys."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        new = "openssl req -x509 -newkey rsa:2048 -nodes -days 1"
        names = f"-subj /CN=live -addext subjectAltName=IP:{HOST},IP:{NOT_LOOPBACK}"
        signed = "-CA ca.crt -CAkey ca.key -addext basicConstraints=CA:FALSE"
        for command in [
            f"{new} -subj /CN=authority -keyout ca.key -out ca.crt",
            f"{new} {names} {signed} -keyout tls.key -out tls.crt",
            f"{new} {names} -keyout self.key -out self.crt",
            f"{new} {names} -keyout other.key -out other.crt",
        ]:
            subprocess.run(command.split(), check=True, capture_output=True)
        Path("tokens.csv").write_text(f"{TOKEN},live,live,system:masters\nreader,reader,reader\n")
        yield Path(folder)


@contextlib.contextmanager
def kubelet(keys: Path, logs: dict[str, Path]) -> Iterator[int]:
    """Stands in for a kubelet's /containerLogs/NAMESPACE/POD/CONTAINER. `logs` has POD and POD.previous."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            url = urlsplit(self.path)
            query = parse_qs(url.query)
            log = logs.get(url.path.split("/")[3] + (".previous" if "previous" in query else ""))
            if log is None:
                self.send_error(500)
                return
            stamp = f"{datetime.now(UTC).isoformat()} " if "timestamps" in query else ""
            lines = log.read_text().splitlines(keepends=True)[-int(query.get("tailLines", ["0"])[0]) :]
            self.send_response(200)
            self.end_headers()
            self.wfile.write("".join(stamp + line for line in lines).encode())

        def log_message(self, format: str, *arguments: object) -> None:
            pass

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(keys / "tls.crt", keys / "tls.key")
    with http.server.ThreadingHTTPServer((HOST, 0), Handler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()
