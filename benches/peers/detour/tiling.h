// Bakes a bitmap into a navigation mesh with Recast, tile by tile.
#pragma once
#include <DetourCommon.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include "bitmap.h"

enum Partition { Watershed, Layers, Monotone };
inline const char* const PARTITION_NAMES[] = {"watershed", "layers", "monotone"};
inline rcContext context(false);

struct Area {
    Vec low, high;
    int tag;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Area, low, high, tag)

inline void mark_areas(const std::vector<Area>& areas, rcCompactHeightfield& field) {
    // Recast takes in the cell that a box ends on.
    for (const Area& area : areas) {
        const Vec low{area.low[0] + 0.01f, area.low[1], area.low[2] + 0.01f};
        const Vec high{area.high[0] - 0.01f, area.high[1], area.high[2] - 0.01f};
        rcMarkBoxArea(&context, low.data(), high.data(), area.tag, field);
    }
}

struct Tiling {
    const Bitmap& map;
    int size;  // cells along a tile, or 0 for a single tile
    Partition partition;
    std::vector<Area> areas{};

    int width() const { return size ? size : map.width; }
    int depth() const { return size ? size : map.depth; }
    int across() const { return (map.width + width() - 1) / width(); }
    int down() const { return (map.depth + depth() - 1) / depth(); }

    rcConfig config(int tx, int tz) const {
        rcConfig c{};
        c.borderSize = size ? 3 : 0;
        c.width = width() + 2 * c.borderSize, c.height = depth() + 2 * c.borderSize;
        c.cs = map.cell, c.ch = 0.25f, c.walkableHeight = 4, c.walkableClimb = 1;
        c.maxSimplificationError = map.error, c.mergeRegionArea = 400;
        c.bmin[0] = map.x0 + (tx * width() - c.borderSize) * c.cs, c.bmax[0] = c.bmin[0] + c.width * c.cs;
        c.bmin[2] = map.z0 + (tz * depth() - c.borderSize) * c.cs, c.bmax[2] = c.bmin[2] + c.height * c.cs;
        c.bmin[1] = -c.ch, c.bmax[1] = 2;
        return c;
    }

    Owned<rcCompactHeightfield> ground(const rcConfig& c, int tx, int tz) const {
        Owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
        need(rcCreateHeightfield(&context, *field, c.width, c.height, c.bmin, c.bmax, c.cs, c.ch), "no height field");
        for (int z = 0; z < c.height; z++)
            for (int x = 0; x < c.width; x++)
                if (map.is_open(tx * width() - c.borderSize + x, tz * depth() - c.borderSize + z))
                    rcAddSpan(&context, *field, x, z, 0, 1, RC_WALKABLE_AREA, 1);
        Owned<rcCompactHeightfield> compact(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
        need(rcBuildCompactHeightfield(&context, c.walkableHeight, c.walkableClimb, *field, *compact),
             "no compact field");
        return compact;
    }

    Owned<dtNavMesh> empty_mesh(int tiles, float floor) const {
        Owned<dtNavMesh> mesh(dtAllocNavMesh(), dtFreeNavMesh);
        int polygons = std::min(1 << 16, 1 << (22 - dtIlog2(dtNextPow2(tiles))));  // a reference has 22 bits for both
        dtNavMeshParams params{
            {float(map.x0), floor, float(map.z0)}, width() * map.cell, depth() * map.cell, tiles, polygons};
        need(dtStatusSucceed(mesh->init(&params)), "too many tiles");
        return mesh;
    }

    // Null when Recast cannot mesh a tile.
    Owned<dtNavMesh> build() const {
        auto mesh = empty_mesh(across() * down(), 0);
        for (int tile = 0; mesh && tile < across() * down(); tile++)
            if (!rebuild(*mesh, tile % across(), tile / across(), nullptr)) mesh.reset();
        return mesh;
    }

    bool rebuild(dtNavMesh& mesh, int tx, int tz, const Box* obstacle) const {
        rcConfig c = config(tx, tz);
        auto field = ground(c, tx, tz);
        mark_areas(areas, *field);
        if (obstacle) rcMarkBoxArea(&context, obstacle->low.data(), obstacle->high.data(), RC_NULL_AREA, *field);
        mesh.removeTile(mesh.getTileRefAt(tx, tz, 0), nullptr, nullptr);
        return mesh_tile(mesh, c, *field, partition, tx, tz);
    }

    // Heights are sampled in detail only if the configuration asks for that.
    static bool mesh_tile(dtNavMesh& mesh, const rcConfig& c, rcCompactHeightfield& field, Partition partition, int tx,
                          int tz) {
        if (field.spanCount == 0) return true;

        Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
        if (!divide(c, field, partition) ||
            !rcBuildContours(&context, field, c.maxSimplificationError, c.maxEdgeLen, *contours))
            return false;
        if (contours->nconts == 0) return true;
        Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
        if (!rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons)) return false;
        return polygons->npolys == 0 || add_tile(mesh, c, field, *polygons, tx, tz);
    }

private:
    static bool divide(const rcConfig& c, rcCompactHeightfield& field, Partition partition) {
        int border = c.borderSize, least = c.minRegionArea, merge = c.mergeRegionArea;
        if (partition == Layers) return rcBuildLayerRegions(&context, field, border, least);
        if (partition == Monotone) return rcBuildRegionsMonotone(&context, field, border, least, merge);
        return rcBuildDistanceField(&context, field) && rcBuildRegions(&context, field, border, least, merge);
    }

    static bool add_tile(dtNavMesh& mesh, const rcConfig& c, rcCompactHeightfield& field, rcPolyMesh& polygons, int tx,
                         int tz) {
        if (polygons.npolys > mesh.getParams()->maxPolys) return false;
        std::fill_n(polygons.flags, polygons.npolys, 1);
        dtNavMeshCreateParams p{};
        Owned<rcPolyMeshDetail> detail(c.detailSampleDist > 0 ? rcAllocPolyMeshDetail() : nullptr,
                                       rcFreePolyMeshDetail);
        if (detail) {
            if (!rcBuildPolyMeshDetail(&context, polygons, field, c.detailSampleDist, c.detailSampleMaxError, *detail))
                return false;
            p.detailMeshes = detail->meshes, p.detailVerts = detail->verts, p.detailVertsCount = detail->nverts;
            p.detailTris = detail->tris, p.detailTriCount = detail->ntris;
        }
        p.verts = polygons.verts, p.vertCount = polygons.nverts, p.polys = polygons.polys,
        p.polyCount = polygons.npolys;
        p.polyAreas = polygons.areas, p.polyFlags = polygons.flags, p.nvp = polygons.nvp;
        p.walkableHeight = c.walkableHeight * c.ch, p.walkableClimb = c.walkableClimb * c.ch, p.cs = c.cs, p.ch = c.ch;
        p.tileX = tx, p.tileY = tz, p.buildBvTree = true;
        rcVcopy(p.bmin, polygons.bmin), rcVcopy(p.bmax, polygons.bmax);
        unsigned char* data;
        int bytes;
        return dtCreateNavMeshData(&p, &data, &bytes) &&
               dtStatusSucceed(mesh.addTile(data, bytes, DT_TILE_FREE_DATA, 0, nullptr));
    }
};
