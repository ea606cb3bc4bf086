#!/usr/bin/env python3
"""Measure `bootgate record` on a real apiserver: with many pods and Services, and with many custom kinds.

Needs what `live.py` needs.
"""

import os
import re
import resource
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from checks import bootgate
from recording import recording

from cluster import Cluster, boot, now, scratch_folder

PODS, SERVICES, CHANGED, SECONDS = 5000, 1000, 500, 60
KINDS, GROUPS, NAMESPACES, OPEN_FILES = 500, 50, 10, 256
PATH = "/api/v1/namespaces/default/pods"


def set_ready(cluster: Cluster, number: int, is_ready: bool) -> None:
    names = ["PodScheduled", "Initialized", "ContainersReady", "Ready"]
    conditions = [{"type": name, "status": str(is_ready), "lastTransitionTime": now()} for name in names]
    container = {"name": "main", "image": "app:1", "imageID": "", "ready": is_ready, "restartCount": 0}
    statuses = [{**container, "state": {"running": {"startedAt": now()}}}]
    status = {"phase": "Running", "conditions": conditions, "containerStatuses": statuses}
    cluster.call("PATCH", f"{PATH}/app-{number}/status", {"status": status})


def add_pod(cluster: Cluster, number: int) -> None:
    environment = [{"name": f"SETTING_{index}", "value": "x" * 40} for index in range(20)]
    owner = {"apiVersion": "apps/v1", "kind": "StatefulSet", "name": f"app{number // 10}", "uid": "0"}
    spec = {"containers": [{"name": "main", "image": "app:1", "env": environment}]}
    metadata = {"name": f"app-{number}", "labels": {"app": f"app{number // 10}"}, "ownerReferences": [owner]}
    cluster.call("POST", PATH, {"metadata": metadata, "spec": spec})
    set_ready(cluster, number, True)


def add_service(cluster: Cluster, number: int) -> None:
    name, spec = f"service-{number}", {"selector": {"app": f"app{number // 2}"}, "ports": [{"port": 80}]}
    cluster.call("POST", "/api/v1/namespaces/default/services", {"metadata": {"name": name}, "spec": spec})
    endpoints = [{"addresses": [f"10.0.0.{pod + 1}"], "conditions": {"ready": True}} for pod in range(10)]
    metadata = {"name": name, "labels": {"kubernetes.io/service-name": name}}
    endpoint_slice = {"metadata": metadata, "addressType": "IPv4", "endpoints": endpoints}
    cluster.call("POST", "/apis/discovery.k8s.io/v1/namespaces/default/endpointslices", endpoint_slice)


def add_kind(cluster: Cluster, number: int) -> None:
    group, names = f"group{number % GROUPS}.example.com", {"plural": f"things{number}", "kind": f"Thing{number}"}
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    versions = [{"name": "v1", "served": True, "storage": True, "schema": schema}]
    spec = {"group": group, "scope": "Namespaced", "names": names, "versions": versions}
    crd = {"metadata": {"name": f"things{number}.{group}"}, "spec": spec}
    cluster.call("POST", "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", crd)
    cluster.call("GET", f"/apis/{group}/v1/things{number}")


def requests(cluster: Cluster) -> int:
    """A watch is counted when it ends."""
    return sum(
        map(int, re.findall(r"^apiserver_request_total\S* (\d+)$", cluster.call("GET", "/metrics"), re.MULTILINE))
    )


def many_kinds() -> None:
    with scratch_folder() as keys, boot(Path("logs"), keys) as cluster:
        cluster.write_kubeconfig(Path("kubeconfig"))
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda number: add_kind(cluster, number), range(KINDS)))
        for number in range(NAMESPACES):
            cluster.call("POST", "/api/v1/namespaces", {"metadata": {"name": f"team{number}"}})
        resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES, OPEN_FILES))
        before, began, last = requests(cluster), time.monotonic(), KINDS - 1
        with recording("run", "--wait=5s", *(f"--scope=team{number}" for number in range(NAMESPACES))) as record:
            start = time.monotonic() - began
            version, failed = f"group{last % GROUPS}.example.com/v1", {"type": "Failed", "status": "True"}
            thing = {"apiVersion": version, "kind": f"Thing{last}", "metadata": {"name": "one"}}
            path = f"/apis/{version}/namespaces/team7/things{last}"
            cluster.call("POST", path, {**thing, "status": {"conditions": [failed]}})
            time.sleep(10)
            sockets = sum("socket" in os.readlink(file) for file in Path(f"/proc/{record.pid}/fd").iterdir())
            if record.stdin:
                record.stdin.close()
            usage = os.wait4(record.pid, 0)[2]
        print(f"the command began after {start:.1f} s; {usage.ru_maxrss / 1024:.0f} MiB, {sockets} sockets,")
        print(f"{requests(cluster) - before} requests, and check exits with {bootgate('check', 'run').returncode}")


def many_pods() -> None:
    with scratch_folder() as keys, boot(Path("logs"), keys) as cluster:
        cluster.write_kubeconfig(Path("kubeconfig"))
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda number: add_pod(cluster, number), range(PODS)))
            list(pool.map(lambda number: add_service(cluster, number), range(SERVICES)))
        began = time.monotonic()
        with recording("run") as record:
            for number in range(CHANGED):
                set_ready(cluster, number, False)
                time.sleep(max(0, began + SECONDS * number / CHANGED - time.monotonic()))
                set_ready(cluster, number, True)
            if record.stdin:
                record.stdin.close()
            usage = os.wait4(record.pid, 0)[2]
        seconds, saved = time.monotonic() - began, sum(file.stat().st_size for file in Path("run").iterdir())
        share = (usage.ru_utime + usage.ru_stime) / seconds
        print(f"{usage.ru_maxrss / 1024:.0f} MiB, {share:.1%} of a core over {seconds:.0f} s, {saved:,} bytes saved")


if __name__ == "__main__":
    many_pods()
    many_kinds()
