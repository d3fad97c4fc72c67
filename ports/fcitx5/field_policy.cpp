#include "field_policy.hpp"

#include <algorithm>

namespace ninekey::fcitx5 {
namespace {

using enum fcitx::CapabilityFlag;

/// Qt has no terminal hint, and its terminals report the cursor's line as surrounding text.
bool is_terminal_program(std::string_view program) {
    constexpr std::array<std::string_view, 3> kNameParts = {"terminal", "konsole", "yakuake"};
    return program.ends_with("term") || std::ranges::any_of(kNameParts, [&](std::string_view part) {
               return program.contains(part);
           });
}

/// The Wayland frontend sets the flag for every client. Qt sends no text for an empty field.
bool reports_text(const fcitx::InputContext& context) {
    return context.capabilityFlags().test(SurroundingText) &&
           (context.surroundingText().isValid() || !is_wayland_v2(context));
}

Session::Field get_field_type(fcitx::CapabilityFlags flags) {
    using Field = Session::Field;
    if (flags.testAny(fcitx::CapabilityFlags{Digit, Number, Dialable, Date, Time}))
        return Field::kNumber;
    if (flags.testAny(PasswordOrSensitive)) return Field::kPassword;
    if (flags.test(Email)) return Field::kEmail;
    if (flags.test(Url)) return Field::kUrl;
    if (flags.test(Name) || flags.test(UppercaseWords)) return Field::kName;
    // Fcitx5 has no search flag. These two together describe a query or an identifier.
    if (flags.test(NoAutoUpperCase) && flags.test(NoSpellCheck)) return Field::kSearch;
    return Field::kText;
}

}  // namespace

FieldPolicy get_field_policy(const fcitx::InputContext& context) {
    const fcitx::CapabilityFlags flags = context.capabilityFlags();
    // XIM and fcitx5-gtk do not flag terminals, so any client that reports no text may be one.
    const bool may_be_terminal =
        flags.test(Terminal) || !reports_text(context) || is_terminal_program(context.program());

    FieldPolicy policy;
    policy.field = get_field_type(flags);
    policy.is_secret = flags.testAny(PasswordOrSensitive);
    policy.is_upper_case = flags.test(Uppercase);
    policy.reads_text = !may_be_terminal && !policy.is_secret;
    if (flags.test(Lowercase)) {
        policy.capitals = Session::Capitals::kLowerCase;
    } else if (may_be_terminal || flags.test(NoAutoUpperCase)) {
        policy.capitals = Session::Capitals::kNoSentenceStart;
    }
    return policy;
}

bool is_wayland_v2(const fcitx::InputContext& context) {
    return std::string_view(context.frontend()) == "wayland_v2";
}

}  // namespace ninekey::fcitx5
