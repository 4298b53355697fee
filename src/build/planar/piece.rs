//! A convex part of an obstacle's section, or a row of tiles, with its margin.

use glam::{DVec2, I64Vec2, IVec2};

use super::core::Core;
use super::tile::Tile;
use crate::base::geometry::{Bounds, flat};
use crate::build::offset::{GRID, PolygonOffset, clean_hull, clean_line};
use crate::build::section::{self, BORDER, Part, Slab};
use crate::collision::Obstacle;
use crate::collision::shape::ShapeKind;
use crate::navmesh::Wall;

/// How one profile's obstacles are cut and grown.
#[derive(Clone, Copy)]
pub struct Inflation {
    pub slab: Slab,
    pub radius: f64,
    /// In grid units. Each one moves every crossing.
    pub extra_skin: u32,
}

pub struct InflatedPolygon {
    /// Where the agent's centre may not go: the core, its rounding, the radius and a skin. Anticlockwise.
    pub polygon: Box<[IVec2]>,
    /// Of the polygon, with the plane as XY.
    pub bounds: Bounds,
    /// The exposed stretches of the polygon's edges, with the index of the edge.
    pub walls: Vec<(u32, Wall)>,
    source: Source,
}

enum Source {
    Part { obstacle: u32, points: Box<[DVec2]>, convex_radius: f64, skin: f64 },
    Row(Box<[Tile]>),
}

/// Whether a point lies at least about a distance to the left of an edge.
#[inline]
pub fn is_left_by(distance: f64, [from, to]: [DVec2; 2], point: DVec2) -> bool {
    (to - from).perp_dot(point - from) >= distance * (to - from).abs().max_element()
}

impl InflatedPolygon {
    fn new(polygon: Vec<IVec2>, source: Source) -> Self {
        let (low, high) =
            polygon.iter().fold((IVec2::MAX, IVec2::MIN), |(low, high), &point| (low.min(point), high.max(point)));
        let bounds = flat::bounds(low.as_dvec2() / GRID, high.as_dvec2() / GRID);
        Self { polygon: polygon.into(), bounds, walls: Vec::new(), source }
    }

    /// The four sides of the border. They belong to no obstacle, and no query comes near them.
    pub fn border() -> impl Iterator<Item = Self> {
        let (inner, outer) = ((BORDER * GRID) as i32, ((BORDER + 5_000.0) * GRID) as i32);
        [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].into_iter().map(move |out| {
            let corners = [(inner, -outer), (outer, -outer), (outer, outer), (inner, outer)];
            Self::new(corners.map(|(far, aside)| out * far + out.perp() * aside).to_vec(), Source::Row([].into()))
        })
    }

    pub fn tiles(&self) -> &[Tile] {
        if let Source::Row(tiles) = &self.source { tiles } else { &[] }
    }

    /// Each edge's index and ends.
    pub fn edges(&self) -> impl Iterator<Item = (u32, [IVec2; 2])> {
        (0..).zip(self.polygon.iter().zip(self.polygon.iter().cycle().skip(1)).map(|(&from, &to)| [from, to]))
    }

    /// Whether `hit` holds for any true shape in it that may be within the margin of a segment.
    #[inline]
    pub fn any_core(&self, a: DVec2, b: DVec2, hit: &mut impl FnMut(Core) -> bool) -> bool {
        match &self.source {
            &Source::Part { obstacle, ref points, convex_radius, skin } => {
                hit(Core { obstacle, points, convex_radius, skin })
            }
            Source::Row(tiles) => {
                let margin = tiles.first().map_or(0.0, |first| first.low.x - f64::from(self.bounds.low.x) + 1e-3);
                let first = tiles.partition_point(|tile| tile.high.x + margin < a.x.min(b.x));
                tiles[first..].iter().take_while(|tile| tile.low.x - margin <= a.x.max(b.x)).any(|tile| {
                    hit(Core {
                        obstacle: tile.slot,
                        points: &tile.corners(),
                        convex_radius: 0.0,
                        skin: tile.skin.into(),
                    })
                })
            }
        }
    }

    /// Whether the polygon holds a point once its edges are moved out by about a distance.
    pub fn is_within(&self, distance: f64, point: DVec2) -> bool {
        self.edges().all(|(_, ends)| is_left_by(-distance, ends.map(|end| end.as_dvec2() / GRID), point))
    }

