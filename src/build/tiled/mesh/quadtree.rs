//! Which squares of the XZ plane have tiles.

use glam::{DVec2, IVec2, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::Detour;
use crate::base::limits::MAX_COORDINATE;
use crate::build::tiled::QuadKey;
use crate::build::tiled::config::WalkConfig;
use crate::build::tiled::ground_query::GroundQuery;
use crate::build::tiled::square::TOP_LEVEL;

#[derive(Clone, Copy)]
pub enum Node {
    Split,
    Tile(u32),
}

/// The smallest squares of a rectangle, as the first and the last.
#[derive(Clone, Copy)]
pub struct TileRange(pub [IVec2; 2]);

impl TileRange {
    /// From corners in metres.
    pub fn covering(corners: [DVec2; 2], config: &WalkConfig) -> Self {
        Self(corners.map(|corner| QuadKey::containing(corner, config).index))
    }

    /// As far as the obstacles go, with a margin.
    pub fn of_detour(detour: &Detour, margin: f64, GroundQuery { blockers, config }: GroundQuery) -> Self {
        let (scene, most) = (blockers.space.tree().bounds(), DVec2::splat(MAX_COORDINATE.into()));
        let [first, last] = [scene.low, scene.high].map(|corner| corner.xz().as_dvec2().clamp(-most, most));
        let [low, high] = detour.corners();
        Self::covering([low.max(first).min(most) - margin, high.min(last).max(-most) + margin], config)
    }

    #[inline]
    pub fn meets(self, square: QuadKey) -> bool {
        (self.0[0] >> square.level).cmple(square.index).all() && square.index.cmple(self.0[1] >> square.level).all()
    }

    /// Those of a level that it meets.
    pub fn squares(self, level: u32) -> impl Iterator<Item = QuadKey> {
        let [first, last] = self.0.map(|index| index >> level);
        (first.y..=last.y)
            .flat_map(move |z| (first.x..=last.x).map(move |x| QuadKey { level, index: IVec2::new(x, z) }))
    }
}

/// A square is here only if its parent is, and is split.
#[derive(Default)]
pub struct Quadtree {
    nodes: FxHashMap<QuadKey, Node>,
    tops: Vec<QuadKey>,
}

impl Quadtree {
    #[inline]
    pub fn get(&self, square: QuadKey) -> Option<Node> {
        self.nodes.get(&square).copied()
    }

    /// Splits its ancestors, if they are missing.
    pub fn insert(&mut self, square: QuadKey, node: Node) {
        if self.nodes.insert(square, node).is_none() {
            match square.level {
                TOP_LEVEL => self.tops.push(square),
                level => self.insert(square.ancestor(level + 1), Node::Split),
            }
        }
    }

    /// Takes with it the ancestors that hold nothing else.
    pub fn remove(&mut self, square: QuadKey) {
        self.nodes.remove(&square);
        if square.level == TOP_LEVEL {
            return self.tops.retain(|&top| top != square);
        }
        let parent = square.ancestor(square.level + 1);
        if !parent.quarters().iter().any(|quarter| self.nodes.contains_key(quarter)) {
            self.remove(parent);
        }
    }

    /// Whether `hit` holds for any leaf in the range that `is_wanted`, given as its square and its tile. A missing square
    /// is a leaf with none.
    pub fn any_in(
        &self,
        range: TileRange,
        is_wanted: impl Fn(QuadKey) -> bool,
        mut hit: impl FnMut(QuadKey, Option<u32>) -> bool,
    ) -> bool {
        let differing = (range.0[0] ^ range.0[1]).as_uvec2().max_element();
        let is_wanted = |square| range.meets(square) && is_wanted(square);
        range.squares(TOP_LEVEL.min(u32::BITS - differing.leading_zeros())).any(|mut square| {
            while self.get(square).is_none() && square.level < TOP_LEVEL {
                let parent = square.ancestor(square.level + 1);
                if matches!(self.get(parent), Some(Node::Split)) {
                    break;
                }
                square = parent;
            }
            self.any_under(square, &is_wanted, &mut hit)
        })
    }

    /// For a range that may be far larger than all that is built.
    pub fn tiles_in(&self, range: TileRange, tiles: &mut Vec<u32>) {
        for &top in &self.tops {
            self.any_under(top, &|square| range.meets(square), &mut |_, tile| {
                tiles.extend(tile);
                false
            });
        }
    }

    fn any_under(
        &self,
        square: QuadKey,
        is_wanted: &impl Fn(QuadKey) -> bool,
        hit: &mut impl FnMut(QuadKey, Option<u32>) -> bool,
    ) -> bool {
        is_wanted(square)
            && match self.get(square) {
                None => hit(square, None),
                Some(Node::Tile(tile)) => hit(square, Some(tile)),
                Some(Node::Split) => {
                    square.quarters().into_iter().any(|quarter| self.any_under(quarter, is_wanted, hit))
                }
            }
    }
}
