//! bootgate in a Rust test: snapshot a run's timeline, and assert its verdict.
//!
//! `cargo test --example in_a_test`

use bootgate::{Baseline, Error, Timeline};

fn main() -> Result<(), Error> {
    let baseline = Baseline::load("baselines/sample.yaml")?;
    print!("{}", baseline.judge(&Timeline::extract("samples/slow")?));
    Ok(())
}

#[test]
fn the_recorded_boot_has_these_milestones() -> Result<(), Error> {
    insta::assert_snapshot!(Timeline::extract("samples/healthy/etcd.log")?, @"
    run etcd.log (2026-12-25 20:28 UTC): 3 milestones; etcd 3.5.16

       offset  milestone            source
      0.000 s  etcd.started         etcd.log:1
      0.528 s  etcd.leader_elected  etcd.log:35
      0.529 s  etcd.serving         etcd.log:40
    ");
    Ok(())
}

#[test]
fn the_deploy_is_no_slower() -> Result<(), Error> {
    let baseline = Baseline::load("baselines/sample.yaml")?;
    let healthy = baseline.judge(&baseline.extract("samples/healthy")?);
    assert_eq!(healthy.verdict(), bootgate::Verdict::Pass, "{healthy}");

    let slow = baseline.judge(&baseline.extract("samples/slow")?);
    assert_eq!(Vec::from_iter(slow.blamed()), ["crd:cilium.io/v2alpha1"]);
    Ok(())
}
