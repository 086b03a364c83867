#include "protocol/settings/settings.hpp"

#include <type_traits>

#include "engine/base/suggestion.hpp"
#include "engine/storage/user_book.hpp"
#include "engine/strategy/registry.hpp"

namespace outflank {
namespace {

/// The part of `settings` that a field of this kind reads and writes.
template <class Values, class AllSettings>
auto& values_for(const SettingField<Values>& /*field*/, AllSettings& settings,
                 [[maybe_unused]] Colour colour) {
    if constexpr (std::is_same_v<Values, Player>) {
        return settings.players[colour];
    } else if constexpr (std::is_same_v<Values, Resources>) {
        return settings.process;
    } else {
        return settings.terminal;
    }
}

std::uint64_t row_bit(const Setting& setting) {
    return std::uint64_t{1} << (&setting - setting_table().data());
}

/// The bits of `Settings::opponent_only` that a new value of this setting decides.
std::uint64_t rows_set_by(const Setting& setting) {
    if (setting.strength == Strength::none) return 0;
    if (setting.strength != Strength::level) return row_bit(setting);
    std::uint64_t rows = 0;
    for (const Setting& part : setting_table()) {
        if (part.strength == Strength::part_of_level) rows |= row_bit(part);
    }
    return rows;
}

}  // namespace

std::string Setting::show(const Settings& settings, Colour colour) const {
    return std::visit([&](const auto& own) { return own.show(values_for(own, settings, colour)); }, field);
}

void Setting::copy(const Settings& from, Colour from_colour, Settings& to, Colour to_colour) const {
    const auto copy_field = [&](const auto& own) {
        const auto& source = values_for(own, from, from_colour);
        auto& target = values_for(own, to, to_colour);
        if (own.copy != nullptr) return own.copy(source, target);
        own.parse(target, own.show(source));
    };
    std::visit(copy_field, field);
}

const Setting& find_setting(std::string_view name) {
    const std::string wanted = lower_case(name);
    for (const Setting& setting : setting_table()) {
        if (setting.name == wanted) return setting;
    }
    throw Error("unknown setting {}{}", excerpt(name), suggest_name(name, setting_table(), &Setting::name));
}

void apply_setting(Settings& settings, std::optional<Colour> colour, std::string_view name,
                   std::string_view value, Audience audience) {
    const Setting& setting = find_setting(name);
    if (value.empty()) throw Error("{}: give a value ({})", setting.name, setting.values);
    const auto parse_field = [&](const auto& field) {
        auto& first = values_for(field, settings, colour.value_or(Colour::black));
        field.parse(first, value);
        if (colour || !setting.is_for_player()) return;
        auto& second = values_for(field, settings, Colour::white);
        if (field.copy != nullptr) return field.copy(first, second);
        field.parse(second, value);
    };
    at_place(setting.name, [&] { std::visit(parse_field, setting.field); });
    const std::uint64_t rows = rows_set_by(setting);
    for (const Colour each : both_colours) {
        if (colour.value_or(each) != each) continue;
        settings.opponent_only[each] &= ~rows;
        if (audience == Audience::opponent) settings.opponent_only[each] |= rows;
    }
}

Audience audience_of(const Setting& setting, std::optional<Colour> colour, Use use,
                     const Settings& settings) {
    // In the terminal game, a value for the human's own colour chooses the adviser.
    const bool is_for_opponent = colour && overlap(use, Use::play)
                                     ? settings.terminal.human.value_or(*colour) != *colour
                                     : overlap(setting.opponent_only_in, use);
    return is_for_opponent ? Audience::opponent : Audience::everyone;
}

ByColour<Player> advisers(const Settings& settings) {
    const Settings defaults;
    Settings reset{.players = settings.players};
    for (const Colour colour : both_colours) {
        for (const Setting& setting : setting_table()) {
            if ((settings.opponent_only[colour] & row_bit(setting)) != 0)
                setting.copy(defaults, colour, reset, colour);
        }
        const Player& player = settings.players[colour];
        Player& adviser = reset.players[colour];
        // The user's own book is still the file that they named.
        adviser.book.file = player.book.file;
        adviser.book.contents = player.book.contents;
        // Weights for pointy are of no use to master.
        if (player.strategy.name == "pointy" && adviser.strategy.name != "pointy") {
            adviser.strategy.weights = nullptr;
            adviser.weights_file.clear();
        }
    }
    return std::move(reset.players);
}

std::vector<std::filesystem::path> files_in_use(const Settings& settings, const FilePolicy& files) {
    std::vector<std::filesystem::path> paths{files.settings_file};
    if (settings.process.database.look_up != nullptr) paths.push_back(settings.process.database.path());
    for (const Colour colour : both_colours) {
        const Player& player = settings.players[colour];
        paths.push_back(book_file(player.book, files));
        paths.emplace_back(player.weights_file);
        paths.emplace_back(player.practice.repertoire_file);
        const std::string& strategy = player.strategy.name;
        if (strategy_names_file(strategy)) paths.emplace_back(strategy.substr(strategy.find(':') + 1));
    }
    return paths;
}

Settings with_own_book(Settings settings, const std::filesystem::path& own_book) {
    const ByColour<Player> advising = advisers(settings);
    std::optional<BookFile> contents;
    for (const Colour colour : both_colours) {
        BookSettings& book = settings.players[colour].book;
        if (!book.file.empty() || (!book.is_on && !advising[colour].book.is_on)) continue;
        if (!contents) contents = BookFile::load_if_there(own_book);
        book.contents = *contents;
    }
    return settings;
}

}  // namespace outflank
