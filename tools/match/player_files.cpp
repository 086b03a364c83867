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

std::string describe_clock(const TimeControl& clock) {
    return fmt::format("{}+{}", clock.main.count(), clock.increment.count());
}

IdentifiedPlayer identify_engine(PlayerSpec engine) {
    const Program& program = engine.program.value();
    Fingerprint fingerprint = fingerprint_of_settings(engine.settings, Use::outside_engine);
    fingerprint.add("program", hash_of_program(program));
    fingerprint.add("protocol", fmt::to_string(static_cast<int>(engine.protocol)));
    // Arguments and init lines are stored only as hashes, since they may hold private paths.
    if (program.words.size() > 1)
        fingerprint.add("arguments", hash_of(join({program.words.begin() + 1, program.words.end()}, " ")));
    if (!engine.init_lines.empty()) fingerprint.add("init", hash_of(join(engine.init_lines, "\n")));
    if (engine.takes_fractions) fingerprint.add("fractions", *engine.takes_fractions ? "on" : "off");
    engine.name.clear();
    return {.fingerprint = fingerprint, .identity = {.id = hash_of(describe_by_contents(std::move(engine)))}};
}

IdentifiedPlayer identify_own_player(const PlayerSpec& player) {
    Fingerprint fingerprint = fingerprint_of(player.settings, Use::match, player.resources.database);
    // Stored ids of the levels are from before `wipe-out-plies` was a setting.
    Fingerprint hashed;
    for (const auto& [name, value] : fingerprint.fields()) {
        if (name != "wipe-out-plies" || !player.settings.is_from_level) hashed.add(name, value);
    }
    std::string text = player_hash(hashed);
    const bool may_change = depends_on_release(player.settings.strategy);
    if (may_change) {
        fingerprint.add("threads", fmt::to_string(player.resources.threads));
        fingerprint.add("hash", fmt::to_string(player.resources.hash_mebibytes));
        text += fmt::format(",{},{}", player.resources.threads, player.resources.hash_mebibytes);
    }
    if (player.time_control) text += ",clock=" + describe_clock(*player.time_control);
    return {.fingerprint = fingerprint, .identity = {.id = hash_of(text), .depends_on_release = may_change}};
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
    if (!settings.book.file.empty()) settings.book.file = settings.book.contents.content_hash();
    if (settings.practice.repertoire)
        settings.practice.repertoire_file = hash_of(settings.practice.repertoire->text());
    if (player.program) player.program->words.front() = hash_of_program(*player.program);
    return player.describe() + hash;
}

IdentifiedPlayer identify(const PlayerSpec& player) {
    IdentifiedPlayer found = player.program ? identify_engine(player) : identify_own_player(player);
    if (player.time_control) found.fingerprint.add("clock", describe_clock(*player.time_control));
    if (player.program || player.is_named_by_user) found.fingerprint.add("name", player.name);
    return found;
}

}  // namespace outflank
