//! Terraform's retries, and the units of Terragrunt.
//!
//! The files in `tests/logs/terraform` are the output of Terragrunt 1.0.6 and 0.67.16, OpenTofu 1.11 and Terraform 1.15.
//! In those of Terragrunt each unit has one resource, `terraform_data.this`.

use crate::harness::Lab;
use crate::made::verdict;

fn console(name: &str) -> String {
    Lab::new().read(&format!("tests/logs/terraform/{name}.log"))
}

fn verdict_of(console: &str) -> String {
    verdict(Lab::new().write("run", console), "run")
}

fn ids(console: &str) -> Vec<String> {
    let activities = Lab::new().write("run", console).activities("run");
    let mut ids: Vec<String> = activities.iter().map(|it| it.split(' ').next().unwrap().to_owned()).collect();
    ids.sort();
    ids
}

fn with_prefix(prefix: &str, console: &str) -> String {
    console.lines().map(|line| format!("{prefix}{line}\n")).collect()
}

fn without_lines(text: &str, console: &str) -> String {
    console.split_inclusive('\n').filter(|line| !line.contains(text)).collect()
}

#[test]
fn units_tell_resources_of_one_address_apart() {
    assert_eq!(ids(&console("units")), ["infra:apps/web/terraform_data.this", "infra:db/terraform_data.this"]);
    assert_eq!(ids(&console("stack")), ["infra:db/terraform_data.this", "infra:web/terraform_data.this"]);
    assert_eq!(verdict_of(&console("units")), "pass");
}

#[test]
fn a_unit_fails_the_run_once_although_another_succeeds_later() {
    for format in ["", "-key-value", "-json", "-0.67"] {
        let checked = Lab::new().write("run", console(&format!("units-failed{format}"))).run("check run").exits(1);
        assert_eq!(checked.stdout.matches("Terraform failed").count(), 1, "{format}");
        checked.says("Terraform failed in infra db/terraform_data.this");
    }
}

#[test]
fn a_unit_fails_the_run_before_it_begins_any_resource() {
    let lab = Lab::new();
    lab.write("run", console("unit-invalid-no-color")).run("check run").exits(1).says("undeclared input variable");
}

#[test]
fn with_no_prefix_terragrunts_last_words_fail_the_run() {
    Lab::new().write("run", console("units-failed-no-prefix")).run("check run").exits(1).says("Terraform failed");
}

#[test]
fn the_folder_that_older_releases_put_first_is_a_unit() {
    let lab = Lab::new();
    let [db, web] = ["tofu-failed", "tofu"].map(|name| lab.read(&format!("tests/logs/consoles/{name}.log")));
    lab.write("run", with_prefix("[/live/db] ", &db) + &with_prefix("[/live/web] ", &web));
    lab.run("check run").exits(1).says("Terraform failed in infra /live/db/terraform_data.db");
}

#[test]
fn the_stamps_of_a_job_are_believed_over_a_time_of_day() {
    let lab = Lab::new();
    lab.write("run", with_prefix("2026-01-02T03:04:05.6Z ", &console("units")));
    lab.ok("check run").says("2026-01-02 03:04 UTC");
}

#[test]
fn a_retry_that_succeeds_passes() {
    assert_eq!(verdict_of(&console("destroy-retried")), "pass");
    assert_eq!(verdict_of(&console("units-destroy-retried")), "pass");
    assert_eq!(verdict_of(&(console("units-failed") + &console("units"))), "pass");
}

#[test]
fn a_retry_that_finds_the_resource_gone_passes() {
    let retried = console("destroy-retried");
    let (first, second) = retried.split_at(retried.rfind("Terraform used the selected").unwrap());
    assert_eq!(verdict_of(&(first.to_owned() + &without_lines("terraform_data.this", second))), "pass");
}

#[test]
fn other_work_that_succeeds_takes_no_failure_back() {
    let another = console("destroy-failed-then-another");
    let failed = &another[..another.find("terraform_data.web").unwrap()];
    let naming_no_resource = without_lines("with terraform_data.this", &another);
    for console in
        [&another, &format!("{failed}\n{another}"), &naming_no_resource, &console("apply-failed-then-destroy")]
    {
        Lab::new()
            .write("run", console)
            .run("check run")
            .exits(1)
            .says("Terraform failed in infra terraform_data.this");
    }
}
