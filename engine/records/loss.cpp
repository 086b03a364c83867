#include "engine/records/loss.hpp"

#include <algorithm>
#include <cmath>

#include "engine/records/comment.hpp"
#include "engine/records/format.hpp"

namespace outflank {
namespace {

using Loss = std::optional<std::string_view>;

constexpr std::string_view lost_moves = "moves";

/// Formats change white space and brackets, so those do not count.
std::string bare_text(std::string_view text) {
    std::string bare(text);
    std::erase_if(bare, [](char c) {
        return is_space(c) || std::string_view("()[]{}").find(c) != std::string_view::npos;
    });
    return bare;
}

bool holds_text(std::string_view whole, std::string_view part) {
    return part.empty() || bare_text(whole).find(bare_text(part)) != std::string::npos;
}

/// A ply of a game or of a variation, or the place after its last.
struct LinePlace {
    const Game* line;
    std::size_t ply;

    [[nodiscard]] bool is_end() const { return ply >= line->plies().size(); }
    [[nodiscard]] const Ply& here() const { return line->plies()[ply]; }
    [[nodiscard]] const Commentary& commentary() const { return line->commentary(ply); }
    [[nodiscard]] LinePlace next() const { return {line, ply + 1}; }
};

Loss lost_of_ply(LinePlace old, LinePlace now) {
    if (!holds_text(now.commentary().comment, old.commentary().comment)) return "comments";
    for (const std::string& glyph : old.commentary().glyphs) {
        const std::vector<std::string>& kept = now.commentary().glyphs;
        if (std::ranges::find(kept, glyph_symbol(glyph), glyph_symbol) == kept.end()) return "comments";
    }
    // Some formats leave passes out, and the score and time of a pass do not matter.
    if (old.here().move == Move::pass) return std::nullopt;
    constexpr double rounding = 0.0051;
    const std::optional<double>& score = now.here().score;
    if (old.here().score && (!score || std::abs(*score - *old.here().score) > rounding)) return "values";
    return old.here().time && !now.here().time ? Loss("move times") : std::nullopt;
}

/// Compares all that follows two places in the same position. A line may have become a variation.
Loss lost_from(LinePlace old, LinePlace now, Symmetry symmetry) {
    if (old.is_end()) return std::nullopt;
    if (now.is_end()) {
        const bool is_last_pass =
            old.here().move == Move::pass && old.next().is_end() && old.commentary().empty();
        return is_last_pass ? std::nullopt : Loss(lost_moves);
    }
    for (const Game& variation : old.commentary().variations) {
        const auto has_comment = [&](const Game& each) {
            return holds_text(each.info.comment, variation.info.comment);
        };
        if (lost_from({&variation, 0}, now, symmetry)) return "variations";
        if (!variation.info.comment.empty() && std::ranges::none_of(now.commentary().variations, has_comment))
            return "comments";
    }
    const auto lost_along = [&](LinePlace line) -> Loss {
        if (line.here().move != symmetry(old.here().move)) return lost_moves;
        const Loss later = lost_from(old.next(), line.next(), symmetry);
        return later ? later : lost_of_ply(old, line);
    };
    const Loss loss = lost_along(now);
    const auto holds_all = [&](const Game& variation) { return !lost_along({&variation, 0}); };
    return loss && std::ranges::any_of(now.commentary().variations, holds_all) ? std::nullopt : loss;
}

bool holds_date(const std::string& now, const std::string& old) {
    const Date was(old);
    const Date is(now);
    if (was.parts.empty() || was.is_partly_read) return holds_text(now, old);
    return join(is.parts, "-").starts_with(join(was.parts, "-")) && (was.time.empty() || was.time == is.time);
}

Loss lost_of_details(const GameInfo& old, const GameInfo& now) {
    for (const Colour colour : both_colours) {
        if (!holds_text(now.names[colour], old.names[colour])) return "players";
        if (old.ratings[colour] && !now.ratings[colour]) return "ratings";
        if (old.time_controls[colour] && !now.time_controls[colour]) return "clocks";
    }
    // GGF and WTHOR have one field for the event and the place.
    const std::string where = now.event + now.place;
    if (!holds_text(where, old.event) || !holds_text(where, old.place)) return "event";
    if (!holds_date(now.date, old.date)) return "date";
    if (!holds_text(now.comment, old.comment)) return "comments";
    for (const Detail& tag : old.tags) {
        const auto holds_tag = [&](const Detail& each) {
            return each.name == tag.name && holds_text(each.text, tag.text);
        };
        if (std::ranges::none_of(now.tags, holds_tag)) return "tags";
    }
    if (old.komi != 0 && std::abs(old.komi - now.komi) > 1e-3) return "komi";
    return old.unread.empty() ? std::nullopt : Loss("details that were not understood");
}

/// True if `now` keeps the result of `old`. A game that has been continued may have any result.
bool holds_result(const Game& now, const Game& old) {
    if (now.last_position().board.empty_count() < old.last_position().board.empty_count() || !old.result())
        return true;
    if (!now.result() || now.info.ending != old.info.ending) return false;
    return black_discs_for(*now.result()) == black_discs_for(*old.result());
}

}  // namespace

std::optional<std::string_view> what_is_lost(const Game& old, const Game& replacement) {
    Loss loss = lost_moves;
    // `old` may start later, as a saved board does.
    for (std::size_t ply = 0; ply <= replacement.plies().size() && loss; ++ply) {
        const Position& position = replacement.position_before(ply);
        if (position.board.empty_count() != old.start().board.empty_count()) continue;
        for (const Symmetry& symmetry : symmetries) {
            if (!loss || position != Position{symmetry(old.start().board), old.start().mover}) continue;
            const Loss found = lost_from({&old, 0}, {&replacement, ply}, symmetry);
            if (found != lost_moves) loss = found;
        }
    }
    if (!loss) loss = lost_of_details(old.info, replacement.info);
    return loss || holds_result(replacement, old) ? loss : "result";
}

}  // namespace outflank
