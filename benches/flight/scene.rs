//! The two kinds of scene: scattered obstacles, and a floor of rooms joined by windows.

use fastrand::Rng;
use glam::{Quat, Vec3, vec3};
use navi::{Pose, Shape};

use crate::support::between;

/// A box grown by `rounding`: a box when that is 0, and a sphere when `half` is.
#[derive(Clone, Copy)]
pub struct Solid {
    pub at: Vec3,
    pub turn: Quat,
    pub half: Vec3,
    pub rounding: f32,
}

pub struct Scene {
    pub name: String,
    /// From the origin.
    pub size: Vec3,
    /// The last is the one that moves.
    pub solids: Vec<Solid>,
    /// A goal lies within this distance of its start on each axis.
    pub range: f32,
}

impl Solid {
    fn block(low: Vec3, high: Vec3) -> Self {
        Self { at: low.midpoint(high), turn: Quat::IDENTITY, half: (high - low) / 2.0, rounding: 0.0 }
    }

    pub fn shape(&self) -> Shape {
        if self.rounding > 0.0 { Shape::sphere(self.rounding) } else { Shape::cuboid(self.half.into()) }.unwrap()
    }

    pub fn pose(&self) -> Pose {
        Pose::new(self.at.into(), self.turn.to_array())
    }
}

impl Scene {
    /// Turned boxes and spheres of up to 5 m, one to each 500 m³ of a layer 40 m deep.
    pub fn scattered(count: usize, rng: &mut Rng) -> Self {
        let side = (count as f32 * 500.0 / 40.0).sqrt();
        let size = vec3(side, 40.0, side);
        let solid = |index: usize| {
            let at = vec3(rng.f32(), rng.f32(), rng.f32()) * size;
            let turn = Quat::from_array([(); 4].map(|()| between(rng, -1.0, 1.0))).normalize();
            let half = Vec3::from([(); 3].map(|()| between(rng, 0.3, 2.5)));
            let (half, rounding) = if index.is_multiple_of(3) { (Vec3::ZERO, half.x) } else { (half, 0.0) };
            Solid { at, turn, half, rounding }
        };
        let solids = (1..count).map(solid).chain([crate_box()]).collect();
        Self { name: format!("{count} scattered"), size, solids, range: side }
    }

    /// Rooms of 8 x 5 x 8 m between a floor and a roof. Each wall is four boxes round a window of 1.6 m.
    pub fn rooms(count: usize, rng: &mut Rng) -> Self {
        let across = (count as f32 / 8.0).sqrt() as u8;
        let size = vec3(8.0 * f32::from(across), 5.0, 8.0 * f32::from(across));
        let mut solids =
            vec![Solid::block(Vec3::NEG_Y, size.with_y(0.0)), Solid::block(Vec3::Y * 5.0, size.with_y(6.0))];
        for (x, z) in (0..across).flat_map(|x| (0..across).map(move |z| (f32::from(x), f32::from(z)))) {
            for (along, through) in [(Vec3::X, Vec3::Z), (Vec3::Z, Vec3::X)] {
                let (u, y) = (between(rng, 0.6, 5.8), between(rng, 0.3, 3.1));
                let place = |u: f32, y: f32| vec3(8.0 * x, y, 8.0 * z) + along * u;
                let panels =
                    [[0.0, 0.0, u, 5.0], [u + 1.6, 0.0, 8.0, 5.0], [u, 0.0, u + 1.6, y], [u, y + 1.6, u + 1.6, 5.0]];
                solids.extend(panels.map(|[a, b, c, d]| Solid::block(place(a, b), place(c, d) + through * 0.3)));
            }
        }
        solids.push(crate_box());
        Self { name: format!("{} in rooms", solids.len()), size, solids, range: 32.0 }
    }
}

fn crate_box() -> Solid {
    Solid::block(Vec3::ONE, Vec3::splat(2.5))
}
