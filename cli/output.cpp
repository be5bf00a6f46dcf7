#include "cli/output.h"

#include <fmt/ranges.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <iostream>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/strings.h"
#include "text/unicode.h"

namespace goldsmith::cli {

void write_out(std::string_view bytes) { std::fwrite(bytes.data(), 1, bytes.size(), stdout); }

void flush_output() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
    throw OutsideError("cannot write to standard output");
}

void print_line(std::string_view line) { write_out(text::printable(line) + "\n"); }

void print_json(const Json& json) {
  write_out(json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

void print_commit(const std::string& commit) {
  print_line(commit.empty() ? "Nothing was committed."
                            : "Committed as " + commit.substr(0, 8) + ".");
}

Json commit_json(const std::string& commit) { return commit.empty() ? Json() : Json(commit); }

bool has_terminal() { return ::isatty(STDIN_FILENO) != 0 && ::isatty(STDOUT_FILENO) != 0; }

char choose(std::string_view question, std::string_view letters) {
  for (std::string answer;;) {
    write_out(fmt::format("{} [{}] ", question, fmt::join(letters, "/")));
    flush_output();
    if (!std::getline(std::cin, answer)) return letters.back();
    const std::string letter = ascii_lower(trim(answer).substr(0, 1));
    if (contains(letters, letter)) return letter.empty() ? 'n' : letter[0];
  }
}

bool ask(std::string_view question) { return has_terminal() && choose(question, "yn") == 'y'; }

void print_error(std::string_view message, bool json) {
  fmt::print(stderr, "goldsmith: {}\n", text::printable(message));
  if (json) print_json({{"error", message}});
}

std::size_t terminal_width() {
  winsize size{};
  return ::ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

std::string padded(std::string_view text, std::size_t width) {
  std::string cell = text::shorten(text::single_line(text), width);
  return cell.append(width - text::display_width(cell), ' ');
}

}  // namespace goldsmith::cli
