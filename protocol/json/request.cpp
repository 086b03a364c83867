#include "protocol/json/request.hpp"

#include <array>
#include <cmath>
#include <set>

#include <fmt/ranges.h>

#include "engine/base/text.hpp"
#include "engine/base/values.hpp"
#include "protocol/report/json.hpp"
#include "protocol/report/report.hpp"

namespace outflank {
namespace {

constexpr std::array<std::string_view, 5> operation_names{"hint", "move", "solve", "analyze", "legal"};

class TooLarge : public Error {
public:
    using Error::Error;
};

/// The library's own messages quote the text at any length, so they are not passed on.
json::Value parse_object(std::string_view text, std::optional<std::string>& repeated_name) {
    // The library would take a NUL for the end of the text.
    if (const std::size_t nul = text.find('\0'); nul != std::string_view::npos)
        throw Error("the request is not JSON: it goes wrong at byte {}", nul + 1);
    // Values are counted as the library finds them, so that a huge request is refused before it is built.
    std::set<std::pair<int, std::string>> names;
    std::size_t values = 0;
    using Event = json::Value::parse_event_t;
    const auto guard = [&](int depth, Event event, const json::Value& parsed) {
        if (event == Event::key) {
            const auto& name = parsed.get_ref<const std::string&>();
            if (!names.emplace(depth, name).second) repeated_name = name;
        } else if (event != Event::object_end && event != Event::array_end) {
            if (static_cast<std::size_t>(depth) > deepest_request_nesting)
                throw TooLarge("a request may be nested at most {} deep", deepest_request_nesting);
            if (++values > most_request_values)
                throw TooLarge("a request may hold at most {} values", most_request_values);
        }
        return true;
    };
    try {
        json::Value object = json::Value::parse(text, guard);
        if (!object.is_object()) throw Error("a request is a JSON object, not {}", excerpt(trim(text)));
        return object;
    } catch (const json::Value::parse_error& error) {
        throw Error("the request is not JSON: it goes wrong at byte {}", error.byte);
    } catch (const json::Value::out_of_range&) {
        throw Error("the request has a number that is too large");
    }
}

const std::string& string_in(const json::Value& value) {
    if (!value.is_string()) throw Error("a string is needed, not {}", excerpt(json::dump(value)));
    return value.get_ref<const std::string&>();
}

/// A value as it would be typed after a flag. Many languages write a million as `1000000.0`.
std::string typed_form(const json::Value& value) {
    if (value.is_string()) return string_in(value);
    if (value.is_boolean()) return value.get<bool>() ? "on" : "off";
    if (value.is_number_float()) {
        const auto number = value.get<double>();
        return number == std::trunc(number) ? fmt::format("{:.0f}", number) : fmt::format("{}", number);
    }
    if (value.is_number()) return value.dump();
    throw Error("a string, a number, true or false is needed, not {}", excerpt(json::dump(value)));
}

std::string id_in(const json::Value& value) {
    if (!value.is_string() && !value.is_number())
        throw Error("a string or a number is needed, not {}", excerpt(json::dump(value)));
    return json::dump(value);
}

void read_operation(JsonRequest& request, const json::Value& value) {
    const std::string& name = string_in(value);
    const auto* const found = std::ranges::find(operation_names, name);
    if (found != operation_names.end()) {
        request.query.operation = static_cast<Operation>(found - operation_names.begin());
    } else if (name == "cancel" || name == "version") {
        request.kind = name == "cancel" ? JsonRequest::Kind::cancel : JsonRequest::Kind::version;
    } else {
        throw Error("{} is unknown; there are {}, cancel and version", excerpt(name),
                    fmt::join(operation_names, ", "));
    }
}

void read_settings(JsonRequest& request, const json::Value& value) {
    if (!value.is_object()) throw Error("an object is needed, not {}", excerpt(json::dump(value)));
    for (const auto& item : value.items()) {
        const std::string_view name = find_setting(item.key()).name;
        request.query.settings.emplace_back(name, at_place(name, [&] { return typed_form(item.value()); }));
    }
}

struct RequestField {
    std::string_view name;
    void (*read)(JsonRequest& request, const json::Value& value);
};

/// The id is read first, so that any refusal can repeat it.
constexpr auto request_fields = std::to_array<RequestField>({
    {"id", [](JsonRequest& r, const json::Value& v) { r.id = id_in(v); }},
    {"op", read_operation},
    {"position", [](JsonRequest& r, const json::Value& v) { r.query.position = string_in(v); }},
    {"moves",
     [](JsonRequest& r, const json::Value& v) { r.query.move_count = parse_move_count(typed_form(v)); }},
    {"wld", [](JsonRequest& r, const json::Value& v) { r.query.is_wld = parse_switch(typed_form(v)); }},
    {"settings", read_settings},
    {"progress",
     [](JsonRequest& r, const json::Value& v) { r.wants_progress = parse_switch(typed_form(v)); }},
    {"target", [](JsonRequest& r, const json::Value& v) { r.target = id_in(v); }},
});

bool is_request_field(std::string_view name) {
    return std::ranges::find(request_fields, name, &RequestField::name) != request_fields.end();
}

void read_fields(JsonRequest& request, const json::Value& object,
                 const std::optional<std::string>& repeated_name) {
    for (const RequestField& field : request_fields) {
        const auto found = object.find(std::string(field.name));
        // Typed languages write null for a field that was left unset.
        if (found != object.end() && !found->is_null())
            at_place(field.name, [&] { field.read(request, *found); });
    }
    for (const auto& item : object.items()) {
        if (!is_request_field(item.key())) throw Error("unknown field {}", excerpt(item.key()));
    }
    if (repeated_name) throw Error("{} is given twice", excerpt(*repeated_name));
    const bool is_cancel = request.kind == JsonRequest::Kind::cancel;
    if (is_cancel && request.target.empty()) throw Error("target: cancel needs the id to cut short");
    if (!is_cancel && !request.target.empty()) throw Error("target: only cancel takes one");
    if (request.query.is_wld && request.query.operation != Operation::solve)
        throw Error("wld: only solve takes it");
}

}  // namespace

std::string_view to_string(Operation operation) {
    return operation_names.at(static_cast<std::size_t>(operation));
}

JsonRequest parse_request(std::string_view text) {
    JsonRequest request;
    try {
        std::optional<std::string> repeated_name;
        const json::Value object = parse_object(text, repeated_name);
        read_fields(request, object, repeated_name);
    } catch (const TooLarge& error) {
        request.refusal = error_reply("", error.what(), ReplyStatus::too_large);
    } catch (const Error& error) {
        request.refusal = error_reply(request.id, error.what());
    }
    return request;
}

JsonRequest request_from_parameters(Operation operation, const SettingChanges& parameters) {
    JsonRequest request;
    json::Value object{{"op", to_string(operation)}, {"settings", json::Value::object()}};
    std::optional<std::string> repeated_name;
    for (const auto& [name, value] : parameters) {
        json::Value& owner = is_request_field(name) ? object : object["settings"];
        if (!owner.emplace(name, value).second) repeated_name = name;
    }
    try {
        read_fields(request, object, repeated_name);
    } catch (const Error& error) {
        request.refusal = error_reply(request.id, error.what());
    }
    return request;
}

}  // namespace outflank
