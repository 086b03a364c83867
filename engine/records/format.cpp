#include "engine/records/format.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/base/error.hpp"
#include "engine/base/utf8.hpp"
#include "engine/base/values.hpp"
#include "engine/records/folding.hpp"
#include "engine/records/transcript.hpp"

namespace outflank {
namespace {

constexpr double largest_number = 1e9;
constexpr auto division_names = std::to_array<std::string_view>({"lines", "paragraphs", "ends"});

}  // namespace

std::string_view to_string(Division division) {
    return division_names[static_cast<std::size_t>(division)];
}

Division parse_division(std::string_view text) {
    const auto* const found = std::ranges::find(division_names, lower_case(text));
    if (found == division_names.end()) throw Error("{} is not lines, paragraphs or ends", excerpt(text));
    return static_cast<Division>(found - division_names.begin());
}

void Notes::add(std::string_view text) const {
    if (on_note_) on_note_(fmt::format("{}: {}", file_, text));
}

void Notes::add_once(std::size_t line, std::string_view text) {
    if (is_new(text)) add(fmt::format("line {}: {}", line, text));
}

void refuse_stray_moves(std::string_view text) {
    if (text.size() < 4) return;
    for (const std::string_view line : split(text, '\n')) {
        const MoveLine found = scan_moves(fold_symbols(position_part(line)));
        if (found.has_pair) throw Error("{} holds moves, but is part of no game", excerpt(trim(line)));
    }
}

std::optional<std::string> Framing::take(LineReader& reader) const {
    for (std::string_view ahead = reader.peek(); !ahead.starts_with(opener); ahead = reader.peek()) {
        if (ahead.empty()) return std::nullopt;
        const std::string_view between = ahead.substr(0, ahead.find(opener));
        reader.skip(between.size());
        refuse_stray_moves(between);
    }
    for (std::size_t wanted = 4096;; wanted *= 4) {
        const std::string_view ahead = reader.peek(wanted);
        std::optional<std::size_t> size = measure(ahead);
        if (!size && ahead.size() < wanted) size = ahead.size();
        if (!size && ahead.size() < longest_line) continue;
        reader.skip(size.value_or(ahead.size()));
        if (!size) throw Error("the game is longer than {} bytes", longest_line);
        return as_utf8(ahead.substr(0, *size));
    }
}

bool looks_like_json(std::string_view text, std::string_view key) {
    text = trim(text);
    if (text.starts_with("(;") || text.starts_with("[Event ")) return false;
    if (text.starts_with('[')) text = trim(text.substr(1));
    // A brace may also open a comment in PGN, so an object after a title or a code fence must have the key.
    const std::size_t later = text.find("\n{");
    if (!text.starts_with('{') && later != std::string_view::npos &&
        text.find(key, later) != std::string_view::npos)
        text.remove_prefix(later + 1);
    return text.starts_with('{') && trim(text.substr(1)).starts_with('"');
}

std::optional<std::size_t> measure_object(std::string_view text) {
    int depth = 0;
    bool in_string = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '\\') {
            ++i;
        } else if (text[i] == '"') {
            in_string = !in_string;
        } else if (!in_string && text[i] == '{') {
            ++depth;
        } else if (!in_string && text[i] == '}' && --depth == 0) {
            return i + 1;
        }
    }
    return std::nullopt;
}

std::optional<double> to_modest_real(std::string_view text) {
    if (text.empty()) return std::nullopt;
    const std::optional<double> value = to_real(trim(text));
    if (!value || std::abs(*value) >= largest_number) return std::nullopt;
    return value;
}

int to_dealt_moves(std::string_view text) {
    return static_cast<int>(std::clamp<std::int64_t>(to_integer(trim(text)).value_or(0), 0, square_count));
}

int black_discs_for(double margin) {
    return std::clamp(static_cast<int>(std::lround((square_count + margin) / 2)), 0, square_count);
}

}  // namespace outflank
