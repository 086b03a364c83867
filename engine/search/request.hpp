#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string_view>
#include <vector>

#include "engine/base/time.hpp"
#include "engine/board/board.hpp"
#include "engine/board/score.hpp"
#include "engine/game/clock.hpp"
#include "engine/game/position.hpp"
#include "engine/search/selectivity.hpp"

/// What a strategy is asked, and what it answers.
namespace outflank {

constexpr int greatest_depth = 60;

/// A move's share of a game clock.
struct TimeShare {
    Seconds target;    ///< What an ordinary move should take.
    Seconds most;      ///< What even a hard one must not exceed.
    Seconds least{0};  ///< What an easy one may as well take, because it cannot be saved for later.

    /// The clock that this is a share of. A search that has measured its own speed works out its share again.
    std::optional<Clock> whole{};
};

/// The window and selectivity of the last iteration, for a host that drives the search itself. A score
/// outside the window is only a bound.
struct RootWindow {
    Selectivity selectivity = Selectivity::p100;
    Score alpha = -infinite_score;
    Score beta = infinite_score;
};

/// The first limit that is reached ends the search.
struct Limits {
    std::optional<int> depth{};
    std::optional<Seconds> move_time{};
    std::optional<std::uint64_t> nodes{};
    std::optional<TimeShare> clock{};

    // From how many empties to solve. Without a value they follow the other limits.
    std::optional<int> exact_empties{};
    std::optional<int> wld_empties{};

    /// Midgame searches up to this depth prune nothing on a guess.
    int full_width_depth = 4;

    /// A wipe-out is looked for this many plies ahead even if `depth` is less.
    int wipe_out_plies = 0;

    /// With a root window the search ends at `depth`, and solves the game only if that depth reaches its end.
    std::optional<RootWindow> root_window{};

    /// Whether the search may be cut short by something other than its depth.
    [[nodiscard]] bool is_open_ended() const { return move_time || clock || nodes; }
};

enum class ScoreKind : std::uint8_t { estimate, book, wld, exact };

[[nodiscard]] constexpr std::string_view to_string(ScoreKind kind) {
    constexpr std::array<std::string_view, 4> names{"estimate", "book", "wld", "exact"};
    return names[static_cast<std::size_t>(kind)];
}

struct RatedMove {
    Move move = Move::none;
    double score = 0;  ///< For the mover: in discs, or in a classic strategy's own measure.
    ScoreKind kind = ScoreKind::estimate;
    int depth = 0;
    std::optional<int> percent{};  ///< The selectivity of a search to the end of the game that is no proof.
    std::vector<Move> pv{};        ///< The best play after `move`, passes included.
    std::uint32_t games = 0;       ///< Of a book move: how many learned games played it.
};

struct SearchResult {
    std::vector<RatedMove> moves;  ///< Best first. A forced pass is a move; a finished game has none.
    std::uint64_t nodes = 0;
};

enum class Purpose : std::uint8_t {
    play,  ///< Only the move matters, so no time is spent on lines or on a forced move.
    analyse
};

struct BookUse;
class Game;

struct SearchRequest {
    Board board;
    Limits limits{};
    Purpose purpose = Purpose::analyse;
    int move_count = 1;  ///< How many of the best moves to rate.

    const BookUse* book = nullptr;  ///< Null for none. The bots use the named openings as their book.

    Bitboard among = all_squares;  ///< The moves to choose from. Unless the mover must pass, one is legal.

    // Only `master` and `pointy` heed these.
    double noise = 0;  ///< In play, the usual size in discs of an error that is added to each move's score.
    int naivety = 0;   ///< In play, how far rules of thumb replace the search's scores, from 0 to 100.
    Discs komi{0};     ///< A win/loss/draw proof tells whether the mover's result is above, at or below this.

    /// The game that led to `board`, if it is known. `adaptive` judges its opponent by the moves before the
    /// cursor.
    const Game* game = nullptr;
    Colour mover = Colour::black;

    std::stop_token stop{};  ///< A stopped search still answers, with the best that it has.
    std::function<void(const SearchResult&)> on_progress{};

    /// Where `master` and `pointy` keep count of their nodes as they go, for another thread to read.
    std::atomic<std::uint64_t>* node_count = nullptr;

    /// The legal moves that may be chosen. There are none if the mover must pass.
    [[nodiscard]] Bitboard candidates() const { return board.moves() & among; }
};

constexpr int all_moves = square_count;

}  // namespace outflank
