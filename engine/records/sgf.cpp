#include "engine/records/sgf.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/utf8.hpp"

namespace outflank {
namespace {

/// The place of the `]` that closes the value which opens at `open`.
std::size_t end_of_value(std::string_view text, std::size_t open) {
    std::size_t i = open + 1;
    while (i < text.size() && text[i] != ']') i += text[i] == '\\' ? 2U : 1U;
    return i;
}

std::optional<std::size_t> measure_sgf(std::string_view text) {
    int depth = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        // Only a root has these, so the game before it was cut short.
        if (i > 0 && text[i] == '(' &&
            (text.substr(i).starts_with("(;FF[") || text.substr(i).starts_with("(;GM[")))
            return i;
        if (text[i] == '[') {
            i = end_of_value(text, i);
        } else if (text[i] == '(') {
            ++depth;
        } else if (text[i] == ')' && --depth == 0) {
            return i + 1;
        }
    }
    return std::nullopt;
}

std::string sgf_unescaped(std::string_view value) {
    std::string text;
    for (std::size_t i = 0; i < value.size(); ++i) {
        const bool is_escape = value[i] == '\\' && i + 1 < value.size();
        if (is_escape) ++i;
        if (!is_escape || value[i] != '\n') text += value[i];
    }
    return text;
}

/// A square is `f5`, or `fe` as in Go. XBoard's `P@f5` and its pass `@@@@` turn up too.
std::optional<Move> to_sgf_move(std::string_view text) {
    if (text.empty() || text == "tt" || text == "@@@@") return Move::pass;
    if (text.size() == 4 && text[1] == '@') text.remove_prefix(2);
    if (const auto move = to_move(text); move || text.size() != 2) return move;
    return to_move(std::string{text[0], static_cast<char>(to_lower(text[1]) - 'a' + '1')});
}

/// GoGui has row 1 at the bottom, and the second letter of a pair counts from the top.
Move upside_down(Move move) {
    return move == Move::pass ? move : square_at(column_of(move), 7 - row_of(move));
}

/// One square, or a rectangle between two.
Bitboard parse_points(std::string_view text) {
    const std::vector<std::string_view> ends = split(text, ':');
    const Square first = to_sgf_move(ends.front()).value_or(Move::pass);
    const Square last = to_sgf_move(ends.back()).value_or(Move::pass);
    if (first == Move::pass || last == Move::pass) throw Error("{} is not a square", excerpt(text));
    Bitboard points = 0;
    for (int row = row_of(first); row <= row_of(last); ++row) {
        for (int column = column_of(first); column <= column_of(last); ++column)
            points |= bit(square_at(column, row));
    }
    return points;
}

/// Takes the properties of a main line in their order.
class SgfGame {
public:
    void take(std::string_view name, std::string_view value) {
        if (name == "B" || name == "W") {
            const std::optional<Move> move = to_sgf_move(trim(value));
            if (!move) throw Error("move {}: {} is not a move", moves_.size() + 1, excerpt(value));
            has_letter_pairs_ = has_letter_pairs_ || (*move != Move::pass && !is_digit(trim(value).back()));
            moves_.emplace_back(name == "B" ? Colour::black : Colour::white, Ply{.move = *move});
        } else if (name == "AB" || name == "AW" || name == "AE") {
            at_place(name, [&] { set_up(name.back(), parse_points(value)); });
            has_letter_pairs_ = has_letter_pairs_ || !is_digit(value.back());
        } else if (name == "BL" || name == "WL") {
            note_time_left(name == "BL" ? Colour::black : Colour::white, to_modest_real(value));
        } else {
            take_header(name, sgf_unescaped(value));
        }
    }

