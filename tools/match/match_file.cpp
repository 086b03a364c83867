#include "tools/match/match_file.hpp"

#include <algorithm>
#include <map>

#include "engine/base/error.hpp"
#include "engine/base/values.hpp"
#include "engine/records/ggf.hpp"
#include "engine/records/line_reader.hpp"

namespace outflank {
namespace {

constexpr std::string_view match_heading = "Outflank match ";
constexpr std::string_view match_version = "1";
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

StoredGame parse_match_game(std::string_view line) {
    PlayedGame played{.game = parse_ggf(line)};
    const GameInfo& info = played.game.info;
    const std::vector<std::string_view> fields = split(info.place, ';');
    if (!info.place.starts_with(match_heading) || !info.result)
        throw Error("this game is not from an Outflank match");
    if (const std::string_view version = fields[0].substr(match_heading.size()); version != match_version) {
        throw Error("the match file has version {}, and this release reads version {}", excerpt(version),
                    match_version);
    }
    if (fields.size() < 7) throw Error("the PC tag is cut short");

    GameLabel label;
    const std::optional<std::uint32_t> job = to_checksum(field_words(fields[1], "job", 1)[0]);
    if (!job) throw Error("the PC tag has no proper 'job'");
    label.match.job = *job;
    label.match.seed = parse_seed(field_words(fields[2], "seed", 1)[0]);
    label.pairings = parse_count(field_words(fields[3], "pairings", 1)[0], 1);
    label.games_each = parse_count(field_words(fields[4], "games", 1)[0], 0);
    label.number = parse_count(field_words(fields[5], "game", 1)[0], 1) - 1;
    const std::vector<std::string_view> cpu = field_words(fields[6], "cpu", 2);
    played.cpu_time = {Seconds(parse_real(cpu[0], 0, 1e12)), Seconds(parse_real(cpu[1], 0, 1e12))};
    if (fields.size() > 7) played.penalty = parse_penalty(fields[7]);
    return {
        .label = label,
        .names = {info.names[colour_of_seat(0, label.number)], info.names[colour_of_seat(1, label.number)]},
        .result = GameResult::of(played, label.number)};
}

}  // namespace

std::string format_match_game(PlayedGame played, const GameLabel& label) {
    std::string& place = played.game.info.place;
    place = fmt::format("{}{}; job {:08x}; seed {}; pairings {}; games {}; game {}; cpu {:.6f} {:.6f}",
                        match_heading, match_version, label.match.job, label.match.seed, label.pairings,
                        label.games_each, label.number + 1, played.cpu_time.black.count(),
                        played.cpu_time.white.count());
    if (const std::optional<Penalty>& penalty = played.penalty) {
        place += fmt::format("; forfeit {} {}: {}", to_string(penalty->loser),
                             to_string(penalty->forfeit.fault), penalty->forfeit.detail);
    }
    return write_ggf(played.game);
}

MatchFileEnd read_match_file(const std::filesystem::path& path,
                             const std::function<void(const StoredGame&)>& use) {
    File file(path, File::Mode::read);
    LineReader reader(file);
    MatchFileEnd end;
    while (const std::optional<TextLine> line = reader.next()) {
        const std::string_view text = trim(line->text);
        const bool is_torn =
            !line->has_break && !text.ends_with(";)") && (text == "(" || text.starts_with("(;"));
        if (is_torn) break;
        end = {.length = reader.bytes_read(), .has_break = line->has_break};
        if (!text.empty())
            at_place(fmt::format("{}: line {}", path.string(), line->number),
                     [&] { use(parse_match_game(text)); });
    }
    return end;
}

MergedResults merge_match_files(const std::vector<std::string>& paths) {
    struct Pair {
        std::size_t pairing = 0;
        std::vector<GameResult> games;
    };
    struct Match {
        std::uint64_t planned = 0;
        std::uint64_t found = 0;
        std::map<std::uint64_t, Pair> pairs;
    };
    std::map<MatchId, Match> matches;
    Scoreboard names_seen;
    for (const std::string& path : paths) {
        read_match_file(path, [&](const StoredGame& stored) {
            Match& match = matches[stored.label.match];
            match.planned = std::max(match.planned, stored.label.games_each * stored.label.pairings);
            ++match.found;
            Pair& pair = match.pairs[stored.label.number / 2];
            if (std::ranges::count(pair.games, stored.label.number, &GameResult::number) > 0) {
                throw Error("game {} is there twice: was a shard run or named twice?",
                            stored.label.number + 1);
            }
            pair.pairing = names_seen.pairing(stored.names);
            pair.games.push_back(stored.result);
        });
    }
    if (matches.empty()) throw Error("the files hold no finished game");

    // In the order of play, so that the report does not depend on the order of the files.
    MergedResults merged;
    for (const auto& [id, match] : matches) {
        merged.missing_games += match.planned - std::min(match.found, match.planned);
        for (const auto& [number, pair] : match.pairs) {
            merged.scoreboard.add_pair(merged.scoreboard.pairing(names_seen.standings()[pair.pairing].names),
                                       pair.games);
        }
    }
    return merged;
}

}  // namespace outflank
