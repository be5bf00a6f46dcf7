#include "dataset/import/preparation.h"

#include <algorithm>

#include "text/regex.h"
#include "text/segment.h"
#include "text/unicode.h"

namespace goldsmith::dataset {
namespace {

constexpr std::size_t kPassageWidth = 200;

bool fills_its_lines(const Evidence& place, const Locator& corpus) {
  const std::optional<std::string_view> quote = corpus.text_at(place);
  if (!quote) return false;
  const std::string_view text = corpus.document(place.doc)->text;
  const std::string_view before = trim_end(text.substr(0, text::begin_in(text, *quote)), " ");
  const std::string_view after = trim(text.substr(text::end_in(text, *quote), 8), " ");
  return (before.empty() || before.ends_with('\n')) && (after.empty() || after.starts_with('\n'));
}

// One sentence is exact evidence wherever it came from, and a long paragraph never is.
bool is_whole_passage(const Evidence& place, const Locator& corpus) {
  if (!place.is_context && !fills_its_lines(place, corpus)) return false;
  const bool is_long = text::display_width(place.quote) >= kPassageWidth;
  return place.is_context ? is_long || text::sentences(place.quote).size() > 1
                          : is_long && text::sentences(place.quote).size() > 1;
}

// Rows from one passage share a side. Several passages stand for no single source.
std::string_view passage_of(const Row& row) {
  const bool has_one = row.evidence.size() == 1 && row.evidence[0].is_context;
  return has_one ? std::string_view(row.evidence[0].quote) : std::string_view();
}

}  // namespace

Prepared prepare(GivenRow given, const Locator& corpus, const ImportOptions& options,
                 const std::string& run) {
  Row& row = given.row;
  std::size_t anchored = 0;
  std::size_t not_found = 0;
  for (std::vector<Evidence>* places : place_lists(row)) {
    for (Evidence& place : *places) {
      // A row from another dataset stays as it is, unless this corpus belies its span.
      if (given.has_provenance && !place.span && !is_live(row)) continue;
      const bool had_span = place.span.has_value();
      const bool is_found = places == &row.evidence ? corpus.anchor(place, row.also_answered_by)
                                                    : corpus.anchor(place);
      if (!given.has_provenance) place.is_context = is_whole_passage(place, corpus);
      if (places != &row.evidence || place.quote.empty()) continue;
      ++(is_found ? anchored : not_found);
      if (had_span && !place.span && !place.doc.empty() && is_live(row)) {
        row.status = Status::stale;
        row.note = "Its evidence is not in " + place.doc + ".";
      }
    }
  }
  if (!given.has_provenance) {
    row.provenance = {Source::imported, run};
    for (std::string* text : {&row.id, &row.question, &row.answer})
      *text = std::string(trim(*text));
  }
  if (!has_label(row) && row.status == Status::draft) row.status = Status::needs_label;
  for (std::string* id : {&row.id, &row.parent}) {
    if (!id->empty()) id->insert(0, options.id_prefix);
  }
  for (const std::string& tag : options.tags) {
    if (std::ranges::count(row.tags, tag) == 0) row.tags.push_back(tag);
  }
  const std::string passage(passage_of(row));
  return {{std::move(row), passage, given.has_side}, anchored, not_found};
}

}  // namespace goldsmith::dataset
