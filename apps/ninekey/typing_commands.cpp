#include <memory>

#include "builder/evaluation.hpp"
#include "commands.hpp"
#include "core/pack/pack_header.hpp"
#include "engine/engine.hpp"
#include "engine/json_protocol.hpp"
#include "engine/key_planner.hpp"
#include "engine/text_buffer.hpp"
#include "formatting/format_text.hpp"
#include "hosted/word_listing.hpp"
#include "pack_options.hpp"
#include "platform/diagnostics.hpp"
#include "platform/line_reader.hpp"
#include "platform/output.hpp"
#include "platform/program.hpp"
#include "unicode/lines.hpp"
#include "unicode/strings.hpp"

namespace ninekey {
namespace {

struct TypeOptions {
    PackOptions pack;
    std::optional<std::string> keys;
    std::string field = "text";
    bool json = false;
    bool sentence = false;
    bool is_private = false;
    bool classic = false;

    /// The options that `type` and `phone` share.
    void add_session_options(CLI::App& command) {
        pack.add_options(command);
        command.add_flag("--sentence", sentence, "Let later words correct earlier ones");
        command.add_flag("--private", is_private, "Use the learned data without updating it");
        command
            .add_option("--field", field,
                        "The type of the field, which sets capitals, punctuation and learning")
            ->check(
                CLI::IsMember(std::vector<std::string>(kFieldNames.begin(), kFieldNames.end())));
    }
};

/// Calls `visit(line)` for each line of `input`, including empty ones.
template <class Visit>
void for_each_message(const Input& input, Visit visit) {
    input.read([&](std::string_view text) {
        for (; !text.empty(); text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1))
            visit(get_first_line(text));
    });
}

/// Such a pack's lexicon has only its English words.
void reject_composed_language(const Pack& pack, std::string_view feature) {
    if (SectionTable(pack.bytes().data()).find_extent(SectionTag::kConversion).size == 0) return;
    throw std::runtime_error(format_text(
        "{} does not support '{}', which needs compose mode; see the candidates of `type --json`",
        feature, pack.language()));
}

std::unique_ptr<Engine> open_engine(const std::vector<std::string>& pack_paths,
                                    const TypeOptions& options) {
    const bool waits_for_input = options.json || !options.keys;
    auto engine = std::make_unique<Engine>(
        PackFiles(pack_paths, Pack::Parts::kAll,
                  waits_for_input ? PackFiles::Storage::kCopy : PackFiles::Storage::kMapping));
    if (options.classic) reject_composed_language(engine->packs()[0], "--classic");
    return engine;
}

TextBuffer create_buffer(const Engine& engine, const TypeOptions& options) {
    return {engine.packs(),
            engine.user(),
            {.sentence = options.sentence,
             .learn = !options.is_private,
             .field = parse_field(options.field)},
            options.classic ? TextBuffer::Ranking::kClassic : TextBuffer::Ranking::kPredictive};
}

/// Replies to each line of standard input.
void serve_json(const TypeOptions& options) {
    std::unique_ptr<Engine> engine = open_engine(options.pack.resolve_paths(), options);
    engine->load();
    TextBuffer buffer = create_buffer(*engine, options);
    if (options.keys) {
        check_keys(buffer, *options.keys);
        press_keys(buffer, *options.keys);
    }
    const auto set_languages = [&](std::string_view codes) {
        auto next = open_engine(InstalledLanguages().resolve_paths(codes), options);
        buffer.finish_learning();
        try {
            engine->flush();
            next->load();
        } catch (const std::runtime_error&) {
            engine->start_sync(!options.is_private);
            throw;
        }
        buffer.set_languages(next->packs(), next->user());
        engine = std::move(next);
        engine->start_sync(!options.is_private);
    };
    JsonProtocol protocol(buffer, set_languages);
    Output output(write_standard_output);
    LineReader input;
    engine->start_sync(!options.is_private);
    while (const auto line = input.read_line()) {
        engine->refresh();
        output.write_line(protocol.handle_request(*line));
        if (!input.has_buffered_line()) output.flush();
    }
    output.flush();
    buffer.end_message();
    engine->flush();
}

/// Without --json.
void type_messages(const TypeOptions& options) {
    const std::unique_ptr<Engine> engine = open_engine(options.pack.resolve_paths(), options);
    // The store is read afterwards, since commands may change it while the input is awaited.
    const auto input = options.keys ? nullptr : std::make_unique<Input>("-");
    std::string messages;
    engine->run_and_verify([&] {
        engine->load();
        TextBuffer buffer = create_buffer(*engine, options);
        Output output([&](std::string_view text) { messages += text; });
        const auto type_message = [&](std::string_view keys) {
            check_keys(buffer, keys);
            press_keys(buffer, keys);
            buffer.insert({});
            output.write_line(buffer.text());
            buffer.reset();
        };
        if (input) for_each_message(*input, type_message);
        if (options.keys) type_message(*options.keys);
        output.flush();
    });
    write_standard_output(messages);
    engine->flush();
}

void run_keys_command(const PackOptions& pack, const std::optional<std::string>& text) {
    Engine engine(pack.resolve_paths(), Pack::Parts::kAll);
    const auto input = text ? nullptr : std::make_unique<Input>("-");
    // Reports invalid UTF-8 before anything is printed.
    if (input) input->read(check_utf8);
    if (text) check_utf8(*text);
    engine.load();
    engine.user().report_to(nullptr);  // Nothing is stored.
    KeyPlanner planner(engine.packs(), engine.user());
    Output output(write_standard_output);
    std::size_t line_number = 0;
    std::size_t inexact_count = 0;
    const auto plan_message = [&](std::string_view message) {
        const auto [keys, skipped] = planner.plan_message(message);
        output.write_line(keys);
        ++line_number;
        if (skipped.empty()) return;
        ++inexact_count;
        print_diagnostic(format_text(
            "{}skipped {} {} that no key types, such as U+{:04X}",
            input ? format_text("{}:{}: ", input->name(), line_number) : "", skipped.size(),
            skipped.size() == 1 ? "character" : "characters", std::uint32_t{skipped[0]}));
    };
    if (input) for_each_message(*input, plan_message);
    if (text) plan_message(*text);
    output.flush();
    if (inexact_count != 0) {
        throw std::runtime_error(format_text(
            "{} of {} messages cannot be typed exactly; --lang adds a language's letters, and "
            "`ninekey user add` any text",
            inexact_count, line_number));
    }
}

void check_word_keys(const Pack& pack, std::string_view keys) {
    if (!pack.has_keymap()) return check_query(keys);
    std::string labels;
    for (std::size_t index = 0; index < pack.key_count(); ++index) labels += pack.key(index).label;
    if (keys.empty() || keys.find_first_not_of(labels) != std::string_view::npos)
        throw std::runtime_error("a query must have only the labels of the pack's keys: " + labels);
}

}  // namespace

