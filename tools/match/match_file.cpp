#include "tools/match/match_file.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/records/ggf.hpp"
#include "engine/records/line_reader.hpp"

namespace outflank {
namespace {

constexpr std::string_view ggf_heading = "(;GM[Othello]PC[";
constexpr std::string_view foreign_game = "this game is not from an Outflank match";

StoredGame read_label(Game game) {
    game.info.result = game.result();  // SGF states no margin for a draw, so the board gives it.
    if (!game.info.result || !game.info.place.starts_with(match_heading)) throw Error("{}", foreign_game);
    const GameLabel label = parse_label(game.info.place);
    const PlayedGame played{.game = std::move(game), .cpu_time = label.cpu_time, .penalty = label.penalty};
    const ByColour<std::string>& names = played.game.info.names;
    return {.label = label,
            .names = {names[colour_of_seat(0, label.number)], names[colour_of_seat(1, label.number)]},
            .result = GameResult::of(played, label.number)};
}

StoredGame parse_match_game(std::string_view line) {
    if (line.find(match_heading) == std::string_view::npos) throw Error("{}", foreign_game);
    return read_label(parse_ggf(line));
}

/// Whether a last line could be the start of a game as we write it.
bool is_torn_game(std::string_view text) {
    const std::string start = fmt::format("{}{}", ggf_heading, match_heading);
    return !text.ends_with(";)") && (text.starts_with(start) || start.starts_with(text));
}

/// Calls `use` for each whole game, and returns the text of a torn last game, if there is one.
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

/// Where a file's lines end in its bytes, which may differ from where they end in the decoded text.
struct RawLayout {
    std::size_t size = 0;
    std::size_t whole_lines = 0;  ///< The number of bytes up to and including the last line break.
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

void reopen_match_file(File& file, const std::function<void(const StoredGame&)>& use,
                       const std::function<void(const MatchId&)>& check_match) {
    std::vector<MatchId> matches;
    const std::string torn = read_match_file(file.path(), [&](const StoredGame& stored) {
        use(stored);
        if (matches.empty() || matches.back() != stored.label.match) matches.push_back(stored.label.match);
    });
    const RawLayout layout = layout_of(file.path());
    at_place(file.path().string(), [&] {
        if (!layout.is_8_bit) throw Error("it is in UTF-16, to which no game can be added; save it as UTF-8");
        const std::string_view label =
            std::string_view(torn).substr(std::min(ggf_heading.size(), torn.size()));
        if (const std::optional<MatchId> match = match_of_torn_label(label)) matches.push_back(*match);
        // A game that is torn before it names its match is recognised only by the whole games before it.
        if (!torn.empty() && matches.empty()) throw Error("{}, or is too short to tell", foreign_game);
        std::ranges::for_each(matches, check_match);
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
