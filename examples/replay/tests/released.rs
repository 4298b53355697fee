//! The scene scripts of the last release, beside the answers that it gave.

use std::fs;
use std::path::Path;

use serde_json::Value;

use super::run_with;
use crate::player::Options;

/// A route that turns anywhere may go another way that is as short.
fn agrees(key: &str, old: &Value, new: &Value) -> bool {
    match (key, old.as_array().zip(new.as_array()), old.as_f64().zip(new.as_f64())) {
        ("points", Some((old, new)), _) => old.first() == new.first() && old.last() == new.last(),
        ("length" | "cost", _, Some((old, new))) => (new - old).abs() <= 0.01 * old,
        _ => old == new,
    }
}

#[test]
fn released_scripts_get_the_answers_that_they_got() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/scenes");
    for name in ["courtyard", "every-op", "flying", "scene-scripts", "walking", "warehouse"] {
        let read = |extension| fs::read_to_string(folder.join(name).with_extension(extension)).unwrap();
        let answers = run_with(read("jsonl"), Options { folder: folder.clone(), ..Options::default() }).answers();
        let released: Vec<Value> = read("answers").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!(answers.len(), released.len(), "{name}");
        for (old, new) in released.iter().zip(&answers) {
            let is_kept = old.as_object().unwrap().iter().all(|(key, value)| agrees(key, value, &new[key]));
            assert!(is_kept, "{name}: {new} was {old}");
        }
    }
}
