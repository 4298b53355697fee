//! Tells *props* from the rest of the obstacles. A prop is an upright box or capsule with no ground near the level of
//! its top, such as a crate, a tree or a ferry. It is a plain wall to the floors beside it and its top is an island, so
//! it needs no sampling. That depends on where things are now, and never on what has moved.

use glam::{DVec2, DVec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::config::{WalkConfig, height_slack};
use super::edges;
use super::faces::{Facet, Round, any_face};
use super::ground_query::GroundQuery;
use super::spans::UPRIGHT;
use crate::base::geometry::distance::Triangle;
use crate::base::geometry::{Bounds, flat};
use crate::build::section::clip_polygon;
use crate::collision::Obstacle;
use crate::collision::shape::ShapeKind;

/// In grid cells: how far a box's sides and top may lean, and how wide it may be.
const MAX_LEAN: f64 = 0.25;
const MAX_WIDTH: f64 = (1 << 18) as f64;
/// How far in from its edges, in grid cells, a top is ground.
const DECK_INSET: f64 = 1.0;
/// How many solids and faces may stand over a top. A large one is likely to be walked on, and cut anew at each edit.
const MAX_OVER_DECK: usize = 128;
const MAX_OVER_LARGE_DECK: usize = 16;
/// In square grid cells.
const LARGE_DECK: f64 = 1600.0;

/// A solid that looks the same from above at each height, but for its ends.
pub struct Upright {
    /// Anticlockwise, to be rounded by `radius`. A capsule has one point.
    pub core: SmallVec<[DVec2; 4]>,
    pub radius: f64,
    pub skin: f64,
    /// The heights between which each end lies.
    bottom: [f64; 2],
    top: [f64; 2],
}

/// The ground on a prop's top.
pub struct Deck {
    pub outline: SmallVec<[DVec2; 8]>,
    pub height: f64,
    /// How far the ground may lie from that.
    pub error: f64,
}

impl Upright {
    pub fn of(obstacle: &Obstacle, config: &WalkConfig) -> Option<Self> {
        let (placement, lean) = (&obstacle.placement, MAX_LEAN * config.cell_size);
        let (centre, middle) = (placement.origin.xz(), placement.origin.y);
        let (core, radius, height, end) = match obstacle.shape {
            ShapeKind::Box { half } => {
                let axes = [0, 1, 2].map(|axis| placement.axes.col(axis));
                let up = DVec3::from(axes.map(|axis| axis.y.abs())).max_position();
                let [rise, u, v] = [0, 1, 2].map(|turn| axes[(up + turn) % 3] * half[(up + turn) % 3]);
                let (overhang, spread) = (rise.xz().length(), u.y.abs() + v.y.abs());
                let (u, v) = if u.xz().perp_dot(v.xz()) < 0.0 { (v.xz(), u.xz()) } else { (u.xz(), v.xz()) };
                let mut core = SmallVec::from([centre - u - v, centre + u - v, centre + u + v, centre - u + v]);
                if u.length().min(v.length()) < 1e-4 {
                    core = [centre - u - v, centre + u + v]
                        .into_iter()
                        .take(1 + usize::from((u + v).length() > 2e-4))
                        .collect();
                }
                (2.0 * overhang.max(spread) <= lean).then_some(())?;
                (core, overhang, rise.y.abs() - spread, 2.0 * spread)
            }
            ShapeKind::Round { radius, half_height } => {
                let rise = placement.axes.y_axis * half_height;
                (2.0 * rise.xz().length() <= lean).then_some(())?;
                ([centre].into_iter().collect(), radius + rise.xz().length(), rise.y.abs(), radius)
            }
            _ => return None,
        };
        let (bottom, top) = ([middle - height - end, middle - height], [middle + height, middle + height + end]);
        let slack = 2.0 * f64::from(height_slack(top[1] as f32));
        let is_sound = config.step + config.detail_error() + slack < config.height
            && 2.0 * placement.bounds.half().xz().max_element() <= MAX_WIDTH * config.cell_size;
        is_sound.then_some(Self { core, radius, skin: placement.skin, bottom, top })
    }

    /// The heights of the floors beside it that it is a wall to.
    pub fn blocked_heights(&self, config: &WalkConfig) -> [f64; 2] {
        [self.bottom[0] - config.height, self.top[1] - config.step]
    }

    /// Whether it is a wall to a floor at some height between these.
    pub fn may_block(&self, [low, high]: [f32; 2], config: &WalkConfig) -> bool {
        let [lowest, highest] = self.blocked_heights(config);
        f64::from(high) > lowest && f64::from(low) < highest
    }

    /// Whether the two overlap as seen from above, by separating axes. It errs toward yes.
    pub fn is_near(&self, polygon: &[DVec2], margin: f64) -> bool {
        let extent = |points: &[DVec2], axis: DVec2| {
            let along = points.iter().map(|point| point.dot(axis));
            along.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], at| [low.min(at), high.max(at)])
        };
        let sides = edges(&self.core).chain(edges(polygon)).map(|(from, to)| (to - from).perp());
        [DVec2::X, DVec2::Y].into_iter().chain(sides).all(|axis| {
            let (own, other) = (extent(&self.core, axis), extent(polygon, axis));
            let gap = (own[0] - other[1]).max(other[0] - own[1]);
            gap <= 0.0 || gap <= (margin + self.radius) * axis.length()
        })
    }

    /// `None` if its top is too small to stand on.
    pub fn deck(&self, config: &WalkConfig) -> Option<Deck> {
        let (inset, [low, high]) = (DECK_INSET * config.cell_size, self.top);
        if let [a, b, c, d] = self.core[..] {
            let [(u, width), (v, depth)] = [b - a, d - a].map(DVec2::normalize_and_length);
            let (inset, least) = (inset + self.radius, config.cell_size);
            let outline = [a + (u + v) * inset, b + (v - u) * inset, c - (u + v) * inset, d + (u - v) * inset];
            let deck = Deck { outline: outline[..].into(), height: 0.5 * (low + high), error: 0.5 * (high - low) };
            return (width.min(depth) > 2.0 * inset + least).then_some(deck);
        }
        // The gentle part of a capsule's cap.
        let (ball, secant) = (high - low, (1.0 + config.gradient * config.gradient).sqrt());
        let (reach, error) = (ball * config.gradient / secant - inset, 0.5 * ball * (1.0 - secant.recip()));
        let spokes = [DVec2::X, DVec2::splat(std::f64::consts::FRAC_1_SQRT_2)];
        let spokes = [spokes, spokes.map(DVec2::perp), spokes.map(|spoke| -spoke), spokes.map(|spoke| -spoke.perp())];
        let outline = spokes.as_flattened().iter().map(|spoke| self.core[0] + spoke * reach).collect();
        (self.core.len() == 1 && 2.0 * reach > config.cell_size).then_some(Deck {
            outline,
            height: high - error,
            error,
        })
    }

    /// Where no floor may lie, as two heights and a distance from its sides. One is where a step would lead onto its top.
    /// The other is where its bottom just clears a head, and is too deep for the ground to get across unseen.
    fn bands(&self, config: &WalkConfig) -> [([f64; 2], f64); 2] {
        let slack = 2.0 * f64::from(height_slack(self.top[1].abs().max(self.bottom[0].abs()) as f32));
        let climb = config.step.max(1.25 * config.gradient * config.cell_size);
        let [reach, half] = [climb, 0.5 * climb].map(|depth| depth.max(config.detail_error()) + slack);
        [
            ([self.top[0] - reach, self.top[1] + reach], config.gap() + 0.1 * config.cell_size + self.skin),
            ([self.bottom[0] - config.height - half, self.bottom[1] - config.height + half], zone_margin(config)),
        ]
    }

    fn has_floor_near(&self, other: &Obstacle, (zone, margin): (&Bounds, f64), config: &WalkConfig) -> bool {
        let [low, high] = [zone.low.y, zone.high.y].map(f64::from);
        if let Some(Round { ends: [a, b], radius }) = Round::of(other) {
            let equator = if a.xz().distance(b.xz()) < config.cell_size { a.y.max(b.y) } else { a.y.min(b.y) };
            return equator <= high && a.y.max(b.y) + radius >= low && self.is_near(&[a.xz(), b.xz()], margin + radius);
        }
        let (is_box, centre) = (matches!(other.shape, ShapeKind::Box { .. }), other.placement.origin);
        let is_floor = |facet: Facet| {
            facet.gradient.length() <= UPRIGHT.max(config.gradient)
                && !(is_box && facet.plane_height(centre.xz()) < centre.y - 1e-6)
        };
        any_face(other, zone, |face: &Triangle| {
            let is_level = face.iter().any(|corner| corner.y <= high) && face.iter().any(|corner| corner.y >= low);
            is_level && Facet::new(face).is_some_and(is_floor) && {
                let under: SmallVec<[DVec3; 4]> = clip_polygon(face, |corner| high - corner.y).collect();
                let within: SmallVec<[DVec2; 5]> =
                    clip_polygon(&under, |corner| corner.y - low).map(|corner| corner.xz()).collect();
                self.is_near(&within, margin)
            }
        })
    }
}

