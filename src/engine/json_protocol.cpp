#include "engine/json_protocol.hpp"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <stdexcept>
#include <utility>

#include "formatting/format_text.hpp"
#include "hosted/user_export.hpp"
#include "hosted/word_listing.hpp"
#include "storage/change_log.hpp"
#include "storage/user_entries.hpp"
#include "storage/user_import.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

using Kind = Change::Kind;

constexpr const char* kShapeError =
    "a request must be an object with exactly one member, except that add may have a shortcut, "
    "and words an order";

void require(bool condition, const char* message) {
    if (!condition) throw std::runtime_error(message);
}

/// Returns an object with at most two scalar members. Parsing stops at the first event that
/// violates this, since the document of a nested or wide request takes up to 80 times the request's
/// size.
nlohmann::json parse_object(std::string_view request) {
    using Event = nlohmann::json::parse_event_t;
    std::size_t key_count = 0;
    const auto check_event = [&](int depth, Event event, const nlohmann::json& /*value*/) {
        const bool is_container = event == Event::array_start || event == Event::object_start;
        require(!is_container || depth == 0, "a request's value cannot be an array or an object");
        require(event != Event::array_start && (event != Event::key || ++key_count <= 2),
                kShapeError);
        return true;
    };
    auto document = nlohmann::json::parse(request, check_event, /*allow_exceptions=*/false);
    require(!document.is_discarded(), "the request is not valid JSON");
    require(key_count != 0 && key_count == document.size(), kShapeError);
    return document;
}

/// Each member throws std::runtime_error for a value of the wrong type or range.
struct Request {
    explicit Request(std::string_view line) {
        require(line.size() <= JsonProtocol::kMaxRequestBytes,
                "the request exceeds the limit of 4 MiB");
        nlohmann::json object = parse_object(line);
        if (object.size() == 2) {
            const char* const option_name = object.contains("add") ? "shortcut" : "order";
            require((object.contains("add") || object.contains("words")) &&
                        object.contains(option_name),
                    kShapeError);
            require(object[option_name].is_string(), "shortcut or order must be a string");
            option = object[option_name].get<std::string>();
            object.erase(option_name);
        }
        name = object.begin().key();
        value = std::move(object.front());
    }

    [[nodiscard]] const std::string& get_text() const {
        if (!value.is_string()) throw std::runtime_error(name + " must be a string");
        return value.get_ref<const std::string&>();
    }

    [[nodiscard]] std::size_t get_number() const {
        if (!value.is_number_unsigned())
            throw std::runtime_error(name + " must be a non-negative integer");
        return value.get<std::size_t>();
    }

    /// The value must be less than `end`. An error states `count`, the number of such items.
    [[nodiscard]] std::size_t get_number(std::string_view item, std::size_t count,
                                         std::size_t end) const {
        const std::size_t number = get_number();
        if (number >= end) {
            throw std::runtime_error(format_text("{} {} is out of range: the {} count is {}", name,
                                                 number, item, count));
        }
        return number;
    }

    [[nodiscard]] std::size_t get_index(std::string_view item, std::size_t count) const {
        return get_number(item, count, count);
    }

    /// From 0 to the number of code points of `text`.
    [[nodiscard]] std::size_t get_length(std::string_view text) const {
        const std::size_t count = count_characters(text);
        return get_number("code point", count, count + 1);
    }

    void require_true() const {
        if (value != true) throw std::runtime_error(name + " must be true");
    }

    std::string name;
    nlohmann::json value;
    std::optional<std::string> option;  ///< the shortcut of add, or the order of words
};

std::size_t get_candidate_index(const TextBuffer& buffer, const Request& request) {
    return request.get_index("candidate", buffer.candidate_count());
}

void send_keys(TextBuffer& buffer, const Request& request) {
    check_keys(buffer, request.get_text());
    press_keys(buffer, request.get_text());
}

void set_mode(TextBuffer& buffer, const Request& request) {
    if (buffer.set_mode(parse_mode(request.get_text()))) return;
    throw std::runtime_error(format_text(
        "mode '{}' cannot be set with these languages and this field type", request.get_text()));
}

void erase_text(TextBuffer& buffer, const Request& request) {
    buffer.erase(request.get_length({buffer.text().data(), buffer.pending().data()}));
}

void extend_text(TextBuffer& buffer, const Request& request) {
    require(buffer.pending().empty(), "extend requires an empty preedit");
    buffer.prepend(request.get_text());
}

void reset_text(TextBuffer& buffer, const Request& request) {
    require(request.value == true || request.value.is_string(), "reset must be true or a string");
    buffer.reset(request.value.is_string() ? request.get_text() : "");
}

void add_entry(TextBuffer& buffer, const Request& request) {
    if (request.option) {
        store_shortcut(buffer.user(), request.get_text(), *request.option);
    } else {
        store_entry(buffer.user(), Kind::kAdd, request.get_text());
    }
    store_entry(buffer.user(), Kind::kUnblock, request.get_text());
}

