#include "protocol/ggs/terms.hpp"

#include <algorithm>

#include "engine/base/values.hpp"

namespace outflank::ggs {
namespace {

constexpr Seconds usual_extension{2 * 60};

/// How long a player can make a game last, apart from the extension that nearly every clock has.
Seconds longest_game(const TimeControl& clock) {
    constexpr int moves = 30;
    const int periods = 1 + (clock.overtime_moves > 0 ? moves / clock.overtime_moves : 0);
    return clock.main + moves * clock.increment +
           std::max(periods * clock.overtime - usual_extension, Seconds{0});
}

bool covers(const GameType& allowed, const GameType& type) {
    return allowed.is_synchro == type.is_synchro && allowed.has_komi == type.has_komi &&
           allowed.is_random == type.is_random && (!allowed.discs || allowed.discs == type.discs);
}

}  // namespace

bool Terms::allows_opponent(const std::string& name) const {
    return opponents.empty() || std::ranges::find(opponents, name) != opponents.end();
}

bool Terms::allows_resuming(const std::string& opponent, std::string_view type) const {
    return rated != Rated::no && allows_opponent(opponent) && to_game_type(type);
}

std::optional<std::string> Terms::objection_to(const Offer& offer) const {
    const std::optional<GameType> type = to_game_type(offer.type);
    if (!type) return std::string(not_our_game);
    if (!allows_opponent(offer.asker)) return "I am here for certain opponents only";
    if (rated == (offer.is_rated ? Rated::no : Rated::yes))
        return fmt::format("I play only {} games", offer.is_rated ? "unrated" : "rated");
    if (offer.resumes) return std::nullopt;
    if (std::ranges::none_of(types,
                             [&](const std::string& own) { return covers(*to_game_type(own), *type); }))
        return fmt::format("I play only these types: {}", join(types, " "));
    if (!offer.asker_clock || !offer.asked_clock || offer.asked_clock->main < least_time ||
        std::max(longest_game(*offer.asker_clock), longest_game(*offer.asked_clock)) > most_time) {
        return fmt::format("I play only on clocks from {} to {}, increments and long extensions included",
                           format_clock(least_time), format_clock(most_time));
    }
    return std::nullopt;
}

std::string parse_name(std::string_view text) {
    if (is_plain_name(text)) return std::string(text);
    throw Error(
        "{} is not a name: it has 2 to 8 ASCII characters, no space, comma, $ or backslash, and no "
        "leading . or _",
        excerpt(text));
}

std::vector<std::string> parse_types(std::string_view text) {
    std::vector<std::string> types;
    for (const std::string_view field : split(text, ',')) {
        const std::string type = lower_case(trim(field));
        if (!to_game_type(type) || type.ends_with('b') || type.ends_with('w'))
            throw Error("{} is not 8, s8, s8r, 8k or 8kr, with or without a number after the r",
                        excerpt(field));
        types.push_back(type);
    }
    return types;
}

std::string parse_offered_type(std::string_view text) {
    const std::optional<GameType> type = to_game_type(text);
    constexpr int most_discs = 48;
    if (!type || (type->is_random && (!type->discs || *type->discs > most_discs)))
        throw Error("{} is not 8, 8b, 8w, s8, 8k, s8rN or 8krN, with N from 4 to {}", excerpt(text),
                    most_discs);
    return lower_case(text);
}

Seconds parse_time(std::string_view text) {
    // To GGS a bare number is minutes, and to the rest of this program seconds, so neither is guessed.
    const bool is_clear = text == "0" || text.find(':') != std::string_view::npos;
    const std::optional<Seconds> time = to_seconds(text);
    if (!time || !is_clear || text.find_first_not_of("0123456789:") != std::string_view::npos)
        throw Error("{} is not a time in minutes and seconds, such as 5:00 or 0:30", excerpt(text));
    return *time;
}

TimeControl parse_offered_clock(std::string_view text) {
    std::vector<std::string_view> parts = split(text, '/');
    if (parts.size() > 3) throw Error("{} is not MAIN[/INCREMENT[/EXTENSION]]", excerpt(text));
    parts.resize(3);
    const TimeControl clock{.main = parse_time(parts[0]),
                            .increment = parts[1].empty() ? Seconds{0} : parse_time(parts[1]),
                            .overtime = parts[2].empty() ? usual_extension : parse_time(parts[2])};
    if (clock.main <= Seconds{0}) throw Error("{} has no main time", excerpt(text));
    return clock;
}

Rated parse_rated(std::string_view text) {
    const std::string word = lower_case(text);
    if (word == "yes") return Rated::yes;
    if (word == "no") return Rated::no;
    if (word == "either") return Rated::either;
    throw Error("{} is not yes, no or either", excerpt(text));
}

}  // namespace outflank::ggs
