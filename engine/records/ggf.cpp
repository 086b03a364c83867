#include "engine/records/ggf.hpp"

#include <algorithm>
#include <cmath>

#include "engine/base/error.hpp"
#include "engine/base/utf8.hpp"
#include "engine/records/board_text.hpp"

namespace outflank {
namespace {

constexpr Seconds default_grace{120};

std::optional<TimeControl> to_time_control(std::string_view text) {
    std::vector<std::string_view> fields = split(text, '/');
    fields.resize(3);
    // GGS may add a comma and options to each part.
    for (std::string_view& field : fields) field = field.substr(0, field.find(','));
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
    if (tag == "KM") info.komi = to_modest_real(value).value_or(0);
    if (tag == "PC") info.place = value;
    if (tag == "DT") info.date = value;
    if (tag == "PB") info.names.black = value;
    if (tag == "PW") info.names.white = value;
    if (tag == "TI" || tag == "TB") info.time_controls.black = to_time_control(value);
    if (tag == "TI" || tag == "TW") info.time_controls.white = to_time_control(value);
    if (tag == "RE") read_result(info, value);
}

std::optional<Ply> to_ggf_move(std::string_view text) {
    const auto take_field = [&] {
        const std::string_view field = text.substr(0, text.find('/'));
        text.remove_prefix(std::min(text.size(), field.size() + 1));
        return field;
    };
    const std::optional<Move> move = to_move(trim(take_field()));
    const std::optional<double> score = to_modest_real(take_field());
    const std::string_view time = take_field();
    if (!move) return std::nullopt;
    return Ply{.move = *move,
               .score = score,
               .time = time.find(':') == std::string_view::npos ? std::optional<Seconds>(to_modest_real(time))
                                                                : to_duration(time)};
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

/// The game whose `(;` is at the front of `text`.
Game read_game(std::string_view text) {
    Game game;
    GameInfo info;
    for (text = trim(text.substr(2)); !text.starts_with(";)"); text = trim(text)) {
        const std::size_t open = text.find('[');
        const std::size_t close = text.find(']', open);
        if (close == std::string_view::npos) throw Error("the game is cut short: it has no closing ';)'");
        const std::string tag = upper_case(trim(text.substr(0, open)));
        if (tag.empty() || !std::ranges::all_of(tag, is_letter))
            throw Error("{} is not a GGF tag", excerpt(tag));
        const std::string_view value = text.substr(open + 1, close - open - 1);
        text.remove_prefix(close + 1);
        if (tag == "B" || tag == "W") {
            const std::optional<Ply> ply = to_ggf_move(value);
            if (!ply) throw Error("move {}: {} is not a move", game.move_number(), excerpt(value));
            game.play_recorded(tag == "B" ? Colour::black : Colour::white, *ply);
        } else if (tag == "BO") {
            if (!game.plies().empty()) throw Error("BO: the board comes after the first move");
            game = Game(at_place("BO", [&] { return parse_start(value); }));
        } else {
            read_header_tag(info, tag, value);
        }
    }
    if (info.result) *info.result += info.komi;
    game.info = std::move(info);
    return game;
}

/// GGF has no escapes, so what would end a value or a line cannot be in one.
std::string text_tag(std::string_view tag, std::string value) {
    value = one_line(value);
    std::ranges::replace(value, '[', '(');
    std::ranges::replace(value, ']', ')');
    return fmt::format("{}[{}]", tag, value);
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
    std::string text = ply.move == Move::pass ? "PA" : upper_case(to_string(ply.move));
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

GameSource open_ggf(LineReader& reader, const std::filesystem::path& /*path*/) {
    return [&]() -> std::optional<Game> {
        while (const std::optional<std::string> record = Framing{'(', measure_ggf}.take(reader)) {
            if (record->size() > 1) return read_game(*record);
        }
        return std::nullopt;
    };
}

std::string write_ggf(const Game& game) {
    const GameInfo& info = game.info;
    std::string text = "(;GM[Othello]" + text_tag("PC", info.place.empty() ? info.event : info.place);
    if (!info.date.empty()) text += text_tag("DT", info.date);
    text += text_tag("PB", info.names.black) + text_tag("PW", info.names.white) +
            text_tag("RE", format_result(game));
    const auto& [black_time, white_time] = info.time_controls;
    if (black_time)
        text += text_tag(black_time == white_time ? "TI" : "TB", format_time_control(*black_time));
    if (white_time && white_time != black_time) text += text_tag("TW", format_time_control(*white_time));
    text += info.komi == 0 ? "TY[8]" : fmt::format("TY[8k]KM[{}]", info.komi);
    text += fmt::format("BO[8 {}]", format_board(game.start(), {.black = '*'}));
    for (std::size_t i = 0; i < game.plies().size(); ++i) {
        text += game.position_before(i).mover == Colour::black ? "B[" : "W[";
        text += format_ggf_move(game.plies()[i]) + ']';
    }
    return text + ";)\n";
}

}  // namespace outflank
