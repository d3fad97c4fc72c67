#include "formatting/format_text.hpp"

namespace ninekey {

std::string format_arguments(std::string_view pattern, std::format_args arguments) {
    return std::vformat(pattern, arguments);
}

}  // namespace ninekey
