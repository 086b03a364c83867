#include "engine/book/negamax.hpp"

#include <algorithm>

namespace outflank {

ValueBounds negamax(const BookEntry& entry, const std::vector<Link>& links,
                    std::optional<ValueBounds> floor) {
    if (const auto marked = entry.marked_bounds()) return *marked;
    std::optional<ValueBounds> best = floor;
    const auto consider = [&](ValueBounds move) {
        best = best ? ValueBounds{std::max(best->low, move.low), std::max(best->high, move.high)} : move;
    };
    for (const Link& link : links) {
        if (link.target.is_live()) consider(link.bounds());
    }
    const std::optional<ValueBounds> spare = entry.spare_bounds();
    if (spare && (!best || !is_linked(entry.spare_move, links))) consider(*spare);
    return best.value_or(ValueBounds{});
}

}  // namespace outflank
