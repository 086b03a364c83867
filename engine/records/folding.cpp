#include "engine/records/folding.hpp"

#include <algorithm>
#include <array>

#include "engine/base/utf8.hpp"

namespace outflank {
namespace {

struct Fold {
    std::u32string_view characters;
    std::string_view plain;
};

constexpr auto folds = std::to_array<Fold>({
    {U"\u25cf\u26ab\u25a0\u2b24\u00d7\u2715", "X"},              // filled discs, crosses
    {U"\u25cb\u26aa\u25ef\u3007", "O"},                          // hollow discs
    {U"\u00b7\u30fb\u2022\U0001f7e9\U0001f7e2", "."},            // dots, green squares
    {U"\u2010\u2011\u2012\u2013\u2212\u2500\u30fc\u2014", "-"},  // dashes
    {U"\u2501\u2550", "-"},
    {U"\u2502\u2503\u2551\u2506\u250a", "|"},
    {U"\u00a0\u2002\u2003\u2009\u202f\u3000\u2192\u2026\u3001\u3002\u201c\u201d\u2018\u2019",
     " "},                              // spaces, marks
    {U"\ufeff\ufe0f\ufe0e\u200b", ""},  // what has no width
    {U"\u9ed2", " black "},
    {U"\u767d", " white "},
    {U"\u756a", " to move "},
    {U"\u30d1", " pa"},  // the two signs of "pass"
    {U"\u30b9", "ss "},
});

}  // namespace

std::string fold_symbols(std::string_view text) {
    if (is_ascii(text)) return std::string(text);
    const std::string sound = as_utf8(text);
    std::string folded;
    for (std::string_view rest = sound; !rest.empty();) {
        const auto [character, size] = first_character(rest);
        const auto* const fold = std::ranges::find_if(folds, [c = character](const Fold& each) {
            return each.characters.find(c) != std::u32string_view::npos;
        });
        constexpr char32_t full_width_offset = 0xfee0;
        if (character > full_width_offset + ' ' && character <= full_width_offset + '~') {
            folded += static_cast<char>(character - full_width_offset);
        } else if (fold == folds.end() && character >= U'\u2500' && character <= U'\u256c') {
            folded += '+';  // The rest of the box-drawing characters are corners and crossings.
        } else {
            folded += fold != folds.end() ? fold->plain : rest.substr(0, size);
        }
        rest.remove_prefix(size);
    }
    return folded;
}

}  // namespace outflank
