#include "protocol/settings/fingerprint.hpp"
#include "protocol/settings/settings_file.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

TEST_CASE("every setting takes back the value that it shows") {
    for (const Setting& setting : setting_table()) {
        Settings settings;
        apply_setting(settings, std::nullopt, setting.name, setting.show({}));
        CHECK(setting.show(settings) == setting.show({}));
        // Any text is the name of a player, or of a file that is yet to be made.
        if (setting.name == "imitate" || setting.name == "database") continue;
        CHECK_THROWS_WITH(apply_setting(settings, std::nullopt, setting.name, "?"),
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
            text += setting.show(settings, Colour::black) + ' ' + setting.show(settings, Colour::white) + ' ';
        return text;
    };
    for (int i = 0; i < 500; ++i) {
        const Settings engine = random_settings();
        const Settings play = random_settings();
        const std::string text =
            format_settings(engine, Use::engine, format_settings(play, Use::play, format_settings(engine)));
        CAPTURE(text);
        REQUIRE(shown(parse_settings(text)) == shown(engine));
        REQUIRE(shown(parse_settings(text, Use::play)) == shown(play));
    }
}

TEST_CASE("an engine that saves keeps a setting of play that stood above every section") {
    const std::string text = format_settings({}, Use::engine, "play.depth = 7\n[play]\nnoise = 2\n");
    CHECK(parse_settings(text, Use::play).players.black.limits.depth == 7);
    CHECK(parse_settings(text, Use::play).players.black.noise == 2);
    CHECK_FALSE(parse_settings(text).players.black.limits.depth);
}

TEST_CASE("saving keeps every comment, with its setting if that is still there") {
    const std::string old_text =
        "# My settings\nversion = 1\n\n; deep enough\nDepth=9 # nine\nthreads = 2 # the laptop\n"
        "[White] # the second player\n# weaker\nnoise = 3\n# the end\n[play]\n# my side\nhuman = white\n";
    Settings settings = parse_settings(old_text);
    apply_setting(settings, std::nullopt, "depth", "5");
    apply_setting(settings, std::nullopt, "threads", "1");
    const std::string text = format_settings(settings, Use::engine, old_text);
    CHECK(
        text ==
        "# My settings\nversion = 1\n; deep enough\ndepth = 5 # nine\n\n# threads = 2 # the laptop\n"
        "[white] # the second player\n# weaker\nnoise = 3\n# the end\n\n[play]\n# my side\nhuman = white\n");
    CHECK(format_settings(settings, Use::engine, text) == text);
    CHECK(format_settings(parse_settings(text, Use::play), Use::play, text) == text);
}

TEST_CASE("a settings file may come from Windows, and its errors have a line") {
    CHECK(parse_settings("\xef\xbb\xbf; note\r\n[White]\r\nDepth=7 # seven\r\n[play]\r\ndepth=1\r\n")
              .players.white.limits.depth == 7);
    CHECK_THROWS_WITH(std::ignore = parse_settings("\ndepth = 99\n"), Contains("line 2: depth: '99'"));
    CHECK_THROWS_WITH(std::ignore = parse_settings("dept = 3\n"), Contains("line 1: unknown setting 'dept'"));
    CHECK_THROWS_WITH(std::ignore = parse_settings("depth\n"), Contains("line 1"));
    CHECK_THROWS_WITH(std::ignore = parse_settings("version = 2\n"), Contains("reads version 1"));
}

TEST_CASE("a level differs from its depth set by hand, in its fingerprint and in a saved file") {
    Settings level;
    apply_setting(level, std::nullopt, "level", "6");
    const Settings by_hand = parse_settings("depth = 2\nexact-empties = 12\nwld-empties = 0");
    const Fingerprint of_level = fingerprint_of(level.players.black, Use::match);
    CHECK(
        has(of_level.differences_from(fingerprint_of(by_hand.players.black, Use::match)), "wipe-out-plies"));
    CHECK(parse_settings(format_settings(by_hand)).players.black.limits.wipe_out_plies == 0);
    apply_setting(level, std::nullopt, "noise", "1");
    CHECK(parse_settings(format_settings(level)).players.black.limits.wipe_out_plies == 6);
}

TEST_CASE("the process has one hash size, whichever colour an older file gave it to") {
    const Settings settings = parse_settings("[white]\nhash = 8\n");
    CHECK(settings.process.hash_mebibytes == 8);
    CHECK(format_settings(settings) == "version = 1\nhash = 8\n");
}

TEST_CASE("an engine that saves keeps a terminal's setting that stood above every section") {
    const std::string old_text = "human = white\n";
    const std::string text = format_settings(parse_settings(old_text), Use::engine, old_text);
    CHECK(parse_settings(text, Use::play).terminal.human == Colour::white);
}

TEST_CASE("only a command that plays moves opens the repertoire of the settings file") {
    const std::string text = "repertoire = no-such-file\n";
    for (const Use use : {Use::hint, Use::solve, Use::analyze, Use::drill, Use::database})
        CHECK_NOTHROW(std::ignore = parse_settings(text, use));
    CHECK_THROWS_WITH(std::ignore = parse_settings(text, Use::engine), Contains("no-such-file"));
}

}  // namespace
}  // namespace outflank::test
