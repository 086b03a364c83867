#include "tools/match/player_files.hpp"

#include <array>

#include <boost/crc.hpp>

#include "engine/base/error.hpp"
#include "engine/book/repertoire.hpp"
#include "engine/eval/square_weights.hpp"
#include "engine/eval/weights.hpp"
#include "engine/formula/formula_text.hpp"
#include "engine/platform/files.hpp"

namespace outflank {
namespace {

/// This is CRC-64/XZ. A CRC-32 would be the same for all our binary files, because each ends in its own.
using ContentHash = boost::crc_optimal<64, 0x42f0e1eba9ea3693, ~0ULL, ~0ULL, true, true>;

std::string hash_of(std::string_view contents) {
    ContentHash hash;
    hash.process_bytes(contents.data(), contents.size());
    return fmt::format("{:016x}", hash.checksum());
}

std::string hash_of_program(const Program& program) {
    try {
        File file(locate(program), File::Mode::read);
        ContentHash hash;
        std::array<char, 65536> buffer{};
        while (const std::size_t got = file.read_some(buffer.data(), buffer.size()))
            hash.process_bytes(buffer.data(), got);
        return fmt::format("{:016x}", hash.checksum());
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
    if (practice.imitated) files.push_back(database_file(practice));
    if (player.program) files.push_back(locate(*player.program));
    return files;
}

/// What was read is hashed, and not its bytes, so that a text file may be saved again with other line breaks.
std::string hash_of_files(const StrategyOptions& strategy) {
    std::string contents = strategy.weights ? encode_weights(*strategy.weights) : "";
    if (!files_of(strategy).empty())
        contents += strategy.name.starts_with("squares:") ? strategy.squares->encode()
                                                          : format_formula(*strategy.formula);
    return contents.empty() ? "" : hash_of(contents);
}

std::string describe_by_contents(PlayerSpec player) {
    PlayerSettings& settings = player.settings;
    const std::string hash = hash_of_files(settings.strategy);
    if (!files_of(settings.strategy).empty())
        settings.strategy.name.resize(settings.strategy.name.find(':') + 1);
    settings.weights_file.clear();
    if (!settings.book.file.empty()) settings.book.file = hash_of(settings.book.contents.encode());
    if (settings.practice.repertoire)
        settings.practice.repertoire_file = hash_of(settings.practice.repertoire->text());
    if (player.program) player.program->words.front() = hash_of_program(*player.program);
    return player.describe() + hash;
}

}  // namespace outflank
