#include "engine/records/pgn.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "engine/base/error.hpp"
#include "engine/base/utf8.hpp"
#include "engine/base/values.hpp"
#include "engine/records/fen.hpp"
#include "engine/records/transcript.hpp"

namespace outflank {
namespace {

using Tags = std::map<std::string, std::string>;

/// Removes a `[Name "value"]` from the front of `text`, if one is there.
std::optional<Tags::value_type> take_tag(std::string_view& text) {
    const std::size_t quote = text.starts_with('[') ? text.find('"') : std::string_view::npos;
    if (quote == std::string_view::npos) return std::nullopt;
    const std::string_view name = trim(text.substr(1, quote - 1));
    if (name.empty() ||
        !std::ranges::all_of(name, [](char c) { return is_letter(c) || is_digit(c) || c == '_'; }))
        return std::nullopt;
    std::string value;
    for (std::size_t i = quote + 1; i < text.size(); ++i) {
        // Some programs leave the quotes in a name unescaped, so only one before the bracket ends it.
        const std::size_t next = text[i] == '"' ? text.find_first_not_of(" \t", i + 1) : text.size();
        if (next < text.size() && text[next] == ']') {
            text = trim(text.substr(next + 1));
            return {{lower_case(name), value}};
        }
        if (text[i] == '\\' && i + 1 < text.size()) ++i;
        value += text[i];
    }
    return std::nullopt;
}

struct PgnRecord {
    Tags tags;
    std::string moves;
    std::size_t size = 0;
    bool in_comment = false;
    bool has_gap = false;  ///< A blank line has followed the tags.
    std::string first_tag;

    /// Edax repeats `Date`, so a repeated tag starts a game only after a gap, or if it started this one.
    [[nodiscard]] bool ends_before(const std::string& tag) const {
        return !moves.empty() || (tags.contains(tag) && (has_gap || (tag == first_tag && tags.size() > 1)));
    }

    /// A game without tags may follow the result of another.
    [[nodiscard]] bool ends_before_moves(std::string_view line) const {
        if (in_comment || !line.starts_with("1.")) return false;
        const std::string_view text = trim(moves);
        const std::string_view last = text.substr(text.find_last_of(" \n") + 1);
        return last == "*" || (last.find('-') != std::string_view::npos && is_digit(last.front()));
    }

    void add(std::string_view text, bool has_tags) {
        while (const auto tag = has_tags ? take_tag(text) : std::nullopt) {
            if (tags.empty()) first_tag = tag->first;
            tags.insert(*tag);
        }
        has_gap = has_gap || (text.empty() && !has_tags && !tags.empty());
        if (text.empty() || text.starts_with('%')) return;
        if (tags.empty() && moves.empty() && !text.starts_with("1.")) return refuse_stray_moves(text);
        if (const std::size_t brace = text.find_last_of("{}"); brace != std::string_view::npos)
            in_comment = text[brace] == '{';
        (moves += text) += '\n';
    }
};

std::optional<PgnRecord> take_pgn_record(LineReader& reader) {
    PgnRecord record;
    while (std::optional<TextLine> line = reader.next()) {
        const std::string decoded = as_utf8(line->text);
        const std::string_view text = trim(without_bom(decoded));
        std::string_view rest = text;
        const auto first = record.in_comment && !text.starts_with("[Event ") ? std::nullopt : take_tag(rest);
        if (first ? record.ends_before(first->first) : record.ends_before_moves(text)) {
            reader.put_back(std::move(*line));
            break;
        }
        record.size += line->text.size();
        if (record.size < longest_line) record.add(text, first.has_value());
    }
    if (record.size >= longest_line) throw Error("the game is longer than {} bytes", longest_line);
    return record.tags.empty() && record.moves.empty() ? std::nullopt : std::optional(std::move(record));
}

/// The length of the comment, side line or annotation at the front of `text`.
std::size_t aside_length(std::string_view text) {
    if (text.front() == ';') return text.find('\n');
    if (text.front() == '$') return text.find_first_not_of("0123456789", 1);
    int depth = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '{') i = text.find('}', i);
        if (i == std::string_view::npos) break;
        depth += static_cast<int>(text[i] == '(') - static_cast<int>(text[i] == ')');
        if (depth == 0) return i + 1;
    }
    throw Error("{} is never closed", excerpt(text.substr(0, 1)));
}

