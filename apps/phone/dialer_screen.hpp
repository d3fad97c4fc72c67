// The user's contacts, filtered by the dialed digits. Use it from the Terminal's thread.
#pragma once

#include <string>
#include <vector>

#include "area.hpp"
#include "keyboard.hpp"
#include "storage/dialer_search.hpp"

namespace ninekey::phone {

/// Opens the store only during a search. A read error is shown as the hint.
class DialerScreen {
public:
    DialerScreen() { search(); }

    void handle_event(const Event& event);

    /// Returns the cursor position.
    [[nodiscard]] Point draw(Area area) const;

    /// One line of help for the current state.
    [[nodiscard]] std::string_view get_hint() const;

    /// The selected number, or else the dialed digits.
    [[nodiscard]] std::string get_number() const;

private:
    /// One number of a contact, or a contact that has none.
    struct Row {
        DialerResult result;
        std::optional<std::size_t> number_index;
        bool shows_name;  ///< true in the contact's first row

        [[nodiscard]] std::string_view get_number() const;
        void draw(Area area, bool is_selected) const;
    };

    /// Returns false if `key` is not dialable.
    bool append_key(char32_t key);
    /// Such as *100#.
    void search();

    std::string digits_;
    std::vector<Row> rows_;
    std::size_t selected_ = 0;
    std::string error_;
};

}  // namespace ninekey::phone