impl Deck {
    /// Holds all that is in a walker's way on it.
    pub fn zone(&self, config: &WalkConfig) -> Bounds {
        let (low, high) = (
            self.outline.iter().fold(DVec2::INFINITY, |low, &at| low.min(at)),
            self.outline.iter().fold(DVec2::NEG_INFINITY, |high, &at| high.max(at)),
        );
        let (margin, [knee, head]) = (config.radius + config.cell_size, self.body(config));
        Bounds::new((low - margin).extend(knee).xzy(), (high + margin).extend(head).xzy())
    }

    /// The heights between which something is in the way.
    pub fn body(&self, config: &WalkConfig) -> [f64; 2] {
        let slack = f64::from(height_slack(self.height as f32));
        [self.height + self.error + config.step + slack, self.height + config.height - slack]
    }

    fn is_crowded(&self, own: u32, GroundQuery { blockers, config }: GroundQuery) -> bool {
        let area = (self.outline[1] - self.outline[0]).perp_dot(self.outline[2] - self.outline[1]);
        let is_large = area > LARGE_DECK * config.cell_size * config.cell_size;
        let (zone, mut room) = (self.zone(config), if is_large { MAX_OVER_LARGE_DECK } else { MAX_OVER_DECK } + 1);
        let mut is_full = || {
            room -= 1;
            room == 0
        };
        blockers.space.tree().any_in(&zone, |slot| match blockers.get(slot).filter(|_| slot != own) {
            None => false,
            Some(Obstacle { shape: ShapeKind::Outline { .. }, .. }) => true,
            Some(other) if other.is_convex() => is_full(),
            Some(other) => any_face(other, &zone, |_| is_full()),
        })
    }
}