void play_pgn_moves(Game& game, std::string_view text) {
    constexpr std::string_view time_command = "{[%emt ";
    while (!text.empty()) {
        const auto end = static_cast<std::size_t>(
            std::ranges::find_if(text, [](char c) { return c == '{' || c == '(' || c == ';' || c == '$'; }) -
            text.begin());
        play_moves(game, text.substr(0, end));
        text.remove_prefix(end);
        if (text.empty()) break;
        const std::string_view aside = text.substr(0, aside_length(text));
        if (aside.starts_with(time_command) && !game.plies().empty()) {
            game.set_last_time(
                to_duration(aside.substr(time_command.size(), aside.find(']') - time_command.size())));
        }
        text.remove_prefix(aside.size());
    }
}

/// Programs count a finished game in different ways, so there the board has the last word.
void read_pgn_result(Game& game, std::string_view text, std::string_view termination) {
    GameInfo& info = game.info;
    if (termination.starts_with("time")) info.ending = Ending::timed_out;
    if (termination.starts_with("resign")) info.ending = Ending::resigned;
    const std::vector<std::string_view> sides = split(text, '-');
    const std::optional<std::int64_t> black = to_integer(trim(sides.front()));
    const std::optional<std::int64_t> white = to_integer(trim(sides.back()));
    const bool is_over = game.position().board.is_over();
    if (text == "1/2-1/2" && !is_over) info.result = 0;
    if (sides.size() != 2 || !black || !white || *black > square_count || *white > square_count) return;
    if (is_over && *black + *white != square_count && info.ending == Ending::played_out) return;
    const bool names_only_winner = *black + *white == 1;
    info.result = static_cast<double>(*black - *white) * (names_only_winner ? best_result.value : 1);
    if (names_only_winner && info.ending == Ending::played_out) info.ending = Ending::resigned;
}

Game read_pgn(const PgnRecord& record) {
    const auto tag = [&](const char* name) -> std::string {
        const auto found = record.tags.find(name);
        return found == record.tags.end() || found->second == "?" ? "" : found->second;
    };
    Game game(tag("fen").empty() ? Position{} : at_place("FEN", [&] { return parse_fen(tag("fen")); }));
    play_pgn_moves(game, record.moves);
    game.info = {.event = tag("event"),
                 .place = tag("site"),
                 .date = tag("date"),
                 .names = {tag("black"), tag("white")},
                 .komi = to_modest_real(tag("komi")).value_or(0),
                 .ratings = {to_modest_real(tag("blackelo")), to_modest_real(tag("whiteelo"))}};
    constexpr int xot_moves = 8;
    game.info.dealt_moves = lower_case(tag("variant")) == "xot" ? xot_moves : to_dealt_moves(tag("dealt"));
    std::string& date = game.info.date;
    while (date.ends_with('?') || date.ends_with('.')) date.pop_back();
    if (!date.empty() && !tag("time").empty()) date += ' ' + tag("time");
    const std::string control = tag("timecontrol");
    const std::vector<std::string_view> times = split(control, '+');
    if (const auto main = to_duration(times.front())) {
        const TimeControl both{
            .main = *main, .increment = to_duration(times.size() > 1 ? times[1] : "0").value_or(Seconds{0})};
        game.info.time_controls = {both, both};
    }
    read_pgn_result(game, tag("result"), lower_case(tag("termination")));
    return game;
}

std::string pgn_tag(std::string_view name, std::string_view value) {
    std::string text = '[' + std::string(name) + " \"";
    for (const char c : value.empty() ? "?" : one_line(value)) {
        if (c == '"' || c == '\\') text += '\\';
        text += c;
    }
    return text + "\"]\n";
}

