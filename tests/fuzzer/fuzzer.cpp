#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/targets.hpp"

/// libFuzzer's entry. `scripts/fuzz` names the target in the environment.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using outflank::test::FuzzTarget;
    static const FuzzTarget& target = []() -> const FuzzTarget& {
        const char* const name = std::getenv("OUTFLANK_FUZZ_TARGET");
        const auto targets = outflank::test::fuzz_targets();
        const auto found =
            std::ranges::find(targets, std::string_view(name != nullptr ? name : ""), &FuzzTarget::name);
        if (found == targets.end()) std::abort();
        return *found;
    }();
    target.run({reinterpret_cast<const char*>(data), size});
    return 0;
}
