#include "support/workspace.h"

#include <cstdlib>
#include <fstream>
#include <set>

#include "schema/json.h"

namespace goldsmith {

std::string binary() { return GOLDSMITH_BINARY; }
fs::path source_folder() { return GOLDSMITH_SOURCE; }
std::string examples() { return source_folder() / "examples" / "corpus"; }

void Workspace::SetUp() {
  std::string name = fs::temp_directory_path() / "goldsmith-XXXXXX";
  ASSERT_NE(::mkdtemp(name.data()), nullptr);
  folder_ = name;
  fs::current_path(folder_);
  ::setenv("HOME", name.c_str(), 1);
  for (const char* variable :
       {"GOLDSMITH_DATASET", "XDG_CONFIG_HOME", "GIT_AUTHOR_NAME", "GIT_DIR"}) {
    ::unsetenv(variable);
  }
}

void Workspace::TearDown() {
  fs::current_path(folder_.parent_path());
  fs::remove_all(folder_);
}

void Workspace::write(const fs::path& path, std::string_view content) {
  fs::create_directories(fs::absolute(path).parent_path());
  std::ofstream(path, std::ios::binary) << content;
}

ProcessResult Workspace::run(Words arguments) {
  arguments.insert(arguments.begin(), binary());
  return run_process(arguments);
}

std::string Workspace::goldsmith(const Words& arguments) {
  const ProcessResult result = run(arguments);
  EXPECT_EQ(result.exit_code, 0) << join(arguments, " ") << "\n" << result.out << result.err;
  return result.out;
}

std::string Workspace::git(Words arguments, const std::string& folder) {
  arguments.insert(arguments.begin(),
                   {"git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@localhost",
                    "-c", "protocol.file.allow=always"});
  const ProcessResult result = run_process(arguments);
  EXPECT_EQ(result.exit_code, 0) << join(arguments, " ") << "\n" << result.err;
  return result.out;
}

std::vector<Row> Workspace::rows(const fs::path& dataset) {
  std::vector<Row> all;
  if (!fs::exists(dataset / "rows")) return all;
  for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(dataset / "rows"), {})) {
    for (Row& row : parse_rows_file(file.string(), read_file(file))) all.push_back(std::move(row));
  }
  return all;
}

void Workspace::commit_rows(const std::vector<Row>& rows, const std::string& file) {
  write("golden/rows/" + file, to_rows_file(rows));
  git({"add", "-A"});
  git({"commit", "-m", "Edit by hand"});
}

Words Workspace::exported(Words options) {
  options.insert(options.begin(), {"export", "--json"});
  Words ids;
  for (const Row& row : parse_rows_file("export", goldsmith(options))) ids.push_back(row.id);
  return ids;
}

Row Workspace::row(const std::string& id, const fs::path& dataset) {
  for (Row& each : rows(dataset)) {
    if (each.id == id) return each;
  }
  ADD_FAILURE() << "no row " << id;
  return {};
}

ProcessResult Workspace::import_lines(std::string_view lines, Words options) {
  write("in.jsonl", lines);
  options.insert(options.begin(), {"import", "in.jsonl", "--holdout-share", "0"});
  const ProcessResult result = run(options);
  EXPECT_EQ(result.exit_code, 0) << result.err;
  return result;
}

std::string Workspace::failure(const Words& arguments, int code) {
  const ProcessResult result = run(arguments);
  EXPECT_EQ(result.exit_code, code) << join(arguments, " ") << "\n" << result.out << result.err;
  return result.out + result.err;
}

void Workspace::expect_sound(const std::string& dataset) {
  goldsmith({"-d", dataset, "verify"});
  git({"fsck", "--strict"}, dataset);
  EXPECT_EQ(git({"status", "--porcelain"}, dataset), "");
}

Words questions_of(const std::vector<Row>& rows) {
  Words questions;
  for (const Row& row : rows) questions.push_back(row.question);
  return questions;
}

}  // namespace goldsmith
