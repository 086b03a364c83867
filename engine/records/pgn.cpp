#include "engine/records/pgn.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/utf8.hpp"
#include "engine/base/values.hpp"
#include "engine/records/fen.hpp"
#include "engine/records/move_line.hpp"
#include "engine/records/pgn_moves.hpp"
#include "engine/records/result.hpp"

namespace outflank {
namespace {

/// Removes a `[Name "value"]` from the front of `text`, if one is there.
std::optional<Detail> take_tag(std::string_view& text) {
    const std::size_t quote = text.starts_with('[') ? text.find('"') : std::string_view::npos;
    if (quote == std::string_view::npos) return std::nullopt;
    const std::string_view name = trim(text.substr(1, quote - 1));
    if (name.empty() ||
        !std::ranges::all_of(name, [](char c) { return is_letter(c) || is_digit(c) || c == '_'; }))
        return std::nullopt;
    std::string value;
    for (std::size_t i = quote + 1; i < text.size(); ++i) {
        // Some programs do not escape the quotes in a name, so only a quote before `]` ends the value.
        const std::size_t next = text[i] == '"' ? text.find_first_not_of(" \t", i + 1) : text.size();
        if (next < text.size() && text[next] == ']') {
            text = trim(text.substr(next + 1));
            return Detail{std::string(name), std::move(value)};
        }
        if (text[i] == '\\' && i + 1 < text.size()) ++i;
        value += text[i];
    }
    return std::nullopt;
}

/// The result may also follow the moves.
std::string_view closing_result(std::string_view moves) {
    moves = trim(moves);
    const std::string_view last = moves.substr(moves.find_last_of(" \n})") + 1);
    const bool is_result = last.find('-') != std::string_view::npos && is_digit(last.front()) &&
                           last.find_first_not_of("0123456789-/") == std::string_view::npos;
    return is_result || last == "*" ? last : "";
}

/// A game's tags, looked up by their names in lower case. Those that the game has fields for are taken, and
/// the rest are kept as they were written.
class PgnTags {
public:
    /// If a tag is repeated, its first value counts.
    void add(Detail tag) {
        if (indexes_.emplace(lower_case(tag.name), tags_.size()).second) tags_.push_back(std::move(tag));
    }

    [[nodiscard]] bool empty() const { return tags_.empty(); }
    [[nodiscard]] bool has(std::string_view name) const { return indexes_.contains(name); }

    /// True if `name` is the first tag, and others have followed it.
    [[nodiscard]] bool starts_with(std::string_view name) const {
        return tags_.size() > 1 && std::ranges::equal(tags_.front().name, name, {}, to_lower);
    }

    /// The value is empty if the tag is missing, taken or `?`.
    [[nodiscard]] std::string look(std::string_view name) const {
        const auto found = indexes_.find(name);
        return found == indexes_.end() || tags_[found->second].text == "?" ? "" : tags_[found->second].text;
    }

    std::string take(std::string_view name) {
        const auto found = indexes_.find(name);
        std::string value = found == indexes_.end() ? "" : std::exchange(tags_[found->second].text, "");
        if (value == "?") value.clear();
        return value;
    }

    /// Takes the tag only if `parse` can read it.
    template <class Parse>
    auto take(std::string_view name, Parse parse) {
        const auto value = parse(look(name));
        if (value) take(name);
        return value;
    }

    [[nodiscard]] std::vector<Detail> rest() const {
        std::vector<Detail> rest;
        for (const auto& [name, text] : tags_) {
            if (!text.empty() && text != "?") rest.push_back({name, one_line(text)});
        }
        return rest;
    }

private:
    /// Most names differ in length, which is quicker to compare than their letters.
    struct ShorterFirst {
        using is_transparent = void;
        bool operator()(std::string_view left, std::string_view right) const {
            return left.size() != right.size() ? left.size() < right.size() : left < right;
        }
    };

    std::vector<Detail> tags_;
    std::map<std::string, std::size_t, ShorterFirst> indexes_;
};

struct PgnRecord {
    PgnTags tags;
    std::string moves;
    std::size_t size = 0;
    bool in_comment = false;
    bool has_move = false;
    int open_brackets = 0;
    bool has_gap = false;  ///< A blank line has followed the tags.

    /// True if `tag` starts the next game. Edax repeats `Date` within a game, so a repeated tag does so only
    /// after a blank line, or if it is this game's first tag.
    [[nodiscard]] bool ends_before(const std::string& tag) const {
        return !moves.empty() || (has_gap ? tags.has(tag) : tags.starts_with(tag));
    }

