// Steers three round agents past a wall with no waypoints, in one batch call a frame.
#include <algorithm>
#include <cmath>
#include <iostream>
#include <stdexcept>
#include <vector>

#include <navi.h>

static void check(NaviStatus status) {
    if (status != NAVI_OK) throw std::runtime_error(navi_error_get_message());
}

struct World {
    NaviWorld handle = 0;

    World() { check(navi_world_create(&handle)); }
    World(const World &) = delete;
    World &operator=(const World &) = delete;
    ~World() { navi_world_destroy(handle); }
};

static NaviVec3 toward(NaviVec3 from, NaviVec3 to, float most) {
    float x = to.x - from.x, z = to.z - from.z;
    float scale = most / std::max(std::hypot(x, z), most);
    return {x * scale, 0, z * scale};
}

int main() {
    World world;

    NaviShape box;
    NaviVec3 half_extents{0.5f, 1, 4};
    NaviPose pose{{5, 0, 0}, {0, 0, 0, 1}};
    check(navi_shape_create_box(&half_extents, &box));
    check(navi_obstacle_add(world.handle, box, &pose, 0, nullptr));
    check(navi_shape_destroy(box));

    NaviProfileOptions options{};
    options.struct_size = sizeof options;
    options.flags = NAVI_PROFILE_CORNERS;
    options.motion = NAVI_MOTION_XZ;
    options.radius = 0.4f;
    NaviProfile profile;
    check(navi_profile_add(world.handle, &options, &profile));

    std::vector<NaviQuery> agents;
    for (float z : {-2.0f, 0.5f, 3.0f}) {
        NaviQuery &agent = agents.emplace_back();
        agent.struct_size = sizeof agent;
        agent.from = {0, 0, z};
        agent.to = {10, 0, 0};
        agent.profile = profile;
    }

    std::vector<NaviVec3> moves(agents.size());
    std::vector<NaviStepResult> results(agents.size());
    for (int frame = 0; frame < 300; frame++) {
        check(navi_route_step_batch(world.handle, agents.data(), moves.data(), uint32_t(agents.size()), results.data()));
        for (size_t i = 0; i < agents.size(); i++) {
            agents[i].from = results[i].position;
            moves[i] = toward(results[i].position, results[i].next.point, 0.1f);
        }
    }

    auto arrived = [](const NaviStepResult &result) {
        return result.next.outcome.status == NAVI_ROUTE_FOUND && result.next.outcome.length < 0.01f;
    };
    std::cout << std::count_if(results.begin(), results.end(), arrived) << " of " << agents.size() << " agents arrived\n";
}
