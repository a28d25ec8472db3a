import { Signal } from "../signal";

/** Hands something over, and resolves to whether the server took it. */
type Send = () => Promise<boolean>;

/** Changes that the designer has begun in this tab, and that the server does not have yet. */
export class Unsent {
  /** It stays true until the files here show what was sent. */
  readonly any = new Signal(false);
  /** While something is being drawn, this takes back its last point. */
  readonly takeBack = new Signal<(() => void) | null>(null);
  private readonly held = new Set<Send>();

  constructor(private readonly fetchFiles: () => Promise<void>) {
    addEventListener("beforeunload", (event) => {
      if (this.held.size > 0) event.preventDefault();
    });
  }

  hold(send: Send): void {
    this.held.add(send);
    this.any.value = true;
  }

  release(send: Send): void {
    if (!this.held.delete(send) || this.held.size > 0) return;
    void this.fetchFiles().then(() => (this.any.value = this.held.size > 0));
  }

  /** Holds a change for as long as it is on its way. */
  async track(sending: Promise<boolean>): Promise<boolean> {
    const wait = () => sending;
    this.hold(wait);
    return sending.finally(() => this.release(wait));
  }

  /** Sends them all, and resolves to whether all were taken. */
  async flush(): Promise<boolean> {
    return (await Promise.all([...this.held].map((send) => send()))).every(Boolean);
  }
}
