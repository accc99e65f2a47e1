// Runs in the page before its own scripts. It notes when a frame shows the result of each step.

const afterFrame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

/** Resolves with the time of the first frame after an element changes. */
function shown(target, options) {
  return new Promise((done) => {
    const observer = new MutationObserver(() => {
      if (options.childList && !target.firstChild) return;
      observer.disconnect();
      afterFrame().then(() => done(performance.now()));
    });
    observer.observe(target, options);
  });
}

window.usable = shown(document, { subtree: true, attributeFilter: ["data-ready"] });

/** Sets `step` to the milliseconds from the next such event until the element shows its result. */
window.timeNext = (type, id) => {
  const started = new Promise((done) =>
    addEventListener(type, (event) => done(event.timeStamp), { capture: true, once: true }),
  );
  const ended = shown(document.getElementById(id), { childList: true });
  window.step = Promise.all([started, ended]).then(([start, end]) => end - start);
};

/** A stock pyvis page shows its network once the physics has run. */
window.stabilised = async () => {
  const { network } = window;
  if (network.renderer.allowRedraw === false) {
    await new Promise((done) => network.once("stabilizationIterationsDone", done));
  }
  await afterFrame();
  return performance.now();
};
