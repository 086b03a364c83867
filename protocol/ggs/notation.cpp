#include "protocol/ggs/notation.hpp"

#include <algorithm>

#include "engine/base/values.hpp"
#include "engine/records/board_text.hpp"
#include "engine/records/format.hpp"
#include "engine/records/ggf.hpp"

namespace outflank::ggs {
namespace {

/// Two players, a blank, the letters, eight rows, the letters, a blank and the side to move.
constexpr std::size_t diagram_lines = 15;

/// A name may hold quotes, so they mean nothing here.
std::vector<std::string> fields_of(std::string_view text, std::size_t least) {
    std::vector<std::string> fields;
    for (std::string_view rest = trim(text); !rest.empty();) fields.emplace_back(take_word(rest));
    if (fields.size() < least) throw Error("{} is cut short", excerpt(text));
    return fields;
}

/// `[-][DAYS.][[HH:]MM:]SS`. Time that is overdrawn counts as none.
std::optional<Seconds> to_clock_time(std::string_view text) {
    return text.empty() || text.starts_with('-') ? Seconds{0} : to_seconds(text);
}

/// The number of moves that ends `TIME,[N][PLAYED:]MOVES`, or 0.
int moves_in(std::string_view part) {
    if (part.find(',') == std::string_view::npos) return 0;
    const std::int64_t moves = to_integer(part.substr(part.find_last_of(",N:") + 1)).value_or(0);
    return static_cast<int>(std::clamp<std::int64_t>(moves, 0, square_count));
}

/// `NAME (RATING COLOUR) CLOCK`
void read_player(Diagram& diagram, Colour colour, std::string_view line) {
    diagram.names[colour] = take_word(line);
    const std::size_t close = line.find(')');
    if (!line.starts_with('(') || close == std::string_view::npos)
        throw Error("{} is not a player's rating and clock", excerpt(line));
    const std::vector<std::string> inside = fields_of(line.substr(1, close - 1), 2);
    diagram.ratings[colour] = to_modest_real(inside[0]);
    diagram.awaits_bids = inside[1] == "?";
    const std::string_view clock = trim(line.substr(close + 1));
    const std::optional<TimeControl> control = to_clock(clock);
    if (!control) throw Error("{} is not a clock", excerpt(clock));
    diagram.clocks[colour] = *control;
}

Diagram parse_diagram(std::span<const std::string> lines) {
    Diagram diagram;
    read_player(diagram, Colour::black, lines[0]);
    read_player(diagram, Colour::white, lines[1]);
    std::string board;
    for (const std::string& row : lines.subspan(4, 8)) {
        const std::vector<std::string> cells = fields_of(row, 10);
        if (cells.size() > 10) throw Error("the board is not 8 by 8");
        for (const std::string& cell : std::span(cells).subspan(1, 8)) board += cell;
    }
    board += ' ' + fields_of(lines.back(), 3).front();
    std::string_view text = board;
    diagram.position = take_board(text);
    return diagram;
}

/// `N: MOVE[/SCORE[/SECONDS]]`. The server repeats a move as its player spelt it, and takes even `f +05`.
Ply read_ply(std::string_view line) {
    take_word(line);
    const std::size_t slash = std::min(line.find('/'), line.size());
    Ply ply = parse_ggf_move(fmt::format("PA{}", line.substr(slash)));
    std::string move(line.substr(0, slash));
    std::erase_if(move, [](char c) { return is_space(c) || c == '+' || c == '0'; });
    ply.move = to_move(move).value_or(Move::none);
    return ply;
}

}  // namespace

std::string to_othello(std::string_view command) {
    return fmt::format("tell /os {}", command);
}

bool is_plain_name(std::string_view name) {
    const auto is_plain = [](char c) { return c > ' ' && c <= '~' && c != ',' && c != '$' && c != '\\'; };
    return name.size() >= 2 && name.size() <= 8 && name.front() != '.' && name.front() != '_' &&
           std::ranges::all_of(name, is_plain);
}

std::string parse_id(std::string_view word) {
    if (word.size() < 2 || word.size() > 16 || word[0] != '.' || !is_digit(word[1]) ||
        word.find_first_not_of(".0123456789") != std::string_view::npos)
        throw Error("{} is not an id", excerpt(word));
    return std::string(word);
}

std::string match_of(const std::string& game_id) {
    return game_id.substr(0, game_id.find('.', 1));
}

std::optional<GameType> to_game_type(std::string_view text) {
    const auto take = [&](char letter) {
        const bool is_there = !text.empty() && to_lower(text.front()) == letter;
        if (is_there) text.remove_prefix(1);
        return is_there;
    };
    GameType type{.is_synchro = take('s')};
    if (!take('8')) return std::nullopt;
    type.has_komi = take('k');
    type.is_random = take('r');
    if (type.is_random && !text.empty()) {
        const std::int64_t discs = to_integer(text).value_or(0);
        if (!is_digit(text.front()) || discs < 4 || discs > square_count) return std::nullopt;
        type.discs = static_cast<int>(discs);
        text = {};
    }
    if (!type.has_komi && !take('b')) take('w');
    const bool is_fair = type.is_synchro || type.has_komi || !type.is_random;
    if (!text.empty() || !is_fair || (type.is_synchro && type.has_komi)) return std::nullopt;
    return type;
}

std::optional<TimeControl> to_clock(std::string_view text) {
    std::vector<std::string_view> parts = split(text, '/');
    if (parts.size() != 3) return std::nullopt;
    const auto time_in = [](std::string_view part) { return to_clock_time(part.substr(0, part.find(','))); };
    const std::optional<Seconds> main = time_in(parts[0]);
    const std::optional<Seconds> increment = time_in(parts[1]);
    const std::optional<Seconds> extension = time_in(parts[2]);
    if (!main || !increment || !extension) return std::nullopt;
    return TimeControl{.main = *main,
                       .increment = *increment / std::max(1, moves_in(parts[1])),
                       .overtime = *extension,
                       .overtime_moves = moves_in(parts[2])};
}

std::string format_ggs_clock(const TimeControl& clock) {
    return fmt::format("{}/{}/{}", format_clock(clock.main), format_clock(clock.increment),
                       format_clock(clock.overtime));
}

Offer parse_offer(std::string_view text) {
    const std::vector<std::string> fields = fields_of(text, 8);
    const bool clocks_differ = fields.size() > 8 && !fields[8].starts_with('.');
    return {.id = parse_id(fields[0]),
            .asker = fields[2],
            .asked = fields[7] == "*" ? "" : fields[7],
            .type = fields[4],
            .is_rated = fields[5] != "U",
            .resumes = fields[5] == "S",
            .asker_clock = to_clock(fields[3]),
            .asked_clock = to_clock(fields[clocks_differ ? 8 : 3])};
}

std::optional<std::string> MatchNotice::opponent_of(const std::string& name) const {
    if (first == name) return second;
    if (second == name) return first;
    return std::nullopt;
}

MatchNotice parse_match_notice(std::string_view text) {
    const std::vector<std::string> fields = fields_of(text, 7);
    MatchNotice notice{.id = parse_id(fields[0]), .first = fields[2], .second = fields[4], .type = fields[5]};
    // A name may look like a score, so the word after it decides.
    if (fields.size() > 8 && fields[8] == "left") {
        notice.interruption = fields[7] + " left";
    } else if (fields.size() > 7) {
        notice.score = to_modest_real(fields[7]);
        if (!notice.score) notice.interruption = fields[7];
    }
    return notice;
}

MatchNotice parse_stored_match(std::string_view text) {
    const std::vector<std::string> fields = fields_of(text, 8);
    // The komi stands inside the type, as in `8k+1.50r20:l`.
    std::string type = fields[7].substr(0, fields[7].find(':'));
    if (const std::size_t komi = type.find_first_of("+-"); komi != std::string::npos)
        type.erase(komi, type.find_first_not_of("+-.0123456789", komi) - komi);
    return {.id = parse_id(fields[0]), .first = fields[5], .second = fields[6], .type = type};
}

GameReport parse_game_report(std::span<const std::string> lines) {
    const std::vector<std::string> header = fields_of(lines.front(), 4);
    GameReport report{.id = parse_id(header[1]), .komi = to_modest_real(header[3].substr(1)).value_or(0)};
    const bool is_join = header[0] == "join";
    const std::size_t header_lines = is_join ? 2 : 1;
    if (lines.size() <= header_lines + diagram_lines) throw Error("the board is cut short");
    report.now = parse_diagram(lines.last(diagram_lines));
    std::span<const std::string> moves =
        lines.subspan(header_lines, lines.size() - header_lines - diagram_lines);
    if (is_join) {
        if (moves.size() <= diagram_lines) return report;
        report.start = parse_diagram(moves.first(diagram_lines));
        moves = moves.subspan(diagram_lines);
    }
    for (const std::string& line : moves) report.plies.push_back(read_ply(line));
    return report;
}

}  // namespace outflank::ggs
