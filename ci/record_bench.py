#!/usr/bin/env python3
"""Measure `bootgate record` on a real apiserver with 5,000 pods, 500 of which change within a minute.

Needs what `live.py` needs.
"""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from recording import recording

from cluster import Cluster, boot, now, scratch_folder

PODS, CHANGED, SECONDS = 5000, 500, 60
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
    cluster.call("POST", PATH, {"metadata": {"name": f"app-{number}", "ownerReferences": [owner]}, "spec": spec})
    set_ready(cluster, number, True)


def main() -> None:
    with scratch_folder() as keys, boot(Path("logs"), keys) as cluster:
        cluster.write_kubeconfig(Path("kubeconfig"))
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda number: add_pod(cluster, number), range(PODS)))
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
    main()
