#include "protocol/json/request_fields.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>

#include <fmt/ranges.h>

#include "engine/base/text.hpp"
#include "engine/base/values.hpp"
#include "protocol/json/schemas.hpp"
#include "protocol/report/report.hpp"

namespace outflank {
namespace {

using json::array_of;
using json::closed_object;
using json::of_type;
using json::schema_named;

struct ControlOperation {
    JsonRequest::Kind kind;
    std::string_view name;
};

/// The operations that are not about a position.
constexpr auto control_operations = std::to_array<ControlOperation>({
    {JsonRequest::Kind::cancel, "cancel"},
    {JsonRequest::Kind::cancel_all, "cancel_all"},
    {JsonRequest::Kind::version, "version"},
});

std::vector<std::string_view> all_op_names() {
    std::vector<std::string_view> names;
    names.reserve(operation_table.size() + control_operations.size());
    for (const OperationRow& row : operation_table) names.push_back(row.name);
    for (const ControlOperation& control : control_operations) names.push_back(control.name);
    return names;
}

void require_object(const json::Value& value) {
    if (!value.is_object()) throw Error("an object is needed, not {}", excerpt(json::dump(value)));
}

void require_list(const json::Value& value) {
    if (!value.is_array()) throw Error("a list is needed, not {}", excerpt(json::dump(value)));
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
    for (const OperationRow& row : operation_table) {
        if (row.name == name) request.query.operation = row.operation;
    }
    for (const ControlOperation& control : control_operations) {
        if (control.name == name) request.kind = control.kind;
    }
    if (request.op() != name)
        throw Error("{} is unknown; there are {}", excerpt(name), fmt::join(all_op_names(), ", "));
}

void read_settings(JsonRequest& request, const json::Value& value) {
    require_object(value);
    for (const auto& item : value.items()) {
        const std::string_view name = find_setting(item.key()).name;
        request.query.settings.emplace_back(name, at_place(name, [&] { return typed_form(item.value()); }));
    }
}

/// All of these moves are rated, unless `moves`, which is read later, asks for fewer.
void read_only_moves(JsonRequest& request, const json::Value& value) {
    require_list(value);
    request.query.move_count = all_moves;
    request.query.only.emplace();
    for (const json::Value& move : value) request.query.only->push_back(string_in(move));
}

void read_turns(JsonRequest& request, const json::Value& value) {
    require_list(value);
    request.query.turns.emplace();
    for (const json::Value& turn : value)
        request.query.turns->push_back(parse_int(typed_form(turn), 1, square_count));
}

void read_mover_clock(JsonRequest& request, const json::Value& value) {
    require_object(value);
    TimeControl control;
    for (const auto& item : value.items()) {
        if (item.key() != "seconds" && item.key() != "increment")
            throw Error("unknown field {}", excerpt(item.key()));
        if (item.value().is_null()) continue;
        (item.key() == "seconds" ? control.main : control.increment) = at_place(item.key(), [&] {
            return Seconds(parse_real(typed_form(item.value()), 0, longest_request_clock.count()));
        });
    }
    if (!value.contains("seconds") || value["seconds"].is_null())
        throw Error("give the seconds that are left");
    request.query.clock = control;
}

json::Value in_range(json::Value schema, const json::Value& least, const json::Value& most) {
    schema["minimum"] = least;
    schema["maximum"] = most;
    return schema;
}

json::Value non_empty_list(const json::Value& items, std::string_view description) {
    json::Value schema = array_of(items, description);
    schema["minItems"] = 1;
    return schema;
}

json::Value clock_schema() {
    const auto time = [](std::string_view description) {
        return in_range(of_type("number", description), 0, longest_request_clock.count());
    };
    json::Value schema = closed_object({{"seconds", time("The mover's time for the rest of the game")},
                                        {"increment", time("The seconds that are added after each move")}});
    schema["required"].push_back("seconds");
    return schema;
}

json::Value settings_schema() {
    json::Value settings;
    for (const Setting& setting : setting_table()) {
        if (!overlap(setting.uses, Use::request)) continue;
        settings[std::string(setting.name)] =
            of_type({"string", "number", "boolean"}, fmt::format("{}. {}", setting.values, setting.help));
    }
    return closed_object(settings);
}

}  // namespace

std::string_view JsonRequest::op() const {
    for (const ControlOperation& control : control_operations) {
        if (control.kind == kind) return control.name;
    }
    return to_string(query.operation);
}

bool RequestField::is_used_by(std::string_view op) const {
    return ops.empty() || std::ranges::find(ops, op) != ops.end();
}

std::span<const RequestField> request_fields() {
    // The id is read first, so that any refusal can repeat it.
    static const std::vector<RequestField> fields{
        {"id", schema_named("Id"), [](auto& r, auto& v) { r.id = id_in(v); }},
        {"op", {{"enum", all_op_names()}, {"default", "hint"}}, read_operation},
        {"position", schema_named("Position"), [](auto& r, auto& v) { r.query.position = string_in(v); }},
        {"move", schema_named("Square"), [](auto& r, auto& v) { r.query.move = string_in(v); }, {"play"}},
        {"only",
         non_empty_list(schema_named("Square"), "The only moves to consider"),
         read_only_moves,
         {"hint", "solve", "move"}},
        {.name = "moves",
         .schema = schema_named("Count"),
         .read = [](auto& r, auto& v) { r.query.move_count = parse_move_count(typed_form(v)); },
         .ops = {"hint", "solve"},
         .is_refused_elsewhere = false},
        {.name = "wld",
         .schema = of_type("boolean", "Prove only win, loss or draw."),
         .read = [](auto& r, auto& v) { r.query.is_wld = parse_switch(typed_form(v)); },
         .ops = {"solve"},
         .is_refused_elsewhere = false},
        {"turns",
         non_empty_list(in_range(of_type("integer"), 1, square_count), "The numbers of the moves to review"),
         read_turns,
         {"analyze"}},
        {"clock", clock_schema(), read_mover_clock, {"move"}},
        {"player",
         of_type("string", "Count only this player's games."),
         [](auto& r, auto& v) { r.query.filter.player = string_in(v); },
         {"games"}},
        {"as",
         {{"enum", {"black", "white"}}, {"description", "The colour that the player had"}},
         [](auto& r, auto& v) { r.query.filter.colour = parse_colour(string_in(v)); },
         {"games"}},
        {"years",
         of_type({"string", "integer"}, "Count only these years, such as 2019-2024."),
         [](auto& r, auto& v) { r.query.filter.years = parse_years(typed_form(v)); },
         {"games"}},
        {"settings", schema_named("Settings"), read_settings},
        {"priority",
         in_range(of_type("integer", "A higher one leaves the queue first. The default is 0."), INT_MIN,
                  INT_MAX),
         [](auto& r, auto& v) { r.priority = parse_int(typed_form(v), INT_MIN, INT_MAX); }},
        {"progress", of_type("boolean", "On a WebSocket: also send each iteration, marked partial."),
         [](auto& r, auto& v) { r.wants_progress = parse_switch(typed_form(v)); }},
        {"target", schema_named("Id"), [](auto& r, auto& v) { r.target = id_in(v); }, {"cancel"}},
    };
    return fields;
}

json::Value request_field_schemas(Operation operation) {
    json::Value schemas;
    for (const RequestField& field : request_fields()) {
        if (field.is_used_by(to_string(operation))) schemas[std::string(field.name)] = field.schema;
    }
    schemas["op"] = {{"const", to_string(operation)}};
    return schemas;
}

json::Value request_schemas() {
    json::Value fields;
    for (const RequestField& field : request_fields()) fields[std::string(field.name)] = field.schema;
    json::Value position = of_type(
        "string", "A transcript, a board, an opening's name, or one game in any format. Empty is the start.");
    position["examples"] = {"f5d6", "Tiger"};
    const json::Value count{
        {"anyOf", {in_range(of_type("integer"), 1, 1000), {{"const", "all"}}}},
        {"description", "How many moves to rate. The default is one, or all of those in only."}};
    return {{"Id", of_type({"string", "number"}, "Every reply repeats it.")},
            {"Position", position},
            {"Count", count},
            {"Settings", settings_schema()},
            {"Request", closed_object(fields)}};
}

}  // namespace outflank
