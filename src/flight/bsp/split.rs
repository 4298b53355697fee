//! Classifies a convex region of the BSP tree as free or solid, or chooses the plane that splits it.
//!
//! Only one rule gives up room: a region is solid when all of it lies within the tolerance of one part. So every way
//! that keeps that much more clearance runs through free cells, however the planes are chosen.

use glam::DVec3;
use smallvec::SmallVec;

use crate::flight::part::{ConvexPart, Core};
use crate::flight::polygon::HalfSpace;

/// More parts than this are first divided by a plane between them, which keeps the tree shallow.
pub const MAX_PARTS_TO_CUT: usize = 32;
/// A plane may lie this fraction of a margin nearer a part than its clearance and still keep it out. Faces that are
/// level but for rounding then share one plane.
const PLANE_SLACK: f64 = 0.4;

/// Two parts face each other where the cosine between their normals is under this.
const FACING: f64 = -0.5;
/// Between such parts, this fraction of the tolerance is all that is given up: where a plane parts them, and where they
/// may meet farther on.
const PINCH_IN_SLOT: f64 = 0.06;
const PINCH_IN_WEDGE: f64 = 0.2;

pub enum Classification {
    Free,
    Solid,
    Cut(HalfSpace),
}

/// Whether the part leaves all of the half-space free.
#[inline]
pub fn is_outside(part: &ConvexPart, side: &HalfSpace) -> bool {
    part.beyond(side.normal).offset - PLANE_SLACK * part.margin <= side.offset
}

/// `near` lists the parts that may reach into the region with these corners, the largest last. Some that do not are
/// taken off it.
pub fn classify(corners: &[DVec3], parts: &[ConvexPart], near: &mut Vec<u32>) -> Classification {
    if near
        .iter()
        .rev()
        .any(|&part| contains(&parts[part as usize], corners) && !is_pinched(&parts[part as usize], corners, parts))
    {
        return Classification::Solid;
    }
    if let Some(cut) = (near.len() > MAX_PARTS_TO_CUT).then(|| balancing_plane(corners, parts, near)).flatten() {
        return Classification::Cut(cut);
    }
    while let Some(&part) = near.last() {
        match cut_off(&parts[part as usize], corners) {
            Some(cut) => return Classification::Cut(cut),
            None => near.pop(),
        };
    }
    Classification::Free
}

fn contains(part: &ConvexPart, corners: &[DVec3]) -> bool {
    let most = part.reach + part.tolerance;
    corners.iter().all(|&corner| part.may_be_within(corner, part.tolerance))
        && corners.iter().all(|&corner| part.nearest(corner).distance_squared(corner) <= most * most)
        && flat_cut(part, corners).is_none()
}

/// The flat sides of wall-like parts are followed exactly, which finds tight doors and windows at no great cost.
fn flat_cut(part: &ConvexPart, corners: &[DVec3]) -> Option<HalfSpace> {
    let cut = |directions: &[DVec3]| Some(deepest_cut(part, directions, corners)).filter(|cut| cut.depth > part.margin);
    let cut = match part.core {
        _ if !part.is_wall_like => None,
        Core::Box { .. } => cut(&part.faces()),
        Core::Triangle(_) => cut(&part.faces()).or_else(|| cut(&part.bevels())),
    };
    cut.map(|cut| cut.plane)
}

/// Whether the region has room between the part and another that faces it. Such room may be all that an opening has.
fn is_pinched(part: &ConvexPart, corners: &[DVec3], parts: &[ConvexPart]) -> bool {
    let room = |part: &ConvexPart, point: DVec3| {
        let (normal, distance) = (point - part.nearest(point)).normalize_and_length();
        (distance - part.reach, normal)
    };
    let middle = corners.iter().sum::<DVec3>() / corners.len() as f64;
    let least = (PINCH_IN_SLOT * part.tolerance).max(2.0 * part.margin);
    let width = corners.iter().map(|corner| corner.distance_squared(middle)).fold(0.0, f64::max).sqrt();
    let close: SmallVec<[_; 256]> =
        parts.iter().filter(|other| other.may_be_within(middle, width + other.tolerance)).collect();
    corners.iter().chain([&middle]).any(|&point| {
        let (own, way_out) = room(part, point);
        let faces = |other: &ConvexPart| {
            // A part that faces this one reaches past the point.
            if other.support(way_out) <= way_out.dot(point) - FACING * other.reach
                || !other.may_be_within(point, other.tolerance)
            {
                return false;
            }
            let (room, normal) = room(other, point);
            let is_slot = |across: DVec3| part.beyond(across).offset + other.beyond(-across).offset < 0.0;
            room > 0.0
                && room < other.tolerance
                && normal.dot(way_out) < FACING
                && (own > PINCH_IN_WEDGE * part.tolerance
                    || [way_out, -normal, (way_out - normal).normalize()].into_iter().any(is_slot))
        };
        own > least
            && close.iter().copied().any(faces)
            && !close.iter().rev().any(|other| other.may_be_within(point, 0.0) && room(other, point).0 <= 0.0)
    })
}

