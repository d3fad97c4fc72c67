// The native methods of ninekey.Native. Most are C functions, whose arguments Java has validated.
#include <utility>

#include "entry_point.hpp"

namespace ninekey::jni {
namespace {

using std::size_t;
using Strings = std::vector<std::string>;

/// Each `convert_output` returns the Java form of an output parameter.
template <class Scalar>
    requires std::is_scalar_v<Scalar>
Scalar convert_output(Scalar value) {
    return value;
}

auto convert_output(const ninekey_result& result) {
    return Object<"Result", bool, size_t, const char*, const char*, std::uint32_t, ninekey_mode,
                  size_t, int, const char*, ninekey_word_change, ninekey_input_method, bool, bool>(
        result.consumed, result.erase, result.commit, result.preedit, result.timer_ms, result.mode,
        result.candidate_count, result.selected, result.changed_word, result.word_change,
        result.input_method, result.has_automatic_space, result.is_inside_word);
}

auto convert_output(const ninekey_reading& reading) {
    return Object<"Reading", const char*, Strings, size_t>(
        reading.text, Strings(reading.syllables, reading.syllables + reading.syllable_count),
        reading.selected_syllable);
}

auto convert_output(const ninekey_word& word) {
    return Object<"Word", ninekey_word_kind, std::string, std::string>(word.kind, word.text,
                                                                       word.shortcut);
}

auto convert_output(const ninekey_match& match) {
    return Object<"Match", std::uint32_t, ninekey_match_kind, size_t, std::string,
                  std::vector<size_t>>(
        match.id, match.kind, match.field, match.text,
        std::vector(match.ranges, match.ranges + 2 * match.range_count));
}

template <class Output>
using ObjectList = std::vector<decltype(convert_output(Output()))>;

template <class Struct>
Struct create_struct() {
    Struct value{};
    if constexpr (std::is_class_v<Struct>) value.size = sizeof value;
    return value;
}

template <auto kFunction, class Parameters, class InputIndexes>
struct OutputAdapter;

template <auto kFunction, class Parameters, size_t... kIndexes>
struct OutputAdapter<kFunction, Parameters, std::index_sequence<kIndexes...>> {
    using Output = std::remove_pointer_t<std::tuple_element_t<sizeof...(kIndexes), Parameters>>;

