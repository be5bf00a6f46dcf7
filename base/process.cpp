#include "base/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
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

// Without `err`, the child shares ours, and leads a process group so that all of it can be killed.
pid_t spawn(std::vector<std::string>& arguments, const Descriptor& in, Descriptor out,
            Descriptor err) {
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, in.get(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, out.get(), STDOUT_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  if (err.get() >= 0) {
    posix_spawn_file_actions_adddup2(&actions, err.get(), STDERR_FILENO);
  } else {
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  }
  pid_t child = 0;
  const int error = posix_spawnp(&child, argv[0], &actions, &attributes, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) {
    throw OutsideError("cannot run {}: {}", arguments[0], std::generic_category().message(error));
  }
  return child;
}

int exit_code_of(int status) {
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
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
  const pid_t child = spawn(arguments, Descriptor("/dev/null", O_RDONLY), std::move(out.write_end),
                            std::move(err.write_end));
  ProcessResult result;
  const bool finished = collect(out, err, limits, result);
  if (!finished) ::kill(child, SIGKILL);
  int status = 0;
  ::waitpid(child, &status, 0);
  if (!finished) {
    throw OutsideError("{} passed its limit of {} seconds or {} MB of output", arguments[0],
                       limits.time.count(), limits.output_bytes >> 20U);
  }
  result.exit_code = exit_code_of(status);
  return result;
}

std::string stream_lines(const std::string& command, std::string_view input,
                         std::chrono::seconds patience,
                         const std::function<bool(std::string_view)>& take) {
  // A file in memory, so that the child can read at its own pace and we never wait to write.
  const Descriptor in(::memfd_create("input", MFD_CLOEXEC));
  if (::pwrite(in.get(), input.data(), input.size(), 0) != std::ssize(input))
    throw OutsideError("cannot hold the command's input");
  Pipe out;
  std::vector<std::string> arguments{"/bin/sh", "-c", command};
  const pid_t child = spawn(arguments, in, std::move(out.write_end), Descriptor());

  auto deadline = std::chrono::steady_clock::now() + patience;
  std::string pending;
  std::array<char, 65536> buffer{};
  bool is_open = true;
  int status = 0;
  while (std::chrono::steady_clock::now() < deadline &&
         pending.size() < ProcessLimits{}.output_bytes) {
    if (!is_open && ::waitpid(child, &status, WNOHANG) != 0)
      return fmt::format("it exited with code {} before it replied", exit_code_of(status));
    pollfd pipe{is_open ? out.read_end.get() : -1, POLLIN, 0};
    if (::poll(&pipe, 1, is_open ? 100 : 2) <= 0) continue;
    const ssize_t count = ::read(pipe.fd, buffer.data(), buffer.size());
    is_open = count > 0;
    std::size_t searched = pending.size();
    pending.append(is_open ? std::string_view(buffer.data(), static_cast<std::size_t>(count))
                           : "\n");
    for (std::size_t end = 0;
         (end = pending.find('\n', std::exchange(searched, 0))) != std::string::npos;
         pending.erase(0, end + 1)) {
      if (take(std::string_view(pending).substr(0, end)))
        deadline = std::chrono::steady_clock::now() + patience;
    }
  }
  ::kill(-child, SIGKILL);
  ::waitpid(child, &status, 0);
  return fmt::format("no reply within {} seconds", patience.count());
}

}  // namespace goldsmith
