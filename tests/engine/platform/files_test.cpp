#include <thread>

#include <sys/stat.h>

#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

namespace fs = std::filesystem;

std::ptrdiff_t entries_in(const Scratch& scratch) {
    return std::distance(fs::directory_iterator(scratch.path("")), {});
}

TEST_CASE("saving goes through a link, and a failure names the file and leaves no draft") {
    const Scratch scratch;
    fs::create_symlink("target", scratch.path("link"));
    for (const char* contents : {"made", "replaced"}) {
        save_file(scratch.path("link"), contents);
        CHECK(read_file(scratch.path("target")) == contents);
    }
    CHECK_THROWS_WITH(save_file(scratch.path("absent/file"), "x"), Contains("absent/file"));
    CHECK_THROWS_WITH(save_file("/dev/full", "x"), Contains("No space"));
    CHECK(entries_in(scratch) == 2);
}

TEST_CASE("an output is known for an input under any of its names") {
    const Scratch scratch;
    const std::string input = scratch.write("input", "games");
    fs::create_symlink(input, scratch.path("soft"));
    fs::create_hard_link(input, scratch.path("hard"));
    fs::create_directory_symlink(".", scratch.path("here"));
    for (const char* name : {"input", "soft", "hard", "here/./input"})
        CHECK_THROWS_WITH(check_output(scratch.path(name), {"absent", input}), Contains("is also an input"));
    CHECK_NOTHROW(check_output(scratch.write("copy", "games"), {input}));
    CHECK_NOTHROW(check_output("/dev/null", {"/dev/null"}));
    CHECK(read_file(input) == "games");
}

TEST_CASE("an output that cannot be written is found out, and the check leaves nothing") {
    const Scratch scratch;
    CHECK_THROWS_WITH(check_output(scratch.path("no/such")), Contains("no/such: No such file"));
    CHECK_THROWS_WITH(check_output(scratch.path("")), Contains("Is a directory"));
    CHECK_THROWS_WITH(check_output(scratch.path(std::string(300, 'x'))), Contains("too long"));
    CHECK_THROWS_WITH(check_output(""), Contains("empty"));
    check_output(scratch.path("new"));
    CHECK(entries_in(scratch) == 0);
    // Opening this would wait for a reader.
    REQUIRE(::mkfifo(scratch.path("pipe").c_str(), 0600) == 0);
    CHECK_NOTHROW(check_output(scratch.path("pipe")));
}

TEST_CASE("the next save clears a dead writer's draft, but not a live one's or a user's file") {
    const Scratch scratch;
    const std::string users = scratch.write(".outflank-my-notes.tmp", "mine");
    FileDraft live(scratch.path("slow"));
    live.append("in time");
    const fs::path dead = scratch.path(".outflank-0badf00d.tmp");
    File(dead, File::Mode::create).append("half");
    save_file(scratch.path("other"), "x");
    CHECK_FALSE(exists(dead));
    live.commit();
    CHECK(read_file(scratch.path("slow")) == "in time");
    CHECK(read_file(users) == "mine");
}

TEST_CASE("writers who reach one file through links in other folders lose no change") {
    const Scratch scratch;
    const Scratch elsewhere;
    const std::string real = scratch.write("file", "");
    fs::create_symlink(real, elsewhere.path("link"));
    const auto add_marks = [](const std::string& path) {
        for (int i = 0; i < 20; ++i) {
            const ReplacementLock lock(path);
            save_file(path, read_file(path) + 'x');
        }
    };
    {
        const std::jthread other(add_marks, elsewhere.path("link"));
        add_marks(real);
    }
    CHECK(read_file(real) == std::string(40, 'x'));
}

TEST_CASE("a folder, a share of it, or a file has one writer by any name, and its lock leaves nothing") {
    const Scratch scratch;
    const Scratch elsewhere;
    fs::create_directory_symlink(scratch.path(""), elsewhere.path("folder"));
    fs::create_symlink(scratch.path("file"), elsewhere.path("link"));
    {
        const auto first = WriterLock::on_folder(scratch.path(""), {.number = 1, .count = 2});
        const auto second = WriterLock::on_folder(scratch.path(""), {.number = 2, .count = 2});
        const auto device = WriterLock::on_file("/dev/null");
        CHECK_NOTHROW(std::ignore = WriterLock::on_file("/dev/null"));
        const auto file = WriterLock::on_file(scratch.path("file"));
        CHECK_THROWS_WITH(
            std::ignore = WriterLock::on_folder(elsewhere.path("folder"), {.number = 2, .count = 2}),
            Contains("folder: another process is writing"));
        CHECK_THROWS_WITH(std::ignore = WriterLock::on_file(elsewhere.path("link")),
                          Contains("another process"));
    }
    CHECK(entries_in(scratch) == 0);
}

}  // namespace
}  // namespace outflank::test
