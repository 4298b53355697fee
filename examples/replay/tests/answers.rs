use std::cell::RefCell;
use std::io::{self, BufWriter, Read, Write};

use serde_json::json;

use super::*;

const LADDER: &str = r#"{"op": "profile", "id": "map", "sight": false, "tag_costs": {"3": 2}}
{"op": "waypoint", "id": "a"}
{"op": "waypoint", "id": "b", "at": [3, 0, 0]}
{"op": "waypoint", "id": "c", "at": [3, 4, 0]}
{"op": "link", "from": "a", "to": "b", "both": true}
{"op": "link", "id": "ladder", "from": "b", "to": "c", "cost": 10, "tag": 3}
"#;

#[test]
fn queries_print_one_line_each_and_edits_print_nothing() {
    let script = format!(
        r#"{WALL}{{"op": "path", {ACROSS}, "note": "ignored", "expect": {{"length": 1}}}}
        {{"op": "cast", {ACROSS}}}
        {{"op": "cast", {ACROSS}, "any": true}}
        {{"op": "cast", {ACROSS}, "layers": [1]}}
        {{"op": "enable", "id": "a", "on": false}}
        {{"op": "prepare"}}
        {{"op": "next", {ACROSS}}}
        {{"op": "world"}}
        {{"op": "next", {ACROSS}}}"#
    );
    let expected = r#"{"status":"found","points":[[0,0,0],[5,0,12],[10,0,0]],"via":["a"],"length":26,"cost":26}
{"blocked":true,"by":"wall"}
{"blocked":true}
{"blocked":false}
{"status":"none","reason":"start_isolated","point":[0,0,0]}
{"status":"found","point":[10,0,0]}
"#;
    assert_eq!(run(script).printed, expected);
}

