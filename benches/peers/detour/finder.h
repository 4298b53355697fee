// A whole Detour query: find both ends on the mesh, search for a corridor, and pull the string through it.
#pragma once
#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <vector>

#include "base.h"

struct Finder {
    static constexpr int LONGEST = 8192;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    Vec reach;

    Vec start{}, goal{};  // on the mesh
    std::vector<dtPolyRef> corridor = std::vector<dtPolyRef>(LONGEST);
    int corridor_size = 0;
    std::vector<Vec> points = std::vector<Vec>(LONGEST);
    int point_count = 0;

    Finder(const dtNavMesh& mesh, float cell) : reach{2 * cell, 1, 2 * cell} {
        int polygons = 0;
        for (int i = 0; i < mesh.getMaxTiles(); i++)
            if (auto* header = mesh.getTile(i)->header) polygons += header->polyCount;
        need(dtStatusSucceed(query.init(&mesh, std::min(65535, 3 * polygons + 64))), "no room for a query");
    }

    // Whether the corridor reaches the goal. If not, it is partial or empty.
    bool find_corridor(const Trip& trip) { return find_corridor(lift(trip.from), lift(trip.to)); }

    bool find_corridor(Vec from, Vec to) {
        dtPolyRef first = 0, last = 0;
        corridor_size = 0;
        query.findNearestPoly(from.data(), reach.data(), &filter, &first, start.data());
        query.findNearestPoly(to.data(), reach.data(), &filter, &last, goal.data());
        if (!first || !last) return false;
        query.findPath(first, last, start.data(), goal.data(), &filter, corridor.data(), &corridor_size, LONGEST);
        return corridor_size > 0 && corridor[corridor_size - 1] == last;
    }

    bool find(const Trip& trip, int most_points = LONGEST) { return find_corridor(trip) && pull_string(most_points); }

    bool pull_string(int most_points = LONGEST) {
        query.findStraightPath(start.data(), goal.data(), corridor.data(), corridor_size, points[0].data(), nullptr,
                               nullptr, &point_count, most_points);
        return point_count > 0;
    }
};
