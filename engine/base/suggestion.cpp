#include "engine/base/suggestion.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/text.hpp"

namespace outflank {
namespace {

/// The fewest insertions, deletions, substitutions and swaps of neighbours that turn one text into the other.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector distance(from.size() + 1, std::vector<std::size_t>(to.size() + 1));
    for (std::size_t i = 0; i <= from.size(); ++i) {
        for (std::size_t j = 0; j <= to.size(); ++j) {
            std::size_t& edits = distance[i][j];
            edits = i + j;
            if (i == 0 || j == 0) continue;
            edits = std::min({distance[i - 1][j] + 1, distance[i][j - 1] + 1,
                              distance[i - 1][j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
                edits = std::min(edits, distance[i - 2][j - 2] + 1);
        }
    }
    return distance.back().back();
}

}  // namespace

std::string suggest_name(std::string_view typed, const std::vector<std::string>& names) {
    const std::string word = lower_case(typed);
    std::string suggestion;
    std::size_t fewest_edits = SIZE_MAX;
    for (const std::string& name : names) {
        // The caller may be a stranger, whose long text must cost nothing.
        if (word.size() > 2 * name.size()) continue;
        const std::size_t edits = edit_distance(word, lower_case(name));
        const bool is_slip = 3 * edits <= std::max(word.size(), name.size());
        const bool is_abbreviation = word.size() >= 3 && name.starts_with(word);
        if (edits >= fewest_edits || (!is_slip && !is_abbreviation)) continue;
        fewest_edits = edits;
        suggestion = fmt::format("; did you mean '{}'?", name);
    }
    return suggestion;
}

}  // namespace outflank
