#include "engine/book/balanced.hpp"

#include <cmath>
#include <set>

#include "engine/board/random_square.hpp"
#include "engine/board/symmetry.hpp"
#include "engine/data/embedded.hpp"
#include "engine/records/transcript.hpp"

namespace outflank {
namespace {

bool is_balanced(Search& search, Board board, const BalanceJob& job) {
    const auto imbalance = [&](int depth) {
        const SearchRequest request{.board = board, .limits = {.depth = depth}, .purpose = Purpose::play};
        return std::abs(search.run(request).moves.front().score);
    };
    // Most random openings are lopsided, which a shallow search shows.
    return imbalance(std::min(job.depth, 6)) <= job.margin + 0.5 && imbalance(job.depth) <= job.margin;
}

}  // namespace

std::vector<std::string> find_balanced_openings(const BalanceJob& job, BatchSearch& searches,
                                                const std::function<void(double)>& on_progress) {
    constexpr int tries_per_round = 1024;
    Random random(job.seed);
    std::set<Board> seen;
    std::vector<std::string> found;
    while (found.size() < job.count) {
        std::vector<Game> games;
        for (int i = 0; i < tries_per_round; ++i) {
            Game game = random_opening(job.plies, random);
            if (seen.insert(canonical(game.position().board)).second) games.push_back(std::move(game));
        }
        if (games.empty()) break;
        std::vector<std::string> kept(games.size());
        searches.for_each(games.size(), [&](std::size_t i, Search& search) {
            if (is_balanced(search, games[i].position().board, job)) kept[i] = format_moves(games[i].plies());
        });
        for (const std::string& moves : kept) {
            if (!moves.empty() && found.size() < job.count) found.push_back(moves);
        }
        on_progress(static_cast<double>(found.size()) / static_cast<double>(job.count));
    }
    return found;
}

std::vector<Game> balanced_openings() {
    std::vector<Game> games;
    for (const std::string_view line : split(trim(embedded::balanced_openings()), '\n'))
        games.push_back(parse_position(line));
    return games;
}

Game random_opening(int moves, Random& random) {
    Game game;
    while (game.move_number() <= moves) {
        const Bitboard legal = game.position().board.moves();
        game.play({.move = legal == 0 ? Move::pass : random_square(legal, random)});
        if (game.position().board.is_over()) game = Game();
    }
    return game;
}

}  // namespace outflank
