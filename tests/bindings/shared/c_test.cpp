#include <array>
#include <memory>
#include <stdexcept>
#include <thread>

#include "bindings/c/include/outflank.h"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

using CEngine = std::unique_ptr<outflank_engine, decltype(&outflank_close)>;
using CStop = std::unique_ptr<outflank_stop, decltype(&outflank_stop_free)>;

CEngine open_engine(std::vector<const char*> settings) {
    settings.push_back(nullptr);
    return {outflank_open(settings.data()), outflank_close};
}

CEngine shallow_engine() {
    return open_engine({"depth", "3", "book", "off", "hash", "1"});
}

std::string reply_to(const CEngine& engine, const char* request, const outflank_stop* stop = nullptr,
                     outflank_listener on_partial = nullptr, void* context = nullptr) {
    const std::unique_ptr<char, decltype(&outflank_free)> reply(
        outflank_request(engine.get(), request, stop, on_partial, context), outflank_free);
    return reply ? reply.get() : "NULL";
}

std::string c_error() {
    return outflank_error();
}

TEST_CASE("C: a hint fills no more than it is given, with a pass if forced and nothing at the end") {
    const CEngine engine = shallow_engine();
    std::vector<outflank_rated_move> moves(2);
    REQUIRE(outflank_hint(engine.get(), "f5d6", moves.data(), 2, nullptr) == 2);
    CHECK(moves[0].score >= moves[1].score);
    CHECK(moves[0].kind == OUTFLANK_ESTIMATE);
    CHECK(moves[0].depth == 3);
    CHECK(std::string(moves[0].move) == outflank_move(engine.get(), "f5d6", nullptr));

    REQUIRE(outflank_hint(engine.get(), std::string(forced_pass_game).c_str(), moves.data(), 2, nullptr) ==
            1);
    CHECK(std::string(moves[0].move) == "pass");
    const std::string finished(example_moves);
    CHECK(outflank_hint(engine.get(), finished.c_str(), moves.data(), 2, nullptr) == 0);
    CHECK(std::string(outflank_move(engine.get(), finished.c_str(), nullptr)) == "pass");
}

