#include "io/maps/tiled/parse/unpack.hpp"

#include <fmt/format.h>
#include <zlib.h>
#ifndef VELD_NO_ZSTD
#include <zstd.h>
#include <zstd_errors.h>
#endif

#include <new>

#include "expr/spelling.hpp"
#include "veld/tools/files.hpp"

namespace veld::maps::tiled {
namespace {

constexpr std::string_view base64_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// What came of filling a buffer.
struct Unpacked {
  std::size_t size = 0;
  std::string damage{};    // in the library's words; empty if there is none
  std::size_t unread = 0;  // bytes after the end of the stream
};

Unpacked from_zlib_or_gzip(std::string& packed, std::string& bytes) {
  constexpr int either_header = 32;
  z_stream stream{};
  int status = inflateInit2(&stream, MAX_WBITS + either_header);
  if (status == Z_OK) {
    stream.next_in = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_out = static_cast<uInt>(bytes.size());
    status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
  }
  if (status == Z_MEM_ERROR) throw std::bad_alloc();
  if (status == Z_STREAM_END) {
    return {.size = bytes.size() - stream.avail_out, .unread = stream.avail_in};
  }
  if (status != Z_BUF_ERROR) return {.damage = stream.msg != nullptr ? stream.msg : zError(status)};
  return stream.avail_out == 0 ? Unpacked{bytes.size()} : Unpacked{.damage = "it ends too soon"};
}

#ifdef VELD_NO_ZSTD
Unpacked from_zstd(const std::string& /*packed*/, std::string& /*bytes*/) {
  throw Error("this Veld was built without zstd; have Tiled pack the map's layers with zlib");
}
#else
Unpacked from_zstd(const std::string& packed, std::string& bytes) {
  const std::size_t size =
      ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
  if (ZSTD_isError(size) == 0) return {size};
  if (ZSTD_getErrorCode(size) == ZSTD_error_memory_allocation) throw std::bad_alloc();
  if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return {bytes.size()};
  return {.damage = ZSTD_getErrorName(size)};
}
#endif

}  // namespace

std::string from_base64(const Value& text) {
  std::string bytes;
  unsigned bits = 0;
  unsigned held = 0;
  for (std::size_t i = 0; i < text.text.size(); ++i) {
    const char c = text.text[i];
    const std::size_t digit = base64_digits.find(c);
    if (digit == std::string_view::npos) {
      if (c == '=' || c == ' ' || c == '\t' || c == '\r' || c == '\n') continue;
      throw_at({text.place.source, text.place.offset + i, 1},
               R"(the layer is damaged: base64 has only letters, digits, "+", "/" and "=")");
    }
    bits = bits << 6U | static_cast<unsigned>(digit);
    held += 6;
    if (held >= 8) {
      held -= 8;
      bytes += static_cast<char>(bits >> held & 0xFFU);
    }
  }
  return bytes;
}

std::string decompress(std::string packed, const Value& method, std::size_t most,
                       const Place& place, Report& report) {
  if (method.empty()) return packed;
  if (method.text != "zlib" && method.text != "gzip" && method.text != "zstd") {
    throw_at(method.place, fmt::format("cannot read the compression {}, only zlib, gzip and zstd",
                                       in_quotes(method.text)));
  }
  std::string bytes(most + 1, '\0');
  const auto [size, damage, unread] =
      method.text == "zstd" ? from_zstd(packed, bytes) : from_zlib_or_gzip(packed, bytes);
  if (!damage.empty()) {
    throw_at(place,
             fmt::format("the layer's {} data is damaged or cut off ({}); save it again in Tiled",
                         method.text, damage));
  }
  if (unread > 0) {
    report.warn(place, fmt::format("what follows the end of the layer's {} data is left out; save "
                                   "it again in Tiled",
                                   method.text));
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace veld::maps::tiled
