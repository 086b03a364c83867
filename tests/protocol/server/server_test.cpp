#include "protocol/server/server.hpp"

#include <list>
#include <thread>

#include <nlohmann/json.hpp>

#include "protocol/analysis/analysis_engine.hpp"
#include "protocol/server/gate.hpp"
#include "protocol/server/routes.hpp"
#include "tests/protocol/server/client.hpp"
#include "tests/support/support.hpp"
#include "tests/support/waiting.hpp"

namespace outflank::test {
namespace {

using nlohmann::json;

constexpr std::string_view endless = R"({"id":"endless","op":"solve"})";

/// A server on a free port of loopback, with two workers, and with no time limit that a slow test could meet.
class TestServer {
public:
    explicit TestServer(const std::function<void(ServerOptions&)>& adjust = [](ServerOptions&) {})
        : server_(with_changes({}, {{"threads", "2"}, {"hash", "8"}, {"depth", "2"}}, {}), {},
                  options(adjust)),
          thread_([this] { server_.run(); }) {}
    TestServer(const TestServer&) = delete;
    TestServer& operator=(const TestServer&) = delete;
    ~TestServer() { stop(); }

    [[nodiscard]] int port() const { return server_.port(); }
    [[nodiscard]] Client connect() const { return Client(port()); }
    void stop() { server_.stop(); }
    void wait_for_exit() { thread_.join(); }

    void wait_for_metric(std::string_view line) const {
        CAPTURE(line);
        wait_until([&] { return has(connect().get("/metrics").body, fmt::format("\noutflank_{}\n", line)); });
    }

private:
    static ServerOptions options(const std::function<void(ServerOptions&)>& adjust) {
        ServerOptions options{
            .port = 0, .most_time = Seconds{600}, .client_timeout = Seconds{600}, .grace = Seconds{0.01}};
        adjust(options);
        return options;
    }

