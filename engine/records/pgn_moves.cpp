#include "engine/records/pgn_moves.hpp"

#include <algorithm>
#include <cmath>

#include "engine/base/error.hpp"
#include "engine/base/utf8.hpp"
#include "engine/base/values.hpp"
#include "engine/records/comment.hpp"
#include "engine/records/format.hpp"
#include "engine/records/transcript.hpp"

namespace outflank {
namespace {

/// Where the first comment, variation or glyph starts. A `?` that follows no square is a missing move.
std::size_t find_annotation(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '{' || c == '(' || c == ';' || c == '$') return at;
        if ((c != '!' && c != '?') || at == 0 || !is_digit(text[at - 1])) continue;
        const std::size_t end = text.find_first_not_of("!?", at);
        if (end == std::string_view::npos || !is_letter(text[end])) return at;
    }
    return text.size();
}

/// The length of the comment, variation or glyph at the front of `text`.
std::size_t annotation_length(std::string_view text) {
    if (text.front() == ';') return text.find('\n');
    if (text.front() == '$') return text.find_first_not_of("0123456789", 1);
    if (text.front() == '!' || text.front() == '?') return text.find_first_not_of("!?");
    int depth = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '{') i = text.find('}', i);
        if (i == std::string_view::npos) break;
        depth += static_cast<int>(text[i] == '(') - static_cast<int>(text[i] == ')');
        if (depth == 0) return i + 1;
    }
    throw Error("{} is never closed", excerpt(text.substr(0, 1)));
}

void read_pgn_comment(Game& game, std::string_view text) {
    if (game.plies().empty()) return add_comment(game, text);
    constexpr std::string_view time_command = "[%emt ";
    std::string without_time;
    const std::size_t open = text.find(time_command);
    if (const std::size_t close = text.find(']', open); close != std::string_view::npos) {
        const std::size_t start = open + time_command.size();
        if (const std::optional<Seconds> time = to_seconds(text.substr(start, close - start))) {
            game.set_last_time(time);
            if (close + 1 - open == text.size()) return;
            text = without_time.append(text.substr(0, open)).append(text.substr(close + 1));
        }
    }
    const std::optional<double> score = game.plies().back().score ? std::nullopt : to_commented_score(text);
    if (score) return game.set_score(game.plies().size() - 1, score);
    add_comment(game, text);
}

void play_pgn_line(Game& game, std::string_view text, int depth);

void read_pgn_variation(Game& game, std::string_view text, int depth) {
    if (depth > deepest_variation) throw Error("variations are nested more than {} deep", deepest_variation);
    const std::size_t ply = std::max<std::size_t>(game.plies().size(), 1) - 1;
    Game line(game.position_before(ply));
    try {
        play_pgn_line(line, text, depth);
    } catch (const Error&) {
        line = Game();
    }
    if (line.plies().empty() || game.plies().empty()) {
        // People also put remarks in round brackets.
        if (scan_moves(text).squares > 0) game.info.unread.push_back({"the variation", std::string(text)});
        return add_comment(game, fmt::format("({})", text));
    }
    for (Detail& unread : line.info.unread) game.info.unread.push_back(std::move(unread));
    line.info.unread.clear();
    game.add_variation(ply, std::move(line));
}

void play_pgn_line(Game& game, std::string_view text, int depth) {
    for (;;) {
        const std::size_t end = find_annotation(text);
        if (const std::string_view moves = trim(text.substr(0, end)); !moves.empty()) play_moves(game, moves);
        text.remove_prefix(end);
        if (text.empty()) return;
        const std::string_view annotation = text.substr(0, annotation_length(text));
        text.remove_prefix(annotation.size());
        if (annotation.front() == '(') {
            read_pgn_variation(game, annotation.substr(1, annotation.size() - 2), depth + 1);
        } else if (annotation.front() == '{') {
            read_pgn_comment(game, annotation.substr(1, annotation.size() - 2));
        } else if (annotation.front() == ';') {
            add_comment(game, annotation.substr(1));
        } else if (!game.plies().empty()) {
            game.edit_commentary(game.plies().size() - 1).glyphs.emplace_back(annotation);
        }
    }
}

/// A comment has no escapes, so its braces become round brackets.
std::string pgn_comment(std::string_view comment) {
    std::string text = one_line(comment);
    std::ranges::replace(text, '{', '(');
    std::ranges::replace(text, '}', ')');
    return '{' + text + '}';
}

std::string pgn_time(Seconds time) {
    const long long milliseconds = std::llround(time.count() * 1000);
    return fmt::format("{{[%emt {}:{:02}:{:02}.{:03}]}}", milliseconds / 3'600'000,
                       milliseconds / 60'000 % 60, milliseconds / 1000 % 60, milliseconds % 1000);
}

/// Appends `7. ` before a move of Black's, or `7... ` before one of White's.
void add_move_number(std::string& text, std::size_t ply) {
    for (const char digit : std::to_string(ply / 2 + 1)) text += digit;
    text += '.';
    if (ply % 2 == 1) text += "..";
    text += ' ';
}

std::string pgn_line(const Game& game, std::size_t first_ply, bool is_main);

/// The glyphs, time, score, comment and variations that follow a move.
std::string pgn_annotations(const Ply& ply, const Commentary& commentary, std::size_t number) {
    std::string text;
    for (const std::string& glyph : commentary.glyphs) {
        // Only the first glyph can be joined to its move.
        if (glyph.starts_with('$')) {
            text += ' ' + glyph;
        } else if (text.empty() && ply.move != Move::pass) {
            text += glyph;
        } else {
            text += ' ' + pgn_comment(glyph);
        }
    }
    if (ply.time && *ply.time >= Seconds{0}) text += ' ' + pgn_time(*ply.time);
    if (ply.score) text += ' ' + pgn_comment(score_comment(*ply.score));
    if (!commentary.comment.empty()) text += ' ' + pgn_comment(commentary.comment);
    for (const Game& line : commentary.variations)
        text += fmt::format(" ({})", trim(pgn_line(line, number, false)));
    return text;
}

/// Black's first move is ply 0. White's move has a number only at the start, or after a score or commentary.
/// In the main line, those also end the line of text.
std::string pgn_line(const Game& game, std::size_t first_ply, bool is_main) {
    std::string text = game.info.comment.empty() ? "" : pgn_comment(game.info.comment) + ' ';
    if (is_main) text.reserve(usual_record_size);
    bool starts_run = true;
    for (std::size_t i = 0; i < game.plies().size(); ++i) {
        const Ply& ply = game.plies()[i];
        const std::size_t number = first_ply + i;
        const Commentary& commentary = game.commentary(i);
        const bool is_black = number % 2 == 0;
        if (is_black || starts_run) add_move_number(text, number);
        for (const char c : ply.move == Move::pass ? "--" : to_string(ply.move)) text += c;
        starts_run = ply.score || !commentary.empty();
        if (starts_run || ply.time) text += pgn_annotations(ply, commentary, number);
        const bool ends_line = starts_run || (!is_black && (ply.time || number % 12 == 11));
        text += is_main && ends_line ? '\n' : ' ';
    }
    return text;
}

}  // namespace

void play_pgn_moves(Game& game, std::string_view text) {
    play_pgn_line(game, text, 0);
}

std::string format_pgn_moves(const Game& game) {
    return pgn_line(game, game.start().mover == Colour::white ? 1 : 0, true);
}

}  // namespace outflank
