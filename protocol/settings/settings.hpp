#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "engine/base/fingerprint.hpp"
#include "engine/query/searcher.hpp"
#include "engine/storage/file_policy.hpp"
#include "protocol/settings/terminal_settings.hpp"

namespace outflank {

/// The value of every setting. There are three kinds: the process's, a player's and the terminal's.
struct Settings {
    Resources process{};
    ByColour<Player> players{};
    TerminalSettings terminal{};

    /// A bit for each row of `setting_table` whose value is for the engine's own moves, and not for advice.
    ByColour<std::uint64_t> opponent_only{};

    /// The seed of whatever belongs to neither colour, such as the choice of an opening.
    [[nodiscard]] std::optional<std::uint64_t> seed() const { return players.black.seed; }
};

/// The places that take settings. A value may hold several, joined with `|`.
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
    request = 1 << 10,         ///< One JSON request, or one call of a library.
    outside_engine = 1 << 11,  ///< Another program in a match, to which the referee sends the value.
};

[[nodiscard]] constexpr Use operator|(Use left, Use right) {
    return static_cast<Use>(static_cast<unsigned>(left) | static_cast<unsigned>(right));
}

[[nodiscard]] constexpr bool overlap(Use left, Use right) {
    return (static_cast<unsigned>(left) & static_cast<unsigned>(right)) != 0;
}

/// The commands in which the engine chooses moves of its own.
constexpr Use playing_uses = Use::engine | Use::play | Use::serve | Use::match;

/// Whom a value is meant for. A weak opponent must not make the hints and the analysis weak too.
enum class Audience : std::uint8_t { everyone, opponent };

/// How a setting bears on the engine's strength as an opponent.
enum class Strength : std::uint8_t {
    none,           ///< Its value always holds for advice too, as that of `threads` does.
    style,          ///< Its value may be for the opponent only.
    part_of_level,  ///< The same, and a level sets it.
    level
};

/// Reads and writes one setting in its kind of values: Resources, Player or TerminalSettings.
template <class Values>
struct SettingField {
    void (*parse)(Values& values, std::string_view text);
    std::string (*show)(const Values& values);

    /// Copies the value. It is given where parsing the value a second time would read a file again.
    void (*copy)(const Values& from, Values& to) = nullptr;
};

/// A row of the one table that serves flags, the settings file, `set`, requests, match players and the help.
struct Setting {
    std::string_view name;
    std::string_view values;
    std::string_view help;
    Use uses;  ///< The places that read it. All others refuse it.
    std::variant<SettingField<Resources>, SettingField<Player>, SettingField<TerminalSettings>> field;
    Strength strength = Strength::none;

    /// The commands in which a value for both colours is for the opponent only.
    Use opponent_only_in = Use::play;

    /// Whether a value is the name of a file. It is null if no value is.
    bool (*is_file)(std::string_view value) = nullptr;

    /// What the data behind the value adds to a player's fingerprint.
    Fingerprint (*fingerprint)(const Player& player, const DatabaseAccess& database) = nullptr;

    bool restarts_random_numbers = false;
    /// The words that the shell completes, besides those in `values`.
    std::vector<std::string> (*choices)() = nullptr;

    [[nodiscard]] bool is_for_player() const { return std::holds_alternative<SettingField<Player>>(field); }
    [[nodiscard]] bool names_file(std::string_view value) const {
        return is_file != nullptr && is_file(value);
    }

    // The colour matters only to a player's setting.
    [[nodiscard]] std::string show(const Settings& settings, Colour colour = Colour::black) const;
    void copy(const Settings& from, Colour from_colour, Settings& to, Colour to_colour) const;
};

[[nodiscard]] std::span<const Setting> setting_table();

/// An unknown name is an Error.
[[nodiscard]] const Setting& find_setting(std::string_view name);

/// Without a colour, a player's setting changes for both. A refused value changes nothing.
void apply_setting(Settings& settings, std::optional<Colour> colour, std::string_view name,
                   std::string_view value, Audience audience = Audience::everyone);

/// Whom a flag or a `set` command is meant for, in a command of the kind `use`.
[[nodiscard]] Audience audience_of(const Setting& setting, std::optional<Colour> colour, Use use,
                                   const Settings& settings);

/// The players that give hints and analysis. Whatever was set for the opponent only has its default.
[[nodiscard]] ByColour<Player> advisers(const Settings& settings);

/// The files that these settings came from or name. No output may replace them.
[[nodiscard]] std::vector<std::filesystem::path> files_in_use(const Settings& settings,
                                                              const FilePolicy& files);

/// Reads the user's own book from `own_book`, for each player or adviser that has not named another.
[[nodiscard]] Settings with_own_book(Settings settings, const std::filesystem::path& own_book);

}  // namespace outflank
