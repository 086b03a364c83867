#include "protocol/json/dispatcher.hpp"

#include <map>

#include <nlohmann/json.hpp>

#include "engine/records/transcript.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

using nlohmann::json;

/// A dispatcher, and the replies that it has given.
class Desk {
public:
    explicit Desk(int threads, BatchLimits limits = {.most_waiting = 100})
        : dispatcher(
              with_changes({}, {{"threads", std::to_string(threads)}, {"hash", "8"}, {"book", "off"}}, {}),
              {}, limits) {}

    void submit(const json& request, Dispatcher::CallerId caller = 0) {
        dispatcher.submit(caller, parse_request(request.dump()), [this](const JsonReply& reply) {
            const json read = json::parse(reply.text);
            const std::scoped_lock lock(mutex_);
            (reply.status == ReplyStatus::partial ? partial_ : last_)[read["id"]].push_back(read);
            if (reply.status != ReplyStatus::partial) order_.push_back(read["id"]);
            changed_.notify_all();
        });
    }

    /// Starts a search that never ends by itself, and waits until it runs.
    void start_endless(const json& id, const json& settings = json::object()) {
        submit({{"id", id}, {"op", "solve"}, {"progress", true}, {"settings", settings}});
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return partial_.contains(id); });
    }

    json reply_to(const json& id) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return last_.contains(id); });
        CHECK(last_[id].size() == 1);
        return last_[id].front();
    }

    /// The ids of the last replies, in the order in which they came.
    std::vector<json> order() {
        const std::scoped_lock lock(mutex_);
        return order_;
    }

private:
    std::vector<json> order_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::map<json, std::vector<json>> partial_;
    std::map<json, std::vector<json>> last_;

public:
    Dispatcher dispatcher;
};

json quick(const json& id) {
    return {{"id", id}, {"settings", {{"depth", 2}}}};
}

TEST_CASE("a quick request overtakes a slow one, which cancel then cuts short") {
    Desk desk(2);
    desk.start_endless("slow");
    desk.submit(quick("quick"));
    CHECK_FALSE(desk.reply_to("quick").contains("stopped"));
    desk.submit({{"id", "c"}, {"op", "cancel"}, {"target", "slow"}});
    CHECK(desk.reply_to("c")["cancelled"] == true);
    CHECK(desk.reply_to("slow")["stopped"] == true);
    desk.dispatcher.runner().wait_until_idle();
    desk.submit({{"id", "late"}, {"op", "cancel"}, {"target", "slow"}});
    CHECK(desk.reply_to("late")["cancelled"] == false);
}

TEST_CASE("with every worker busy, what needs no search is answered, and so is a cancelled request") {
    Desk desk(1);
    desk.start_endless(1);
    desk.submit({{"id", 2}, {"op", "solve"}});
    desk.submit({{"id", 3}, {"op", "legal"}});
    CHECK(desk.reply_to(3)["legal"].size() == 4);
    desk.submit({{"id", "play"}, {"op", "play"}, {"move", "f5"}});
    CHECK(desk.reply_to("play")["legal"].size() == 3);
    desk.submit({{"id", 4}, {"op", "cancel"}, {"target", 2}});
    CHECK(desk.reply_to(2)["moves"].size() == 1);
    CHECK(desk.dispatcher.runner().cancel(0, "1") == 1);
}

TEST_CASE("a caller cannot cancel another's request, and the id 1 is not the id \"1\"") {
    Desk desk(1);
    desk.start_endless(1);
    desk.submit({{"id", "other"}, {"op", "cancel"}, {"target", 1}}, 9);
    desk.submit({{"id", "text"}, {"op", "cancel"}, {"target", "1"}});
    CHECK(desk.reply_to("other")["cancelled"] == false);
    CHECK(desk.reply_to("text")["cancelled"] == false);
}

