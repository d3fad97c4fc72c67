#include "desktop.hpp"

#include <fcitx-utils/event.h>
#include <fcitx/addonmanager.h>
#include <fcitx/inputmethodmanager.h>
#include <fcitx/inputpanel.h>
#include <gtest/gtest.h>
#include <systemd/sd-event.h>
#include <testfrontend_public.h>

#include <utility>

#include "base/utf8.hpp"
#include "core/text/graphemes.hpp"
#include "engine/pack_discovery.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

fcitx::KeySym get_keysym(char key, bool uses_remote) {
    constexpr std::size_t kRemoteZero = 0x10081200;  // XF86Numeric0
    const std::size_t remote_index = std::string_view("0123456789*#").find(key);
    if (uses_remote && remote_index != std::string_view::npos)
        return static_cast<fcitx::KeySym>(kRemoteZero + remote_index);
    switch (key) {
        case '[':
            return FcitxKey_Left;
        case ']':
            return FcitxKey_Right;
        case '^':
            return FcitxKey_Up;
        case '=':
            return FcitxKey_KP_Enter;
        case ' ':
            return FcitxKey_KP_0;
        case '*':
            return FcitxKey_KP_Multiply;
        case '#':
            return FcitxKey_KP_Divide;
        case '<':
            return uses_remote ? FcitxKey_Clear : FcitxKey_KP_Subtract;
        case '>':
            return uses_remote ? FcitxKey_Red : FcitxKey_KP_Add;
        default:
            return static_cast<fcitx::KeySym>(FcitxKey_KP_0 + key - '0');
    }
}

}  // namespace

TextField::TextField(fcitx::Instance& instance, fcitx::CapabilityFlags flags,
                     const std::string& program)
    : InputContext(instance.inputContextManager(), program) {
    created();
    setCapabilityFlags(flags);
}

void TextField::receive_key(const fcitx::Key& key) {
    received_keys.push_back(key.sym());
    if (key.sym() == FcitxKey_BackSpace) {
        if (selected_bytes != 0) return commitStringImpl("");
        text.resize(utf8::drop_last(text, 1).size());
    } else if (key.sym() == FcitxKey_Left) {
        const std::string grapheme(get_last_grapheme(text));
        text.resize(text.size() - grapheme.size());
        following.insert(0, grapheme);
    } else if (key.sym() == FcitxKey_Right) {
        const std::string grapheme(get_first_grapheme(following));
        following.erase(0, grapheme.size());
        text += grapheme;
    } else if (key.sym() != FcitxKey_KP_Enter && !key.states().test(fcitx::KeyState::Ctrl)) {
        text += fcitx::Key::keySymToUTF8(key.sym());
    }
}

void TextField::report_text() {
    if (!capabilityFlags().test(fcitx::CapabilityFlag::SurroundingText)) return;
    const auto end = static_cast<unsigned>(count_characters(text));
    surroundingText().setText(text + following, end, end);
    updateSurroundingText();
}

std::vector<std::string> TextField::get_candidates() {
    std::vector<std::string> words;
    const auto list = inputPanel().candidateList();
    for (int index = 0; list && index < list->toBulk()->totalSize(); ++index)
        words.push_back(list->toBulk()->candidateFromAll(index).text().toString());
    return words;
}

std::vector<std::string> TextField::get_page() {
    std::vector<std::string> items;
    const auto list = inputPanel().candidateList();
    for (int index = 0; list && index < list->size(); ++index) {
        const fcitx::CandidateWord& word = list->candidate(index);
        items.push_back(word.customLabel().toString() + word.text().toString());
    }
    return items;
}

void TextField::commitStringImpl(const std::string& inserted) {
    text.resize(text.size() - std::exchange(selected_bytes, 0));
    text += inserted;
}

void TextField::deleteSurroundingTextImpl(int offset, unsigned size) {
    EXPECT_TRUE(capabilityFlags().test(fcitx::CapabilityFlag::SurroundingText));
    EXPECT_EQ(-offset, static_cast<int>(size));
    ++deletion_count;
    const std::size_t new_size = utf8::drop_last(text, size).size();
    selected_bytes -= std::min(selected_bytes, text.size() - new_size);
    text.resize(new_size);
}

void TextField::forwardKeyImpl(const fcitx::ForwardKeyEvent& event) {
    if (!event.isRelease()) receive_key(event.key());
}

