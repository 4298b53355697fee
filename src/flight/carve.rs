//! Decides whether a convex part of space is free, is solid, or must be cut, and by which plane.
//!
//! Only one rule gives up room: a part is solid when all of it lies within the tolerance of one piece. So every way
//! that keeps that much more clearance runs through free parts, however the planes are chosen.

use glam::DVec3;

use super::piece::{Core, Piece};
use super::polygon::HalfSpace;

/// More pieces than this are first shared out by a plane between them, which keeps the tree shallow.
const CROWD: usize = 32;
/// A plane may lie this share of a margin nearer a piece than its berth and still keep it out. Faces that are level
/// but for rounding then share one plane.
const LEEWAY: f64 = 0.4;

/// Two pieces face each other where the cosine between their normals is under this.
const FACING: f64 = -0.5;
/// Between such pieces, this share of the tolerance is all that is given up: where a plane parts them, and where they
/// may meet farther on.
const PINCH_IN_SLOT: f64 = 0.06;
const PINCH_IN_WEDGE: f64 = 0.4;

pub enum Verdict {
    Free,
    Solid,
    Cut(HalfSpace),
}

/// Whether the piece leaves all of the half-space free.
#[inline]
pub fn is_outside(piece: &Piece, side: &HalfSpace) -> bool {
    piece.beyond(side.normal).offset - LEEWAY * piece.margin <= side.offset
}

/// `near` lists the pieces that may reach into the part with these corners, the bulkiest last. Some that do not are
/// taken off it.
pub fn carve(corners: &[DVec3], pieces: &[Piece], near: &mut Vec<u32>) -> Verdict {
    if near.iter().rev().any(|&piece| {
        swallows(&pieces[piece as usize], corners) && !is_pinched(&pieces[piece as usize], corners, pieces)
    }) {
        return Verdict::Solid;
    }
    if let Some(cut) = (near.len() > CROWD).then(|| share_out(corners, pieces, near)).flatten() {
        return Verdict::Cut(cut);
    }
    while let Some(&piece) = near.last() {
        match cut_off(&pieces[piece as usize], corners) {
            Some(cut) => return Verdict::Cut(cut),
            None => near.pop(),
        };
    }
    Verdict::Free
}

fn swallows(piece: &Piece, corners: &[DVec3]) -> bool {
    let most = piece.reach + piece.tolerance;
    corners.iter().all(|&corner| piece.may_be_within(corner, piece.tolerance))
        && corners.iter().all(|&corner| piece.nearest(corner).distance_squared(corner) <= most * most)
        && flat_cut(piece, corners).is_none()
}

/// The flat sides of broad pieces are followed exactly, which finds tight doors and windows at no great cost.
fn flat_cut(piece: &Piece, corners: &[DVec3]) -> Option<HalfSpace> {
    let cut =
        |directions: &[DVec3]| Some(deepest_cut(piece, directions, corners)).filter(|cut| cut.depth > piece.margin);
    let cut = match piece.core {
        _ if !piece.is_broad => None,
        Core::Block { .. } => cut(&piece.faces()),
        Core::Triangle(_) => cut(&piece.faces()).or_else(|| cut(&piece.bevels())),
    };
    cut.map(|cut| cut.plane)
}

/// Whether the part has room between the piece and another that faces it. Such room may be all that an opening has.
fn is_pinched(piece: &Piece, corners: &[DVec3], pieces: &[Piece]) -> bool {
    let room = |piece: &Piece, point: DVec3| {
        let (normal, distance) = (point - piece.nearest(point)).normalize_and_length();
        (distance - piece.reach, normal)
    };
    let middle = corners.iter().sum::<DVec3>() / corners.len() as f64;
    let least = (PINCH_IN_SLOT * piece.tolerance).max(2.0 * piece.margin);
    corners.iter().chain([&middle]).any(|&point| {
        let (own, way_out) = room(piece, point);
        let faces = |other: &Piece| {
            // A piece that faces this one reaches past the point.
            if other.support(way_out) <= way_out.dot(point) - FACING * other.reach
                || !other.may_be_within(point, other.tolerance)
            {
                return false;
            }
            let (room, normal) = room(other, point);
            let is_slot = |across: DVec3| piece.beyond(across).offset + other.beyond(-across).offset < 0.0;
            room > 0.0
                && room < other.tolerance
                && normal.dot(way_out) < FACING
                && (own > PINCH_IN_WEDGE * piece.tolerance
                    || [way_out, -normal, (way_out - normal).normalize()].into_iter().any(is_slot))
        };
        own > least
            && pieces.iter().any(faces)
            && !pieces.iter().rev().any(|other| other.may_be_within(point, 0.0) && room(other, point).0 <= 0.0)
    })
}

