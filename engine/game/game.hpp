#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/game/clock.hpp"
#include "engine/game/position.hpp"

namespace outflank {

struct Ply {
    Move move;
    std::optional<double> score{};  ///< The move's value for the mover, from a player or an analysis.
    std::optional<Seconds> time{};
    bool is_implied = false;  ///< A pass that was not announced. It is undone with the next move.
};

enum class Ending : std::uint8_t { played_out, resigned, timed_out };

/// WTHOR's theoretical score: Black's final discs under perfect play from the position with `empties` empty
/// squares.
struct PerfectResult {
    int black_discs;
    int empties;
};

struct Commentary;

/// A named piece of a record, such as the round.
struct Detail {
    std::string name;
    std::string text;
};

/// What a record says besides the moves.
struct GameInfo {
    std::string event{};
    std::string place{};
    std::string date{};
    ByColour<std::string> names{};
    ByColour<std::optional<TimeControl>> time_controls{};
    std::optional<double> result{};  ///< Black's margin, before any komi.
    double komi = 0;                 ///< What Black gives White.
    Ending ending = Ending::played_out;
    ByColour<std::optional<double>> ratings{};
    std::optional<PerfectResult> perfect_result{};
    int dealt_moves = 0;           ///< The number of opening moves that neither player chose.
    std::string comment{};         ///< It comes before the first move.
    std::vector<Detail> tags{};    ///< Other details, under their names in PGN.
    std::vector<Detail> unread{};  ///< Details that were not understood. They are never written.
};

/// Some home-made programs start with Black on d4 and e5.
constexpr Position mirrored_start{start_board.swapped(), Colour::black};
constexpr std::string_view mirrored_start_advice =
    "the move fits only a mirrored start, with Black on d4 and e5";

/// A legal sequence of moves, passes included, and a cursor in it. A refused move changes nothing.
class Game {
public:
    explicit Game(Position start = {});

    GameInfo info;

    [[nodiscard]] const Position& start() const { return positions_.front(); }
    [[nodiscard]] const Position& position() const { return positions_[cursor_]; }
    [[nodiscard]] const Position& last_position() const { return positions_.back(); }

    /// The position in which ply `number`, counted from 0, was played.
    [[nodiscard]] const Position& position_before(std::size_t number) const { return positions_[number]; }

    [[nodiscard]] std::span<const Ply> plies() const { return plies_; }
    [[nodiscard]] std::span<const Ply> played() const { return plies().first(cursor_); }
    [[nodiscard]] std::vector<Move> moves() const;
    [[nodiscard]] bool at_end() const { return cursor_ == plies_.size(); }

    /// Black's margin as recorded, or else as played out.
    [[nodiscard]] std::optional<double> result() const;

    /// The number of the move after `plies` plies, as messages give it. Passes are not counted.
    [[nodiscard]] int move_number(std::size_t plies) const {
        return 1 + start().board.empty_count() - position_before(plies).board.empty_count();
    }
    [[nodiscard]] int move_number() const { return move_number(cursor_); }

    /// Plays at the cursor, after a pass if that is forced. The plies beyond the cursor are kept if this is
    /// the next of them. A pass in a finished game is ignored.
    void play(const Ply& ply);

    /// As `play`, for a move that must be `colour`'s.
    void play_as(Colour colour, const Ply& ply);

    /// As `play_as`, for reading a record. If it leaves out a forced pass, the pass is added as an ordinary
    /// ply.
    void play_recorded(Colour colour, const Ply& ply);

    /// The position in which `colour` moves next: the present one, or the one after the other side's forced
    /// pass. It throws if the other side has a move.
    [[nodiscard]] Position turn_of(Colour colour) const;

    void undo();
    void redo();

    /// Moves the cursor over one ply, even if it is an implied pass, and returns that move.
    Move step();

    /// Records how long the move before the cursor took.
    void set_last_time(std::optional<Seconds> time) { plies_.at(cursor_ - 1).time = time; }

    // Plies are counted from 0 here. When play replaces a ply, its commentary goes with it.
    void set_score(std::size_t ply, std::optional<double> score) { plies_.at(ply).score = score; }
    [[nodiscard]] const Commentary& commentary(std::size_t ply) const;
    [[nodiscard]] Commentary& edit_commentary(std::size_t ply);

    /// `line` must start from the position before `ply`. Its own alternatives to its first move become
    /// variations of this game too.
    void add_variation(std::size_t ply, Game line);

    void rewind() { cursor_ = 0; }

private:
    void check(const Position& position, Move move) const;
    /// `flipped` is 0 for a pass.
    void append(const Ply& ply, Bitboard flipped);

    std::vector<Ply> plies_;
    std::vector<Position> positions_;
    std::vector<Commentary> commentaries_;  ///< One for each ply, up to the last ply that has any.
    std::size_t cursor_ = 0;
};

/// What a record says about one ply, besides its score and time.
struct Commentary {
    std::string comment{};
    std::vector<std::string> glyphs{};  ///< As PGN writes them: `!`, `?!` or `$14`.
    std::vector<Game> variations{};     ///< Each starts from the position before the ply.

    [[nodiscard]] bool empty() const { return comment.empty() && glyphs.empty() && variations.empty(); }
};

/// `colour`'s clock at the cursor, by the record's own time control and move times.
[[nodiscard]] std::optional<Clock> clock_from_record(const Game& game, Colour colour);

/// The player's name, or else the colour.
[[nodiscard]] std::string player_name(const Game& game, Colour colour);

}  // namespace outflank
