//! Bad input is refused by name.

use navi::{Error, Motion, Pose, Profile, Question, Shape};

use crate::*;

#[track_caller]
fn assert_names<T>(result: Result<T, Error>, name: &str) {
    let message = result.err().expect(name).to_string();
    assert!(message.contains(name), "{message} does not name {name}");
}

#[test]
fn a_negative_or_nan_factor_range_or_leap_is_refused() {
    let (mut scene, at) = (Scene::new(&profile(Motion::Walk)), [0.0; 3]);
    for bad in [-1.0, f32::NAN] {
        type Setting = fn(&mut Profile) -> &mut f32;
        let settings: [(&str, Setting); 6] = [
            ("tag_costs", |profile| &mut profile.tag_costs[3]),
            ("jump", |profile| &mut profile.jump),
            ("drop", |profile| &mut profile.drop),
            ("climb", |profile| &mut profile.climb),
            ("jump_cost", |profile| &mut profile.jump_cost),
            ("drop_cost", |profile| &mut profile.drop_cost),
        ];
        for (name, setting) in settings {
            let mut profile = profile(Motion::Walk);
            *setting(&mut profile) = bad;
            assert_names(scene.world.add_profile(&profile), name);
        }
        for (name, question) in [
            ("within", Question::Sample { at, within: bad }),
            ("within", Question::Edge { at, within: bad }),
            ("cost", Question::Random { from: at.into(), cost: bad, seed: 0 }),
            ("cost", Question::Flee { from: at.into(), threats: &[at], cost: bad }),
        ] {
            assert_names(scene.world.ask(&question, Some(scene.profile)), name);
        }
        assert_names(scene.world.range(at, bad, Some(scene.profile)), "cost");
    }
}

#[test]
fn an_empty_list_a_surface_as_an_area_and_a_tag_past_31_are_refused() {
    let (mut scene, from) = (Scene::new(&profile(Motion::Xz)), [0.0; 3].into());
    assert_names(scene.world.ask(&Question::Cheapest { from, goals: &[] }, None), "goals");
    assert_names(scene.world.costs(from, &[], None, &mut []), "goals");
    assert_names(scene.world.ask(&Question::Hide { from, threats: &[], cost: 1.0 }, None), "threats");
    let triangle = Shape::mesh(&[[0.0; 3], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]], &[[0, 1, 2]]).unwrap();
    assert_names(scene.world.add_area(&triangle, Pose::IDENTITY, 1), "shape");
    assert_names(scene.world.add_area(&Shape::sphere(1.0).unwrap(), Pose::IDENTITY, 32), "tag");
    let wall = scene.block([0.0; 3], [1.0; 3]);
    assert_names(scene.world.set_area_tag(wall, 1), "area");
}
