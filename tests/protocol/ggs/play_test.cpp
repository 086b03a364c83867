#include "engine/records/board_text.hpp"
#include "engine/records/ggf.hpp"
#include "engine/records/transcript.hpp"
#include "tests/protocol/ggs/dialogue.hpp"
#include "tests/support/naive.hpp"

namespace outflank::test {
namespace {

/// Writes the service's messages about game `.3`, between `alice` and `bob`.
struct GgsTable {
    Game game{};
    Colour alice = Colour::black;
    std::string clock = "05:00,0:0//02:00,0:0";
    std::string type = "8 K?";
    bool awaits_bids = false;

    [[nodiscard]] std::string diagram(const Position& position) const {
        std::string text;
        for (const Colour colour : both_colours) {
            const char mark = colour == Colour::black ? '*' : 'O';
            text += fmt::format("{:8} (1720.0 {}) {}\n", colour == alice ? "alice" : "bob",
                                awaits_bids ? '?' : mark, clock);
        }
        const std::string cells = format_board(position, {.black = '*'});
        text += "\n   A B C D E F G H\n";
        for (std::size_t row = 0; row < 8; ++row) {
            text += fmt::format(" {}", row + 1);
            for (const char cell : cells.substr(8 * row, 8)) text += fmt::format(" {}", cell);
            text += fmt::format(" {} \n", row + 1);
        }
        return text + fmt::format("   A B C D E F G H\n\n{} to move\n", cells.back());
    }

    [[nodiscard]] std::string joining(const std::vector<std::string>& moves = {}) const {
        std::string text = fmt::format("/os: join .3 {}\n{} move(s)\n", type, moves.size());
        text += moves.empty() ? "  0: PASS\n" : diagram(game.start());
        for (std::size_t i = 0; i < moves.size(); ++i) text += fmt::format("{:3}: {}\n", i + 1, moves[i]);
        return text + diagram(game.position());
    }

