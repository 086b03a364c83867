#include "protocol/settings/terminal_settings.hpp"

#include <array>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/base/values.hpp"

namespace outflank {
namespace {

constexpr auto named_colours = std::to_array<std::pair<std::string_view, TerminalColour>>({
    {"black", TerminalColour::black},
    {"blue", TerminalColour{25}},
    {"brown", TerminalColour{94}},
    {"cyan", TerminalColour{37}},
    {"gray", TerminalColour{244}},
    {"green", TerminalColour::green},
    {"grey", TerminalColour{244}},
    {"magenta", TerminalColour{127}},
    {"olive", TerminalColour::olive},
    {"orange", TerminalColour{208}},
    {"red", TerminalColour{160}},
    {"white", TerminalColour::white},
    {"yellow", TerminalColour{220}},
});

}  // namespace

TerminalColour parse_terminal_colour(std::string_view text) {
    if (to_integer(text)) return static_cast<TerminalColour>(parse_int(text, 0, UINT8_MAX));
    std::vector<std::string> names;
    for (const auto& [name, colour] : named_colours) {
        if (name == lower_case(text)) return colour;
        names.emplace_back(name);
    }
    throw Error("{} is not {} or a number from 0 to 255", excerpt(text), join(names, ", "));
}

std::string to_string(TerminalColour colour) {
    for (const auto& [name, named] : named_colours) {
        if (named == colour) return std::string(name);
    }
    return std::to_string(static_cast<int>(colour));
}

}  // namespace outflank
