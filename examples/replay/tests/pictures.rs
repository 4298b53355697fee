use roxmltree::Document;

use super::*;

/// The text of each element that has some.
fn texts(picture: &str) -> Vec<String> {
    assert!(!picture.contains("NaN") && !picture.contains("inf"), "{picture}");
    let document = Document::parse(picture).unwrap();
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| node.text())
        .map(String::from)
        .collect()
}

fn shows(script: &str, text: &str) -> bool {
    texts(&run(script).picture).iter().any(|shown| shown == text)
}

#[test]
fn a_route_is_drawn_through_its_waypoint_with_z_up() {
    let picture = run(format!("{WALL}{{\"op\": \"path\", {ACROSS}}}")).picture;
    let document = Document::parse(&picture).unwrap();
    let mut paths = document.descendants().filter_map(|node| node.attribute("d"));
    // 14 m fill 840 pixels.
    assert!(paths.clone().any(|data| data == "M180.0,756.0 480.0,36.0 780.0,756.0"), "{picture}");
    assert!(paths.any(|data| data == "M450.0,876.0 510.0,876.0 510.0,636.0 450.0,636.0Z"), "{picture}");
}

#[test]
fn routes_of_several_profiles_are_named() {
    let one = format!("{{\"op\": \"profile\", \"id\": \"rat\"}}\n{{\"op\": \"path\", {ACROSS}, \"profile\": \"rat\"}}");
    assert!(!shows(&one, "rat"));
    assert!(shows(&format!("{one}\n{{\"op\": \"path\", {ACROSS}}}"), "rat"));
}

#[test]
fn an_id_stays_text() {
    assert!(shows(r#"{"op": "waypoint", "id": "</text><b>&\u0001"}"#, "</text><b>&\u{fffd}"));
}

#[test]
fn a_2d_game_is_seen_from_the_front() {
    for script in [
        r#"{"op": "profile", "id": "p", "motion": "xy"}"#,
        r#"{"op": "chain", "plane": "xy", "points": [[0, 0], [1, 1]]}"#,
        "{\"op\": \"waypoint\"}\n{\"op\": \"waypoint\", \"at\": [1, 1, 0]}",
    ] {
        assert!(shows(script, "from the front, Y up"), "{script}");
    }
    assert!(shows(WALL, "from above, Z up"));
}

#[test]
fn what_lies_outside_the_slab_is_an_outline() {
    let at_level = |level| format!(r#"{WALL}{{"op": "profile", "id": "p", "motion": "xz", "level": {level}}}"#);
    assert!(shows(&at_level(0), "obstacle") && !shows(&at_level(0), "off or not in the way"));
    assert!(shows(&at_level(3), "off or not in the way") && !shows(&at_level(3), "obstacle"));
}

#[test]
fn a_route_from_before_the_last_edit_is_marked() {
    let script = format!("{WALL}{{\"op\": \"path\", {ACROSS}}}\n");
    assert!(!shows(&script, "before the last edit"));
    assert!(shows(&(script + r#"{"op": "remove", "id": "a"}"#), "before the last edit"));
}

#[test]
fn empty_and_flat_things_can_be_drawn() {
    for script in [
        "",
        r#"{"op": "box", "half": [0, 0, 0]}"#,
        r#"{"op": "sphere", "radius": 0}"#,
        r#"{"op": "convex", "points": [[1, 1, 1]]}"#,
        r#"{"op": "convex", "points": [[0, 0, 0], [1, 1, 1], [2, 2, 2]]}"#,
        r#"{"op": "heightfield", "size": [0, 0], "heights": [[0, 0], [0, 0]], "holes": [[0, 0]]}"#,
        "{\"op\": \"chain\", \"plane\": \"xy\", \"points\": [[0, 0]]}\n{\"op\": \"sphere\", \"radius\": 1}",
    ] {
        assert!(shows(script, "from above, Z up"), "{script}");
    }
}
