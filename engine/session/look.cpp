#include "engine/session/look.hpp"

#include <array>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/base/values.hpp"

namespace outflank {
namespace {

constexpr auto named_paints = std::to_array<std::pair<std::string_view, Paint>>({
    {"black", Paint::black},
    {"blue", Paint{25}},
    {"brown", Paint{94}},
    {"cyan", Paint{37}},
    {"gray", Paint{244}},
    {"green", Paint::green},
    {"grey", Paint{244}},
    {"magenta", Paint{127}},
    {"olive", Paint::olive},
    {"orange", Paint{208}},
    {"red", Paint{160}},
    {"white", Paint::white},
    {"yellow", Paint{220}},
});

}  // namespace

Paint parse_paint(std::string_view text) {
    if (to_integer(text)) return static_cast<Paint>(parse_int(text, 0, UINT8_MAX));
    std::vector<std::string> names;
    for (const auto& [name, paint] : named_paints) {
        if (name == lower_case(text)) return paint;
        names.emplace_back(name);
    }
    throw Error("{} is not {} or a number from 0 to 255", excerpt(text), join(names, ", "));
}

std::string to_string(Paint paint) {
    for (const auto& [name, named] : named_paints) {
        if (named == paint) return std::string(name);
    }
    return std::to_string(static_cast<int>(paint));
}

}  // namespace outflank
