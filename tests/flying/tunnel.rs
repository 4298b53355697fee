//! A mine tunnel of rough rock that winds to and fro, for the tests and the benchmark.

use std::f32::consts::{PI, TAU};

use fastrand::Rng;
use glam::{Vec3, vec3};

const SIDES: usize = 16;

pub struct Tunnel {
    pub triangles: Vec<[[f32; 3]; 3]>,
    /// Points down its middle, a metre or so apart.
    pub lane: Vec<Vec3>,
}

impl Tunnel {
    /// Straight runs 16 m apart, joined by half circles, and shut at both ends. `radius` is given the metres so far.
    pub fn new(runs: u8, run: u16, radius: impl Fn(usize) -> f32, rng: &mut Rng) -> Self {
        // Each ring's middle, and its heading.
        let mut rings = Vec::new();
        for index in 0..runs {
            let (way, z) = (if index % 2 == 0 { 1.0 } else { -1.0 }, 16.0 * f32::from(index));
            let along = |metres: u16| f32::from(run) / 2.0 + way * (f32::from(metres) - f32::from(run) / 2.0);
            rings.extend((0..run).map(|metres| (vec3(along(metres), 0.0, z), Vec3::X * way)));
            for (sine, cosine) in
                (0..24_u8).filter(|_| index + 1 < runs).map(|step| (PI * f32::from(step) / 24.0).sin_cos())
            {
                rings.push((
                    vec3(along(run) + 8.0 * way * sine, 0.0, z + 8.0 - 8.0 * cosine),
                    vec3(way * cosine, 0.0, sine),
                ));
            }
        }
        let ring = |(index, &(middle, heading)): (usize, &(Vec3, Vec3))| {
            std::array::from_fn::<_, SIDES, _>(|side| {
                let (sine, cosine) = (TAU * side as f32 / SIDES as f32).sin_cos();
                let out = heading.cross(Vec3::Y) * cosine + Vec3::Y * sine;
                (middle + out * radius(index) * (0.9 + 0.2 * rng.f32())).to_array()
            })
        };
        let corners: Vec<_> = rings.iter().enumerate().map(ring).collect();
        let mut triangles = Vec::new();
        for (pair, side) in corners.windows(2).flat_map(|pair| (0..SIDES).map(move |side| (pair, side))) {
            let [a, b, c, d] = [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(ring, next)| pair[ring][(side + next) % SIDES]);
            triangles.extend([[a, b, c], [a, c, d]]);
        }
        for end in [corners[0], corners[corners.len() - 1]] {
            triangles.extend(end[1..].windows(2).map(|pair| [end[0], pair[0], pair[1]]));
        }
        Self { triangles, lane: rings[3..rings.len() - 3].iter().map(|ring| ring.0).collect() }
    }

    pub fn ends(&self) -> [Vec3; 2] {
        [self.lane[0], self.lane[self.lane.len() - 1]]
    }

    pub fn length(&self) -> f32 {
        self.lane.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
    }
}
