#pragma once
#include <cstdlib>
#define TUNE(name, value) inline const int name = std::getenv(#name) ? std::atoi(std::getenv(#name)) : value
