#include "generator/model/plan.h"

#include <nlohmann/json.hpp>

#include "schema/json.h"

namespace goldsmith::generator {

Plan load_plan(const fs::path& file, const Corpus& corpus) {
  if (!fs::exists(file)) return {};
  const std::string content = read_file(file);
  Plan plan;
  try {
    const Json json = Json::parse(content);
    for (const Json& orders : json.at("waves")) {
      Wave& wave = plan.waves.emplace_back();
      for (const Json& stored : orders) {
        Order& order =
            wave.emplace_back(Order{.asked = stored.at("asked"), .parent = stored.at("parent")});
        for (const Json& kind : stored.at("kinds"))
          order.kinds.push_back(parse_name<Kind>(kind.get<std::string>()));
        for (const Json& place : stored.at("passages")) {
          const std::size_t start = place.at("start");
          order.passages.push_back(
              corpus.passage_at({place.at("doc"), Span{start, start + 1}}).value());
        }
      }
    }
    for (const auto& entry : json.at("committed").items())
      plan.committed[parse_name<Kind>(entry.key())] = entry.value();
  } catch (const std::exception&) {
    return {};  // Planning afresh still finds most replies in the cache.
  }
  return plan;
}

void save_plan(const Plan& plan, const fs::path& file, const Corpus& corpus) {
  Json json{{"committed", Json::object()}, {"waves", Json::array()}};
  for (const auto& [kind, count] : plan.committed) json["committed"][name_of(kind)] = count;
  for (const Wave& wave : plan.waves) {
    Json& orders = json["waves"].emplace_back(Json::array());
    for (const Order& order : wave) {
      Json& stored = orders.emplace_back(Json{{"asked", order.asked}, {"parent", order.parent}});
      for (const Kind kind : order.kinds) stored["kinds"].push_back(name_of(kind));
      for (const PassageId id : order.passages) {
        stored["passages"].push_back({{"doc", corpus.documents()[corpus[id].document].info.id},
                                      {"start", corpus[id].start}});
      }
    }
  }
  fs::create_directories(file.parent_path());
  replace_file(file, json.dump(), file.string() + ".scratch", Sync::now);
}

}  // namespace goldsmith::generator
