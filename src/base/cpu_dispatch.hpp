// Selects vector code at run time, so that one binary runs on every CPU of its architecture.
// Only x86-64 has a choice: AArch64 always has NEON, and WebAssembly cannot detect features.
// Stateless, thread-safe and usable in the freestanding core.
#pragma once

#include <array>
#include <cstddef>

#if defined(__x86_64__) && defined(__GNUC__)
#define NINEKEY_DISPATCH_X86
#endif

namespace ninekey {

/// Each instruction set includes the ones before it. kBaseline is the compiler's default target.
enum class InstructionSet { kBaseline, kSsse3, kAvx2, kAvx512 };
inline constexpr std::size_t kInstructionSetCount = 4;

/// Returns the highest instruction set that the CPU and the operating system support. It only
/// tests flags that the compiler's runtime library stores before static initialization.
[[nodiscard]] inline InstructionSet detect_instruction_set() {
#ifdef NINEKEY_DISPATCH_X86
    const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                          __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
    const bool has_avx512 = __builtin_cpu_supports("avx512bw") &&
                            __builtin_cpu_supports("avx512dq") &&
                            __builtin_cpu_supports("avx512vl");
    if (has_avx2) return has_avx512 ? InstructionSet::kAvx512 : InstructionSet::kAvx2;
    if (__builtin_cpu_supports("ssse3")) return InstructionSet::kSsse3;
#endif
    return InstructionSet::kBaseline;
}

/// The builds of a function, or of a table of functions, indexed by InstructionSet. Any entry but
/// the baseline may be null.
template <class T>
using DispatchTable = std::array<T*, kInstructionSetCount>;

/// Returns the highest build in `table` that requires no more than `instruction_set`.
template <class T>
[[nodiscard]] constexpr T& select_build(const DispatchTable<T>& table,
                                        InstructionSet instruction_set) {
    auto index = static_cast<std::size_t>(instruction_set);
    while (table[index] == nullptr) --index;
    return *table[index];
}

#ifdef NINEKEY_DISPATCH_X86
namespace detail {

template <auto kFunction, class... Arguments>
[[gnu::flatten, gnu::target("avx2")]] auto call_with_avx2(Arguments... arguments) {
    return kFunction(arguments...);
}

template <auto kFunction, class... Arguments>
[[gnu::flatten, gnu::target("avx512bw,avx512dq,avx512vl")]] auto call_with_avx512(
    Arguments... arguments) {
    return kFunction(arguments...);
}

}  // namespace detail
#endif

/// Calls `kFunction`, a scalar loop that the compiler vectorizes once per instruction set.
template <auto kFunction, class... Arguments>
auto call_vectorized(Arguments... arguments) {
#ifdef NINEKEY_DISPATCH_X86
    const InstructionSet instruction_set = detect_instruction_set();
    if (instruction_set == InstructionSet::kAvx512)
        return detail::call_with_avx512<kFunction>(arguments...);
    if (instruction_set == InstructionSet::kAvx2)
        return detail::call_with_avx2<kFunction>(arguments...);
#endif
    return kFunction(arguments...);
}

}  // namespace ninekey
