//! The router on a mesh that no plane gives: one whose floors overlap.

use super::*;
use crate::api::profile::Profile;
use crate::base::NONE;
use crate::links::{Network, ProjectedWaypoints};
use crate::navmesh::{Corner, Edge, Face, LegCheck, OverlayView};

const FLIGHTS: usize = 7;

struct AllSeen;

impl UnseenObstacles for AllSeen {
    fn generation(&self, _: OverlayView) -> Option<u32> {
        None
    }

    fn check_leg(&mut self, _: OverlayView, _: DVec2, _: DVec2) -> LegCheck {
        unreachable!()
    }
}

/// A stair of nearly two turns round a square pillar of side 2, with two triangles in each quarter turn.
fn spiral_stair() -> NavMesh {
    let inner = |flight: usize| DVec2::from([(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)][flight % 4]);
    let mut mesh = NavMesh::default();
    let mut corners = [NONE; FLIGHTS + 1];
    for (flight, corner) in corners.iter_mut().enumerate().take(FLIGHTS).skip(1) {
        *corner = mesh.add_corner(Corner::new(inner(flight), inner(flight - 1), inner(flight + 1)));
    }
    mesh.grow(2 * FLIGHTS);
    let wall = Edge::new(0, 0).across_wall();
    for flight in 0..FLIGHTS {
        let ([a, b], face) = ([inner(flight), inner(flight + 1)], 2 * flight);
        let below = if flight > 0 { Edge::new(face - 1, 1) } else { wall };
        let above = if flight + 1 < FLIGHTS { Edge::new(face + 2, 0) } else { wall };
        let outer = Face::new([a, 4.0 * a, 4.0 * b], [below, wall, Edge::new(face + 1, 0)], true);
        mesh.set_face(face, outer, [corners[flight], NONE, NONE]);
        let inner = Face::new([a, 4.0 * b, b], [Edge::new(face, 2), above, wall], true);
        mesh.set_face(face + 1, inner, [corners[flight], NONE, corners[flight + 1]]);
    }
    mesh
}

#[test]
fn a_place_is_told_from_the_one_over_it() {
    let (mut mesh, mut router) = (spiral_stair(), Router::new(&MemoryBudget::new(1 << 20)));
    let (profile, network, waypoints) = (Profile::default(), Network::default(), ProjectedWaypoints::default());
    let links = LinkGraph { profile: &profile, network: &network, waypoints: &waypoints };
    let changes = MeshChanges { is_new_mesh: true, ..MeshChanges::default() };
    router.update((&mut mesh, |_: &NavMesh, _| unreachable!()), links, changes, LinkEdits::default());
    let [downstairs, upstairs] = [0, 8].map(|face| Endpoint::Free(mesh.locate_from(face, DVec2::new(0.0, 3.0)).0));
    let landing = Endpoint::Free(mesh.locate_from(4, DVec2::new(0.0, -3.0)).0);
    let (graph, mut scratch) = (router.graph(&mesh, links), RouterScratch::default());
    let way_out = 5.0_f64.sqrt();
    // Often enough for each goal to earn its caches.
    for _ in 0..50 {
        for (ends, expected, first_turn) in [
            ([&downstairs, &upstairs], 6.0 + 2.0 * way_out, [-1.0, 1.0]),
            ([&upstairs, &downstairs], 6.0 + 2.0 * way_out, [1.0, 1.0]),
            ([&landing, &upstairs], 2.0 + 2.0 * way_out, [1.0, -1.0]),
            ([&landing, &downstairs], 2.0 + 2.0 * way_out, [-1.0, -1.0]),
        ] {
            let totals = router.route(&graph, (&mut scratch, &mut AllSeen), ends, |hop| {
                assert!(matches!(hop, Hop::Corner(corner, true) if mesh.corner(corner).at.to_array() == first_turn));
                false
            });
            assert!((totals.unwrap().length - expected).abs() < 1e-6);
        }
    }
}