TEST_CASE("on one worker, an urgent request overtakes a hundred waiting ones") {
    Desk desk(1, {});
    desk.start_endless("endless");
    std::vector<json> expected{"endless", "urgent"};
    json request{{"id", "idle"}, {"priority", -1}, {"settings", {{"strategy", "max-diff"}}}};
    desk.submit(request);
    request.erase("priority");
    for (int id = 0; id < 100; ++id) {
        request["id"] = id;
        desk.submit(request);
        expected.emplace_back(id);
    }
    expected.emplace_back("idle");
    request.update({{"id", "urgent"}, {"priority", 1}});
    desk.submit(request, 9);
    CHECK(desk.dispatcher.runner().load().waiting == 102);
    desk.dispatcher.runner().cancel(0, R"("endless")");
    desk.dispatcher.runner().wait_until_idle();
    CHECK(desk.order() == expected);
}

TEST_CASE("cancel_all cuts short and counts this caller's requests, and no other's") {
    Desk desk(1);
    desk.start_endless(1);
    desk.submit({{"id", 2}, {"op", "solve"}}, 9);
    desk.submit({{"id", 3}, {"op", "solve"}}, 9);
    desk.submit(quick(4), 5);
    desk.submit({{"id", "waiting"}, {"op", "cancel_all"}}, 9);
    CHECK(desk.reply_to("waiting")["cancelled"] == 2);
    for (const int id : {2, 3}) CHECK(desk.reply_to(id)["stopped"] == true);
    desk.submit({{"id", "running"}, {"op", "cancel_all"}});
    CHECK(desk.reply_to("running")["cancelled"] == 1);
    CHECK(desk.reply_to(1)["stopped"] == true);
    CHECK_FALSE(desk.reply_to(4).contains("stopped"));
    desk.submit({{"id", "answered"}, {"op", "cancel_all"}}, 5);
    CHECK(desk.reply_to("answered")["cancelled"] == 0);
}

TEST_CASE("a request for every thread takes the place of every worker") {
    Desk desk(2, {.most_waiting = 2});
    desk.start_endless(1, {{"threads", 2}});
    for (const int id : {2, 3, 4}) desk.submit(quick(id));
    CHECK(has(desk.reply_to(4).value("error", ""), "queue of 2 requests is full"));
    CHECK(desk.dispatcher.runner().load().waiting == 2);
    desk.dispatcher.runner().cancel(0, "1");
    CHECK(desk.reply_to(3).contains("moves"));
}

TEST_CASE("shutting down cuts short what runs, and refuses the rest") {
    Desk desk(1);
    desk.start_endless(1);
    desk.submit(quick(2));
    desk.dispatcher.runner().shut_down();
    desk.submit(quick(3));
    CHECK(desk.reply_to(1)["stopped"] == true);
    for (const int id : {2, 3}) CHECK(has(desk.reply_to(id).value("error", ""), "shutting down"));
}

TEST_CASE("an answer does not depend on what else is running or ran before") {
    Random random(3);
    std::vector<json> requests;
    for (int i = 0; i < 24; ++i) {
        requests.push_back(
            {{"id", i},
             {"op", i % 6 == 0 ? "analyze" : "hint"},
             {"position", write_transcript(random_game(random, i % 6 == 0 ? 54 : 36 + i % 3))},
             {"settings", {{"depth", 5 + i % 2}, {"strategy", i % 5 == 0 ? "pointy" : "master"}}}});
        // The same position again finds the most in a table that was not emptied.
        requests.push_back(requests.back());
        requests.back()["id"] = -1 - i;
    }
    Desk crowded(4);
    for (const json& request : requests) crowded.submit(request);
    for (const json& request : requests) {
        const AnalysisEngine alone(with_changes({}, {{"hash", "2"}, {"book", "off"}}, {}), {});
        json expected = json::parse(answer_json(alone, request.dump()));
        json found = crowded.reply_to(request["id"]);
        expected.erase("seconds");
        found.erase("seconds");
        CHECK(found == expected);
    }
}

}  // namespace
}  // namespace outflank::test
