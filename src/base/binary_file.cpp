#include "base/binary_file.hpp"

#include "base/digest.hpp"
#include "veld/error.hpp"

namespace veld {
namespace {

constexpr std::size_t checksum_bytes = 8;

/// Each step of a `Digest` can be undone, so a change within one word always shows.
std::uint64_t checksum_of(std::span<const std::byte> bytes) {
  Digest digest(bytes.size());
  for (std::size_t at = 0; at < bytes.size(); at += sizeof(std::uint64_t)) {
    std::uint64_t word = 0;
    std::memcpy(&word, &bytes[at], std::min(sizeof word, bytes.size() - at));
    digest.add(word);
  }
  return digest.value();
}

void check_kind(const FileFormat& kind, std::span<const std::byte> bytes) {
  const std::string noun(kind.noun);
  if (bytes.empty()) throw Error("it is empty, and so is no " + noun + "; use an earlier copy");
  const std::string_view start(reinterpret_cast<const char*>(bytes.data()),
                               std::min(bytes.size(), kind.magic.size()));
  if (kind.magic.starts_with(start)) return;
  throw Error(start.starts_with("VELD") ? "it is a file of Veld's, but not a " + noun
                                        : "it is not a " + noun + " that Veld wrote");
}

[[noreturn]] void refuse_cut(std::size_t bytes) {
  throw Error("it is cut off after " + std::to_string(bytes) + " bytes; use an earlier copy");
}

}  // namespace

FileHeader peek_header(const FileFormat& kind, std::span<const std::byte> start) {
  if (start.size() < file_header_bytes ||
      std::memcmp(start.data(), kind.magic.data(), kind.magic.size()) != 0)
    return {};
  FileHeader header;
  Archive(start.subspan(kind.magic.size()), Archive::Origin::foreign)(header.version,
                                                                      header.file_bytes);
  header.file_bytes += file_header_bytes + checksum_bytes;
  return header;
}

Bytes wrap_file(const FileFormat& kind, std::span<const std::byte> content) {
  Bytes bytes;
  bytes.reserve(file_header_bytes + content.size() + checksum_bytes);
  for (const char letter : kind.magic) bytes.push_back(static_cast<std::byte>(letter));
  std::uint32_t version = kind.version;
  std::uint64_t length = content.size();
  Archive archive(bytes);
  archive(version, length);
  bytes.insert(bytes.end(), content.begin(), content.end());
  std::uint64_t checksum = checksum_of(bytes);
  archive(checksum);
  return bytes;
}

FileContent unwrap_file(const FileFormat& kind, std::span<const std::byte> bytes) {
  check_kind(kind, bytes);
  if (bytes.size() < file_header_bytes + checksum_bytes) refuse_cut(bytes.size());
  std::uint32_t version = 0;
  std::uint64_t length = 0;
  std::uint64_t checksum = 0;
  Archive(bytes.subspan(kind.magic.size()), Archive::Origin::foreign)(version, length);
  Archive(bytes.last(checksum_bytes), Archive::Origin::foreign)(checksum);
  const std::span<const std::byte> checked = bytes.first(bytes.size() - checksum_bytes);
  const std::span<const std::byte> content = checked.subspan(file_header_bytes);
  if (content.size() < length) refuse_cut(bytes.size());
  if (content.size() > length || checksum != checksum_of(checked) || version == 0) {
    throw Error("it is damaged, as its checksum is wrong; use an earlier copy");
  }
  if (version > kind.version) {
    throw Error("it is of version " + std::to_string(version) + ", and this Veld reads up to " +
                std::to_string(kind.version) + "; use a newer Veld");
  }
  return {content, version};
}

}  // namespace veld