template <Kind kKind>
void change_entry(TextBuffer& buffer, const Request& request) {
    store_entry(buffer.user(), kKind, request.get_text());
}

struct ChangeRecorder final : ChangeSink {
    void receive(const Change& change) override { append_change(log, change); }

    std::string log;
};

/// A failed import leaves its model partly updated, so it runs on a copy, which records its
/// changes.
void import_text(TextBuffer& buffer, const Request& request) {
    const OwnedUserModel copy(buffer.packs());
    copy_user_data(buffer.user(), copy.model());
    ChangeRecorder recorder;
    copy.model().report_to(&recorder);
    if (const auto skipped = import_user(request.get_text(), copy.model()); !skipped.empty())
        throw std::runtime_error(
            format_text("import has {} entries that these languages cannot type", skipped.size()));
    replay_changes(recorder.log, buffer.user());
}

void execute_command(TextBuffer& buffer, const Request& request) {
    using Buffer = TextBuffer&;
    using Argument = const Request&;
    static const std::map<std::string_view, void (*)(Buffer, Argument)> commands = {
        {"keys", send_keys},
        {"timeout",
         [](Buffer target, Argument flag) {
             flag.require_true();
             target.time_out();
         }},
        {"select",
         [](Buffer target, Argument index) { target.select(get_candidate_index(target, index)); }},
        {"pick",
         [](Buffer target, Argument index) { target.pick(get_candidate_index(target, index)); }},
        {"pick_with_space",
         [](Buffer target, Argument index) {
             target.pick_with_space(get_candidate_index(target, index));
         }},
        {"syllable",
         [](Buffer target, Argument index) {
             target.pick_syllable(
                 index.get_index("syllable", target.session().reading().syllables.size()));
         }},
        {"insert", [](Buffer target, Argument text) { target.insert(text.get_text()); }},
        {"paste", [](Buffer target, Argument text) { target.paste(text.get_text()); }},
        {"erase", erase_text},
        {"unlearn", [](Buffer target, Argument text) { target.unlearn(text.get_text()); }},
        {"extend", extend_text},
        {"cursor",
         [](Buffer target, Argument index) { target.set_cursor(index.get_length(target.text())); }},
        {"mode", set_mode},
        {"field",
         [](Buffer target, Argument name) { target.set_field(parse_field(name.get_text())); }},
        {"cancel",
         [](Buffer target, Argument flag) {
             flag.require_true();
             target.cancel();
         }},
        {"reset", reset_text},
        {"add", add_entry},
        {"forget", change_entry<Kind::kForget>},
        {"block", change_entry<Kind::kBlock>},
        {"unblock", change_entry<Kind::kUnblock>},
        {"import", import_text},
        {"clear",
         [](Buffer target, Argument flag) {
             flag.require_true();
             target.user().apply({Kind::kClear, {}});
         }},
    };
    const auto command = commands.find(request.name);
    if (command == commands.end())
        throw std::runtime_error(
            format_text("'{:.40}' is not a request; see json.md", request.name));
    command->second(buffer, request);
}

WordOrder parse_order(std::string_view name) {
    if (name == "probability") return WordOrder::kProbability;
    if (name == "alphabetical") return WordOrder::kAlphabetical;
    throw std::runtime_error(
        format_text("order '{:.40}' is not probability or alphabetical", name));
}

/// Returns `nullopt` unless `request` is a query, which changes nothing.
std::optional<std::string_view> answer_query(const TextBuffer& buffer, const Request& request,
                                             JsonReplies& replies) {
    if (request.name == "candidates")
        return replies.format_message(buffer,
                                      {.first_index = get_candidate_index(buffer, request)});
    if (request.name == "words") {
        return replies.format_words(
            list_words(buffer.packs(), buffer.user(), request.get_text(),
                       parse_order(request.option.value_or("probability"))));
    }
    if (request.name != "state" && request.name != "list" && request.name != "export")
        return std::nullopt;
    request.require_true();
    if (request.name == "state") return replies.format_message(buffer, {.has_state = true});
    return request.name == "list" ? replies.format_user_words(buffer.user())
                                  : replies.format_member("export", export_user(buffer.user()));
}

}  // namespace

std::string_view JsonProtocol::handle_request(std::string_view request) {
    try {
        const Request parsed(request);
        if (const auto reply = answer_query(buffer_, parsed, replies_)) return *reply;
        if (parsed.name == "lang") {
            set_languages_(parsed.get_text());
        } else if (parsed.name == "surrounding") {
            replies_.set_surrounding_length(parsed.get_number());
        } else {
            execute_command(buffer_, parsed);
        }
    } catch (const std::runtime_error& error) {
        return replies_.format_member("error", error.what());
    }
    return replies_.format_message(buffer_, {});
}

}  // namespace ninekey
