#include "tools/match/player_files.hpp"

#include <array>

#include "engine/base/content_hash.hpp"
#include "engine/base/error.hpp"
#include "engine/book/repertoire.hpp"
#include "engine/eval/square_weights.hpp"
#include "engine/formula/formula_text.hpp"
#include "engine/platform/files.hpp"
#include "protocol/settings/fingerprint.hpp"

namespace outflank {
namespace {

std::string hash_of_program(const Program& program) {
    try {
        File file(locate(program), File::Mode::read);
        ContentHash hash;
        std::array<char, 65536> buffer{};
        while (const std::size_t got = file.read_some(buffer.data(), buffer.size()))
            hash.add({buffer.data(), got});
        return hash.text();
    } catch (const Error&) {
        // A user may be allowed to run a program but not to read it.
        return program.words.front();
    }
}

}  // namespace

std::vector<std::filesystem::path> files_of(const StrategyOptions& strategy) {
    const std::size_t colon = strategy.name.find(':');
    if (colon == std::string::npos || strategy.name.starts_with("formula:")) return {};
    return {strategy.name.substr(colon + 1)};
}

std::vector<std::filesystem::path> files_of(const PlayerSpec& player) {
    std::vector<std::filesystem::path> files = files_of(player.settings.strategy);
    if (!player.settings.weights_file.empty()) files.emplace_back(player.settings.weights_file);
    if (!player.settings.book.file.empty()) files.emplace_back(player.settings.book.file);
    const PracticeSettings& practice = player.settings.practice;
    if (!practice.repertoire_file.empty()) files.emplace_back(practice.repertoire_file);
    if (practice.imitated) files.push_back(player.resources.database.path());
    if (player.program) files.push_back(locate(*player.program));
    return files;
}

/// A formula is hashed as it was read, so that its file may be saved again with other line breaks.
std::string hash_of_files(const StrategyOptions& strategy, const std::string& weights_file) {
    std::string contents = weights_file.empty() ? "" : read_file(weights_file);
    if (!files_of(strategy).empty())
        contents += strategy.squares ? strategy.squares->encode() : format_formula(*strategy.formula);
    return contents.empty() ? "" : hash_of(contents);
}

std::string describe_by_contents(PlayerSpec player) {
    Player& settings = player.settings;
    const std::string hash = hash_of_files(settings.strategy, settings.weights_file);
    if (!files_of(settings.strategy).empty())
        settings.strategy.name.resize(settings.strategy.name.find(':') + 1);
    settings.weights_file.clear();
    if (!settings.book.file.empty()) settings.book.file = hash_of(settings.book.contents.encode());
    if (settings.practice.repertoire)
        settings.practice.repertoire_file = hash_of(settings.practice.repertoire->text());
    if (player.program) player.program->words.front() = hash_of_program(*player.program);
    return player.describe() + hash;
}

PlayerIdentity identity_of(PlayerSpec player) {
    player.name.clear();
    if (player.program) return {.fingerprint = hash_of(describe_by_contents(std::move(player)))};
    const StrategyOptions& strategy = player.settings.strategy;
    std::string text = fingerprint_of(player.settings, Use::match, player.resources.database);
    const bool is_ours_to_change = depends_on_release(strategy);
    if (is_ours_to_change)
        text += fmt::format(",{},{}", player.resources.threads, player.resources.hash_mebibytes);
    if (const std::optional<TimeControl>& clock = player.time_control)
        text += fmt::format(",clock={}+{}", clock->main.count(), clock->increment.count());
    return {.fingerprint = hash_of(text), .depends_on_release = is_ours_to_change};
}

}  // namespace outflank
