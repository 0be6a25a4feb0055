//! The commands in the docs run, and print what the docs show and name.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::Value as Json;

use crate::{Sandbox, TEEKO};

fn page(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).unwrap()
}

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

fn shell(sandbox: &Sandbox, line: &str) -> String {
    let folder = Path::new(TEEKO).parent().unwrap().display();
    let script = format!("PATH='{folder}':$PATH\n{line}");
    crate::Run::from(sandbox.prepare("sh", &["-ec", &script]).output().unwrap()).ok()
}

/// `…` in the docs stands for any text.
#[test]
fn the_readme_shows_what_the_commands_print() {
    let (sandbox, readme) = (Sandbox::new(), page("README.md"));
    let sessions = blocks(&readme, "console");
    assert!(!sessions.is_empty());
    for session in sessions {
        let (command, shown) = session.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
        let printed = shell(&sandbox, command);
        let mut rest = printed.as_str();
        for piece in shown.split('…').map(str::trim) {
            rest = rest.split_once(piece).unwrap_or_else(|| panic!("{piece}\n{printed}")).1;
        }
    }
}

#[test]
fn the_examples_run() {
    let sandbox = Sandbox::new();
    for name in ["commands", "notation", "rules", "check-the-result"] {
        let page = page(&format!("docs/{name}.md"));
        let examples = blocks(&page, "sh");
        assert!(!examples.is_empty(), "{name}");
        for example in examples {
            shell(&sandbox, example);
        }
    }
}

fn field_names(json: &Json, names: &mut BTreeSet<String>) {
    for (name, field) in json.as_object().into_iter().flatten() {
        names.insert(name.clone());
        field_names(field, names);
    }
    json.as_array().into_iter().flatten().for_each(|item| field_names(item, names));
}

#[test]
fn every_field_and_column_is_named_in_the_docs() {
    let sandbox = Sandbox::new();
    let mut names = BTreeSet::new();
    for command in [
        "query --scoring tournament",
        "verify --board 4",
        "strategy --moves 'c3 a1'",
        "stats --scoring tournament",
        "stats --board 4 --reachable",
        "review 'c3 a1 b3'",
        "sample --count 1",
        "export --stones 0",
        "rules",
        "db list",
        "grade --positions 20 --games 1 'teeko engine --level beginner'",
    ] {
        let json = shell(&sandbox, &format!("teeko {command} --json"));
        field_names(&serde_json::from_str(&json).unwrap(), &mut names);
    }
    let table = shell(&sandbox, "teeko grade --games 0 --csv 'teeko engine'");
    names.extend(table.lines().next().unwrap().split(',').map(str::to_owned));
    let docs = page("docs/commands.md") + &page("docs/testing-your-program.md");
    names.retain(|name| {
        !docs.contains(&format!("`{name}`")) && !docs.contains(&format!("{name:?}"))
    });
    assert_eq!(names, BTreeSet::new());
}
