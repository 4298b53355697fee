//! Routes, next points and steps, one at a time.

use super::answers::{NaviNextPoint, NaviRoute, NaviRoutePoint, NaviStepResult};
use super::geometry::NaviVec3;
use super::pointers::{Buffer, Out, read, read_growable};
use super::registry::ask;
use super::requests::NaviQuery;
use super::scratch::with_scratch;
use super::status::{NaviStatus, guard};
use super::worlds::NaviWorld;
use crate::Step;

/// Finds a whole route, and writes up to `capacity` of its points.
/// With `NAVI_ERROR_BUFFER_TOO_SMALL`, `route` is written too, and its `point_count` is the capacity needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_route_find(
    world: NaviWorld,
    query: *const NaviQuery,
    route: *mut NaviRoute,
    points: *mut NaviRoutePoint,
    capacity: u32,
) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let (query, route, points) = unsafe {
            (
                read_growable("query", query)?.convert()?,
                Out::new("route", route)?,
                Buffer::new("points", points, capacity)?,
            )
        };
        with_scratch(1, |scratch| {
            ask(world, |world| world.path(&query, &mut scratch.route))?;
            route.write(NaviRoute::new(&scratch.route, 0))?;
            points.fill_from(&scratch.route.points)
        })
    })
}

/// Finds where to head now. An agent may ask every frame, or only on arrival.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_route_next(
    world: NaviWorld,
    query: *const NaviQuery,
    next: *mut NaviNextPoint,
) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let (query, next) = unsafe { (read_growable("query", query)?.convert()?, Out::new("next", next)?) };
        next.write((&ask(world, |world| world.next(&query))?).into())
    })
}

/// Moves an agent from the query's start by `displacement`, sliding along walls and keeping a walker on the ground,
/// then finds where to head from there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_route_step(
    world: NaviWorld,
    query: *const NaviQuery,
    displacement: *const NaviVec3,
    result: *mut NaviStepResult,
) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let (query, displacement, result) = unsafe {
            (read_growable("query", query)?, read("displacement", displacement)?, Out::new("result", result)?)
        };
        let step = Step::new(query.convert()?, displacement.into());
        result.write((&ask(world, |world| world.step(&step))?).into())
    })
}
