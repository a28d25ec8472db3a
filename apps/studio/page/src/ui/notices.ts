import { iconButton } from "./controls";
import { type Child, h } from "./dom";

const passingMs = 10_000;

/** What the page has to say. A notice takes the place of the last one on its topic. */
export class Notices {
  readonly element = h("div", { class: "notices" });
  private readonly shown = new Map<string, HTMLElement>();

  /** It stays until it is withdrawn. */
  post(topic: string, tone: "problem" | "news", text: string, ...actions: Child[]): HTMLElement {
    this.withdraw(topic);
    const role = tone === "problem" ? "alert" : "status";
    const notice = h("div", { class: `notice ${tone}`, role }, h("p", {}, text), actions);
    this.shown.set(topic, notice);
    this.element.append(notice);
    return notice;
  }

  /** It goes by itself. */
  say(tone: "problem" | "news", text: string): HTMLElement {
    const dismiss = iconButton("close", "Dismiss", () => notice.remove());
    const notice = this.post("passing", tone, text, dismiss);
    setTimeout(() => notice.remove(), passingMs);
    return notice;
  }

  withdraw(topic: string): void {
    this.shown.get(topic)?.remove();
    this.shown.delete(topic);
  }
}

/** In place of a page that cannot start. */
export function showFailure(error: unknown): void {
  const reason = error instanceof Error ? error.message : String(error);
  const heading = h("h1", {}, "This page cannot start");
  document.body.replaceChildren(
    h("main", { class: "failure" }, heading, h("p", { role: "alert" }, reason)),
  );
}
