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
fn the_other_pages() {
    for page in ["tutorial", "history", "consoles", "activities", "failures", "trends", "upgrades"] {
        assert_consoles_are_true(&Lab::new(), &format!("docs/{page}.md"));
    }
}

#[test]
fn the_tutorial_has_the_recipes_workflow() {
    let recipe = std::fs::read_to_string(crate::harness::repository("ci/recipes/github-actions.yml")).unwrap();
    assert!(recipe.ends_with(&blocks(&Lab::new().read("docs/tutorial.md"), "yaml")[0]));
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let link = regex::Regex::new(r"\]\(([^):#]*)(?:#([^)]+))?\)").unwrap();
    let anchor = |heading: &str| {
        heading.trim_matches(['#', ' ']).to_lowercase().replace(' ', "-").replace(['\'', ',', '?', '`', '.'], "")
    };
    let root = crate::harness::repository("");
    let manual = std::fs::read_dir(root.join("docs")).unwrap().map(|it| it.unwrap().path());
    for page in
        manual.chain(["README.md", "CHANGELOG.md"].map(|it| root.join(it))).filter(|it| it.extension().unwrap() == "md")
    {
        for found in link.captures_iter(&std::fs::read_to_string(&page).unwrap()) {
            let target = if found[1].is_empty() { page.clone() } else { page.with_file_name(&found[1]) };
            let headings = || {
                Vec::from_iter(
                    std::fs::read_to_string(&target).unwrap().lines().filter(|it| it.starts_with('#')).map(anchor),
                )
            };
            assert!(
                target.exists() && found.get(2).is_none_or(|it| headings().contains(&it.as_str().to_owned())),
                "{page:?}: {}",
                &found[0]
            );
        }
    }
}
