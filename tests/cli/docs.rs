//! The examples in the README and the manuals are true.

use crate::harness::Lab;

fn blocks(markdown: &str, language: &str) -> Vec<String> {
    let fenced = markdown.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).map(str::to_owned).collect()
}

/// Runs each `$ bootgate` line of the page in turn. What stands below a command is in its output, `…` apart.
fn assert_consoles_are_true(lab: &Lab, page: &str) {
    let consoles = blocks(&lab.read(page), "console").concat();
    let examples: Vec<&str> = consoles.split("$ ").skip(1).collect();
    assert!(!examples.is_empty(), "{page}");
    for example in examples {
        let (command, shown) = example.split_once('\n').unwrap();
        let arguments = command.trim_start_matches("cargo run -q -- ").trim_start_matches("bootgate ");
        let arguments = arguments.replace("samples/history/*", &crate::harness::history());
        let ran = lab.run(&arguments);
        assert_ne!(ran.status, 2, "{page}: {command}: {ran}");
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
