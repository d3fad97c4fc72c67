#include "storage/model_cache.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <chrono>
#include <exception>

#include "platform/files.hpp"

namespace ninekey {
namespace {

constexpr const char* kImageFileName = "user.image";
constexpr int kOpenFlags = O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;

/// Changes when another connection commits.
std::int64_t query_data_version(Database& database) {
    return database.query_integer("PRAGMA data_version");
}

/// Durably overwrites the bytes from the offset of `file` to its end. Returns false on a failure.
bool erase_tail(const Descriptor& file) {
    struct stat status{};
    const off_t offset = lseek(file.get(), 0, SEEK_CUR);
    if (offset < 0 || fstat(file.get(), &status) != 0) return false;
    return offset >= status.st_size ||
           write_zeros(file.get(), static_cast<std::size_t>(status.st_size - offset));
}

}  // namespace

PageSize choose_page_size(const std::filesystem::path& directory) {
    // Below this size, zeroing a huge page takes longer than faulting in the small ones.
    constexpr off_t kMinImageSize = off_t{512} * 1024;
    struct stat status{};
    const bool is_large =
        stat((directory / kImageFileName).c_str(), &status) == 0 && status.st_size >= kMinImageSize;
    return is_large ? PageSize::kHuge : PageSize::kDefault;
}

ModelCache::ModelCache(const std::filesystem::path& directory)
    : directory_(directory),
      path_(directory / kImageFileName),
      file_(open(path_.c_str(), O_RDONLY | kOpenFlags)) {
    if (!file_.is_open()) return;
    remove_shared_permissions(path_);
    header_ = read_image_header(file_.get());
    if (header_ && header_->stamp != read_store_stamp(directory)) header_.reset();
}

bool ModelCache::read(UserModel model, ContactVocabulary& names) {
    if (header_ && !read_image_body(file_.get(), *header_, model, names)) header_.reset();
    return header_.has_value();
}

void ModelCache::prepare_commit(Database& database, bool should_erase) {
    data_version_ = query_data_version(database);
    if (should_erase || !header_) erase();
}

void ModelCache::write(Database& database, std::uint64_t rows_hash, UserModel model,
                       ContactVocabulary& names, FunctionRef<void()> update) noexcept {
    try {
        // A writer that has the lock finds the image stale, and replaces it.
        database.set_lock_timeout(std::chrono::milliseconds::zero());
        const Database::Transaction lock(database, "BEGIN IMMEDIATE");
        const std::optional<StoreStamp> stamp = read_store_stamp(directory_);
        if (!stamp || query_data_version(database) != data_version_) return;
        update();
        // In place and without truncation, so that no freed block holds the user's text.
        const Descriptor file(open(path_.c_str(), O_WRONLY | O_CREAT | kOpenFlags, 0600));
        if (!write_image(file.get(), *stamp, rows_hash, model, names) || !erase_tail(file)) erase();
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the image remains stale.
    }
}

void ModelCache::erase() const {
    erase_tail(Descriptor(open(path_.c_str(), O_WRONLY | kOpenFlags)));
    unlink(path_.c_str());
}

}  // namespace ninekey
