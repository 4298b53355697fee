//! A grid of heights, whose triangles are made when needed.

use std::ops::Range;

use glam::{DVec2, DVec3, IVec2};

use crate::base::bvh::{Bvh, Ray};
use crate::base::error::{Error, Result};
use crate::base::geometry::Bounds;
use crate::base::geometry::distance::{Triangle, segment_meets_box};
use crate::base::limits::{MAX_COORDINATE, MAX_HEIGHT_SAMPLES, check_coordinates, check_count, check_size};

/// The tree holds square blocks of this many cells a side, which keeps it smaller than the heights.
const BLOCK: usize = 4;

pub struct HeightField {
    grid: Grid,
    tree: Bvh,
    bounds: Bounds,
}

struct Grid {
    /// Samples along X, and along Z.
    columns: usize,
    rows: usize,
    spacing: DVec2,
    heights: Vec<f32>,
    holes: Vec<bool>,
}

impl Grid {
    #[inline]
    fn sample(&self, column: usize, row: usize) -> DVec3 {
        let height = self.heights[row * self.columns + column];
        DVec3::new(column as f64 * self.spacing.x, height.into(), row as f64 * self.spacing.y)
    }

    /// Round a cell from its lowest X and Z, along X first.
    #[inline]
    fn cell_heights(&self, column: usize, row: usize) -> [f64; 4] {
        let first = row * self.columns + column;
        [first, first + 1, first + self.columns + 1, first + self.columns].map(|index| self.heights[index].into())
    }

    fn blocks_across(&self) -> usize {
        (self.columns - 1).div_ceil(BLOCK)
    }

    /// The columns and the rows of a block's cells.
    #[inline]
    fn cells(&self, block: u32) -> (Range<usize>, Range<usize>) {
        let (column, row) =
            (block as usize % self.blocks_across() * BLOCK, block as usize / self.blocks_across() * BLOCK);
        (column..(column + BLOCK).min(self.columns - 1), row..(row + BLOCK).min(self.rows - 1))
    }

    fn block_bounds(&self, block: u32) -> Bounds {
        let (columns, rows) = self.cells(block);
        let samples =
            (rows.start..=rows.end).flat_map(|row| (columns.start..=columns.end).map(move |column| (column, row)));
        Bounds::of_points(samples.map(|(column, row)| self.sample(column, row).as_vec3())).grown(0.0)
    }

    #[inline]
    fn is_hole(&self, column: usize, row: usize) -> bool {
        self.holes.get(row * (self.columns - 1) + column) == Some(&true)
    }

    /// Whether `hit` holds for a triangle of any cell whose centre and half extents are `near`.
    #[inline]
    fn any_in_block(
        &self,
        block: u32,
        near: impl Fn(DVec3, DVec3) -> bool,
        hit: &mut impl FnMut(&Triangle) -> bool,
    ) -> bool {
        let (columns, mut rows) = self.cells(block);
        rows.any(|row| {
            columns.clone().any(|column| {
                let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, z)| self.sample(column + x, row + z));
                let (low, high) = (a.with_y(a.y.min(b.y).min(c.y.min(d.y))), c.with_y(a.y.max(b.y).max(c.y.max(d.y))));
                near((low + high) * 0.5, (high - low) * 0.5)
                    && !self.is_hole(column, row)
                    && (hit(&[a, b, c]) || hit(&[a, c, d]))
            })
        })
    }
}

impl HeightField {
    pub fn new(size: [f32; 2], columns: usize, heights: &[f32], holes: &[bool]) -> Result<Self> {
        size.iter().try_for_each(|&side| check_size("size", side, MAX_COORDINATE))?;
        check_count("heights", heights.len(), MAX_HEIGHT_SAMPLES)?;
        if columns < 2 || !heights.len().is_multiple_of(columns) || heights.len() / columns < 2 {
            let cause = format!("must be whole rows, at least 2 by 2, but has {} in rows of {columns}", heights.len());
            return Err(Error::invalid("heights", cause));
        }
        let rows = heights.len() / columns;
        let cells = (columns - 1) * (rows - 1);
        if !holes.is_empty() && holes.len() != cells {
            return Err(Error::invalid("holes", format!("must have none or {cells} entries, but has {}", holes.len())));
        }
        check_coordinates("heights", heights)?;
        let spacing = DVec2::new(f64::from(size[0]) / (columns - 1) as f64, f64::from(size[1]) / (rows - 1) as f64);
        let grid = Grid { columns, rows, spacing, heights: heights.to_vec(), holes: holes.to_vec() };
        let blocks = (grid.blocks_across() * (rows - 1).div_ceil(BLOCK)) as u32;
        let tree = Bvh::new((0..blocks).map(|block| (block, grid.block_bounds(block))));
        Ok(Self { bounds: tree.bounds(), grid, tree })
    }

