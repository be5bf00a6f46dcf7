#include "traces/attributes.h"

#include <charconv>

#include "base/strings.h"
#include "text/values.h"
#include "traces/payloads.h"

namespace goldsmith::traces {

Attributes::Attributes(const Json& map) {
  if (const Opened value(map); value->is_object()) flatten("", *value);
}

void Attributes::flatten(const std::string& key, const Json& value) {
  // These hold the application's own data.
  const auto is_payload = [&] {
    return key.ends_with(".value") || key.ends_with("metadata") || key.ends_with(".input") ||
           key.ends_with(".output") || key.ends_with(".return");
  };
  if (!value.is_object() || is_payload()) {
    set(key, value);
    return;
  }
  for (const auto& [inner, item] : value.get_ref<const Json::object_t&>())
    flatten(key.empty() ? inner : key + "." + inner, item);
}

Json Attributes::take(std::string_view keys) {
  Json value;
  for (std::size_t begin = 0; begin < keys.size() && !values_.empty();) {
    const std::string_view key = keys.substr(begin, keys.find(' ', begin) - begin);
    begin += key.size() + 1;
    if (const auto found = values_.find(key); found != values_.end()) {
      if (value.is_null()) value = std::move(found->second);
      values_.erase(found);
    }
  }
  return value;
}

std::string Attributes::take_text(std::string_view keys) {
  Json value = take(keys);
  return value.is_string() ? std::move(value.get_ref<std::string&>()) : text::as_text(value);
}

std::vector<Attributes> Attributes::take_list(const std::string& key) {
  std::vector<Attributes> items;
  if (const auto whole = values_.find(key); whole != values_.end()) {
    if (const Opened list(whole->second); list->is_array()) {
      for (const Json& item : *list) items.emplace_back(item);
    }
    return items;
  }
  std::map<std::size_t, Attributes> by_index;
  const std::string prefix = key + ".";
  for (auto at = values_.lower_bound(prefix);
       at != values_.end() && at->first.starts_with(prefix);) {
    const std::string_view rest = std::string_view(at->first).substr(prefix.size());
    std::size_t index = 0;
    const char* end = std::from_chars(rest.begin(), rest.end(), index).ptr;
    if (end != rest.begin() && end != rest.end())
      by_index[index].set({end + 1, rest.end()}, std::move(at->second));
    at = values_.erase(at);
  }
  items.reserve(by_index.size());
  for (auto& entry : by_index) items.push_back(std::move(entry.second));
  return items;
}

}  // namespace goldsmith::traces
