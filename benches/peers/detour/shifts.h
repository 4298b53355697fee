// A box shifts, the mesh is mended, and a route is found. The tile size with the least sum is taken.
#pragma once
#include "finder.h"
#include "live_mesh.h"

struct Shift {
    Flat centre;
    Trip trip;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Shift, centre, trip)

template <class LiveMesh>
std::pair<double, std::string> fastest_shift(const Bitmap& map, const std::vector<Shift>& shifts) {
    std::pair<double, std::string> best{INFINITY, ""};
    for (int size : LIVE_TILE_SIZES) {
        const double best_before = best.first;
        LiveMesh live(Tiling{map, size, Monotone});
        if (!live.mesh) continue;
        Finder finder(*live.mesh, map.cell);
        for (int pass = 0; pass < 2; pass++) {
            size_t solved = 0;
            const double seconds = cpu_seconds([&] {
                for (const Shift& shift : shifts) {
                    live.place({Box(shift.centre, {1, 1})});
                    solved += finder.find(shift.trip);
                }
            });
            // A broken mesh is quick to search.
            if (solved * 2 < shifts.size()) break;
            best = std::min(best, {seconds / shifts.size(),
                                   format("%d-cell tiles, solved %zu of %zu", size, solved, shifts.size())});
        }
        if (best.first == best_before && best.first < INFINITY) break;
    }
    need(best.first < INFINITY, "no mesh could be built");
    return best;
}

inline Json time_shifts(const Json& work) {
    const Bitmap map(work.at("shapes").get<std::vector<Shape>>());
    const std::vector<Shift> shifts = work.at("shifts");
    const auto [rebuild, rebuild_note] = fastest_shift<RebuiltMesh>(map, shifts);
    const auto [cache, cache_note] = fastest_shift<CachedMesh>(map, shifts);
    return {{"rebuild", rebuild}, {"cache", cache}, {"note", "rebuild: " + rebuild_note + "; cache: " + cache_note}};
}
