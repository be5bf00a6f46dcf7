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
  std::string_view concern;  // A word that the corpus must use, or its readers would not ask.
};

constexpr std::string_view kTime =
    R"((?i)\b(?:second|minute|hour|day|week|month)s?\b|immediate|instant|right away|quick|\bfast|slow|a while|long time|overnight)";
constexpr std::string_view kMoney =
    R"((?i)\bfees?\b|cost|\bfree\b|\bpa(?:y|id)|charge|price|[$€£]|reimburs|expens|\bbill)";
constexpr std::string_view kVersion =
    R"((?i)\bv?\d+\.\d+|\bv\d|version \d|introduc|\bnew in\b|\b(?:added|since|as of) (?:in )?\w* ?\d|versionadded)";

void probe(std::span<const Probe> probes, std::string_view key, const std::string& phrase,
           const std::string& subject, std::string_view near, Site& site) {
  for (const Probe& probe : probes) {
    if (!probe.applies_to.empty() && !one_of(key, probe.applies_to)) continue;
    const text::Terms concern = text::term_set(probe.concern, "en");
    if (!concern.empty() && site.corpus.index().with_all(concern).empty()) continue;
    site.ask_in_vain(fmt::format(fmt::runtime(probe.question), phrase), near,
                     {subject, &probe.cue, probe.question});
  }
}

// Nobody asks for details of something that is mentioned once in passing.
bool is_prominent(std::string_view name, const Site& site) {
  const std::string_view text = site.setting->surroundings();
  return site.setting->is_subject(name) || text.find(name) != text.rfind(name);
}

// The capitalised words from `at` on, with any "of" or "for" between them.
Phrase name_at(Phrase tokens, std::size_t at) {
  std::size_t end = at;
  while (end < tokens.size() &&
         (tokens[end].name || (end > at && tokens[end].is("of de for and") &&
                               end + 1 < tokens.size() && tokens[end + 1].name))) {
    ++end;
  }
  return tokens.subspan(at, end - at);
}

void probe_person(Phrase name, const Token& before, const Sentence& sentence, Site& site) {
  static const std::array kProbes{
      Probe{"where was {} born", "",
            text::Regex(R"((?i)\bborn|birth|native|grew up|hail|came from)")},
      Probe{"who was {} married to", "",
            text::Regex(
                R"((?i)marri|marry|wife|wives|husband|\bwed|spouse|consort|widow|queen|empress)")},
      Probe{"where was {} educated", "",
            text::Regex(
                R"((?i)educat|stud(?:y|ied|ent)|school|universit|college|academ|tutor|taught)")},
  };
  // A role before a name shows it to be a person's: "historian Ann Lee", "Governor Ann Lee".
  std::size_t titles = 0;
  while (titles < name.size() &&
         name[titles].is("king queen president governor general colonel captain emperor "
                         "minister senator duke count lord sir pope bishop admiral major prince")) {
    ++titles;
  }
  const bool has_role =
      titles > 0 || (before.is_plain() && before.word->person && !before.word->plural);
  if (!has_role || name.size() - titles < 2 || name.size() > 4 || has(name, "of for and") ||
      name.back().word->known != name.back().word->person || name.back().text.ends_with("s") ||
      !sentence.clause || !sentence.clause->is_past()) {
    return;
  }
  const std::string rarest = name.back().text.size() > 3 && !is_upper(name.back().text[1])
                                 ? name.back().text
                                 : name[titles].text;
  if (is_prominent(rarest, site)) probe(kProbes, "", say(name), rarest, sentence.text, site);
}

void probe_body(Phrase name, const Sentence& sentence, Site& site) {
  static const std::array kProbes{
      Probe{"what is the annual budget of the {}",
            "program programme office council committee agency commission board center centre "
            "foundation",
            text::Regex(R"((?i)budget|[$€£]|million|billion|funding|appropriat)")},
      Probe{"in what year was the {} established",
            "program programme office council committee agency commission board center centre "
            "foundation association institute",
            text::Regex(R"((?i)\b(?:1[5-9]|20)\d\d\b|years ago)")},
      Probe{
          "how many people work for the {}",
          "office agency commission center centre foundation team department institute",
          text::Regex(
              R"((?i)(?:\d|two|three|four|five|six|seven|eight|nine|ten|dozen|hundred|thousand)s?\+?(?: [\w-]+){0,2} (?:people|person|staff|employee|member|worker)|headcount|team of|consists of|made up of)")},
  };
  if (name.size() < 3 || name.size() > 6 || has(name, "and") || !is_prominent(say(name), site))
    return;
  probe(kProbes, head_of(name).lower, say(name), say(name), sentence.text, site);
}

void probe_code(const Token& code, const std::string& kind, const Sentence& sentence, Site& site) {
  static const std::array kProbes{
      Probe{"in which version was the {} added",
            "flag option command function method parameter directive setting module subcommand",
            text::Regex(kVersion)},
      Probe{"what exit code does the {} return when there is an error",
            "command subcommand utility",
            text::Regex(R"((?i)\bexit|return (?:code|status|value)|non-?zero|status code)")},
      Probe{"are there plans to deprecate the {}",
            "option setting directive parameter command module",
            text::Regex(R"((?i)deprecat|remov|obsolet|legacy|future|supersed|replac|renam)"),
            "deprecated"},
      Probe{"is there an environment variable for the {}", "flag",
            text::Regex(R"((?i:environ|\benv\b)|\b[A-Z]+_[A-Z_]+\b)"), "environment variable"},
  };
  if (!site.setting->is_technical() || (kind == "command" && code.text != ascii_lower(code.text)) ||
      code.text.find_first_of("0123456789=\\") != std::string::npos ||
      (kind == "flag") != contains(code.text, "--") ||
      !is_prominent(trim(code.text, "`()"), site)) {
    return;
  }
  probe(kProbes, kind, code.text + " " + kind, code.text, sentence.text, site);
}

