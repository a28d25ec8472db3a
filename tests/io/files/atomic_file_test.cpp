#include "veld/tools/files.hpp"

#include <array>
#include <csignal>
#include <cstdlib>

#ifndef _WIN32
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

#include "io/support.hpp"

namespace veld::test {
namespace {

namespace fs = std::filesystem;

TEST(AtomicFile, KeepsTheOldFileUntilCommit) {
  const Folder folder;
  const fs::path path = folder.write("a", "old");
  AtomicFile file(path);
  file.write(repeated("new", 100'000));
  file.write("!");
  EXPECT_EQ(contents(path), "old");
  file.commit();
  EXPECT_EQ(contents(path), repeated("new", 100'000) + "!");
  EXPECT_THAT(folder.names(), ElementsAre("a"));
  EXPECT_THAT([&] { file.write("more"); }, fails_with("already closed"));
}

TEST(AtomicFile, LeavesNoTraceWithoutCommit) {
  const Folder folder;
  AtomicFile(folder.write("a", "old")).write("new");
  AtomicFile(folder / "b").write("new");
  EXPECT_EQ(contents(folder / "a"), "old");
  EXPECT_THAT(folder.names(), ElementsAre("a"));
}

TEST(AtomicFile, OneThatIsOpenCanBeRemovedAtOnce) {
  const Folder folder;
  AtomicFile first(folder.write("a", "old"));
  write_file(folder / "b", "whole");
  first.write("new");
  remove_temporary_files();
  EXPECT_THROW(first.commit(), Error);
  EXPECT_EQ(contents(folder / "a"), "old");
  EXPECT_THAT(folder.names(), ElementsAre("a", "b"));
}

TEST(AtomicFile, SaysWhyItCannotWrite) {
  const Folder folder;
  fs::create_directory(folder / "inner");
  EXPECT_THAT([&] { write_file(folder / "no/a", ""); }, fails_with("folder does not exist"));
  EXPECT_THAT([&] { write_file(folder / "inner", ""); }, fails_with("inner"));
  EXPECT_THAT([&] { write_file("", ""); }, fails_with("empty name"));
  EXPECT_THAT(folder.names(), ElementsAre("inner"));
}

#ifndef _WIN32

TEST(AtomicFile, KeepsPermissions) {
  const Folder folder;
  const fs::path path = folder.write("a", "old");
  const fs::perms mode = fs::perms::owner_all | fs::perms::group_read;
  fs::permissions(path, mode);
  write_file(path, "new");
  EXPECT_EQ(fs::status(path).permissions(), mode);
}

TEST(AtomicFile, RefusesAReadOnlyFile) {
  if (geteuid() == 0) GTEST_SKIP() << "root may write any file";
  const Folder folder;
  const fs::path path = folder.write("a", "old");
  fs::permissions(path, fs::perms::owner_read);
  EXPECT_THAT([&] { write_file(path, "new"); }, fails_with("Permission denied"));
  EXPECT_EQ(contents(path), "old");
}

TEST(AtomicFile, WritesThroughALinkEvenToAFileThatIsNotThereYet) {
  const Folder folder;
  fs::create_symlink("real", folder / "link");
  for (const char* text : {"first", "second"}) {
    write_file(folder / "link", text);
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
    EXPECT_EQ(contents(folder / "real"), text);
  }
  fs::create_symlink("loop", folder / "loop");
  EXPECT_THAT([&] { write_file(folder / "loop", ""); }, fails_with("symbolic links"));
}

TEST(AtomicFile, WritesStraightIntoAPipe) {
  const Folder folder;
  const fs::path path = folder / "pipe";
  ASSERT_EQ(mkfifo(path.c_str(), 0600), 0);
  const int reader = open(path.c_str(), O_RDONLY | O_NONBLOCK);
  write_file(path, "hello");
  std::array<char, 16> received{};
  EXPECT_EQ(read(reader, received.data(), received.size() - 1), 5);
  close(reader);
  EXPECT_STREQ(received.data(), "hello");
  EXPECT_TRUE(fs::is_fifo(path));
}

TEST(AtomicFile, TakesItsTurnOnRedirectedOutput) {
  const Folder folder;
  const int output = open((folder / "log").c_str(), O_WRONLY | O_CREAT, 0600);
  EXPECT_EQ(write(output, "one ", 4), 4);
  write_file("/dev/fd/" + std::to_string(output), "two ");
  EXPECT_EQ(write(output, "three", 5), 5);
  close(output);
  EXPECT_EQ(contents(folder / "log"), "one two three");
}

TEST(AtomicFile, LosesNothingWhenRoomRunsOut) {
  const Folder folder;
  const fs::path path = folder.write("a", "old");
  rlimit usual{};
  ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &usual), 0);
  const rlimit tight{10, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  // The first fails only when it is flushed, the second as it is written.
  for (const std::size_t size : {100, 1'000'000}) {
    std::string said;
    setrlimit(RLIMIT_FSIZE, &tight);
    try {
      write_file(path, std::string(size, 'x'));
    } catch (const Error& error) {
      said = error.what();
    }
    setrlimit(RLIMIT_FSIZE, &usual);
    EXPECT_THAT(said, HasSubstr("File too large"));
    EXPECT_EQ(contents(path), "old");
    EXPECT_THAT(folder.names(), ElementsAre("a"));
  }
  std::signal(SIGXFSZ, handler);
}

#endif

}  // namespace
}  // namespace veld::test
