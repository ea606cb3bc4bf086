#!/usr/bin/env python3
"""Test the HTML reports in Chromium, with JavaScript off, and leave their screenshots in target/screenshots.

Needs bootgate and chromium on the PATH, and the package playwright.
"""

import contextlib
import itertools
import json
import random
import re
import shutil
import tempfile
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import Any, Literal

from checks import bootgate, expect
from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
SCREENSHOTS = ROOT / "target/screenshots"
CLUSTER, CLUSTER_BASELINE = ROOT / "samples/cluster", ROOT / "baselines/cluster.yaml"
UPGRADES = ROOT / "samples/upgrades"
SLOW_STEP = "crd:cilium.io/"
HOSTILE = "<script>a</script><img src=b>]]>"
CONTROL_PLANE = re.compile(r"etcd\.|apiserver\.|service:default/kubernetes")


def simulate(name: str, boot: Path, delay: float = 0) -> str:
    """Saves a recorded control plane of 3 seconds, followed by the OpenStack baseline's 12 minutes with noise."""
    saved: dict[str, Any] = json.loads(bootgate("extract", boot, "--format", "json").stdout)
    run, noise = saved["runs"][0], random.Random(name)
    run["name"] = name
    run["milestones"] = [it for it in run["milestones"] if CONTROL_PLANE.match(it["id"])]
    baseline = (ROOT / "baselines/openstack-aio.yaml").read_text()
    offsets, _ = json.JSONDecoder().raw_decode(baseline.split("  milestones: ")[1])
    steps = [step for step in offsets.items() if step[0].startswith(("crd:", "service:"))]
    now = run["milestones"][-1]["offset_s"]
    for (_, before), (milestone, offset) in itertools.pairwise(steps):
        now += (offset - before) * noise.lognormvariate(0, 0.08)
        if delay and milestone.startswith(SLOW_STEP):
            fsync = {"name": "slow fsync", "component": "etcd", "count": 14, "worst_s": 1.4}
            run["symptoms"].append({**fsync, "offset_s": now, "source": {"path": "etcd.log", "line": 212}})
            now, delay = now + delay, 0
        run["milestones"].append({"id": milestone, "offset_s": now})
    Path(name).write_text(json.dumps(saved))
    return name


def write_history() -> None:
    """Sixty days of the recorded boots. From the fortieth on, one image is a larger one."""
    healthy = json.loads(bootgate("extract", *sorted((CLUSTER / "history").iterdir()), "--format", "json").stdout)
    slow = json.loads(bootgate("extract", CLUSTER / "slow-image.tar.xz", "--format", "json").stdout)
    Path("history").mkdir()
    for day in range(60):
        run = healthy["runs"][day % 10] if day < 40 else slow["runs"][0]
        run["name"], run["started_at"] = f"build-{day}", f"{date(2026, 9, 1) + timedelta(day)}T03:00:00Z"
        run["labels"] = {"commit": f"{day:07x}", "url": f"https://ci.example.com/{day}", "runner": HOSTILE}
        Path(f"history/{day}.json").write_text(json.dumps({**healthy, "runs": [run]}))


def write_consoles() -> None:
    """A playbook of 600 short tasks, and three resources with pauses between them."""
    start = datetime(2026, 9, 1, tzinfo=UTC)

    def write(name: str, lines: list[tuple[float, str]]) -> None:
        stamped = [f"{start + timedelta(seconds=at):%Y-%m-%dT%H:%M:%S.%fZ} {text}\n" for at, text in lines]
        Path(name).write_text("".join(stamped))

    names = ["".join(letters) for letters in itertools.product("aeioustlmn", repeat=3)][:600]
    tasks: list[tuple[float, str]] = [(2 * at, f"TASK [Set up {name}] ****") for at, name in enumerate(names)]
    write("tasks.log", [*tasks, (1200, "PLAY RECAP ****")])
    resources: list[tuple[float, str]] = []
    for at, name in [(0, "network"), (30, "db"), (60, "app")]:
        resources += [(at, f"a.{name}: Creating..."), (at + 10, f"a.{name}: Creation complete after 10s")]
    write("pauses.log", resources)


