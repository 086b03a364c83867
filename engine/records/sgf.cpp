#include "engine/records/sgf.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/utf8.hpp"
#include "engine/base/values.hpp"
#include "engine/board/symmetry.hpp"
#include "engine/records/comment.hpp"
#include "engine/records/result.hpp"
#include "engine/records/sgf_tree.hpp"

namespace outflank {
namespace {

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

template <std::size_t size>
bool is_among(const std::array<std::string_view, size>& names, std::string_view name) {
    return std::ranges::find(names, name) != names.end();
}

/// These belong to a move.
constexpr auto move_properties =
    std::to_array<std::string_view>({"B", "W", "BL", "WL", "C", "N", "V", "TE", "BM", "IT", "DO"});

/// These say how the file was written or is to be shown, and nothing about the game.
constexpr auto file_properties =
    std::to_array<std::string_view>({"FF", "CA", "AP", "ST", "GM", "SZ", "MN", "PM", "FG", "HA"});

Detail unread_property(const SgfProperty& property) {
    return {"the property " + property.name, property.value};
}

/// What the nodes of a main line say about the whole game.
class SgfHeader {
public:
    GameInfo info;
    TimeControl control;
    std::string result;

    explicit SgfHeader(const SgfLine& line) {
        for (const SgfProperty& property : line.properties) take(property);
        if (control.main > Seconds{0}) info.time_controls = {control, control};
        // GoGui writes Go's komi unless it is told otherwise.
        if (is_from_gogui() && info.komi == 6.5) info.komi = 0;
    }

    /// GoGui writes no `GM` property, but neither do some other programs. Its files are recognised by a first
    /// move that is legal only upside down, or by the name of the application.
    [[nodiscard]] bool is_from_gogui() const {
        if (names_game_ || !has_letter_pairs_) return false;
        if (discs_ || !first_move_) return application_.find("gogui") != std::string::npos;
        const auto [colour, first] = *first_move_;
        return first != Move::pass &&
               contains(start_board.moves(), upside_down(first)) == (colour == Colour::black);
    }

    [[nodiscard]] Position start() const {
        const Colour mover = mover_.value_or(first_move_ ? first_move_->first : Colour::black);
        if (!discs_) return Position::of({start_board.player, start_board.opponent}, mover);
        const Position written = Position::of(*discs_, mover);
        return {Symmetry{.mirror_rows = is_from_gogui()}(written.board), mover};
    }

private:
    void take(const SgfProperty& property) {
        const std::string_view name = property.name;
        const std::string& value = property.value;
        if (property.is_move()) {
            if (first_move_ && !value.empty() && is_digit(value.back())) return;
            const Move move = to_sgf_move(trim(value)).value_or(Move::pass);
            has_letter_pairs_ = has_letter_pairs_ || (move != Move::pass && !is_digit(trim(value).back()));
            if (!first_move_) first_move_ = {property.colour(), move};
        } else if (name == "AB" || name == "AW" || name == "AE") {
            at_place(name, [&] { set_up(property.name.back(), parse_points(property.value)); });
            has_letter_pairs_ = has_letter_pairs_ || !is_digit(value.back());
        } else if (is_among(file_properties, name)) {
            take_file_property(name, value);
        } else if (!is_among(move_properties, name) && !take_text(name, value) && !take_number(name, value) &&
                   !trim(value).empty() && value != "?") {
            info.unread.push_back(unread_property(property));
        }
    }

    void set_up(char side, Bitboard points) {
        if (first_move_) throw Error("the board is changed after the first move");
        const ByColour<Bitboard> discs = discs_.value_or(ByColour<Bitboard>{});
        discs_ = {side == 'B' ? discs.black | points : discs.black & ~points,
                  side == 'W' ? discs.white | points : discs.white & ~points};
    }

