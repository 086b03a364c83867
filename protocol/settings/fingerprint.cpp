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

/// Defaults are left out, so that a new setting changes no fingerprint. A level only sets other settings, and
/// a file counts by its contents.
std::string describe_plain_settings(const Player& player, Use use) {
    const Settings settings{.players = {.black = player}};
    std::string text;
    for (const Setting& setting : setting_table()) {
        if (!setting.is_for_player() || !overlap(setting.uses, use)) continue;
        if (setting.strength == Strength::level || setting.is_file != nullptr) continue;
        if (const std::string value = setting.show(settings); value != setting.show({}))
            text += fmt::format(",{}={}", setting.name, value);
    }
    return text;
}

std::string hash_of_weights(const Player& player) {
    if (!player.strategy.weights) return hash_of(embedded_weights_file(parse_model(player.strategy.name)));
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

std::string describe_strategy_by_contents(const Player& player) {
    const StrategyOptions& strategy = player.strategy;
    if (strategy.formula) return "formula " + format_formula(*strategy.formula);
    if (strategy.squares) return "squares " + hash_of(strategy.squares->encode());
    if (strategy.name == "squares") return "squares " + hash_of(embedded::squares_weights());
    if (!is_learned(strategy)) return strategy.name;
    return fmt::format("weights {},search {}", hash_of_weights(player), describe_search(strategy));
}

}  // namespace

std::string fingerprint_book(const Player& player, const DatabaseAccess& /*database*/) {
    if (!player.book.is_on) return ",book=off";
    if (!is_learned(player.strategy)) return "";
    return fmt::format(",book={} {}", hash_of(embedded::book()), hash_of(player.book.contents.encode()));
}

std::string fingerprint_repertoire(const Player& player, const DatabaseAccess& /*database*/) {
    return player.practice.repertoire ? ",repertoire=" + hash_of(player.practice.repertoire->text()) : "";
}

/// A database is too large to hash, and it changes by gaining games.
std::string fingerprint_imitation(const Player& player, const DatabaseAccess& database) {
    return player.practice.imitated ? fmt::format(",games={}", database.continuations(start_board).games)
                                    : "";
}

std::string fingerprint_of(const Player& player, Use use, const DatabaseAccess& database) {
    std::string text = describe_strategy_by_contents(player) + describe_plain_settings(player, use);
    for (const Setting& setting : setting_table()) {
        if (setting.fingerprint != nullptr && overlap(setting.uses, use))
            text += setting.fingerprint(player, database);
    }
    return hash_of(text);
}

bool depends_on_release(const StrategyOptions& strategy) {
    return is_learned(strategy) || strategy.name == "squares";
}

}  // namespace outflank
