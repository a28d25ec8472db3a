#include "io/text/encoding.hpp"

#include "expr/number.hpp"
#include "io/support.hpp"

namespace veld::test {
namespace {

std::string note_in(std::string_view bytes) {
  return parse_scene(bytes).species.at(0).look.at(0).value.text;
}

std::string with_note(std::string_view note) {
  return in_species("<look note='" + std::string(note) + "'/>");
}

std::string declaring(std::string_view charset) {
  return "<?xml version='1.0' encoding='" + std::string(charset) + "'?>";
}

TEST(Encoding, Utf8IsReadWithOrWithoutAMarkUnderAnyUnicodeLabel) {
  for (const std::string& head : {std::string(), std::string("\xEF\xBB\xBF"), declaring("UTF-8"),
                                  declaring("utf-16"), "\n " + declaring("US-ASCII")}) {
    EXPECT_EQ(note_in(head + with_note("é虎🐅")), "é虎🐅");
  }
}

TEST(Encoding, Utf16IsReadInEitherOrderWithOrWithoutAMark) {
  const std::u16string text = u"<scene><species name='a'><look n='é虎🐅'/></species></scene>";
  for (const bool little_endian : {true, false}) {
    for (const std::string& bytes :
         {utf16(text, little_endian), utf16(u"\uFEFF" + text, little_endian)}) {
      EXPECT_EQ(note_in(bytes), "é虎🐅");
      Report report;
      const Decoded decoded = decode(bytes, "", report);
      EXPECT_EQ(encode(decoded.source->text, decoded.encoding), bytes);
    }
  }
}

TEST(Encoding, DeclaredLatin1IsReadWithNoWarning) {
  for (const char* charset : {"ISO-8859-1", "windows-1252"}) {
    const std::string bytes = declaring(charset) + with_note("\x80\xE9\x93");
    EXPECT_EQ(note_in(bytes), "€é“");
    EXPECT_THAT(warnings_in(bytes), IsEmpty());
  }
}

std::string saved_again(std::string_view bytes, Comments plain = Comments::none) {
  Report report;
  const Decoded decoded = decode(bytes, "a", report, plain);
  EXPECT_EQ(utf8_length(decoded.source->text), decoded.source->text.size());
  return encode(decoded.source->text, decoded.encoding);
}

TEST(Encoding, UndeclaredBytesAreRefusedWithTheirLineAndTheFix) {
  for (const std::string head : {"", "\xEF\xBB\xBF", "<?xml version='1.0' encoding='UTF-8'?>"}) {
    for (const char* note : {"caf\xE9", "caf\xC0\xCF\xBB\xA2"}) {
      EXPECT_THAT(errors_in(head + with_note(note)),
                  ElementsAre(at("2:16", "`veld convert --encoding NAME scene`")));
    }
  }
}

TEST(Encoding, ANameInTheFixStaysOneArgument) {
#ifdef _WIN32
  const std::string quoted = R"(NAME "./-it's $a")";
#else
  const std::string quoted = R"(NAME './-it'\''s $a')";
#endif
  EXPECT_THAT([] { return parse_scene("\xE9", "-it's $a"); }, fails_with(quoted));
}

TEST(Encoding, AnyByteMayBeInACommentAndIsSavedAgain) {
  std::string all = "\xEE\xBE\x80";  // the character that stands for the byte 0x80
  for (int byte = 0x80; byte < 0x100; ++byte) all += static_cast<char>(byte);
  all += " \xBB";
  for (const std::string& head : {std::string(), std::string("\xEF\xBB\xBF")}) {
    const std::string file = head + "<!--" + all + "-->" + with_note("é虎") + "<!--\r\n\xE9-->";
    EXPECT_EQ(note_in(file), "é虎");
    EXPECT_THAT(warnings_in(file), IsEmpty());
    EXPECT_EQ(saved_again(file), file);
  }
  for (const char* charset : {"ISO-8859-1", "GBK", "no-such-set"}) {
    const std::string file = declaring(charset) + "<!--" + all + "-->" + with_note("plain");
    EXPECT_EQ(note_in(file), "plain");
    EXPECT_EQ(saved_again(file), file);
  }
  const std::string obj = "# " + all + "\ro Box #1\nv 0 0 0 #\xE9\n\t#\xE9";
  EXPECT_EQ(saved_again(obj, Comments::obj), obj);
}

TEST(Encoding, WhatOnlyLooksLikeACommentIsNone) {
  for (const char* file :
       {"<a b='<!-- \xE9 -->'/>", "<a b=\"'>\" c='<!--'>\xE9<b c='-->'/></a>",
        "<a><![CDATA[ > <!-- \xE9 --> ]]></a>", "<!-- a -->\xE9<!-- b -->", "usemtl Material #\xE9",
        "o #\xE9", "g a#\xE9", "# a\r\xE9", "{\"name\": \"a #\xE9\"}"}) {
    EXPECT_THAT([&] { return saved_again(file, Comments::obj); }, fails_with("not UTF-8")) << file;
  }
  EXPECT_THAT([] { return saved_again("##\n#\xE9"); }, fails_with("a:2:2: this is not UTF-8"));
}

TEST(Encoding, ADeclaredCodePageIsReadAndSavedAgain) {
  // The second byte of 表 in Shift JIS is a backslash.
  for (const auto& [charset, bytes, text] : {std::tuple{"GBK", "\xBB\xA2", "虎"},
                                             {"GB2312", "\xBB\xA2", "虎"},
                                             {"Shift_JIS", "\x95\x5C", "表"},
                                             {"windows-1251", "\xE2\xEE\xEB\xEA", "волк"}}) {
    const std::string file = declaring(charset) + with_note(bytes);
    EXPECT_EQ(note_in(file), text);
    EXPECT_THAT(warnings_in(file), IsEmpty());
    Report report;
    const Decoded decoded = decode(file, "", report);
    EXPECT_EQ(encode(decoded.source->text + "🐅", decoded.encoding), file + "&#128005;");
  }
}

TEST(Encoding, ACodePageThatDoesNotFitTheBytesIsTold) {
  EXPECT_THAT(errors_in(declaring("GBK") + with_note("虎")),
              ElementsAre(at("2:13", "not \"GBK\", as declared")));
  EXPECT_THAT(errors_in(declaring("GBK") + with_note("\xBB\xA2\n\xBB")),
              ElementsAre(at("3:1", "not \"GBK\"")));
  for (const char* charset : {"GBK", "ISO-8859-1"}) {
    EXPECT_THAT(warnings_in(declaring(charset) + with_note("é")),
                ElementsAre(HasSubstr("may be UTF-8")));
  }
}

TEST(Encoding, AnotherEncodingIsRefusedOnlyWhereItMatters) {
  EXPECT_EQ(note_in(declaring("VISCII") + with_note("plain")), "plain");
  EXPECT_THAT(errors_in(declaring("VISCII") + with_note("\xBB\xA2")),
              ElementsAre(at("2:13", "cannot read the encoding \"VISCII\"")));
}

TEST(Encoding, TheSystemConvertsEveryEncodingThatIsListed) {
  for (const std::string_view name : code_page_names()) {
#ifdef _WIN32
    if (name == "gb18030") continue;  // which Wine lacks
#endif
    const CodePage& page = *find_code_page(name);
    EXPECT_EQ(from_code_page(page, to_code_page(page, "a<").value_or("")), "a<") << name;
  }
}

TEST(Encoding, ConvertingChangesOnlyTheLettersAndTheDeclarationAndOnlyOnce) {
  const CodePage& gbk = *find_code_page("GBK");
  const std::string clean = declaring("UTF-8") + "\r\n<!--虎-->\r<a/>";
  for (const char* declared : {"UTF-8", "GBK", "ISO-8859-1"}) {
    EXPECT_EQ(as_utf8(declaring(declared) + "\r\n<!--\xBB\xA2-->\r<a/>", "a", gbk), clean);
  }
  EXPECT_EQ(as_utf8(clean, "a", gbk), clean);
  EXPECT_EQ(as_utf8(clean, "a", gbk, true), clean);
  EXPECT_EQ(as_utf8("\xC3\xA8", "a", gbk, true), "猫");
  // These bytes are "è" in UTF-8.
  EXPECT_EQ(as_utf8(declaring("gbk") + "\xC3\xA8", "a", gbk), declaring("UTF-8") + "猫");
  EXPECT_EQ(as_utf8(utf16(u"\uFEFF#虎"), "a", gbk), "#虎");
  EXPECT_EQ(as_utf8(utf16(u"#虎", false), "a", *find_code_page("utf-16be")), "#虎");
  EXPECT_THAT([&] { return as_utf8("\xBB\xA2\n.\xBB", "a", gbk); }, fails_with("a:2:2: "));
  EXPECT_THAT([] { return as_utf8("\xF4\x90\x80\x80", "a", *find_code_page("utf-8")); },
              fails_with("not in that encoding"));
}

TEST(Numbers, AreReadAsPeopleWriteThem) {
  for (const char* text : {"1.5", " +1.5f ", "15e-1F", "\t1.50\r"})
    EXPECT_EQ(to_number<float>(text), 1.5F);
  for (const char* text :
       {"", "+", "f", "1,5", "+-1", "1.5ff", "1 5", "inf", "nan", "1e99", "0x1"}) {
    EXPECT_EQ(to_number<float>(text), std::nullopt) << text;
  }
  EXPECT_EQ(to_number<int>("+3"), 3);
  EXPECT_EQ(to_number<int>("3f"), std::nullopt);
  EXPECT_EQ(parse_scene(in_scene("<world costs='~=+2.5f'><map>.~</map></world>"))
                .world.tiles->cost({1, 0}),
            2.5F);
}

TEST(Encoding, WhatIsNotTextIsRefused) {
  const std::u16string half_a_pair = {u'<', char16_t{0xD83D}, u'>'};
  for (const std::string& bytes :
       {std::string("PK\3\4\0\0", 6), utf16(u"<scene/>") + "x", utf16(half_a_pair)}) {
    EXPECT_THAT(errors_in(bytes), ElementsAre(HasSubstr("not text")));
  }
}

TEST(Encoding, OverlongCutAndSurrogateFormsAreNotUtf8) {
  for (std::string_view bytes :
       {"\xC0\xAF", "\xE0\x80\xAF", "\xE8\x99", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\x80"}) {
    EXPECT_EQ(take_character(bytes), std::nullopt);
  }
}

TEST(Encoding, APlaceIsTheSameUnderAnyLineEnds) {
  const std::string text = in_scene("<!-- é -->\n<!-- é --><wrold/>");
  for (const char* line_end : {"\n", "\r\n", "\r"}) {
    EXPECT_THAT(errors_in(replaced(text, "\n", line_end)), ElementsAre(at("3:12", "wrold")));
  }
}

}  // namespace
}  // namespace veld::test
