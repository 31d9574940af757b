//! The invariants of `docs/code-map.md`.

use std::path::{Path, PathBuf};

const CORE: [&str; 17] = [
    "lang", "catalog", "limits", "error", "settings", "work", "link", "text", "pack", "fit", "words", "table", "score",
    "show", "augment", "learn", "engine",
];
/// None of these imports another.
const EDGES: [&str; 4] = ["cli", "web/page", "web/workshop", "web/workers"];

fn sources(path: &Path) -> Vec<(PathBuf, String)> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => {
            let code = std::fs::read_to_string(path.with_extension("rs")).unwrap();
            // Examples in comments may do as they like.
            vec![(path.to_owned(), code.lines().filter(|line| !line.trim().starts_with("//")).collect())]
        }
    }
}

fn assert_free_of(module: &str, words: &[&str]) {
    for (path, code) in sources(&Path::new("src").join(module)) {
        assert!(words.iter().all(|word| !code.contains(word)), "{} uses one of {words:?}", path.display());
    }
}

#[test]
fn a_module_imports_only_from_the_layers_above_it() {
    for (at, module) in CORE.iter().enumerate() {
        for (path, code) in sources(&Path::new("src").join(module)) {
            assert!(!code.contains("super::super"), "{}", path.display());
            for import in code.split("crate::").skip(1) {
                let names = import
                    .strip_prefix('{')
                    .map_or(import.split(|c: char| !c.is_alphabetic()).next(), |list| list.split('}').next());
                assert!(
                    names
                        .unwrap()
                        .split(", ")
                        .all(|name| CORE[..=at].contains(&name) || name.starts_with(char::is_uppercase)),
                    "{} imports {names:?}",
                    path.display()
                );
            }
        }
    }
    assert_free_of("cli", &["crate::web"]);
    assert_free_of("web", &["crate::cli"]);
    assert_free_of("web/page", &["workers::", "workshop::"]);
    assert_free_of("web/workshop", &["workers::", "page::"]);
    assert_free_of("web/workers", &["page::", "workshop::", "ui::"]);
    assert_free_of("web/protocol", &["page::", "workers::", "web_sys"]);
}

#[test]
fn only_the_edges_touch_the_outside_and_only_pack_names_bincode() {
    CORE.iter().for_each(|module| {
        assert_free_of(module, &["std::fs", "std::net", "std::time", "std::env", "web_sys", "println!", "say!"])
    });
    CORE.iter()
        .chain(&EDGES)
        .filter(|module| **module != "pack")
        .for_each(|module| assert_free_of(module, &["bincode"]));
}
