#include "tests/fuzz/targets.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>
#include <tuple>
#include <type_traits>

#include "engine/base/bytes.hpp"
#include "engine/base/error.hpp"
#include "engine/base/utf8.hpp"
#include "engine/book/book_blocks.hpp"
#include "engine/book/book_formats.hpp"
#include "engine/book/book_text.hpp"
#include "engine/book/draft.hpp"
#include "engine/book/repertoire.hpp"
#include "engine/database/database.hpp"
#include "engine/database/importer.hpp"
#include "engine/database/removal.hpp"
#include "engine/eval/evaluate.hpp"
#include "engine/eval/square_weights.hpp"
#include "engine/eval/weights.hpp"
#include "engine/formula/formula_text.hpp"
#include "engine/formula/scorer.hpp"
#include "engine/formula/simplify.hpp"
#include "engine/records/game_file.hpp"
#include "engine/records/ggf.hpp"
#include "engine/records/transcript.hpp"
#include "protocol/cassio/cassio.hpp"
#include "protocol/gtp/gtp.hpp"
#include "protocol/json/request.hpp"
#include "protocol/nboard/nboard.hpp"
#include "protocol/report/json.hpp"
#include "protocol/server/gate.hpp"
#include "protocol/server/routes.hpp"
#include "protocol/settings/settings_file.hpp"
#include "protocol/xboard/xboard.hpp"
#include "tests/protocol/ggs/offline_client.hpp"
#include "tools/evolve/evolution.hpp"
#include "tools/match/clients/replies.hpp"
#include "tools/match/match_file.hpp"
#include "tools/match/merge.hpp"
#include "tools/train/games.hpp"
#include "tools/train/network/checkpoint.hpp"

