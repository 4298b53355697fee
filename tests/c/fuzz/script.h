// With NAVI_FUZZ_SCRIPT set, the fuzzer prints its accepted edits and all its routes, casts and ticks as a scene script, so
// that a fault can be cut down and replayed.
#ifndef FUZZ_SCRIPT_H
#define FUZZ_SCRIPT_H

#include <inttypes.h>
#include <stdarg.h>

#include "../check.h"

#define ID "\"%" PRIx64 "\""
#define POINT "[%.9g, %.9g, %.9g]"
#define XYZ(v) (v).x, (v).y, (v).z

static int is_scripting;

// Part of a line, kept until it is known that the call was accepted.
typedef struct Text {
    char letters[4096];
    int length;
} Text;

static void append(Text *text, const char *format, ...) {
    if (!is_scripting) return;
    va_list values;
    va_start(values, format);
    text->length += vsnprintf(text->letters + text->length, sizeof text->letters - (size_t)text->length, format, values);
    va_end(values);
    CHECK(text->length < (int)sizeof text->letters);
}

// Appends `count` numbers as a list of lists of `width`.
static void append_rows(Text *text, const float *numbers, uint32_t count, uint32_t width) {
    append(text, count ? "[" : "[]");
    for (uint32_t i = 0; i < count; i++) {
        append(text, "%s%.9g%s", i % width ? "" : "[", numbers[i], i + 1 == count ? "]]" : (i + 1) % width ? ", " : "], ");
    }
}

#define SCRIPT(format, ...) (is_scripting ? (void)(printf("{\"op\": " format "}\n", __VA_ARGS__), fflush(stdout)) : (void)0)

static const char *truth(uint32_t value) { return value ? "true" : "false"; }

static void script_move(NaviObstacle obstacle, NaviPose pose) {
    SCRIPT("\"move\", \"id\": " ID ", \"at\": " POINT ", \"rot\": [%.9g, %.9g, %.9g, %.9g]", obstacle, XYZ(pose.position),
           XYZ(pose.rotation), pose.rotation.w);
}

static void script_query(const NaviQuery *query) {
    Text keys = {.length = 0};
    if (query->from_waypoint) append(&keys, "\"from\": " ID, query->from_waypoint);
    else append(&keys, "\"from\": " POINT, XYZ(query->from));
    if (query->to_waypoint) append(&keys, ", \"to\": " ID, query->to_waypoint);
    else append(&keys, ", \"to\": " POINT, XYZ(query->to));
    if (query->profile) append(&keys, ", \"profile\": " ID, query->profile);
    SCRIPT("\"path\", %s, \"partial\": %s", keys.letters, truth(query->flags));
}

static void script_profile(NaviProfile profile, const NaviProfileOptions *o) {
    static const char *const motions[] = {"fly", "xz", "xy", "walk", "side"};
    Text keys = {.length = 0};
    if (o->step != 0 || o->flags & NAVI_PROFILE_HAS_STEP) append(&keys, ", \"step\": %.9g", o->step);
    if (o->slope != 0 || o->flags & NAVI_PROFILE_HAS_SLOPE) append(&keys, ", \"slope\": %.9g", o->slope);
    if (o->max_link != 0 || o->flags & NAVI_PROFILE_HAS_MAX_LINK) append(&keys, ", \"max_link\": %.9g", o->max_link);
    if (o->tag_costs[2] != 0 || o->has_tag_costs) append(&keys, ", \"tag_costs\": {\"2\": %.9g}", o->tag_costs[2]);
    append(&keys, ", \"jump\": %.9g, \"drop\": %.9g, \"climb\": %.9g", o->jump, o->drop, o->climb);
    if (o->ignored_layers) append(&keys, ", \"layers\": [0, 2]");
    if (o->closed_tags) append(&keys, ", \"closed_tags\": [1]");
    if (o->strategy) append(&keys, ", \"strategy\": \"greedy\"");
    SCRIPT("\"profile\", \"id\": " ID ", \"motion\": \"%s\", \"radius\": %.9g, \"level\": %.9g, \"height\": %.9g, "
           "\"corners\": %s, \"sight\": %s%s", profile, motions[o->motion], o->radius, o->level, o->height,
           truth(o->flags & NAVI_PROFILE_CORNERS), truth(!(o->flags & NAVI_PROFILE_NO_SIGHT)), keys.letters);
}

static void script_agent(NaviAgent agent, NaviVec3 position, const NaviAgentOptions *o) {
    Text keys = {.length = 0};
    if (o->profile) append(&keys, ", \"profile\": " ID, o->profile);
    if (o->speed != 0 || o->flags & NAVI_AGENT_HAS_SPEED) append(&keys, ", \"speed\": %.9g", o->speed);
    if (o->acceleration != 0 || o->flags & NAVI_AGENT_HAS_ACCELERATION) append(&keys, ", \"acceleration\": %.9g", o->acceleration);
    if (o->priority != 0 || o->flags & NAVI_AGENT_HAS_PRIORITY) append(&keys, ", \"priority\": %u", o->priority);
    if (o->ignored_groups) append(&keys, ", \"ignored_groups\": [1]");
    SCRIPT("\"agent\", \"id\": " ID ", \"at\": " POINT ", \"stop\": %.9g, \"group\": %u, \"note\": \"flags %u\"%s", agent,
           XYZ(position), o->stopping_distance, o->group, o->flags, keys.letters);
}

static void script_order(const NaviAgentOrder *order) {
    Text to = {.length = 0};
    if (order->goal == NAVI_GOAL_NONE) append(&to, "null");
    else if (order->goal == NAVI_GOAL_POINT) append(&to, POINT, XYZ(order->point));
    else append(&to, ID, order->target);
    SCRIPT("\"send\", \"id\": " ID ", \"to\": %s", order->agent, to.letters);
}

#endif
