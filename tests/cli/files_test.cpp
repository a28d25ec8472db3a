// check, convert and set, and the care that every command takes of files.
#include <csignal>

#include "cli/harness.hpp"

namespace veld::cli {
namespace {

using Check = CommandLine;
using Convert = CommandLine;
using Set = CommandLine;
using Outputs = CommandLine;

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

std::string hash_in(const Outcome& run) { return run.out.substr(run.out.find("Hash "), 21); }

TEST_F(Check, TellsEveryMistakeOfEveryFile) {
  write("a.xml", replaced(replaced(farm, "to=\"rest\"", "to=\"rset\""), "\"reach\"", "\"raech\""));
  write("b.xml", "<scene");
  const Outcome outcome = veld("check a.xml farm.xml b.xml", 1);
  EXPECT_THAT(outcome.err, testing::ContainsRegex("a.xml:5:[0-9]+: [^\n]*\"reach\""));
  EXPECT_THAT(outcome.err, testing::ContainsRegex("a.xml:12:[0-9]+: [^\n]*\"rest\""));
  EXPECT_THAT(outcome.err, HasSubstr("b.xml:1:"));
  EXPECT_EQ(outcome.out, "farm.xml: ok\n");
}

TEST_F(Check, AWarningIsNoFailureAndRunSaysItToo) {
  write("a.xml",
        replaced(farm, "<state name=\"rest\"/>", R"(<state name="rest"/><state name="dance"/>)"));
  const Outcome outcome = veld("check a.xml");
  EXPECT_THAT(outcome.err, testing::ContainsRegex("a.xml:13:[0-9]+: warning: [^\n]*dance"));
  EXPECT_EQ(outcome.out, "a.xml: ok, with 1 warning\n");
  EXPECT_THAT(veld("run a.xml --steps 0").err, HasSubstr(outcome.err));
}

TEST_F(Convert, TheResultRunsToTheSameHash) {
  const std::string original = "'" VELD_SOURCE_DIR "/scenes/aiobjects.xml'";
  veld("convert " + original + " new.xml");
  EXPECT_THAT(read("new.xml"), HasSubstr("<scene"));
  EXPECT_EQ(hash_in(veld("run new.xml --steps 100")),
            hash_in(veld("run " + original + " --steps 100")));
}

TEST_F(Convert, RefusesToOverwriteItsInput) {
  veld("convert farm.xml ./farm.xml", 2);
  EXPECT_EQ(read("farm.xml"), farm);
}

TEST_F(Set, ChangesTheValueAndNoOtherByte) {
  veld("set farm.xml wolf.reach=0.5");
  EXPECT_EQ(read("farm.xml"), replaced(farm, "reach=\"3\"", "reach=\"0.5\""));
}

TEST_F(Set, OneBadValueLeavesTheFileAsItWas) {
  veld("set farm.xml wolf.reach=4 wlof.reach=1", 1);
  veld("set farm.xml wolf.reach=-1", 1);
  EXPECT_EQ(read("farm.xml"), farm);
}

TEST_F(Outputs, NeverOverwriteTheSceneByAnyName) {
  write_scene(R"(<include file="farm.xml"/>)");
  std::filesystem::create_symlink("farm.xml", path("link"));
  std::filesystem::create_hard_link(path("farm.xml"), path("twin"));
  for (const char* call :
       {"farm.xml --svg farm.xml", "farm.xml --trace ../work/farm.xml", "farm.xml --events link",
        "farm.xml --svg twin", "scene.xml --svg farm.xml", "scene.xml --svg scene.xml"}) {
    EXPECT_THAT(veld(std::string("run ") + call, 2).err, HasSubstr("would overwrite"));
  }
  EXPECT_EQ(read("farm.xml"), farm);
}

TEST_F(Outputs, NeverOverwriteEachOther) {
  std::filesystem::create_symlink("out", path("link"));
  veld("run farm.xml --trace out --events ./out", 2);
  veld("run farm.xml --trace out --svg link", 2);
  EXPECT_THAT(files(), ElementsAre("farm.xml", "link"));
}

TEST_F(Outputs, ABadPathFailsBeforeTheRunAndHarmsNoOtherFile) {
  write("old.csv", "precious");
  const std::string said = veld("run farm.xml --trace old.csv --svg nowhere/a.svg", 1).err;
  EXPECT_THAT(said, HasSubstr("nowhere/a.svg"));
  EXPECT_THAT(said, Not(HasSubstr("Running")));
  EXPECT_EQ(read("old.csv"), "precious");
  EXPECT_THAT(files(), ElementsAre("farm.xml", "old.csv"));
}

TEST_F(Outputs, AnInterruptedRunLeavesTheOldFileAndNoOther) {
  write("old.svg", "precious");
  const Outcome outcome = shell(
      "veld run farm.xml --seconds 1e9 --svg old.svg & "
      "while kill -0 $! && ! grep -q Running ../err; do sleep 0.05; done; kill $!; wait $!");
  EXPECT_EQ(outcome.status, 128 + 15);
  EXPECT_EQ(read("old.svg"), "precious");
  EXPECT_THAT(files(), ElementsAre("farm.xml", "old.svg"));
}

TEST_F(Outputs, NoSignalLeavesAHiddenFile) {
  for (const auto& [name, number] : {std::pair{"HUP", SIGHUP},
                                     {"QUIT", SIGQUIT},
                                     {"USR1", SIGUSR1},
                                     {"ALRM", SIGALRM},
                                     {"XCPU", SIGXCPU}}) {
    const Outcome outcome = shell(
        std::string("ulimit -c 0; env --default-signal veld run farm.xml --seconds 1e9 --svg a.svg "
                    "--plot b.svg & until ls -A | grep -q tmp; do sleep 0.02; done; kill -") +
        name + " $!; wait $!");
    EXPECT_EQ(outcome.status, 128 + number);
    EXPECT_THAT(files(), ElementsAre("farm.xml")) << name;
  }
}

TEST_F(Outputs, AResultThatCannotBePrintedIsAFailure) {
  EXPECT_THAT(veld("run farm.xml --json >&-", 1).err, HasSubstr("standard output"));
}

TEST_F(Outputs, OneThatIsPipedHoldsNothingElse) {
  veld("run farm.xml --steps 3 --trace file.csv");
  EXPECT_EQ(shell("veld run farm.xml --steps 3 --trace /dev/stdout | cat").out, read("file.csv"));
}

TEST_F(CommandLine, AQuotaOrTwoQuickInterruptsLeaveNoFileAndSaySo) {
  const std::set<std::string> before = files();
  const Outcome full = shell("ulimit -f 2; veld run farm.xml --trace a.csv");
  EXPECT_EQ(full.status, 1);
  EXPECT_THAT(full.err, HasSubstr("a.csv"));
  EXPECT_EQ(files(), before);

  // It is in the foreground, or it would ignore them. Its temporary file shows that it has begun.
  const Outcome ended = shell(
      "sh -c '(until ls -A | grep -q tmp; do sleep 0.02; done; kill -INT $$; kill -INT $$) & "
      "exec env --default-signal=INT veld run farm.xml --steps 99999999999 --plot a.svg'; true");
  EXPECT_THAT(ended.err, HasSubstr("interrupted"));
  EXPECT_EQ(files(), before);
}

}  // namespace
}  // namespace veld::cli
