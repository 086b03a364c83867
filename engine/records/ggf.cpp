#include "engine/records/ggf.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/base/error.hpp"
#include "engine/base/utf8.hpp"
#include "engine/base/values.hpp"
#include "engine/records/board_text.hpp"
#include "engine/records/comment.hpp"
#include "engine/records/result.hpp"

namespace outflank {
namespace {

constexpr Seconds default_grace{120};

/// Starts a comment that holds Black's and White's exact clocks.
constexpr std::string_view exact_clocks = "clocks ";

/// Starts a comment that holds the number of dealt moves.
constexpr std::string_view dealt_comment = "dealt ";

/// Starts a comment that holds the event. It is needed if a game has a place too, since `PC` holds only one.
constexpr std::string_view event_comment = "Event: ";

std::optional<TimeControl> to_time_control(std::string_view text) {
    std::vector<std::string_view> fields = split(text, '/');
    fields.resize(3);
    // GGS may add a comma and options to each part.
    for (std::string_view& field : fields) field = field.substr(0, field.find(','));
    const TimeControl control{.main = to_seconds(fields[0]).value_or(Seconds{0}),
                              .increment = to_seconds(fields[1]).value_or(Seconds{0}),
                              .overtime = to_seconds(fields[2]).value_or(default_grace)};
    return control.main > Seconds{0} || control.increment > Seconds{0} ? std::optional(control)
                                                                       : std::nullopt;
}

std::string format_duration(Seconds time) {
    const long long milliseconds = std::llround(time.count() * 1000);
    const std::string whole = fmt::format("{}:{:02}", milliseconds / 60'000, milliseconds / 1000 % 60);
    return milliseconds % 1000 == 0 ? whole : fmt::format("{}.{:03}", whole, milliseconds % 1000);
}

std::string format_time_control(const std::optional<TimeControl>& control, GgfClocks clocks) {
    if (!control) return "";
    const auto shown = [&](Seconds time) {
        return format_duration(clocks == GgfClocks::exact ? time : Seconds(std::ceil(time.count() - 5e-4)));
    };
    return fmt::format("{}/{}/{}", shown(control->main), shown(control->increment), shown(control->overtime));
}

std::string clock_tags(const ByColour<std::optional<TimeControl>>& controls, GgfClocks clocks) {
    const std::string black = format_time_control(controls.black, clocks);
    const std::string white = format_time_control(controls.white, clocks);
    std::string text;
    if (!black.empty()) text += fmt::format("{}[{}]", black == white ? "TI" : "TB", black);
    if (!white.empty() && white != black) text += fmt::format("TW[{}]", white);
    const std::string exact = format_time_control(controls.black, GgfClocks::exact) + ' ' +
                              format_time_control(controls.white, GgfClocks::exact);
    return exact == black + ' ' + white ? text : text + fmt::format("CO[{}{}]", exact_clocks, exact);
}

/// NBoard and NTest insist that the komi is the mean of two bids, each of which comes with a move.
std::string komi_tags(const Game& game) {
    if (game.info.komi == 0) return "TY[8]";
    const Bitboard legal = game.start().board.moves();
    const Move any = legal == 0 ? Move::pass : *Squares(legal).begin();
    const std::string move =
        format_ggf_move({.move = game.plies().empty() ? any : game.plies().front().move});
    return fmt::format("TY[8k]KB[{0}/{1:.4f}]KW[{0}/{1:.4f}]KM[{1:.4f}]", move, game.info.komi);
}

Position parse_start(std::string_view text) {
    const std::string_view size = take_word(text);
    if (size != "8") throw Error("the board size is {}, and only 8 is supported", excerpt(size));
    const Position start = take_board(text);
    if (!trim(text).empty()) throw Error("the board has more than 64 cells");
    return start;
}

void read_ggf_result(Game& game, std::string_view text) {
    GameInfo& info = game.info;
    // Edax marks an unfinished game with -127.
    const std::optional<double> margin = to_modest_real(split(text, ':').front());
    if (margin && *margin != -127) info.result = *margin + info.komi;
    if (!margin && !text.starts_with('?')) read_result(game, text);
    if (text.ends_with(":r")) info.ending = Ending::resigned;
    if (text.ends_with(":t")) info.ending = Ending::timed_out;
}

void read_header_tag(GameInfo& info, std::string_view tag, std::string_view value) {
    constexpr auto known_tags = std::to_array<std::string_view>(
        {"GM", "TY", "KB", "KW", "KM", "PC", "EV", "DT", "PB", "PW", "TI", "TB", "TW", "RB", "RW"});
    if (!value.empty() && std::ranges::find(known_tags, tag) == known_tags.end())
        info.unread.push_back({fmt::format("the tag {}", tag), std::string(value)});
    if (tag == "GM" && lower_case(value) != "othello" && lower_case(value) != "reversi") {
        throw Error("GM: the game is {}, not Othello", excerpt(value));
    }
    if (tag == "TY" && value.find('a') != std::string_view::npos)
        throw Error("TY: anti-Othello is not supported");
    if (tag == "KM") info.komi = to_modest_real(value).value_or(0);
    if (tag == "PC") info.place = value;
    if (tag == "DT") info.date = value;
    if (tag == "PB") info.names.black = value;
    if (tag == "PW") info.names.white = value;
    if (tag == "TI" || tag == "TB") info.time_controls.black = to_time_control(value);
    if (tag == "TI" || tag == "TW") info.time_controls.white = to_time_control(value);
    if (tag == "RB") info.ratings.black = to_modest_real(value);
    if (tag == "RW") info.ratings.white = to_modest_real(value);
    if (tag == "EV") info.event = value;
}

/// Reads a comment in which we keep something that GGF has no tag for. Returns false for any other comment.
bool read_own_comment(GameInfo& info, std::string_view value) {
    if (value.starts_with(exact_clocks)) {
        const std::vector<std::string_view> sides = split(value.substr(exact_clocks.size()), ' ');
        if (!to_time_control(sides.front()) && !to_time_control(sides.back())) return false;
        info.time_controls = {to_time_control(sides.front()), to_time_control(sides.back())};
    } else if (value.starts_with(dealt_comment) && to_dealt_moves(value.substr(dealt_comment.size())) > 0) {
        info.dealt_moves = to_dealt_moves(value.substr(dealt_comment.size()));
    } else if (value.starts_with(event_comment)) {
        info.event = value.substr(event_comment.size());
    } else {
        return false;
    }
    return true;
}

std::optional<Ply> to_ggf_move(std::string_view text) {
    const auto take_field = [&] {
        const std::string_view field(text.begin(), std::ranges::find(text, '/'));
        text.remove_prefix(std::min(text.size(), field.size() + 1));
        return field;
    };
    const std::optional<Move> move = to_move(trim(take_field()));
    std::optional<Ply> ply;
    if (!move) return ply;
    ply.emplace().move = *move;
    if (text.empty()) return ply;
    if (const std::string_view score = take_field(); !score.empty()) ply->score = to_modest_real(score);
    if (const std::string_view time = take_field(); time.find(':') != std::string_view::npos) {
        ply->time = to_seconds(time);
    } else if (const std::optional<double> seconds = to_modest_real(time)) {
        ply->time = Seconds(*seconds);
    }
    return ply;
}

bool is_ggf_comment(std::string_view tag, std::string_view value) {
    return tag == "CO" || (tag == "C" && !to_ggf_move(value));
}

/// A game ends at its `;)`, or where the next one starts if it is cut short. A stray bracket is no game.
std::optional<std::size_t> measure_ggf(std::string_view text) {
    if (text.size() > 1 && text[1] != ';') return 1;
    bool in_value = false;
    for (std::size_t i = 2; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '[' || c == ']') in_value = c == '[';
        if (c == ')' && !in_value && text[i - 1] == ';') return i + 1;
        if (c == '(' && text.substr(i).starts_with(in_value ? "(;GM[" : "(;")) return i;
    }
    return std::nullopt;
}

/// Our referee records a time for every move that a player chose, so the moves before the first time are the
/// opening.
int dealt_by_referee(const Game& game) {
    if (!game.info.place.starts_with("Outflank match ")) return 0;
    const auto timed =
        std::ranges::find_if(game.plies(), [](const Ply& ply) { return ply.time.has_value(); });
    return game.move_number(static_cast<std::size_t>(timed - game.plies().begin())) - 1;
}

void set_start(Game& game, std::string_view value) {
    if (!game.plies().empty()) throw Error("BO: the board comes after the first move");
    GameInfo before = std::move(game.info);
    game = Game(at_place("BO", [&] { return parse_start(value); }));
    game.info = std::move(before);
}

/// The game whose `(;` is at the front of `text`.
Game read_game(std::string_view text) {
    Game game;
    GameInfo info;
    std::string_view result;
    for (text = trim(text.substr(2)); !text.starts_with(";)"); text = trim(text)) {
        const std::size_t open = text.find('[');
        const std::size_t close = text.find(']', open);
        if (close == std::string_view::npos) throw Error("the game is cut short: it has no closing ';)'");
        const std::string capitals = upper_case(trim(text.substr(0, open)));
        const std::string_view tag = capitals;
        if (tag.empty() || !std::ranges::all_of(tag, is_letter))
            throw Error("{} is not a GGF tag", excerpt(tag));
        const std::string_view value = text.substr(open + 1, close - open - 1);
        text.remove_prefix(close + 1);
        if (tag == "B" || tag == "W") {
            const std::optional<Ply> ply = to_ggf_move(value);
            if (!ply) throw Error("move {}: {} is not a move", game.move_number(), excerpt(value));
            game.play_recorded(tag == "B" ? Colour::black : Colour::white, *ply);
        } else if (tag == "BO") {
            set_start(game, value);
        } else if (is_ggf_comment(tag, value)) {
            if (!game.plies().empty() || !read_own_comment(info, value)) add_comment(game, value);
        } else if (tag.size() == 1 && to_ggf_move(value)) {
            throw Error("move {}: {} is not B or W", game.move_number(), excerpt(tag));
        } else if (tag == "RE") {
            result = value;
        } else {
            read_header_tag(info, tag, value);
        }
    }
    info.comment = std::move(game.info.comment);
    game.info = std::move(info);
    read_ggf_result(game, result);
    if (game.info.dealt_moves == 0) game.info.dealt_moves = dealt_by_referee(game);
    return game;
}

/// GGF has no escapes, so brackets and line breaks in a value are replaced.
std::string text_tag(std::string_view tag, std::string value) {
    value = one_line(value);
    std::ranges::replace(value, '[', '(');
    std::ranges::replace(value, ']', ')');
    return std::string(tag) + '[' + value + ']';
}

std::string format_result(const Game& game) {
    const GameInfo& info = game.info;
    const std::optional<double> result = game.result();
    if (!result) return "?";
    std::string margin = fmt::format("{:+.3f}", *result - info.komi);
    if (info.ending == Ending::played_out) return margin;
    return margin + (info.ending == Ending::resigned ? ":r" : ":t");
}

}  // namespace

Ply parse_ggf_move(std::string_view text) {
    if (const std::optional<Ply> ply = to_ggf_move(text)) return *ply;
    throw Error("{} is not a move", excerpt(text.substr(0, text.find('/'))));
}

std::string format_ggf_move(const Ply& ply) {
    std::string text = ply.move == Move::pass ? "PA" : to_string(ply.move);
    text.front() = to_upper(text.front());
    if (ply.score || ply.time) text += ply.score ? fmt::format("/{:.2f}", *ply.score) : "/";
    if (ply.time) text += fmt::format("/{:.3f}", ply.time->count());
    return text;
}

Game parse_ggf(std::string_view text) {
    const std::size_t start = text.find("(;");
    if (start == std::string_view::npos) throw Error("a GGF game starts with '(;'");
    text.remove_prefix(start);
    return read_game(text);
}

bool looks_like_ggf(std::string_view text) {
    const std::size_t start = text.find("(;");
    return start != std::string_view::npos && text.find('[', start) != std::string_view::npos;
}

std::optional<Game> read_ggf(LineReader& reader) {
    while (const std::optional<std::string> record = Framing{'(', measure_ggf}.take(reader)) {
        if (record->size() > 1) return read_game(*record);
    }
    return std::nullopt;
}

std::string write_ggf(const Game& game, GgfClocks clocks) {
    const GameInfo& info = game.info;
    std::string text = "(;GM[Othello]" + text_tag("PC", info.place.empty() ? info.event : info.place);
    text.reserve(usual_record_size);
    if (!info.date.empty()) text += text_tag("DT", info.date);
    text += text_tag("PB", info.names.black) + text_tag("PW", info.names.white) +
            text_tag("RE", format_result(game));
    if (info.ratings.black) text += fmt::format("RB[{:.2f}]", *info.ratings.black);
    if (info.ratings.white) text += fmt::format("RW[{:.2f}]", *info.ratings.white);
    text += clock_tags(info.time_controls, clocks) + komi_tags(game);
    if (info.dealt_moves > 0 && info.dealt_moves != dealt_by_referee(game))
        text += fmt::format("CO[{}{}]", dealt_comment, info.dealt_moves);
    const auto add = [&](const std::string& comment) {
        if (!comment.empty() && clocks != GgfClocks::exact) text += text_tag("CO", comment);
    };
    if (!info.place.empty() && !info.event.empty()) add(std::string(event_comment) + info.event);
    add(info.comment);
    text += fmt::format("BO[8 {}]", format_board(game.start(), {.black = '*'}));
    for (std::size_t i = 0; i < game.plies().size(); ++i) {
        text += game.position_before(i).mover == Colour::black ? 'B' : 'W';
        text += '[';
        text += format_ggf_move(game.plies()[i]);
        text += ']';
        add(game.commentary(i).comment);
    }
    text += ";)\n";
    return text;
}

}  // namespace outflank
