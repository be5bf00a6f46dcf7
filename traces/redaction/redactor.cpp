#include "traces/redaction/redactor.h"

#include <algorithm>

#include "base/hash.h"
#include "base/parallel.h"
#include "base/strings.h"
#include "text/quote_finder.h"
#include "text/terms.h"
#include "text/unicode.h"

namespace goldsmith::traces {
namespace {

using text::Regex;

constexpr std::string_view kPunctuation = ".,;:!?\"'`*_()[]{}|<>";

std::uint64_t hash_of_word(std::string_view word) { return stable_hash(word); }
std::uint64_t hash_of_value(std::string_view value) {
  std::string bones = text::skeleton(value);
  // The dots of a phone number are a matter of taste. Those of an address are not.
  if (std::ranges::count(value, '.') == 3) return stable_hash(ascii_lower(value), 1);
  std::erase(bones, '.');
  return stable_hash(bones, 1);
}
std::uint64_t hash_of_line(std::string_view line) { return stable_hash(text::skeleton(line), 2); }

std::string with_placeholders(std::string_view text, std::vector<Found> found) {
  std::ranges::stable_sort(found, {}, [](const Found& each) { return each.value.data(); });
  std::string redacted;
  std::size_t done = 0;
  std::string_view last_kind;
  for (const Found& each : found) {
    const std::size_t begin = text::begin_in(text, each.value);
    const bool goes_on =
        each.kind == "NAME" && last_kind == "NAME" && begin == done + 1 && text[done] == ' ';
    if (begin >= done && !goes_on) {
      redacted.append(text.substr(done, begin - done)).append("[" + each.kind + "]");
      last_kind = each.kind;
    }
    done = std::max(done, text::end_in(text, each.value));
  }
  return redacted.append(text.substr(done));
}

// Digests and counters, which say nothing of a person.
bool is_digest(std::string_view value) {
  static const Regex kHex(
      R"((?i)^(?:[\da-f]{7,64}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|\d{30,39})$)");
  return !value.empty() && kHex.found_in(value) &&
         (value.size() >= 30 || value.size() < 9 || !std::ranges::all_of(value, is_digit));
}

}  // namespace

// One trace's redaction, with the names and ids that belong to it.
class Redactor::Pass {
 public:
  explicit Pass(const Redactor& redactor) : redactor_(redactor) {}

  void learn(const Personal& personal) {
    static const Regex kPart(R"(\pL[\pL\pM'’]+)");
    const std::string value(trim(personal.value));
    const bool is_count = value.size() < 5 && std::ranges::all_of(value, is_digit);
    if (value.size() < 2 || is_count ||
        one_of(ascii_lower(value),
               "user anonymous unknown guest default none null true false n/a admin test"))
      return;
    const bool is_handle = std::ranges::any_of(value, is_digit);
    if (!contains(value, "@"))
      known_.emplace(value, personal.kind == "NAME" && is_handle ? "ID" : personal.kind);
    // An address such as jane.doe@example.com gives the name away.
    const std::string_view name = std::string_view(value).substr(0, value.find('@'));
    if (contains(value, "@")) known_.emplace(value, "EMAIL");
    if (personal.kind == "NAME" ? is_handle && !contains(value, "@")
                                : !contains(value, "@") || !contains(name, "."))
      return;
    for (const text::Match& part : kPart.find_all(name)) {
      if (!one_of(part[0], "van von der den de del la da di dos bin al Dr Mr Mrs Ms")) {
        known_.emplace(part[0], "NAME");
        known_.emplace(text::without_accents(part[0]), "NAME");
      }
    }
  }

  void learn_from(std::string_view text) {
    for (const std::string_view name : names_in(text, redactor_.dictionary_))
      learn({"NAME", std::string(name)});
    // A value that only its label gave away may stand without one elsewhere.
    for (const Found& found : redactor_.patterns_in(text)) {
      if (!is_public(found.value) && found.value.size() < kLongestLearnt)
        learn({found.kind, std::string(found.value)});
    }
  }

  // `id` is the part of the text that names a trace, a document or a version, if any does.
  void redact(std::string& text, std::string_view id = "") {
    if (text.empty()) return;
    std::vector<Found> found;
    if (!is_digest(id)) found = redactor_.patterns_in(text);
    const bool may_be_random = std::ranges::any_of(id, is_letter) && !contains(id, " ");
    std::erase_if(found, [&](const Found& each) {
      return (each.is_guess && may_be_random) || is_public(each.value);
    });
    for (const std::string_view name : names_in(text, redactor_.dictionary_))
      found.push_back({name, "NAME"});
    find_known(text, found);
    if (!found.empty()) text = with_placeholders(text, std::move(found));
  }

  // The key comes first, since a word such as "version" or "phone" tells what a number is.
  void redact(std::map<std::string, std::string>& map, bool is_config) {
    static const Regex kDigestKey(
        "version|commit|revision|release|index|prompt|sha|hash|build|model");
    std::map<std::string, std::string> redacted;
    for (auto [key, value] :
         std::vector<std::pair<std::string, std::string>>(map.begin(), map.end())) {
      redact(key);
      const std::string lead = replace_all(key, "_", " ") + ": ";
      std::string both = lead + value;
      redact(both, is_config && kDigestKey.found_in(key) ? value : "");
      redacted[key] = both.starts_with(lead) ? both.substr(lead.size()) : both;
    }
    map = std::move(redacted);
  }

