//! Levels with more cells than one search can visit.

use fastrand::Rng;
use glam::{Vec3, vec3};
use navi::{Reason, Status};

use crate::Flyer;
use crate::geometry::Body;
use crate::levels::Level;
use crate::tunnel::Tunnel;

fn flyer_in(tunnel: &Tunnel, radius: f32) -> Flyer {
    Flyer::new(&Level::alone(Body::mesh(tunnel.triangles.clone())), radius)
}

#[test]
fn flies_a_long_tunnel_whether_wide_or_narrow_or_with_a_neck() {
    // The flyer's radius, the tunnel's, and that of a neck.
    for (radius, wide, neck) in [(0.5, 3.0, 3.0), (0.0, 3.0, 3.0), (0.5, 1.2, 1.2), (0.5, 3.0, 1.0)] {
        let profile = |metres| if (200..206).contains(&metres) { neck } else { wide };
        let tunnel = Tunnel::new(6, 100, profile, &mut Rng::with_seed(1));
        let [from, to] = tunnel.ends();
        let length = flyer_in(&tunnel, radius).length(from, to);
        assert!(length.is_some_and(|length| length < tunnel.length()), "{length:?} for {radius}, {wide}, {neck}");
    }
}

#[test]
fn a_flyer_keeps_its_route_down_a_tunnel_and_a_repeat_gives_the_same_bits() {
    let tunnel = Tunnel::new(3, 60, |_| 3.0, &mut Rng::with_seed(1));
    let (flyer, [from, to]) = (flyer_in(&tunnel, 0.5), tunnel.ends());
    let first = flyer.ask(&flyer.query(from, to));
    assert_eq!(flyer.ask(&flyer.query(from, to)), first);
    let (end, flown, reversals) = flyer.follow(from, to, f32::MAX);
    assert!(end == to && flown < 1.02 * first.outcome.length && reversals == 0, "{flown} to {end}");
}

#[test]
fn a_partial_route_goes_down_a_tunnel_to_where_it_is_nearest() {
    let tunnel = Tunnel::new(4, 100, |_| 3.0, &mut Rng::with_seed(1));
    let (flyer, [from, to]) = (flyer_in(&tunnel, 0.5), tunnel.ends());
    let route = flyer.ask(&flyer.query(from, to + Vec3::Z * 10.0).or_partial());
    assert_eq!((route.outcome.status, route.outcome.reason), (Status::Partial, Some(Reason::SearchLimit)));
    let end = Vec3::from(route.points.last().unwrap().position);
    assert!(end.distance(to + Vec3::Z * 10.0) < 8.0, "it ends at {end}");
}

#[test]
fn a_cache_that_outgrows_the_budget_sheds_only_what_is_old() {
    let (tunnel, budget) = (Tunnel::new(6, 100, |_| 3.0, &mut Rng::with_seed(1)), 12 << 20);
    let (mut flyer, fresh) = (flyer_in(&tunnel, 0.5), flyer_in(&tunnel, 0.5));
    flyer.world.set_cache_budget(budget);
    // Round each bend.
    for bend in (0..5).map(|index| 97 + 124 * index) {
        let [from, to] = [bend - 6, bend + 30].map(|metres| tunnel.lane[metres] + vec3(0.0, 0.5, 0.0));
        assert_eq!(flyer.ask(&flyer.query(from, to)), fresh.ask(&fresh.query(from, to)));
        assert!((budget / 8..=budget).contains(&flyer.world.cache_bytes()), "{}", flyer.world.cache_bytes());
    }
    assert!(fresh.world.cache_bytes() > budget, "{}", fresh.world.cache_bytes());
}
