//! Cuts the outlines of props out of the ground, and makes their decks.

use std::cell::OnceCell;
use std::sync::Arc;

use glam::{DVec2, IVec2};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;

use super::config::{FINE, WalkConfig};
use super::ground_query::GroundQuery;
use super::height_detail::{HeightDetail, HeightPlane};
use super::props::{Deck, Upright};
use super::triangles::{GroundLayer, LayerFrame, Ring, place, triangulate};
use crate::base::Plane;
use crate::build::offset::{GRID, PolygonOffset, clean_hull};
use crate::build::section::{self, Part, Slab};

/// How far an outline's corner may stand beyond the true margin, in grid cells.
const OVERSHOOT: f64 = 0.7;
/// In [`FINE`] places, more than rounding takes from a margin.
const ROUNDING: f64 = 4.0;
/// No point of a ring is farther from its origin, which is what the clipper allows.
const MAX_OFFSET: f64 = (1 << 29) as f64;

/// The layer, less the margins of the props that are in a walker's way on it. `None` if that is all of it.
pub fn cut_props(layer: &Arc<GroundLayer>, props: &[Upright], config: &WalkConfig) -> Option<Arc<GroundLayer>> {
    let mut holes = Vec::new();
    for prop in props {
        let ([lowest, highest], [low, high]) = (prop.blocked_heights(config), layer.heights.map(f64::from));
        let outline = |radius: f64| margin(&prop.core, radius + prop.radius + prop.skin, &layer.frame, config);
        let is_blocked =
            |at: DVec2| matches!(layer.detail.at(at), (height, error) if height > lowest && height - error < highest);
        if low > lowest && high < highest {
            holes.push(outline(config.radius));
        } else if layer.is_open_at(prop.core[0], config.cell_size) {
            holes.extend(is_blocked(prop.core[0]).then(|| outline(config.radius)));
        } else if prop.may_block(layer.heights, config) {
            // On a hill or a stair, the layer may pass it at several heights. Only right under it is that never in doubt.
            let parts = |radius: f64| clip(&layer.rings, &[outline(radius)], OverlayRule::Intersect);
            let at = |point: &IVec2| place(layer.frame.origin + point.as_i64vec2(), config.cell_size);
            let stands_on_layer = OnceCell::new();
            let is_cut = |part: &Vec<Ring>| {
                part[0].iter().map(at).any(is_blocked)
                    || layer.detail.at(at(&part[0][0])).0 > lowest
                        && *stands_on_layer.get_or_init(|| parts(0.0).iter().any(|part| is_blocked(at(&part[0][0]))))
            };
            match parts(config.radius).into_iter().partition::<Vec<_>, _>(is_cut) {
                (cut, kept) if kept.is_empty() && !cut.is_empty() => holes.push(outline(config.radius)),
                (cut, _) => holes.extend(cut.into_iter().flatten()),
            }
        }
    }
    if holes.is_empty() { Some(layer.clone()) } else { subtract(layer, holes).map(Arc::new) }
}

/// The ground on the prop in a slot, less the margins of all that stands over it.
pub fn deck_layer(slot: u32, deck: &Deck, GroundQuery { blockers, config }: GroundQuery) -> Option<GroundLayer> {
    let origin = (deck.outline[0] / config.cell_size).as_i64vec2() * i64::from(FINE);
    let frame = LayerFrame { origin, corners: [IVec2::MIN, IVec2::MAX] };
    let (zone, [low, high], mut holes) = (deck.zone(config), deck.body(config), Vec::new());
    let area = [zone.low, zone.high].map(|corner| Plane::Xz.flatten(corner.as_dvec3()));
    blockers.each_in(&zone, |other, obstacle| {
        let bounds = if obstacle.is_convex() { &obstacle.placement.bounds } else { &zone };
        section::each_part_in(obstacle, Slab { plane: Plane::Xz, low, high }, bounds, |part| {
            if let Part::Convex(points, radius) = part
                && other != slot
            {
                let core = within(clean_hull(points), area, radius);
                holes.extend(
                    (!core.is_empty())
                        .then(|| margin(&core, config.radius + radius + obstacle.placement.skin, &frame, config)),
                );
            }
        });
    });
    // The order of visits depends on earlier edits.
    holes.sort_unstable_by(|a, b| a.iter().map(IVec2::to_array).cmp(b.iter().map(IVec2::to_array)));
    let detail = match deck.error {
        0.0 => HeightDetail::Level { height: f64::from(deck.height as f32), is_exact: true },
        error => {
            let plane = HeightPlane { height: deck.height, error: error as f32, ..HeightPlane::default() };
            HeightDetail::planes(deck.outline[0], 1.0, vec![plane])
        }
    };
    let rings = vec![deck.outline.iter().map(|&at| ring_point(at, &frame, config)).collect()];
    subtract(
        &GroundLayer { frame, rings, triangles: Vec::new(), heights: detail.range(), detail: detail.into() },
        holes,
    )
}