    [[nodiscard]] Game finish() {
        if (is_from_gogui()) turn_over();
        const Colour mover = mover_.value_or(moves_.empty() ? Colour::black : moves_.front().first);
        Game game(Position::of(discs_.value_or(ByColour<Bitboard>{start_board.player, start_board.opponent}),
                               mover));
        for (const auto& [colour, ply] : moves_) game.play_recorded(colour, ply);
        if (control_.main > Seconds{0}) info_.time_controls = {control_, control_};
        if (info_.result && info_.ending == Ending::played_out) *info_.result += info_.komi;
        game.info = std::move(info_);
        return game;
    }

private:
    /// GoGui names no game. Its first move, or the name of the program, tells it from others that do not.
    [[nodiscard]] bool is_from_gogui() const {
        if (names_game_ || !has_letter_pairs_) return false;
        if (discs_ || moves_.empty()) return application_.find("gogui") != std::string::npos;
        const Move first = moves_.front().second.move;
        return first != Move::pass &&
               contains(start_board.moves(), upside_down(first)) == (moves_.front().first == Colour::black);
    }

    void turn_over() {
        for (auto& [colour, ply] : moves_) ply.move = upside_down(ply.move);
        for (const Colour colour : both_colours) {
            if (!discs_) break;
            Bitboard turned = 0;
            for (const Square square : Squares((*discs_)[colour])) turned |= bit(upside_down(square));
            (*discs_)[colour] = turned;
        }
        // It writes Go's komi unless it is told otherwise.
        if (info_.komi == 6.5) info_.komi = 0;
    }

    void set_up(char side, Bitboard points) {
        if (!moves_.empty()) throw Error("the board is changed after the first move");
        const ByColour<Bitboard> discs = discs_.value_or(ByColour<Bitboard>{});
        discs_ = {side == 'B' ? discs.black | points : discs.black & ~points,
                  side == 'W' ? discs.white | points : discs.white & ~points};
    }

    void note_time_left(Colour colour, std::optional<double> left) {
        if (!left || moves_.empty() || moves_.back().first != colour || control_.main <= Seconds{0}) return;
        moves_.back().second.time = std::max(
            Seconds{0}, time_left_[colour].value_or(control_.main) + control_.increment - Seconds(*left));
        time_left_[colour] = Seconds(*left);
    }

    void take_header(std::string_view name, const std::string& value) {
        if (name == "GM" && trim(value) != "2")
            throw Error("GM: the game is {}, and Othello is 2", excerpt(value));
        if (name == "SZ" && trim(value) != "8")
            throw Error("SZ: the board size is {}, and only 8 is supported", excerpt(value));
        if (name == "GM") names_game_ = true;
        if (name == "AP") application_ = lower_case(value);
        if (name == "BR") info_.ratings.black = to_modest_real(value);
        if (name == "WR") info_.ratings.white = to_modest_real(value);
        if (name == "PL" && moves_.empty()) mover_ = to_colour(value);
        if (name == "PB") info_.names.black = value;
        if (name == "PW") info_.names.white = value;
        if (name == "EV") info_.event = value;
        if (name == "PC") info_.place = value;
        if (name == "DT") info_.date = value;
        if (name == "KM") info_.komi = to_modest_real(value).value_or(0);
        if (name == "TM") control_.main = to_duration(value).value_or(Seconds{0});
        if (name == "OT" && value.ends_with(" fischer"))
            control_.increment = to_duration(split(value, ' ').front()).value_or(Seconds{0});
        if (name == "GC" && value.starts_with("dealt "))
            info_.dealt_moves = to_dealt_moves(value.substr(value.find(' ')));
        if (name == "RE") take_result(lower_case(value));
    }

    void take_result(std::string_view text) {
        if (text == "0" || text == "draw") info_.result = 0;
        if (!text.starts_with("b+") && !text.starts_with("w+")) return;
        const std::optional<double> margin = to_modest_real(text.substr(2));
        info_.result = margin.value_or(best_result.value) * (text.front() == 'b' ? 1 : -1);
        if (!margin) info_.ending = text.substr(2).starts_with('t') ? Ending::timed_out : Ending::resigned;
    }