Desktop::Desktop() {
    std::string name = std::filesystem::temp_directory_path() / "ninekey-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot create " + name);
    data_directory = name;
    // Fcitx5 reads its paths once per process, so /dev/null keeps tests from sharing settings.
    for (const auto& [variable, value] : {std::pair("XDG_DATA_HOME", name.c_str()),
                                          {"FCITX_CONFIG_HOME", "/dev/null"},
                                          {"FCITX_DATA_HOME", "/dev/null"},
                                          {"FCITX_ADDON_DIRS", NINEKEY_ADDON_DIRECTORIES},
                                          {"FCITX_DATA_DIRS", NINEKEY_DATA_DIRECTORIES},
                                          {"SKIP_FCITX_PATH", "1"},
                                          {"LC_ALL", "C"}})
        setenv(variable, value, 1);
    std::array<std::string, 4> command_line = {
        "test", "--disable=all", "--enable=testim,testfrontend,ninekey", "--verbose=*=2"};
    std::array arguments = {command_line[0].data(), command_line[1].data(), command_line[2].data(),
                            command_line[3].data()};
    optind = 1;
    instance = std::make_unique<fcitx::Instance>(arguments.size(), arguments.data());
    instance->addonManager().registerDefaultLoader(nullptr);
    instance->initialize();

    fcitx::InputMethodGroup group = instance->inputMethodManager().currentGroup();
    group.inputMethodList() = {fcitx::InputMethodGroupItem("keyboard-us"),
                               fcitx::InputMethodGroupItem("ninekey")};
    instance->inputMethodManager().setGroup(group);
    unhandled_key_watcher_ = instance->watchEvent(
        fcitx::EventType::InputContextKeyEvent, fcitx::EventWatcherPhase::PostInputMethod,
        [this](fcitx::Event& event) {
            const auto& key = static_cast<fcitx::KeyEvent&>(event);
            if (!key.isRelease()) field->receive_key(key.key());
        });
    open_field();
}

Desktop::~Desktop() {
    field.reset();
    unhandled_key_watcher_.reset();
    instance.reset();
    std::error_code ignored;
    std::filesystem::remove_all(data_directory, ignored);
}

void Desktop::set_option(const std::string& setting, const std::string& value) const {
    fcitx::RawConfig changes;
    changes.setValueByPath(setting, value);
    instance->addonManager().addon("ninekey", true)->setConfig(changes);
}

void Desktop::install_languages(std::string_view codes) const {
    const std::filesystem::path directory = data_directory / "ninekey";
    std::filesystem::create_directories(directory);
    for (const std::filesystem::path path :
         InstalledLanguages(NINEKEY_TEST_PACKS).resolve_paths(codes))
        std::filesystem::create_symlink(path, directory / path.filename());
}

void Desktop::open_field(fcitx::CapabilityFlags flags, const std::string& program) {
    if (field) field->focusOut();
    field = std::make_unique<TextField>(*instance, flags, program);
    field->focusIn();
    field->report_text();
    instance->setCurrentInputMethod(field.get(), "ninekey", false);
}

void Desktop::send_key(fcitx::KeySym symbol, bool is_release, fcitx::KeyStates states) const {
    instance->addonManager()
        .addon("testfrontend")
        ->call<fcitx::ITestFrontend::keyEvent>(field->uuid(), fcitx::Key(symbol, states),
                                               is_release);
    if (delays_reports) return;
    // A deletion starts from a timer that has no delay.
    if (symbol == FcitxKey_BackSpace || symbol == FcitxKey_KP_Subtract || symbol == FcitxKey_Clear)
        return run_event_loop(std::chrono::milliseconds(5));
    field->report_text();
}

void Desktop::send_timed_key(fcitx::KeySym symbol, bool is_release, int time_ms,
                             fcitx::KeyStates states) const {
    constexpr int kKeyCode = 79;
    fcitx::KeyEvent event(field.get(), fcitx::Key(symbol, states, kKeyCode), is_release, time_ms);
    field->keyEvent(event);
}

void Desktop::tap_key(fcitx::KeySym symbol) const {
    send_key(symbol, false);
    send_key(symbol, true);
}

void Desktop::type_keys(std::string_view keys) const {
    for (bool is_held = false; const char key : keys) {
        if (key != '_') {
            send_key(get_keysym(key, uses_remote), false);
            if (is_held) run_event_loop(std::chrono::milliseconds(600));
            send_key(get_keysym(key, uses_remote), true);
        }
        is_held = key == '_';
    }
}

void Desktop::run_event_loop(std::chrono::milliseconds duration) const {
    auto* loop = static_cast<sd_event*>(instance->eventLoop().nativeHandle());
    const auto end = std::chrono::steady_clock::now() + duration;
    for (bool is_expired = false; sd_event_run(loop, 2'000) > 0 || !is_expired;)
        is_expired = std::chrono::steady_clock::now() >= end;
    if (!delays_reports) field->report_text();
}

void Desktop::wait_until(const std::function<bool()>& condition) const {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline)
            throw std::runtime_error("the condition is still false after 30 s");
        run_event_loop(std::chrono::milliseconds(10));
    }
}

}  // namespace ninekey
