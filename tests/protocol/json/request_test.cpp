#include "protocol/json/request.hpp"

#include <tuple>

#include <nlohmann/json.hpp>

#include "engine/records/transcript.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

using nlohmann::json;

const AnalysisEngine& shallow_oracle() {
    static const AnalysisEngine oracle(with_changes({}, {{"depth", "3"}, {"hash", "1"}, {"book", "off"}}, {}),
                                       {});
    return oracle;
}

json ask(const json& request, const std::stop_token& stop = {}) {
    return json::parse(answer_json(shallow_oracle(), request.dump(), stop));
}

TEST_CASE("each operation has its reply, which repeats the id") {
    const json hint = ask({{"id", "a"}, {"position", "f5d6"}, {"moves", 3}});
    CHECK(hint["id"] == "a");
    CHECK(hint["moves"].size() == 3);
    CHECK(hint["moves"][0]["depth"] == 3);
    CHECK(ask({{"id", 7}, {"op", "move"}, {"position", "f5d6"}}) ==
          ask({{"id", 7}, {"op", "play"}, {"position", "f5d6"}, {"move", hint["moves"][0]["move"]}}));
    CHECK(ask({{"op", "opening"}, {"position", "c4e3f6e6f5"}}) == json{{"opening", "Tiger"}});
    CHECK(ask({{"op", "opening"}}) == json{{"opening", nullptr}});
    CHECK(ask({{"op", "cancel_all"}}) == json{{"cancelled", 0}});
    CHECK(ask({{"op", "legal"}})["legal"] == json{"d3", "c4", "f5", "e6"});
    CHECK(ask({{"op", "legal"}, {"position", forced_pass_game}})["legal"] == json{"pass"});
    CHECK(ask({{"op", "version"}})["name"] == "Outflank");
    CHECK(ask({{"op", "analyze"}, {"position", "Tiger"}})["moves"].size() == 5);

    const std::string_view late = example_moves.substr(0, 100);
    CHECK(ask({{"op", "solve"}, {"position", late}})["moves"][0]["kind"] == "exact");
    CHECK(ask({{"op", "solve"},
               {"position", example_moves.substr(0, 88)},
               {"wld", true}})["moves"][0]["kind"] == "wld");
}

TEST_CASE("a finished game has a score, no moves, and a pass to play") {
    for (const char* op : {"hint", "solve", "legal"}) {
        const json reply = ask({{"op", op}, {"position", example_moves}});
        CHECK(std::abs(reply["score"].get<int>()) == 6);
        CHECK(reply[std::string_view(op) == "legal" ? "legal" : "moves"].empty());
    }
    json turn = ask({{"op", "legal"}, {"position", example_moves}});
    CHECK(turn["over"] == true);
    turn.update({{"move", "pass"}, {"flipped", json::array()}});
    CHECK(ask({{"op", "move"}, {"position", example_moves}}) == turn);
    CHECK(ask({{"op", "play"}, {"position", example_moves}, {"move", "pass"}})["error"] ==
          "play: the game is over");
}

TEST_CASE("a forced pass is a turn of its own") {
    const json passed = ask({{"op", "play"}, {"position", forced_pass_game}, {"move", "pass"}});
    CHECK((passed["over"] == false && passed["flipped"].empty()));
    CHECK(ask({{"op", "move"}, {"position", forced_pass_game}, {"only", {"pass"}}}) == passed);
    const json too_soon = ask({{"op", "play"}, {"position", forced_pass_game}, {"move", passed["legal"][0]}});
    CHECK(has(too_soon.value("error", ""), "must pass"));
}

