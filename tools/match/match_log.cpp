#include "tools/match/match_log.hpp"

#include <algorithm>
#include <ctime>

#include <fmt/chrono.h>

#include "engine/base/error.hpp"
#include "engine/base/utf8.hpp"
#include "engine/records/line_reader.hpp"

namespace outflank {

MatchLog::MatchLog(const std::optional<std::filesystem::path>& path) {
    if (!path) return;
    constexpr std::string_view heading = "# Outflank match log 1";
    if (std::error_code absent; *path != "-" && is_regular_file(*path, absent) && file_size(*path) > 0) {
        File old(*path, File::Mode::read);
        if (!LineReader(old).peek(heading.size()).starts_with(heading))
            throw Error("{} is neither empty nor the log of a match; name another file", path->string());
    }
    file_ = File::open_output(*path);
    file_->append(fmt::format("{}, {:%Y-%m-%d %H:%M:%S} GMT\n", heading, fmt::gmtime(std::time(nullptr))));
}

void MatchLog::write(int thread, std::string_view name, LogEvent event, std::string_view text) {
    if (!file_) return;
    constexpr std::size_t longest = 4096;
    // The cut must not fall inside a character, or the whole line would be taken for another encoding.
    std::size_t size = std::min(text.size(), longest);
    while (size < text.size() && size > longest - 3 &&
           (static_cast<unsigned char>(text[size]) & 0xc0) == 0x80)
        --size;
    const std::string line = fmt::format("{} {} {} {}{}\n", thread, one_line(name), static_cast<char>(event),
                                         one_line(text.substr(0, size)), size < text.size() ? "..." : "");
    const std::scoped_lock lock(mutex_);
    try {
        if (!failure_) file_->append(fmt::format("{:.3f} {}", stopwatch_.elapsed().count(), line));
    } catch (const Error& error) {
        failure_ = error.what();
    }
}

void MatchLog::check() const {
    const std::scoped_lock lock(mutex_);
    if (failure_) throw Error("{}", *failure_);
}

}  // namespace outflank
