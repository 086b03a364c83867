#include "protocol/settings/fingerprint.hpp"

#include "engine/base/content_hash.hpp"
#include "engine/book/repertoire.hpp"
#include "engine/data/embedded.hpp"
#include "engine/eval/square_weights.hpp"
#include "engine/eval/weights.hpp"
#include "engine/formula/formula_text.hpp"
#include "engine/platform/files.hpp"
#include "engine/records/transcript.hpp"
#include "engine/strategy/registry.hpp"

namespace outflank {
namespace {

/// Hashes an embedded file on first use only, since the largest takes 50 ms.
template <std::string_view (*Contents)()>
const std::string& embedded_hash() {
    static const std::string hash = hash_of(Contents());
    return hash;
}

std::string hash_of_weights(const Player& player) {
    if (!player.strategy.weights) {
        return model_of(player.strategy) == Model::network ? embedded_hash<embedded::master_weights>()
                                                           : embedded_hash<embedded::pointy_weights>();
    }
    // A pipe cannot be read a second time.
    std::error_code gone;
    return hash_of(std::filesystem::is_regular_file(player.weights_file, gone)
                       ? read_file(player.weights_file)
                       : encode_weights(*player.strategy.weights));
}

/// The search is code, so it is known by what it does: the node counts of a short midgame search and a short
/// solve. They are the same on every machine, and almost any change to the search alters them.
std::string describe_search(const StrategyOptions& strategy) {
    constexpr std::string_view game =
        "f5d6c3d3c4f4f6f3e6e7d7g6g5c5c6h6d8e8f8g4f7b3e3b4h4h5h7b5b6c7h3g3c2c8a5a4a6e2d2a3f1g8";
    const std::unique_ptr<Strategy> searcher = make_strategy(strategy, 0, {.hash_mebibytes = 1});
    const auto nodes_after = [&](std::size_t moves, const Limits& limits) {
        const Board board = parse_position(game.substr(0, 2 * moves)).position().board;
        return searcher->choose({.board = board, .limits = limits}).nodes;
    };
    const std::uint64_t midgame = nodes_after(20, {.depth = 12});
    const std::uint64_t endgame = nodes_after(42, {.exact_empties = square_count});
    return fmt::format("{} {}", midgame, endgame);
}

Fingerprint fingerprint_of_strategy(const Player& player) {
    const StrategyOptions& strategy = player.strategy;
    if (strategy.formula) return {{"formula", format_formula(*strategy.formula)}};
    if (strategy.squares) return {{"squares", hash_of(strategy.squares->encode())}};
    if (strategy.name == "squares") return {{"squares", embedded_hash<embedded::squares_weights>()}};
    Fingerprint fingerprint;
    if (!is_learned(strategy)) fingerprint.add("strategy", strategy.name);
    if (model_of(strategy))
        fingerprint.include({{"weights", hash_of_weights(player)}, {"search", describe_search(strategy)}});
    return fingerprint;
}

}  // namespace

Fingerprint fingerprint_book(const Player& player, const DatabaseAccess& /*database*/) {
    if (!player.book.is_on) return {{"book", "off"}};
    if (!is_learned(player.strategy)) return {};
    return {{"book", embedded_hash<embedded::book>() + ' ' + player.book.contents.content_hash()}};
}

Fingerprint fingerprint_repertoire(const Player& player, const DatabaseAccess& /*database*/) {
    if (!player.practice.repertoire) return {};
    return {{"repertoire", hash_of(player.practice.repertoire->text())}};
}

/// A database is too large to hash, and it changes by gaining games.
Fingerprint fingerprint_imitation(const Player& player, const DatabaseAccess& database) {
    if (!player.practice.imitated) return {};
    return {{"games", fmt::to_string(database.continuations(start_board).games)}};
}

Fingerprint fingerprint_of_settings(const Player& player, Use use) {
    const Settings settings{.players = {.black = player}};
    Fingerprint fingerprint;
    for (const Setting& setting : setting_table()) {
        if (!setting.is_for_player() || !overlap(setting.uses, use)) continue;
        // A level only sets other settings, and a file counts by its contents.
        if (setting.strength == Strength::level || setting.is_file != nullptr) continue;
        if (const std::string value = setting.show(settings); value != setting.show({}))
            fingerprint.add(std::string(setting.name), value);
    }
    return fingerprint;
}

Fingerprint fingerprint_of(const Player& player, Use use, const DatabaseAccess& database) {
    Fingerprint fingerprint = fingerprint_of_strategy(player);
    fingerprint.include(fingerprint_of_settings(player, use));
    for (const Setting& setting : setting_table()) {
        if (setting.fingerprint != nullptr && overlap(setting.uses, use))
            fingerprint.include(setting.fingerprint(player, database));
    }
    return fingerprint;
}

std::string player_hash(const Fingerprint& player) {
    std::vector<std::string> parts;
    for (const auto& [name, value] : player.fields()) {
        const bool is_of_strategy =
            name == "formula" || name == "squares" || name == "weights" || name == "search";
        parts.push_back(name == "strategy" ? value
                                           : fmt::format("{}{}{}", name, is_of_strategy ? ' ' : '=', value));
    }
    return hash_of(join(parts, ","));
}

bool depends_on_release(const StrategyOptions& strategy) {
    return model_of(strategy) || strategy.name == "squares";
}

}  // namespace outflank
