#include "engine/database/removal.hpp"

#include "engine/database/database.hpp"
#include "engine/database/importer.hpp"
#include "engine/game/orientation.hpp"
#include "engine/records/transcript.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

void add_import(const std::string& path, const std::vector<Game>& games) {
    GameImporter importer(path);
    for (const Game& game : games) importer.add(game);
    importer.flush();
}

Game record_of(std::string_view moves, std::string black, std::string white, std::string date = "") {
    Game game = parse_position(moves);
    game.info = {.date = std::move(date), .names = {std::move(black), std::move(white)}};
    return game;
}

Removal take_back(const std::string& path, std::int64_t number, RemovalMode mode = RemovalMode::commit) {
    return remove_games(path, std::nullopt, {.import_number = number}, mode);
}

/// All that a query can see: the games, the players, and the counts of every move in every year. It leaves
/// out the games' numbers, and which visits are summed in `tallies`.
std::vector<std::string> contents_of(const std::string& path) {
    const sqlite::Connection database(path, false);
    sqlite::Statement rows(database, R"(
        SELECT printf('game %s %s %s %s %d %s %s %s %s', ggf, event, place, tags, year, quote(outcome), hex(squares),
                      (SELECT words FROM players WHERE id = black), (SELECT words FROM players WHERE id = white))
            FROM games
        UNION ALL SELECT 'player ' || name FROM players
        UNION ALL SELECT printf('visit %d %d %s', mover, opponent, quote((SELECT ggf FROM games WHERE id = game)))
            FROM visits
        UNION ALL SELECT printf('count %d %d %d %d: %d %d %d %d', mover, opponent, move, year,
                                sum(games), sum(wins), sum(draws), sum(losses))
            FROM (SELECT * FROM tallies UNION ALL
                  SELECT mover, opponent, move, year, 1, visits.outcome IS 1, visits.outcome IS 0, visits.outcome IS -1
                  FROM visits JOIN games ON id = game WHERE NOT is_tallied)
            GROUP BY mover, opponent, move, year
        ORDER BY 1)");
    std::vector<std::string> contents;
    while (rows.step()) contents.emplace_back(rows.bytes(0));
    return contents;
}

/// Three imports that overlap. Each record of a game is in any orientation, and has some of its details.
std::vector<std::vector<Game>> overlapping_imports(Random& random) {
    std::vector<Game> games{parse_position(example_moves), parse_position(forced_pass_game)};
    games.back().play({.move = Move::pass});
    while (games.size() < 24) {
        Game game = random_game(random, 54);
        if (std::ranges::find(games, moves_key(game), moves_key) == games.end())
            games.push_back(std::move(game));
    }
    std::vector<std::vector<Game>> imports(3);
    const auto is_heads = [&] { return random.below(2) == 0; };
    for (std::size_t i = 0; i < 3 * games.size(); ++i) {
        const std::size_t number = i % games.size();
        Game record = turned(games[number], symmetries[random.below(symmetries.size())]);
        if (is_heads()) record.info.names.black = fmt::format("Black {}", number % 5);
        if (is_heads()) record.info.names.white = fmt::format("White {}", number % 3);
        if (is_heads()) record.info.date = std::to_string(2000 + number % 3);
        if (is_heads()) record.info.event = is_heads() ? "Cup" : "Open";
        if (is_heads()) record.info.result = is_heads() ? 4 : -4;
        if (is_heads()) record.edit_commentary(0).comment = fmt::format("note {}", i);
        imports[random.below(imports.size())].push_back(std::move(record));
    }
    return imports;
}

TEST_CASE("removing any import leaves the database as if that import had never happened") {
    Random random(1);
    const std::vector<std::vector<Game>> imports = overlapping_imports(random);
    for (std::size_t unwanted = 0; unwanted < imports.size(); ++unwanted) {
        const Scratch scratch;
        for (std::size_t i = 0; i < imports.size(); ++i) {
            add_import(scratch.path("all"), imports[i]);
            if (i != unwanted) add_import(scratch.path("others"), imports[i]);
        }
        const auto number = static_cast<std::int64_t>(unwanted) + 1;
        const std::vector<std::string> before = contents_of(scratch.path("all"));
        const Removal preview = take_back(scratch.path("all"), number, RemovalMode::preview);
        CHECK(contents_of(scratch.path("all")) == before);

        const Removal removal = take_back(scratch.path("all"), number);
        CHECK(contents_of(scratch.path("all")) == contents_of(scratch.path("others")));
        CHECK(removal.reverted > 0);
        CHECK(std::tie(removal.removed, removal.kept, removal.reverted, removal.left) ==
              std::tie(preview.removed, preview.kept, preview.reverted, preview.left));

        for (const ImportRecord& rest : GameDatabase(scratch.path("all")).imports())
            std::ignore = take_back(scratch.path("all"), rest.number);
        CHECK(contents_of(scratch.path("all")).empty());
    }
}

