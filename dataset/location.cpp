#include "dataset/location.h"

#include <algorithm>
#include <cstdlib>

#include "base/error.h"
#include "base/strings.h"
#include "schema/settings.h"
#include "store/repository.h"

namespace goldsmith::dataset {
namespace {

// What a git host puts into a new, empty repository.
bool is_boilerplate(const store::StoredFile& file) {
  const std::string name = ascii_lower(file.path);
  return name.starts_with("readme") || name.starts_with("license") || name == ".gitignore";
}

}  // namespace

fs::path locate(const std::string& option) {
  if (!option.empty()) return option;
  if (const char* variable = std::getenv("GOLDSMITH_DATASET");
      variable != nullptr && *variable != '\0') {
    return variable;
  }
  std::error_code unreadable;
  for (fs::path folder = fs::current_path(); folder.has_relative_path();
       folder = folder.parent_path()) {
    // A release has a copy of the settings.
    if (fs::exists(folder / kSettingsFile, unreadable) &&
        !fs::exists(folder / "manifest.json", unreadable))
      return folder;
  }
  return "golden";
}

bool is_dataset(const fs::path& folder) {
  return fs::exists(folder / ".git") &&
         !store::Repository(folder).tip().id_of(std::string(kSettingsFile)).empty();
}

void require_room_for_dataset(const fs::path& folder) {
  if (fs::exists(folder / ".git")) {
    const store::Repository repository(folder);
    const store::Snapshot tip = repository.tip();
    if (tip.id_of(std::string(kSettingsFile)).empty() &&
        !std::ranges::all_of(tip.list("", ""), is_boilerplate)) {
      throw InputError("{} is a git repository but not a dataset. Choose a new folder with -d.",
                       folder.string());
    }
    return;
  }
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
    throw InputError(
        "{} exists and is not a dataset's git repository. Choose a new folder with -d.",
        folder.string());
  }
  const auto outer = store::enclosing_repository(fs::weakly_canonical(fs::absolute(folder)));
  if (outer && outer->has_submodule_there) {
    throw InputError(
        "{0} is a submodule that has not been fetched. Run: git submodule update --init {0}",
        folder.string());
  }
}

std::string submodule_advice(const fs::path& folder) {
  const fs::path inner = fs::canonical(folder);
  const auto outer = store::enclosing_repository(inner);
  if (!outer || outer->has_submodule_there || outer->ignores_it) return "";
  return fmt::format(
      "It is a git repository of its own, inside {0}. To share it as a submodule:\n"
      "  git -C '{1}' remote add origin URL && git -C '{1}' push -u origin main\n"
      "  git -C '{0}' submodule add URL '{2}'",
      outer->folder.string(), inner.string(), inner.lexically_relative(outer->folder).string());
}

}  // namespace goldsmith::dataset
