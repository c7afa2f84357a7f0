// Saves a figure as a file that stands alone: its title, finding and legend with it, and the theme's colours resolved.
import type { Figure } from '@/lib/scores/figures/figure';
import { tableCsv } from '@/lib/scores/figures/table';
import { withoutEscapes } from '@/lib/words/plain-text';
import { textWidth, wrapText } from './text';

export const EXPORT_FORMATS = ['png', 'svg', 'csv'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

const SVG = 'http://www.w3.org/2000/svg';
const PADDING = 20;
const LEAST_WIDTH = 480;
const PNG_SCALE = 2;
const THEMED = ['fill', 'stroke'];

export async function exportFigure(figure: Figure, frame: HTMLElement, format: ExportFormat): Promise<void> {
  const file =
    format === 'csv' ? new Blob([tableCsv(figure.table)], { type: 'text/csv' }) : svgFile(figure, frame);
  const link = document.createElement('a');
  link.href = URL.createObjectURL(format === 'png' ? await pngFile(file) : file);
  link.download = `faultline-${figure.id}.${format}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function svgFile(figure: Figure, frame: HTMLElement): Blob {
  const chart = frame.querySelector('svg') as SVGSVGElement;
  const width = Math.max(LEAST_WIDTH, chart.width.baseVal.value);
  const ink = getComputedStyle(frame).color;
  const root = element('svg', { 'font-family': 'Inter, system-ui, sans-serif' });
  const paper = getComputedStyle(frame.closest('section') ?? document.body).backgroundColor;
  root.append(element('rect', { width: '100%', height: '100%', fill: paper }));

  let y = PADDING;
  const write = (text: string, size: number, look: Record<string, string | number> = {}): void => {
    for (const line of wrapText(text, width, size)) {
      y += size * 1.45;
      root.append(
        element('text', { x: PADDING, y: y - size * 0.4, 'font-size': size, fill: ink, ...look }, line),
      );
    }
  };
  write(figure.title, 15, { 'font-weight': 600 });
  if (figure.scope) write(figure.scope, 11, { 'fill-opacity': 0.7 });
  write(figure.finding, 13);
  root.append(resolved(chart, PADDING, y + 12));
  y += chart.height.baseVal.value + 20;

  let x = 0;
  for (const key of frame.querySelectorAll('li')) {
    const label = key.querySelector('span')?.textContent ?? '';
    const keyWidth = textWidth(label) + 40;
    if (x > 0 && x + keyWidth > width) [x, y] = [0, y + 20];
    root.append(resolved(key.querySelector('svg') as SVGSVGElement, PADDING + x, y));
    root.append(element('text', { x: PADDING + x + 26, y: y + 12, 'font-size': 12, fill: ink }, label));
    x += keyWidth;
  }
  if (x > 0) y += 24;
  for (const { text } of figure.remarks ?? []) write(text, 11, {});
  if (figure.note) write(figure.note, 11, { 'fill-opacity': 0.7 });

  root.setAttribute('width', String(Math.ceil(width + 2 * PADDING)));
  root.setAttribute('height', String(Math.ceil(y + PADDING)));
  return new Blob([wellFormed(new XMLSerializer().serializeToString(root))], { type: 'image/svg+xml' });
}

/** A name can hold control characters, which XML has no way to write. */
const wellFormed = (xml: string): string => xml.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ');

function element(name: string, attributes: Record<string, string | number>, text = ''): SVGElement {
  const made = document.createElementNS(SVG, name);
  for (const [attribute, value] of Object.entries(attributes)) made.setAttribute(attribute, String(value));
  made.textContent = withoutEscapes(text);
  return made;
}

/** A copy that needs neither the page's styles nor its server. */
function resolved(source: SVGSVGElement, x: number, y: number): SVGElement {
  const copy = source.cloneNode(true) as SVGSVGElement;
  const originals = source.querySelectorAll('*');
  copy.querySelectorAll('*').forEach((node, index) => {
    for (const name of THEMED.filter((attribute) => node.getAttribute(attribute)?.startsWith('var('))) {
      node.setAttribute(name, getComputedStyle(originals[index] as Element).getPropertyValue(name));
    }
    for (const name of ['class', 'href', 'tabindex']) node.removeAttribute(name);
  });
  const placed = element('g', { transform: `translate(${x} ${y})` });
  for (const child of [...copy.children])
    if (child.tagName !== 'title' && child.tagName !== 'desc') placed.append(child);
  return placed;
}

async function pngFile(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(await svg.text())}`;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
