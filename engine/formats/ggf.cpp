#include "engine/formats/ggf.hpp"

#include <algorithm>
#include <cmath>

#include "engine/base/error.hpp"
#include "engine/formats/board_text.hpp"

namespace outflank {
namespace {

constexpr Seconds default_grace{120};

/// Far above anything real, and low enough to print in fixed point.
constexpr double largest_number = 1e9;

std::optional<double> to_modest_real(std::string_view text) {
    const std::optional<double> value = to_real(trim(text));
    return value && std::abs(*value) < largest_number ? value : std::nullopt;
}

/// `[[h:]m:]s`, where GGS may add a comma and options.
std::optional<Seconds> to_duration(std::string_view text) {
    double seconds = 0;
    for (const std::string_view field : split(text.substr(0, text.find(',')), ':')) {
        const std::optional<double> value = to_modest_real(field);
        if (!value || *value < 0 || seconds > largest_number) return std::nullopt;
        seconds = 60 * seconds + *value;
    }
    return Seconds(seconds);
}

std::optional<TimeControl> to_time_control(std::string_view text) {
    std::vector<std::string_view> fields = split(text, '/');
    fields.resize(3);
    const TimeControl control{.main = to_duration(fields[0]).value_or(Seconds{0}),
                              .increment = to_duration(fields[1]).value_or(Seconds{0}),
                              .overtime = to_duration(fields[2]).value_or(default_grace)};
    return control.main > Seconds{0} || control.increment > Seconds{0} ? std::optional(control)
                                                                       : std::nullopt;
}

std::string format_duration(Seconds time) {
    const long long milliseconds = std::llround(time.count() * 1000);
    const std::string whole = fmt::format("{}:{:02}", milliseconds / 60'000, milliseconds / 1000 % 60);
    return milliseconds % 1000 == 0 ? whole : fmt::format("{}.{:03}", whole, milliseconds % 1000);
}

std::string format_time_control(const TimeControl& control) {
    return fmt::format("{}/{}/{}", format_duration(control.main), format_duration(control.increment),
                       format_duration(control.overtime));
}

Position parse_start(std::string_view text) {
    const std::string_view size = take_word(text);
    if (size != "8") throw Error("the board size is {}, and only 8 is supported", excerpt(size));
    const Position start = take_board(text);
    if (!trim(text).empty()) throw Error("the board has more than 64 cells");
    return start;
}

void read_result(GameInfo& info, std::string_view text) {
    // Edax marks an unfinished game with -127.
    const std::optional<double> margin = to_modest_real(split(text, ':').front());
    if (margin && *margin != -127) info.result = margin;
    if (text.ends_with(":r")) info.ending = Ending::resigned;
    if (text.ends_with(":t")) info.ending = Ending::timed_out;
}

void read_header_tag(GameInfo& info, std::string_view tag, std::string_view value) {
    if (tag == "GM" && lower_case(value) != "othello" && lower_case(value) != "reversi") {
        throw Error("GM: the game is {}, not Othello", excerpt(value));
    }
    if (tag == "TY" && value.find('a') != std::string_view::npos)
        throw Error("TY: anti-Othello is not supported");
    if (tag == "PC") info.place = value;
    if (tag == "DT") info.date = value;
    if (tag == "PB") info.names.black = value;
    if (tag == "PW") info.names.white = value;
    if (tag == "TI" || tag == "TB") info.time_controls.black = to_time_control(value);
    if (tag == "TI" || tag == "TW") info.time_controls.white = to_time_control(value);
    if (tag == "RE") read_result(info, value);
}

/// Removes the game whose `(;` is at the front of `text`.
Game take_game(std::string_view& text) {
    Game game;
    GameInfo info;
    for (text = trim(text.substr(2)); !text.starts_with(";)"); text = trim(text)) {
        const std::size_t open = text.find('[');
        const std::size_t close = text.find(']', open);
        if (close == std::string_view::npos) throw Error("the game is cut short: it has no closing ';)'");
        const std::string_view tag = text.substr(0, open);
        if (tag.empty() || !std::ranges::all_of(tag, is_letter))
            throw Error("{} is not a GGF tag", excerpt(tag));
        const std::string_view value = text.substr(open + 1, close - open - 1);
        text.remove_prefix(close + 1);
        if (tag == "B" || tag == "W") {
            const Ply ply =
                at_place(fmt::format("move {}", game.move_number()), [&] { return parse_ggf_move(value); });
            const Colour colour = tag == "B" ? Colour::black : Colour::white;
            // A pass that a file leaves out is a ply like any other.
            if (game.turn_of(colour) != game.position()) game.play({.move = Move::pass});
            game.play_as(colour, ply);
        } else if (tag == "BO") {
            if (!game.plies().empty()) throw Error("BO: the board comes after the first move");
            game = Game(at_place("BO", [&] { return parse_start(value); }));
        } else {
            read_header_tag(info, tag, value);
        }
    }
    text.remove_prefix(2);
    game.info = std::move(info);
    return game;
}

/// GGF has no escapes, so what would end a value or a line cannot be in one.
std::string text_tag(std::string_view tag, std::string value) {
    std::ranges::replace(value, '[', '(');
    std::ranges::replace(value, ']', ')');
    std::ranges::replace_if(value, is_space, ' ');
    return fmt::format("{}[{}]", tag, value);
}

std::string format_result(const Game& game) {
    const GameInfo& info = game.info;
    if (!info.result && !game.last_position().board.is_over()) return "?";
    const std::string margin =
        fmt::format("{:+.3f}", info.result.value_or(game.last_position().result().value));
    if (info.ending == Ending::played_out) return margin;
    return margin + (info.ending == Ending::resigned ? ":r" : ":t");
}

}  // namespace

Ply parse_ggf_move(std::string_view text) {
    std::vector<std::string_view> fields = split(trim(text), '/');
    fields.resize(3);
    const std::optional<Move> move = to_move(trim(fields[0]));
    if (!move) throw Error("{} is not a move", excerpt(fields[0]));
    return {.move = *move,
            .score = to_modest_real(fields[1]),
            .time = fields[2].find(':') == std::string_view::npos
                        ? std::optional<Seconds>(to_modest_real(fields[2]))
                        : to_duration(fields[2])};
}

std::string format_ggf_move(const Ply& ply) {
    std::string text = ply.move == Move::pass ? "PA" : upper_case(to_string(ply.move));
    if (ply.score || ply.time) text += ply.score ? fmt::format("/{:.2f}", *ply.score) : "/";
    if (ply.time) text += fmt::format("/{:.3f}", ply.time->count());
    return text;
}

Game parse_ggf(std::string_view text) {
    const std::size_t start = text.find("(;");
    if (start == std::string_view::npos) throw Error("a GGF game starts with '(;'");
    text.remove_prefix(start);
    return take_game(text);
}

bool looks_like_ggf(std::string_view text) {
    return text.find("(;") != std::string_view::npos;
}

std::vector<Game> read_ggf(std::string_view text) {
    std::vector<Game> games;
    for (std::size_t start = text.find("(;"); start != std::string_view::npos; start = text.find("(;")) {
        text.remove_prefix(start);
        games.push_back(at_place(fmt::format("game {}", games.size() + 1), [&] { return take_game(text); }));
    }
    return games;
}

std::string write_ggf(const Game& game) {
    const GameInfo& info = game.info;
    std::string text = "(;GM[Othello]" + text_tag("PC", info.place);
    if (!info.date.empty()) text += text_tag("DT", info.date);
    text += text_tag("PB", info.names.black) + text_tag("PW", info.names.white) +
            text_tag("RE", format_result(game));
    const auto& [black_time, white_time] = info.time_controls;
    if (black_time)
        text += text_tag(black_time == white_time ? "TI" : "TB", format_time_control(*black_time));
    if (white_time && white_time != black_time) text += text_tag("TW", format_time_control(*white_time));
    text += fmt::format("TY[8]BO[8 {}]", format_board(game.start(), {.black = '*'}));
    for (std::size_t i = 0; i < game.plies().size(); ++i) {
        text += game.position_before(i).mover == Colour::black ? "B[" : "W[";
        text += format_ggf_move(game.plies()[i]) + ']';
    }
    return text + ";)\n";
}

}  // namespace outflank
