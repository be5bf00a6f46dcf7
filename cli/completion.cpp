#include "cli/completion.h"

#include <algorithm>
#include <numeric>

#include "base/error.h"
#include "base/strings.h"

namespace goldsmith::cli {
namespace {

constexpr const char* kBash = R"(_goldsmith() {{
  local word words='{}' typed=${{COMP_WORDS[COMP_CWORD]}} previous= found=
  for word in "${{COMP_WORDS[@]:1:$((COMP_CWORD - 1))}}"; do
    [[ $found || $previous == -d || $previous == --dataset ]] || case $word in
{}    esac
    previous=$word
  done
  COMPREPLY=()
  [[ $typed != -* && ($found || $previous == -d || $previous == --dataset) ]] || COMPREPLY=($(compgen -W "$words" -- "$typed"))
}}
complete -o default -F _goldsmith goldsmith
)";

// Letters put in, left out, changed or swapped.
std::size_t slips_between(std::string_view a, std::string_view b) {
  std::vector<std::vector<std::size_t>> cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  std::iota(cost[0].begin(), cost[0].end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    cost[i][0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                             cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
    }
  }
  return cost.back().back();
}

}  // namespace

std::string completion_script(const std::string& shell, const std::vector<CommandWords>& commands) {
  std::string names = "--help --version";
  std::string cases;
  std::string fish;
  for (const auto& [name, options] : commands) {
    names += " " + name;
    cases += fmt::format("      {}) found=1 words='{}' ;;\n", name, join(options, " "));
    fish += fmt::format(
        "complete -c goldsmith -n __fish_use_subcommand -f -a {0}\ncomplete -c goldsmith -n "
        "'__fish_seen_subcommand_from {0}' {1}\n",
        name, replace_all(join(options, " "), "--", "-l "));
  }
  if (shell == "fish") return fish;
  if (shell != "bash" && shell != "zsh") throw InputError("name a shell: bash, zsh or fish");
  return (shell == "zsh" ? "autoload -Uz compinit bashcompinit\n(( $+functions[compdef] )) || "
                           "compinit\nbashcompinit\n"
                         : "") +
         fmt::format(kBash, names, cases);
}

std::string nearest_word(std::string_view typed, const std::vector<std::string>& words) {
  const std::string plain = ascii_lower(typed.substr(0, 40));
  const auto distance = [&](const std::string& word) {
    return trim(plain, "-").size() > 2 && word.starts_with(plain) ? 1 : slips_between(plain, word);
  };
  const auto best = std::ranges::min_element(words, {}, distance);
  return best != words.end() && distance(*best) <= (trim(plain, "-").size() > 4 ? 2 : 1) ? *best
                                                                                         : "";
}

}  // namespace goldsmith::cli
