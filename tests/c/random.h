// Seeded random numbers that are the same under every compiler. C leaves the order of arguments and initializers
// open, so draw each number in a statement of its own.
#ifndef RANDOM_H
#define RANDOM_H

#include <navi.h>

typedef struct Random {
    uint64_t state;
} Random;

// From 0 to under `count`, by the high bits of Knuth's linear congruential generator.
static inline uint32_t below(Random *random, uint32_t count) {
    random->state = random->state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)((random->state >> 32) * count >> 32);
}

static inline int one_in(Random *random, uint32_t count) { return below(random, count) == 0; }

static inline float between(Random *random, float low, float high) {
    return low + (high - low) * ((float)below(random, 1 << 20) / (1 << 20));
}

static inline NaviVec3 point_between(Random *random, NaviVec3 low, NaviVec3 high) {
    float x = between(random, low.x, high.x);
    float y = between(random, low.y, high.y);
    float z = between(random, low.z, high.z);
    return (NaviVec3){x, y, z};
}

#endif