    Server server_;
    std::jthread thread_;
};

void check_refusal(const Response& response, int status, std::string_view cause) {
    CAPTURE(response.body);
    CHECK(response.status == status);
    CHECK(has(json::parse(response.body).value("error", ""), cause));
}

TEST_CASE("the routes answer, one after another on one connection") {
    const TestServer server;
    Client client = server.connect();
    const Response posted = client.post(
        R"({"id":1,"position":"f5d6","moves":3,"progress":true,"settings":{"depth":4,"book":"off"}})");
    const Response got = client.get("/v1/hint?position=f5+%64%36&moves=3&depth=4&book=off");
    CHECK((posted.status == 200 && got.status == 200));
    CHECK(json::parse(got.body)["moves"].size() == 3);
    CHECK(json::parse(got.body)["moves"] == json::parse(posted.body)["moves"]);
    CHECK(json::parse(client.get("/v1/move?position=Tiger").body).contains("move"));
    CHECK(json::parse(client.get("/v1/legal").body)["legal"].size() == 4);
    CHECK(has(client.get(fmt::format("/v1/solve?position={}", example_moves.substr(0, 104))).body, "exact"));
    CHECK(client.get("/healthz").status == 200);

    check_refusal(client.get("/v1/hint?dept=3"), 400, "unknown setting 'dept'");
    check_refusal(client.get("/v1/hint?depth=3&depth=4"), 400, "given twice");
    check_refusal(client.get("/v1/hint?position=%f"), 400, "not an escape");
    check_refusal(client.post("{"), 400, "not JSON");
    check_refusal(client.get("/v2"), 404, "/openapi.json");
    check_refusal(client.get("/v1/query"), 405, "takes POST");
    check_refusal(client.get("/v1/ws"), 426, "WebSocket");

    const std::string metrics = client.get("/metrics").body;
    CHECK(has(metrics, "outflank_requests_total{op=\"hint\",outcome=\"answered\"} 2\n"));
    CHECK(has(metrics, "outflank_http_responses_total{code=\"400\"} 4\n"));
    CHECK(has(metrics, "outflank_request_seconds_count 5\n"));
}

TEST_CASE("a URL's parameters are decoded as a form's are, and may hold characters that were not escaped") {
    const auto parameters = [](const char* target) {
        return HttpHead{.method = "GET", .target = target}.parameters();
    };
    CHECK(parameters("/?a=1+%2b%41&&b&=c&d=[e]=%26#f") ==
          NamedValues{{"a", "1 +A"}, {"b", ""}, {"", "c"}, {"d", "[e]=&#f"}});
    CHECK(parameters("/?").empty());
    for (const char* bad : {"/?a=%", "/?a=%4", "/?%zz=1", "/?a=%4&b"})
        CHECK_THROWS_WITH(parameters(bad), Contains("not an escape"));
}

TEST_CASE("an allowed host's name may start like an IP address") {
    const Gate gate({.allowed_hosts = {"127.0.0.1.engine.test"}}, true);
    CHECK_FALSE(gate.refusal({.method = "GET", .target = "/v1/hint", .hosts = {"127.0.0.1.engine.test:80"}}));
}

TEST_CASE("requests may be pipelined, chunked, or wait for 100 Continue") {
    const TestServer server;
    Client client = server.connect();
    client.send(request_text("GET", "/v1/hint?id=a") + request_text("GET", "/v1/legal?id=b"));
    for (const char* id : {"a", "b"}) CHECK(json::parse(client.receive().body)["id"] == id);
    client.send(
        "POST /v1/query HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\nExpect: "
        "100-continue\r\n\r\n");
    CHECK(client.receive().status == 100);
    client.send("1\r\n{\r\n1\r\n}\r\n0\r\n\r\n");
    CHECK(client.receive().status == 200);
    client.send("nonsense\r\n\r\n");
    check_refusal(client.receive(), 400, "not HTTP");
}

TEST_CASE("an operation's route takes a GET, or a POST with the request in its body or its URL") {
    const TestServer server;
    Client client = server.connect();
    const auto post = [&](std::string_view target, std::string_view body) {
        client.send(request_text("POST", target, "", body));
        return client.receive();
    };
    const std::string turn = client.get("/v1/play?position=f5&move=d6").body;
    CHECK(has(turn, R"("flipped":["d5"])"));
    CHECK(post("/v1/play", R"({"position":"f5","move":"d6"})").body == turn);
    CHECK(post("/v1/play", R"({"op":"play","position":"f5","move":"d6"})").body == turn);
    CHECK(post("/v1/play?position=f5&move=d6", "").body == turn);
    check_refusal(post("/v1/play?position=f5", R"({"move":"d6"})"), 400, "none in the URL");
    check_refusal(post("/v1/legal", R"({"op":"solve"})"), 400, "this route is for legal");
    check_refusal(post("/v1/hint", R"({"op":"cancel_all"})"), 400, "this route is for hint");
    check_refusal(post("/metrics", "{}"), 405, "takes GET, HEAD");
    client.send(request_text("PUT", "/v1/hint"));
    check_refusal(client.receive(), 405, "takes GET, HEAD, POST");
}

TEST_CASE("cancel_all reaches only the requests of its own connection") {
    const TestServer server;
    Client first = server.connect();
    Client second = server.connect();
    for (Client* client : {&first, &second}) {
        REQUIRE(client->open_websocket().status == 101);
        client->send_message(endless);
    }
    server.wait_for_metric("requests_running 2");
    constexpr std::string_view cancel_all = R"({"op":"cancel_all"})";
    CHECK(json::parse(server.connect().post(cancel_all).body)["cancelled"] == 0);
    for (Client* client : {&first, &second}) {
        client->send_message(cancel_all);
        // The two replies may come in either order.
        json replies = json::parse(client->receive_message());
        replies.update(json::parse(client->receive_message()));
        CHECK((replies["cancelled"] == 1 && replies["stopped"] == true));
    }
}

TEST_CASE("every reference in the description leads to a schema") {
    const json document = json::parse(openapi_document());
    const json leaves = document.flatten();
    int references = 0;
    for (const auto& leaf : leaves.items()) {
        if (!leaf.key().ends_with("/$ref")) continue;
        const std::string target = leaf.value();
        CHECK_MESSAGE(document.contains(json::json_pointer(target.substr(1))), target);
        ++references;
    }
    CHECK(references > 50);
}

TEST_CASE("a WebSocket has progress and cancel, and survives a bad message") {
    const TestServer server;
    Client client = server.connect();
    REQUIRE(client.open_websocket().status == 101);
    client.send_message("nonsense");
    CHECK(has(client.receive_message(), "not JSON"));
    client.send_message(R"({"id":1,"op":"solve","progress":true})");
    CHECK(json::parse(client.receive_message())["partial"] == true);
    client.send_message(R"({"id":2,"op":"cancel","target":1})");
    std::map<int, json> last;
    while (last.size() < 2) {
        const json reply = json::parse(client.receive_message());
        if (!reply.contains("partial")) CHECK(last.emplace(reply["id"], reply).second);
    }
    CHECK(last[1]["stopped"] == true);
    CHECK(last[2]["cancelled"] == true);
}

TEST_CASE("any address but loopback needs a token") {
    // The gate is asked directly, so that the test never listens there.
    CHECK_THROWS_WITH(Gate({.host = "0.0.0.0"}, false), Contains("needs --token-file"));
    const Gate gate({.host = "0.0.0.0", .token = "secret"}, false);
    CHECK(gate.refusal({.method = "GET", .target = "/v1/hint", .hosts = {"engine.test"}}));
    CHECK_FALSE(gate.refusal(
        {.method = "GET", .target = "/v1/hint", .hosts = {"engine.test"}, .authorization = "Bearer secret"}));
}

TEST_CASE("with a token, only the health check answers without it") {
    const TestServer server([](ServerOptions& options) { options.token = "secret"; });
    for (const char* wrong : {"", "Authorization: Bearer\r\n", "Authorization: Bearer secre\r\n",
                              "Authorization: Bearer secretsecret\r\n", "Authorization: Basic secret\r\n"}) {
        for (const char* target : {"/v1/hint", "/metrics", "/v1/hint?access_token=secret"})
            check_refusal(server.connect().get(target, wrong), 401, "token");
        CHECK(server.connect().open_websocket("/v1/ws", wrong).status == 401);
    }
    CHECK(server.connect().get("/healthz").status == 200);
    CHECK(server.connect().post("{}", "Authorization: bearer secret\r\n").status == 200);
    CHECK(server.connect().open_websocket("/v1/ws?access_token=secret").status == 101);
    CHECK(server.connect().open_websocket("/v1/ws?access_token=guess").status == 401);
}

TEST_CASE("a token file is one word, however it was saved") {
    CHECK(parse_token(" secret \n\n") == "secret");
    CHECK_THROWS_WITH(std::ignore = parse_token("\n"), Contains("no token"));
    CHECK_THROWS_WITH(std::ignore = parse_token("one\ntwo"), Contains("one word"));
}

TEST_CASE("the Host must be this machine, or allowed") {
    const TestServer server([](ServerOptions& options) { options.allowed_hosts = {"Engine.test"}; });
    const auto with_host = [&](const char* host) {
        return server.connect().get("/v1/legal", fmt::format("Host: {}\r\n", host));
    };
    for (const char* host :
         {"localhost", "LOCALHOST:1", "127.0.0.1:8064", "[::1]", "[::1]:8064", "engine.test:80"})
        CHECK_MESSAGE(with_host(host).status == 200, host);
    for (const char* host : {"other.test", "localhost.other.test", "127.0.0.1.other.test", "0.0.0.0", ""})
        check_refusal(with_host(host), 403, "--allow-host");
    check_refusal(with_host("localhost\r\nHost: other.test"), 400, "one Host");
}

TEST_CASE("a web page can use the server only if its origin is allowed") {
    const TestServer server(
        [](ServerOptions& options) { options.allowed_origins = {parse_origin("https://Page.test:443/")}; });
    for (const char* header :
         {"Origin: https://other.test\r\n", "Origin: null\r\n", "Origin: http://page.test\r\n",
          "Origin: https://page.test.other.test\r\n", "Sec-Fetch-Site: cross-site\r\n"}) {
        const Response response = server.connect().post("{}", header);
        check_refusal(response, 403, "origin");
        CHECK_FALSE(has(response.head, "Access-Control"));
        CHECK(server.connect().open_websocket("/v1/ws", header).status == 403);
    }
    constexpr std::string_view page = "Origin: https://page.test\r\nSec-Fetch-Site: cross-site\r\n";
    Client client = server.connect();
    client.send(request_text("OPTIONS", "/v1/query", page));
    CHECK(has(client.receive().head, "Access-Control-Allow-Headers: Authorization, Content-Type\r\n"));
    CHECK(has(client.post("{}", page).head, "Access-Control-Allow-Origin: https://page.test\r\n"));
    CHECK(client.get("/v1/legal", "Sec-Fetch-Site: none\r\n").status == 200);
    CHECK(client.open_websocket("/v1/ws", page).status == 101);
    CHECK_THROWS_WITH(std::ignore = parse_origin("page.test"), Contains("not an origin"));
}

TEST_CASE("a caller names no file, and raises no limit") {
    const TestServer server([](ServerOptions& options) { options.most_time = Seconds{0.05}; });
    const Scratch scratch;
    const std::string file = scratch.write("formula", "1");
    Client client = server.connect();
    for (const char* setting : {"weights=", "book=", "strategy=evolved:", "strategy=SQUARES:"})
        check_refusal(client.get(fmt::format("/v1/move?{}{}", setting, file)), 400,
                      "a file may not be named");
    check_refusal(client.get("/v1/book?book=" + file), 400, "a file may not be named");
    check_refusal(client.get("/v1/games?database=" + file), 400, "database: ");
    check_refusal(client.get("/v1/hint?threads=3"), 400, "threads: 3 is more than the 2");
    check_refusal(client.get("/v1/hint?hash=5"), 400, "hash: 5 is more than the 4");
    check_refusal(client.get("/v1/hint?move-time=1"), 400, "move-time: 1 is more than the 0.05");
    CHECK(client.get("/v1/hint?threads=2&hash=4&move-time=0.01").status == 200);
    for (const char* target :
         {"/v1/solve", "/v1/hint?depth=60&book=off", "/v1/move?depth=60&strategy=minimax-diff",
          "/v1/analyze?position=Tiger&depth=60", "/v1/analyze?position=Tiger&depth=60&turns=1,2,3",
          "/v1/move?depth=60&book=off&clock=1e7,1e7", "/v1/solve?priority=2147483647&only=f5"})
        CHECK(json::parse(client.get(target).body)["stopped"] == true);
}

TEST_CASE("a caller's text stays text") {
    const TestServer server([](ServerOptions& options) { options.allowed_origins = {"*"}; });
    Client client = server.connect();
    const Response response =
        client.get("/v1/hint?id=%0d%0aEvil:1%ff&position=<script>%1b%22", "Origin: http://evil.test\r\n");
    CHECK(json::parse(response.body)["id"].get<std::string>().starts_with("\r\nEvil:1"));
    CHECK(response.body.find_first_of("\r\n\x1b") == response.body.size() - 1);
    CHECK((has(response.head, "Content-Type: application/json") && has(response.head, "nosniff")));
    CHECK_FALSE(has(response.head, "vil"));
    CHECK(client.post(R"({"op":"evil\"} 1\n"})").status == 400);
    CHECK_FALSE(has(client.get("/metrics").body, "vil"));
}

TEST_CASE("too large a body, head, nesting or message is refused") {
    const TestServer server;
    CHECK(server.connect().post(std::string(longest_request - 2, ' ') + "{}").status == 200);
    check_refusal(server.connect().post(std::string(longest_request - 1, ' ') + "{}"), 413, "65536");
    check_refusal(server.connect().get(fmt::format("/v1/hint?id={:x>9000}", "")), 413, "8192");
    check_refusal(server.connect().post(std::string(10, '[')), 413, "nested");

    Client announcer = server.connect();
    announcer.send("POST /v1/query HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999999999\r\n\r\n");
    CHECK(announcer.receive().status == 413);
    Client chunker = server.connect();
    chunker.send("POST /v1/query HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n10001\r\n");
    CHECK(chunker.receive().status == 413);
    Client talker = server.connect();
    REQUIRE(talker.open_websocket().status == 101);
    talker.send_message(std::string(longest_request + 1, ' '));
    CHECK(talker.receive_message() == "closed 1009");
}

TEST_CASE("a full queue is a 503, and a client that leaves has its searches cancelled") {
    const TestServer server([](ServerOptions& options) { options.most_waiting = 1; });
    {
        const Client by_http = server.connect();
        by_http.send(request_text("POST", "/v1/query", "", endless));
        server.wait_for_metric("requests_running 1");
        Client by_websocket = server.connect();
        REQUIRE(by_websocket.open_websocket().status == 101);
        for (const char* gauge : {"requests_running 2", "requests_waiting 1"}) {
            by_websocket.send_message(endless);
            server.wait_for_metric(gauge);
        }
        const Response busy = server.connect().post("{}");
        check_refusal(busy, 503, "queue");
        CHECK(has(busy.head, "Retry-After"));
        check_refusal(server.connect().post(R"({"priority":2147483647})"), 503, "queue");
        CHECK(server.connect().get("/healthz").status == 200);
    }
    server.wait_for_metric(R"(requests_total{op="solve",outcome="answered"} 3)");

    Client half_closed = server.connect();
    half_closed.send(request_text("POST", "/v1/query", "", endless));
    half_closed.finish_sending();
    CHECK(json::parse(half_closed.receive().body)["stopped"] == true);
}

TEST_CASE("a connection past the limit gets a 503 that a page can read, or an answer to its health check") {
    const TestServer server([](ServerOptions& options) {
        options.most_connections = 2;
        options.allowed_origins = {"http://page.test"};
    });
    std::list<Client> clients;
    for (int i = 0; i < 2; ++i) CHECK(clients.emplace_back(server.port()).get("/healthz").status == 200);
    const std::string origin = "Origin: http://page.test\r\n";
    const Response full = server.connect().get("/v1/legal", origin);
    check_refusal(full, 503, "all 2 connections");
    CHECK(has(full.head, "Access-Control-Allow-Origin: http://page.test"));
    check_refusal(server.connect().receive(), 503, "all 2 connections");
    const Response health = server.connect().get("/healthz");
    CHECK((health.status == 200 && has(health.head, "Connection: close")));
    {
        Client preflight = server.connect();
        preflight.send(request_text("OPTIONS", "/v1/query", origin));
        CHECK(preflight.receive().status == 204);
    }
    clients.pop_back();
    server.wait_for_metric("connections 2");
}

TEST_CASE("an absolute target is routed by its path, and its host is the one that is checked") {
    const TestServer server;
    Client client = server.connect();
    const std::string legal = client.get("/v1/legal?position=f5").body;
    CHECK(client.get("http://localhost:8064/v1/legal?position=f5").body == legal);
    CHECK(client.get("HTTP://[::1]/v1/legal?position=f5", "Host: other.test\r\n").body == legal);
    check_refusal(server.connect().get("http://other.test/v1/legal"), 403, "other.test");
    check_refusal(server.connect().get("http://localhost@other.test/v1/legal"), 403, "other.test");
    check_refusal(server.connect().get("http://localhost?x=/v1/legal"), 404, "nothing at '/'");
    CHECK(server.connect().open_websocket("http://localhost/v1/ws").status == 101);
}

TEST_CASE("a client that is silent, trickles, or answers no ping is timed out") {
    const TestServer server([](ServerOptions& options) { options.client_timeout = Seconds{0.1}; });
    Client silent = server.connect();
    const Client trickler = server.connect();
    Client quiet = server.connect();
    std::ignore = quiet.open_websocket();
    trickler.send("POST /v1/query HTTP/1.1\r\nHost: localhost\r\nContent-Length: 6000\r\n\r\n");
    int sent = 0;
    for (; sent < 5000 && trickler.send(" "); ++sent)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    CHECK(sent < 5000);
    CHECK(silent.receive().status == 0);
    CHECK(quiet.receive_message() == "closed");
}

TEST_CASE("a client that never takes its replies is dropped") {
    const TestServer server([](ServerOptions& options) { options.client_timeout = Seconds{0.2}; });
    const Client by_http = server.connect();
    int sent = 0;
    while (sent < 1'000'000 && by_http.send(request_text("GET", "/openapi.json"))) ++sent;
    CHECK(sent < 1'000'000);

    Client by_websocket = server.connect();
    std::ignore = by_websocket.open_websocket();
    const std::string request = json{{"op", "version"}, {"id", std::string(60'000, 'x')}}.dump();
    for (sent = 0; sent < 5000 && by_websocket.send_message(request);) ++sent;
    CHECK(sent < 5000);
}

TEST_CASE("a stop answers what is running and waiting, and then the server ends") {
    TestServer server;
    {
        Client idle = server.connect();
        Client by_http = server.connect();
        by_http.send(request_text("POST", "/v1/query", "", endless));
        Client by_websocket = server.connect();
        REQUIRE(by_websocket.open_websocket().status == 101);
        by_websocket.send_message(endless);
        server.wait_for_metric("requests_running 2");
        Client waiting = server.connect();
        waiting.send(request_text("POST", "/v1/query", "", endless));
        server.wait_for_metric("requests_waiting 1");

        server.stop();
        CHECK(json::parse(by_http.receive().body)["stopped"] == true);
        CHECK(json::parse(by_websocket.receive_message())["stopped"] == true);
        CHECK(by_websocket.receive_message() == "closed 1001");
        check_refusal(waiting.receive(), 503, "shutting down");
        CHECK(idle.receive().status == 0);
    }
    server.wait_for_exit();
}

TEST_CASE("a request that ends within the grace of a stop is not cut short") {
    TestServer server([](ServerOptions& options) { options.grace = Seconds{600}; });
    Client client = server.connect();
    client.send(request_text("GET", "/v1/hint?depth=60&move-time=0.3&book=off"));
    wait_until([&] {
        const std::string metrics = server.connect().get("/metrics").body;
        return has(metrics, "requests_running 1") || has(metrics, "op=\"hint\"");
    });
    server.stop();
    const json reply = json::parse(client.receive().body);
    CHECK((reply.contains("moves") && !reply.contains("stopped")));
}

}  // namespace
}  // namespace outflank::test
