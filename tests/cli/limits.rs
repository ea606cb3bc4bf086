//! Whatever a dying job leaves behind ends in a verdict or a clear refusal.

use std::io::Write;
use std::os::unix::fs::symlink;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::forms::{files, gzip, tar, zip};
use crate::harness::{APISERVER, Boot, Lab, Ran, klog, seconds};

#[test]
fn what_is_not_a_regular_file_is_passed_over() {
    let lab = Lab::new().with_history();
    lab.save("all/run", &Boot::healthy()).save("all/other", &Boot::recorded("samples/slow")).write("all/run/empty", "");
    assert!(Command::new("mkfifo").arg(lab.path("all/run/fifo")).status().unwrap().success());
    for (target, name) in [("/dev/zero", "device"), ("gone", "dangling"), ("self", "self"), (".", "here"), ("..", "up")]
    {
        symlink(target, lab.path("all/run").join(name)).unwrap();
    }
    assert_eq!(lab.check("all/run"), "pass");
    lab.ok("extract all/run --explain")
        .says("fifo: passed over: not a regular file")
        .says("dangling: passed over: a dangling link");
    lab.run("extract /dev/zero").exits(2).says("it is a device");
    lab.run("extract all/run/empty").exits(2).says("it is empty");
}

#[test]
fn a_log_read_in_part_is_inconclusive_and_a_failure_still_wins() {
    let lab = Lab::new().with_history();
    let idle = (0..300)
        .fold(Boot::healthy(), |boot, number| boot.ending(APISERVER, 0.1, 'I', &format!("idle {}", number * 7919)));
    let (packed, archive) = (gzip(idle.0[APISERVER].as_bytes()), tar(&files(&idle)));
    lab.save("cut", &idle).write("cut/kube-apiserver.log", &packed[..packed.len() - 200]);
    lab.save("early", &idle).write("early/kube-apiserver.log", &packed[..packed.len() / 3]);
    lab.save("checksum", &idle).write("checksum/kube-apiserver.log", [&packed[..packed.len() - 8], &[0; 8]].concat());
    lab.write("in-a-member", &archive[..archive.len() - 3000])
        .write("between-members", &archive[..archive.len() - 1024]);
    lab.save("zip", &idle).write("zip/more.zip", &zip(&files(&idle))[..500]);
    for run in ["cut", "early", "checksum", "in-a-member", "between-members", "zip"] {
        lab.run(&format!("check {run} --baseline b.yaml")).exits(3).says("could not be read in full");
    }
    lab.save("slow", &Boot::recorded("samples/slow")).write("slow/more.gz", &packed[..100]);
    assert!(lab.check("slow").starts_with("fail: slower"));
}

#[test]
fn past_a_limit_the_refusal_names_it() {
    let lab = Lab::new();
    let boot = Boot::healthy();
    let log = boot.0[APISERVER].as_bytes();
    let refusal = |arguments: &str, words: &str| _ = lab.run(&format!("extract {arguments}")).exits(2).says(words);

    lab.write("long", gzip(&[log, &[b'x'; 9 << 20], b"\n"].concat()));
    refusal("long", "longer than the limit of 8 MiB; raise --max-record-mib");
    lab.ok("extract long --max-record-mib 10");
    refusal("long --max-record-mib 10 --max-expanded-mib 2", "raise --max-expanded-mib");
    lab.write("pieces", "2026-01-02T03:04:05Z stderr P ".to_owned() + &"x".repeat(9999) + "\n")
        .write("pieces", lab.read("pieces").repeat(200));
    refusal("pieces --max-record-mib 1", "--max-record-mib");
    lab.save("blob", &boot).write("blob/image", vec![7; 9 << 20]).ok("extract blob");

    lab.write("deep", (0..300).fold(log.to_vec(), |bytes, _| gzip(&bytes)));
    refusal("deep", "nest deeper than the limit of 8");
    lab.write("tar", tar(&files(&boot)));
    refusal("samples/healthy --max-files 1", "raise --max-files");
    refusal("tar --max-files 1", "raise --max-files");

    let time = boot.time_of("apps/web");
    lab.write(
        "services",
        (0..10_001)
            .map(|n| klog('I', time, &format!("\"allocated clusterIPs\" service=\"a/{n}\"")))
            .collect::<String>(),
    );
    refusal("services", "more milestones than the limit of 10000");

    let doubled = (1..30).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect::<String>();
    lab.write("laughs.yaml", format!("a0: &a0 lol\n{doubled}")).write("large.yaml", "# x\n".repeat(5 << 20));
    lab.write("wide.yaml", format!("policy:\n  ignore: [&a {}{}]", "x".repeat(1 << 20), ", *a".repeat(1000)))
        .write("deep.yaml", "[".repeat(99_999));
    for (file, words) in [("laughs", "aliases expand"), ("wide", "aliases expand"), ("deep", "nest deeper")] {
        refusal(&format!("samples/healthy --scenario {file}.yaml"), words);
        lab.run(&format!("check samples/healthy --baseline {file}.yaml")).exits(2).says(words);
    }
    refusal("samples/healthy --scenario large.yaml", "limit of 16 MiB");
    std::fs::File::create(lab.path("vast.yaml")).unwrap().set_len(2 << 30).unwrap();
    lab.run("check samples/healthy --baseline vast.yaml").exits(2).says("limit of 1024 MiB");
}

