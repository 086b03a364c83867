#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "engine/records/format.hpp"

/// The French federation's binary databases. A game refers by number to names in two files beside its own.
namespace outflank {

[[nodiscard]] bool looks_like_wthor(std::string_view bytes);
[[nodiscard]] GameSource open_wthor(LineReader& reader, const std::filesystem::path& path);

/// A file of players' names (`.JOU`) or of tournaments' (`.TRN`).
class WthorNames {
public:
    /// Loads the names in `file`, if that exists, so that they keep their numbers.
    WthorNames(std::filesystem::path file, std::size_t width);

    [[nodiscard]] bool has(std::size_t number) const { return number < names_.size(); }

    /// Returns an empty string for a number that has no name.
    [[nodiscard]] std::string name(std::size_t number) const;

    /// A new name is added, cut to fit. When the file is full it gets 0, which stands for no name.
    [[nodiscard]] std::uint16_t number_of(const std::string& name);

    /// Writes the file if it has new names, or if the games would otherwise be read with another list.
    void save() const;

private:
    std::filesystem::path file_;
    std::size_t width_;
    std::vector<std::string> names_;
    std::unordered_map<std::string, std::uint16_t> numbers_;
    bool is_modified_ = false;
};

/// Names are written to files with the same stem as the games' file, never to the federation's own lists.
class WthorWriter {
public:
    /// Without a path, no names are written.
    explicit WthorWriter(const std::optional<std::filesystem::path>& path);

    [[nodiscard]] std::string record(const Game& game);

    /// The header counts the games so far, so it is written last.
    [[nodiscard]] std::string header() const;

    void save_names() const;

private:
    std::optional<WthorNames> players_;
    std::optional<WthorNames> events_;
    std::uint32_t games_ = 0;
    std::string first_date_;
    std::uint16_t year_ = 0;
    int solved_empties_ = 0;
};

}  // namespace outflank
