// A headless Fcitx5 instance with the built addon and temporary directories. At most one Desktop
// may exist at a time.
#pragma once

#include <fcitx/inputcontext.h>
#include <fcitx/inputpanel.h>
#include <fcitx/instance.h>

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace ninekey {

/// A simulated text field that ignores Enter. It replaces the test frontend's input contexts, which
/// store no text.
class TextField final : public fcitx::InputContext {
public:
    TextField(fcitx::Instance& instance, fcitx::CapabilityFlags flags, const std::string& program);
    ~TextField() override { destroy(); }

    [[nodiscard]] const char* frontend() const override { return "testfrontend"; }

    /// Applies a key that the input method has not consumed.
    void receive_key(const fcitx::Key& key);
    void report_text();

    [[nodiscard]] std::string get_displayed_text() const { return text + preedit + following; }
    [[nodiscard]] std::vector<std::string> get_candidates();

    /// The label of each candidate on the current page, joined with its text.
    [[nodiscard]] std::vector<std::string> get_page();
    [[nodiscard]] std::string get_hint() { return inputPanel().auxDown().toString(); }
    [[nodiscard]] std::string get_reading() { return inputPanel().auxUp().toString(); }

    std::string text;  ///< before the cursor
    std::string preedit;
    std::string following;           ///< after the cursor
    std::size_t deletion_count = 0;  ///< of the input method's requests
    std::size_t selected_bytes = 0;  ///< At the end of `text`. As in GtkEntry, it is not reported.
    std::vector<fcitx::KeySym> received_keys;

protected:
    void commitStringImpl(const std::string& inserted) override;
    void deleteSurroundingTextImpl(int offset, unsigned size) override;
    void forwardKeyImpl(const fcitx::ForwardKeyEvent& event) override;
    void updatePreeditImpl() override { preedit = inputPanel().clientPreedit().toString(); }
};

class Desktop {
public:
    static constexpr fcitx::CapabilityFlags kDefaultFlags = {
        fcitx::CapabilityFlag::Preedit, fcitx::CapabilityFlag::SurroundingText};

    Desktop();
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;
    ~Desktop();

    void set_option(const std::string& setting, const std::string& value) const;

    /// Installs the test packs of comma-separated `codes` for the user, as `ninekey lang add`
    /// would.
    void install_languages(std::string_view codes) const;

    /// Moves the focus to a new, empty field.
    void open_field(fcitx::CapabilityFlags flags = kDefaultFlags,
                    const std::string& program = "test");

    /// The field reports its text after each key, unless `delays_reports`.
    void send_key(fcitx::KeySym symbol, bool is_release,
                  fcitx::KeyStates states = fcitx::KeyStates()) const;
    void tap_key(fcitx::KeySym symbol) const;

    /// Sends a key with a key code and an X11 timestamp.
    void send_timed_key(fcitx::KeySym symbol, bool is_release, int time_ms,
                        fcitx::KeyStates states = fcitx::KeyStates()) const;

    /// Types keys in the notation of `ninekey type` on the number pad, or on a remote control
    /// if `uses_remote`.
    void type_keys(std::string_view keys) const;

    /// Runs the event loop, and therefore the addon's timers, for `duration`.
    void run_event_loop(std::chrono::milliseconds duration) const;

    /// Runs the event loop until `condition` returns true. Throws after 30 s.
    void wait_until(const std::function<bool()>& condition) const;

    std::filesystem::path data_directory;
    std::unique_ptr<fcitx::Instance> instance;
    std::unique_ptr<TextField> field;
    bool delays_reports = false;
    bool uses_remote = false;

private:
    std::unique_ptr<fcitx::HandlerTableEntry<fcitx::EventHandler>> unhandled_key_watcher_;
};

}  // namespace ninekey
