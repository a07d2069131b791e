import type { App, Job } from "../app";
import { find, html } from "../dom";

/** The first job is the one that the page opens on. */
export function setUpTabs({ address }: App, jobs: Job[]): void {
  const tabs = jobs.map((job) => ({ job, button: html("button", { id: `tab-${job.name}` }, job.title) }));
  let current: Job | undefined;

  function choose(chosen: Job | undefined): void {
    current = chosen;
    for (const { job, button } of tabs) {
      job.element.hidden = job !== chosen;
      button.setAttribute("aria-current", job === chosen ? "page" : "false");
    }
    find(document, "#scene-bar", HTMLElement).hidden = !chosen?.usesScene;
    document.body.classList.toggle("without-scene", !chosen?.usesScene);
    chosen?.enter?.();
  }

  for (const { job, button } of tabs) {
    button.addEventListener("click", () => {
      choose(job);
      address.update();
    });
    find(document, "#tabs", HTMLElement).append(button);
    find(document, "#jobs", HTMLElement).append(job.element);
  }
  address.add({
    read(fields) {
      choose(jobs.find((job) => job.name === fields.get("tab")) ?? jobs[0]);
    },
    write(fields) {
      if (current && current !== jobs[0]) fields.set("tab", current.name);
    },
  });
}