namespace outflank::test {
namespace {

void insist(bool holds, const char* what) {
    if (!holds) throw std::logic_error(what);
}

/// Returns whether `action` was not refused.
template <class Action>
bool attempt(Action action) {
    try {
        action();
        return true;
    } catch (const Error&) {
        return false;
    }
}

/// With a good checksum, which random mutation would never find.
std::string sealed(std::string_view magic, std::string_view body, std::uint32_t version = 1) {
    return Envelope{.magic = magic, .version = version, .description = ""}.seal(body);
}

bool stays_in_folder(std::string_view text) {
    for (std::size_t i = 1; i < text.size(); ++i) {
        // Only a slash inside a word, as in a GGF move, cannot start a path.
        if (text[i] == '/' && !is_digit(text[i - 1]) && text[i - 1] != '/') return false;
    }
    return text.find("..") == std::string_view::npos;
}

void fuzz_games(std::string_view input) {
    insist(transcode(one_line(input), "UTF-8") == one_line(input), "a name is not UTF-8");
    attempt([&] { std::ignore = parse_position(position_part(input)); });
    attempt([&] {
        // The length picks how the text is divided, so that the cases stay plain files.
        const std::size_t choice = input.size() % 4;
        GameReader reader(
            "input", input,
            {.division = choice < 3 ? std::optional(static_cast<Division>(choice)) : std::nullopt,
             .is_query = true});
        while (!reader.next_batch().empty())
            insist(reader.number() <= input.size() + 1, "the batches do not end");
    });
    attempt([&] {
        GameReader reader("input", input);
        for (bool more = true; more;) {
            insist(reader.number() <= input.size() + 1, "the reader does not move on");
            std::optional<Game> game;
            if (!attempt([&] { game = reader.next(); })) continue;
            more = game.has_value();
            for (const char* name : {"moves", "ggf", "pgn", "sgf", "gogui"}) {
                if (!game) break;
                std::optional<Game> again;
                attempt([&] { again = GameReader("output", format_named(name).write(*game)).next(); });
                insist(again && again->position().board.empties() == game->position().board.empties(),
                       "a game does not come back");
            }
        }
    });
}

/// Every search is stopped before it starts. Commands that cannot be, or that ask for much, are left out.
template <class Protocol>
void fuzz_protocol(std::string_view input) {
    Workspace workspace({}, {.may_name_files = true, .settings_file = "settings.ini"});
    workspace.set(std::nullopt, "hash", "1");
    workspace.set(std::nullopt, "book", "off");
    Protocol dialect(workspace, [](std::string_view reply) {
        insist(std::ranges::all_of(reply, [](char c) { return c == '\n' || (c >= ' ' && c <= '~'); }),
               "a reply is not ASCII");
    });
    std::stop_source stop;  // NOLINT(misc-const-correctness): libc++ has no const request_stop.
    stop.request_stop();
    for (const std::string_view line : split(input, '\n')) {
        std::string plain = lower_case(line);
        std::ranges::replace(plain, '\t', ' ');
        std::erase_if(plain,
                      [](char c) { return c == '"' || c == '\x7f' || static_cast<unsigned char>(c) < ' '; });
        const auto mentions = [&](const char* word) { return plain.find(word) != std::string::npos; };
        const bool is_dear = mentions("learn") || mentions("threads") || mentions("cores") ||
                             mentions("memory") || (mentions("set") && mentions("hash")) ||
                             (mentions("book") && (mentions("mark") || mentions("remove")));
        // XBoard names no file, and its boards are full of slashes.
        if (is_dear || !(std::is_same_v<Protocol, XBoardDialect> || stays_in_folder(plain))) continue;
        if (dialect.on_arrival(line) == Dialect::Arrival::answered) continue;
        dialect.execute({.text = std::string(line)}, stop.get_token());
        dialect.on_idle(stop.get_token());
    }
}

/// A stopped search has no result in this protocol, so the small ones also run to their end.
void fuzz_cassio(std::string_view input) {
    fuzz_protocol<CassioDialect>(input);
    Workspace workspace;
    workspace.set(std::nullopt, "hash", "1");
    for (const std::string_view line : split(input, '\n')) {
        std::string_view arguments = line;
        take_word(arguments);
        const auto parse =
            take_word(arguments) == "midgame-search" ? parse_midgame_search : parse_endgame_search;
        CassioSearch asked;
        if (!attempt([&] { asked = parse(arguments); })) continue;
        if (asked.depth > 3 && asked.position.board.empty_count() > 8) continue;
        workspace.session().resume_game(Game(asked.position));
        const SearchResult result = workspace.analyse(asked.limits());
        insist(result.moves.empty() || attempt([&] {
                   workspace.session().play(std::nullopt, {.move = result.moves.front().move});
               }),
               "a search names an illegal move");
        std::ignore = format_cassio_result(asked, result, Seconds{0});
    }
}

void fuzz_formula(std::string_view input) {
    Formula formula;
    if (!attempt([&] { formula = parse_formula(input); })) return;
    attempt(
        [&] { insist(parse_formula(format_formula(formula)) == formula, "a formula does not come back"); });
    Random random(1);
    const Board board = start_board.after(square_at(5, 4));
    const Square move = FormulaScorer(formula).best(board, board.moves(), random);
    random = Random(1);
    insist(FormulaScorer(simplified(formula)).best(board, board.moves(), random) == move,
           "simplifying changes a move");
}

void fuzz_settings(std::string_view input) {
    if (!stays_in_folder(input)) return;
    attempt([&] {
        std::ignore = format_settings(parse_settings(decode_text(input), Use::play), Use::play, input);
    });
}

void fuzz_book(std::string_view input) {
    const auto use = [](const Book& book) {
        std::ignore = BookPage(book, start_board).playable_count(BookRandomness::medium);
        std::ignore = format_book(amended(book, {}).own);
    };
    attempt([&] { use(amended({}, parse_book(input))); });
    attempt([&] { use({.own = BookFile::decode(sealed("OFLKBOOK", input))}); });
    attempt([&] { use({.own = BookFile::decode(std::string(input))}); });
    const std::string_view entries = input.substr(0, input.size() - input.size() % sizeof(BookEntry));
    attempt([&] { use({.own = BookFile::decode(BookBlocks::index_of(entries).append(entries))}); });
}

/// The seeds decide which reader is reached. Whatever one accepts keeps its values through every export.
void fuzz_foreign_book(std::string_view input) {
    const auto read = [](std::string file) {
        RecordStream stream(std::move(file));
        return read_any_book(stream);
    };
    ImportedBook imported;
    if (!attempt([&] { imported = read(std::string(input)); }) || !imported.is_foreign) return;
    const Book book = amended({}, imported.entries);
    for (const char* name : {"edax", "egaroucid", "text"}) {
        Book again;
        insist(attempt([&] { again = amended({}, read(book_format_named(name).write(book)).entries); }),
               "an export is refused");
        insist(again.own.size() == imported.entries.size(), "an export has other positions");
        for (const BookEntry& entry : imported.entries) {
            insist(again.find(entry.board).value().bounds().score() == entry.given_score(),
                   "a value does not come back");
            std::ignore = BookPage(again, entry.board);
        }
    }
}

void fuzz_weights(std::string_view input) {
    for (const std::uint32_t version : {1U, 3U})
        attempt([&] {
            const Weights weights = decode_weights(sealed("OFWEIGHT", input, version));
            std::visit(
                [](const auto& evaluation) {
                    std::ignore = static_score(evaluation, IndexedBoard(start_board));
                },
                weights.evaluation);
        });
    attempt([&] { std::ignore = SquareWeights::decode(sealed("OFLKSQRS", input)).evaluate(start_board); });
    attempt([&] {
        const std::string file = sealed("OFSELFPL", input);
        std::vector<Sample> samples;
        for (const std::string_view game : open_games(file)) label_game(game, 0.5, samples);
    });
}

void fuzz_checkpoint(std::string_view input) {
    attempt([&] {
        static trainer::FloatNetwork network(trainer::Device(trainer::DeviceKind::cpu, 1),
                                             {.shapes = {"a1b1"}, .flagged_shapes = {"b2"}});
        std::ignore = trainer::decode_checkpoint(sealed("OFTRAINR", input), network);
    });
    attempt([&] { std::ignore = format_csv(Checkpoint::decode(sealed("OFLKEVOL", input)).history, {}); });
}

/// Resuming may cut a match file or end its last line, but a refusal must leave it as it was.
void fuzz_match(std::string_view input) {
    std::filesystem::remove("match.ggf");
    File file("match.ggf", File::Mode::append);
    file.append(input);
    attempt([] { std::ignore = merge_match_files({"match.ggf"}); });
    const bool is_resumed = attempt([&] {
        reopen_match_file(
            file, [](const StoredGame&) {}, [](const MatchId&) {});
    });
    const std::string left = read_file("match.ggf");
    insist(left == input || (is_resumed && (input.starts_with(left) || left == std::string(input) + '\n')),
           "a match file was spoiled");
}

/// The input is a request. If it starts with a slash, it is also a URL, a `Host` and a token, a line each.
void fuzz_json(std::string_view input) {
    static const AnalysisEngine oracle({}, {}, {.threads = 1, .hash_mebibytes = 1});
    // NOLINTNEXTLINE(misc-const-correctness): only libstdc++ lets a constant source request a stop.
    std::stop_source stopped;
    stopped.request_stop();
    const auto check = [](std::string_view reply) {
        insist(json::Value::accept(reply) && one_line(reply) == reply, "a reply is not one line of JSON");
    };
    check(answer_json(oracle, input, stopped.get_token(), check));
    if (input.starts_with('{')) {
        const Routing posted = route({.method = "POST", .target = "/v1/move"}, input, [] { return ""; });
        const auto& request = std::get<JsonRequest>(posted);
        insist(request.refusal || request.op() == "move", "a route answers another operation");
    }
    if (input.empty() || input.starts_with('{')) return;

    const std::vector<std::string_view> lines = split(input, '\n');
    const HttpHead head = in_origin_form({.method = "GET",
                                          .target = std::string(lines.front()),
                                          .hosts = {std::string(lines[1 % lines.size()])},
                                          .authorization = std::string(lines.back()),
                                          .is_upgrade = true});
    if (const auto refusal = Gate({.token = "secret"}, true).refusal(head)) check(trim(refusal->body));
    const Routing routing = route(head, "", [] { return ""; });
    if (const auto* const request = std::get_if<JsonRequest>(&routing)) {
        const std::variant<JsonReply, AnalysisJob> next = reply_or_job(oracle, *request);
        if (const auto* const reply = std::get_if<JsonReply>(&next)) check(reply->text);
    }
}

void fuzz_repertoire(std::string_view input) {
    std::optional<Repertoire> repertoire;
    if (!attempt([&] { repertoire.emplace(decode_text(input)); })) return;
    for (const Repertoire::Line& line : repertoire->lines_from(start_board)) {
        Game game;
        for (const Move move : line.moves) {
            insist(attempt([&] { game.play({.move = move}); }), "a line is not legal");
            insist(!last_departure(*repertoire, game), "a line leaves its own repertoire");
        }
    }
}

void fuzz_database(std::string_view input) {
    std::filesystem::remove("fuzz.db");
    File("fuzz.db", File::Mode::create).append(input);
    const Game game = parse_position("f5d6c3");
    for (const GameFilter& filter : {GameFilter{.years = {1990, 2030}}, GameFilter{.player = "Ann"}}) {
        attempt([&] {
            const GameDatabase database("fuzz.db");
            for (const Board board : {start_board, game.position().board}) {
                for (const Continuation& each : database.continuations(board, filter).moves)
                    insist(contains(board.moves(), each.move), "a move is not legal");
                for (const std::int64_t id : database.game_ids(board, filter))
                    std::ignore = database.game(id);
            }
            std::ignore = database.positions(12, filter);
            std::ignore = database.players();
            std::ignore = database.imports();
            std::ignore = database.tree(Game{}, {}, {});
        });
    }
    attempt([&] {
        GameImporter importer("fuzz.db");
        importer.add(game);
        importer.flush();
    });
    attempt([&] {
        std::ignore = remove_games("fuzz.db", std::nullopt, {.import_number = 1}, RemovalMode::commit);
    });
}

/// These are the lines that the referee reads from other engines.
void fuzz_replies(std::string_view input) {
    for (const std::string_view line : split(input, '\n')) {
        const std::optional<Ply> result = to_cassio_result(line, {});
        for (const std::optional<double> score :
             {result ? result->score : std::nullopt, read_xboard_score(line)})
            insist(std::abs(score.value_or(0)) <= square_count, "a score is out of range");
        std::ignore = read_xboard_move(line);
        for (const XBoardFeature& feature : read_xboard_features(line))
            insist(std::ranges::all_of(feature.name, is_letter), "a feature's name is not safe to send back");
        Game game;
        game.info.names.black = as_player_name(line);
        insist(parse_ggf(write_ggf(game)).info.names.black == game.info.names.black,
               "a name does not come back");
    }
}

/// The input is what the server says after the login.
void fuzz_ggs(std::string_view input) {
    OfflineClient offline({.takes_open_offers = true, .offered_type = "8"});
    offline.log_in();
    attempt([&] {
        for (const std::string_view line : split(input, '\n')) {
            offline.client.receive(fmt::format("{}\n", line));
            offline.wait(Seconds{0.1});
            // The length decides, so that messages also arrive in the middle of a search.
            if (line.size() % 3 != 0) offline.think();
        }
    });
    offline.client.leave();
    offline.think();
    for (const std::string& line : offline.sent) {
        insist(line == printable(line) && line.find_first_of("$\\") == std::string::npos &&
                   (line.starts_with("tell ") || line == "quit") && line != OfflineClient::password,
               "a command is not one of ours");
    }
    for (const std::string& line : offline.shown)
        insist(line == printable(line) && line.find(OfflineClient::password) == std::string::npos,
               "what is shown is not safe");
    for (const Game& game : offline.saved)
        insist(attempt([&] { std::ignore = parse_ggf(write_ggf(game)); }), "a saved game cannot be read");
}

constexpr auto all_targets = std::to_array<FuzzTarget>({
    {"games", fuzz_games},
    {"gtp", fuzz_protocol<GtpDialect>},
    {"nboard", fuzz_protocol<NBoardDialect>},
    {"json", fuzz_json},
    {"xboard", fuzz_protocol<XBoardDialect>},
    {"cassio", fuzz_cassio},
    {"repertoire", fuzz_repertoire},
    {"database", fuzz_database},
    {"formula", fuzz_formula},
    {"settings", fuzz_settings},
    {"book", fuzz_book},
    {"edax", fuzz_foreign_book},
    {"egaroucid", fuzz_foreign_book},
    {"weights", fuzz_weights},
    {"checkpoint", fuzz_checkpoint},
    {"match", fuzz_match},
    {"replies", fuzz_replies},
    {"ggs", fuzz_ggs},
});

}  // namespace

std::span<const FuzzTarget> fuzz_targets() {
    return all_targets;
}

}  // namespace outflank::test
