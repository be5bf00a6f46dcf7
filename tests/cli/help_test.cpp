#include "support/workspace.h"
#include "text/regex.h"

namespace goldsmith {
namespace {

class Help : public Workspace {
 protected:
  // What a terminal would be sent.
  static std::string on_terminal(const std::string& variable) {
    return run_process({"env", "-u", "NO_COLOR", "TERM=xterm", variable, "python3", "-c",
                        "import pty, sys; pty.spawn(sys.argv[1:])", binary(), "list"})
        .out;
  }

  static std::string completions(const std::string& line) {
    return run_process(
               {"bash", "-c",
                R"(source <("$0" completion bash); COMP_WORDS=($1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _goldsmith; echo -n "${COMPREPLY[*]}")",
                binary(), line})
        .out;
  }
};

TEST_F(Help, EveryCommandHasAnExample) {
  const std::string help = goldsmith({"--help"});
  const auto commands = text::Regex(R"((?m)^  ([a-z]+)  )").find_all(help);
  EXPECT_GT(commands.size(), 20U);
  for (const text::Match& command : commands)
    EXPECT_THAT(goldsmith({std::string(command[1]), "--help"}),
                testing::ContainsRegex("Example:\n.*goldsmith " + std::string(command[1])));
}

TEST_F(Help, SuggestsWhatWasMeant) {
  EXPECT_THAT(failure({"genrate", "docs"}), HasSubstr("Did you mean 'generate'?"));
  EXPECT_THAT(failure({"-d", "x", "lsit"}), HasSubstr("Did you mean 'list'?"));
  EXPECT_THAT(failure({"list", "--knid=list"}), HasSubstr("Did you mean '--kind'?"));
  EXPECT_THAT(failure({"xyzzy"}), Not(HasSubstr("Did you mean")));
}

TEST_F(Help, CompletesCommandsAndOptions) {
  EXPECT_EQ(completions("goldsmith -d list fre"), "freeze");
  EXPECT_EQ(completions("goldsmith freeze --al"), "--allow-draft");
  EXPECT_EQ(completions("goldsmith import fre"), "");
  EXPECT_THAT(failure({"completion", "csh"}), HasSubstr("bash, zsh or fish"));
}

TEST_F(Help, NoColorTurnsColourOff) {
  EXPECT_THAT(on_terminal("NO_COLOR="), HasSubstr("\x1b[1;31m"));
  EXPECT_THAT(on_terminal("NO_COLOR=1"), Not(HasSubstr("\x1b[1")));
}

}  // namespace
}  // namespace goldsmith
