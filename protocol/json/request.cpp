#include "protocol/json/request.hpp"

#include <algorithm>
#include <set>

#include <fmt/ranges.h>

#include "engine/base/text.hpp"
#include "protocol/json/request_fields.hpp"

namespace outflank {
namespace {

class TooLarge : public Error {
public:
    using Error::Error;
};

/// The library's own messages quote the text at any length, so they are not passed on.
json::Value parse_within_limits(std::string_view text, std::optional<std::string>& repeated_name) {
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
        return json::Value::parse(text, guard);
    } catch (const json::Value::parse_error& error) {
        throw Error("the request is not JSON: it goes wrong at byte {}", error.byte);
    } catch (const json::Value::out_of_range&) {
        throw Error("the request has a number that is too large");
    }
}

const RequestField* find_request_field(std::string_view name) {
    const std::span<const RequestField> fields = request_fields();
    const auto found = std::ranges::find(fields, name, &RequestField::name);
    return found == fields.end() ? nullptr : &*found;
}

/// Says which operations take the field, as in `only solve takes it`.
std::string describe_takers(const RequestField& field) {
    if (field.ops.size() == 1) return fmt::format("only {} takes it", field.ops.front());
    return fmt::format("this field is for {} and {}", fmt::join(field.ops.begin(), field.ops.end() - 1, ", "),
                       field.ops.back());
}

void read_fields(JsonRequest& request, const json::Value& object,
                 const std::optional<std::string>& repeated_name) {
    for (const RequestField& field : request_fields()) {
        const auto found = object.find(std::string(field.name));
        // Typed languages write null for a field that was left unset.
        if (found == object.end() || found->is_null()) continue;
        at_place(field.name, [&] {
            if (field.is_refused_elsewhere && !field.is_used_by(request.op()))
                throw Error("{}", describe_takers(field));
            field.read(request, *found);
        });
    }
    for (const auto& item : object.items()) {
        if (find_request_field(item.key()) == nullptr) throw Error("unknown field {}", excerpt(item.key()));
    }
    if (repeated_name) throw Error("{} is given twice", excerpt(*repeated_name));
    if (request.kind == JsonRequest::Kind::cancel && request.target.empty())
        throw Error("target: cancel needs the id to cut short");
    if (request.query.is_wld && request.query.operation != Operation::solve)
        throw Error("wld: only solve takes it");
}

/// A URL has only text. There a list or an object is written as JSON, or else as its values with commas
/// between them: `only=c3,d3` or `clock=60,1`.
json::Value parameter_value(const RequestField& field, std::string_view text,
                            std::optional<std::string>& repeated_name) {
    const json::Value type = field.schema.contains("type") ? field.schema["type"] : json::Value();
    if (type != "array" && type != "object") return text;
    if (text.starts_with('[') || text.starts_with('{')) return parse_within_limits(text, repeated_name);
    if (type == "array") return split(text, ',');
    const std::vector<std::string_view> values = split(text, ',');
    const json::Value& names = field.schema["properties"];
    if (values.size() > names.size()) throw Error("{} has more than {} values", excerpt(text), names.size());
    json::Value object = json::Value::object();
    auto name = names.begin();
    for (const std::string_view value : values) object[(name++).key()] = value;
    return object;
}

/// Calls `read` to fill in a request. An Error from it becomes the request's refusal.
template <class Read>
JsonRequest read_or_refuse(Read read) {
    JsonRequest request;
    try {
        read(request);
    } catch (const TooLarge& error) {
        request.refusal = error_reply("", error.what(), ReplyStatus::too_large);
    } catch (const Error& error) {
        request.refusal = error_reply(request.id, error.what());
    }
    return request;
}

}  // namespace

JsonRequest parse_request(std::string_view text, std::optional<Operation> operation) {
    return read_or_refuse([&](JsonRequest& request) {
        std::optional<std::string> repeated_name;
        const json::Value object = parse_within_limits(text, repeated_name);
        if (!object.is_object()) throw Error("a request is a JSON object, not {}", excerpt(trim(text)));
        if (operation) request.query.operation = *operation;
        read_fields(request, object, repeated_name);
        if (operation && request.op() != to_string(*operation))
            throw Error("op: this route is for {}, not {}", to_string(*operation), request.op());
    });
}

JsonRequest request_from_parameters(Operation operation, const SettingChanges& parameters) {
    return read_or_refuse([&](JsonRequest& request) {
        json::Value object{{"op", to_string(operation)}, {"settings", json::Value::object()}};
        std::optional<std::string> repeated_name;
        for (const auto& parameter : parameters) {
            const std::string& name = parameter.first;
            const RequestField* const field = find_request_field(name);
            json::Value value = parameter.second;
            if (field != nullptr)
                value =
                    at_place(name, [&] { return parameter_value(*field, parameter.second, repeated_name); });
            json::Value& owner = field == nullptr ? object["settings"] : object;
            if (!owner.emplace(name, std::move(value)).second) repeated_name = name;
        }
        read_fields(request, object, repeated_name);
    });
}

}  // namespace outflank
