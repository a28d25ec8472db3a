#include "io/meshes/gltf/document.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <nlohmann/json.hpp>

#include "expr/spelling.hpp"
#include "io/files/reading.hpp"
#include "io/maps/tiled/parse/unpack.hpp"
#include "io/meshes/formats.hpp"
#include "io/meshes/gltf/compression.hpp"

namespace veld::meshes::gltf {
namespace {

constexpr std::ptrdiff_t most_json_values = 20'000'000;

bool is_supported(std::string_view extension) {
  const Words read = split_words(
      "KHR_draco_mesh_compression EXT_meshopt_compression KHR_meshopt_compression "
      "KHR_mesh_quantization EXT_mesh_gpu_instancing");
  // These change how a level looks or plays, and leave its triangles where they are.
  const Words harmless_starts = split_words(
      "KHR_materials_ EXT_materials_ KHR_texture_ EXT_texture_ MSFT_texture_ MSFT_packing_ "
      "KHR_lights_ EXT_lights_ KHR_techniques_ KHR_animation_ KHR_audio KHR_xmp "
      "KHR_node_visibility KHR_node_selectability KHR_node_hoverability KHR_interactivity");
  return std::ranges::find(read, extension) != read.end() ||
         std::ranges::any_of(harmless_starts,
                             [&](std::string_view start) { return extension.starts_with(start); });
}

std::string percent_decoded(std::string_view uri) {
  std::string text;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    unsigned char byte = 0;
    const char* const digits = uri.data() + i + 1;
    const bool escape = uri[i] == '%' && i + 2 < uri.size() &&
                        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2 &&
                        byte != 0;
    text += escape ? static_cast<char>(byte) : uri[i];
    if (escape) i += 2;
  }
  return text;
}

std::string embedded_bytes(const Property& uri) {
  const std::string_view text = uri.text();
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) uri.refuse("has no data; is it cut off?");
  std::string data = percent_decoded(text.substr(comma + 1));
  if (!lower_case(text.substr(0, comma)).ends_with(";base64")) uri.refuse("is not in base64");
  try {
    return maps::tiled::from_base64(Value(std::move(data), {}));
  } catch (const Error&) {
    uri.refuse("is damaged: it has a character that base64 lacks");
  }
}

}  // namespace

Document::Document(std::string_view bytes, std::filesystem::path file)
    : file_(std::move(file)),
      file_bytes_left_(max_level_bytes - std::min(bytes.size(), max_level_bytes)) {
  parse(is_glb(bytes) ? split_glb(bytes) : bytes);
}

Document::~Document() = default;

void Document::refuse(const std::string& cause) const {
  throw Error(path_text(file_) + ": " + cause);
}

std::string_view Document::split_glb(std::string_view bytes) {
  const auto word = [&](std::size_t offset) {
    std::uint32_t number = 0;
    std::memcpy(&number, bytes.data() + offset, sizeof number);
    return std::size_t{number};
  };
  if (bytes.size() < 20 || word(8) > bytes.size()) refuse("the file is cut off");
  if (word(4) != 2) {
    refuse("it is version " + std::to_string(word(4)) + " of GLB; export it as glTF 2.0");
  }
  std::optional<std::string_view> json;
  for (std::size_t chunk = 12; chunk < word(8); chunk += 8 + word(chunk)) {
    if (chunk + 8 > word(8) || word(chunk) > word(8) - chunk - 8) {
      refuse("a chunk runs past the end, so the file is damaged");
    }
    const std::string_view type = bytes.substr(chunk + 4, 4);
    const std::string_view content = bytes.substr(chunk + 8, word(chunk));
    if (type == "JSON" && !json) json = content;
    if (type.starts_with("BIN") && !binary_chunk_) binary_chunk_ = content;
  }
  if (!json) refuse("it has no chunk of JSON, so the file is damaged");
  return *json;
}

void Document::parse(std::string_view text) {
  const auto starts_value = [](char c) { return c == ',' || c == '[' || c == '{'; };
  if (std::ranges::count_if(text, starts_value) > most_json_values) {
    refuse("its JSON has more than " + std::to_string(most_json_values) + " values");
  }
  try {
    json_ = std::make_unique<nlohmann::json>(nlohmann::json::parse(text));
  } catch (const nlohmann::json::parse_error& error) {
    if (error.byte > text.size()) refuse("its JSON ends too soon, so the file may be cut off");
    std::string_view cause = error.what();
    cause = cause.substr(0, cause.find("; last read"));
    refuse("its JSON has a " + std::string(cause.substr(cause.find("] ") + 2)));
  } catch (const nlohmann::json::out_of_range&) {
    refuse("its JSON has a number that is too large");
  }
  if (!json_->is_object()) refuse("its JSON is not an object, so it is not glTF");
}

