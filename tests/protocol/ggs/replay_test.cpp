#include "engine/records/ggf.hpp"
#include "tests/protocol/ggs/dialogue.hpp"

namespace outflank::test {
namespace {

/// The recorded game goes on whatever move is chosen, so new weights do not spoil a dialogue.
std::string without_move(const std::string& command) {
    return command.starts_with("tell /os play ") ? command.substr(0, command.rfind(' ')) : command;
}

std::string essentials_of(const Game& game) {
    Game bare(game.start());
    for (const Ply& ply : game.plies()) bare.play({.move = ply.move});
    bare.info = {.names = game.info.names,
                 .time_controls = game.info.time_controls,
                 .result = game.info.result,
                 .komi = game.info.komi,
                 .ending = game.info.ending};
    return write_ggf(bare);
}

/// A dialogue is a `--log` of a run against the real server. `!` marks a lost connection, and `=` a game from
/// the server's own archive. Returns how many games were saved unfinished.
std::size_t replay_dialogue(std::string_view name, std::string offer, int matches) {
    OfflineClient offline({.opponents = {"bob"},
                           .offered_type = std::move(offer),
                           .offered_clock = ggs::parse_offered_clock("1:00")},
                          matches);
    std::size_t checked = 0;
    std::vector<std::string> archived;
    for (const std::string& line : lines_of(read_file(project_file("tests/data/ggs") / name))) {
        CAPTURE(line);
        const std::string text = line.substr(std::min<std::size_t>(2, line.size()));
        if (line[0] == '!') offline.client.lose_connection(text);
        if (line[0] == '=') archived.push_back(essentials_of(parse_ggf(text)));
        // A network may cut the stream anywhere.
        if (line[0] == '>') {
            for (const char byte : text + "\r\n") offline.client.receive({&byte, 1});
        }
        if (line[0] != '<') continue;
        if (text.starts_with("tell /os play ")) offline.think();
        REQUIRE(checked < offline.sent.size());
        CHECK(without_move(offline.sent[checked++]) ==
              (text == "(the password)" ? std::string(OfflineClient::password) : without_move(text)));
    }
    offline.think();
    CHECK(checked == offline.sent.size());
    CHECK(offline.is_finished);
    CHECK_FALSE(was_shown(offline, "Cannot read"));
    std::vector<std::string> finished;
    for (const Game& game : offline.saved) {
        if (game.result()) finished.push_back(essentials_of(game));
    }
    CHECK(finished == archived);
    return offline.saved.size() - finished.size();
}

TEST_CASE("GGS: an ordinary game is cut off, resumed, and saved as the server archived it") {
    CHECK(replay_dialogue("resumed.txt", "8", 1) == 1);
}

TEST_CASE("GGS: both games of a synchro match from a random start are played and saved") {
    CHECK(replay_dialogue("synchro.txt", "s8r48", 1) == 0);
}

TEST_CASE("GGS: a komi game from a random start is bid for, played and saved") {
    CHECK(replay_dialogue("komi.txt", "8kr47", 1) == 0);
}

TEST_CASE("GGS: a tournament's match is rejoined at login, and one on a larger board is resigned") {
    CHECK(replay_dialogue("tournament.txt", "", 2) == 2);
}

}  // namespace
}  // namespace outflank::test