TEST_CASE("only the named moves are rated or played, with or without the book") {
    for (const bool book : {false, true}) {
        json request{{"position", "f5d6"}, {"only", {"C7", "c6", "c7"}}, {"settings", {{"book", book}}}};
        const json moves = ask(request)["moves"];
        REQUIRE(moves.size() == 2);
        CHECK((moves[0]["move"] == "c6" && moves[1]["move"] == "c7"));
        request["moves"] = 1;
        CHECK(ask(request)["moves"].size() == 1);
        request["op"] = "move";
        CHECK(ask(request)["move"] == "c6");
    }
    const json all =
        ask({{"op", "solve"}, {"position", example_moves.substr(0, 100)}, {"moves", "all"}})["moves"];
    const json worst = ask({{"op", "solve"},
                            {"position", example_moves.substr(0, 100)},
                            {"only", {all.back()["move"]}}})["moves"];
    CHECK((all.size() > 1 && worst.size() == 1 && worst[0]["score"] == all.back()["score"]));
}

TEST_CASE("only the named turns are reviewed, and each value says what kind it is") {
    const json request{
        {"op", "analyze"}, {"position", example_moves}, {"turns", {58, 2, 58}}, {"progress", true}};
    std::vector<std::string> kinds;
    const json review =
        json::parse(answer_json(shallow_oracle(), request.dump(), {}, [&](std::string_view text) {
            kinds.push_back(json::parse(text).value("kind", ""));
        }));
    REQUIRE(review["moves"].size() == 2);
    CHECK((review["moves"][0]["number"] == 2 && review["moves"][1]["number"] == 58));
    CHECK(kinds == std::vector<std::string>{"exact", "exact", "estimate"});
    CHECK(review["kind"] == "exact");
    CHECK(ask({{"op", "analyze"}, {"position", "f5d6"}, {"turns", {1}}})["kind"] == "estimate");
}

TEST_CASE("a clock ends a search that nothing else would end") {
    const json reply = ask({{"op", "move"},
                            {"clock", {{"seconds", 0.01}, {"increment", nullptr}}},
                            {"settings", {{"depth", 60}}}});
    CHECK((reply.contains("move") && !reply.contains("stopped")));
}

TEST_CASE("a URL writes a list or a clock with commas, or as JSON") {
    const auto read = [](Operation operation, const char* name, const std::string& value) {
        return request_from_parameters(operation, {{name, value}});
    };
    for (const char* only : {"d3,f5", R"(["d3","f5"])"})
        CHECK(read(Operation::hint, "only", only).query.only == std::vector<std::string>{"d3", "f5"});
    CHECK(read(Operation::analyze, "turns", "3").query.turns == std::vector{3});
    for (const char* clock : {"60,1.5", R"({"seconds":60,"increment":1.5})"})
        CHECK(read(Operation::move, "clock", clock).query.clock == TimeControl{Seconds{60}, Seconds{1.5}});
    CHECK(read(Operation::move, "clock", "60").query.clock == TimeControl{Seconds{60}});
    for (const std::string& clock :
         {std::string("1,2,3"), std::string(), std::string("{"), std::string(5000, '[')})
        CHECK(read(Operation::move, "clock", clock).refusal);
}

TEST_CASE("many positions get the answers that each gets alone, and cannot share named moves") {
    const std::vector<std::string> positions{"f5", "f5d6", "Tiger"};
    const std::vector<Answer> answers = shallow_oracle().answer_many({}, positions, {});
    REQUIRE(answers.size() == positions.size());
    for (std::size_t i = 0; i < positions.size(); ++i) {
        CHECK(json::parse(answer_as_json(Operation::hint, answers[i]))["moves"] ==
              ask({{"position", positions[i]}})["moves"]);
    }
    CHECK(shallow_oracle().answer_many({}, {}, {}).empty());
    const AnalysisRequest named{.only = std::vector<std::string>{"f5"}};
    CHECK_THROWS_WITH(std::ignore = shallow_oracle().answer_many(named, positions, {}),
                      Contains("cannot name"));
}

