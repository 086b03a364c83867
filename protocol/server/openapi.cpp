#include <boost/algorithm/string/replace.hpp>

#include "engine/base/text.hpp"
#include "protocol/analysis/analysis_engine.hpp"
#include "protocol/report/report.hpp"
#include "protocol/server/routes.hpp"

namespace outflank {
namespace {

constexpr std::string_view openapi_frame = R"({
  "openapi": "3.1.0",
  "info": {"title": "Outflank", "version": "@VERSION@", "license": {"name": "MIT", "identifier": "MIT"},
    "description": "Othello hints. Every request carries all its state. Scores are for the side to move."},
  "servers": [{"url": "/"}],
  "security": [{}, {"token": []}],
  "paths": {
    "/v1/query": {"post": {"operationId": "query", "summary": "Any one request",
      "requestBody": {"required": true, "content": {"application/json": {"schema": @SCHEMA@Request"}}}},
      "responses": {"200": {"description": "Its last reply", "content": {"application/json": {"schema": {"anyOf": [
        @SCHEMA@Hints"}, @SCHEMA@Move"}, @SCHEMA@Review"}, @SCHEMA@Legal"}, @SCHEMA@Version"}, @SCHEMA@Cancelled"}]}}}},
        @REFUSALS@}}},@QUERIES@
    "/v1/ws": {"get": {"operationId": "ws",
      "summary": "A WebSocket with a Request in each message. It adds progress and cancel.",
      "parameters": [{"name": "access_token", "in": "query", "schema": {"type": "string"},
        "description": "The token, for a browser"}],
      "responses": {"101": {"description": "The WebSocket is open"}, @REFUSALS@}}},
    "/healthz": {"get": {"operationId": "health", "summary": "Whether the server is there", "security": [],
      "responses": {"200": {"description": "It is"}, @REFUSALS@}}},
    "/metrics": {"get": {"operationId": "metrics", "summary": "Counts and times, for Prometheus",
      "responses": {"200": {"description": "The text format", "content": {"text/plain": {}}}, @REFUSALS@}}},
    "/openapi.json": {"get": {"operationId": "openapi", "summary": "This description",
      "responses": {"200": {"description": "OpenAPI 3.1", "content": {"application/json": {}}}, @REFUSALS@}}}
  },
  "components": {
    "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
    "responses": {"Refusal": {
      "description": "400: a bad request. 401: no token. 403: a host or origin that is not allowed. 413: too large. 500: a failure in the server. 503: busy.",
      "content": {"application/json": {"schema": @SCHEMA@Error"}}}}},
    "schemas": {
      "Id": {"type": ["string", "number"], "description": "Every reply repeats it."},
      "Position": {"type": "string", "examples": ["f5d6", "Tiger"],
        "description": "A transcript, a board, an opening's name, or one game in any format. Empty is the start."},
      "Count": {"anyOf": [{"type": "integer", "minimum": 1, "maximum": 1000}, {"const": "all"}], "default": 1},
      "Settings": {"type": "object", "additionalProperties": false, "properties": {@SETTINGS@}},
      "Square": {"type": "string", "pattern": "^([a-h][1-8]|pass)$"},
      "Board": {"type": "string", "pattern": "^[XO-]{64} [XO]$"},
      "Kind": {"enum": ["estimate", "book", "wld", "exact"]},
      "Stopped": {"const": true, "description": "The search was cut short, and this is the best found so far."},
      "Request": {"type": "object", "additionalProperties": false, "properties": {
        "id": @SCHEMA@Id"}, "position": @SCHEMA@Position"}, "moves": @SCHEMA@Count"}, "settings": @SCHEMA@Settings"},
        "op": {"enum": ["hint", "move", "solve", "analyze", "legal", "cancel", "version"], "default": "hint"},
        "wld": {"type": "boolean", "description": "For solve: prove only win, loss or draw."},
        "progress": {"type": "boolean", "description": "On a WebSocket: also send each iteration, marked partial."},
        "target": @SCHEMA@Id"}}},
      "Hint": {"type": "object", "required": ["move", "score", "kind", "depth", "pv"], "properties": {
        "move": @SCHEMA@Square"}, "score": {"type": "number"}, "kind": @SCHEMA@Kind"}, "depth": {"type": "integer"},
        "pv": {"type": "array", "items": @SCHEMA@Square"}}}},
      "Hints": {"type": "object", "required": ["board", "moves", "nodes", "seconds"], "properties": {
        "id": @SCHEMA@Id"}, "board": @SCHEMA@Board"}, "moves": {"type": "array", "items": @SCHEMA@Hint"}},
        "score": {"type": "integer", "description": "Only in a finished game"},
        "searcher": {"type": "string", "description": "What searched the position, and with what limit"},
        "nodes": {"type": "integer"}, "seconds": {"type": "number"}, "stopped": @SCHEMA@Stopped"}}},
      "Move": {"type": "object", "required": ["move"], "properties": {
        "id": @SCHEMA@Id"}, "move": @SCHEMA@Square"}, "stopped": @SCHEMA@Stopped"}}},
      "Legal": {"type": "object", "required": ["board", "legal"], "properties": {
        "id": @SCHEMA@Id"}, "board": @SCHEMA@Board"}, "legal": {"type": "array", "items": @SCHEMA@Square"}},
        "score": {"type": "integer", "description": "Only in a finished game"}}},
      "Review": {"type": "object", "required": ["players", "opening", "moves", "value", "turned", "lost"], "properties": {
        "id": @SCHEMA@Id"}, "game": {"type": "integer"}, "players": {"type": "array", "items": {"type": "string"}},
        "opening": {"type": ["string", "null"]}, "searcher": {"type": "string"},
        "moves": {"type": "array", "items": {"type": "object", "properties": {
          "number": {"type": "integer"}, "colour": {"enum": ["black", "white"]}, "board": @SCHEMA@Board"},
          "move": @SCHEMA@Square"}, "score": {"type": "number"}, "kind": @SCHEMA@Kind"}, "lost": {"type": "number"},
          "best": @SCHEMA@Hint"}, "dealt": {"const": true}}}},
        "phases": {"type": "array", "description": "Black's losses and White's, by opening, midgame and endgame",
          "items": {"type": "object", "additionalProperties": {"type": "number"}}},
        "value": {"type": "number", "description": "Of the last position, for Black"},
        "turned": {"type": ["integer", "null"]}, "lost": {"type": "array", "items": {"type": "number"}},
        "stopped": @SCHEMA@Stopped"}}},
      "Version": {"type": "object", "required": ["name", "version"], "properties": {
        "id": @SCHEMA@Id"}, "name": {"type": "string"}, "version": {"type": "string"}}},
      "Cancelled": {"type": "object", "required": ["cancelled"], "properties": {
        "id": @SCHEMA@Id"}, "cancelled": {"type": "boolean"}}},
      "Error": {"type": "object", "required": ["error"], "properties": {
        "id": @SCHEMA@Id"}, "error": {"type": "string"}}}
    }
  }
}
)";

std::string openapi_query(Operation operation, std::string_view summary, std::string_view reply) {
    const auto parameter = [](std::string_view name, std::string_view schema) {
        return fmt::format(R"({{"name": "{}", "in": "query", "schema": {}}})", name, schema);
    };
    std::vector<std::string> parameters{parameter("position", R"(@SCHEMA@Position"})"),
                                        parameter("settings", R"(@SCHEMA@Settings"})")};
    if (reply == "Hints") parameters.push_back(parameter("moves", R"(@SCHEMA@Count"})"));
    if (operation == Operation::solve) parameters.push_back(parameter("wld", R"({"type": "boolean"})"));
    return fmt::format(R"(
    "/v1/{0}": {{"get": {{"operationId": "{0}", "summary": "{1}", "parameters": [{2}],
      "responses": {{"200": {{"description": "The answer", "content": {{"application/json": {{"schema": @SCHEMA@{3}"}}}}}}}},
        @REFUSALS@}}}}}},)",
                       to_string(operation), summary, join(parameters, ", "), reply);
}

std::string openapi_settings() {
    std::vector<std::string> properties;
    for (const Setting& setting : setting_table()) {
        if (!overlap(setting.uses, Use::request)) continue;
        properties.push_back(fmt::format(R"(
        "{}": {{"type": ["string", "number", "boolean"], "description": "{}. {}"}})",
                                         setting.name, setting.values, setting.help));
    }
    return join(properties, ",");
}

}  // namespace

std::string openapi_document() {
    using boost::algorithm::replace_all;
    std::string text(openapi_frame);
    replace_all(text, "@QUERIES@",
                openapi_query(Operation::hint, "The best moves", "Hints") +
                    openapi_query(Operation::solve, "The best moves, with exact scores", "Hints") +
                    openapi_query(Operation::move, "What the engine would play", "Move") +
                    openapi_query(Operation::analyze, "Every move of a game, rated", "Review") +
                    openapi_query(Operation::legal, "The legal moves", "Legal"));
    replace_all(
        text, "@REFUSALS@",
        R"("4XX": {"$ref": "#/components/responses/Refusal"}, "5XX": {"$ref": "#/components/responses/Refusal"})");
    replace_all(text, "@SCHEMA@", R"({"$ref": "#/components/schemas/)");
    replace_all(text, "@SETTINGS@", openapi_settings());
    replace_all(text, "@VERSION@", program_version());
    return text;
}

}  // namespace outflank
