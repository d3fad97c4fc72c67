#include "engine/pack_files.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "core/pack/pack_view.hpp"
#include "formatting/format_text.hpp"
#include "hosted/pack_file.hpp"
#include "platform/input.hpp"
#include "platform/mapped_file.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

/// Every word of a pack is printed from its layout's characters.
bool is_printable(const Layout& layout) {
    const auto is_unsafe = [](char16_t character) {
        return character != 0 && (is_control(character) || is_bidi_formatting(character));
    };
    return std::ranges::none_of(layout.characters, is_unsafe) && !is_unsafe(layout.final_form);
}

}  // namespace

PackFiles::PackFiles(const std::vector<std::string>& paths, Pack::Parts parts, Storage storage) {
    if (paths.size() > kMostLanguages)
        throw std::runtime_error(
            format_text("{} languages were specified; at most {} can be used at once", paths.size(),
                        kMostLanguages));
    std::string_view composed_language;
    for (const std::string& path : paths) {
        const InputFile file(path);
        const Pack pack = open_pack(file, parts, storage);
        if (const Pack::Status status = pack.verify(parts); status != Pack::Status::kOk)
            throw std::runtime_error(file.name() + ": " + describe(status));
        const PackView view(pack);
        if (!is_printable(*view.layout))
            throw std::runtime_error(file.name() + ": the pack's layout has a control character");
        if (view.conversion.get_method() != InputMethod::kNone) {
            if (!composed_language.empty()) {
                throw std::runtime_error(
                    format_text("'{}' and '{}' both have compose mode; use one of them at a time",
                                composed_language, view.language));
            }
            composed_language = view.language;
        }
        packs_.push_back(pack);
    }
}

Pack PackFiles::open_pack(const InputFile& file, Pack::Parts parts, Storage storage) {
    if (auto mapping =
            storage == Storage::kMapping ? MappedFile::map(file.descriptor()) : nullptr) {
        mapped_packs_.emplace_back(file.name(), std::move(mapping));
        return view_pack_parts(mapped_packs_.back().file->bytes(), parts);
    }
    const std::optional<LoadedPack> loaded = load_pack(file.descriptor(), parts);
    if (!loaded) throw std::system_error(errno, std::generic_category(), file.name());
    copies_.push_back(loaded->storage);
    return loaded->pack;
}

void PackFiles::run_and_verify(FunctionRef<void()> use_packs) const {
    try {
        use_packs();
    } catch (const std::exception&) {
        check_unmodified();
        throw;
    }
    check_unmodified();
}

void PackFiles::check_unmodified() const {
    for (const auto& [name, file] : mapped_packs_) {
        if (file->is_modified()) {
            throw std::runtime_error(
                name + ": the pack was modified while it was being read; run the command again");
        }
    }
}

}  // namespace ninekey