TEST_CASE("a position may be absent, empty, a name, or a game in any format") {
    const auto board = [](const json& position) {
        return ask({{"op", "legal"}, {"position", position}})["board"];
    };
    for (const json& start : {json(), json(""), json("start"), json("StartPos")})
        CHECK(board(start) == ask({{"op", "legal"}})["board"]);
    for (const char* tiger :
         {"tiger", "(;GM[2]SZ[8];B[f5];W[d6];B[c3];W[d3];B[c4])", "1. f5 d6\r\n2. c3 d3\r\n3. c4"})
        CHECK(board(tiger) == board("f5d6c3d3c4"));
    CHECK(ask({{"op", "analyze"}, {"position", "My game: f5 d6"}})["moves"].size() == 2);
}

TEST_CASE("settings hold for one request, in any order and any of JSON's spellings") {
    const auto depth_with = [](const char* settings) {
        const std::string request = fmt::format(R"({{"position":"f5d6c3d3c4b3b4","settings":{}}})", settings);
        return json::parse(answer_json(shallow_oracle(), request))["moves"][0]["depth"];
    };
    CHECK(depth_with(R"({"depth":4,"level":1})") == 4);
    CHECK(depth_with(R"({"level":1,"depth":"4"})") == 4);
    CHECK(depth_with(R"({"depth":4.0,"nodes":1e6,"book":false})") == 4);
    CHECK(depth_with("{}") == 3);
}

