//! Ties a point on the ground to the mesh.
//!
//! The mesh stops a little short of walls and drops, so a point where the walker has room may lie just outside it.

use glam::{DVec2, DVec3, Vec3Swizzles};
use smallvec::SmallVec;

use crate::base::geometry::flat::nearest_on_edge;
use crate::build::tiled::config::{FINE, height_slack, lift};
use crate::build::tiled::edges;
use crate::build::tiled::ground_query::SAMPLING;
use crate::build::tiled::mesh::GroundProbe;
use crate::navmesh::{Edge, MeshLocation};

#[derive(Clone, Copy)]
pub struct Anchor {
    /// It is free.
    pub location: MeshLocation,
    /// The point itself if it counts as in the mesh, and otherwise the location, on the ground.
    pub point: DVec3,
}

/// A location on the exact ground.
#[inline]
pub fn point_at(probe: &GroundProbe, location: &MeshLocation) -> DVec3 {
    lift(location.at, probe.tiles.exact_height(probe.ground, location.face(), location.at))
}

/// A free location next to a place on a wall.
pub fn beside(probe: &GroundProbe, wall: Edge, at: DVec2) -> MeshLocation {
    let (mesh, inset) = (&probe.tiles.mesh, 1e-3 * probe.ground.config.cell_size);
    let [from, to] = mesh.ends(wall);
    let (heading, length) = (to - from).normalize_and_length();
    let foot = from + heading * heading.dot(at - from).min(length - inset).max(inset.min(0.5 * length));
    // In a sharp corner there is less room.
    let found = [1.0, 0.1, 1e-2, 1e-4].into_iter().find_map(|depth| {
        let inside = foot + heading.perp() * (inset * depth);
        mesh.locate_in(mesh.trace(wall.face(), [foot, inside], |_| {}).face, inside).filter(|found| mesh.is_free(found))
    });
    found
        .unwrap_or_else(|| MeshLocation::within(wall.face(), mesh.face(wall.face()).points.iter().sum::<DVec2>() / 3.0))
}

/// The free location whose ground the point is on.
#[inline]
pub fn locate(probe: &mut GroundProbe, point: DVec3) -> Option<MeshLocation> {
    let (tiles, at, reach, mut found) = (probe.tiles, point.xz(), unevenness(probe, point), None);
    let heights = [point.y - reach, point.y + reach];
    tiles.each_face_in([at; 2], heights, |face, is_clear| {
        if let Some(location) = tiles.mesh.locate_in(face, at).filter(|_| is_level(probe, face, point)) {
            found = Some((location, is_clear));
        }
    });
    // Cutting a prop out, however far along a wall, may move that wall by a rounding.
    let rounding = 4.0 * probe.ground.config.cell_size / f64::from(FINE);
    let is_inside =
        |(from, to): (&DVec2, &DVec2)| (to - from).perp_dot(at - from) > rounding * (to - from).abs().element_sum();
    match found {
        Some((location, true)) if edges(&tiles.mesh.face(location.face()).points).all(is_inside) => Some(location),
        _ => probe.require_with_decks(at, 0.0, heights).then_some(found?.0).filter(|found| tiles.mesh.is_free(found)),
    }
}

/// The same where the mesh is known to be whole.
pub fn spot(probe: &GroundProbe, point: DVec3) -> Option<MeshLocation> {
    let (mesh, reach, mut found) = (&probe.tiles.mesh, unevenness(probe, point), None);
    probe.tiles.each_face_in([point.xz(); 2], [point.y - reach, point.y + reach], |face, _| {
        found = found.or_else(|| mesh.locate_in(face, point.xz()).filter(|_| is_level(probe, face, point)));
    });
    found.filter(|found| mesh.is_free(found) && !is_beneath(probe, found, point))
}

#[inline]
fn unevenness(probe: &GroundProbe, point: DVec3) -> f64 {
    let config = probe.ground.config;
    config.step.max(config.gradient * config.cell_size).min(0.6 * config.height)
        + 0.01 * config.height
        + f64::from(height_slack(point.y as f32))
}

