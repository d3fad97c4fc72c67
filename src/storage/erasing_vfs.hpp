// SQLite's rollback journal holds the old content of every changed page, forgotten text included,
// and `secure_delete` does not cover it.
#pragma once

namespace ninekey {

/// The name of a VFS that is the default one, except that it overwrites a journal with zeros before
/// it unlinks it. Registers it on the first call. Thread-safe.
[[nodiscard]] const char* get_erasing_vfs();

}  // namespace ninekey
