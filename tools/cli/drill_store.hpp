#pragma once

#include "engine/database/drill_schedule.hpp"
#include "engine/player/database_access.hpp"

namespace outflank::cli {

/// Keeps a sitting's schedule in the database. A failure to do so is reported on stderr, and the drill goes
/// on.
class DrillStore {
public:
    explicit DrillStore(DatabaseAccess database);

    /// It is an Error if the schedule cannot be read. Until this has succeeded, nothing is saved.
    void load();

    /// The same, but a failure is only reported.
    void load_if_possible();

    [[nodiscard]] DrillSchedule& schedule() { return schedule_; }

    /// Hardly waits for a lock, since the next call tries again.
    void save_between_answers();

    /// Waits longer, and says so if answers are lost.
    void save_at_end();

private:
    void save(Seconds timeout);

    DatabaseAccess database_;
    DrillSchedule schedule_;
    bool is_loaded_ = false;
    bool has_warned_ = false;
};

}  // namespace outflank::cli
