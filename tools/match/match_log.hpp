#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "engine/base/time.hpp"
#include "engine/platform/files.hpp"

namespace outflank {

/// Each value is the sign that such a line has in the log.
enum class LogEvent : char { sent = '<', received = '>', error_stream = '!', note = '*' };

/// The file of `--log`, which all threads share: `SECONDS THREAD NAME SIGN TEXT`. Without a path it does
/// nothing.
class MatchLog {
public:
    /// An earlier log is added to. Any other file that is not empty is an Error.
    explicit MatchLog(const std::optional<std::filesystem::path>& path);

    [[nodiscard]] bool is_open() const { return file_ != nullptr; }

    /// Removes control characters, and truncates a very long text. A failure to write is thrown later, by
    /// `check`, so that it cannot interrupt an exchange with an engine.
    void write(int thread, std::string_view name, LogEvent event, std::string_view text);

    void check() const;

private:
    std::unique_ptr<File> file_;
    Stopwatch stopwatch_;
    mutable std::mutex mutex_;
    std::optional<std::string> failure_;
};

}  // namespace outflank
