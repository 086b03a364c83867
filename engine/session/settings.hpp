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
    bool has_chosen_threads = false;  ///< Otherwise a command may take every core.
    bool is_from_level = false;       ///< Whether a level was chosen, whatever has been changed since.
    BookSettings book{};
    std::optional<BookRandomness> book_randomness{};
    double contempt = 0;
    std::string weights_file{};
    std::optional<std::uint64_t> seed{};
    bool ponder = false;
    PracticeSettings practice{};
    TerminalSettings terminal{};

    /// A bit for each row of `setting_table` whose value is for the engine's own moves, and not for advice.
    std::uint64_t opponent_only = 0;
};

using Settings = ByColour<PlayerSettings>;

/// Who reads a setting, or a part of the settings file. `play` reads the engine's too.
enum class Scope : std::uint8_t { engine, play };

/// The kinds of command that take settings. A value may hold several, joined with `|`.
enum class Use : std::uint16_t {
    none = 0,
    engine = 1 << 0,  ///< The engine loop, and the client for GGS.
    play = 1 << 1,
    serve = 1 << 2,
    match = 1 << 3,
    hint = 1 << 4,
    solve = 1 << 5,
    analyze = 1 << 6,
    drill = 1 << 7,
    bench = 1 << 8,
    database = 1 << 9,
};

[[nodiscard]] constexpr Use operator|(Use left, Use right) {
    return static_cast<Use>(static_cast<unsigned>(left) | static_cast<unsigned>(right));
}

[[nodiscard]] constexpr bool overlap(Use left, Use right) {
    return (static_cast<unsigned>(left) & static_cast<unsigned>(right)) != 0;
}

/// The commands in which the engine chooses moves of its own.
constexpr Use playing_uses = Use::engine | Use::play | Use::serve | Use::match;

/// Whom a value of a setting such as `depth` is meant for.
enum class Audience : std::uint8_t {
    everyone,  ///< It holds for hints and analysis too.
    opponent   ///< It holds only for the engine's own moves.
};

/// A row of the one table that serves flags, the settings file, `set`, players and the help.
struct Setting {
    std::string_view name;
    std::string_view values;
    std::string_view help;
    Use uses;  ///< The commands that read it. No other takes it as a flag.
    void (*parse)(PlayerSettings& settings, std::string_view value);
    std::string (*show)(const PlayerSettings& settings);

    /// Gives a value to the second colour without reading its file again.
    void (*share)(const PlayerSettings& from, PlayerSettings& to) = nullptr;

    /// Whether parsing this value would read a file.
    bool (*names_file)(std::string_view value) = [](std::string_view) { return false; };

    /// Only the terminal reads the settings that the engine loop does not.
    Scope scope = overlap(uses, Use::engine) ? Scope::engine : Scope::play;
};

[[nodiscard]] std::span<const Setting> setting_table();
[[nodiscard]] const Setting& find_setting(std::string_view name);

/// A refused value changes nothing.
void apply_setting(PlayerSettings& settings, std::string_view name, std::string_view value,
                   Audience audience = Audience::everyone);

/// Without a colour, it applies to both.
void apply_setting(Settings& settings, std::optional<Colour> colour, std::string_view name,
                   std::string_view value, Audience audience = Audience::everyone);

/// The player that gives advice in `player`'s place. Whatever was set only for the opponent has its default.
[[nodiscard]] PlayerSettings as_adviser(const PlayerSettings& player);

/// The `seed` setting, or fresh entropy.
[[nodiscard]] std::uint64_t seed_or_entropy(std::optional<std::uint64_t> seed);

}  // namespace outflank
