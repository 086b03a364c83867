#include "engine/book/imported_value.hpp"

#include "engine/book/negamax.hpp"

namespace outflank {
namespace {

/// True if the other engine's book had a move that was worth the value which it gave the position.
bool is_given_value_explained(const BookEntry& entry, const std::vector<Link>& links) {
    bool has_spare = entry.spare_move != Move::none;
    for (const Link& link : links) {
        if (link.target.origin == Origin::own) continue;
        const Score given = link.keeps_turn ? link.target.given_score() : -link.target.given_score();
        if (given >= entry.given_score()) return true;
        if (link.move == entry.spare_move) has_spare = false;
    }
    return has_spare && Score{entry.spare_score} >= entry.given_score();
}

}  // namespace

ValueBounds imported_value(BookEntry entry, std::vector<Link> links) {
    const Score limit = entry.given_score();
    const ValueBounds given = ValueBounds::exactly(limit);
    // A value that no move explains comes from a move that the other book does not name.
    const auto floor = is_given_value_explained(entry, links) ? std::nullopt : std::optional(given);

    // A move that is unchanged since the import counts for no more than the given value.
    for (Link& link : links) {
        BookEntry& target = link.target;
        const bool is_unchanged =
            target.origin != Origin::own && target.bounds().score() == target.given_score();
        if (is_unchanged && link.bounds().score() > limit)
            target.set_bounds(link.keeps_turn ? given : -given);
    }
    if (Score{entry.spare_score} > limit) {
        entry.spare_score = static_cast<std::int16_t>(limit.value);
        entry.is_proven = 0;
    }
    return negamax(entry, links, floor);
}

}  // namespace outflank
