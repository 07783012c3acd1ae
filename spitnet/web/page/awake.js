// Keeps the screen on while at a table. A page on a LAN has no wake lock, but many phones stay on for a playing video.

/** @type {WakeLockSentinel | null} */
let lock = null;
/** @type {HTMLVideoElement | null} */
let video = null;
let isWanted = false;

/** iOS counts a video only if it is on the page, unmuted, and has sound, however silent. */
function blankVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  const pen = canvas.getContext("2d"), stream = canvas.captureStream();
  stream.addTrack(new AudioContext().createMediaStreamDestination().stream.getAudioTracks()[0]);
  setInterval(() => isWanted && pen?.fillRect(0, 0, 2, 2), 1000);
  const made = Object.assign(document.createElement("video"), { srcObject: stream, playsInline: true, inert: true });
  return document.body.appendChild(made);
}

/** A browser may allow this only after a tap, and undoes it whenever the page is hidden. @param {boolean} wanted */
export async function keepAwake(wanted) {
  isWanted = wanted;
  try {
    if (!wanted) {
      video?.pause();
      await lock?.release();
    } else if (navigator.wakeLock) {
      if (!lock || lock.released) lock = await navigator.wakeLock.request("screen");
    } else if ((video ??= blankVideo()).paused) await video.play();
  } catch { /* the phone then locks as usual, and the page comes back to its seat */ }
}
