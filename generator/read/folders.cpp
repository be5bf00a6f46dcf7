#include "generator/read/folders.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/error.h"
#include "base/parallel.h"
#include "base/strings.h"
#include "generator/read/readers.h"
#include "schema/settings.h"
#include "text/regex.h"
#include "text/unicode.h"

namespace goldsmith::generator {
namespace {

constexpr std::uintmax_t kLargestFile = std::uintmax_t{256} << 20U;

// Globs as in .gitignore: one without a slash matches at any depth, and a folder's files match too.
class Globs {
 public:
  explicit Globs(const std::vector<std::string>& globs) {
    static const text::Regex kPart(R"(\*\*/|\*\*|\*|\?|\[[^\]]+\]|[^*?])");
    for (std::string_view glob : globs) {
      glob = trim_end(glob, "/");
      const bool anchored = contains(glob, "/");
      glob = trim(glob.substr(glob.starts_with("./") ? 2 : 0), "/");
      const std::string body = kPart.replace(glob, [](const text::Match& match) -> std::string {
        const std::string_view part = match[0];
        if (part == "**/") return "(?:.*/)?";
        if (part == "**") return ".*";
        if (part == "*") return "[^/]*";
        if (part == "?") return "[^/]";
        return part.size() > 2 && part[0] == '[' ? replace_all(part, "[!", "[^")
                                                 : text::Regex::quote(part);
      });
      patterns_.emplace_back((anchored ? "^" : "(?:^|/)") + body + "(?:/|$)");
    }
  }

  [[nodiscard]] bool empty() const { return patterns_.empty(); }
  [[nodiscard]] bool match(std::string_view path) const {
    return std::ranges::any_of(patterns_, [&](const auto& glob) { return glob.found_in(path); });
  }

 private:
  std::vector<text::Regex> patterns_;
};

struct Found {
  SourceFile file;
  fs::path root;
  std::vector<Document> documents;
  Warnings warnings;
};

class Finder {
 public:
  Finder(const ReaderSettings& settings, std::vector<Skipped>& skipped)
      : settings_(settings),
        include_(settings.include),
        exclude_(settings.exclude),
        skipped_(skipped) {}

  void add(const fs::path& path) {
    if (!fs::exists(path)) throw InputError("{} does not exist", path.string());
    if (fs::is_directory(path)) {
      root_ = fs::canonical(path);
      walk(path, "");
    } else {
      root_ = fs::canonical(fs::absolute(path).parent_path());
      take(path, path.filename());
    }
  }

  std::vector<Found> found;

 private:
  void walk(const fs::path& folder, const std::string& prefix) {
    std::error_code error;
    if (fs::exists(folder / kSettingsFile, error)) return;
    std::vector<fs::directory_entry> entries(fs::directory_iterator(folder, error), {});
    if (error) skipped_.push_back({folder, error.message()});
    std::ranges::sort(entries, {},
                      [](const auto& entry) -> auto& { return entry.path().native(); });
    for (const fs::directory_entry& entry : entries) {
      const std::string name = entry.path().filename();
      const std::string id = prefix + name;
      if (name.starts_with('.') || exclude_.match(id)) continue;
      if (!entry.is_symlink() && entry.is_directory()) {
        walk(entry.path(), id + "/");
      } else if (!include_.empty() && !include_.match(id)) {
        continue;
      } else if (entry.is_symlink() && !is_within(fs::canonical(entry.path(), error), root_)) {
        skipped_.push_back({entry.path(), "it is a link that leads out of the folder"});
      } else if (!entry.is_directory(error)) {
        take(entry.path(), id);
      }
    }
  }

  void take(const fs::path& path, const std::string& id) {
    if (format_of(path) == nullptr) {
      skipped_.push_back({path, "there is no reader for this type of file", true});
    } else if (taken_.insert((root_ / id).native()).second) {
      found.push_back({{path, id, settings_.encoding}, root_});
    }
  }

  const ReaderSettings& settings_;
  Globs include_;
  Globs exclude_;
  std::vector<Skipped>& skipped_;
  fs::path root_;
  std::set<std::string> taken_;
};

void read(Found& found) {
  const SourceFile& file = found.file;
  try {
    if (!text::is_utf8(file.id) || !is_valid_doc_id(file.id)) {
      throw InputError("its name cannot be stored in git; rename it");
    }
    if (!fs::is_regular_file(file.path)) throw InputError("it is not a regular file");
    const std::uintmax_t size = fs::file_size(file.path);
    if (size == 0) throw InputError("it is empty");
    if (size > kLargestFile) throw InputError("it is over {} MB; split it", kLargestFile >> 20U);
    found.documents = format_of(file.path)->read(file, found.warnings);
  } catch (const std::runtime_error& error) {
    found.warnings = {error.what()};
  }
}

std::string checked_prefix(std::string_view prefix) {
  if (prefix.empty()) return "";
  prefix = trim_end(prefix, "/");
  if (!text::is_utf8(prefix) || !is_valid_doc_id(prefix)) {
    throw InputError("--prefix must be a plain relative path, such as 'wiki'");
  }
  return std::string(prefix) + "/";
}

}  // namespace

Reading read_folders(const std::vector<fs::path>& paths, const ReaderSettings& settings,
                     Reporter& reporter) {
  const std::string prefix = checked_prefix(settings.prefix);
  text::decode("", settings.encoding);  // An unknown encoding is the user's slip, not each file's.
  Reading reading;
  Finder finder(settings, reading.skipped);
  for (const fs::path& path : paths) finder.add(path);

  reporter.begin("Reading", finder.found.size());
  parallel_for(finder.found.size(), [&](std::size_t i) {
    read(finder.found[i]);
    reporter.step();
  });

  StringMap<const Found*> origins;
  for (const Found& found : finder.found) origins.emplace(found.file.id, &found);
  for (Found& found : finder.found) {
    for (std::string& warning : found.warnings) {
      reading.skipped.push_back({found.file.path, std::move(warning)});
    }
    const std::string root = text::printable(found.root.filename().string());
    for (Document& document : found.documents) {
      const Found* first = origins.emplace(document.info.id, &found).first->second;
      if (first->root != found.root) {
        throw InputError("{} and {} would both be stored as {}. Read one with --prefix NAME.",
                         first->file.path.string(), found.file.path.string(), document.info.id);
      }
      // Records of JSON Lines files name themselves, and may choose a name that is taken.
      if (first != &found) {
        document.info.aliases.push_back(document.info.id);
        document.info.id = found.file.id + "/" + document.info.id;
      }
      document.info.id.insert(0, prefix);
      document.info.root = root;
      document.file = found.root / found.file.id;
      reading.documents.push_back(std::move(document));
    }
    if (std::ranges::find(reading.roots, root) == reading.roots.end())
      reading.roots.push_back(root);
  }
  std::ranges::sort(reading.documents, {}, [](const Document& d) -> auto& { return d.info.id; });
  return reading;
}

}  // namespace goldsmith::generator
