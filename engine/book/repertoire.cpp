#include "engine/book/repertoire.hpp"

#include <algorithm>

#include "engine/base/values.hpp"
#include "engine/book/opening_names.hpp"
#include "engine/records/game_file.hpp"
#include "engine/records/transcript.hpp"

namespace outflank {
namespace {

constexpr std::size_t most_repertoire_lines = 20'000;

void add_line(std::vector<Game>& lines, Game game) {
    if (lines.size() >= most_repertoire_lines)
        throw Error("a repertoire holds at most {} lines", most_repertoire_lines);
    lines.push_back(std::move(game));
}

/// Adds a line and its variations. `lead_in` has the moves that come before the line.
void add_tree(std::vector<Game>& lines, const Game& lead_in, const Game& line) {
    const auto up_to = [&](std::size_t plies) {
        Game game = lead_in;
        for (const Ply& ply : line.plies().first(plies)) game.play({.move = ply.move});
        return game;
    };
    add_line(lines, up_to(line.plies().size()));
    for (std::size_t ply = 0; ply < line.plies().size(); ++ply) {
        for (const Game& variation : line.commentary(ply).variations) add_tree(lines, up_to(ply), variation);
    }
}

/// Lists of openings for other programs have a column that turns a line off.
bool is_turned_off(const Game& line) {
    return std::ranges::any_of(line.info.unread, [](const Detail& cell) {
        const std::string name = lower_case(cell.name);
        const std::string text = lower_case(cell.text);
        const bool is_switch =
            name.find("weight") != std::string::npos || name.find("enabled") != std::string::npos;
        return text == "false" || (is_switch && (text == "no" || to_real(text) == 0));
    });
}

/// In a list with names in it, any other word is more likely a misspelt name than a title.
std::vector<Game> read_lines(std::string_view text, std::vector<std::string>& notes) {
    const std::vector<std::string_view> rows = split(text, '\n');
    std::vector<Game> lines;
    if (std::ranges::none_of(
            rows, [](std::string_view row) { return moves_named(position_part(row)).has_value(); })) {
        GameReader reader("the lines", text,
                          {.on_note = [&](const std::string& note) { notes.push_back(note); }});
        while (const std::optional<Game> game = reader.next()) {
            if (!is_turned_off(*game)) add_tree(lines, Game(game->start()), *game);
        }
        return lines;
    }
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const std::string_view row = position_part(rows[i]);
        if (!row.empty())
            at_place(fmt::format("line {}", i + 1), [&] { add_line(lines, parse_position(row)); });
    }
    return lines;
}

}  // namespace

Repertoire::Repertoire(std::string_view text) : lines_(read_lines(text, notes_)) {
    for (std::size_t line = 0; line < lines_.size(); ++line) {
        const Game& game = lines_[line];
        places_.try_emplace(canonical(game.last_position().board));
        for (std::size_t ply = 0; ply < game.plies().size(); ++ply) {
            places_[canonical(game.position_before(ply).board)].try_emplace(
                canonical(game.position_before(ply + 1).board), Place{line, ply});
        }
    }
}

std::vector<Move> Repertoire::moves(Board board) const {
    std::vector<Move> moves;
    const auto here = places_.find(canonical(board));
    if (here == places_.end()) return moves;
    for (const Square move : Squares(board.moves())) {
        if (here->second.contains(canonical(board.after(move)))) moves.push_back(move);
    }
    return moves;
}

std::vector<Repertoire::Line> Repertoire::lines_from(Board board) const {
    std::vector<Line> found;
    const auto here = places_.find(canonical(board));
    if (here == places_.end()) return found;
    for (const auto& [next, place] : here->second) {
        const Game& game = lines_[place.line];
        const Board written = game.position_before(place.ply).board;
        const Symmetry turn =
            *std::ranges::find(symmetries, board, [&](Symmetry each) { return each(written); });
        Line& line =
            found.emplace_back(Line{.name = std::string(opening_name(game).value_or("")), .moves = {}});
        for (const Ply& ply : game.plies().subspan(place.ply)) line.moves.push_back(turn(ply.move));
    }
    return found;
}

std::string Repertoire::text() const {
    std::string text;
    for (const Game& line : lines_) text += write_transcript(line);
    return text;
}

std::optional<Departure> last_departure(const Repertoire& repertoire, const Game& game) {
    for (std::size_t ply = game.played().size(); ply-- > 0;) {
        if (repertoire.contains(game.position_before(ply + 1).board)) return std::nullopt;
        std::vector<Repertoire::Line> lines = repertoire.lines_from(game.position_before(ply).board);
        if (!lines.empty()) return Departure{ply, std::move(lines)};
    }
    return std::nullopt;
}

}  // namespace outflank
