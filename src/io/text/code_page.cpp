#include "io/text/encoding.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>

#ifdef _WIN32
#include <windows.h>
#elif defined(__EMSCRIPTEN__)
#include <emscripten.h>
#elif !defined(__ANDROID__) || __ANDROID_API__ >= 28
#include <iconv.h>
#define VELD_HAS_ICONV
#endif

#ifdef __EMSCRIPTEN__
// The browser has the tables, which iconv would add to every page's download. It decodes as
// a stream, since some versions of Node otherwise take Windows-1252 for Latin-1.
// clang-format off
EM_JS(int, veld_decode_text, (const char* label, int label_size, const char* bytes, int size, char* out, int room), {
  try {
    const name = new TextDecoder().decode(HEAPU8.slice(label, label + label_size));
    const decoder = new TextDecoder(name, {fatal: true, ignoreBOM: true});
    const text = decoder.decode(HEAPU8.slice(bytes, bytes + size), {stream: true}) + decoder.decode();
    return new TextEncoder().encodeInto(text, HEAPU8.subarray(out, out + room)).written;
  } catch (error) {
    return -1;
  }
})
// clang-format on
#endif

namespace veld {

struct CodePage {
  std::string_view names;  // the first is the one that browsers know
  const char* of_iconv;
  unsigned of_windows;
};

namespace {

/// As in browsers, a name stands for the wider set that Windows saves under it.
constexpr auto code_pages = std::to_array<CodePage>({
    {"utf-8 utf8", "UTF-8", 65001},
    {"utf-16le utf-16 utf16", "UTF-16LE", 1200},
    {"utf-16be", "UTF-16BE", 1201},
    {"windows-1252 cp1252 iso-8859-1 iso8859-1 iso_8859-1 latin1 latin-1", "CP1252", 1252},
    {"gbk gb2312 cp936 windows-936", "GBK", 936},
    {"gb18030", "GB18030", 54936},
    {"big5 cp950", "CP950", 950},
    {"shift_jis shift-jis sjis cp932 windows-31j", "CP932", 932},
    {"euc-jp", "EUC-JP", 20932},
    {"euc-kr cp949 ks_c_5601-1987", "CP949", 949},
    {"windows-1250 cp1250", "CP1250", 1250},
    {"windows-1251 cp1251", "CP1251", 1251},
    {"windows-1253 cp1253", "CP1253", 1253},
    {"windows-1254 cp1254 iso-8859-9", "CP1254", 1254},
    {"windows-1255 cp1255", "CP1255", 1255},
    {"windows-1256 cp1256", "CP1256", 1256},
    {"windows-1257 cp1257", "CP1257", 1257},
    {"windows-1258 cp1258", "CP1258", 1258},
    {"windows-874 cp874 tis-620", "CP874", 874},
    {"iso-8859-2 latin2", "ISO-8859-2", 28592},
    {"iso-8859-15 latin9", "ISO-8859-15", 28605},
    {"koi8-r", "KOI8-R", 20866},
    {"macintosh mac-roman macroman", "MACINTOSH", 10000},
});

constexpr const CodePage& utf8_page = code_pages[0];

std::string_view usual_name(const CodePage& page) {
  return page.names.substr(0, page.names.find(' '));
}

#ifdef _WIN32

/// UTF-16 is the system's own text, which its calls do not take as a code page.
bool is_wide(const CodePage& page) { return page.of_windows == 1200 || page.of_windows == 1201; }

std::wstring in_byte_order(std::wstring wide, const CodePage& page) {
  if (page.of_windows == 1201) std::ranges::transform(wide, wide.begin(), _byteswap_ushort);
  return wide;
}

/// Empty if it fails.
std::wstring widened(std::string_view bytes, const CodePage& page) {
  if (is_wide(page)) {
    std::wstring wide(bytes.size() % 2 == 0 ? bytes.size() / 2 : 0, 0);
    std::memcpy(wide.data(), bytes.data(), 2 * wide.size());
    return in_byte_order(wide, page);
  }
  std::wstring wide(bytes.size(), 0);
  const auto size = static_cast<int>(bytes.size());
  wide.resize(MultiByteToWideChar(page.of_windows, MB_ERR_INVALID_CHARS, bytes.data(), size,
                                  wide.data(), size));
  return wide;
}

std::string narrowed(const std::wstring& wide, const CodePage& page) {
  if (is_wide(page)) {
    return {reinterpret_cast<const char*>(in_byte_order(wide, page).data()), 2 * wide.size()};
  }
  std::string bytes(4 * wide.size(), 0);
  bytes.resize(WideCharToMultiByte(page.of_windows, 0, wide.data(), static_cast<int>(wide.size()),
                                   bytes.data(), static_cast<int>(bytes.size()), nullptr, nullptr));
  return bytes;
}

std::optional<std::string> converted(std::string_view given, const CodePage& from,
                                     const CodePage& to) {
  if (given.empty()) return "";
  const std::wstring wide = widened(given, from);
  std::string result = narrowed(wide, to);
  // Windows puts a look-alike in place of a character that the page lacks.
  return !wide.empty() && widened(result, to) == wide ? std::optional(result) : std::nullopt;
}

#elif defined(__EMSCRIPTEN__)

/// A browser writes nothing but UTF-8.
std::optional<std::string> converted(std::string_view given, const CodePage& from,
                                     const CodePage& to) {
  if (&to != &utf8_page) return std::nullopt;
  const std::string_view label = usual_name(from);
  std::string result(3 * given.size(), 0);
  const int size = veld_decode_text(label.data(), static_cast<int>(label.size()), given.data(),
                                    static_cast<int>(given.size()), result.data(),
                                    static_cast<int>(result.size()));
  if (size < 0) return std::nullopt;
  result.resize(static_cast<std::size_t>(size));
  return result;
}

#elif defined(VELD_HAS_ICONV)

std::optional<std::string> converted(std::string_view given, const CodePage& from,
                                     const CodePage& to) {
  std::string result(3 * given.size(), 0);
  iconv_t converter = iconv_open(to.of_iconv, from.of_iconv);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  char* next = const_cast<char*>(given.data());  // NOLINT(*-const-cast): it is only read
  char* end = result.data();
  std::size_t unread = given.size();
  std::size_t room = result.size();
  // The second call gives a last letter that was held back for an accent.
  const bool exact = iconv(converter, &next, &unread, &end, &room) == 0 &&
                     iconv(converter, nullptr, nullptr, &end, &room) == 0;
  iconv_close(converter);
  if (!exact) return std::nullopt;
  result.resize(result.size() - room);
  return result;
}

#else

std::optional<std::string> converted(std::string_view, const CodePage&, const CodePage&) {
  return std::nullopt;
}

#endif

}  // namespace

const CodePage* find_code_page(std::string_view name) {
  const std::string lower = lower_case(name);
  for (const CodePage& page : code_pages) {
    const Words names = split_words(page.names);
    if (std::ranges::find(names, lower) != names.end()) return &page;
  }
  return nullptr;
}

Words code_page_names() {
  Words names;
  for (const CodePage& page : code_pages) names.push_back(usual_name(page));
  return names;
}

std::optional<std::string> from_code_page(const CodePage& page, std::string_view bytes) {
  return converted(bytes, page, utf8_page);
}

std::optional<std::string> to_code_page(const CodePage& page, std::string_view text) {
  return converted(text, utf8_page, page);
}

}  // namespace veld
