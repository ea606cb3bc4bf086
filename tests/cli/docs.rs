//! The examples in the README and the manuals are true.

use crate::harness::Lab;

fn blocks(markdown: &str, language: &str) -> Vec<String> {
    let fenced = markdown.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).map(str::to_owned).collect()
}

/// Runs each `$ bootgate` line of the page in turn. What stands below a command is in its output, `…` apart.
/// Its exit status is 0, unless `$ echo $?` follows.
fn assert_consoles_are_true(lab: &Lab, page: &str) {
    let consoles = format!("\n{}", blocks(&lab.read(page), "console").concat());
    let mut examples = consoles.split("\n$ ").skip(1).peekable();
    assert!(examples.peek().is_some(), "{page}");
    while let Some(example) = examples.next() {
        let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
        let arguments = command.trim_start_matches("cargo run -- ").trim_start_matches("bootgate ");
        let arguments = arguments.replace("samples/history/*", &crate::harness::history());
        let arguments = arguments.replace("samples/cluster/history/*", &crate::harness::cluster_history());
        let status = examples.next_if(|next| next.starts_with("echo $?")).and_then(|echo| echo.lines().nth(1));
        let ran = lab.run(&arguments).exits(status.map_or(0, |status| status.parse().unwrap()));
        shown.split('…').fold(ran, |ran, part| ran.says(part.trim()));
    }
}

#[test]
fn the_readme() {
    assert_consoles_are_true(&Lab::new(), "README.md");
}

#[test]
fn the_manual_of_baselines() {
    assert_consoles_are_true(&Lab::new(), "docs/baselines.md");
}

#[test]
fn the_manual_of_scenarios() {
    let lab = Lab::new();
    let scenarios = blocks(&lab.read("docs/scenarios.md"), "yaml");
    for scenario in &scenarios {
        lab.write("example.yaml", scenario).ok("extract samples/scripted --scenario example.yaml");
    }
    assert!(scenarios[0].lines().count() <= 10);
    lab.write("scenario.yaml", &scenarios[0]);
    assert_consoles_are_true(&lab, "docs/scenarios.md");
}

#[test]
fn the_manual_of_failures() {
    assert_consoles_are_true(&Lab::new(), "docs/failures.md");
}

#[test]
fn the_manual_of_trends_and_profiles() {
    assert_consoles_are_true(&Lab::new(), "docs/trends.md");
}

#[test]
fn the_manual_of_upgrades() {
    assert_consoles_are_true(&Lab::new(), "docs/upgrades.md");
}
