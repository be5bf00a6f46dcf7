#include "generator/builtin/patterns.h"
#include "generator/english/references.h"
#include "generator/read/text_writer.h"
#include "text/segment.h"

namespace goldsmith::generator {
namespace {

// Below this, too many doubts have added up.
constexpr double kLeastQuality = 0.54;
constexpr std::size_t kLongestSample = 400;
constexpr std::size_t kLongestList = 1200;

}  // namespace

std::string_view text_of(std::span<const Block> blocks) {
  const Block& first = blocks.front();
  std::string_view text = spanning({first.text.data() - first.mark, 0}, blocks.back().text);
  if (blocks.back().kind == BlockKind::code && blocks.size() > 1) {
    // Take the closing fence along. Stored text ends in a newline, so the scan ends too.
    const char* end = text.end() + 1;
    while (*end == ' ' || *end == '`') ++end;
    text = {text.begin(), end};
  }
  return text;
}

std::span<const Block> Site::list_from(std::size_t first) const {
  if (first >= blocks.size() || !blocks[first].is_item()) return {};
  const Block& opener = blocks[first];
  std::size_t end = first + 1;
  while (end < blocks.size() && blocks[end].kind != BlockKind::heading &&
         (blocks[end].level > opener.level ||
          (blocks[end].kind == opener.kind && blocks[end].level == opener.level))) {
    ++end;
  }
  const auto list = blocks.subspan(first, end - first);
  // A sample right after the last step belongs to it, and the list may well go on after that.
  const bool goes_on = list.back().text.ends_with(':') ||
                       (end < blocks.size() && blocks[end].kind == BlockKind::code) ||
                       (end + 1 < blocks.size() && blocks[end].kind == BlockKind::paragraph &&
                        opener.kind == BlockKind::step && blocks[end + 1].kind == BlockKind::step);
  return list.size() < 2 || goes_on || text_of(list).size() > kLongestList ? list.first(0) : list;
}

void Site::keep(Fact fact) {
  if (contains(fact.answer, kGap) || contains(fact.question, kGap)) return;
  fact.pattern = pattern;
  fact.passage = passage;
  facts.push_back(std::move(fact));
}

bool Site::ask(Fact fact) {
  const std::optional<english::Asked> asked = setting->ask(fact.question);
  if (!asked) return false;
  fact.question = asked->question;
  fact.quality -= asked->doubt;
  if (fact.quality < kLeastQuality) return false;
  if (!fact.false_question.empty()) {
    fact.false_question = setting->ask(fact.false_question).value_or(english::Asked{}).question;
  }
  keep(std::move(fact));
  return true;
}

bool Site::ask(const english::Sentence& sentence, Fact fact) {
  if (english::points_elsewhere(sentence.tokens) || english::has(sentence.tokens, "this these"))
    return false;
  std::string_view quote = sentence.text;
  std::string answer = sentence.as_answer();
  if (sentence.text.ends_with(':')) {
    std::span<const Block> led = list_from(at + 1);
    const bool has_sample = at + 1 < blocks.size() && blocks[at + 1].kind == BlockKind::code &&
                            blocks[at + 1].text.size() <= kLongestSample;
    if (led.empty() && !has_sample) return false;
    if (has_sample) led = blocks.subspan(at + 1, 1);
    quote = spanning(quote, text_of(blocks.subspan(at, led.size() + 1)));
    answer += quote.substr(sentence.text.size());
  } else if (!text::ends_sentence(sentence.text) || sentence.text.ends_with(" '.") ||
             sentence.text.ends_with(" \".") || text::is_question(sentence.text) ||
             english::has(sentence.tokens, "following follows")) {
    return false;
  }
  fact.answer =
      fact.answer.empty() || fact.answer.ends_with(' ') ? fact.answer + answer : fact.answer;
  fact.quotes.insert(fact.quotes.begin(), quote);
  // The further into a paragraph or a list, the more a sentence leans on what came before.
  if (&sentence != sentences.data()) fact.quality -= 0.1;
  if (sentence.follows_on || block().is_item()) fact.quality -= 0.1;
  return ask(std::move(fact));
}

void Site::ask_in_vain(const std::string& question, std::string_view near, Absence absence) {
  ask({.kind = Kind::unanswerable,
       .question = question,
       .quotes = {near},
       .quality = 0.8,
       .absence = std::move(absence)});
}

}  // namespace goldsmith::generator
