#include "engine/records/result.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/base/values.hpp"
#include "engine/records/folding.hpp"
#include "engine/records/format.hpp"

namespace outflank {
namespace {

constexpr auto no_results =
    std::to_array<std::string_view>({"", "*", "?", "-", "0-0", "void", "unknown", "unfinished"});
constexpr auto drawn_results =
    std::to_array<std::string_view>({"0", "draw", "drawn", "tie", "1/2-1/2", "0.5-0.5", "\u00bd-\u00bd"});

/// What a result says, before it is compared with the board.
struct StatedResult {
    double margin;  ///< For Black. Only its sign counts unless `is_exact`.
    bool is_exact = false;
    Ending ending = Ending::played_out;
    bool counts_komi = false;
};

/// Reads `36-28` or `1-0`.
std::optional<StatedResult> to_disc_counts(std::string_view text, bool is_over) {
    const std::size_t dash = text.find_first_of("-:");
    if (dash == std::string_view::npos) return std::nullopt;
    const std::optional<std::int64_t> black = to_integer(trim(text.substr(0, dash)));
    const std::optional<std::int64_t> white = to_integer(trim(text.substr(dash + 1)));
    if (!black || !white || *white < 0 || std::max(*black, *white) > square_count) return std::nullopt;
    // Programs count the empty squares of a finished game in different ways.
    return StatedResult{.margin = static_cast<double>(*black - *white),
                        .is_exact = is_over ? *black + *white == square_count : *black + *white != 1};
}

/// Reads `B+8`, `W+Resign`, `black` or `White wins on time`.
std::optional<StatedResult> to_winner(std::string_view text) {
    const std::size_t end = std::min(text.find_first_of("+ "), text.size());
    const std::optional<Colour> winner = to_colour(text.substr(0, end));
    std::string_view how = trim(text.substr(end));
    if (!winner) return std::nullopt;
    if (how.starts_with('+')) {
        how.remove_prefix(1);
    } else if (!how.empty()) {
        if (const std::string_view verb = take_word(how); !verb.starts_with("win") && verb != "won")
            return std::nullopt;
        if (how.starts_with("by ") || how.starts_with("on ")) take_word(how);
    }
    const double sign = *winner == Colour::black ? 1 : -1;
    if (const std::optional<double> margin = to_modest_real(how))
        return StatedResult{.margin = sign * *margin, .is_exact = true, .counts_komi = true};
    if (how.empty()) return StatedResult{.margin = sign};
    return StatedResult{.margin = sign,
                        .ending = how.starts_with('t') ? Ending::timed_out : Ending::resigned};
}

std::optional<StatedResult> to_result(std::string_view text, bool is_over) {
    if (std::ranges::find(drawn_results, text) != drawn_results.end())
        return StatedResult{.margin = 0, .is_exact = !is_over, .counts_komi = true};
    // An unsigned number is ambiguous (a margin, or Black's discs), except that data sets name the winner as
    // 1 or -1.
    if (text.starts_with('+') || text.starts_with('-') || text == "1") {
        const std::optional<double> margin = to_modest_real(text);
        if (!margin || std::abs(*margin) > square_count) return std::nullopt;
        return StatedResult{.margin = *margin, .is_exact = std::abs(*margin) != 1};
    }
    return is_digit(text.front()) ? to_disc_counts(text, is_over) : to_winner(text);
}

}  // namespace

void read_result(Game& game, std::string_view text) {
    const std::string plain = lower_case(trim(fold_symbols(text)));
    if (std::ranges::find(no_results, plain) != no_results.end()) return;
    GameInfo& info = game.info;
    const Position& last = game.last_position();
    const std::optional<StatedResult> stated = to_result(plain, last.board.is_over());
    if (!stated) return info.unread.push_back({"the result", std::string(text)});
    if (stated->ending != Ending::played_out) info.ending = stated->ending;
    const auto sign = [](double margin) {
        return static_cast<int>(margin > 0) - static_cast<int>(margin < 0);
    };
    if (stated->is_exact) {
        info.result = stated->margin + (stated->counts_komi ? info.komi : 0);
    } else if (last.board.is_over() && info.ending == Ending::played_out) {
        // The board gives the margin, unless the two disagree on who won.
        if (sign(stated->margin) != sign(last.result().value - info.komi))
            info.unread.push_back({"the result", fmt::format("{}, against the board", text)});
    } else {
        const bool names_only_winner = std::abs(stated->margin) == 1;
        info.result = stated->margin * (names_only_winner ? best_result.value : 1);
        if (info.ending == Ending::played_out) info.ending = Ending::resigned;
    }
}

}  // namespace outflank
