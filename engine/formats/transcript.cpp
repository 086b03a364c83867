#include "engine/formats/transcript.hpp"

#include <algorithm>

#include "engine/base/error.hpp"
#include "engine/formats/board_text.hpp"

namespace outflank {
namespace {

/// The length of the separator or move number (`12.`) at the front of `text`, or 0.
std::size_t filler_length(std::string_view text) {
    if (is_space(text.front()) || text.front() == ',') return 1;
    if (text.front() == '-') return text.starts_with("--") ? 0 : 1;
    const std::size_t digits = text.find_first_not_of("0123456789");
    return digits > 0 && digits != std::string_view::npos && text[digits] == '.' ? digits + 1 : 0;
}

/// Removes the next move from `text`. Returns nothing at the end, or where something else stands.
std::optional<Move> take_move(std::string_view& text) {
    while (!text.empty() && filler_length(text) > 0) text.remove_prefix(filler_length(text));
    const std::size_t length = lower_case(text.substr(0, 4)) == "pass" ? 4 : 2;
    const std::optional<Move> move = to_move(text.substr(0, length));
    if (move) text.remove_prefix(length);
    return move;
}

/// Whether the line is the start of a new game, and not the next line of a wrapped one.
bool opens_game(std::string_view line, const Game& previous) {
    if (starts_with_board(line)) return true;
    const std::optional<Move> first = take_move(line);
    if (!first || *first == Move::pass || !contains(start_board.moves(), *first)) return false;
    if (!contains(previous.position().board.empties(), *first)) return true;

    // Its first square is free in both games, so see in which of them it runs further.
    const auto legal_length = [&](Board board) {
        int length = 0;
        std::string_view rest = line;
        for (std::optional<Move> move = first; move; move = take_move(rest), ++length) {
            if (*move == Move::pass) continue;
            if (board.moves() == 0) board = board.swapped();
            if (!contains(board.moves(), *move)) break;
            board = board.after(*move);
        }
        return length;
    };
    return legal_length(start_board) > legal_length(previous.position().board);
}

/// Whether `text` has enough symbols for a board and its mover. A board may run over several lines.
bool is_whole_board(std::string_view text) {
    return std::ranges::count_if(text, [](char c) { return !is_space(c); }) > square_count;
}

}  // namespace

void play_moves(Game& game, std::string_view text) {
    while (const auto move = take_move(text)) game.play({.move = *move});
    if (!text.empty()) throw Error("move {}: {} is not a move", game.move_number(), excerpt(take_word(text)));
}

Game parse_position(std::string_view text) {
    Game game(starts_with_board(text) ? take_board(text) : Position{});
    play_moves(game, text);
    return game;
}

std::string_view position_part(std::string_view line) {
    line = trim(line);
    return line.starts_with('%') ? "" : trim(line.substr(0, line.find(';')));
}

std::string format_moves(std::span<const Ply> plies) {
    std::string text;
    for (const Ply& ply : plies) {
        if (ply.move != Move::pass) text += to_string(ply.move);
    }
    return text;
}

std::vector<Game> read_transcripts(std::string_view text) {
    std::vector<Game> games;
    const std::vector<std::string_view> lines = split(text, '\n');
    for (std::size_t i = 0; i < lines.size(); ++i) {
        std::string line(position_part(lines[i]));
        if (line.empty()) continue;
        at_place(fmt::format("line {}", i + 1), [&] {
            while (starts_with_board(line) && !is_whole_board(line) && i + 1 < lines.size()) {
                line += ' ' + std::string(position_part(lines[++i]));
            }
            if (games.empty() || opens_game(line, games.back())) {
                games.push_back(parse_position(line));
            } else {
                play_moves(games.back(), line);
            }
        });
    }
    return games;
}

std::string write_transcript(const Game& game) {
    const std::string moves = format_moves(game.plies());
    if (moves.empty()) return format_board(game.start()) + '\n';
    return (game.start() == Position{} ? moves : format_board(game.start()) + ' ' + moves) + '\n';
}

}  // namespace outflank