TEST_CASE("two games that only a removed import kept apart become one, with the sources of both") {
    const Scratch scratch;
    const std::string path = scratch.path("db");
    add_import(path, {record_of("f5d6", "", "")});
    add_import(path, {record_of("f5d6", "Ann", "Ben")});
    add_import(path, {record_of("f5d6", "Cy", "Dee")});
    CHECK(take_back(path, 2).left == 1);
    CHECK(GameDatabase(path).players().size() == 2);
    CHECK(take_back(path, 3).left == 1);
    CHECK(GameDatabase(path).players().empty());
    CHECK(take_back(path, 1).left == 0);
}

TEST_CASE("a game that an import filled in is not merged into another game of that import") {
    const Scratch scratch;
    const std::string path = scratch.path("db");
    add_import(path, {record_of("f5d6", "Bernard-Guelle Thie", "")});
    const std::vector<std::string> before = contents_of(path);
    add_import(path, {record_of("f5d6", "Bernard-Guelle Thierry", "Ben", "2020"),
                      record_of("f5d6", "Bernard-Guelle Thierry", "Cy", "2020")});
    CHECK(take_back(path, 2).removed == 1);
    CHECK(contents_of(path) == before);
    CHECK(GameDatabase(path).game_ids(std::nullopt, {}) == std::vector<std::int64_t>{1});
}

TEST_CASE(
    "a removal by filter takes a game from every import, and the number of an import is never used again") {
    const Scratch scratch;
    const std::string path = scratch.path("db");
    const Game kept = record_of("f5f6", "Ann Lee", "Cy");
    add_import(scratch.path("kept"), {kept});
    add_import(path, {record_of("f5d6", "LEE, ANN", "Ben"), kept});
    add_import(path, {record_of("f5d6", "Ann Lee", "Ben", "2020")});
    CHECK(remove_games(path, board_of("f5d6"), {}, RemovalMode::commit).removed == 1);
    CHECK(contents_of(path) == contents_of(scratch.path("kept")));
    add_import(path, {kept});
    const std::vector<ImportRecord> imports = GameDatabase(path).imports();
    REQUIRE(imports.size() == 2);
    CHECK(imports[1].number == 3);
    CHECK(imports[1].games == 1);
    CHECK(imports[1].unique_games == 0);
}

TEST_CASE("a game whose record is damaged is listed, and can be removed") {
    const Scratch scratch;
    const std::string path = scratch.path("db");
    add_import(path, {record_of("f5d6", "Ann", "Ben")});
    sqlite::Connection(path, false).run("UPDATE games SET ggf = '(;GM[Chess];)'");
    CHECK(remove_games(path, std::nullopt, {.game_numbers = {1}}, RemovalMode::commit)
              .examples.at(0)
              .is_damaged);
    CHECK(contents_of(path).empty());
}

TEST_CASE("the games of version 1 are its first import, before and after the migration") {
    const Scratch scratch;
    const std::string path =
        scratch.write("db", read_file(project_file("tests/data/formats/games-1-repeats.db")));
    CHECK(GameDatabase(path).imports().at(0).games == 4);
    CHECK(GameDatabase(path).players("jos").size() == 1);
    CHECK(take_back(path, 1, RemovalMode::preview).removed == 4);
    CHECK(GameDatabase(path).is_old());

    add_import(path, {});
    const std::vector<std::string> before = contents_of(path);
    Game annotated = GameDatabase(path).game(GameDatabase(path).game_ids(std::nullopt, {}).front());
    annotated.info.comment = "A fine game";
    add_import(path, {annotated, record_of("f5f4", "Ann", "Ben")});
    CHECK(take_back(path, 2).reverted == 1);
    CHECK(contents_of(path) == before);
    CHECK(take_back(path, 1).removed == 3);
}

}  // namespace
}  // namespace outflank::test