    pub fn cell_count(&self) -> usize {
        self.cells().element_product() as usize
    }

    /// How many there are along X and along Z.
    pub fn cells(&self) -> IVec2 {
        IVec2::new(self.grid.columns as i32, self.grid.rows as i32) - 1
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Whether `hit` holds for any triangle that may lie within `reach` of the segment.
    pub fn any_along(&self, a: DVec3, b: DVec3, reach: f64, mut hit: impl FnMut(&Triangle) -> bool) -> bool {
        let (middle, half_delta) = ((a + b) * 0.5, (b - a) * 0.5);
        let near = |centre: DVec3, half: DVec3| segment_meets_box(middle - centre, half_delta, half + reach);
        self.tree.any_along(&Ray::new(a, b, DVec3::splat(reach)), |block| self.grid.any_in_block(block, near, &mut hit))
    }

    /// Whether `hit` holds for a triangle of any cell that overlaps `bounds`.
    pub fn any_in(&self, bounds: &Bounds, mut hit: impl FnMut(&Triangle) -> bool) -> bool {
        let (middle, reach) = (bounds.centre(), bounds.half());
        let near = |centre: DVec3, half: DVec3| (middle - centre).abs().cmple(half + reach).all();
        self.tree.any_in(bounds, |block| self.grid.any_in_block(block, near, &mut hit))
    }

    /// Between samples, along X and along Z.
    pub fn spacing(&self) -> DVec2 {
        self.grid.spacing
    }

    /// Whether a column and a row are those of a cell that is no hole.
    #[inline]
    pub fn has_cell(&self, cell: IVec2) -> bool {
        let (grid, column, row) = (&self.grid, cell.x as usize, cell.y as usize);
        column < grid.columns - 1
            && row < grid.rows - 1
            && grid.spacing.min_element() > 0.0
            && !grid.is_hole(column, row)
    }

    /// At a place given in columns and rows.
    #[inline]
    pub fn height_at(&self, place: DVec2) -> f64 {
        let (column, row) = ((place.x as usize).min(self.grid.columns - 2), (place.y as usize).min(self.grid.rows - 2));
        let [a, b, c, d] = self.grid.cell_heights(column, row);
        let (x, z) = (place.x - column as f64, place.y - row as f64);
        if x >= z { a + (b - a) * x + (c - b) * z } else { a + (d - a) * z + (c - d) * x }
    }

    /// Whether it covers a rectangle given in columns and rows, with no hole and no gradient above `most`.
    pub fn is_gentle(&self, low: DVec2, high: DVec2, most: f64) -> bool {
        let (grid, inverse) = (&self.grid, self.grid.spacing.recip());
        let is_gentle = |column, row| {
            let [a, b, c, d] = grid.cell_heights(column, row);
            let rises = [DVec2::new(b - a, c - b), DVec2::new(c - d, d - a)];
            !grid.is_hole(column, row) && rises.iter().all(|&rise| (rise * inverse).length_squared() <= most * most)
        };
        low.cmpge(DVec2::ZERO).all()
            && high.cmplt(DVec2::new((grid.columns - 1) as f64, (grid.rows - 1) as f64)).all()
            && (low.y as usize..=high.y as usize)
                .all(|row| (low.x as usize..=high.x as usize).all(|column| is_gentle(column, row)))
    }

    pub fn each_in(&self, bounds: &Bounds, visit: impl FnMut(&Triangle)) {
        self.each_patch_in(bounds, |_| false, visit);
    }

    /// As [`each_in`](Self::each_in), but first offers `take` the bounds of each block that has no holes, and leaves
    /// out the triangles of a block that it takes.
    pub fn each_patch_in(
        &self,
        bounds: &Bounds,
        mut take: impl FnMut(&Bounds) -> bool,
        mut visit: impl FnMut(&Triangle),
    ) {
        let (middle, reach) = (bounds.centre(), bounds.half());
        let near = |centre: DVec3, half: DVec3| (middle - centre).abs().cmple(half + reach).all();
        self.tree.each_in(bounds, |block| {
            let (columns, mut rows) = self.grid.cells(block);
            let whole = rows.all(|row| columns.clone().all(|column| !self.grid.is_hole(column, row)));
            if !(whole && take(&self.grid.block_bounds(block))) {
                self.grid.any_in_block(block, near, &mut |triangle| {
                    visit(triangle);
                    false
                });
            }
        });
    }
}