#[test]
fn numbers_are_as_short_as_they_were_written() {
    let printed = run(r#"{"op": "next", "from": [0, 0, 0], "to": [0.1, -5000.123, 1e-7]}"#).printed;
    assert_eq!(printed, "{\"status\":\"found\",\"point\":[0.1,-5000.123,1e-7]}\n");
}

#[test]
fn every_shape_blocks_where_it_lies() {
    let shapes = [
        r#""box", "half": [0.1, 0.1, 0.1], "scale": [10, 10, -10]"#,
        r#""sphere", "radius": 1"#,
        r#""capsule", "radius": 0.1, "half_height": 1, "rot": [1, 0, 0, 1]"#,
        r#""convex", "points": [[0, 1, 1], [0, -1, 1], [1, 0, -1], [-1, 0, -1]]"#,
        r#""mesh", "vertices": [[0, 1, 1], [0, -1, 1], [0, 0, -1]], "triangles": [[0, 1, 2]]"#,
        r#""heightfield", "size": [1, 1], "heights": [[-1, 1], [-1, 1]]"#,
        r#""polygon", "plane": "xz", "rings": [[[0, 1], [1, -1], [-1, -1]]]"#,
        r#""chain", "plane": "xz", "points": [[0, 0]], "rounding": 1"#,
    ];
    for shape in shapes {
        let script = format!(
            r#"{{"op": {shape}, "id": "it", "at": [5, 0, 0], "layer": 7}}
            {{"op": "cast", "from": [0, 0, 0.5], "to": [10, 0, 0.5], "layers": [7]}}
            {{"op": "cast", "from": [0, 0, 1.5], "to": [10, 0, 1.5]}}"#
        );
        assert_eq!(run(script).answers(), [json!({"blocked": true, "by": "it"}), json!({"blocked": false})], "{shape}");
    }
}

#[test]
fn a_hole_is_named_by_column_then_row() {
    let script = r#"{"op": "heightfield", "size": [3, 2], "heights": [[0,0,0,0], [0,0,0,0], [0,0,0,0]], "holes": [[0, 1]]}
        {"op": "cast", "from": [0.5, 1, 1.5], "to": [0.5, -1, 1.5]}
        {"op": "cast", "from": [1.5, 1, 0.5], "to": [1.5, -1, 0.5]}"#;
    assert_eq!(run(script).answers(), [json!({"blocked": false}), json!({"blocked": true})]);
}

#[test]
fn a_move_keeps_what_it_does_not_give() {
    let script = r#"{"op": "box", "id": "beam", "half": [4, 1, 0.1], "rot": [0, 1, 0, 1]}
        {"op": "move", "id": "beam", "at": [5, 0, 3]}
        {"op": "cast", "from": [0, 0, 0], "to": [10, 0, 0], "any": true}
        {"op": "move", "id": "beam", "rot": [0, 0, 0, 1]}
        {"op": "cast", "from": [8, 0, 2], "to": [8, 0, 4], "any": true}"#;
    assert_eq!(run(script).answers(), [json!({"blocked": true}), json!({"blocked": true})]);
}

#[test]
fn a_profile_can_ignore_an_obstacle_and_be_defined_again() {
    let ask = format!(r#"{{"op": "path", {ACROSS}, "profile": "ghost"}}"#);
    let script = format!(
        r#"{WALL}{{"op": "profile", "id": "ghost", "ignore": ["wall"]}}
        {ask}
        {{"op": "profile", "id": "ghost"}}
        {ask}"#
    );
    assert_eq!(run(script).answers().iter().map(|answer| &answer["length"]).collect::<Vec<_>>(), [10, 26]);
}

#[test]
fn answers_say_which_legs_are_links() {
    let script = format!(
        r#"{LADDER}{{"op": "path", "from": "a", "to": "c", "profile": "map"}}
        {{"op": "next", "from": "a", "to": "c", "profile": "map"}}
        {{"op": "next", "from": "b", "to": "c", "profile": "map"}}"#
    );
    let answers = run(script).answers();
    assert_eq!(answers[0]["links"], json!([{"leg": 0, "id": null}, {"leg": 1, "id": "ladder"}]));
    assert_eq!([&answers[0]["length"], &answers[0]["cost"]], [7, 23]);
    assert_eq!(answers[1], json!({"status": "found", "point": [3, 0, 0], "by_link": true}));
    assert_eq!(answers[2], json!({"status": "found", "point": [3, 4, 0], "by_link": true, "link": "ladder"}));
}

#[test]
fn waypoint_queries_give_ids_or_else_positions() {
    let script = format!(
        r#"{{"op": "nearest"}}
        {LADDER}{{"op": "nearest", "at": [3, 3, 0], "profile": "map"}}
        {{"op": "within", "from": "a", "cost": 22, "profile": "map"}}
        {{"op": "sphere", "id": "rock", "at": [50, 0, 0], "radius": 1}}
        {{"op": "waypoint", "at": [50, 0, 0]}}
        {{"op": "problems"}}"#
    );
    let expected = [
        json!({"waypoint": null}),
        json!({"waypoint": "c"}),
        json!({"waypoints": [{"id": "a", "cost": 0}, {"id": "b", "cost": 3}]}),
        json!({"problems": [{"id": null, "at": [50, 0, 0], "problem": "buried", "by": "rock"}]}),
    ];
    assert_eq!(run(script).answers(), expected);
}

#[test]
fn a_removed_waypoint_frees_the_ids_of_its_links() {
    let script = format!(
        r#"{LADDER}{{"op": "remove", "id": "c"}}
        {{"op": "sphere", "id": "ladder", "radius": 1}}
        {{"op": "remove", "id": "b"}}
        {{"op": "cast", {ACROSS}}}"#
    );
    assert_eq!(run(script).answers(), [json!({"blocked": true, "by": "ladder"})]);
}

#[test]
fn threads_change_neither_the_answers_nor_which_line_is_bad() {
    let mut script = WALL.to_string();
    for index in 0..300 {
        let op = [r#""path""#, r#""next""#, r#""cast""#, r#""cast", "any": true"#][index % 4];
        script += &format!("{{\"op\": {op}, \"from\": [0, 0, {}], \"to\": [10, 0, 0]}}\n", index as f32 / 40.0);
        if index == 150 {
            script += "{\"op\": \"move\", \"id\": \"wall\", \"at\": [5, 0, 3]}\n";
        }
    }
    let far =
        format!("{{\"op\": \"path\", \"from\": [1e9, 0, 0], \"to\": \"a\"}}\n{{\"op\": \"next\", {ACROSS}}}\nbad");
    for (ending, is_bad) in [("", false), ("bad", true), (&far, true)] {
        let [alone, batched] =
            [1, 3].map(|threads| run_with(script.clone() + ending, Options { threads, ..Options::default() }));
        assert_eq!(alone.printed.lines().count(), 300);
        assert_eq!(alone.refusal.as_ref().is_some_and(|message| message.starts_with("line 304: ")), is_bad);
        assert_eq!((alone.printed, alone.refusal), (batched.printed, batched.refusal));
    }
}

#[test]
fn edit_time_goes_to_the_next_answer_and_a_batch_says_its_size() {
    let script = format!("{WALL}{{\"op\": \"next\", {ACROSS}}}\n{{\"op\": \"next\", {ACROSS}}}");
    for (threads, batch) in [(1, Value::Null), (2, json!(2))] {
        let answers = run_with(&script, Options { threads, time: true, ..Options::default() }).answers();
        assert!(answers[0]["edit_ns"].as_u64() > Some(0) && answers[0]["ns"].as_u64() > Some(0));
        assert_eq!((&answers[1]["edit_ns"], &answers[1]["batch"]), (&json!(0), &batch));
    }
}

/// Sends one query at a time, and only once the last has been answered.
struct Driver<'a> {
    sent: usize,
    heard: &'a RefCell<Vec<u8>>,
}

impl Read for Driver<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        assert_eq!(self.heard.borrow().split(|&byte| byte == b'\n').count() - 1, self.sent);
        self.sent += 1;
        if self.sent > 3 { Ok(0) } else { format!("{{\"op\": \"next\", {ACROSS}}}\n").as_bytes().read(buffer) }
    }
}

impl Write for Driver<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.heard.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_program_on_a_pipe_gets_each_answer_before_it_writes_again() {
    let heard = RefCell::default();
    let options = Options { threads: 2, interactive: true, ..Options::default() };
    let mut player = Player::new(options, BufWriter::new(Driver { sent: 0, heard: &heard }));
    player.play(Driver { sent: 0, heard: &heard }).unwrap();
    assert_eq!(heard.borrow().iter().filter(|&&byte| byte == b'\n').count(), 3);
}
