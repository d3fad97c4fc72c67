// Smaller versions of functions from newlib and libgcc, which are tuned for long inputs.
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace {

using Word [[gnu::may_alias]] = std::uint32_t;

std::uintptr_t get_address(const void* pointer) {
    return reinterpret_cast<std::uintptr_t>(pointer);
}

/// Most calls copy a struct, whose addresses and size are multiples of a word.
void* copy_backward(void* target, const void* source, std::size_t size) {
    auto* const output = static_cast<std::byte*>(target);
    const auto* const input = static_cast<const std::byte*>(source);
    if (size != 0 && (get_address(target) | get_address(source) | size) % sizeof(Word) == 0) {
        do {
            size -= sizeof(Word);
            *reinterpret_cast<Word*>(output + size) = *reinterpret_cast<const Word*>(input + size);
        } while (size != 0);
    }
    while (size-- != 0) output[size] = input[size];
    return target;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved.
extern "C" void* memcpy(void* target, const void* source, std::size_t size) {
    return copy_backward(target, source, size);
}

extern "C" void* memmove(void* target, const void* source, std::size_t size) {
    if (target > source) return copy_backward(target, source, size);
    for (std::size_t index = 0; index < size; ++index)
        static_cast<std::byte*>(target)[index] = static_cast<const std::byte*>(source)[index];
    return target;
}

extern "C" void* memset(void* target, int value, std::size_t size) {
    auto* output = static_cast<unsigned char*>(target);
    const unsigned char* const end = output + size;
    if (value == 0 && get_address(target) % sizeof(Word) == 0) {
        for (; end - output >= std::ptrdiff_t{4 * sizeof(Word)}; output += 4 * sizeof(Word)) {
            Word* const words = reinterpret_cast<Word*>(output);
            words[0] = words[1] = words[2] = words[3] = 0;
        }
    }
    while (output != end) *output++ = static_cast<unsigned char>(value);
    return target;
}

extern "C" void* find_byte(const void* bytes, int value, std::size_t size) asm("memchr");
void* find_byte(const void* bytes, int value, std::size_t size) {
    for (const auto* byte = static_cast<const unsigned char*>(bytes); size > 0; --size, ++byte) {
        if (*byte == static_cast<unsigned char>(value)) return const_cast<unsigned char*>(byte);
    }
    return nullptr;
}

extern "C" std::size_t strlen(const char* text) {
    return static_cast<std::size_t>(static_cast<const char*>(std::memchr(text, 0, PTRDIFF_MAX)) -
                                    text);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

/// The ARM run-time ABI returns the quotient in the low word, and the remainder in the high word.
/// `divisor` is not 0.
extern "C" std::uint64_t divide_with_remainder(std::uint32_t dividend,
                                               std::uint32_t divisor) asm("__aeabi_uidivmod");
std::uint64_t divide_with_remainder(std::uint32_t dividend, std::uint32_t divisor) {
    std::uint32_t bit = 1;
    for (; divisor <= dividend / 2 && bit != 0; bit <<= 1) divisor <<= 1;
    std::uint32_t quotient = 0;
    for (; bit != 0; bit >>= 1, divisor >>= 1) {
        if (dividend < divisor) continue;
        dividend -= divisor;
        quotient |= bit;
    }
    return std::uint64_t{dividend} << 32 | quotient;
}

extern "C" [[gnu::alias("__aeabi_uidivmod")]] std::uint64_t divide(
    std::uint32_t dividend, std::uint32_t divisor) asm("__aeabi_uidiv");
