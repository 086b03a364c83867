#include "tools/train/self_play.hpp"

#include "engine/base/random.hpp"

namespace outflank {
namespace {

/// The last few positions are always solved, never evaluated, so a game stops short of them.
constexpr int last_scored_empties = 4;

// A search spends most of its time in lines with bad moves, so the games need some too.
constexpr double slip_chance = 0.03;

// Games that count are close. In most of ours, a side that is far ahead slips more often.
constexpr double close_game_share = 0.75;
constexpr double clear_lead = 10.0;
constexpr double leader_slip_chance = 0.25;

int random_opening_length(Random& random) {
    return random.chance(0.1) ? random.between(14, 44) : random.between(5, 13);
}

}  // namespace

std::vector<ScoredPly> play_training_game(Search& search, SelfPlayStyle style, std::uint64_t seed) {
    Random random(seed);
    const auto opening_length = static_cast<std::size_t>(random_opening_length(random));
    const bool keep_close = random.chance(close_game_share);
    Request request{.board = start_board,
                    .limits = {.depth = style.depth,
                               .exact_empties = style.exact_empties,
                               .wld_empties = 0,
                               .full_width_depth = 3},
                    .purpose = Purpose::play};
    Board& board = request.board;
    std::vector<ScoredPly> game;
    search.clear();
    while (board.empty_count() >= last_scored_empties && !board.is_over()) {
        if (board.moves() == 0) board = board.swapped();
        const RatedMove best = search.run(request).moves.front();
        const bool slips =
            random.chance(keep_close && best.score > clear_lead ? leader_slip_chance : slip_chance);
        Square move = best.move;
        if (game.size() < opening_length || (slips && best.kind != ScoreKind::exact)) {
            move = nth_square(board.moves(), random.below(count(board.moves())));
        }
        game.push_back({.move = move, .is_random = move != best.move, .score = nearest_score(best.score)});
        board = board.after(move);
    }
    return game;
}

}  // namespace outflank
