import { type Live, newGesture } from "../server/live";
import empty from "../starters/empty.xml";
import flock from "../starters/flock.xml";
import predatorAndPrey from "../starters/predator-and-prey.xml";
import rooms from "../starters/rooms.xml";
import wanderers from "../starters/wanderers.xml";
import { button } from "../ui/controls";
import { h } from "../ui/dom";

const scenes = {
  "One creature": wanderers,
  "Predator and prey": predatorAndPrey,
  "A flock": flock,
  "Rooms and a guard": rooms,
  "An empty world": empty,
};

/** In place of the world while the scene has no text. The one that is chosen becomes that text. */
export function starters(live: Live): HTMLElement {
  const card = ([name, text]: [string, string]) => {
    const about = h("span", { class: "muted" }, /<!-- (.*?) -->/.exec(text)?.[1] ?? "");
    const choose = async () => {
      const { file = "", text: base = "" } = live.files.value.files[0] ?? {};
      const { started } = live.files.value;
      const taken = await live.send("edit", { file, text, base, gesture: newGesture() });
      if (taken && started && !live.scene.value.attached) await live.send("restart", {});
    };
    return button([h("b", {}, name), " ", about], choose, "scene");
  };
  const element = h(
    "section",
    { class: "page starters", "aria-label": "Starter scenes" },
    h("h2", {}, "Start here"),
    h(
      "p",
      { class: "muted" },
      "Choose a scene to build on, or type your own. Save writes the file.",
    ),
    h("div", { class: "cards" }, Object.entries(scenes).map(card)),
  );
  live.files.watch(({ files }) => (element.hidden = files[0]?.text.trim() !== ""));
  return element;
}
