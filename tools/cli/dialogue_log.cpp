#include "tools/cli/dialogue_log.hpp"

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/storage/replacement.hpp"
#include "protocol/transport/console.hpp"

namespace outflank::cli {

DialogueLog::DialogueLog(const std::optional<std::string>& path,
                         const std::vector<std::filesystem::path>& inputs) {
    if (!path) return;
    check_not_an_input(*path, inputs);
    check_may_take_log(*path);
    file_.emplace(*path, File::Mode::append);
}

void DialogueLog::record(char direction, std::string_view lines) {
    const std::scoped_lock lock(mutex_);
    if (!file_) return;
    if (lines.ends_with('\n')) lines.remove_suffix(1);
    std::string text;
    for (const std::string_view line : split(lines, '\n')) text += fmt::format("{} {}\n", direction, line);
    try {
        file_->append(text);
    } catch (const Error& error) {
        // A full disk must not cost the game. The prefix keeps NBoard from parsing the message.
        print_diagnostic("outflank: the log ends here: " + printable(error.what()));
        file_.reset();
    }
}

}  // namespace outflank::cli
