#include "engine/records/pasted.hpp"

#include <algorithm>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/records/board_text.hpp"
#include "engine/records/drawing.hpp"
#include "engine/records/folding.hpp"
#include "engine/records/move_line.hpp"
#include "engine/records/transcript.hpp"

namespace outflank {
namespace {

std::size_t symbol_count(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count_if(text, [](char c) { return !is_space(c); }));
}

/// How many of the moves can be played from `board`.
std::size_t legal_length(Board board, std::span<const Move> moves) {
    std::size_t length = 0;
    for (const Move move : moves) {
        if (board.moves() == 0 && move != Move::pass) board = board.swapped();
        if (move == Move::pass ? board.moves() != 0 : !contains(board.moves(), move)) break;
        board = board.after(move);
        ++length;
    }
    return length;
}

/// Whether the moves would make a game of their own, if the first were mended.
bool opens_after_typo(std::span<const Move> moves) {
    constexpr std::size_t convincing = 3;
    for (const Square first : Squares(start_board.moves())) {
        if (legal_length(start_board.after(first), moves) >= convincing) return true;
        if (!moves.empty() && legal_length(start_board.after(first), moves.subspan(1)) >= convincing)
            return true;
    }
    return false;
}

class PastedReader {
public:
    explicit PastedReader(LineReader& reader) : reader_(reader) {}

    std::optional<Game> operator()() {
        std::optional<Game> game;
        ++games;
        lines_in_game_ = 0;
        while (advance()) {
            if (game && starts_another(*game)) {
                is_held_ = true;
                break;
            }
            try {
                read_line(game);
            } catch (const Error& error) {
                throw Error("line {}: {}", line_.number, error.what());
            }
        }
        if (!game) --games;
        return game;
    }

    // What has been met so far.
    std::size_t games = 0;
    bool has_prose = false;
    bool has_wrapped_game = false;

private:
    /// To the next line that says anything.
    bool advance() {
        if (std::exchange(is_held_, false)) return true;
        while (std::optional<TextLine> line = reader_.next()) {
            line_ = std::move(*line);
            join_split_square();
            text_ = fold_symbols(position_part(line_.text));
            if (line_.is_too_long || (!trim(text_).empty() && !is_decoration(text_))) return true;
        }
        return false;
    }

    /// A long transcript may have been wrapped between the letter and the digit of a square.
    void join_split_square() {
        std::string& text = line_.text;
        while (text.size() >= 3 && text.size() < longest_line && is_letter(text.back()) &&
               to_move(text.substr(text.size() - 3, 2))) {
            std::optional<TextLine> next = reader_.next();
            if (!next) return;
            if (!to_move(text.back() + next->text.substr(0, 1))) return reader_.put_back(std::move(*next));
            text += next->text;
            has_wrapped_game = true;
        }
    }

    [[nodiscard]] bool is_board_line() const {
        // A row of dashes under a title is no board, but eight of them, or a whole board's worth, may start
        // one.
        const bool is_underline = text_.find_first_not_of("-_*. ") == std::string::npos &&
                                  text_.find_first_not_of(trim(text_).front()) == std::string::npos &&
                                  text_.size() % 8 != 0;
        return (starts_with_board(text_) && !is_underline) || drawn_row(text_);
    }

    [[nodiscard]] bool starts_another(const Game& game) {
        if (line_.is_too_long || is_board_line()) return true;
        const MoveLine found(text_, true);
        if (found.moves.empty() && found.typo.empty()) return false;
        const Board board = game.position().board;
        const std::size_t onwards = legal_length(board, found.moves);
        if (board.is_over())
            return !std::ranges::all_of(found.moves, [](Move move) { return move == Move::pass; }) ||
                   found.moves.empty();
        const std::size_t afresh = legal_length(start_board, found.moves);
        const bool is_list = games > 1 && !has_wrapped_game;
        // A short line may fit both ways, and then the lines before it decide.
        if (onwards > 0) return afresh > onwards || (afresh == onwards && is_list);
        // It fits neither. In a list of games it is a bad game; in a wrapped game, that game's typo.
        return afresh > 0 || opens_after_typo(found.moves) || is_list;
    }

    void read_line(std::optional<Game>& game) {
        line_.check_length();
        if (!game && is_board_line()) {
            game = read_board();
            lines_in_game_ = game ? 1 : 0;
            return;
        }
        const MoveLine found(text_, game && !game->position().board.is_over());
        has_prose = has_prose || found.has_prose;
        if (found.moves.empty() && found.typo.empty()) {
            if (const auto mover = named_mover(text_)) announced_mover_ = mover;
            return;
        }
        if (!game) game.emplace();
        for (const Move move : found.moves) game->play({.move = move});
        if (!found.typo.empty() && !(found.typo_is_last && game->position().board.is_over())) {
            throw Error("move {}: {} is not a move", game->move_number(), excerpt(found.typo));
        }
        has_wrapped_game = has_wrapped_game || ++lines_in_game_ > 1;
    }

    /// A board on one line, wrapped over several, or drawn. What turns out to be a mere rule is no game.
    std::optional<Game> read_board() {
        std::optional<Colour> mover = std::exchange(announced_mover_, std::nullopt);
        std::string cells;
        for (int lines = 1;; ++lines) {
            const std::optional<std::string> row = drawn_row(text_);
            if (row && named_mover(text_)) mover = named_mover(text_);
            cells += row.value_or(text_);
            if (symbol_count(cells) >= square_count) {
                has_wrapped_game = has_wrapped_game || lines > 1;
                break;
            }
            if (!advance()) break;
            if (!is_board_line() || symbol_count(text_) >= square_count) {
                is_held_ = true;
                break;
            }
        }
        if (cells.find_first_not_of(cells.front()) == std::string::npos) return std::nullopt;
        if (symbol_count(cells) != square_count) return parse_position(cells);

        std::erase_if(cells, is_space);
        if (advance()) {
            // The side to move may have the moves after it.
            const std::optional<Colour> named = is_board_line() ? std::nullopt : named_mover(text_);
            std::string_view rest = text_;
            const std::string_view first = take_word(rest);
            if (!named && first.size() == 1 && disc_colour(first.front()) && !is_board_line())
                return parse_position(cells + ' ' + text_);
            if (named && !mover) {
                mover = named;
            } else {
                is_held_ = true;
            }
            if (lower_case(text_).ends_with("game over")) mover = mover.value_or(Colour::black);
        }
        return parse_position(mover ? fmt::format("{} {}", cells, to_string(*mover)) : cells);
    }

    LineReader& reader_;
    TextLine line_;
    std::string text_;      ///< That line, folded and without its comment.
    bool is_held_ = false;  ///< That line is to be read again.
    int lines_in_game_ = 0;
    std::optional<Colour> announced_mover_;  ///< By prose that may come before a board.
};

}  // namespace

GameSource open_pasted(LineReader& reader, const std::filesystem::path& /*path*/) {
    return PastedReader(reader);
}

bool has_position_a_line(std::string_view sample) {
    LineReader lines(sample.substr(0, 8192));
    PastedReader reader(lines);
    bool has_error = false;
    for (bool more = true; more;) {
        try {
            more = reader().has_value();
        } catch (const Error&) {
            has_error = true;
        }
    }
    return !reader.has_wrapped_game && (has_error || !reader.has_prose || reader.games != 1);
}

}  // namespace outflank
