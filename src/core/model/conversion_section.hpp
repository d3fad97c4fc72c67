// The conversion section of a pack, as the small handle that a PackView keeps. Immutable and
// thread-safe.
#pragma once

#include "base/packed_arrays.hpp"
#include "core/text/input_method.hpp"
#include "ninekey/features.hpp"

namespace ninekey {

class ConversionSection {
public:
    ConversionSection() = default;

#if NINEKEY_CONVERSION
    /// Reports a malformed section through `reader`.
    explicit ConversionSection(ArrayReader& reader);

    /// kNone if the pack has no such section.
    [[nodiscard]] InputMethod get_method() const { return method_; }

    /// Returns a reader at the start of the section, for a ConversionModel.
    [[nodiscard]] ArrayReader make_reader() const { return start_; }

private:
    ArrayReader start_;
    InputMethod method_ = InputMethod::kNone;
#else
    explicit ConversionSection(ArrayReader& /*reader*/) {}
    [[nodiscard]] InputMethod get_method() const { return InputMethod::kNone; }
    [[nodiscard]] ArrayReader make_reader() const { return {}; }
#endif
};

}  // namespace ninekey
