/** Turns a part of the page into an SVG that needs no style sheet, and saves that or a PNG of it. */
import { download } from './download.ts';

const SVG = 'http://www.w3.org/2000/svg';
const MARGIN = 12;
/** Pixels of a PNG to one on screen: enough for print. */
const SCALE = 3;
const LEFT_OUT = '.exports, .enlarge, .zoom-buttons, button.small, button.link, input[type=range], summary';
const PAINTS = ['stroke-width', 'stroke-dasharray', 'opacity', 'fill-opacity', 'font-size', 'font-weight'];
/** XML forbids these characters, but the serialiser writes them as they are. */
const UNPRINTABLE = /(?![\t\n\r])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu;

const FONT = 'Helvetica, Arial, sans-serif';
export type PictureFormat = 'svg' | 'png';

/** Elements are made apart from the page, whose policy would refuse their embedded pictures. */
const INERT = document.implementation.createDocument(SVG, 'svg');

function element(name: string, attributes: Record<string, string | number>, text = ''): SVGElement {
  const made = INERT.createElementNS(SVG, name);
  for (const [attribute, value] of Object.entries(attributes)) made.setAttribute(attribute, String(value));
  made.textContent = text;
  return made;
}

const plainColours = new Map([['none', 'none']]);

/** Drawing programs know neither oklch nor color-mix. */
function plain(colour: string): string {
  if (!plainColours.has(colour)) {
    const pen = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha = 0] = pen.getImageData(0, 0, 1, 1).data;
    plainColours.set(colour, alpha === 0 ? 'none' : `rgba(${red},${green},${blue},${(alpha / 255).toFixed(2)})`);
  }
  return plainColours.get(colour) as string;
}

const frameOf = ({ x, y, width, height }: DOMRect) => ({ x, y, width, height });

function lines(text: Text, style: CSSStyleDeclaration): SVGElement[] {
  const range = new Range();
  const found: { words: string; box: DOMRect; right: number }[] = [];
  for (const { 0: word, index } of text.data.matchAll(/\S+/g)) {
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    const [box, last] = [range.getBoundingClientRect(), found.at(-1)];
    if (last?.box.y === box.y) Object.assign(last, { words: `${last.words} ${word}`, right: box.right });
    else found.push({ words: word, box, right: box.right });
  }
  const font = { 'font-size': style.fontSize, 'font-weight': style.fontWeight, fill: plain(style.color) };
  return found.map(({ words, box, right }) => {
    const place = { x: box.x, y: box.y + 0.8 * box.height };
    const fit: Record<string, string | number> = text.parentElement?.closest('math')
      ? { 'font-family': 'Times, serif' }
      : { textLength: right - box.x, lengthAdjust: 'spacingAndGlyphs' };
    return element('text', { ...place, ...fit, ...font }, words);
  });
}

function raster(source: HTMLImageElement | HTMLCanvasElement): string {
  if (source instanceof HTMLCanvasElement) return source.toDataURL();
  const size = { width: source.naturalWidth || 1, height: source.naturalHeight || 1 };
  const canvas = Object.assign(document.createElement('canvas'), size);
  if (source.naturalWidth > 0) canvas.getContext('2d')?.drawImage(source, 0, 0);
  return canvas.toDataURL();
}

function painted(drawing: SVGSVGElement): SVGElement {
  const copy = drawing.cloneNode(true) as SVGElement;
  const copies = [copy, ...copy.querySelectorAll('*')];
  for (const [place, node] of [drawing, ...drawing.querySelectorAll('*')].entries()) {
    const style = getComputedStyle(node);
    for (const paint of ['fill', 'stroke']) copies[place]?.setAttribute(paint, plain(style.getPropertyValue(paint)));
    for (const paint of PAINTS) copies[place]?.setAttribute(paint, style.getPropertyValue(paint));
  }
  for (const [name, value] of Object.entries(frameOf(drawing.getBoundingClientRect())))
    copy.setAttribute(name, String(value));
  return copy;
}

/** In the viewport's coordinates. Each picture waits a turn, so that many never add up to a long task. */
async function shapes(node: Element): Promise<SVGElement[]> {
  if (node.matches(LEFT_OUT) || !node.checkVisibility()) return [];
  if (node instanceof SVGSVGElement) return [painted(node)];
  const [style, frame] = [getComputedStyle(node), frameOf(node.getBoundingClientRect())];
  const edge = style.borderBottomWidth !== '0px' && style.borderLeftWidth !== '0px' ? style.borderLeftColor : 'none';
  const box = { fill: plain(style.backgroundColor), stroke: plain(edge), rx: Number.parseFloat(style.borderRadius) };
  const drawn = box.fill === 'none' && box.stroke === 'none' ? [] : [element('rect', { ...frame, ...box })];
  if (node instanceof HTMLImageElement || node instanceof HTMLCanvasElement) {
    await new Promise((resolve) => setTimeout(resolve));
    // One that is below the window has not been fetched yet.
    if (node instanceof HTMLImageElement)
      await Object.assign(node, { loading: 'eager' })
        .decode()
        .catch(() => {});
    return [...drawn, element('image', { ...frame, href: raster(node), opacity: style.opacity })];
  }
  const within: SVGElement[] = [];
  if (node instanceof HTMLInputElement || node instanceof HTMLSelectElement) {
    const words = node instanceof HTMLSelectElement ? node.selectedOptions[0]?.text : node.value || node.placeholder;
    const place = { x: frame.x + 8, y: frame.y + 0.68 * frame.height };
    return [...drawn, element('text', { ...place, 'font-size': style.fontSize, fill: plain(style.color) }, words)];
  }
  if (node.localName === 'mfrac') {
    const [over, under] = [...node.children].map((part) => part.getBoundingClientRect());
    const y = ((over?.bottom ?? 0) + (under?.top ?? 0)) / 2;
    drawn.push(element('rect', { ...frame, y, height: 1, fill: plain(style.color) }));
  }
  for (const child of [...node.childNodes])
    within.push(...(child instanceof Text ? lines(child, style) : child instanceof Element ? await shapes(child) : []));
  if (style.overflowX === 'visible') return [...drawn, ...within];
  const clipped = element('svg', { ...frame, viewBox: Object.values(frame).join(' ') });
  clipped.append(...within);
  return [...drawn, clipped];
}

/** Saves an SVG document, which must have a width and a height, as it is or as a PNG. */
export async function saveSvg(svg: string, file: string, format: PictureFormat): Promise<void> {
  const blob = new Blob([svg], { type: 'image/svg+xml' });
  if (format === 'svg') return download(blob, `${file}.svg`);
  const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(image.width * SCALE, image.height * SCALE);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  download(await canvas.convertToBlob(), `${file}.png`);
}

export async function saveSnapshot(part: Element, file: string, format: PictureFormat, about = ''): Promise<void> {
  const box = part.getBoundingClientRect();
  const [width, height] = [Math.ceil(box.width) + 2 * MARGIN, Math.ceil(box.height) + 2 * MARGIN];
  const frame = { x: box.x - MARGIN, y: box.y - MARGIN, width, height };
  const drawing = element('svg', { width, height, viewBox: Object.values(frame).join(' '), 'font-family': FONT });
  const paper = plain(getComputedStyle(document.body).backgroundColor);
  drawing.append(element('rect', { ...frame, fill: paper }), ...(await shapes(part)));
  drawing.append(
    element('text', { x: box.x, y: box.bottom, 'font-size': 14, fill: plain(getComputedStyle(part).color) }, about),
  );
  await saveSvg(new XMLSerializer().serializeToString(drawing).replace(UNPRINTABLE, '\uFFFD'), file, format);
}