    void take_file_property(std::string_view name, std::string_view value) {
        if (name == "GM" && trim(value) != "2")
            throw Error("GM: the game is {}, and Othello is 2", excerpt(value));
        if (name == "SZ" && trim(value) != "8")
            throw Error("SZ: the board size is {}, and only 8 is supported", excerpt(value));
        if (name == "GM") names_game_ = true;
        if (name == "AP") application_ = lower_case(value);
    }

    /// Returns whether the property was understood, as does `take_number`.
    bool take_text(std::string_view name, const std::string& value) {
        using Field = std::pair<std::string_view, std::string*>;
        for (const auto& [known, field] :
             {Field{"PB", &info.names.black}, Field{"PW", &info.names.white}, Field{"EV", &info.event},
              Field{"PC", &info.place}, Field{"DT", &info.date}, Field{"RE", &result}}) {
            if (name != known) continue;
            *field = value;
            return true;
        }
        if (const auto* const tag = std::ranges::find(sgf_tags, name, &SgfNames::first);
            tag != sgf_tags.end()) {
            info.tags.push_back({std::string(tag->second), one_line(value)});
        } else if (name == "GC" && value.starts_with("dealt ")) {
            info.dealt_moves = to_dealt_moves(value.substr(value.find(' ')));
        } else if (name == "PL") {
            if (!first_move_) mover_ = to_colour(value);
        } else {
            return name == "GC";
        }
        return true;
    }

    bool take_number(std::string_view name, std::string_view value) {
        if (name == "TM" || (name == "OT" && value.ends_with(" fischer"))) {
            const std::optional<Seconds> time = to_seconds(take_word(value));
            (name == "TM" ? control.main : control.increment) = time.value_or(Seconds{0});
            return time.has_value();
        }
        const std::optional<double> number = to_modest_real(value);
        if (name == "BR") info.ratings.black = number;
        if (name == "WR") info.ratings.white = number;
        if (name == "KM") info.komi = number.value_or(0);
        return number && (name == "BR" || name == "WR" || name == "KM");
    }

    std::optional<ByColour<Bitboard>> discs_;
    std::optional<Colour> mover_;
    std::optional<std::pair<Colour, Move>> first_move_;
    std::string application_;
    bool names_game_ = false;
    bool has_letter_pairs_ = false;
};

/// Plays the main line and the variations of a tree. What it cannot keep goes into the header's `unread`.
class SgfPlayer {
public:
    explicit SgfPlayer(SgfHeader& header) : header_(header), is_upside_down_(header.is_from_gogui()) {}

    Game play(const Position& start, const SgfLine& line, bool is_main) {
        Game game(start);
        std::vector<std::size_t> plies_before;
        plies_before.reserve(line.node_starts.size() + 1);
        for (std::size_t node = 0; node < line.node_starts.size(); ++node) {
            plies_before.push_back(game.plies().size());
            // The move comes first, because the other properties are about it.
            for (const SgfProperty& property : line.node(node)) {
                if (property.is_move()) play_move(game, property.colour(), property.value);
            }
            for (const SgfProperty& property : line.node(node)) {
                if (!property.is_move()) annotate(game, property, is_main);
            }
        }
        plies_before.push_back(game.plies().size());
        for (const SgfLine& branch : line.branches) add_branch(game, plies_before[branch.fork], branch);
        return game;
    }

private:
    void play_move(Game& game, Colour colour, std::string_view value) const {
        const std::optional<Move> move = to_sgf_move(trim(value));
        if (!move) throw Error("move {}: {} is not a move", game.move_number(), excerpt(value));
        game.play_recorded(colour, {.move = is_upside_down_ ? upside_down(*move) : *move});
    }

    void add_branch(Game& game, std::size_t ply, const SgfLine& branch) {
        try {
            Game line = play(game.position_before(ply), branch, false);
            if (ply >= game.plies().size() || line.plies().empty())
                throw Error("it is no alternative to a move");
            game.add_variation(ply, std::move(line));
        } catch (const Error& error) {
            header_.info.unread.push_back(
                {"the variation", fmt::format("from move {}: {}", game.move_number(ply), error.what())});
        }
    }

