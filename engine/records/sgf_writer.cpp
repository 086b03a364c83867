#include <algorithm>
#include <cmath>

#include "engine/base/utf8.hpp"
#include "engine/records/comment.hpp"
#include "engine/records/sgf.hpp"
#include "engine/records/sgf_tree.hpp"

namespace outflank {
namespace {

std::string sgf_text(std::string_view name, std::string_view value) {
    if (value.empty()) return "";
    std::string text;
    text.reserve(name.size() + value.size() + 2);
    (text += name) += '[';
    // Only a comment may have several lines.
    for (const char c : name == "C" ? std::string(value) : one_line(value)) {
        if (c == ']' || c == '\\') text += '\\';
        text += c;
    }
    text += ']';
    return text;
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

void add_sgf_header(std::string& text, const Game& game, const TimeControl& control) {
    const GameInfo& info = game.info;
    const Date date(info.date);
    text += sgf_text("EV", info.event);
    text += sgf_text("PC", info.place);
    text += sgf_text("DT", date.parts.empty() || date.is_partly_read ? info.date : join(date.parts, "-"));
    text += sgf_text("PB", info.names.black);
    text += sgf_text("PW", info.names.white);
    text += sgf_text("RE", sgf_result(game));
    if (info.ratings.black) text += fmt::format("BR[{:.0f}]", *info.ratings.black);
    if (info.ratings.white) text += fmt::format("WR[{:.0f}]", *info.ratings.white);
    if (info.komi != 0) text += fmt::format("KM[{}]", info.komi);
    if (info.dealt_moves > 0) text += fmt::format("GC[dealt {}]", info.dealt_moves);
    if (control.main > Seconds{0}) text += fmt::format("TM[{}]", control.main.count());
    if (control.increment > Seconds{0}) text += fmt::format("OT[{} fischer]", control.increment.count());
    for (const Detail& tag : info.tags) {
        const auto* const names = std::ranges::find(sgf_tags, tag.name, &SgfNames::second);
        if (names != sgf_tags.end()) text += sgf_text(names->first, tag.text);
    }
    text += sgf_text("C", info.comment);
}

std::string sgf_point(Move move, bool for_gogui) {
    if (move == Move::pass) return "[]";
    const int row = for_gogui ? 'h' - row_of(move) : '1' + row_of(move);
    return {'[', static_cast<char>('a' + column_of(move)), static_cast<char>(row), ']'};
}

std::string sgf_start(const Position& start, bool for_gogui) {
    std::string text;
    for (const Colour colour : both_colours) {
        if (start.discs(colour) != 0) text += colour == Colour::black ? "AB" : "AW";
        for (const Square square : Squares(start.discs(colour))) text += sgf_point(square, for_gogui);
    }
    // A game that sets up nothing has the usual start, so an empty board has to clear a square.
    if (text.empty()) text = "AE" + sgf_point(square_at(3, 3), for_gogui);
    return text + (start.mover == Colour::black ? "PL[B]" : "PL[W]");
}

/// `V` is for Black. Most viewers show only the comment, so that starts with the score for the mover.
std::string sgf_annotations(const Position& position, const Ply& ply, const Commentary& commentary) {
    std::string text;
    for (const std::string& glyph : commentary.glyphs) {
        const auto* const names = std::ranges::find(sgf_glyphs, glyph_symbol(glyph), &SgfNames::second);
        if (names != sgf_glyphs.end()) text += names->first;
    }
    if (!ply.score) return text + sgf_text("C", commentary.comment);
    return text + fmt::format("V[{:.2f}]", position.for_black(*ply.score) + 0.0) +
           sgf_text("C", trim(score_comment(*ply.score) + '\n' + commentary.comment));
}

/// A pass is left out unless it is for GoGui, has commentary, or is all that a variation holds.
std::string sgf_line(const Game& game, const TimeControl& control, bool for_gogui, bool is_main) {
    std::string text;
    if (is_main) text.reserve(usual_record_size);
    ByColour<Seconds> time_left{control.main, control.main};
    // At a fork the rest of the line comes first, so the variations close the tree in reverse order.
    std::string closing;
    for (std::size_t i = 0; i < game.plies().size(); ++i) {
        const Ply& ply = game.plies()[i];
        const Commentary& commentary = game.commentary(i);
        if (ply.move == Move::pass && !for_gogui && commentary.empty() &&
            (is_main || game.plies().size() > 1))
            continue;
        if (!commentary.variations.empty()) {
            text += "\n(";
            std::string others = ")";
            for (const Game& line : commentary.variations) {
                const std::string opening =
                    line.info.comment.empty() ? "" : ';' + sgf_text("C", line.info.comment);
                others += fmt::format("\n({}{})", opening, sgf_line(line, {}, for_gogui, false));
            }
            closing.insert(0, others);
        }
        const Colour colour = game.position_before(i).mover;
        text += ';';
        text += colour == Colour::black ? 'B' : 'W';
        for (const char c : sgf_point(ply.move, for_gogui)) text += c;
        if (ply.score || !commentary.empty())
            text += sgf_annotations(game.position_before(i), ply, commentary);
        if (!ply.time || control.main <= Seconds{0}) continue;
        time_left[colour] += control.increment - *ply.time;
        text += fmt::format("{}L[{:.3f}]", colour == Colour::black ? 'B' : 'W', time_left[colour].count());
    }
    text += closing;
    return text;
}

/// There are two dialects. GoGui refuses `GM[2]` and needs passes, while Quarry and Edax need `GM[2]` and
/// refuse passes.
std::string format_sgf(const Game& game, bool for_gogui) {
    const auto& [black_time, white_time] = game.info.time_controls;
    const TimeControl control = black_time == white_time ? black_time.value_or(TimeControl{}) : TimeControl{};
    std::string text;
    text.reserve(usual_record_size);
    text += for_gogui ? "(;FF[4]AP[Outflank for GoGui:1]CA[UTF-8]SZ[8]" : "(;FF[4]GM[2]CA[UTF-8]SZ[8]";
    add_sgf_header(text, game, control);
    // GoGui gets the usual start from the engine.
    static const std::string usual_start = sgf_start({}, false);
    if (game.start() != Position{}) {
        text += sgf_start(game.start(), for_gogui);
    } else if (!for_gogui) {
        text += usual_start;
    }
    return std::move(text) + '\n' + sgf_line(game, control, for_gogui, true) + ")\n";
}

}  // namespace

std::string write_sgf(const Game& game) {
    return format_sgf(game, false);
}

std::string write_gogui(const Game& game) {
    return format_sgf(game, true);
}

}  // namespace outflank
