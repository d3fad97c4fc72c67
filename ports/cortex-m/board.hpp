// The firmware's hardware abstraction layer. No function is interrupt-safe.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace board {

/// Blocking serial I/O.
char read();
void write(std::string_view text);

/// Returns the pack's bytes in flash.
std::span<const std::byte> get_pack();

/// Returns the bytes that `save` last wrote to flash, or an empty span.
std::span<const std::byte> get_saved_bytes();
void save(std::span<const std::byte> bytes);

/// Returns the tick count of a 16 MHz clock.
std::uint32_t read_timer();

/// Returns the peak stack usage in bytes.
std::size_t measure_stack();

}  // namespace board

/// The board calls this after initialization, and restarts when it returns.
void run_firmware();
