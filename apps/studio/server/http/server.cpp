#include "http/server.hpp"

#include <fmt/format.h>
#include <httplib.h>

#include <algorithm>
#include <utility>

#include "files/secret.hpp"
#include "http/guard.hpp"
#include "http/page.hpp"
#include "veld/error.hpp"

namespace veld::studio {
namespace {

constexpr const char* loopback = "127.0.0.1";

/// From a provider, as the library would spend longer compressing a body than sending it.
void send(Reply reply, httplib::Response& response) {
  response.status = reply.status;
  const std::size_t length = reply.head.size() + reply.body.size();
  if (length == 0) return;
  const auto kept = std::make_shared<const Reply>(std::move(reply));
  response.set_content_provider(
      length, kept->type, [kept](std::size_t offset, std::size_t most, httplib::DataSink& sink) {
        const bool in_head = offset < kept->head.size();
        const std::string_view part = in_head ? kept->head : kept->body;
        const std::size_t start = in_head ? offset : offset - kept->head.size();
        return start < part.size() &&
               sink.write(part.data() + start, std::min(most, part.size() - start));
      });
}

void refuse(const Reply& reply, httplib::Response& response) {
  response.status = reply.status;
  response.set_content(reply.body, reply.type);
}

/// The library's own choice would let a second studio share the port.
void set_exclusive(socket_t socket) {
#ifdef _WIN32
  constexpr int option = SO_EXCLUSIVEADDRUSE;
#else
  constexpr int option = SO_REUSEADDR;
#endif
  const int on = 1;
  setsockopt(socket, SOL_SOCKET, option, reinterpret_cast<const char*>(&on), sizeof(on));
}

}  // namespace

HttpServer::HttpServer(int port, Handler handler)
    : port_(port),
      handler_(std::move(handler)),
      token_(make_secret()),
      nonce_(make_secret()),
      server_(std::make_unique<httplib::Server>()) {
  configure();
  bind();
  listener_ = std::thread([this] { server_->listen_after_bind(); });
  while (!server_->is_running()) std::this_thread::yield();  // or `stop` would do nothing
}

HttpServer::~HttpServer() {
  server_->stop();
  listener_.join();
}

std::string HttpServer::address() const {
  return fmt::format("http://{}:{}/#token={}", loopback, port_, token_);
}

void HttpServer::bind() {
  constexpr int last_port = 65535;
  if (port_ < 0 || port_ > last_port) throw Error(fmt::format("there is no port {}", port_));
  if (port_ == 0) {
    port_ = server_->bind_to_any_port(loopback);
    if (port_ < 0) throw Error(fmt::format("cannot listen on {}", loopback));
  } else if (!server_->bind_to_port(loopback, port_)) {
    throw Error(fmt::format(
        "cannot listen on port {}: it is taken or not allowed; choose another, or 0 for a free one",
        port_));
  }
}

void HttpServer::configure() {
  using Outcome = httplib::Server::HandlerResponse;
  httplib::Server& server = *server_;
  server.new_task_queue = [] { return new httplib::ThreadPool(16); };  // a tab takes up to 6
  server.set_socket_options(set_exclusive).set_tcp_nodelay(true);
  server.set_payload_max_length(max_request_bytes);
  server.set_keep_alive_max_count(1000).set_keep_alive_timeout(1);  // closing waits as long
  server.set_default_headers(
      {{"Content-Security-Policy",
        fmt::format("default-src 'none'; script-src 'self'; style-src 'self' 'nonce-{}'; "
                    "connect-src 'self'; img-src 'self' data: blob:; base-uri 'none'; "
                    "form-action 'none'; frame-ancestors 'none'",
                    nonce_)},
       {"X-Content-Type-Options", "nosniff"},
       {"Cross-Origin-Resource-Policy", "same-origin"},
       {"Referrer-Policy", "same-origin"},
       {"Cache-Control", "no-store"}});

  server.set_pre_routing_handler([this](const httplib::Request& in, httplib::Response& out) {
    const std::optional<Reply> refused = guard(in, port_, token_);
    if (!refused) return Outcome::Unhandled;
    refuse(*refused, out);
    out.set_header("Connection", "close");  // its body is left unread
    return Outcome::Handled;
  });
  server.set_error_handler([](const httplib::Request&, httplib::Response& out) {
    if (out.status != 413) return;
    refuse(refusal(413, fmt::format("a request has at most {} MiB, as application/json",
                                    max_request_bytes >> 20U)),
           out);
  });

  const auto api = [this](const httplib::Request& in, httplib::Response& out) {
    const std::string route = in.matches[1];
    send(handler_({in.method == "POST", route, {in.params.begin(), in.params.end()}, in.body}),
         out);
  };
  const std::string api_routes = "/api/([a-z]{1,20})";
  server.Get(api_routes, api).Post(api_routes, api);
  server.Get("/([a-z.]{0,20})", [this](const httplib::Request& in, httplib::Response& out) {
    send(page_reply(in.matches[1].str(), nonce_), out);
  });
}

}  // namespace veld::studio
