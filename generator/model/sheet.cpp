#include "generator/model/sheet.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/hash.h"
#include "base/strings.h"
#include "text/regex.h"
#include "text/segment.h"
#include "text/unicode.h"

namespace goldsmith::generator {
namespace {

constexpr std::size_t kLongestPassage = 4500;
constexpr std::size_t kLongestExcerpt = 600;
constexpr std::size_t kLongestLine = 1200;

// Sample code is cut at a line's end, and anything else between characters.
std::string_view clipped(std::string_view text) {
  if (text.size() <= kLongestLine) return text;
  text = text.substr(0, text::byte_offset(text, kLongestLine / 2));
  return text.substr(0, text.rfind('\n'));
}

Lines lines_of(const Corpus& corpus, PassageId passage) {
  Lines lines;
  for (const Block& block : corpus.blocks_of(passage)) {
    for (const std::string_view text :
         block.is_prose() ? text::sentences(block.text) : std::vector{block.text}) {
      if (text::begin_in(corpus[passage].text, text) > kLongestPassage) return lines;
      // An item keeps its mark, so that the model sees the list.
      const bool opens_item = block.is_item() && text.data() == block.text.data();
      if (!text.empty())
        lines.push_back({passage,
                         clipped(opens_item ? spanning({text.data() - block.mark, 0}, text) : text),
                         lines.size()});
    }
  }
  return lines;
}

std::string caption_of(const Corpus& corpus, PassageId id) {
  std::vector<std::string> path{corpus.outline_of(id).title};
  for (const std::string_view heading : corpus[id].headings) {
    if (heading != path[0]) path.emplace_back(heading);
  }
  std::string caption = "# " + as_data(text::shorten(join(path, " > "), 200)) + "\n";
  if (!corpus[id].table_head.empty())
    caption += "Columns: " + as_data(clipped(corpus[id].table_head)) + "\n";
  return caption;
}

}  // namespace

std::string as_data(std::string_view text) {
  static const text::Regex kTag(R"((?i)<\s*(/?)\s*(documents|groups)\s*>)");
  return kTag.replace(text::single_line(replace_all(text, "\n", " ⏎ ")), R"(‹\1\2›)");
}

void Sheet::add(Lines part) {
  for (const Line& line : part) bytes_ += line.text.size();
  if (!part.empty()) parts_.push_back(std::move(part));
}

void Sheet::add(PassageId passage) { add(lines_of(*corpus_, passage)); }

void Sheet::add_excerpt(PassageId passage, const text::Terms& query) {
  const Lines all = lines_of(*corpus_, passage);
  std::vector<double> scores(all.size() + 1);
  for (const Line& line : all) {
    double score = 0;
    for (const text::Term term : text::term_set(line.text, corpus_->language_of(passage))) {
      if (std::ranges::binary_search(query, term)) score += corpus_->index().idf(term);
    }
    // An answer often follows the line that names its subject. A table needs its header.
    scores[line.place] += score + (line.place == 0 && line.text.starts_with('|') ? 100 : 0);
    scores[line.place + 1] += score / 2;
  }
  Lines best = all;
  std::ranges::stable_sort(best, std::greater{},
                           [&](const Line& line) { return scores[line.place]; });
  std::size_t bytes = 0;
  std::erase_if(best, [&](const Line& line) {
    return std::exchange(bytes, bytes + line.text.size()) > kLongestExcerpt - 100;
  });
  std::ranges::sort(best, {}, &Line::place);
  add(std::move(best));
}

void Sheet::add_planted(PassageId like, std::string_view text) {
  add(Lines{{like, text, 0, true}});
}

bool Sheet::has(PassageId passage) const {
  return std::ranges::any_of(parts_, [&](const Lines& part) { return part[0].passage == passage; });
}

void Sheet::shuffle() {
  std::ranges::stable_sort(parts_, {}, [](const Lines& part) { return stable_hash(part[0].text); });
}

std::string Sheet::text() const {
  std::string text;
  std::size_t number = 0;
  for (const Lines& part : parts_) {
    text += "\n" + caption_of(*corpus_, part[0].passage);
    for (const Line& line : part) text += fmt::format("[{}] {}\n", ++number, as_data(line.text));
  }
  return std::string(trim(text));
}

std::optional<Lines> Sheet::cited(const Json& numbers) const {
  Lines all;
  for (const Lines& part : parts_) all.insert(all.end(), part.begin(), part.end());
  auto wanted = numbers.get<std::vector<std::int64_t>>();
  std::ranges::sort(wanted);
  Lines lines;
  for (const std::int64_t number : wanted) {
    if (number < 1 || number > std::ssize(all)) return std::nullopt;
    const Line& line = all[static_cast<std::size_t>(number - 1)];
    if (lines.empty() || !lines.back().is(line)) lines.push_back(line);
  }
  return lines;
}

std::vector<Evidence> evidence_of(const Lines& lines, const Corpus& corpus) {
  Lines spans;
  for (const Line& line : lines) {
    if (line.is_planted) continue;
    if (!spans.empty() && spans.back().passage == line.passage &&
        spans.back().place + 1 == line.place) {
      spans.back() = {line.passage, spanning(spans.back().text, line.text), line.place};
    } else {
      spans.push_back(line);
    }
  }
  std::vector<Evidence> places;
  places.reserve(spans.size());
  for (const Line& span : spans) places.push_back(corpus.evidence(span.passage, span.text));
  return places;
}

}  // namespace goldsmith::generator
