// What Emscripten gives to imports.js.
declare const LibraryManager: { library: object };
declare const Module: { onProgress(work: number, done: number): void };
declare function mergeInto(library: object, functions: object): void;
