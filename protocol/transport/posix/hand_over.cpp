#include "protocol/transport/hand_over.hpp"

#include <filesystem>

#include <unistd.h>

namespace outflank {

void hand_over_to(std::string_view neighbour, char** words) {
    std::error_code unknown;
    std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", unknown);
    if (!unknown && program.filename() != neighbour)
        ::execv(program.replace_filename(neighbour).c_str(), words);
}

}  // namespace outflank
