#include "engine/player/database_access.hpp"

#include "engine/platform/files.hpp"

namespace outflank {

std::filesystem::path DatabaseAccess::path() const {
    if (!file.empty()) return file;
    const std::filesystem::path usual = data_folder() / "games.db";
    // Earlier releases kept it beside the settings.
    const std::filesystem::path old = config_folder() / "games.db";
    std::error_code unreachable;
    return !exists(usual, unreachable) && exists(old, unreachable) ? old : usual;
}

Continuations DatabaseAccess::continuations(Board board, const GameFilter& filter, Seconds patience) const {
    if (look_up == nullptr) throw Error("this build has no game database");
    return look_up(path(), board, filter, patience);
}

}  // namespace outflank
