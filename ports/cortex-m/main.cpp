// Types from a pack in flash, driven over the serial port. docs/firmware.md specifies the protocol.
#include <algorithm>
#include <cstdlib>
#include <ninekey/session.hpp>

#include "board.hpp"

using namespace ninekey;

namespace {

constexpr UserModel::Limits kLimits = {.words = 40, .history = 128};
constexpr std::uint16_t kTextBytes = 256;
constexpr std::size_t kMaxReplyCandidates = 10;

// Each must be at least `memory_needed` bytes, or `create` returns nullopt.
std::array<std::byte, 2704> user_memory;
std::array<std::byte, 5880> session_memory;

template <class Value>
Value unwrap(std::optional<Value> value) {
    if (!value) std::abort();
    return *value;
}

void write_number(std::size_t number) {
    std::array<char, 10> digits{};
    std::size_t begin = digits.size();
    do {  // std::to_chars takes 400 bytes
        digits[--begin] = static_cast<char>('0' + number % 10);
        number /= 10;
    } while (number != 0);
    board::write({&digits[begin], digits.size() - begin});
}

/// A reply is one line, so a line break is written as a vertical tab.
void write_text(std::string_view text) {
    for (const char& byte : text) board::write({byte == '\n' ? "\v" : &byte, 1});
}

class Phone {
public:
    explicit Phone(bool learn = true)
        : pack_(board::get_pack()),
          user_(unwrap(UserModel::create(pack_, kLimits, user_memory))),
          session_(create_session(learn)) {}

    /// Returns false if the saved bytes are missing or corrupt.
    bool load() { return user_.load(board::get_saved_bytes()) && session_.reset().consumed; }

    /// The session's memory is the buffer, so this ends the session.
    void save() const { board::save(std::span(session_memory).first(user_.save(session_memory))); }

    bool apply_change(char command, std::string_view word) {
        using Kind = Change::Kind;
        if (command == 'a')
            return user_.apply({Kind::kAdd, word}) && user_.apply({Kind::kUnblock, word});
        if (command == 'f') return user_.apply({Kind::kForget, word});
        return user_.apply({command == 'b' ? Kind::kBlock : Kind::kUnblock, word});
    }

    Session::Result send_event(char command, std::string_view text) {
        const char key = text.empty() ? '\0' : text[0];
        if (command == 'k') return session_.press(key);
        if (command == 'h') return session_.hold(key);
        if (command == 'p') return session_.pick(static_cast<std::size_t>(key - '0'));
        if (command == 'i') return session_.insert(text);
        if (command == 'y' && key >= '0' && key <= '6')
            return session_.set_field(static_cast<Session::Field>(key - '0'));
        if (command == 't') return session_.time_out();
        return command == 'c' ? session_.cancel() : session_.reset(text);
    }

    [[gnu::noinline]] void write_reply(const Session::Result& result,
                                       std::string_view inserted) const {
        write_number(result.erase);
        for (const std::string_view part :
             {{"\t"}, result.commit, inserted, {"\t"}, result.preedit})
            write_text(part);
        for (std::size_t i = 0; i < std::min(session_.candidate_count(), kMaxReplyCandidates);
             ++i) {
            const Candidate candidate = session_.candidate(i);
            board::write("\t");
            write_number(static_cast<std::size_t>(candidate.kind));
            write_text(candidate.text());
        }
    }

private:
    Session create_session(bool learn) {
        return unwrap(Session::create(pack_, user_, {.learn = learn, .text_bytes = kTextBytes},
                                      session_memory));
    }

    Pack pack_;
    UserModel user_;
    Session session_;
};

std::string_view read_line(std::span<char> buffer) {
    std::size_t size = 0;
    for (char byte = board::read(); size == 0 || (byte != '\n' && byte != '\r');
         byte = board::read()) {
        if (size < buffer.size() && byte != '\n' && byte != '\r') buffer[size++] = byte;
    }
    return {buffer.data(), size};
}

}  // namespace

void run_firmware() {
    Phone phone;
    phone.load();
    std::uint32_t last_ticks = 0;
    for (std::array<char, 96> buffer;; board::write("\n")) {
        std::string_view text = read_line(buffer);
        const char command = text.front();
        text.remove_prefix(1);
        if (command == 'q') return;
        if (command == 'n') {
            phone = Phone(!text.contains('p'));
            board::write("ok");
        } else if (command == 's') {
            phone.save();
            phone = Phone();
            board::write(phone.load() ? "ok" : "failed");
        } else if (std::string_view("afbu").contains(command)) {
            board::write(phone.apply_change(command, text) ? "ok" : "failed");
        } else if (command == '?') {
            write_number(last_ticks);
            board::write(" ");
            write_number(board::measure_stack());
        } else {
            const std::uint32_t start_ticks = board::read_timer();
            const Session::Result result = phone.send_event(command, text);
            last_ticks = board::read_timer() - start_ticks;
            phone.write_reply(result, command == 'i' ? text : "");
        }
    }
}