/// A plane that leaves some of the part clear of the piece. `None` when all of it is clear.
fn cut_off(piece: &Piece, corners: &[DVec3]) -> Option<HalfSpace> {
    let is_clear = |gap: f64| gap >= -LEEWAY * piece.margin;
    let face = deepest_cut(piece, &piece.faces(), corners);
    if is_clear(face.gap) {
        return None;
    }
    let bevel = deepest_cut(piece, &piece.bevels(), corners);
    if is_clear(bevel.gap) || is_apart(piece, corners) {
        return None;
    }
    let usual = || [face, bevel].into_iter().find(|cut| cut.depth > piece.tolerance).map(|cut| cut.plane);
    flat_cut(piece, corners).or_else(usual).or_else(|| {
        let ways_out = corners.iter().map(|&corner| corner - piece.nearest(corner));
        let farthest = ways_out.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?;
        Some(piece.beyond(farthest.normalize())).filter(|cut| !is_clear(cut.heights(corners).0))
    })
}

#[derive(Clone, Copy)]
struct Cut {
    plane: HalfSpace,
    /// How much of the part lies beyond it.
    depth: f64,
    /// The widest gap between the part and any plane that was tried. It is negative when all of them cut the part.
    gap: f64,
}

/// The best of the planes beyond the piece along these directions and their opposites.
fn deepest_cut(piece: &Piece, directions: &[DVec3], corners: &[DVec3]) -> Cut {
    let mut best = Cut { plane: HalfSpace { normal: DVec3::Y, offset: 0.0 }, depth: f64::MIN, gap: f64::MIN };
    for &normal in directions {
        let (low, high) = HalfSpace { normal, offset: 0.0 }.heights(corners);
        for (plane, low, high) in [(piece.beyond(normal), low, high), (piece.beyond(-normal), -high, -low)] {
            best.gap = best.gap.max(low - plane.offset);
            if high - plane.offset > best.depth {
                (best.plane, best.depth) = (plane, high - plane.offset);
            }
        }
    }
    best
}

/// Looks for a plane between the piece and the part, by a few steps of Gilbert's method.
fn is_apart(piece: &Piece, corners: &[DVec3]) -> bool {
    let mut point = corners.iter().sum::<DVec3>() / corners.len() as f64;
    for _ in 0..6 {
        let nearest = piece.nearest(point);
        let (normal, distance) = (point - nearest).normalize_and_length();
        if distance < piece.reach + (1.0 - LEEWAY) * piece.margin {
            return false;
        }
        let lowest = corners.iter().fold(point, |a, &b| if b.dot(normal) < a.dot(normal) { b } else { a });
        if is_outside(piece, &HalfSpace { normal, offset: lowest.dot(normal) }) {
            return true;
        }
        point = piece.approach(point, lowest).on_segment;
    }
    false
}

/// A plane across one of the world's axes that leaves far fewer pieces on each side.
fn share_out(corners: &[DVec3], pieces: &[Piece], near: &[u32]) -> Option<HalfSpace> {
    let near = || near.iter().map(|&piece| &pieces[piece as usize]);
    let mean = near().map(|piece| piece.span().0 + piece.span().1).sum::<DVec3>() / (2 * near().len()) as f64;
    let cuts = DVec3::AXES.into_iter().filter_map(|normal| {
        let cut = HalfSpace { normal, offset: mean.dot(normal) };
        let (low, high) = cut.heights(corners);
        let count = |side: HalfSpace| near().filter(|piece| !is_outside(piece, &side)).count();
        (low < -1e-3 && high > 1e-3).then(|| (count(cut).max(count(cut.flipped())), cut))
    });
    cuts.min_by_key(|cut| cut.0).filter(|cut| cut.0 * 4 <= near().len() * 3).map(|cut| cut.1)
}
