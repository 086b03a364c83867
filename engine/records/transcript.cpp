#include "engine/records/transcript.hpp"

#include <algorithm>

#include "engine/base/error.hpp"
#include "engine/records/board_text.hpp"
#include "engine/records/folding.hpp"

namespace outflank {
namespace {

std::size_t run_length(std::string_view text, bool (*belongs)(char)) {
    return static_cast<std::size_t>(std::ranges::find_if_not(text, belongs) - text.begin());
}

/// The length of what stands between moves at the front of `text`, or 0.
std::size_t filler_length(std::string_view text) {
    const char first = text.front();
    if (is_digit(first)) {
        // A number that touches a letter is a typo.
        const std::size_t digits = run_length(text, is_digit);
        return digits < text.size() && is_letter(text[digits]) ? 0 : digits;
    }
    if (is_letter(first)) {
        const std::size_t letters = run_length(text, is_letter);
        if (letters < text.size() && is_digit(text[letters])) return 0;
        const bool is_label = letters > 1 || text.substr(1).starts_with(':');
        return is_label && to_colour(text.substr(0, letters)) ? letters : 0;
    }
    if (first == '-') return text.starts_with("--") ? 0 : 1;
    return is_space(first) || std::string_view(",.:;/|()[]<>=*!\"'_").find(first) != std::string_view::npos
               ? 1
               : 0;
}

}  // namespace

std::optional<Move> take_move(std::string_view& text) {
    while (!text.empty()) {
        if (text.size() >= 2 && is_digit(text[1]) && is_letter(text[0])) {
            // A third digit, as in `f55`, makes it a typo unless it is the number of the next move.
            const std::string_view after = text.substr(2 + run_length(text.substr(2), is_digit));
            if (after.size() + 2 < text.size() && !after.starts_with('.')) return std::nullopt;
            break;
        }
        const std::size_t filler = filler_length(text);
        if (filler == 0) break;
        text.remove_prefix(filler);
    }
    const std::size_t length =
        text.size() >= 4 && is_letter(text[1]) && lower_case(text.substr(0, 4)) == "pass" ? 4 : 2;
    const std::optional<Move> move = to_move(text.substr(0, length));
    // A word that merely starts like a pass is not one.
    const bool is_word = move == Move::pass && text.front() != '-' && run_length(text, is_letter) > length &&
                         !to_move(text.substr(length, 2));
    if (!move || is_word) return std::nullopt;
    text.remove_prefix(length);
    return move;
}

void play_moves(Game& game, std::string_view text) {
    const std::string plain = fold_symbols(text);
    text = plain;
    while (const auto move = take_move(text)) game.play({.move = *move});
    if (!text.empty()) throw Error("move {}: {} is not a move", game.move_number(), excerpt(take_word(text)));
}

Game parse_position(std::string_view text) {
    const std::string plain = fold_symbols(text);
    text = plain;
    const bool has_board = starts_with_board(text);
    Game game(has_board ? take_board(text) : Position{});
    play_moves(game, text);
    if (!has_board && game.plies().empty() && !trim(text).empty())
        throw Error("move 1: {} is not a move", excerpt(trim(text)));
    return game;
}

std::string_view position_part(std::string_view line) {
    line = trim(line);
    if (line.starts_with('%') || line.starts_with('#')) return "";
    // Semicolons that separate moves, all the way to the end of the line, start no comment.
    std::string_view rest = line;
    const bool has_semicolon = line.find(';') != std::string_view::npos;
    if (has_semicolon && !starts_with_board(line) && std::ranges::count(line, ';') > 1 &&
        line.find(';') <= 8) {
        while (take_move(rest)) {
        }
    }
    return rest.empty() || !has_semicolon ? line : trim(line.substr(0, line.find(';')));
}

std::string format_moves(std::span<const Ply> plies) {
    std::string text;
    for (const Ply& ply : plies) {
        if (ply.move != Move::pass) text += to_string(ply.move);
    }
    return text;
}

std::string write_transcript(const Game& game) {
    const std::string moves = format_moves(game.plies());
    if (moves.empty()) return format_board(game.start()) + '\n';
    return (game.start() == Position{} ? moves : format_board(game.start()) + ' ' + moves) + '\n';
}

}  // namespace outflank
