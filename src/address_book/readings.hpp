// Romanizes names with ICU.
#pragma once

#include "ninekey/contact.hpp"

namespace ninekey {

/// Sets the reading of each name, and accesses no other member of `contact`. Use from one thread at
/// a time, because the caches are shared. Throws std::runtime_error if ICU lacks a transliterator.
void add_readings(Contact& contact);

}  // namespace ninekey
