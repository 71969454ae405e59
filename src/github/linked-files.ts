import { withoutComments } from './body-text.ts';

/**
 * The spec files that a pull request's body names, by path or by a blob URL of this repository.
 * Each comes as the paths that it may mean, likeliest first. The body is a stranger's text, so they may point anywhere.
 */
export function linkedMarkdown(body: string, repositoryUrl: string): string[][] {
  const visible = withoutComments(body);
  const quoted = [...visible.matchAll(/`([^`\n]+)`|<([^<>\n]+)>/g)].map(([, code, link]) => code ?? link ?? '');
  const words = visible.split(/[\s`<>()[\]"'*|,;]+/);
  const links = [...quoted, ...words].flatMap(
    (word) => /^([^#?]+\.(?:md|feature))(?:[#?:].*|[.!]*)$/i.exec(word)?.[1] ?? [],
  );
  return [...new Set(links)].map((link) => pathsMeantBy(link, repositoryUrl)).filter((paths) => paths.length > 0);
}

function pathsMeantBy(link: string, repositoryUrl: string): string[] {
  const blob = [`${repositoryUrl}/blob/`, '../blob/'].find((start) =>
    link.toLowerCase().startsWith(start.toLowerCase()),
  );
  if (!blob) return link.includes('://') ? [] : [decoded(link).replace(/^\.?\//, '')];
  // A branch name may have slashes, so the URL does not say where the path begins.
  const segments = decoded(link.slice(blob.length)).split('/').slice(1, 100);
  return segments.map((_, index) => segments.slice(index).join('/'));
}

function decoded(link: string): string {
  try {
    return decodeURIComponent(link);
  } catch {
    return link;
  }
}
