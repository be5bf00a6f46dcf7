#include "generator/model/topic_names.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "generator/model/sheet.h"
#include "text/unicode.h"

namespace goldsmith::generator {
namespace {

constexpr std::size_t kHeadingsShown = 5;
constexpr std::size_t kWidestName = 44;
constexpr const char* kSchema =
    R"({"type":"object","properties":{"topics":{"type":"array","items":{"type":"object","properties":{)"
    R"("group":{"type":"integer"},"name":{"type":"string"}},"required":["group","name"],)"
    R"("additionalProperties":false}}},"required":["topics"],"additionalProperties":false})";

std::string describe(std::uint32_t topic, const Corpus& corpus, const Topics& topics) {
  std::vector<std::string> headings;
  for (PassageId id = 0; id < corpus.passages().size(); ++id) {
    if (topics.of_passage[id] != topic) continue;
    const std::string_view heading =
        corpus[id].headings.empty() ? corpus.outline_of(id).title : corpus[id].headings.back();
    if (headings.empty() || headings.back() != heading) headings.emplace_back(heading);
  }
  std::vector<std::string> shown{topics.names[topic]};
  for (std::size_t i = 0; i < headings.size(); i += 1 + (headings.size() / kHeadingsShown)) {
    shown.push_back(text::shorten(headings[i], kWidestName));
  }
  return as_data(join(shown, "; "));
}

}  // namespace

void ask_for_topic_names(const Wave& wave, const Corpus& corpus, Topics& topics,
                         const ModelSetup& setup, llm::Client& client) {
  std::vector<std::uint32_t> used;
  std::vector<std::string> groups;
  for (const Order& order : wave) {
    const std::uint32_t topic = topics.of_passage[order.passages[0]];
    if (topic < topics.stored || std::ranges::count(used, topic) > 0) continue;
    used.push_back(topic);
    groups.push_back(fmt::format("{}. {}", used.size(), describe(topic, corpus, topics)));
  }
  if (used.empty()) return;
  const auto rename = [&topics, used](const llm::Reply& reply) {
    if (!reply.json) return;
    for (const Json& named : (*reply.json)["topics"]) {
      const std::string name = text::fold(text::single_line(named["name"].get<std::string>()));
      const auto group = named["group"].get<std::int64_t>();
      if (group < 1 || group > std::ssize(used) || name.empty() ||
          text::display_width(name) > kWidestName || std::ranges::count(topics.names, name) > 0) {
        continue;
      }
      topics.names[used[static_cast<std::size_t>(group - 1)]] = name;
    }
  };
  client.ask({&setup.writer, "topics",
              setup.prompts.fill("topics.txt", {{"groups", join(groups, "\n")}}), kSchema},
             rename);
}

}  // namespace goldsmith::generator
