#include <set>

#include "protocol/json/schemas.hpp"
#include "protocol/report/report.hpp"
#include "protocol/server/routes.hpp"

namespace outflank {
namespace {

using json::of_type;
using json::schema_named;

json::Value body_of(std::string_view description, const json::Value& schema,
                    const char* type = "application/json") {
    return {{"description", description}, {"content", {{type, {{"schema", schema}}}}}};
}

json::Value url_parameter(std::string_view name, const json::Value& schema) {
    json::Value parameter{{"name", name}, {"in", "query"}};
    const json::Value type = schema.contains("type") ? schema["type"] : json::Value();
    if (type == "object") {
        parameter["content"]["application/json"]["schema"] = schema;
    } else {
        parameter["schema"] = schema;
    }
    if (type == "array") parameter["explode"] = false;
    return parameter;
}

json::Value request_body(const json::Value& schema) {
    json::Value body = body_of("The request", schema);
    body["required"] = true;
    return body;
}

json::Value endpoint(std::string_view id, std::string_view summary, const json::Value& response,
                     const char* status = "200") {
    const json::Value refusal{{"$ref", "#/components/responses/Refusal"}};
    return {{"operationId", id},
            {"summary", summary},
            {"responses", {{status, response}, {"4XX", refusal}, {"5XX", refusal}}}};
}

/// The GET and the POST of an operation's own route.
json::Value operation_route(const OperationRow& row) {
    const json::Value answer = body_of("The answer", schema_named(std::string(row.reply)));
    json::Value fields = request_field_schemas(row.operation);
    fields.erase("progress");
    json::Value request = json::closed_object(fields);
    if (row.operation == Operation::play) request["required"].push_back("move");
    json::Value post = endpoint(fmt::format("post_{}", row.name), row.summary, answer);
    post["requestBody"] = request_body(request);

    json::Value get = endpoint(row.name, row.summary, answer);
    fields.erase("op");
    for (const auto& field : fields.items()) {
        get["parameters"].push_back(url_parameter(field.key(), field.value()));
        if (field.key() == "move") get["parameters"].back()["required"] = true;
    }
    return {{"get", get}, {"post", post}};
}

json::Value any_last_reply() {
    std::set<std::string_view> names{"Version", "Cancelled", "CancelledAll"};
    for (const OperationRow& row : operation_table) names.insert(row.reply);
    json::Value schema;
    for (const std::string_view name : names) schema["anyOf"].push_back(schema_named(std::string(name)));
    return schema;
}

json::Value openapi_paths() {
    json::Value paths;
    paths["/v1/query"]["post"] =
        endpoint("query", "Any one request", body_of("Its last reply", any_last_reply()));
    paths["/v1/query"]["post"]["requestBody"] = request_body(schema_named("Request"));
    for (const OperationRow& row : operation_table)
        paths[fmt::format("/v1/{}", row.name)] = operation_route(row);

    paths["/v1/ws"]["get"] = endpoint("ws",
                                      "A WebSocket with a Request in each message. It adds progress, cancel "
                                      "and cancel_all. The progress of analyze is a ReviewProgress.",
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
