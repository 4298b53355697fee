//! Fits planes to the floors of a layer, quartering the tile until each is near enough.

use glam::{DMat2, DVec2, DVec3, IVec2, Vec3Swizzles};

use super::config::{TILE, WalkConfig};
use super::height_detail::{HeightDetail, HeightPlane};
use super::layers::Layer;

pub fn detail(layer: &Layer, origin: DVec2, config: &WalkConfig) -> HeightDetail {
    let max_error = config.detail_error() as f32;
    let (mut planes, mut pending) = (vec![HeightPlane::default()], vec![(0, IVec2::ZERO, TILE)]);
    while let Some((index, low, size)) = pending.pop() {
        // A quarter with no floors keeps its parent's plane.
        let Some(patch) = plane(layer, low, low + size) else { continue };
        planes[index] = patch;
        if patch.error > max_error && size > 1 {
            planes[index].quarters = planes.len() as u32;
            for offset in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
                pending.push((planes.len(), low + offset * (size / 2), size / 2));
                planes.push(HeightPlane { error: max_error, ..patch });
            }
        }
    }
    planes.iter_mut().for_each(|plane| plane.gradient /= config.cell_size);
    HeightDetail::planes(origin * config.cell_size, config.tile_size(), planes)
}

/// By least squares, with its gradient over a grid cell.
fn plane(layer: &Layer, low: IVec2, high: IVec2) -> Option<HeightPlane> {
    let (low, high) = (low.max(layer.extent.low), high.min(layer.extent.high));
    if low.cmpgt(high).any() {
        return None;
    }
    let row = |z: i32| layer.heights_along(z, low.x, high.x).map(|(x, height)| (f64::from(x), f64::from(height)));
    let first = (low.y..=high.y).find_map(|z| row(z).next())?.1;
    if (low.y..=high.y).all(|z| row(z).all(|(_, height)| (height - first).abs() < 1e-4)) {
        return Some(HeightPlane { height: first, ..HeightPlane::default() });
    }
    // Sums of x, z and height, and of those times x and times z.
    let (mut count, mut sum, mut by_x, mut by_z) = (0.0, DVec3::ZERO, DVec3::ZERO, DVec3::ZERO);
    for z in low.y..=high.y {
        let (mut floors, mut xs, mut squares, mut heights, mut moments) = (0.0, 0.0, 0.0, 0.0, 0.0);
        for (x, height) in row(z).map(|(x, height)| (x, height - first)) {
            (floors, xs, squares) = (floors + 1.0, xs + x, squares + x * x);
            (heights, moments) = (heights + height, moments + x * height);
        }
        let (z, own) = (f64::from(z), DVec3::new(xs, floors * f64::from(z), heights));
        (count, sum, by_x, by_z) =
            (count + floors, sum + own, by_x + DVec3::new(squares, xs * z, moments), by_z + own * z);
    }
    let mean = sum / count;
    let (by_x, by_z) = (by_x - mean * sum.x, by_z - mean * sum.y);
    // The damping gives floors in one line a plane that is level across it.
    let spread = DMat2::from_cols(by_x.xy(), by_z.xy()) + DMat2::IDENTITY * 1e-3;
    let gradient = spread.inverse() * DVec2::new(by_x.z, by_z.z);
    let (mut below, mut above) = (f64::INFINITY, f64::NEG_INFINITY);
    for z in low.y..=high.y {
        for height in row(z).map(|(x, height)| height - gradient.y * f64::from(z) - gradient.x * x) {
            (below, above) = (if height < below { height } else { below }, if height > above { height } else { above });
        }
    }
    Some(HeightPlane { height: 0.5 * (below + above), gradient, error: (0.5 * (above - below)) as f32, quarters: 0 })
}
