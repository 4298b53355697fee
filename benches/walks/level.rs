//! Reads a level from a scene script.

use std::fs;
use std::path::Path;

use navi::{Point, Pose, Shape};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::obstacle::Mesh;
use crate::{Result, Walking, obj};

#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Walk {
    pub from: Point,
    pub to: Point,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Walker {
    pub radius: f32,
    pub height: f32,
    pub step: f32,
    pub slope: f32,
}

pub struct Level {
    pub name: String,
    pub walker: Walker,
    pub mesh: Mesh,
    /// Each with the length of Detour's route along the ground.
    pub walks: Vec<(Walk, f64)>,
}

impl Level {
    pub fn load(&self) -> Result<Walking> {
        let Walker { radius, height, step, slope } = self.walker;
        let mut walking = Walking::new(radius, height, step, slope)?;
        walking.world.add_obstacle(&Shape::mesh(&self.mesh.vertices, &self.mesh.triangles)?, Pose::IDENTITY, 0)?;
        Ok(walking)
    }
}

/// Scripts that have no walker are passed over.
pub fn read_folder(folder: &Path) -> Result<Vec<Level>> {
    let entries = fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "jsonl"));
    paths.sort();
    let named =
        |path: &std::path::PathBuf| read(path).map_err(|error| format!("{}: {error}", path.display())).transpose();
    Ok(paths.iter().filter_map(named).collect::<std::result::Result<_, _>>()?)
}

fn read(path: &Path) -> Result<Option<Level>> {
    let text = fs::read_to_string(path)?;
    let lines = serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}')).into_iter();
    let lines: Vec<Value> = lines.collect::<serde_json::Result<_>>()?;
    let Some(profile) = lines.iter().find(|line| line["motion"] == "walk") else { return Ok(None) };
    let file = lines.iter().find_map(|line| line["obj"].as_str()).ok_or("it names no OBJ mesh")?;
    let walk = |line: &Value| {
        let bound = line["expect"]["max_length"].as_f64().ok_or("a path has no expect.max_length")?;
        Ok((Walk::deserialize(line)?, (bound - 0.5) / 1.05))
    };
    let walks: Vec<_> = lines.iter().filter(|line| line["op"] == "path").map(walk).collect::<Result<_>>()?;
    if walks.is_empty() {
        return Err("it has no paths".into());
    }
    Ok(Some(Level {
        name: path.file_stem().unwrap_or_default().to_string_lossy().into(),
        walker: Walker::deserialize(profile)?,
        mesh: obj::parse(&fs::read(path.with_file_name(file))?)?,
        walks,
    }))
}
