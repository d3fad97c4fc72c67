// Types the workloads of bench/interfaces.py through C++ or C.
// usage: typing_driver c++|c PACK_DIRECTORY
#include <benchmark/benchmark.h>
#include <ninekey/ninekey.h>

#include "base/utf8.hpp"
#include "c_handles.hpp"
#include "driver.hpp"
#include "engine/pack_discovery.hpp"
#include "engine/text_buffer.hpp"
#include "platform/program.hpp"
#include "workloads.hpp"

namespace ninekey {
namespace {

constexpr std::size_t kMaxCandidateCount = 10;

class CppField {
public:
    CppField(const std::vector<std::string>& paths, bool is_sentence_mode)
        : files_(paths, Pack::Parts::kAll),
          user_(files_.packs()),
          buffer_(files_.packs(), user_.model(), {.sentence = is_sentence_mode}) {}

    void send_key(char key, bool is_held) {
        if (is_held) {
            buffer_.hold(key);
        } else {
            buffer_.press(key);
        }
        const std::size_t count = std::min(buffer_.candidate_count(), kMaxCandidateCount);
        for (std::size_t index = 0; index < count; ++index)
            benchmark::DoNotOptimize(buffer_.candidate(index));
    }

    void end_message(std::string& output) {
        buffer_.insert({});
        output += buffer_.text();
        buffer_.reset();
    }

private:
    PackFiles files_;
    OwnedUserModel user_;
    TextBuffer buffer_;
};

class CField {
public:
    CField(const std::vector<std::string>& paths, bool is_sentence_mode) {
        std::vector<UniqueHandle<ninekey_pack>> owners;
        std::vector<ninekey_pack*> packs;
        for (const std::string& path : paths) {
            owners.push_back(
                create_handle(ninekey_pack_open_file, ninekey_pack_free, path.c_str()));
            packs.push_back(owners.back().get());
        }
        const auto user =
            create_handle(ninekey_user_new, ninekey_user_free, packs.data(), packs.size(), nullptr);
        auto options = create_sized_struct<ninekey_session_options>();
        options.sentence = is_sentence_mode;
        session_ = create_handle(ninekey_session_new, ninekey_session_free, user.get(), &options);
    }

    void send_key(char key, bool is_held) {
        send_event(is_held ? ninekey_session_hold : ninekey_session_press, key);
        if (!result_.consumed && (key == '[' || key == ']')) {
            send_event(ninekey_session_insert, "");
            const auto step = static_cast<ninekey_step>((is_held ? 2 : 0) + (key == ']' ? 1 : 0));
            const std::size_t old_cursor = cursor_;
            check_status(ninekey_session_find_cursor_offset(session_.get(), text_.c_str(), cursor_,
                                                            step, &cursor_));
            send_event(ninekey_session_move_cursor, text_.c_str(), old_cursor, cursor_);
        }
        auto candidate = create_sized_struct<ninekey_candidate>();
        const std::size_t count = std::min(result_.candidate_count, kMaxCandidateCount);
        for (std::size_t index = 0; index < count; ++index)
            check_status(ninekey_session_candidate(session_.get(), index, &candidate));
    }

    void end_message(std::string& output) {
        send_event(ninekey_session_insert, "");
        output += std::exchange(text_, {});
        cursor_ = 0;
        send_event(ninekey_session_reset, "");
    }

private:
    void send_event(auto event, auto... arguments) {
        check_status(event(session_.get(), arguments..., &result_));
        const std::size_t begin = utf8::drop_last({text_.data(), cursor_}, result_.erase).size();
        const std::string_view commit = result_.commit;
        text_.replace(begin, cursor_ - begin, commit);
        cursor_ = begin + commit.size();
    }

    UniqueHandle<ninekey_session> session_ = {nullptr, ninekey_session_free};
    ninekey_result result_ = create_sized_struct<ninekey_result>();
    std::string text_;
    std::size_t cursor_ = 0;
};

template <class Field>
Measurement measure_workload(const InstalledLanguages& languages, const Workload& workload) {
    Field field(languages.resolve_paths(workload.languages), workload.is_sentence_mode);
    Measurement result;
    result.microseconds = measure_microseconds([&] {
        for (const std::string& keys : workload.messages) {
            for (bool is_held = false; const char key : keys) {
                if (key != '_') field.send_key(key, is_held);
                is_held = key == '_';
            }
            field.end_message(result.text);
        }
    });
    return result;
}

}  // namespace
}  // namespace ninekey

int main(int argc, char** argv) {
    using namespace ninekey;
    return run_program([&] {
        if (argc != 3) throw std::runtime_error("usage: typing_driver c++|c PACK_DIRECTORY");
        const InstalledLanguages languages(argv[2]);
        const auto measure = std::string_view(argv[1]) == "c" ? measure_workload<CField>
                                                              : measure_workload<CppField>;
        serve_workloads([&](const Workload& workload) { return measure(languages, workload); });
        return 0;
    });
}
