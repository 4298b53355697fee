//! Builds the C and C++ programs of `examples/c` and `tests/c` against the shared library, and runs them.
//!
//! They use GCC's flags and glibc's allocator. `scripts/test-platforms` covers the other platforms.
#![cfg(all(target_os = "linux", target_env = "gnu"))]

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

const HEADER: &str = include_str!("../include/navi.h");
const STRICT: [&str; 4] = ["-pedantic", "-Wall", "-Wextra", "-Werror"];

/// Cargo builds the shared library beside this test.
fn library() -> PathBuf {
    std::env::current_exe().unwrap().with_file_name("libnavi.so")
}

fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("could not run {command:?}: {error}"));
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
    assert!(output.status.success(), "{command:?} ended with {}\n{stdout}{stderr}", output.status);
    stdout
}

fn compiler(is_cpp: bool) -> Command {
    let mut command = Command::new(if is_cpp { "c++" } else { "cc" });
    command.current_dir(env!("CARGO_MANIFEST_DIR")).arg(if is_cpp { "-std=c++17" } else { "-std=c99" }).args(STRICT);
    command
}

fn build(source: &str) -> PathBuf {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(source.replace(['/', '.'], "_"));
    let mut command = compiler(source.ends_with(".cpp"));
    // A released program has its own header beside it.
    command.arg("-I").arg(Path::new(source).parent().unwrap());
    output_of(command.args(["-Iinclude", "-g", source]).arg(library()).args(["-pthread", "-lm", "-o"]).arg(&program));
    program
}

fn run(source: &str, arguments: &[&str]) -> String {
    output_of(Command::new(build(source)).args(arguments))
}

#[test]
fn the_header_is_strict_c99_and_cpp17_and_no_struct_has_padding() {
    for (is_cpp, language) in [(false, "c"), (true, "c++")] {
        output_of(compiler(is_cpp).args([
            "-Wpadded",
            "-Wconversion",
            "-fsyntax-only",
            "-x",
            language,
            "include/navi.h",
        ]));
    }
}

#[test]
fn the_library_exports_exactly_what_the_header_declares() {
    let code = HEADER.lines().filter(|line| !line.trim_start().starts_with("//"));
    let declared: BTreeSet<_> = code
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split_once('(')?.0.rsplit([' ', '*']).next())
        .collect();
    let symbols = output_of(Command::new("nm").args(["--dynamic", "--defined-only", "--just-symbols"]).arg(library()));
    assert_eq!(symbols.lines().collect::<BTreeSet<_>>(), declared);
}

#[test]
fn every_macro_has_the_prefix() {
    let macros = HEADER.lines().filter_map(|line| line.strip_prefix("#define "));
    assert_eq!(macros.filter(|name| !name.starts_with("NAVI_")).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_c_example_finds_both_routes() {
    let expected = "12.81 m: (0, 0, 0) (5, 0, 4) (10, 0, 0)\n10.00 m: (0, 0, 0) (10, 0, 0)\n";
    assert_eq!(run("examples/c/route.c", &[]), expected);
}

#[test]
fn the_c_examples_horde_arrives() {
    assert_eq!(run("examples/c/horde.c", &[]), "40 of 40 agents arrived\n");
}

#[test]
fn the_cpp_examples_agents_arrive() {
    assert_eq!(run("examples/c/crowd.cpp", &[]), "3 of 3 agents arrived\n");
}

#[test]
fn every_call_does_what_the_header_says() {
    run("tests/c/calls.c", &[]);
}

#[test]
fn a_program_for_the_first_version_still_runs() {
    run("tests/c/frozen/client.c", &[]);
}

#[test]
fn a_released_program_that_makes_every_call_still_runs() {
    run("tests/released/c/calls.c", &[]);
}

#[test]
fn bad_input_is_refused_by_name() {
    run("tests/c/refusals.c", &[]);
}

#[test]
fn input_past_a_limit_is_refused_at_once() {
    run("tests/c/limits.c", &[]);
}

#[test]
fn warm_calls_allocate_nothing() {
    run("tests/c/allocations.c", &[]);
}

#[test]
fn every_query_fits_a_small_stack() {
    run("tests/c/small_stack.c", &[]);
}

#[test]
fn every_simd_path_and_thread_count_gives_the_same_bits() {
    let program = build("tests/c/same_bits.c");
    let fastest = output_of(Command::new(&program).arg("1").env_remove("NAVI_SIMD"));
    assert_eq!(output_of(Command::new(&program).env("NAVI_SIMD", "portable")), fastest);
}

#[test]
fn random_calls_find_no_fault_alone_or_racing() {
    let program = build("tests/c/fuzz/fuzz.c");
    output_of(Command::new(&program).args(["0", "5", "1"]));
    output_of(Command::new(&program).args(["0", "2", "4"]));
}

#[test]
#[cfg(feature = "threads")]
fn destroyed_worlds_leave_no_memory_or_thread() {
    run("tests/c/soak.c", &["0", "40"]);
}
