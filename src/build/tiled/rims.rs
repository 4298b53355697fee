//! The ground beside a point that has none under it: the sides of a gap, or the ledge that it has just left.

use glam::{DVec2, DVec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::config::{CRACK, WalkConfig, height_slack};
use super::faces::{Facet, Round, each_face, top_of};
use super::gaps::HEADINGS;
use super::ground_query::GroundQuery;
use crate::base::geometry::Bounds;
use crate::base::geometry::flat::nearest_on_edge;

/// One surface, seen from above.
struct Rim {
    nearest: DVec3,
    /// A triangle, or the axis of a capsule.
    corners: [DVec2; 3],
    radius: f64,
}

/// The surfaces near a place.
pub struct Rims<'a> {
    at: DVec2,
    rims: SmallVec<[Rim; 32]>,
    config: &'a WalkConfig,
}

impl<'a> Rims<'a> {
    /// Those whose nearest point is between two heights.
    pub fn around(ground: GroundQuery<'a>, at: DVec2, [low, high]: [f64; 2]) -> Self {
        let (config, lift) = (ground.config, |at: DVec2, height: f64| DVec3::new(at.x, height, at.y));
        let within = config.overhang().max(2.0 * config.foot());
        let (bounds, mut rims) = (Bounds::new(lift(at - within, low), lift(at + within, high)), SmallVec::new());
        let is_near = |point: &DVec3| (low..=high).contains(&point.y) && point.xz().distance(at) <= within;
        ground.blockers.each_in(&bounds, |_, obstacle| {
            if let Some(round) = Round::of(obstacle) {
                let ([a, b], radius) = (round.ends.map(|end| end.xz()), round.radius);
                let side = nearest_on_edge(a, b, at).move_towards(at, 0.9 * radius);
                let nearest = round.vertical_ray(side).map(|(_, top, _)| lift(side, top)).filter(is_near);
                return rims.extend(nearest.map(|nearest| Rim { nearest, corners: [a, b, b], radius }));
            }
            each_face(obstacle, &bounds, |face| {
                let Some(facet) = Facet::new(face) else { return };
                let nearest = facet.nearest(at);
                if is_near(&nearest)
                    && (!obstacle.is_convex() || top_of(obstacle, nearest.xz(), 1e-6) <= nearest.y + CRACK)
                {
                    rims.push(Rim { nearest, corners: facet.corners, radius: 0.0 });
                }
            });
        });
        Self { at, rims, config }
    }

    /// Of those as near, the highest. Its height is rounded as users will get it.
    pub fn nearest(&self) -> Option<DVec3> {
        let key = |point: &DVec3| ((point.xz().distance(self.at) / CRACK) as u64, -point.y, point.x, point.z);
        let nearest = self.rims.iter().map(|rim| rim.nearest).reduce(|a, b| if key(&b) < key(&a) { b } else { a })?;
        Some(nearest.with_y(f64::from(nearest.y as f32)))
    }

    /// The height of the nearer side, if the place is in a gap by the rule of [`gaps`](super::gaps).
    pub fn gap(&self) -> Option<f64> {
        let (near, foot) = (self.nearest()?, self.config.foot());
        let step = self.config.step + f64::from(height_slack(near.y as f32));
        // The discs stop just short of the place, so that the side of a drop does not touch them all.
        let is_held = |heading: DVec2| {
            let centre = self.at + heading * foot;
            self.rims.iter().filter(|rim| (rim.nearest.y - near.y).abs() <= step).any(|rim| {
                super::edges(&rim.corners)
                    .any(|(&from, &to)| nearest_on_edge(from, to, centre).distance(centre) < 0.999 * foot + rim.radius)
            })
        };
        let headings =
            HEADINGS.map(|heading| heading.as_dvec2()).into_iter().flat_map(|one| [one, one.perp(), -one, -one.perp()]);
        let away = (self.at - near.xz()).normalize_or(DVec2::X);
        [away, DVec2::ZERO].into_iter().chain(headings).all(is_held).then_some(near.y)
    }
}
