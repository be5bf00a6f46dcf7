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
namespace {

enum class Colour : std::uint8_t { good, bad };

std::string coloured(std::string_view text, Colour colour, int stream) {
  const auto variable = [](const char* name) {
    return std::string(std::getenv(name) != nullptr ? std::getenv(name) : "");
  };
  if (::isatty(stream) == 0 || !variable("NO_COLOR").empty() || variable("TERM") == "dumb")
    return std::string(text);
  return fmt::format("\x1b[1;{}m{}\x1b[0m", colour == Colour::bad ? 31 : 32, text);
}

}  // namespace

void write_out(std::string_view bytes) { std::fwrite(bytes.data(), 1, bytes.size(), stdout); }

void write_data(std::string_view bytes) {
  ::isatty(STDOUT_FILENO) != 0 ? write_out(text::printable(replace_all(bytes, "\r\n", "\n")))
                               : write_out(bytes);
}

void flush_output() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
    throw OutsideError("cannot write to standard output");
}

void print_line(std::string_view line) { write_out(text::printable(line) + "\n"); }

void print_json(const Json& json) {
  write_data(json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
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

void print_verdict(std::string_view report, bool is_good) {
  const std::size_t last = report.rfind('\n') + 1;
  write_out(text::printable(report.substr(0, last)) +
            coloured(text::printable(report.substr(last)), is_good ? Colour::good : Colour::bad,
                     STDOUT_FILENO) +
            "\n");
}

void print_error(std::string_view message, bool json) {
  fmt::print(stderr, "{} {}\n", coloured("goldsmith:", Colour::bad, STDERR_FILENO),
             text::printable(message));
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
