// evaluation_rate FILE: prints how many boards `master` evaluates in a second of processor time, on one
// thread, and the sum of their scores. The file holds two bitboards for each board. See python_benchmark.py.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <exception>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "engine/eval/evaluate.hpp"
#include "engine/platform/files.hpp"

using namespace outflank;

int main(int count, char** words) try {
    const std::string bytes = read_file(count == 2 ? words[1] : "");
    std::vector<Board> boards(bytes.size() / sizeof(Board));
    std::memcpy(boards.data(), bytes.data(), boards.size() * sizeof(Board));
    const auto weights = embedded_weights(Model::network);
    const auto& network = std::get<Network>(weights->evaluation);

    constexpr int runs = 5;
    double best_rate = 0;
    double sum = 0;
    for (int run = 0; run < runs; ++run) {
        sum = 0;
        const std::clock_t start = std::clock();
        for (const Board board : boards) sum += in_discs(static_score(network, IndexedBoard(board)));
        const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        best_rate = std::max(best_rate, static_cast<double>(boards.size()) / seconds);
    }
    fmt::print("{:.0f} {}\n", best_rate, sum);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