def write_reports() -> None:
    write_history()
    write_consoles()
    past = [simulate(boot.name, boot) for boot in sorted((ROOT / "samples/history").iterdir())]
    bootgate("update", *past, "--baseline", "baseline.yaml")
    healthy, slow = simulate("run-41", ROOT / "samples/healthy"), simulate("run-42", ROOT / "samples/healthy", 60)
    Path("hostile").write_text(Path(slow).read_text().replace(SLOW_STEP, SLOW_STEP + HOSTILE + "/", 1))
    check = ["check", "--baseline", "baseline.yaml"]
    for report, command, status in [
        ("pass", [*check, healthy], 0),
        ("fail", [*check, slow], 1),
        ("diff", ["diff", healthy, slow], 0),
        ("hostile", [*check, "hostile", healthy], 1),
        ("cluster", ["check", str(CLUSTER / "slow-image.tar.xz"), "--baseline", str(CLUSTER_BASELINE)], 1),
        ("at-once", ["diff", str(CLUSTER / "healthy.tar.xz"), str(CLUSTER / "at-once.tar.xz")], 0),
        ("trend", ["trend", "history"], 0),
        ("profile", ["profile", str(CLUSTER / "at-once.tar.xz")], 0),
        ("profile-of-steps", ["profile", "hostile"], 0),
        ("pauses", ["profile", "pauses.log"], 0),
        ("tasks", ["check", "tasks.log"], 0),
        ("upgrade", ["check", str(UPGRADES / "slow-stop.tar.xz"), "--history", str(UPGRADES / "history")], 1),
        ("durations", ["check", str(ROOT / "tests/logs/consoles/tofu.log")], 0),
    ]:
        expect(bootgate(*command, "--report", f"html={report}.html").returncode, status, f"{report}.html is written")


def contrast(page: Page, selector: str) -> float:
    """WCAG's ratio between an element's text and the page."""

    def luminance(selector: str, key: str) -> float:
        colour = page.locator(selector).first.evaluate(f"it => getComputedStyle(it).{key}")
        parts = [int(part) / 255 for part in re.findall(r"\d+", colour)[:3]]
        linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
        return float(0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2])

    dark, light = sorted([luminance(selector, "color"), luminance("body", "backgroundColor")])
    return (light + 0.05) / (dark + 0.05)


def show(browser: Browser, report: str, scheme: Literal["light", "dark"]) -> Page:
    page = browser.new_page(java_script_enabled=False, color_scheme=scheme, viewport={"width": 1200, "height": 900})
    requests: list[str] = []
    page.on("request", lambda request: requests.append(request.url))
    address = Path(f"{report}.html").resolve().as_uri()
    page.goto(address)
    page.screenshot(path=SCREENSHOTS / f"{report}-{scheme}.png", full_page=True)
    what = f"{report} in {scheme}"
    expect((requests, page.locator("script, img").count()), ([address], 0), f"{what} loads and runs nothing")
    expect(page.evaluate("document.documentElement.scrollWidth"), 1200, f"{what} fits the window")
    texts = ["h1", *{"trend": [".change p"], "durations": ["td"]}.get(report, [".label span", ".label b"])]
    expect(min(contrast(page, it) for it in texts) >= 4.5, True, f"{what} has contrast")
    return page


def width(page: Page, milestone: str, mark: str) -> float:
    row = page.locator(".row", has=page.locator(".label b", has_text=milestone))
    box = row.locator(mark).first.bounding_box()
    return box["width"] if box else 0


