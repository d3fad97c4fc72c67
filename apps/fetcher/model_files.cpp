#include "model_files.hpp"

#include <lzma.h>

#include <array>
#include <cstdint>
#include <memory>

#include "engine/pack_discovery.hpp"
#include "formatting/format_text.hpp"
#include "platform/input.hpp"

namespace ninekey {
namespace {

std::string decompress_xz(const Input& input) {
    lzma_stream stream{};
    const std::unique_ptr<lzma_stream, void (*)(lzma_stream*)> owner(&stream, lzma_end);
    lzma_ret status = lzma_stream_decoder(&stream, UINT64_MAX, LZMA_CONCATENATED);
    stream.next_in = reinterpret_cast<const std::uint8_t*>(input.bytes().data());
    stream.avail_in = input.bytes().size();
    std::string text;
    for (std::array<char, std::size_t{64} << 10> block{}; status == LZMA_OK;) {
        stream.next_out = reinterpret_cast<std::uint8_t*>(block.data());
        stream.avail_out = block.size();
        status = lzma_code(&stream, LZMA_FINISH);
        text.append(block.data(), block.size() - stream.avail_out);
    }
    if (status != LZMA_STREAM_END)
        throw std::runtime_error(format_text("{}: corrupt or truncated xz data (liblzma status {})",
                                             input.name(), static_cast<int>(status)));
    return text;
}

}  // namespace

std::filesystem::path get_model_path(std::string_view name) {
    return InstalledLanguages::get_shared_directory() / "models" / name;
}

std::string read_model_file(std::string_view name) {
    const Input input(get_model_path(name));
    return name.ends_with(".xz") ? decompress_xz(input) : std::string(input.text());
}

}  // namespace ninekey
