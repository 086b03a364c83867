#include "engine/game/game.hpp"

#include <algorithm>
#include <utility>

#include "engine/base/error.hpp"

namespace outflank {
namespace {

std::string_view why_illegal(const Position& position, Move move) {
    const Board board = position.board;
    if (board.is_over()) return "the game is over";
    if (move == Move::pass) return "a pass is allowed only when there is no legal move";
    if (position == Position{} && contains(mirrored_start.board.moves(), move)) return mirrored_start_advice;
    return contains(board.empties(), move) ? "the move flips no disc" : "the square is occupied";
}

/// The discs that `move` flips. There are none for a pass or an illegal move. In a replay each move waits for
/// the one before, and then the scalar kernel is faster than the vector ones.
inline Bitboard flipped_by(Board board, Move move) {
    return move != Move::pass && contains(board.empties(), move)
               ? portable::flips(board.player, board.opponent, move)
               : 0;
}

}  // namespace

Game::Game(Position start) : positions_{start} {
    constexpr std::size_t usual_plies = 64;
    plies_.reserve(usual_plies);
    positions_.reserve(usual_plies + 1);
}

std::vector<Move> Game::moves() const {
    std::vector<Move> moves(plies_.size());
    std::ranges::transform(plies_, moves.begin(), &Ply::move);
    return moves;
}

std::optional<double> Game::result() const {
    if (info.result || !last_position().board.is_over()) return info.result;
    return last_position().result().value;
}

void Game::check(const Position& position, Move move) const {
    const Bitboard legal = position.board.moves();
    if (move == Move::pass ? legal == 0 : contains(legal, move)) return;
    throw Error("move {}, {}: {}", move_number(), to_string(move), why_illegal(position, move));
}

void Game::append(const Ply& ply, Bitboard flipped) {
    if (!at_end()) {
        if (plies_[cursor_].move == ply.move) {
            plies_[cursor_++].is_implied = ply.is_implied;
            return;
        }
        plies_.resize(cursor_);
        positions_.resize(cursor_ + 1);
        if (commentaries_.size() > cursor_) commentaries_.resize(cursor_);
    }
    if (info.dealt_moves > 0) info.dealt_moves = std::min(info.dealt_moves, move_number() - 1);
    // The fields are copied one by one, because reading a whole struct just after its fields were written
    // stalls the processor.
    Position& next = positions_.emplace_back();
    next.board =
        ply.move == Move::pass ? position().board.swapped() : position().board.after(ply.move, flipped);
    next.mover = other(position().mover);
    Ply& added = plies_.emplace_back();
    added.move = ply.move;
    added.is_implied = ply.is_implied;
    // NOLINTNEXTLINE(bugprone-optional-value-conversion): copying the whole optional stalls the processor.
    if (ply.score) added.score = *ply.score;
    if (ply.time) added.time = *ply.time;
    ++cursor_;
    info.result.reset();
    info.perfect_result.reset();
    info.ending = Ending::played_out;
}

void Game::play(const Ply& ply) {
    // Nearly every move is an ordinary one, which is checked without generating the others.
    if (const Bitboard flipped = flipped_by(position().board, ply.move)) return append(ply, flipped);
    const Board board = position().board;
    if (ply.move == Move::pass && board.is_over()) return;
    const bool pass_first = ply.move != Move::pass && board.must_pass();
    check(pass_first ? position().after(Move::pass) : position(), ply.move);
    if (pass_first) append({.move = Move::pass}, 0);
    append(ply, flipped_by(position().board, ply.move));
}

Position Game::turn_of(Colour colour) const {
    if (colour == position().mover) return position();
    if (position().board.moves() != 0) {
        throw Error("move {}: it is {}'s turn", move_number(), to_string(position().mover));
    }
    return position().after(Move::pass);
}

void Game::play_as(Colour colour, const Ply& ply) {
    const Position turn = turn_of(colour);
    if (ply.move != Move::pass && turn.board.must_pass()) {
        throw Error("move {}, {}: {} has no legal move and must pass", move_number(), to_string(ply.move),
                    to_string(colour));
    }
    check(turn, ply.move);
    if (turn.board.is_over()) return;
    if (colour != position().mover) append({.move = Move::pass, .is_implied = true}, 0);
    append(ply, flipped_by(position().board, ply.move));
}

void Game::play_recorded(Colour colour, const Ply& ply) {
    if (const Bitboard flipped = colour == position().mover ? flipped_by(position().board, ply.move) : 0)
        return append(ply, flipped);
    if (turn_of(colour) != position()) play({.move = Move::pass});
    play_as(colour, ply);
}

void Game::undo() {
    if (cursor_ == 0) throw Error("there is no move to undo");
    --cursor_;
    if (cursor_ > 0 && plies_[cursor_ - 1].is_implied) --cursor_;
}

void Game::redo() {
    if (at_end()) throw Error("there is no move to redo");
    if (plies_[cursor_++].is_implied && !at_end()) ++cursor_;
}

Move Game::step() {
    if (at_end()) throw Error("there is no move to step to");
    plies_[cursor_].is_implied = false;
    return plies_[cursor_++].move;
}

const Commentary& Game::commentary(std::size_t ply) const {
    static const Commentary none;
    return ply < commentaries_.size() ? commentaries_[ply] : none;
}

Commentary& Game::edit_commentary(std::size_t ply) {
    if (ply >= commentaries_.size() && ply < plies_.size()) commentaries_.resize(ply + 1);
    return commentaries_.at(ply);
}

void Game::add_variation(std::size_t ply, Game line) {
    if (line.plies_.empty()) return;
    // If both lines start with a forced pass, attach the variation to the ply after the pass.
    if (line.plies_.size() > 1 && line.plies_.front().move == Move::pass && ply + 1 < plies_.size() &&
        line.commentary(0).empty()) {
        line.plies_.erase(line.plies_.begin());
        line.positions_.erase(line.positions_.begin());
        if (!line.commentaries_.empty()) line.commentaries_.erase(line.commentaries_.begin());
        ++ply;
    }
    line.cursor_ = line.plies_.size();
    // A record may have thousands of short variations.
    line.plies_.shrink_to_fit();
    line.positions_.shrink_to_fit();
    std::vector<Game> siblings = std::exchange(line.edit_commentary(0).variations, {});
    std::vector<Game>& variations = edit_commentary(ply).variations;
    variations.push_back(std::move(line));
    for (Game& sibling : siblings) variations.push_back(std::move(sibling));
}

std::optional<Clock> clock_from_record(const Game& game, Colour colour) {
    const std::optional<TimeControl>& control = game.info.time_controls[colour];
    if (!control) return std::nullopt;
    Clock clock(*control);
    for (std::size_t i = 0; i < game.played().size(); ++i) {
        const std::optional<Seconds>& time = game.played()[i].time;
        if (game.position_before(i).mover == colour && time) clock.spend(*time);
    }
    return clock;
}

std::string player_name(const Game& game, Colour colour) {
    if (!game.info.names[colour].empty()) return game.info.names[colour];
    return colour == Colour::black ? "Black" : "White";
}

}  // namespace outflank