def test_reports(browser: Browser, scheme: Literal["light", "dark"]) -> None:
    page = show(browser, "pass", scheme)
    expect(page.locator(".blamed, .track .inherited").count(), 0, "a pass blames nothing")
    expect(width(page, "apiserver.serving", ".own") > 40, True, "a second of the control plane is legible")
    for report, earlier_runs in [("fail", 10), ("diff", 1)]:
        page = show(browser, report, scheme)
        blamed = page.locator(".row.blamed")
        expect(blamed.locator(".label b").inner_text().startswith(f"▶ {SLOW_STEP}"), True, "a mark shows the blame")
        expect([blamed.locator(it).count() for it in [".dot", ".limit"]], [earlier_runs, 1], "it has dots and a limit")
        lost, inherited = width(page, SLOW_STEP, ".lost"), width(page, "keystone-api", ".inherited")
        expect(min(lost, inherited) > 10, True, "own time and inherited delay are drawn apart")
        expect(page.locator(".symptom", has_text="14").count(), 1, "its symptoms are on the axis")
    expect(HOSTILE in show(browser, "hostile", scheme).inner_text("body"), True, "markup in a name stays text")


def test_activities(browser: Browser, scheme: Literal["light", "dark"]) -> None:
    page = show(browser, "cluster", scheme)
    expect(page.locator("h1 + *").inner_text().lower().startswith("the deploy took"), True, "the whole time is first")
    blamed = page.locator(".activities .row.blamed:visible .label b").all_inner_texts()
    way_down = ["helm install certs", "certs/certs", "certs/certs", "127.0.0.1:5000/certs"]
    expect(blamed, way_down, "the way down to the image is open")
    expect(page.locator(".activities .label b:visible", has_text="5000/queue").count(), 0, "other releases are folded")
    expect(page.locator(".lane").first.locator(".block:not(.critical)").count() <= 2, True, "the critical path leads")
    is_cut = "all => all.filter(it => it.scrollWidth > it.clientWidth + 1).length"
    expect(page.locator(".label b:visible, .block").evaluate_all(is_cut), 0, "no name is cut")
    expect(show(browser, "at-once", scheme).locator(".lane").count() >= 6, True, "releases at once have a lane each")
    expect(show(browser, "tasks", scheme).locator(".block").count(), 600, "many short tasks are all drawn")
    page = show(browser, "upgrade", scheme)
    expect("nearest to its limit" in page.inner_text(".activities .head"), True, "an upgrade has its limits")
    blamed = page.locator(".activities .row.blamed:visible .label b").all_inner_texts()
    expect(blamed[-2:], ["store/store", "store/store"], "an upgrade's release and workload are marked")
    expect(show(browser, "durations", scheme).locator(".track").count(), 0, "no time line is drawn without stamps")


def test_trend(browser: Browser, scheme: Literal["light", "dark"]) -> None:
    page = show(browser, "trend", scheme)
    whole = page.locator("svg.plot").first
    links = whole.locator("a:has(.point)").evaluate_all("all => all.map(it => it.getAttribute('href'))")
    expect(links, [f"https://ci.example.com/{day}" for day in range(60)], "each point links to its build")
    places = whole.locator(".point, .mark circle").evaluate_all("all => all.map(it => it.getBoundingClientRect().x)")
    points = places[-60:]
    expect(points[38] < places[0] < points[40], True, "the worst change is marked where it came")
    worst = page.locator(".change").first
    expect(("release certs/certs" in worst.inner_text(), worst.locator(".point").count()), (True, 60), "it has a plot")


def test_profile(browser: Browser, scheme: Literal["light", "dark"]) -> None:
    page = show(browser, "profile", scheme)
    bars = page.locator(".path .track .own").evaluate_all("all => all.map(it => it.getBoundingClientRect().width)")
    expect(len(bars) > 3 and bars[0] == max(bars), True, "the critical path has its longest first")
    expect(page.locator(".lane").count() >= 6, True, "the waterfall has a lane for each release")
    expect(HOSTILE in show(browser, "profile-of-steps", scheme).inner_text("body"), True, "markup stays text")
    idle = show(browser, "pauses", scheme).locator(".path .row", has_text="nothing ran")
    expect(idle.locator(".own").count(), 2, "each pause has a bar of its own")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), sync_playwright() as playwright:
        write_reports()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for test in [test_reports, test_activities, test_trend, test_profile]:
            test(browser, "light")
            test(browser, "dark")


if __name__ == "__main__":
    main()
