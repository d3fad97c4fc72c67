// The first micro:bit, from the register map of the nRF51 reference manual.
#include <algorithm>
#include <array>
#include <cstring>

#include "board.hpp"

// NOLINTBEGIN(modernize-avoid-c-arrays, performance-no-int-to-ptr): the linker's symbols, and
// registers.
extern "C" {
extern const std::byte pack_begin[], pack_end[];
alignas(4) extern const std::byte saved_begin[];  // Flash is written in 32-bit words.
extern std::byte stack_begin[], stack_end[], bss_begin[], bss_end[];
[[noreturn]] void start();
}

asm(".pushsection .pack, \"a\"; .balign 8; pack_begin: .incbin \"" PACK
    "\"; pack_end: .popsection");

namespace {

volatile std::uint32_t& get_word(std::uintptr_t address) {
    return *reinterpret_cast<volatile std::uint32_t*>(address);
}
// NOLINTEND(modernize-avoid-c-arrays, performance-no-int-to-ptr)

enum Register : std::uintptr_t {
    kUartStartReceiving = 0x40002000,
    kUartStartSending = 0x40002008,
    kUartHasReceived = 0x40002108,
    kUartHasSent = 0x4000211C,
    kUartEnable = 0x40002500,
    kUartSendPin = 0x4000250C,
    kUartReceivePin = 0x40002514,
    kUartReceived = 0x40002518,
    kUartToSend = 0x4000251C,
    kUartSpeed = 0x40002524,
    kTimerStart = 0x40008000,
    kTimerCapture = 0x40008040,
    kTimerWidth = 0x40008508,
    kTimerPrescaler = 0x40008510,
    kTimerCaptured = 0x40008540,
    kFlashIsReady = 0x4001E400,
    kFlashMode = 0x4001E504,
    kFlashErasePage = 0x4001E508,
    kResetControl = 0xE000ED0C,
};

constexpr std::size_t kPageBytes = 1024;
constexpr std::size_t kSavedBytes = 4 * kPageBytes - sizeof(std::uint32_t);
constexpr std::byte kUnusedStack{0xA5};

void wait_for(Register flag) {
    while (get_word(flag) == 0) {
    }
}

[[noreturn]] void restart() {
    get_word(kResetControl) = 0x05FA0004;
    for (;;) asm volatile("wfi");
}

struct Vectors {
    std::byte* stack;
    std::array<void (*)(), 3> handlers;  // reset, NMI and hard fault
};
[[gnu::used, gnu::section(".vectors")]] constexpr Vectors kVectors = {stack_end,
                                                                      {start, restart, restart}};

}  // namespace

void start() {
    std::fill(bss_begin, bss_end, std::byte{});
    std::fill(stack_begin, static_cast<std::byte*>(__builtin_frame_address(0)) - 64, kUnusedStack);
    get_word(kUartSendPin) = 24;
    get_word(kUartReceivePin) = 25;
    get_word(kUartSpeed) = 0x01D7E000;  // 115,200 baud
    get_word(kUartEnable) = 4;
    get_word(kTimerWidth) = 3;  // 32 bits
    get_word(kTimerPrescaler) = 0;
    for (const Register task : {kUartStartReceiving, kUartStartSending, kTimerStart})
        get_word(task) = 1;
    run_firmware();
    restart();
}

// The C library's abort would link signal handling, and with it malloc.
extern "C" void abort() {
    restart();
}

char board::read() {
    wait_for(kUartHasReceived);
    get_word(kUartHasReceived) = 0;
    return static_cast<char>(get_word(kUartReceived));
}

void board::write(std::string_view text) {
    for (const char byte : text) {
        get_word(kUartHasSent) = 0;
        get_word(kUartToSend) = static_cast<unsigned char>(byte);
        wait_for(kUartHasSent);
    }
}

std::span<const std::byte> board::get_pack() {
    return {pack_begin, pack_end};
}

// The size precedes the bytes, and is written last. Erased flash reads as all ones.
std::span<const std::byte> board::get_saved_bytes() {
    const std::uint32_t size = get_word(reinterpret_cast<std::uintptr_t>(saved_begin));
    return {saved_begin + sizeof size, size <= kSavedBytes ? size : 0};
}

void board::save(std::span<const std::byte> bytes) {
    if (bytes.size() > kSavedBytes) return;
    const auto base_address = reinterpret_cast<std::uintptr_t>(saved_begin);
    const auto write_and_wait = [](std::uintptr_t address, std::uint32_t value) {
        get_word(address) = value;
        wait_for(kFlashIsReady);
    };
    write_and_wait(kFlashMode, 2);  // erase
    for (std::size_t page = 0; page < kSavedBytes; page += kPageBytes)
        write_and_wait(kFlashErasePage, static_cast<std::uint32_t>(base_address + page));
    write_and_wait(kFlashMode, 1);  // write
    for (std::size_t offset = 0; offset < bytes.size(); offset += sizeof(std::uint32_t)) {
        std::uint32_t word = 0;
        std::memcpy(&word, &bytes[offset], std::min(sizeof word, bytes.size() - offset));
        write_and_wait(base_address + sizeof word + offset, word);
    }
    write_and_wait(base_address, static_cast<std::uint32_t>(bytes.size()));
    write_and_wait(kFlashMode, 0);
}

std::uint32_t board::read_timer() {
    get_word(kTimerCapture) = 1;
    return get_word(kTimerCaptured);
}

std::size_t board::measure_stack() {
    return static_cast<std::size_t>(
        stack_end -
        std::find_if(stack_begin, stack_end, [](std::byte byte) { return byte != kUnusedStack; }));
}
