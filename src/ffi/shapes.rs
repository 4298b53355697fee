//! Making and destroying shapes.

use super::geometry::{NaviVec2, NaviVec3};
use super::pointers::{Out, read, slice};
use super::registry;
use super::status::{Failure, NaviStatus, Result, guard};
use crate::limits::{MAX_HEIGHT_SAMPLES, MAX_MESH_VERTICES, MAX_OUTLINE_POINTS};
use crate::{Plane, Point, Shape};

/// An immutable shape that any number of obstacles, in any worlds, can share.
pub type NaviShape = u64;

/// The points of a polygon or a chain are (x, z), and it is endless along Y.
pub const NAVI_PLANE_XZ: u32 = 0;
/// The points of a polygon or a chain are (x, y), and it is endless along Z.
pub const NAVI_PLANE_XY: u32 = 1;

/// # Safety
/// `shape` is null or may be written.
unsafe fn create(shape: *mut NaviShape, make: impl FnOnce() -> Result<Shape>) -> NaviStatus {
    // SAFETY: the same contract.
    guard(|| unsafe { Out::new("shape", shape) }?.write(registry::add_shape(make()?)))
}

fn plane_of(plane: u32) -> Result<Plane> {
    match plane {
        NAVI_PLANE_XZ => Ok(Plane::Xz),
        NAVI_PLANE_XY => Ok(Plane::Xy),
        other => Err(Failure::invalid("plane", format_args!("must be one of NAVI_PLANE_*, but is {other}"))),
    }
}

fn split_rings<'a>(mut points: &'a [[f32; 2]], sizes: &[u32]) -> Result<Vec<&'a [[f32; 2]]>> {
    if sizes.is_empty() {
        return Ok(vec![points]);
    }
    let (total, count) = (sizes.iter().map(|&size| u64::from(size)).sum::<u64>(), points.len());
    if total != count as u64 {
        return Err(Failure::invalid("ring_sizes", format_args!("add up to {total}, but there are {count} points")));
    }
    Ok(sizes.iter().filter_map(|&size| points.split_off(..size as usize)).collect())
}

/// Makes a solid box. A half extent may be 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_shape_create_box(half_extents: *const NaviVec3, shape: *mut NaviShape) -> NaviStatus {
    // SAFETY: the header's contract.
    unsafe { create(shape, || Ok(Shape::cuboid(read("half_extents", half_extents)?.into())?)) }
}

/// Makes a solid sphere.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_shape_create_sphere(radius: f32, shape: *mut NaviShape) -> NaviStatus {
    // SAFETY: the header's contract.
    unsafe { create(shape, || Ok(Shape::sphere(radius)?)) }
}

/// Makes a solid capsule along local Y, from `-half_height` to `half_height`, caps not counted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_shape_create_capsule(radius: f32, half_height: f32, shape: *mut NaviShape) -> NaviStatus {
    // SAFETY: the header's contract.
    unsafe { create(shape, || Ok(Shape::capsule(radius, half_height)?)) }
}

/// Makes the solid convex hull of the points, which may be flat.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_shape_create_convex(
    points: *const NaviVec3,
    point_count: u32,
    shape: *mut NaviShape,
) -> NaviStatus {
    // SAFETY: the header's contract. A `NaviVec3` is laid out as a `Point`.
    unsafe {
        create(shape, || Ok(Shape::convex(slice("points", points.cast::<Point>(), point_count, MAX_OUTLINE_POINTS)?)?))
    }
}

/// Makes a two-sided surface with no inside. `triangles` has `index_count` indices into `vertices`, three for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_shape_create_mesh(
    vertices: *const NaviVec3,
    vertex_count: u32,
    triangles: *const u32,
    index_count: u32,
    shape: *mut NaviShape,
) -> NaviStatus {
    // SAFETY: the header's contract. A `NaviVec3` is laid out as a `Point`.
    unsafe {
        create(shape, || {
            let vertices = slice("vertices", vertices.cast::<Point>(), vertex_count, MAX_MESH_VERTICES)?;
            let triangles = slice("triangles", triangles.cast::<[u32; 3]>(), index_count / 3, MAX_MESH_VERTICES)?;
            if !index_count.is_multiple_of(3) {
                let cause = format_args!("must have three indices for each, but has {index_count}");
                return Err(Failure::invalid("triangles", cause));
            }
            Ok(Shape::mesh(vertices, triangles)?)
        })
    }
}

