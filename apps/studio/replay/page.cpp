#include "replay/page.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <new>

#include "replay/page_files.hpp"

namespace veld::studio {
namespace {

constexpr std::string_view replay_html = R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:; connect-src data: blob:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Veld replay</title>
<style>{}</style>
</head>
<body>
<script type="application/json" id="replay">{}</script>
<script type="text/plain" id="frames">{}</script>
<script>{}</script>
</body>
</html>
)";

std::string gzipped(std::string bytes) {
  constexpr int gzip_window = MAX_WBITS + 16;
  z_stream stream{};
  if (deflateInit2(&stream, 3, Z_DEFLATED, gzip_window, 8, Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
  std::string packed(deflateBound(&stream, static_cast<uLong>(bytes.size())), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);  // which cannot fail with that much room
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

std::string in_base64(std::string_view bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view three = bytes.substr(at, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < three.size(); ++i) {
      bits |= std::uint32_t{static_cast<unsigned char>(three[i])} << (16 - 8 * i);
    }
    for (std::size_t i = 0; i < 4; ++i) {
      text += i <= three.size() ? digits[bits >> (18 - 6 * i) & 63U] : '=';
    }
  }
  return text;
}

/// With no "<" in it, no name can end its element.
std::string inert(const Json& json) {
  std::string text;
  for (const char letter : json_line(json)) {
    letter == '<' ? text.append("\\u003c") : text.append(1, letter);
  }
  return text;
}

FrameRecorder::Limits replay_limits(const World& world) {
  constexpr float frames_a_second = 30;
  return {
      .agents = 4000,
      .bytes = std::size_t{24} << 20U,
      .least_stride = static_cast<std::uint64_t>(std::max(world.rate() / frames_a_second, 1.0F))};
}

}  // namespace

ReplayPage::ReplayPage(const World& world, std::string_view title)
    : recorder_(world, title, replay_limits(world)) {}

void ReplayPage::observe(const World& world) {
  recorder_.observe(world);
  if (series_.wants(world.steps())) series_.sample(world);
}

std::string ReplayPage::finish(const World& world) {
  const std::string frames = in_base64(gzipped(recorder_.finish(world)));
  const Json rest = {{"scene", recorder_.scene()},
                     {"series", series_.json(world)},
                     {"one_in", recorder_.one_in()}};
  return fmt::format(replay_html, page_file("replay.css", bundled_replay_file), inert(rest), frames,
                     page_file("replay.js", bundled_replay_file));
}

}  // namespace veld::studio
