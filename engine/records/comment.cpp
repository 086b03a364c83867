#include "engine/records/comment.hpp"

#include <array>

#include "engine/base/utf8.hpp"
#include "engine/records/format.hpp"

namespace outflank {

void add_comment(Game& game, std::string_view text) {
    text = trim(text);
    if (text.empty()) return;
    std::string& comment =
        game.plies().empty() ? game.info.comment : game.edit_commentary(game.plies().size() - 1).comment;
    for (const std::string_view line : split(text, '\n')) {
        if (!comment.empty()) comment += '\n';
        comment += trim(one_line(line));
    }
}

std::string score_comment(double score) {
    return fmt::format("{:+.2f}", score + 0.0);
}

std::optional<double> to_commented_score(std::string_view comment) {
    comment = trim(comment);
    const std::optional<double> score = to_modest_real(comment);
    return score && fmt::format("{:+.2f}", *score) == comment ? score : std::nullopt;
}

std::string_view glyph_symbol(std::string_view glyph) {
    constexpr auto symbols = std::to_array<std::string_view>({"!", "?", "!!", "??", "!?", "?!"});
    const bool has_symbol = glyph.size() == 2 && glyph[0] == '$' && glyph[1] >= '1' && glyph[1] <= '6';
    return has_symbol ? symbols[static_cast<std::size_t>(glyph[1] - '1')] : glyph;
}

}  // namespace outflank