#[inline]
fn is_level(probe: &GroundProbe, face: usize, point: DVec3) -> bool {
    let (height, error) = probe.tiles.detail(face).at(point.xz());
    (height - point.y).abs() <= error + unevenness(probe, point)
}

/// Whether a settled point is on a floor under the location's, which a rough height cannot tell.
#[inline]
pub fn is_beneath(probe: &GroundProbe, location: &MeshLocation, point: DVec3) -> bool {
    let (ground, (height, error)) = (probe.ground, probe.tiles.detail(location.face()).at(location.at));
    height + error - point.y > ground.config.step.min(0.5 * ground.config.height)
        && ground.is_roofed(point, height + error)
}

/// For a settled point where the walker has room and can set off.
pub fn anchor(probe: &mut GroundProbe, point: DVec3) -> Option<Anchor> {
    if let Some(location) = locate(probe, point)
        && !is_beneath(probe, &location, point)
    {
        return Some(Anchor { location, point });
    }
    let ground = probe.ground;
    if let Some(location) =
        nearest(probe, point, ground.config.tolerance(point), |_, _| true).map(|near| near.location(probe))
        && is_level(probe, location.face(), lift(location.at, point.y))
        && !is_beneath(probe, &location, point)
    {
        return Some(Anchor { location, point });
    }
    if probe.is_void || ground.is_crowded(point) {
        return None;
    }
    let way_in = nearest_on_foot(probe, point, point)?;
    let location = way_in.near.location(probe);
    let inside = point_at(probe, &location);
    let holds = ground.has_room_between(point, inside) && !way_in.is_abandoned(probe, point);
    holds.then_some(Anchor { location, point: inside })
}

/// A straight way to the mesh from a point outside it.
pub struct WayIn {
    pub near: Near,
    end: DVec3,
    /// The way to a nearer place is only too steep, which it may not be from elsewhere.
    pub has_rival: bool,
}

impl WayIn {
    /// Whether an agent that follows it from `start`, and asks again as it goes, may come to prefer another.
    pub fn is_abandoned(&self, probe: &mut GroundProbe, start: DVec3) -> bool {
        let (ground, config) = (probe.ground, probe.ground.config);
        // Between two samples a climb may be less than at either.
        let max_climb = config.step + config.gradient * SAMPLING * config.cell_size;
        let turns_at = |at: DVec3| {
            let (at, left, mut turns) = (at.with_y(ground.refine(at, 0.0)), at.xz().distance(self.end.xz()), false);
            each_near(probe, at, left, |probe, near| {
                turns = turns
                    || near.at.distance(self.end.xz()) > config.cell_size
                        && ground.climb_between(at, near.point(probe)).is_some_and(|climb| climb <= max_climb);
            });
            turns
        };
        self.has_rival && ground.samples(start, self.end).any(turns_at)
    }
}

/// To the nearest place that can be walked to from `foothold`.
pub fn nearest_on_foot(probe: &mut GroundProbe, point: DVec3, foothold: DVec3) -> Option<WayIn> {
    let (ground, mut best, mut nearest_steep) = (probe.ground, None::<(Near, DVec3)>, f64::INFINITY);
    each_near(probe, point, ground.config.fringe() + foothold.xz().distance(point.xz()), |probe, near| {
        let near = Near { cost: near.at.distance_squared(point.xz()), ..near };
        if best.as_ref().is_none_or(|best| near.precedes(&best.0))
            && let end = near.point(probe)
            && let Some(climb) = ground.climb_between(foothold, end)
        {
            match climb <= ground.config.step {
                true => best = Some((near, end)),
                false => nearest_steep = nearest_steep.min(near.cost),
            }
        }
    });
    best.map(|(near, end)| WayIn { near, end, has_rival: nearest_steep < near.cost })
}

