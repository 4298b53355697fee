// Times Recast and Detour on the work that a benchmark gives it on standard input. Times are CPU seconds.
#include <iostream>
#include <map>

#include "game.h"
#include "questions.h"
#include "routes.h"
#include "shifts.h"
#include "walks.h"

int main() {
    const Json work = Json::parse(std::cin);
    const std::map<std::string, Json (*)(const Json&)> jobs{
        {"routes", time_routes}, {"shifts", time_shifts}, {"game", time_game}, {"walks", time_walks},
        {"questions", time_questions}};
    const auto job = jobs.find(work.at("job"));
    need(job != jobs.end(), "the job must be routes, shifts, game, walks or questions");
    std::cout << job->second(work) << "\n";
}
