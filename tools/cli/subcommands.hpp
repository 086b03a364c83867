#pragma once

#include "tools/cli/command_line.hpp"

/// Each gets the arguments after its name, and returns the exit status.
namespace outflank::cli {

/// Runs whichever of the rest the arguments name.
int dispatch(const Arguments& arguments);

/// Runs when no subcommand is named. `overview` lists the others, for the help.
int engine(const Arguments& arguments, const std::string& overview);

int hint(const Arguments& arguments);
int solve(const Arguments& arguments);
int analyze(const Arguments& arguments);
int serve(const Arguments& arguments);
int db(const Arguments& arguments);
int drill(const Arguments& arguments);
int play(const Arguments& arguments);
int book(const Arguments& arguments);
int match(const Arguments& arguments);
int play_on_ggs(const Arguments& arguments);
int train(const Arguments& arguments);
int evolve(const Arguments& arguments);
int convert(const Arguments& arguments);
int perft(const Arguments& arguments);
int bench(const Arguments& arguments);
int manual(const Arguments& arguments);

}  // namespace outflank::cli
