#include <nlohmann/json.hpp>

#include "support/workspace.h"

namespace goldsmith {
namespace {

class Limits : public Workspace {
 protected:
  static std::string under_a_cap(Words arguments) {
    arguments.insert(arguments.begin(), {"sh", "-c", R"(ulimit -d 900000; exec "$@")", "sh",
                                         binary(), "--threads", "2"});
    const ProcessResult result = run_process(arguments, {.time = std::chrono::seconds(60)});
    EXPECT_EQ(result.exit_code, 2) << result.err;
    return result.err;
  }
};

TEST_F(Limits, TooMuchIsRefusedUnderAMemoryCap) {
  goldsmith({"add", "Why?", "--answer", "So."});
  write("docs/huge.md", "");
  fs::resize_file("docs/huge.md", std::uintmax_t{3} << 30U);
  EXPECT_THAT(under_a_cap({"generate", "docs"}), HasSubstr("over 256 MB"));
  for (const char* command : {"import", "score", "leaks"})
    EXPECT_THAT(under_a_cap({command, "docs/huge.md"}), HasSubstr("over 1 GB"));
  EXPECT_THAT(under_a_cap({"review", "--in", "docs/huge.md"}), HasSubstr("over 1 GB"));
  run_process({"sh", "-c",
               "head -c 4000000 /dev/zero | tr '\\0' a | gzip > part; for i in $(seq 500); do cat "
               "part; done > packed.gz"});
  EXPECT_THAT(under_a_cap({"promote", "packed.gz"}), HasSubstr("over 256 MB"));
  write("deep.jsonl", R"({"id": "x", "question": )" + std::string(1'000'000, '[') +
                          std::string(1'000'000, ']') + "}");
  for (const char* command : {"import", "score", "promote"})
    EXPECT_THAT(under_a_cap({command, "deep.jsonl"}), HasSubstr("deeper than 100"));
}

TEST_F(Limits, NamesAndLinksLeadNowhereElse) {
  write("outside/secret.txt", "The launch code is kept in the blue drawer.");
  write("docs/a.jsonl",
        R"({"id": "../../outside/written", "text": "Kettles are covered for two years."})");
  fs::create_symlink("../outside/secret.txt", "docs/link.txt");
  fs::create_directory_symlink("../outside", "docs/folder");
  goldsmith({"generate", "docs", "--rows", "0"});
  import_lines(
      R"({"id": "../../outside/row", "question": "Where?", "holdout": true, "evidence": [{"doc": "../../outside/secret"}], "provenance": {"source": "manual", "run": "../../outside/run"}})");
  for (const char* name : {"../outside", "/tmp", "a/b", ".git"})
    failure({"freeze", name, "--allow-draft"});
  failure({"export", "--release", "../../outside"});
  goldsmith({"export", "--holdout", "--format", "huggingface", "-o", "exported"});
  EXPECT_THAT(goldsmith({"export", "--holdout", "--format", "fixtures"}) + git({"log", "-p"}),
              Not(HasSubstr("blue drawer")));

  // A clone may bring links of its own.
  fs::create_directory_symlink("../outside", "golden/releases");
  fs::create_symlink("../../outside/secret.txt", "golden/corpus/link.txt");
  git({"add", "-A"});
  git({"commit", "-m", "Links"});
  EXPECT_NE(run({"freeze", "v1", "--allow-draft"}).exit_code, 0);
  fs::remove("docs/link.txt");
  write("docs/link.txt", "Toasters are covered for one year.");
  run({"generate", "docs", "--rows", "0"});
  EXPECT_EQ(std::distance(fs::directory_iterator("outside"), {}), 1);
  EXPECT_THAT(read_file("outside/secret.txt"), HasSubstr("blue drawer"));
}

TEST_F(Limits, ControlCharactersInDataReachNoTerminal) {
  write("log.jsonl", R"({"question": "How\u001b[2J\u009b? Why", "error": "\u0007"})");
  write("in.jsonl", R"({"question": "Why\u001b[2J\u009b?", "answer": "\u0007", "holdout": false})");
  goldsmith({"import", "in.jsonl"});
  for (const char* command : {"promote log.jsonl --inspect", "promote log.jsonl --json", "export",
                              "export --format csv", "run --dry-run"}) {
    const std::string shown =
        run_process({"python3", "-c",
                     "import pty, sys; pty.spawn(sys.argv[1:2] + sys.argv[2].split())", binary(),
                     command})
            .out;
    EXPECT_THAT(shown, testing::AllOf(HasSubstr("Why"), Not(HasSubstr("\x1b[2J")),
                                      Not(HasSubstr("\x07")), Not(HasSubstr("\u009b"))))
        << command;
  }
}

}  // namespace
}  // namespace goldsmith
