#include "tests/support/conversation.hpp"

namespace outflank::test {
namespace {

Deadline patient_deadline() {
    return std::chrono::steady_clock::now() + Seconds{120};
}

}  // namespace

Conversation::Conversation(std::string_view flags)
    : engine_({.words = {"sh", "-c",
                         fmt::format("XDG_CONFIG_HOME='{0}' XDG_DATA_HOME='{0}' exec '{1}' {2} 2>&1",
                                     home_.path(""), program_under_test().string(), flags)}},
              {}) {}

void Conversation::send(std::string_view line) {
    REQUIRE(engine_.write(std::string(line) + '\n', patient_deadline()) == ChildProcess::Status::ok);
}

std::string Conversation::read() {
    std::string line;
    REQUIRE(engine_.read_line(line, patient_deadline()) == ChildProcess::Status::ok);
    return line;
}

std::vector<std::string> Conversation::read_until(std::string_view last) {
    std::vector<std::string> lines{read()};
    while (!lines.back().starts_with(last)) lines.push_back(read());
    return lines;
}

std::vector<std::string> dialogue(std::string_view name) {
    return lines_of(read_file(project_file(fmt::format("tests/data/dialogues/{}.txt", name))));
}

}  // namespace outflank::test
