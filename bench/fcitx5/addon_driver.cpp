// Types the workloads of bench/interfaces.py through the Fcitx5 addon, one field for each message.
#include "desktop.hpp"
#include "interfaces/driver.hpp"
#include "platform/program.hpp"
#include "unicode/strings.hpp"
#include "workloads.hpp"

namespace ninekey {
namespace {

/// Reads the current page of candidates, as a panel would.
void read_candidates(TextField& field) {
    const auto list = field.inputPanel().candidateList();
    for (int index = 0; list && index < list->size(); ++index)
        (void)list->candidate(index).text().textLength();
}

enum class Method { kKeyboard, kNinekey };

/// The field reports its whole text after each 0. Fcitx5's copying and validation of that text is
/// the same for every input method, and is not timed.
Measurement measure_fcitx5(const Workload& workload, Method method) {
    Desktop desktop;
    desktop.install_languages(workload.languages);
    desktop.set_option("Sentence", workload.is_sentence_mode ? "True" : "False");
    desktop.set_option("Languages", workload.languages);
    desktop.delays_reports = true;
    Measurement result;
    for (std::string_view keys : workload.messages) {
        desktop.open_field();
        if (method == Method::kKeyboard) {
            desktop.instance->deactivate();
            desktop.set_option("Languages", "en");  // so that the addon stops tracking the field
        }
        TextField& field = *desktop.field;
        while (!keys.empty()) {
            const std::string_view word = consume_word(keys);
            const auto end = static_cast<unsigned>(count_characters(field.text));
            field.surroundingText().setText(field.text, end, end);
            result.microseconds += measure_microseconds([&] {
                field.updateSurroundingText();
                for (const char key : word) {
                    desktop.type_keys({&key, 1});
                    read_candidates(field);
                }
            });
        }
        field.report_text();  // The addon learns only what the field has confirmed.
        result.text += field.get_displayed_text();
    }
    return result;
}

}  // namespace
}  // namespace ninekey

int main() {
    using namespace ninekey;
    return run_program([] {
        serve_workloads([](const Workload& workload) {
            Measurement result = measure_fcitx5(workload, Method::kNinekey);
            // Fcitx5's dispatch takes this long with any input method.
            result.microseconds -= measure_fcitx5(workload, Method::kKeyboard).microseconds;
            return result;
        });
        return 0;
    });
}
