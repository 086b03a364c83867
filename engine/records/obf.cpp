#include "engine/records/obf.hpp"

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/base/values.hpp"

namespace outflank {

std::optional<Discs> WrittenAnswers::score_of(Move move) const {
    const auto found = by_move.find(move);
    return found == by_move.end() ? std::nullopt : std::optional(found->second);
}

WrittenAnswers parse_answers(std::string_view line) {
    WrittenAnswers answers;
    const std::vector<std::string_view> fields = split(line.substr(0, line.find('%')), ';');
    for (std::size_t i = 1; i < fields.size(); ++i) {
        const std::vector<std::string_view> parts = split(fields[i], ':');
        const auto number = to_integer(trim(parts.back()));
        // Some files end each line with a dummy of -127.
        if (!number || *number < -best_result.value || *number > best_result.value) continue;
        const Discs score{static_cast<int>(*number)};
        const std::optional<Move> move = to_move(trim(parts.front()));
        if (move) answers.by_move[*move] = score;
        if (move || parts.size() == 1) answers.best = std::max(answers.best.value_or(score), score);
    }
    return answers;
}

}  // namespace outflank