/// The nearest place to some point on one wall, or the place over or under the point.
#[derive(Clone, Copy)]
pub struct Near {
    pub at: DVec2,
    /// In metres.
    pub cost: f64,
    /// With how far it may be off.
    pub height: (f64, f64),
    pub face: usize,
    /// With where it starts.
    wall: Option<(Edge, DVec2)>,
}

impl Near {
    /// Those of a face, with no cost yet. They do not depend on how the ground is cut into triangles.
    #[inline]
    pub fn each_of(probe: &GroundProbe, face: usize, place: DVec2, reach: f64, mut visit: impl FnMut(Self)) {
        let mesh = &probe.tiles.mesh;
        let mut offer = |at, wall| visit(Self { at, cost: 0.0, height: probe.tiles.detail(face).at(at), face, wall });
        if mesh.locate_in(face, place).is_some_and(|location| mesh.is_free(&location)) {
            offer(place, None);
        }
        for wall in mesh.walls_of(face) {
            let [from, to] = mesh.ends(wall);
            let at = nearest_on_edge(from, to, place);
            if at.distance_squared(place) <= reach * reach {
                offer(at, Some((wall, from)));
            }
        }
    }

    /// By cost. Places break ties, so no face's number does.
    #[inline]
    pub fn precedes(&self, other: &Self) -> bool {
        let key = |near: &Self| (near.cost, near.at.to_array(), near.height.0, near.wall.map(|wall| wall.1.to_array()));
        key(self) < key(other)
    }

    pub fn is_at(&self, place: DVec2) -> bool {
        self.at.abs_diff_eq(place, 1e-6)
    }

    pub fn point(&self, probe: &GroundProbe) -> DVec3 {
        lift(self.at, probe.tiles.exact_height(probe.ground, self.face, self.at))
    }

    pub fn location(&self, probe: &GroundProbe) -> MeshLocation {
        match self.wall {
            Some((wall, _)) => beside(probe, wall, self.at),
            None => probe.tiles.mesh.locate_from(self.face, self.at).0,
        }
    }
}

/// Visits the places within `reach` that are no higher or lower than a walk of that length could lead. A step costs
/// nothing, so that the choice does not flicker on stairs, and more than that costs dearly.
fn each_near(probe: &mut GroundProbe, point: DVec3, reach: f64, mut visit: impl FnMut(&GroundProbe, Near)) {
    let (config, place) = (probe.ground.config, point.xz());
    let max_rise =
        |run: f64| config.step + (run + config.cell_size) * config.gradient + f64::from(height_slack(point.y as f32));
    let heights = [-1.0, 1.0].map(|sign| point.y + sign * max_rise(reach));
    if probe.require_with_decks(place, reach, heights) {
        probe.tiles.each_face_in([place - reach, place + reach], heights, |face, _| {
            Near::each_of(probe, face, place, reach, |near| {
                let (run, rise) = (near.at.distance(place), (near.height.0 - point.y).abs() - near.height.1);
                if rise <= max_rise(run) {
                    visit(probe, Near { cost: run + 8.0 * (rise - config.step).max(0.0), ..near });
                }
            });
        });
    }
}

/// The ends of walls that have a nearer place than that end.
pub fn farther_ends(probe: &mut GroundProbe, point: DVec3, reach: f64) -> SmallVec<[DVec2; 32]> {
    let mut farther = SmallVec::new();
    each_near(probe, point, reach, |probe, near| {
        let ends = near.wall.into_iter().flat_map(|(wall, _)| probe.tiles.mesh.ends(wall));
        farther.extend(ends.filter(|&end| !near.is_at(end)));
    });
    farther
}

/// The cheapest of those.
pub fn nearest(
    probe: &mut GroundProbe,
    point: DVec3,
    reach: f64,
    accepts: impl Fn(&GroundProbe, &Near) -> bool,
) -> Option<Near> {
    let mut best = None;
    each_near(probe, point, reach, |probe, near| {
        if best.as_ref().is_none_or(|best| near.precedes(best)) && accepts(probe, &near) {
            best = Some(near);
        }
    });
    best
}
