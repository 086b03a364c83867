#include "engine/base/fingerprint.hpp"

#include <nlohmann/json.hpp>

#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

TEST_CASE("fingerprints are compared by name, and each difference is listed") {
    const Fingerprint stored{{"depth", "2"}, {"seed", "1"}, {"uneven", ""}};
    CHECK(stored.differences_from({{"uneven", ""}, {"seed", "1"}, {"depth", "2"}}).empty());
    CHECK(stored.differences_from({{"depth", "3"}, {"seed", "1"}, {"noise", "1"}}) ==
          "depth is 2, not 3; noise is unset, not 1; uneven is set, not unset");
    CHECK(Fingerprint::from_text(stored.text()).differences_from(stored).empty());
}

TEST_CASE(
    "a fingerprint with any value comes back from JSON, without brackets and still telling values apart") {
    for (const std::string& value : {std::string(500, 'x'), std::string("a]{b"), std::string("\xff\n")}) {
        const Fingerprint job{{"formula", value}};
        nlohmann::ordered_json object{{"other", 1}};
        job.write_json(object, "job.");
        const std::string text = object.dump();
        CHECK((text.size() < 60 && !has(text, "]")));
        const Fingerprint stored = Fingerprint::from_json(nlohmann::ordered_json::parse(text), "job.");
        CHECK(stored.differences_from(job).empty());
        CHECK(has(stored.differences_from({{"formula", value + '!'}}), "formula is"));
    }
}

}  // namespace
}  // namespace outflank::test
