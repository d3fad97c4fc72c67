// Opens and verifies pack files. Its calls throw std::runtime_error with the cause and the remedy.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/function_ref.hpp"
#include "ninekey/pack.hpp"

namespace ninekey {

class InputFile;
class MappedFile;

/// Owns the bytes of the packs.
class PackFiles {
public:
    enum class Storage : std::uint8_t {
        kCopy,  ///< Later changes to the files have no effect.
        /// For a command that waits for no input. It must use the packs within `run_and_verify`,
        /// and print or store its result afterwards.
        kMapping,
    };

    /// Loads and verifies `parts` of each; a Session needs kAll. Throws if one is invalid.
    PackFiles(const std::vector<std::string>& paths, Pack::Parts parts,
              Storage storage = Storage::kCopy);

    [[nodiscard]] Packs packs() const { return packs_; }

    /// Calls `use_packs`, and then throws if a mapped file has been written to. That error replaces
    /// any exception of `use_packs`, as its likely cause.
    void run_and_verify(FunctionRef<void()> use_packs) const;

private:
    struct MappedPack {
        std::string name;
        std::shared_ptr<const MappedFile> file;
    };

    Pack open_pack(const InputFile& file, Pack::Parts parts, Storage storage);
    void check_unmodified() const;

    std::vector<std::shared_ptr<const void>> copies_;
    std::vector<MappedPack> mapped_packs_;
    std::vector<Pack> packs_;
};

}  // namespace ninekey