    /// Whether a point of either polygon lies on the other's boundary.
    pub fn grazes(&self, other: &Self) -> bool {
        let is_on_boundary = |point: IVec2, piece: &Self| {
            let depth = |(_, ends): (u32, [IVec2; 2])| {
                let [from, to] = ends.map(I64Vec2::from);
                (to - from).perp_dot(I64Vec2::from(point) - from)
            };
            let at = point.as_dvec2() / GRID;
            piece.bounds.overlaps(&flat::bounds(at, at))
                && piece.edges().map(depth).try_fold(1, |least, depth| (depth >= 0).then(|| depth.min(least)))
                    == Some(0)
        };
        [(self, other), (other, self)].iter().any(|(a, b)| a.polygon.iter().any(|&point| is_on_boundary(point, b)))
    }
}

impl Inflation {
    /// `None` unless the obstacle is a tile in the slab.
    pub fn tile(&self, slot: u32, obstacle: &Obstacle) -> Option<Tile> {
        Tile::of(slot, obstacle, self.slab, self.skin(obstacle))
    }

    /// The row is not empty.
    pub fn row(&self, tiles: &[Tile]) -> InflatedPolygon {
        let whole = Tile { high: tiles[tiles.len() - 1].high, ..tiles[0] };
        let polygon = PolygonOffset::new(self.radius, whole.skin.into()).round_hull(&whole.corners());
        InflatedPolygon::new(polygon, Source::Row(tiles.into()))
    }

    pub fn each_piece(&self, slot: u32, obstacle: &Obstacle, mut visit: impl FnMut(InflatedPolygon)) {
        if let Some(tile) = self.tile(slot, obstacle) {
            return visit(self.row(&[tile]));
        }
        let (radius, skin) = (self.radius, self.skin(obstacle));
        let mut add = |core: &[DVec2], convex_radius, polygon| {
            visit(InflatedPolygon::new(
                polygon,
                Source::Part { obstacle: slot, points: core.into(), convex_radius, skin },
            ));
        };
        section::each_part(obstacle, self.slab, |part| match part {
            Part::Convex(points, _) if points.is_empty() => {}
            Part::Convex(points, convex_radius) => {
                let core = clean_hull(points);
                add(&core, convex_radius, PolygonOffset::new(radius + convex_radius, skin).round_hull(&core));
            }
            Part::Line { points, closed, convex_radius } => {
                clean_line(points, closed);
                let (margin, count) = (PolygonOffset::new(radius + convex_radius, skin), points.len());
                if count <= 2 {
                    return add(points, convex_radius, margin.round_hull(points));
                }
                // Indices run from `count`, so that the point before the first has one too.
                let point =
                    |index: usize| (closed || (count..2 * count).contains(&index)).then(|| points[index % count]);
                for index in count..2 * count {
                    if let (Some(from), Some(to)) = (point(index), point(index + 1)) {
                        add(
                            &[from, to],
                            convex_radius,
                            margin.round_edge(point(index - 1), from, to, point(index + 2)),
                        );
                    }
                }
            }
        });
    }

    /// Holds, with the plane as XY, the pieces of an obstacle with these bounds. The extra is for skins and for arcs'
    /// corners.
    #[inline]
    pub fn flat_bounds(&self, bounds: &Bounds) -> Bounds {
        let [low, high] = [bounds.low, bounds.high].map(|corner| self.slab.plane.flatten(corner.as_dvec3()));
        let margin = self.radius + 0.01 + 4e-6 * low.abs().max(high.abs()).max_element();
        flat::bounds(low - margin, high + margin)
    }

    /// Four f32 steps at the obstacle's distance from the origin, and at least two grid units. It grows by doubling, so
    /// that neighbouring tiles get the same skin and their edges stay in line.
    fn skin(&self, obstacle: &Obstacle) -> f64 {
        let (placement, plane) = (&obstacle.placement, self.slab.plane);
        let reach = match obstacle.shape {
            ShapeKind::Outline { .. } => {
                plane.flatten(placement.origin).abs().max_element() + f64::from(obstacle.shape.bounds().extent())
            }
            _ => {
                let farthest =
                    placement.bounds.low.abs().max(placement.bounds.high.abs()).as_dvec3().max(placement.origin.abs());
                plane.flatten(farthest).max_element()
            }
        };
        f64::from(2 * ((reach / 1024.0).ceil() as u32).next_power_of_two() + self.extra_skin) / GRID
    }
}
