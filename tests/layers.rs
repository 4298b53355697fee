//! Each folder of `src` imports only the layers that `docs/architecture.md` puts under it.

use std::fs;
use std::path::Path;

/// From the bottom up, with what each may import beside `base`. `ffi` is above them, and has the public API alone.
const LAYERS: [(&str, &[&str]); 13] = [
    ("base", &[]),
    ("api", &[]),
    ("collision", &[]),
    ("search", &[]),
    ("links", &["api"]),
    ("navmesh", &[]),
    ("build", &["api", "collision", "navmesh"]),
    ("route", &["api", "search", "navmesh", "links"]),
    ("waypoints", &["api", "search", "links"]),
    ("flight", &["api", "collision", "search", "links"]),
    ("planner", &["api", "collision", "search", "links", "navmesh", "build", "route", "waypoints", "flight"]),
    ("crowd", &["api", "planner"]),
    (
        "world",
        &[
            "api",
            "collision",
            "search",
            "links",
            "navmesh",
            "build",
            "route",
            "waypoints",
            "flight",
            "planner",
            "crowd",
        ],
    ),
];

fn imports_of(layer: &str) -> Option<&'static [&'static str]> {
    LAYERS.iter().find(|(name, _)| *name == layer).map(|(_, imports)| *imports)
}

/// `item` is a name in the crate's root: a folder, or part of the public API.
fn may_import(layer: &str, item: &str) -> bool {
    match imports_of(layer) {
        Some(imports) => item == layer || item == "base" || imports.contains(&item),
        None => imports_of(item).is_none() && !["*", "self"].contains(&item),
    }
}

/// The length of the comment, or the string or character literal, that `text` starts with.
fn inert_length(text: &str) -> Option<usize> {
    let through = |start: usize, end: &str| text[start..].find(end).map_or(text.len(), |at| start + at + end.len());
    if text.starts_with("//") {
        Some(through(2, "\n"))
    } else if text.starts_with("/*") {
        Some(through(2, "*/"))
    } else if text.starts_with('"') {
        let mut is_escaped = true;
        let end = text.find(|letter| {
            let was_escaped = std::mem::take(&mut is_escaped);
            is_escaped = !was_escaped && letter == '\\';
            !was_escaped && letter == '"'
        });
        end.map(|end| end + 1)
    } else if text.starts_with("'\\") {
        Some(through(3, "'"))
    } else if text.starts_with('\'') {
        text.char_indices().nth(2).filter(|&(_, letter)| letter == '\'').map(|(at, _)| at + 1)
    } else {
        let raw = text.strip_prefix(['b', 'c']).unwrap_or(text).strip_prefix('r')?;
        let quoted = raw.trim_start_matches('#');
        let hashes = &raw[..raw.len() - quoted.len()];
        quoted.starts_with('"').then(|| through(text.len() - quoted.len() + 1, &format!("\"{hashes}")))
    }
}

/// Words, `::` and single marks. A parser crate would be built for `replay` too, as every dev-dependency is.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let word = text.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(text.len());
        let length = inert_length(text).unwrap_or_else(|| {
            let length = if text.starts_with("::") { 2 } else { word.max(first.len_utf8()) };
            tokens.extend((!first.is_whitespace()).then_some(&text[..length]));
            length
        });
        text = &text[length..];
    }
    tokens
}

/// Follows a path, or a tree of them, from a module `depth` levels down, and collects what it names in the root.
fn root_items<'a>(path: &[&'a str], depth: usize, items: &mut Vec<&'a str>) {
    match path {
        ["crate", "::", rest @ ..] => root_items(rest, 0, items),
        ["super", "::", rest @ ..] => root_items(rest, depth.saturating_sub(1), items),
        ["crate", "as", ..] => items.push("self"),
        ["super", "as", ..] if depth == 1 => items.push("self"),
        ["{", ..] => {
            let mut nesting = 0;
            for (index, &token) in path.iter().enumerate() {
                nesting += i32::from(token == "{") - i32::from(token == "}");
                match nesting {
                    0 => break,
                    1 if ["{", ","].contains(&token) => root_items(&path[index + 1..], depth, items),
                    _ => {}
                }
            }
        }
        [item, ..] if depth == 0 && *item != "}" => items.push(item),
        _ => {}
    }
}

