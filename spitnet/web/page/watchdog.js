// Runs first, in any browser however old. It tells a page that was cut short from one that can't run here.
// deno-lint-ignore-file no-var

(function () {
  var STALLED_MS = 10000, RETRY_MS = 500, isReloading = false;

  function check() {
    var tooOld = document.getElementById("too-old"); // the page removes this as it starts
    var isWhole = document.getElementById("end");
    if (isWhole && tooOld) tooOld.hidden = false;
    if (!isWhole && !isReloading) location.reload(); // a second would cut the first short
    isReloading = !isWhole;
  }

  setTimeout(check, STALLED_MS);
  document.addEventListener("readystatechange", function () {
    setTimeout(check, RETRY_MS);
  });
})();
