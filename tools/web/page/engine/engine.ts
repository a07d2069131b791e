// Calling the C code, which runs in a worker so that the page never waits for it.
import { Signal } from "../signal";
import type { Calls, Files, Parts, Reply, Request, WorkerMessage } from "./protocol";

const TOO_LARGE = "This is too large for a browser. The zpaint command takes larger scenes.";

/** The worker was ended in the middle of the call, and took the open scene with it. */
export class Stopped extends Error {}
export class Cancelled extends Stopped {}

export interface Progress {
  work: string;
  /** From 0 to 1, if it is known. */
  done?: number;
}

interface Waiting {
  request: Request;
  resolve: (reply: Reply) => void;
  reject: (error: Error) => void;
}

export class Engine {
  /** Null when a call has ended. */
  readonly progress = new Signal<Progress | null>();
  readonly restarted = new Signal<Request>();

  private readonly script: string;
  private worker: Worker;
  /** The worker has the first. */
  private readonly queue: Waiting[] = [];

  constructor(private readonly parts: Parts) {
    this.script = URL.createObjectURL(new Blob([parts.worker], { type: "text/javascript" }));
    this.worker = this.startWorker();
  }

  call<Name extends keyof Calls>(
    name: Name,
    input?: Parameters<Calls[Name]>[0],
    files: Files = new Map(),
  ): Promise<Reply<ReturnType<Calls[Name]>>> {
    return new Promise((resolve, reject) => {
      const request = { name, input, files };
      this.queue.push({ request, resolve: resolve as Waiting["resolve"], reject });
      if (this.queue.length === 1) this.sendFirst();
    });
  }

  /** A busy worker reads no messages, so the only way to stop its work is to end it. */
  cancel(): void {
    this.restart(new Cancelled("Cancelled."));
  }

  private startWorker(): Worker {
    const worker = new Worker(this.script);
    worker.onmessage = ({ data }: MessageEvent<WorkerMessage>): void => {
      if (worker === this.worker) this.receive(data);
    };
    worker.postMessage(this.parts);
    return worker;
  }

  private sendFirst(): void {
    const [first] = this.queue;
    if (!first) return;
    this.progress.emit({ work: "working" });
    this.worker.postMessage(first.request);
  }

  private restart(reason: Stopped): void {
    const dropped = this.queue.splice(0);
    if (!dropped[0]) return;
    this.worker.terminate();
    this.worker = this.startWorker();
    this.progress.emit(null);
    this.restarted.emit(dropped[0].request);
    for (const waiting of dropped) waiting.reject(reason);
  }

  private receive(message: WorkerMessage): void {
    if (message.kind === "progress") {
      this.progress.emit(message);
      return;
    }
    if (message.kind === "crash") {
      this.restart(new Stopped(`The work stopped: ${message.message}`));
      return;
    }
    const waiting = this.queue.shift();
    this.progress.emit(null);
    this.sendFirst();
    if (message.kind === "reply") waiting?.resolve(message.reply);
    else waiting?.reject(new Error(message.outOfMemory ? TOO_LARGE : message.message));
  }
}
