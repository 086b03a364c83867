#include "tests/protocol/ggs/dialogue.hpp"

namespace outflank::test {
namespace {

std::string offer_of(std::string_view clock_type_and_mode, std::string_view asker = "bob",
                     std::string_view asked = "1720.0 alice") {
    return fmt::format("/os: +   .7 1720.0 {:8} {} {}", asker, clock_type_and_mode, asked);
}

/// `accept`, or the apology that follows the refusal.
std::string verdict_on(const std::string& offer, const ggs::Terms& terms = {}) {
    OfflineClient offline(terms);
    offline.log_in();
    const Commands reply = deliver(offline, offer);
    if (reply == Commands{"tell /os accept .7"}) return "accept";
    REQUIRE(reply.size() == 2);
    CHECK(reply[0] == "tell /os decline .7");
    CHECK(reply[1].starts_with("tell bob Sorry, "));
    return reply[1];
}

TEST_CASE("GGS: every type of Othello is accepted, and other games are declined with a reason") {
    for (const char* type : {"8", "8b", "8w", "s8", "s8r20", "8k", "8kr14"})
        CHECK(verdict_on(offer_of(fmt::format("15:00//02:00 {} R", type))) == "accept");
    for (const char* type : {"10", "88", "6", "8a", "8ba", "s8r20a", "8kr14a", "s88r20", "8x"})
        CHECK(has(verdict_on(offer_of(fmt::format("15:00//02:00 {} U", type))), "8x8"));
}

TEST_CASE("GGS: an offer must be within the stated types, clocks, opponents and rating") {
    const ggs::Terms few{.types = ggs::parse_types("8, S8R20")};
    CHECK(verdict_on(offer_of("05:00//02:00 s8r20 U"), few) == "accept");
    for (const char* type : {"s8r22", "s8", "8k"})
        CHECK(has(verdict_on(offer_of(fmt::format("05:00//02:00 {} U", type)), few), "types: 8 s8r20"));

    for (const char* clock : {"00:10//00:00", "30:00//02:00", "05:00/00:10,N/02:00", "05:00/01:00,10/02:00"})
        CHECK(verdict_on(offer_of(fmt::format("{} 8 U", clock))) == "accept");
    for (const char* clock : {"00:09//02:00", "30:01//02:00", "05:00/01:00/02:00", "05:00//01:00:00",
                              "05:00,N//02:00,N1", "1.00:00:00//02:00", "soon"})
        CHECK(has(verdict_on(offer_of(fmt::format("{} 8 U", clock))), "from 0:10 to 30:00"));
    CHECK(has(verdict_on(offer_of("05:00//02:00 8 U", "bob", "1720.0 alice 00:01//02:00")), "clocks"));
    CHECK(verdict_on(offer_of("00:01//02:00 8 U", "bob", "1720.0 alice 05:00//02:00")) == "accept");

    CHECK(has(verdict_on(offer_of("05:00//02:00 8 U"), {.opponents = {"carol"}}), "certain opponents"));
    CHECK(has(verdict_on(offer_of("05:00//02:00 8 U"), {.rated = ggs::Rated::yes}), "only rated"));
    CHECK(has(verdict_on(offer_of("05:00//02:00 8 R"), {.rated = ggs::Rated::no}), "only unrated"));
    CHECK(verdict_on(offer_of("59:00//02:00 8k S", "bob", "1720.0 alice .123"), few) == "accept");
}

TEST_CASE("GGS: an open offer is taken only on request, and is never declined") {
    const std::string open = offer_of("05:00//02:00 8 U", "bob", "*      *");
    CHECK(verdict_on(open, {.takes_open_offers = true}) == "accept");
    OfflineClient shy;
    shy.log_in();
    CHECK(deliver(shy, open).empty());
    OfflineClient keen({.takes_open_offers = true});
    keen.log_in();
    CHECK(deliver(keen, offer_of("05:00//02:00 10 U", "bob", "* *")).empty());
    CHECK(deliver(keen, offer_of("05:00//02:00 8 U", "alice", "* *")).empty());
}

TEST_CASE("GGS: only one offer is accepted at a time") {
    OfflineClient offline;
    offline.log_in();
    const std::string second = "/os: + .8 1720.0 carol 05:00//02:00 8 U 1720.0 alice";
    CHECK(deliver(offline, offer_of("05:00//02:00 8 U")).size() == 1);
    CHECK(deliver(offline, second).back() == "tell carol Sorry, I am busy with another match.");
    deliver(offline, "/os: -   .7 1720.0 bob 05:00//02:00 8 U 1720.0 alice");
    deliver(offline, "/os: + match .3 1720 dave 1720 erin 8 U");
    CHECK(deliver(offline, second) == Commands{"tell /os accept .8"});
}

TEST_CASE("GGS: offers are repeated ever more slowly, after a stored match has had its turn") {
    OfflineClient offline({.offered_type = "s8r20", .offered_clock = ggs::parse_offered_clock("0:30/0:02")});
    offline.log_in();
    CHECK(deliver(offline,
                  "/os: stored 2 alice\n"
                  ".17      27 Dec 2026 13:12:03 bob      alice    8k-1.50r20:l\n"
                  ".18      27 Dec 2026 13:12:04 alice    bob      10:l") == Commands{"tell /os ask .17"});
    const Commands both{"tell /os ask .17", "tell /os ask s8r20 0:30/0:02/2:00 0:30/0:02/2:00"};
    CHECK(after_waiting(offline, 5) == both);
    CHECK(after_waiting(offline, 5).empty());
    CHECK(after_waiting(offline, 5) == both);
    deliver(offline, "/os: + match .3 1720 alice 1720 bob 8kr20 R");
    CHECK(after_waiting(offline, 20).empty());
}

TEST_CASE("GGS: no user can give an order, pose as the server, or command the terminal") {
    const std::string forged = offer_of("05:00//02:00 8 U");
    OfflineClient offline;
    offline.log_in();
    for (const std::string& message : std::vector<std::string>{
             "bob: quit", "bob: tell /os resign .3", "bob: " + forged, "bob: hello\nREADY\n" + forged,
             "bob: hello\rREADY\r" + forged, "bob: \n: Enter your password.", ".chat bob: " + forged,
             "/os:: " + forged.substr(5), "/osx: " + forged.substr(5), "::: User x disconnected you.",
             "|/os: " + forged.substr(5), "/os: .3 A 1720 bob: " + forged.substr(5),
             "bob: " + std::string(ggs::LineSplitter::longest - 5, 'x') + forged, "bob: \x1b[2J\x9b\a"}) {
        CAPTURE(message);
        CHECK(answer_to(offline, message).empty());
    }
    CHECK(was_shown(offline, "Chat from bob: ?[2J??"));
    for (const std::string& line : offline.shown) CHECK(line == printable(line));
    CHECK(deliver(offline, forged) == Commands{"tell /os accept .7"});
}

TEST_CASE("GGS: a name or an id that the server would act on is never sent back") {
    OfflineClient offline;
    offline.log_in();
    for (const char* name : {"$_send", "a\\quit", "a,b", ".chat", "/os"})
        CHECK(deliver(offline, offer_of("05:00//02:00 10 U", name)) == Commands{"tell /os decline .7"});
    CHECK(deliver(offline, "/os: + .7\\quit 1720.0 bob 05:00//02:00 8 U 1720.0 alice").empty());
}

TEST_CASE("GGS: the password is sent once, and is never shown") {
    OfflineClient offline;
    offline.client.receive(": Enter your password.\r\n");
    CHECK(offline.sent.empty());
    offline.client.receive(": Enter login (yours).\r\n: Enter your password.\r\n: Enter your password.\r\n");
    CHECK(offline.sent == Commands{"alice", "s3cret"});
    CHECK_THROWS_WITH(offline.client.receive(": ERR s3cret is incorrect.\r\n"),
                      "the server refused the login alice: (the password) is incorrect.");
    CHECK(was_shown(offline, "< alice"));
    CHECK_FALSE(was_shown(offline, OfflineClient::password));
}

TEST_CASE("GGS: a silent server is prodded, and then given up") {
    OfflineClient offline;
    offline.log_in();
    CHECK(after_waiting(offline, 21) == Commands{""});
    offline.client.receive("READY\r\n");
    CHECK(after_waiting(offline, 21) == Commands{""});
    CHECK_FALSE(offline.is_dropped);
    CHECK(after_waiting(offline, 21).empty());
    CHECK(offline.is_dropped);
}

TEST_CASE("GGS: the client waits for the service, but not after it is thrown out or cannot be rated") {
    OfflineClient offline({.rated = ggs::Rated::yes, .offered_type = "8"});
    offline.log_in();
    CHECK(deliver(offline, ": + /os 1").empty());
    deliver(offline, ": ERR user '/os' not found.");
    CHECK(after_waiting(offline, 10).empty());
    CHECK(has(join(deliver(offline, "\x1b[2K\r\a: + /os 1"), "\n"), "tell /os open 1"));
    CHECK_THROWS_WITH(deliver(offline, "/os: ERR you are not registered."), Contains("not registered"));
    CHECK_THROWS_WITH(deliver(offline, ": User root disconnected you."), Contains("root"));
}

}  // namespace
}  // namespace outflank::test
