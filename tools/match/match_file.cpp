#include "tools/match/match_file.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/values.hpp"
#include "engine/records/ggf.hpp"
#include "engine/records/line_reader.hpp"

namespace outflank {
namespace {

constexpr std::string_view match_heading = "Outflank match ";
constexpr std::array<std::string_view, 3> match_versions{"1", "2", "3"};
constexpr std::string_view ggf_heading = "(;GM[Othello]PC[";
constexpr std::string_view foreign_game = "this game is not from an Outflank match";
constexpr std::int64_t most_numbered_games = std::int64_t{1} << 50;

std::uint64_t parse_count(std::string_view text, std::int64_t least) {
    return static_cast<std::uint64_t>(parse_int64(text, least, most_numbered_games));
}

/// The words of a field after its key, of which there must be at least `needed`.
std::vector<std::string_view> field_words(std::string_view field, std::string_view key, std::size_t needed) {
    std::vector<std::string_view> words = split(trim(field), ' ');
    if (words.front() != key || words.size() <= needed) throw Error("the PC tag has no proper '{}'", key);
    words.erase(words.begin());
    return words;
}

Penalty parse_penalty(std::string_view field) {
    const std::vector<std::string_view> words = field_words(field, "forfeit", 2);
    const std::optional<Colour> loser = to_colour(words[0]);
    const auto* name = std::ranges::find(fault_names, split(words[1], ':').front());
    if (!loser || name == fault_names.end()) throw Error("the PC tag has no proper 'forfeit'");
    return {.loser = *loser, .forfeit = {static_cast<Fault>(name - fault_names.begin()), ""}};
}

/// Reads ` KEY BLACK/WHITE` of game `number`.
BySeat<std::string> parse_by_colour(std::string_view field, std::string_view key, std::uint64_t number) {
    const std::string start = fmt::format(" {} ", key);
    const std::vector<std::string_view> values =
        split(field.substr(std::min(start.size(), field.size())), '/');
    if (!field.starts_with(start) || values.size() != 2) throw Error("the PC tag has no proper '{}'", key);
    return {std::string(values[number % 2]), std::string(values[1 - number % 2])};
}

std::string format_by_colour(std::string_view key, const BySeat<std::string>& values, std::uint64_t number) {
    std::string text = fmt::format("{} {}/{}", key, values[number % 2], values[1 - number % 2]);
    std::ranges::replace(text, ';', '_');
    return "; " + text;
}

PlayerIdentity parse_identity(std::string_view text) {
    const bool has_mark = text.ends_with('+');
    text.remove_suffix(has_mark ? 1 : 0);
    if (text.size() != 16 || text.find_first_not_of("0123456789abcdef") != std::string_view::npos)
        throw Error("the PC tag has no proper 'players'");
    return {.fingerprint = std::string(text), .depends_on_release = has_mark};
}

std::string format_identity(const PlayerIdentity& identity) {
    return identity.fingerprint + (identity.depends_on_release ? "+" : "");
}

/// Reads the first three fields of a place tag.
MatchId parse_match_id(const std::vector<std::string_view>& fields) {
    if (!fields[0].starts_with(match_heading)) throw Error("{}", foreign_game);
    if (const std::string_view version = fields[0].substr(match_heading.size());
        std::ranges::count(match_versions, version) == 0) {
        throw Error("the match file has version {}, and this release reads versions up to {}",
                    excerpt(version), match_versions.back());
    }
    if (fields.size() < 4) throw Error("the PC tag is cut short");
    const std::optional<std::uint32_t> job = to_checksum(field_words(fields[1], "job", 1)[0]);
    if (!job) throw Error("the PC tag has no proper 'job'");
    return {.job = *job, .seed = parse_seed(field_words(fields[2], "seed", 1)[0])};
}

StoredGame read_label(Game game) {
    PlayedGame played{.game = std::move(game)};
    const GameInfo& info = played.game.info;
    if (!info.result) throw Error("{}", foreign_game);
    const std::vector<std::string_view> fields = split(info.place, ';');
    GameLabel label{.match = parse_match_id(fields)};
    const bool has_players = fields[0].ends_with(match_versions[2]);
    if (fields.size() < (fields[0].ends_with(match_versions[0]) ? 7 : 8))
        throw Error("the PC tag is cut short");
    label.pairings = parse_count(field_words(fields[3], "pairings", 1)[0], 1);
    label.games_each = parse_count(field_words(fields[4], "games", 1)[0], 0);
    label.number = parse_count(field_words(fields[5], "game", 1)[0], 1) - 1;
    const std::vector<std::string_view> cpu = field_words(fields[6], "cpu", 2);
    played.cpu_time = {Seconds(parse_real(cpu[0], 0, 1e12)), Seconds(parse_real(cpu[1], 0, 1e12))};
    std::size_t next = 7;
    if (has_players) {
        const BySeat<std::string> players = parse_by_colour(fields[next++], "players", label.number);
        label.players = {parse_identity(players[0]), parse_identity(players[1])};
    }
    if (next < fields.size() && fields[next].starts_with(" programs"))
        label.programs = parse_by_colour(fields[next++], "programs", label.number);
    if (next < fields.size()) played.penalty = parse_penalty(fields[next]);
    return {
        .label = label,
        .names = {info.names[colour_of_seat(0, label.number)], info.names[colour_of_seat(1, label.number)]},
        .result = GameResult::of(played, label.number)};
}

StoredGame parse_match_game(std::string_view line) {
    if (line.find(match_heading) == std::string_view::npos) throw Error("{}", foreign_game);
    return read_label(parse_ggf(line));
}

/// Whether a last line could be the start of a game as we write it.
bool is_torn_game(std::string_view text) {
    return !text.ends_with(";)") && std::ranges::any_of(match_versions, [&](std::string_view version) {
        const std::string start = fmt::format("{}{}{}; job ", ggf_heading, match_heading, version);
        return text.starts_with(start) || start.starts_with(text);
    });
}

/// Hands over each whole game, and returns what there is of a torn last one.
std::string read_match_file(const std::filesystem::path& path,
                            const std::function<void(const StoredGame&)>& use) {
    File file(path, File::Mode::read);
    LineReader reader(file);
    std::string torn;
    while (const std::optional<TextLine> line = reader.next()) {
        const std::string_view text = trim(line->text);
        if (text.empty()) continue;
        at_place(fmt::format("{}: line {}", path.string(), line->number), [&] {
            line->check_length();
            if (text.find(ggf_heading) != text.rfind(ggf_heading))
                throw Error("a line holds more than one game");
            if (line->has_break || !is_torn_game(text)) return use(parse_match_game(text));
            torn = text;
        });
    }
    return torn;
}

/// A file is cut and added to by its bytes, whatever text they decode to.
struct RawLayout {
    std::size_t size = 0;
    std::size_t whole_lines = 0;  ///< So many bytes end with the last line break.
    bool is_8_bit = true;
};

RawLayout layout_of(const std::filesystem::path& path) {
    File file(path, File::Mode::read);
    RawLayout layout;
    std::array<char, 65536> buffer{};
    while (const std::size_t got = file.read_some(buffer.data(), buffer.size())) {
        const std::string_view bytes(buffer.data(), got);
        // A match file starts in ASCII or with UTF-8's mark. In UTF-16 it has one of these bytes first or
        // second.
        if (layout.size == 0)
            layout.is_8_bit = bytes.substr(0, 2).find_first_of("\0\xff", 0, 2) == std::string_view::npos;
        if (const std::size_t last = bytes.find_last_of("\r\n"); last != std::string_view::npos)
            layout.whole_lines = layout.size + last + 1;
        layout.size += got;
    }
    return layout;
}

}  // namespace

bool names_another_format(const std::filesystem::path& path) {
    constexpr auto others = std::to_array<std::string_view>(
        {".pgn", ".sgf", ".wtb", ".obf", ".grid", ".json", ".csv", ".tsv", ".gz", ".zip"});
    return std::ranges::count(others, lower_case(path.extension().string())) > 0;
}

const GameFormat& match_format_for(const std::filesystem::path& path) {
    if (!names_another_format(path)) return format_named("ggf");
    if (const GameFormat& named = format_for(path); named.name == "pgn" || named.name == "sgf") return named;
    throw Error(
        "{}: a match is written as .ggf, .pgn or .sgf; `outflank convert` makes other formats of those",
        path.string());
}

bool holds_ggf_match(const std::filesystem::path& path) {
    if (std::error_code absent; !is_regular_file(path, absent)) return false;
    File file(path, File::Mode::read);
    LineReader reader(file);
    return trim(reader.peek(sample_size)).starts_with(ggf_heading);
}

Game labelled(PlayedGame played, const GameLabel& label) {
    std::string& place = played.game.info.place;
    place = fmt::format("{}{}; job {:08x}; seed {}; pairings {}; games {}; game {}; cpu {:.6f} {:.6f}",
                        match_heading, match_versions.back(), label.match.job, label.match.seed,
                        label.pairings, label.games_each, label.number + 1, played.cpu_time.black.count(),
                        played.cpu_time.white.count());
    place += format_by_colour(
        "players", {format_identity(label.players[0]), format_identity(label.players[1])}, label.number);
    if (label.programs != BySeat<std::string>{})
        place += format_by_colour("programs", label.programs, label.number);
    if (const std::optional<Penalty>& penalty = played.penalty) {
        place += fmt::format("; forfeit {} {}: {}", to_string(penalty->loser),
                             to_string(penalty->forfeit.fault), penalty->forfeit.detail);
    }
    return std::move(played.game);
}

void reopen_match_file(File& file, const std::function<void(const StoredGame&)>& use,
                       const std::function<void(MatchId)>& check_match) {
    bool has_games = false;
    const std::string torn = read_match_file(file.path(), [&](const StoredGame& stored) {
        check_match(stored.label.match);
        use(stored);
        has_games = true;
    });
    const RawLayout layout = layout_of(file.path());
    at_place(file.path().string(), [&] {
        if (!layout.is_8_bit) throw Error("it is in UTF-16, to which no game can be added; save it as UTF-8");
        if (torn.empty()) return;
        // A game that is torn before it names its match is known only by the whole ones before it.
        const auto fields =
            split(std::string_view(torn).substr(std::min(ggf_heading.size(), torn.size())), ';');
        if (fields.size() > 3) return check_match(parse_match_id(fields));
        if (!has_games) throw Error("{}, or is too short to tell", foreign_game);
    });
    if (!torn.empty()) return file.truncate(layout.whole_lines);
    if (layout.whole_lines < layout.size) file.append("\n");
}

void for_each_stored_game(const std::filesystem::path& path,
                          const std::function<void(const StoredGame&)>& use) {
    const std::string_view named = format_for(path).name;
    if ((named != "pgn" && named != "sgf") || !is_regular_file(path) || file_size(path) == 0 ||
        holds_ggf_match(path)) {
        read_match_file(path, use);
        return;
    }
    GameReader games(path);
    while (std::optional<Game> game = games.next())
        at_place(games.place(), [&] { use(read_label(std::move(*game))); });
}

}  // namespace outflank
