//! Routes, next points and steps, many at a time.

use super::answers::{NaviNextPoint, NaviRoute, NaviRoutePoint, NaviStepResult};
use super::geometry::NaviVec3;
use super::pointers::{Buffer, Items, Out, check_count, slice};
use super::registry::ask;
use super::requests::NaviQuery;
use super::scratch::{Scratch, room, with_scratch};
use super::status::{NaviStatus, guard};
use super::worlds::NaviWorld;
use crate::Step;

/// `navi_route_find` for `count` queries, on all cores. `routes` has room for `count`.
/// The points go into `points`, one route after another, and `point_count` is set to the number in all routes.
/// With `NAVI_ERROR_BUFFER_TOO_SMALL`, `routes` and `point_count` are written too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_route_find_batch(
    world: NaviWorld,
    queries: *const NaviQuery,
    count: u32,
    routes: *mut NaviRoute,
    points: *mut NaviRoutePoint,
    capacity: u32,
    point_count: *mut u32,
) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let (items, results, points, point_count) = unsafe {
            (
                Items::new("queries", queries, count)?,
                Buffer::new("routes", routes, count)?,
                Buffer::new("points", points, capacity)?,
                Out::new("point_count", point_count)?,
            )
        };
        with_scratch(items.len(), |Scratch { queries, routes, .. }| {
            items.convert_into(queries, NaviQuery::convert)?;
            let routes = room(routes, items.len());
            ask(world, |world| world.path_batch(queries, routes))?;

            let total = routes.iter().map(|route| route.points.len()).sum();
            check_count("points", total, i32::MAX as usize)?;
            point_count.write(total as u32)?;
            let placed = routes.iter().scan(0, |next_free, route| {
                Some(NaviRoute::new(route, std::mem::replace(next_free, *next_free + route.points.len())))
            });
            results.fill(routes.len(), placed)?;
            points.fill(total, routes.iter().flat_map(|route| &route.points).map(NaviRoutePoint::from))
        })
    })
}

/// `navi_route_next` for `count` queries, on all cores. `results` has room for `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_route_next_batch(
    world: NaviWorld,
    queries: *const NaviQuery,
    count: u32,
    results: *mut NaviNextPoint,
) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let (items, results) =
            unsafe { (Items::new("queries", queries, count)?, Buffer::new("results", results, count)?) };
        with_scratch(items.len(), |Scratch { queries, next_points, .. }| {
            items.convert_into(queries, NaviQuery::convert)?;
            let next_points = room(next_points, items.len());
            ask(world, |world| world.next_batch(queries, next_points))?;
            results.fill_from(next_points)
        })
    })
}

/// `navi_route_step` for `count` queries and as many displacements, on all cores. `results` has room for `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_route_step_batch(
    world: NaviWorld,
    queries: *const NaviQuery,
    displacements: *const NaviVec3,
    count: u32,
    results: *mut NaviStepResult,
) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract. The displacements are copied before any result is written.
        let (items, displacements, results) = unsafe {
            (
                Items::new("queries", queries, count)?,
                slice("displacements", displacements, count, count as usize)?,
                Buffer::new("results", results, count)?,
            )
        };
        with_scratch(items.len(), |Scratch { queries, steps, stepped, .. }| {
            items.convert_into(queries, NaviQuery::convert)?;
            steps.clear();
            steps.extend(queries.iter().zip(displacements).map(|(&query, &by)| Step::new(query, by.into())));
            let stepped = room(stepped, items.len());
            ask(world, |world| world.step_batch(steps, stepped))?;
            results.fill_from(stepped)
        })
    })
}
