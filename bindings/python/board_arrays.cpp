#include "bindings/python/board_arrays.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

namespace outflank {
namespace {

/// For each row of eight bits, the same bits as eight bytes.
constexpr auto bytes_of_row = [] {
    std::array<std::array<std::uint8_t, 8>, 256> table{};
    for (std::size_t row = 0; row < table.size(); ++row) {
        for (std::size_t column = 0; column < 8; ++column)
            table[row][column] = static_cast<std::uint8_t>((row >> column) & 1);
    }
    return table;
}();

/// The slow way to play, for a pass, a finished game or an illegal action.
Position after_rare_action(const Position& position, std::int64_t action, std::size_t game_index) {
    try {
        const Move move = move_of_action(action);
        if (position.board.moves() == 0) {
            if (position.board.is_over()) return position;
            if (move == Move::pass) return position.after(move);
        }
        Game game(position);
        play_one_ply(game, move);
        return game.position();
    } catch (const Error& error) {
        // A lone position has no history, so the move's number is left out.
        const std::string_view cause = error.what();
        const std::size_t start = cause.starts_with("move ") ? cause.find(", ") + 2 : 0;
        throw Error("actions[{}]: {}", game_index, cause.substr(start));
    }
}

}  // namespace

Move move_of_action(std::int64_t action) {
    if (action < 0 || action > square_count)
        throw Error("{} is not an action: the squares are 0 to 63, and 64 is the pass", action);
    return static_cast<Move>(action);
}

void play_one_ply(Game& game, Move move) {
    if (move == Move::pass && game.position().board.is_over())
        throw Error("move {}, pass: the game is over", game.move_number());
    game.play_as(game.position().mover, {.move = move});
}

void step_boards(std::span<Board> boards, std::span<Colour> movers, std::span<const std::int64_t> actions) {
    std::vector<Board> next_boards(boards.size());
    std::vector<Colour> next_movers(boards.size());
    for (std::size_t i = 0; i < boards.size(); ++i) {
        const Board board = boards[i];
        const std::int64_t action = actions[i];
        const auto square = static_cast<Square>(action & (square_count - 1));
        const bool is_empty_square =
            action >= 0 && action < square_count && contains(board.empties(), square);
        if (const Bitboard flipped = is_empty_square ? board.flips(square) : 0) {
            next_boards[i] = board.after(square, flipped);
            next_movers[i] = other(movers[i]);
        } else {
            const Position next = after_rare_action({board, movers[i]}, action, i);
            next_boards[i] = next.board;
            next_movers[i] = next.mover;
        }
    }
    std::ranges::copy(next_boards, boards.begin());
    std::ranges::copy(next_movers, movers.begin());
}

void write_legal_masks(std::span<const Board> boards, std::span<ActionMask> masks) {
    for (std::size_t i = 0; i < boards.size(); ++i) {
        const Bitboard moves = boards[i].moves();
        for (std::size_t first = 0; first < square_count; first += 8)
            std::memcpy(&masks[i][first], bytes_of_row[(moves >> first) & 0xff].data(), 8);
        masks[i][index(Move::pass)] = moves == 0 ? 1 : 0;
    }
}

void write_is_over(std::span<const Board> boards, std::span<bool> is_over) {
    std::ranges::transform(boards, is_over.begin(), [](Board board) { return board.is_over(); });
}

void write_final_scores(std::span<const Board> boards, std::span<std::int32_t> scores) {
    std::ranges::transform(boards, scores.begin(),
                           [](Board board) { return board.is_over() ? board.final_score().value : 0; });
}

}  // namespace outflank
