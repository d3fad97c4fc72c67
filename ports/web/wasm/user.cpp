#include "ninekey/ninekey.h"

[[clang::import_module("user"), clang::import_name("visitWord")]] void visit_word(
    const ninekey_word* word, void* context);

/// JavaScript cannot create a function pointer, so the visitor is an import.
extern "C" ninekey_status ninekey_user_send_words(const ninekey_user* user) {
    return ninekey_user_visit_words(user, visit_word, nullptr);
}
