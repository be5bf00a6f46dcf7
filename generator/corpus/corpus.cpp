#include "generator/corpus/corpus.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "base/files.h"
#include "base/parallel.h"
#include "base/strings.h"
#include "text/language.h"
#include "text/unicode.h"

namespace goldsmith::generator {
namespace {

constexpr std::size_t kUsualPassage = 900;
constexpr std::size_t kLongPassage = 2500;
constexpr std::size_t kBlocksSampled = 10;
constexpr std::size_t kSampleOfABlock = 140;

std::string title_of(const DocumentInfo& info, const std::vector<Block>& blocks) {
  if (!blocks.empty() && blocks[0].kind == BlockKind::heading) return std::string(blocks[0].text);
  fs::path path = fs::path(info.root) / info.id;
  if (one_of(ascii_lower(path.stem().string()), "index readme") && path.has_parent_path()) {
    path = path.parent_path();
  }
  return capitalised(replace_all(replace_all(path.stem().string(), "_", " "), "-", " "));
}

// Samples the prose all through the document, since it may open with a notice in another language.
std::string language_of(const std::vector<Block>& blocks) {
  std::vector<std::string_view> texts;
  for (const Block& block : blocks) {
    if (block.is_prose() && block.text.size() > 60) texts.push_back(block.text);
  }
  for (std::size_t i = 0; i < blocks.size() && texts.size() < kBlocksSampled; ++i) {
    if (blocks[i].kind != BlockKind::code) texts.push_back(blocks[i].text);
  }
  std::string sample;
  for (std::size_t i = 0; i < texts.size(); i += 1 + (texts.size() / (kBlocksSampled + 1))) {
    const auto parts = split(texts[i].substr(0, text::byte_offset(texts[i], kSampleOfABlock)), '`');
    for (std::size_t part = 0; part < parts.size(); part += 2) sample.append(parts[part]) += ' ';
  }
  return text::detect_language(sample);
}

// A page of identifiers or figures can pass for any language in Latin letters. It takes the
// language that most of the prose has.
void settle_doubtful_languages(std::vector<Outline>& outlines) {
  const auto is_telling = [](const Block& block) {
    return (block.is_prose() && block.text.size() > 40) ||
           text::count_code_points(block.text) != block.text.size();
  };
  std::map<std::string, std::size_t> counts;
  for (const Outline& outline : outlines) {
    if (std::ranges::any_of(outline.blocks, is_telling)) ++counts[outline.language];
  }
  if (counts.empty()) return;
  const std::string& usual =
      std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
  for (Outline& outline : outlines) {
    if (std::ranges::none_of(outline.blocks, is_telling)) outline.language = usual;
  }
}

// A list or a sample stays with its lead-in, and a meaning with its term, unless that runs long.
bool starts_passage(const Block& before, const Block& block, std::size_t bytes) {
  if (block.kind == BlockKind::meaning || before.kind == BlockKind::table_head) return false;
  const bool stands_alone = block.level == 0 && !block.is_item() && block.kind != BlockKind::code &&
                            !before.text.ends_with(':');
  return bytes >= (stands_alone ? kUsualPassage : kLongPassage);
}

std::vector<Passage> cut_passages(std::string_view text, const std::vector<Block>& blocks) {
  std::vector<Passage> passages;
  std::vector<const Block*> headings;
  std::string_view table_head;
  bool is_open = false;
  for (std::uint32_t i = 0; i < blocks.size(); ++i) {
    const Block& block = blocks[i];
    if (block.kind == BlockKind::heading) {
      std::erase_if(headings, [&](const Block* above) { return above->level >= block.level; });
      headings.push_back(&block);
      is_open = false;
      continue;
    }
    if (block.kind != BlockKind::table_row) table_head = {};
    if (!is_open || starts_passage(blocks[i - 1], block, passages.back().text.size())) {
      Passage passage{.text = {block.text.data() - block.mark, 0}, .first_block = i};
      const char* counted = passages.empty() ? text.data() : passages.back().text.data();
      passage.start = (passages.empty() ? 0 : passages.back().start) +
                      text::count_code_points({counted, passage.text.data()});
      for (const Block* heading : headings) passage.headings.push_back(heading->text);
      passage.table_head = table_head;
      passages.push_back(std::move(passage));
      is_open = true;
    }
    if (block.kind == BlockKind::table_head) table_head = block.text;
    passages.back().text = spanning(passages.back().text, block.text);
    passages.back().end_block = i + 1;
  }
  return passages;
}

text::Bag bag_of(const Passage& passage, const Outline& outline) {
  text::Terms terms;
  terms.reserve(passage.text.size() / 4);
  text::append_terms(outline.title, outline.language, terms);
  for (const std::string_view heading : passage.headings) {
    if (heading != outline.title) text::append_terms(heading, outline.language, terms);
  }
  text::append_terms(passage.table_head, outline.language, terms);
  text::append_terms(passage.text, outline.language, terms);
  return text::to_bag(std::move(terms));
}

}  // namespace

Corpus::Corpus(std::span<const Document> documents, Reporter& reporter)
    : documents_(documents), outlines_(documents.size()) {
  std::vector<std::vector<Passage>> cut(documents.size());
  parallel_for(documents.size(), [&](std::size_t i) {
    Outline& outline = outlines_[i];
    outline.blocks = parse_outline(documents[i].text);
    outline.blocks.shrink_to_fit();
    outline.title = title_of(documents[i].info, outline.blocks);
    outline.language = generator::language_of(outline.blocks);
    cut[i] = cut_passages(documents[i].text, outline.blocks);
  });
  settle_doubtful_languages(outlines_);
  passages_.reserve(std::transform_reduce(cut.begin(), cut.end(), std::size_t{0}, std::plus{},
                                          std::ranges::size));
  for (std::uint32_t i = 0; i < documents.size(); ++i) {
    outlines_[i].first_passage = static_cast<PassageId>(passages_.size());
    for (Passage& passage : std::exchange(cut[i], {})) {
      passage.document = i;
      passages_.push_back(std::move(passage));
    }
    outlines_[i].end_passage = static_cast<PassageId>(passages_.size());
  }

  reporter.begin("Indexing", passages_.size());
  bags_.resize(passages_.size());
  parallel_for(passages_.size(), [&](std::size_t i) {
    bags_[i] = bag_of(passages_[i], outlines_[passages_[i].document]);
    reporter.step();
  });
  index_ = text::SearchIndex(bags_);
}

std::span<const Block> Corpus::blocks_of(PassageId id) const {
  const Passage& passage = passages_[id];
  return std::span(outline_of(id).blocks)
      .subspan(passage.first_block, passage.end_block - passage.first_block);
}

Evidence Corpus::evidence(PassageId passage, std::string_view quote) const {
  const Passage& near = passages_[passage];
  const std::size_t start =
      quote.data() >= near.text.data()
          ? near.start + text::count_code_points({near.text.data(), quote.data()})
          : near.start - text::count_code_points({quote.data(), near.text.data()});
  return {.doc = documents_[near.document].info.id,
          .span = Span{start, start + text::count_code_points(quote)},
          .quote = std::string(quote)};
}

std::optional<PassageId> Corpus::passage_at(const Evidence& place) const {
  const auto document = std::ranges::lower_bound(
      documents_, place.doc, {}, [](const Document& d) -> auto& { return d.info.id; });
  if (!place.span || document == documents_.end() || document->info.id != place.doc) {
    return std::nullopt;
  }
  const Outline& outline = outlines_[static_cast<std::size_t>(document - documents_.begin())];
  if (outline.first_passage == outline.end_passage) return std::nullopt;
  const auto after = std::ranges::upper_bound(passages_.begin() + outline.first_passage + 1,
                                              passages_.begin() + outline.end_passage,
                                              place.span->end - 1, {}, &Passage::start);
  return static_cast<PassageId>(after - passages_.begin() - 1);
}

}  // namespace goldsmith::generator
