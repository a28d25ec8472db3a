#include "brain_commands.hpp"

#include <utility>

#include "brain_edits.hpp"
#include "brain_outline.hpp"
#include "palette.hpp"

namespace veld::studio {
namespace {

void give_outline(SceneEditor& editor, const Arguments&, Json& answer) {
  answer = outline_json(editor.drafts(), editor.diagnostics());
}

void give_palette(SceneEditor& editor, const Arguments&, Json& answer) {
  answer = {{"elements", palette_json(editor.rules().custom_behaviours)}};
}

void edit_elements(SceneEditor& editor, const Arguments& given, Json& answer) {
  // Paths count elements, so in any other text they may lead to the wrong one.
  if (given.text("digest") != texts_digest(editor.drafts())) {
    throw Error("the scene's text has just changed elsewhere; try again");
  }
  Texts texts = edited_texts(editor.drafts(), given.given("edits"));
  if (!texts.empty()) editor.set_texts(given.text("label"), std::move(texts));
  give_outline(editor, given, answer);
}

}  // namespace

EditorCommand find_brain_command(std::string_view name) {
  if (name == "outline") return give_outline;
  if (name == "palette") return give_palette;
  return name == "brain" ? edit_elements : nullptr;
}

}  // namespace veld::studio
