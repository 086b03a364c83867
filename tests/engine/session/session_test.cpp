#include "engine/session/session.hpp"

#include <deque>
#include <latch>
#include <set>

#include "engine/base/parallel.hpp"
#include "engine/records/game_file.hpp"
#include "engine/records/transcript.hpp"
#include "engine/search/search_pool.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

using Changes = std::vector<std::pair<std::string, std::string>>;

Session session_with(const Changes& changes, const std::shared_ptr<SearchPool>& pool = nullptr,
                     const FilePolicy& files = {}) {
    Session session({}, pool, files);
    for (const auto& [name, value] : changes) session.set(std::nullopt, name, value);
    return session;
}

Game example_after(std::size_t plies) {
    return parse_position(example_moves.substr(0, 2 * plies));
}

TEST_CASE("sessions that work at once on one small pool answer as each does alone") {
    const std::vector<Changes> callers{{{"depth", "5"}},
                                       {{"depth", "6"}, {"book", "off"}},
                                       {{"depth", "4"}, {"strategy", "pointy"}},
                                       {{"depth", "5"}, {"hash", "1"}},
                                       {{"level", "2"}},
                                       {{"strategy", "vega"}}};
    const auto answer_of = [](Session& session, std::size_t plies) {
        // The last position is solved on two threads. Its nodes vary, but its score does not.
        const bool is_last = plies == 50;
        if (is_last) session.set(std::nullopt, "threads", "2");
        session.new_game(example_after(plies), plies);
        if (is_last) return fmt::to_string(session.solve(ScoreKind::exact, {}).moves.at(0).score);
        const SearchResult result = session.choose(std::nullopt, {});
        return fmt::format("{} {} {}", to_string(result.moves.at(0).move), result.moves.at(0).score,
                           result.nodes);
    };
    const auto pool = std::make_shared<SearchPool>(2);
    std::deque<Session> sharing;
    for (const Changes& changes : callers) sharing.push_back(session_with(changes, pool));
    for (std::size_t plies = 2; plies <= 50; plies += 6) {
        std::vector<std::string> answers(callers.size());
        std::latch all_ready(std::ssize(callers));
        parallel_for(callers.size(), static_cast<int>(callers.size()),
                     [&](std::size_t caller, int /*thread*/) {
                         all_ready.arrive_and_wait();
                         answers[caller] = answer_of(sharing[caller], plies);
                     });
        for (std::size_t caller = 0; caller < callers.size(); ++caller) {
            Session alone = session_with(callers[caller]);
            CHECK(answers[caller] == answer_of(alone, plies));
        }
    }
}

TEST_CASE("a session keeps its table until another needs the search, and never sees the other's") {
    const auto pool = std::make_shared<SearchPool>(1);
    const Changes changes{{"depth", "8"}, {"book", "off"}};
    Session first = session_with(changes, pool);
    Session second = session_with(changes, pool);
    first.new_game(example_after(20));
    second.new_game(example_after(20));
    const std::uint64_t from_nothing = first.hint(1, {}).nodes;
    CHECK(first.hint(1, {}).nodes < from_nothing);
    CHECK(second.hint(1, {}).nodes == from_nothing);
    CHECK(first.hint(1, {}).nodes == from_nothing);
}

TEST_CASE("a pool never holds more searches than its capacity, and a failed job gives its own back") {
    const auto pool = std::make_shared<SearchPool>(2);
    std::deque<PooledSearch> users;
    std::set<const Search*> leased;
    for (int i = 0; i < 5; ++i) {
        users.emplace_back(pool, embedded_weights(Model::network), SearchResources{.hash_mebibytes = 1});
        // The third lease would wait for ever if the failed ones had kept their searches.
        CHECK_THROWS(users.back().lease([&](Search& search) {
            leased.insert(&search);
            throw Error("failed");
        }));
    }
    CHECK(leased.size() == 2);
}

TEST_CASE("a caller who may name no file can neither read nor write one") {
    const Scratch scratch;
    const std::string game = scratch.write("game", "f5");
    const std::string out = scratch.path("out");
    const Changes files{{"weights", project_file("engine/data/pointy.weights").string()},
                        {"book", project_file("engine/data/master.book").string()},
                        {"strategy", "Evolved:" + scratch.write("formula", "x+y")},
                        {"strategy", "squares:" + project_file("engine/data/squares.weights").string()}};
    std::vector<std::function<void(Session&)>> calls{
        [&](Session& session) { session.load(game, 1, Load::at_end); },
        [&](Session& session) { session.save_settings(out); },
        [&](Session& session) { session.save_board(out); },
        [&](Session& session) { session.save_game(out, format_named("ggf")); },
        [&](Session& session) { session.save_book(out); }};
    for (const auto& file : files)
        calls.emplace_back([&](Session& session) { session.set(Colour::white, file.first, file.second); });

    Session guest = session_with({{"weights", "embedded"}, {"book", "on"}, {"strategy", "formula:x"}});
    for (const auto& call : calls) CHECK_THROWS_WITH(call(guest), Contains("a file may not be named here"));
    CHECK_THROWS_WITH(guest.save_settings(std::nullopt), Contains("no settings file"));
    CHECK_THROWS_WITH(guest.save_book(std::nullopt), Contains("no book file"));
    CHECK_THROWS_WITH(guest.learn(), Contains("no book file"));
    CHECK_FALSE(std::filesystem::exists(out));

    Session user = session_with({}, nullptr, {.may_name_files = true});
    for (const auto& call : calls) {
        CHECK_NOTHROW(call(user));
        std::filesystem::remove(out);
    }
}

TEST_CASE("the own book is where the policy says, and one that the host names is read-only for a guest") {
    const Scratch scratch;
    const auto best_after_f5 = [](Session session) {
        session.set_up("f5");
        return to_string(session.book_moves().at(0).move);
    };
    const FilePolicy files{.own_book = scratch.path("own.book")};
    Session user = session_with({}, nullptr, files);
    user.set_up("f5f4");
    user.grade_position(5);
    user.save_book(std::nullopt);
    CHECK(best_after_f5(session_with({}, nullptr, files)) == "f4");
    CHECK(best_after_f5(session_with({})) != "f4");

    Settings hosted;
    apply_setting(hosted, std::nullopt, "book", scratch.path("own.book"));
    CHECK(best_after_f5(Session(hosted, nullptr, {})) == "f4");
    CHECK_THROWS_WITH(Session(hosted, nullptr, {}).save_book(std::nullopt), Contains("no book file"));
}

TEST_CASE("undo takes back one ply, or goes back to where a colour had a choice") {
    Session session = session_with({});
    session.set_up(std::string(forced_pass_game) + "a7");
    const std::size_t plies = session.game().played().size();
    session.undo();
    CHECK(session.game().played().size() == plies - 1);
    session.undo(Colour::white);
    CHECK(session.game().played().size() == plies - 4);
    session.redo(Colour::black);
    CHECK(session.game().played().size() == plies - 3);
}

}  // namespace
}  // namespace outflank::test
