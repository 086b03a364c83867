#include "engine/storage/file_policy.hpp"

#include "engine/platform/files.hpp"

namespace outflank {

FilePolicy FilePolicy::of_user() {
    return {.may_name_files = true,
            .settings_file = config_folder() / "config.ini",
            .own_book = config_folder() / "own.book"};
}

}  // namespace outflank
