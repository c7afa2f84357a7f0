import { queryString } from '@/lib/review/run-filter';
import type { InlineImage, Span } from '@/lib/trace/span';

/** A span whose images are fetched apart, so that a large one does not hold up its texts. */
export interface SpanDetail extends Omit<Span, 'images'> {
  images: { mimeType: string; url: string }[];
}

export function spanDetail(projectId: string, runId: string, span: Span): SpanDetail {
  const path = `/api/v1/runs/${encodeURIComponent(runId)}/image`;
  const images = span.images.map(({ mimeType }, index) => ({
    mimeType,
    url: path + queryString({ span: span.id, index, project: projectId }),
  }));
  return { ...span, images };
}

/** Types that cannot hold a script. Any other, SVG included, is sent as a download. */
const SHOWN_TYPES = /^image\/(png|jpeg|gif|webp|avif|bmp)$/;

export function imageResponse({ mimeType, base64 }: InlineImage): Response {
  const type = SHOWN_TYPES.test(mimeType) ? mimeType : 'application/octet-stream';
  return new Response(Buffer.from(base64, 'base64'), { headers: { 'content-type': type } });
}
