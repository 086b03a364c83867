#pragma once

#include <string>
#include <string_view>

/// Decides whether two spellings are the same player's name.
namespace outflank {

/// What every spelling of a name has in common: its words, normalised (NFKC), folded to one case and sorted.
/// The key is empty if the name is missing, or is a stand-in such as `???`.
[[nodiscard]] std::string name_key(std::string_view name);

/// Whether each word of the key `wanted` is in `key`, if only as part of a word.
[[nodiscard]] bool contains_words(std::string_view key, std::string_view wanted);

/// What WTHOR keeps of a name: its first 19 characters.
[[nodiscard]] std::string cut_name(std::string_view name);

/// Whether WTHOR may have cut this name short.
[[nodiscard]] bool may_be_cut(std::string_view name);

/// Whether `part` is missing, or is `whole` cut short.
[[nodiscard]] bool is_partial_name(std::string_view part, std::string_view whole);

}  // namespace outflank