void add_type_command(CLI::App& app) {
    auto options = std::make_shared<TypeOptions>();
    CLI::App& command =
        *app.add_subcommand("type", "Print the text that keys type, and learn from it");
    command.footer(R"(Keys:
  Key  Press                                    Hold, as in _5
  2-9  letters                                  the digit
  0    accept, and add a space (also space)     the digit
  1    punctuation                              the digit
  *    next candidate                           symbols and emoji
  ^    previous candidate
  [ ]  take the next candidate or the one after it, with a space;
       outside a word, move the cursor          move by words
  =    accept, with no space                    line break
  #    shift, capitals, multi-tap, digits       spell one word, or back to predict
  <    backspace                                erase a word
  >    lock a letter; outside a word, symbols   forget or block the word

With a pack from `pack build --keymap`, its labels type the letters, and 2-9 are digits.

Example:
  $ ninekey type 7330968086667769
  See you tomorrow)");
    command.add_option("KEYS", options->keys,
                       "If absent, each line of standard input is a message");
    options->add_session_options(command);
    command
        .add_flag("--classic", options->classic, "Order words by frequency alone, as `sms` does")
        ->excludes("--sentence");
    command.add_flag("--json", options->json, "Reply to one JSON request per line");
    command.callback([options] { (options->json ? serve_json : type_messages)(*options); });
}

