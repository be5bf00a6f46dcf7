#include "generator/labels.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/strings.h"
#include "text/segment.h"
#include "text/unicode.h"

namespace goldsmith::generator {
namespace {

constexpr std::size_t kMostRepeats = 100;

bool is_at_its_span(const Evidence& place, const Corpus& corpus) {
  const std::optional<PassageId> id = corpus.passage_at(place);
  if (!id || !place.span) return false;
  PassageId first = *id;
  while (first > corpus.outline_of(*id).first_passage && corpus[first].start > place.span->start)
    --first;
  const std::string_view document = corpus.documents()[corpus[first].document].text;
  const bool is_before_text = corpus[first].start > place.span->start;
  const std::string_view from =
      is_before_text ? document : std::string_view(corpus[first].text.begin(), document.end());
  const std::size_t at =
      text::byte_offset(from, place.span->start - (is_before_text ? 0 : corpus[first].start));
  return at != std::string_view::npos && from.substr(at).starts_with(place.quote) &&
         text::count_code_points(place.quote) == place.span->end - place.span->start;
}

void add_repeats(Row& row, const Evidence& place, const std::string& language,
                 const Corpus& corpus) {
  const text::Terms terms = text::term_set(place.quote, language);
  for (const PassageId id : corpus.index().with_all(terms)) {
    const std::string_view text = corpus[id].text;
    const std::size_t at = text.find(place.quote);
    if (at == std::string_view::npos) continue;
    Evidence repeat = corpus.evidence(id, text.substr(at, place.quote.size()));
    if (std::ranges::count(row.evidence, repeat) +
            std::ranges::count(row.also_answered_by, repeat) >
        0)
      continue;
    if (row.also_answered_by.size() == kMostRepeats) return;
    row.also_answered_by.push_back(std::move(repeat));
  }
}

}  // namespace

std::string mechanical_fault(const Row& row, const Corpus& corpus) {
  for (const auto* places : {&row.evidence, &row.also_answered_by, &row.distractors}) {
    if (!std::ranges::all_of(*places,
                             [&](const Evidence& e) { return is_at_its_span(e, corpus); })) {
      return "a quote is not at its span";
    }
  }
  const bool offers_choice = row.kind == Kind::comparison;
  if (row.expect == Expect::answer && !offers_choice &&
      contains(" " + text::normal_form(row.question) + " ",
               " " + text::normal_form(row.answer) + " ")) {
    return "the question gives the answer away";
  }
  return "";
}

std::string disagreement(std::string_view one, std::string_view other, std::string_view language) {
  if (language != "en") return fmt::format("{}\n≠\n{}", one, other);
  return fmt::format("The sources disagree. One says: “{}” Another says: “{}”", one, other);
}

Planted plant(const Corpus& corpus, PassageId id, std::string_view quote,
              const std::string& rival) {
  const Passage& passage = corpus[id];
  std::string text = corpus.outline_of(id).title;
  if (!passage.headings.empty() && passage.headings.back() != text)
    text.append(": ").append(passage.headings.back());
  text += "\n\n";
  std::string_view header = passage.table_head;
  for (const Block& block : corpus.blocks_of(id)) {
    if (block.kind == BlockKind::table_head && block.text.data() < quote.data())
      header = block.text;
  }
  if (quote.starts_with('|')) text.append(header) += '\n';
  return {text + rival, rival};
}

void add_labels(Row& row, PassageId passage, const Job& job) {
  const Corpus& corpus = job.corpus;
  row.topic = job.topics.name_of(passage);
  if (row.language.empty()) row.language = corpus.language_of(passage);
  if (row.evidence.empty()) return;

  const std::string& language = corpus.language_of(passage);
  const text::Terms asked = text::term_set(row.question, language);
  std::string quoted;
  for (const Evidence& place : row.evidence) {
    quoted += place.quote + " ";
    add_repeats(row, place, language, corpus);
  }
  const auto shared =
      static_cast<double>(text::count_shared(asked, text::term_set(quoted, language)));
  row.overlap =
      std::round(100 * shared / static_cast<double>(std::max<std::size_t>(asked.size(), 1))) / 100;
  row.search_rank = corpus.index().rank(asked, passage);
}

}  // namespace goldsmith::generator
