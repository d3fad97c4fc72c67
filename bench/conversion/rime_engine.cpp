#include "rime_engine.hpp"

#include <cstring>
#include <span>
#include <stdexcept>

#include "platform/files.hpp"

namespace ninekey {
namespace {

constexpr std::string_view kDefaults = R"(config_version: "1"
schema_list: [{schema: nine_keys}]
)";

constexpr std::string_view kSchema = R"(schema: {schema_id: nine_keys, version: "1"}
menu: {page_size: 10}
engine:
  processors: [speller, express_editor]
  segmentors: [abc_segmentor]
  translators: [script_translator]
speller:
  alphabet: "23456789"
  algebra:
    - derive/^(.*)$/\U$1/
    - xlit/ABCDEFGHIJKLMNOPQRSTUVWXYZ/22233344455566677778889999/
translator: {dictionary: pinyin_simp, prism: nine_keys, enable_user_dict: false}
)";

}  // namespace

RimeEngine::RimeEngine(const std::string& directory) {
    replace_file(directory + "/default.yaml", kDefaults);
    replace_file(directory + "/nine_keys.schema.yaml", kSchema);
    RimeTraits traits{};
    RIME_STRUCT_INIT(RimeTraits, traits);
    traits.shared_data_dir = "/usr/share/rime-data";
    traits.user_data_dir = traits.log_dir = directory.c_str();
    traits.app_name = "rime.conversion_bench";
    traits.min_log_level = 2;
    api_->setup(&traits);
    api_->initialize(&traits);
    if (api_->start_maintenance(True) != 0) api_->join_maintenance_thread();
    session_ = api_->create_session();
    if (api_->select_schema(session_, "nine_keys") == 0)
        throw std::runtime_error("librime cannot load the schema; install rime-data-pinyin-simp");
}

std::size_t RimeEngine::press(char key) {
    api_->process_key(session_, key, 0);
    RimeContext context{};
    RIME_STRUCT_INIT(RimeContext, context);
    api_->get_context(session_, &context);
    std::size_t byte_count = 0;
    for (const RimeCandidate& candidate :
         std::span(context.menu.candidates, static_cast<std::size_t>(context.menu.num_candidates)))
        byte_count += std::strlen(candidate.text);
    api_->free_context(&context);
    return byte_count;
}

std::string RimeEngine::finish_clause(std::string_view /*expected*/) {
    RimeContext context{};
    RIME_STRUCT_INIT(RimeContext, context);
    api_->get_context(session_, &context);
    const std::string text =
        context.commit_text_preview != nullptr ? context.commit_text_preview : "";
    api_->free_context(&context);
    api_->clear_composition(session_);
    return text;
}

}  // namespace ninekey
