#include "dataset/edit/assignment.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/strings.h"
#include "dataset/edit/values.h"
#include "text/unicode.h"

namespace goldsmith::dataset {
namespace {

// Whether `item` has all that `wanted` says, so that a quote alone names a piece of evidence.
bool fits(const Json& item, const Json& wanted) {
  if (!item.is_object() || !wanted.is_object()) return item == wanted;
  const auto parts = wanted.items();
  return std::all_of(parts.begin(), parts.end(), [&](const auto& part) {
    return is_blank(part.value()) || part.value() == false ||
           item.value(part.key(), Json()) == part.value();
  });
}

void apply(const Assignment& assignment, Json& row) {
  Json& field = row[assignment.field];
  if (!assignment.key.empty()) {
    if (!field.is_null() && !field.is_object()) throw InputError("its metadata is not a map");
    field[assignment.key] = unwrapped(assignment.value);
    if (assignment.value.empty()) field.erase(assignment.key);
    return;
  }
  Json value = as_field(assignment.field, assignment.value);
  if (assignment.operation == '=') {
    field = std::move(value);
    return;
  }
  if (field.is_null()) field = Json::array();
  for (const Json& item : value) {
    const auto is_it = [&](const Json& other) { return fits(other, item); };
    if (assignment.operation == '-') {
      std::erase_if(field.get_ref<Json::array_t&>(), is_it);
    } else if (std::none_of(field.begin(), field.end(), is_it)) {
      field.push_back(item);
    }
  }
}

}  // namespace

Assignment::Assignment(const std::string& text) {
  if (!text::is_utf8(text)) throw InputError("a value is not UTF-8");
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos || equals == 0)
    throw InputError("--set: write FIELD=VALUE, as in status=approved");
  value = text.substr(equals + 1);
  operation = contains("+-", text.substr(equals - 1, 1)) ? text[equals - 1] : '=';
  const std::string_view name =
      trim(std::string_view(text).substr(0, operation == '=' ? equals : equals - 1));
  if (name.starts_with("metadata.")) key = name.substr(name.find('.') + 1);
  field = key.empty() ? snake_case(name) : "metadata";
  if (!is_row_field(field))
    throw InputError("--set: a row has no field '{}'. For your own, write metadata.{}=…", name,
                     name);
  if (one_of(field, "fingerprint provenance seen_by_tuning"))
    throw InputError("--set: a row's {} cannot be set", field);
  if (operation != '=' &&
      !one_of(field,
              "tags checks history assertions evidence also_answered_by distractors suggestions"))
    throw InputError("--set: {} is not a list, so it takes only =", field);
}

Row assigned(const Row& row, const std::vector<Assignment>& assignments) {
  Json json(row);
  for (const Assignment& assignment : assignments) apply(assignment, json);
  Row result = parse_row(json.dump());
  if (result.kind != row.kind && result.kind != Kind::unspecified && result.expect == row.expect)
    result.expect = expectation_of(result.kind);
  return result;
}

}  // namespace goldsmith::dataset
