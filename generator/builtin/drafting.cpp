#include "generator/builtin/drafting.h"

#include <array>

#include "generator/builtin/patterns.h"
#include "generator/read/text_writer.h"
#include "generator/spread.h"
#include "text/segment.h"

namespace goldsmith::generator {
namespace {

constexpr std::size_t kLongestSentence = 400;

struct BlockPattern {
  std::string_view name;
  void (*draft)(Site&);
};
constexpr std::array kBlockPatterns{
    BlockPattern{"question_heading", draft_from_question_heading},
    BlockPattern{"table_cell", draft_from_table_row},
    BlockPattern{"headed_list", draft_from_headed_list},
    BlockPattern{"glossary", draft_from_glossary},
    BlockPattern{"reference_entry", draft_from_reference_entry},
};

struct SentencePattern {
  std::string_view name;
  void (*draft)(const english::Sentence&, Site&);
};
constexpr std::array kSentencePatterns{
    SentencePattern{"acronym", draft_acronym},       SentencePattern{"agent", draft_agent},
    SentencePattern{"apposition", draft_apposition}, SentencePattern{"condition", draft_condition},
    SentencePattern{"definition", draft_definition}, SentencePattern{"event", draft_event},
    SentencePattern{"exception", draft_exception},   SentencePattern{"function", draft_function},
    SentencePattern{"identity", draft_identity},     SentencePattern{"list", draft_list},
    SentencePattern{"purpose", draft_purpose},       SentencePattern{"quantity", draft_quantity},
    SentencePattern{"reason", draft_reason},         SentencePattern{"relation", draft_relation},
    SentencePattern{"setting", draft_setting},       SentencePattern{"timing", draft_timing},
    SentencePattern{"unsaid", draft_unsaid},         SentencePattern{"yes_or_no", draft_yes_or_no},
};

// From such a sentence to the end of its paragraph, the author is talking about a made-up case.
bool opens_example(std::string_view sentence) {
  static const text::Regex kOpener(
      R"((?i)\b(?:for (?:example|instance)[,:]? |in (?:this|the|our)(?: \w+)? example|suppose|imagine|let.s|assume|all rights reserved|copyright ©))");
  const text::Match opener = kOpener.find(sentence);
  return opener && text::begin_in(sentence, opener[0]) < 12;
}

std::vector<english::Sentence> sentences_of(const Block& block, const english::Setting& setting) {
  std::vector<english::Sentence> sentences;
  // A step or a nested line makes sense only after what precedes it.
  if (!block.is_prose() || block.kind == BlockKind::step || block.level > 0) return sentences;
  for (const std::string_view sentence : text::sentences(block.text)) {
    if (opens_example(sentence)) break;
    if (sentence.size() > kLongestSentence || contains(sentence, kGap)) continue;
    sentences.emplace_back(sentence, setting.surroundings());
  }
  return sentences;
}

}  // namespace

std::vector<Fact> draft(const Corpus& corpus, PassageId passage) {
  if (is_back_matter(corpus, passage)) return {};
  std::optional<english::Setting> setting;
  if (corpus.language_of(passage) == "en") setting.emplace(corpus, passage);
  Site site{corpus, passage, setting ? &*setting : nullptr, corpus.outline_of(passage).blocks};

  for (site.at = corpus[passage].first_block; site.at < corpus[passage].end_block; ++site.at) {
    const auto sentences =
        setting ? sentences_of(site.block(), *setting) : std::vector<english::Sentence>{};
    site.sentences = sentences;
    for (const BlockPattern& pattern : kBlockPatterns) {
      site.pattern = pattern.name;
      pattern.draft(site);
    }
    for (const english::Sentence& sentence : sentences) {
      // The author's own "I" would pass for the asker's.
      if (sentence.main.empty() || english::has(sentence.tokens, "i me my")) continue;
      for (const SentencePattern& pattern : kSentencePatterns) {
        site.pattern = pattern.name;
        pattern.draft(sentence, site);
      }
    }
  }
  return std::move(site.facts);
}

}  // namespace goldsmith::generator
