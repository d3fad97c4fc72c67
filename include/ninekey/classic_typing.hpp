// Classic T9 typing: candidates are ranked by a word frequency that adapts with use.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "ninekey/text_error.hpp"

namespace ninekey {

/// One message being typed. Words of equal frequency start in alphabetical order; an accepted
/// word's frequency is incremented, and it moves before all others of its new frequency.
///
/// Use an object from one thread at a time. Separate objects may share a dictionary's text.
class ClassicTyping {
public:
    enum class Outcome {
        kDone,
        kNoSuchKey,   ///< Nothing changed.
        kNoSuchWord,  ///< No word matches the pending keys. Nothing changed.
    };

    /// `dictionary` is UTF-8, with one `word frequency` per line in any order. It is not copied and
    /// must outlive this object. Throws TextError if it is malformed.
    explicit ClassicTyping(std::string_view dictionary);

    /// Faster if all `presses` are known in advance: keeps only the candidates of the sequences
    /// that they accept or end on. Reads a long dictionary on up to `thread_count` threads.
    ClassicTyping(std::string_view dictionary, std::string_view presses,
                  std::size_t thread_count = 1);
    ClassicTyping(ClassicTyping&& other) noexcept;
    ClassicTyping& operator=(ClassicTyping&& other) noexcept;
    ~ClassicTyping();

    /// Presses a key and appends what that commits to `message`. '2' to '9' are letters, '*'
    /// selects the next candidate, ' ' accepts and adds a space, and '1' accepts and starts
    /// punctuation.
    [[nodiscard]] Outcome press(char key, std::string& message);

    /// Returns the preedit: empty if no keys are pending, and `nullopt` if no word matches them.
    /// Valid for the lifetime of the dictionary.
    [[nodiscard]] std::optional<std::string_view> shown();

    /// Returns the keys of the preedit, or "1" for punctuation. Valid until the next change.
    [[nodiscard]] std::string_view pending() const { return keys_; }

    /// The candidates for the pending keys, in order. Requires `index < offered_count()`.
    [[nodiscard]] std::size_t offered_count();
    [[nodiscard]] std::string_view offered(std::size_t index);

    /// Appends the preedit to `message`. Returns false, and changes nothing, if no word matches.
    [[nodiscard]] bool accept(std::string& message);

    /// Discards the pending keys.
    void cancel() { keys_.clear(); }

    /// Promotes `word` as if it had been accepted, if it is in the dictionary. Throws TextError
    /// unless it is UTF-8.
    void count_use(std::string_view word);

private:
    struct Dictionary;

    std::unique_ptr<Dictionary> dictionary_;
    std::string keys_;
    std::size_t star_count_ = 0;
};

}  // namespace ninekey