/// What is wrong with a file, whose path is given from `src`.
fn faults(file: &str, source: &str) -> Vec<String> {
    let layer = file.split('/').next().unwrap();
    if layer != "ffi" && imports_of(layer).is_none() {
        return vec![format!("{file} is in no layer")];
    }
    let (tokens, depth) = (tokens(source), file.trim_end_matches("/mod.rs").split('/').count());
    // For each open brace, whether it began a module.
    let (mut braces, mut items) = (Vec::new(), Vec::new());
    for (index, &token) in tokens.iter().enumerate() {
        match token {
            "{" => braces.push(matches!(tokens[..index], [.., "mod", _])),
            "}" => drop(braces.pop()),
            "crate" | "super" if tokens[..index].last() != Some(&"::") => {
                root_items(&tokens[index..], depth + braces.iter().filter(|&&is_module| is_module).count(), &mut items);
            }
            _ => {}
        }
    }
    items.sort_unstable();
    items.dedup();
    items.into_iter().filter(|item| !may_import(layer, item)).map(|item| format!("{file} imports {item}")).collect()
}

/// The Rust files under a folder, by their paths from it.
fn rust_files(folder: &Path) -> Vec<String> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            files.extend(rust_files(&entry.path()).into_iter().map(|file| format!("{name}/{file}")));
        } else if name.ends_with(".rs") {
            files.push(name);
        }
    }
    files
}

#[test]
fn no_import_goes_against_the_layers() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = rust_files(&src);
    let check = |file: &String| faults(file, &fs::read_to_string(src.join(file)).unwrap());
    let faults: Vec<String> = files.iter().filter(|file| *file != "lib.rs").flat_map(check).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
    for (layer, _) in LAYERS {
        assert!(files.contains(&format!("{layer}/mod.rs")), "src has no layer {layer}");
    }
}

#[test]
fn each_layer_imports_only_lower_ones_so_there_is_no_cycle() {
    for (index, (layer, imports)) in LAYERS.iter().enumerate() {
        for import in *imports {
            assert!(LAYERS[..index].iter().any(|(lower, _)| lower == import), "{import} is not under {layer}");
        }
    }
}

#[test]
fn a_wrong_import_is_found_however_it_is_written() {
    for (file, source, item) in [
        ("navmesh/a.rs", "use crate::route::Router;", "route"),
        ("navmesh/a.rs", "use crate::{base::{Point, Plane}, route::Router,};", "route"),
        ("navmesh/a.rs", "fn f() { crate :: route::find() }", "route"),
        ("navmesh/a.rs", "use super::super::route;", "route"),
        ("navmesh/a.rs", "use super::{faces, super::route};", "route"),
        ("navmesh/mod.rs", "mod inner { } use super::route;", "route"),
        ("navmesh/mod.rs", "mod inner { use super::super::route; }", "route"),
        ("navmesh/a.rs", r#"const A: (char, &str, &str) = ('"', "\"//", r"\"); use crate::route;"#, "route"),
        ("navmesh/a.rs", "use crate as root;", "self"),
        ("base/bvh/a.rs", "use crate::Point;", "Point"),
        ("ffi/a.rs", "use crate::base::Point;", "base"),
        ("ffi/a.rs", "use crate::*;", "*"),
        ("world/a.rs", "use crate::ffi::Status;", "ffi"),
    ] {
        assert_eq!(faults(file, source), [format!("{file} imports {item}")], "{source}");
    }
    assert_eq!(faults("misc/mod.rs", ""), ["misc/mod.rs is in no layer"]);
}

#[test]
fn right_imports_comments_and_strings_pass() {
    for (file, source) in [
        ("route/a.rs", "use crate::{base::Point, navmesh::{Mesh, world}, route::b}; pub(crate) use super::world;"),
        ("route/mod.rs", "mod tests { use super::*; }"),
        ("base/a.rs", "/// [`crate::World`]\n/* crate::world */ const A: &'static str = \"crate::world\";"),
        ("ffi/a.rs", "use crate::{World, ffi::status, limits};"),
    ] {
        assert_eq!(faults(file, source), [""; 0], "{source}");
    }
}
