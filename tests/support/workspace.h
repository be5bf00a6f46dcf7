#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "base/error.h"
#include "base/files.h"
#include "base/process.h"
#include "base/strings.h"
#include "schema/row.h"

namespace goldsmith {

using Words = std::vector<std::string>;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

std::string binary();
fs::path source_folder();
std::string examples();

// Runs each test in an empty folder that is also its home, so git has no user name and no settings.
class Workspace : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  static void write(const fs::path& path, std::string_view content);

  static ProcessResult run(Words arguments);
  // These fail the test unless the program succeeds, and return its standard output.
  static std::string goldsmith(const Words& arguments);
  static std::string git(Words arguments, const std::string& folder = "golden");

  // Every row, from the working files.
  static std::vector<Row> rows(const fs::path& dataset = "golden");
  // Commits the rows with plain git, as a hand edit would.
  static void commit_rows(const std::vector<Row>& rows, const std::string& file = "by-hand.json");
  // The ids that `export` gives with these options.
  static Words exported(Words options = {});
  static Row row(const std::string& id, const fs::path& dataset = "golden");
  // Imports JSON Lines, each row on the tuning side unless it says otherwise.
  static ProcessResult import_lines(std::string_view lines, Words options = {});
  // Fails the test unless the program exits with `code`, and returns all that it printed.
  static std::string failure(const Words& arguments, int code = 2);
  static void expect_sound(const std::string& dataset = "golden");

 private:
  fs::path folder_;
};

Words questions_of(const std::vector<Row>& rows);

}  // namespace goldsmith
