use roxmltree::Document;
use serde_json::json;

use super::*;

const TICK: &str = r#"{"op": "tick", "dt": 5}"#;

fn agents() -> String {
    format!(
        r#"{WALL}{{"op": "agent", "id": "scout", "to": "a"}}
        {{"op": "agent", "id": "guard", "at": [0, 0, -5], "to": "scout", "speed": 1}}
        {TICK}"#
    )
}

#[test]
fn a_tick_lists_the_living_agents_as_they_were_added() {
    let script = format!(
        r#"{}
        {{"op": "remove", "id": "scout"}}
        {{"op": "move", "id": "guard", "at": [1, 2, 3]}}
        {TICK}
        {{"op": "send", "id": "guard", "to": null}}
        {{"op": "tick", "dt": 1, "quiet": true}}
        {TICK}"#,
        agents()
    );
    let answers = run(script).answers();
    assert_eq!(answers[0]["state"], json!(["arrived", "moving"]));
    assert!((answers[0]["at"][0][2].as_f64().unwrap() - 12.0).abs() < 0.02);
    assert_eq!(answers[1], json!({"at": [[1, 2, 3]], "state": ["idle"], "reason": ["target_removed"]}));
    assert_eq!(answers[2..], [json!({}), json!({"at": [[1, 2, 3]], "state": ["idle"]})]);
}

#[test]
fn what_moves_is_animated_and_nothing_else() {
    let moving_things = |script: String| {
        let picture = run(script).picture;
        let document = Document::parse(&picture).unwrap();
        document.descendants().filter(|node| node.attribute("type") == Some("translate")).count()
    };
    assert_eq!(moving_things(format!("{WALL}{TICK}")), 0);
    assert_eq!(moving_things(agents()), 2);
    assert_eq!(moving_things(format!("{}\n{{\"op\": \"move\", \"id\": \"wall\", \"at\": [9, 0, 0]}}", agents())), 3);
}
