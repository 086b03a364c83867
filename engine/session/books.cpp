#include "engine/session/books.hpp"

#include "engine/base/error.hpp"
#include "engine/book/growth.hpp"
#include "engine/platform/files.hpp"

namespace outflank {

std::filesystem::path default_book_file() {
    return config_folder() / "own.book";
}

std::shared_ptr<const BookUse> book_use(const PlayerSettings& settings, Colour colour, const BookFile& own) {
    if (!settings.book.is_on) return nullptr;
    constexpr int least_serious_depth = 10;
    const bool is_serious = settings.limits.depth.value_or(greatest_depth) >= least_serious_depth;
    const Score draw_for_black = nearest_score(settings.contempt / 100);
    return std::make_shared<const BookUse>(BookUse{
        .book = {.base = BookFile::embedded(), .own = own},
        .randomness =
            settings.book_randomness.value_or(is_serious ? BookRandomness::low : BookRandomness::medium),
        .draw = colour == Colour::black ? draw_for_black : -draw_for_black});
}

UserBook::UserBook(std::filesystem::path file, BookFile contents)
    : file_(std::move(file)), book_{.base = BookFile::embedded(), .own = std::move(contents)} {}

void UserBook::edit(const BookEntry& change) {
    book_ = amended(book_, {change});
    unsaved_.push_back(change);
}

void UserBook::learn(const Game& game, const StrategyOptions& options) {
    BookDraft draft(book_);
    BatchSearch searches(options.weights ? options.weights : embedded_weights(Model::network),
                         options.threads);
    std::vector<BookEntry> changes = learn_game(draft, searches, default_book_depth, game);
    changes.insert(changes.begin(), unsaved_.begin(), unsaved_.end());
    save_changes(changes);
}

void UserBook::save(const std::optional<std::filesystem::path>& file) {
    std::error_code unreachable;
    if (file && !equivalent(*file, file_, unreachable)) return save_file(*file, book_.own.encode());
    save_changes(unsaved_);
}

void UserBook::save_changes(const std::vector<BookEntry>& changes) {
    make_folder(file_.parent_path());
    book_ = amend_file(file_, book_.base, changes);
    unsaved_.clear();
}

UserBook& UserBooks::of(const BookSettings& settings) {
    if (!settings.is_on) throw Error("the book is off");
    if (const auto open = by_file_.find(settings.file); open != by_file_.end()) return open->second;
    UserBook book = settings.file.empty()
                        ? UserBook(default_book_file(), BookFile::load_if_there(default_book_file()))
                        : UserBook(settings.file, settings.contents);
    return by_file_.emplace(settings.file, std::move(book)).first->second;
}

std::shared_ptr<const BookUse> UserBooks::use(const Settings& settings, Colour colour) {
    const PlayerSettings& own = settings[colour];
    return book_use(own, colour, own.book.is_on ? of(own.book).book().own : BookFile());
}

}  // namespace outflank