std::string pgn_heading(const Game& game, std::string_view result) {
    const GameInfo& info = game.info;
    Date date(info.date);
    if (!date.parts.empty()) date.parts.resize(3, "??");
    std::string text = pgn_tag("Event", info.event) + pgn_tag("Site", info.place) +
                       pgn_tag("Date", date.parts.empty() ? info.date : join(date.parts, ".")) +
                       pgn_tag("Black", info.names.black) + pgn_tag("White", info.names.white) +
                       pgn_tag("Result", result);
    if (!date.time.empty()) text += pgn_tag("Time", date.time);
    if (info.ratings.black) text += pgn_tag("BlackElo", fmt::format("{:.0f}", *info.ratings.black));
    if (info.ratings.white) text += pgn_tag("WhiteElo", fmt::format("{:.0f}", *info.ratings.white));
    if (const auto& control = info.time_controls.black; control && control == info.time_controls.white) {
        const std::string increment =
            control->increment > Seconds{0} ? fmt::format("+{}", control->increment.count()) : "";
        text += pgn_tag("TimeControl", fmt::format("{}{}", control->main.count(), increment));
    }
    if (info.ending != Ending::played_out)
        text += pgn_tag("Termination", info.ending == Ending::resigned ? "resignation" : "time forfeit");
    if (info.komi != 0) text += pgn_tag("Komi", fmt::format("{}", info.komi));
    if (info.dealt_moves > 0) text += pgn_tag("Dealt", std::to_string(info.dealt_moves));
    if (game.start() != Position{}) text += pgn_tag("SetUp", "1") + pgn_tag("FEN", format_fen(game.start()));
    return text;
}

/// A ply with its number, if it is Black's or follows no other. Black's first is ply 0.
std::string pgn_move(std::size_t ply, Move move, bool is_first) {
    const bool is_black = ply % 2 == 0;
    const std::string number =
        is_black || is_first ? fmt::format("{}{} ", ply / 2 + 1, is_black ? "." : "...") : "";
    return number + (move == Move::pass ? "--" : to_string(move));
}

/// The value is a comment, and the better line a variation.
std::string pgn_annotation(std::size_t ply, const Annotation& annotation) {
    std::string text = fmt::format(" {{{:+.2f}}}", annotation.score + 0.0);
    const std::vector<Move>& line = annotation.better_line;
    if (line.empty()) return text;
    text += fmt::format(" ({} {{{:+.2f}}}", pgn_move(ply, line.front(), true), annotation.best_score + 0.0);
    for (std::size_t i = 1; i < line.size(); ++i) (text += ' ') += pgn_move(ply + i, line[i], i == 1);
    return text + ')';
}

}  // namespace

bool looks_like_pgn(std::string_view text) {
    return std::ranges::any_of(split(text, '\n'), [](std::string_view line) {
        if (!trim(line).starts_with('[')) return false;
        const std::string decoded = as_utf8(trim(line));
        return take_tag(line = decoded).has_value();
    });
}

GameSource open_pgn(GameInput& input) {
    return [&reader = input.lines]() -> std::optional<Game> {
        const std::optional<PgnRecord> record = take_pgn_record(reader);
        return record ? std::optional(read_pgn(*record)) : std::nullopt;
    };
}

std::string write_pgn(const Game& game) {
    const std::optional<double> margin = game.result();
    const std::string result =
        margin ? fmt::format("{}-{}", black_discs_for(*margin), square_count - black_discs_for(*margin))
               : "*";
    std::string text = pgn_heading(game, result) + '\n';
    const std::size_t offset = game.start().mover == Colour::white ? 1 : 0;
    for (std::size_t i = 0; i < game.plies().size(); ++i) {
        const Ply& ply = game.plies()[i];
        const bool is_black = (i + offset) % 2 == 0;
        const bool is_annotated = i < game.info.annotations.size();
        text += pgn_move(i + offset, ply.move, i == 0 || is_annotated);
        if (ply.time && *ply.time >= Seconds{0}) {
            const long long milliseconds = std::llround(ply.time->count() * 1000);
            text += fmt::format(" {{[%emt {}:{:02}:{:02}.{:03}]}}", milliseconds / 3'600'000,
                                milliseconds / 60'000 % 60, milliseconds / 1000 % 60, milliseconds % 1000);
        }
        if (is_annotated) text += pgn_annotation(i + offset, game.info.annotations[i]);
        text += is_annotated || (!is_black && (ply.time || (i + offset) % 12 == 11)) ? '\n' : ' ';
    }
    return text + result + "\n\n";
}

}  // namespace outflank