/// Makes a two-sided surface from the origin to `size` on X and Z, as Unity lays out a terrain.
/// `heights` go row by row along Z, with `columns` in each row. Each cell's diagonal joins its lowest X and Z to its
/// highest. `holes` is empty, or has a byte for each cell in the same order, where any but 0 is a hole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_shape_create_heightfield(
    size: *const NaviVec2,
    columns: u32,
    heights: *const f32,
    height_count: u32,
    holes: *const u8,
    hole_count: u32,
    shape: *mut NaviShape,
) -> NaviStatus {
    // SAFETY: the header's contract.
    unsafe {
        create(shape, || {
            let size = read("size", size)?;
            let heights = slice("heights", heights, height_count, MAX_HEIGHT_SAMPLES)?;
            let holes = slice("holes", holes, hole_count, MAX_HEIGHT_SAMPLES)?;
            let holes: Vec<bool> = holes.iter().map(|&hole| hole != 0).collect();
            Ok(Shape::heightfield([size.x, size.y], columns as usize, heights, &holes)?)
        })
    }
}

/// Makes a polygon in a `NAVI_PLANE_*`. It is solid by the even-odd rule, so it may be concave or have holes.
/// `points` holds one ring after another, and `ring_sizes` the number in each, 3 or more. No sizes means one ring.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_shape_create_polygon(
    plane: u32,
    points: *const NaviVec2,
    point_count: u32,
    ring_sizes: *const u32,
    ring_count: u32,
    shape: *mut NaviShape,
) -> NaviStatus {
    // SAFETY: the header's contract. A `NaviVec2` is laid out as two floats.
    unsafe {
        create(shape, || {
            let points = slice("points", points.cast::<[f32; 2]>(), point_count, MAX_OUTLINE_POINTS)?;
            let sizes = slice("ring_sizes", ring_sizes, ring_count, MAX_OUTLINE_POINTS)?;
            Ok(Shape::polygon(plane_of(plane)?, &split_rings(points, sizes)?)?)
        })
    }
}

/// Makes edges with no inside, in a `NAVI_PLANE_*`. Unless `closed` is 0, the last point joins the first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_shape_create_chain(
    plane: u32,
    points: *const NaviVec2,
    point_count: u32,
    closed: u32,
    shape: *mut NaviShape,
) -> NaviStatus {
    // SAFETY: the header's contract. A `NaviVec2` is laid out as two floats.
    unsafe {
        create(shape, || {
            let points = slice("points", points.cast::<[f32; 2]>(), point_count, MAX_OUTLINE_POINTS)?;
            Ok(Shape::chain(plane_of(plane)?, points, closed != 0)?)
        })
    }
}

/// Makes a scaled box, hull or mesh that shares the data of `shape`. The scale may be negative or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_shape_create_scaled(
    shape: NaviShape,
    scale: *const NaviVec3,
    scaled: *mut NaviShape,
) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let (scale, scaled) = unsafe { (read("scale", scale)?, Out::new("scaled", scaled)?) };
        scaled.write(registry::add_shape(registry::shape(shape)?.scaled(scale.into())?))
    })
}

/// Makes a polygon or a chain grown by a radius. A chain of one point gives a circle, and one of two a capsule.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_shape_create_rounded(
    shape: NaviShape,
    radius: f32,
    rounded: *mut NaviShape,
) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let rounded = unsafe { Out::new("rounded", rounded) }?;
        rounded.write(registry::add_shape(registry::shape(shape)?.rounded(radius)?))
    })
}

/// Frees a shape's handle. Obstacles keep what they need, so this may follow `navi_obstacle_add` at once.
#[unsafe(no_mangle)]
pub extern "C" fn navi_shape_destroy(shape: NaviShape) -> NaviStatus {
    guard(|| registry::remove_shape(shape).map(drop))
}
