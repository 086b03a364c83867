#include "tools/train/self_play.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/random.hpp"
#include "engine/board/random_square.hpp"
#include "engine/game/position.hpp"
#include "tools/train/kernels/play.hpp"

namespace outflank {
namespace {

/// Lets one side search only one ply until late in the game. From there both play well, so that the labels
/// say what its position was really worth.
class UnevenPlayers {
public:
    UnevenPlayers(std::uint64_t seed, Search& search)
        : random_(seed),
          search_(search),
          opening_length_(random_.between(4, 10)),
          weak_side_(random_.chance(0.5) ? Colour::black : Colour::white),
          even_empties_(random_.between(14, 32)),
          noise_(most_noise * random_.fraction()) {}

    Square operator()(Board board, Colour mover, const RatedMove& best) {
        if (best.kind == ScoreKind::exact) return best.move;
        if (plies_played(board) < opening_length_ || random_.chance(slip_chance))
            return random_square(board.moves(), random_);
        return mover == weak_side_ && board.empty_count() > even_empties_ ? at_a_glance(board) : best.move;
    }

private:
    Square at_a_glance(Board board) {
        const SearchRequest glance{.board = board,
                                   .limits = {.depth = 1, .exact_empties = 0, .wld_empties = 0},
                                   .move_count = all_moves};
        std::vector<RatedMove> moves = search_.run(glance).moves;
        for (RatedMove& move : moves) move.score += noise_ * random_.bell();
        return std::ranges::max(moves, {}, &RatedMove::score).move;
    }

    static constexpr double slip_chance = 0.01;
    static constexpr double most_noise = 2.0;  ///< In discs.

    Random random_;
    Search& search_;
    int opening_length_;
    Colour weak_side_;
    int even_empties_;
    double noise_;
};

/// `choose(board, mover, best)` gives the move to play.
std::vector<ScoredPly> play_game(Search& search, SelfPlayStyle style, auto choose) {
    SearchRequest request{.board = start_board,
                          .limits = {.depth = style.depth,
                                     .exact_empties = style.exact_empties,
                                     .wld_empties = 0,
                                     .full_width_depth = 3},
                          .purpose = Purpose::play};
    Board& board = request.board;
    std::vector<ScoredPly> game;
    search.clear();
    for (Colour mover = Colour::black; board.empty_count() >= fewest_scored_empties && !board.is_over();
         mover = other(mover)) {
        if (board.moves() == 0) {
            board = board.swapped();
            continue;
        }
        const RatedMove best = search.run(request).moves.front();
        const Square move = choose(board, mover, best);
        game.push_back({.move = move, .is_random = move != best.move, .score = nearest_score(best.score)});
        board = board.after(move);
    }
    return game;
}

}  // namespace

std::string to_string(SelfPlayStyle style) {
    return fmt::format("depth {}, exact-empties {}{}", style.depth, style.exact_empties,
                       style.is_uneven ? ", uneven" : "");
}

std::vector<ScoredPly> play_training_game(Search& search, SelfPlayStyle style, std::uint64_t seed) {
    if (style.is_uneven) return play_game(search, style, UnevenPlayers(seed, search));
    trainer::EvenPlayers players(seed);
    return play_game(search, style, [&](Board board, Colour /*mover*/, const RatedMove& best) {
        return players.choose(board, best.move, best.score, best.kind == ScoreKind::exact);
    });
}

}  // namespace outflank
