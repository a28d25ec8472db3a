#include "cli/harness.hpp"

namespace veld::cli {
namespace {

TEST_F(CommandLine, TheStudioPrintsItsAddressKeepsItsPortAndEndsCleanlyOnCtrlC) {
  // A job in the background ignores SIGINT unless the shell has job control.
  write("try.sh", R"(set -m
    mkfifo address
    veld studio farm.xml --port 0 --no-browser >address &
    read -r address <address
    echo "$address"
    port=${address##*:}
    timeout 60 veld studio farm.xml --port "${port%%/*}" --no-browser
    echo "second $?"
    kill -INT $!
    wait $!
    echo "first $?")");
  const Outcome outcome = shell("bash try.sh");
  EXPECT_THAT(outcome.out, testing::MatchesRegex(
                               "http://127.0.0.1:[0-9]+/#token=[0-9a-f]{32}\nsecond 1\nfirst 0\n"));
  EXPECT_THAT(outcome.err, HasSubstr("it is taken"));
}

TEST_F(CommandLine, TheStudioOpensABrokenSceneAndANewOneButNeedsItsFolder) {
  write_scene(R"(<spawn species="yeti"/>)");
  write("try.sh", R"(set -m
    mkfifo address
    for scene in scene.xml fram.xml; do
      veld studio $scene --no-browser >address &
      read -r address <address
      kill -INT $!
      wait $!
      echo "$scene $? ${address%%:*}"
    done)");
  const Outcome outcome = shell("bash try.sh");
  EXPECT_EQ(outcome.out, "scene.xml 0 http\nfram.xml 0 http\n");
  EXPECT_THAT(outcome.err, HasSubstr("farm.xml"));
  EXPECT_THAT(veld("studio nowhere/new.xml --no-browser", 1).err, HasSubstr("nowhere"));
}

TEST_F(CommandLine, AReplayPageKeepsNamesAsTextAndThinsOutACrowd) {
  write_scene(R"(<species name="ant"><look note="&lt;/script>&lt;b id=mark>"/></species>
                 <spawn species="ant" count="9000" at="0 0" radius="100"/>)");
  veld("run scene.xml --steps 4 --html run.html --record run.tape");
  const std::string page = read("run.html");
  EXPECT_THAT(page, HasSubstr(R"(\u003c/script>\u003cb id=mark>)"));
  EXPECT_THAT(page, Not(HasSubstr("<b id=mark>")));
  EXPECT_THAT(page, HasSubstr(R"("one_in":4)"));

  // Steps 0, 2 and 4, as other programs unpack them.
  veld("replay run.tape --html replay.html");
  for (const std::string file : {"run.html", "replay.html"}) {
    EXPECT_EQ(shell(R"(sed -n 's/^<script type="text.plain" id="frames">\(.*\)<.script>$/\1/p' )" +
                    file + R"( | base64 -d | gzip -d | grep -ao '"counts":[[0-9]*]')")
                  .out,
              "\"counts\":[2250]\n\"counts\":[2250]\n\"counts\":[2250]\n");
  }
}

}  // namespace
}  // namespace veld::cli
