#include "protocol/cassio/cassio_search.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/base/values.hpp"
#include "engine/records/board_text.hpp"

namespace outflank {
namespace {

constexpr double greatest_value = best_result.value;

Position parse_cassio_position(std::string_view word) {
    if (word.size() != square_count + 1)
        throw Error("{} is not 64 cells and the mover, with no space", excerpt(word));
    return take_board(word);
}

/// The nearest multiple of `step` discs that is not above `alpha`. A window that reaches the worst result is
/// open on that side.
Score window_edge_below(double alpha, double step) {
    if (alpha <= -greatest_value) return -infinite_score;
    return nearest_score(std::floor(std::min(alpha, greatest_value) / step) * step);
}

/// `words` are the position, the window, and last the precision.
CassioSearch cassio_search_of(const std::vector<std::string>& words, std::optional<int> depth) {
    const Position position = at_place("position", [&] { return parse_cassio_position(words[0]); });
    constexpr double widest = 1e6;
    const double alpha = at_place("alpha", [&] { return parse_real(words[1], -widest, widest); });
    const double beta = at_place("beta", [&] { return parse_real(words[2], -widest, widest); });
    if (alpha >= beta) throw Error("alpha must be below beta");
    const int precision = at_place("precision", [&] { return parse_int(words.back(), 0, 100); });
    const int empties = position.board.empty_count();
    // The window's edges are reported as bounds, so they are rounded outwards. A final result is even. Cassio
    // multiplies a midgame score by 100 and truncates it, which is safe for quarters of a disc.
    const double step = depth.value_or(empties) >= empties ? 2 : 0.25;
    return {.position = position,
            .depth = depth.value_or(empties),
            .root_window = {.selectivity = selectivity_for(precision),
                            .alpha = window_edge_below(alpha, step),
                            .beta = -window_edge_below(-beta, step)}};
}

std::string cassio_move(Move move) {
    return move == Move::pass ? "PA" : upper_case(to_string(move));
}

/// Cassio drops each pass from a line, and then insists that it starts with the move. So a pass stands alone.
std::string cassio_variation(const RatedMove& rated) {
    std::string line = cassio_move(rated.move);
    if (rated.move == Move::pass) return line;
    for (std::size_t i = 0; i < rated.pv.size(); ++i)
        line += i % 2 == 0 ? lower_case(cassio_move(rated.pv[i])) : cassio_move(rated.pv[i]);
    return line;
}

}  // namespace

Limits CassioSearch::limits() const {
    return {.depth = depth, .root_window = root_window};
}

CassioSearch parse_midgame_search(std::string_view arguments) {
    const std::vector<std::string> words = split_words(arguments);
    if (words.size() != 5) throw Error("the form is 'midgame-search POSITION ALPHA BETA DEPTH PRECISION'");
    // Naming a move takes one ply.
    return cassio_search_of(
        words, std::max(1, at_place("depth", [&] { return parse_int(words[3], 0, square_count); })));
}

CassioSearch parse_endgame_search(std::string_view arguments) {
    const std::vector<std::string> words = split_words(arguments);
    if (words.size() != 4) throw Error("the form is 'endgame-search POSITION ALPHA BETA PRECISION'");
    return cassio_search_of(words, std::nullopt);
}

std::string format_cassio_result(const CassioSearch& search, const SearchResult& result, Seconds time) {
    const bool is_over = result.moves.empty();
    const RatedMove best =
        is_over ? RatedMove{.move = Move::pass,
                            .score = static_cast<double>(search.position.board.final_score().value)}
                : result.moves.front();
    double lower = best.score;
    double upper = best.score;
    if (!is_over && best.score <= in_discs(search.root_window.alpha)) {
        lower = -greatest_value;
        upper = in_discs(search.root_window.alpha);
    } else if (!is_over && best.score >= in_discs(search.root_window.beta)) {
        lower = in_discs(search.root_window.beta);
        upper = greatest_value;
    }
    std::string board = format_board(search.position);
    std::erase(board, ' ');
    const char mover = search.position.mover == Colour::black ? 'B' : 'W';
    // Adding zero turns -0 into 0.
    return fmt::format("{}, move {}, depth {}, @{}%, {}{:+.2f} <= v <= {}{:+.2f}, {}, node {}, time {:.3f}\n",
                       board, cassio_move(best.move), search.depth,
                       level_of(search.root_window.selectivity).percent, mover, lower + 0.0, mover,
                       upper + 0.0, cassio_variation(best), result.nodes, time.count());
}

}  // namespace outflank
