// The addon's entry point, which owns the settings, the engine and the fields.
#include <dlfcn.h>
#include <fcitx-config/iniparser.h>
#include <fcitx/addonfactory.h>
#include <fcitx/addonmanager.h>
#include <fcitx/inputmethodengine.h>
#include <fcitx/inputmethodmanager.h>
#include <fcitx/inputpanel.h>
#include <fcitx/instance.h>

#include <map>

#include "engine/pack_discovery.hpp"
#include "field.hpp"
#include "hosted/keymap_checks.hpp"

namespace ninekey::fcitx5 {
namespace {

using fcitx::CapabilityFlag;
using fcitx::EventType;
using fcitx::EventWatcherPhase;
using fcitx::InputContext;
using fcitx::InputContextEvent;
using fcitx::InputMethodEntry;
using fcitx::KeyEvent;

constexpr const char* kSettingsFile = "conf/ninekey.conf";
constexpr std::string_view kInputMethodName = "ninekey";

std::filesystem::path get_shared_directory() {
    Dl_info module{};
    dladdr(reinterpret_cast<const void*>(&get_shared_directory), &module);
    return std::filesystem::canonical(module.dli_fname).parent_path() / NINEKEY_MODULE_TO_SHARED;
}

/// One input context serves a whole window in Qt, and a whole seat on Wayland. Its fields outlive
/// the focus, because only the session that learned a word can unlearn it.
struct ContextFields {
    std::map<FieldPolicy, Field> by_policy;
    Field* active = nullptr;
};

class Addon final : public fcitx::InputMethodEngineV2 {
public:
    explicit Addon(fcitx::Instance& instance) : instance_(instance) {
        watch_event(EventType::InputContextKeyEvent, EventWatcherPhase::PreInputMethod,
                    &Addon::handle_password_key);
        watch_event(EventType::InputContextKeyEvent, EventWatcherPhase::PostInputMethod,
                    &Addon::observe_key);
        watch_event(EventType::InputContextSurroundingTextUpdated, EventWatcherPhase::Default,
                    &Addon::handle_report);
        watch_event(EventType::InputContextReset, EventWatcherPhase::PreInputMethod,
                    &Addon::handle_reset);
        watch_event(EventType::InputContextFocusOut, EventWatcherPhase::Default,
                    &Addon::handle_focus_out);
        watch_event(EventType::InputContextDestroyed, EventWatcherPhase::Default,
                    &Addon::remove_context);
        reloadConfig();
    }

    [[nodiscard]] const fcitx::Configuration* getConfig() const override { return &settings_; }

    void setConfig(const fcitx::RawConfig& changes) override {
        close_engine();
        settings_.load(changes, true);
        fcitx::safeSaveAsIni(settings_, kSettingsFile);
    }

    void reloadConfig() override {
        close_engine();
        fcitx::readAsIni(settings_, kSettingsFile);
    }

    void activate(const InputMethodEntry& /*entry*/, InputContextEvent& event) override {
        InputContext& context = *event.inputContext();
        if (Field* field = select_field(context)) field->update_panel(false);
        context.updatePreedit();  // which `Field::handle_focus_out` may have skipped
    }

    void deactivate(const InputMethodEntry& /*entry*/, InputContextEvent& event) override {
        InputContext& context = *event.inputContext();
        Field* field = find_active_field(context);
        if (field && event.type() == EventType::InputContextFocusOut) return;
        if (field) field->commit_pending();
        context.inputPanel().reset();
        context.updateUserInterface(fcitx::UserInterfaceComponent::InputPanel);
    }

    void keyEvent(const InputMethodEntry& /*entry*/, KeyEvent& event) override {
        handle_key(event);
    }

    std::string subMode(const InputMethodEntry& /*entry*/, InputContext& context) override {
        const Field* field = find_active_field(context);
        return field ? std::string(name_of(field->get_mode())) : "";
    }

    std::string subModeLabelImpl(const InputMethodEntry& /*entry*/,
                                 InputContext& context) override {
        constexpr std::array kLabels = {"Ab", "⇧", "AB", "a·b", "12", "a…", "#?"};
        const Field* field = find_active_field(context);
        if (!field) return "";
        if (field->get_mode() == Session::Mode::kCompose)
            return std::string(get_method_label(field->get_method()));
        return kLabels.at(static_cast<std::size_t>(field->get_mode()));
    }

private:
    template <class Event>
    void watch_event(EventType type, EventWatcherPhase phase, void (Addon::*handler)(Event&)) {
        watchers_.push_back(instance_.watchEvent(type, phase, [this, handler](fcitx::Event& event) {
            (this->*handler)(static_cast<Event&>(event));
        }));
    }