    static auto call(std::tuple_element_t<kIndexes, Parameters>... inputs)
        -> decltype(convert_output(Output())) {
        auto output = create_struct<Output>();
        check_status(kFunction(inputs..., &output));
        return convert_output(output);
    }
};

template <auto kFunction, class... Parameters>
constexpr auto adapt_output(ninekey_status (* /*function*/)(Parameters...)) {
    return &OutputAdapter<kFunction, std::tuple<Parameters...>,
                          std::make_index_sequence<sizeof...(Parameters) - 1>>::call;
}

/// `kFunction`, with its last parameter as its return value.
template <auto kFunction>
constexpr auto kReturning = adapt_output<kFunction>(kFunction);

std::vector<const char*> get_pointers(const Strings& strings) {
    std::vector<const char*> pointers;
    pointers.reserve(strings.size());
    for (const std::string& text : strings) pointers.push_back(text.c_str());
    return pointers;
}

void* get_buffer_address(BufferAddress address) {
    return address.pointer;
}

using Key = Object<"Key", char, const char*, float, float>;

std::vector<Key> list_keys(const ninekey_pack* pack) {
    std::vector<Key> keys;
    for (const char label : std::string_view(ninekey_pack_get_keys(pack))) {
        float row = 0;
        float column = 0;
        check_status(ninekey_pack_get_key_position(pack, label, &row, &column));
        keys.emplace_back(label, ninekey_pack_letters(pack, label), row, column);
    }
    return keys;
}

ninekey_user* create_user(const std::vector<ninekey_pack*>& packs, std::uint16_t words,
                          std::uint16_t history) {
    const ninekey_user_limits limits = {sizeof limits, words, history};
    return kReturning<ninekey_user_new>(packs.data(), packs.size(), &limits);
}

ninekey_status set_packs(ninekey_user* user, const std::vector<ninekey_pack*>& packs) {
    return ninekey_user_set_packs(user, packs.data(), packs.size());
}

ObjectList<ninekey_word> list_words(const ninekey_user* user) {
    ObjectList<ninekey_word> words;
    // The library reports an exception of the visitor as NINEKEY_NO_MEMORY.
    const auto append = [](const ninekey_word* word, void* context) {
        static_cast<ObjectList<ninekey_word>*>(context)->push_back(convert_output(*word));
    };
    check_status(ninekey_user_visit_words(user, append, &words));
    return words;
}

std::string save_user(const ninekey_user* user) {
    size_t size = 0;
    ninekey_user_save(user, nullptr, 0, &size);
    std::string bytes(size, '\0');
    check_status(ninekey_user_save(user, bytes.data(), bytes.size(), &size));
    return bytes;
}

ninekey_status load_user(ninekey_user* user, const std::string& bytes) {
    return ninekey_user_load(user, bytes.data(), bytes.size());
}

ninekey_session* create_session(ninekey_user* user, bool sentence, bool is_private,
                                size_t text_bytes, ninekey_capitals capitals, bool classic) {
    auto options = create_struct<ninekey_session_options>();
    options.sentence = sentence;
    options.is_private = is_private;
    options.text_bytes = text_bytes;
    options.capitals = capitals;
    options.classic = classic;
    return kReturning<ninekey_session_new>(user, &options);
}

/// Returns the records of Candidate.decodeAll, since creating each object through JNI would take
/// longer than the key. Stops at the first index that the session rejects, its candidate count.
std::string list_candidates(const ninekey_session* session, size_t offset, size_t limit) {
    std::string records;
    auto candidate = create_struct<ninekey_candidate>();
    for (size_t index = offset; index - offset < limit &&
                                ninekey_session_candidate(session, index, &candidate) == NINEKEY_OK;
         ++index) {
        const std::string_view text = candidate.text;
        for (const size_t value :
             {static_cast<size_t>(candidate.kind), candidate.keys_consumed, text.size()})
            records += static_cast<char>(value);
        records += text;
    }
    return records;
}

ninekey_status put_contact(ninekey_contacts* contacts, std::uint32_t id, const Strings& names,
                           const Strings& numbers, bool is_favourite, std::uint32_t call_score,
                           size_t weight) {
    const std::vector name_pointers = get_pointers(names);
    const std::vector number_pointers = get_pointers(numbers);
    auto contact = create_struct<ninekey_contact>();
    contact.names = name_pointers.data();
    contact.name_count = names.size();
    contact.numbers = number_pointers.data();
    contact.number_count = numbers.size();
    contact.is_favourite = is_favourite;
    contact.call_score = call_score;
    contact.weight = weight;
    return ninekey_contacts_put(contacts, id, &contact);
}

/// Returns the ids that `find(ids, capacity)` writes and counts. The capacity grows with their
/// count, since `limit` may be Integer.MAX_VALUE.
template <class Find>
std::vector<std::uint32_t> collect_ids(size_t limit, Find find) {
    for (size_t capacity = 256;; capacity *= 8) {
        std::vector<std::uint32_t> ids(capacity);
        ids.resize(find(ids.data(), std::min(capacity, limit)));
        if (ids.size() < capacity) return ids;
    }
}

ObjectList<ninekey_match> find_contacts(ninekey_contacts* contacts, const char* digits,
                                        size_t offset, size_t limit) {
    const auto find = [&](std::uint32_t* ids, size_t capacity) {
        return kReturning<ninekey_contacts_find>(contacts, digits, offset, ids, capacity);
    };
    ObjectList<ninekey_match> matches;
    for (const std::uint32_t id : collect_ids(limit, find))
        matches.push_back(kReturning<ninekey_contacts_highlight>(contacts, id, digits));
    return matches;
}

void register_pack_methods(const NativeClass& type) {
    type.add<ninekey_version>("getVersion");
    type.add<get_buffer_address>("getBufferAddress");
    type.add<kReturning<ninekey_pack_open>>("packOpen");
    type.add<kReturning<ninekey_pack_open_file>>("packOpenFile");
    type.add<ninekey_pack_free>("packFree");
    type.add<ninekey_pack_language>("packGetLanguage");
    type.add<ninekey_pack_credits>("packGetCredits");
    type.add<list_keys>("packListKeys");
    type.add<ninekey_pack_get_input_method>("packGetInputMethod");
    type.add<ninekey_pack_get_compose_letters>("packGetComposeLetters");
}

void register_user_methods(const NativeClass& type) {
    type.add<create_user>("userNew");
    type.add<ninekey_user_free>("userFree");
    type.add<set_packs>("userSetPacks");
    type.add<ninekey_user_add>("userAdd");
    type.add<ninekey_user_add_shortcut>("userAddShortcut");
    type.add<ninekey_user_forget>("userForget");
    type.add<ninekey_user_block>("userBlock");
    type.add<ninekey_user_unblock>("userUnblock");
    type.add<ninekey_user_clear>("userClear");
    type.add<ninekey_user_set_contact_names>("userSetContactNames");
    type.add<list_words>("userListWords");
    type.add<kReturning<ninekey_user_find_words>>("userFindWords");
    type.add<save_user>("userSave");
    type.add<load_user>("userLoad");
    type.add<kReturning<ninekey_user_export>>("userExport");
    type.add<ninekey_user_import>("userImport");
}

void register_session_methods(const NativeClass& type) {
    type.add<create_session>("sessionNew");
    type.add<ninekey_session_free>("sessionFree");
    type.add<kReturning<ninekey_session_press>>("sessionPress");
    type.add<kReturning<ninekey_session_hold>>("sessionHold");
    type.add<kReturning<ninekey_session_time_out>>("sessionTimeOut");
    type.add<kReturning<ninekey_session_select>>("sessionSelect");
    type.add<kReturning<ninekey_session_pick>>("sessionPick");
    type.add<kReturning<ninekey_session_pick_with_space>>("sessionPickWithSpace");
    type.add<kReturning<ninekey_session_pick_syllable>>("sessionPickSyllable");
    type.add<kReturning<ninekey_session_insert>>("sessionInsert");
    type.add<kReturning<ninekey_session_paste>>("sessionPaste");
    type.add<kReturning<ninekey_session_erase>>("sessionErase");
    type.add<kReturning<ninekey_session_unlearn>>("sessionUnlearn");
    type.add<kReturning<ninekey_session_extend>>("sessionExtend");
    type.add<kReturning<ninekey_session_cancel>>("sessionCancel");
    type.add<kReturning<ninekey_session_reset>>("sessionReset");
    type.add<kReturning<ninekey_session_set_mode>>("sessionSetMode");
    type.add<kReturning<ninekey_session_set_field>>("sessionSetField");
    type.add<kReturning<ninekey_session_move_cursor>>("sessionMoveCursor");
    type.add<kReturning<ninekey_session_find_cursor_offset>>("sessionFindCursorOffset");
    type.add<ninekey_session_side_candidate>("sessionFindSideCandidate");
    type.add<list_candidates>("sessionListCandidates");
    type.add<kReturning<ninekey_session_get_reading>>("sessionGetReading");
}

void register_contacts_methods(const NativeClass& type) {
    type.add<kReturning<ninekey_contacts_new>>("contactsNew");
    type.add<ninekey_contacts_free>("contactsFree");
    type.add<ninekey_contacts_set_matching>("contactsSetMatching");
    type.add<put_contact>("contactsPut");
    type.add<ninekey_contacts_remove>("contactsRemove");
    type.add<ninekey_contacts_called>("contactsRecordCall");
    type.add<kReturning<ninekey_contacts_get_call_score>>("contactsGetCallScore");
    type.add<find_contacts>("contactsFind");
}

}  // namespace
}  // namespace ninekey::jni

extern "C" JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM* vm, void* /*reserved*/) {
    using namespace ninekey::jni;
    JNIEnv* env = nullptr;
    if (vm->GetEnv(reinterpret_cast<void**>(&env), JNI_VERSION_1_6) != JNI_OK) return JNI_ERR;
    try {
        const NativeClass type(env, "ninekey/Native");
        register_pack_methods(type);
        register_user_methods(type);
        register_session_methods(type);
        register_contacts_methods(type);
        return JNI_VERSION_1_6;
    } catch (...) {
        return JNI_ERR;
    }
}
