// The studio's page.
import { pursuit } from "./demos/pursuit";
import { tileChase } from "./demos/tile-chase";
import { Editor } from "./editor/editor";
import { sleep } from "./pace";
import { FileActions } from "./panels/file-actions";
import { gallery } from "./panels/gallery";
import { header } from "./panels/header";
import type { Files } from "./protocol";
import { Client, reasonOf } from "./server/client";
import { follow, nextFrame } from "./server/feed";
import { Live } from "./server/live";
import { Signal } from "./signal";
import { h } from "./ui/dom";
import { showFailure } from "./ui/notices";
import { Shortcuts } from "./ui/shortcuts";
import { type Tab, tabs } from "./ui/tabs";
import { Stage } from "./view/stage";
import { workbench } from "./workbench";

/** A hidden tab draws nothing, but a game that hears nothing would drop its breakpoints. */
const heartbeatMs = 3000;

type Page = "world" | "gallery" | "chases";

async function connect(): Promise<Live> {
  const client = new Client();
  try {
    return new Live(client, await nextFrame(client), await client.json<Files>("files"));
  } catch (cause) {
    throw new Error(reasonOf(cause), { cause });
  }
}

function build(live: Live): Stage {
  const shortcuts = new Shortcuts();
  const stage = new Stage(live);
  const editor = new Editor(live);
  const files = new FileActions(live, editor);
  const page = new Signal<Page>("world");
  const showWorld = () => {
    page.value = "world";
    stage.element.focus();
  };

  const chases = h("div", { class: "page demos" });
  page.watch((name) => {
    if (name === "chases" && !chases.hasChildNodes()) chases.append(tileChase(live), pursuit(live));
  });
  const world = shortcuts.only(
    () => page.value === "world",
    () => workbench(live, stage, editor, shortcuts),
  );
  const pages: Tab<Page>[] = [
    { name: "world", label: "World", panel: world },
    { name: "chases", label: "Chases", panel: chases },
  ];
  if (!live.scene.value.attached) {
    const panel = gallery(live, (file) => files.open(file, showWorld));
    pages.splice(1, 0, { name: "gallery", label: "Gallery", panel });
    shortcuts.add("Page", {
      keys: ["G"],
      does: "Gallery, and back",
      run: () => (page.value === "gallery" ? showWorld() : (page.value = "gallery")),
    });
  }
  document.body.append(
    header(live, shortcuts, tabs("Pages", pages, page), files.controls(shortcuts)),
    h(
      "main",
      {},
      live.notices.element,
      pages.map(({ panel }) => panel),
    ),
  );
  return stage;
}

async function start(): Promise<never> {
  const live = await connect();
  const stage = build(live);
  return follow(live.client, live.frame.value, live.notices, (frame) => {
    live.frame.value = frame;
    return Promise.race([stage.drawn(), sleep(heartbeatMs)]);
  });
}

// A new token comes with a new address, which a browser does not load by itself.
addEventListener("hashchange", () => location.reload());
start().catch(showFailure);