void probe_duty(const Clause& clause, const Sentence& sentence, Site& site) {
  static const std::array kProbes{
      Probe{
          "what is the penalty if I do not {}",
          "submit report complete notify register return attend disclose renew file record obtain "
          "provide",
          text::Regex(
              R"((?i)penal|\bfines?\b|disciplin|consequen|\bfail|otherwise|will not|won.t|\blose|result in|violat|terminat|suspen|revok|liab|forfeit|if you do(?: not|n.t)|denied|reject)")},
  };
  const auto duty = core_of(clause.rest);
  if (site.setting->is_technical() || !clause.is_about_you() || !clause.has_auxiliary("must") ||
      clause.verb == nullptr || clause.negation != nullptr || clause.passive || !duty ||
      duty->size() < 2 || duty->size() > 9) {
    return;
  }
  probe(kProbes, clause.verb->lower, clause.verb->lower + " " + say(*duty),
        say(duty->first(std::min<std::size_t>(3, duty->size()))), sentence.text, site);
}

}  // namespace

void draft_unsaid_about_task(Phrase task, std::string_view near, Site& site) {
  static const std::array kOfficeProbes{
      Probe{"how long does it take to {}",
            "get obtain renew replace transfer register enroll activate reset receive cancel "
            "return close",
            text::Regex(kTime)},
      Probe{"is there a fee to {}",
            "renew replace transfer register enroll cancel book reserve join order obtain return "
            "attend",
            text::Regex(kMoney)},
      Probe{
          "how many times a year can I {}",
          "request change book reserve claim order transfer donate borrow",
          text::Regex(
              R"((?i)\bonce\b|twice|\btimes\b|limit|maximum|(?:per|a|each|every) (?:\w+ )?year|annual|any ?time|as (?:many|often)|up to)")},
      Probe{"can I {} from a mobile app",
            "request submit book reserve schedule report update change view cancel",
            text::Regex(R"((?i)mobile|phone|\bapps?\b|android|\bios\b|tablet|device)"),
            "mobile app"},
  };
  static const std::array kSoftwareProbes{
      Probe{"how long does it typically take to {}",
            "build compile upgrade migrate restore rebuild", text::Regex(kTime)},
      Probe{"how much memory do I need to {}", "install compile",
            text::Regex(R"((?i)memory|\bram\b|\d ?[kmg]i?b?\b|requirements)")},
      Probe{"which release first made it possible to {}",
            "configure enable disable override customize specify sign verify filter exclude",
            text::Regex(kVersion)},
  };
  const std::span<const Probe> probes =
      site.setting->is_technical() ? std::span<const Probe>(kSoftwareProbes) : kOfficeProbes;
  static const std::array kLimit{Probe{
      "what is the maximum number of {}", "create add define register open",
      text::Regex(
          R"((?i)limit|maximum|\bmax|up to|any number|as many|at most|only one|exactly one|single|arbitrar)")}};
  if (task.size() > 8 || has(task, "and or")) return;
  const Token& thing = task.back();
  if (task.size() <= 4 && task[1].is("a an") && thing.is_plain() &&
      is_noun_phrase(task.subspan(1)) &&
      !contains("shxy", thing.lower.substr(thing.lower.size() - 1))) {
    const std::string things =
        say(task.subspan(task[2].lower == "new" && task.size() == 4 ? 3 : 2)) + "s";
    probe(kLimit, task[0].lower, things + " I can " + task[0].lower, things, near, site);
  }
  if (site.setting->is_technical() && !has_name(task) && !has_code(task)) return;
  probe(probes, task[0].lower, say(task), say(task.subspan(1)), near, site);
}

void draft_unsaid_about_product(Phrase name, const Token& kind, std::string_view near, Site& site) {
  constexpr std::string_view kProducts =
      "tool service platform application app client system software";
  static const std::array kProbes{
      Probe{"how much does a license for {} cost", kProducts,
            text::Regex(R"((?i)\bfree\b|cost|price|[$€£]|\bfees?\b|open.source)"), "license"},
      Probe{"what uptime does {} guarantee", "service platform",
            text::Regex(R"((?i)uptime|availab|\bsla\b|%|downtime|guarantee)")},
      Probe{"which languages is the {} interface available in", kProducts,
            text::Regex(R"((?i)language|english|spanish|french|translat|locali[sz])")},
  };
  probe(kProbes, kind.lower, say(name), say(name), near, site);
}

void draft_unsaid(const Sentence& sentence, Site& site) {
  if (sentence.clause && sentence.intro.empty()) probe_duty(*sentence.clause, sentence, site);
  static const text::Regex kCommand("^`[a-z]+(?: [a-z]+){1,2}`$");
  const Phrase tokens = sentence.tokens;
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    const Token& before = tokens[i - 1];
    if (tokens[i].code && before.lower == "the" && i + 1 < tokens.size()) {
      probe_code(tokens[i], tokens[i + 1].lower, sentence, site);
    } else if (tokens[i].code && before.is("run running") && kCommand.found_in(tokens[i].text)) {
      probe_code(tokens[i], "command", sentence, site);
    } else if (tokens[i].name && !before.name && !site.setting->is_technical()) {
      const Phrase name = name_at(tokens, i);
      before.lower == "the" ? probe_body(name, sentence, site)
                            : probe_person(name, before, sentence, site);
      i += name.size() - 1;
    }
  }
}

}  // namespace goldsmith::generator
