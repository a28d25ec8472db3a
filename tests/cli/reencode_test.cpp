// `convert --encoding`, which is the way forward for a file that is not UTF-8 and does not say so.
#include "cli/harness.hpp"

namespace veld::cli {
namespace {

using Reencode = CommandLine;

std::string with_letters(std::string text, const std::string& letters) {
  for (std::size_t at = 0; (at = text.find('%', at)) != std::string::npos; at += letters.size()) {
    text.replace(at, 1, letters);
  }
  return text;
}

/// A file with "%" for a letter past ASCII, the first on line 2, and a call that reads it.
struct TextFile {
  std::string name;
  std::string text;
  std::string call;
};

const std::vector<TextFile> text_files = {
    {"a.xml", "<scene version='1'>\r\n<species name='%'/><!-- % -->\r</scene>", "check a.xml"},
    {"part.xml", "<scene version='1'>\n<species name='%'/></scene>", "check scene.xml"},
    {"old.xml", "<aiobjects>\r\n<object name='%'/></aiobjects>", "check old.xml"},
    {"room.txt", "..\r\n.%\r\n", "path room.txt --from 0,0 --to 1,0 --blocks %"},
    {"room.map", "type octile\nheight 1\nwidth 3\nmap\n..%\n",
     "path room.map --from 0,0 --to 1,0 --blocks %"},
    {"room.scen", "version 1\n0 %.map 2 1 0 0 1 0 1\n", "path plain.txt --scen room.scen"},
    {"room.tmx",
     "<map orientation='orthogonal' width='2' height='1' tilewidth='1' tileheight='1'>\n"
     "<layer name='%' width='2' height='1'><data encoding='csv'>0,0</data></layer></map>",
     "path room.tmx --from 0,0 --to 1,0 --blocks %"},
    {"room.tmj",
     "{\"orientation\":\"orthogonal\",\"width\":2,\"height\":1,\"tilewidth\":1,\"tileheight\":1,\n"
     R"("layers":[{"type":"tilelayer","name":"%","width":2,"height":1,"data":[0,0]}]})",
     "path room.tmj --from 0,0 --to 1,0 --blocks %"},
    {"floor.obj", "# %\no %\nv 0 0 0\nv 0 0 6\nv 6 0 0\nf 1 2 3\n",
     "path floor.obj --from 1,0,1 --to 2,0,2"},
    {"table.csv", "a,b\r\n1,%\r\n2,x\r\n3,%\r\n4,x\r\n5,%\r\n",
     "train --examples table.csv --label b --rounds 1 --out a.onnx"},
};

TEST_F(Reencode, EveryKindOfTextFileIsRefusedWithTheCommandThatMendsIt) {
  write_scene("<include file='part.xml'/>");
  write("plain.txt", "..");
  for (const auto& [encoding, bytes, letter] :
       {std::tuple{"windows-1252", "\xE9", "é"}, {"GBK", "\xBB\xA2", "虎"}}) {
    for (const auto& [name, text, call] : text_files) {
      write(name, with_letters(text, bytes));
      const std::string said = veld(with_letters(call, letter), 1).err;
      EXPECT_THAT(said, HasSubstr(name + (name == "room.map" ? ":5:" : ":2:")));
      EXPECT_THAT(said, HasSubstr("`veld convert --encoding NAME " + name + "`"));

      EXPECT_THAT(veld("convert --encoding " + std::string(encoding) + " " + name).err,
                  HasSubstr(letter));
      EXPECT_EQ(read(name), with_letters(text, letter));
      veld(with_letters(call, letter));
    }
  }
}

TEST_F(Reencode, TheOldBytesAreKeptAndASecondRunChangesNothing) {
  write("a.txt.orig", "older");
  write("a.txt", "caf\xE9");
  veld("convert --encoding latin1 a.txt copy.txt");
  EXPECT_EQ(read("a.txt"), "caf\xE9");
  veld("convert --encoding latin1 a.txt ./a.txt");
  EXPECT_THAT(veld("convert --encoding latin1 a.txt").err, HasSubstr("already"));
  EXPECT_EQ(read("a.txt"), "café");
  EXPECT_EQ(read("copy.txt"), "café");
  EXPECT_EQ(read("a.txt.orig"), "older");
  EXPECT_EQ(read("a.txt.orig2"), "caf\xE9");
  EXPECT_EQ(files().size(), 5);
}

TEST_F(Reencode, WhatDoesNotFitChangesNothing) {
  write("a.txt", "\xBB\xA2\n\xFF");
  write("a.glb", std::string("glTF\2\0\0\0\xE9", 9));
  EXPECT_THAT(veld("convert --encoding gbk a.txt", 1).err, HasSubstr("a.txt:2:1: "));
  EXPECT_THAT(veld("convert --encoding latin1 a.glb", 1).err, HasSubstr("not text"));
  EXPECT_THAT(veld("convert --encoding gkb a.txt", 2).err, HasSubstr("gbk"));
  veld("convert farm.xml", 2);
  EXPECT_EQ(read("a.txt"), "\xBB\xA2\n\xFF");
  EXPECT_THAT(files(), ElementsAre("a.glb", "a.txt", "farm.xml"));
}

TEST_F(Reencode, AFileWithOtherBytesOnlyInItsCommentsNeedsNone) {
  write("floor.obj", "# W\xFCrfel\nv 0 0 0\nv 0 0 6\nv 6 0 0 # \xC0\xCF\nf 1 2 3\n");
  EXPECT_EQ(veld("path floor.obj --from 1,0,1 --to 2,0,2").err, "");
}

}  // namespace
}  // namespace veld::cli