void Document::check_support() const {
  // Version 1 keeps its nodes by name, and need not give its version.
  const auto nodes = json_->find("nodes");
  if (nodes != json_->end() && nodes->is_object() && json_->contains("scenes")) {
    throw Error("it is version 1 of glTF; export it as glTF 2.0");
  }
  const Property asset = root()["asset"];
  if (!asset) throw Error(R"(it is JSON, but not glTF: it has no "asset")");
  const std::string_view version = asset["version"].text();
  const std::string_view least = asset["minVersion"].text("2.0");
  if (version.substr(0, version.find('.')) != "2" || least != "2.0") {
    throw Error("it is version " + in_quotes(least == "2.0" ? version : least) +
                " of glTF; export it as glTF 2.0");
  }
  const Property required = root()["extensionsRequired"];
  if (required.size() > 1000) required.refuse("has more than 1000 names");
  for (std::size_t i = 0; i < required.size(); ++i) {
    if (is_supported(required.at(i).text())) continue;
    throw Error("it requires the extension " + in_quotes(required.at(i).text()) +
                ", which Veld does not read; export it without that");
  }
}

bool Document::requires_extension(std::string_view name) const {
  const Property required = root()["extensionsRequired"];
  for (std::size_t i = 0; i < required.size(); ++i) {
    if (required.at(i).text() == name) return true;
  }
  return false;
}

Property Document::item(std::string_view array, const Property& index) const {
  const std::size_t number = index.whole();
  Property found = root()[array].at(number);
  if (!found) {
    index.refuse("is " + std::to_string(number) + ", but there is no " + std::string(array) + '[' +
                 std::to_string(number) + ']');
  }
  return found;
}

void Document::reserve(std::size_t count, std::size_t bytes_each) {
  if (bytes_each != 0 && count > memory_left_ / bytes_each) {
    throw Error("it expands to more than " + std::to_string(max_level_bytes >> 20U) +
                " MiB, the limit for a level");
  }
  memory_left_ -= count * bytes_each;
}

std::string Document::read_uri(const Property& uri) {
  const std::string_view text = uri.text();
  if (lower_case(text.substr(0, 5)) == "data:") return embedded_bytes(uri);
  if (text.find("://") != std::string_view::npos) {
    uri.refuse("is an address, and Veld fetches nothing; put that file beside the level");
  }
  std::string name = percent_decoded(text);
  std::ranges::replace(name, '\\', '/');
  const std::filesystem::path path = file_.parent_path() / path_from(name);
  const SizeLimit limit{file_bytes_left_, "the rest of a level"};
  if (!is_missing(path, {}, limit) && !is_readable(path, limit)) {
    uri.refuse("names " + in_quotes(name) + ", which is not a plain file");
  }
  std::string bytes = read_file(path, {}, limit);
  refuse_lfs_pointer(bytes, path);
  file_bytes_left_ -= std::min(bytes.size(), file_bytes_left_);
  return bytes;
}

std::string_view Document::buffer(const Property& index) {
  const Property given = item("buffers", index);
  const Property uri = given["uri"];
  std::string_view bytes;
  if (uri.text("").empty()) {
    if (index.whole() != 0 || !binary_chunk_) uri.refuse("is missing");
    bytes = *binary_chunk_;
  } else {
    if (!buffers_.contains(index.whole())) buffers_.emplace(index.whole(), read_uri(uri));
    bytes = buffers_.at(index.whole());
  }
  const std::size_t length = given["byteLength"].whole();
  if (bytes.size() < length) {
    given.refuse("has " + std::to_string(bytes.size()) + " of its " + std::to_string(length) +
                 " bytes, so " + (uri ? in_quotes(uri.text()) : "the file") + " may be cut off");
  }
  return bytes.substr(0, length);
}

std::string_view Document::range(const Property& object) {
  const std::string_view bytes = buffer(object["buffer"]);
  const std::size_t offset = object["byteOffset"].whole(0);
  const std::size_t length = object["byteLength"].whole();
  if (offset > bytes.size() || length > bytes.size() - offset) {
    object.refuse("runs past the end of its buffer, so the file is damaged or cut off");
  }
  return bytes.substr(offset, length);
}

std::string_view Document::view(const Property& index) {
  const Property given = item("bufferViews", index);
  const auto done = decompressed_views_.find(index.whole());
  if (done != decompressed_views_.end()) return done->second;
  for (const std::string_view name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
    const Property packed = given.extension(name);
    // Where it is optional, the view has plain bytes too. Older libraries lack the second codec.
    if (!packed || !((has_meshopt && name.starts_with("EXT")) || requires_extension(name)))
      continue;
    reserve(packed["count"].whole(), packed["byteStride"].whole());
    return decompressed_views_[index.whole()] = decode_meshopt(range(packed), packed);
  }
  return range(given);
}

}  // namespace veld::meshes::gltf
