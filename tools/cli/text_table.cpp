#include "tools/cli/text_table.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/utf8.hpp"

namespace outflank::cli {
namespace {

/// The columns that text takes in a terminal. fmt knows the wide characters, and its padding shows its count.
std::size_t width_on_screen(std::string_view text) {
    if (is_ascii(text)) return text.size();
    const std::size_t padding = fmt::formatted_size("{:<{}}", text, text.size()) - text.size();
    return text.size() - padding;
}

}  // namespace

std::string format_text_table(std::span<const TableRow> rows, std::string_view alignments) {
    constexpr std::size_t widest_column = 60;
    std::vector<std::size_t> widths(alignments.size());
    for (const TableRow& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::size_t width = width_on_screen(row[i]);
            if (width <= widest_column) widths.at(i) = std::max(widths.at(i), width);
        }
    }
    std::string text;
    for (const TableRow& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::size_t padding = widths.at(i) - std::min(widths.at(i), width_on_screen(row[i]));
            const std::size_t before = alignments[i] == '>' ? padding : 0;
            text.append(before, ' ').append(row[i]).append(padding - before + 2, ' ');
        }
        while (text.ends_with(' ')) text.pop_back();
        text += '\n';
    }
    return text;
}

}  // namespace outflank::cli
