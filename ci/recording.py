"""The part of `live.py` that tests `bootgate record`."""

import contextlib
import json
import os
import re
import select
import signal
import socket
import socketserver
import subprocess
import threading
import time
from collections.abc import Iterator
from pathlib import Path

from checks import bootgate, expect

from cluster import HOST, NOT_LOOPBACK, SECRET, TOKEN, Cluster, Json, apiserver, etcd, free_ports, now


@contextlib.contextmanager
def recording(run: str, *flags: str, **environment: str) -> Iterator[subprocess.Popen[str]]:
    """The command runs for as long as the block does."""
    clean = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    flags = ("--kubeconfig=kubeconfig", "--settle=0", *flags)
    command = ["bootgate", "record", run, *flags, "--", "sh", "-c", "echo; exec cat"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=clean | environment) as process:
        if process.stdout:
            process.stdout.readline()
        yield process


def wait_until_saved(run: str, text: str) -> None:
    for _ in range(1200):
        if text in Path(run, "changes.json").read_text():
            return
        time.sleep(0.05)
    raise SystemExit(f"FAILED {run} never got {text}")


def outcome(run: str) -> tuple[int, dict[str, float]]:
    """The exit status of `check`, and the length of each release and resource."""
    activities = json.loads(bootgate("extract", run, "--format", "json").stdout)["runs"][0]["activities"]
    wanted = [it for it in activities if it["id"].startswith(("release:", "resource:")) and it["end_s"] is not None]
    return bootgate("check", run).returncode, {it["id"]: it["end_s"] - it["start_s"] for it in wanted}


def expect_release(run: str, name: str, what: str) -> None:
    status, lengths = outcome(run)
    expect((status, list(lengths)), (0, [f"release:default/{name}"]), what)


@contextlib.contextmanager
def proxy(port: int, requests: list[bytes]) -> Iterator[str]:
    """Tunnels every request to that port."""

    class Tunnel(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            requests.append(self.request.recv(4096))
            with socket.create_connection((HOST, port)) as server, contextlib.suppress(OSError):
                self.request.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
                other = {server: self.request, self.request: server}
                while True:
                    ready = select.select(list(other), [], [])[0][0]
                    if not (data := ready.recv(65536)):
                        return
                    other[ready].sendall(data)

    with socketserver.ThreadingTCPServer((HOST, 0), Tunnel) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://{HOST}:{server.server_address[1]}"
        finally:
            server.shutdown()


def role_in_the_manual(manual: Path) -> list[Json]:
    rules = re.findall(r"- apiGroups: (\[.*\])\n +resources: (\[[^]]*\])\n +verbs: (\[.*\])", manual.read_text())
    lists = [[[word.strip(' "\n') for word in part.strip("[]").split(",")] for part in rule] for rule in rules]
    return [dict(zip(["apiGroups", "resources", "verbs"], rule, strict=True)) for rule in lists]


def test_a_cluster_that_comes_and_goes(keys: Path, client: int, port: int) -> None:
    with recording("late") as record:
        with apiserver(Path("recorded"), keys, client, port) as cluster:
            cluster.write_kubeconfig(Path("kubeconfig"))
            wait_until_saved("late", '"Service"')
            cluster.install_release("before", 1.5)
        with apiserver(Path("recorded"), keys, client, port) as cluster:
            cluster.install_release("after", 1.5)
            cluster.install("made", with_crd=True)
            things, ready = "/apis/made.example.com/v1/things", {"type": "Ready", "status": "False"}
            thing = {"apiVersion": "made.example.com/v1", "kind": "Thing", "metadata": {"name": "one"}}
            cluster.call("POST", things, {**thing, "status": {"conditions": [ready]}})
            wait_until_saved("late", '"name":"one"')
            ready |= {"status": "True", "lastTransitionTime": now()}
            cluster.call("PATCH", f"{things}/one", {"status": {"conditions": [ready]}})
            record.communicate()
    status, lengths = outcome("late")
    expect((status, "release:default/before" in lengths), (0, True), "record sees a cluster that starts after it")
    expect("release:default/after" in lengths, True, "it survives the apiserver's restart")
    expect("resource:thing/one" in lengths, True, "it watches a CRD that was made meanwhile")
    saved = "".join(file.read_text() for file in Path("late").iterdir())
    expect([word for word in [SECRET, "aHVudGVyMg", TOKEN] if word in saved], [], "it saves no secret")


def test_access(cluster: Cluster) -> None:
    api = "/apis/rbac.authorization.k8s.io/v1/namespaces/default"
    rules = role_in_the_manual(Path(__file__).parent.parent / "docs/recording.md")
    cluster.call("POST", f"{api}/roles", {"metadata": {"name": "reader"}, "rules": rules})
    binding = {"roleRef": {"kind": "Role", "name": "reader"}, "subjects": [{"kind": "User", "name": "reader"}]}
    cluster.call("POST", f"{api}/rolebindings", {"metadata": {"name": "reader"}, **binding})
    cluster.write_kubeconfig(Path("kubeconfig"), {"token": "reader"})
    with recording("scoped", "--scope", "default"):
        cluster.install_release("scoped", 0.2)
    expect_release("scoped", "scoped", "the manual's role for one namespace is enough")
    with recording("unscoped"):
        pass
    expect("may not watch" in bootgate("check", "unscoped").stdout, True, "without --scope, check says what it lacks")

    version = "client.authentication.k8s.io/v1"
    credential = json.dumps({"apiVersion": version, "kind": "ExecCredential", "status": {"token": TOKEN}})
    cluster.write_kubeconfig(
        Path("kubeconfig"), {"exec": {"apiVersion": version, "command": "echo", "args": [credential]}}
    )
    with recording("plugin"):
        cluster.install_release("plugin", 0.2)
    expect_release("plugin", "plugin", "an auth plugin gives the token")

    cluster.write_kubeconfig(Path("kubeconfig"), host=NOT_LOOPBACK)
    for run, exempt in [("proxied", "example.com"), ("direct", NOT_LOOPBACK)]:
        requests: list[bytes] = []
        with proxy(cluster.port, requests) as url, recording(run, HTTPS_PROXY=url, NO_PROXY=exempt):
            cluster.install_release(run, 0.2)
        expect_release(run, run, f"it records with NO_PROXY={exempt}")
        expect(bool(requests), run == "proxied", "the proxy is used unless the cluster is exempt")


def test_record(keys: Path) -> None:
    port = free_ports(1)[0]
    with etcd(Path("recorded")) as client:
        test_a_cluster_that_comes_and_goes(keys, client, port)
        with apiserver(Path("recorded"), keys, client, port) as cluster:
            test_access(cluster)
            with recording("cancelled") as record:
                record.send_signal(signal.SIGTERM)
                expect(record.wait(), 128 + signal.SIGTERM, "a signal reaches the command")
            checked = bootgate("check", "cancelled")
            expect((checked.returncode, "cancelled by SIGTERM" in checked.stdout), (1, True), "and the run says so")
        with apiserver(Path("recorded"), keys, client, port, is_self_signed=True):
            for authority, status in [("self.crt", 0), ("other.crt", 2), ("ca.crt", 2)]:
                Cluster(keys / authority, port).write_kubeconfig(Path("kubeconfig"))
                collected = bootgate("collect", f"by-{authority}", "--kubeconfig", "kubeconfig")
                expect(collected.returncode, status, f"a server that signed its own certificate, against {authority}")
