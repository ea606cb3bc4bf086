//! The scripts in `ci/` that a pipeline calls.

use std::path::Path;
use std::process::Command;

use crate::deploy::Deploy;
use crate::harness::{Lab, Ran, repository};

/// Runs a shell's line with bootgate and the scripts on the PATH.
fn shell(lab: &Lab, line: &str) -> Ran {
    let programs = Path::new(env!("CARGO_BIN_EXE_bootgate")).parent().unwrap();
    let path = format!("{}:{}:{}", programs.display(), repository("ci").display(), std::env::var("PATH").unwrap());
    let mut command = Command::new("sh");
    command.env("KUBECONFIG", lab.path("kubeconfig"));
    command.args(["-ec", line]).current_dir(lab.path("")).env("PATH", path).env("GIT_CONFIG_GLOBAL", "/dev/null");
    for name in
        std::env::vars().map(|(name, _)| name).filter(|name| name.starts_with("GITHUB_") || name.starts_with("CI_"))
    {
        command.env_remove(name);
    }
    command.output().unwrap().into()
}

#[test]
fn the_gate_leaves_the_reports_and_a_timeline_that_can_be_accepted() {
    let lab = Lab::new().with_history();
    shell(&lab, "gate.sh samples/healthy b.yaml out").exits(0);
    let accept = "bootgate update out/timeline.json --baseline b.yaml --accept";
    shell(&lab, "gate.sh samples/slow b.yaml out --all --deadline deploy=1h").exits(1).says("set by");
    for report in ["report.html", "report.json", "report.md", "junit.xml", "annotations.txt"] {
        assert!(lab.read(&format!("out/{report}")).contains("crd:cilium.io/v2"), "{report}");
    }
    shell(&lab, &format!("{accept}; gate.sh samples/slow b.yaml out")).exits(0);
    shell(&lab, "gate.sh nowhere b.yaml out").exits(2).says("nowhere: cannot read it");
    assert!(lab.read("out/junit.xml").contains("<error") && !lab.path("out/timeline.json").exists());
}

