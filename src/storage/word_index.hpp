// Bulk updates of a word table's key index. They use the heap, which the core cannot. Use a table
// from one thread at a time.
#pragma once

#include <cstddef>
#include <cstdint>

#include "ninekey/user_model.hpp"

namespace ninekey {

class UserWords;

/// The order of the words that have equal keys.
enum class TieOrder : std::uint8_t { kUnchanged, kById };

/// Recomputes the keys of a table that was filled under other alphabets. Throws std::bad_alloc.
void reindex_words(UserWords& words, TieOrder tie_order);

/// While it exists, a new word is appended to the index instead of shifting half of it, and the
/// model must not be used for typing. The destructor sorts the index.
class BulkInsertion {
public:
    explicit BulkInsertion(UserModel model);
    BulkInsertion(const BulkInsertion&) = delete;
    BulkInsertion& operator=(const BulkInsertion&) = delete;
    ~BulkInsertion();

private:
    UserWords& words_;
    std::size_t initial_size_;
};

}  // namespace ninekey
