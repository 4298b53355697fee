//! A new cargo project's program.

use navi::{Pose, Query, Route, Shape, World};

fn main() -> Result<(), navi::Error> {
    let mut world = World::new();
    world.add_obstacle(&Shape::cuboid([0.5, 1.0, 2.0])?, Pose::at([5.0, 0.0, 0.0]), 0)?;
    world.add_waypoint([5.0, 0.0, 4.0], 0)?;

    let mut route = Route::default();
    world.path(&Query::new([0.0, 0.0, 0.0], [10.0, 0.0, 0.0]), &mut route)?;
    println!("{:.2} m", route.outcome.length);
    Ok(())
}
