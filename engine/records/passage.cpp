#include "engine/records/passage.hpp"

#include <algorithm>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/utf8.hpp"
#include "engine/base/values.hpp"
#include "engine/records/board_text.hpp"
#include "engine/records/drawing.hpp"
#include "engine/records/folding.hpp"
#include "engine/records/named_openings.hpp"
#include "engine/records/transcript.hpp"

namespace outflank {
namespace {

std::size_t symbol_count(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count_if(text, [](char c) { return !is_space(c); }));
}

bool is_one_symbol(std::string_view text) {
    return text.empty() || text.find_first_not_of(text.front()) == std::string_view::npos;
}

/// Whether a comment that starts with `;` names a square, other than in an answer.
bool remark_has_square(std::string_view comment) {
    comment = trim(comment.substr(0, comment.find('%')));
    return comment.starts_with(';') && std::ranges::any_of(split(comment, ';'), [](std::string_view field) {
               return !is_answer(field) && scan_moves(field).squares > 0;
           });
}

/// True if the text after `Black:` or `White:` is a player's name, and not a move or a count of discs. A
/// short word may be a mistyped move, so it is a name only if it is capitalised, as `Al` is, or follows
/// another detail.
bool is_name_after_colour(std::string_view text, bool follows_detail) {
    const MoveLine found = scan_moves(text);
    // A name such as `A1ex` reads as a move and a typo.
    const bool is_one_odd_word = !found.typo.empty() && text.find(' ') == std::string_view::npos;
    if ((!found.moves.empty() && !is_one_odd_word) || to_integer(text) ||
        text.find(':') != std::string_view::npos)
        return false;
    const bool is_capitalised =
        text.size() >= 2 && text[0] != to_lower(text[0]) && text[1] >= 'a' && text[1] <= 'z';
    return follows_detail || (found.typo.empty() && (found.short_before.empty() || is_capitalised));
}

}  // namespace

PassageReader::PassageReader(LineReader& lines, Notes& notes, bool takes_names)
    : lines_(&lines),
      notes_(&notes),
      table_(Table::detect(lines.peek().substr(0, sample_size))),
      takes_names_(takes_names) {}

bool PassageReader::read_ahead() {
    if (!advance(true)) return false;
    bytes_read_ += queue_.emplace_back(parse_passage()).line.text.size();
    return true;
}

bool PassageReader::has_full_sample() const {
    constexpr std::size_t most_passages = 4096;
    return queue_.size() >= most_passages || bytes_read_ >= 4 * longest_line;
}

/// Parses the passage that starts on the current line.
Passage PassageReader::parse_passage() {
    Passage passage = std::move(current_);
    passage.follows_break = std::exchange(follows_break_, false);
    if (!passage.fault.empty()) return passage;
    try {
        if (text_.find('0') != std::string::npos) refuse_hexadecimal(text_);
        if (is_square_numbers(text_)) throw Error("{}", square_numbers_advice);
        if (is_board_line()) {
            read_board(passage);
        } else if (!is_decoration(text_)) {
            passage.moves = scan_moves(text_);
        }
    } catch (const Error& error) {
        passage.fault = error.what();
    }
    if (passage.is_prose()) {
        follows_break_ = true;
        if (const std::optional<Colour> mover = named_mover(text_); mover && !is_held_)
            announced_mover_ = mover;
    }
    return passage;
}

/// Moves on to the next line that is not blank or a comment.
bool PassageReader::advance(bool may_wait) {
    if (std::exchange(is_held_, false)) return true;
    while (may_wait || lines_->has_buffered_line()) {
        std::optional<TextLine> line = lines_->next();
        if (!line) break;
        current_ = {.line = std::move(*line)};
        text_.clear();
        try {
            take_line();
        } catch (const Error& error) {
            current_.fault = error.what();
        }
        if (!text_.empty() || current_.is_row || current_.is_detail() || !current_.fault.empty()) return true;
        follows_break_ = true;
    }
    return false;
}

void PassageReader::take_line() {
    TextLine& line = current_.line;
    line.check_length();
    TableRow row = table_ ? table_->read_row(line, *lines_) : TableRow{};
    if (row.is_heading) return;
    if (row.has_other_moves)
        notes_->add_once(line.number, "another column holds moves too, and is not played");
    if (!row.game && take_detail()) return;
    if (!row.game && !has_records()) join_split_square();
    current_.is_row = row.game.has_value();
    current_.details = std::move(row.details);
    current_.stray_cells = std::move(row.stray_cells);

    const std::string whole = fold_symbols(row.game ? *row.game : line.text);
    text_ = position_part(whole);
    if (const auto named = takes_names_ ? moves_named(text_) : std::nullopt) {
        text_ = fmt::format("{} {}", format_board(Position{}), *named);
        return;
    }
    if (!text_.empty() && remark_has_square(trim(whole).substr(text_.size())))
        notes_->add_once(line.number, "what follows ';' is a comment, and its squares are not played");
    // A table's empty rows are bare separators.
    if (table_ && text_.find_first_not_of(",;\t\" ") == std::string::npos) text_.clear();
    if (const std::optional<std::size_t> board = find_board(text_)) {
        const std::string_view label = std::string_view(text_).substr(0, *board);
        if (scan_moves(label).has_pair) throw Error("the moves come before the board, and must follow it");
        text_.erase(0, *board);
    }
}

