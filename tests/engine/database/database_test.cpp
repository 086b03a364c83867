#include "engine/database/database.hpp"

#include <map>

#include "engine/database/importer.hpp"
#include "engine/database/schema.hpp"
#include "engine/game/orientation.hpp"
#include "engine/records/game_file.hpp"
#include "engine/records/loss.hpp"
#include "engine/records/pgn.hpp"
#include "engine/records/transcript.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

std::int64_t import_into(const std::string& path, std::span<const Game> games) {
    GameImporter importer(path);
    for (const Game& game : games) importer.add(game);
    importer.flush();
    return importer.counts().added;
}

Game game_between(std::string_view moves, std::string black, std::string white) {
    Game game = parse_position(moves);
    game.info.names = {std::move(black), std::move(white)};
    return game;
}

/// They share openings, transpose, pass, end early, and come in every orientation.
std::vector<Game> varied_games(Random& random) {
    const std::vector<std::string_view> starts{"", "f5d6c3d3c4", "f5d6c4d3c3", "f5f6", forced_pass_game};
    std::vector<Game> games;
    for (int i = 0; games.size() < 90; ++i) {
        Game game = parse_position(starts[random.below(starts.size())]);
        const Game rest = random_game(random, i % 7 == 0 ? 55 : 0, game.position());
        for (const Ply& ply : rest.plies()) game.play(ply);
        game = turned(game, symmetries[random.below(symmetries.size())]);
        game.info = {.event = std::to_string(i), .date = i % 9 == 0 ? "" : std::to_string(2000 + i % 4)};
        game.info.names = {random.below(2) == 0 ? "Ann" : "Ben", random.below(2) == 0 ? "Ann" : "Cy"};
        if (std::ranges::find(games, moves_key(game), moves_key) == games.end()) games.push_back(game);
    }
    return games;
}

bool passes_filter(const Game& game, const GameFilter& filter) {
    const int year = game.info.date.empty() ? 0 : std::stoi(game.info.date);
    const auto plays = [&](Colour colour) {
        return filter.colour.value_or(colour) == colour && game.info.names[colour] == filter.player;
    };
    return year >= filter.years.first && year <= filter.years.last &&
           (!filter.player || plays(Colour::black) || plays(Colour::white));
}

/// Games, wins, draws and losses for each next position, and for whether an opponent moved to it.
using Counts = std::map<std::pair<Board, bool>, std::array<std::int64_t, 4>>;

void check_against_count(const GameDatabase& database, const std::vector<Game>& games, Board board,
                         const GameFilter& filter) {
    Counts expected;
    std::vector<std::int64_t> ids;
    for (std::size_t number = 0; number < games.size(); ++number) {
        const Game& game = games[number];
        for (std::size_t ply = 0; ply <= game.plies().size() && passes_filter(game, filter); ++ply) {
            const Position& position = game.position_before(ply);
            if (position.board.empty_count() != board.empty_count() ||
                canonical(position.board) != canonical(board))
                continue;
            ids.push_back(static_cast<std::int64_t>(number) + 1);
            if (ply == game.plies().size()) continue;
            const bool is_by_opponent = filter.player && (game.info.names[position.mover] != filter.player ||
                                                          filter.colour == other(position.mover));
            auto& counts = expected[{canonical(game.position_before(ply + 1).board), is_by_opponent}];
            ++counts[0];
            if (!game.result()) continue;
            const double margin = position.for_black(*game.result()) * (is_by_opponent ? -1 : 1);
            ++counts[1U + static_cast<unsigned>(margin <= 0) + static_cast<unsigned>(margin < 0)];
        }
    }
    const Continuations found = database.continuations(board, filter);
    Counts counted;
    for (const auto& [move, tally, is_by_opponent] : found.moves)
        counted[{canonical(board.after(move)), is_by_opponent}] = {tally.games, tally.wins, tally.draws,
                                                                   tally.losses};
    CHECK(counted == expected);
    CHECK(found.games == std::ssize(ids));
    CHECK(database.game_ids(board, filter) == ids);
    CHECK(std::ranges::is_sorted(found.moves, std::greater{}, [](const Continuation& each) {
        return std::pair(!each.is_by_opponent, each.tally.games);
    }));
}

