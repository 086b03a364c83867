#include "engine/records/transcript.hpp"

#include <algorithm>

#include "engine/base/error.hpp"
#include "engine/base/utf8.hpp"
#include "engine/base/values.hpp"
#include "engine/records/board_text.hpp"
#include "engine/records/folding.hpp"
#include "engine/records/named_openings.hpp"

namespace outflank {
namespace {

[[noreturn]] void refuse_word(const Game& game, std::string_view word) {
    throw Error("move {}: {} is not a move", game.move_number(), excerpt(word));
}

/// A percentage, such as `55%`, starts no comment.
std::size_t find_percent_comment(std::string_view line) {
    for (std::size_t at = line.find('%'); at != std::string_view::npos; at = line.find('%', at + 1)) {
        std::size_t digits = at;
        while (digits > 0 && is_digit(line[digits - 1])) --digits;
        if (digits == at || (digits > 0 && is_letter(line[digits - 1]))) return at;
    }
    return std::string_view::npos;
}

/// True for a line such as `f5; d6`, where a field after the first holds only moves, and for a line that
/// starts with prose.
bool semicolons_separate_moves(std::string_view line) {
    const std::vector<std::string_view> fields = split(line, ';');
    if (trim(fields.front()).empty() || moves_named(trim(fields.front()))) return false;
    if (!starts_with_board(line) && !find_board(line)) {
        const MoveLine first = scan_moves(fields.front());
        if (first.has_prose_before || first.moves.empty() || is_answer(fields.front())) return true;
    }
    return std::any_of(fields.begin() + 1, fields.end(), [](std::string_view field) {
        if (is_answer(field)) return false;
        const MoveLine found = scan_moves(field);
        return found.prose.empty() && found.has_moves_or_typo();
    });
}

}  // namespace

void play_line(Game& game, const MoveLine& line) {
    if (!line.short_before.empty() && !game.plies().empty() && !game.position().board.is_over())
        refuse_word(game, line.short_before);
    for (const WrittenMove& written : line.moves) {
        // A colour before a game's first move may belong to its title.
        const bool checks_colour = written.colour && !game.plies().empty();
        checks_colour ? game.play_recorded(*written.colour, {.move = written.move})
                      : game.play({.move = written.move});
    }
    if (!line.typo.empty()) refuse_word(game, line.typo);
    if (!line.short_after.empty() && !game.position().board.is_over()) refuse_word(game, line.short_after);
}

void play_moves(Game& game, std::string_view text) {
    const MoveLine line = scan_moves(fold_symbols(text));
    if (!line.short_before.empty()) refuse_word(game, line.short_before);
    if (line.has_prose_before) refuse_word(game, take_word(text));
    play_line(game, line);
    if (!line.short_after.empty()) refuse_word(game, line.short_after);
    if (!line.prose.empty()) refuse_word(game, line.prose);
}

Game parse_position(std::string_view text) {
    if (text.empty()) return Game();
    const std::string plain = fold_symbols(text);
    text = moves_named(trim(plain)).value_or(plain);
    refuse_hexadecimal(text);
    // GGS puts the size in front of a board.
    if (const auto board = find_board(text); board && trim(text.substr(0, *board)) == "8")
        text.remove_prefix(*board);
    const bool has_board = starts_with_board(text);
    Game game(has_board ? take_board(text) : Position{});
    play_moves(game, text);
    if (!has_board && game.plies().empty() && !trim(text).empty()) refuse_word(game, trim(text));
    return game;
}

bool is_answer(std::string_view text) {
    text = trim(text);
    const std::size_t move_end = text.find_first_of(": +-", 2);
    if (move_end == std::string_view::npos || !to_move(text.substr(0, move_end))) return false;
    std::string_view score = trim(text.substr(move_end));
    const bool has_colon = score.starts_with(':');
    if (has_colon) score = trim(score.substr(1));
    return (has_colon || score.starts_with('+') || score.starts_with('-')) && to_real(score);
}

std::string_view position_part(std::string_view line) {
    line = trim(line.substr(0, find_percent_comment(line)));
    if (line.starts_with('#')) return "";
    const std::size_t semicolon = line.find(';');
    if (semicolon == std::string_view::npos || semicolons_separate_moves(line)) return line;
    return trim(line.substr(0, semicolon));
}

std::string format_moves(std::span<const Ply> plies) {
    std::string text(2 * plies.size(), ' ');
    auto end = text.begin();
    for (const Ply& ply : plies) {
        if (ply.move == Move::pass) continue;
        *end++ = static_cast<char>('a' + column_of(ply.move));
        *end++ = static_cast<char>('1' + row_of(ply.move));
    }
    text.erase(end, text.end());
    return text;
}

std::string write_transcript(const Game& game) {
    const std::string moves = format_moves(game.plies());
    if (moves.empty()) return format_board(game.start()) + '\n';
    return (game.start() == Position{} ? moves : format_board(game.start()) + ' ' + moves) + '\n';
}

}  // namespace outflank
