//! Portals: the polygons through which free cells open into each other. They are found by clipping a cell's faces
//! down the BSP tree, and are all forgotten at any edit.

use std::ops::Range;

use glam::DVec3;

use super::polytope::Corners;
use super::tree::{BspTree, Node};
use crate::base::NONE;
use crate::flight::obstacles::InflatedObstacles;
use crate::flight::polygon::{ON_PLANE, Polygon};

/// A polygon is left whole once it has been divided this often on its way down, so that a large cell does not have
/// all of its neighbours built.
const MAX_DIVISIONS: u32 = 4;

#[derive(Clone)]
pub struct Portal {
    /// What it leads into.
    pub node: u32,
    /// Whether that is a free cell. If not, the portal stands for smaller ones.
    pub is_into_cell: bool,
    normal: DVec3,
    corners: Range<u32>,
    children: Option<Range<u32>>,
}

/// What has portals.
#[derive(Clone, Copy)]
pub enum PortalOwner {
    Cell(u32),
    /// One that stands for smaller ones.
    Portal(u32),
}

#[derive(Default)]
pub struct Portals {
    portals: Vec<Portal>,
    corners: Vec<DVec3>,
    of_cells: rustc_hash::FxHashMap<u32, Range<u32>>,
    /// Polygons on their way down: the node, the divisions so far, and where the corners start in `pending_corners`.
    pending: Vec<(u32, u32, usize)>,
    pending_corners: Vec<DVec3>,
}

impl Portals {
    #[inline]
    pub fn portal(&self, portal: u32) -> &Portal {
        &self.portals[portal as usize]
    }

    #[inline]
    pub fn polygon(&self, portal: u32) -> Polygon<'_> {
        let Portal { normal, corners, .. } = self.portal(portal);
        Polygon { normal: *normal, corners: &self.corners[corners.start as usize..corners.end as usize] }
    }

    #[inline]
    pub fn known(&self, owner: PortalOwner) -> Option<Range<u32>> {
        match owner {
            PortalOwner::Cell(cell) => self.of_cells.get(&cell).cloned(),
            PortalOwner::Portal(portal) => self.portal(portal).children.clone(),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Portal>() * self.portals.capacity()
            + size_of::<DVec3>() * self.corners.capacity()
            + 16 * self.of_cells.capacity()
    }

    pub fn clear(&mut self) {
        self.portals.clear();
        self.corners.clear();
        self.of_cells.clear();
    }

    pub fn find(&mut self, owner: PortalOwner, tree: &mut BspTree, obstacles: &InflatedObstacles) -> Range<u32> {
        if let Some(known) = self.known(owner) {
            return known;
        }
        let (first, mut corners) = (self.portals.len() as u32, Corners::new());
        match owner {
            PortalOwner::Cell(cell) => {
                let mut index = 0;
                while let Node::Free(shape) = tree.node(cell)
                    && index < shape.face_count()
                {
                    let (face, across) = shape.face(index, &mut corners);
                    if across != NONE {
                        self.push_down(face, across, tree, obstacles);
                    }
                    index += 1;
                }
                self.of_cells.insert(cell, first..self.portals.len() as u32);
            }
            PortalOwner::Portal(portal) => {
                corners.extend_from_slice(self.polygon(portal).corners);
                let Portal { normal, node, .. } = *self.portal(portal);
                self.push_down(Polygon { normal, corners: &corners }, node, tree, obstacles);
                self.portals[portal as usize].children = Some(first..self.portals.len() as u32);
            }
        }
        first..self.portals.len() as u32
    }

    fn push_down(&mut self, face: Polygon, node: u32, tree: &mut BspTree, obstacles: &InflatedObstacles) {
        self.pending.push((node, 0, 0));
        self.pending_corners.extend_from_slice(face.corners);
        while let Some((node, divisions, start)) = self.pending.pop() {
            tree.build(node, obstacles);
            let corners = &self.pending_corners[start..];
            let Node::Split(cut, children) = *tree.node(node) else {
                let is_free = matches!(tree.node(node), Node::Free(_));
                self.finish(start, face.normal, is_free.then_some((node, true)));
                continue;
            };
            let (low, high) = cut.heights(corners);
            if low >= -ON_PLANE || high <= ON_PLANE {
                let is_inside = if low >= -ON_PLANE && high <= ON_PLANE {
                    cut.normal.dot(face.normal) > 0.0
                } else {
                    high > ON_PLANE
                };
                self.pending.push((children[usize::from(is_inside)], divisions, start));
            } else if divisions >= MAX_DIVISIONS {
                self.finish(start, face.normal, Some((node, false)));
            } else {
                let whole = Corners::from_slice(corners);
                self.pending_corners.truncate(start);
                for (side, child) in [(cut.flipped(), children[0]), (cut, children[1])] {
                    self.pending.push((child, divisions + 1, self.pending_corners.len()));
                    side.clip(&whole, |corner, _| self.pending_corners.push(corner));
                }
            }
        }
    }

    /// Makes the last pending polygon a portal into a node, or drops it.
    fn finish(&mut self, start: usize, normal: DVec3, into: Option<(u32, bool)>) {
        let corners = &self.pending_corners[start..];
        if let Some((node, is_into_cell)) = into.filter(|_| Polygon { normal, corners }.has_area()) {
            let first = self.corners.len() as u32;
            self.corners.extend_from_slice(corners);
            self.portals.push(Portal {
                node,
                is_into_cell,
                normal,
                corners: first..self.corners.len() as u32,
                children: None,
            });
        }
        self.pending_corners.truncate(start);
    }
}
