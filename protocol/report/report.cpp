#include "protocol/report/report.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/ranges.h>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/base/values.hpp"

namespace outflank {

std::string format_score(double score) {
    const long long hundredths = std::llround(score * 100);
    if (hundredths % 100 == 0) return std::to_string(hundredths / 100);
    return fmt::format("{:.2f}", static_cast<double>(hundredths) / 100);
}

std::string list_moves(const std::vector<Move>& moves, std::string (*spell)(Move)) {
    std::vector<std::string> words(moves.size());
    std::ranges::transform(moves, words.begin(), spell);
    return fmt::format("{}", fmt::join(words, " "));
}

std::vector<std::string> variation_of(const RatedMove& rated) {
    std::vector<std::string> moves{to_string(rated.move)};
    for (const Move move : rated.pv) moves.push_back(to_string(move));
    return moves;
}

std::string format_moves(const SearchResult& result) {
    std::vector<std::string> lines;
    lines.reserve(result.moves.size());
    for (const RatedMove& rated : result.moves) {
        lines.push_back(fmt::format("{} {} {} {} {}", to_string(rated.move), format_score(rated.score),
                                    to_string(rated.kind), rated.depth, join(variation_of(rated), " ")));
    }
    return join(lines, "\n");
}

std::string describe_values(std::string_view searcher, const std::vector<RatedMove>& values) {
    const std::string text = fmt::format("values by {}", searcher);
    return values.empty() ? text : fmt::format("{}; the best is from depth {}", text, values.front().depth);
}

int parse_move_count(std::string_view text) {
    return lower_case(text) == "all" ? all_moves : parse_int(text, 1, 1000);
}

std::string_view program_version() {
    return OUTFLANK_VERSION;
}

}  // namespace outflank
