#include "base/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>

#include "base/error.h"
#include "base/files.h"

namespace goldsmith {
namespace {

struct Pipe {
  Descriptor read_end;
  Descriptor write_end;

  Pipe() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw OutsideError("cannot open a pipe");
    read_end = Descriptor(ends[0]);
    write_end = Descriptor(ends[1]);
  }
};

pid_t spawn(std::vector<std::string>& arguments, Descriptor out, Descriptor err) {
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, out.get(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, err.get(), STDERR_FILENO);
  pid_t child = 0;
  const int error = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw OutsideError("cannot run {}: {}", arguments[0], std::generic_category().message(error));
  }
  return child;
}

// Reads both pipes to their end. False if a limit came first.
bool collect(const Pipe& out, const Pipe& err, const ProcessLimits& limits, ProcessResult& result) {
  const auto deadline = std::chrono::steady_clock::now() + limits.time;
  std::array<pollfd, 2> pipes{{{out.read_end.get(), POLLIN, 0}, {err.read_end.get(), POLLIN, 0}}};
  std::array<char, 65536> buffer{};
  while (pipes[0].fd >= 0 || pipes[1].fd >= 0) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    if (result.out.size() + result.err.size() > limits.output_bytes) return false;
    if (::poll(pipes.data(), pipes.size(), 1000) <= 0) continue;
    for (pollfd& pipe : pipes) {
      if (pipe.revents == 0) continue;
      const ssize_t count = ::read(pipe.fd, buffer.data(), buffer.size());
      std::string& sink = &pipe == pipes.data() ? result.out : result.err;
      if (count > 0) {
        sink.append(buffer.data(), static_cast<std::size_t>(count));
      } else {
        pipe.fd = -1;
      }
    }
  }
  return true;
}

}  // namespace

ProcessResult run_process(std::vector<std::string> arguments, const ProcessLimits& limits) {
  Pipe out;
  Pipe err;
  const pid_t child = spawn(arguments, std::move(out.write_end), std::move(err.write_end));
  ProcessResult result;
  const bool finished = collect(out, err, limits, result);
  if (!finished) ::kill(child, SIGKILL);
  int status = 0;
  ::waitpid(child, &status, 0);
  if (!finished) {
    throw OutsideError("{} passed its limit of {} seconds or {} MB of output", arguments[0],
                       limits.time.count(), limits.output_bytes >> 20U);
  }
  result.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return result;
}

}  // namespace goldsmith
