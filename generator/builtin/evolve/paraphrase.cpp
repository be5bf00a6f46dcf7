// The same question with another frame and another verb than the source's.
#include <array>

#include "base/strings.h"
#include "generator/builtin/draft.h"

namespace goldsmith::generator {
namespace {

// Only swaps that hold for every common sense of the verb, and keep the word order after it.
constexpr std::string_view kSynonyms =
    "create=make,remove=get rid of,delete=get rid of,request=ask for,submit=send in,purchase=buy,"
    "buy=purchase,obtain=get,begin=start,enable=turn on,disable=turn off,configure=set up,"
    "modify=change,change=alter,view=see,display=show,find=locate,select=choose,choose=pick,"
    "prevent=stop,verify=confirm,uninstall=remove,retrieve=get,"
    "reserve=book,book=reserve,schedule=arrange,contact=get in touch with,"
    "require=call for,permit=allow,determine=work out,calculate=work out,compute=work "
    "out,generate=produce,"
    "execute=run,receive=get,establish=set up,found=establish,defeat=beat,capture=seize,"
    "conquer=take over,attack=assault,announce=make public,sign up=register,enroll=sign up,"
    "edit=modify,customize=tailor,override=replace,avoid=steer clear of,fix=repair,store=keep,"
    "complete=finish,attend=go to,join=become a member of,add=put in,install=set up,"
    "update=refresh,invade=march into,abolish=do away with,adopt=take up";

struct Frame {
  std::string_view from;
  std::string_view to;
};
constexpr std::array kFrames{
    Frame{"how do I ", "what's the way to "},
    Frame{"what are the steps to ", "what's the procedure to "},
    Frame{"how soon ", "how quickly "},
    Frame{"how often ", "how frequently "},
    Frame{"why ", "for what reason "},
    Frame{"can I ", "is it possible to "},
};

std::string_view synonym_of(std::string_view verb) {
  for (const std::string_view entry : split(kSynonyms, ',')) {
    if (entry.substr(0, entry.find('=')) == verb) return entry.substr(verb.size() + 1);
  }
  return {};
}

}  // namespace

void evolve_paraphrases(const Material& material, Drafts& drafts) {
  static const text::Regex kParticle(
      R"(^(?:up|out|off|over|in|on|to|into|with|for|that|whether|if|and|or)\b)");
  for (const Fact* fact : material.facts) {
    const std::size_t verb = fact->question.find(" " + fact->verb + " ");
    if (fact->verb.empty() || verb == std::string::npos) continue;
    const std::string_view synonym = synonym_of(fact->verb);
    const std::string object = fact->question.substr(verb + fact->verb.size() + 2);
    // "Add X to Y" and "use X to Y" tie the verb to a later word, which its synonym does not take.
    const bool is_tied =
        contains(synonym, " ") && (contains(object, " to ") || contains(object, " as "));
    if (synonym.empty() || is_tied || kParticle.found_in(object) ||
        contains(fact->quotes[0], synonym))
      continue;

    std::string question =
        fact->question.substr(0, verb + 1).append(synonym).append(" ").append(object);
    question[0] = ascii_lower(question)[0];
    const std::size_t comma = question.rfind(", ", verb);
    const std::size_t start = comma == std::string::npos ? 0 : comma + 2;
    for (const auto& [from, to] : kFrames) {
      if (question.compare(start, from.size(), from) != 0) continue;
      question.replace(start, from.size(), to);
      break;
    }
    drafts.push_back({.kind = Kind::paraphrase,
                      .question = capitalised(question),
                      .answer = fact->answer,
                      .fact = fact,
                      .quality = fact->quality});
  }
}

}  // namespace goldsmith::generator
