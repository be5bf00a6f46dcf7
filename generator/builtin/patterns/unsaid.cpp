// Near misses: what people ask about a task, a person, a body or a piece of software, and documents
// often leave unsaid. Each probe lists the words that any answer to it would need, and
// verification drops the question if a passage about the subject has one of them.
#include <fmt/core.h>

#include <array>

#include "generator/builtin/patterns.h"

namespace goldsmith::generator {
namespace {

using namespace english;

struct Probe {
  std::string_view question;
  std::string_view applies_to;  // Verbs of a task, or nouns of a thing.
  text::Regex cue;
};

constexpr std::string_view kTime =
    R"((?i)\b(?:second|minute|hour|day|week|month)s?\b|immediate|instant|right away|quick|\bfast|slow|a while|long time|overnight)";
constexpr std::string_view kMoney = R"((?i)\bfees?\b|cost|\bfree\b|\bpa(?:y|id)|charge|price|[$€£]|reimburs|expens|\bbill)";
constexpr std::string_view kVersion =
    R"((?i)\bv?\d+\.\d+|\bv\d|version \d|introduc|\bnew in\b|\b(?:added|since|as of) (?:in )?\w* ?\d|versionadded)";

void probe(std::span<const Probe> probes, std::string_view key, const std::string& phrase,
           const std::string& subject, std::string_view near, Site& site) {
  for (const Probe& probe : probes) {
    if (!probe.applies_to.empty() && !one_of(key, probe.applies_to)) continue;
    site.ask_in_vain(fmt::format(fmt::runtime(probe.question), phrase), near, {subject, &probe.cue, probe.question});
  }
}

// The capitalised words from `at` on, with any "of" or "for" between them.
Phrase name_at(Phrase tokens, std::size_t at) {
  std::size_t end = at;
  while (end < tokens.size() &&
         (tokens[end].name || (end > at && tokens[end].is("of de for and") && end + 1 < tokens.size() && tokens[end + 1].name))) {
    ++end;
  }
  return tokens.subspan(at, end - at);
}

void probe_person(Phrase name, const Token& before, const Sentence& sentence, Site& site) {
  static const std::array kProbes{
      Probe{"where was {} born", "", text::Regex(R"((?i)\bborn|birth|native|grew up|hail|came from)")},
      Probe{"who was {} married to", "", text::Regex(R"((?i)marri|marry|wife|wives|husband|\bwed|spouse|consort|widow|queen|empress)")},
      Probe{"where is {} buried", "", text::Regex(R"((?i)buri|tomb|grave|interred|cemetery|mausoleum|remains)")},
      Probe{"where was {} educated", "", text::Regex(R"((?i)educat|stud(?:y|ied|ent)|school|universit|college|academ|tutor|taught)")},
  };
  // A role before a name shows it to be a person's: "historian Ann Lee", "Governor Ann Lee".
  std::size_t titles = 0;
  while (titles < name.size() && name[titles].is("king queen president governor general colonel captain emperor "
                                                 "minister senator duke count lord sir pope bishop admiral major prince")) {
    ++titles;
  }
  const bool has_role = titles > 0 || (before.is_plain() && before.word->person && !before.word->plural);
  if (!has_role || name.size() - titles < 2 || name.size() > 4 || has(name, "of for and") ||
      name.back().word->known != name.back().word->person || name.back().text.ends_with("s") ||
      !sentence.clause || !sentence.clause->is_past()) {
    return;
  }
  const std::string rarest = name.back().text.size() > 3 && !is_upper(name.back().text[1]) ? name.back().text : name[titles].text;
  probe(kProbes, "", say(name), rarest, sentence.text, site);
}

void probe_body(Phrase name, const Sentence& sentence, Site& site) {
  static const std::array kProbes{
      Probe{"what is the annual budget of the {}", "program programme office council committee agency commission board center centre foundation",
            text::Regex(R"((?i)budget|[$€£]|million|billion|funding|appropriat)")},
      Probe{"in what year was the {} established", "program programme office council committee agency commission board center centre foundation association institute",
            text::Regex(R"((?i)\b(?:1[5-9]|20)\d\d\b|years ago)")},
      Probe{"how many people work for the {}", "office agency commission center centre foundation team department institute",
            text::Regex(R"((?i)(?:\d|two|three|four|five|six|seven|eight|nine|ten|dozen|hundred|thousand)s?\+?(?: [\w-]+){0,2} (?:people|person|staff|employee|member|worker)|headcount|team of|consists of|made up of)")},
  };
  if (name.size() < 3 || name.size() > 6 || has(name, "and")) return;
  probe(kProbes, head_of(name).lower, say(name), say(name), sentence.text, site);
}

void probe_code(const Token& code, const Token& kind, const Sentence& sentence, Site& site) {
  static const std::array kProbes{
      Probe{"in which version was the {} added", "flag option command function method parameter directive setting module subcommand", text::Regex(kVersion)},
      Probe{"is the {} thread-safe", "function method class module", text::Regex(R"((?i)thread|concurren|\block|atomic|\brace|reentran|parallel)")},
      Probe{"what exit code does the {} return when there is an error", "command subcommand utility tool", text::Regex(R"((?i)\bexit|return (?:code|status|value)|non-?zero|status code)")},
      Probe{"what is the maximum size of the {}", "file", text::Regex(R"((?i)size|limit|maximum|\bmax|bytes|\d ?[kmg]i?b?\b|large|\bbig)")},
      Probe{"is there an environment variable for the {}", "flag option", text::Regex(R"((?i:environ|\benv\b)|\b[A-Z]+_[A-Z_]+\b)")},
  };
  probe(kProbes, kind.lower, code.text + " " + kind.lower, code.text, sentence.text, site);
}

}  // namespace

void draft_unsaid_about_task(Phrase task, std::string_view near, Site& site) {
  static const std::array kOfficeProbes{
      Probe{"how long does it take to {}", "get obtain renew replace transfer register enroll activate reset receive cancel return close", text::Regex(kTime)},
      Probe{"is there a fee to {}", "renew replace transfer register enroll cancel book reserve join order obtain return attend", text::Regex(kMoney)},
      Probe{"how many times a year can I {}", "request change book reserve claim order transfer donate borrow",
            text::Regex(R"((?i)\bonce\b|twice|\btimes\b|limit|maximum|(?:per|a|each|every) (?:\w+ )?year|annual|any ?time|as (?:many|often)|up to)")},
      Probe{"can I {} from a mobile app", "request submit book reserve schedule report update change view cancel",
            text::Regex(R"((?i)mobile|phone|\bapps?\b|android|\bios\b|tablet|device)")},
  };
  static const std::array kSoftwareProbes{
      Probe{"how long does it typically take to {}", "install build compile upgrade migrate restore rebuild deploy import index convert", text::Regex(kTime)},
      Probe{"how much memory do I need to {}", "install build compile run deploy", text::Regex(R"((?i)memory|\bram\b|\d ?[kmg]i?b?\b|requirements)")},
      Probe{"which release first made it possible to {}", "configure enable disable override customize specify sign verify filter exclude", text::Regex(kVersion)},
  };
  const std::span<const Probe> probes = site.setting->is_technical() ? std::span<const Probe>(kSoftwareProbes) : kOfficeProbes;
  if (task.size() > 8 || has(task, "and or")) return;
  probe(probes, task[0].lower, say(task), say(task.subspan(1)), near, site);
}

void draft_unsaid(const Sentence& sentence, Site& site) {
  const Phrase tokens = sentence.tokens;
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    const Token& before = tokens[i - 1];
    if (tokens[i].code && before.lower == "the" && i + 1 < tokens.size()) {
      probe_code(tokens[i], tokens[i + 1], sentence, site);
    } else if (tokens[i].name && !before.name && !site.setting->is_technical()) {
      const Phrase name = name_at(tokens, i);
      before.lower == "the" ? probe_body(name, sentence, site) : probe_person(name, before, sentence, site);
      i += name.size() - 1;
    }
  }
}

}  // namespace goldsmith::generator