    void annotate(Game& game, const SgfProperty& property, bool is_main) {
        const std::string_view name = property.name;
        const std::string_view value = property.value;
        if (name == "C" || name == "N" || (name == "GC" && !value.starts_with("dealt "))) {
            read_comment(game, value);
        } else if (name == "BL" || name == "WL") {
            if (is_main) note_time_left(game, property.colour(), value);
        } else {
            // The header has taken the other properties of the main line.
            const bool is_read = is_among(move_properties, name) ? judge_move(game, property) : is_main;
            if (!is_read) header_.info.unread.push_back(unread_property(property));
        }
    }

    static void read_comment(Game& game, std::string_view text) {
        const std::string_view first_line = text.substr(0, text.find('\n'));
        if (const std::optional<double> score = to_commented_score(first_line);
            score && !game.plies().empty()) {
            const std::size_t last = game.plies().size() - 1;
            const double known = game.plies()[last].score.value_or(*score);
            game.set_score(last, known);
            if (known == *score) text.remove_prefix(first_line.size());
        }
        add_comment(game, text);
    }

    /// Reads a value or a glyph, and returns whether the property is one.
    static bool judge_move(Game& game, const SgfProperty& property) {
        if (game.plies().empty()) return false;
        const std::size_t last = game.plies().size() - 1;
        if (const std::optional<double> value = to_modest_real(property.value);
            value && property.name == "V") {
            game.set_score(last, game.position_before(last).for_black(*value));
            return true;
        }
        const std::string written = fmt::format("{}[{}]", property.name, property.value);
        const auto* const glyph = std::ranges::find(sgf_glyphs, written, &SgfNames::first);
        if (glyph != sgf_glyphs.end()) game.edit_commentary(last).glyphs.emplace_back(glyph->second);
        return glyph != sgf_glyphs.end();
    }

    void note_time_left(Game& game, Colour colour, std::string_view value) {
        const TimeControl& control = header_.control;
        const std::optional<double> left = to_modest_real(value);
        if (!left || game.plies().empty() || game.position().mover == colour || control.main <= Seconds{0})
            return;
        game.set_last_time(std::max(
            Seconds{0}, time_left_[colour].value_or(control.main) + control.increment - Seconds(*left)));
        time_left_[colour] = Seconds(*left);
    }

    SgfHeader& header_;
    bool is_upside_down_;
    ByColour<std::optional<Seconds>> time_left_;
};

Game parse_sgf(std::string_view text) {
    const SgfLine tree = parse_sgf_tree(text);
    SgfHeader header(tree);
    Game game = SgfPlayer(header).play(header.start(), tree, true);
    header.info.comment = std::move(game.info.comment);
    game.info = std::move(header.info);
    read_result(game, header.result);
    return game;
}

}  // namespace

bool looks_like_sgf(std::string_view text) {
    std::size_t start = text.find('(');
    while (start != std::string_view::npos && !trim(text.substr(start + 1)).starts_with(';'))
        start = text.find('(', start + 1);
    if (start == std::string_view::npos) return false;
    const std::string root = upper_case(text.substr(start, 4096));
    // The SGF for GoGui names no game, but a comment in it may have `GM[`.
    if (root.starts_with("(;FF[4]AP[")) return true;
    if (const std::size_t game = root.find("GM["); game != std::string::npos) return is_digit(root[game + 3]);
    return root.find("FF[") != std::string::npos || root.find("SZ[") != std::string::npos ||
           root.find("];W[") != std::string::npos;
}

std::optional<Game> read_sgf(LineReader& reader) {
    while (const std::optional<std::string> record = Framing{'(', measure_sgf}.take(reader)) {
        if (trim(std::string_view(*record).substr(1)).starts_with(';')) return parse_sgf(*record);
        refuse_stray_moves(*record);
    }
    return std::nullopt;
}

}  // namespace outflank