/// Cuts a convex polygon down to what matters within a rectangle, if it reaches far out of it.
fn within(mut core: Vec<DVec2>, [low, high]: [DVec2; 2], radius: f64) -> Vec<DVec2> {
    let (low, high) = (low - radius - 1.0, high + radius + 1.0);
    for (axis, bound, sign) in (0..2).flat_map(|axis| [(axis, low[axis], 1.0), (axis, high[axis], -1.0)]) {
        core = section::clip_polygon(&core, |point: DVec2| (point[axis] - bound) * sign).collect();
    }
    clean_hull(&mut core)
}

/// Holds all within a distance of a convex core.
fn margin(core: &[DVec2], radius: f64, frame: &LayerFrame, config: &WalkConfig) -> Ring {
    let reach = radius + GRID.recip() + ROUNDING * config.cell_size / f64::from(FINE);
    let outline = PolygonOffset::with_overshoot(reach, OVERSHOOT * config.cell_size).round_hull(core);
    outline.iter().map(|point| ring_point(point.as_dvec2() / GRID, frame, config)).collect()
}

fn ring_point(at: DVec2, frame: &LayerFrame, config: &WalkConfig) -> IVec2 {
    let offset = (at * (f64::from(FINE) / config.cell_size)).round() - frame.origin.as_dvec2();
    offset.clamp(DVec2::splat(-MAX_OFFSET), DVec2::splat(MAX_OFFSET)).as_ivec2()
}

fn subtract(layer: &GroundLayer, mut holes: Vec<Ring>) -> Option<GroundLayer> {
    let (frame, detail, heights) = (layer.frame, layer.detail.clone(), layer.heights);
    // Rings that touch can be crossed by a perturbed corner. Holes that are one place on do not touch there.
    let (triangles, rings) = (0..ROUNDING as i32).find_map(|_| {
        let rings: Vec<Ring> = clip(&layer.rings, &holes, OverlayRule::Difference).into_iter().flatten().collect();
        holes.iter_mut().flatten().for_each(|point| *point += IVec2::X);
        Some((triangulate(&rings, &frame)?, rings))
    })?;
    (!triangles.is_empty()).then_some(GroundLayer { frame, rings, triangles, detail, heights })
}

/// Each part is an outer ring and its holes.
pub fn clip(ground: &[Ring], holes: &[Ring], rule: OverlayRule) -> Vec<Vec<Ring>> {
    let mut overlay = Overlay::<i32>::new(ground.iter().chain(holes).map(Vec::len).sum());
    for (rings, kind) in [(ground, ShapeType::Subject), (holes, ShapeType::Clip)] {
        rings.iter().for_each(|ring| overlay.add_path_iter(ring.iter().map(|at| IntPoint::new(at.x, at.y)), kind));
    }
    let ring = |contour: Vec<IntPoint<i32>>| contour.into_iter().map(|at| IVec2::new(at.x, at.y)).collect();
    overlay.overlay(rule, FillRule::NonZero).into_iter().map(|part| part.into_iter().map(ring).collect()).collect()
}
