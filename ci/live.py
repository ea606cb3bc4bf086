#!/usr/bin/env python3
"""Test bootgate on a real etcd and kube-apiserver, which it starts on loopback and stops.

Needs bootgate, etcd, kube-apiserver and openssl on the PATH.
"""

import json
import subprocess
from pathlib import Path

from checks import bootgate, expect
from recording import test_record

from cluster import CHARTS, DELAY_S, FLOOR_S, SECRET, boot, kubelet, scratch_folder


def verdict(run: str) -> tuple[int, list[str]]:
    """The exit status, and each finding's kind and milestones."""
    done = bootgate("check", run, "--baseline", "baseline.yaml", "--format", "json")
    findings = json.loads(done.stdout)["runs"][0]["findings"]
    return done.returncode, [" ".join([finding["kind"], *sorted(finding["milestones"])]) for finding in findings]


def offsets(run: str) -> dict[str, float]:
    milestones = json.loads(bootgate("extract", run, "--format", "json").stdout)["runs"][0]["milestones"]
    return {milestone["id"]: milestone["offset_s"] for milestone in milestones}


def test_the_gate(keys: Path) -> None:
    past = [f"past-{number}" for number in range(3)]
    for run in [*past, "healthy", "delayed", "lacking"]:
        with boot(Path(run), keys) as cluster:
            cluster.deploy(delayed="storage" * (run == "delayed"), without_crd="storage" * (run == "lacking"))
    Path("scenario.yaml").write_text(f"policy: {{floor: {FLOOR_S}s}}")
    made = bootgate("update", *past, "--baseline", "baseline.yaml", "--scenario", "scenario.yaml")
    expect((made.returncode, made.stderr), (0, ""), "a baseline is made of three boots")
    expect(len(offsets("healthy")), 8 + 2 * len(CHARTS), "a boot has the control plane's and each chart's milestones")
    expect(verdict("healthy"), (0, []), "a healthy boot passes")
    status, findings = verdict("delayed")
    # Whether the Service is in the CRD's burst depends on how busy the machine is.
    blamed = [finding.removesuffix(" service:default/storage") for finding in findings]
    expect((status, blamed), (1, ["slower crd:storage.example.com/v1"]), "a delayed step fails")
    expect(verdict("lacking"), (1, ["missing crd:storage.example.com/v1"]), "a missing CRD fails")


def test_collect(keys: Path) -> None:
    def collect(folder: str) -> subprocess.CompletedProcess[str]:
        return bootgate("collect", folder, "--kubeconfig", "kubeconfig", "--context", "live")

    logs = {"etcd-a": Path("healthy/etcd.log"), "kube-apiserver-a": Path("healthy/kube-apiserver.log")}
    with boot(Path("collected-from"), keys) as cluster, kubelet(keys, logs) as port:
        cluster.write_kubeconfig(Path("kubeconfig"))
        done = collect("managed")
        expect((done.returncode, "managed cluster" in done.stderr), (0, True), "a cluster with no such pods is named")

        cluster.add_node("a", port)
        for container in ["etcd", "kube-apiserver", "coredns"]:
            cluster.add_pod(container, "a")
        expect(collect("whole").returncode, 0, "collect saves the control plane's logs")
        expect(offsets("whole"), offsets("healthy"), "they give the timeline of the files")

        cluster.add_node("b", port)
        cluster.add_pod("etcd", "b", restarts=1)
        logs["etcd-b.previous"] = Path("healthy/etcd.log")
        expect(collect("partial").returncode, 3, "collect says that a pod failed")
        saved = sorted(f"{log.parent.name}/{log.name}" for log in Path("partial").rglob("*.log") if log.stat().st_size)
        wanted = ["etcd-a/etcd.log", "etcd-b/etcd.previous.log", "kube-apiserver-a/kube-apiserver.log"]
        expect(saved, wanted, "it keeps the other logs, and the one from before a restart")
        expect(verdict("partial")[0], 3, "that run is inconclusive")


def test_objects(keys: Path) -> None:
    def collect(folder: str, kubeconfig: str) -> subprocess.CompletedProcess[str]:
        return bootgate("collect", folder, "--kubeconfig", kubeconfig, "--context", "live")

    for run, pull_s in [("objects-past", 1), ("objects-healthy", 1), ("objects-slow", DELAY_S)]:
        with boot(Path(f"{run}-logs"), keys) as cluster:
            cluster.write_kubeconfig(Path("kubeconfig"))
            cluster.write_kubeconfig(Path("kubeconfig-reader"), {"token": "reader"})
            cluster.let_list_workloads("reader")
            cluster.install("network", with_crd=True)
            cluster.install_release("store", pull_s)
            expect(collect(run, "kubeconfig").returncode, 0, f"collect saves {run}")
            limited = collect(f"{run}-limited", "kubeconfig-reader")
            expect((limited.returncode, "secrets" in limited.stderr), (0, True), "also without Secrets")
    saved = "".join(file.read_text() for file in Path("objects-slow").rglob("*.json"))
    expect(SECRET in saved or "aHVudGVyMg" in saved, False, "no Secret's data or environment is saved")
    expect("crd:network.example.com/v1" in offsets("objects-past"), True, "a CRD is a milestone with no log")
    for kind in ["", "-limited"]:
        Path("baseline.yaml").unlink()
        bootgate("update", f"objects-past{kind}", "--baseline", "baseline.yaml")
        expect(verdict(f"objects-healthy{kind}"), (0, []), "healthy objects pass")
        expect(verdict(f"objects-slow{kind}"), (1, ["slower image:example.com/store"]), "a slow pull is blamed")


def main() -> None:
    with scratch_folder() as keys:
        test_record(keys)
        test_the_gate(keys)
        test_collect(keys)
        test_objects(keys)


if __name__ == "__main__":
    main()
