#include "cli/review/server.h"

#include <fmt/ranges.h>
#include <httplib.h>
#include <openssl/crypto.h>
#include <openssl/rand.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "base/embed.h"
#include "cli/review/api.h"
#include "text/regex.h"

namespace goldsmith::cli {

GOLDSMITH_EMBED(page_html, PAGE_DIR "/index.html")
GOLDSMITH_EMBED(page_style, PAGE_DIR "/style.css")
GOLDSMITH_EMBED(page_api, PAGE_DIR "/api.js")
GOLDSMITH_EMBED(page_app, PAGE_DIR "/app.js")
GOLDSMITH_EMBED(page_browse, PAGE_DIR "/browse.js")
GOLDSMITH_EMBED(page_dom, PAGE_DIR "/dom.js")
GOLDSMITH_EMBED(page_overview, PAGE_DIR "/overview.js")
GOLDSMITH_EMBED(page_queue, PAGE_DIR "/queue.js")
GOLDSMITH_EMBED(page_row, PAGE_DIR "/row.js")
GOLDSMITH_EMBED(page_source, PAGE_DIR "/source.js")

namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using httplib::Request;
using httplib::Response;

constexpr std::size_t kLargestRequest = std::size_t{1} << 20U;
constexpr auto kPauseThatCommits = 10min;

std::string new_token() {
  std::array<unsigned char, 16> bytes{};
  if (RAND_bytes(bytes.data(), bytes.size()) != 1)
    throw OutsideError("the system gives no random bytes");
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

// Another site can make a browser call loopback, or have its own name resolve to it. The port may
// differ, behind an SSH tunnel.
bool is_from_the_page(const Request& request, const std::string& prefix) {
  static const text::Regex kLoopback(R"(^(?:127\.0\.0\.1|localhost)(?::\d+)?$)");
  const std::string host = request.get_header_value("Host");
  return kLoopback.found_in(host) &&
         (!request.has_header("Origin") ||
          request.get_header_value("Origin") == "http://" + host) &&
         request.path.size() >= prefix.size() &&
         CRYPTO_memcmp(request.path.data(), prefix.data(), prefix.size()) == 0;
}

void send_file(const std::string& name, Response& response) {
  static const std::map<std::string, std::string_view> kFiles{{"", page_html()},
                                                              {"style.css", page_style()},
                                                              {"api.js", page_api()},
                                                              {"app.js", page_app()},
                                                              {"browse.js", page_browse()},
                                                              {"dom.js", page_dom()},
                                                              {"overview.js", page_overview()},
                                                              {"queue.js", page_queue()},
                                                              {"row.js", page_row()},
                                                              {"source.js", page_source()}};
  if (const auto file = kFiles.find(name); file != kFiles.end()) {
    response.set_content(std::string(file->second), name.empty() ? "text/html; charset=utf-8"
                                                    : name.ends_with(".css") ? "text/css"
                                                                             : "text/javascript");
  } else {
    response.status = 404;
  }
}

void send_answer(const std::function<Json()>& work, Response& response) {
  Json reply;
  try {
    reply = work();
  } catch (const std::exception& error) {
    response.status = dynamic_cast<const dataset::RowChanged*>(&error) != nullptr ? 409
                      : dynamic_cast<const InputError*>(&error) != nullptr        ? 400
                                                                                  : 500;
    reply = {{"error", error.what()}};
  }
  // The charset also keeps the library from spending time on compression.
  response.set_content(reply.dump(-1, ' ', false, Json::error_handler_t::replace),
                       "application/json; charset=utf-8");
}

}  // namespace

void serve_review(dataset::Sitting& sitting, int port,
                  const std::function<void(const std::string&)>& announce) {
  sigset_t endings;
  sigemptyset(&endings);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&endings, signal);
  pthread_sigmask(SIG_BLOCK, &endings, nullptr);

  const std::string prefix = "/" + new_token() + "/";
  std::mutex turn;
  Clock::time_point last_request = Clock::now();
  httplib::Server server;
  // The library's default would share the port with whoever else asks for it.
  server.set_socket_options([](int socket) {
    const int yes = 1;
    ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  server.set_tcp_nodelay(true).set_payload_max_length(kLargestRequest).set_keep_alive_timeout(1);
  server.set_default_headers(
      {{"Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src "
        "data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
       {"Cache-Control", "no-store"},
       {"Referrer-Policy", "same-origin"},
       {"X-Content-Type-Options", "nosniff"}});
  server.set_pre_routing_handler([&](const Request& request, Response& response) {
    if (is_from_the_page(request, prefix)) return httplib::Server::HandlerResponse::Unhandled;
    response.status = 403;
    response.set_header("Connection", "close");
    response.set_content("Open the whole address that 'goldsmith review' printed.\n", "text/plain");
    return httplib::Server::HandlerResponse::Handled;
  });
  server.Get(prefix + R"(([\w.]{0,40}))", [](const Request& request, Response& response) {
    send_file(request.matches[1], response);
  });
  server.Post(prefix + R"(api/(\w{1,40}))", [&](const Request& request, Response& response) {
    const std::scoped_lock lock(turn);
    last_request = Clock::now();
    send_answer([&] { return answer(sitting, request.matches[1], parse_json(request.body)); },
                response);
  });

  const int bound = port == 0                                ? server.bind_to_any_port("127.0.0.1")
                    : server.bind_to_port("127.0.0.1", port) ? port
                                                             : -1;
  if (bound < 0)
    throw OutsideError("cannot listen on port {}. Choose another with --port, or leave it out.",
                       port);
  announce(fmt::format("http://127.0.0.1:{}{}", bound, prefix));
  {
    const std::jthread listener([&] { server.listen_after_bind(); });
    while (!server.is_running()) std::this_thread::sleep_for(1ms);
    for (const timespec tick{.tv_sec = 30}; sigtimedwait(&endings, nullptr, &tick) < 0;) {
      const std::scoped_lock lock(turn);
      Response unheard;  // What fails now is tried again, and at the end.
      if (Clock::now() - last_request > kPauseThatCommits)
        send_answer([&] { return answer(sitting, "commit", Json::object()); }, unheard);
    }
    server.stop();
  }
  sitting.commit();
}

}  // namespace goldsmith::cli
