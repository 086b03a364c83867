#include "tests/fuzz/targets.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

std::string mutated(std::string text, Random& random) {
    for (int edits = random.between(1, 4); edits > 0 && !text.empty(); --edits) {
        const std::size_t place = random.below(text.size());
        const std::size_t length = 1 + random.below(std::size_t{8});
        switch (random.below(4)) {
            case 0: text[place] = static_cast<char>(random.below(256)); break;
            case 1: text.erase(place, length); break;
            case 2: text.insert(place, text.substr(random.below(text.size()), length)); break;
            default: text.resize(place + 1);
        }
    }
    return text;
}

TEST_CASE("every parser survives the cases that were kept from fuzzing, and random edits of them") {
    const Scratch scratch;
    const std::filesystem::path home = std::filesystem::current_path();
    std::filesystem::current_path(scratch.path(""));
    for (const FuzzTarget& target : fuzz_targets()) {
        for (const auto& entry :
             std::filesystem::directory_iterator(project_file("tests/data/fuzz") / target.name)) {
            CAPTURE(entry.path().string());
            const std::string input = read_file(entry.path());
            CHECK_NOTHROW(target.run(input));
            Random random(input.size());
            for (int i = 0; i < 40; ++i) CHECK_NOTHROW(target.run(mutated(input, random)));
        }
    }
    std::filesystem::current_path(home);
}

}  // namespace
}  // namespace outflank::test
