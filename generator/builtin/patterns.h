#pragma once

#include <span>
#include <string>
#include <vector>

#include "generator/builtin/fact.h"
#include "generator/english/sentence.h"
#include "generator/english/setting.h"

// The patterns that draft questions, one file each under patterns/. drafting.cpp lists them.
namespace goldsmith::generator {

// The place that a pattern looks at, and the facts that it has found there.
struct Site {
  const Corpus& corpus;
  PassageId passage;
  const english::Setting* setting;               // Null outside English.
  std::span<const Block> blocks;                 // All of the document's.
  std::size_t at = 0;                            // The block in hand.
  std::span<const english::Sentence> sentences;  // Its sentences, if it is English prose.
  std::string_view pattern;
  std::vector<Fact> facts;

  [[nodiscard]] const Block& block() const { return blocks[at]; }

  // Keeps the fact if its question, which has no capital or question mark yet, can be made to
  // stand alone.
  bool ask(Fact fact);
  // The same for a fact that the sentence answers, with the list or code that it may lead into.
  bool ask(const english::Sentence& sentence, Fact fact);
  // Keeps a fact whose question is already final.
  void keep(Fact fact);

  // Asks something about `subject` that the corpus should not answer anywhere.
  void ask_in_vain(const std::string& question, std::string_view near, Absence absence);

  // The list items, with all that is nested in them, from block `first` on.
  [[nodiscard]] std::span<const Block> list_from(std::size_t first) const;
};

// The document's text from the first block's mark to the end of the last.
std::string_view text_of(std::span<const Block> blocks);

// The claim made by a setting's value, if that is a number or a switch. `value` is a view into the
// document.
std::optional<Claim> literal_claim(std::string_view value);

// These go by structure, and most of them work in any language.
void draft_from_question_heading(Site& site);
void draft_from_table_row(Site& site);
void draft_from_headed_list(Site& site);
void draft_from_glossary(Site& site);
void draft_from_reference_entry(Site& site);

void draft_acronym(const english::Sentence& sentence, Site& site);
void draft_agent(const english::Sentence& sentence, Site& site);
void draft_apposition(const english::Sentence& sentence, Site& site);
void draft_condition(const english::Sentence& sentence, Site& site);
void draft_definition(const english::Sentence& sentence, Site& site);
void draft_event(const english::Sentence& sentence, Site& site);
void draft_exception(const english::Sentence& sentence, Site& site);
void draft_function(const english::Sentence& sentence, Site& site);
void draft_identity(const english::Sentence& sentence, Site& site);
void draft_list(const english::Sentence& sentence, Site& site);
void draft_purpose(const english::Sentence& sentence, Site& site);
void draft_quantity(const english::Sentence& sentence, Site& site);
void draft_reason(const english::Sentence& sentence, Site& site);
void draft_relation(const english::Sentence& sentence, Site& site);
void draft_setting(const english::Sentence& sentence, Site& site);
void draft_timing(const english::Sentence& sentence, Site& site);
void draft_unsaid(const english::Sentence& sentence, Site& site);
void draft_yes_or_no(const english::Sentence& sentence, Site& site);

// Near misses about a task that the passage explains: "How long does it take to ...?"
void draft_unsaid_about_task(english::Phrase task, std::string_view near, Site& site);
// And about a product that the passage defines as a tool, a service or the like.
void draft_unsaid_about_product(english::Phrase name, const english::Token& kind,
                                std::string_view near, Site& site);

}  // namespace goldsmith::generator