    /// True if `line` starts a game without tags: it has move number 1, and this game already has moves or a
    /// result.
    [[nodiscard]] bool ends_before_moves(std::string_view line) const {
        if (in_comment || !line.starts_with("1.")) return false;
        return !closing_result(moves).empty() ||
               (has_move && open_brackets == 0 && !line.starts_with("1..") && !line.starts_with("1. ."));
    }

    void follow_brackets(std::string_view text) {
        for (std::size_t i = 0; i < text.size(); ++i) {
            if (in_comment) i = text.find('}', i);
            if (i == std::string_view::npos || text[i] == ';') return;
            in_comment = text[i] == '{';
            if (text[i] == '(' || text[i] == ')') open_brackets += text[i] == '(' ? 1 : -1;
            if (!has_move) has_move = is_letter(text[i]);
        }
    }

    /// Adds a line. If it starts with a tag, that has been parsed already, and `text` is what follows it.
    void add(std::optional<Detail> tag, std::string_view text) {
        has_gap = has_gap || (text.empty() && !tag && !tags.empty());
        for (; tag; tag = take_tag(text)) tags.add(std::move(*tag));
        if (text.empty() || (text.starts_with('%') && !in_comment)) return;
        if (tags.empty() && moves.empty() && !text.starts_with("1.") && !text.starts_with('{'))
            return refuse_stray_moves(text);
        follow_brackets(text);
        (moves += text) += '\n';
    }
};

std::optional<PgnRecord> take_pgn_record(LineReader& reader) {
    PgnRecord record;
    while (std::optional<TextLine> line = reader.next()) {
        if (!is_ascii(line->text)) line->text = as_utf8(line->text);
        std::string_view text = trim(without_bom(line->text));
        std::optional<Detail> tag =
            record.in_comment && !text.starts_with("[Event ") ? std::nullopt : take_tag(text);
        if (tag ? record.ends_before(lower_case(tag->name)) : record.ends_before_moves(text)) {
            reader.put_back(std::move(*line));
            break;
        }
        record.size += line->text.size();
        if (record.size < longest_line) record.add(std::move(tag), text);
    }
    if (record.size >= longest_line) throw Error("the game is longer than {} bytes", longest_line);
    return record.tags.empty() && record.moves.empty() ? std::nullopt : std::optional(std::move(record));
}

std::optional<TimeControl> to_pgn_clock(std::string_view text) {
    if (text.empty()) return std::nullopt;
    const std::vector<std::string_view> times = split(text, '+');
    const std::optional<Seconds> main = to_seconds(times.front());
    const std::optional<Seconds> increment = to_seconds(times.size() > 1 ? times[1] : "0");
    if (!main || !increment) return std::nullopt;
    return TimeControl{.main = *main, .increment = *increment};
}

std::optional<Ending> to_pgn_ending(std::string_view text) {
    const std::string termination = lower_case(text);
    if (termination.starts_with("time")) return Ending::timed_out;
    return termination.starts_with("resign") ? std::optional(Ending::resigned) : std::nullopt;
}

std::string read_pgn_date(PgnTags& tags) {
    std::string date = tags.take("date");
    while (date.ends_with('?') || date.ends_with('.')) date.pop_back();
    if (!tags.look("datetext").empty()) return tags.take("datetext");
    // Lists of games from a server or a tournament may have only one of these.
    for (const char* name : {"utcdate", "eventdate", "year"}) {
        if (date.empty() && Date(tags.look(name)).year() != 0) date = tags.look(name);
    }
    if (tags.look("time").empty()) return date;
    std::string timed = date + ' ' + tags.look("time");
    if (Date(timed).time.empty()) return date;
    tags.take("time");
    return timed;
}

Game parse_pgn(PgnRecord record) {
    PgnTags& tags = record.tags;
    const std::string fen = tags.take("fen");
    tags.take("setup");
    Game game(fen.empty() ? Position{} : at_place("FEN", [&] { return parse_fen(fen); }));
    play_pgn_moves(game, record.moves);
    GameInfo& info = game.info;
    info.event = tags.take("event");
    info.place = tags.take("site");
    info.date = read_pgn_date(tags);
    info.names = {tags.take("black"), tags.take("white")};
    info.komi = tags.take("komi", to_modest_real).value_or(0);
    info.ratings = {tags.take("blackelo", to_modest_real), tags.take("whiteelo", to_modest_real)};
    constexpr int xot_moves = 8;
    const std::string dealt = tags.take("dealt");
    info.dealt_moves = lower_case(tags.look("variant")) == "xot" ? xot_moves : to_dealt_moves(dealt);
    const std::optional<TimeControl> clock = tags.take("timecontrol", to_pgn_clock);
    info.time_controls = {clock, clock};
    info.ending = tags.take("termination", to_pgn_ending).value_or(Ending::played_out);
    const std::string result = tags.take("result");
    read_result(game, result.empty() || result == "*" ? closing_result(record.moves) : result);
    info.tags = tags.rest();
    return game;
}

void add_pgn_tag(std::string& text, std::string_view name, std::string_view value) {
    text += '[';
    text += name;
    text += " \"";
    for (const char c : value.empty() ? "?" : one_line(value)) {
        if (c == '"' || c == '\\') text += '\\';
        text += c;
    }
    text += "\"]\n";
}

std::string pgn_heading(const Game& game, std::string_view result) {
    const GameInfo& info = game.info;
    Date date(info.date);
    if (!date.parts.empty()) date.parts.resize(3, "??");
    std::string text;
    text.reserve(usual_record_size);
    const auto add = [&](std::string_view name, std::string_view value) { add_pgn_tag(text, name, value); };
    add("Event", info.event);
    add("Site", info.place);
    add("Date", date.parts.empty() ? info.date : join(date.parts, "."));
    add("Black", info.names.black);
    add("White", info.names.white);
    add("Result", result);
    if (date.is_partly_read) add("DateText", info.date);
    if (!date.time.empty()) add("Time", date.time);
    if (info.ratings.black) add("BlackElo", fmt::format("{:.0f}", *info.ratings.black));
    if (info.ratings.white) add("WhiteElo", fmt::format("{:.0f}", *info.ratings.white));
    if (const auto& control = info.time_controls.black; control && control == info.time_controls.white) {
        const std::string increment =
            control->increment > Seconds{0} ? fmt::format("+{}", control->increment.count()) : "";
        add("TimeControl", fmt::format("{}{}", control->main.count(), increment));
    }
    if (info.ending != Ending::played_out)
        add("Termination", info.ending == Ending::resigned ? "resignation" : "time forfeit");
    if (info.komi != 0) add("Komi", fmt::format("{}", info.komi));
    if (info.dealt_moves > 0) add("Dealt", std::to_string(info.dealt_moves));
    if (game.start() != Position{}) {
        add("SetUp", "1");
        add("FEN", format_fen(game.start()));
    }
    if (info.tags.empty()) return text;
    const std::string own_tags = lower_case(text);
    for (const auto& [name, value] : info.tags) {
        if (own_tags.find("\n[" + lower_case(name) + ' ') == std::string::npos) add(name, value);
    }
    return text;
}

/// Numbered moves are PGN, even without tags, if they have a comment in braces, a glyph or a numbered
/// variation.
bool is_pgn_without_tags(std::string_view text) {
    const std::size_t first = text.find("1.");
    if (first == std::string_view::npos || (first > 0 && !is_space(text[first - 1])) ||
        text.find("(;") != std::string_view::npos)
        return false;
    const std::string_view before = text.substr(0, first);
    if (!trim(before.substr(before.find_last_of("\r\n}") + 1)).empty()) return false;
    text.remove_prefix(first);
    if (!scan_moves(text.substr(0, text.find_first_of("{($"))).opens_from(start_board)) return false;
    for (std::size_t at = text.find_first_of("{($"); at != std::string_view::npos;
         at = text.find_first_of("{($", at + 1)) {
        const std::string_view inside = trim(text.substr(at + 1, 12));
        const std::size_t digits = std::min(inside.find_first_not_of("0123456789"), inside.size());
        const bool is_numbered =
            digits > 0 && inside.substr(digits).starts_with('.') && scan_moves(inside).squares > 0;
        if (text[at] == '{' || (text[at] == '$' ? digits > 0 : is_numbered)) return true;
    }
    return false;
}

}  // namespace

bool looks_like_pgn(std::string_view text) {
    // A comment in SGF may quote a tag.
    if (trim(text).starts_with("(;")) return false;
    return is_pgn_without_tags(text) || std::ranges::any_of(split(text, '\n'), [](std::string_view line) {
               if (!trim(line).starts_with('[')) return false;
               const std::string decoded = as_utf8(trim(line));
               return take_tag(line = decoded).has_value();
           });
}

std::optional<Game> read_pgn(LineReader& reader) {
    std::optional<PgnRecord> record = take_pgn_record(reader);
    return record ? std::optional(parse_pgn(std::move(*record))) : std::nullopt;
}

std::string write_pgn(const Game& game) {
    const std::optional<double> margin = game.result();
    const std::string result =
        margin ? fmt::format("{}-{}", black_discs_for(*margin), square_count - black_discs_for(*margin))
               : "*";
    return pgn_heading(game, result) + '\n' + format_pgn_moves(game) + result + "\n\n";
}

}  // namespace outflank
