#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <string>
#include <string_view>

#include "schema/json.h"

namespace goldsmith::cli {

// Bytes for standard output, as they are.
void write_out(std::string_view bytes);
// The same into a file or a pipe. A terminal gets no control characters.
void write_data(std::string_view bytes);
// Throws OutsideError if standard output could not take what was written.
void flush_output();

// One line for a person. Control characters in users' text never reach the terminal.
void print_line(std::string_view line);
template <typename... Args>
void print(fmt::format_string<Args...> format, Args&&... args) {
  print_line(fmt::format(format, std::forward<Args>(args)...));
}

void print_json(const Json& json);
// For the id of a commit, which is empty if nothing was committed.
void print_commit(const std::string& commit);
Json commit_json(const std::string& commit);
bool has_terminal();
// The first letter of the answer: 'n' for an empty line, and the last of them at the end of input.
char choose(std::string_view question, std::string_view letters);
// Whether the user answers yes. Without a terminal, nobody does.
bool ask(std::string_view question);
// Its last line is green or red on a terminal, unless NO_COLOR is set.
void print_verdict(std::string_view report, bool is_good);

void print_error(std::string_view message, bool json);

// The columns of standard output; 0 if it is not a terminal.
std::size_t terminal_width();

// Exactly `width` columns.
std::string padded(std::string_view text, std::size_t width);

}  // namespace goldsmith::cli
