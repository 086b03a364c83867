#include "bindings/shared/host.hpp"

#include <optional>
#include <utility>

#include "engine/base/parallel.hpp"
#include "engine/base/values.hpp"
#include "engine/database/database.hpp"

namespace outflank {
namespace {

AnalysisEngine analysis_engine_for(const SettingChanges& changes, bool requests_may_name_files) {
    // GCC 12 wrongly finds an uninitialised pointer in a local Settings that is built in place here.
    static const Settings defaults;
    Settings settings = defaults;
    settings.process.database.look_up = look_up_games;
    SettingChanges defaults_of_requests;
    for (const auto& [name, value] : changes) {
        if (name == "database") {
            apply_setting(settings, std::nullopt, name, value);
        } else if (name != "workers") {
            defaults_of_requests.emplace_back(name, value);
        }
    }
    FilePolicy files = FilePolicy::of_user();
    settings = with_changes(std::move(settings), defaults_of_requests, files);
    files.may_name_files = requests_may_name_files;
    return {std::move(settings), std::move(files)};
}

std::optional<int> workers_in(const SettingChanges& changes) {
    std::optional<int> workers;
    for (const auto& change : changes) {
        if (change.first == "workers")
            workers = at_place("workers", [&] { return parse_int(change.second, 1, most_threads); });
    }
    return workers;
}

}  // namespace

HostEngine::HostEngine(const SettingChanges& changes, bool requests_may_name_files)
    : analysis(analysis_engine_for(changes, requests_may_name_files)), calls(workers_in(changes)) {}

}  // namespace outflank
