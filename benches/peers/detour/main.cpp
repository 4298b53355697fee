// Times Recast and Detour on the work that benches/maps gives it on standard input. Times are CPU seconds.
#include <iostream>

#include "game.h"
#include "routes.h"
#include "shifts.h"

int main() {
    const Json work = Json::parse(std::cin);
    const std::string job = work.at("job");
    need(job == "routes" || job == "shifts" || job == "game", "the job must be routes, shifts or game");
    std::cout << (job == "routes" ? time_routes(work) : job == "shifts" ? time_shifts(work) : time_game(work)) << "\n";
}
