#include "engine/records/csv.hpp"

#include <algorithm>

#include "engine/base/text.hpp"

namespace outflank {

std::vector<std::string> split_csv_row(std::string text, char separator,
                                       const std::function<std::string()>& next_line) {
    const auto skip_spaces = [&](std::size_t at) {
        return std::min(text.find_first_not_of(' ', at), text.size());
    };
    const auto ends_cell = [&](std::size_t at) { return at == text.size() || text[at] == separator; };
    std::vector<std::string> cells;
    if (skip_spaces(0) == text.size()) return cells;
    for (std::size_t at = 0; at <= text.size(); ++at) {
        at = skip_spaces(at);
        std::string cell;
        if (text[at] == '"') {
            for (++at; text[at] != '"' || !ends_cell(skip_spaces(at + 1)); ++at) {
                if (at == text.size()) text += '\n' + next_line();
                if (text[at] == '"' && text[at + 1] == '"') ++at;
                cell += text[at];
            }
            at = skip_spaces(at + 1);
        } else {
            while (!ends_cell(at)) cell += text[at++];
        }
        cells.emplace_back(trim(cell));
    }
    return cells;
}

}  // namespace outflank
