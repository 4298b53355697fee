//! Draws the world as the script leaves it, with the queries that were asked in it and the motion of its ticks.

mod canvas;
mod film;
mod legend;
mod outline;
mod trace;
mod view;

use glam::DVec2;
use navi::Point;

use self::canvas::{Canvas, bounds};
pub use self::film::Film;
use self::outline::{Patch, Role, patches};
pub use self::trace::Trace;
use self::view::View;
use crate::scene::{Handle, Kind, Scene};

/// With more waypoints than this, their ids would hide the routes.
const MOST_LABELS: usize = 40;
/// Shades of height.
const SHADES: f64 = 16.0;

const WAYPOINT: &str = r##"fill="#fff" stroke="#1f2937" stroke-width="1.5""##;
const LINK: &str = r##"fill="none" stroke="#b7791f" stroke-width="1.5""##;
const SOLID: &str = r##"fill="#64748b" stroke="#64748b""##;
const PASSABLE: &str = r##"fill="none" stroke="#94a3b8" stroke-dasharray="4 3""##;
const SWITCHED_OFF: &str = r#" opacity=".3""#;

pub fn draw(scene: &Scene, traces: &[Trace], film: &Film) -> String {
    let view = View::choose(scene, traces);
    let still = scene.things().filter(|thing| film.track(thing).is_none());
    let mut ground: Vec<Patch> = still.flat_map(|thing| patches(thing, thing.on, &view)).collect();
    let mut movers: Vec<_> = (scene.things().chain(&scene.removed))
        .filter_map(|thing| Some((film.track(thing)?, patches(thing, true, &view))).filter(|mover| !mover.1.is_empty()))
        .collect();
    let points = scene.things().filter_map(|thing| match (thing.handle, &thing.kind) {
        (_, Kind::Waypoint { at, .. }) => Some(*at),
        (Handle::Agent(agent), _) => scene.world.agent(agent).ok().map(|agent| agent.position),
        _ => None,
    });
    let places =
        points.chain(traces.iter().flat_map(Trace::places)).chain(film.places()).map(|place| view.flatten(place));
    let all = || ground.iter().chain(movers.iter().flat_map(|mover| &mover.1));
    let mut canvas = Canvas::around(bounds(all().flat_map(Patch::extent).chain(places)));
    let heights = bounds(all().flat_map(|patch| patch.heights.map(DVec2::splat)));

    draw_obstacles(&mut canvas, &mut ground, heights, &view);
    for (track, patches) in &mut movers {
        film.open_group(&mut canvas, track, &view);
        draw_obstacles(&mut canvas, patches, heights, &view);
        canvas.close_group();
    }
    draw_links(&mut canvas, scene, &view);
    trace::draw(&mut canvas, traces, scene, &view);
    film.draw_agents(&mut canvas, scene, &view);
    draw_waypoints(&mut canvas, scene, film, &view);
    canvas.finish(view.caption())
}

/// Paints from the bottom up, darker with height, and lets lower floors show through.
fn draw_obstacles(canvas: &mut Canvas, patches: &mut [Patch], (low, high): (DVec2, DVec2), view: &View) {
    let shade = |patch: &Patch| match high.x - low.x {
        span if span > 0.0 => ((patch.heights[1] - low.x) / span * SHADES).clamp(0.0, SHADES) as u8,
        _ => 0,
    };
    let layer = |patch: &Patch| match patch.role {
        Role::Face | Role::Block | Role::Wall => (1, shade(patch), patch.role),
        Role::Passable => (0, 0, patch.role),
        // In the order in which they were added, as the last counts.
        Role::Area(_) => (2, 0, Role::Area(0)),
        Role::Solid | Role::Prism => (3, 0, patch.role),
    };
    patches.sort_by_key(layer);

    for run in patches.chunk_by(|a, b| layer(a) == layer(b) && a.role == b.role && a.role != Role::Prism) {
        let colour = height_colour(f64::from(shade(&run[0])) / SHADES);
        let style = match run[0].role {
            Role::Face => format!(r#"fill="{colour}" fill-opacity=".65""#),
            Role::Block => format!(r##"fill="{colour}" fill-opacity=".65" stroke="#475569" stroke-width=".7""##),
            Role::Wall => format!(r##"fill="{colour}" fill-opacity=".65" stroke="#334155" stroke-width=".7""##),
            Role::Area(tag) => format!(
                r#"fill="hsl({},70%,55%)" fill-opacity=".4" fill-rule="{}""#,
                (tag * 83 + 30) % 360,
                if run.len() == 1 { "evenodd" } else { "nonzero" }
            ),
            Role::Solid => SOLID.into(),
            Role::Prism => {
                format!(
                    r#"{SOLID} fill-rule="evenodd" stroke-width="{:.1}""#,
                    canvas.pixels(2.0 * run[0].rounding).max(1.0)
                )
            }
            Role::Passable => PASSABLE.into(),
        };
        // One path for all, so that no seam shows between neighbours.
        canvas.shapes(run.iter().flat_map(|patch| &patch.rings).map(Vec::as_slice), &style);
        match run[0].role {
            Role::Passable if view.slab.is_some() => canvas.legend.add_area("off or not in the way", PASSABLE),
            Role::Passable => canvas.legend.add_area("switched off", PASSABLE),
            Role::Area(_) => canvas.legend.add_area("area, a colour for each tag", &style),
            Role::Solid | Role::Prism => canvas.legend.add_area("obstacle", SOLID),
            _ => canvas.legend.add_area("obstacle, darker with height", SOLID),
        }
    }
}

fn height_colour(share: f64) -> String {
    let [red, green, blue] =
        [(226.0, 88.0), (232.0, 104.0), (240.0, 128.0)].map(|(low, high)| (low + (high - low) * share) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn draw_links(canvas: &mut Canvas, scene: &Scene, view: &View) {
    for thing in scene.things() {
        let Kind::Link { ends, both } = thing.kind else { continue };
        let [from, to] = ends.map(|end| view.flatten(scene.position(end.into())));
        let style = format!("{LINK}{}", if thing.on { "" } else { SWITCHED_OFF });
        canvas.line(&[from, to], &style);
        if !both {
            canvas.arrowhead(from, to, &style);
        }
        canvas.legend.add_line("link", LINK);
    }
}

fn draw_waypoints(canvas: &mut Canvas, scene: &Scene, film: &Film, view: &View) {
    let waypoints: Vec<(Point, _)> = (scene.things())
        .filter_map(|thing| if let Kind::Waypoint { at, .. } = thing.kind { Some((at, thing)) } else { None })
        .collect();
    let few = waypoints.len() <= MOST_LABELS;
    for (at, thing) in waypoints {
        let track = film.track(thing).inspect(|track| film.open_group(canvas, track, view));
        let style = format!("{WAYPOINT}{}", if thing.on || track.is_some() { "" } else { SWITCHED_OFF });
        canvas.dot(view.flatten(at), if few { 4.0 } else { 2.0 }, &style);
        if let Some(id) = thing.id.as_deref().filter(|_| few) {
            canvas.label(view.flatten(at), id);
        }
        if track.is_some() {
            canvas.close_group();
        }
        canvas.legend.add_dot("waypoint", WAYPOINT);
    }
}
