//! `gate`, and the action and the scripts in `ci/` that a pipeline calls.

use std::path::Path;
use std::process::Command;

use crate::apiserver::Apiserver;
use crate::deploy::Deploy;
use crate::harness::{Lab, Ran, repository};

/// Runs a shell's line with bootgate and the scripts on the PATH.
fn shell(lab: &Lab, line: &str) -> Ran {
    let programs = Path::new(env!("CARGO_BIN_EXE_bootgate")).parent().unwrap();
    let path = format!("{}:{}:{}", programs.display(), repository("ci").display(), std::env::var("PATH").unwrap());
    let mut command = Command::new("sh");
    command.env("KUBECONFIG", lab.path("kubeconfig"));
    command.args(["-ec", line]).current_dir(lab.path("")).env("PATH", path).env("GIT_CONFIG_GLOBAL", "/dev/null");
    for name in std::env::vars()
        .map(|(name, _)| name)
        .filter(|name| name.starts_with("GITHUB_") || name.starts_with("CI_") || name.starts_with("ZUUL_"))
    {
        command.env_remove(name);
    }
    command.output().unwrap().into()
}

#[test]
fn the_gate_leaves_the_reports_and_a_timeline_that_can_be_accepted() {
    let lab = Lab::new().with_history();
    shell(&lab, "bootgate gate b.yaml --run samples/healthy --out out").exits(0);
    let accept = "bootgate update out/timeline.json --baseline b.yaml --accept";
    shell(&lab, "bootgate gate b.yaml --run samples/slow --out out --all --deadline deploy=1h").exits(1).says("set by");
    for report in ["report.html", "report.json", "report.md", "junit.xml", "annotations.txt"] {
        assert!(lab.read(&format!("out/{report}")).contains("crd:cilium.io/v2"), "{report}");
    }
    shell(&lab, &format!("{accept}; bootgate gate b.yaml --run samples/slow --out out")).exits(0);
    shell(&lab, "bootgate gate b.yaml --run nowhere --out out").exits(2).says("nowhere: cannot read it");
    assert!(lab.read("out/junit.xml").contains("<error") && !lab.path("out/timeline.json").exists());
}

