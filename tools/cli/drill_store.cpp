#include "tools/cli/drill_store.hpp"

#include <utility>

#include "engine/platform/files.hpp"
#include "protocol/transport/console.hpp"

namespace outflank::cli {
namespace {

constexpr Seconds wait_between_answers{0.1};
constexpr Seconds wait_outside_sitting{10};

}  // namespace

DrillStore::DrillStore(DatabaseAccess database) : database_(std::move(database)) {}

void DrillStore::load() {
    schedule_ = DrillSchedule::load(database_.path(), wait_outside_sitting);
    is_loaded_ = true;
}

void DrillStore::load_if_possible() {
    try {
        load();
    } catch (const Error& error) {
        print_diagnostic(fmt::format("outflank: your answers will not be saved: {}", error.what()));
    }
}

void DrillStore::save_between_answers() {
    try {
        save(wait_between_answers);
        has_warned_ = false;
    } catch (const Error& error) {
        if (!std::exchange(has_warned_, true))
            print_diagnostic(fmt::format("outflank: your answers are not saved yet: {}", error.what()));
    }
}

void DrillStore::save_at_end() {
    try {
        save(wait_outside_sitting);
    } catch (const Error& error) {
        print_diagnostic(fmt::format("outflank: {} of your answers could not be saved: {}",
                                     schedule_.unsaved(), error.what()));
    }
}

void DrillStore::save(Seconds timeout) {
    if (!is_loaded_ || schedule_.unsaved() == 0) return;
    const std::filesystem::path file = database_.path();
    if (database_.file.empty()) make_folder(file.parent_path());
    schedule_.save(file, timeout);
}

}  // namespace outflank::cli