void add_keys_command(CLI::App& app) {
    auto options = std::make_shared<std::pair<PackOptions, std::optional<std::string>>>();
    CLI::App& command = *app.add_subcommand("keys", "Print few key presses that type a text");
    command.footer(
        "The store is read, but not changed.\n\nExample:\n  $ ninekey type \"$(ninekey keys 'See "
        "you at 8!')\"\n  See you at 8!");
    command.add_option("TEXT", options->second,
                       "If absent, each line of standard input is a message");
    options->first.add_options(command);
    command.callback([options] { run_keys_command(options->first, options->second); });
}

void add_phone_command(CLI::App& app) {
    auto options = std::make_shared<TypeOptions>();
    CLI::App& command = *app.add_subcommand(
        "phone", "Write a message or find a contact, on a phone in the terminal");
    command.footer("The keys are shown on the screen. The message is printed on exit.");
    options->add_session_options(command);
    command.callback([options] {
        std::vector<std::string> arguments = {options->sentence ? "sentence" : "word",
                                              options->is_private ? "private" : "learn",
                                              options->field};
        arguments.append_range(options->pack.resolve_paths());
        exec_helper("ninekey-phone", arguments);
    });
}

void add_words_command(CLI::App& app) {
    auto options = std::make_shared<std::pair<PackOptions, std::string>>();
    CLI::App& command = *app.add_subcommand("words", "List the words that match keys, best first");
    command.footer("Example:\n  $ ninekey words 4663\n  good");
    command
        .add_option("DIGITS", options->second, "Keys 1 to 9, or the labels of the pack's keymap")
        ->required();
    options->first.add_options(command);
    command.callback([options] {
        Engine engine(PackFiles(options->first.resolve_paths(), Pack::Parts::kWords,
                                PackFiles::Storage::kMapping));
        std::string words;
        engine.run_and_verify([&] {
            check_word_keys(engine.packs()[0], options->second);
            reject_composed_language(engine.packs()[0], "`words`");
            engine.load();
            words = list_words(engine.packs(), engine.user(), options->second);
        });
        write_standard_output(words);
    });
}

void add_eval_command(CLI::App& app) {
    auto options = std::make_shared<std::pair<PackOptions, std::string>>();
    CLI::App& command = *app.add_subcommand(
        "eval", "Measure a pack's accuracy on a text, starting with an empty user model");
    command
        .add_option("TEXT", options->second,
                    "A file with one message per line, or - for standard input")
        ->required();
    options->first.add_options(command);
    command.callback([options] {
        const PackFiles files = options->first.open(Pack::Parts::kAll);
        Evaluation result;
        Input(options->second).read([&](std::string_view text) {
            result = evaluate(files.packs(), text);
            if (result.word_count == 0)
                throw TextError(text.data(), "there are no words that this pack's keypad can type");
        });
        const auto get_ratio = [](std::size_t numerator, std::size_t denominator) {
            return static_cast<double>(numerator) / static_cast<double>(denominator);
        };
        write_standard_output(
            format_text("words: {}\nwrong first guesses: {:.2f}%\nwrong with --sentence: "
                        "{:.2f}%\nkeys per character: {:.3f}\n",
                        result.word_count, 100 * get_ratio(result.error_count, result.word_count),
                        100 * get_ratio(result.sentence_error_count, result.word_count),
                        get_ratio(result.press_count, result.character_count)));
    });
}

}  // namespace ninekey
