#include "tools/cli/book_target.hpp"

#include <algorithm>

#include "engine/book/draft.hpp"
#include "engine/platform/files.hpp"
#include "engine/storage/file_policy.hpp"
#include "protocol/transport/console.hpp"

namespace outflank::cli {

Option book_option() {
    return {"out", "FILE", "The book to add to (default: your own). It is made if it is not there."};
}

Option standalone_option() {
    return {"standalone", "", "Do not lay it over the embedded book. This is how that one is made."};
}

BookFile base_book_of(const CommandLine& line) {
    return line.has("standalone") ? BookFile() : BookFile::embedded();
}

TargetBook::TargetBook(const CommandLine& line)
    : path_(line.text("out").value_or(FilePolicy::of_user().own_book.string())),
      base_(base_book_of(line)),
      inputs_{path_} {
    if (!line.has("out")) make_folder(path_.parent_path());
    check_output(path_);
}

Book TargetBook::open() const {
    return {.base = base_, .own = BookFile::load_if_there(path_)};
}

Book TargetBook::open_existing() const {
    return {.base = base_, .own = BookFile::load(path_)};
}

bool TargetBook::is_new_input(const std::string& path) {
    if (std::ranges::any_of(inputs_, [&](const auto& other) { return is_same_file(other, path); })) {
        print_diagnostic(fmt::format("outflank: {} is in the book already, and counts once", path));
        return false;
    }
    if (path != "-") inputs_.emplace_back(path);
    return true;
}

void TargetBook::amend(const std::vector<BookEntry>& changes) {
    const Stopwatch stopwatch;
    amend_file(path_, base_, changes);
    save_time_ = stopwatch.elapsed();
    since_save_ = {};
}

void TargetBook::report() const {
    const BookFile own = open().own;
    std::size_t positions = 0;
    for (std::size_t i = 0; i < own.size(); ++i) positions += own[i].is_blank() ? 0U : 1U;
    print_line(fmt::format("{}: {} positions", path_.string(), positions));
}

}  // namespace outflank::cli