#[test]
fn the_gate_reads_with_the_baselines_scenario() {
    let lab = Lab::new();
    lab.write("s.yaml", "milestones: [{id: db.ready, literal: database is up}]");
    lab.with_script("run", &[(13.0, "database is up")]).ok("update run --baseline b.yaml --scenario s.yaml");
    shell(&lab, "bootgate gate b.yaml --run run --out out").exits(0);
    assert!(lab.read("out/timeline.json").contains(r#""id":"db.ready""#));
}

#[test]
fn a_pipeline_can_start_gently() {
    let lab = Lab::new().with_history();
    for (flag, statuses) in [("", [1, 3, 2]), ("--allow-inconclusive", [1, 0, 2]), ("--report-only", [0, 0, 0])] {
        let status = |arguments| shell(&lab, &format!("bootgate gate {flag} --run {arguments} --out out")).status;
        let cases = ["samples/slow b.yaml", "samples/healthy/etcd.log b.yaml", "samples/healthy none.yaml"];
        assert_eq!(cases.map(status), statuses, "{flag}");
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
        let line = format!(
            "rm -rf a; git clone origin a; cd a; bootgate gate baselines/ci.yaml --run ../samples/{run} --report-only --propose"
        );
        shell(&lab, &line).exits(0);
        shell(&lab, "git -C origin show bootgate-baseline:baselines/ci.yaml").stdout.matches("\n- run: ").count()
    };
    assert_eq!(["history/run-001", "history/run-004", "slow"].map(propose), [1, 2, 2]);
    shell(&lab, "git -C origin branch --force main bootgate-baseline").exits(0);
    assert_eq!(["history/run-001", "history/run-005", "history/run-006"].map(propose), [2, 3, 4]);
    shell(
        &lab,
        "cd a; bootgate gate zürich.yaml --run ../samples/healthy --report-only --propose; bootgate gate baselines/ci.yaml --run ../samples/history/run-007 --report-only --propose",
    )
    .exits(0);
    shell(&lab, "git -C origin show bootgate-baseline:zürich.yaml").exits(0);
}

#[test]
fn before_there_is_a_baseline_the_gate_still_reports() {
    let lab = Lab::new().with_history();
    shell(&lab, "bootgate gate b.yaml --run samples/healthy --out out").exits(0);
    shell(&lab, "bootgate gate none.yaml --run samples/slow --out out --report-only")
        .exits(0)
        .says("with no baseline")
        .lacks("error");
    assert!(lab.read("out/report.md").starts_with("### PASS slow"));
    shell(
        &lab,
        "bootgate gate b.yaml --run samples/healthy --out out; bootgate gate none.yaml --run samples/healthy --out out",
    )
    .exits(2);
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
        shell(&lab, &format!("{variables} bootgate gate b.yaml --run samples/healthy --out out"))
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
    let jobs = |name: &str, flags: &str| {
        let job = format!(
            "rm -rf $v; git clone -q --depth 1 file://$PWD/origin $v; cd $v; status=0
             bootgate gate baselines/$v.yaml --run ../logs/{name}-$v --scenario scenario.yaml {flags} >said 2>&1 || status=$?
             ! grep -q 'could not be added\\|no baseline was' said || status=unproposed; echo $status"
        );
        let ran = shell(&lab, &format!("for v in {}; do ({job}) & done; wait", VARIANTS.join(" "))).exits(0);
        ran.stdout.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    for round in ["one", "two", "three"] {
        write(round, &deploy);
        assert_eq!(jobs(round, "--report-only --propose"), "0 0 0 0 0 0", "{}", lab.read("a/said"));
    }
    for variant in VARIANTS {
        let baseline = shell(&lab, &format!("git -C origin show bootgate-baseline:baselines/{variant}.yaml")).stdout;
        assert_eq!(baseline.matches("\n- run: ").count(), 3, "{variant}");
        assert!(baseline.contains(r#"scenario: "../scenario.yaml""#) && baseline.contains(r#""secure": "#));
    }
    assert_eq!(kept(&lab).len(), 18);
    assert!(
        lab.read("a/bootgate-report/proposal.md").contains("baselines/a.yaml\n\n    +# A bootgate baseline of 3 runs")
    );
    shell(&lab, "git -C origin branch --force main bootgate-baseline").exits(0);

    for (name, deploy) in [("slow", &slow), ("slow-again", &slow), ("healthy", &deploy)] {
        write(name, deploy);
    }
    let retry = |name: &str| format!("--retry \"cp ../logs/{name}-$v \\$BOOTGATE_RUN\"");
    assert_eq!(jobs("slow", &retry("healthy")), "0 0 0 0 0 0", "a rare long wait passes on its retry");
    assert_eq!(jobs("slow", "--retry false"), "1 1 1 1 1 1", "a retry that fails clears nothing");
    assert_eq!(jobs("slow", "--confirm previous --propose"), "0 0 0 0 0 0");
    assert_eq!(jobs("slow-again", "--confirm previous --propose"), "1 1 1 1 1 1");
    assert_eq!(kept(&lab).len(), 30, "red runs are kept too");
    assert_eq!(jobs("slow", &retry("slow-again")), "1 1 1 1 1 1", "a real slowdown fails on both");

    let trailer = "git -c user.name=a -c user.email=a@example.invalid commit -q --allow-empty -m Slower -m 'Bootgate-Accept: *keystone*'";
    shell(&lab, &format!("git clone -q origin mine; cd mine; {trailer}; git push -q")).exits(0);
    assert_eq!(jobs("slow-again", ""), "0 0 0 0 0 0", "one trailer accepts it everywhere");
}

/// A repository with one commit, and the clone `job`.
fn with_a_repository() -> Lab {
    let lab = Lab::new();
    shell(&lab, &format!("git init -q --bare -b main origin; git clone -q origin job; cd job; {COMMIT} -m first; git push -q origin HEAD:main")).exits(0);
    lab
}

const COMMIT: &str = "git -c user.name=a -c user.email=a@example.invalid commit -q --allow-empty";

/// The timeline of the same deploy in a later year.
fn again(lab: &Lab, run: &str, year: u16) -> String {
    let saved = lab.ok(&format!("extract {run} --format json")).stdout;
    saved.replace(r#""started_at":"2026"#, &format!(r#""started_at":"{year}"#))
}

/// The files on the history's branch.
fn kept(lab: &Lab) -> Vec<String> {
    shell(lab, "git -C origin ls-tree -r --name-only bootgate-history").stdout.lines().map(str::to_owned).collect()
}

#[test]
fn the_history_fills_itself_and_takes_a_change_from_a_squashed_commit() {
    let lab = with_a_repository();
    let gate = |keep: &str, run: &str| shell(&lab, &format!("cd job; bootgate gate staging --run ../{run} {keep}"));
    crate::harness::history().split(' ').for_each(|run| _ = gate("--keep", run).exits(0));
    gate("", "samples/slow").exits(1).says("against 10 healthy runs").says("Bootgate-Accept: crd:cilium.io/v2");
    let message = "-m 'A larger image (#7)' -m '* Use it' -m 'Bootgate-Accept: crd:cilium.io/v2' -m '* Mend a typo'";
    shell(&lab, &format!("cd job; {COMMIT} {message}")).exits(0);
    gate("--keep", "samples/slow").exits(0).says("which was accepted");
    shell(&lab, &format!("cd job; {COMMIT} -m next")).exits(0);
    lab.write("later.json", again(&lab, "samples/slow", 2030));
    gate("", "later.json").exits(0).lacks("accepted");
}

#[test]
fn a_history_that_cannot_be_kept_fails_nothing_and_one_that_cannot_be_read_passes_nothing() {
    let lab = with_a_repository();
    let gate = "cd job; bootgate gate staging --run ../samples/healthy --keep";
    lab.write("origin/hooks/pre-receive", "#!/bin/sh\nexit 1\n");
    shell(&lab, &format!("chmod +x origin/hooks/pre-receive; {gate}"))
        .exits(0)
        .says("could not be added to the history");
    shell(&lab, &format!("rm -rf origin; {gate}")).exits(3).says("INCONCLUSIVE").says("it could not be fetched");
}

#[test]
fn a_history_that_the_scripts_wrote_opens_whole() {
    let lab = with_a_repository();
    shell(&lab, "git -C origin fetch -q ../tests/released/scripts/history.bundle bootgate-history:bootgate-history")
        .exits(0);
    let gate = |flags: &str| shell(&lab, &format!("cd job; bootgate gate staging {flags}"));
    gate("--fetch ../runs").exits(0);
    lab.ok("trend runs").says("11 runs");
    assert_eq!(shell(&lab, "ls runs").stdout.lines().count(), 11);
    // The eleventh run was slow.
    lab.write("later.json", again(&lab, "samples/slow", 2030));
    gate("--run ../later.json --confirm previous --keep")
        .exits(1)
        .says("against 10 healthy runs of staging")
        .lacks("warning");
    assert!(lab.read("job/bootgate-report/report.json").contains("confirmed_by"));
    assert!(kept(&lab).last().unwrap().starts_with("staging/000012-"));
    // The folder `eu` holds another history, which is no run of its own.
    shell(&lab, "cd job; bootgate gate eu --run ../samples/healthy").says("no healthy run in eu yet").lacks("warning");
    // A job in a folder of the repository has that folder's histories.
    shell(&lab, "mkdir job/eu; cd job/eu; bootgate gate staging --run ../../samples/healthy")
        .says("against 2 healthy runs");
}

#[test]
fn deleting_old_runs_loses_no_new_one_and_keeps_their_order() {
    let lab = with_a_repository();
    let gate =
        |run: &str| shell(&lab, &format!("cd job; bootgate gate staging --run ../{run} --keep --confirm previous"));
    crate::harness::history().split(' ').for_each(|run| _ = gate(run).exits(0));
    shell(&lab, &format!("git clone -q -b bootgate-history origin old; cd old; git rm -q staging/00000[123]*; {COMMIT} -m tidy; git push -q")).exits(0);
    let slow = |year| {
        lab.write("slow.json", again(&lab, "samples/slow", year));
        gate("slow.json").status
    };
    // A job that is run again is not its own previous run, and is kept once.
    assert_eq!([2030, 2030, 2031].map(slow), [0, 0, 1]);
    assert_eq!(kept(&lab).len(), 9);
}

#[test]
fn jobs_that_share_a_clone_all_keep_their_runs_and_leave_the_clone_as_it_was() {
    let lab = with_a_repository();
    let jobs = "for run in ../samples/history/*; do bootgate gate staging --run $run --keep --out ../out/${run##*/} & done; wait";
    shell(&lab, &format!("cd job; touch staged; git add staged; {jobs}")).exits(0).lacks("warning");
    assert_eq!(kept(&lab).len(), 10);
    assert_eq!(
        shell(&lab, "cd job; bootgate gate staging --run ../samples/healthy >&2; git status --short; git branch")
            .stdout,
        "A  staged\n* main\n"
    );
}

#[test]
fn with_no_remote_the_history_is_in_a_folder() {
    for (setup, lack) in [("true", "no git repository"), ("git init -q", "no remote `origin`")] {
        let lab = Lab::new();
        let jobs = "for run in samples/history/*; do bootgate gate staging --run $run --keep --out out/${run##*/} & done; wait";
        shell(&lab, &format!("{setup}; {jobs}")).exits(0).says(lack).says("in the folder bootgate-history/staging");
        let slow =
            shell(&lab, "bootgate gate staging --run samples/slow --keep").exits(1).says("against 10 healthy runs");
        let advice = slow.stdout.lines().find(|line| line.contains("--label accept=")).unwrap();
        shell(&lab, advice).exits(0).says("which was accepted");
        assert_eq!(
            shell(&lab, "bootgate gate new --formerly staging --fetch runs; ls runs").stdout.lines().count(),
            11
        );
    }
}

#[test]
fn only_the_proposal_is_pushed_with_the_options() {
    let lab = with_a_repository();
    lab.write("origin/hooks/post-receive", "#!/bin/sh\necho \"$(cut -d ' ' -f 3) $GIT_PUSH_OPTION_0\" >>../pushes\n");
    let server = "chmod +x origin/hooks/post-receive; git -C origin config receive.advertisePushOptions true";
    let gate =
        "bootgate gate b.yaml --run ../samples/healthy --report-only --propose --push-option merge_request.create";
    shell(&lab, &format!("{server}; cd job; {gate}")).exits(0).lacks("warning");
    assert_eq!(lab.read("pushes"), "refs/heads/bootgate-history \nrefs/heads/bootgate-baseline merge_request.create\n");
}

#[test]
fn a_repository_that_git_cannot_open_passes_nothing() {
    let lab = with_a_repository();
    shell(&lab, "cd job; echo '[' >>.git/config; bootgate gate staging --run ../samples/healthy --keep")
        .exits(3)
        .says("bad config");
    assert!(!lab.path("job/bootgate-history").exists());
}

#[test]
fn wrong_arguments_are_told_before_the_deploy() {
    let lab = Lab::new();
    for (arguments, remedy) in [
        ("../up", "as in staging"),
        ("staging --propose", "use --keep"),
        ("none.yaml", "no such baseline"),
        ("staging --report-only --scenario none.yaml", "The command was not run"),
        ("staging --report-only --accept-from none", "check the path"),
        ("staging --out README.md/out", "another folder"),
        ("staging --run samples/healthy", "cannot be used with"),
    ] {
        lab.run(&format!("gate {arguments} -- touch deployed")).exits(2).says(remedy);
        assert!(!lab.path("deployed").exists(), "{arguments}");
    }
}

#[test]
fn a_command_is_recorded_and_no_flag_hides_its_failure() {
    let lab = with_a_repository();
    Apiserver::start(&lab);
    let gate = |rest: &str| shell(&lab, &format!("cd job; CI_PIPELINE_IID=7 bootgate gate staging --keep {rest}"));
    gate("-- echo deployed").exits(0).says("deployed\nPASS  staging-7 (build 7, commit ");
    gate("-- sh -c 'exit 7'").exits(1).says("it exited with status 7");
    gate("--report-only -- sh -c 'exit 7'").exits(7).says("FAIL");
    assert_eq!(kept(&lab).len(), 3);
    gate("-- sh -c 'kill $PPID; exec sleep 60'").exits(1).says("cancelled").lacks("was added");
    gate("--run bootgate-report/recording").exits(1).says("cancelled");
}

#[test]
fn a_retry_is_recorded_with_the_same_flags() {
    let lab = Lab::new().with_history();
    Apiserver::start(&lab);
    let gate = "mv kubeconfig other; bootgate gate b.yaml --run samples/slow --kubeconfig other --scope shop";
    shell(&lab, &format!("{gate} --retry 'echo again' --format json"))
        .exits(1)
        .says("again")
        .lacks("not recorded")
        .json();
    assert!(lab.read("bootgate-report/retry/recording.json").contains(r#""shop""#));
}

#[test]
fn a_merge_request_accepts_in_any_of_its_commits() {
    let lab = with_a_repository().with_history();
    shell(&lab, &format!("cd job; {COMMIT} -m 'Bootgate-Accept: crd:cilium.io/*'; {COMMIT} -m next")).exits(0);
    let gate = |variable: &str, flag: &str| {
        shell(&lab, &format!("cd job; {variable} bootgate gate ../b.yaml --run ../samples/slow {flag}"))
    };
    gate("CI_COMMIT_BEFORE_SHA=0000000000000000000000000000000000000000", "").exits(1).lacks("warning");
    gate("CI_MERGE_REQUEST_DIFF_BASE_SHA=$(git rev-parse HEAD~2)", "").exits(0);
    gate("", "--accept-since origin/main").exits(0);
    gate("", "--accept-since nowhere").exits(1).says("fetch it first");
}

/// Runs the action's step of that name in `job`, as GitHub does.
fn step(lab: &Lab, name: &str, variables: &str) -> Ran {
    let action: serde_json::Value =
        serde_yaml::from_str(&std::fs::read_to_string(repository("ci/action/action.yml")).unwrap()).unwrap();
    let step = action["runs"]["steps"].as_array().unwrap().iter().find(|step| step["name"] == name).unwrap();
    lab.write("step.sh", step["run"].as_str().unwrap());
    shell(lab, &format!("cd job; RUNNER_TEMP=.. GITHUB_OUTPUT=../output {variables} bash -eo pipefail ../step.sh"))
}

#[test]
fn each_workflow_and_each_combination_of_a_matrix_has_its_own_history() {
    let lab = with_a_repository();
    let name = |workflow: &str, matrix: &str| {
        let job = format!("GITHUB_JOB=deploy GITHUB_WORKFLOW_REF=a/b/.github/workflows/{workflow}@refs/heads/x/y");
        lab.write("output", "");
        step(&lab, "Install bootgate", &format!("{job} MATRIX='{matrix}' FORMERLY=deploy-")).exits(0);
        lab.read("output").lines().find_map(|line| line.strip_prefix("name=")).unwrap().to_owned()
    };
    assert_eq!(name("staging.yml", "null"), "staging.yml/deploy");
    assert_eq!(
        name("eu.yml", r#"{"to": {"zone": "a b", "nodes": 3}, "with": "x.yaml"}"#),
        "eu.yml/deploy-a-b-3-x-yaml"
    );
    assert!(lab.read("output").contains("formerly=deploy\n"));
}

#[test]
fn the_action_takes_a_history_along_to_its_new_name() {
    let lab = with_a_repository();
    Apiserver::start(&lab);
    shell(&lab, "git -C origin fetch -q ../tests/released/scripts/history.bundle bootgate-history:bootgate-history")
        .exits(0);
    lab.write("bootgate-messages", "Bootgate-Accept: crd:cilium.io/v2")
        .write("later.json", again(&lab, "samples/slow", 2030));
    let gate = |variables: &str| step(&lab, "Deploy, and check the deploy", variables);
    gate("NAME=a.yml/staging FORMERLY=staging RUN=../later.json KEEP=true")
        .exits(0)
        .says("begins with those of staging")
        .says("against 10 healthy runs")
        .says("which was accepted");
    assert_eq!(kept(&lab).iter().filter(|path| path.starts_with("a.yml/staging/")).count(), 12);
    gate(r#"NAME=b DEPLOY='false | true' FLAGS="--label 'by=a b'" RECORD_FLAGS='--wait 1s'"#).exits(1).says("by a b");
}

#[test]
fn a_merge_queue_keeps_what_its_pull_requests_accept() {
    let lab = Lab::new();
    // It stands in for gh. Request 5 is before ours in the queue, and request 9 is behind it.
    let gh = r#"case "$*" in
        *compare/main...bb*) printf 'aa\nbb\n';;
        *matching-refs/heads/gh-readonly-queue/main/*) printf '%s\n' 'aa q/main/pr-5-00' 'bb q/main/pr-7-aa' 'cc q/main/pr-9-bb';;
        *commits/aa/pulls*) echo 5;;
        *commits/bb/pulls*) echo 7;;
        *) echo "$3" | cut -d / -f 5;;
    esac"#;
    lab.write("bin/gh", format!("#!/bin/sh\n{gh}\n"));
    let messages = |event: &str| {
        let line = "chmod +x bin/gh; PATH=$PWD/bin:$PATH GITHUB_SHA=bb GITHUB_EVENT_PATH=event messages.sh";
        shell(lab.write("event", event), line).exits(0).stdout
    };
    assert_eq!(
        messages(r#"{"merge_group": {"base_ref": "refs/heads/main", "head_sha": "bb", "head_ref": "q/main/pr-7-aa"}}"#),
        "5\n7\n"
    );
    assert_eq!(
        messages(r#"{"commits": [{"id": "aa", "message": "a"}, {"id": "bb", "message": "b"}]}"#),
        "a\nb\n5\n7\n"
    );
    assert_eq!(messages(r#"{"pull_request": {"number": 3}}"#), "3\n");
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
    let gates = "bootgate gate b.yaml --run samples/healthy --out all/a; bootgate gate b.yaml --run samples/slow --out all/b || true";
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