TEST_CASE("a look-up agrees with a plain count, in all eight orientations and under every filter") {
    Random random(1);
    const std::vector<Game> games = varied_games(random);
    const Scratch scratch;
    bool is_filled_in = false;
    SUBCASE("imported whole") {}
    SUBCASE("first imported without names and years") {
        std::vector<Game> bare = games;
        for (Game& game : bare) game.info = {};
        REQUIRE(import_into(scratch.path("db"), bare) == std::ssize(games));
        is_filled_in = true;
    }
    // A large batch sums up its popular positions and a small one does not, so there are both.
    for (const auto& [first, size] : {std::pair{0U, 50U}, {50U, 3U}, {53U, 37U}})
        REQUIRE(import_into(scratch.path("db"), std::span(games).subspan(first, size)) ==
                (is_filled_in ? 0 : size));
    const GameDatabase database(scratch.path("db"));

    const Board before_pass = board_of(forced_pass_game);
    std::vector<Board> boards{start_board,
                              board_of("f5"),
                              board_of("Tiger"),
                              before_pass,
                              before_pass.swapped(),
                              games[1].position().board,
                              games[7].position().board,
                              board_of("f5f4e3d6c4")};
    for (std::size_t i = 1; i < 5; ++i)
        boards.push_back(games[i].position_before(games[i].plies().size() * i / 5).board);
    for (const GameFilter& filter : {GameFilter{},
                                     {.years = {2001, 2002}},
                                     {.player = "Ann"},
                                     {.player = "Ann", .colour = Colour::white, .years = {2000, 2001}}}) {
        for (const Board board : boards) {
            for (const Symmetry& turn : symmetries) check_against_count(database, games, turn(board), filter);
        }
    }
    CHECK(to_string(database.continuations(start_board, {}).moves.at(0).move) == "f5");
    CHECK(database.continuations(before_pass, {}).moves.at(0).move == Move::pass);
}

TEST_CASE("a game is stored once, in whatever format and orientation it comes again") {
    Game game = game_between(example_moves, "Ann [X]", "Ben");
    game.info.event = "The Open";
    game.info.date = "2020.05.17";
    game.info.ratings.black = 1500;
    std::vector<Game> forms{game, game, turned(game, {.transpose = true})};
    for (const char* format : {"pgn", "ggf", "sgf"})
        forms.push_back(read_any(format_named(format).write(game)).at(0));
    const Scratch scratch;
    CHECK(import_into(scratch.path("db"), forms) == 1);
    CHECK(import_into(scratch.path("db"), forms) == 0);
    CHECK(write_pgn(GameDatabase(scratch.path("db")).game(1)) == write_pgn(game));

    std::vector<Game> others(3, game);
    others[0].info.names.white = "Cy";
    others[1].info.date = "2021.05.17";
    others[2].info.event = "The Cup";
    CHECK(import_into(scratch.path("db"), others) == 2);
}

TEST_CASE("an import fills in what the stored record lacks, in the same batch or a later one") {
    const Game bare = game_between("f5d6c3", "Bernard-Guelle Thie", "???");
    const Game full = read_any(
                          "[Event \"Cup\"]\n[Round \"2\"]\n[Date \"2020.05.17\"]\n[Black \"Bernard-Guelle "
                          "Thierry\"]\n[White \"Ben\"]\n"
                          "[Result \"0-1\"]\n1. c4 e3! {solid} (1... c3) 2. f6")
                          .at(0);
    const Scratch scratch;
    import_into(scratch.path("together"), std::array{bare, full, bare});
    for (const Game& game : {bare, full, bare}) import_into(scratch.path("apart"), std::array{game});
    for (const char* name : {"together", "apart"}) {
        const GameDatabase database(scratch.path(name));
        REQUIRE(database.game_ids(std::nullopt, {}).size() == 1);
        CHECK(write_pgn(database.game(1)) == write_pgn(turned(full, turn_to_f5(full).value())));
        CHECK(database.continuations(start_board, {.player = "Bernard-Guelle"}).player ==
              "Bernard-Guelle Thierry");
        CHECK(database.continuations(board_of("f5"), {.years = {2020, 2020}}).moves.at(0).tally.wins == 1);
    }
}

TEST_CASE("a reader does not wait for a writer, and waits for any other lock only as long as it is told") {
    const Scratch scratch;
    import_into(scratch.path("db"), std::array{parse_position("f5d6")});
    {
        const sqlite::Connection writer(scratch.path("db"), false);
        writer.run("BEGIN EXCLUSIVE; DELETE FROM visits");
        CHECK(look_up_games(scratch.path("db"), start_board, {}, Seconds{0}).games == 1);
    }
    const sqlite::Connection owner(scratch.path("db"), false);
    owner.run("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; DELETE FROM visits");
    CHECK_THROWS_AS(std::ignore = look_up_games(scratch.path("db"), start_board, {}, Seconds{0.01}),
                    DatabaseLocked);
}

TEST_CASE("a player is found by the words of a name, which is never SQL or a pattern") {
    const std::string sly = "x'); DROP TABLE games; --";
    const Scratch scratch;
    import_into(scratch.path("db"),
                std::array{game_between("f5", "Émile Roy", "Roy Ann"), game_between("f5d6", sly, "Ann")});
    const GameDatabase database(scratch.path("db"));
    for (const char* name : {"émile roy", "ROY, ÉMILE", "Émile"})
        CHECK(database.continuations(start_board, {.player = name}).player == "Émile Roy");
    CHECK(database.continuations(start_board, {.player = "ann"}).player == "Ann");
    CHECK_THROWS_WITH(std::ignore = database.continuations(start_board, {.player = "Roy"}).player,
                      Contains("fits 2 players"));
    for (const char* name : {"%", "An_", "Ro", "' OR 1=1 --"})
        CHECK_THROWS_WITH(std::ignore = database.continuations(start_board, {.player = name}),
                          Contains("no player"));
    CHECK(database.game_ids(std::nullopt, {.player = sly}) == std::vector<std::int64_t>{2});
}

