//! Seeded chance, for the property tests and the benchmarks.

use fastrand::Rng;

/// The seeds of a property test. `NAVI_TEST_SCALE=50` runs fifty times as many, and `NAVI_TEST_SEED=7` that one alone.
#[allow(dead_code, reason = "the benchmarks have fixed seeds")]
pub fn seeds(count: u64) -> impl Iterator<Item = (u64, Rng)> {
    let number = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().expect(name));
    let seeds =
        number("NAVI_TEST_SEED").map_or(0..count * number("NAVI_TEST_SCALE").unwrap_or(1), |seed| seed..seed + 1);
    seeds.map(seeded)
}

/// A test that fails shows what it printed, so the last seed there is the one at fault.
fn seeded(seed: u64) -> (u64, Rng) {
    println!("seed {seed}");
    (seed, Rng::with_seed(seed))
}

/// The same, and those that have once shown a fault.
#[allow(dead_code, reason = "not every test has one")]
pub fn seeds_and(count: u64, hard: &[u64]) -> impl Iterator<Item = (u64, Rng)> {
    let is_alone = std::env::var_os("NAVI_TEST_SEED").is_some();
    seeds(count).chain(hard.iter().filter(move |_| !is_alone).copied().map(seeded))
}

pub fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}
