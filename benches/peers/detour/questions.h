// Routes among priced areas, and the local questions, on a planar map or a level. Each time is the least over some meshes.
#pragma once

#include <map>

#include "walks.h"

inline Json time_questions(const Json& work) {
    const std::vector<Walk> walks = work.at("walks"), rays = work.at("rays");
    const std::vector<Area> areas = work.at("areas");
    const std::vector<float> factors = work.at("factors");
    const float within = work.at("within"), range = work.at("range");
    const std::optional<Level> level = work.contains("level") ? std::optional<Level>(work.at("level")) : std::nullopt;
    std::optional<Bitmap> map;
    if (!level) map.emplace(work.at("shapes").get<std::vector<Shape>>());

    std::map<std::string, double> least;
    Json routes;
    for (int size : {64, 256}) {
        auto mesh = level ? std::move(LevelMesh(*level, size, Watershed, areas).mesh) : Tiling{*map, size, Watershed, areas}.build();
        if (!mesh) continue;
        Finder finder(*mesh, level ? 0.15f : map->cell);
        for (size_t tag = 0; tag < factors.size(); tag++) finder.filter.setAreaCost(tag, factors[tag]);
        // Returns whether this mesh is the fastest so far.
        auto time = [&](const char* name, const std::vector<Walk>& all, auto ask) {
            const double before = least.emplace(name, INFINITY).first->second;
            for (int pass = 0; pass < 5; pass++)
                least[name] = std::min(least[name], cpu_seconds([&] { std::for_each(all.begin(), all.end(), ask); }) / all.size());
            return least[name] < before;
        };
        auto find = [&](const Walk& walk) { return finder.find_corridor(walk.from, walk.to) && finder.pull_string(); };
        if (time("path", walks, find)) {
            routes = Json::array();
            for (const Walk& walk : walks) {
                const int count = find(walk) ? finder.point_count : 0;
                routes.push_back(std::vector<Vec>(finder.points.begin(), finder.points.begin() + count));
            }
        }
        // Each starts from a bare position, as Navi's do.
        Vec on, found;
        auto locate = [&](const Vec& at, const Vec& reach) {
            dtPolyRef polygon = 0;
            finder.query.findNearestPoly(at.data(), reach.data(), &finder.filter, &polygon, on.data());
            return polygon;
        };
        time("sample", rays, [&](const Walk& ray) { locate(ray.to, {within, within, within}); });
        time("ray", rays, [&](const Walk& ray) {
            dtRaycastHit hit{};
            finder.query.raycast(locate(ray.from, finder.reach), on.data(), ray.to.data(), &finder.filter, 0, &hit);
        });
        time("random", rays, [&](const Walk& ray) {
            dtPolyRef polygon;
            finder.query.findRandomPointAroundCircle(locate(ray.from, finder.reach), on.data(), range, &finder.filter,
                                                     [] { return float(drand48()); }, &polygon, found.data());
        });
    }
    need(!least.empty(), "no mesh could be built");
    return {{"seconds", least}, {"routes", routes}};
}