    GameInfo info_;
    TimeControl control_;
    std::optional<ByColour<Bitboard>> discs_;
    std::optional<Colour> mover_;
    ByColour<std::optional<Seconds>> time_left_;
    std::vector<std::pair<Colour, Ply>> moves_;
    std::string application_;
    bool names_game_ = false;
    bool has_letter_pairs_ = false;
};

/// The main line takes the first branch at every fork, so it is all that comes before the first `)`.
Game read_sgf(std::string_view text) {
    SgfGame game;
    std::string name;
    bool name_is_used = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == ')') return game.finish();
        if (c == '[') {
            const std::size_t end = end_of_value(text, i);
            if (end >= text.size()) break;
            if (name.empty()) throw Error("{} has no property name", excerpt(text.substr(i, end - i + 1)));
            game.take(name, text.substr(i + 1, end - i - 1));
            name_is_used = true;
            i = end;
        } else if (is_letter(c)) {
            if (std::exchange(name_is_used, false)) name.clear();
            name += upper_case({&c, 1});
        } else if (c == ';' || c == '(') {
            name.clear();
        } else if (!is_space(c)) {
            throw Error("{} is not SGF", excerpt(text.substr(i)));
        }
    }
    throw Error("the game is cut short: it has no closing ')'");
}

std::string sgf_text(std::string_view name, std::string_view value) {
    if (value.empty()) return "";
    std::string text = std::string(name) + '[';
    for (const char c : one_line(value))
        text += c == ']' || c == '\\' ? std::string{'\\', c} : std::string{c};
    return text + ']';
}

std::string sgf_result(const Game& game) {
    const std::optional<double> result = game.result();
    if (!result) return "Void";
    const double margin = *result - game.info.komi;
    if (margin == 0) return "0";
    const std::string winner = margin > 0 ? "B+" : "W+";
    if (game.info.ending == Ending::played_out) return winner + fmt::format("{:g}", std::abs(margin));
    return winner + (game.info.ending == Ending::resigned ? "R" : "T");
}

std::string sgf_header(const Game& game, const TimeControl& control) {
    const GameInfo& info = game.info;
    const Date date(info.date);
    std::string text = sgf_text("EV", info.event) + sgf_text("PC", info.place) +
                       sgf_text("DT", date.parts.empty() ? info.date : join(date.parts, "-")) +
                       sgf_text("PB", info.names.black) + sgf_text("PW", info.names.white) +
                       sgf_text("RE", sgf_result(game));
    if (info.ratings.black) text += fmt::format("BR[{:.0f}]", *info.ratings.black);
    if (info.ratings.white) text += fmt::format("WR[{:.0f}]", *info.ratings.white);
    if (info.komi != 0) text += fmt::format("KM[{}]", info.komi);
    if (info.dealt_moves > 0) text += fmt::format("GC[dealt {}]", info.dealt_moves);
    if (control.main > Seconds{0}) text += fmt::format("TM[{}]", control.main.count());
    if (control.increment > Seconds{0}) text += fmt::format("OT[{} fischer]", control.increment.count());
    return text;
}

std::string sgf_point(Move move, bool for_gogui) {
    if (!for_gogui) return '[' + to_string(move) + ']';
    if (move == Move::pass) return "[]";
    return {'[', static_cast<char>('a' + column_of(move)), static_cast<char>('h' - row_of(move)), ']'};
}

std::string sgf_start(const Position& start, bool for_gogui) {
    std::string text;
    for (const Colour colour : both_colours) {
        if (start.discs(colour) != 0) text += colour == Colour::black ? "AB" : "AW";
        for (const Square square : Squares(start.discs(colour))) text += sgf_point(square, for_gogui);
    }
    return text + (start.mover == Colour::black ? "PL[B]" : "PL[W]");
}

