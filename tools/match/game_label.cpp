#include "tools/match/game_label.hpp"

#include <algorithm>
#include <type_traits>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "protocol/report/json.hpp"
#include "tools/match/older_versions.hpp"

namespace outflank {
namespace {

constexpr std::string_view label_version = "4";
constexpr std::string_view fingerprint_prefix = "job.";
constexpr std::uint64_t most_numbered_games = std::uint64_t{1} << 50;

/// True if the label is of version 1, 2 or 3. A version later than ours is an Error.
bool is_older_label(std::string_view text) {
    text.remove_prefix(match_heading.size());
    const std::string_view version = text.substr(0, text.find_first_of("; "));
    if (version == "1" || version == "2" || version == "3") return true;
    if (version == label_version) return false;
    throw Error("the match file has version {}, and this release reads versions up to {}", excerpt(version),
                label_version);
}

/// A label's JSON object, with accessors that name a missing or invalid member.
class LabelFields {
public:
    explicit LabelFields(std::string_view label)
        : object_(is_older_label(label)
                      ? upgraded_label(label)
                      : json::Value::parse(label.substr(match_heading.size() + label_version.size()), nullptr,
                                           false)) {
        if (!object_.is_object()) throw Error("the PC tag has no proper JSON object");
    }

    [[nodiscard]] const json::Value& object() const { return object_; }

    /// A member that is absent counts as empty.
    [[nodiscard]] std::string text(const std::string& name) const {
        if (!object_.contains(name)) return "";
        return member(name, [](const json::Value& value) { return value.is_string(); }).get<std::string>();
    }

    template <class Number>
    [[nodiscard]] Number number(const std::string& name, Number least, Number most) const {
        const auto is_valid = [&](const json::Value& value) {
            return (std::is_integral_v<Number> ? value.is_number_unsigned() : value.is_number()) &&
                   value.get<Number>() >= least && value.get<Number>() <= most;
        };
        return member(name, is_valid).template get<Number>();
    }

    [[nodiscard]] MatchId match() const {
        if (text("id").empty()) throw Error("the PC tag has no proper 'id'");
        return {.job = text("id"), .seed = number<std::uint64_t>("seed", 0, UINT64_MAX)};
    }

private:
    template <class IsValid>
    [[nodiscard]] const json::Value& member(const std::string& name, IsValid is_valid) const {
        const auto found = object_.find(name);
        if (found == object_.end() || !is_valid(*found)) throw Error("the PC tag has no proper '{}'", name);
        return *found;
    }

    json::Value object_;
};

std::string side_member(Colour colour, std::string_view name) {
    return fmt::format("{}-{}", to_string(colour), name);
}

}  // namespace

std::string format_label(const GameLabel& label) {
    // The id and the seed come first, so that a torn label still names its match.
    json::Value object{{"id", label.match.job},
                       {"seed", label.match.seed},
                       {"pairings", label.pairings},
                       {"games", label.games_each},
                       {"game", label.number + 1}};
    for (const Colour colour : both_colours) {
        const std::size_t seat = colour_of_seat(0, label.number) == colour ? 0 : 1;
        object[side_member(colour, "cpu")] = json::fixed(label.cpu_time[colour].count(), 6);
        object[side_member(colour, "id")] = label.players[seat].id;
        if (label.players[seat].depends_on_release) object[side_member(colour, "depends-on-release")] = true;
        if (!label.programs[seat].empty()) object[side_member(colour, "program")] = label.programs[seat];
    }
    label.fingerprint.write_json(object, fingerprint_prefix);
    if (const std::optional<Penalty>& penalty = label.penalty) {
        object["forfeit"] = to_string(penalty->loser);
        object["fault"] = to_string(penalty->forfeit.fault);
        object["detail"] = penalty->forfeit.detail;
    }
    return fmt::format("{}{} {}", match_heading, label_version, json::dump(object));
}

GameLabel parse_label(std::string_view text) {
    const LabelFields fields(text);
    GameLabel label{.match = fields.match(),
                    .number = fields.number<std::uint64_t>("game", 1, most_numbered_games) - 1,
                    .games_each = fields.number<std::uint64_t>("games", 0, most_numbered_games),
                    .pairings = fields.number<std::uint64_t>("pairings", 1, most_numbered_games),
                    .fingerprint = Fingerprint::from_json(fields.object(), fingerprint_prefix)};
    for (std::size_t seat = 0; seat < 2; ++seat) {
        const Colour colour = colour_of_seat(seat, label.number);
        label.cpu_time[colour] = Seconds(fields.number(side_member(colour, "cpu"), 0.0, 1e12));
        label.players[seat] = {
            .id = fields.text(side_member(colour, "id")),
            .depends_on_release = fields.object().contains(side_member(colour, "depends-on-release"))};
        label.programs[seat] = fields.text(side_member(colour, "program"));
    }
    if (fields.object().contains("forfeit")) {
        const std::optional<Colour> loser = to_colour(fields.text("forfeit"));
        const auto* const fault = std::ranges::find(fault_names, fields.text("fault"));
        if (!loser || fault == fault_names.end()) throw Error("the PC tag has no proper 'forfeit'");
        label.penalty =
            Penalty{.loser = *loser, .forfeit = {static_cast<Fault>(fault - fault_names.begin()), ""}};
    }
    return label;
}

std::optional<MatchId> match_of_torn_label(std::string_view text) {
    if (text.size() <= match_heading.size()) return std::nullopt;
    if (is_older_label(text)) {
        if (std::ranges::count(text, ';') < 3) return std::nullopt;
        return LabelFields(text).match();
    }
    const std::vector<std::string_view> members = split(text, ',');
    if (members.size() < 3) return std::nullopt;
    return LabelFields(fmt::format("{},{}}}", members[0], members[1])).match();
}

}  // namespace outflank
