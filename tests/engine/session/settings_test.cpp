#include "engine/records/transcript.hpp"
#include "engine/session/session.hpp"
#include "engine/session/settings_file.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

TEST_CASE("every setting takes back the value that it shows") {
    for (const Setting& setting : setting_table()) {
        PlayerSettings settings;
        apply_setting(settings, setting.name, setting.show({}));
        CHECK(setting.show(settings) == setting.show({}));
        // Any text is the name of a player, or of a file that is yet to be made.
        if (setting.name == "imitate" || setting.name == "database") continue;
        CHECK_THROWS_WITH(apply_setting(settings, setting.name, "?"),
                          Contains(std::string(setting.name).c_str()));
    }
}

TEST_CASE("settings for each colour come back from their file") {
    Settings settings;
    apply_setting(settings, std::nullopt, "move-time", "0.25");
    apply_setting(settings, Colour::black, "strategy", "vega");
    apply_setting(settings, Colour::white, "depth", "5");
    const std::string text = format_settings(settings);
    CHECK(text == "version = 1\nmove-time = 0.25\n\n[black]\nstrategy = vega\n\n[white]\ndepth = 5\n");
    CHECK(format_settings(parse_settings(text)) == text);
}

TEST_CASE("any settings come back from their file, and neither front end loses the other's") {
    constexpr auto changes =
        std::to_array<std::pair<std::string_view, std::string_view>>({{"level", "2"},
                                                                      {"level", "9"},
                                                                      {"level", "none"},
                                                                      {"depth", "9"},
                                                                      {"depth", "none"},
                                                                      {"strategy", "vega"},
                                                                      {"strategy", "formula:x+1"},
                                                                      {"book", "off"},
                                                                      {"book", "on"},
                                                                      {"noise", "3"},
                                                                      {"hash", "8"}});
    Random random(30);
    const auto random_settings = [&] {
        Settings settings;
        for (int i = random.below(5); i > 0; --i) {
            const auto& [name, value] = changes.at(random.below(changes.size()));
            apply_setting(
                settings,
                random.chance(0.5) ? std::optional(both_colours.at(random.below(2U))) : std::nullopt, name,
                value);
        }
        return settings;
    };
    const auto shown = [](const Settings& settings) {
        std::string text;
        for (const Setting& setting : setting_table())
            text += setting.show(settings.black) + ' ' + setting.show(settings.white) + ' ';
        return text;
    };
    for (int i = 0; i < 500; ++i) {
        const Settings engine = random_settings();
        const Settings play = random_settings();
        const std::string text = format_settings(engine, Scope::engine,
                                                 format_settings(play, Scope::play, format_settings(engine)));
        CAPTURE(text);
        REQUIRE(shown(parse_settings(text)) == shown(engine));
        REQUIRE(shown(parse_settings(text, Scope::play)) == shown(play));
    }
}

TEST_CASE("an engine that saves keeps a setting of play that stood above every section") {
    const std::string text = format_settings({}, Scope::engine, "play.depth = 7\n[play]\nnoise = 2\n");
    CHECK(parse_settings(text, Scope::play).black.limits.depth == 7);
    CHECK(parse_settings(text, Scope::play).black.noise == 2);
    CHECK_FALSE(parse_settings(text).black.limits.depth);
}

TEST_CASE("saving keeps every comment, with its setting if that is still there") {
    const std::string old_text =
        "# My settings\nversion = 1\n\n; deep enough\nDepth=9 # nine\nthreads = 2 # the laptop\n"
        "[White] # the second player\n# weaker\nnoise = 3\n# the end\n[play]\n# my side\nhuman = white\n";
    Settings settings = parse_settings(old_text);
    apply_setting(settings, std::nullopt, "depth", "5");
    apply_setting(settings, std::nullopt, "threads", "1");
    const std::string text = format_settings(settings, Scope::engine, old_text);
    CHECK(
        text ==
        "# My settings\nversion = 1\n; deep enough\ndepth = 5 # nine\n\n# threads = 2 # the laptop\n"
        "[white] # the second player\n# weaker\nnoise = 3\n# the end\n\n[play]\n# my side\nhuman = white\n");
    CHECK(format_settings(settings, Scope::engine, text) == text);
    CHECK(format_settings(parse_settings(text, Scope::play), Scope::play, text) == text);
}

TEST_CASE("a settings file may come from Windows, and its errors have a line") {
    CHECK(parse_settings("\xef\xbb\xbf; note\r\n[White]\r\nDepth=7 # seven\r\n[play]\r\ndepth=1\r\n")
              .white.limits.depth == 7);
    CHECK_THROWS_WITH(std::ignore = parse_settings("\ndepth = 99\n"), Contains("line 2: depth: '99'"));
    CHECK_THROWS_WITH(std::ignore = parse_settings("dept = 3\n"), Contains("line 1: unknown setting 'dept'"));
    CHECK_THROWS_WITH(std::ignore = parse_settings("depth\n"), Contains("line 1"));
    CHECK_THROWS_WITH(std::ignore = parse_settings("version = 2\n"), Contains("reads version 1"));
}

TEST_CASE("pondering spares the next search some of its work") {
    // One move would be luck: the opponent may not play what was expected.
    const auto nodes_of_next_moves = [](const char* ponder) {
        Session session({}, nullptr, {});
        session.set(std::nullopt, "depth", "14");
        session.set(std::nullopt, "ponder", ponder);
        session.set(std::nullopt, "book", "off");
        Session opponent({}, nullptr, {});
        opponent.set(std::nullopt, "depth", "15");
        opponent.set(std::nullopt, "book", "off");
        std::uint64_t nodes = 0;
        for (const std::size_t plies : {12U, 16U, 20U, 24U}) {
            session.new_game(parse_position(example_moves.substr(0, 2 * plies)));
            session.generate(Colour::black, {});
            session.ponder({});
            opponent.new_game(session.game());
            session.play(Colour::white, {.move = opponent.generate(Colour::white, {})});
            nodes += session.choose(std::nullopt, {}).nodes;
        }
        return nodes;
    };
    CHECK(nodes_of_next_moves("on") < nodes_of_next_moves("off") * 2 / 3);
}

}  // namespace
}  // namespace outflank::test