 private:
  static constexpr std::size_t kLongestLearnt = 200;

  [[nodiscard]] bool is_public(std::string_view value) const {
    return redactor_.corpus_has(hash_of_value(value));
  }

  // "Bill" goes, and "bill" stays. So does the "Will" of "Will it rain?".
  [[nodiscard]] bool is_plain_word(std::string_view text, std::string_view word) const {
    if (contains(word, " ")) return false;
    const std::string plain = text::fold(word);
    if (text::is_function_word(plain) && text.substr(text::end_in(text, word)).starts_with(' '))
      return true;
    return text::starts_in_lower_case(word) &&
           (redactor_.dictionary_.is_verb(plain) || redactor_.dictionary_.is_adjective(plain) ||
            redactor_.corpus_has(hash_of_word(plain)));
  }

  void find_known(std::string_view text, std::vector<Found>& found) {
    if (known_.empty()) return;
    static const Regex kAccented(R"([A-Za-z]*[^\x00-\x7f\P{Latin}]\p{Latin}*)");
    for (const text::Match& word : kAccented.find_all(text)) {
      if (known_.contains(text::without_accents(word[0]))) found.push_back({word[0], "NAME"});
    }
    const std::string lower = ascii_lower(text);
    for (const auto& [value, kind] : known_) {
      std::vector<std::string_view> places;
      if (std::ranges::all_of(value, [](char c) { return static_cast<unsigned char>(c) < 0x80; })) {
        const std::string wanted = ascii_lower(value);
        for (std::size_t at = 0; (at = lower.find(wanted, at)) != std::string::npos; ++at)
          places.push_back(text.substr(at, wanted.size()));
      } else {
        for (const text::Match& match : Regex("(?i)" + Regex::quote(value)).find_all(text))
          places.push_back(match[0]);
      }
      for (const std::string_view place : places) {
        const bool is_long = place.size() >= 12;
        if ((is_long || stands_apart(text, place)) && !is_plain_word(text, place) &&
            (kind == "NAME" || !is_public(place)))
          found.push_back({place, kind});
      }
    }
  }

  const Redactor& redactor_;
  std::map<std::string, std::string> known_;  // The kind of each value.
};

std::vector<Found> Redactor::patterns_in(std::string_view text) const {
  std::vector<Found> found;
  for (const auto& [kind, pattern] : privacy_.patterns) {
    for (const text::Match& match : pattern.find_all(text)) {
      if (!match[0].empty()) found.push_back({match[0], kind});
    }
  }
  std::ranges::move(values_in(text), std::back_inserter(found));
  return found;
}

bool Redactor::corpus_has(std::uint64_t hash) const {
  std::call_once(is_indexed_, [&] {
    public_.max_load_factor(0.9F);
    in_order(
        corpus_.size(),
        [&](std::size_t document) {
          std::vector<std::uint64_t> hashes;
          for (const std::string_view line : split(corpus_[document].text, '\n')) {
            hashes.push_back(hash_of_line(line));
            for (const std::string_view piece : split(line, ' ')) {
              const std::string_view word = trim(piece, kPunctuation);
              hashes.push_back(std::ranges::any_of(word, is_digit) ? hash_of_value(word)
                                                                   : hash_of_word(word));
            }
            if (privacy_.patterns.empty() &&
                line.find_first_of("@0123456789") == std::string_view::npos)
              continue;
            for (const Found& found : patterns_in(line))
              hashes.push_back(hash_of_value(found.value));
          }
          return hashes;
        },
        [&](std::size_t, const std::vector<std::uint64_t>& hashes) {
          for (const std::uint64_t each : hashes) public_.insert(each);
        });
  });
  return public_.contains(hash);
}

bool Redactor::is_in_corpus(std::string_view line) const { return corpus_has(hash_of_line(line)); }

void Redactor::redact(Trace& trace) const {
  std::vector<std::string*> spoken{&trace.question, &trace.correction, &trace.comment,
                                   &trace.error};
  if (trace.answer) spoken.push_back(&*trace.answer);
  for (auto* turns : {&trace.history, &trace.earlier}) {
    for (Turn& turn : *turns) spoken.push_back(&turn.content);
  }
  Pass pass(*this);
  for (const Personal& personal : std::exchange(trace.personal, {})) pass.learn(personal);
  for (const std::string_view name : names_in(trace.background, dictionary_))
    pass.learn({"NAME", std::string(name)});
  trace.background.clear();
  for (const std::string* text : spoken) pass.learn_from(*text);

  for (std::string* text : spoken) pass.redact(*text);
  for (std::size_t i = 0; trace.retrieved && i < trace.retrieved->size(); ++i) {
    auto& [doc, text] = (*trace.retrieved)[i];
    pass.redact(doc, doc);
    pass.redact(text);
  }
  for (std::size_t i = 0; trace.context && i < trace.context->size(); ++i)
    pass.redact((*trace.context)[i]);
  for (Score& score : trace.scores) {
    pass.redact(score.name);
    pass.redact(score.value);
  }
  pass.redact(trace.id, trace.id);
  pass.redact(trace.config, true);
  pass.redact(trace.metadata, false);
}

std::string without_placeholders(std::string_view text) {
  static const Regex kPlaceholder(R"(\[[A-Z][A-Z_]+\])");
  return kPlaceholder.replace(text, " ");
}

}  // namespace goldsmith::traces