std::string sgf_move(Colour colour, Move move, bool for_gogui) {
    if (move == Move::pass && !for_gogui) return "";
    return fmt::format(";{}{}", colour == Colour::black ? 'B' : 'W', sgf_point(move, for_gogui));
}

/// `V` is for Black. Most viewers show only the comment, which is for the mover.
std::string sgf_value(const Position& position, double score) {
    return fmt::format("V[{:.2f}]C[{:+.2f}]", position.for_black(score) + 0.0, score + 0.0);
}

std::string sgf_variation(const Position& position, const Annotation& annotation, bool for_gogui) {
    std::string text;
    Colour colour = position.mover;
    for (const Move move : annotation.better_line) {
        const bool is_first = text.empty();
        text += sgf_move(std::exchange(colour, other(colour)), move, for_gogui);
        if (is_first) text += sgf_value(position, annotation.best_score);
    }
    return fmt::format("\n({})", text);
}

/// No one SGF suits all: GoGui refuses `GM[2]` and needs passes, and Quarry and Edax are the other way round.
std::string format_sgf(const Game& game, bool for_gogui) {
    const auto& [black_time, white_time] = game.info.time_controls;
    const TimeControl control = black_time == white_time ? black_time.value_or(TimeControl{}) : TimeControl{};
    std::string text =
        for_gogui ? "(;FF[4]AP[Outflank for GoGui:1]CA[UTF-8]SZ[8]" : "(;FF[4]GM[2]CA[UTF-8]SZ[8]";
    text += sgf_header(game, control);
    // GoGui gets the usual start from the engine.
    if (!for_gogui || game.start() != Position{}) text += sgf_start(game.start(), for_gogui);
    text += '\n';

    ByColour<Seconds> time_left{control.main, control.main};
    // At a fork the rest of the game comes first, so the better lines close the tree in reverse order.
    std::string variations;
    for (std::size_t i = 0; i < game.plies().size(); ++i) {
        const Ply& ply = game.plies()[i];
        const Colour colour = game.position_before(i).mover;
        if (ply.move == Move::pass && !for_gogui) continue;
        const Annotation* const annotation =
            i < game.info.annotations.size() ? &game.info.annotations[i] : nullptr;
        if (annotation != nullptr && !annotation->better_line.empty()) {
            text += "\n(";
            variations.insert(0, ')' + sgf_variation(game.position_before(i), *annotation, for_gogui));
        }
        text += sgf_move(colour, ply.move, for_gogui);
        if (annotation != nullptr) text += sgf_value(game.position_before(i), annotation->score);
        if (!ply.time || control.main <= Seconds{0}) continue;
        time_left[colour] += control.increment - *ply.time;
        text += fmt::format("{}L[{:.3f}]", colour == Colour::black ? 'B' : 'W', time_left[colour].count());
    }
    return text + variations + ")\n";
}

}  // namespace

bool looks_like_sgf(std::string_view text) {
    std::size_t start = text.find('(');
    while (start != std::string_view::npos && !trim(text.substr(start + 1)).starts_with(';'))
        start = text.find('(', start + 1);
    if (start == std::string_view::npos) return false;
    const std::string root = upper_case(text.substr(start, 4096));
    if (const std::size_t game = root.find("GM["); game != std::string::npos) return is_digit(root[game + 3]);
    return root.find("FF[") != std::string::npos || root.find("SZ[") != std::string::npos ||
           root.find("];W[") != std::string::npos;
}

GameSource open_sgf(GameInput& input) {
    return [&reader = input.lines]() -> std::optional<Game> {
        while (const std::optional<std::string> record = Framing{'(', measure_sgf}.take(reader)) {
            if (trim(std::string_view(*record).substr(1)).starts_with(';')) return read_sgf(*record);
            refuse_stray_moves(*record);
        }
        return std::nullopt;
    };
}

std::string write_sgf(const Game& game) {
    return format_sgf(game, false);
}

std::string write_gogui(const Game& game) {
    return format_sgf(game, true);
}

}  // namespace outflank
