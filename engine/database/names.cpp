#include "engine/database/names.hpp"

#include <algorithm>

#include <unicode/normalizer2.h>
#include <unicode/unistr.h>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/base/utf8.hpp"

namespace outflank {
namespace {

constexpr int wthor_name_length = 19;

icu::UnicodeString folded(std::string_view name) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* const normaliser = icu::Normalizer2::getNFKCCasefoldInstance(status);
    if (status > U_ZERO_ERROR) throw Error("cannot normalise a name: {}", u_errorName(status));
    return normaliser->normalize(icu::UnicodeString::fromUTF8(one_line(name)), status);
}

}  // namespace

std::string name_key(std::string_view name) {
    std::string text;
    // Word processors curl an apostrophe.
    folded(name).findAndReplace(icu::UnicodeString(u'\u2019'), icu::UnicodeString(u'\'')).toUTF8String(text);
    if (text.find_first_not_of("?- ") == std::string::npos) return "";
    // GGF turns square brackets into round ones.
    std::ranges::replace_if(
        text, [](char c) { return std::string_view(",()[]").find(c) != std::string_view::npos; }, ' ');
    std::vector<std::string> words;
    for (std::string_view rest = trim(text); !rest.empty();) words.emplace_back(take_word(rest));
    std::ranges::sort(words);
    return join(words, " ");
}

bool contains_words(std::string_view key, std::string_view wanted) {
    return std::ranges::all_of(
        split(wanted, ' '), [&](std::string_view word) { return key.find(word) != std::string_view::npos; });
}

std::string cut_name(std::string_view name) {
    std::string cut;
    return icu::UnicodeString::fromUTF8(name).tempSubString(0, wthor_name_length).toUTF8String(cut);
}

bool may_be_cut(std::string_view name) {
    // A space at the end of what was left has been trimmed.
    const int length = icu::UnicodeString::fromUTF8(name).length();
    return length == wthor_name_length || length == wthor_name_length - 1;
}

bool is_partial_name(std::string_view part, std::string_view whole) {
    const std::string key = name_key(part);
    return key != name_key(whole) && (key.empty() || key == name_key(cut_name(whole)));
}

}  // namespace outflank
