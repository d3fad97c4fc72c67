#include "download.hpp"

#include <curl/curl.h>
#include <openssl/sha.h>

#include <array>
#include <memory>

#include "formatting/format_text.hpp"

namespace ninekey {
namespace {

constexpr std::string_view kDefaultBaseUrl =
    "https://raw.githubusercontent.com/hermitdave/FrequencyWords/"
    "525f9b560de45753a5ea01069454e72e9aa541c6/content/2018";
constexpr std::size_t kMaxDownloadSize = std::size_t{16} << 20;
constexpr long kTimeoutSeconds = 30;

std::size_t append_body(const char* bytes, std::size_t /*item_size*/, std::size_t size,
                        std::string* body) {
    if (body->size() + size > kMaxDownloadSize) return 0;
    body->append(bytes, size);
    return size;
}

std::string download(const std::string& url) {
    const std::unique_ptr<CURL, void (*)(CURL*)> curl(curl_easy_init(), curl_easy_cleanup);
    std::string body;
    std::array<char, CURL_ERROR_SIZE> error_buffer{};
    curl_easy_setopt(curl.get(), CURLOPT_URL, url.c_str());
    curl_easy_setopt(curl.get(), CURLOPT_PROTOCOLS_STR, "http,https,file");
    curl_easy_setopt(curl.get(), CURLOPT_REDIR_PROTOCOLS_STR, "https");
    curl_easy_setopt(curl.get(), CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(curl.get(), CURLOPT_MAXREDIRS, 5L);
    curl_easy_setopt(curl.get(), CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(curl.get(), CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(curl.get(), CURLOPT_CONNECTTIMEOUT, kTimeoutSeconds);
    curl_easy_setopt(curl.get(), CURLOPT_LOW_SPEED_TIME, kTimeoutSeconds);
    curl_easy_setopt(curl.get(), CURLOPT_LOW_SPEED_LIMIT, 100L);
    curl_easy_setopt(curl.get(), CURLOPT_ERRORBUFFER, error_buffer.data());
    curl_easy_setopt(curl.get(), CURLOPT_WRITEFUNCTION, append_body);
    curl_easy_setopt(curl.get(), CURLOPT_WRITEDATA, &body);
    const CURLcode status = curl_easy_perform(curl.get());
    if (status == CURLE_WRITE_ERROR)
        throw std::runtime_error("the download exceeds the limit of 16 MiB");
    if (status != CURLE_OK)
        throw std::runtime_error(error_buffer[0] != '\0' ? error_buffer.data()
                                                         : curl_easy_strerror(status));
    return body;
}

std::string compute_sha256(std::string_view bytes) {
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
    std::string hex;
    for (const unsigned char byte : digest) hex += format_text("{:02x}", byte);
    return hex;
}

}  // namespace

std::string download_word_list(const CatalogEntry& language, std::string_view mirror) {
    std::string_view base_url = mirror.empty() ? kDefaultBaseUrl : mirror;
    while (base_url.ends_with('/')) base_url.remove_suffix(1);
    const std::string url = format_text("{0}/{1}/{1}_50k.txt", base_url, language.code);
    try {
        std::string word_list = download(url);
        if (const std::string sha256 = compute_sha256(word_list); sha256 != language.sha256)
            throw std::runtime_error(
                format_text("SHA-256 checksum is {}, expected {}", sha256, language.sha256));
        return word_list;
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(
            format_text("{}: {}; {} was not changed. --offline builds it without this word list",
                        url, error.what(), language.name));
    }
}

}  // namespace ninekey
