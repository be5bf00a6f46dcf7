// A table cell, asked for by its row and its column.
#include <fmt/core.h>

#include "base/hash.h"
#include "generator/builtin/patterns.h"
#include "generator/english/quantity.h"
#include "text/segment.h"

namespace goldsmith::generator {
namespace {

using namespace english;
using Cells = std::vector<std::string_view>;

constexpr std::size_t kRowsCompared = 12;
constexpr std::size_t kLongestKey = 60;
constexpr std::size_t kLongestValue = 240;

// The first column that tells this row from its neighbours. Past the second there is no telling
// whether a column names the row or only describes it.
std::optional<std::size_t> key_column(const Site& site, const Cells& cells) {
  for (std::size_t column = 0; column < std::min<std::size_t>(2, cells.size() - 1); ++column) {
    bool repeats = cells[column].empty();
    const std::size_t last = std::min(site.blocks.size(), site.at + kRowsCompared);
    for (std::size_t i = site.at - std::min(site.at, kRowsCompared); i < last && !repeats; ++i) {
      if (i == site.at || site.blocks[i].kind != BlockKind::table_row) continue;
      const Cells other = cells_of(site.blocks[i]);
      repeats = column < other.size() && other[column] == cells[column];
    }
    if (!repeats) return column;
  }
  return std::nullopt;
}

std::string_view header_above(const Site& site) {
  const Passage& passage = site.corpus[site.passage];
  for (std::size_t i = site.at; i-- > passage.first_block;) {
    if (site.blocks[i].kind == BlockKind::table_head) return site.blocks[i].text;
    if (site.blocks[i].kind != BlockKind::table_row) return {};
  }
  return passage.table_head;
}

// A header such as "agencyCode" or "Fee (USD)" as a plain noun phrase; empty if it is none.
std::string noun_of(std::string_view header, const Setting& setting) {
  static const text::Regex kAside(R"(\s*\(.*\)|[:*]+$)");
  static const text::Regex kJoint(R"(([a-z]{3})([A-Z][a-z]{2})|_)");
  const std::string label = "of " + setting.within_sentence(kJoint.replace(kAside.replace(header, ""), "\\1 \\2"));
  const std::vector<Token> tokens = tokenise(label);
  const Phrase phrase = Phrase(tokens).subspan(1);
  const bool is_noun = phrase.size() <= 4 && is_noun_phrase(phrase) && head_of(phrase).is_plain() &&
                       head_of(phrase).word->known && !phrase[0].is(Class::determiner) &&
                       !head_of(phrase).is("note notes comment comments link links example examples "
                                           "details remarks information info more yes no");
  return is_noun ? say(phrase) : "";
}

// "Pro" under "Plan" is "the Pro plan", and "3.8" under "Version" is "version 3.8".
std::string row_subject(std::string_view key, std::string kind, const Setting& setting) {
  if (kind.ends_with(" name")) kind.resize(kind.size() - 5);
  const bool says_nothing = kind.empty() || one_of(kind, "name item title term type category topic description");
  if (is_digit(key[0]) && !contains(key, " ")) return says_nothing ? "" : kind + " " + std::string(key);
  const bool repeats_kind = text::count_shared(text::term_set(key, "en"), text::term_set(kind, "en")) > 0;
  const bool is_label = key[0] == '`' || is_upper(split(key, ' ').back()[0]);
  if (says_nothing || repeats_kind || !is_label) return setting.within_sentence(key);
  const bool is_proper = one_of(kind, "city country state region office location company vendor team person");
  return is_proper ? std::string(key) : fmt::format("the {} {}", key, kind);
}

std::optional<Claim> claim_in(std::string_view cell) {
  static const text::Regex kOneNumber(R"(^(?:[$€£] ?)?([1-9][\d,]*(?:\.\d\d?)?%?)(?: [\pL/ ]{1,20})?$)");
  const text::Match number = kOneNumber.find(cell);
  if (!number) return std::nullopt;
  const bool looks_like_year = cell.size() == 4 && cell >= "1500" && cell <= "2099";
  return Claim{number[1], (looks_like_year ? rival_year : rival_number)(number[1], stable_hash(cell))};
}

void ask_in_english(Fact fact, std::string_view key_header, Site& site) {
  const Setting& setting = *site.setting;
  const std::string key = "of " + fact.term;
  const std::vector<Token> tokens = tokenise(key);
  const bool is_description = one_of(ascii_lower(fact.attribute), "description meaning definition purpose");
  fact.term = row_subject(fact.term, noun_of(key_header, setting), setting);
  fact.attribute = noun_of(fact.attribute, setting);
  if (!is_noun_phrase(Phrase(tokens).subspan(1)) || fact.term.empty() || fact.attribute.empty()) return;
  if (is_description) {
    if (fact.answer.size() < 20) return;
    fact.question = tokens[1].code ? "what is " + fact.term + " for" : "what is meant by " + fact.term;
    fact.attribute.clear();
  } else {
    const std::vector<Token> attribute = tokenise(fact.attribute);
    const char* verb = head_of(attribute).word->plural ? "are" : "is";
    fact.question = fmt::format("what {} the {} for {}", verb, fact.attribute, fact.term);
    if (fact.claim) {
      fact.false_question = fmt::format("why {} the {} for {} {}", verb, fact.attribute, fact.term,
                                        replace_all(fact.answer, fact.claim->stated, fact.claim->rival));
    }
  }
  site.ask(std::move(fact));
}

}  // namespace

void draft_from_table_row(Site& site) {
  static const text::Regex kNoValue(R"((?i)^(?:n/?a|tbd|none|yes|no|[xy]|\PL|[^\pL\d]*|see .*|same .*|.*\b(?:here|link|above|below)\b.*)$)");
  if (site.block().kind != BlockKind::table_row || header_above(site).empty()) return;
  const Cells header = cells_of({.text = header_above(site)});
  const Cells cells = cells_of(site.block());
  if (cells.size() < 2 || cells.size() != header.size()) return;
  const std::optional<std::size_t> key = key_column(site, cells);
  if (!key || cells[*key].size() > kLongestKey) return;

  for (std::size_t column = 0; column < cells.size(); ++column) {
    const std::string_view cell = cells[column];
    const bool is_digit_alone = cell.size() == 1 && is_digit(cell[0]);
    if (column == *key || cell.size() > kLongestValue || (kNoValue.found_in(cell) && !is_digit_alone) ||
        header[column].empty() || std::ranges::count(header, header[column]) > 1 || cell == cells[*key]) {
      continue;
    }
    Fact fact{.answer = std::string(cell), .quotes = {site.block().text}, .quality = 0.85,
              .claim = claim_in(cell), .term = std::string(cells[*key]),
              .attribute = std::string(header[column]),
              .unique = {cells[*key].begin() - 2, cells[*key].end() + 2}};
    if (site.setting != nullptr) {
      ask_in_english(std::move(fact), header[*key], site);
    } else {
      fact.question = fmt::format("{} – {}: {}?", site.corpus.outline_of(site.passage).title,
                                  fact.term, fact.attribute);
      site.keep(std::move(fact));
    }
  }
}

}  // namespace goldsmith::generator
