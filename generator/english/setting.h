#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "generator/corpus/corpus.h"

namespace goldsmith::generator::english {

struct Asked {
  std::string question;
  double doubt = 0;  // How much less sure we are that it stands alone; 0 at best.
};

// What a reader of a passage knows without being told: what its document and its section are
// about. A question has to say that itself.
class Setting {
 public:
  Setting(const Corpus& corpus, PassageId passage);

  // The question as a sentence that stands alone, with its subject put in front where it lacks one:
  // "In Slack, how do I mute a channel?". nullopt if it cannot be made to stand alone.
  [[nodiscard]] std::optional<Asked> ask(const std::string& question) const;

  // The document's text around the passage.
  [[nodiscard]] std::string_view surroundings() const { return surroundings_; }
  // Whether the title or a heading above the passage has all of the phrase's words.
  [[nodiscard]] bool is_subject(std::string_view phrase) const {
    return is_subject(text::term_set(phrase, "en"));
  }
  // Whether the document is about software, going by its code.
  [[nodiscard]] bool is_technical() const { return technical_; }

  // A heading or a table cell in the letter case that it would have within a sentence.
  [[nodiscard]] std::string within_sentence(std::string_view label) const;

 private:
  struct Subject {
    std::string_view heading;
    text::Terms terms;
  };

  // Words to put before a question: "in Slack", "for parental leave".
  struct Scope {
    std::string words;
    bool is_name = false;
  };

  [[nodiscard]] bool is_subject(const text::Terms& terms) const;
  [[nodiscard]] std::optional<Scope> as_scope(std::string_view heading) const;
  [[nodiscard]] std::string name_in(std::string_view heading) const;
  static std::optional<Asked> scoped(const std::string& question, const Scope& scope, double doubt);

  std::string_view surroundings_;
  Subject title_;
  Subject section_;
  std::optional<Scope> title_scope_;
  std::optional<Scope> section_scope_;
  std::string particular_;  // The name in the nearest heading that has one.
  text::Terms all_headings_;
  bool technical_ = false;
  bool is_small_corpus_ = false;
};

// The words of a heading that say what it is about, rather than what kind of section it is.
text::Terms subject_terms(std::string_view heading);

// A heading without its number and its closing marks.
std::string_view bare_heading(std::string_view heading);

}  // namespace goldsmith::generator::english
