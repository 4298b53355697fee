// What every part of the Detour harness uses.
#pragma once
#include <array>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <memory>
#include <nlohmann/json.hpp>
#include <string>

using Json = nlohmann::json;
using Flat = std::array<float, 2>;  // X and Z
using Vec = std::array<float, 3>;
template <class T> using Owned = std::unique_ptr<T, void (*)(T*)>;

struct Trip {
    Flat from, to;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Trip, from, to)

struct Box {
    Vec low, high;
    Box(Flat centre, Flat half)
        : low{centre[0] - half[0], -5, centre[1] - half[1]}, high{centre[0] + half[0], 5, centre[1] + half[1]} {}
};

inline Vec lift(Flat point) { return {point[0], 0, point[1]}; }

inline void need(bool holds, const char* otherwise) {
    if (holds) return;
    std::fprintf(stderr, "detour: %s\n", otherwise);
    std::exit(2);
}

template <class Work> double cpu_seconds(Work work) {
    timespec start, end;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &start);
    work();
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &end);
    return double(end.tv_sec - start.tv_sec) + double(end.tv_nsec - start.tv_nsec) * 1e-9;
}

template <class... Values> std::string format(const char* pattern, Values... values) {
    char text[256];
    std::snprintf(text, sizeof text, pattern, values...);
    return text;
}
