#include <array>

#include "engine/session/settings.hpp"
#include "protocol/commands/commands.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

std::string as_cell(std::string_view text) {
    std::string cell;
    for (const char c : text) cell += c == '|' ? "\\|" : std::string{c};
    return cell;
}

bool lacks_program_for(std::string_view example) {
    return std::ranges::any_of(std::array{"parallel", "curl"}, [&](const char* program) {
        return has(example, fmt::format("$ {} ", program)) &&
               shell(fmt::format("command -v {}", program)).status != 0;
    });
}

TEST_CASE("the reference has every setting and command as the tables give it") {
    const std::string page = read_file(project_file("docs/commands.md"));
    for (const Setting& setting : setting_table()) {
        const std::string row = fmt::format("| `{}` | `{}` | `{}` | {} |\n", setting.name,
                                            as_cell(setting.values), setting.show({}), setting.help);
        CHECK_MESSAGE(has(page, row), row);
    }
    for (const commands::Command& command : commands::all_commands()) {
        const std::string row =
            fmt::format("| `{}` | {} |\n", as_cell(commands::usage_of(command)), command.help);
        CHECK_MESSAGE(has(page, row), row);
    }
}

TEST_CASE("the manual's examples print what it says" * doctest::test_suite("slow")) {
    std::vector<std::filesystem::path> pages{project_file("README.md")};
    for (const auto& entry : std::filesystem::directory_iterator(project_file("docs")))
        pages.push_back(entry.path());
    int examples = 0;
    for (const auto& page : pages) {
        for (const std::string& block : blocks_in(page, "sh")) {
            if (lacks_program_for(block)) {
                MESSAGE("skipped, for want of a program: ", block);
                continue;
            }
            std::string script = "set -e\n";
            std::string expected;
            for (const std::string& line : lines_of(block)) {
                (line.starts_with("$ ") ? script : expected) +=
                    line.substr(line.starts_with("$ ") ? 2 : 0) + '\n';
            }
            CAPTURE(script);
            const Run run = shell(fmt::format("({}) | sed 's/ *$//'; exit ${{PIPESTATUS[0]}}", script));
            CHECK(run.status == 0);
            CHECK(run.out == expected);
            ++examples;
        }
    }
    CHECK(examples >= 8);
}

TEST_CASE("the manual's Python example gets its hints" * doctest::test_suite("slow") *
          doctest::skip(!std::filesystem::exists("/usr/bin/python3"))) {
    const Run run = shell("/usr/bin/python3 -", blocks_in(project_file("docs/commands.md"), "python").at(0));
    CHECK(run.err == "");
    CHECK(lines_of(run.out).size() == 2);
}

}  // namespace
}  // namespace outflank::test
