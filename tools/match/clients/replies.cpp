#include "tools/match/clients/replies.hpp"

#include <algorithm>
#include <cmath>

#include "engine/base/text.hpp"
#include "engine/base/values.hpp"
#include "engine/records/board_text.hpp"

namespace outflank {
namespace {

std::optional<double> to_disc_score(std::optional<double> score) {
    return score && std::abs(*score) <= square_count ? score : std::nullopt;
}

/// Reads `B+18.00 <= v <= B+18.00`, where the letter says whose score it is.
std::optional<double> to_cassio_score(std::string_view bounds, Colour mover) {
    const std::string_view lower = take_word(bounds);
    if (lower.empty() || bounds != fmt::format("<= v <= {}", lower)) return std::nullopt;
    const std::optional<Colour> side = to_colour(lower.substr(0, 1));
    const std::optional<double> score = to_disc_score(to_real(lower.substr(1)));
    if (!side || !score) return std::nullopt;
    return side == mover ? *score : 0.0 - *score;
}

}  // namespace

std::string cassio_position(const Position& position) {
    std::string text = format_board(position);
    std::erase(text, ' ');
    return text;
}

std::optional<Ply> to_cassio_result(std::string_view line, const Position& position) {
    std::vector<std::string_view> fields = split(line, ',');
    fields.resize(5);
    if (trim(fields[0]) != cassio_position(position) || take_word(fields[1]) != "move") return std::nullopt;
    const std::optional<Move> move = to_move(fields[1]);
    if (!move) return std::nullopt;
    return Ply{.move = *move, .score = to_cassio_score(fields[4], position.mover)};
}

std::vector<XBoardFeature> read_xboard_features(std::string_view text) {
    std::vector<XBoardFeature> features;
    for (std::size_t equals = text.find('='); equals != std::string_view::npos; equals = text.find('=')) {
        const std::string_view name = trim(text.substr(0, equals));
        if (name.empty() || !std::ranges::all_of(name, is_letter)) break;
        const bool is_quoted = text.substr(equals + 1).starts_with('"');
        text.remove_prefix(equals + (is_quoted ? 2 : 1));
        const std::string_view value = text.substr(0, text.find_first_of(is_quoted ? "\"" : " \t"));
        features.push_back({std::string(name), std::string(value)});
        text.remove_prefix(std::min(text.size(), value.size() + 1));
    }
    return features;
}

std::optional<Move> read_xboard_move(std::string_view text) {
    if (text == "@@@@") return Move::pass;
    return to_move(text.size() > 2 && text[1] == '@' ? text.substr(2) : text);
}

std::optional<double> read_xboard_score(std::string_view line) {
    if (!to_integer(take_word(line))) return std::nullopt;
    const std::optional<std::int64_t> hundredths = to_integer(take_word(line));
    if (!hundredths || !to_integer(take_word(line))) return std::nullopt;
    return to_disc_score(static_cast<double>(*hundredths) / 100);
}

}  // namespace outflank
