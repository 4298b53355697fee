use std::fs;
use std::path::Path;

use super::*;
use crate::obj;

const QUAD: &str = "v 0 -1 -1\nv 0 1 -1\nv 0 1 1\nv 0 -1 1\nf 1 2 3 4\n";

#[test]
fn a_script_reads_the_same_however_it_was_saved() {
    let clean = format!("{WALL}{{\"op\": \"path\", {ACROSS}}}\n");
    let saved = [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\n \t\r\n\n"),
        clean.replace('\n', "\n\u{feff}"),
        clean.trim_end().into(),
    ];
    for script in saved {
        assert_eq!(run(&script).answers(), run(&clean).answers(), "{script:?}");
    }
}

#[test]
fn utf_16_is_refused_by_name() {
    let bytes: Vec<u8> = format!("\u{feff}{WALL}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(run(bytes).refusal.unwrap(), "line 1: the line is not UTF-8: save the script as UTF-8");
}

#[test]
fn an_obj_reads_the_same_however_it_was_exported() {
    let clean = obj::parse(QUAD.as_bytes()).unwrap();
    assert_eq!((clean.vertices[3], &clean.triangles[..]), ([0.0, -1.0, 1.0], &[[0, 1, 2], [0, 2, 3]][..]));
    let exported = [
        format!("\u{feff}{QUAD}").into_bytes(),
        QUAD.replace('\n', " \r\n\r\n").replace(' ', "\t").into_bytes(),
        QUAD.replace("f 1 2 3 4", "f -4 -3 -2 -1\nl 1 2").into_bytes(),
        QUAD.replace("f 1 2 3 4", "vt 0 0\nvn 1 0 0\ns off\nf 1/1/1 2/1/1 3/1/1 4/1/1").into_bytes(),
        [b"# caf\xe9\nmtllib absent.mtl\no wall\nusemtl stone\n", QUAD.as_bytes()].concat(),
    ];
    for bytes in exported {
        assert_eq!(obj::parse(&bytes).unwrap(), clean, "{}", bytes.escape_ascii());
    }
}

#[test]
fn only_the_vertex_indices_of_a_face_need_to_be_in_range() {
    let clean = obj::parse(QUAD.as_bytes()).unwrap();
    for index in [0, 9, -9, i64::MIN, i64::MAX, i64::MAX / 3 * 2] {
        let with =
            |corner: String| obj::parse(QUAD.replace("f 1", &format!("vt 0 0\nvn 1 0 0\nf {corner}")).as_bytes());
        assert_eq!(with(format!("1/{index}")).unwrap(), clean);
        assert_eq!(with(format!("1//{index}")).unwrap(), clean);
        assert!(with(format!("{index}/1/1")).unwrap_err().starts_with("a face names a vertex"), "{index}");
    }
}

#[test]
fn the_objects_of_an_obj_are_joined() {
    let mesh = obj::parse(format!("{QUAD}o second\nv 7 7 7\nf 1 2 5").as_bytes()).unwrap();
    assert_eq!(mesh.triangles[2].map(|corner| mesh.vertices[corner as usize])[1..], [[0.0, 1.0, -1.0], [7.0; 3]]);
}

#[test]
fn a_bad_obj_is_refused_with_its_cause() {
    for (text, cause) in [
        (QUAD.replace("v 0 1 1", "v 0 1,5 1"), "its line 3"),
        (QUAD.replace("v 0 1 1", "vn 1 0 0\nv 0 1,5 1"), "its line 4"),
        (QUAD.replace("v 0 1 1", "v 0 1 1 0.5 0.5 0.5"), "some of its vertices have a colour"),
        (QUAD.replace("3 4", "3 5"), "a face names a vertex"),
        (QUAD.replace("f 1 2 3 4", ""), "it has no faces"),
    ] {
        let message = obj::parse(text.as_bytes()).unwrap_err();
        assert!(message.starts_with(cause), "{message}");
    }
}

#[test]
fn an_obj_is_found_beside_the_script() {
    let folder = std::env::temp_dir().join(format!("navi-replay-{}", std::process::id()));
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("quad.obj"), QUAD).unwrap();
    let script =
        format!("{{\"op\": \"mesh\", \"obj\": \"quad.obj\", \"at\": [5, 0, 0]}}\n{{\"op\": \"cast\", {ACROSS}}}");
    let run = run_with(script, Options { folder: folder.clone(), ..Options::default() });
    fs::remove_dir_all(folder).unwrap();
    assert_eq!(run.answers()[0]["blocked"], true);
}

#[test]
fn the_sample_scenes_give_what_they_expect() {
    let mut checked = 0;
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/scenes")).unwrap() {
        let script = fs::read_to_string(entry.unwrap().path()).unwrap();
        let lines = script.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        for (query, answer) in lines.filter(|line| line["op"] == "path").zip(run(&script).answers()) {
            for (key, value) in query["expect"].as_object().unwrap() {
                assert_eq!(&answer[key], value, "{query}");
                checked += 1;
            }
        }
    }
    assert!(checked > 0);
}
