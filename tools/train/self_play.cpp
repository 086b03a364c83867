#include "tools/train/self_play.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/random.hpp"
#include "engine/board/random_square.hpp"
#include "engine/game/position.hpp"

namespace outflank {
namespace {

/// The last few positions are always solved, never evaluated, so a game stops short of them.
constexpr int last_scored_empties = 4;

int plies_played(Board board) {
    return start_board.empty_count() - board.empty_count();
}

/// Departs from the search's move as two equal players would: at random, and seldom.
class EvenPlayers {
public:
    explicit EvenPlayers(Random& random)
        : random_(random),
          opening_length_(random.chance(0.1) ? random.between(14, 44) : random.between(5, 13)),
          keep_close_(random.chance(close_game_share)) {}

    Square choose(Board board, Colour /*mover*/, const RatedMove& best) {
        const bool slips =
            random_.chance(keep_close_ && best.score > clear_lead ? leader_slip_chance : slip_chance);
        const bool is_random =
            plies_played(board) < opening_length_ || (slips && best.kind != ScoreKind::exact);
        return is_random ? random_square(board.moves(), random_) : best.move;
    }

private:
    // A search spends most of its time in lines with bad moves, so the games need some too.
    static constexpr double slip_chance = 0.03;

    // Close games matter most. So in most games, a side that is far ahead plays random moves more often.
    static constexpr double close_game_share = 0.75;
    static constexpr double clear_lead = 10.0;
    static constexpr double leader_slip_chance = 0.25;

    Random& random_;
    int opening_length_;
    bool keep_close_;
};

/// Lets one side search only one ply until late in the game. From there both play well, so that the labels
/// say what its position was really worth.
class UnevenPlayers {
public:
    UnevenPlayers(Random& random, Search& search)
        : random_(random),
          search_(search),
          opening_length_(random.between(4, 10)),
          weak_side_(random.chance(0.5) ? Colour::black : Colour::white),
          even_empties_(random.between(14, 32)),
          noise_(most_noise * random.fraction()) {}

    Square choose(Board board, Colour mover, const RatedMove& best) {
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

    Random& random_;
    Search& search_;
    int opening_length_;
    Colour weak_side_;
    int even_empties_;
    double noise_;
};

template <class Players>
std::vector<ScoredPly> play_game(Search& search, SelfPlayStyle style, Players players) {
    SearchRequest request{.board = start_board,
                          .limits = {.depth = style.depth,
                                     .exact_empties = style.exact_empties,
                                     .wld_empties = 0,
                                     .full_width_depth = 3},
                          .purpose = Purpose::play};
    Board& board = request.board;
    std::vector<ScoredPly> game;
    search.clear();
    for (Colour mover = Colour::black; board.empty_count() >= last_scored_empties && !board.is_over();
         mover = other(mover)) {
        if (board.moves() == 0) {
            board = board.swapped();
            continue;
        }
        const RatedMove best = search.run(request).moves.front();
        const Square move = players.choose(board, mover, best);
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
    Random random(seed);
    return style.is_uneven ? play_game(search, style, UnevenPlayers(random, search))
                           : play_game(search, style, EvenPlayers(random));
}

}  // namespace outflank
