// The player in the file of `veld run --html`.
import { charts } from "./panels/charts";
import { header } from "./panels/header";
import { legend } from "./panels/legend";
import { levelKey } from "./panels/level-key";
import { readout } from "./panels/readout";
import { transport } from "./panels/transport";
import { viewControls } from "./panels/view-controls";
import { ReplayPlayer } from "./replay/player";
import { readRecording } from "./replay/recording";
import { Session } from "./session";
import { h } from "./ui/dom";
import { showFailure } from "./ui/notices";
import { Shortcuts } from "./ui/shortcuts";
import { drawScale, markSelected, nameScenery } from "./view/captions";
import { listenToPointer } from "./view/gestures";
import { Stage } from "./view/stage";

async function start(): Promise<void> {
  const { frames, series, oneIn } = await readRecording();
  if (!frames[0]) throw new Error("This replay holds no frames.");
  const session = new Session(frames[0]);
  session.series.value = series;
  const player = new ReplayPlayer(session, frames);
  const shortcuts = new Shortcuts();

  const stage = new Stage(session);
  stage.painters.push((overlay) => {
    drawScale(stage, overlay);
    markSelected(stage, overlay);
    nameScenery(stage, overlay);
  });
  listenToPointer(stage, () => ({
    press: () => undefined,
    click: (pixel) => session.select(stage.agentAt(pixel)?.id ?? null),
  }));

  const about = oneIn > 1 ? `A replay of one agent in ${oneIn}` : "A replay";
  const workbench = h(
    "div",
    { class: "workbench" },
    h("div", { class: "tuning" }, h("h2", {}, "Species"), legend(session)),
    h(
      "div",
      { class: "stage" },
      viewControls(stage, shortcuts),
      stage.element,
      levelKey(session),
      readout(stage),
    ),
    h("div", { class: "dock" }, transport(player, shortcuts), charts(session, false)),
  );
  const top = header(session, shortcuts, h("span", { class: "muted" }, about), null);
  document.body.append(top, h("main", {}, workbench));
  player.setPlaying(!matchMedia("(prefers-reduced-motion)").matches);
}

start().catch(showFailure);
