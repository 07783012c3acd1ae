// The browser's Back. One extra entry in the history gives it something to undo besides the whole visit.

// Opening a link with another code also moves in the history, and is not Back.
let hash = location.hash;

/** @param {boolean} isWanted */
export function catchBack(isWanted) {
  hash = location.hash;
  if (isWanted && !history.state?.catchesBack) history.pushState({ catchesBack: true }, "");
}

/** @param {() => void} goBack */
export function onBack(goBack) {
  addEventListener("popstate", (event) => {
    if (hash === location.hash && !event.state?.catchesBack) goBack();
  });
}
