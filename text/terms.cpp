#include "text/terms.h"

#include <libstemmer.h>

#include <algorithm>
#include <array>

#include "base/hash.h"
#include "base/owned.h"
#include "base/strings.h"
#include "text/segment.h"
#include "text/unicode.h"

namespace goldsmith::text {
namespace {

// ICU always breaks words at a space, so the terms of each space-separated piece can be
// remembered. Most pieces repeat, which makes this many times faster than segmenting everything.
class Analyser {
 public:
  explicit Analyser(const std::string& language)
      : english_(language == "en"), stemmer_(sb_stemmer_new(language.c_str(), "UTF_8")) {}

  void append(std::string_view piece, Terms& terms) {
    if (remembered_.empty()) remembered_.resize(english_ ? 1U << 18U : 1U << 15U);
    const std::uint64_t key = stable_hash(piece);
    Remembered& slot = remembered_[key % remembered_.size()];
    if (slot.key == key) {
      terms.insert(terms.end(), slot.terms.begin(), slot.terms.begin() + slot.count);
      return;
    }
    const std::size_t before = terms.size();
    analyse(piece, terms);
    const std::size_t count = terms.size() - before;
    if (count > slot.terms.size()) return;
    slot.key = key;
    slot.count = static_cast<std::uint32_t>(count);
    std::copy_n(terms.data() + before, count, slot.terms.begin());
  }

  std::string_view stem(std::string_view word) {
    if (!stemmer_) return word;
    const sb_symbol* stemmed =
        sb_stemmer_stem(stemmer_.get(), reinterpret_cast<const sb_symbol*>(word.data()),
                        static_cast<int>(word.size()));
    return {reinterpret_cast<const char*>(stemmed),
            static_cast<std::size_t>(sb_stemmer_length(stemmer_.get()))};
  }

 private:
  struct Remembered {
    std::uint64_t key = 0;
    std::uint32_t count = 0;
    std::array<Term, 5> terms{};
  };

  void analyse(std::string_view piece, Terms& terms) {
    const std::string folded = replace_all(fold(piece), "’", "'");
    for (const std::string_view word : words(folded)) {
      if (english_ && is_function_word(word)) continue;
      terms.push_back(static_cast<Term>(stable_hash(stem(word))));
    }
  }

  bool english_;
  Owned<sb_stemmer, sb_stemmer_delete> stemmer_;  // Null where Snowball lacks the language.
  std::vector<Remembered> remembered_;
};

Analyser& analyser_for(std::string_view language) {
  thread_local StringMap<Analyser> analysers;
  const auto found = analysers.find(language);
  if (found != analysers.end()) return found->second;
  return analysers.emplace(language, std::string(language)).first->second;
}

}  // namespace

void append_terms(std::string_view text, std::string_view language, Terms& terms) {
  Analyser& analyser = analyser_for(language);
  for (std::size_t begin = 0; begin < text.size();) {
    std::size_t end = begin;
    while (end < text.size() && !is_space(text[end])) ++end;
    if (end > begin) analyser.append(text.substr(begin, end - begin), terms);
    begin = end + 1;
  }
}

Terms term_set(std::string_view text, std::string_view language) {
  Terms terms;
  append_terms(text, language, terms);
  std::ranges::sort(terms);
  terms.erase(std::ranges::unique(terms).begin(), terms.end());
  return terms;
}

std::string english_stem(std::string_view word) {
  return std::string(analyser_for("en").stem(word));
}

std::size_t count_shared(const Terms& a, const Terms& b) {
  return static_cast<std::size_t>(
      std::ranges::count_if(a, [&](Term term) { return std::ranges::binary_search(b, term); }));
}

Terms united(const Terms& a, const Terms& b) {
  Terms all;
  std::ranges::set_union(a, b, std::back_inserter(all));
  return all;
}

Terms without(const Terms& terms, const Terms& removed) {
  Terms kept;
  std::ranges::set_difference(terms, removed, std::back_inserter(kept));
  return kept;
}

bool is_function_word(std::string_view word) {
  static const StringMap<bool> kWords = [] {
    StringMap<bool> set;
    for (const std::string_view entry : split(
             "a an the this that these those i me my we us our you your he him his she her it its "
             "they them their who whom whose which what when where why how am is are was were be "
             "been being do does did have has had can cannot could may might must shall should "
             "will would of in on at to for from by with as into about than and or but if so then "
             "there here also any some each such not no many much very just don't doesn't can't "
             "won't isn't aren't it's you're you'll you've we're we'll i'm what's that's",
             ' ')) {
      set.emplace(entry, true);
    }
    return set;
  }();
  return kWords.contains(word);
}

}  // namespace goldsmith::text
