#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/book/book.hpp"
#include "engine/game/position.hpp"
#include "engine/session/look.hpp"
#include "engine/strategy/strategy.hpp"

namespace outflank {

class Repertoire;

struct BookSettings {
    bool is_on = true;
    std::string file{};  ///< Empty stands for the user's own book.
    BookFile contents{};
};

/// Where a player's opening moves come from, ahead of its book and its search.
struct PracticeSettings {
    std::string repertoire_file{};
    std::shared_ptr<const Repertoire> repertoire{};
    std::optional<std::string> imitated{};  ///< A player of the database. Empty stands for all of them.
    std::string database{};                 ///< Empty stands for the user's own.
};

[[nodiscard]] std::filesystem::path database_file(const PracticeSettings& settings);

/// What only a game in the terminal reads.
struct TerminalSettings {
    std::optional<Colour> human = Colour::black;
    Seconds human_clock{30 * 60};
    Seconds move_pause{0.5};
    Look look{};
};

/// The settings of one colour, or of one player in a match.
struct PlayerSettings {
    StrategyOptions strategy{};
    Limits limits{};
    double noise = 0;
    bool is_from_level = false;  ///< Whether a level was chosen, whatever has been changed since.
    BookSettings book{};
    std::optional<BookRandomness> book_randomness{};
    double contempt = 0;
    std::string weights_file{};
    std::optional<std::uint64_t> seed{};
    bool ponder = false;
    PracticeSettings practice{};
    TerminalSettings terminal{};

    /// Whether its strategy or limits were set for this colour alone, and not along with the other's.
    bool is_own_colours = false;
};

using Settings = ByColour<PlayerSettings>;

/// Who reads a setting, or a part of the settings file. `play` reads the engine's too.
enum class Scope : std::uint8_t { engine, play };

/// A row of the one table that serves flags, the settings file, `set`, players and the help.
struct Setting {
    std::string_view name;
    std::string_view values;
    std::string_view help;
    void (*parse)(PlayerSettings& settings, std::string_view value);
    std::string (*show)(const PlayerSettings& settings);
    Scope scope = Scope::engine;

    /// Gives a value to the second colour without reading its file again.
    void (*share)(const PlayerSettings& from, PlayerSettings& to) = nullptr;

    /// Whether parsing this value would read a file.
    bool (*names_file)(std::string_view value) = [](std::string_view) { return false; };
};

[[nodiscard]] std::span<const Setting> setting_table();
[[nodiscard]] const Setting& find_setting(std::string_view name);

/// A refused value changes nothing.
void apply_setting(PlayerSettings& settings, std::string_view name, std::string_view value);

/// Without a colour, it applies to both.
void apply_setting(Settings& settings, std::optional<Colour> colour, std::string_view name,
                   std::string_view value);

/// The `seed` setting, or fresh entropy.
[[nodiscard]] std::uint64_t seed_or_entropy(std::optional<std::uint64_t> seed);

}  // namespace outflank
