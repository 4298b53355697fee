//! Times the `polyanya` crate on the work that benches/maps gives it on standard input.

use std::error::Error;
use std::hint::black_box;

use cpu_time::ProcessTime;
use glam::Vec2;
use polyanya::geo::orient::Direction;
use polyanya::geo::{
    BooleanOps, BoundingRect, Contains, Coord, LineString, MapCoords, Orient, Point, Polygon, unary_union,
};
use polyanya::{Mesh, Triangulation};
use serde::Deserialize;
use serde_json::json;

#[derive(Deserialize)]
struct Work {
    /// Each is an outer ring and then its holes.
    shapes: Vec<Vec<Vec<[f64; 2]>>>,
    trips: Vec<Trip>,
    lengths: Vec<f32>,
}

#[derive(Deserialize)]
struct Trip {
    from: [f32; 2],
    to: [f32; 2],
}

fn polygon(rings: &[Vec<[f64; 2]>]) -> Polygon {
    let ring = |points: &Vec<[f64; 2]>| LineString::from(points.clone());
    Polygon::new(ring(&rings[0]), rings[1..].iter().map(ring).collect()).orient(Direction::Default)
}

/// Merged and baked, which is polyanya at its fastest.
fn mesh(area: &Polygon) -> Mesh {
    let area = area.map_coords(|corner| Coord { x: corner.x as f32, y: corner.y as f32 });
    let mut mesh = Triangulation::from_geo_polygon(area).as_navmesh();
    while mesh.merge_polygons() {}
    mesh.bake();
    mesh
}

fn main() -> Result<(), Box<dyn Error>> {
    let work: Work = serde_json::from_reader(std::io::stdin().lock())?;
    let obstacles: Vec<Polygon> = work.shapes.iter().map(|rings| polygon(rings)).collect();

    let start = ProcessTime::now();
    let solid = unary_union(&obstacles);
    let areas = solid.bounding_rect().ok_or("the map has no obstacles")?.to_polygon().difference(&solid);
    let meshes: Vec<Mesh> = areas.iter().map(mesh).collect();
    let build = start.elapsed().as_secs_f64();

    let mut jobs = Vec::new();
    for trip in &work.trips {
        let area = areas.iter().position(|area| area.contains(&Point::from(trip.from.map(f64::from))));
        jobs.push((&meshes[area.ok_or("a start is inside an obstacle")?], Vec2::from(trip.from), Vec2::from(trip.to)));
    }
    let lengths: Vec<Option<f32>> = jobs.iter().map(|&(mesh, from, to)| Some(mesh.path(from, to)?.length)).collect();
    let is_shortest = |&(length, best): &(&Option<f32>, &f32)| length.is_some_and(|l| (l - best).abs() <= 1e-3 * best);
    let shortest = lengths.iter().zip(&work.lengths).filter(is_shortest).count();

    let (begun, mut fastest, mut passes) = (ProcessTime::now(), f64::MAX, 0);
    while passes < 5 || begun.elapsed().as_secs_f64() < 0.3 {
        let start = ProcessTime::now();
        for &(mesh, from, to) in &jobs {
            black_box(mesh.path(from, to));
        }
        (fastest, passes) = (fastest.min(start.elapsed().as_secs_f64()), passes + 1);
    }

    let (solved, trips, known) = (lengths.iter().flatten().count(), jobs.len(), work.lengths.len());
    let note =
        format!("built in {:.1} ms; solved {solved} of {trips}; {shortest} of {known} known lengths met", build * 1e3);
    println!("{}", json!({ "build": build, "query": fastest / trips as f64, "note": note }));
    Ok(())
}
