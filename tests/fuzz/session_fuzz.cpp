// The first byte selects the options. Each later byte is an event for a session and a user model
// of minimum size. A line that starts with '{' is a request of the JSON protocol.
#include "builder/layout_text.hpp"
#include "engine/json_protocol.hpp"
#include "engine/text_buffer.hpp"
#include "fuzz.hpp"
#include "support/conversion_packs.hpp"
#include "unicode/lines.hpp"

namespace ninekey {
namespace {

/// Its layout has every rule that the first pack lacks.
std::string build_second_pack() {
    const Layout layout = read_layout(
        "1 .'«»\n2 aα\n3 eé\n4 iı\n5 l\n6 oß\n7 qσ\n8 u\n9 zж\nencloses «»\ncapitals iİ ıI\n"
        "final σς\nelisions l' qu'\nvowels aeé\n");
    Model model;
    for (const char* word : {"l'", "qu'", "aσ", "élu", "ılı", "Zoé", "oße", "ж"})
        model.words.push_back({word});
    SkippedWords skipped;
    return write_pack(model, layout, {}, skipped);
}

void send_event(unsigned char byte, TextBuffer& buffer, UserModel user) {
    constexpr std::string_view kKeys = "0123456789*#<>^=[]";
    constexpr std::array<std::string_view, 8> kTexts = {
        "é", "a@b ", "'", "\n", "😀", "zzzzzzzzzzzzzzzzzzzzzzzzzzzzz", "Www.a/b", "l'ΑΣ. İ"};
    if (kKeys.contains(static_cast<char>(byte))) return buffer.press(static_cast<char>(byte));
    const std::size_t event = byte % 12U;
    const std::size_t argument = byte / 12U;
    const char key = kKeys[argument % kKeys.size()];
    if (event <= 2) buffer.press(key);
    if (event == 3) buffer.hold(key);
    if (event == 4) buffer.pick(argument);
    if (event == 5) buffer.insert(kTexts[argument % kTexts.size()]);
    if (event == 6) buffer.paste(kTexts[argument % kTexts.size()]);
    if (event == 7) buffer.select(argument);
    if (event == 8) buffer.time_out();
    if (event == 9) argument % 2 == 0 ? buffer.cancel() : buffer.reset();
    if (event == 10) buffer.set_field(static_cast<Session::Field>(argument % kFieldNames.size()));
    if (event == 11 && buffer.candidate_count() != 0)
        user.apply({static_cast<Change::Kind>(argument % 10), buffer.candidate(0).text()});
}

void run(std::string_view input) {
    static const std::string second = build_second_pack();
    if (input.empty()) return;
    static const std::array first_packs = {
        fuzz_pack_bytes(), build_conversion_pack(make_chinese_source()),
        build_conversion_pack(make_japanese_source()), build_conversion_pack(make_korean_source())};
    const auto options = static_cast<unsigned char>(input[0]);
    const auto is_set = [options](int bit) { return (options >> bit & 1) != 0; };
    input.remove_prefix(1);
    std::array both = {view_pack(first_packs[options >> 4 & 3]), view_pack(second)};
    if (is_set(0)) std::swap(both[0], both[1]);
    const Packs packs(both.data(), is_set(1) ? 2 : 1);
    const SmallUser user(packs);
    TextBuffer buffer(packs, user.model,
                      {.sentence = is_set(2),
                       .learn = !is_set(3),
                       .text_bytes = 256,
                       .field = is_set(7) ? Session::Field::kPassword : Session::Field::kText});

    while (!input.empty()) {
        const std::string_view event = input[0] == '{' ? get_first_line(input) : input.substr(0, 1);
        input.remove_prefix(event.size());
        if (event[0] == '{') {
            JsonProtocol protocol(buffer, [&](std::string_view /*codes*/) {
                buffer.finish_learning();
                buffer.set_languages(packs, user.model);
            });
            check_utf8(protocol.handle_request(event));
        } else {
            send_event(static_cast<unsigned char>(event[0]), buffer, user.model);
        }
        check_utf8(buffer.text());
        if (buffer.candidate_count() != 0)
            check_text(buffer.candidate(buffer.candidate_count() - 1).text());
    }
    expect(SmallUser(packs).load(user.saved()), "the learned data can be loaded");
}

}  // namespace
}  // namespace ninekey

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    ninekey::run(ninekey::to_text(data, size));
    return 0;
}
