#include "builder/hunspell_files.hpp"

#include <algorithm>
#include <optional>

#include "builder/system_data.hpp"
#include "formatting/format_text.hpp"
#include "platform/input.hpp"
#include "unicode/lines.hpp"
#include "word_list/hunspell.hpp"

namespace ninekey {
namespace {

std::filesystem::path get_affix_path(std::filesystem::path path) {
    return path.replace_extension(".aff");
}

/// The text of a file, in UTF-8.
class DecodedFile {
public:
    DecodedFile(const Input& input, std::string_view encoding) : name_(input.name()) {
        if (encoding == "UTF-8") {
            text_ = input.text();
            return;
        }
        // Hunspell has the name microsoft-cp1251.
        if (constexpr std::string_view kVendor = "microsoft-"; encoding.starts_with(kVendor))
            encoding.remove_prefix(kVendor.size());
        const std::string iconv = find_system_files(name_, {{"libc-bin", "iconv"}})[0];
        try {
            text_ = capture_output(
                {iconv, format_text("--from-code={}", encoding), "--to-code=UTF-8"}, input.text());
        } catch (const std::runtime_error& error) {
            throw std::runtime_error(
                format_text("{}: cannot convert from '{:.100}', the affix file's SET encoding: {}",
                            name_, encoding, error.what()));
        }
    }

    /// As Input::read.
    template <class Reader>
    void read(Reader reader) const {
        try {
            reader(std::string_view(text_));
        } catch (const TextError& error) {
            throw std::runtime_error(format_text("{}:{}: {}", name_,
                                                 std::count(text_.data(), error.where(), '\n') + 1,
                                                 error.what()));
        }
    }

private:
    std::string name_;
    std::string text_;
};

}  // namespace

bool is_hunspell_dictionary(const std::filesystem::path& path) {
    return path.extension() == ".dic" && std::filesystem::exists(get_affix_path(path));
}

std::string expand_hunspell_dictionary(const std::filesystem::path& path) {
    const Input affix_input(get_affix_path(path));
    // If its lines end with CR alone, the file would be read as one directive.
    affix_input.read([](std::string_view text) {
        const std::string_view line = get_first_line(text);
        if (line.contains('\r')) check_text(line.substr(line.find('\r')));
    });
    const std::string_view encoding = find_hunspell_encoding(affix_input.text());
    const DecodedFile affix_file(affix_input, encoding);
    std::optional<HunspellAffixes> affixes;
    affix_file.read([&](std::string_view text) { affixes.emplace(text); });
    std::string lines;
    DecodedFile(Input(path), encoding).read([&](std::string_view text) {
        check_text(text);
        lines = affixes->expand(text);
        if (lines.empty()) throw TextError(text.data(), "the dictionary has no words");
    });
    // Flags and comments in the affix file may be any bytes, so only its affixes are checked.
    try {
        check_text(lines);
    } catch (const TextError& error) {
        throw std::runtime_error(
            format_text("{}: in an affix: {}", affix_input.name(), error.what()));
    }
    return lines;
}

}  // namespace ninekey
