// Random work in two clones. What counts as linked is worked out here, from how the rows were made.
#include <nlohmann/json.hpp>
#include <random>
#include <set>

#include "schema/json.h"
#include "support/workspace.h"

namespace goldsmith {
namespace {

constexpr std::size_t kFacts = 30;

class RandomWork : public Workspace, public testing::WithParamInterface<unsigned> {
 protected:
  std::size_t below(std::size_t limit) { return chance_() % limit; }
  static std::string fact(std::size_t number) {
    return "Crate " + std::to_string(number) + " holds lamps.";
  }

  void write_documents() {
    Words lines;
    for (std::size_t i = 0; i < kFacts; ++i) {
      if (below(20) > 0)
        lines.insert(lines.begin() + static_cast<std::ptrdiff_t>(below(lines.size() + 1)), fact(i));
    }
    fs::remove_all("docs");
    write(below(4) == 0 ? "docs/moved.md" : "docs/crates.md",
          "# Crates\n\n" + join(lines, "\n\n") + "\n\n" + kept_text());
  }
  static std::string kept_text() {
    std::string text = "## Rules\n\n";
    for (int i = 0; i < 60; ++i) text += "Rule " + std::to_string(i) + " stays as it is. ";
    return text;
  }

  // A row's metadata says which subject it asks about; rows on one subject are near-duplicates.
  void import_some(const std::string& dataset) {
    std::string lines;
    for (std::size_t count = 1 + below(5); count > 0; --count) {
      const std::string subject = std::to_string(below(60));
      const Words wordings{"How heavy is parcel " + subject + "?",
                           "um, parcel " + subject + " is how heavy",
                           "Please, how haevy is parcel " + subject};
      Json row{{"id", "r" + std::to_string(++made_)},
               {"question", wordings[below(3)]},
               {"answer", "Light."},
               {"metadata", {{"subject", subject}}}};
      if (below(2) == 0) row["evidence"] = {{{"quote", fact(below(kFacts))}}};
      if (below(2) == 0) row["holdout"] = below(2) == 0;
      if (below(6) == 0) row["parent"] = any_id(dataset);
      lines += row.dump() + "\n";
    }
    write("in.jsonl", lines);
    goldsmith({"-d", dataset, "import", "in.jsonl"});
  }

  std::string any_id(const std::string& dataset) {
    const std::vector<Row> all = rows(dataset);
    return all.empty() ? "" : all[below(all.size())].id;
  }

  static std::string any_revision(const std::string& dataset, std::size_t lot) {
    const std::string commits = git({"rev-list", "HEAD"}, dataset);
    const auto all = split(trim(commits), '\n');
    return std::string(all[lot % all.size()]);
  }

  void act(const std::string& dataset) {
    // These may be refused, but never fail otherwise.
    const auto attempt = [&](Words arguments) {
      arguments.insert(arguments.begin(), {"-d", dataset});
      const ProcessResult result = run(arguments);
      EXPECT_THAT(result.exit_code, testing::AnyOf(0, 2)) << join(arguments, " ") << result.err;
      return result.exit_code == 0;
    };
    const Words edits{"holdout=true", "holdout=false", "status=approved", "status=retired",
                      "evidence=" + fact(below(kFacts))};
    const std::size_t choice = below(12);
    if (choice < 4) {
      import_some(dataset);
    } else if (choice < 7) {
      attempt({"edit", any_id(dataset), "--set", edits[below(edits.size())]});
    } else if (choice == 7) {
      attempt({"revert", any_revision(dataset, below(4))});
    } else if (choice == 8) {
      write_documents();
      goldsmith({"-d", dataset, "refresh", "docs", "--root", "docs"});
    } else if (const std::string name = "v" + std::to_string(++made_); choice == 9) {
      if (attempt({"freeze", name, "--allow-draft"}))
        releases_[name] = goldsmith({"-d", dataset, "export", "--release", name});
    } else {
      merge(dataset);
    }
  }

  // As a user would: a merge that conflicts is given up, and spans that one leaves wrong stay so
  // for a while.
  static void merge(const std::string& dataset) {
    const std::string before(trim(git({"rev-parse", "HEAD"}, dataset)));
    const ProcessResult pulled =
        run_process({"git", "-C", dataset, "-c", "user.name=t", "-c", "user.email=t@localhost",
                     "pull", "--no-rebase", "--no-edit", dataset == "a" ? "../b" : "../a"});
    if (pulled.exit_code != 0) git({"reset", "-q", "--hard", before}, dataset);
  }

  static bool are_linked(const Row& a, const Row& b) {
    const bool share_evidence = !a.evidence.empty() && !b.evidence.empty() && a.evidence[0].span &&
                                !b.evidence[0].doc.empty() &&
                                a.evidence[0].quote == b.evidence[0].quote;
    return a.id == b.id || a.metadata == b.metadata || share_evidence || a.parent == b.id ||
           b.parent == a.id || (!a.parent.empty() && a.parent == b.parent);
  }

  void check(const std::string& dataset) {
    std::vector<Row> held = rows(dataset);
    std::erase_if(held, [](const Row& row) { return !row.holdout; });
    for (const Row& row : held) ever_held_[dataset].insert(row.id);
    for (const auto& [name, bytes] : releases_) {
      if (!fs::exists(fs::path(dataset) / "releases" / name)) continue;
      ASSERT_EQ(goldsmith({"-d", dataset, "export", "--release", name}), bytes);
      for (const std::string_view line : split(trim(bytes), '\n')) held.push_back(parse_row(line));
    }
    for (const std::string& at : {std::string("HEAD"), any_revision(dataset, below(1000))}) {
      for (const Row& row :
           parse_rows_file("export", goldsmith({"-d", dataset, "export", "--json", "--at", at}))) {
        ++exported_;
        ASSERT_FALSE(ever_held_[dataset].contains(row.id)) << row.id;
        for (const Row& other : held)
          ASSERT_FALSE(are_linked(row, other)) << at << "\n"
                                               << to_json_line(row) << "\n"
                                               << to_json_line(other);
      }
    }
  }

  std::mt19937 chance_{GetParam()};
  int made_ = 0;
  std::size_t exported_ = 0;
  std::map<std::string, std::string> releases_;
  std::map<std::string, std::set<std::string>> ever_held_;
};

TEST_P(RandomWork, NeverLeaksTheHoldoutOrChangesARelease) {
  write_documents();
  goldsmith({"-d", "a", "generate", "docs", "--rows", "0"});
  import_some("a");
  git({"clone", "-q", "a", "b"}, ".");
  for (int step = 0; step < 40 && !HasFailure(); ++step) {
    const std::string dataset = below(2) == 0 ? "a" : "b";
    act(dataset);
    check(dataset);
  }
  for (const char* dataset : {"a", "b"}) {
    goldsmith({"-d", dataset, "refresh", "docs", "--root", "docs"});
    expect_sound(dataset);
  }
  EXPECT_GT(exported_, 0);
}

// GOLDSMITH_SEEDS=200 runs more.
unsigned seeds() {
  const char* count = std::getenv("GOLDSMITH_SEEDS");
  return count != nullptr ? static_cast<unsigned>(std::stoul(count)) : 4;
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomWork, testing::Range(0U, seeds()));

}  // namespace
}  // namespace goldsmith
