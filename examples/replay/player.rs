//! Runs a script line by line.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::mem::take;
use std::path::PathBuf;

use navi::AgentSnapshot;

use crate::answer::{self, Timing};
use crate::ask::{Request, ask_alone, ask_in_batches};
use crate::fault::Fault;
use crate::picture::{self, Film, Trace};
use crate::scene::{Scene, Stopwatch};
use crate::script::{Op, read_op};

/// Bounds the memory that waiting routes take.
const LONGEST_BATCH: usize = 1 << 14;

pub struct Options {
    /// Where the files that the script names are looked for.
    pub folder: PathBuf,
    pub time: bool,
    /// Keep what the picture needs.
    pub draw: bool,
    /// 1 asks each query alone.
    pub threads: usize,
    /// Another program may be waiting for an answer before it writes the next line.
    pub interactive: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { folder: PathBuf::new(), time: false, draw: false, threads: 1, interactive: false }
    }
}

/// Why a script did not run to its end.
#[derive(Debug)]
pub enum Stop {
    BadLine(usize, Fault),
    Input(io::Error),
    Output(io::Error),
}

pub struct Player<W> {
    options: Options,
    out: W,
    scene: Scene,
    /// The edits since the last answer.
    edit_watch: Stopwatch,
    /// Requests that wait for their batch, and the numbers of their lines.
    waiting: (Vec<Request>, Vec<usize>),
    traces: Vec<Trace>,
    film: Film,
    snapshots: Vec<AgentSnapshot>,
}

impl<W: Write> Player<W> {
    pub fn new(options: Options, out: W) -> Self {
        let scene = empty_scene(options.threads);
        let (edit_watch, waiting, traces, film, snapshots) = Default::default();
        Self { options, out, scene, edit_watch, waiting, traces, film, snapshots }
    }

    /// Every query before a bad line is answered, whatever the number of threads.
    pub fn play(&mut self, input: impl Read) -> Result<(), Stop> {
        let played = self.play_lines(BufReader::with_capacity(1 << 16, input));
        self.flush().and(played)
    }

    pub fn picture(&mut self) -> String {
        self.film.finish(&self.scene);
        picture::draw(&self.scene, &self.traces, &self.film)
    }

    fn play_lines(&mut self, mut input: BufReader<impl Read>) -> Result<(), Stop> {
        let mut bytes = Vec::new();
        for number in 1.. {
            if self.options.interactive && !input.buffer().contains(&b'\n') {
                self.flush()?;
            }
            bytes.clear();
            if input.read_until(b'\n', &mut bytes).map_err(Stop::Input)? == 0 {
                break;
            }
            self.play_line(number, &bytes)?;
        }
        Ok(())
    }

    fn play_line(&mut self, number: usize, bytes: &[u8]) -> Result<(), Stop> {
        let bad = |fault| Stop::BadLine(number, fault);
        let line = str::from_utf8(bytes).map_err(|_| bad(Fault::of_line("is not UTF-8: save the script as UTF-8")))?;
        // Files that were joined with `cat` have a byte order mark on a later line too.
        let line = line.trim_start_matches('\u{feff}').trim_end();
        if line.is_empty() {
            return Ok(());
        }
        match read_op(line, &self.options.folder).map_err(bad)? {
            Op::World => {
                self.answer_waiting()?;
                (self.traces, self.film) = Default::default();
                let old = std::mem::replace(&mut self.scene, empty_scene(self.options.threads));
                self.edit_watch.time(|| drop(old.world));
            }
            Op::Edit(edit) => {
                self.answer_waiting()?;
                self.scene.apply(edit, &mut self.edit_watch).map_err(bad)?;
            }
            Op::Tick { dt, quiet } => {
                self.answer_waiting()?;
                self.tick(number, dt, quiet)?;
            }
            Op::Question(question) => {
                self.waiting.0.push(Request::new(question, &self.scene).map_err(bad)?);
                self.waiting.1.push(number);
                if self.options.threads == 1 || self.waiting.0.len() == LONGEST_BATCH {
                    self.answer_waiting()?;
                }
            }
        }
        Ok(())
    }

    fn tick(&mut self, number: usize, dt: f32, quiet: bool) -> Result<(), Stop> {
        let mut watch = Stopwatch::default();
        if self.options.draw {
            self.film.begin(&self.scene);
        }
        self.scene.tick(dt, &mut self.snapshots, &mut watch).map_err(|fault| Stop::BadLine(number, fault))?;
        if self.options.draw {
            self.scene.is_filmed = true;
            self.film.advance(dt, &self.scene);
        }
        let edit_ns = take(&mut self.edit_watch.0).as_nanos();
        let timing = self.options.time.then_some(Timing { ns: watch.0.as_nanos(), edit_ns, batch: None });
        answer::print_tick(&mut self.out, (!quiet).then_some(&self.snapshots), timing).map_err(Stop::Output)
    }

    fn answer_waiting(&mut self) -> Result<(), Stop> {
        let (requests, numbers) = take(&mut self.waiting);
        let batched = ask_in_batches(&self.scene.world, &requests);
        for ((request, number), batched) in requests.iter().zip(numbers).zip(batched) {
            let timed = batched.map_or_else(|| ask_alone(&self.scene.world, request), Ok);
            let timed = timed.map_err(|fault| Stop::BadLine(number, fault))?;
            let edit_ns = take(&mut self.edit_watch.0).as_nanos();
            let timing = self.options.time.then_some(Timing { ns: timed.time.as_nanos(), edit_ns, batch: timed.batch });
            answer::print(&mut self.out, &self.scene, &timed.reply, timing).map_err(Stop::Output)?;
            if self.options.draw {
                self.traces.extend(Trace::new(&self.scene, request, &timed.reply));
            }
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Stop> {
        let answered = self.answer_waiting();
        answered.and(self.out.flush().map_err(Stop::Output))
    }
}

fn empty_scene(threads: usize) -> Scene {
    let mut scene = Scene::default();
    scene.world.set_threads(threads).expect("the command line's count was checked");
    scene
}
