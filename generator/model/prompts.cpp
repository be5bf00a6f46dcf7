#include "generator/model/prompts.h"

#include <array>

#include "base/embed.h"
#include "base/error.h"
#include "base/hash.h"
#include "base/strings.h"
#include "generator/read/readers.h"
#include "text/regex.h"

GOLDSMITH_EMBED(check_prompt, PROMPTS_DIR "/check.txt")
GOLDSMITH_EMBED(draft_prompt, PROMPTS_DIR "/draft.txt")
GOLDSMITH_EMBED(forms_prompt, PROMPTS_DIR "/forms.txt")
GOLDSMITH_EMBED(kinds_prompt, PROMPTS_DIR "/kinds.txt")
GOLDSMITH_EMBED(topics_prompt, PROMPTS_DIR "/topics.txt")

namespace goldsmith::generator {
namespace {

struct PromptFile {
  const char* name;
  std::string_view (*built_in)();
  std::string_view needs;
};
constexpr std::array kFiles{
    PromptFile{"check.txt", check_prompt, "{{documents}} {{questions}}"},
    PromptFile{"draft.txt", draft_prompt, "{{documents}} {{requests}}"},
    PromptFile{"forms.txt", forms_prompt, ""},
    PromptFile{
        "kinds.txt", kinds_prompt,
        "factual: list: conditional: comparison: multi_hop: paraphrase: noisy: unanswerable: "
        "false_premise: contradictory:"},
    PromptFile{"topics.txt", topics_prompt, "{{groups}}"},
};

}  // namespace

Prompts::Prompts(const fs::path& folder) {
  bool has_any = folder.empty();
  for (const PromptFile& file : kFiles) {
    const fs::path path = folder / file.name;
    const bool is_replaced = !folder.empty() && fs::exists(path);
    const std::string& text = texts_[file.name] =
        is_replaced ? read_text({path, "", "UTF-8"}) : std::string(file.built_in());
    for (const std::string_view part : split(file.needs, ' ')) {
      if (!contains(text, part)) throw InputError("{} must contain {}", path.string(), part);
    }
    has_any = has_any || is_replaced;
  }
  if (!has_any)
    throw InputError(
        "--prompts: {} holds none of check.txt, draft.txt, forms.txt, kinds.txt and topics.txt",
        folder.string());
}

std::string Prompts::version() const {
  std::string all;
  for (const auto& entry : texts_) all += sha256(entry.second);
  return sha256(all).substr(0, 12);
}

std::string Prompts::fill(const std::string& file, const Values& values) const {
  static const text::Regex kSlot(R"(\{\{(\w+)\}\})");
  return kSlot.replace(texts_.at(file), [&](const text::Match& slot) {
    const auto value = values.find(slot[1]);
    return value == values.end() ? std::string(slot[0]) : value->second;
  });
}

std::string_view Prompts::request_for(Kind kind) const {
  for (const std::string_view line : split(texts_.at("kinds.txt"), '\n')) {
    if (line.starts_with(std::string(name_of(kind)) + ":")) return line;
  }
  throw InputError("kinds.txt needs a line that starts with '{}:'", name_of(kind));
}

std::vector<std::string_view> Prompts::forms() const {
  return split(trim(texts_.at("forms.txt")), '\n');
}

}  // namespace goldsmith::generator