    /// Plays a move, which the message gives as `spelling` if there is one.
    std::string playing(const std::string& move, const std::string& spelling = "") {
        game.play_recorded(game.position().mover, parse_ggf_move(move));
        return fmt::format("/os: update .3 {}\n{:3}: {}\n{}", type, game.plies().size(),
                           spelling.empty() ? move : spelling, diagram(game.position()));
    }
};

std::string move_in(const Commands& reply) {
    REQUIRE(reply.size() == 1);
    REQUIRE(reply[0].starts_with("tell /os play .3 "));
    return reply[0].substr(reply[0].rfind(' ') + 1);
}

TEST_CASE("GGS: a whole game is played with legal moves, and a forced pass is sent") {
    OfflineClient offline;
    offline.log_in();
    GgsTable table{.game = Game(parse_position(forced_pass_game).position()), .alice = Colour::white};
    Commands reply = answer_to(offline, table.joining());
    CHECK(move_in(reply).starts_with("PA"));
    while (!table.game.position().board.is_over()) {
        const Bitboard legal = table.game.position().board.moves();
        std::string move = legal == 0 ? "pass" : to_string(*Squares(legal).begin());
        if (table.game.position().mover == table.alice) {
            move = move_in(reply);
        } else {
            CHECK(reply.empty());
        }
        reply = answer_to(offline, table.playing(move));
    }
    CHECK(reply.empty());
    const double result = *table.game.result();
    deliver(offline, fmt::format("/os: - match .3 1720 alice 1720 bob 8 U {:+.2f}", -result));
    REQUIRE(offline.saved.size() == 1);
    CHECK(offline.saved[0].position() == table.game.position());
    CHECK(offline.saved[0].info.result == result);
    CHECK(offline.saved[0].info.ending == Ending::played_out);
}

TEST_CASE("GGS: thinking follows the server's clock, less the lag, and never counts on the extension") {
    const auto allowance = [](const std::string& clock, const std::string& charged = "0.01") {
        OfflineClient offline;
        offline.log_in();
        GgsTable table;
        move_in(answer_to(offline, table.joining()));
        deliver(offline, table.playing("f5//" + charged));
        table.clock = clock;
        move_in(answer_to(offline, table.playing("d6")));
        return offline.workspace.session().last_choice()->limits.clock->most.count();
    };
    const double usual = allowance("00:30,1:0//02:00,1:0");
    CHECK(usual > 1);
    CHECK(usual < 10);
    CHECK(allowance("00:30,1:0//59:00,1:0") == usual);
    CHECK(allowance("01:00:00,1:0//02:00,1:0") > 100);
    CHECK(allowance("00:30,1:0/00:05,1:1/02:00,1:0") > usual + 5);
    CHECK(allowance("00:30,1:0//02:00,1:0", "1.00") < 0.6 * usual);
    CHECK(allowance("-00:03,1:0//02:00,1:0") == 0);
}

TEST_CASE("GGS: a bid is the value for the side to move, and is made once") {
    Random random(3);
    const Board board = random_board(random, 9);
    Settings exact = OfflineClient::shallow();
    apply_setting(exact, std::nullopt, "depth", "10");
    OfflineClient offline({}, std::nullopt, exact);
    offline.log_in();
    const GgsTable table{.game = Game({board, Colour::white}), .type = "8kr48 K?", .awaits_bids = true};
    REQUIRE(naive_solve(board) != 0);
    CHECK(parse_ggf_move(move_in(answer_to(offline, table.joining()))).score == naive_solve(board));
    CHECK(answer_to(offline, "bob: well?").empty());
}

TEST_CASE("GGS: a win is proven against the komi") {
    Settings wld = OfflineClient::shallow();
    apply_setting(wld, std::nullopt, "exact-empties", "0");
    apply_setting(wld, std::nullopt, "wld-empties", "20");
    Random random(5);
    for (int trial = 0; trial < 12; ++trial) {
        const Position position{random_board(random, 10), trial % 2 == 0 ? Colour::black : Colour::white};
        const int best = naive_solve(position.board);
        if (count(position.board.moves()) < 2 || best < -60) continue;
        OfflineClient offline({}, std::nullopt, wld);
        offline.log_in();
        // Only a best move wins against this komi.
        const GgsTable table{.game = Game(position),
                             .alice = position.mover,
                             .type = fmt::format("8kr48 K{}", position.for_black(best - 0.5))};
        const Ply ply = parse_ggf_move(move_in(answer_to(offline, table.joining())));
        CHECK(-naive_solve(position.board.after(ply.move)) == best);
        CHECK(ply.score == best);
    }
}

TEST_CASE("GGS: an opponent's odd spelling of a move does not stop the game") {
    const std::string endless = "f" + std::string(5000, '0') + "5";
    for (const std::string& spelling : {std::string("f +05/1.50"), std::string("F\r5"), endless}) {
        OfflineClient offline;
        offline.log_in();
        GgsTable table{.alice = Colour::white};
        CHECK(answer_to(offline, table.joining()).empty());
        move_in(answer_to(offline, table.playing("f5", spelling)));
        move_in(answer_to(offline, table.joining({spelling})));
        offline.client.leave();
        CHECK(offline.saved.size() == (spelling == endless ? 0 : 1));
    }
}

TEST_CASE("GGS: a search that the game has overtaken sends nothing") {
    OfflineClient offline;
    offline.log_in();
    GgsTable table;
    deliver(offline, table.joining());
    SUBCASE("a new join") {
        table.game = parse_position("f5f6e6f4");
        const Ply ply = parse_ggf_move(move_in(answer_to(offline, table.joining({"f5", "f6", "e6", "f4"}))));
        CHECK(offline.workspace.session().last_choice()->position == table.game.position());
        CHECK(contains(table.game.position().board.moves(), ply.move));
    }
    SUBCASE("a resignation") {
        CHECK(answer_to(offline, "/os: - match .3 1720 bob 1720 alice 8 U -64.00") ==
              Commands{"tell /os stored"});
        CHECK(has(write_ggf(offline.saved.at(0)), "PB[alice]PW[bob]RE[+64.000:r]"));
    }
    SUBCASE("a lost connection") {
        offline.client.lose_connection("cut");
        offline.think();
        CHECK(offline.sent.empty());
    }
}

TEST_CASE("GGS: each ending is saved for what it is") {
    OfflineClient offline({}, 1);
    offline.log_in();
    GgsTable table{.alice = Colour::white, .type = "8k K5.045"};
    deliver(offline, table.joining());
    deliver(offline, table.playing("f5"));
    SUBCASE("on time, with a komi that the score rounds") {
        deliver(offline, "/os: fatal-timeout .3 bob (*)");
        CHECK(deliver(offline, "/os: - match .3 1720 bob 1720 alice 8k R -69.04  .12") == Commands{"quit"});
        CHECK(has(write_ggf(offline.saved.at(0)), "RE[-69.045:t]"));
    }
    SUBCASE("unfinished, even if the leaver's name is a number") {
        deliver(offline, "/os: - match .3 1720 64 1720 alice 8k R 64 left .12");
        CHECK(has(write_ggf(offline.saved.at(0)), "RE[?]"));
        CHECK_FALSE(offline.is_finished);
    }
}

TEST_CASE("GGS: a game that is out of step is asked for again, but not for ever") {
    OfflineClient offline;
    offline.log_in();
    const Commands reload{"tell /os moves .3"};
    CHECK(answer_to(offline, "/os: join .3 (;GM[Othello]PC[GGS/os]\nPB[bob]PW[alice]\n;)") == reload);
    GgsTable table{.alice = Colour::white};
    deliver(offline, table.joining());
    table.playing("f5");
    CHECK(answer_to(offline, table.playing("d6")) == reload);
    CHECK(answer_to(offline, "/os: error .3 illegal move") == reload);
    CHECK(answer_to(offline, "/os: error .3 illegal move").empty());
}

TEST_CASE("GGS: other people's games are left alone") {
    OfflineClient offline;
    offline.log_in();
    std::string theirs = GgsTable{}.joining();
    theirs.replace(theirs.find("alice"), 5, "carol");
    CHECK(answer_to(offline, theirs).empty());
    CHECK(answer_to(offline, "/os: - match .3 1720 carol 1720 bob 8 U +2.00").empty());
    CHECK(offline.saved.empty());
}

}  // namespace
}  // namespace outflank::test
