#include "protocol/json/request.hpp"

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
          json{{"id", 7}, {"move", hint["moves"][0]["move"]}});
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
    CHECK(ask({{"op", "move"}, {"position", example_moves}})["move"] == "pass");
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
