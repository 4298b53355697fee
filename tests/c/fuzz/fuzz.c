// fuzz FIRST_SEED EPISODES THREADS: makes random sequences of C calls, each on a new world and a 256 KB stack.
// With more than one thread, edits, queries and destroys race on that world.
#define _POSIX_C_SOURCE 200809L
#include <pthread.h>
#include <signal.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#include "agents.h"
#include "questions.h"

enum { ACTIONS = 300, MOST_THREADS = 8, STACK_BYTES = 256 << 10, MOST_SECONDS = 120 };

static char failure_note[80];

// An episode starts no more actions after this much processor time, which bounds a run under a sanitizer.
#ifndef EPISODE_SECONDS
#define EPISODE_SECONDS 60
#endif

// How many times as slow a sanitizer makes the library.
#ifndef SLOWDOWN
#define SLOWDOWN 1
#endif

static uint32_t seconds_allowed;
static clock_t episode_end;

static void note_the_seed(int signal_number) {
    _exit(write(STDERR_FILENO, failure_note, strlen(failure_note)) < 0 ? 1 : 128 + signal_number);
}

// Other threads may be using the old world, or destroying it too.
static void replace_the_world(Fuzzer *f, NaviWorld world) {
    if (!f->episode->is_shared || !one_in(&f->random, 8) || !accepted(f, navi_world_destroy(world))) return;
    remember(f, WORLD, new_world());
}

static void *run(void *fuzzer) {
    typedef void (*Action)(Fuzzer *, NaviWorld);
    static const Action building[] = {add_any_obstacle, add_any_obstacle, add_any_waypoint, add_any_waypoint, edit_any_profile};
    static const Action playing[] = {
        add_any_obstacle, change_any_obstacle, change_any_obstacle, add_any_waypoint, change_any_waypoint, move_many,
        edit_any_link,    edit_any_profile,    replace_the_world,   cast_any_way,     cast_any_way,        find_any_route,
        find_any_route,   find_any_route,      step_any_way,        ask_many,         look_anything_up,    add_any_agents,
        order_any_agent,  play_any_frames,     ask_any_question,    ask_any_question,
    };
    Fuzzer *f = fuzzer;
    for (uint32_t i = 0, setup = below(&f->random, 40); i < ACTIONS && clock() < episode_end; i++) {
        Action action = i < setup ? building[below(&f->random, COUNT(building))] : playing[below(&f->random, COUNT(playing))];
        // Processor time, so that a busy machine does not look like a hang. It is the sum over all threads.
        setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = seconds_allowed}, NULL);
        action(f, any_handle(f, WORLD));
    }
    return NULL;
}

static void run_episode(uint64_t seed, uint32_t thread_count, Fuzzer *total) {
    static const float centres[] = {0, 0, 0, 0, 5000, 131000}, scales[] = {1, 1, 1, 1, 1, 0.5f, 0.001f, 100};
    Random random = {seed * 0x9e3779b97f4a7c15u};
    Episode episode = {.seed = seed, .is_shared = thread_count > 1};
    episode.centre = centres[below(&random, COUNT(centres))];
    episode.scale = scales[below(&random, COUNT(scales))];
    episode.is_on_grid = one_in(&random, 2);
    episode.pools[WORLD][0] = new_world();

    snprintf(failure_note, sizeof failure_note, "The fuzzer failed or hung with seed %" PRIu64 ".\n", seed);

    episode_end = clock() + (clock_t)EPISODE_SECONDS * CLOCKS_PER_SEC;
    Fuzzer fuzzers[MOST_THREADS];
    pthread_t threads[MOST_THREADS];
    pthread_attr_t attributes;
    CHECK(pthread_attr_init(&attributes) == 0);
    // ThreadSanitizer keeps its own state on each thread's stack.
    CHECK(episode.is_shared || pthread_attr_setstacksize(&attributes, STACK_BYTES) == 0);
    for (uint32_t i = 0; i < thread_count; i++) {
        fuzzers[i] = (Fuzzer){.episode = &episode, .random = {random.state + i}};
        CHECK(pthread_create(&threads[i], &attributes, run, &fuzzers[i]) == 0);
    }
    for (uint32_t i = 0; i < thread_count; i++) {
        CHECK(pthread_join(threads[i], NULL) == 0);
        total->calls += fuzzers[i].calls;
        total->refusals += fuzzers[i].refusals;
    }
    OK(navi_world_destroy(episode.pools[WORLD][0]));
}

int main(int count, char **arguments) {
    CHECK(count == 4);
    uint64_t first = strtoull(arguments[1], NULL, 10), episodes = strtoull(arguments[2], NULL, 10);
    uint32_t thread_count = (uint32_t)atoi(arguments[3]);
    CHECK(thread_count >= 1 && thread_count <= MOST_THREADS);
    seconds_allowed = MOST_SECONDS * SLOWDOWN * thread_count;
    is_scripting = getenv("NAVI_FUZZ_SCRIPT") != NULL;
    signal(SIGABRT, note_the_seed);
    signal(SIGVTALRM, note_the_seed);

    Fuzzer total = {0};
    for (uint64_t seed = first; seed < first + episodes; seed++) run_episode(seed, thread_count, &total);
    fprintf(stderr, "%" PRIu64 " calls, of which %" PRIu64 " were refused\n", total.calls, total.refusals);
    // A fuzzer whose calls are all refused, or all accepted, tests little.
    CHECK(total.refusals > total.calls / 100 && total.refusals < total.calls - total.calls / 10);
    return 0;
}