    void handle_key(KeyEvent& event) {
        Field* field = select_field(*event.inputContext());
        if (field && field->handle_key(event)) event.filterAndAccept();
    }

    /// Fcitx5 switches a password field to the keyboard layout, on which a keypad types only
    /// digits.
    void handle_password_key(KeyEvent& event) {
        InputContext& context = *event.inputContext();
        if (is_selected_for_password(context) && !is_current_method(context)) handle_key(event);
    }

    /// Text that is erased under another input method is unlearned too.
    void observe_key(KeyEvent& event) {
        InputContext& context = *event.inputContext();
        if (event.isRelease() || is_modifier(event.key()) || !contexts_.contains(&context) ||
            context.capabilityFlags().test(CapabilityFlag::Password) || is_current_method(context))
            return;
        if (Field* field = select_field(context)) field->observe_key(event.key());
    }

    void handle_report(InputContextEvent& event) {
        InputContext& context = *event.inputContext();
        if (!context.hasFocus() || !contexts_.contains(&context)) return;
        if (Field* field = select_field(context)) field->handle_report();
    }

    void handle_reset(InputContextEvent& event) {
        if (Field* field = find_active_field(*event.inputContext())) field->handle_reset();
    }

    void handle_focus_out(InputContextEvent& event) {
        InputContext& context = *event.inputContext();
        if (Field* field = find_active_field(context)) {
            field->handle_focus_out();
            contexts_[&context].active = nullptr;
        }
        // Fcitx5 would attribute this text to the next client, even to one that reports none.
        if (is_wayland_v2(context)) context.surroundingText().invalidate();
    }

    void remove_context(InputContextEvent& event) { contexts_.erase(event.inputContext()); }

    [[nodiscard]] bool is_current_method(InputContext& context) const {
        return instance_.inputMethod(&context) == kInputMethodName;
    }

    /// Whether `context` is a password field in which Ninekey would otherwise be current.
    [[nodiscard]] bool is_selected_for_password(const InputContext& context) const {
        const fcitx::CapabilityFlags flags = context.capabilityFlags();
        if (!flags.test(CapabilityFlag::Password)) return false;
        const fcitx::InputMethodGroup& group = instance_.inputMethodManager().currentGroup();
        if (group.inputMethodList().empty()) return false;
        constexpr int kActiveState = 2;
        return (instance_.state() == kActiveState
                    ? group.defaultInputMethod()
                    : group.inputMethodList().front().name()) == kInputMethodName;
    }

    [[nodiscard]] Field* find_active_field(InputContext& context) const {
        const auto found = contexts_.find(&context);
        return found == contexts_.end() ? nullptr : found->second.active;
    }

    /// Activates the field for the context's current policy. Returns null if the engine cannot be
    /// opened.
    Field* select_field(InputContext& context) {
        if (!open_engine(context)) return nullptr;
        auto& [by_policy, active] = contexts_[&context];
        const FieldPolicy policy = get_field_policy(context);
        if (active && active->get_policy() == policy) return active;
        if (active && active->is_composing() && !policy.is_secret) return active;
        if (active) active->commit_pending();
        active =
            &by_policy
                 .try_emplace(policy, context, instance_.eventLoop(), *engine_, policy, settings_)
                 .first->second;
        active->activate();
        return active;
    }

    /// On failure, returns false and displays the error in the context's panel.
    bool open_engine(InputContext& context) {
        if (engine_) return true;
        try {
            auto engine = std::make_unique<Engine>(
                InstalledLanguages(get_shared_directory()).resolve_paths(*settings_.languages),
                Pack::Parts::kAll);
            require_phone_keypad(engine->packs(), "Fcitx5");
            engine->start_sync();
            engine_ = std::move(engine);
        } catch (const std::exception& error) {
            context.inputPanel().setAuxUp(fcitx::Text(std::string("Ninekey: ") + error.what()));
            context.updateUserInterface(fcitx::UserInterfaceComponent::InputPanel);
        }
        return engine_ != nullptr;
    }

    void close_engine() {
        for (const auto& [context, fields] : contexts_) {
            if (fields.active) fields.active->commit_pending();
        }
        contexts_.clear();
        engine_.reset();
    }

    fcitx::Instance& instance_;
    Settings settings_;
    std::unique_ptr<Engine> engine_;
    std::map<InputContext*, ContextFields> contexts_;
    std::vector<std::unique_ptr<fcitx::HandlerTableEntry<fcitx::EventHandler>>> watchers_;
};

class Factory final : public fcitx::AddonFactory {
public:
    fcitx::AddonInstance* create(fcitx::AddonManager* manager) override {
        return new Addon(*manager->instance());
    }
};

}  // namespace
}  // namespace ninekey::fcitx5

FCITX_ADDON_FACTORY(ninekey::fcitx5::Factory)
