#include <gmock/gmock.h>

#include <map>

#include "contacts/random_contacts.hpp"
#include "formatting/format_text.hpp"
#include "ninekey/contact_index.hpp"
#include "ninekey/contact_search.hpp"
#include "ninekey/keypad.hpp"
#include "ninekey/substring_index.hpp"
#include "support/random.hpp"

namespace ninekey {
namespace {

using Kind = MatchKind;
using Ranges = std::vector<Highlight::Range>;

Contact make_contact(const std::string& name, const std::string& number = "") {
    return {{{name}}, {{number}}};
}

void expect_match(const Contact& contact, const char* digits, Kind kind, const Ranges& ranges) {
    const std::optional<Highlight> found = highlight(contact, digits);
    ASSERT_TRUE(found) << digits;
    EXPECT_EQ(found.value().kind, kind) << digits;
    EXPECT_EQ(found.value().ranges, ranges) << digits;
}

TEST(Highlight, Names) {
    const Contact greta = make_contact("Greta Ulm Pardoe");
    expect_match(greta, "856", Kind::kWhole, {{6, 9}});
    expect_match(greta, "47382856727363", Kind::kWhole, {{0, 16}});
    expect_match(greta, "4738208", Kind::kStart, {{0, 7}});
    expect_match(greta, "487", Kind::kStart, {{0, 1}, {6, 7}, {10, 11}});
    expect_match(greta, "72047", Kind::kStart, {{0, 2}, {10, 12}});
    expect_match(greta, "2736", Kind::kMiddle, {{11, 15}});
    EXPECT_FALSE(highlight(greta, "784"));
    EXPECT_FALSE(highlight(greta, "0"));
    expect_match(make_contact("Al Alcott"), "252688", Kind::kWhole, {{3, 9}});
    expect_match(make_contact("Al Alcott"), "25268", Kind::kStart, {{3, 8}});
    expect_match(make_contact("O'Quill"), "6178", Kind::kStart, {{0, 4}});
}

TEST(Highlight, RangesCountCodePointsNotKeys) {
    expect_match(make_contact("He\u0301le\u0300ne"), "4353", Kind::kStart, {{0, 6}});
    expect_match(make_contact("Meißner"), "634776", Kind::kStart, {{0, 5}});
    expect_match({{{"王小明", "", "wáng xiǎo míng"}}, {}}, "9264646", Kind::kStart,
                 {{0, 1}, {2, 3}});
    expect_match(make_contact(std::string(70, 'a') + " Wyler"), "995", Kind::kStart, {{71, 74}});
}

TEST(Highlight, Numbers) {
    const Contact zoya = {{}, {{"112"}, {"07700 900318", "", {"+447700900318"}}}};
    expect_match(zoya, "077009", Kind::kNumberStart, {{0, 7}});
    expect_match(zoya, "+44770", Kind::kNumberStart, {{1, 4}});
    expect_match(zoya, "+4", Kind::kNumberStart, {});
    expect_match(zoya, "0318", Kind::kNumberMiddle, {{8, 12}});
    EXPECT_EQ(highlight(zoya, "+4").value().field, 1);
    EXPECT_THROW((void)highlight(zoya, "4a"), TextError);
}

TEST(Contact, RanksByCallFrequencyAndRecency) {
    constexpr std::int64_t kNow = 1'800'000'000;
    constexpr std::int64_t kDay = 86'400;
    Contact called_once;
    Contact called_often;
    Contact called_last_year;
    called_once.record_call(kNow);
    for (int call = 0; call < 3; ++call) {
        called_often.record_call(kNow - 7 * kDay);
        called_last_year.record_call(kNow - 365 * kDay);
    }
    EXPECT_GT(called_often.call_score, called_once.call_score);
    EXPECT_GT(called_once.call_score, called_last_year.call_score);
}

TEST(ContactIndex, AgreesWithALinearScanAfterEdits) {
    for (unsigned seed = 0; seed < 4; ++seed) {
        Random random(seed);
        ContactMap contacts;
        ContactIndex::Builder builder;
        for (ContactId id = 0; id < 130 * seed; ++id)
            builder.add(id, contacts[id] = generate_contact(random));
        const std::string bytes = builder.bytes();
        ContactIndex index = ContactIndex::open(bytes).value();
        for (int step = 0; step < 600; ++step) {
            const auto id = static_cast<ContactId>(random.draw_integer(0, 500));
            if (random.draw_one_in(4)) {
                contacts.erase(id);
                index.remove(id);
            } else {
                index.put(id, contacts[id] = generate_contact(random));
            }
            if (step % 4 != 0) continue;
            ContactQuery query = generate_query(random);
            if (step % 40 == 0) query.digits.clear();
            if (step % 16 != 0) query.tolerance = Tolerance::kOneTypo;
            ASSERT_EQ(index.find(query.digits, query.limit, query.offset, query.tolerance),
                      scan_contacts(contacts, query))
                << query.digits;
        }
    }
}

TEST(ContactIndex, ACorruptByteIsRejectedOrAffectsFewQueries) {
    Random random(1);
    ContactIndex::Builder builder;
    for (ContactId id = 0; id < 30; ++id) builder.add(id, generate_contact(random));
    const std::string valid_bytes = builder.bytes();
    EXPECT_FALSE(
        ContactIndex::open(std::string_view(valid_bytes).substr(0, valid_bytes.size() - 8)));
    const ContactIndex valid_index = ContactIndex::open(valid_bytes).value();
    const auto find = [](const ContactIndex& index, const std::string& digits) {
        return index.find(digits, 20, 0, Tolerance::kOneTypo);
    };
    int rejected_count = 0;
    int changed_count = 0;
    for (int trial = 0; trial < 2000; ++trial) {
        std::string bytes = valid_bytes;
        char& byte = bytes[random.draw_integer(0, random.draw_one_in(2) ? 1500 : bytes.size() - 1)];
        byte = static_cast<char>(byte ^ static_cast<int>(random.draw_integer(1, 255)));
        const std::string digits = random.draw_text({"2", "3"}, 1, 5);
        if (const auto index = ContactIndex::open(bytes))
            changed_count += find(*index, digits) != find(valid_index, digits) ? 1 : 0;
        else
            ++rejected_count;
    }
    // Array headers are validated. Any other byte affects only the queries that read it.
    EXPECT_GT(rejected_count, 0);
    EXPECT_GT(changed_count, 0);
    EXPECT_LT(changed_count, 200);
}

TEST(SubstringIndex, AgreesWithContactSearch) {
    for (unsigned seed = 0; seed < 20; ++seed) {
        Random random(seed);
        const std::vector<std::string> letters = {"a", "d", "é", " "};
        std::string contact_lines;
        std::vector<Contact> contacts;
        std::map<std::size_t, std::uint32_t> index_by_offset;
        for (std::size_t remaining = random.draw_integer(0, 400); remaining > 0; --remaining) {
            index_by_offset.emplace(contact_lines.size(), index_by_offset.size());
            const std::string first = random.draw_text(letters, 1, 14);
            const std::string last = random.draw_text(letters, 0, 14);
            const std::string number = random.draw_text({"2", "3"}, 1, 12);
            contact_lines += format_text("{}:{}:{}\r\n", first, last, number);
            contacts.push_back({.names = {{first}, {last}}, .numbers = {{number}}});
        }
        const SubstringIndex index(contacts);
        for (int query = 0; query < 50; ++query) {
            const std::string digits =
                keys_of(random.draw_text(letters, 1, random.draw_one_in(4) ? 10 : 5));
            const ContactSearch scanned(contact_lines, digits);
            std::vector<std::uint32_t> found(random.draw_one_in(2) ? 20 : 500);
            std::vector<std::uint32_t> expected;
            for (std::size_t rank = 0; rank < std::min(found.size(), scanned.size()); ++rank) {
                expected.push_back(index_by_offset.at(
                    static_cast<std::size_t>(scanned[rank].contact.data() - contact_lines.data())));
                const auto match = highlight_substring(contacts[expected.back()], digits);
                ASSERT_EQ(match.value().ranges[0].begin, scanned[rank].position) << digits;
            }
            found.resize(index.find(digits, found));
            ASSERT_EQ(found, expected) << digits;
        }
    }
}

}  // namespace
}  // namespace ninekey
