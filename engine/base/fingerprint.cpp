#include "engine/base/fingerprint.hpp"

#include <map>
#include <optional>

#include <nlohmann/json.hpp>

#include "engine/base/content_hash.hpp"
#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/base/utf8.hpp"

namespace outflank {
namespace {

/// The form in which a value is stored and compared. It fits in a message, and in a tag of any game format.
std::string shortened(const std::string& value) {
    constexpr std::size_t longest = 40;
    const bool is_plain = value.find_first_of("[]{}") == std::string::npos && one_line(value) == value;
    return is_plain && value.size() <= longest ? value : hash_of(value);
}

}  // namespace

void Fingerprint::include(const Fingerprint& part, std::string_view prefix) {
    for (const Field& field : part.fields_) add(std::string(prefix) + field.name, field.value);
}

std::string Fingerprint::differences_from(const Fingerprint& other) const {
    struct Values {
        std::optional<std::string> ours;
        std::optional<std::string> theirs;
    };
    std::map<std::string, Values> by_name;
    for (const Field& field : fields_) by_name[field.name].ours = shortened(field.value);
    for (const Field& field : other.fields_) by_name[field.name].theirs = shortened(field.value);
    const auto shown = [](const std::optional<std::string>& value) {
        return value == "" ? "set" : value.value_or("unset");
    };
    std::vector<std::string> differences;
    for (const auto& [name, values] : by_name) {
        if (values.ours == values.theirs) continue;
        differences.push_back(
            fmt::format("{} is {}, not {}", shortened(name), shown(values.ours), shown(values.theirs)));
    }
    return join(differences, "; ");
}

std::string Fingerprint::text() const {
    std::vector<std::string> parts;
    parts.reserve(fields_.size());
    for (const Field& field : fields_)
        parts.push_back(field.value.empty() ? field.name : field.name + ' ' + field.value);
    return join(parts, ", ");
}

Fingerprint Fingerprint::from_text(std::string_view text) {
    Fingerprint fingerprint;
    for (const std::string_view part : split(text, ',')) {
        const std::string_view field = trim(part);
        const std::string_view name = field.substr(0, field.find(' '));
        fingerprint.add(std::string(name), std::string(trim(field.substr(name.size()))));
    }
    return fingerprint;
}

void Fingerprint::write_json(nlohmann::ordered_json& object, std::string_view prefix) const {
    for (const Field& field : fields_) object[std::string(prefix) + field.name] = shortened(field.value);
}

Fingerprint Fingerprint::from_json(const nlohmann::ordered_json& object, std::string_view prefix) {
    Fingerprint fingerprint;
    for (const auto& member : object.items()) {
        if (!member.key().starts_with(prefix)) continue;
        if (!member.value().is_string()) throw Error("{} is not a string", excerpt(member.key()));
        fingerprint.add(member.key().substr(prefix.size()), member.value().get<std::string>());
    }
    return fingerprint;
}

}  // namespace outflank
