/** A websocket that reconnects unaided, notices a dead link and keeps the server's time. */

import { onViewerChange } from "./viewer.js";

const PING_AFTER_MS = 10_000;
const ANSWER_WITHIN_MS = 5_000;
const LONGEST_WAIT_MS = 5_000;
const EAGER_WAIT_MS = 1_000;
const NOT_FOUND = 4404;

let clockOffset = 0;

/** The server's time in milliseconds since 1970, whatever this device's clock says. */
export function serverNow() {
  return Date.now() + clockOffset;
}

/** @param {string} instant The server's time just now, in ISO 8601. */
export function setServerTime(instant) {
  clockOffset = Date.parse(instant) - Date.now();
}

/**
 * @typedef {"open" | "lost" | "gone"} Link "gone" is for good: there is no such game or race.
 * @param {string} path Under /ws/v1, such as "/lobby".
 * @param {{onMessage: (message: any) => void, onLink?: (link: Link) => void, eager?: boolean}} options
 *   An eager socket tries again sooner, since a ranked clock runs from when the server is back.
 */
export function connect(path, { onMessage, onLink = () => {}, eager = false }) {
  const url = `${location.origin.replace(/^http/, "ws")}/ws/v1${path}`;
  const listening = new AbortController();
  /** @type {WebSocket | null} */
  let socket = null;
  /** @type {AbortController | null} */
  let knocking = null;
  let failures = 0;
  let timer = 0;
  let awaitingAnswer = false;

  /** @param {number} ms @param {() => void} action */
  function next(ms, action) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function open() {
    drop();
    let heard = false;
    socket = new WebSocket(url);
    next(2 * ANSWER_WITHIN_MS, lose);
    socket.onclose = ({ code }) => {
      if (code !== NOT_FOUND) return lose();
      close();
      onLink("gone");
    };
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      awaitingAnswer = false;
      next(PING_AFTER_MS, ping);
      if (message.type === "clock") setServerTime(message.now);
      onMessage(message);
      // A socket that is only refused must go on backing off.
      if (heard || message.type === "error" || !socket) return;
      heard = true;
      failures = 0;
      onLink("open");
    };
  }

  /**
   * Firefox holds a websocket back for up to a minute once several have failed, but not a request.
   * So after one failed try, a socket is opened only when the server has answered a request.
   */
  function retry() {
    if (failures < 2) return open();
    drop();
    knocking = new AbortController();
    const { signal } = knocking;
    next(2 * ANSWER_WITHIN_MS, lose);
    fetch(import.meta.url, { method: "HEAD", cache: "no-store", signal })
      .catch(() => null)
      .then((reply) => {
        if (signal.aborted) return;
        // A proxy answers 502 for a server that is down, and a new release answers 404.
        if (reply && reply.status < 500) open();
        else lose();
      });
  }

  function drop() {
    clearTimeout(timer);
    knocking?.abort();
    awaitingAnswer = false;
    if (!socket) return;
    socket.onclose = socket.onmessage = null;
    socket.close();
    socket = null;
  }

  function lose() {
    drop();
    // Jitter keeps a restarted server from meeting all its clients at once.
    const longest = eager ? EAGER_WAIT_MS : LONGEST_WAIT_MS;
    next(Math.min(longest, 300 * 2 ** failures++) * (0.5 + Math.random() / 2), retry);
    onLink("lost");
  }

  /** Sends a message that the server answers, if the link is up. @param {object} message */
  function send(message) {
    if (socket?.readyState !== WebSocket.OPEN) return;
    socket.send(JSON.stringify(message));
    if (!awaitingAnswer) next(ANSWER_WITHIN_MS, lose);
    awaitingAnswer = true;
  }

  function ping() {
    send({ type: "ping" });
  }

  function wake() {
    if (document.hidden) return;
    if (socket) ping();
    else retry();
  }

  function close() {
    listening.abort();
    drop();
  }

  const { signal } = listening;
  addEventListener("online", wake, { signal });
  // A server on this machine outlives the network, so the link is tried again at once.
  addEventListener("offline", lose, { signal });
  document.addEventListener("visibilitychange", wake, { signal });
  // A socket stays whoever it was when it opened, and is veiled as that person.
  onViewerChange(open, signal);
  open();
  return { send, close };
}