/// Reads a line such as `Black: Ada Moss`, or one more line of the notes that follow `Notes:`.
bool PassageReader::take_detail() {
    const std::optional<DetailKind> before = std::exchange(last_detail_, std::nullopt);
    const std::string_view raw = current_.line.text;
    if (has_records() || (before != DetailKind::comment && raw.find(':') == std::string_view::npos))
        return false;
    const std::string line = as_utf8(raw);
    if (before != DetailKind::comment && (line.starts_with('#') || line.starts_with('%'))) return false;
    const std::size_t colon = line.find(':');
    Detail detail{std::string(trim(line.substr(0, colon))), std::string(trim(line.substr(colon + 1)))};
    std::optional<DetailKind> kind = colon == std::string::npos ? std::nullopt : kind_of_detail(detail.name);
    const std::string value = fold_symbols(kind ? detail.text : line);
    const MoveLine found = scan_moves(value);
    const bool is_game =
        (found.squares > 1 && found.has_pair && found.prose.empty()) || starts_with_board(value);
    if (!kind) {
        if (before != DetailKind::comment || is_game || trim(line).empty()) return false;
        kind = DetailKind::comment;
        detail = {"notes", std::string(trim(line))};
    } else if (kind == DetailKind::black || kind == DetailKind::white) {
        if (is_game || !is_name_after_colour(value, before.has_value())) return false;
    } else if (kind != DetailKind::comment ? found.has_pair || is_game : is_game && !before) {
        return false;
    }
    last_detail_ = kind;
    current_.details = {std::move(detail)};
    return true;
}

/// A long transcript may have been wrapped between the letter and the digit of a square.
void PassageReader::join_split_square() {
    std::string& text = current_.line.text;
    while (text.size() >= 3 && text.size() < longest_line && is_letter(text.back()) &&
           to_move(text.substr(text.size() - 3, 2)) && may_look_ahead()) {
        std::optional<TextLine> more = lines_->next();
        if (!more) return;
        if (more->is_too_long || !to_move(text.back() + more->text.substr(0, 1)))
            return lines_->put_back(std::move(*more));
        text += more->text;
        current_.is_drawn = true;
    }
}

bool PassageReader::advance_in_drawing(bool may_wait) {
    while (advance(may_wait || may_look_ahead())) {
        is_held_ = current_.is_row || current_.is_detail() || !current_.fault.empty();
        if (is_held_) return false;
        if (!is_decoration(text_)) return true;
    }
    return false;
}

bool PassageReader::is_board_line() const {
    // Dashes that underline a title are not a board. They may be empty squares if their number is a multiple
    // of eight.
    const bool is_underline =
        is_one_symbol(text_) && text_.find_first_of("-_*.") == 0 && text_.size() % 8 != 0;
    return (starts_with_board(text_) && !is_underline) || drawn_row(text_);
}

/// Reads a board that is on one line, wrapped over several, or drawn. A horizontal rule is left as prose.
void PassageReader::read_board(Passage& passage) {
    std::optional<Colour> mover = std::exchange(announced_mover_, std::nullopt);
    std::string cells;
    for (;;) {
        const std::optional<std::string> row = drawn_row(text_);
        if (row && named_mover(text_)) mover = named_mover(text_);
        cells += row.value_or(text_);
        if (symbol_count(cells) >= square_count || passage.is_row || !advance_in_drawing(row.has_value()))
            break;
        is_held_ = !is_board_line() || symbol_count(text_) >= square_count;
        if (is_held_) break;
        passage.is_drawn = true;
    }
    if (is_one_symbol(cells) && (cells.size() != square_count || !is_letter(cells.front()))) return;
    if (symbol_count(cells) == square_count && !passage.is_row) {
        std::erase_if(cells, is_space);
        cells += read_mover(mover, passage);
    }
    std::string_view rest = cells;
    passage.board = take_board(rest);
    if (is_answer(rest)) throw Error("{} needs a ';' in front, if it is an answer", excerpt(trim(rest)));
    passage.moves = scan_moves(rest);
    if (!passage.moves.short_before.empty() && passage.moves.typo.empty())
        throw Error("move 1: {} is not a move", excerpt(passage.moves.short_before));
}

/// Returns the text to append to 64 cells: the side to move, which may be on the next line, and any moves
/// after it.
std::string PassageReader::read_mover(std::optional<Colour> mover, Passage& passage) {
    if (advance_in_drawing(passage.is_drawn)) {
        is_held_ = true;
        std::string_view rest = text_;
        const std::string_view first = take_word(rest);
        const std::optional<Colour> named = is_board_line() ? std::nullopt : named_mover(text_);
        if (!named && first.size() == 1 && disc_colour(first.front()) && !is_board_line()) {
            is_held_ = false;
            passage.is_drawn = true;
            return ' ' + text_;
        }
        if (named && !mover) {
            mover = named;
            is_held_ = scan_moves(text_).has_moves_or_typo();
            passage.is_drawn = true;
        }
        if (lower_case(text_).ends_with("game over")) mover = mover.value_or(Colour::black);
    }
    return mover ? fmt::format(" {}", to_string(*mover)) : "";
}

}  // namespace outflank
