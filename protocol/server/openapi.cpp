#include "protocol/report/json_schema.hpp"
#include "protocol/report/report.hpp"
#include "protocol/server/routes.hpp"
#include "protocol/settings/settings.hpp"

namespace outflank {
namespace {

using json::array_of;
using json::object_of;
using json::of_type;
using json::schema_named;

/// The schema of an object that may have these fields and no others.
json::Value closed_object(const json::Value& fields) {
    return {{"type", "object"}, {"additionalProperties", false}, {"properties", fields}};
}

json::Value request_schemas() {
    json::Value settings;
    for (const Setting& setting : setting_table()) {
        if (!overlap(setting.uses, Use::request)) continue;
        settings[std::string(setting.name)] =
            of_type({"string", "number", "boolean"}, fmt::format("{}. {}", setting.values, setting.help));
    }
    json::Value position = of_type(
        "string", "A transcript, a board, an opening's name, or one game in any format. Empty is the start.");
    position["examples"] = {"f5d6", "Tiger"};
    const json::Value count{{"type", "integer"}, {"minimum", 1}, {"maximum", 1000}};
    const json::Value operations{"hint", "move", "solve", "analyze", "legal", "cancel", "version"};
    const json::Value request{
        {"id", schema_named("Id")},
        {"position", schema_named("Position")},
        {"moves", schema_named("Count")},
        {"settings", schema_named("Settings")},
        {"op", {{"enum", operations}, {"default", "hint"}}},
        {"wld", of_type("boolean", "For solve: prove only win, loss or draw.")},
        {"progress", of_type("boolean", "On a WebSocket: also send each iteration, marked partial.")},
        {"target", schema_named("Id")}};
    return {{"Id", of_type({"string", "number"}, "Every reply repeats it.")},
            {"Position", position},
            {"Count", {{"anyOf", {count, {{"const", "all"}}}}, {"default", 1}}},
            {"Settings", closed_object(settings)},
            {"Request", closed_object(request)}};
}

json::Value reply_schemas() {
    const json::Value board = schema_named("Board");
    const json::Value final_score = of_type("integer", "Only in a finished game");
    json::Value schemas{
        {"Square", {{"type", "string"}, {"pattern", "^([a-h][1-8]|pass)$"}}},
        {"Board", {{"type", "string"}, {"pattern", "^[XO-]{64} [XO]$"}}},
        {"Kind", {{"enum", {"estimate", "book", "wld", "exact"}}}},
        {"Stopped",
         {{"const", true}, {"description", "The search was cut short, and this is the best found so far."}}},
        {"Hint", json::hint_schema()},
        {"Hints",
         object_of({{"board", board},
                    {"moves", array_of(schema_named("Hint"))},
                    {"nodes", of_type("integer")},
                    {"seconds", of_type("number")}},
                   {{"score", final_score},
                    {"searcher", of_type("string", "What searched the position, and with what limit")}})},
        {"Move", object_of({{"move", schema_named("Square")}})},
        {"Legal", object_of({{"board", board}, {"legal", array_of(schema_named("Square"))}},
                            {{"score", final_score}})},
        {"Review", json::review_schema()},
        {"Version", object_of({{"name", of_type("string")}, {"version", of_type("string")}})},
        {"Cancelled", object_of({{"cancelled", of_type("boolean")}})},
        {"Error", object_of({{"error", of_type("string")}})}};
    for (const char* reply : {"Hints", "Move", "Legal", "Review", "Version", "Cancelled", "Error"})
        schemas[reply]["properties"]["id"] = schema_named("Id");
    for (const char* reply : {"Hints", "Move", "Review"})
        schemas[reply]["properties"]["stopped"] = schema_named("Stopped");
    return schemas;
}

json::Value body_of(std::string_view description, const json::Value& schema,
                    const char* type = "application/json") {
    return {{"description", description}, {"content", {{type, {{"schema", schema}}}}}};
}

json::Value url_parameter(std::string_view name, const json::Value& schema) {
    return {{"name", name}, {"in", "query"}, {"schema", schema}};
}

json::Value endpoint(std::string_view id, std::string_view summary, const json::Value& response,
                     const char* status = "200") {
    const json::Value refusal{{"$ref", "#/components/responses/Refusal"}};
    return {{"operationId", id},
            {"summary", summary},
            {"responses", {{status, response}, {"4XX", refusal}, {"5XX", refusal}}}};
}

json::Value openapi_paths() {
    json::Value paths;
    json::Value replies;
    for (const char* reply : {"Hints", "Move", "Review", "Legal", "Version", "Cancelled"})
        replies["anyOf"].push_back(schema_named(reply));
    paths["/v1/query"]["post"] = endpoint("query", "Any one request", body_of("Its last reply", replies));
    paths["/v1/query"]["post"]["requestBody"] = body_of("The request", schema_named("Request"));
    paths["/v1/query"]["post"]["requestBody"]["required"] = true;

    const auto add_query = [&](Operation operation, std::string_view summary, const std::string& reply) {
        json::Value get = endpoint(to_string(operation), summary, body_of("The answer", schema_named(reply)));
        get["parameters"] = {url_parameter("position", schema_named("Position")),
                             url_parameter("settings", schema_named("Settings"))};
        if (reply == "Hints") get["parameters"].push_back(url_parameter("moves", schema_named("Count")));
        if (operation == Operation::solve)
            get["parameters"].push_back(url_parameter("wld", of_type("boolean")));
        paths[fmt::format("/v1/{}", to_string(operation))]["get"] = get;
    };
    add_query(Operation::hint, "The best moves", "Hints");
    add_query(Operation::solve, "The best moves, with exact scores", "Hints");
    add_query(Operation::move, "What the engine would play", "Move");
    add_query(Operation::analyze, "Every move of a game, rated", "Review");
    add_query(Operation::legal, "The legal moves", "Legal");

    paths["/v1/ws"]["get"] =
        endpoint("ws", "A WebSocket with a Request in each message. It adds progress and cancel.",
                 {{"description", "The WebSocket is open"}}, "101");
    paths["/v1/ws"]["get"]["parameters"].push_back(
        url_parameter("access_token", of_type("string", "The token, for a browser")));
    paths["/healthz"]["get"] = endpoint("health", "Whether the server is there", {{"description", "It is"}});
    paths["/healthz"]["get"]["security"] = json::Value::array();
    paths["/metrics"]["get"] = endpoint("metrics", "Counts and times, for Prometheus",
                                        body_of("The text format", of_type("string"), "text/plain"));
    paths["/openapi.json"]["get"] =
        endpoint("openapi", "This description", body_of("OpenAPI 3.1", of_type("object")));
    return paths;
}

json::Value openapi_description() {
    json::Value document{{"openapi", "3.1.0"}};
    document["info"] = {
        {"title", "Outflank"},
        {"version", program_version()},
        {"license", {{"name", "MIT"}, {"identifier", "MIT"}}},
        {"description",
         "Othello hints. Every request carries all its state. Scores are for the side to move."}};
    document["servers"][0]["url"] = "/";
    // The first alternative is a server that needs no token.
    document["security"] = {json::Value::object(), {{"token", json::Value::array()}}};
    document["paths"] = openapi_paths();
    json::Value& components = document["components"];
    components["securitySchemes"]["token"] = {{"type", "http"}, {"scheme", "bearer"}};
    components["responses"]["Refusal"] = body_of(
        "400: a bad request. 401: no token. 403: a host or origin that is not allowed. 413: too large. "
        "500: a failure in the server. 503: busy.",
        schema_named("Error"));
    components["schemas"] = request_schemas();
    components["schemas"].update(reply_schemas());
    return document;
}

}  // namespace

std::string openapi_document() {
    static const std::string text = openapi_description().dump(2) + '\n';
    return text;
}

}  // namespace outflank
