// What the C code calls in the worker. Emscripten links this file into the module's script.
/* global mergeInto, LibraryManager, Module */
mergeInto(LibraryManager.library, {
  /** @type {(work: number, done: number) => void} */
  page_progress: function (work, done) {
    Module.onProgress(work, done);
  },
});
