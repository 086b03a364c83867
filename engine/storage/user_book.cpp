#include "engine/storage/user_book.hpp"

#include "engine/base/error.hpp"
#include "engine/book/growth.hpp"
#include "engine/platform/files.hpp"

namespace outflank {

std::filesystem::path book_file(const BookSettings& settings, const FilePolicy& files) {
    return settings.file.empty() ? files.own_book : std::filesystem::path(settings.file);
}

UserBook::UserBook(std::filesystem::path file, BookFile contents)
    : file_(std::move(file)), book_{.base = BookFile::embedded(), .own = std::move(contents)} {}

void UserBook::edit(const BookEntry& change) {
    if (file_.empty()) {
        book_ = amended(book_, {change}, BackUp::ancestors);
        return;
    }
    check_can_save();
    book_ = amend_file(file_, book_.base, {change}, BackUp::ancestors);
}

void UserBook::learn(const Game& game, BatchSearch& searches, int depth,
                     const std::function<void(double)>& on_progress) {
    check_can_save();
    constexpr int sketch_depth = 8;
    BookDraft draft(book_);
    save_changes(learn_game(draft, searches, sketch_depth, game, Lesson::sketch));
    save_changes(learn_game(draft, searches, depth, game, Lesson::deepening, on_progress));
}

void UserBook::save(const std::optional<std::filesystem::path>& file, Replace replace) {
    std::error_code unreachable;
    if (file && !equivalent(*file, file_, unreachable)) {
        if (replace != Replace::by_force && has_contents(*file))
            check_book_is_kept(*file, book_.own.encode());
        return book_.own.save(*file);
    }
    check_can_save();
    save_changes({});
}

void UserBook::check_can_save() const {
    if (file_.empty()) throw Error("there is no book file to save to");
    make_folder(file_.parent_path());
    check_output(file_);
}

void UserBook::save_changes(const std::vector<BookEntry>& changes) {
    book_ = amend_file(file_, book_.base, changes);
}

UserBook& UserBooks::of(const BookSettings& settings, const FilePolicy& files) {
    if (!settings.is_on) throw Error("the book is off");
    if (const auto open = by_file_.find(settings.file); open != by_file_.end()) return open->second;
    // A book that the host has named is read-only for a caller who could not have named it.
    UserBook book = settings.file.empty() && !files.own_book.empty()
                        ? UserBook(files.own_book, BookFile::load_if_there(files.own_book))
                        : UserBook(files.may_name_files ? settings.file : "", settings.contents);
    return by_file_.emplace(settings.file, std::move(book)).first->second;
}

}  // namespace outflank