#[test]
fn a_storm_of_symptoms_is_counted_and_the_last_line_is_read() {
    let (lab, mut boot) = (Lab::new(), Boot::healthy());
    let end = boot.time_of("apps/web") + seconds(1.0);
    // Stamps that jump about give each symptom a bucket of its own, until there are too many.
    let storm = (0..250_000).map(|n| {
        klog('I', end + seconds(f64::from(n % 2) * 50.0 + f64::from(n) / 1e6), "Trace[1]: (total time: 600ms):")
    });
    boot.0.get_mut(APISERVER).unwrap().extend(storm);
    lab.save("run", &boot.ending(APISERVER, 1.0, 'I', r#""allocated clusterIPs" service="last/line""#));
    let timeline = lab.timeline("run");
    assert_eq!(timeline["symptoms"].as_array().unwrap().last().unwrap()["count"], 250_000);
    assert_eq!(
        timeline["milestones"].as_array().unwrap().last().unwrap()["source"]["line"],
        250_000 + Boot::healthy().0[APISERVER].lines().count() + 1
    );
}

#[test]
fn a_file_that_grows_is_fine() {
    let lab = Lab::new().with_history();
    lab.save("run", &Boot::healthy());
    let mut log = std::fs::File::options().append(true).open(lab.path("run").join(APISERVER)).unwrap();
    let (line, done) = (klog('I', Boot::healthy().time_of("apps/web"), "idle"), AtomicBool::new(false));
    let verdict = std::thread::scope(|scope| {
        scope.spawn(|| {
            (0..1_000_000)
                .take_while(|_| !done.load(Ordering::Relaxed))
                .for_each(|_| log.write_all(line.as_bytes()).unwrap())
        });
        let verdict = lab.check("run");
        done.store(true, Ordering::Relaxed);
        verdict
    });
    assert_eq!(verdict, "pass");
}

#[test]
fn a_full_disk_leaves_the_old_baseline() {
    let lab = Lab::new().with_history();
    let before = lab.read("b.yaml");
    let script = "trap '' XFSZ; ulimit -f 4; exec \"$0\" update samples/healthy --baseline b.yaml";
    let output =
        Command::new("sh").args(["-c", script, env!("CARGO_BIN_EXE_bootgate")]).current_dir(lab.path("")).output();
    Ran::from(output.unwrap()).exits(2).says("b.yaml: cannot write it");
    assert_eq!(lab.read("b.yaml"), before);
    assert!(
        std::fs::read_dir(lab.path("")).unwrap().all(|file| !file
            .unwrap()
            .file_name()
            .to_string_lossy()
            .starts_with('.'))
    );
}

#[test]
fn a_tar_that_goes_on_after_its_end_is_not_whole() {
    let (lab, archive) = (Lab::new().with_history(), tar(&files(&Boot::healthy())));
    lab.write("run", archive.repeat(2)).run("check run --baseline b.yaml").exits(3).says("goes on after its end");
}

#[test]
fn brackets_in_a_name_do_not_nest() {
    let lab = Lab::new();
    lab.save("run", &Boot::healthy().replacing("apps/web", &"[{".repeat(150))).ok("update run --baseline b.yaml");
    assert_eq!(lab.check("run"), "pass");
    lab.write("deep.yaml", r#"["]", "#.repeat(9999)).run("check run --baseline deep.yaml").exits(2).says("nest deeper");
}
