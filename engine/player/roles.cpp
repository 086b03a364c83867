#include "engine/player/roles.hpp"

#include <filesystem>
#include <utility>

#include "engine/analysis/analysis.hpp"
#include "engine/base/text.hpp"
#include "engine/strategy/learned.hpp"
#include "engine/strategy/registry.hpp"

namespace outflank {
namespace {

std::string describe_search_limits(const Limits& limits, bool learned) {
    std::vector<std::string> parts;
    if (limits.wld_empties == square_count || limits.exact_empties == square_count) {
        parts.emplace_back("to the end of the game");
    } else if (limits.depth) {
        parts.push_back(fmt::format("at depth {}", *limits.depth));
    }
    if (limits.move_time) parts.push_back(fmt::format("for up to {} s", limits.move_time->count()));
    if (limits.nodes) parts.push_back(fmt::format("within {} nodes", *limits.nodes));
    if (parts.empty()) return learned ? "for about 1 s" : "at its usual depth";
    return join(parts, " ");
}

}  // namespace

Player as_analyst(Player player) {
    if (!is_learned(player.strategy)) player.strategy = with_strategy(player.strategy, "master");
    player.book.is_on = false;
    player.noise = 0;
    player.naivety = 0;
    player.practice = {};
    return player;
}

Player as_solver(Player player, ScoreKind kind) {
    const Limits given = std::exchange(player.limits, solving_limits(kind));
    player.limits.move_time = given.move_time;
    player.limits.nodes = given.nodes;
    return as_analyst(std::move(player));
}

Player as_reviewer(Player player) {
    if (!player.limits.depth && !player.limits.is_open_ended()) player.limits.depth = default_review_depth;
    return as_analyst(std::move(player));
}

std::string describe_searcher(const Player& player) {
    const bool learned = is_learned(player.strategy);
    const auto file_name = [](const std::string& path) {
        return std::filesystem::path(path).filename().string();
    };
    std::string text = player.strategy.name;
    // A server's reports must not show its folders.
    if (const std::size_t colon = text.find(':'); strategy_names_file(text))
        text = text.substr(0, colon + 1) + file_name(text.substr(colon + 1));
    if (learned && !player.weights_file.empty()) text += fmt::format(" ({})", file_name(player.weights_file));
    text += ' ' + describe_search_limits(player.limits, learned);
    return learned && player.book.is_on ? text + ", with the book" : text;
}

std::string describe_searcher(const ByColour<Player>& players) {
    const std::string black = describe_searcher(players.black);
    const std::string white = describe_searcher(players.white);
    return black == white ? black : fmt::format("{} for black, and {} for white", black, white);
}

}  // namespace outflank
