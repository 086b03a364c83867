#include "engine/base/bytes.hpp"
#include "engine/base/parallel.hpp"
#include "engine/base/shard.hpp"
#include "engine/base/values.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

TEST_CASE("numbers are read whole, or refused with their range") {
    CHECK(parse_int("+12", 1, 60) == 12);
    CHECK(to_real("1,50") == 1.5);
    CHECK(to_real("4.0E-4") == 4e-4);
    for (const char* bad : {"", "0", "61", "3x", "1.5", "+-3", "99999999999999999999"}) {
        CHECK_THROWS_WITH(std::ignore = parse_int(bad, 1, 60), Contains("from 1 to 60"));
    }
    CHECK_FALSE(to_real("nan"));
    CHECK_FALSE(to_real("inf"));
    CHECK_THROWS(std::ignore = parse_shard("3/2"));
}

TEST_CASE("double quotes hold a word together") {
    CHECK(split_words(R"( a "b c"d  "" )") == std::vector<std::string>{"a", "b cd", ""});
    CHECK_THROWS_WITH(std::ignore = split_words("a \"b"), Contains("not closed"));
}

TEST_CASE("an envelope notices any changed or missing byte") {
    constexpr Envelope envelope{.magic = "OFSAMPLE", .version = 1, .description = "sample"};
    const std::string file = envelope.seal("body");
    CHECK(envelope.open(file) == "body");
    for (std::size_t i = 0; i < file.size(); ++i) {
        std::string damaged = file;
        damaged[i] ^= 1;
        CHECK_THROWS_AS(std::ignore = envelope.open(damaged), Error);
        CHECK_THROWS_AS(std::ignore = envelope.open(file.substr(0, i)), Error);
    }
}

TEST_CASE("parallel_for does each item once, and passes on a failure") {
    std::vector<int> visits(1000);
    parallel_for(visits.size(), 4, [&](std::size_t item, int /*thread*/) { ++visits[item]; });
    CHECK(visits == std::vector<int>(1000, 1));
    const auto fail = [](std::size_t item, int /*thread*/) {
        if (item == 5) throw Error("five");
    };
    CHECK_THROWS_WITH(parallel_for(10, 4, fail), "five");
}

}  // namespace
}  // namespace outflank::test