TEST_CASE("C: bad input fails with its cause") {
    CHECK_FALSE(open_engine({"depth", "99"}));
    CHECK(has(c_error(), "depth"));
    CHECK_FALSE(open_engine({"workers", "0"}));
    CHECK(has(c_error(), "workers"));
    CHECK_FALSE(open_engine({"hash"}));
    CHECK(c_error() == "the setting 'hash' has no value");

    const CEngine engine = shallow_engine();
    outflank_rated_move best{};
    CHECK(outflank_move(engine.get(), "f5f5", nullptr) == nullptr);
    CHECK(has(c_error(), "move 2, f5"));
    CHECK(outflank_hint(engine.get(), "f5", &best, 0, nullptr) == -1);
    CHECK(has(c_error(), "at least one"));
    CHECK(outflank_hint(engine.get(), "f5", nullptr, 1, nullptr) == -1);
    CHECK(c_error() == "moves is NULL");
    CHECK(outflank_hint(engine.get(), nullptr, &best, 1, nullptr) == -1);
    CHECK(c_error() == "position is NULL");
    CHECK(outflank_move(nullptr, "f5", nullptr) == nullptr);
    CHECK(c_error() == "engine is NULL");
    CHECK(reply_to(engine, nullptr) == "NULL");
    CHECK(c_error() == "request is NULL");
    CHECK(has(reply_to(engine, "{"), R"({"error":"the request is not JSON)"));
}

TEST_CASE("C: an engine's settings may name a file, and a request's may not") {
    CHECK_FALSE(open_engine({"weights", "absent.weights"}));
    CHECK(has(c_error(), "absent.weights"));
    CHECK(
        has(reply_to(shallow_engine(), R"({"settings":{"weights":"absent.weights"}})"), "may not be named"));
}

TEST_CASE("C: another thread stops a search that has shown progress, and it still answers") {
    const CEngine engine = shallow_engine();
    const CStop stop(outflank_stop_new(), outflank_stop_free);
    const outflank_listener stop_from_afar = [](const char* reply, void* context) {
        CHECK(has(reply, R"("partial":true)"));
        std::thread(outflank_stop_request, static_cast<outflank_stop*>(context)).join();
    };
    const std::string reply = reply_to(engine, R"({"op":"solve","position":"f5d6","progress":true})",
                                       stop.get(), stop_from_afar, stop.get());
    CHECK(has(reply, R"("kind":"estimate")"));
    CHECK(has(reply, R"("stopped":true)"));

    const CEngine endless = open_engine({"depth", "60", "book", "off", "hash", "1"});
    outflank_rated_move best{};
    CHECK(outflank_hint(endless.get(), "f5d6", &best, 1, stop.get()) == 1);
    CHECK(outflank_move(endless.get(), "f5d6", stop.get()) != nullptr);
}

TEST_CASE("C: not even a listener's exception comes out") {
    const CEngine engine = shallow_engine();
    const char* request = R"({"progress":true})";
    const outflank_listener throws_error = [](const char*, void*) { throw std::logic_error("mine"); };
    CHECK(reply_to(engine, request, nullptr, throws_error) == R"({"error":"mine"})");
    // NOLINTNEXTLINE(bugprone-std-exception-baseclass): that is the case under test.
    const outflank_listener throws_number = [](const char*, void*) { throw 1; };
    CHECK(reply_to(engine, request, nullptr, throws_number) == "NULL");
    CHECK(has(c_error(), "unknown type"));
}

TEST_CASE("C: threads share an engine, and each has its own error") {
    const CEngine engine = shallow_engine();
    const std::string expected = outflank_move(engine.get(), "f5d6c3", nullptr);
    const std::array<const char*, 3> bad{"a1", "f5a2", "f5d6a3"};
    std::array<std::string, 3> moves;
    std::array<std::string, 3> errors;
    {
        std::vector<std::jthread> threads;
        threads.reserve(bad.size());
        for (std::size_t i = 0; i < bad.size(); ++i) {
            threads.emplace_back([&, i] {
                std::ignore = outflank_move(engine.get(), bad[i], nullptr);
                moves[i] = outflank_move(engine.get(), "f5d6c3", nullptr);
                errors[i] = c_error();
            });
        }
    }
    for (std::size_t i = 0; i < bad.size(); ++i) {
        CHECK(moves[i] == expected);
        CHECK(has(errors[i], fmt::format("move {0}, a{0}", i + 1)));
    }
}

TEST_CASE("C: a cancel reaches only the calls that share its stop, and no later ones") {
    struct Callers {
        CEngine engine = shallow_engine();
        CStop own{outflank_stop_new(), outflank_stop_free};
        const char* cancel = "";
        std::vector<std::string> replies{};
    } callers;
    const outflank_listener cancel_once = [](const char*, void* context) {
        auto& [engine, own, cancel, replies] = *static_cast<Callers*>(context);
        if (!replies.empty()) return;
        replies = {reply_to(engine, cancel), reply_to(engine, R"({"op":"cancel","target":8})", own.get()),
                   reply_to(engine, cancel, own.get())};
    };
    const auto replies_to = [&](const char* cancel) {
        callers.cancel = cancel;
        callers.replies.clear();
        const char* endless = R"({"id":7,"op":"solve","progress":true})";
        CHECK(has(reply_to(callers.engine, endless, callers.own.get(), cancel_once, &callers), "stopped"));
        return join(callers.replies, "");
    };
    CHECK(replies_to(R"({"op":"cancel","target":7})") ==
          R"({"cancelled":false}{"cancelled":false}{"cancelled":true})");
    CHECK(replies_to(R"({"op":"cancel_all"})") == R"({"cancelled":0}{"cancelled":false}{"cancelled":1})");
    CHECK_FALSE(has(reply_to(callers.engine, "{}", callers.own.get()), "stopped"));
}

}  // namespace
}  // namespace outflank::test
