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
    if near.iter().rev().any(|&piece| swallows(&pieces[piece as usize], corners)) {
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
    // The faces of boxes are followed exactly, which finds tight doors and windows at no great cost.
    let is_box =
        || matches!(piece.core, Core::Block { half, .. } if half.cmpgt(DVec3::ZERO).bitmask().count_ones() > 1);
    corners.iter().all(|&corner| piece.nearest(corner).distance_squared(corner) <= most * most)
        && !(is_box() && deepest_cut(piece, &piece.faces(), corners).2 > piece.margin)
}

/// A plane that leaves some of the part clear of the piece. `None` when all of it is clear.
fn cut_off(piece: &Piece, corners: &[DVec3]) -> Option<HalfSpace> {
    let is_clear = |low: f64| low >= -LEEWAY * piece.margin;
    let face = deepest_cut(piece, &piece.faces(), corners);
    if is_clear(face.1) {
        return None;
    }
    let bevel = deepest_cut(piece, &piece.bevels(), corners);
    if is_clear(bevel.1) || is_apart(piece, corners) {
        return None;
    }
    let least = if matches!(piece.core, Core::Block { .. }) { piece.margin } else { 0.5 * piece.tolerance };
    if face.2 > least {
        return Some(face.0);
    }
    if bevel.2 > piece.tolerance {
        return Some(bevel.0);
    }
    let ways_out = corners.iter().map(|&corner| corner - piece.nearest(corner));
    let farthest = ways_out.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?;
    let cut = piece.beyond(farthest.normalize());
    (!is_clear(cut.heights(corners).0)).then_some(cut)
}

/// Of the planes beyond the piece along these directions and their opposites: the one with most of the part's depth
/// beyond it, the highest of all their least heights, and that depth.
fn deepest_cut(piece: &Piece, directions: &[DVec3], corners: &[DVec3]) -> (HalfSpace, f64, f64) {
    let mut best = (HalfSpace { normal: DVec3::Y, offset: 0.0 }, f64::NEG_INFINITY, f64::NEG_INFINITY);
    for &normal in directions {
        let (low, high) = HalfSpace { normal, offset: 0.0 }.heights(corners);
        for (cut, low, high) in [(piece.beyond(normal), low, high), (piece.beyond(-normal), -high, -low)] {
            best.1 = best.1.max(low - cut.offset);
            if high - cut.offset > best.2 {
                (best.0, best.2) = (cut, high - cut.offset);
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
