#include "engine/records/drawing.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "engine/records/board_text.hpp"

namespace outflank {
namespace {

constexpr std::size_t row_length = 8;

/// `0` is accepted here, so that `take_board` can explain why it is ambiguous.
bool may_be_cell(char symbol) {
    return is_cell(symbol) || symbol == '0';
}

/// Between bars, a blank is an empty square, and brackets are a highlight.
std::optional<std::string> ruled_row(std::string_view line) {
    if (line.find('|') == std::string_view::npos) return std::nullopt;
    std::vector<std::string_view> fields = split(line, '|');
    if (fields.size() != row_length + 2) return std::nullopt;
    std::string cells;
    for (const std::string_view field : std::span(fields).subspan(1, row_length)) {
        const std::size_t first = field.find_first_not_of(" []()");
        cells += first == std::string_view::npos ? '-' : field[first];
    }
    return std::ranges::all_of(cells, may_be_cell) ? std::optional(cells) : std::nullopt;
}

/// Reads a row that is drawn as in Go, such as `+-+-X-O-+-+-+-+`. A `+` is an empty square.
std::optional<std::string> joined_row(std::string_view line) {
    constexpr std::size_t width = 2 * row_length - 1;
    if (!line.empty() && is_digit(line.front())) line = trim(line.substr(1));
    if (line.size() < width || (line.size() > width && !is_space(line[width]))) return std::nullopt;
    std::string cells;
    for (std::size_t i = 0; i < width; i += 2) {
        const bool is_joined = i == 0 || line[i - 1] == '-';
        if (!is_joined || line[i] == '-' || (line[i] != '+' && !may_be_cell(line[i]))) return std::nullopt;
        cells += line[i] == '+' ? '-' : line[i];
    }
    return cells;
}

std::optional<Colour> side_in_word(std::string_view word) {
    if (word.ends_with("'s")) word.remove_suffix(2);
    return word.size() == 1 ? disc_colour(word.front()) : to_colour(word);
}

}  // namespace

std::optional<std::string> drawn_row(std::string_view line) {
    if (auto cells = ruled_row(line)) return cells;
    line = trim(line);
    if (auto cells = joined_row(line)) return cells;
    const bool has_label = !line.empty() && line.front() >= '1' && line.front() <= '8';
    std::string cells;
    std::size_t used = has_label ? 1 : 0;
    for (; used < line.size() && cells.size() < row_length; ++used) {
        if (may_be_cell(line[used])) {
            cells += line[used];
        } else if (!is_space(line[used]) &&
                   std::string_view("|,:").find(line[used]) == std::string_view::npos) {
            return std::nullopt;
        }
    }
    const std::string_view rest = line.substr(used);
    const std::string_view remark = trim(rest.substr(std::min(rest.find_first_not_of(" |"), rest.size())));
    const bool ends_well =
        remark.empty() || (has_label && (remark.front() == line.front() || rest.starts_with("  ")));
    return cells.size() == row_length && ends_well ? std::optional(cells) : std::nullopt;
}

bool is_decoration(std::string_view line) {
    std::string letters;
    for (std::size_t i = 0; i < line.size() && letters.size() < row_length; ++i) {
        if (is_letter(line[i]) || is_digit(line[i])) letters += to_lower(line[i]);
    }
    if (!letters.empty()) return letters == "abcdefgh";
    const bool is_rule =
        line.find('+') != std::string_view::npos || line.find_first_of("-*@._") == std::string_view::npos;
    return is_rule && !drawn_row(line);
}

std::optional<Colour> named_mover(std::string_view line) {
    std::string text = lower_case(line);
    std::ranges::replace_if(
        text, [](char c) { return std::string_view(":,.()=>;").find(c) != std::string_view::npos; }, ' ');
    std::vector<std::string_view> words;
    for (std::string_view rest = text; !trim(rest).empty();) words.push_back(take_word(rest));
    if (words.size() == 1) return side_in_word(words.front());
    constexpr auto cues = std::to_array<std::string_view>(
        {"to", "turn", "moves", "plays", "move", "next", "mover", "player", "side"});
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (std::ranges::find(cues, words[i]) == cues.end()) continue;
        const std::string_view next = i + 1 < words.size() ? words[i + 1] : "";
        const bool names_before =
            words[i] == "to" ? next == "move" || next == "play" : words[i] == "turn" || next.empty();
        if (const auto side = i > 0 && names_before ? side_in_word(words[i - 1]) : std::nullopt) return side;
        if (const auto side = words[i] != "to" && i + 2 == words.size() ? side_in_word(next) : std::nullopt)
            return side;
    }
    return std::nullopt;
}

}  // namespace outflank