/// A plane that leaves some of the region clear of the part. `None` when all of it is clear.
fn cut_off(part: &ConvexPart, corners: &[DVec3]) -> Option<HalfSpace> {
    let is_clear = |gap: f64| gap >= -PLANE_SLACK * part.margin;
    let face = deepest_cut(part, &part.faces(), corners);
    if is_clear(face.gap) {
        return None;
    }
    let bevel = deepest_cut(part, &part.bevels(), corners);
    if is_clear(bevel.gap) || is_apart(part, corners) {
        return None;
    }
    let usual = || [face, bevel].into_iter().find(|cut| cut.depth > part.tolerance).map(|cut| cut.plane);
    flat_cut(part, corners).or_else(usual).or_else(|| {
        let ways_out = corners.iter().map(|&corner| corner - part.nearest(corner));
        let farthest = ways_out.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?;
        Some(part.beyond(farthest.normalize())).filter(|cut| !is_clear(cut.heights(corners).0))
    })
}

#[derive(Clone, Copy)]
struct Cut {
    plane: HalfSpace,
    /// How much of the region lies beyond it.
    depth: f64,
    /// The widest gap between the region and any plane that was tried. It is negative when all of them cut the region.
    gap: f64,
}

/// The best of the planes beyond the part along these directions and their opposites.
fn deepest_cut(part: &ConvexPart, directions: &[DVec3], corners: &[DVec3]) -> Cut {
    let mut best = Cut { plane: HalfSpace { normal: DVec3::Y, offset: 0.0 }, depth: f64::MIN, gap: f64::MIN };
    for &normal in directions {
        let (low, high) = HalfSpace { normal, offset: 0.0 }.heights(corners);
        for (plane, low, high) in [(part.beyond(normal), low, high), (part.beyond(-normal), -high, -low)] {
            best.gap = best.gap.max(low - plane.offset);
            if high - plane.offset > best.depth {
                (best.plane, best.depth) = (plane, high - plane.offset);
            }
        }
    }
    best
}

/// Looks for a plane between the part and the region, by a few steps of Gilbert's method.
fn is_apart(part: &ConvexPart, corners: &[DVec3]) -> bool {
    let mut point = corners.iter().sum::<DVec3>() / corners.len() as f64;
    for _ in 0..6 {
        let nearest = part.nearest(point);
        let (normal, distance) = (point - nearest).normalize_and_length();
        if distance < part.reach + (1.0 - PLANE_SLACK) * part.margin {
            return false;
        }
        let lowest = corners.iter().fold(point, |a, &b| if b.dot(normal) < a.dot(normal) { b } else { a });
        if is_outside(part, &HalfSpace { normal, offset: lowest.dot(normal) }) {
            return true;
        }
        point = part.approach(point, lowest).on_segment;
    }
    false
}

/// A plane across one of the world's axes that leaves far fewer parts on each side.
fn balancing_plane(corners: &[DVec3], parts: &[ConvexPart], near: &[u32]) -> Option<HalfSpace> {
    let near = || near.iter().map(|&part| &parts[part as usize]);
    let mean = near().map(|part| part.span().0 + part.span().1).sum::<DVec3>() / (2 * near().len()) as f64;
    let cuts = DVec3::AXES.into_iter().filter_map(|normal| {
        let cut = HalfSpace { normal, offset: mean.dot(normal) };
        let (low, high) = cut.heights(corners);
        let count = |side: HalfSpace| near().filter(|part| !is_outside(part, &side)).count();
        (low < -1e-3 && high > 1e-3).then(|| (count(cut).max(count(cut.flipped())), cut))
    });
    cuts.min_by_key(|cut| cut.0).filter(|cut| cut.0 * 4 <= near().len() * 3).map(|cut| cut.1)
}
