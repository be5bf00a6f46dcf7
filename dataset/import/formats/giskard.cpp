#include <nlohmann/json.hpp>

#include "dataset/edit/values.h"
#include "dataset/import/formats.h"
#include "text/regex.h"

namespace goldsmith::dataset {
namespace {

bool recognises(const Json& record) {
  return record.contains("question") && record.contains("reference_answer") &&
         record.contains("reference_context");
}

void reshape(Json& record) {
  // A piece has blank lines of its own, so only the mark parts them.
  static const text::Regex kMark(R"((?:^|\n\n)Document ([^\s:]+): )");
  const std::string joined = as_text(take_out(record, "reference_context"));
  const std::vector<text::Match> marks = kMark.find_all(joined);
  Json& contexts = record["contexts"] = marks.empty() ? Json(joined) : Json::array();
  for (std::size_t i = 0; i < marks.size(); ++i) {
    const char* end = i + 1 < marks.size() ? marks[i + 1][0].data() : joined.data() + joined.size();
    contexts.push_back(std::string(marks[i][0].end(), end));
  }
  const Json metadata = unwrapped(member(record, "metadata"));
  record.emplace("topic", Json(member(metadata, "topic")));
  const std::string type = as_text(member(metadata, "question_type"));
  record.emplace("kind", type == "out of scope" ? "unanswerable"
                         : type == "simple"     ? "factual"
                                                : "");
}

}  // namespace

const Dialect kGiskard{"giskard", recognises, reshape};

}  // namespace goldsmith::dataset
