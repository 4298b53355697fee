//! The same flights with a hundred links in the world, and with none.

use fastrand::Rng;
use glam::Vec3;
use navi::LinkOptions;

use crate::scene::Scene;
use crate::support::report::Amount::Seconds;
use crate::support::report::{Report, Row, Target};
use crate::{Flyer, mean_seconds};

const LINKS: usize = 100;
const ROW: Row = Row::versus("A new flight in a warm world with 100 links", "none", Target::AtMost(3.0));

pub fn measure(scene: &Scene, rng: &mut Rng, report: &mut Report) {
    let plain = Flyer::load(scene);
    let [warming, flights, pairs] = [(); 3].map(|()| plain.flights(scene, rng));
    let seconds = |mut flyer: Flyer| {
        warming.iter().for_each(|&flight| _ = flyer.fly(flight));
        mean_seconds(&flights, |flight| _ = flyer.fly(flight))
    };
    let without = seconds(plain);
    for (kind, cost) in [("teleports", Some(1.0)), ("tubes of 4 m", None)] {
        let (mut flyer, mut options) = (Flyer::load(scene), LinkOptions::both_ways());
        options.cost = cost;
        for &[from, to] in &pairs[..LINKS] {
            let ends: [Vec3; 2] = [from, if cost.is_some() { to } else { from.move_towards(to, 4.0) }];
            let [from, to] = ends.map(|end| flyer.world.add_waypoint(end.into(), 0).unwrap());
            flyer.world.add_link(from, to, &options).unwrap();
        }
        report.add(ROW, &format!("{}, {kind}", scene.name), Seconds(seconds(flyer)), Some(without));
    }
}
