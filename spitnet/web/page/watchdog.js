// Runs first, in any browser however old. It tells a page that was cut short from one that can't run here.
// deno-lint-ignore-file no-var

(function () {
  var STALLED_MS = 10000, RETRY_MS = 500;

  function check() {
    var tooOld = document.getElementById("too-old"); // the page removes this as it starts
    if (!document.getElementById("end")) location.reload();
    else if (tooOld) tooOld.hidden = false;
  }

  setTimeout(check, STALLED_MS);
  document.addEventListener("readystatechange", function () {
    setTimeout(check, RETRY_MS);
  });
})();
