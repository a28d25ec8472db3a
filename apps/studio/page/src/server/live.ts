import type { Frame } from "../frame";
import { latest } from "../pace";
import type { Answer, Commands, Files, Series, Status } from "../protocol";
import { Session } from "../session";
import { Signal } from "../signal";
import { Notices } from "../ui/notices";
import { type Client, reasonOf } from "./client";
import { Unsent } from "./unsent";

/** Commands that share one are undone together. */
export const newGesture = () => crypto.randomUUID();

/** A session whose world runs on the server, and can be changed. */
export class Live extends Session<Status> {
  readonly notices = new Notices();
  readonly files: Signal<Files>;
  readonly unsent = new Unsent(() => this.fetchFiles());
  /** The selections that were sent, oldest first, and that no frame has shown yet. */
  private sentSelections: (number | null)[] = [];
  private refusal: HTMLElement | undefined;

  constructor(
    readonly client: Client,
    first: Frame<Status>,
    files: Files,
  ) {
    super(first);
    this.files = new Signal(files);
    this.frame.watchPart(
      ({ status }) => status.selected,
      (agent) => this.follow(agent),
    );
    this.frame.watchPart(
      ({ status }) => status.files,
      latest(() => this.fetchFiles(), 50),
    );
    this.frame.watchPart(
      ({ status, scene }) => [status.step, status.counts, scene.opened],
      latest(async () => {
        this.series.value = await client.json<Series>("series").catch(() => this.series.value);
      }, 500),
    );
  }

  async fetchFiles(): Promise<void> {
    const files = await this.client.json<Files>("files").catch(() => null);
    if (files && files.version >= this.files.value.version) this.files.value = files;
  }

  /** If it is refused, the page says why, and the answer is null. */
  async send<Name extends keyof Commands>(
    name: Name,
    body: Commands[Name],
  ): Promise<Answer<Name> | null> {
    const earlierRefusal = this.refusal;
    try {
      const answer = await this.client.command(name, body);
      earlierRefusal?.remove();
      return answer;
    } catch (error) {
      this.refuse(reasonOf(error));
      return null;
    }
  }

  /** The notice goes once something else is done. */
  refuse(reason: string): void {
    this.refusal = this.notices.say("problem", `Not done: ${reason}`);
  }

  override select(agent: number | null): void {
    this.selected.value = agent;
    this.sentSelections.push(agent);
    void this.send("select", { agent }).then((answer) => {
      if (answer) return;
      this.sentSelections = [];
      this.selected.value = this.status.selected;
    });
  }

  /** Takes the server's selection, unless a newer one is on its way there. */
  private follow(agent: number | null): void {
    const shown = this.sentSelections.lastIndexOf(agent);
    this.sentSelections = shown < 0 ? [] : this.sentSelections.slice(shown + 1);
    if (this.sentSelections.length === 0) this.selected.value = agent;
  }
}
