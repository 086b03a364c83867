#include "engine/book/growth.hpp"
#include "engine/records/game_file.hpp"
#include "protocol/analysis/analysis_engine.hpp"
#include "protocol/settings/settings_file.hpp"
#include "protocol/workspace/saving.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

TEST_CASE("the player in the settings file still plays, and a request may name another adviser") {
    const Settings settings = parse_settings("level = 4");
    Workspace workspace(settings);
    workspace.session().generate(Colour::black, workspace.player(Colour::black));
    CHECK(workspace.session().last_choice().value().limits.depth == 1);
    CHECK(workspace.describe_adviser() == "master for about 1 s, with the book");
    workspace.set(std::nullopt, "depth", "3");
    CHECK(workspace.describe_adviser() == "master at depth 3, with the book");
    workspace.set(std::nullopt, "level", "2");
    CHECK(workspace.describe_adviser() == "master for about 1 s, with the book");

    const AnalysisEngine engine(settings, {});
    CHECK(engine.answer(engine.check({.settings = {{"level", "2"}}})).searcher == "master at depth 1");
}

TEST_CASE("a caller who may name no file can neither read nor write one") {
    const Scratch scratch;
    const std::string game = scratch.write("game", "f5");
    const std::string out = scratch.path("out");
    const SettingChanges files{
        {"weights", project_file("engine/data/pointy.weights").string()},
        {"book", project_file("engine/data/master.book").string()},
        {"strategy", "Evolved:" + scratch.write("formula", "x+y")},
        {"strategy", "squares:" + project_file("engine/data/squares.weights").string()}};
    constexpr Replace carefully = Replace::if_nothing_is_lost;
    std::vector<std::function<void(Workspace&)>> calls{
        [&](Workspace& workspace) { std::ignore = load_game(workspace, game, 1); },
        [&](Workspace& workspace) { save_settings(workspace, out, carefully); },
        [&](Workspace& workspace) { save_game(workspace, out, format_named("ggf"), Game(), carefully); },
        [&](Workspace& workspace) { save_book(workspace, out, carefully); }};
    for (const auto& file : files)
        calls.emplace_back(
            [&](Workspace& workspace) { workspace.set(Colour::white, file.first, file.second); });

    Workspace guest;
    guest.set(std::nullopt, "weights", "embedded");
    guest.set(std::nullopt, "book", "on");
    guest.set(std::nullopt, "strategy", "formula:x");
    for (const auto& call : calls) CHECK_THROWS_WITH(call(guest), Contains("a file may not be named here"));
    CHECK_THROWS_WITH(save_settings(guest, std::nullopt, carefully), Contains("no settings file"));
    CHECK_THROWS_WITH(save_book(guest, std::nullopt, carefully), Contains("no book file"));
    CHECK_THROWS_WITH(learn_current_game(guest), Contains("no book file"));
    CHECK_FALSE(std::filesystem::exists(out));

    Workspace user({}, {.may_name_files = true});
    for (const auto& call : calls) {
        CHECK_NOTHROW(call(user));
        std::filesystem::remove(out);
    }
}

TEST_CASE("the own book is where the policy says, and one that the host names is read-only for a guest") {
    const Scratch scratch;
    const auto best_after_f5 = [](Workspace& workspace) {
        workspace.set_up("f5");
        return to_string(workspace.hint(1).moves.at(0).move);
    };
    const FilePolicy files{.own_book = scratch.path("own.book")};
    Workspace user({}, files);
    CHECK(best_after_f5(user) != "f4");
    user.set_up("f5f4");
    user.book().edit(graded_entry(user.session().position(), 5));
    Workspace next_run({}, files);
    CHECK(best_after_f5(next_run) == "f4");
    Workspace stranger;
    CHECK(best_after_f5(stranger) != "f4");

    Settings hosted;
    apply_setting(hosted, std::nullopt, "book", scratch.path("own.book"));
    Workspace guest(hosted);
    CHECK(best_after_f5(guest) == "f4");
    CHECK_THROWS_WITH(save_book(guest, std::nullopt, Replace::by_force), Contains("no book file"));
}

}  // namespace
}  // namespace outflank::test
