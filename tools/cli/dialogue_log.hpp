#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/platform/files.hpp"

namespace outflank::cli {

/// The file of `--log`. Each line starts with `>` if it came in, or `<` if it went out. Any thread may write.
class DialogueLog {
public:
    /// Without a path, nothing is recorded. The log may not be one of `inputs`, or hold games or a book.
    DialogueLog(const std::optional<std::string>& path, const std::vector<std::filesystem::path>& inputs);

    void record(char direction, std::string_view lines);

private:
    std::mutex mutex_;
    std::optional<File> file_;
};

}  // namespace outflank::cli
