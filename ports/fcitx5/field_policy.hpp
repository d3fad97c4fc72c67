// Maps a client's capability flags to a field type, and decides whether its text can be trusted.
#pragma once

#include <fcitx/inputcontext.h>

#include "ninekey/session.hpp"

namespace ninekey::fcitx5 {

struct FieldPolicy {
    Session::Field field = Session::Field::kText;
    bool is_secret = false;
    bool is_upper_case = false;
    /// The client reports its surrounding text, which may be used. Learning requires it.
    bool reads_text = false;
    Session::Capitals capitals = Session::Capitals::kAutomatic;

    auto operator<=>(const FieldPolicy&) const = default;
};

[[nodiscard]] FieldPolicy get_field_policy(const fcitx::InputContext& context);

/// Whether the client is reached through input-method-v2. All clients of a seat then share
/// `context`, and nothing can be sent to a field once it has lost the focus.
[[nodiscard]] bool is_wayland_v2(const fcitx::InputContext& context);

}  // namespace ninekey::fcitx5
