import type { Frame } from "../frame";
import { theme } from "../look/theme";
import { latest } from "../pace";
import type { Gallery } from "../protocol";
import { reasonOf } from "../server/client";
import type { Live } from "../server/live";
import { button } from "../ui/controls";
import { fill, h } from "../ui/dom";
import { readPreview, Thumbnails } from "./thumbnails";

interface Card {
  file: string;
  element: HTMLElement;
  canvas: HTMLCanvasElement;
  about: HTMLElement;
  frames?: Frame[];
  inSight: boolean;
  drawn: boolean;
}

/** Every scene of the folder. A thumbnail is made when its card comes into sight. */
export function gallery(live: Live, open: (file: string) => unknown): HTMLElement {
  const list = h("div", { class: "cards" });
  const thumbnails = new Thumbnails();
  let cards: Card[] = [];

  const drawThumbnails = latest(async () => {
    for (let card; (card = cards.find(({ inSight, drawn }) => inSight && !drawn));) {
      card.drawn = true;
      try {
        card.frames ??= readPreview(await live.client.bytes("preview", { file: card.file }));
        thumbnails.draw(card.frames, card.canvas);
      } catch (error) {
        fill(card.about, `It cannot be shown: ${reasonOf(error)}`);
      }
      card.canvas.ariaBusy = "false";
      await new Promise(requestAnimationFrame);
    }
  });
  const sight = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      const card = cards.find(({ element }) => element === target);
      if (card) card.inSight = isIntersecting;
    }
    drawThumbnails();
  });
  theme.watch(() => {
    for (const card of cards) card.drawn = false;
    drawThumbnails();
  });

  function cardOf({ file, about: text }: Gallery["scenes"][number]): Card {
    const canvas = h("canvas", { "aria-hidden": "true", "aria-busy": "true" });
    const about = h("span", { class: "muted", title: text }, text);
    const name = h("b", {}, file.replace(/\.xml$/, ""));
    const element = button([canvas, name, " ", about], () => open(file), "scene");
    sight.observe(element);
    return { file, element, canvas, about, inSight: false, drawn: false };
  }

  const heading = h("h2", {}, "Scenes");
  const element = h("div", { class: "page gallery" }, heading, list);
  // Any scene may have changed, so all is read again each time that the gallery is shown.
  const refresh = latest(async () => {
    try {
      const { scenes } = await live.client.json<Gallery>("gallery");
      sight.disconnect();
      cards = scenes.map(cardOf);
      fill(
        list,
        cards.map((card) => card.element),
      );
    } catch (error) {
      live.notices.say("problem", reasonOf(error));
    }
  });
  new IntersectionObserver((entries) => {
    if (entries.some(({ isIntersecting }) => isIntersecting)) refresh();
  }).observe(element);
  return element;
}
