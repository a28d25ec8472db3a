#include "run/html.hpp"

#include "arguments.hpp"
#include "veld/tools/files.hpp"

#ifdef VELD_STUDIO
#include "replay/page.hpp"
#endif

namespace veld::cli {

#ifdef VELD_STUDIO

namespace {

class Html : public Recorder {
 public:
  Html(const std::string& file, const World& world, const std::string& title)
      : file_(path_from(file)), page_(world, path_text(path_from(title).filename())) {}

  void observe(const World& world) override { page_.observe(world); }
  void finish(const World& world) override {
    file_.write(page_.finish(world));
    file_.commit();
  }

 private:
  AtomicFile file_;
  studio::ReplayPage page_;
};

}  // namespace

std::unique_ptr<Recorder> make_html(const std::string& file, const World& world,
                                    const std::string& scene_file) {
  return std::make_unique<Html>(file, world, path_text(path_from(scene_file).filename()));
}

#else

std::unique_ptr<Recorder> make_html(const std::string&, const World&, const std::string&) {
  refuse_without_studio();
}

#endif

}  // namespace veld::cli
