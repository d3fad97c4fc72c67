// Tiny Chinese, Japanese and Korean packs for tests. The text is model-written.
#pragma once

#include <algorithm>
#include <ranges>
#include <string>
#include <vector>

#include "base/utf8.hpp"
#include "builder/conversion/conversion_writer.hpp"
#include "builder/ngram_counts.hpp"
#include "support/packs.hpp"

namespace ninekey {

inline std::vector<std::string_view> split_fields(std::string_view text, char separator) {
    std::vector<std::string_view> fields;
    for (const auto field : std::views::split(text, separator)) {
        if (!field.empty()) fields.emplace_back(field);
    }
    return fields;
}

/// `lexicon` has items such as "行:xing:hang", with the best reading first. The prefix '!' makes a
/// word offensive, and '-' dependent. `text` has clauses of those words, separated by commas.
inline ConversionSource make_conversion_source(InputMethod method, std::string_view lexicon,
                                               std::string_view text) {
    using Source = ConversionSource;
    Source source;
    source.method = method;
    source.credits = "Made up";
    for (std::string_view item : split_fields(lexicon, ' ')) {
        const auto index = static_cast<std::uint32_t>(source.words.size());
        Source::Word& word = source.words.emplace_back();
        word.is_offensive = item.starts_with('!');
        word.is_dependent = item.starts_with('-');
        if (word.is_offensive || word.is_dependent) item.remove_prefix(1);
        const std::vector<std::string_view> fields = split_fields(item, ':');
        word.text = fields[0];
        word.token = Source::kFirstToken + index;
        if (fields.size() == 1)
            source.entries.push_back({index, method == InputMethod::kKana ? word.text : "", 0});
        for (std::size_t rank = 0; rank + 1 < fields.size(); ++rank)
            source.entries.push_back(
                {index, std::string(fields[rank + 1]), static_cast<std::uint8_t>(16 * rank)});
        for (std::string_view remaining = word.text; !remaining.empty();) {
            source.character_tokens.emplace(utf8::consume(remaining),
                                            Source::kFirstToken + source.character_tokens.size());
        }
    }
    NgramCounts word_counts(3);
    NgramCounts character_counts(3);
    for (const std::string_view clause : split_fields(text, ',')) {
        std::vector<Token> words = {Source::kClauseStart};
        std::vector<Token> characters = {Source::kClauseStart};
        for (std::string_view word : split_fields(clause, ' ')) {
            const auto found = std::ranges::find(source.words, word, &Source::Word::text);
            words.push_back(
                source.words.at(static_cast<std::size_t>(found - source.words.begin())).token);
            while (!word.empty())
                characters.push_back(source.character_tokens.at(utf8::consume(word)));
        }
        words.push_back(Source::kClauseEnd);
        characters.push_back(Source::kClauseEnd);
        word_counts.add(words, 1);
        character_counts.add(characters, 1);
    }
    source.word_ngrams =
        word_counts.estimate(std::vector(Source::kFirstToken + source.words.size(), 0.1), 10'000);
    source.character_ngrams = character_counts.estimate(
        std::vector(Source::kFirstToken + source.character_tokens.size(), 0.1), 10'000);
    return source;
}

inline ConversionSource make_chinese_source() {
    return make_conversion_source(
        InputMethod::kPinyin,
        "你:ni 泥:ni 尼:ni 逆:ni 拟:ni 妮:ni 倪:ni 腻:ni 米:mi 迷:mi 密:mi 蜜:mi 秘:mi 好:hao "
        "号:hao "
        "高:gao 干:gan 汉:han 你好:ni'hao 我:wo 们:men 我们:wo'men 吗:ma 妈:ma 那:na 是:shi 十:shi "
        "中:zhong 熊:xiong 国:guo 火:huo 中国:zhong'guo 人:ren 中国人:zhong'guo'ren 西:xi 一:yi "
        "安:an 西安:xi'an 先:xian 站:zhan 去:qu 吃:chi 饭:fan 吃饭:chi'fan 很:hen 银:yin "
        "行:xing:hang 银行:yin'hang 长:chang:zhang 的:de 了:le 他:ta 啊:a 饿:e 绿:lv 爱:ai 天:tian "
        "今天:jin'tian 明:ming 明天:ming'tian 𠮷:ji !混蛋:hun'dan",
        "你好,你好,你好 吗,你 好 吗,我 很 好,我们 是 中国人,我 是 中国人,我 爱 中国,我 爱 你,"
        "我们 去 吃饭,我们 去 西安,你 先 去,今天 我 去 银行,明天 我们 去 吃饭,他 是 混蛋,"
        "你 吃饭 了 吗,我 的 米,行,你 是 中国人 吗");
}

inline ConversionSource make_japanese_source() {
    return make_conversion_source(
        InputMethod::kKana,
        "私:わたし 渡し:わたし 綿:わた -は -が -を -に -の -です -ます 歯:は 葉:は 今日:きょう "
        "京:きょう 京都:きょうと 天気:てんき 転機:てんき 点:てん 木:き いい 学生:がくせい "
        "学校:がっこう "
        "行き:いき 橋:はし 箸:はし 端:はし 渡り:わたり 使い:つかい 日本:にほん:にっぽん 語:ご "
        "日本語:にほんご ありがとう コーヒー:こーひー 飲み:のみ !馬鹿:ばか",
        "私 は 学生 です,今日 は いい 天気 です,私 は 学校 に 行き ます,橋 を 渡り ます,"
        "箸 を 使い ます,京都 に 行き ます,私 は コーヒー を 飲み ます,ありがとう,日本語 の 学校,"
        "私 の 橋,私 は 馬鹿 です");
}

inline ConversionSource make_korean_source() {
    ConversionSource source = make_conversion_source(
        InputMethod::kHangul,
        "안녕 안녕하세요 안경 아니요 아침 감사합니다 감기 가방 나는 학교에 학생입니다 한국 "
        "韓國:한국 "
        "한국어 갑니다 좋은 오늘 날씨가 좋아요 사랑해 !바보",
        "안녕하세요,안녕하세요,안녕,감사합니다,나는 학교에 갑니다,나는 학교에 갑니다,"
        "나는 학생입니다,좋은 아침,오늘 날씨가 좋아요,나는 바보,한국어");
    source.character_ngrams.clear();
    source.character_tokens.clear();
    source.weights.word_weight = 256;
    source.weights.character_weight = source.weights.adaptation_weight = 0;
    return source;
}

/// Its Latin modes have the words of `build_small_pack`, and "hello", "ok" and "the".
inline std::string build_conversion_pack(const ConversionSource& source) {
    constexpr std::array kLanguages = {"xx", "zh", "ja", "ko"};
    const std::string latin_pack =
        build_small_pack("hello\nok\nthe\nquick\nbrown\nfox\njumps\nlazy\nvery\n");
    return write_conversion_pack(source, kLanguages.at(std::to_underlying(source.method)),
                                 view_pack(latin_pack));
}

}  // namespace ninekey
