// The scene on screen and its view. The viewer in the worker holds them; this sends it the user's
// actions, one batch for each frame, and remembers enough to set up a new worker.
import { type Engine, Stopped } from "../engine/engine";
import type { Action, Frame, Request, View } from "../engine/protocol";
import type { Messages } from "../shell/messages";
import { Signal } from "../signal";
import { demoScene, type Scene } from "./scenes";

const LAST_RESORT = demoScene("demo:cards");
const RESET_ALL: Action = { input: { kind: "key", key: "r", shift: true } };

/** Told the warnings of a scene that has opened, or why it has not. */
export type Outcome = (result: string[] | Error) => void;

interface Opening {
  scene: Scene;
  view: Partial<View>;
  outcome?: Outcome;
}

export class Session {
  readonly opened = new Signal<Scene>();
  readonly refused = new Signal();
  readonly drawn = new Signal<Frame>();
  /** A frame with no action waiting after it, so that controls can be set to what it says. */
  readonly caughtUp = new Signal<Frame>();
  /** The last action has had its fine frame. */
  readonly rested = new Signal();

  /** Undefined while the worker has none. */
  scene: Scene | undefined;
  frame: Frame | undefined;
  /** Grows whenever the scene or the view may have changed. */
  revision = 0;

  private opening: Opening | undefined;
  /** The view that a newly opened scene is to start from. */
  private firstView: Partial<View> | undefined;
  private actions: Action[] = [];
  private lastDrawn: Scene | undefined;
  private size: Action = { size: [320, 200, 1] };
  private isDue = false;
  private needsBuild = false;
  private stopCount = 0;
  private timer = 0;
  private working: Promise<void> | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly messages: Messages,
    private readonly first: Scene,
  ) {
    engine.restarted.listen((request) => {
      this.recover(request);
    });
  }

  /** What of the view suits another scene too. The depth bits go with a scene's own range. */
  get style(): Partial<View> {
    if (!this.frame) return {};
    const { backends, map, settings } = this.frame.state;
    const kept = Object.entries(settings).filter(([name]) => name !== "depth bits");
    return { backends, map, settings: Object.fromEntries(kept) };
  }

  /** If the scene does not open, the last good one stays. */
  show(scene: Scene, view: Partial<View> = this.style, outcome?: Outcome): void {
    const isOpen = scene === this.scene && !this.working;
    this.opening = isOpen ? undefined : { scene, view, outcome };
    this.actions = isOpen ? [RESET_ALL, view] : [];
    this.wake();
  }

  act(action: Action): void {
    // Only where a drag has got to matters, not the way there.
    if (action.input?.kind === "move" && this.actions.at(-1)?.input?.kind === "move")
      this.actions.pop();
    this.actions.push(action);
    this.wake();
  }

  resize(size: [number, number, number]): void {
    if (String(size) === String(this.size.size)) return;
    this.size = { size };
    this.act(this.size);
  }

  /** Once every action so far has been drawn. */
  async settled(): Promise<void> {
    do await this.working;
    while (this.working);
  }

  private wake(): void {
    document.body.dataset.busy = "";
    this.working ??= this.work();
  }

  private async work(): Promise<void> {
    await Promise.resolve(); // the actions of one event make one frame
    clearTimeout(this.timer);
    while (this.opening ?? (this.scene && (this.actions.length > 0 || this.isDue))) {
      try {
        await (this.opening ? this.open(this.opening) : this.drawFrame());
      } catch (cause) {
        this.messages.fail(cause);
      }
    }
    this.working = undefined;
    if (this.frame?.draft || this.needsBuild) return;
    delete document.body.dataset.busy;
    if (!this.frame?.scrub.playing) this.rested.emit();
  }

  private async open({ scene, view, outcome }: Opening): Promise<void> {
    this.opening = undefined;
    try {
      const words = ["view", ...scene.words];
      const { warnings } = await this.engine.call("open", { words }, scene.files);
      this.scene = scene;
      this.firstView = view;
      this.isDue = true;
      this.opened.emit(scene);
      if (outcome) outcome(warnings);
      else this.messages.warn(warnings);
    } catch (cause) {
      if (!this.scene && !(cause instanceof Stopped) && scene !== LAST_RESORT)
        this.opening ??= { scene: scene === this.first ? LAST_RESORT : this.first, view: {} };
      this.refused.emit();
      if (!outcome) throw cause;
      outcome(cause as Error);
    }
  }

  private async drawFrame(): Promise<void> {
    const actions = this.actions.splice(0);
    if (this.firstView) actions.unshift(this.size, this.firstView);
    this.firstView = undefined;
    if (actions.length === 0 && this.needsBuild) actions.push({ build: true });
    this.isDue = false;
    if (actions.length > 0) this.revision++;
    clearTimeout(this.timer);

    const { frame, waitMs, needsBuild } = (await this.engine.call("frame", { actions })).result;
    this.needsBuild = needsBuild;
    this.stopCount = 0;
    if (waitMs !== null)
      this.timer = window.setTimeout(() => {
        this.isDue = true;
        this.wake();
      }, waitMs);
    if (!frame) return;
    this.frame = frame;
    this.lastDrawn = this.scene;
    this.drawn.emit(frame);
    if (this.actions.length === 0) this.caughtUp.emit(frame);
    if (frame.problem) this.messages.fail(frame.problem);
    else if (frame.notice) this.messages.notify(frame.notice);
  }

  /** Brings a new worker to the last view, less the back ends whose build was stopped. */
  private recover(stopped: Request): void {
    const { lastDrawn: scene, frame } = this;
    const view: Partial<View> = { ...frame?.state };
    if (frame && this.needsBuild && stopped.name === "frame") {
      const ready = frame.pairs.filter((pair) => pair.picture.image).map((pair) => pair.backend);
      view.backends = ready.length > 0 ? ready : ["zbuffer"];
    }
    // A scene that is stopped twice running is too much for this device. After a third, give up.
    const attempts = [{ scene: scene ?? LAST_RESORT, view }, { scene: LAST_RESORT, view: {} }];
    this.opening = attempts[this.stopCount++];
    this.scene = undefined;
    this.actions = [];
    this.needsBuild = false;
    this.wake();
  }
}
