/**
 * Waits, and then throws if `signal` has been aborted.
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export async function pause(milliseconds, signal) {
    await new Promise((resolve) => setTimeout(resolve, milliseconds));
    signal.throwIfAborted();
}
