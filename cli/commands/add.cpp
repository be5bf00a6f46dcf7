#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "cli/output.h"
#include "dataset/edit/edit.h"

namespace goldsmith::cli {
namespace {

struct Arguments {
  std::string question;
  std::string answer;
  std::string kind;
  std::string topic;
  std::string doc;
  std::vector<std::string> quotes;
  std::vector<std::string> tags;
  std::vector<std::string> settings;
  bool holdout = false;
  bool must_pass = false;
};

std::vector<dataset::Assignment> assignments_of(const Arguments& arguments) {
  std::vector<dataset::Assignment> all;
  const auto add = [&](const std::string& start, const std::string& value) {
    if (!value.empty()) all.emplace_back(start + value);
  };
  add("question=", arguments.question);
  add("answer=", arguments.answer);
  add("kind=", arguments.kind);
  add("topic=", arguments.topic);
  add("holdout=", arguments.holdout ? "true" : "");
  add("must_pass=", arguments.must_pass ? "true" : "");
  for (const std::string& quote : arguments.quotes) add("evidence+=", quote);
  for (const std::string& tag : arguments.tags) add("tags+=", tag);
  for (const std::string& setting : arguments.settings) add("", setting);
  return all;
}

}  // namespace

Action add_command(Options& options) {
  auto arguments = std::make_shared<Arguments>();
  options.text("text,--question", arguments->question, "The question");
  options.text("--answer", arguments->answer, "The reference answer");
  options.repeated("--quote,--evidence", arguments->quotes, "Text of the corpus that answers it");
  options.text("--doc", arguments->doc, "The document that the quotes are in, or that answers it");
  options.text("--kind", arguments->kind, "Its kind, such as unanswerable");
  options.text("--topic", arguments->topic, "Its topic");
  options.repeated("--tag", arguments->tags, "A tag");
  options.flag("--holdout", arguments->holdout, "Put it in the holdout");
  options.flag("--must-pass", arguments->must_pass, "No release may fail it");
  options.repeated("--set", arguments->settings, "FIELD=VALUE, for any other field");
  return [arguments](const Context& context) {
    const Row row =
        dataset::add(context.dataset, assignments_of(*arguments), arguments->doc, context.reporter);
    if (context.json) {
      print_json(row);
    } else {
      print("Added {} ({}, {}).", row.id, name_of(row.status), row.holdout ? "holdout" : "tuning");
    }
    return Exit::ok;
  };
}

}  // namespace goldsmith::cli
