//! Data flows one way: each module imports only those above it in the tables of `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::harness::repository;

/// Every path in the code that begins with `crate` or `super`, from the crate's root. `module` is the code's own path.
/// It reads tokens, so it sees grouped and renamed imports, paths in expressions and paths in macros alike.
fn paths(code: TokenStream, module: &[String]) -> Vec<Vec<String>> {
    let (tokens, mut found): (Vec<TokenTree>, _) = (code.into_iter().collect(), Vec::new());
    let word = |back: usize, at: usize| at.checked_sub(back).map(|at| tokens[at].to_string()).unwrap_or_default();
    for (at, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Ident(name) if (name == "crate" || name == "super") && word(1, at) != ":" => {
                // In `pub(crate)` it is alone, and no path.
                found.extend(follow(&tokens[at..], module.to_vec()).into_iter().filter(|_| tokens.len() > 1));
            }
            TokenTree::Ident(name)
                if (name == "crate" || name == "super") && (word(2, at) != ":" || word(3, at) == "self") =>
            {
                found.extend(follow(&tokens[at..], module.to_vec()));
            }
            TokenTree::Group(group) if word(2, at) == "mod" => {
                found.extend(paths(group.stream(), &[module, &[word(1, at)]].concat()));
            }
            // `follow` has gone into the groups of a path.
            TokenTree::Group(group) if word(1, at) != ":" || word(2, at) != ":" => {
                found.extend(paths(group.stream(), module))
            }
            _ => {}
        }
    }
    found
}

/// The paths that the tokens begin with, each added to `path`.
fn follow(tokens: &[TokenTree], mut path: Vec<String>) -> Vec<Vec<String>> {
    match tokens.first() {
        Some(TokenTree::Ident(name)) if name == "crate" => path.clear(),
        Some(TokenTree::Ident(name)) if name == "super" => drop(path.pop()),
        Some(TokenTree::Ident(name)) if name != "self" => path.push(name.to_string()),
        Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace => {
            let items: Vec<TokenTree> = group.stream().into_iter().collect();
            let items = items.split(|token| token.to_string() == ",").filter(|item| !item.is_empty());
            return items.flat_map(|item| follow(item, path.clone())).collect();
        }
        _ => {}
    }
    match tokens {
        [_, first, second, rest @ ..] if first.to_string() == ":" && second.to_string() == ":" => follow(rest, path),
        _ => vec![path],
    }
}

/// What the code of `module` takes from `parent` other than its own layer and those before it.
fn faults(code: &str, module: &[String], parent: &[String], layers: &[String]) -> Vec<String> {
    let own = layers.iter().position(|layer| *layer == module[parent.len()]).unwrap();
    let inside = paths(code.parse().unwrap(), module).into_iter().filter(|path| path.starts_with(parent));
    let wrong = inside.filter(|path| !path.get(parent.len()).is_some_and(|layer| layers[..=own].contains(layer)));
    wrong.map(|path| path.join("::")).collect()
}

/// The names in the first cells of the table with that heading, in order.
fn layers(heading: &str) -> Vec<String> {
    let page = fs::read_to_string(repository("docs/architecture.md")).unwrap();
    let table = page.split("\n\n").find(|block| block.starts_with(heading)).unwrap();
    let cells = table.lines().skip(2).map(|row| row.split('|').nth(1).unwrap());
    cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).map(str::to_owned).collect()
}

/// The code of each file in a module's folder, by its own module.
fn files(parent: &[String]) -> BTreeMap<Vec<String>, String> {
    let root = repository("src");
    let entries = walkdir::WalkDir::new(root.join(parent.join("/"))).into_iter().map(Result::unwrap);
    let file = |file: walkdir::DirEntry| {
        let path = file.path().strip_prefix(&root).unwrap().with_extension("");
        let mut module: Vec<String> = path.iter().map(|part| part.to_str().unwrap().to_owned()).collect();
        module.pop_if(|last| ["mod", "lib", "main"].contains(&last.as_str()));
        (module, fs::read_to_string(file.path()).unwrap())
    };
    entries.filter(|file| file.path().extension().is_some_and(|it| it == "rs")).map(file).collect()
}

fn assert_layered(parent: &[String], layers: &[String]) {
    let mut seen = BTreeSet::new();
    for (module, code) in files(parent).into_iter().filter(|(module, _)| module.len() > parent.len()) {
        assert!(layers.contains(&module[parent.len()]), "{module:?} is in no row of the table");
        seen.insert(module[parent.len()].clone());
        assert_eq!(faults(&code, &module, parent, layers), [""; 0], "{module:?}");
    }
    assert_eq!(seen, BTreeSet::from_iter(layers.iter().cloned()), "a row of the table names no module");
}

/// The files of a module that are in a circle of imports, or import one. A `mod.rs` imports its folder, but for the tests.
fn in_circles(parent: &str) -> Vec<String> {
    let files = files(&[parent.to_owned()]);
    let file_of = |path: Vec<String>| files.keys().rfind(|module| path.starts_with(module));
    let imports = |module: &Vec<String>, code: &str| -> Vec<&Vec<String>> {
        let inside = files.keys().filter(|it| it.starts_with(module) && it.last().unwrap() != "tests");
        let named = paths(code.parse().unwrap(), module).into_iter().filter_map(file_of);
        named.chain(inside).filter(|it| *it != module).collect()
    };
    let mut left: BTreeMap<_, _> = files.iter().map(|(module, code)| (module, imports(module, code))).collect();
    while let Some((&leaf, _)) = left.iter().find(|(_, imports)| !imports.iter().any(|it| left.contains_key(it))) {
        left.remove(leaf);
    }
    left.keys().map(|module| module.join("::")).collect()
}

#[test]
fn the_files_of_the_largest_modules_import_each_other_in_no_circle() {
    assert_eq!(["input", "log", "health", "judge"].map(in_circles).concat(), [""; 0]);
}

#[test]
fn each_module_imports_only_those_above_it() {
    assert_layered(&[], &layers("| module |"));
    assert_layered(&["log".to_owned()], &layers("| module of `log` |"));
}

#[test]
fn every_form_of_a_wrong_import_is_seen() {
    let [module, layers] = [["low", "inner"], ["low", "high"]].map(|names| names.map(str::to_owned));
    for code in [
        "use crate::high::A;",
        "pub use crate::{low::A, high::{self, B as C}};",
        "use {std::fmt, crate::high};",
        "use super::super::high::A;",
        "use super::{super::high, A};",
        "use self::super::super::high;",
        "mod tests { use super::super::super::high::*; }",
        "fn f(a: crate::high::A) {}",
        "fn f() { g!(crate :: high :: A::new()) }",
        "macro_rules! m { () => { $crate::high::f() } }",
        "use crate::*;",
        "use crate as root;",
        "use crate::Reexported;",
    ] {
        assert_eq!(faults(code, &module, &[], &layers).len(), if code.contains("self, B") { 2 } else { 1 }, "{code}");
    }
    let right = "pub(crate) use crate::low::A; use super::B; /* crate::high */ mod tests { use super::super::C; }";
    assert_eq!(faults(right, &module, &[], &layers), [""; 0]);
}