TEST_CASE("a bad request is refused with its cause, and its id if it has one") {
    const std::vector<std::pair<std::string, std::string_view>> cases{
        {R"({"id":1,"depth":3})", "unknown field 'depth'"},
        {R"({"id":1,"op":"think"})", "op: 'think' is unknown"},
        {R"({"id":1,"settings":{"dept":3}})", "unknown setting 'dept'"},
        {R"({"id":1,"settings":{"depth":99}})", "depth: "},
        {R"({"id":1,"settings":{"depth":[3]}})", "settings: depth: "},
        {R"({"id":1,"settings":{"ponder":true}})", "only for a whole game"},
        {R"({"id":1,"settings":{"depth":3,"depth":4}})", "'depth' is given twice"},
        {R"({"id":1,"settings":3})", "settings: an object"},
        {R"({"id":1,"position":"f5f5"})", "position: move 2"},
        {R"({"id":1,"position":5})", "position: a string"},
        {R"({"id":1,"op":"analyze","position":"f5d6c3d3\nf5f6e6f4\n"})", "more than one game"},
        {R"({"id":1,"moves":0})", "moves: "},
        {R"({"id":1,"wld":true})", "only solve"},
        {R"({"id":1,"target":2})", "only cancel"},
        {R"({"id":1,"op":"cancel"})", "target: "},
        {R"({"id":1,"settings":{"weights":"x"}})", "a file may not be named"},
        {R"({"id":1,"op":"play"})", "move: play needs"},
        {R"({"id":1,"op":"play","move":"f55"})", "'f55' is not a square"},
        {R"({"id":1,"op":"play","move":"pass"})", "only when there is no legal move"},
        {R"({"id":1,"op":"play","position":"f5","move":"f5"})", "move 2, f5: the square is occupied"},
        {R"({"id":1,"move":"f5"})", "move: only play"},
        {R"({"id":1,"only":"f5"})", "only: a list"},
        {R"({"id":1,"only":[]})", "only: at least one"},
        {R"({"id":1,"only":["f5","a1"]})", "only: move 1, a1"},
        {R"({"id":1,"op":"analyze","only":["f5"]})", "for hint, solve and move"},
        {R"({"id":1,"op":"analyze","position":"f5","turns":[2]})", "turns: there is no move 2"},
        {R"({"id":1,"op":"analyze","position":"f5","turns":[0]})", "turns: '0'"},
        {R"({"id":1,"op":"analyze","position":"f5","turns":[]})", "turns: at least one"},
        {R"({"id":1,"turns":[1]})", "turns: only analyze"},
        {R"({"id":1,"clock":{"seconds":1}})", "clock: only move"},
        {R"({"id":1,"op":"move","clock":60})", "clock: an object"},
        {R"({"id":1,"op":"move","clock":{"increment":1}})", "clock: give the seconds"},
        {R"({"id":1,"op":"move","clock":{"seconds":-1}})", "clock: seconds: "},
        {R"({"id":1,"op":"move","clock":{"seconds":1,"increment":1e300}})", "clock: increment: "},
        {R"({"id":1,"op":"move","clock":{"seconds":1,"inc":1}})", "clock: unknown field 'inc'"},
        {R"({"id":1,"priority":1.5})", "priority: "},
        {R"({"id":1,"priority":1e10})", "priority: "},
        {R"({"id":1,"op":"cancel_all","target":1})", "only cancel"},
        {R"({"id":1,"op":"games"})", "game database"},
        {R"({"id":1,"op":"games","as":"black"})", "as: it needs a player"},
        {R"({"id":[1]})", "id: a string or a number"},
        {R"({"moves":)", "not JSON"},
        {R"({"moves":1e999})", "too large"},
        {std::string("{}\0x", 4), "byte 3"},
        {"{\"position\":\"\xff\"}", "not JSON"},
        {"[1]", "is a JSON object"},
        {std::string(100'000, '['), "nested at most 8"},
        {json{{"settings", std::vector<int>(300)}}.dump(), "at most 256 values"}};
    for (const auto& each : cases) {
        const json reply = json::parse(answer_json(shallow_oracle(), each.first));
        CAPTURE(reply.dump());
        CHECK(has(reply.value("error", ""), each.second));
        CHECK(reply.contains("id") == each.first.starts_with(R"({"id":1)"));
    }
}

TEST_CASE("an id comes back whole, and as nothing but text") {
    const std::string id = "\"},\n\x1b[2J\x7f\u009b<b>\u00e9\U0001F600";
    const std::string reply = answer_json(shallow_oracle(), json{{"id", id}, {"op", "version"}}.dump());
    CHECK(json::parse(reply)["id"] == id);
    CHECK(std::ranges::all_of(reply, [](char c) { return c >= ' ' && c <= '~'; }));
}

TEST_CASE("progress is sent only when asked for, and is marked") {
    for (const std::string op : {"hint", "move", "analyze"}) {
        for (const bool wanted : {false, true}) {
            std::vector<json> partials;
            const json request{{"id", 1}, {"op", op}, {"position", "f5d6"}, {"progress", wanted}};
            const std::string last =
                answer_json(shallow_oracle(), request.dump(), {},
                            [&](std::string_view text) { partials.push_back(json::parse(text)); });
            CHECK(partials.empty() != wanted);
            for (const json& partial : partials) CHECK((partial["partial"] == true && partial["id"] == 1));
            CHECK_FALSE(json::parse(last).contains("partial"));
        }
    }
}

TEST_CASE("a stopped request of any kind has an answer, and says that it was stopped") {
    // NOLINTNEXTLINE(misc-const-correctness): only libstdc++ lets a constant source request a stop.
    std::stop_source stop;
    stop.request_stop();
    for (const char* op : {"hint", "move", "solve", "analyze"}) {
        const json reply =
            ask({{"op", op}, {"position", "f5d6"}, {"settings", {{"depth", 60}}}}, stop.get_token());
        CHECK(reply["stopped"] == true);
        CHECK((reply.contains("move") || !reply["moves"].empty()));
    }
}

TEST_CASE("a seeded move repeats, and its chance differs from position to position") {
    Random random(1);
    int firsts = 0;
    constexpr int trials = 30;
    for (int i = 0; i < trials; ++i) {
        const std::string position = write_transcript(random_game(random, 40));
        const json request{
            {"op", "move"}, {"position", position}, {"settings", {{"strategy", "random"}, {"seed", 5}}}};
        const json move = ask(request)["move"];
        CHECK(ask(request)["move"] == move);
        const json legal = ask({{"op", "legal"}, {"position", position}})["legal"];
        firsts +=
            2 * (std::find(legal.begin(), legal.end(), move) - legal.begin()) < std::ssize(legal) ? 1 : 0;
    }
    CHECK((firsts > trials / 5 && firsts < trials * 4 / 5));
}

}  // namespace
}  // namespace outflank::test
