//! Runs the programs in benches/peers. Each reads its work as JSON and prints its times, in seconds, as JSON.

use std::collections::HashMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::Result;
use crate::edits::Shift;
use crate::game::Game;
use crate::map::Map;
use crate::peer::run;

/// Where the peers' times come from.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Run,
    /// From the last run on the same work, if there was one.
    Saved,
    None,
}

impl FromStr for Source {
    type Err = &'static str;

    fn from_str(name: &str) -> std::result::Result<Self, Self::Err> {
        match name {
            "run" => Ok(Self::Run),
            "saved" => Ok(Self::Saved),
            "none" => Ok(Self::None),
            _ => Err("--peers takes run, saved or none"),
        }
    }
}

#[derive(Clone, Copy, Deserialize)]
pub struct RouteTimes {
    pub build: f64,
    pub query: f64,
}

/// Each is a move and the query after it.
#[derive(Clone, Copy, Deserialize)]
pub struct ShiftTimes {
    pub rebuild: f64,
    pub cache: f64,
}

#[derive(Deserialize)]
pub struct GameTimes {
    /// The mean frame when each agent makes a whole query.
    pub query_frame: f64,
    /// Every frame when each agent keeps its corridor, and searches again only if that breaks. Not for a crowd.
    pub corridor_frames: Option<Vec<f64>>,
}

pub struct Peers {
    source: Source,
    /// By the file that they are saved in.
    results: HashMap<PathBuf, Value>,
    notes: Vec<String>,
}

impl Peers {
    pub fn new(source: Source) -> Self {
        Self { source, results: HashMap::new(), notes: Vec::new() }
    }

    pub fn detour(&mut self, map: &Map) -> Result<Option<RouteTimes>> {
        self.times("detour", "routes", map, json!({ "trips": map.trips, "lengths": map.lengths }))
    }

    pub fn polyanya(&mut self, map: &Map) -> Result<Option<RouteTimes>> {
        self.times("polyanya", "routes", map, json!({ "trips": map.trips, "lengths": map.lengths }))
    }

    pub fn detour_shifts(&mut self, map: &Map, shifts: &[Shift]) -> Result<Option<ShiftTimes>> {
        self.times("detour", "shifts", map, json!({ "shifts": shifts }))
    }

    pub fn detour_game(&mut self, map: &Map, game: &Game) -> Result<Option<GameTimes>> {
        self.times("detour", "game", map, json!(game))
    }

    fn times<T: DeserializeOwned>(&mut self, peer: &str, job: &str, map: &Map, mut work: Value) -> Result<Option<T>> {
        if self.source == Source::None {
            return Ok(None);
        }
        (work["job"], work["shapes"]) = (job.into(), json!(map.outlines()));
        let (work, mut hasher) = (work.to_string(), DefaultHasher::new());
        work.hash(&mut hasher);
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("peers");
        let saved = folder.join(format!("{peer}-{job}-{:016x}.json", hasher.finish()));

        if !self.results.contains_key(&saved) {
            let is_old = self.source == Source::Saved && saved.exists();
            if !is_old {
                fs::create_dir_all(&folder)?;
                let input = saved.with_extension("work");
                fs::write(&input, work)?;
                fs::write(&saved, run(peer, &input)?)?;
            }
            let result: Value = serde_json::from_slice(&fs::read(&saved)?)?;
            let (note, age) =
                (result["note"].as_str().unwrap_or(""), if is_old { " (from an earlier run)" } else { "" });
            self.notes.push(format!("{}, {peer}, {job}{age}: {note}", map.name));
            self.results.insert(saved.clone(), result);
        }
        Ok(Some(T::deserialize(&self.results[&saved])?))
    }

    pub fn print_notes(&self) {
        if !self.notes.is_empty() {
            println!("\n### The peers' settings and routes\n");
        }
        self.notes.iter().for_each(|note| println!("- {note}"));
    }
}
