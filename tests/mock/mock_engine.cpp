// A GTP engine that plays its first legal move, and misbehaves at its third in the way that its argument
// names. With a second argument, it misbehaves only if that file does not exist yet, and then creates it.
// It calls itself $MOCK_NAME, and lists the commands in $MOCK_COMMANDS. A fault such as `always-spin` comes
// on every move. `nboard MANNER` makes it an NBoard engine.

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>
#include <thread>
#include <vector>

#include "engine/game/game.hpp"
#include "engine/records/ggf.hpp"

namespace outflank {
namespace {

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

void use_processor(double seconds) {
    const std::clock_t start = std::clock();
    while (static_cast<double>(std::clock() - start) < seconds * CLOCKS_PER_SEC) {
    }
}

/// Returns what to answer in place of `move`, if it returns at all.
std::string misbehave(const std::string& fault, const std::string& move) {
    if (fault == "crash") std::raise(SIGKILL);
    if (fault == "hang") std::this_thread::sleep_for(std::chrono::minutes(5));
    if (fault == "slow") std::this_thread::sleep_for(std::chrono::milliseconds(1200));
    if (fault == "busy") use_processor(0.15);
    if (fault == "spin") use_processor(300);
    const std::string noise = std::string(200, 'x') + (fault == "flood" ? "\n" : "");
    while ((fault == "flood" || fault == "endless-line") && std::cout << noise) {
    }
    if (fault == "illegal") return "= d4";
    if (fault == "garbage") return "= z9";
    if (fault == "resign") return "= resign";
    return fault == "refuse" ? "? cannot" : "= " + move;
}

void serve(const std::string& fault, const std::string& marker) {
    const std::string lasting_fault =
        fault.starts_with("always-") ? fault.substr(fault.find('-') + 1) : "none";
    Game game;
    int moves = 0;
    for (std::string line; std::getline(std::cin, line) && line != "quit";) {
        const std::vector<std::string> words = split_words(line);
        std::string reply = "=";
        if (words.at(0) == "clear_board") {
            game = Game();
            moves = 0;
        }
        if (words[0] == "name") reply = fmt::format("= {}", variable("MOCK_NAME"));
        if (words[0] == "list_commands") reply = fmt::format("= {}", variable("MOCK_COMMANDS"));
        if (words[0] == "play") game.play({.move = to_move(words.at(2)).value()});
        if (words[0] == "genmove") {
            const Move move = first_square(game.turn_of(to_colour(words.at(1)).value()).board.moves());
            game.play({.move = move});
            const bool is_due = ++moves == 3 && !std::filesystem::exists(marker);
            if (is_due) std::ofstream(marker) << "done";
            reply = misbehave(is_due ? fault : lasting_fault, to_string(move));
        }
        std::cout << reply << "\n\n" << std::flush;
    }
}

/// It reads no clock. An `obedient` one searches until it is pinged, a `stubborn` one for ever, and a `quick`
/// one not at all.
void serve_nboard(std::string_view manner) {
    Game game;
    bool is_searching = false;
    for (std::string line; std::getline(std::cin, line) && line != "quit";) {
        std::string_view rest = line;
        const std::string_view command = take_word(rest);
        if (command == "nboard") std::cout << "set myname " << variable("MOCK_NAME") << '\n';
        if (command == "set" && take_word(rest) == "game") game = parse_ggf(rest);
        if (command == "move") game.play(parse_ggf_move(rest));
        is_searching = is_searching || command == "go";
        if (is_searching && (manner == "quick" || (manner == "obedient" && command == "ping"))) {
            std::cout << "=== " << to_string(first_square(game.position().board.moves())) << '\n';
            is_searching = false;
        }
        if (command == "ping") std::cout << "pong " << rest << '\n';
        std::cout << std::flush;
    }
}

}  // namespace
}  // namespace outflank

int main(int count, char** words) {
    try {
        const std::string fault = count > 1 ? words[1] : "none";
        const std::string second = count > 2 ? words[2] : "";
        if (fault == "nboard") {
            outflank::serve_nboard(second);
        } else {
            outflank::serve(fault, second);
        }
    } catch (const std::exception& error) {
        std::cout << error.what() << '\n';
        return 1;
    }
}