TEST_CASE("a batch lies in one segment, and ten times WTHOR needs only seven") {
    int segments = 0;
    for (std::int64_t first = 1; first <= 1'346'280; first += batch_size(first)) {
        CHECK(segment_of(first + batch_size(first) - 1) == segment_of(first));
        if (first > 1) CHECK(segment_of(first) >= segment_of(first - 1));
        if (first == 1 || segment_of(first) > segment_of(first - 1)) ++segments;
    }
    CHECK(segments == 7);
}

TEST_CASE("positions come once each, with a move to make") {
    const Game game = parse_position(example_moves);
    Game mirrored = turned(game, {.transpose = true});
    mirrored.info.event = "another";
    const Scratch scratch;
    import_into(scratch.path("db"),
                std::array{game, mirrored, parse_position("f5"), parse_position(forced_pass_game)});
    const int empties = board_of(forced_pass_game).empty_count();
    const std::vector<Position> positions = GameDatabase(scratch.path("db")).positions(empties, {});
    REQUIRE(positions.size() == 2);
    CHECK(positions[0].board == board_of(example_moves.substr(0, forced_pass_game.size())));
    CHECK(positions[1].board == board_of(forced_pass_game).swapped());
}

TEST_CASE("a file that is not our database of this version is refused, and left as it was") {
    const Scratch scratch;
    sqlite::Connection(scratch.path("other"), true).run("CREATE TABLE notes(text)");
    import_into(scratch.path("later"), {});
    sqlite::Connection(scratch.path("later"), false).run("PRAGMA user_version = 4");
    for (const auto& each : {std::pair{scratch.path("other"), "another program's"},
                             {scratch.path("later"), "has version 4"},
                             {scratch.write("text", "f5d6c3\n"), "not a database"},
                             {scratch.write("byte", "x"), "not a database"}}) {
        const std::string before = read_file(each.first);
        CHECK_THROWS_WITH(GameImporter{each.first}, Contains(each.second));
        CHECK_THROWS_WITH(GameDatabase{each.first}, Contains(each.second));
        CHECK(read_file(each.first) == before);
    }
    CHECK_THROWS_WITH(GameDatabase{scratch.path("none")}, Contains("db import"));
    CHECK_FALSE(std::filesystem::exists(scratch.path("none")));
}

std::vector<std::string> games_in(const std::string& path) {
    const GameDatabase database(path);
    std::vector<std::string> games;
    for (const std::int64_t id : database.game_ids(std::nullopt, {}))
        games.push_back(write_pgn(database.game(id)));
    return games;
}

std::string copy_of_sample(const Scratch& scratch, const std::string& name) {
    return scratch.write("db", read_file(project_file("tests/data/formats/" + name)));
}

TEST_CASE("a database of each version opens, and has the same games after an import") {
    for (const char* name : {"games-1.db", "games-2.db", "games-3.db"}) {
        const Scratch scratch;
        const std::string path = copy_of_sample(scratch, name);
        const std::vector<std::string> games = games_in(path);
        for (int pass = 0; pass < 2; ++pass) {
            CHECK(GameDatabase(path).continuations(board_of("f5"), {}).games == 8);
            CHECK(GameDatabase(path).continuations(board_of("f5"), {.player = "Ann"}).games == 8);
            CHECK(import_into(path, std::array{GameDatabase(path).game(3)}) == 0);
        }
        CHECK_FALSE(GameDatabase(path).is_old());
        CHECK(games_in(path) == games);
    }
}

// The sample has one game under the events `Cup` and `Cup - 2020`, one on two days, and a name in two forms.
TEST_CASE("a migration joins two records of a game only if nothing is lost that way") {
    const Scratch scratch;
    const std::string path = copy_of_sample(scratch, "games-1-repeats.db");
    const std::vector<std::string> before = games_in(path);
    REQUIRE(before.size() == 4);
    CHECK(GameDatabase(path).game_ids(std::nullopt, {.player = "Jos\u00e9"}).size() == 4);
    import_into(path, {});
    CHECK(games_in(path) == std::vector(before.begin() + 1, before.end()));
    CHECK(GameDatabase(path).continuations(board_of("f5"), {.player = "Jos\u00e9"}).games == 3);
    CHECK(GameDatabase(path).continuations(board_of("f5"), {.years = {2020, 2020}}).games == 3);
}

}  // namespace
}  // namespace outflank::test