/// How far past a prop's sides the ground decides that it is one.
fn zone_margin(config: &WalkConfig) -> f64 {
    config.sampled_radius + 3.0 * config.cell_size
}

fn is_prop(slot: u32, obstacle: &Obstacle, ground: GroundQuery) -> bool {
    let GroundQuery { blockers, config } = ground;
    let Some(upright) = Upright::of(obstacle, config) else { return false };
    let is_clear = |([low, high], margin): ([f64; 2], f64)| {
        let near = obstacle.placement.bounds.grown(margin);
        let zone = Bounds::new(near.low.as_dvec3().with_y(low), near.high.as_dvec3().with_y(high));
        !blockers.space.tree().any_in(&zone, |other| {
            other != slot
                && blockers.get(other).is_some_and(|other| upright.has_floor_near(other, (&zone, margin), config))
        })
    };
    upright.deck(config).is_none_or(|deck| deck.error <= config.detail_error() && !deck.is_crowded(slot, ground))
        && upright.bands(config).into_iter().all(is_clear)
}

/// By slot, whether each obstacle that has been looked at is a prop.
#[derive(Default)]
pub struct Props(Vec<Option<bool>>);

impl Props {
    #[inline]
    pub fn known(&self, slot: u32) -> Option<bool> {
        self.0.get(slot as usize).copied().flatten()
    }

    pub fn classify(&mut self, slot: u32, obstacle: &Obstacle, ground: GroundQuery) -> bool {
        self.0.resize(self.0.len().max(slot as usize + 1), None);
        *self.0[slot as usize].get_or_insert_with(|| is_prop(slot, obstacle, ground))
    }

    pub fn forget(&mut self, slot: u32) -> Option<bool> {
        self.0.get_mut(slot as usize)?.take()
    }

    /// What an obstacle must touch for one with these bounds to decide whether it is a prop.
    pub fn influence(bounds: &Bounds, config: &WalkConfig) -> Bounds {
        let rise = config.height + 2.0 * (config.step + config.gradient * config.cell_size + config.cell_size) + 0.2;
        let margin = DVec3::splat(zone_margin(config) + 1e-3).with_y(rise);
        Bounds::new(bounds.low.as_dvec3() - margin, bounds.high.as_dvec3() + margin)
    }

    /// Holds the outline of a prop with these bounds, with the plane as XY.
    pub fn outline_bounds(bounds: &Bounds, config: &WalkConfig) -> Bounds {
        let margin = config.radius + 1.25 * config.cell_size;
        flat::bounds(bounds.low.xz().as_dvec2() - margin, bounds.high.xz().as_dvec2() + margin)
    }
}
