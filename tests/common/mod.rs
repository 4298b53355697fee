//! Seeded chance, for the property tests and the benchmarks.

use fastrand::Rng;

/// The seeds of a property test. `NAVI_TEST_SCALE=50` runs fifty times as many.
#[allow(dead_code, reason = "the benchmarks have fixed seeds")]
pub fn seeds(count: u64) -> impl Iterator<Item = (u64, Rng)> {
    let scale = std::env::var("NAVI_TEST_SCALE").map_or(1, |scale| scale.parse().expect("NAVI_TEST_SCALE is a count"));
    (0..count * scale).map(|seed| (seed, Rng::with_seed(seed)))
}

pub fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}
