//! Where a point goes that is not on free ground: in a solid, under something low, too near a wall or past an edge.

use glam::{DVec2, DVec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::locate::{Near, anchor, farther_ends, nearest, nearest_on_foot, point_at};
use crate::build::tiled::config::height_slack;
use crate::build::tiled::ground_query::{GroundQuery, SAMPLING};
use crate::build::tiled::mesh::GroundProbe;
use crate::build::tiled::rims::Rims;
use crate::navmesh::Flood;

/// How many tiles away a way out of a solid is looked for.
const MAX_TILES_OUT: f64 = 16.0;
/// A way crosses a cliff at this many samples in a row. At fewer it may be the side of a round stone.
const CLIFF_SAMPLES: u32 = 3;
/// Grid cells between the places where a way out is searched for a pocket.
const FINE_SAMPLING: f64 = 0.125;

/// Free points on different sides, the nearest first.
pub type Exits = SmallVec<[DVec3; 6]>;

pub enum Wanted<'a> {
    Nearest,
    /// Those of the other sides too that are about as near.
    EachSide,
    /// One on each piece of ground nearby that no short way joins to another.
    EachPiece(&'a mut Flood),
}

#[derive(Clone, Copy)]
enum Way {
    OnFoot,
    /// Of something that the point is in or under.
    Out {
        reach: f64,
    },
}

/// For a settled point that has no anchor. With a `lid`, it may be lifted out through that and set down beside it.
pub fn exits(probe: &mut GroundProbe, point: DVec3, lid: Option<f64>, wanted: Wanted) -> Exits {
    let (ground, config) = (probe.ground, probe.ground.config);
    let in_solid = ground.is_in_solid(point);
    if probe.is_void {
        return Exits::new();
    } else if !in_solid {
        // A way on foot comes first, or the top of a ledge that is just too high could be the nearest.
        let foothold = foothold(ground, point);
        let is_open = |to| foothold == point || !ground.crosses_surface(point, to, false);
        if let Some(way_in) = nearest_on_foot(probe, point, foothold)
            && let end = point_at(probe, &way_in.near.location(probe))
            && is_open(end)
        {
            let on_foot = |to| ground.can_walk_between(foothold, to) && is_open(to);
            let exit = match way_in.has_rival {
                true => with_other_sides(probe, point, end, Way::OnFoot, Wanted::EachSide, on_foot)
                    .into_iter()
                    .find_map(|side| footing_toward(probe, point, side)),
                false => Some(end),
            };
            if let Some(exit) = exit {
                return with_other_sides(probe, point, exit, Way::OnFoot, wanted, on_foot);
            }
        }
    }
    if lid.is_none() && (!ground.is_crowded(point) || !in_solid && is_on_cliff(ground, point)) {
        return Exits::new();
    }
    let is_open = |to: DVec3| {
        !is_raised(ground, point, to)
            && (!ground.crosses_surface(point, to, in_solid)
                || lid.is_some_and(|lid| is_open_over(ground, point, lid, to)))
            && (in_solid || !strands_on_the_way(ground, point, to))
    };
    let (mut reach, farthest) = (config.fringe(), config.tile_size() * if in_solid { MAX_TILES_OUT } else { 1.0 });
    loop {
        match nearest(probe, point, reach, |probe, near| is_open(near.point(probe))) {
            Some(near) if near.cost <= reach || reach >= farthest => {
                return with_other_sides(
                    probe,
                    point,
                    point_at(probe, &near.location(probe)),
                    Way::Out { reach: farthest },
                    wanted,
                    is_open,
                );
            }
            None if reach >= farthest || probe.is_void => return Exits::new(),
            _ => reach = farthest.min(2.0 * reach),
        }
    }
}

/// Where an agent ends up that heads from a settled point for an exit: there, or where it first comes free, if it is led
/// elsewhere from that place. `None` if it first has room where it can reach no ground.
pub fn footing_toward(probe: &mut GroundProbe, point: DVec3, exit: DVec3) -> Option<DVec3> {
    let ground = probe.ground;
    for at in ground_on_the_way(ground, point, exit, FINE_SAMPLING).filter(|&at| !ground.is_crowded(at)) {
        if let Some(first) = anchor(probe, at) {
            return Some(if first.point.xz().distance(exit.xz()) <= ground.config.cell_size { exit } else { at });
        }
        nearest_on_foot(probe, at, at).filter(|way_in| !way_in.is_abandoned(probe, at))?;
    }
    Some(exit)
}

/// The point itself, or the ground at its own height that it is just past the edge of.
fn foothold(ground: GroundQuery, point: DVec3) -> DVec3 {
    let step = ground.config.step + f64::from(height_slack(point.y as f32));
    let rim = || Rims::around(ground, point.xz(), [point.y - step, point.y + step]).nearest();
    if ground.ground(point, step).is_some() { point } else { rim().unwrap_or(point) }
}

/// Whether the ground is too steep for a step up or down from the point. It then crowds the body, and is no obstacle.
fn is_on_cliff(ground: GroundQuery, point: DVec3) -> bool {
    let (config, apart) = (ground.config, 0.25 * ground.config.cell_size);
    let rise = |offset: DVec2, expected: f64, error: f64| {
        ground.surface(point + DVec3::new(offset.x, expected, offset.y), error).map(|height| height - point.y)
    };
    let slope = |axis: DVec2| {
        [1.0, -1.0].into_iter().find_map(|sign| Some(sign * rise(axis * sign * apart, 0.0, config.step)?))
    };
    let Some(gradient) = slope(DVec2::X).zip(slope(DVec2::Y)).map(|slopes| DVec2::from(slopes) / apart) else {
        return false;
    };
    let goes_on = |climb: f64| rise(gradient * climb / gradient.length_squared(), climb, 0.25 * config.step).is_some();
    gradient.length() > config.gradient && [config.step, -config.step].into_iter().any(goes_on)
}

/// Whether the way out crosses a cliff, or first has room at a place that is cut off from its end. An agent would stop there.
fn strands_on_the_way(ground: GroundQuery, point: DVec3, to: DVec3) -> bool {
    let mut on_cliff = 0;
    let strands_at = |at: DVec3| {
        if !ground.is_crowded(at) {
            return Some(at.xz().distance(to.xz()) > ground.config.fringe() || !ground.can_walk_between(at, to));
        }
        on_cliff = if is_on_cliff(ground, at) { on_cliff + 1 } else { 0 };
        (on_cliff == CLIFF_SAMPLES).then_some(true)
    };
    ground_on_the_way(ground, point, to, SAMPLING).find_map(strands_at).unwrap_or(false)
}

/// The places on the way to `to`, this many grid cells apart, that are on the point's own floor.
fn ground_on_the_way(ground: GroundQuery, point: DVec3, to: DVec3, spacing: f64) -> impl Iterator<Item = DVec3> {
    let (config, mut height) = (ground.config, point.y);
    ground.samples_every(spacing, point, to).rev().filter_map(move |place| {
        let at = place.with_y(ground.ground(place.with_y(height), config.step.max(config.cell_size))?);
        // A stone in a chest is no stair to the chest's top.
        if at.y - height > config.lip() && ground.is_roofed(at, at.y + config.step) {
            return None;
        }
        height = at.y;
        Some(at)
    })
}

/// Whether `to` is on top of something that stands on the point's floor.
fn is_raised(ground: GroundQuery, point: DVec3, to: DVec3) -> bool {
    let (step, slack) = (ground.config.step, f64::from(height_slack(point.y as f32)));
    to.y - point.y > step + slack
        && ground.surface_between(to, [point.y - step - slack, to.y - step.max(slack)]).is_some()
}

/// Whether the floor goes on to `to`, and nothing is in the way from on the lid, level to over `to`, and down to it.
fn is_open_over(ground: GroundQuery, point: DVec3, lid: f64, to: DVec3) -> bool {
    let (on_lid, over) = (point.with_y(lid), to.with_y(lid.max(to.y)));
    let has_floor = |t| ground.ground(point.lerp(to, t), ground.config.step.max(ground.config.cell_size)).is_some();
    let [a, b] = [on_lid, over].map(|point| point + DVec3::Y * ground.config.cell_size);
    !ground.blockers.block(a, b, 0.0)
        && !ground.blockers.block(b, ground.knee(to), 0.0)
        && [0.25, 0.5, 0.75].into_iter().all(has_floor)
}

/// Adds those, if they are wanted.
fn with_other_sides(
    probe: &mut GroundProbe,
    point: DVec3,
    first: DVec3,
    way: Way,
    wanted: Wanted,
    accepts: impl Fn(DVec3) -> bool,
) -> Exits {
    let config = probe.ground.config;
    let reach = if let Way::Out { reach } = way { reach } else { config.fringe() };
    let (mut exits, least) = (Exits::from_iter([first]), first.xz().distance(point.xz()));
    let most = least + (least + config.overhang()).min(3.0 * config.overhang());
    if let Wanted::EachPiece(flood) = wanted {
        let (most, mut joined) = (least + 3.0 * config.overhang(), SmallVec::<[u32; 256]>::new());
        exits.clear();
        while exits.len() < exits.inline_size() {
            let is_new =
                |probe: &GroundProbe, near: &Near| !joined.contains(&(near.face as u32)) && accepts(near.point(probe));
            let near = nearest(probe, point, reach.min(most), is_new);
            let Some(near) = near.filter(|near| probe.require_beside(near.face, point.xz(), most + config.cell_size))
            else {
                break;
            };
            exits.push(point_at(probe, &near.location(probe)));
            joined.extend_from_slice(probe.tiles.mesh.flood(near.face, point.xz(), most + config.cell_size, flood));
        }
        return exits;
    } else if matches!(wanted, Wanted::Nearest) {
        return exits;
    }
    let passed = matches!(way, Way::OnFoot).then(|| farther_ends(probe, point, reach.min(most)));
    while exits.len() < exits.inline_size() {
        let is_new_side = |near: &Near| match &passed {
            // On foot each local minimum of distance is a side, since those stay sides as an agent nears them.
            Some(passed) => {
                !passed.iter().any(|&end| near.is_at(end))
                    && exits.iter().all(|exit| exit.xz().distance(near.at) > config.cell_size)
            }
            // A wall's other places lie past the line through its nearest point, and a pillar's within 53 degrees of it.
            None => exits.iter().all(|exit| {
                let (heading, distance) = (*exit - point).xz().normalize_and_length();
                heading.dot(near.at - point.xz()) < (0.6 * distance).min(distance - config.cell_size)
            }),
        };
        let is_wanted =
            |probe: &GroundProbe, near: &Near| near.cost < most && is_new_side(near) && accepts(near.point(probe));
        let Some(near) = nearest(probe, point, reach.min(most), is_wanted) else { break };
        exits.push(point_at(probe, &near.location(probe)));
    }
    exits
}
