export const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** The address of the app's first page, which ends with a slash. */
export const home = worker.registration.scope;
