#pragma once

#include <functional>
#include <string>
#include <vector>

#include "protocol/report/json.hpp"

/// JSON Schema, as the OpenAPI description uses it.
namespace outflank::json {

/// `type` is a name such as `string`, or a list of such names.
[[nodiscard]] inline Value of_type(const Value& type, std::string_view description = "") {
    Value schema{{"type", type}};
    if (!description.empty()) schema["description"] = description;
    return schema;
}

[[nodiscard]] inline Value array_of(const Value& items, std::string_view description = "") {
    Value schema = of_type("array", description);
    schema["items"] = items;
    return schema;
}

/// Refers to one of the schemas that protocol/json/schemas.hpp lists by name.
[[nodiscard]] inline Value schema_named(const std::string& name) {
    return {{"$ref", "#/components/schemas/" + name}};
}

/// Each argument maps the names of fields to their schemas.
[[nodiscard]] inline Value object_of(const Value& required, const Value& optional = Value::object()) {
    Value schema{{"type", "object"}, {"required", Value::array()}, {"properties", required}};
    for (const auto& field : required.items()) schema["required"].push_back(field.key());
    schema["properties"].update(optional);
    return schema;
}

/// The schema of an object that may have these fields and no others.
[[nodiscard]] inline Value closed_object(const Value& fields) {
    return {{"type", "object"}, {"additionalProperties", false}, {"properties", fields}};
}

/// The schema of a field that is either `true` or left out.
[[nodiscard]] inline Value only_true(std::string_view description) {
    return {{"const", true}, {"description", description}};
}

/// The fields of the JSON object for a `Thing`. One list gives both the object and its schema, so they agree.
template <class Thing>
struct Shape {
    struct Field {
        std::string name;
        Value schema;
        std::function<Value(const Thing&)> value_of;
        bool is_optional = false;  ///< An optional field is left out when its value is null.
    };

    std::vector<Field> fields;

    [[nodiscard]] Value write(const Thing& thing) const {
        Value object = Value::object();
        for (const Field& field : fields) {
            Value value = field.value_of(thing);
            if (!field.is_optional || !value.is_null()) object[field.name] = std::move(value);
        }
        return object;
    }

    [[nodiscard]] Value schema() const {
        Value required = Value::object();
        Value optional = Value::object();
        for (const Field& field : fields)
            (field.is_optional ? optional : required)[field.name] = field.schema;
        return object_of(required, optional);
    }
};

/// The value of `score` in a reply. It is null, and so left out, unless the game is over.
[[nodiscard]] Value final_score(Board board);
[[nodiscard]] Value final_score_schema();

// The schemas of what `of` writes for a rated move, a search, a database's games and a reviewed game.
[[nodiscard]] Value hint_schema();
[[nodiscard]] Value search_schema();
[[nodiscard]] Value games_schema();
[[nodiscard]] Value review_schema();

}  // namespace outflank::json
