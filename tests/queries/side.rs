//! Side-view platformers.

use navi::{Leap, Motion, Plane, Pose, Shape};

use crate::*;

#[test]
fn a_one_way_platform_is_walked_under_and_jumped_up_through() {
    let mut scene = Scene::new(&leaper(Motion::Side));
    let platform = scene.block([0.0, 1.05, 0.0], [40.0, 0.05, 1.0]);
    assert_eq!(scene.cost([-5.0, 0.0, 0.0], [5.0, 0.0, 0.0]).filter(|&cost| cost < 10.1), None);
    scene.world.set_obstacle_one_way(platform, true).unwrap();
    assert_near(scene.cost([-5.0, 0.0, 0.0], [5.0, 0.0, 0.0]), 10.0, 0.01);
    let route = scene.route([-5.0, 0.0, 0.0], [5.0, 1.1, 0.0]);
    assert_eq!(Vec::from_iter(route.points.iter().filter_map(|point| point.leap)), [Leap::Jump]);
    assert_eq!(scene.cost([5.0, 1.1, 0.0], [-5.0, 0.0, 0.0]), None);
}

#[test]
fn polygons_and_chains_are_ground_whatever_the_depth_of_a_point() {
    let mut scene = Scene::empty(&profile(Motion::Side));
    let ramp =
        Shape::polygon(Plane::Xy, &[vec![[-8.0, -1.0], [0.0, -1.0], [0.0, 3.0], [-4.0, 0.0], [-8.0, 0.0]]]).unwrap();
    let edge = Shape::chain(Plane::Xy, &[[0.0, 3.0], [6.0, 3.0], [7.0, 8.0], [9.0, 8.0]], false).unwrap();
    [ramp, edge].iter().for_each(|shape| _ = scene.world.add_obstacle(shape, Pose::IDENTITY, 0).unwrap());
    assert_near(scene.cost([-7.0, 0.0, 5.0], [4.0, 3.0, -2.0]), 12.0, 0.1);
    assert_eq!(scene.cost([-7.0, 0.0, 0.0], [8.0, 8.0, 0.0]), None);
}

#[test]
fn an_area_is_paid_for_and_fire_cuts_the_way() {
    let mut scene = Scene::new(&profile(Motion::Side));
    let area = scene.area(MUD, [0.0; 3], [1.0; 3]);
    assert_near(scene.cost([-5.0, 0.0, 0.0], [5.0, 0.0, 0.0]), 18.0, 0.01);
    scene.world.set_area_tag(area, FIRE).unwrap();
    assert_eq!(scene.cost([-5.0, 0.0, 0.0], [5.0, 0.0, 0.0]), None);
}
