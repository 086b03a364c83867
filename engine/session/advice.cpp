#include "engine/session/advice.hpp"

#include "engine/analysis/analysis.hpp"
#include "engine/base/text.hpp"
#include "engine/strategy/registry.hpp"

namespace outflank {
namespace {

std::string describe_search_limits(const Limits& limits, bool is_learned) {
    std::vector<std::string> parts;
    if (limits.wld_empties == square_count || limits.exact_empties == square_count) {
        parts.emplace_back("to the end of the game");
    } else if (limits.depth) {
        parts.push_back(fmt::format("at depth {}", *limits.depth));
    }
    if (limits.move_time) parts.push_back(fmt::format("for up to {} s", limits.move_time->count()));
    if (limits.nodes) parts.push_back(fmt::format("within {} nodes", *limits.nodes));
    if (parts.empty()) return is_learned ? "for about 1 s" : "at its usual depth";
    return join(parts, " ");
}

}  // namespace

Audience audience_of(const Setting& setting, std::optional<Colour> colour, Use use,
                     const Settings& settings) {
    if (!overlap(use, Use::play)) {
        const bool also_advises = overlap(use, Use::engine | Use::serve);
        return also_advises && setting.name == "level" ? Audience::opponent : Audience::everyone;
    }
    if (!colour) return setting.name == "book" ? Audience::everyone : Audience::opponent;
    return settings.black.terminal.human.value_or(*colour) == *colour ? Audience::everyone
                                                                      : Audience::opponent;
}

PlayerSettings as_reviewer(const PlayerSettings& player) {
    PlayerSettings reviewer = as_adviser(player);
    reviewer.strategy = analyst_for(reviewer.strategy);
    reviewer.book.is_on = false;
    if (!reviewer.limits.depth && !reviewer.limits.is_open_ended())
        reviewer.limits.depth = default_review_depth;
    return reviewer;
}

std::string describe_searcher(const PlayerSettings& player) {
    const bool is_learned = player.strategy == analyst_for(player.strategy);
    const auto file_name = [](const std::string& path) {
        return std::filesystem::path(path).filename().string();
    };
    std::string text = player.strategy.name;
    // A server's reports must not show its folders.
    if (const std::size_t colon = text.find(':'); strategy_names_file(text))
        text = text.substr(0, colon + 1) + file_name(text.substr(colon + 1));
    if (is_learned && !player.weights_file.empty())
        text += fmt::format(" ({})", file_name(player.weights_file));
    text += ' ' + describe_search_limits(player.limits, is_learned);
    return is_learned && player.book.is_on ? text + ", with the book" : text;
}

std::string describe_searcher(const Settings& settings) {
    const std::string black = describe_searcher(settings.black);
    const std::string white = describe_searcher(settings.white);
    return black == white ? black : fmt::format("{} for black, and {} for white", black, white);
}

}  // namespace outflank
