use super::*;

/// Each line, and how the message about it starts.
const BAD_LINES: &str = r#"
box                                                         => the line is not one whole JSON object
[1, 2]                                                      => the line is not one whole JSON object
{"op": "world"} {"op": "world"}                             => the line is not one whole JSON object
{"at": [0, 0, 0]}                                           => `op` is missing
{"op": "cube"}                                              => `op` is "cube", which is none of box, sphere,
{"op": "box", "halfs": [1, 1, 1]}                           => `halfs` is not a key of `box`, which takes half,
{"op": "sphere", "radius": 1, "scale": [1, 1, 1]}           => `scale` is not a key of `sphere`
{"op": "sphere", "radius": 1, "radius": 2}                  => `radius` is given twice
{"op": "sphere", "radius": NaN}                             => `radius` has a value that is not JSON
{"op": "sphere", "radius": 1e39}                            => `radius` must be within the range of a 32-bit float
{"op": "sphere", "radius": "1"}                             => `radius` must be a number, but is "1"
{"op": "sphere", "radius": -1}                              => `radius` must not be negative
{"op": "sphere", "radius": 1, "layer": 32}                  => `layer` must be a whole number from 0 to 31, but is 32
{"op": "sphere", "radius": 1, "rot": [0, 0, 0, 0]}          => `rot` must be finite and not all 0
{"op": "sphere", "radius": 1, "at": [1e9, 0, 0]}            => `at` has 1000000000, past the limit
{"op": "box", "half": [1, 1]}                               => `half` must be a list of 3 numbers, but is [1,1]
{"op": "convex", "points": [[0, 0, 0], [0, true, 0]]}       => `points` item 1 item 1 must be a number
{"op": "mesh", "vertices": [], "triangles": [[0, 1, 2]]}    => `triangles`
{"op": "mesh", "obj": "absent.obj"}                         => `obj` cannot be read: absent.obj:
{"op": "mesh", "obj": "a.obj", "vertices": []}              => `obj` cannot be given beside `vertices`
{"op": "heightfield", "heights": [[0, 0], [0]]}             => `heights` must have rows of one length
{"op": "heightfield", "heights": [[0, 0]]}                  => `heights` must have at least 2 rows
{"op": "heightfield", "heights": [[0,0], [0,0]], "holes": [[1, 0]]}   => `holes` has [1, 0], outside
{"op": "polygon", "plane": "yz", "rings": []}               => `plane` must be one of xz, xy
{"op": "polygon", "plane": "xz", "rings": [[[0,0], [1,1]]]} => `rings`
{"op": "chain", "plane": "xz", "points": [[0, 0]], "rounding": -1}    => `rounding` must not be negative
{"op": "waypoint", "id": "wall"}                            => `id` is "wall", which is already in use
{"op": "waypoint", "tag": 1.5}                              => `tag` must be a whole number
{"op": "link", "from": "a", "to": "wall"}                   => `to` is "wall", but no living waypoint
{"op": "link", "from": "a", "to": "a", "cost": -1}          => `cost` must not be negative
{"op": "move", "id": "b"}                                   => `id` is "b", but no living
{"op": "enable", "id": "a", "on": 1}                        => `on` must be true or false
{"op": "profile", "tag_costs": {"32": 2}}                   => `tag_costs` must have tags from 0 to 31
{"op": "profile", "ignore": ["a"]}                          => `ignore` has "a", but no living obstacle
{"op": "profile", "motion": "walk"}                         => `height` must be above 0
{"op": "path", "from": "a", "to": "a", "profile": "p"}      => `profile` is "p", but no profile
{"op": "next", "from": 3, "to": "a"}                        => `from` must be a point or a waypoint's id
{"op": "within", "from": "a", "cost": -1}                   => `cost` must not be negative
{"op": "nearest", "at": [0, 1e9, 0]}                        => `at` has 1000000000, past the limit
{"op": "agent", "speed": -1}                                => `speed` must not be negative
{"op": "agent", "stop": -1}                                 => `stop` must not be negative
{"op": "agent", "priority": 100}                            => `priority` must be from 0 to 99
{"op": "agent", "to": "wall"}                               => `to` is "wall", but no living waypoint or agent
{"op": "send", "id": "a", "to": null}                       => `id` is "a", but no living agent
{"op": "tick", "dt": -1}                                    => `dt` must not be negative
"#;

#[test]
fn a_bad_line_is_named_with_its_key_and_cause() {
    for case in BAD_LINES.trim().lines() {
        let (line, start) = case.split_once(" => ").unwrap();
        let run = run(format!("{WALL}\n{{\"op\": \"cast\", {ACROSS}}}\n{line}\n{{\"op\": \"cast\", {ACROSS}}}"));
        let message = run.refusal.unwrap_or_default();
        assert!(message.starts_with(&format!("line 5: {start}")), "{line} gives: {message}");
        assert_eq!(run.printed.lines().count(), 1, "only the query before {line} is answered");
    }
}

#[test]
fn a_bad_command_line_is_refused() {
    let read = |arguments: &[&str]| crate::read_arguments(lexopt::Parser::from_args(arguments));
    for arguments in
        [&[][..], &["a", "b"], &["a", "--svg"], &["a", "--threads", "-1"], &["a", "--threads=999"], &["a", "-x"]]
    {
        assert!(read(arguments).is_err(), "{arguments:?}");
    }
    let options = read(&["--threads", "4", "levels/a.jsonl", "--time"]).unwrap().unwrap().options;
    assert_eq!((options.threads, options.time, options.folder.to_str()), (4, true, Some("levels")));
}
