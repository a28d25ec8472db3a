// The studio beside another program, another tab, another studio, and its own last run.
#include "studio/harness.hpp"

namespace veld::studio {
namespace {

namespace fs = std::filesystem;

std::string with_alarm(const std::string& value, const std::string& text = meadow) {
  return replaced(text, "'12'", "'" + value + "'");
}
std::string with_seed(const std::string& text = meadow) {
  return replaced(text, "seed=\"4\"", "seed=\"5\"");
}
void set_alarm(Tab& tab, int value) {
  tab.post("slide", {{"id", "sheep/alarm"}, {"value", value}});
}
Json own_file(Tab& tab) { return tab.get("files")["files"][0]; }
Json typed_into(const std::string& base, const std::string& text) {
  return {{"file", "scene.xml"}, {"text", text}, {"base", base}};
}

const char* const includer = R"(<scene version="1"><include file="meadow.xml"/></scene>)";

TEST_F(Studio, SavingMergesAChangeThatTheFilesTimeAndSizeHide) {
  Tab& tab = open();
  set_alarm(tab, 30);
  tab.get("files");
  const fs::file_time_type time = fs::last_write_time(path("scene.xml"));
  write("scene.xml", with_seed());
  fs::last_write_time(path("scene.xml"), time);
  tab.post("save");
  EXPECT_EQ(read("scene.xml"), with_seed(with_alarm("30")));
}

TEST_F(Studio, TypingIntoATextFromBeforeAChangeOnDiskIsMergedOrConflicts) {
  Tab& tab = open();
  write("scene.xml", with_alarm("5"));
  EXPECT_EQ(tab.text(), with_alarm("5"));
  tab.post("edit", typed_into(meadow, with_seed()));
  tab.post("save");
  EXPECT_EQ(read("scene.xml"), with_seed(with_alarm("5")));

  tab.post("edit", typed_into(meadow, with_alarm("6")));
  EXPECT_THAT(tab.error_of("save"), HasSubstr("changed on disk"));
  EXPECT_EQ(read("scene.xml"), with_seed(with_alarm("5")));
  EXPECT_EQ(tab.text(), with_seed(with_alarm("6")));
}

TEST_F(Studio, NoUndoOrRedoTakesBackWhatAnotherEditorSaved) {
  // In the line that was changed here, to the same value, and in another line.
  Tab& tab = open();
  for (const std::string& theirs :
       {with_alarm("5"), with_alarm("30"), with_seed(with_alarm("30"))}) {
    set_alarm(tab, 30);
    if (theirs == with_alarm("5")) tab.post("save");
    write("scene.xml", theirs);
    EXPECT_EQ(tab.text(), theirs);
    for (const char* command : {"undo", "undo", "redo"}) {
      tab.post(command);
      tab.post("save");
      EXPECT_EQ(read("scene.xml"), theirs) << command;
    }
  }
}

TEST_F(Studio, UndoLeavesWhatWasSavedToAFileWhileItWasNotIncluded) {
  write("meadow.xml", meadow);
  Tab& tab = open(includer);
  set_alarm(tab, 30);
  tab.post("save");
  tab.post("edit", typed_into(includer, R"(<scene version="1"/>)"));
  write("meadow.xml", with_seed(with_alarm("30")));
  tab.post("undo");
  tab.post("undo");
  tab.post("save");
  EXPECT_EQ(read("meadow.xml"), with_seed());
}

TEST_F(Studio, AFileThatCannotBeReadIsNotCalledSavedAndIsCopiedBeforeItIsOverwritten) {
  Tab& tab = open();
  const std::string theirs = R"(<?xml version="1.0" encoding="unheard-of"?><!-- )"
                             "\xE9 --><scene version=\"\xE9\"/>";
  write("scene.xml", theirs);
  fs::permissions(path("scene.xml"), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(own_file(tab)["unsaved"], true);
  EXPECT_THAT(own_file(tab)["unreadable"].dump(), HasSubstr("unheard-of"));
  EXPECT_THAT(tab.error_of("save"), HasSubstr("changed on disk"));
  write("scene.xml.conflict-1", "older");
  tab.post("save", {{"overwrite", "scene.xml"}});
  EXPECT_EQ(read("scene.xml"), meadow);
  EXPECT_EQ(read("scene.xml.conflict-1"), "older");
  EXPECT_EQ(read("scene.xml.conflict-2"), theirs);
  EXPECT_EQ(fs::status(path("scene.xml.conflict-2")).permissions(),
            fs::status(path("scene.xml")).permissions());
}

TEST_F(Studio, AFileThatIsEmptyWhileAnEditorWritesItCostsNoEditOrUndo) {
  Tab& tab = open();
  set_alarm(tab, 30);
  write("scene.xml", "");
  EXPECT_EQ(own_file(tab)["deleted"], true);
  write("scene.xml", with_seed());
  EXPECT_EQ(tab.text(), with_seed(with_alarm("30")));
  tab.post("undo");
  EXPECT_EQ(tab.text(), with_seed());
  EXPECT_EQ(own_file(tab)["unsaved"], false);
}

TEST_F(Studio, WhatIsTypedWhileAnotherTabOpensAnotherSceneIsKept) {
  write("other.xml", meadow);
  Tab& tab = open();
  tab.get("files");
  tab.post("open", {{"file", "other.xml"}});
  tab.post("edit", typed_into(meadow, with_seed()));
  tab.post("save");
  EXPECT_EQ(read("scene.xml"), with_seed());
  EXPECT_EQ(read("other.xml"), meadow);
}

TEST_F(Studio, EditsThatWereSavedUndoneOrDiscardedDoNotComeBack) {
  const std::vector<std::pair<std::string, Json>> ends = {
      {"undo", Json::object()},
      {"open", {{"file", "scene.xml"}, {"discard", true}}},
      {"save", Json::object()}};
  open();
  for (const auto& [command, body] : ends) {
    set_alarm(start_again(), 30);
    Tab& tab = start_again();
    EXPECT_EQ(tab.text(), with_alarm("30"));
    tab.post(command, body);
    write("scene.xml", meadow);
    EXPECT_EQ(start_again().text(), meadow) << command;
  }
}

TEST_F(Studio, AFileThatOnlyAnUnsavedEditIncludesGetsItsEditsBackToo) {
  write("meadow.xml", meadow);
  const std::string alone = R"(<scene version="1"/>)";
  Tab& tab = open(alone);
  tab.post("edit", typed_into(alone, includer));
  tab.post("restart");
  set_alarm(tab, 30);
  EXPECT_EQ(start_again().text(1), with_alarm("30"));
}

TEST_F(Studio, TwoStudiosOnOneSceneLeaveEachOthersEditsAloneAndTheNextGetsBoth) {
  set_alarm(open(), 30);
  {
    const RunningStudio second(path("scene.xml"));
    Tab tab(second.address());
    EXPECT_EQ(tab.text(), meadow);
    tab.post("edit", typed_into(meadow, with_seed()));
  }
  EXPECT_EQ(start_again().text(), with_seed(with_alarm("30")));
}

TEST_F(Studio, ADamagedRecordIsLeftAloneAndStopsNothing) {
  set_alarm(open(), 30);
  fs::path record;
  for (const auto& entry : fs::directory_iterator(path("../state/veld/unsaved"))) {
    if (entry.path().extension() == ".edit") record = entry.path();
  }
  fs::resize_file(record, fs::file_size(record) - 20);
  EXPECT_EQ(start_again().text(), meadow);
  EXPECT_TRUE(fs::exists(record));
}

TEST_F(Studio, AStudioThatCannotKeepUnsavedEditsSaysSoOnceAndStillSaves) {
  write("../state", "a file, where the folder should be");
  Tab& tab = open();
  set_alarm(tab, 30);
  set_alarm(tab, 31);
  const Json notices = tab.get("files")["notices"];
  EXPECT_EQ(notices.size(), 1U);
  EXPECT_THAT(notices.dump(), HasSubstr("Save before you end the studio"));
  tab.post("save");
  EXPECT_EQ(read("scene.xml"), with_alarm("31"));
}

}  // namespace
}  // namespace veld::studio
