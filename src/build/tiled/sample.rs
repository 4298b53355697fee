//! Finds the ground of one tile on its grid.

use super::config::{FINE, WalkConfig};
use super::triangles::{GroundLayer, LayerFrame, Ring, Triangle, triangulate};
use super::{QuadKey, clearance, contours, fit, gaps, layers, simplify, spans, walkable};
use crate::collision::Obstacle;

/// One thread's working memory.
#[derive(Default)]
pub struct Sampler {
    columns: spans::SpanGrid,
    floors: walkable::WalkableSpans,
    gaps: gaps::Gaps,
    clearance: clearance::Clearance,
    layers: layers::Layers,
}

impl Sampler {
    /// `obstacles` are those within the tile's reach.
    pub fn sample(&mut self, tile: QuadKey, obstacles: &[&Obstacle], config: &WalkConfig) -> Vec<GroundLayer> {
        self.sample_with(tile, obstacles, config, triangulate)
    }

    /// Ground that `triangulate` fails on is tried again in halves, down to single squares of the grid, so none is lost.
    fn sample_with(
        &mut self,
        tile: QuadKey,
        obstacles: &[&Obstacle],
        config: &WalkConfig,
        triangulate: impl Fn(&[Ring], &LayerFrame) -> Option<Vec<Triangle>>,
    ) -> Vec<GroundLayer> {
        let Self { columns, floors, gaps, clearance, layers } = self;
        for border in [config.border(), config.widest_border()] {
            columns.fill(tile, border, obstacles, config);
            floors.find(columns, obstacles, config);
            if gaps.close(columns, floors, config) {
                floors.find(columns, obstacles, config);
            }
            if floors.prune(columns.window, config) || border == config.widest_border() {
                break;
            }
        }
        clearance.measure(columns, floors, config);
        let mut built = Vec::new();
        layers.each(floors, clearance, columns.window.border(), |layer| {
            let frame = LayerFrame { corners: [layer.frame.low * FINE, layer.frame.high * FINE], ..tile.frame() };
            let attempt = |contours: &[contours::Contour]| {
                let point = |point: &contours::Point| (point.at * f64::from(FINE)).as_ivec2();
                let rings: Vec<Ring> = contours.iter().map(|contour| contour.iter().map(point).collect()).collect();
                Some((triangulate(&rings, &frame)?, rings))
            };
            let contours = contours::trace(layer);
            let Some((triangles, rings)) = attempt(&simplify::simplify(&contours)).or_else(|| attempt(&contours))
            else {
                return false;
            };
            if !triangles.is_empty() {
                let detail = fit::detail(layer, tile.low(), config);
                built.push(GroundLayer { frame, rings, triangles, heights: detail.range(), detail: detail.into() });
            }
            true
        });
        built
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;
    use crate::api::profile::Profile;
    use crate::collision::Placement;
    use crate::collision::shape::{Pose, Shape};

    #[test]
    fn ground_is_kept_when_its_triangulation_fails() {
        let shapes = [(Shape::cuboid([9.0, 0.5, 9.0]), [0.0, -0.5, 0.0]), (Shape::sphere(1.0), [2.0, 1.0, 2.5])];
        let obstacles = shapes.map(|(shape, at)| {
            let shape = shape.unwrap();
            let placement = Placement::new(&shape.parts()[0].kind, None, Pose::at(at)).unwrap();
            Obstacle::new(&shape.parts()[0], placement, 0, true)
        });
        let config = WalkConfig::new(&Profile::walking(0.3, 1.8));
        let area = |max_points: usize| -> f64 {
            let failing = |rings: &[Ring], frame: &LayerFrame| {
                triangulate(rings, frame).filter(|_| rings.iter().map(Vec::len).sum::<usize>() <= max_points)
            };
            let tile = QuadKey::containing(DVec2::ZERO, &config);
            let layers = Sampler::default().sample_with(tile, &obstacles.each_ref(), &config, failing);
            let triangles = layers.iter().flat_map(|layer| &layer.triangles);
            let corners = triangles.map(|triangle| triangle.points.map(|point| point.as_dvec2() / f64::from(FINE)));
            corners.map(|[a, b, c]| 0.5 * (b - a).perp_dot(c - a)).sum()
        };
        let (whole, in_halves) = (area(usize::MAX), area(5));
        assert!(whole > 2_500.0 && (in_halves / whole - 1.0).abs() < 0.02, "{in_halves} of {whole}");
    }
}
