// The first thing to run, in a script that any browser can read. It starts the engine at once.
{
  const root = document.documentElement.classList;
  const isApple = /iPhone|iPad|iPod/.test(navigator.userAgent) || (/Mac/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);
  root.toggle("ios-tab", isApple && !navigator.standalone);
  root.toggle("elsewhere", /[?&](page|battle)=/.test(location.search));

  if (window.WebAssembly && window.Worker && window.DecompressionStream && navigator.locks) {
    const worker = new Worker(new URL("worker.js", document.currentScript.src), { type: "module" });
    // What it says before the page's scripts are there to listen is kept for them.
    const early = [];
    worker.onmessage = worker.onerror = (event) => early.push(event);
    window.engine = { worker, early };

    // So is a tap, on a screen that is drawn before its scripts have come.
    const taps = new Set();
    const keep = (event) => {
      const control = event.target.closest("button, a");
      if (control) taps.add(control);
      if (control || event.type === "submit") event.preventDefault();
    };
    for (const type of ["click", "submit"]) addEventListener(type, keep, true);
    addEventListener("DOMContentLoaded", () => {
      for (const type of ["click", "submit"]) removeEventListener(type, keep, true);
      for (const control of taps) control.click();
    });
  } else {
    root.add("unfit", "elsewhere");
    addEventListener("DOMContentLoaded", () => {
      document.getElementById("starting-words").textContent = window.isSecureContext
        ? "This browser is too old for the app. It needs Safari 16.4 (iOS 16.4), Chrome 112 or Firefox 121."
        : "The app works only from an address that begins with https, or on localhost.";
    });
  }
}
