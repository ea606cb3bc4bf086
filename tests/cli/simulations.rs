//! False alarms on kinds of deploy that no recording has. `docs/method.md` quotes the snapshot.

use fastrand::Rng;

use crate::deploy::{Deploy, normal};
use crate::harness::Lab;

const DRAWS: usize = 10;
const HEALTHY: usize = 200;

type Simulation = fn(&mut Rng) -> String;

fn plain(random: &mut Rng) -> String {
    Deploy::openstack().log(random)
}

fn two_hundred_steps(random: &mut Rng) -> String {
    Deploy::of((0..200).map(|number| (format!("c{number}"), f64::from(2 + number * 7 % 40), 1))).log(random)
}

/// Student's t with three degrees of freedom.
fn heavy_tails(random: &mut Rng) -> String {
    Deploy::openstack().log_with(random, |random, chart, now| {
        let t = normal(random) / ((0..3).map(|_| normal(random).powi(2)).sum::<f64>() / 3.0).sqrt();
        now + chart.wait * (0.08 * t.min(30.0)).exp()
    })
}

/// Three runners in ten are half as slow again.
fn two_kinds_of_runner(random: &mut Rng) -> String {
    let pace = if random.f64() < 0.3 { 1.5 } else { 1.0 };
    Deploy::openstack().with(|charts| charts.iter_mut().for_each(|chart| chart.wait *= pace)).log(random)
}

/// Two chains of charts, side by side.
fn parallel_branches(random: &mut Rng) -> String {
    let (mut ends, mut branch) = ([0.0; 2], 0);
    Deploy::openstack().log_with(random, |random, chart, _| {
        branch = 1 - branch;
        ends[branch] += chart.wait * (0.08 * normal(random)).exp();
        ends[branch]
    })
}

/// Each chart lands at any time within five minutes.
fn no_stable_order(random: &mut Rng) -> String {
    Deploy::openstack().log_with(random, |random, _, _| 10.0 + 290.0 * random.f64())
}

#[test]
fn false_alarms() {
    let simulations: [(&str, Simulation); 6] = [
        ("8% of noise on each step", plain),
        ("200 steps", two_hundred_steps),
        ("heavy tails", heavy_tails),
        ("two kinds of runner", two_kinds_of_runner),
        ("two parallel branches", parallel_branches),
        ("no stable order", no_stable_order),
    ];
    let mut table = String::from("| deploy | baseline of 1 | of 3 | of 10 | of 20 |\n|---|---:|---:|---:|---:|\n");
    for (name, simulate) in simulations {
        let (lab, mut random) = (Lab::new(), Rng::with_seed(1));
        let healthy = lab.runs("healthy", HEALTHY, || simulate(&mut random));
        let mut rate = |size| {
            let failed = (0..DRAWS).map(|_| {
                lab.baseline_of(size, || simulate(&mut random));
                let listed = lab.run(&format!("check {healthy} --baseline b.yaml")).stdout;
                HEALTHY - listed.lines().filter(|line| line.starts_with("  PASS ")).count()
            });
            format!("| {:.1}% ", 100.0 * failed.sum::<usize>() as f64 / (DRAWS * HEALTHY) as f64)
        };
        table += &format!("| {name} {}|\n", [1, 3, 10, 20].map(&mut rate).concat());
    }
    insta::assert_snapshot!(table);
    assert!(Lab::new().read("docs/method.md").contains(&table), "copy the table into docs/method.md");
}

#[test]
fn with_no_stable_order_the_span_is_still_judged() {
    let (lab, mut random) = (Lab::new(), Rng::with_seed(2));
    lab.baseline_of(10, || no_stable_order(&mut random));
    assert!(lab.read("b.yaml").contains("no stable order, so only the control plane and the span are judged"));
    lab.write("run", Deploy::openstack().log_with(&mut random, |random, _, _| 10.0 + 600.0 * random.f64()));
    lab.run("check run --baseline b.yaml").exits(1).says("slower  the whole span");
}
