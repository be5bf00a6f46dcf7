#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace goldsmith {

// Consecutive passages of a document that belong to one topic.
struct TopicRun {
  std::string topic;
  std::size_t start = 0;  // In code points.
  std::size_t passages = 0;

  bool operator==(const TopicRun&) const = default;
};

// What a dataset knows of a document beside its text.
struct DocumentInfo {
  std::string id;    // The path below the folder that it was read from.
  std::string root;  // That folder's name.
  std::vector<std::string> aliases;
  std::vector<TopicRun> topics;  // Empty until the document's passages are grouped.

  bool operator==(const DocumentInfo&) const = default;
};

struct Document {
  DocumentInfo info;
  std::string text;  // UTF-8, in the form that generator/corpus/outline.h describes.
  std::string file;  // The absolute path that it was just read from, if it was.
};

// Whether `id` is a relative path that stays below corpus/ and that git can store.
bool is_valid_doc_id(std::string_view id);

// Whether it is fit to name a file and a git tag: letters, digits, and '.', '-' or '_' between
// them.
bool is_plain_name(std::string_view name);

}  // namespace goldsmith
