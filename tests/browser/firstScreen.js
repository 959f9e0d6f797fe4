// Counts what a reader sees without scrolling.

/** It runs in the page, so it refers to nothing outside itself. */
function inspect() {
  const FOCUSABLE = 'a[href], button, input, select, textarea, summary, [tabindex]:not([tabindex="-1"])';
  /** Whether any part of a rectangle of this element is in the window, and not cut off by an ancestor. */
  const isSeen = (element, { left, top, right, bottom }) => {
    if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
    const frames = [new DOMRect(0, 0, innerWidth, innerHeight)];
    for (let outer = element; outer && outer !== document.body; outer = outer.parentElement) {
      const { overflow, position, clipPath } = getComputedStyle(outer);
      if (clipPath === 'inset(50%)') return false;
      if (overflow !== 'visible') frames.push(outer.getBoundingClientRect());
      if (position === 'fixed') break;
    }
    const overlaps = (frame) =>
      Math.min(right, frame.right) > Math.max(left, frame.left) &&
      Math.min(bottom, frame.bottom) > Math.max(top, frame.top);
    return frames.every(overlaps);
  };
  const wordsIn = (text) => [...text.matchAll(/\S*[\p{L}\p{N}]\S*/gu)];
  const focusable = [...document.querySelectorAll(FOCUSABLE)].filter((element) =>
    isSeen(element, element.getBoundingClientRect()),
  );
  const isPicture = (element) => element.matches('button, a:not(.brand)') && element.querySelector('img, .picture');
  const nameOf = (element) =>
    (element.ariaLabel ?? element.labels?.[0]?.textContent ?? element.textContent).trim().slice(0, 40);

  const words = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = new Range();
  while (texts.nextNode()) {
    const node = texts.currentNode;
    for (const { 0: word, index } of wordsIn(node.data)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      if (isSeen(node.parentElement, range.getBoundingClientRect())) words.push(word);
    }
  }
  for (const field of focusable.filter((element) => element.matches('select, input, textarea'))) {
    if (['range', 'checkbox', 'radio'].includes(field.type)) continue;
    const text = field.selectedOptions?.[0]?.text ?? (field.value || field.placeholder || '');
    words.push(...wordsIn(text).map(([word]) => word));
  }
  return { controls: focusable.filter((element) => !isPicture(element)).map(nameOf), words };
}

/**
 * Lists the names of the controls, other than pictures, and the words that are in the window.
 * A number counts as a word. Text that is painted on a canvas is not found.
 */
export const firstScreen = (page) => page.evaluate(inspect);
