// Seeded random inputs that are identical across standard libraries.
#pragma once

#include <cstddef>
#include <random>
#include <string>
#include <vector>

namespace ninekey {

class Random {
public:
    explicit Random(unsigned seed) : engine_(seed) {}

    /// Returns a value in [min, max].
    std::size_t draw_integer(std::size_t min, std::size_t max) {
        return min + engine_() % (max - min + 1);
    }

    bool draw_one_in(std::size_t count) { return draw_integer(1, count) == 1; }

    template <class Items>
    const auto& pick(const Items& items) {
        return std::data(items)[draw_integer(0, items.size() - 1)];
    }

    /// Concatenates `min` to `max` random `pieces`.
    template <class Pieces = std::initializer_list<std::string_view>>
    std::string draw_text(const Pieces& pieces, std::size_t min, std::size_t max) {
        std::string result;
        for (std::size_t remaining = draw_integer(min, max); remaining > 0; --remaining)
            result += pick(pieces);
        return result;
    }

private:
    std::mt19937 engine_;
};

}  // namespace ninekey
