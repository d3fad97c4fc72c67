// Routes each key to the session or to the client.
#include <fcitx/inputpanel.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "candidates.hpp"
#include "field.hpp"

namespace ninekey::fcitx5 {
namespace {

/// Long enough for a client to have handled a key.
constexpr std::chrono::milliseconds kReportRequestDelay{300};

constexpr std::string_view kNavigationLabels = "[]=";

bool is_digit_label(char label) {
    return label >= '0' && label <= '9';
}

bool is_backspace(const fcitx::Key& key) {
    return key.sym() == FcitxKey_BackSpace && !is_shortcut(key);
}

/// Maps the number pad's keys without Num Lock to those of the main keyboard.
fcitx::KeySym get_main_keysym(const fcitx::Key& key) {
    constexpr int kKeypadOffset = FcitxKey_KP_Home - FcitxKey_Home;
    const bool is_navigation = key.sym() >= FcitxKey_KP_Home && key.sym() <= FcitxKey_KP_End;
    return is_navigation ? static_cast<fcitx::KeySym>(key.sym() - kKeypadOffset) : key.sym();
}

bool is_selection_key(const fcitx::Key& key) {
    constexpr std::array kKeysyms = {FcitxKey_Escape, FcitxKey_Up, FcitxKey_Down, FcitxKey_Page_Up,
                                     FcitxKey_Page_Down};
    return !is_shortcut(key) && std::ranges::contains(kKeysyms, get_main_keysym(key));
}

}  // namespace

/// Returns 0 for a key that has its usual meaning in the current state.
char Field::find_label(const fcitx::Key& key) const {
    const char label = get_keypad_label(key, settings_);
    if (kNavigationLabels.contains(label)) return is_keypad_active_ ? label : '\0';
    // A number needs the signs and separators that are printed on the number pad.
    const bool is_literal =
        policy_.field == Session::Field::kNumber && !has_symbols() && !get_typed_text(key).empty();
    return is_literal ? '\0' : label;
}

bool Field::handle_key(const fcitx::KeyEvent& event) {
    const fcitx::Key& key = event.key();
    const char label = find_label(key);
    if (event.isRelease())
        return hold_detector_.handle_release(event, label) || is_digit_label(label);
    if (is_modifier(key)) return false;
    if (!is_blocked()) writer_.cancel();  // the request for a report

    if (const auto arrow = find_printed_arrow(key);
        arrow && hold_detector_.is_pressed(kArrowModifier)) {
        hold_detector_.suppress();
        const char arrow_label = get_keypad_label(*arrow, settings_);
        if (arrow_label != 0) {
            queue_keypad_event({arrow_label, false, *arrow});
        } else if (!queue_other_key(*arrow, *arrow)) {
            forward_key(*arrow);
        }
        return true;
    }
    if (label == 0) {
        hold_detector_.flush();
        has_hold_prefix_ = false;
        return queue_other_key(key, event.origKey());
    }
    is_keypad_active_ = true;
    if (is_digit_label(label)) uses_number_pad_ = is_on_number_pad(key);
    hold_detector_.handle_press(event, label);
    if (!*settings_.hold) hold_detector_.flush();
    return true;
}

void Field::queue_keypad_event(KeypadEvent event) {
    if (std::exchange(has_hold_prefix_, false)) {
        event.is_hold = event.label != kHoldPrefix;
    } else if (event.label == kHoldPrefix) {
        has_hold_prefix_ = true;
        return show_notice(format_long_press_hint(get_key_names()));
    }
    if (event.label == kArrowModifier && event.is_hold) return show_notice(format_arrow_hint());
    check_cursor(event.label == '[' || event.label == ']' ? Intent::kMove : Intent::kEdit);
    run_in_order([this, event] { handle_keypad_event(event); });
}

void Field::handle_keypad_event(const KeypadEvent& event) {
    const auto& [label, is_hold, key] = event;
    is_keypad_active_ = true;
    switch (label) {
        case '<':
            if (!erase_backward(is_hold, true)) forward_backspace();
            return;
        case '[':
        case ']':
            return handle_arrow(event);
        case '=':
            if (is_previewing_ && !is_hold) {
                tracked_.disable_reopening();
                return update_panel(false);
            }
            if (!press_key(label, is_hold)) forward_keypad_key(key);
            return;
        case kArrowModifier:
        case kHoldPrefix:
            // As key 1 does, the period removes an automatic space, and waits for that edit.
            if (session_.has_automatic_space() && !has_symbols()) press_key('=');
            queued_actions_.emplace_front([this, key] { forward_keypad_key(key); });
            return;
        default:
            break;
    }
    if (label == '*' && !is_hold && select_in_word()) return;
    // The remaining keys only add text after the word at the cursor.
    if (is_hold ? label == '#' || label == '>' : label != '0') reopen_at_cursor();
    if (label == '>' && is_hold) return forget_word();
    const Session::Mode old_mode = get_mode();
    press_key(label, is_hold);
    // The status area may be hidden, and `update_panel` shows no hint in some fields and modes.
    if (label == '#' && get_mode() != old_mode && context_.inputPanel().auxDown().empty())
        show_notice(std::string(get_mode_name(get_mode(), get_method())));
}

void Field::handle_arrow(const KeypadEvent& event) {
    if (press_key(event.label, event.is_hold && !has_symbols())) return;
    move_cursor(event.key, event.label == ']', event.is_hold);
}

bool Field::press_key(char label, bool is_hold) {
    if (label == '1' && !is_hold) limit_reopening();
    return apply_result(is_hold ? session_.hold(label) : session_.press(label));
}

/// Returns false if the client should receive the key.
bool Field::queue_other_key(const fcitx::Key& key, const fcitx::Key& original_key) {
    if (is_backspace(key) && is_keypad_active_) {
        check_cursor(Intent::kEdit);
    } else if (is_selection_key(key)) {
        check_cursor(Intent::kMove);
    }
    engine_.refresh();
    if (!is_blocked()) return handle_other_key(key);
    run_in_order([this, key, original_key] {
        if (!handle_other_key(key)) forward_key(original_key);
    });
    return true;
}

bool Field::handle_other_key(const fcitx::Key& key) {
    if (is_backspace(key)) {
        if (erase_backward(false, is_keypad_active_)) return true;
    } else if (handle_editing_key(key)) {
        return true;
    } else {
        is_keypad_active_ = false;
    }
    prepare_for_client_key(key);
    return false;
}

void Field::prepare_for_client_key(const fcitx::Key& key) {
    const bool had_preedit = has_preedit();
    commit_and_hide();
    // The key may send the text or move the focus before the client reports it.
    if (had_preedit) tracked_.keep_unconfirmed_text();
    observe_key(key);
}

void Field::forward_keypad_key(const fcitx::Key& key) {
    is_keypad_active_ = false;
    prepare_for_client_key(key);
    forward_key(key);
}

void Field::forward_key(const fcitx::Key& key) {
    for (const bool is_release : {false, true}) context_.forwardKey(key, is_release);
}

bool Field::handle_editing_key(const fcitx::Key& key) {
    const bool has_candidates = context_.inputPanel().candidateList() != nullptr;
    if (is_shortcut(key) || (!is_composing() && !has_candidates && !session_.has_automatic_space()))
        return false;
    switch (key.sym()) {
        case FcitxKey_Escape:
            if (!is_composing() && !has_candidates) return false;
            cancel_preedit();
            is_keypad_active_ = false;
            return true;
        case FcitxKey_space:
            return !has_symbols() && (has_preedit() || session_.has_automatic_space()) &&
                   press_key(' ');
        case FcitxKey_Return:
        case FcitxKey_KP_Enter:
            return has_preedit() && press_key('=');
        default:
            // From a previewed word, Up and Down move to another line.
            return has_candidates && !is_previewing_ && move_selection(get_main_keysym(key));
    }
}

bool Field::move_selection(fcitx::KeySym keysym) {
    if (has_symbols()) {
        if (keysym == FcitxKey_Down || keysym == FcitxKey_Page_Down) return press_key('*');
        return (keysym == FcitxKey_Up || keysym == FcitxKey_Page_Up) && press_key('^');
    }
    const auto selected = session_.selected();
    const std::size_t count = session_.candidate_count();
    if (!selected) return keysym == FcitxKey_Down && apply_result(session_.select(0));
    const std::size_t page_size = get_page_size(session_);
    const std::size_t page_start = *selected / page_size * page_size;
    switch (keysym) {
        case FcitxKey_Down:
            return apply_result(session_.select((*selected + 1) % count));
        case FcitxKey_Up:
            return press_key('^');
        case FcitxKey_Page_Down:
            return apply_result(session_.select(std::min(page_start + page_size, count - 1)));
        case FcitxKey_Page_Up:
            return apply_result(session_.select(page_start - std::min(page_start, page_size)));
        default:
            return false;
    }
}

void Field::pick_candidate(std::size_t index) {
    check_cursor(Intent::kEdit);
    run_in_order([this, index, needs_word = is_previewing_] {
        if (!needs_word || reopen_at_cursor()) apply_result(session_.pick(index));
    });
}

void Field::select_candidate(std::size_t index) {
    check_cursor(Intent::kMove);
    run_in_order([this, index] { apply_result(session_.select(index)); });
}

void Field::observe_key(const fcitx::Key& key) {
    tracked_.record_key(key);
    if (!policy_.reads_text) return;
    // fcitx5-gtk reports a key's edit only at the next key event, and GTK 3 on Wayland never does.
    const KeyEffect effect = get_key_effect(key);
    if (is_inline_ && effect == KeyEffect::kEnter) tracked_.clear_text();
    if (effect == KeyEffect::kBackspace || effect == KeyEffect::kDelete) {
        writer_.request_report(kReportRequestDelay);
    } else if (!writer_.is_busy()) {
        writer_.cancel();
    }
}

}  // namespace ninekey::fcitx5