#[test]
fn the_gate_reads_with_the_baselines_scenario() {
    let lab = Lab::new();
    lab.write("s.yaml", "milestones: [{id: db.ready, literal: database is up}]");
    lab.with_script("run", &[(13.0, "database is up")]).ok("update run --baseline b.yaml --scenario s.yaml");
    shell(&lab, "gate.sh run b.yaml out").exits(0);
    assert!(lab.read("out/timeline.json").contains(r#""id":"db.ready""#));
}

#[test]
fn a_pipeline_can_start_gently() {
    let lab = Lab::new().with_history();
    for (setting, statuses) in [("X", [1, 3, 2]), ("ALLOW_INCONCLUSIVE", [1, 0, 2]), ("REPORT_ONLY", [0, 0, 0])] {
        let status = |arguments| shell(&lab, &format!("BOOTGATE_{setting}=true gate.sh {arguments} out")).status;
        let cases = ["samples/slow b.yaml", "samples/healthy/etcd.log b.yaml", "samples/healthy none.yaml"];
        assert_eq!(cases.map(status), statuses, "{setting}");
    }
    assert!(lab.path("out/timeline.json").exists());
}

#[test]
fn proposed_runs_add_up_until_they_are_merged() {
    let lab = Lab::new();
    let commit = "git -c user.name=a -c user.email=a@example.invalid commit --allow-empty -m first";
    shell(
        &lab,
        &format!("git init --bare -b main origin; git clone origin a; cd a; {commit}; git push origin HEAD:main"),
    )
    .exits(0);
    let propose = |run: &str| {
        let line = format!("rm -rf a; git clone origin a; cd a; propose.sh ../samples/{run} baselines/ci.yaml");
        shell(&lab, &line).exits(0);
        shell(&lab, "git -C origin show bootgate-baseline:baselines/ci.yaml").stdout.matches("\n- run: ").count()
    };
    assert_eq!(["history/run-001", "history/run-004", "slow"].map(propose), [1, 2, 2]);
    shell(&lab, "git -C origin branch --force main bootgate-baseline").exits(0);
    assert_eq!(["history/run-001", "history/run-005", "history/run-006"].map(propose), [2, 3, 4]);
    shell(
        &lab,
        "cd a; propose.sh ../samples/healthy zürich.yaml; propose.sh ../samples/history/run-007 baselines/ci.yaml",
    )
    .exits(0);
    shell(&lab, "git -C origin show bootgate-baseline:zürich.yaml").exits(0);
}

#[test]
fn before_there_is_a_baseline_the_gate_still_reports() {
    let lab = Lab::new().with_history();
    shell(&lab, "gate.sh samples/healthy b.yaml out").exits(0);
    shell(&lab, "BOOTGATE_REPORT_ONLY=true gate.sh samples/slow none.yaml out")
        .exits(0)
        .says("with no baseline")
        .lacks("error");
    assert!(lab.read("out/report.md").starts_with("### PASS slow"));
    shell(&lab, "gate.sh samples/healthy b.yaml out; gate.sh samples/healthy none.yaml out").exits(2);
    assert!(!lab.path("out/junit.xml").exists(), "no green report is left");
}

#[test]
fn labels_come_from_each_services_variables() {
    let lab = Lab::new().with_history();
    for variables in [
        "GITHUB_SHA=3f9c2e1 GITHUB_REF_NAME=main GITHUB_RUN_NUMBER=7",
        "CI_COMMIT_SHA=3f9c2e1 CI_COMMIT_REF_NAME=main CI_PIPELINE_IID=7",
        "ZUUL_COMMIT=3f9c2e1 ZUUL_BRANCH=main ZUUL_UUID=7",
    ] {
        shell(&lab, &format!("{variables} gate.sh samples/healthy b.yaml out"))
            .says("healthy (branch main, build 7, commit 3f9c2e1,");
    }
}

#[test]
fn six_variants_for_three_rounds_and_then_a_bad_day() {
    const VARIANTS: [&str; 6] = ["a", "b", "c", "d", "e", "f"];
    let (lab, deploy, mut random) = (Lab::new(), Deploy::openstack(), fastrand::Rng::with_seed(1));
    let slow = deploy.slowed("keystone", |wait| wait * 6.0);
    let mut write = |name: &str, deploy: &Deploy| {
        VARIANTS.iter().for_each(|variant| _ = lab.write(&format!("logs/{name}-{variant}"), deploy.log(&mut random)));
    };
    let commit = "git -c user.name=a -c user.email=a@example.invalid commit -q -m change";
    lab.write("first/scenario.yaml", "milestones: [{id: secure, literal: Serving securely}]");
    shell(&lab, &format!("git init -q --bare -b main origin; cd first; git init -q; git add .; {commit}; git push -q ../origin HEAD:main")).exits(0);
    // Each job has a shallow clone of its own, and all run at the same moment. It prints the gate's exit status.
    let jobs = |name: &str, settings: &str, then: &str| {
        let job = format!(
            "rm -rf $v; git clone -q --depth 1 file://$PWD/origin $v; cd $v; status=0
             {settings} gate.sh ../logs/{name}-$v baselines/$v.yaml out --scenario scenario.yaml >said 2>&1 || status=$?
             {then} >>said 2>&1 || status=unproposed; echo $status"
        );
        let ran = shell(&lab, &format!("for v in {}; do ({job}) & done; wait", VARIANTS.join(" "))).exits(0);
        ran.stdout.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    let propose = "BOOTGATE_SUMMARY=summary.md propose.sh out/timeline.json baselines/$v.yaml";
    let timelines = || shell(&lab, "git -C origin ls-tree -r --name-only bootgate-history").stdout.lines().count();
    for round in ["one", "two", "three"] {
        write(round, &deploy);
        assert_eq!(jobs(round, "BOOTGATE_REPORT_ONLY=true", propose), "0 0 0 0 0 0", "{}", lab.read("a/said"));
    }
    for variant in VARIANTS {
        let baseline = shell(&lab, &format!("git -C origin show bootgate-baseline:baselines/{variant}.yaml")).stdout;
        assert_eq!(baseline.matches("\n- run: ").count(), 3, "{variant}");
        assert!(baseline.contains(r#"scenario: "../scenario.yaml""#) && baseline.contains(r#""secure": "#));
    }
    assert_eq!(timelines(), 18);
    assert!(lab.read("a/summary.md").contains("baselines/a.yaml\n\n    +# A bootgate baseline of 3 runs"));
    shell(&lab, "git -C origin branch --force main bootgate-baseline").exits(0);

    for (name, deploy) in [("slow", &slow), ("slow-again", &slow), ("healthy", &deploy)] {
        write(name, deploy);
    }
    let retry = |name: &str| format!("BOOTGATE_RETRY=\"cp ../logs/{name}-$v \\$BOOTGATE_RUN\"");
    assert_eq!(jobs("slow", &retry("healthy"), "true"), "0 0 0 0 0 0", "a rare long wait passes on its retry");
    assert_eq!(jobs("slow", "BOOTGATE_RETRY=false", "true"), "1 1 1 1 1 1", "a retry that fails clears nothing");
    assert_eq!(jobs("slow", "BOOTGATE_CONFIRM=previous", propose), "0 0 0 0 0 0");
    assert_eq!(jobs("slow-again", "BOOTGATE_CONFIRM=previous", propose), "1 1 1 1 1 1");
    assert_eq!(timelines(), 30, "red runs are kept too");
    assert_eq!(jobs("slow", &retry("slow-again"), "true"), "1 1 1 1 1 1", "a real slowdown fails on both");

    let trailer = "git -c user.name=a -c user.email=a@example.invalid commit -q --allow-empty -m Slower -m 'Bootgate-Accept: *keystone*'";
    shell(&lab, &format!("git clone -q origin mine; cd mine; {trailer}; git push -q")).exits(0);
    assert_eq!(jobs("slow-again", "", "true"), "0 0 0 0 0 0", "one trailer accepts it everywhere");
}

/// A repository with one commit, and the clone `job`.
fn with_a_repository() -> Lab {
    let lab = Lab::new();
    shell(&lab, &format!("git init -q --bare -b main origin; git clone -q origin job; cd job; {COMMIT} -m first; git push -q origin HEAD:main")).exits(0);
    lab
}

const COMMIT: &str = "git -c user.name=a -c user.email=a@example.invalid commit -q --allow-empty";

#[test]
fn the_history_fills_itself_and_takes_a_change_from_a_squashed_commit() {
    let lab = with_a_repository();
    let gate =
        |keep: bool, run: &str| shell(&lab, &format!("cd job; BOOTGATE_KEEP={keep} gate.sh ../{run} staging ../out"));
    crate::harness::history().split(' ').for_each(|run| _ = gate(true, run).exits(0));
    gate(false, "samples/slow").exits(1).says("against 10 healthy runs").says("Bootgate-Accept: crd:cilium.io/v2");
    let message = "-m 'A larger image (#7)' -m '* Use it' -m 'Bootgate-Accept: crd:cilium.io/v2' -m '* Mend a typo'";
    shell(&lab, &format!("cd job; {COMMIT} {message}")).exits(0);
    gate(true, "samples/slow").exits(0).says("which was accepted");
    shell(&lab, &format!("cd job; {COMMIT} -m next")).exits(0);
    let saved = lab.ok("extract samples/slow --format json").stdout;
    lab.write("later.json", saved.replace(r#""started_at":"2026"#, r#""started_at":"2030"#));
    gate(false, "later.json").exits(0).lacks("accepted");
}

#[test]
fn a_history_that_cannot_be_kept_fails_nothing_and_one_that_cannot_be_read_passes_nothing() {
    let lab = with_a_repository();
    let gate = "cd job; BOOTGATE_KEEP=true gate.sh ../samples/healthy staging ../out";
    lab.write("origin/hooks/pre-receive", "#!/bin/sh\nexit 1\n");
    shell(&lab, &format!("chmod +x origin/hooks/pre-receive; {gate}"))
        .exits(0)
        .says("could not be added to the history");
    shell(&lab, &format!("rm -rf origin; {gate}")).exits(3).says("INCONCLUSIVE").says("it-could-not-be-fetched");
}

#[test]
fn a_release_is_installed_only_if_its_sum_is_right() {
    let lab = Lab::new();
    let targets = "{x86_64,aarch64}-{unknown-linux-musl,apple-darwin}";
    let pack = format!(
        "for t in {targets}; do tar -czf bootgate-$t.tar.gz bootgate; done; (sha256sum *.gz || shasum -a 256 *.gz) >SHA256SUMS"
    );
    lab.write("release/bootgate/bootgate", "the binary");
    shell(&lab, &format!("(cd release; bash -c '{pack}'); install.sh file://$PWD/release bin")).exits(0);
    assert_eq!(lab.read("bin/bootgate"), "the binary");
    shell(&lab, "for file in release/*.gz; do echo >>$file; done; install.sh file://$PWD/release other")
        .exits(2)
        .says("sum");
    assert!(!lab.path("other").exists());
}

#[test]
fn the_recipes_are_short() {
    for recipe in ["github-actions", "gitlab-ci"] {
        assert!(
            std::fs::read_to_string(repository(&format!("ci/recipes/{recipe}.yml"))).unwrap().lines().count() <= 20
        );
    }
}

#[test]
fn one_comment_is_updated_in_place() {
    let lab = Lab::new().with_history();
    // It stands in for gh, and has a comment once one was posted.
    let gh = r#"case "$*" in *--jq*) [ ! -e calls ] || echo 7;; *) echo "$*" >>calls; for last; do :; done; cat "${last#body=@}" >body;; esac"#;
    lab.write("bin/gh", format!("#!/bin/sh\n{gh}\n"));
    let gates = "gate.sh samples/healthy b.yaml all/a; gate.sh samples/slow b.yaml all/b || true";
    shell(
        &lab,
        &format!(
            "{gates}; chmod +x bin/gh; PATH=$PWD/bin:$PATH; comment.sh all 12; comment.sh all 12; comment.sh nothing 12"
        ),
    )
    .exits(0);
    let calls = lab.read("calls");
    assert!(
        calls.lines().count() == 2
            && calls.contains("issues/12/comments")
            && calls.contains("PATCH repos/{owner}/{repo}/issues/comments/7")
    );
    assert!(
        lab.read("body").starts_with("<!-- bootgate -->\n### FAIL slow")
            && lab.read("body").contains("### PASS healthy")
    );
}
